#nullable enable
using System;
using static Bladetrace.Native;

namespace Bladetrace
{
    /// <summary>Poses in time, joined by a path and held at both ends.</summary>
    public sealed unsafe class KeyedMotion : NativeObject
    {
        /// <summary>
        /// A motion through one or more keys in time order. Only a Bézier reads <paramref name="up"/>.
        /// </summary>
        public KeyedMotion(ReadOnlySpan<PoseKey> keys, PathKind path, Vec3? up = null) : base(IntPtr.Zero)
        {
            fixed (PoseKey* first = keys)
            {
                SetHandle(blt_motion_create(first, keys.Length, path, up ?? new Vec3(0, 0, 1), out var raw, out var error)
                    .Give(raw, error));
            }
        }

        /// <summary>The pose at a time.</summary>
        public Pose3 PoseAt(double time) =>
            blt_motion_pose_at(this, time, out var pose, out var error).Give(pose, error);

        private protected override void Destroy() => blt_motion_destroy(handle);
    }
}
