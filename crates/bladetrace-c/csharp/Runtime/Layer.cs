#nullable enable
using System;
using static Bladetrace.Native;

namespace Bladetrace
{
    /// <summary>
    /// Something to play in one of a body's slots. Times are the world's when it is played; from then on they run on
    /// the body's clock. Its clips must not be disposed of before it is played.
    /// </summary>
    public struct Layer
    {
        /// <summary>When it begins to take over its slot; now by default. A time in the past is caught up.</summary>
        public double? At;
        /// <summary>When the clip time is <see cref="ClipStart"/>; by default when it begins.</summary>
        public double? Start;
        /// <summary>By default the clip's beginning, or its end for a negative speed.</summary>
        public double? ClipStart;
        /// <summary>Clip seconds per second; 1 by default. Zero freezes, and less plays backwards.</summary>
        public double Speed;
        /// <summary>The seconds over which it cross-fades from what its slot held.</summary>
        public double FadeIn;
        /// <summary>
        /// If set, it fades away over this much clip time before its end, and does not hold its last pose.
        /// </summary>
        public double? FadeOut;
        /// <summary>How much it counts against the slots before, from 0 to 1; 1 by default.</summary>
        public double Weight;
        /// <summary>In place of <see cref="Weight"/>: linear between these, and held outside them.</summary>
        public ReadOnlyMemory<WeightKey> Weights;
        /// <summary>The bones that it moves. Once there are any, those above them have a factor of 0.</summary>
        public ReadOnlyMemory<BoneMask> Masks;
        /// <summary>Whether the clip repeats.</summary>
        public bool Looped;
        /// <summary>Whether the clip's change since its first pose is added to the slots before: a flinch.</summary>
        public bool Additive;
        /// <summary>With <see cref="Additive"/>: the clip's change is from the rest pose, and not from its first.</summary>
        public bool FromRest;
        /// <summary>Whether a turn is about the body's axes, however the bone's parent is twisted.</summary>
        public bool InBodySpace;
        /// <summary>Whether it carries on the clip that its slot plays. A window that both have keeps its hit list.</summary>
        public bool Continues;
        /// <summary>Windows beside the clip's.</summary>
        public ReadOnlyMemory<LayerWindow> OwnWindows;
        /// <summary>
        /// Makes its clip a leaf of a blend graph, below these nodes from the root down. Such layers in neighbouring
        /// slots are one graph, and their weights count among their siblings.
        /// </summary>
        public ReadOnlyMemory<GraphNode> Graph;
        /// <summary>Whether the clip's windows swing weapons; true by default. Parry frames and i-frames always count.</summary>
        public bool Windows;
        /// <summary>
        /// The rules for the swings of its windows, whose times are not read. Their <see cref="Swing.User"/> also
        /// comes back with the clip's notifies and its end. They begin as a baked clip's.
        /// </summary>
        public Swing Rules;

        readonly LayerKind kind;
        readonly NativeObject? source;
        string? name;
        ReadOnlyMemory<Share> shares;
        Quat turn;
        ReadOnlyMemory<TurnKey> turnKeys;

        /// <summary>Plays a clip once, at once and at full weight, on every bone, and holds its last pose.</summary>
        public Layer(Clip clip) : this(LayerKind.Clip) => source = clip;

        /// <summary>The same for the baked clip with exactly this name, with its rules.</summary>
        public Layer(Baked baked, string clip) : this(LayerKind.Baked) => (source, name, Rules) = (baked, clip, baked.GetRules(clip));

        Layer(LayerKind kind) : this() => (this.kind, Speed, Weight, Windows) = (kind, 1, 1, true);

        /// <summary>Plays nothing. It clears a slot: at once, with a fade, or later.</summary>
        public static Layer Empty => new Layer(LayerKind.Empty);

        /// <summary>
        /// Blends clips, as a blend space does. They run in step, and the windows are those of the heaviest.
        /// </summary>
        public static Layer Blend(ReadOnlyMemory<Share> shares) => new Layer(LayerKind.Blend) { shares = shares };

        /// <summary>Turns one bone, and so all below it, in its parent's space: an aim.</summary>
        public static Layer Turn(string bone, Quat rotation) => new Layer(LayerKind.Turn) { name = bone, turn = rotation };

        /// <summary>As <see cref="Turn"/>, slerped between timed keys and held outside them.</summary>
        public static Layer Turning(string bone, ReadOnlyMemory<TurnKey> keys) => new Layer(LayerKind.Turn) { name = bone, turnKeys = keys };

        internal readonly unsafe RawLayer Lower(Loan loan)
        {
            var raw = Sized<RawLayer>();
            (raw.kind, raw.name, raw.turn) = (kind, loan.Text(name), turn);
            (raw.clip, raw.baked) = (loan.Hold(source as Clip), loan.Hold(source as Baked));
            (raw.at, raw.start, raw.clipStart, raw.fadeOut) = (At ?? Auto, Start ?? Auto, ClipStart ?? Auto, FadeOut ?? Auto);
            (raw.speed, raw.fadeIn, raw.weight) = (Speed, FadeIn, Weight);
            (raw.looped, raw.additive, raw.windows) = (Bit(Looped), Bit(Additive), Bit(Windows));
            (raw.shareCount, raw.turnKeyCount) = (shares.Length, turnKeys.Length);
            (raw.weightKeyCount, raw.maskCount) = (Weights.Length, Masks.Length);
            (raw.fromRest, raw.inBodySpace, raw.continues) = (Bit(FromRest), Bit(InBodySpace), Bit(Continues));
            (raw.ownWindowCount, raw.nodeCount) = (OwnWindows.Length, Graph.Length);
            raw.ownWindows = loan.Lower<LayerWindow, RawLayerWindow>(OwnWindows.Span);
            raw.nodes = loan.Copy(Graph.Span);
            raw.shares = loan.Lower<Share, RawShare>(shares.Span);
            raw.turnKeys = loan.Copy(turnKeys.Span);
            raw.weightKeys = loan.Copy(Weights.Span);
            raw.masks = loan.Lower<BoneMask, RawMask>(Masks.Span);
            raw.rules = loan.One(Rules.Lower(loan));
            return raw;
        }
    }

    /// <summary>A factor for a layer's weight at a bone and all below it, down to the next bone that has one.</summary>
    public struct BoneMask : ILowered<RawMask>
    {
        /// <summary>The bone's name.</summary>
        public string Bone;
        /// <summary>From 0 to 1.</summary>
        public double Factor;

        /// <summary>An entry for the bone with this name.</summary>
        public BoneMask(string bone, double factor = 1) => (Bone, Factor) = (bone, factor);

        readonly RawMask ILowered<RawMask>.Lower(Loan loan) => new RawMask { bone = loan.Text(Bone), factor = Factor };
    }

    /// <summary>A window of a layer's own.</summary>
    public struct LayerWindow : ILowered<RawLayerWindow>
    {
        /// <summary>One of the body's. The window is parry frames for a blocker, and i-frames for a hurtbox.</summary>
        public ColliderId Collider;
        /// <summary>Its clip times and its rules.</summary>
        public Swing Swing;

        /// <summary>A window for a collider.</summary>
        public LayerWindow(ColliderId collider, in Swing swing) => (Collider, Swing) = (collider, swing);

        readonly unsafe RawLayerWindow ILowered<RawLayerWindow>.Lower(Loan loan) =>
            new RawLayerWindow { collider = Collider, swing = loan.One(Swing.Lower(loan)) };
    }

    /// <summary>A node of a blend graph, above the clips.</summary>
    public struct GraphNode
    {
        /// <summary>How it combines its children.</summary>
        public NodeKind Kind;
        /// <summary>It tells the node from its siblings.</summary>
        public uint Id;
        /// <summary>Its weight among them.</summary>
        public double Weight;

        /// <summary>A node from its fields.</summary>
        public GraphNode(NodeKind kind, uint id = 0, double weight = 1) => (Kind, Id, Weight) = (kind, id, weight);
    }

    /// <summary>A clip in a blend.</summary>
    public struct Share : ILowered<RawShare>
    {
        /// <summary>The clip.</summary>
        public Clip Clip;
        /// <summary>How much of it there is. The amounts need not add up to 1.</summary>
        public double Amount;

        /// <summary>Some amount of a clip.</summary>
        public Share(Clip clip, double amount) => (Clip, Amount) = (clip, amount);

        readonly RawShare ILowered<RawShare>.Lower(Loan loan) => new RawShare { clip = loan.Hold(Clip), amount = Amount };
    }

    /// <summary>A turn at a time.</summary>
    public struct TurnKey
    {
        /// <summary>In world time.</summary>
        public double Time;
        /// <summary>The turn then.</summary>
        public Quat Rotation;

        /// <summary>A key from its time and value.</summary>
        public TurnKey(double time, Quat rotation) => (Time, Rotation) = (time, rotation);
    }

    /// <summary>A weight at a time.</summary>
    public struct WeightKey
    {
        /// <summary>In world time.</summary>
        public double Time;
        /// <summary>From 0 to 1.</summary>
        public double Weight;

        /// <summary>A key from its time and value.</summary>
        public WeightKey(double time, double weight) => (Time, Weight) = (time, weight);
    }
}
