using System;
using System.Runtime.InteropServices;

namespace Burgh
{
    internal delegate T ReadItem<T>(ref Reader reader);

    /// <summary>A cursor in what the library gave, which follows C's rules of alignment.</summary>
    internal unsafe struct Reader
    {
        private readonly byte* start;
        private long offset;

        internal Reader(byte* start)
        {
            this.start = start;
            offset = 0;
        }

        internal void AlignStruct() => offset = Alignment.Up(offset, Alignment.Struct);

        internal T Take<T>() where T : unmanaged
        {
            var at = Alignment.Up(offset, Alignment.Of(sizeof(T)));
            offset = at + sizeof(T);
            return *(T*)(start + at);
        }

        internal static T? When<T>(bool isPresent, T value) where T : struct => isPresent ? value : (T?)null;

        internal T? OptionalId<T>() where T : unmanaged
        {
            var bits = Take<ulong>();
            return When(bits != 0, *(T*)&bits);
        }

        internal string Text() => Marshal.PtrToStringUTF8(Take<IntPtr>());

        internal ReadOnlySpan<byte> Bytes() => new ReadOnlySpan<byte>((void*)Take<IntPtr>(), (int)Take<IntPtr>());

        internal T[] Array<T>(ReadItem<T> read)
        {
            var items = System.Array.Empty<T>();
            Span(ref items, read);
            return items;
        }

        /// <summary>Reads an array into <paramref name="buffer"/>, which is replaced only to grow.</summary>
        internal ReadOnlySpan<T> Span<T>(ref T[] buffer, ReadItem<T> read)
        {
            var items = new Reader((byte*)Take<IntPtr>());
            var (count, room) = ((int)Take<IntPtr>(), buffer?.Length ?? 0);
            if (room < count) buffer = new T[Math.Max(count, 2 * room)];
            for (var n = 0; n < count; n++) buffer[n] = read(ref items);
            return new ReadOnlySpan<T>(buffer, 0, count);
        }
    }

    internal static class Alignment
    {
        internal const int Struct = 8;

        // It is 4 on some 32-bit platforms, and a runtime's word on its processor cannot be trusted.
        private static readonly int Widest = (int)Native.burgh_wide_alignment();

        internal static int Of(int size) => Math.Min(size, Widest);

        internal static long Up(long offset, int alignment) => (offset + alignment - 1) & -alignment;
    }
}
