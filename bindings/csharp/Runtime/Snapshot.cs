using System;
using System.Runtime.InteropServices;

namespace Burgh
{
    /// <summary>
    /// A city as it was at one moment, for <see cref="City.Restore"/> and <see cref="City.Open"/>. It
    /// never changes, so any thread may use it. Dispose of it: the collector cannot see its size.
    /// </summary>
    public sealed class Snapshot : IDisposable
    {
        private readonly SnapshotHandle handle;

        private Snapshot(SnapshotHandle handle) => this.handle = handle;

        /// <summary>Frees the snapshot. Any later use throws <see cref="ObjectDisposedException"/>.</summary>
        public void Dispose() => handle.Dispose();

        internal static Snapshot Adopt(IntPtr snapshot) => new Snapshot(new SnapshotHandle(snapshot));

        internal SafeHandle Handle => handle.IsClosed ? throw new ObjectDisposedException(nameof(Snapshot)) : handle;

        private sealed class SnapshotHandle : SafeHandle
        {
            internal SnapshotHandle(IntPtr snapshot) : base(IntPtr.Zero, true) => SetHandle(snapshot);

            public override bool IsInvalid => handle == IntPtr.Zero;

            protected override bool ReleaseHandle()
            {
                Native.burgh_free_snapshot(handle);
                return true;
            }
        }
    }
}
