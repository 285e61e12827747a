#nullable enable
using System;
using static Bladetrace.Native;

namespace Bladetrace
{
    // Bodies and their final poses.
    public sealed unsafe partial class World
    {
        /// <summary>Adds a body with all its colliders. It stands at rest until it plays something.</summary>
        public BodyId Spawn(in Body body)
        {
            using var loan = Loan.Begin();
            return blt_world_spawn(this, body.Lower(loan), out var id, out var error).Give(id, error);
        }

        /// <summary>
        /// Puts one more collider on the bone with this name; <see cref="Remove"/> takes it off. Clips that are
        /// playing or queued swing it from now on.
        /// </summary>
        public ColliderId Attach(BodyId body, string bone, Shape shape, ColliderSettings settings, string? name = null)
        {
            using var loan = Loan.Begin();
            settings.name = loan.Text(name);
            return blt_world_attach(this, body, Utf8(bone), shape, settings, out var id, out var error).Give(id, error);
        }

        /// <summary>
        /// Puts a file of <c>bladetrace bake --item</c> in a hand, in place of the weapons and blockers that it holds,
        /// and gives the first of its colliders.
        /// </summary>
        public ColliderId Equip(BodyId body, string socket, Baked item) =>
            blt_world_equip(this, body, Utf8(socket), item, null, 0, out var id, out var error).Give(id, error);

        /// <summary>The same for parts of your own, whose bones are not read. With none, the hand drops what it holds.</summary>
        public ColliderId Equip(BodyId body, string socket, ReadOnlySpan<Attachment> parts = default)
        {
            using var loan = Loan.Begin();
            var first = loan.Lower<Attachment, RawAttachment>(parts);
            return blt_world_equip(this, body, Utf8(socket), Baked.None, first, parts.Length, out var id, out var error).Give(id, error);
        }

        /// <summary>Gives a body a skeleton that begins with all the bones of its own, and has more to attach to.</summary>
        public void Grow(BodyId body, Skeleton skeleton) => blt_world_grow(this, body, skeleton, out var error).Check(error);

        /// <summary>
        /// Removes a body and its colliders, also from the past that lagging swings see. Its swings end.
        /// </summary>
        public void Despawn(BodyId body) => blt_world_despawn(this, body, out var error).Check(error);

        /// <summary>
        /// Says where a body's root will be at the end of the next step; it is swept there along its path.
        /// </summary>
        public void SetRoot(BodyId body, in Pose3 pose) =>
            blt_world_set_root(this, body, pose, out var error).Check(error);

        /// <summary>Where a body's root is now.</summary>
        public Pose3 Root(BodyId body) => blt_world_root(this, body, out var pose, out var error).Give(pose, error);

        /// <summary>
        /// The move that a body's clips make in the next seconds, in its own space. The world makes that move itself,
        /// unless you give the root a pose for the step or its keys are under way.
        /// </summary>
        public Pose3 RootMotion(BodyId body, double seconds) =>
            blt_world_root_motion(this, body, seconds, out var pose, out var error).Give(pose, error);

        /// <summary>Puts a body's root somewhere now. Nothing is swept, not even by a swing that looks back.</summary>
        public void TeleportBody(BodyId body, in Pose3 pose) =>
            blt_world_teleport_body(this, body, pose, out var error).Check(error);

        /// <summary>Makes a body's root follow keys in world time, until it is next given a pose.</summary>
        public void SetBodyMotion(BodyId body, KeyedMotion motion) =>
            blt_world_set_body_motion(this, body, motion, out var error).Check(error);

        /// <summary>
        /// Makes a whole body touchable or not, from now on. A disabled one's swings run on, harmless.
        /// </summary>
        public void SetBodyEnabled(BodyId body, bool enabled) =>
            blt_world_set_body_enabled(this, body, Bit(enabled), out var error).Check(error);

        /// <summary>
        /// Makes a whole body touchable or not from an exact time on, wherever the steps fall. It replaces what was
        /// set for that time or later.
        /// </summary>
        public void SetBodyEnabledAt(BodyId body, double time, bool enabled) =>
            blt_world_set_body_enabled_at(this, body, time, Bit(enabled), out var error).Check(error);

        /// <summary>
        /// Gives a body another owner and team, or <see cref="ColliderSettings.NoTeam"/>. It keeps its swings and its
        /// past.
        /// </summary>
        public void SetSide(BodyId body, ulong owner, uint team) =>
            blt_world_set_side(this, body, owner, team, out var error).Check(error);

        /// <summary>Sets the view delay of all a body's swings that have none of their own, live or to come.</summary>
        public void SetViewDelay(BodyId body, double seconds) =>
            blt_world_set_view_delay(this, body, seconds, out var error).Check(error);

        /// <summary>The body that a collider is on, or none if it is free.</summary>
        public BodyId BodyOf(ColliderId id) =>
            blt_world_body_of(this, id, out var body, out var error).Give(body, error);

        /// <summary>The first collider on a body with exactly this name. It throws if there is none.</summary>
        public ColliderId FindCollider(BodyId body, string name) =>
            blt_world_find_collider(this, body, Utf8(name), out var id, out var error).Give(id, error);

        /// <summary>The bodies that have not been despawned.</summary>
        public BodyId[] GetBodies() =>
            ToArray<BodyId>((void* buffer, nint capacity, out nint count, out Error error) =>
                blt_world_bodies(this, buffer, capacity, out count, out error));

        /// <summary>A body's colliders, in the order of adding.</summary>
        public ColliderId[] GetCollidersOf(BodyId body) =>
            ToArray<ColliderId>((void* buffer, nint capacity, out nint count, out Error error) =>
                blt_world_colliders_of(this, body, buffer, capacity, out count, out error));

        /// <summary>
        /// Says where all of a body's bones will really be at the end of the next step, from elements of any struct
        /// that holds one bone, or from flat numbers with a <see cref="BoneLayout.Stride"/>. With layers, the bones
        /// follow those and only the difference is interpolated. The first call only places them, and the last one holds.
        /// </summary>
        public void SetBones<T>(BodyId body, ReadOnlySpan<T> bones, in BoneLayout layout) where T : unmanaged
        {
            var (bytes, stride) = (checked(bones.Length * sizeof(T)), layout.Stride ?? sizeof(T));
            if (stride <= 0 || bytes % stride != 0)
            {
                throw new ArgumentException($"{bytes} bytes do not make whole bones of {stride}.", nameof(bones));
            }
            fixed (T* first = bones)
            fixed (int* places = layout.Places.Span)
            {
                blt_world_set_bones(this, body, first, bytes / stride, stride, layout.Lower(places), out var error).Check(error);
            }
        }

        /// <summary>The same from an array.</summary>
        public void SetBones<T>(BodyId body, T[] bones, in BoneLayout layout) where T : unmanaged =>
            SetBones(body, new ReadOnlySpan<T>(bones), layout);

        /// <summary>Forgets a body's final poses. Its bones jump back to its layers.</summary>
        public void ClearBonePoses(BodyId body) =>
            blt_world_clear_bone_poses(this, body, out var error).Check(error);

        /// <summary>
        /// Where the bone with this number was in the world, at a time in the last step, the history or the
        /// recording.
        /// </summary>
        public Pose3 BoneAt(BodyId body, int bone, double time) =>
            blt_world_bone_at(this, body, bone, time, out var pose, out var error).Give(pose, error);
    }
}
