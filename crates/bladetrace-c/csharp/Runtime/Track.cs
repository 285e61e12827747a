#nullable enable
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using static Bladetrace.Native;

namespace Bladetrace
{
    /// <summary>
    /// A bone's real motion through a clip, relative to the character's root. Bake it once, for the largest
    /// <see cref="Shape.Reach"/> that will ride the bone and for the world's tolerance, and share it.
    /// </summary>
    public sealed unsafe class Track : NativeObject
    {
        static readonly Sampler CallSampling = Sample;

        internal Track(IntPtr raw) : base(raw) { }

        /// <summary>Its length in seconds.</summary>
        public double Duration => Info.duration;

        /// <summary>The reach that it was baked for.</summary>
        public double Reach => Info.reach;

        /// <summary>The tolerance that it was baked for.</summary>
        public double Tolerance => Info.tolerance;

        RawTrackInfo Info
        {
            get
            {
                var info = Sized<RawTrackInfo>();
                return blt_track_info(this, ref info, out var error).Give(info, error);
            }
        }

        /// <summary>
        /// Bakes a function of clip time. It is called in no set order, at least once for each millisecond, and
        /// what it throws is passed on. The clip's key times make the track several times smaller.
        /// </summary>
        public static Track Bake(
            Func<double, Pose3> sample, double duration, double reach, double tolerance = 0.001, ReadOnlySpan<double> keyTimes = default)
        {
            var sampling = new Sampling(sample ?? throw new ArgumentNullException(nameof(sample)));
            var context = GCHandle.Alloc(sampling);
            try
            {
                fixed (double* first = keyTimes)
                {
                    var bake = Settings(reach, tolerance);
                    bake.keyTimes = first;
                    bake.keyCount = keyTimes.Length;
                    var status = blt_track_bake(
                        bake, duration, CallSampling, (void*)GCHandle.ToIntPtr(context), out var raw, out var error);
                    sampling.Thrown?.Throw();
                    return new Track(status.Give(raw, error));
                }
            }
            finally
            {
                context.Free();
            }
        }

        /// <summary>Bakes poses that were sampled beforehand, from time 0 to the last key.</summary>
        public static Track FromMotion(KeyedMotion motion, double reach, double tolerance = 0.001) =>
            new Track(blt_track_from_motion(Settings(reach, tolerance), motion, out var raw, out var error)
                .Give(raw, error));

        /// <summary>Reads what <see cref="ToBytes"/> wrote.</summary>
        public static Track FromBytes(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* first = bytes)
            {
                return new Track(blt_track_from_bytes(first, bytes.Length, out var raw, out var error).Give(raw, error));
            }
        }

        /// <summary>The track as bytes that read back exactly, on any platform.</summary>
        public byte[] ToBytes() => ToArray<byte>((void* buffer, nint capacity, out nint count, out Error error) =>
            blt_track_to_bytes(this, buffer, capacity, out count, out error));

        /// <summary>The bone's pose at a clip time, held at both ends.</summary>
        public Pose3 PoseAt(double clipTime) =>
            blt_track_pose_at(this, clipTime, out var pose, out var error).Give(pose, error);

        private protected override void Destroy() => blt_track_destroy(handle);

        internal static RawBakeSettings Settings(double reach, double tolerance)
        {
            var bake = Defaults<RawBakeSettings>(StructKind.BakeSettings);
            (bake.reach, bake.tolerance) = (reach, tolerance);
            return bake;
        }

        // An exception must not pass through native frames.
        [MonoPInvokeCallback(typeof(Sampler))]
        static uint Sample(void* context, double time, Pose3* pose)
        {
            var sampling = (Sampling)GCHandle.FromIntPtr((IntPtr)context).Target;
            try
            {
                *pose = sampling.Function(time);
                return 1;
            }
            catch (Exception exception)
            {
                sampling.Thrown = ExceptionDispatchInfo.Capture(exception);
                return 0;
            }
        }

        sealed class Sampling
        {
            internal readonly Func<double, Pose3> Function;
            internal ExceptionDispatchInfo? Thrown;

            internal Sampling(Func<double, Pose3> function) => Function = function;
        }
    }
}
