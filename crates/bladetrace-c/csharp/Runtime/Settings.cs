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
        /// <summary>
        /// Of the contacts that a swing makes with one owner together or while it settles, that of the highest weapon
        /// part is reported; then that of the highest hurtbox.
        /// </summary>
        public int Priority;
        /// <summary>For a weapon: which blockers stop it; all by default.</summary>
        public StoppedBy StoppedBy;
        uint presentState, dormant;
        /// <summary>
        /// For a blocker on a body: it stops attackers within this angle about the way that it faces, in radians; π by default.
        /// </summary>
        public double Arc;
        uint clashes;
        /// <summary>For a hurtbox: a part of its owner, such as a boss's arm. A swing hits each group once.</summary>
        public uint Group;
        /// <summary>For a weapon: it touches hurtboxes, and blockers that have an owner, from this far away.</summary>
        public double Margin;

        /// <summary>A collider on no team and all layers.</summary>
        public ColliderSettings(Role role, ulong owner = NoOwner)
        {
            this = Native.Defaults<ColliderSettings>(StructKind.Collider);
            (Role, Owner) = (role, owner);
        }

        /// <summary>A lagging swing meets it where it was, but in its pose and state now. This favours the defender.</summary>
        public bool PresentState { readonly get => presentState != 0; set => presentState = Native.Bit(value); }

        /// <summary>For a blocker on a body: it is there only to parry, in its clips' windows.</summary>
        public bool Dormant { readonly get => dormant != 0; set => dormant = Native.Bit(value); }

        /// <summary>For a weapon: it clashes with others; true by default.</summary>
        public bool Clashes { readonly get => clashes != 0; set => clashes = Native.Bit(value); }
    }

    /// <summary>
    /// How a track is played: its clip time is ClipStart + (time - Start) * Speed, looped or else held at both
    /// ends. Start from the constructor.
    /// </summary>
    public struct Playback
    {
        readonly uint size;
        uint looped;
        double start, clipStart;
        /// <summary>Clip seconds per second. Zero freezes, and less plays backwards.</summary>
        public double Speed;

        /// <summary>Plays once, at this speed.</summary>
        public Playback(double speed)
        {
            this = Native.Defaults<Playback>(StructKind.Playback);
            Speed = speed;
        }

        /// <summary>When the clip time is <see cref="ClipStart"/>: by default now, or 0 in a query.</summary>
        public double? Start { readonly get => Native.UnlessAuto(start); set => start = value ?? Native.Auto; }

        /// <summary>By default the clip's beginning, or its end for a negative speed.</summary>
        public double? ClipStart { readonly get => Native.UnlessAuto(clipStart); set => clipStart = value ?? Native.Auto; }

        /// <summary>Whether the clip repeats.</summary>
        public bool Looped { readonly get => looped != 0; set => looped = Native.Bit(value); }
    }

    /// <summary>A pose at a time. Start from the constructor.</summary>
    public struct PoseKey
    {
        readonly uint size;
        uint teleport;
        /// <summary>In seconds.</summary>
        public double Time;
        /// <summary>The pose then.</summary>
        public Pose3 Pose;

        /// <summary>A pose that is reached along the motion's path.</summary>
        public PoseKey(double time, in Pose3 pose)
        {
            this = Native.Defaults<PoseKey>(StructKind.Key);
            (Time, Pose) = (time, pose);
        }

        /// <summary>The pose before holds until this time and then jumps here. Nothing is swept.</summary>
        public bool Teleport { readonly get => teleport != 0; set => teleport = Native.Bit(value); }
    }

    /// <summary>Where a <see cref="MoveTo"/> is to go, and how. Start from a constructor.</summary>
    public struct Move
    {
        readonly uint size;
        uint easeIn, easeOut, shortestPath;
        /// <summary>In seconds.</summary>
        public double Duration;
        readonly Vec3 position;
        readonly Quat rotation;
        readonly Rotator rotator;
        readonly uint useRotator, reserved;

        /// <summary>A move at a steady speed.</summary>
        public Move(Vec3 position, Quat rotation, double duration)
        {
            this = Native.Defaults<Move>(StructKind.Move);
            (this.position, this.rotation, Duration) = (position, rotation, duration);
        }

        /// <summary>A move whose very angles are blended, for a pitch of 90 degrees or more.</summary>
        public Move(Vec3 position, Rotator rotator, double duration) : this(position, Quat.Identity, duration) =>
            (this.rotator, useRotator) = (rotator, 1);

        /// <summary>Whether it starts slowly.</summary>
        public bool EaseIn { readonly get => easeIn != 0; set => easeIn = Native.Bit(value); }

        /// <summary>Whether it ends slowly.</summary>
        public bool EaseOut { readonly get => easeOut != 0; set => easeOut = Native.Bit(value); }

        /// <summary>Turns by slerp. Otherwise pitch, yaw and roll are blended apart, which takes Z as up.</summary>
        public bool ShortestPath { readonly get => shortestPath != 0; set => shortestPath = Native.Bit(value); }
    }
}
