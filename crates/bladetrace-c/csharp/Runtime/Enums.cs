// Any of these may gain values, so pass over those that you are given and do not know.
namespace Bladetrace
{
    /// <summary>What came of a call. Later versions may add failures, so test against Ok.</summary>
    public enum Status
    {
        /// <summary>It worked.</summary>
        Ok = 0,
        /// <summary>Something that is needed is null.</summary>
        Null = 1,
        /// <summary>A struct is <c>default</c> and needs its constructor, or the library is of another version.</summary>
        StructSize = 2,
        /// <summary>A number is no value of its enum, or not one that the function serves.</summary>
        BadEnum = 3,
        /// <summary>A number is NaN or infinite.</summary>
        NotFinite = 4,
        /// <summary>A number, an index or a count lies outside its limits.</summary>
        OutOfRange = 5,
        /// <summary>An input is unusable in another way: a zero quaternion, keys out of order, bad UTF-8.</summary>
        Invalid = 6,
        /// <summary>The collider, body or swing is gone, or never existed.</summary>
        StaleId = 7,
        /// <summary>Only a weapon can swing.</summary>
        NotAWeapon = 8,
        /// <summary>The collider plays no track, or the slot no such layer.</summary>
        NotPlaying = 9,
        /// <summary>The track was baked too coarsely for this shape, scale or tolerance.</summary>
        TrackTooCoarse = 10,
        /// <summary>A view delay is longer than the world's history.</summary>
        HistoryTooShort = 11,
        /// <summary>The world does not record, or the swing lies outside its recording.</summary>
        NotRecorded = 12,
        /// <summary>Nothing has that name.</summary>
        NotFound = 13,
        /// <summary>The buffer is too small. The size that is needed was still reported.</summary>
        BufferTooSmall = 14,
        /// <summary>The bytes are damaged.</summary>
        Corrupt = 15,
        /// <summary>The bytes are of a later version, or a feature is left out.</summary>
        Unsupported = 16,
        /// <summary>A file could not be written.</summary>
        File = 17,
        /// <summary>The world is in use by another thread, or by the call that made this callback.</summary>
        Busy = 18,
        /// <summary>
        /// A fault in Bladetrace. A world that it struck refuses all but being overwritten or destroyed.
        /// </summary>
        Panic = 19,
        /// <summary>The call must wait until <see cref="World.NextEvent"/> has finished its step.</summary>
        StepUnderWay = 20,
        /// <summary>A clip is for another skeleton, or a world was saved without other shared assets.</summary>
        Mismatch = 21,
    }

    /// <summary>What a collider does in a fight.</summary>
    public enum Role
    {
        /// <summary>Takes hits.</summary>
        Hurtbox = 0,
        /// <summary>Touches things while it swings, and nothing otherwise.</summary>
        Weapon = 1,
        /// <summary>Stops swings: a wall, a shield.</summary>
        Blocker = 2,
    }

    /// <summary>
    /// How a pose is guessed between two known ones. Two poses cannot reveal a turn of over 180 degrees.
    /// </summary>
    public enum PathKind
    {
        /// <summary>A screw, bent by the pose before. It adds no delay, and is the best guess for live poses.</summary>
        Curve = 0,
        /// <summary>A steady turn about one axis with a steady slide along it. Exact about a fixed pivot.</summary>
        Screw = 1,
        /// <summary>A straight line for the position, slerp for the rotation.</summary>
        Linear = 2,
        /// <summary>
        /// The Unreal recipe, for ports. It bulges towards the cross product of its travel and <c>Up</c>.
        /// </summary>
        Bezier = 3,
    }

    /// <summary>What a query found.</summary>
    public enum OutcomeKind
    {
        /// <summary>The shapes never overlap by more than the tolerance.</summary>
        Miss = 0,
        /// <summary>They first touch at <c>Time</c>.</summary>
        Contact = 1,
        /// <summary>
        /// The search ran out of budget. There is no contact up to <c>Time</c>, but this is not a miss.
        /// </summary>
        Unresolved = 2,
    }

    /// <summary>What a drawing shows.</summary>
    public enum DrawingKind
    {
        /// <summary>An enabled collider as it is now.</summary>
        Collider = 0,
        /// <summary>A swinging weapon somewhere along its path.</summary>
        Sweep = 1,
        /// <summary>A hit, a block or a clash.</summary>
        Contact = 2,
    }

    /// <summary>What a drawing's points are.</summary>
    public enum Outline
    {
        /// <summary>A contact: the point, then the target's normal.</summary>
        Point = 0,
        /// <summary>The two ends of a capsule's inner segment. They are equal for a sphere.</summary>
        Capsule = 1,
        /// <summary>A box's eight corners. Two share an edge when their indices differ in one bit.</summary>
        Box = 2,
        /// <summary>The three corners of one triangle of a mesh or a hull.</summary>
        Triangle = 3,
    }

    /// <summary>
    /// What came of one swing and one target. After the first two, they touched but a rule dropped it.
    /// </summary>
    public enum Verdict
    {
        /// <summary>They never touched.</summary>
        Missed = 0,
        /// <summary>They touched, and there was an event.</summary>
        Struck = 1,
        /// <summary>The target belongs to the weapon's owner, or is a part of the same swing.</summary>
        SameOwner = 2,
        /// <summary>The target is on the weapon's team.</summary>
        SameTeam = 3,
        /// <summary>One of the two does not meet the other's layers.</summary>
        Layers = 4,
        /// <summary>The swing had ended early, for <c>Reason</c>.</summary>
        SwingOver = 5,
        /// <summary>One of the two was disabled, or was not in the world.</summary>
        Disabled = 6,
        /// <summary>The target is a weapon that was not swinging.</summary>
        NotSwinging = 7,
        /// <summary>The swing was told to ignore the target.</summary>
        Ignored = 8,
        /// <summary>The target's owner had been hit already, on Other.</summary>
        AlreadyHit = 9,
        /// <summary>The blocker Other lay between the attacker and the contact.</summary>
        LineBlocked = 10,
        /// <summary>The game rejected the contact.</summary>
        Rejected = 11,
        /// <summary>The target is a blocker that the weapon is not stopped by.</summary>
        NotStopped = 12,
        /// <summary>The hit went to a hurtbox of higher priority.</summary>
        Outranked = 13,
    }

    /// <summary>Why a swing ended.</summary>
    public enum EndReason
    {
        /// <summary>This is not about a swing's end.</summary>
        None = 0,
        /// <summary>Its time was up, or its window closed.</summary>
        Finished = 1,
        /// <summary>It met a blocker.</summary>
        Blocked = 2,
        /// <summary>It met another swinging weapon.</summary>
        Clashed = 3,
        /// <summary>It reached its <c>MaxHits</c>.</summary>
        MaxHits = 4,
        /// <summary>It was cancelled, or the clip that held its window was replaced.</summary>
        Cancelled = 5,
        /// <summary>Its weapon or its <c>LineFrom</c> was removed.</summary>
        Removed = 6,
    }

    /// <summary>What happened.</summary>
    public enum EventKind
    {
        /// <summary>Only from <see cref="World.NextEvent"/>: the step is over.</summary>
        None = 0,
        /// <summary>A weapon touched a hurtbox.</summary>
        Hit = 1,
        /// <summary>A weapon touched a blocker.</summary>
        Blocked = 2,
        /// <summary>Two swinging weapons touched. <c>Weapon</c> is the one that was added first.</summary>
        Clash = 3,
        /// <summary>A swing began.</summary>
        SwingStarted = 4,
        /// <summary>A swing that had begun is over, for <c>Reason</c>.</summary>
        SwingEnded = 5,
        /// <summary>
        /// A search ran out of budget. The swing is certain up to <c>Time</c>, but may lack a contact with
        /// <c>Target</c> in the rest of the step.
        /// </summary>
        Unresolved = 6,
        /// <summary>
        /// The clip in <c>Slot</c> of <c>Body</c> came to its end. <c>Weapon.Owner</c> is the body's, and
        /// <c>SwingUser</c> that of the layer's rules.
        /// </summary>
        ClipEnded = 7,
    }

    /// <summary>Which blockers stop a weapon.</summary>
    public enum StoppedBy
    {
        /// <summary>Walls, floors and shields.</summary>
        AllBlockers = 0,
        /// <summary>Only those that have an owner, such as shields: a kick begins on the floor.</summary>
        OwnedBlockers = 1,
        /// <summary>None. They can still obstruct a swing's <see cref="Swing.LineFrom"/>.</summary>
        Nothing = 2,
    }
}
