// Demand, pipes, entrances and rules, as a C# program uses them.

using Burgh;
using static Checks;

static class Services
{
    public static void Run()
    {
        using var city = new City(7);
        var (hill, quay, pipes) = (city.AddNode(0, 0), city.AddNode(400, 0), city.DefineTrade(default));
        var main = city.AddRoad(new RoadDef { Street = new Street { From = hill, To = quay }, Trade = pipes, Passable = false });
        city.AddCitizen(city.AddHousehold(new HouseholdDef { Node = quay }), new CitizenDef { Age = Age.Child });

        var water = city.DefineService(new ServiceDef { Demand = new Demand { Child = 4 }, Falloff = Falloff.None, CarriedBy = pipes });
        var output = city.DefineStat("output");
        var needs = new[] { new CurvePoint { Reading = 0, Amount = -1 }, new CurvePoint { Reading = 1, Amount = 0 } };
        var thirst = city.DefineRule(new RuleDef { From = water, Curve = needs, Stat = output, Mode = Mode.Relative });
        var supply = new[] { new ServiceCoverage { Service = water, Range = 1000, Capacity = 2, Magnitude = 1 } };
        var tower = city.AddBuilding(new BuildingDef { BuildingType = city.DefineBuildingType(new BuildingTypeDef { Coverage = supply }), Node = hill });
        var mill = city.AddBuilding(new BuildingDef { BuildingType = city.DefineBuildingType(new BuildingTypeDef { EfficiencyStat = output }), Node = quay });
        double Efficiency()
        {
            city.CatchUp();
            return city.GetBuilding(mill).Efficiency;
        }

        Check(city.GetLoadOn(tower, water) == 4 && Efficiency() == 0.5, "a crowded tower slows the mill");
        Check(city.ExplainBuilding(mill).Stat.Value.Sources[0].Thing == thirst, "the rule is named");
        city.Destroy(main);
        Check(Efficiency() == 0, "a burst main stops it");
        city.SetEntrances(tower, new[] { quay });
        Check(Efficiency() == 0.5, "an entrance needs no main");
        city.Redefine(new[] { new Redefinition(thirst, new RuleDef { Mode = Mode.Absolute }), new Redefinition(water, new ServiceDef { Demand = null }) });
        Check(Efficiency() == 1 && city.GetRule(thirst).Curve.Length == 2 && city.GetService(water).CarriedBy == pipes, "a redefinition keeps what it leaves out");
        city.SetWalkable(main, true);
        Check(city.GetRoad(main).Walkable, "a pipe can be walked");
    }
}
