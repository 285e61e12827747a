#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Bladetrace
{
    /// <summary>An object of the native library. Dispose of it, or leave it to the finaliser.</summary>
    public abstract class NativeObject : SafeHandle
    {
        private protected NativeObject(IntPtr raw) : base(IntPtr.Zero, ownsHandle: true) => SetHandle(raw);

        /// <inheritdoc/>
        public sealed override bool IsInvalid => handle == IntPtr.Zero;

        private protected abstract void Destroy();

        // Copies text that lives as long as this object.
        private protected string Text(IntPtr owned)
        {
            var text = Marshal.PtrToStringUTF8(owned);
            GC.KeepAlive(this);
            return text;
        }

        /// <inheritdoc/>
        protected sealed override bool ReleaseHandle()
        {
            Destroy();
            return true;
        }
    }

    unsafe struct Error
    {
#pragma warning disable CS0169 // Only the library touches it.
        readonly Status status;
#pragma warning restore CS0169
        internal fixed byte message[508];
    }

    static unsafe partial class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "bladetrace_c";
#endif
        const CallingConvention C = CallingConvention.Cdecl;
        internal const double Auto = -1e300;
        [ThreadStatic] static byte[]? utf8;

        internal static double? UnlessAuto(double time) => time == Auto ? (double?)null : time;

        internal static uint Bit(bool value) => value ? 1u : 0u;

        internal static void Check(this Status status, in Error error)
        {
            if (status != Status.Ok)
            {
                fixed (byte* message = error.message)
                {
                    throw new BladetraceException(status, Marshal.PtrToStringUTF8((IntPtr)message));
                }
            }
        }

        internal static T Give<T>(this Status status, T value, in Error error)
        {
            status.Check(error);
            return value;
        }

        // Zeros behind a size, which is how an output begins.
        internal static T Sized<T>() where T : unmanaged
        {
            T value = default;
            *(uint*)&value = (uint)sizeof(T);
            return value;
        }

        internal static T Defaults<T>(StructKind which) where T : unmanaged
        {
            T value = default;
            return blt_init(which, &value, sizeof(T), out var error).Give(value, error);
        }

        // The thread's next text overwrites it, so this makes no garbage.
        internal static byte[] Utf8(string text)
        {
            if (text is null || text.Contains('\0'))
            {
                throw new ArgumentException("Text must not be null or hold a null character.", nameof(text));
            }
            var length = Encoding.UTF8.GetByteCount(text);
            utf8 = utf8?.Length > length ? utf8 : new byte[2 * length + 64];
            utf8[Encoding.UTF8.GetBytes(text, utf8)] = 0;
            return utf8;
        }

        internal static void RequireLength(int length, int expected, string name)
        {
            if (length != expected)
            {
                throw new ArgumentException($"It has {length} elements, but {expected} are needed.", name);
            }
        }

        internal delegate Status Filler(void* buffer, nint capacity, out nint count, out Error error);

        // Asks for the count, then for the elements.
        internal static T[] ToArray<T>(Filler fill) where T : unmanaged
        {
            var items = new T[fill(null, 0, out var count, out var error).Give(count, error)];
            fixed (T* first = items)
            {
                return fill(first, items.Length, out _, out error).Give(items, error);
            }
        }

        // Makes a reused buffer of sized structs larger if it was too small, and says whether to call again.
        internal static bool Grew<T>(this Status status, ref T[] buffer, nint count, in Error error) where T : unmanaged
        {
            if (status != Status.BufferTooSmall)
            {
                status.Check(error);
                return false;
            }
            buffer = SizedArray<T>(2 * (int)count);
            return true;
        }

        internal static T[] SizedArray<T>(int length) where T : unmanaged
        {
            var items = new T[length];
            items[0] = Sized<T>();
            return items;
        }

        [UnmanagedFunctionPointer(C)]
        internal delegate uint Sampler(void* context, double time, Pose3* pose);

        [UnmanagedFunctionPointer(C)]
        internal delegate void Painter(void* context, Drawing* drawing);
    }

    // IL2CPP looks for an attribute of this name on the methods that native code calls.
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }
}
