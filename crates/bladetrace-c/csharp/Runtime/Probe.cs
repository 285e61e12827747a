#nullable enable
using System;
using static Bladetrace.Native;

namespace Bladetrace
{
    /// <summary>
    /// A question about a world as it stands, which meets hurtboxes and blockers as a swing would. Start from
    /// <see cref="Ray"/>, <see cref="Cast"/> or <see cref="Overlap"/>.
    /// </summary>
    public struct Probe
    {
        /// <summary>If set, who asks. It takes that body's owner, team and view delay, unless it has its own.</summary>
        public BodyId By;
        /// <summary>It passes through this owner.</summary>
        public ulong Owner;
        /// <summary>As in <see cref="ColliderSettings"/>.</summary>
        public uint Team, Layers, Meets;
        /// <summary>Which blockers it meets, also on a clear line; all by default.</summary>
        public StoppedBy StoppedBy;
        /// <summary>As in <see cref="Swing"/>.</summary>
        public double? ViewDelay;
        /// <summary>As in <see cref="Swing"/>.</summary>
        public ColliderId ViewFrame;
        /// <summary>It ends after this many hurtboxes. 0 sets no limit.</summary>
        public uint MaxHits;
        /// <summary>A ray or a cast carries on through blockers. Each is reported once.</summary>
        public bool ThroughBlockers;
        /// <summary>If set, a hurtbox counts only if no blocker lies between this point and its centre.</summary>
        public Vec3? LineFrom;
        /// <summary>What to pass through. A hurtbox stands for its whole owner.</summary>
        public ReadOnlyMemory<ColliderId> Ignored;

        readonly ProbeKind kind;
        readonly Shape? shape;
        readonly Pose3 from;
        readonly Vec3 to;

        Probe(ProbeKind kind, Shape? shape, in Pose3 from, Vec3 to) : this()
        {
            (this.kind, this.shape, this.from, this.to) = (kind, shape, from, to);
            (Owner, Team, Layers, Meets) = (ColliderSettings.NoOwner, ColliderSettings.NoTeam, uint.MaxValue, uint.MaxValue);
        }

        /// <summary>A line between two points. It gives the nearest first, and ends at a blocker.</summary>
        public static Probe Ray(Vec3 from, Vec3 to) => new Probe(ProbeKind.Ray, null, new Pose3(from), to);

        /// <summary>The same with a shape, which moves unturned.</summary>
        public static Probe Cast(Shape shape, in Pose3 from, Vec3 to) => new Probe(ProbeKind.Cast, shape, from, to);

        /// <summary>An area. It gives each owner's hurtbox of highest priority, those nearest to its centre first.</summary>
        public static Probe Overlap(Shape shape, in Pose3 at) => new Probe(ProbeKind.Overlap, shape, at, default);

        internal readonly unsafe RawProbe Lower(Loan loan)
        {
            var raw = Sized<RawProbe>();
            (raw.kind, raw.shape, raw.from, raw.to) = (kind, loan.Hold(shape), from, to);
            (raw.by, raw.owner, raw.team, raw.layers, raw.meets) = (By, Owner, Team, Layers, Meets);
            (raw.stoppedBy, raw.viewDelay, raw.viewFrame) = (StoppedBy, ViewDelay ?? Auto, ViewFrame);
            (raw.maxHits, raw.throughBlockers, raw.ignoredCount) = (MaxHits, Bit(ThroughBlockers), Ignored.Length);
            raw.lineFrom = LineFrom is Vec3 point ? loan.One(point) : null;
            raw.ignored = loan.Copy(Ignored.Span);
            return raw;
        }
    }

    public sealed unsafe partial class World
    {
        ProbeTouch[] touches = SizedArray<ProbeTouch>(16);

        /// <summary>What a probe touches now, also at an event. Each owner comes once. The next call reuses the span.</summary>
        public ReadOnlySpan<ProbeTouch> Probe(in Probe probe)
        {
            using var loan = Loan.Begin();
            var raw = probe.Lower(loan);
            while (true)
            {
                fixed (ProbeTouch* first = touches)
                {
                    if (!blt_world_probe(this, raw, first, touches.Length, out var count, out var error).Grew(ref touches, count, error))
                    {
                        return touches.AsSpan(0, (int)count);
                    }
                }
            }
        }

        /// <summary>As <see cref="Explain"/>, for a probe at a time in the last step, the history or the recording.</summary>
        public Explanation ExplainProbe(in Probe probe, double time, ColliderId target)
        {
            using var loan = Loan.Begin();
            var explanation = Sized<Explanation>();
            return blt_world_explain_probe(this, probe.Lower(loan), time, target, ref explanation, out var error).Give(explanation, error);
        }
    }
}
