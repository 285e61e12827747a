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

        /// <summary>Reads a file's bytes.</summary>
        public Baked(ReadOnlySpan<byte> bytes) : base(IntPtr.Zero)
        {
            fixed (byte* first = bytes)
            {
                SetHandle(blt_baked_load(first, bytes.Length, out var raw, out var error).Give(raw, error));
                blt_baked_info(this, ref info, out error).Check(error);
            }
        }

        /// <summary>Give the world this tolerance.</summary>
        public double Tolerance => info.tolerance;

        /// <summary>How many colliders it has.</summary>
        public int ColliderCount => (int)info.colliderCount;

        /// <summary>How many clips it has.</summary>
        public int ClipCount => (int)info.clipCount;

        /// <summary>A collider's name, the bone that it was baked from, and its role.</summary>
        public (string Name, string Bone, Role Role) GetCollider(int collider)
        {
            var raw = Sized<RawBakedCollider>();
            blt_baked_collider(this, collider, ref raw, out var error).Check(error);
            return (Text(raw.name), Text(raw.bone), raw.role);
        }

        /// <summary>A collider's shape, which is yours to dispose of.</summary>
        public Shape GetShape(int collider) =>
            new Shape(blt_baked_shape(this, collider, out var raw, out var error).Give(raw, error));

        /// <summary>A clip's name and its length in seconds.</summary>
        public (string Name, double Duration) GetClip(int clip)
        {
            var raw = Sized<RawBakedClip>();
            blt_baked_clip(this, clip, ref raw, out var error).Check(error);
            return (Text(raw.name), raw.duration);
        }

        /// <summary>The index of the clip with exactly this name. It throws if there is none.</summary>
        public int FindClip(string name) =>
            (int)blt_baked_find_clip(this, Utf8(name), out var clip, out var error).Give(clip, error);

        /// <summary>A collider's track in a clip, which is yours to dispose of.</summary>
        public Track GetTrack(int clip, int collider) =>
            new Track(blt_baked_track(this, clip, collider, out var raw, out var error).Give(raw, error));

        /// <summary>A collider's hit windows in a clip, with the default rules, for <see cref="World.Play"/>.</summary>
        public Swing[] GetWindows(int clip, int collider) =>
            ToArray<Swing>((void* buffer, nint capacity, out nint count, out Error error) =>
        {
            if (capacity > 0)
            {
                *(Swing*)buffer = Sized<Swing>();
            }
            return blt_baked_windows(this, clip, collider, (Swing*)buffer, capacity, out count, out error);
        });

        private protected override void Destroy() => blt_baked_destroy(handle);

        string Text(IntPtr owned)
        {
            var text = Marshal.PtrToStringUTF8(owned);
            GC.KeepAlive(this);
            return text;
        }
    }
}
