using System;

namespace Burgh
{
    /// <summary>A call was refused. The city is as it was, and can be used on.</summary>
    public sealed class BurghException : Exception
    {
        internal BurghException(ErrorCode code, string message) : base(message) => Code = code;

        /// <summary>Why it was refused.</summary>
        public ErrorCode Code { get; }
    }
}
