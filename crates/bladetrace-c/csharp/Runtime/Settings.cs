#nullable enable
#pragma warning disable CS0169, CS0649 // Only the library touches some fields.
using System;

namespace Bladetrace
{
    /// <summary>What is chosen once for a world. Start from <see cref="Default"/>.</summary>
    public struct WorldSettings
    {
        readonly uint size, reserved;
        /// <summary>In world units. The default of 0.001 is a millimetre in metres.</summary>
        public double Tolerance;
        /// <summary>Seconds of past motion to keep: the longest <see cref="Swing.ViewDelay"/>, up to 60.</summary>
        public double History;
        /// <summary>Seconds to keep for <see cref="World.Explain"/> and <see cref="World.SaveRecording"/>.</summary>
        public double Record;
        /// <summary>The world's first time.</summary>
        public double StartTime;

        /// <summary>A world at time 0 that keeps no past.</summary>
        public static WorldSettings Default => Native.Defaults<WorldSettings>(StructKind.WorldSettings);
    }

    /// <summary>What a shape is to a world. Start from the constructor.</summary>
    public struct ColliderSettings
    {
        /// <summary>The <see cref="Owner"/> of a collider that is its own.</summary>
        public const ulong NoOwner = ulong.MaxValue;
        /// <summary>The <see cref="Team"/> of a collider that is on none.</summary>
        public const uint NoTeam = uint.MaxValue;

        readonly uint size;
        /// <summary>What it does in a fight.</summary>
        public Role Role;
        /// <summary>A swing passes through its own owner, and hits each other owner once.</summary>
        public ulong Owner;
        /// <summary>A value of yours, which events hand back.</summary>
        public ulong User;
        /// <summary>A swing passes through its own team.</summary>
        public uint Team;
        /// <summary>The layers that it is on, as bits; all by default.</summary>
        public uint Layers;
        /// <summary>
        /// The layers that it meets; all by default. Two colliders meet only if each meets the other.
        /// </summary>
        public uint Meets;
        /// <summary>How it gets from one pose to the next; a curve by default.</summary>
        public PathKind Path;
        /// <summary>For <see cref="PathKind.Bezier"/>; +Z by default.</summary>
        public Vec3 Up;
        internal IntPtr name;

        /// <summary>A collider on no team and all layers.</summary>
        public ColliderSettings(Role role, ulong owner = NoOwner)
        {
            this = Native.Defaults<ColliderSettings>(StructKind.Collider);
            (Role, Owner) = (role, owner);
        }
    }

    /// <summary>
    /// A time in which a weapon is live, with its rules. Start from <see cref="Lasting"/> or <see cref="During"/>.
    /// By default it hits each owner once, and ends at a blocker or a clash.
    /// </summary>
    public unsafe struct Swing
    {
        readonly uint size;
        /// <summary>The swing ends after this many hits. 0 sets no limit.</summary>
        public uint MaxHits;
        double start;
        /// <summary>When it is over; with no <see cref="Start"/>, how long it lasts. It may be infinite.</summary>
        public double End;
        /// <summary>Seconds after a hit from which that owner can be hit again, at least 0.001. 0 is never.</summary>
        public double Rehit;
        /// <summary>Lag compensation: hurtboxes and blockers are met as they were this many seconds earlier.</summary>
        public double ViewDelay;
        /// <summary>The swing carries on through these. Each is reported once.</summary>
        public Bool32 ThroughBlockers, ThroughClashes;
        /// <summary>
        /// If set, a hit counts only while no blocker lies between this collider's centre and the contact.
        /// </summary>
        public ColliderId LineFrom;
        /// <summary>A value of yours, which events hand back.</summary>
        public ulong User;
        internal ColliderId* parts;
        internal nint partCount;
        internal ColliderId* ignored;
        internal nint ignoredCount;

        /// <summary>When it begins: in world time, or in clip time for a window. With none, at once.</summary>
        public double? Start { readonly get => Native.UnlessAuto(start); set => start = value ?? Native.Auto; }

        /// <summary>A swing that begins at once.</summary>
        public static Swing Lasting(double seconds) => During(Native.Auto, seconds);

        /// <summary>A swing between two times, wherever the steps fall; or a hit window in clip time.</summary>
        public static Swing During(double start, double end)
        {
            var swing = Native.Defaults<Swing>(StructKind.Swing);
            (swing.start, swing.End) = (start, end);
            return swing;
        }
    }

    /// <summary>
    /// How a track is played: its clip time is From + (time - Start) * Speed, looped or else held at both ends.
    /// Start from the constructor.
    /// </summary>
    public struct Playback
    {
        readonly uint size;
        /// <summary>Whether the clip repeats.</summary>
        public Bool32 Looped;
        double start, from;
        /// <summary>Clip seconds per second. Zero freezes, and less plays backwards.</summary>
        public double Speed;

        /// <summary>Plays once, at this speed.</summary>
        public Playback(double speed)
        {
            this = Native.Defaults<Playback>(StructKind.Playback);
            Speed = speed;
        }

        /// <summary>By default now in a world, and 0 in a query.</summary>
        public double? Start { readonly get => Native.UnlessAuto(start); set => start = value ?? Native.Auto; }

        /// <summary>By default the clip's beginning, or its end for a negative speed.</summary>
        public double? From { readonly get => Native.UnlessAuto(from); set => from = value ?? Native.Auto; }
    }

    /// <summary>A pose at a time. Start from the constructor.</summary>
    public struct PoseKey
    {
        readonly uint size;
        /// <summary>The pose before holds until this time and then jumps here. Nothing is swept.</summary>
        public Bool32 Teleport;
        /// <summary>In seconds.</summary>
        public double Time;
        /// <summary>The pose then.</summary>
        public Pose3 Pose;

        /// <summary>A pose that is reached along the motion's path.</summary>
        public PoseKey(double time, in Pose3 pose)
        {
            this = Native.Sized<PoseKey>();
            (Time, Pose) = (time, pose);
        }
    }

    /// <summary>Where a <see cref="Mover"/> is to go, and how. Start from a constructor.</summary>
    public struct Move
    {
        readonly uint size;
        /// <summary>Whether that end of the move is slow.</summary>
        public Bool32 EaseIn, EaseOut;
        /// <summary>Turns by slerp. Otherwise pitch, yaw and roll are blended apart, which takes Z as up.</summary>
        public Bool32 ShortestPath;
        /// <summary>In seconds.</summary>
        public double Duration;
        readonly Vec3 position;
        readonly Quat rotation;
        readonly Rotator rotator;
        readonly Bool32 useRotator;
        readonly uint reserved;

        /// <summary>A move at a steady speed.</summary>
        public Move(Vec3 position, Quat rotation, double duration)
        {
            this = Native.Defaults<Move>(StructKind.Move);
            (this.position, this.rotation, Duration) = (position, rotation, duration);
        }

        /// <summary>A move whose very angles are blended, for a pitch of 90 degrees or more.</summary>
        public Move(Vec3 position, Rotator rotator, double duration) : this(position, Quat.Identity, duration) =>
            (this.rotator, useRotator) = (rotator, true);
    }
}
