using System;

namespace Burgh
{
    /// <summary>A call was refused. The city is as it was, and can be used on.</summary>
    public sealed class BurghException : Exception
    {
        internal BurghException(ErrorCode code, string message, string reason) : base(message) => (Code, Reason) = (code, reason);

        /// <summary>Why it was refused.</summary>
        public ErrorCode Code { get; }

        /// <summary>
        /// A word that never changes, to look up a translation by: "stale_id", or a finer one than the
        /// code, such as "no_lanes". It is empty unless the city itself refused.
        /// </summary>
        public string Reason { get; }
    }
}
