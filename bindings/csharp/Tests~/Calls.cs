// Calls, urgent trades and routes, as a C# program uses them.

using Burgh;
using static Checks;

static class Calls
{
    public static void Run()
    {
        using var city = new City(7);
        // A metre a tick.
        var engines = city.DefineTrade(new TradeDef { Urgent = true, Speed = 262.144 });
        var fire = city.DefineCallType(new CallTypeDef { Trade = engines, Work = 1, DeadlineMinutes = 1 });
        var (station, mill) = (city.AddNode(0, 0), city.AddNode(512, 0));
        var road = city.AddRoad(new RoadDef { Street = new Street { From = station, To = mill } });
        city.AddDepot(new DepotDef { Node = station, Trades = new[] { engines } });

        var route = city.Route(engines, station, mill);
        var reach = new float[4];
        Check(route.Ticks == 512 && route.Roads[0] == road, "the route has the road and its time");
        Check(city.FillNearestDepots(engines, reach) == 4 && reach[3] == 2.8125f, "the station reaches the mill");

        var (first, second) = (city.OpenCall(mill, fire), city.OpenCall(mill, fire));
        city.SetCallPriority(second, 90);
        Check(city.ExplainRequest(second).Arrival == 16 + 512, "the higher priority goes first");
        Check(city.GetRequest(first).Call.Value.Node == mill && city.GetRequest(first).CurrentPriority == 50, "a call is a request");
        city.CancelCall(first);
        city.Advance(5000);
        var totals = city.GetCallTotals(fire);
        Check(totals.Done == 1 && totals.Cancelled == 1 && totals.Missed == 1, "a missed call is still done");
    }
}
