#nullable enable
using System;
using static Bladetrace.Native;

namespace Bladetrace
{
    /// <summary>One fighter, to be spawned: a skeleton with colliders on its bones. Start from a constructor.</summary>
    public struct Body
    {
        /// <summary>A swing passes through its own owner, and hits each other owner once.</summary>
        public ulong Owner;
        /// <summary>A swing passes through its own team. <see cref="ColliderSettings.NoTeam"/> by default.</summary>
        public uint Team;
        /// <summary>Its colliders, after any baked ones.</summary>
        public ReadOnlyMemory<Attachment> Colliders;
        /// <summary>If set, it keeps only the weapons and blockers with these names. Hurtboxes all stay.</summary>
        public string[]? Equipment;
        /// <summary>Where its root is. By default the root's first pose places it.</summary>
        public Pose3? At;
        /// <summary>How its layers blend rotations; slerp by default.</summary>
        public Mix Mix;
        /// <summary>
        /// How its root gets from one pose to the next, and its bones too while they have final poses and no layers; a
        /// curve by default.
        /// </summary>
        public PathKind Path;
        /// <summary>For <see cref="PathKind.Bezier"/>; +Z by default.</summary>
        public Vec3 Up;
        /// <summary>Gives all its colliders <see cref="ColliderSettings.PresentState"/>, also those attached later.</summary>
        public bool PresentState;

        readonly NativeObject source;

        /// <summary>A body with no colliders yet.</summary>
        public Body(Skeleton skeleton, ulong owner) : this((NativeObject)skeleton, owner) { }

        /// <summary>A body with a baked character's skeleton and all its colliders.</summary>
        public Body(Baked baked, ulong owner) : this((NativeObject)baked, owner) { }

        Body(NativeObject source, ulong owner) : this() =>
            (this.source, Owner, Team, Up) = (source, owner, ColliderSettings.NoTeam, new Vec3(0, 0, 1));

        internal readonly unsafe RawBody Lower(Loan loan)
        {
            var raw = Sized<RawBody>();
            (raw.baked, raw.skeleton) = (loan.Hold(source as Baked), loan.Hold(source as Skeleton));
            (raw.owner, raw.team, raw.mix, raw.path, raw.up) = (Owner, Team, Mix, Path, Up);
            raw.presentState = Bit(PresentState);
            raw.at = At is Pose3 at ? loan.One(at) : null;
            raw.colliders = loan.Lower<Attachment, RawAttachment>(Colliders.Span);
            raw.colliderCount = Colliders.Length;
            // One more than is needed, so that no equipment at all is not null.
            raw.equipment = Equipment is null ? null : loan.Room<IntPtr>(Equipment.Length + 1);
            foreach (var name in Equipment.AsSpan())
            {
                raw.equipment[raw.equipmentCount++] = loan.Text(name);
            }
            return raw;
        }
    }

    /// <summary>A collider on a bone. On a body, it takes the body's owner, team and path.</summary>
    public struct Attachment : ILowered<RawAttachment>
    {
        /// <summary>The bone's name.</summary>
        public string Bone;
        /// <summary>In the bone's space.</summary>
        public Shape Shape;
        /// <summary>Its role and other settings.</summary>
        public ColliderSettings Settings;
        /// <summary>
        /// What windows and equipment know it by. Weapons named axe/head and axe/haft are the parts of one called
        /// axe.
        /// </summary>
        public string? Name;

        /// <summary>A collider on the bone with this name.</summary>
        public Attachment(string bone, Shape shape, ColliderSettings settings, string? name = null) =>
            (Bone, Shape, Settings, Name) = (bone, shape, settings, name);

        readonly unsafe RawAttachment ILowered<RawAttachment>.Lower(Loan loan)
        {
            var settings = Settings;
            settings.name = loan.Text(Name);
            return new RawAttachment { bone = loan.Text(Bone), shape = loan.Hold(Shape), collider = loan.One(settings) };
        }
    }

    /// <summary>
    /// Where the numbers are in an array of bones. Offsets are in bytes from a bone's start. Start from the
    /// constructor.
    /// </summary>
    public struct BoneLayout
    {
        /// <summary>What each element holds.</summary>
        public BoneFormat Format;
        /// <summary>
        /// The bytes from one bone to the next, for a flat array of numbers. By default each element is one bone.
        /// </summary>
        public int? Stride;
        /// <summary>The numbers are doubles. They are rounded to floats.</summary>
        public bool Doubles;
        /// <summary>Of a pose's position, or of a matrix; 0 by default.</summary>
        public int Offset;
        /// <summary>Of a pose's rotation; 12 by default.</summary>
        public int RotationOffset;
        /// <summary>Of a pose's scale; 28 by default. Null if it has none.</summary>
        public int? ScaleOffset;
        /// <summary>
        /// If set: for each bone of the skeleton, its place in the array, which may then have other bones too, in any
        /// order.
        /// </summary>
        public ReadOnlyMemory<int> Places;

        /// <summary>A matrix of floats, or a Vector3, a Quaternion and a Vector3, in the skeleton's order.</summary>
        public BoneLayout(BoneFormat format) : this() => (Format, RotationOffset, ScaleOffset) = (format, 12, 28);

        internal readonly unsafe RawBoneLayout Lower(int* places)
        {
            var raw = Sized<RawBoneLayout>();
            (raw.format, raw.doubles, raw.placeCount) = (Format, Bit(Doubles), Places.Length);
            (raw.offset, raw.rotationOffset, raw.scaleOffset) = ((uint)Offset, (uint)RotationOffset, (uint)(ScaleOffset ?? -1));
            raw.places = (uint*)places;
            return raw;
        }
    }
}
