#nullable enable
using System;
using System.Numerics;

namespace Bladetrace
{
    /// <summary>A point or a direction in a plane, for <see cref="Interp"/>.</summary>
    public struct Vec2
    {
        /// <summary>A coordinate.</summary>
        public double X, Y;

        /// <summary>A vector from its coordinates.</summary>
        public Vec2(double x, double y) => (X, Y) = (x, y);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    /// <summary>A point or a direction, in any unit and with any axis up.</summary>
    public struct Vec3
    {
        /// <summary>A coordinate.</summary>
        public double X, Y, Z;

        /// <summary>A vector from its coordinates.</summary>
        public Vec3(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        /// <summary>Widens a vector.</summary>
        public static implicit operator Vec3(Vector3 v) => new Vec3(v.X, v.Y, v.Z);

        /// <summary>Rounds a vector.</summary>
        public static explicit operator Vector3(Vec3 v) => new Vector3((float)v.X, (float)v.Y, (float)v.Z);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    /// <summary>A rotation, with W last as in Unity.</summary>
    public struct Quat
    {
        /// <summary>A coordinate.</summary>
        public double X, Y, Z, W;

        /// <summary>A rotation from its coordinates.</summary>
        public Quat(double x, double y, double z, double w) => (X, Y, Z, W) = (x, y, z, w);

        /// <summary>No rotation at all.</summary>
        public static Quat Identity => new Quat(0, 0, 0, 1);

        /// <summary>A turn about an axis, with the same bits on every platform.</summary>
        public static Quat FromAxisAngle(Vec3 axis, double radians) =>
            Native.blt_quat_from_axis_angle(axis, radians, out var quat, out var error).Give(quat, error);

        /// <summary>Widens a rotation.</summary>
        public static implicit operator Quat(Quaternion q) => new Quat(q.X, q.Y, q.Z, q.W);

        /// <summary>Rounds a rotation.</summary>
        public static explicit operator Quaternion(Quat q) =>
            new Quaternion((float)q.X, (float)q.Y, (float)q.Z, (float)q.W);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z}, {W})");
    }

    /// <summary>Where something is. A point is scaled, then turned, then moved.</summary>
    public struct Pose3
    {
        /// <summary>Where the local origin is.</summary>
        public Vec3 Position;
        /// <summary>How the local axes are turned.</summary>
        public Quat Rotation;
        /// <summary>The factor along each local axis. A radius follows the largest.</summary>
        public Vec3 Scale;

        /// <summary>A pose; by default unturned and unscaled.</summary>
        public Pose3(Vec3 position, Quat? rotation = null, Vec3? scale = null) =>
            (Position, Rotation, Scale) = (position, rotation ?? Quat.Identity, scale ?? new Vec3(1, 1, 1));

        /// <summary>At the origin, unturned and unscaled.</summary>
        public static Pose3 Identity => new Pose3(default);
    }

    /// <summary>Unreal's angles, with X forward, Y right and Z up. They are not Unity's Euler angles.</summary>
    public struct Rotator
    {
        /// <summary>An angle in degrees.</summary>
        public double Pitch, Yaw, Roll;

        /// <summary>A rotator from its angles.</summary>
        public Rotator(double pitch, double yaw, double roll) => (Pitch, Yaw, Roll) = (pitch, yaw, roll);

        /// <summary>The angles of a unit quaternion, with pitch from -90 to 90.</summary>
        public static Rotator FromQuat(Quat rotation) =>
            Native.blt_rotator_from_quat(rotation, out var angles, out var error).Give(angles, error);

        /// <summary>The same rotation as a quaternion.</summary>
        public readonly Quat ToQuat() =>
            Native.blt_rotator_to_quat(this, out var quat, out var error).Give(quat, error);
    }

    /// <summary>A colour in linear space, with opacity.</summary>
    public struct LinearColor
    {
        /// <summary>A channel.</summary>
        public float R, G, B, A;

        /// <summary>A colour from its channels.</summary>
        public LinearColor(float r, float g, float b, float a) => (R, G, B, A) = (r, g, b, a);
    }

    /// <summary>Names a collider in its world and that world's copies. It is never reused.</summary>
    public enum ColliderId : ulong
    {
        /// <summary>No collider.</summary>
        None = 0,
    }

    /// <summary>Names one swing in its world and that world's copies. It is never reused.</summary>
    public enum SwingId : ulong
    {
        /// <summary>No swing.</summary>
        None = 0,
    }

    /// <summary>Names a body in its world and that world's copies. It is never reused.</summary>
    public enum BodyId : ulong
    {
        /// <summary>No body.</summary>
        None = 0,
    }
}
