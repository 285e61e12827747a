#nullable enable
#pragma warning disable CS0169, CS0649 // Only the library touches some fields.
using System;

// The types of bladetrace.h that users do not see.
namespace Bladetrace
{
    enum StructKind { WorldSettings, Collider, Swing, Playback, Key, BakeSettings, Sweep, Query, Move }

    enum ValueKind { Float, Double, Vec2, Vec3, Quat, Rotator, LinearColor, Pose }

    unsafe struct Error
    {
        readonly Status status;
        internal fixed byte message[508];
    }

    unsafe struct RawBakeSettings
    {
        readonly uint size, reserved;
        internal double reach, tolerance;
        internal double* keyTimes;
        internal nint keyCount;
    }

    struct RawTrackInfo
    {
        readonly uint size, reserved;
        internal double duration, reach, tolerance;
    }

    struct RawBakedInfo
    {
        readonly uint size, reserved;
        internal double tolerance;
        internal nint colliderCount, clipCount;
    }

    struct RawBakedCollider
    {
        readonly uint size;
        internal Role role;
        internal IntPtr name, bone;
    }

    struct RawBakedClip
    {
        readonly uint size, reserved;
        internal double duration;
        internal IntPtr name;
    }

    unsafe struct RawSwing
    {
        readonly uint size;
        internal uint maxHits;
        internal double start, end, rehit, viewDelay;
        internal uint throughBlockers, throughClashes;
        internal ColliderId lineFrom;
        internal ulong user;
        internal ColliderId* parts;
        internal nint partCount;
        internal Ignored* ignored;
        internal nint ignoredCount;
    }

    unsafe struct RawSweep
    {
        readonly uint size;
        internal PathKind path;
        internal Pose3 from, to;
        internal Vec3 up;
        internal IntPtr shape, motion, track;
        internal Playback* playback;
    }
}
