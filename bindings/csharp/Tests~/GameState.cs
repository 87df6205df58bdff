// Columns, orders, undo and layers, as a C# program uses them.

using System.Linq;
using Burgh;
using static Checks;

static class GameState
{
    public static void Run()
    {
        using var city = new City(7);
        var homes = Enumerable.Range(0, 20).Select(n => city.AddHousehold(new HouseholdDef { Money = 100 * n })).ToArray();

        var rent = city.DefineColumn(new ColumnDef { On = Kind.Household });
        var money = city.ReadColumn(Constants.ColumnMoney, slice: 3).ToArray();
        city.WriteColumn(rent, slice: 3, money.Select(it => it / 10).ToArray());

        Check(new[] { 3, 4, 19 }.Select(n => city.GetNumber(homes[n], rent)).SequenceEqual(new[] { 30.0, 0, 190 }), "a slice is written");
        Check(city.RollDice(Kind.Household, 3, 0).Length == 2, "there is a roll for each place");
        Refused(ErrorCode.NotANumber, "NaN", () => city.SetNumber(homes[0], rent, double.NaN));
        city.Redefine(new[] { new Redefinition(rent, new ColumnDef { DefaultValue = 5 }) });
        Check(city.GetColumn(rent).On == Kind.Household, "a redefinition keeps what it leaves out");

        var richest = city.DefineColumn(new ColumnDef { ColumnType = ColumnType.Reference, RefersTo = Kind.Household });
        city.SetReference(Constants.City, richest, homes[19]);
        Check(city.GetReference(Constants.City, richest) == (Id)homes[19], "the city has a cell");
        city.Remove(homes[19]);
        Check(city.GetReference(Constants.City, richest) == null, "a reference goes with its target");

        var start = city.AddNode(0, 0);
        byte[] order = city.Encode(() => city.AddRoad(new RoadDef { Street = new Street { From = start, To = city.AddNode(0, 500) } }));
        city.AddNode(9000, 9000);
        var done = city.ApplyUndoable(order);
        var road = (RoadId)done.Applied[1].Added;

        Check(city.GetRoad(road).Length == 500, "an order builds to its own node");
        var redo = city.ApplyUndoable(done.Inverse).Inverse;
        Check(city.GetCurrent(road) == null && city.GetNodes().Length == 2, "its inverse takes both away");
        city.ApplyAll(redo);
        Check(city.GetRoad((RoadId)city.GetCurrent(road)).Length == 500, "and that one's brings them back");

        city.ApplyLayer("base", "crews.speed = 10");
        var overlap = city.ApplyLayer("fast", "crews.speed = 99\n[lane_type.rail]").Overlaps.Single();
        Check((overlap.Key, overlap.Lower, overlap.Upper) == ("crews.speed", "base", "fast"), "an overlap is reported");
        Check(city.RemoveLayer("fast").Retired.Single() == "lane_type.rail" && city.GetSettings().Crews.Speed == 10, "a layer is taken away");
    }
}
