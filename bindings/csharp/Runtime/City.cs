using System;
using System.Runtime.InteropServices;

namespace Burgh
{
    /// <summary>
    /// A city: give it commands, step it, and read its events and queries. A refused call throws
    /// <see cref="BurghException"/> and changes nothing. Use it from one thread at a time.
    /// </summary>
    public sealed unsafe partial class City : IDisposable
    {
        private readonly CityHandle handle;
        private readonly Writer arguments = new Writer();
        private bool isEncoding;

        private City(CityHandle handle) => this.handle = handle;

        /// <summary>An empty city at tick 0. The seed decides all its chances.</summary>
        public City(ulong seed)
        {
            Native.Check(Native.burgh_new_for(Native.AbiVersion, seed, out var city));
            handle = new CityHandle(city);
        }

        /// <summary>The city in a save. It goes on exactly as the saved one would have.</summary>
        public static City Load(ReadOnlySpan<byte> save)
        {
            fixed (byte* bytes = save)
            {
                Native.Check(Native.burgh_load_for(Native.AbiVersion, bytes, (IntPtr)save.Length, out var city));
                return Adopt(city);
            }
        }

        /// <summary>A snapshot as a city of its own: to query, or to save on another thread.</summary>
        public static City Open(Snapshot snapshot)
        {
            if (snapshot == null) throw new ArgumentNullException(nameof(snapshot));
            Native.Check(Native.burgh_open_snapshot(snapshot.Handle, out var city));
            return Adopt(city);
        }

        /// <summary>
        /// Writes down the commands that <paramref name="give"/> gives this city instead of carrying them
        /// out, and returns their wire form, for <see cref="ApplyAll"/> and <see cref="WhatIf"/> on any
        /// host. The city does not check them. One that adds a thing gives an id that stands for it in the
        /// later ones, and nowhere else. What a change leaves out is filled in now, from this city and the commands before it.
        /// </summary>
        public byte[] Encode(Action give)
        {
            if (isEncoding) throw new InvalidOperationException("Encode cannot be called inside Encode.");
            Native.Check(Native.burgh_begin_commands(Handle));
            isEncoding = true;
            IntPtr start, size;
            try { give(); }
            finally
            {
                isEncoding = false;
                Native.Check(Native.burgh_end_commands(Handle, out start, out size));
            }
            return Copy(start, size);
        }

        /// <summary>The part of a save that was given to it to carry.</summary>
        public static ReadOnlySpan<byte> GetAttachment(ReadOnlySpan<byte> save)
        {
            fixed (byte* bytes = save)
            {
                Native.Check(Native.burgh_attachment(bytes, (IntPtr)save.Length, out var start, out var length));
                return save.Slice((int)((byte*)start - bytes), (int)length);
            }
        }

        /// <summary>The span of <see cref="GetIds"/> as typed ids: <c>GetAll&lt;ParkId&gt;()</c>.</summary>
        public ReadOnlySpan<T> GetAll<T>() where T : unmanaged, ITypedId =>
            MemoryMarshal.Cast<Id, T>(GetIds(default(T).Names));

        /// <summary>The definition or district that has this name, as a typed id: <c>Find&lt;StatId&gt;("noise")</c>.</summary>
        public T? Find<T>(string name) where T : unmanaged, ITypedId =>
            FindNamed(default(T).Names, name) is Id id ? MemoryMarshal.Cast<Id, T>(new ReadOnlySpan<Id>(&id, 1))[0] : (T?)null;

        /// <summary>A copy that goes on exactly as this city would.</summary>
        public City Clone()
        {
            Native.Check(Native.burgh_clone(Handle, out var copy));
            return Adopt(copy);
        }

        /// <summary>The whole city as bytes that load on any host, with your own under the same checksum.</summary>
        public byte[] Save(ReadOnlySpan<byte> attachment = default)
        {
            fixed (byte* carried = attachment)
            {
                Native.Check(Native.burgh_save_borrowed(Handle, carried, (IntPtr)attachment.Length, out var start, out var size));
                return Copy(start, size);
            }
        }

        /// <summary>Saves into your buffer, if it holds the <paramref name="size"/> that this takes.</summary>
        public bool TrySave(Span<byte> buffer, out int size, ReadOnlySpan<byte> attachment = default)
        {
            fixed (byte* into = buffer, carried = attachment)
            {
                var status = Native.burgh_save_with(
                    Handle, carried, (IntPtr)attachment.Length, into, (IntPtr)buffer.Length, out var needed);
                if (status != (uint)ErrorCode.ShortBuffer) Native.Check(status);
                size = checked((int)(long)needed);
                return status == 0;
            }
        }

        /// <summary>Frees the city. Any later use throws <see cref="ObjectDisposedException"/>.</summary>
        public void Dispose()
        {
            handle.Dispose();
            arguments.Dispose();
        }

        internal static City Adopt(IntPtr city) => new City(new CityHandle(city));

        private byte[] Copy(IntPtr start, IntPtr size)
        {
            var bytes = new ReadOnlySpan<byte>((void*)start, checked((int)(long)size)).ToArray();
            // Else a finalizer could free the bytes while they are copied.
            GC.KeepAlive(this);
            return bytes;
        }

        private CityHandle Handle => handle.IsClosed ? throw new ObjectDisposedException(nameof(City)) : handle;

        private Writer Arguments()
        {
            if (arguments.IsClosed) throw new ObjectDisposedException(nameof(City));
            arguments.Reset();
            return arguments;
        }
    }
}
