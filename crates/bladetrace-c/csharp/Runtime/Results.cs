#nullable enable
#pragma warning disable CS0169, CS0649 // Only the library touches some fields.
using System;
using System.Runtime.InteropServices;

namespace Bladetrace
{
    /// <summary>The name of a notify.</summary>
    public unsafe struct NotifyName
    {
        const int Capacity = 40;
        fixed byte text[Capacity];

        /// <summary>Whether it is exactly this name. That makes no garbage.</summary>
        public readonly bool Is(string name)
        {
            fixed (byte* first = text)
            {
                var own = new ReadOnlySpan<byte>(first, Capacity);
                return Native.Utf8(name).AsSpan().StartsWith(own.Slice(0, own.IndexOf((byte)0) + 1));
            }
        }

        /// <inheritdoc/>
        public override readonly string ToString()
        {
            fixed (byte* first = text)
            {
                return Marshal.PtrToStringUTF8((IntPtr)first);
            }
        }
    }

    /// <summary>Something to draw, in world space.</summary>
    public unsafe struct Drawing
    {
        readonly uint size;
        /// <summary>What it shows.</summary>
        public readonly DrawingKind Kind;
        /// <summary>What its points are.</summary>
        public readonly Outline Outline;
        /// <summary>The collider's role. For a contact, that of what was touched.</summary>
        public readonly Role Role;
        /// <summary>None for a contact.</summary>
        public readonly ColliderId Collider;
        /// <summary>When a swept weapon was there; otherwise the world's time.</summary>
        public readonly double Time;
        /// <summary>A capsule's, scaled.</summary>
        public readonly double Radius;
        fixed double points[24];

        /// <summary>One of up to eight points, as <see cref="Outline"/> describes them.</summary>
        public readonly Vec3 this[int index] => index is >= 0 and < 8
            ? new Vec3(points[3 * index], points[3 * index + 1], points[3 * index + 2])
            : throw new ArgumentOutOfRangeException(nameof(index));
    }

    /// <summary>A call was refused, and changed nothing.</summary>
    public sealed class BladetraceException : Exception
    {
        internal BladetraceException(Status status, string? message) : base(message) => Status = status;

        /// <summary>The kind of fault.</summary>
        public Status Status { get; }
    }
}
