using System;
using Burgh;

static class Checks
{
    public static void Check(bool holds, string what)
    {
        if (!holds) throw new Exception($"not so: {what}");
    }

    public static T Throws<T>(Action action) where T : Exception
    {
        try { action(); }
        catch (T thrown) { return thrown; }
        throw new Exception($"no {typeof(T).Name} was thrown");
    }

    public static void Refused(ErrorCode code, string words, Action action)
    {
        var thrown = Throws<BurghException>(action);
        Check(thrown.Code == code && thrown.Message.Contains(words), $"{code} with `{words}`: {thrown.Code}, {thrown.Message}");
    }
}
