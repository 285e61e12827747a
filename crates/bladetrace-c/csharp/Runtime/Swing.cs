#nullable enable
using System;
using static Bladetrace.Native;

namespace Bladetrace
{
    /// <summary>
    /// A time in which a weapon is live, with its rules. Start from <see cref="Lasting"/> or <see cref="During"/>.
    /// By default it hits each owner once, and ends at a blocker or a clash.
    /// </summary>
    public struct Swing : ILowered<RawSwing>
    {
        /// <summary>When it begins: in world time, or in clip time for a window. With none, at once.</summary>
        public double? Start;
        /// <summary>When it is over; with no <see cref="Start"/>, how long it lasts. It may be infinite.</summary>
        public double End;
        /// <summary>The swing ends after this many hits. 0 sets no limit.</summary>
        public uint MaxHits;
        /// <summary>Seconds after a hit from which that owner can be hit again, at least 0.001. 0 is never.</summary>
        public double Rehit;
        /// <summary>
        /// Lag compensation: hurtboxes and blockers are met as they were this many seconds earlier. With none it has
        /// its body's, and with 0 it sees the present.
        /// </summary>
        public double? ViewDelay;
        /// <summary>The swing carries on through these. Each is reported once.</summary>
        public bool ThroughBlockers, ThroughClashes;
        /// <summary>
        /// If set, a hit counts only while no blocker lies between this collider's centre and the contact.
        /// </summary>
        public ColliderId LineFrom;
        /// <summary>More weapons that swing along and share the hit list: an axe's head, a second dagger.</summary>
        public ReadOnlyMemory<ColliderId> Parts;
        /// <summary>What to pass through.</summary>
        public ReadOnlyMemory<Ignored> Ignored;
        /// <summary>A value of yours, which events hand back.</summary>
        public ulong User;
        /// <summary>
        /// After first touching an owner, it watches for this long. Only then comes one hit, with its own earlier
        /// time, on the hurtbox of highest <see cref="ColliderSettings.Priority"/>.
        /// </summary>
        public double Settle;
        /// <summary>If set, a lift or a ship, which carries along what lag compensation finds in the past.</summary>
        public ColliderId ViewFrame;
        /// <summary>Forgives a near miss by this much, on top of the weapon's own margin.</summary>
        public double Margin;
        /// <summary>A touch is a hit only while the weapon moves at least this fast there, relative to the hurtbox.</summary>
        public double MinSpeed;
        /// <summary>An owner can be hit again once the weapon has been out of all its hurtboxes, as in VR.</summary>
        public bool PerEntry;
        /// <summary>As a layer's rules: what is left at its default does not overrule the baked clip's.</summary>
        public bool KeepsOthers;

        /// <summary>A swing that begins at once.</summary>
        public static Swing Lasting(double seconds) => new Swing { End = seconds };

        /// <summary>A swing between two times, wherever the steps fall; or a hit window in clip time.</summary>
        public static Swing During(double start, double end) => new Swing { Start = start, End = end };

        readonly RawSwing ILowered<RawSwing>.Lower(Loan loan) => Lower(loan);

        internal readonly unsafe RawSwing Lower(Loan loan)
        {
            var raw = Sized<RawSwing>();
            (raw.start, raw.end, raw.user) = (Start ?? Auto, End, User);
            (raw.maxHits, raw.rehit, raw.settle) = (MaxHits, Rehit, Settle);
            (raw.viewDelay, raw.viewFrame, raw.lineFrom) = (ViewDelay ?? Auto, ViewFrame, LineFrom);
            (raw.margin, raw.minSpeed, raw.perEntry, raw.keepsOthers) = (Margin, MinSpeed, Bit(PerEntry), Bit(KeepsOthers));
            (raw.throughBlockers, raw.throughClashes) = (Bit(ThroughBlockers), Bit(ThroughClashes));
            (raw.partCount, raw.ignoredCount) = (Parts.Length, Ignored.Length);
            raw.parts = loan.Copy(Parts.Span);
            raw.ignored = loan.Copy(Ignored.Span);
            return raw;
        }
    }

    /// <summary>Something that a swing passes through.</summary>
    public struct Ignored
    {
        /// <summary>A hurtbox stands for its whole owner.</summary>
        public ColliderId Target;
        /// <summary>The world time from which it counts again.</summary>
        public double Until;

        /// <summary>Ignores a target; by default for the whole swing.</summary>
        public Ignored(ColliderId target, double until = double.PositiveInfinity) => (Target, Until) = (target, until);
    }
}
