namespace Burgh
{
    /// <summary>An id of one kind, such as <see cref="RoadId"/>. Only Burgh's own ids implement it.</summary>
    public interface ITypedId
    {
        /// <summary>The kind of thing that ids of this type name.</summary>
        Kind Names { get; }
    }
}
