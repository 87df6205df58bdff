//! A trade's own numbers, budget and threshold.

use burgh::*;
use burgh_tests::town::Town;

#[test]
fn a_crew_that_serves_two_trades_goes_by_the_numbers_of_its_job() {
    let mut town = Town::still();
    town.configure(|it| it.crews.cost_per_day = 0.0);
    let [home, site] = town.places([(0.0, 0.0), (3000.0, 0.0)]);
    town.join(home, site, 0.0);
    let own = TradeDef::default().with_speed(384.0).with_repair_rate(64.0).with_load(10.0);
    let own = own.with_refill_ticks(4096).with_cost_per_km(5.0).with_cost_per_work(11.0);
    let (trade, bins) = town.brigade(own, 8.0);
    let sweep = town.define_call_type(CallTypeDef::new(TradeId::ROADS, 7.5)).unwrap();
    let crew = town.station(home, 1, &[TradeId::ROADS, trade]);
    // The ticks of the drive, the work and the refill, and the cost.
    for (call_type, ticks, cost) in
        [(bins, [2048, 32_768, 4096], 30.0 + 88.0), (sweep, [8192, 8192, 1024], 6.0 + 15.0)]
    {
        let (before, call) = (town.totals().upkeep_cost, town.open_call(site, call_type).unwrap());
        let firing = town.fire();
        assert_eq!(town.explain_request(call).unwrap().arrival, Some(firing + ticks[0]));
        assert_eq!(town.reach(call), firing + ticks[0]);
        town.run_until(|town| town.crew(crew).unwrap().activity == Activity::Idle);
        assert_eq!(town.tick() - 1 - firing, 2 * ticks[0] + ticks[1] + ticks[2]);
        assert_eq!(town.totals().upkeep_cost - before, cost);
    }
}

#[test]
fn a_budget_that_has_run_out_holds_back_only_its_own_trades() {
    for (shared, own, done) in [(100.0, 400.0, [0, 1]), (400.0, 48.0, [1, 0])] {
        let mut town = Town::still();
        town.configure(|it| it.budget.upkeep = Some(shared));
        let (nodes, _) = town.row(0.0, 2);
        let (trade, bins) =
            town.brigade(TradeDef::default().with_budget(own).with_cost_per_day(48.0), 5.0);
        let sweep = town.define_call_type(CallTypeDef::new(TradeId::ROADS, 5.0)).unwrap();
        [TradeId::ROADS, trade].into_iter().for_each(|it| _ = town.station(nodes[0], 1, &[it]));
        [sweep, bins].into_iter().for_each(|it| _ = town.open_call(nodes[2], it).unwrap());
        town.days(1.0);
        assert_eq!([sweep, bins].map(|it| town.call_totals(it).unwrap().done), done);
        let spent = [None, Some(trade)].map(|it| town.account(it).unwrap().spent_yesterday);
        let expected = [100.0 + 10.4 * done[0] as f64, 48.0 + 10.4 * done[1] as f64];
        assert!((0..2).all(|it| (spent[it] - expected[it]).abs() < 1e-3), "{spent:?}");
        let (day, why) = (
            town.ledger().yesterday,
            town.explain_request(town.requests().next().unwrap()).unwrap(),
        );
        assert_eq!(
            (day.upkeep_spent, day.upkeep_wanted - day.upkeep_spent),
            (spent[0] + spent[1], 10.0)
        );
        assert_eq!((why.wait, why.funds.unwrap().budget), (Wait::Money, shared.min(own)));
    }
}

#[test]
fn a_trade_has_its_things_ask_at_its_own_threshold() {
    let mut town = Town::still();
    let (nodes, roads) = town.row(0.0, 2);
    let bins = town.define_trade(TradeDef::default().with_threshold(60)).unwrap();
    let [bin, kiosk] = [bins, TradeId::PARKS].map(|trade| {
        let def = BuildingTypeDef::default().with_upkeep(BuildingUpkeep::new(trade, 1000, 0));
        town.build(def, nodes[0])
    });
    [bin, kiosk].into_iter().for_each(|it| town.set_maintenance(it, 500).unwrap());
    town.set_trade(roads[0], bins).unwrap();
    roads.iter().for_each(|&road| town.wear(road, 5.0));
    town.days(0.1);
    let asking = |town: &Town| {
        town.requests().map(|it| town.request(it).unwrap().target).collect::<Vec<_>>()
    };
    assert_eq!(asking(&town), [Id::from(kiosk), roads[1].into()]);
    assert_eq!(
        (town.building(bin).unwrap().priority, town.road(roads[0]).unwrap().priority),
        (-100, -10)
    );

    town.redefine(&[Redefinition::Trade(bins, TradeDef::default().with_threshold(49))]).unwrap();
    town.days(0.1);
    assert_eq!(asking(&town).len(), 4);
}

#[test]
fn a_new_threshold_lists_the_things_of_its_trade_as_changed() {
    let mut town = Town::still();
    let (_, roads) = town.row(0.0, 1);
    let before = town.snapshot();
    let stricter = town.trade(TradeId::ROADS).unwrap().with_threshold(1);
    town.redefine(&[Redefinition::Trade(TradeId::ROADS, stricter)]).unwrap();
    assert_eq!(town.changed_since(&before, Kind::Road), [roads[0].into()]);
}
