#nullable enable
using System;
using System.Text;
using static Bladetrace.Native;

namespace Bladetrace
{
    /// <summary>
    /// Bodies, colliders and swings, stepped once a frame. Use a world from one thread at a time. Once its buffers
    /// have grown, no call of a frame makes garbage unless it returns an array, a string or an object.
    /// </summary>
    public sealed unsafe partial class World : NativeObject
    {
        static readonly Painter CallCollect = Collect;
        CombatEvent[] events = Array.Empty<CombatEvent>();
        Drawing[] drawings = Array.Empty<Drawing>();

        /// <summary>An empty world.</summary>
        public World(WorldSettings? settings = null)
            : base(blt_world_create(settings ?? WorldSettings.Default, out var raw, out var error).Give(raw, error)) { }

        World(IntPtr raw) : base(raw) { }

        /// <summary>The time at which the last step ended, or that of the event at which the world stands.</summary>
        public double Time => blt_world_time(this, out var time, out var error).Give(time, error);

        /// <summary>The tolerance, in world units.</summary>
        public double Tolerance => blt_world_tolerance(this, out var tolerance, out var error).Give(tolerance, error);

        /// <summary>
        /// Makes this point the new origin. Everything moves by its negative, with its history and its recording, and
        /// nothing is swept.
        /// </summary>
        public void ShiftOrigin(Vec3 origin) => blt_world_shift_origin(this, origin, out var error).Check(error);

        /// <summary>
        /// Adds a free collider, such as a wall or a trap. Its shape is in world space until it gets a pose.
        /// </summary>
        public ColliderId Add(Shape shape, ColliderSettings settings, string? name = null)
        {
            using var loan = Loan.Begin();
            settings.name = loan.Text(name);
            return blt_world_add(this, shape, settings, out var id, out var error).Give(id, error);
        }

        /// <summary>A collider's settings.</summary>
        public ColliderSettings GetCollider(ColliderId id)
        {
            var settings = Sized<ColliderSettings>();
            blt_world_collider(this, id, ref settings, out var error).Check(error);
            return settings;
        }

        /// <summary>A collider's name, which is empty if it has none.</summary>
        public string GetColliderName(ColliderId id)
        {
            var bytes = ToArray<byte>((void* buffer, nint capacity, out nint count, out Error error) =>
                blt_world_collider_name(this, id, buffer, capacity, out count, out error));
            return Encoding.UTF8.GetString(bytes, 0, bytes.Length - 1);
        }

        /// <summary>Removes a collider, also from the past that lagging swings see. Its swings end.</summary>
        public void Remove(ColliderId id) => blt_world_remove(this, id, out var error).Check(error);

        /// <summary>Makes a collider touchable or not, from now on.</summary>
        public void SetEnabled(ColliderId id, bool enabled) =>
            blt_world_set_enabled(this, id, Bit(enabled), out var error).Check(error);

        /// <summary>The colliders that have not been removed.</summary>
        public ColliderId[] GetColliders() =>
            ToArray<ColliderId>((void* buffer, nint capacity, out nint count, out Error error) =>
            blt_world_colliders(this, buffer, capacity, out count, out error));

        /// <summary>
        /// Says where a collider will be at the end of the next step; it is swept there. Its first pose places it,
        /// as a teleport does. Under a track, this is the root's pose.
        /// </summary>
        public void SetPose(ColliderId id, in Pose3 pose) =>
            blt_world_set_pose(this, id, pose, out var error).Check(error);

        /// <summary>As <see cref="SetPose"/>, for many colliders in one call. If one is refused, none is set.</summary>
        public void SetPoses(ReadOnlySpan<ColliderId> ids, ReadOnlySpan<Pose3> poses)
        {
            RequireLength(poses.Length, ids.Length, nameof(poses));
            fixed (ColliderId* id = ids)
            fixed (Pose3* pose = poses)
            {
                blt_world_set_poses(this, id, pose, ids.Length, out var error).Check(error);
            }
        }

        /// <summary>Puts a collider somewhere now. Nothing is swept.</summary>
        public void Teleport(ColliderId id, in Pose3 pose) =>
            blt_world_teleport(this, id, pose, out var error).Check(error);

        /// <summary>Makes a collider follow keys in world time, until it is next given a pose.</summary>
        public void SetMotion(ColliderId id, KeyedMotion motion) =>
            blt_world_set_motion(this, id, motion, out var error).Check(error);

        /// <summary>Where a collider was at a time in the last step, the history or the recording.</summary>
        public Pose3 PoseAt(ColliderId id, double time) =>
            blt_world_pose_at(this, id, time, out var pose, out var error).Give(pose, error);

        /// <summary>
        /// Puts a collider on an animated bone, in place of what it was playing, and cancels that clip's windows.
        /// Its pose becomes that of the root, so set that first.
        /// </summary>
        public void Play(ColliderId id, Track track, Playback? playback = null) =>
            blt_world_play(this, id, track, playback ?? new Playback(1), out var error).Check(error);

        /// <summary>
        /// Gives a weapon hit windows, in the clip time of what it plays, and cancels those that it had. Each time
        /// that the clip enters one, in either direction, a swing with its rules begins.
        /// </summary>
        public void SetWindows(ColliderId id, ReadOnlySpan<Swing> windows)
        {
            using var loan = Loan.Begin();
            blt_world_set_windows(this, id, loan.Lower<Swing, RawSwing>(windows), windows.Length, out var error).Check(error);
        }

        /// <summary>
        /// Changes the speed of what a collider plays. Zero is a hit-stop, in which open windows stay open.
        /// </summary>
        public void SetSpeed(ColliderId id, double speed) =>
            blt_world_set_speed(this, id, speed, out var error).Check(error);

        /// <summary>Takes a collider off its track, if it is on one. It jumps back to its own pose.</summary>
        public void StopPlaying(ColliderId id) => blt_world_stop_playing(this, id, out var error).Check(error);

        /// <summary>The present clip time of what a collider plays.</summary>
        public double ClipTime(ColliderId id) =>
            blt_world_clip_time(this, id, out var time, out var error).Give(time, error);

        /// <summary>Has the track that a free collider plays jump to a clip time.</summary>
        public void SetClipTime(ColliderId id, double clipTime) =>
            blt_world_set_clip_time(this, id, clipTime, out var error).Check(error);

        /// <summary>The speed of the track that a free collider plays.</summary>
        public double Speed(ColliderId id) =>
            blt_world_speed(this, id, out var value, out var error).Give(value, error);

        /// <summary>Makes a weapon live for a time. A start in the past is caught up, within the history.</summary>
        public SwingId Swing(ColliderId weapon, in Swing swing)
        {
            using var loan = Loan.Begin();
            return blt_world_swing(this, weapon, swing.Lower(loan), out var id, out var error).Give(id, error);
        }

        /// <summary>Adds a weapon that flies and swings. It is removed right after that swing's end.</summary>
        public ColliderId Launch(in Projectile projectile)
        {
            using var loan = Loan.Begin();
            return blt_world_launch(this, projectile.Lower(loan), out var id, out var error).Give(id, error);
        }

        /// <summary>Ends a swing now, and says whether it was still to end.</summary>
        public bool Cancel(SwingId swing) =>
            blt_world_cancel(this, swing, out var wasLive, out var error).Give(wasLive != 0, error);

        /// <summary>
        /// Advances by some seconds, and gives all that happened, in time order. The next step reuses the span.
        /// </summary>
        public ReadOnlySpan<CombatEvent> Step(double dt) =>
            Events((int)blt_world_step(this, dt, out var count, out var error).Give(count, error));

        /// <summary>As <see cref="Step"/>, but to a time. Unlike a sum of steps, this gathers no rounding.</summary>
        public ReadOnlySpan<CombatEvent> StepTo(double time) =>
            Events((int)blt_world_step_to(this, time, out var count, out var error).Give(count, error));

        /// <summary>A copy, in which the same ids hold.</summary>
        public World Clone() => new World(blt_world_clone(this, out var raw, out var error).Give(raw, error));

        /// <summary>Becomes a copy of another world: to take a snapshot, or to roll back to one.</summary>
        public void CopyFrom(World source) => blt_world_copy_from(this, source, out var error).Check(error);

        /// <summary>The whole state as bytes, which read back on any platform.</summary>
        public byte[] ToBytes() => ToArray<byte>((void* buffer, nint capacity, out nint count, out Error error) =>
            blt_world_to_bytes(this, buffer, capacity, out count, out error));

        /// <summary>Reads what <see cref="ToBytes"/> wrote.</summary>
        public static World FromBytes(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* first = bytes)
            {
                return new World(blt_world_from_bytes(first, bytes.Length, out var raw, out var error).Give(raw, error));
            }
        }

        /// <summary>
        /// As <see cref="ToBytes"/>, but it only names the shared assets, which are most of the bytes.
        /// </summary>
        public byte[] ToBytesWithout(SharedAssets shared) =>
            ToArray<byte>((void* buffer, nint capacity, out nint count, out Error error) =>
                blt_world_to_bytes_without(this, shared, buffer, capacity, out count, out error));

        /// <summary>
        /// As <see cref="ToBytes"/> or <see cref="ToBytesWithout"/>, but into a buffer of yours, and so with no garbage.
        /// It gives the number of bytes. If they do not fit, it gives false and writes none.
        /// </summary>
        public bool TryWriteBytes(Span<byte> buffer, out int length, SharedAssets? without = null)
        {
            fixed (byte* first = buffer)
            {
                var status = without is null
                    ? blt_world_to_bytes(this, first, buffer.Length, out var count, out var error)
                    : blt_world_to_bytes_without(this, without, first, buffer.Length, out count, out error);
                if (status != Status.BufferTooSmall)
                {
                    status.Check(error);
                }
                length = checked((int)count);
                return length <= buffer.Length;
            }
        }

        /// <summary>Reads what <see cref="ToBytesWithout"/> wrote, given the same assets.</summary>
        public static World FromBytesWith(ReadOnlySpan<byte> bytes, SharedAssets shared)
        {
            fixed (byte* first = bytes)
            {
                return new World(blt_world_from_bytes_with(first, bytes.Length, shared, out var raw, out var error).Give(raw, error));
            }
        }

        /// <summary>
        /// The last step as geometry: each swinging weapon at about this spacing along its true path, the contacts,
        /// and every collider. Call it before setting the next poses. The next call reuses the span.
        /// </summary>
        public ReadOnlySpan<Drawing> Draw(double spacing)
        {
            while (true)
            {
                fixed (Drawing* first = drawings)
                {
                    var canvas = new Canvas { First = first, Capacity = drawings.Length };
                    blt_world_draw(this, spacing, CallCollect, &canvas, out var error).Check(error);
                    if (canvas.Count <= canvas.Capacity)
                    {
                        return drawings.AsSpan(0, canvas.Count);
                    }
                    drawings = new Drawing[2 * canvas.Count];
                }
            }
        }

        /// <summary>
        /// How close a swing came to a target and when, or which rule dropped their contact. The world must record.
        /// </summary>
        public Explanation Explain(SwingId swing, ColliderId target)
        {
            var explanation = Sized<Explanation>();
            return blt_world_explain(this, swing, target, ref explanation, out var error).Give(explanation, error);
        }

        /// <summary>
        /// How a collider stood at a recorded time, even if it has been removed since. With a swing, it is as that
        /// swing met it, under its view delay and frame.
        /// </summary>
        public Recollection Recall(ColliderId id, double time, SwingId seenBy = SwingId.None)
        {
            var then = Sized<Recollection>();
            blt_world_recall(this, id, time, seenBy, ref then, out var error).Check(error);
            return then;
        }

        /// <summary>The points of a swing's weapon and of a target that were nearest at a recorded time.</summary>
        public ClosestPoints ClosestPoints(SwingId swing, ColliderId target, double time) =>
            blt_world_closest_points(this, swing, target, time, out var points, out var error).Give(points, error);

        /// <summary>The slots that a body played in at a recorded time.</summary>
        public SlotWeight[] RecallLayers(BodyId body, double time) =>
            ToArray<SlotWeight>((void* buffer, nint capacity, out nint count, out Error error) =>
                blt_world_recall_layers(this, body, time, buffer, capacity, out count, out error));

        /// <summary>
        /// Writes the last recorded seconds as a scene file, which the <c>bladetrace</c> program replays.
        /// </summary>
        public void SaveRecording(string path) =>
            blt_world_save_recording(this, Utf8(path), out var error).Check(error);

        private protected override void Destroy() => blt_world_destroy(handle);

        ReadOnlySpan<CombatEvent> Events(int count)
        {
            if (count == 0)
            {
                return default;
            }
            if (count > events.Length)
            {
                events = SizedArray<CombatEvent>(Math.Max(16, 2 * count));
            }
            fixed (CombatEvent* first = events)
            {
                blt_world_events(this, 0, first, count, out _, out var error).Check(error);
            }
            return events.AsSpan(0, count);
        }

        [MonoPInvokeCallback(typeof(Painter))]
        static void Collect(void* context, Drawing* drawing)
        {
            var canvas = (Canvas*)context;
            if (canvas->Count < canvas->Capacity)
            {
                canvas->First[canvas->Count] = *drawing;
            }
            canvas->Count++;
        }

        struct Canvas
        {
            internal Drawing* First;
            internal int Capacity, Count;
        }
    }
}
