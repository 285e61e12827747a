#nullable enable
using System;
using System.Runtime.InteropServices;
using static Bladetrace.Native;

namespace Bladetrace
{
    /// <summary>An animation of a <see cref="Skeleton"/>, with its windows and notifies.</summary>
    public sealed unsafe class Clip : NativeObject
    {
        /// <summary>A clip whose time runs from 0 to its duration. What no channel keys stays at rest.</summary>
        public Clip(Skeleton skeleton, double duration, ReadOnlySpan<Channel> channels, ReadOnlySpan<Window> windows = default)
            : base(Create(skeleton, duration, channels, windows)) { }

        internal Clip(IntPtr raw) : base(raw) { }

        /// <summary>A clip from channels that hold changes and not poses. Play it with <see cref="Layer.FromRest"/>.</summary>
        public static Clip OfChanges(Skeleton skeleton, double duration, ReadOnlySpan<Channel> channels)
        {
            using var loan = Loan.Begin();
            var first = loan.Lower<Channel, RawChannel>(channels);
            return new Clip(blt_clip_of_changes(skeleton, duration, first, channels.Length, out var raw, out var error).Give(raw, error));
        }

        /// <summary>Its length in seconds, which is 0 for a single pose.</summary>
        public double Duration => blt_clip_duration(this, out var seconds, out var error).Give(seconds, error);

        /// <summary>Its windows, in the order of adding.</summary>
        public Window[] GetWindows() => Marks((void* buffer, nint capacity, out nint count, out Error error) =>
            blt_clip_windows(this, buffer, capacity, out count, out error));

        /// <summary>Its notifies, in the order of adding.</summary>
        public Window[] GetNotifies() => Marks((void* buffer, nint capacity, out nint count, out Error error) =>
            blt_clip_notifies(this, buffer, capacity, out count, out error));

        /// <summary>Where its root motion has taken the root by a clip time. With none, that is the identity.</summary>
        public Pose3 RootMotion(double time) => blt_clip_root_motion(this, time, out var pose, out var error).Give(pose, error);

        /// <summary>One bone in the body's space, at a clip time.</summary>
        public Pose3 Sample(int bone, double time) =>
            blt_clip_sample(this, bone, time, out var pose, out var error).Give(pose, error);

        /// <summary>The same clip with more windows. The two share their keys.</summary>
        public Clip WithWindows(params Window[] windows)
        {
            using var loan = Loan.Begin();
            var first = loan.Lower<Window, RawWindow>(windows);
            return new Clip(blt_clip_with_windows(this, first, windows.Length, out var raw, out var error).Give(raw, error));
        }

        /// <summary>The same clip with more notifies: named spans, or instants where they have no length.</summary>
        public Clip WithNotifies(params Window[] notifies)
        {
            using var loan = Loan.Begin();
            var first = loan.Lower<Window, RawWindow>(notifies);
            return new Clip(blt_clip_with_notifies(this, first, notifies.Length, out var raw, out var error).Give(raw, error));
        }

        /// <summary>The same clip for another skeleton. Bones are matched by name, and nothing is retargeted.</summary>
        public Clip ForSkeleton(Skeleton skeleton) =>
            new Clip(blt_clip_for_skeleton(this, skeleton, out var raw, out var error).Give(raw, error));

        /// <summary>
        /// The same clip with its root motion taken out. With no up, the bone holds its first position and rotation,
        /// which suits a root bone. With one, it only stops travelling over the ground, which suits hips.
        /// </summary>
        public Clip WithoutRootMotion(string bone, Vec3? up = null)
        {
            var axis = up.GetValueOrDefault();
            var status = blt_clip_without_root_motion(this, Utf8(bone), up.HasValue ? &axis : null, out var raw, out var error);
            return new Clip(status.Give(raw, error));
        }

        /// <summary>The same, but what is taken out moves the body that plays the clip. A baked clip has this already.</summary>
        public Clip WithRootMotion(string bone, Vec3? up = null)
        {
            var axis = up.GetValueOrDefault();
            var status = blt_clip_with_root_motion(this, Utf8(bone), up.HasValue ? &axis : null, out var raw, out var error);
            return new Clip(status.Give(raw, error));
        }

        private protected override void Destroy() => blt_clip_destroy(handle);

        Window[] Marks(Filler fill) => Array.ConvertAll(ToArray<RawWindow>(fill), mark => new Window(Text(mark.name), mark.start, mark.end));

        static IntPtr Create(Skeleton skeleton, double duration, ReadOnlySpan<Channel> channels, ReadOnlySpan<Window> windows)
        {
            using var loan = Loan.Begin();
            return blt_clip_create(skeleton, duration, loan.Lower<Channel, RawChannel>(channels), channels.Length,
                loan.Lower<Window, RawWindow>(windows), windows.Length, out var raw, out var error).Give(raw, error);
        }
    }

    /// <summary>
    /// The keys of one property of one bone, in its parent's space. Times are in seconds and in order. The first and
    /// last values hold outside them, and two keys at one time make a jump.
    /// </summary>
    public readonly struct Channel : ILowered<RawChannel>
    {
        readonly int bone;
        readonly Property property;
        readonly Interpolation interpolation;
        readonly double[] times, numbers;

        Channel(int bone, Property property, Interpolation interpolation, ReadOnlySpan<double> times, ReadOnlySpan<double> numbers) =>
            (this.bone, this.property, this.interpolation, this.times, this.numbers) =
                (bone, property, interpolation, times.ToArray(), numbers.ToArray());

        /// <summary>Keys the position of the bone with this number.</summary>
        public static Channel Translation(
            int bone, ReadOnlySpan<double> times, ReadOnlySpan<Vec3> values, Interpolation interpolation = Interpolation.Linear) =>
            new Channel(bone, Property.Translation, interpolation, times, MemoryMarshal.Cast<Vec3, double>(values));

        /// <summary>Keys the rotation of the bone with this number.</summary>
        public static Channel Rotation(
            int bone, ReadOnlySpan<double> times, ReadOnlySpan<Quat> values, Interpolation interpolation = Interpolation.Linear) =>
            new Channel(bone, Property.Rotation, interpolation, times, MemoryMarshal.Cast<Quat, double>(values));

        /// <summary>Keys the scale of the bone with this number.</summary>
        public static Channel Scale(
            int bone, ReadOnlySpan<double> times, ReadOnlySpan<Vec3> values, Interpolation interpolation = Interpolation.Linear) =>
            new Channel(bone, Property.Scale, interpolation, times, MemoryMarshal.Cast<Vec3, double>(values));

        unsafe RawChannel ILowered<RawChannel>.Lower(Loan loan)
        {
            var raw = Sized<RawChannel>();
            (raw.bone, raw.property, raw.interpolation) = ((uint)bone, property, interpolation);
            (raw.timeCount, raw.numberCount) = (times?.Length ?? 0, numbers?.Length ?? 0);
            raw.times = loan.Copy<double>(times);
            raw.numbers = loan.Copy<double>(numbers);
            return raw;
        }
    }

    /// <summary>
    /// A time of a clip in which a weapon swings, a blocker parries, or a hurtbox is invulnerable. It also holds a notify.
    /// </summary>
    public struct Window : ILowered<RawWindow>
    {
        /// <summary>The name for a window in which the whole body is invulnerable.</summary>
        public const string AllHurtboxes = "*";

        /// <summary>The collider's, on whatever body plays the clip. @ and a bone's name is whatever that bone holds.</summary>
        public string Name;
        /// <summary>In clip time. In a loop, the end may lie past the duration.</summary>
        public double Start, End;

        /// <summary>A window for the collider with this name.</summary>
        public Window(string name, double start, double end) => (Name, Start, End) = (name, start, end);

        readonly RawWindow ILowered<RawWindow>.Lower(Loan loan) => new RawWindow { name = loan.Text(Name), start = Start, end = End };
    }
}
