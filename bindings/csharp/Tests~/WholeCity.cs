// Services, lockstep, rollback, previews, replays and content, as a C# program uses them.

using System;
using System.Linq;
using System.Threading.Tasks;
using Burgh;
using static Checks;

static class WholeCity
{
    public static void Run(byte[] earlierReplay)
    {
        using var city = new City(7);
        city.SetSettings(new Settings { Budget = { Upkeep = 500 } });
        var health = city.DefineService(default);
        var reach = new ServiceCoverage { Service = health, Range = 1000, Magnitude = 2 };
        var clinic = city.DefineBuildingType(new BuildingTypeDef { Coverage = new[] { reach } });
        var (gate, door) = (city.AddNode(0, 0), city.AddNode(400, 0));
        var lanes = new[] { new LaneDef { LaneType = city.DefineLaneType(default), Wear = 3 } };
        var road = city.AddRoad(new RoadDef { Lanes = lanes, Street = new Street { From = gate, To = door, OneWay = true } });
        Check(city.GetSettings().Budget.Upkeep == 500 && city.GetSettings().Budget.Support == null, "budgets come back");
        using var peer = city.Clone();
        var hash = city.GetHash();

        byte[] wire = city.Encode(() => city.AddBuilding(new BuildingDef { BuildingType = clinic, Node = gate }));
        using var preview = city.WhatIf(wire);
        var applied = peer.ApplyAll(wire);
        Check(Math.Abs(preview.GetCoverageAt(door, health) - 2 * (1 - 0.4)) < 1e-3, "a preview shows its coverage");
        Check(city.GetHash() == hash, "and leaves no trace");
        var building = applied[0].Added;
        Check(city.Diff(peer, 100).ToArray().Any(it => it.Thing == building && it.Field != ""), "a diff names the thing");

        using var snapshot = city.Snapshot();
        var autosave = Task.Run(() => { using var then = City.Open(snapshot); return then.Save(); });
        city.ApplyAll(wire);
        Check(city.GetSyncHash(3) == peer.GetSyncHash(3) && city.GetHash() == peer.GetHash(), "peers agree");
        Check(city.GetChangedSince(snapshot, Kind.Building)[0] == building, "what changed is listed");
        city.Restore(snapshot);
        Check(city.GetHash() == hash && City.Load(autosave.Result).GetHash() == hash, "a snapshot is exact");

        var bad = city.Encode(() => { city.SplitRoad(road, 0.5); city.SplitRoad(road, 1); });
        Check(Throws<BurghException>(() => city.ApplyAll(bad)).Reason == "split_at_end", "a refusal has its reason");
        Throws<InvalidOperationException>(() => city.Encode(() => city.Encode(() => { })));
        Throws<ArgumentNullException>(() => city.Restore(null));
        snapshot.Dispose();
        Throws<ObjectDisposedException>(() => city.Restore(snapshot));
        Check(city.GetHash() == hash, "refusals change nothing");

        var wear = new float[city.FillWear(default)];
        city.FillWear(wear);
        Check(wear.SequenceEqual(new[] { 3f }), "a buffer is filled");

        city.StartRecording(1000);
        city.SplitRoad(road, 0.25);
        city.Advance(5000);
        peer.Subscribe(new[] { EventKind.RequestOpened });
        var played = peer.PlayReplay(city.StopRecording());
        Check(played.Verified && played.Skipped == 0 && peer.GetHash() == city.GetHash(), "a replay repeats");
        Check(peer.GetSubscriptions().ToArray().SequenceEqual(new[] { EventKind.RequestOpened }), "and keeps subscriptions");
        peer.CheckInvariants();
        played = peer.PlayReplay(earlierReplay);
        Check(!played.Verified && played.Note != "", "one of earlier rules plays, and is not verified");

        var report = city.ApplyContent("[park_type.lawn]\npool = 900\n");
        Check(report.Added.SequenceEqual(new[] { "park_type.lawn" }), "content is taken in");
        Refused(ErrorCode.BadContent, "pol", () => city.ApplyContent("[park_type.lawn]\npol = 1\n"));
    }
}
