#nullable enable
#pragma warning disable CS0169 // Only the library touches some fields.
using System;
using System.Buffers;
using System.Runtime.InteropServices;
using static Bladetrace.Native;

namespace Bladetrace
{
    /// <summary>A shape and its motion: what a <see cref="Query"/> is asked about.</summary>
    public struct Sweep
    {
        /// <summary>What moves.</summary>
        public Shape Shape;
        /// <summary>The poses at times 0 and 1.</summary>
        public Pose3 From, To;
        /// <summary>The way between them.</summary>
        public PathKind Path;
        /// <summary>For <see cref="PathKind.Bezier"/>; +Z by default.</summary>
        public Vec3 Up;
        /// <summary>A motion to follow in place of the two poses.</summary>
        public KeyedMotion? Motion;
        /// <summary>A bone to ride. The poses or the motion are then those of its root.</summary>
        public Track? Track;
        /// <summary>How the track is played; by default once, from time 0.</summary>
        public Playback? Playback;

        /// <summary>A shape that stands still, given in world space.</summary>
        public Sweep(Shape shape) : this(shape, Pose3.Identity, Pose3.Identity) { }

        /// <summary>A shape that goes from one pose at time 0 to another at time 1.</summary>
        public Sweep(Shape shape, in Pose3 from, in Pose3 to, PathKind path = PathKind.Screw) : this() =>
            (Shape, From, To, Path, Up) = (shape, from, to, path, new Vec3(0, 0, 1));
    }

    /// <summary>
    /// Asks when moving shapes first touch, with no world and no garbage. Start from <see cref="Default"/>.
    /// </summary>
    public unsafe struct Query
    {
        readonly uint size, reserved;
        /// <summary>In world units.</summary>
        public double Tolerance;
        /// <summary>The times to search. Equal times test for overlap at that moment.</summary>
        public double Start, End;

        /// <summary>From time 0 to 1, with a tolerance of 0.001.</summary>
        public static Query Default => Defaults<Query>(StructKind.Query);

        /// <summary>When the weapon first touches the target.</summary>
        public readonly Outcome FirstContact(in Sweep weapon, Sweep target)
        {
            Outcome outcome = default;
            FirstContacts(weapon, MemoryMarshal.CreateReadOnlySpan(ref target, 1), new Span<Outcome>(&outcome, 1));
            return outcome;
        }

        /// <summary>What <see cref="FirstContact"/> gives for each target, searching on SIMD lanes.</summary>
        public readonly void FirstContacts(in Sweep weapon, ReadOnlySpan<Sweep> targets, Span<Outcome> outcomes)
        {
            RequireLength(outcomes.Length, targets.Length, nameof(outcomes));
            var count = targets.Length;
            var sweeps = ArrayPool<RawSweep>.Shared.Rent(count + 1);
            var playbacks = ArrayPool<Playback>.Shared.Rent(count + 1);
            using var loan = Loan.Begin();
            try
            {
                fixed (RawSweep* raw = sweeps)
                fixed (Playback* playback = playbacks)
                fixed (Outcome* outcome = outcomes)
                {
                    for (var i = 0; i < count; i++)
                    {
                        raw[i] = Lower(targets[i], playback + i, loan);
                        outcome[i] = Sized<Outcome>();
                    }
                    raw[count] = Lower(weapon, playback + count, loan);
                    var status = count == 1
                        ? blt_first_contact(this, raw[count], raw[0], ref *outcome, out var error)
                        : blt_first_contacts(this, raw[count], raw, count, outcome, out error);
                    status.Check(error);
                }
            }
            finally
            {
                ArrayPool<Playback>.Shared.Return(playbacks);
                ArrayPool<RawSweep>.Shared.Return(sweeps);
            }
        }

        static RawSweep Lower(in Sweep sweep, Playback* playback, Loan loan)
        {
            var raw = Sized<RawSweep>();
            (raw.path, raw.from, raw.to, raw.up) = (sweep.Path, sweep.From, sweep.To, sweep.Up);
            (raw.shape, raw.motion, raw.track) = (loan.Hold(sweep.Shape), loan.Hold(sweep.Motion), loan.Hold(sweep.Track));
            *playback = sweep.Playback.GetValueOrDefault();
            raw.playback = sweep.Playback.HasValue ? playback : null;
            return raw;
        }
    }
}
