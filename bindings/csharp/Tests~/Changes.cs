// What a change leaves out stays as it is.

using Burgh;
using static Checks;

static class Changes
{
    public static void Run()
    {
        using var city = new City(7);
        city.SetSettings(new Settings { Crews = { Speed = 50 }, Budget = { Support = 10, Upkeep = 20 } });
        city.SetSettings(new Settings { Crews = { Load = 7 }, Budget = { Upkeep = null } });
        var settings = city.GetSettings();
        Check(settings.Crews.Speed == 50 && settings.Crews.Load == 7, "settings stay");
        Check(settings.Budget.Support == 10 && settings.Budget.Upkeep == null, "null is none, and is not left out");
        using var fresh = new City(7);
        city.SetSettings(fresh.GetSettings());
        Check(city.GetHash() == fresh.GetHash(), "settings that were read replace all");
        Check(fresh.GetDepot(fresh.AddDepot(default)).Trades.Length == 2, "a list that is left out has its default");
        Check(fresh.GetDepot(fresh.AddDepot(new DepotDef { Trades = new TradeId[0] })).Trades.Length == 0, "an empty one is empty");

        var (asphalt, gravel) = (city.DefineLaneType(new LaneTypeDef { TimeFactor = 2 }), city.DefineLaneType(default));
        var street = new Street { From = city.AddNode(0, 0), To = city.AddNode(9, 0), Length = 450 };
        var road = city.AddRoad(new RoadDef { Lanes = new[] { new LaneDef { LaneType = asphalt, Wear = 6 } }, Street = street });
        city.SetLane(road, 0, new LaneDef { LaneType = gravel });
        Check(city.GetLane(road, 0).Wear == 6 && city.GetLane(road, 0).LaneType == gravel, "a lane keeps its wear");
        city.SetLane(road, 0, new LaneDef { Wear = 0 });
        Check(city.GetLane(road, 0).Wear == 0 && city.GetLane(road, 0).LaneType == gravel, "a default that is set counts");
        city.SetStreet(road, new Street { OneWay = true });
        var now = city.GetRoad(road).Street.Value;
        Check(now.OneWay && now.To == street.To && now.Length == 450, "a street keeps its ends and its length");
        city.SetStreet(road, null);
        Check(city.GetRoad(road).Street == null, "and null takes it away");
        city.Redefine(new[] { new Redefinition(asphalt, new LaneTypeDef { TrafficFactor = 1 }) });
        Check(city.GetLaneType(asphalt).TimeFactor == 2, "a type keeps its numbers");

        var effects = new[] { new Effect { Stat = Constants.StatWearRate, Lo = 1, Hi = 2 } };
        var policy = city.DefinePolicy(new PolicyDef { Active = false, Effects = effects, Slider = new PolicySlider { Min = 1, Max = 4, Value = 1 } });
        city.Redefine(new[] { new Redefinition(policy, new PolicyDef { Slider = new PolicySlider { Max = 8 } }) });
        var kept = city.GetPolicy(policy);
        Check(!kept.Active && kept.Effects.Length == 1 && kept.Slider is { Min: 1, Max: 8 }, "a struct in an option is changed in part");
        city.Redefine(new[] { new Redefinition(policy, new PolicyDef { Effects = new Effect[0] }) });
        Check(city.GetPolicy(policy).Effects.Length == 0 && city.GetPolicy(policy).Slider != null, "an array is replaced whole");

        var upkeep = new BuildingUpkeep { Trade = Constants.TradeParks, Pool = 100, Decay = 5 };
        var hall = city.DefineBuildingType(new BuildingTypeDef { Effects = effects, Upkeep = upkeep });
        var rows = new[] { new Redefinition(hall, new BuildingTypeDef { Upkeep = new BuildingUpkeep { Decay = 9 } }), new Redefinition(gravel, new LaneTypeDef { TimeFactor = 3 }) };
        city.Redefine(rows);
        Check(city.GetBuildingType(hall) is { Effects: { Length: 1 }, Upkeep: { Pool: 100, Decay: 9 } } && city.GetLaneType(gravel).TimeFactor == 3, "each row is a change");
        Check(rows[0].BuildingType.Value.Effects == null, "the caller's rows are not written to");
        Refused(ErrorCode.BadValue, "exactly one", () => city.Redefine(new[] { new Redefinition { Id = hall } }));
        Refused(ErrorCode.WrongKind, "policy", () => city.Redefine(new[] { new Redefinition { Id = hall, Policy = new PolicyDef() } }));

        city.SetPolicy(policy, new PolicySwitch { Slider = 3 });
        Check(city.GetPolicy(policy) is { Active: false, Slider: { Value: 3 } }, "a slider moves without its switch");

        city.ApplyAll(city.Encode(() =>
        {
            city.AddLane(road, new LaneDef { LaneType = asphalt, Wear = 4 });
            city.SetLane(road, 1, new LaneDef { LaneType = gravel });
            city.SetLane(road, 1, new LaneDef { Status = Status.Live });
        }));
        Check(city.GetLane(road, 1).Wear == 4 && city.GetLane(road, 1).LaneType == gravel, "encoded changes build on each other");
    }
}
