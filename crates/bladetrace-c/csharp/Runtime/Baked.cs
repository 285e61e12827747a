#nullable enable
using System;
using System.Runtime.InteropServices;
using static Bladetrace.Native;

namespace Bladetrace
{
    /// <summary>
    /// What <c>bladetrace bake</c> writes: colliders, with their tracks and hit windows in each clip.
    /// </summary>
    public sealed unsafe class Baked : NativeObject
    {
        readonly RawBakedInfo info = Sized<RawBakedInfo>();

        Baked(IntPtr raw) : base(raw) => blt_baked_info(this, ref info, out var error).Check(error);

        /// <summary>Reads a file's bytes.</summary>
        public static Baked FromBytes(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* first = bytes)
            {
                return new Baked(blt_baked_from_bytes(first, bytes.Length, out var raw, out var error).Give(raw, error));
            }
        }

        /// <summary>Give the world this tolerance.</summary>
        public double Tolerance => info.tolerance;

        /// <summary>How many colliders it has.</summary>
        public int ColliderCount => (int)info.colliderCount;

        /// <summary>How many clips it has.</summary>
        public int ClipCount => (int)info.clipCount;

        /// <summary>A collider's name, the bone that it was baked from, and its role.</summary>
        public BakedCollider GetCollider(int collider)
        {
            var raw = Sized<RawBakedCollider>();
            blt_baked_collider(this, collider, ref raw, out var error).Check(error);
            return new BakedCollider(Text(raw.name), Text(raw.bone), raw.role);
        }

        /// <summary>A collider's shape, which is yours to dispose of.</summary>
        public Shape GetShape(int collider) =>
            new Shape(blt_baked_shape(this, collider, out var raw, out var error).Give(raw, error));

        /// <summary>A clip's name and its length in seconds.</summary>
        public BakedClip GetClip(int clip)
        {
            var raw = Sized<RawBakedClip>();
            blt_baked_clip(this, clip, ref raw, out var error).Check(error);
            return new BakedClip(Text(raw.name), raw.duration);
        }

        /// <summary>The index of the clip with exactly this name. It throws if there is none.</summary>
        public int FindClip(string name) =>
            (int)blt_baked_find_clip(this, Utf8(name), out var clip, out var error).Give(clip, error);

        /// <summary>The index of the collider with exactly this name. It throws if there is none.</summary>
        public int FindCollider(string name) =>
            (int)blt_baked_find_collider(this, Utf8(name), out var collider, out var error).Give(collider, error);

        /// <summary>A collider's track in a clip, which is yours to dispose of.</summary>
        public Track GetTrack(int clip, int collider) =>
            new Track(blt_baked_track(this, clip, collider, out var raw, out var error).Give(raw, error));

        /// <summary>A collider's hit windows in a clip, for <see cref="World.SetWindows"/>.</summary>
        public Swing[] GetWindows(int clip, int collider)
        {
            var windows = ToArray<RawSwing>((void* buffer, nint capacity, out nint count, out Error error) =>
            {
                if (capacity > 0)
                {
                    *(RawSwing*)buffer = Sized<RawSwing>();
                }
                return blt_baked_windows(this, clip, collider, buffer, capacity, out count, out error);
            });
            return Array.ConvertAll(windows, window => Swing.During(window.start, window.end));
        }

        private protected override void Destroy() => blt_baked_destroy(handle);

        string Text(IntPtr owned)
        {
            var text = Marshal.PtrToStringUTF8(owned);
            GC.KeepAlive(this);
            return text;
        }
    }

    /// <summary>A collider in a <see cref="Baked"/> file.</summary>
    public sealed class BakedCollider
    {
        internal BakedCollider(string name, string bone, Role role) => (Name, Bone, Role) = (name, bone, role);

        /// <summary>No other collider of the file has it.</summary>
        public string Name { get; }

        /// <summary>The bone that it was baked from.</summary>
        public string Bone { get; }

        /// <summary>What it does in a fight.</summary>
        public Role Role { get; }
    }

    /// <summary>A clip in a <see cref="Baked"/> file.</summary>
    public sealed class BakedClip
    {
        internal BakedClip(string name, double duration) => (Name, Duration) = (name, duration);

        /// <summary>No other clip of the file has it.</summary>
        public string Name { get; }

        /// <summary>In seconds.</summary>
        public double Duration { get; }
    }
}
