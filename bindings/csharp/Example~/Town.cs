// Builds the town that every host's example builds, and prints its hash.

using System;
using System.Linq;
using Burgh;

var city = new City(seed: 7);
city.SetSettings(new Settings { WealthSupport = { Enabled = true, Minimum = 500 } });
city.Subscribe(new[] { EventKind.RequestOpened });

var asphalt = city.DefineLaneType(new LaneTypeDef { TimeFactor = 0.8 });
var coverage = new ParkCoverage { Range = 500, Capacity = 100, Magnitude = 1 };
var garden = city.DefineParkType(new ParkTypeDef { Pool = 4000, Coverage = coverage });
var winter = new Effect { Stat = Constants.StatWearRate, Mode = Mode.Relative, Lo = 0.25, Hi = 0.25 };
city.DefinePolicy(new PolicyDef { Effects = new[] { winter } });

var nodes = Enumerable.Range(0, 4).Select(n => city.AddNode(100 * n, 0)).ToArray();
var traffic = new Traffic[3];
for (var n = 0; n < 3; n++)
{
    var lane = new LaneDef { LaneType = asphalt };
    var street = new Street { From = nodes[n], To = nodes[n + 1] };
    var road = city.AddRoad(new RoadDef { Lanes = new[] { lane, lane }, Street = street });
    traffic[n] = new Traffic { Road = road, Vehicles = 40 * (uint)(n + 1) };
}
city.AddPark(new ParkDef { ParkType = garden, Node = nodes[0] });
foreach (var node in nodes)
{
    var household = city.AddHousehold(new HouseholdDef { Money = 100, Node = node });
    city.AddCitizen(household, new CitizenDef { Sex = Sex.Male });
}

for (var day = 0; day < 10; day++)
{
    city.AddTraffic(traffic);
    city.Advance(Constants.TicksPerDay);
    foreach (var happened in city.TakeEvents())
    {
        if (happened.Kind != EventKind.RequestOpened) continue;
        city.Repair(happened.Target);
        city.CloseRequest(happened.Request);
    }
    if (day == 4)
    {
        byte[] save = city.Save();
        city.Dispose();
        city = City.Load(save);
    }
}

Console.WriteLine($"{city.GetTotals().RequestsClosed} repairs");
Console.WriteLine($"{city.GetHash():x16}");
city.Dispose();
