#nullable enable
using System;
using static Bladetrace.Native;

namespace Bladetrace
{
    /// <summary>
    /// Moving values towards targets: as Unreal Engine does, or the same at any frame rate. T is float, double,
    /// <see cref="Vec2"/>, <see cref="Vec3"/>, <see cref="Quat"/>, <see cref="Rotator"/>, <see cref="LinearColor"/>
    /// or <see cref="Pose3"/>.
    /// </summary>
    public static unsafe class Interp
    {
        /// <summary>
        /// Unreal's FInterpTo and its kin. As there, it depends on the frame rate, and a vector snaps within 0.01.
        /// </summary>
        public static T To<T>(T value, T target, double dt, double speed) where T : unmanaged =>
            blt_interp_to(KindOf<T>(), &value, &target, dt, speed, out var error).Give(value, error);

        /// <summary>
        /// Unreal's FInterpConstantTo and its kin. Quaternions take radians a second. Not for colours or poses.
        /// </summary>
        public static T ConstantTo<T>(T value, T target, double dt, double speed) where T : unmanaged =>
            blt_interp_constant_to(KindOf<T>(), &value, &target, dt, speed, out var error).Give(value, error);

        /// <summary>Unreal's VInterpNormalRotationTo: turns one direction towards another.</summary>
        public static Vec3 NormalRotationTo(Vec3 value, Vec3 target, double dt, double degreesPerSecond) =>
            blt_interp_normal_rotation_to(ref value, target, dt, degreesPerSecond, out var error).Give(value, error);

        /// <summary>Halves the gap to the target in each half-life, whatever the frame rate.</summary>
        public static T Damp<T>(T value, T target, double dt, double halfLife) where T : unmanaged =>
            blt_damp(KindOf<T>(), &value, &target, dt, halfLife, out var error).Give(value, error);

        /// <summary>
        /// The half-life with which <see cref="Damp"/> feels as <see cref="To"/> does at this speed and frame rate.
        /// </summary>
        public static double HalfLifeFromSpeed(double speed, double framesPerSecond) =>
            blt_half_life_from_speed(speed, framesPerSecond, out var halfLife, out var error).Give(halfLife, error);

        /// <summary>
        /// A critically damped spring, whatever the frame rate. Keep the velocity between calls, starting from
        /// <c>default</c>. For a quaternion or a pose it is only storage.
        /// </summary>
        public static T Spring<T>(T value, T target, ref T velocity, double dt, double halfLife) where T : unmanaged
        {
            fixed (T* moving = &velocity)
            {
                return blt_spring(KindOf<T>(), &value, moving, &target, dt, halfLife, out var error).Give(value, error);
            }
        }

        /// <summary>The value a fraction of the way, evenly or eased. Quaternions go by slerp.</summary>
        public static T Blend<T>(T from, T to, double fraction, Ease ease = Ease.Linear, double exponent = 2)
            where T : unmanaged =>
            blt_blend(KindOf<T>(), &from, &to, fraction, ease, exponent, out var error).Give(from, error);

        /// <summary>A point on the curve that leaves towards the control and bends to its end.</summary>
        public static T QuadraticBezier<T>(T from, T control, T to, double fraction) where T : unmanaged =>
            blt_quadratic_bezier(KindOf<T>(), &from, &control, &to, fraction, out var error).Give(from, error);

        /// <summary>
        /// The poses at which the Unreal recipe tests for overlaps, for ports that must behave as before.
        /// </summary>
        public static Pose3[] BezierSteps(Pose3 from, Pose3 to, Vec3 up, double spacing) =>
            ToArray<Pose3>((void* buffer, nint capacity, out nint count, out Error error) =>
                blt_bezier_steps(from, to, up, spacing, buffer, capacity, out count, out error));

        static Kind KindOf<T>() =>
            typeof(T) == typeof(float) ? Kind.Float
            : typeof(T) == typeof(double) ? Kind.Double
            : typeof(T) == typeof(Vec2) ? Kind.Vec2
            : typeof(T) == typeof(Vec3) ? Kind.Vec3
            : typeof(T) == typeof(Quat) ? Kind.Quat
            : typeof(T) == typeof(Rotator) ? Kind.Rotator
            : typeof(T) == typeof(LinearColor) ? Kind.Color
            : typeof(T) == typeof(Pose3) ? Kind.Pose
            : throw new NotSupportedException($"{typeof(T)} cannot be interpolated; use a number or a Bladetrace type.");
    }

    /// <summary>
    /// Unreal's Move Component To: a pose, relative to its parent, that reaches targets in given times.
    /// </summary>
    public sealed class Mover : NativeObject
    {
        /// <summary>Stands idle at a pose.</summary>
        public Mover(in Pose3 pose) : base(blt_mover_create(pose, out var raw, out var error).Give(raw, error)) { }

        Mover(IntPtr raw) : base(raw) { }

        /// <summary>The present pose.</summary>
        public Pose3 Pose => PoseAfter(0);

        /// <summary>The seconds until it stands still.</summary>
        public double TimeLeft => blt_mover_time_left(this, out var seconds, out var error).Give(seconds, error);

        /// <summary>Sets out. If a move is running, only the target and the duration are new.</summary>
        public void Start(in Move move) => blt_mover_start(this, move, out var error).Check(error);

        /// <summary>Halts in place. The next update still reports completion.</summary>
        public void Stop() => blt_mover_stop(this, out var error).Check(error);

        /// <summary>Heads back to where the move began, in the time that it has run.</summary>
        public void GoBack() => blt_mover_go_back(this, out var error).Check(error);

        /// <summary>Lets some seconds pass, and says whether the move completed in them.</summary>
        public bool Update(double dt) =>
            blt_mover_update(this, dt, out var completed, out var error).Give(completed != 0, error);

        /// <summary>The pose that some more seconds would bring.</summary>
        public Pose3 PoseAfter(double seconds) =>
            blt_mover_pose_after(this, seconds, out var pose, out var error).Give(pose, error);

        /// <summary>Makes a collider follow the rest of the move. Call it after each start, stop or go-back.</summary>
        public void Drive(World world, ColliderId id) => blt_mover_drive(this, world, id, out var error).Check(error);

        /// <summary>A copy, for rollback.</summary>
        public Mover Clone() => new Mover(blt_mover_clone(this, out var raw, out var error).Give(raw, error));

        private protected override void Destroy() => blt_mover_destroy(handle);
    }
}
