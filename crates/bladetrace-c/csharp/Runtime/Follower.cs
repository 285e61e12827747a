#nullable enable
using System;
using static Bladetrace.Native;

namespace Bladetrace
{
    /// <summary>
    /// Has a body play what an engine plays, from one <see cref="Bladetrace.Report"/> for each clip and frame. It sweeps
    /// through loops and small corrections, and tells those from a seek, which is not swept, and from a restart, which
    /// hits anew. Use it from one thread at a time.
    /// </summary>
    public sealed unsafe class Follower : NativeObject
    {
        /// <summary>It plays in the slots from the first up to the second. A game's own go below them, or above.</summary>
        public const uint SlotsStart = 1u << 30, SlotsEnd = 1u << 31;

        /// <summary>For a body that has been spawned.</summary>
        public Follower(BodyId body) : base(blt_follower_create(body, out var raw, out var error).Give(raw, error)) { }

        Follower(IntPtr raw) : base(raw) { }

        /// <summary>Its body.</summary>
        public BodyId Body => blt_follower_body(this, out var body, out var error).Give(body, error);

        /// <summary>
        /// For how many seconds the engine is to animate in the frame that ends at a time of the world's. That is what
        /// the body's clock gains, less what the engine is ahead after a hit-stop.
        /// </summary>
        public double Seconds(World world, double end) =>
            blt_follower_seconds(this, world, end, out var seconds, out var error).Give(seconds, error);

        /// <summary>
        /// By how many seconds the engine is ahead, since a hit-stop began inside its last frame. Call it only if you
        /// then put the engine back by as much, to show the very contact.
        /// </summary>
        public double Rewind(World world) => blt_follower_rewind(this, world, out var seconds, out var error).Give(seconds, error);

        /// <summary>
        /// Has the body play until a time of the world's, to where the reports say that the engine's clips are then.
        /// They apply in their order, and a clip that is not among them has stopped. It says whether the pose jumps:
        /// call <see cref="World.ClearBonePoses"/> then, before setting the bones.
        /// </summary>
        public bool Report(World world, double end, ReadOnlySpan<Report> reports)
        {
            using var loan = Loan.Begin();
            var first = loan.Lower<Report, RawReport>(reports);
            return blt_follower_report(this, world, end, first, reports.Length, out var jumps, out var error).Give(jumps != 0, error);
        }

        /// <summary>A copy, to roll back along with a world.</summary>
        public Follower Clone() => new Follower(blt_follower_clone(this, out var raw, out var error).Give(raw, error));

        private protected override void Destroy() => blt_follower_destroy(handle);
    }

    /// <summary>Where one of an engine's clips is at the end of a frame. Start from the constructor.</summary>
    public struct Report : ILowered<RawReport>
    {
        /// <summary>It tells the clip from the player's others, and stays the same from frame to frame.</summary>
        public ulong Id;
        /// <summary>
        /// That one clip, with its mask, its rules, how it blends and whether it loops. The layer's own times, speed,
        /// weights and fades are not used.
        /// </summary>
        public Layer Layer;
        /// <summary>Its clip time.</summary>
        public double Time;
        /// <summary>If the engine knows: the clip time from which it played in this frame, after any seek.</summary>
        public double? From;
        /// <summary>Clip seconds per second; 1 by default. It is 0 while the clip is paused, even if the game sets its time.</summary>
        public double Speed;
        /// <summary>1 by default. That of an additive clip may be from -8 to 8.</summary>
        public double Weight;
        /// <summary>In place of <see cref="Weight"/>, by the seconds since the frame began.</summary>
        public ReadOnlyMemory<WeightKey> Weights;
        /// <summary>If the engine knows: the game has started it anew, however little its time has changed.</summary>
        public bool Restarted;
        /// <summary>The game has gone on to another clip, so this one only fades out, and its hit windows are over.</summary>
        public bool Leaving;

        /// <summary>A clip is now at a clip time.</summary>
        public Report(ulong id, in Layer layer, double time) : this() => (Id, Layer, Time, Speed, Weight) = (id, layer, time, 1, 1);

        readonly unsafe RawReport ILowered<RawReport>.Lower(Loan loan)
        {
            var raw = Sized<RawReport>();
            (raw.id, raw.time, raw.from, raw.speed, raw.weight) = (Id, Time, From ?? Auto, Speed, Weight);
            (raw.weightKeyCount, raw.restarted, raw.leaving) = (Weights.Length, Bit(Restarted), Bit(Leaving));
            raw.layer = loan.One(Layer.Lower(loan));
            raw.weightKeys = loan.Copy(Weights.Span);
            return raw;
        }
    }
}
