using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Burgh
{
    /// <summary>Lays arguments out as C has them, in native blocks that are used again from call to call.</summary>
    internal sealed unsafe class Writer : SafeHandle
    {
        private static readonly Encoding StrictUtf8 = new UTF8Encoding(false, throwOnInvalidBytes: true);

        private readonly List<(IntPtr Start, long Size)> blocks = new List<(IntPtr, long)>();
        private int used;
        private int current;
        private long offset;

        internal Writer() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => false;

        protected override bool ReleaseHandle()
        {
            foreach (var block in blocks) Marshal.FreeHGlobal(block.Start);
            return true;
        }

        internal void Reset() => used = 0;

        internal void AlignStruct() => Reserve(0, Alignment.Struct);

        internal void Put<T>(T value) where T : unmanaged => *(T*)Reserve(sizeof(T), Alignment.Of(sizeof(T))) = value;

        internal void PutArray<T>(ReadOnlySpan<T> items, Action<Writer, T> write)
        {
            Put(Many(items, write));
            Put((IntPtr)items.Length);
        }

        internal IntPtr One<T>(T value, Action<Writer, T> write)
        {
            var outer = Open();
            write(this, value);
            return Finish(outer);
        }

        internal IntPtr Many<T>(ReadOnlySpan<T> items, Action<Writer, T> write)
        {
            var outer = Open();
            foreach (var item in items) write(this, item);
            return Finish(outer);
        }

        internal IntPtr Text(string text)
        {
            if (text == null) throw new ArgumentNullException(nameof(text));
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("A name cannot hold a zero character.");
            var size = StrictUtf8.GetByteCount(text);
            var outer = Open();
            StrictUtf8.GetBytes(text, new Span<byte>(Reserve(size, 1), size));
            Put((byte)0);
            return Finish(outer);
        }

        private (int, long) Open()
        {
            const int firstSize = 256;
            var outer = (current, offset);
            if (used == blocks.Count) blocks.Add((Marshal.AllocHGlobal(firstSize), firstSize));
            (current, offset) = (used++, 0);
            return outer;
        }

        // A block moves while it grows, so its address is given only now.
        private IntPtr Finish((int, long) outer)
        {
            var start = blocks[current].Start;
            (current, offset) = outer;
            return start;
        }

        private byte* Reserve(int size, int alignment)
        {
            var at = Alignment.Up(offset, alignment);
            offset = at + size;
            if (blocks[current].Size < offset)
            {
                blocks[current] = (Marshal.ReAllocHGlobal(blocks[current].Start, (IntPtr)(2 * offset)), 2 * offset);
            }
            return (byte*)blocks[current].Start + at;
        }
    }
}
