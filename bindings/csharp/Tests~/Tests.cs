// `cargo xtask hosts` runs these against the installed package.

using System;
using System.Diagnostics;
using Burgh;
using Engine;
using static Checks;

var city = new City(7);
var lanes = new[] { new LaneDef { LaneType = city.DefineLaneType(default), Wear = 6 } };
var street = new Street { From = city.AddNode(0, 0), To = city.AddNode(300, 0), Length = 450 };
var road = city.AddRoad(new RoadDef { Lanes = lanes, Street = street });
var stale = city.AddRoad(new RoadDef { Lanes = lanes });
city.Remove(stale);

var hash = city.GetHash();
Refused(ErrorCode.StaleId, "road#1", () => city.GetRoad(stale));
Refused(ErrorCode.WrongKind, "null id", () => city.GetPark(default));
Refused(ErrorCode.NotANumber, "NaN", () => city.AddNode(double.NaN, 0));
Refused(ErrorCode.BadValue, "Status", () => city.AddRoad(new RoadDef { Lanes = lanes, Status = (Status)9 }));
Refused(ErrorCode.Truncated, "truncated", () => City.Load(city.Save().AsSpan(0, 30)));
Throws<ArgumentNullException>(() => city.DefineStat(null));
Throws<ArgumentException>(() => city.DefineStat("\ud800"));
Throws<ArgumentException>(() => city.DefineStat("a\0b"));
Throws<InvalidCastException>(() => _ = (ParkId)(Id)road);
Check(!city.TrySave(new byte[8], out var size) && size == city.Save().Length, "a short buffer gives the size");
Check(city.GetHash() == hash, "refusals change nothing");
var buffer = new byte[size];
Check(city.TrySave(buffer, out _) && buffer.AsSpan().SequenceEqual(city.Save()), "both ways to save agree");

// A name that Burgh had too would be ambiguous, and this would not compile.
var theirs = new[] { typeof(Node), typeof(Slider), typeof(Event), typeof(Position), typeof(Coverage), typeof(Activity) };
Check(Array.TrueForAll(theirs, type => type.Namespace != "Burgh"), "an engine keeps its names");

Check(new RoadDef().Maintained, "a new struct has defaults");
Check(new Settings().Crews.Speed == city.GetSettings().Crews.Speed, "so has one inside another");
Check(city.GetRoad(road).Street.Value.Length == 450 && city.GetRoad(road).District == null, "options come back");
Check(city.GetNode(street.To).Roads[0] == road && street.To.Index == 1, "arrays come back");
Check(city.GetName(city.DefineStat("bruit é🏙")) == "bruit é🏙" && city.Find<StatId>("none") == null, "text comes back");
Check(city.Find<StatId>("wear_rate") == Constants.StatWearRate, "a name gives a typed id");
Check(city.GetAll<NodeId>()[1] == street.To && city.GetIds(Kind.Road)[0] == road, "a kind gives its ids");
foreach (var stat in city.GetAll<StatId>())
{
    Check(stat.Kind == Kind.Stat && city.GetAll<NodeId>().Length == 2, "the list of one kind outlasts those of others");
}
Check(City.GetAttachment(city.Save(new byte[] { 4, 2 }))[1] == 2, "an attachment comes back");
var effects = new Effect[40];
Array.Fill(effects, new Effect { Stat = Constants.StatParkDecay, Lo = 1, Hi = 1 });
var policy = city.DefinePolicy(new PolicyDef { Effects = effects });
Check(city.ExplainStat(Constants.StatParkDecay).Sources[39].Shares[0].Thing == policy, "explanations come back");

city.Subscribe(new[] { EventKind.RequestOpened });
var traffic = new[] { new Traffic { Road = road, Vehicles = 500 } };
Frames();
var before = GC.GetAllocatedBytesForCurrentThread();
var repairs = Frames();
var garbage = GC.GetAllocatedBytesForCurrentThread() - before;
Check(repairs > 10 && garbage == 0, $"frames make no garbage: {garbage} bytes over {repairs} repairs");

using var copy = city.Clone();
hash = city.GetHash();
city.Dispose();
city.Dispose();
Throws<ObjectDisposedException>(city.Step);
Throws<ObjectDisposedException>(() => city.AddTraffic(traffic));
Check(copy.GetHash() == hash, "a clone outlives its original");

WholeCity.Run(earlierReplay: System.IO.File.ReadAllBytes(args[0]));
Changes.Run();
GameState.Run();
Services.Run();
Calls.Run();
Lives.Run();

int Frames()
{
    var closed = 0;
    for (var frame = 0; frame < 200; frame++)
    {
        city.AddTraffic(traffic);
        city.SetLane(road, 0, new LaneDef { Status = Status.Live });
        city.Step();
        city.Advance(Constants.TicksPerDay / 4);
        foreach (var opened in city.TakeEvents())
        {
            city.Repair(opened.Target, 10);
            city.CloseRequest(opened.Request);
            closed++;
        }
        Check(city.GetAll<RoadId>()[0] == road && city.ListRequests(default).Length == 0, "lists agree");
        Check(city.ReadRoads(city.GetRoads())[0].EndWear == city.GetRoad(road).EndWear, "bulk reads agree");
    }
    return closed;
}

// Names that Godot or Unity have.
namespace Engine
{
    class Node { }
    class Slider { }
    class Event { }
    class Position { }
    class Coverage { }
}
