using System;
using System.Runtime.InteropServices;

namespace Burgh
{
    /// <summary>Owns a native city, and frees it if the program forgets to.</summary>
    internal sealed class CityHandle : SafeHandle
    {
        internal CityHandle(IntPtr city) : base(IntPtr.Zero, true) => SetHandle(city);

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.burgh_free(handle);
            return true;
        }
    }

    /// <summary>The functions of burgh.h that are bound by hand.</summary>
    internal static unsafe partial class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        internal const string Library = "__Internal";
#else
        internal const string Library = "burgh_ffi";
#endif
        private const CallingConvention C = CallingConvention.Cdecl;

        internal static void Check(uint status)
        {
            if (status == 0) return;
            var (message, reason) = (burgh_last_error(), burgh_last_error_reason());
            throw new BurghException((ErrorCode)status, Marshal.PtrToStringUTF8(message), Marshal.PtrToStringUTF8(reason));
        }

        internal static Kind KindOf(ulong id)
        {
            Check(burgh_id_kind(id, out var kind));
            return kind;
        }

        internal static T Default<T>(string name, int mostBytes, ReadItem<T> read)
        {
            var words = stackalloc ulong[mostBytes / sizeof(ulong)];
            Check(burgh_default_for(AbiVersion, name, words));
            var reader = new Reader((byte*)words);
            return read(ref reader);
        }

        [DllImport(Library, CallingConvention = C)]
        private static extern IntPtr burgh_last_error();

        [DllImport(Library, CallingConvention = C)]
        private static extern IntPtr burgh_last_error_reason();

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint burgh_wide_alignment();

        [DllImport(Library, CallingConvention = C)]
        private static extern uint burgh_default_for(uint abiVersion, string name, void* result);

        [DllImport(Library, CallingConvention = C)]
        private static extern uint burgh_id_kind(ulong id, out Kind kind);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint burgh_id_index(ulong id);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint burgh_new_for(uint abiVersion, ulong seed, out IntPtr city);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint burgh_load_for(uint abiVersion, byte* save, IntPtr size, out IntPtr city);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint burgh_clone(CityHandle city, out IntPtr copy);

        [DllImport(Library, CallingConvention = C)]
        internal static extern void burgh_free(IntPtr city);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint burgh_open_snapshot(SafeHandle snapshot, out IntPtr city);

        [DllImport(Library, CallingConvention = C)]
        internal static extern void burgh_free_snapshot(IntPtr snapshot);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint burgh_begin_commands(CityHandle city);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint burgh_end_commands(CityHandle city, out IntPtr start, out IntPtr size);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint burgh_save_with(
            CityHandle city, byte* attachment, IntPtr attachmentSize, byte* buffer, IntPtr capacity, out IntPtr size);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint burgh_save_borrowed(
            CityHandle city, byte* attachment, IntPtr attachmentSize, out IntPtr start, out IntPtr size);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint burgh_attachment(byte* save, IntPtr size, out IntPtr start, out IntPtr length);
    }
}
