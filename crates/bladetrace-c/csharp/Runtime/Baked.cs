#nullable enable
using System;
using static Bladetrace.Native;

namespace Bladetrace
{
    /// <summary>
    /// A character, as <c>bladetrace bake</c> writes it: a skeleton, colliders on it, and clips with their windows.
    /// </summary>
    public sealed unsafe class Baked : NativeObject
    {
        readonly RawBakedInfo info = Sized<RawBakedInfo>();

        // It is passed as null.
        internal static readonly Baked None = new Baked();

        Baked() : base(IntPtr.Zero) { }

        Baked(IntPtr raw) : base(raw) => blt_baked_info(this, ref info, out var error).Check(error);

        /// <summary>Reads a file's bytes.</summary>
        public static Baked FromBytes(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* first = bytes)
            {
                return new Baked(blt_baked_from_bytes(first, bytes.Length, out var raw, out var error).Give(raw, error));
            }
        }

        /// <summary>
        /// Makes a character for a world of this tolerance, as an editor would for its game or server. Each collider
        /// needs a name of its own, and keeps what a <see cref="BakedCollider"/> has.
        /// </summary>
        public static Baked Create(double tolerance, Skeleton skeleton, ReadOnlySpan<Attachment> colliders, ReadOnlySpan<NamedClip> clips)
        {
            using var loan = Loan.Begin();
            var status = blt_baked_create(tolerance, skeleton, loan.Lower<Attachment, RawAttachment>(colliders), colliders.Length,
                loan.Lower<NamedClip, RawNamedClip>(clips), clips.Length, out var raw, out var error);
            return new Baked(status.Give(raw, error));
        }

        /// <summary>The file that <see cref="FromBytes"/> reads.</summary>
        public byte[] ToBytes() => ToArray<byte>((void* buffer, nint capacity, out nint count, out Error error) =>
            blt_baked_to_bytes(this, buffer, capacity, out count, out error));

        /// <summary>The skeleton, which is yours to dispose of.</summary>
        public Skeleton GetSkeleton() => new Skeleton(blt_baked_skeleton(this, out var raw, out var error).Give(raw, error));

        /// <summary>The clip with exactly this name, which is yours to dispose of.</summary>
        public Clip GetAnimation(string name) =>
            new Clip(blt_baked_animation(this, Utf8(name), out var raw, out var error).Give(raw, error));

        /// <summary>The rules of the clip with exactly this name.</summary>
        public Swing GetRules(string name)
        {
            var raw = Sized<RawSwing>();
            blt_baked_rules(this, Utf8(name), ref raw, out var error).Check(error);
            return new Swing
            {
                MaxHits = raw.maxHits,
                Rehit = raw.rehit,
                Settle = raw.settle,
                Margin = raw.margin,
                MinSpeed = raw.minSpeed,
                PerEntry = raw.perEntry != 0,
                ThroughBlockers = raw.throughBlockers != 0,
                ThroughClashes = raw.throughClashes != 0,
            };
        }

        /// <summary>Give the world this tolerance.</summary>
        public double Tolerance => info.tolerance;

        /// <summary>How many colliders it has.</summary>
        public int ColliderCount => (int)info.colliderCount;

        /// <summary>How many clips it has.</summary>
        public int ClipCount => (int)info.clipCount;

        /// <summary>A collider's name, its bone, and its role.</summary>
        public BakedCollider GetCollider(int collider)
        {
            var raw = Sized<RawBakedCollider>();
            blt_baked_collider(this, collider, ref raw, out var error).Check(error);
            return new BakedCollider(Text(raw.name), Text(raw.bone), raw);
        }

        /// <summary>A collider's shape, which is yours to dispose of.</summary>
        public Shape GetShape(int collider) =>
            new Shape(blt_baked_shape(this, collider, out var raw, out var error).Give(raw, error));

        /// <summary>A clip's name and its length in seconds.</summary>
        public BakedClip GetClip(int clip)
        {
            var raw = Sized<RawBakedClip>();
            blt_baked_clip(this, clip, ref raw, out var error).Check(error);
            return new BakedClip(Text(raw.name), raw.duration);
        }

        /// <summary>The index of the clip with exactly this name. It throws if there is none.</summary>
        public int FindClip(string name) =>
            (int)blt_baked_find_clip(this, Utf8(name), out var clip, out var error).Give(clip, error);

        /// <summary>The index of the collider with exactly this name. It throws if there is none.</summary>
        public int FindCollider(string name) =>
            (int)blt_baked_find_collider(this, Utf8(name), out var collider, out var error).Give(collider, error);

        private protected override void Destroy() => blt_baked_destroy(handle);
    }

    /// <summary>A collider in a <see cref="Baked"/> file.</summary>
    public sealed class BakedCollider
    {
        readonly RawBakedCollider raw;

        internal BakedCollider(string name, string bone, in RawBakedCollider raw) => (Name, Bone, this.raw) = (name, bone, raw);

        /// <summary>No other collider of the file has it.</summary>
        public string Name { get; }

        /// <summary>The bone that carries it.</summary>
        public string Bone { get; }

        /// <summary>What it does in a fight.</summary>
        public Role Role => raw.role;

        /// <summary>As in <see cref="ColliderSettings"/>.</summary>
        public int Priority => raw.priority;

        /// <summary>As in <see cref="ColliderSettings"/>.</summary>
        public StoppedBy StoppedBy => raw.stoppedBy;

        /// <summary>As in <see cref="ColliderSettings"/>.</summary>
        public bool PresentState => raw.presentState != 0;

        /// <summary>As in <see cref="ColliderSettings"/>.</summary>
        public bool Dormant => raw.dormant != 0;

        /// <summary>As in <see cref="ColliderSettings"/>.</summary>
        public double Arc => raw.arc;

        /// <summary>As in <see cref="ColliderSettings"/>.</summary>
        public bool Clashes => raw.clashes != 0;

        /// <summary>As in <see cref="ColliderSettings"/>.</summary>
        public uint Group => raw.group;

        /// <summary>As in <see cref="ColliderSettings"/>.</summary>
        public double Margin => raw.margin;
    }

    /// <summary>A clip in a <see cref="Baked"/> file.</summary>
    public sealed class BakedClip
    {
        internal BakedClip(string name, double duration) => (Name, Duration) = (name, duration);

        /// <summary>No other clip of the file has it.</summary>
        public string Name { get; }

        /// <summary>In seconds.</summary>
        public double Duration { get; }
    }

    /// <summary>A clip for <see cref="Baked.Create"/>.</summary>
    public struct NamedClip : ILowered<RawNamedClip>
    {
        /// <summary>No other clip of the character may have it.</summary>
        public string Name;
        /// <summary>Its windows must name colliders of the character. Its rotations are rounded to floats.</summary>
        public Clip Clip;
        /// <summary>A file keeps Rehit, PerEntry, MaxHits, Settle, Margin, MinSpeed, ThroughBlockers and ThroughClashes.</summary>
        public Swing Rules;

        /// <summary>A clip with the default rules.</summary>
        public NamedClip(string name, Clip clip) : this() => (Name, Clip) = (name, clip);

        readonly unsafe RawNamedClip ILowered<RawNamedClip>.Lower(Loan loan) =>
            new RawNamedClip { name = loan.Text(Name), clip = loan.Hold(Clip), rules = loan.One(Rules.Lower(loan)) };
    }
}
