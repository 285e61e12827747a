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

        /// <summary>The value a fraction of the way. Quaternions go by slerp.</summary>
        public static T Lerp<T>(T from, T to, double fraction) where T : unmanaged =>
            blt_lerp(KindOf<T>(), &from, &to, fraction, out var error).Give(from, error);

        /// <summary>Unreal's InterpEaseIn: as <see cref="Lerp"/>, with a slow start.</summary>
        public static T EaseIn<T>(T from, T to, double fraction, double exponent) where T : unmanaged =>
            blt_ease_in(KindOf<T>(), &from, &to, fraction, exponent, out var error).Give(from, error);

        /// <summary>Unreal's InterpEaseOut: with a slow end.</summary>
        public static T EaseOut<T>(T from, T to, double fraction, double exponent) where T : unmanaged =>
            blt_ease_out(KindOf<T>(), &from, &to, fraction, exponent, out var error).Give(from, error);

        /// <summary>Unreal's InterpEaseInOut: with both.</summary>
        public static T EaseInOut<T>(T from, T to, double fraction, double exponent) where T : unmanaged =>
            blt_ease_in_out(KindOf<T>(), &from, &to, fraction, exponent, out var error).Give(from, error);

        /// <summary>A point on the curve that leaves towards the control and bends to its end.</summary>
        public static T QuadraticBezier<T>(T from, T control, T to, double fraction) where T : unmanaged =>
            blt_quadratic_bezier(KindOf<T>(), &from, &control, &to, fraction, out var error).Give(from, error);

        /// <summary>
        /// The poses at which the Unreal recipe tests for overlaps, for ports that must behave as before.
        /// </summary>
        public static Pose3[] BezierSteps(Pose3 from, Pose3 to, Vec3 up, double spacing) =>
            ToArray<Pose3>((void* buffer, nint capacity, out nint count, out Error error) =>
                blt_bezier_steps(from, to, up, spacing, buffer, capacity, out count, out error));

        static ValueKind KindOf<T>() =>
            typeof(T) == typeof(float) ? ValueKind.Float
            : typeof(T) == typeof(double) ? ValueKind.Double
            : typeof(T) == typeof(Vec2) ? ValueKind.Vec2
            : typeof(T) == typeof(Vec3) ? ValueKind.Vec3
            : typeof(T) == typeof(Quat) ? ValueKind.Quat
            : typeof(T) == typeof(Rotator) ? ValueKind.Rotator
            : typeof(T) == typeof(LinearColor) ? ValueKind.LinearColor
            : typeof(T) == typeof(Pose3) ? ValueKind.Pose
            : throw new NotSupportedException($"{typeof(T)} cannot be interpolated; use a number or a Bladetrace type.");
    }
}
