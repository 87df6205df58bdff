//! The life of a call: opened, answered, missed, and ended once.

use burgh::EventKind::*;
use burgh::*;
use burgh_tests::town::{Town, engines};

/// A row of ten roads with a station at its start, and a fire that takes an hour.
fn street() -> (Town, Vec<NodeId>, Vec<RoadId>, CallTypeId) {
    let mut town = Town::still();
    let ((nodes, roads), (trade, fire)) = (town.row(0.0, 10), town.brigade(engines(), 10.0));
    town.station(nodes[0], 1, &[trade]);
    (town, nodes, roads, fire)
}

fn with_deadline(town: &mut Town, call_type: CallTypeId, minutes: f64) {
    let def = town.call_type(call_type).unwrap().with_deadline_minutes(minutes);
    town.redefine(&[Redefinition::CallType(call_type, def)]).unwrap();
}

/// The events on requests since the last look.
fn story(town: &mut Town) -> Vec<EventKind> {
    let kinds = [
        RequestOpened,
        RequestUnreachable,
        CrewSent,
        CrewArrived,
        CallMissed,
        CallDone,
        CallCancelled,
        RequestClosed,
    ];
    town.drain_events().map(|it| it.kind()).filter(|it| kinds.contains(it)).collect()
}

#[test]
fn a_call_is_answered_in_the_time_of_the_drive_and_done_in_that_of_its_work() {
    let (mut town, nodes, _, fire) = street();
    let call = town.open_call(nodes[7], fire).unwrap();
    let foretold = town.explain_request(call).unwrap();
    assert_eq!((foretold.wait, foretold.arrival), (Wait::Queued, Some(16 + 700)));
    town.advance(300);
    let why = town.explain_request(call).unwrap();
    assert_eq!((why.wait, why.arrival, why.crew), (Wait::CrewOnTheWay, Some(716), foretold.crew));
    assert_eq!(town.reach(call), 716);
    assert_eq!(town.explain_request(call).unwrap().wait, Wait::BeingRepaired);
    town.run_until(|town| !town.contains(call));
    // An hour is 10,923 ticks.
    assert!((0..64).contains(&(town.tick() - 716 - 10_923)), "{}", town.tick());
    assert_eq!(story(&mut town), [RequestOpened, CrewSent, CrewArrived, CallDone, RequestClosed]);
    let totals = town.call_totals(fire).unwrap();
    let minutes = 716.0 * 1440.0 / 262_144.0;
    assert_eq!((totals.opened, totals.reached, totals.done, totals.missed), (1, 1, 1, 0));
    assert_eq!([totals.mean_minutes, totals.p90_minutes, totals.worst_minutes], [minutes; 3]);
}

#[test]
fn a_deadline_is_for_arrival_to_the_tick() {
    for (ticks, missed) in [(716.5, 0), (715.5, 1)] {
        let (mut town, nodes, _, fire) = street();
        with_deadline(&mut town, fire, ticks * 1440.0 / 262_144.0);
        town.open_call(nodes[7], fire).unwrap();
        town.days(1.0);
        let totals = town.call_totals(fire).unwrap();
        assert_eq!((totals.missed, totals.yesterday.missed, totals.done), (missed, missed, 1));
    }
}

#[test]
fn a_call_is_missed_once_and_stays_open_whether_or_not_a_crew_can_come() {
    let setups: [fn(&mut Town, RoadId); 3] = [
        |town, road| town.destroy(road).unwrap(),
        |town, _| town.configure(|it| it.crews.enabled = false),
        |town, _| {
            let depot = town.ids(Kind::Depot).next().unwrap();
            town.remove(depot).unwrap()
        },
    ];
    for setup in setups {
        let (mut town, nodes, roads, fire) = street();
        with_deadline(&mut town, fire, 5.0);
        setup(&mut town, roads[3]);
        let call = town.open_call(nodes[7], fire).unwrap();
        town.advance(910);
        assert!(!story(&mut town).contains(&CallMissed));
        town.advance(3);
        assert_eq!(story(&mut town), [CallMissed]);
        town.days(2.0);
        assert!(town.request(call).unwrap().call.unwrap().missed && story(&mut town).is_empty());
        town.cancel_call(call).unwrap();
        assert_eq!(story(&mut town), [CallCancelled, RequestClosed]);
    }
}

#[test]
fn a_call_follows_its_thing_and_is_cancelled_with_it() {
    type Edit = fn(&mut Town, BuildingId, NodeId) -> Result<(), Error>;
    let edits: [Edit; 3] = [
        |town, it, _| town.remove(it),
        |town, it, _| town.set_node(it, None),
        |town, _, node| town.remove(node),
    ];
    for edit in edits {
        let (mut town, nodes, _, fire) = street();
        let house = town.build(BuildingTypeDef::default(), nodes[7]);
        let call = town.open_call(house, fire).unwrap();
        town.set_node(house, Some(nodes[2])).unwrap();
        town.destroy(house).unwrap();
        assert_eq!(town.reach(call), 216);
        edit(&mut town, house, nodes[2]).unwrap();
        town.days(0.1);
        assert_eq!(
            story(&mut town),
            [RequestOpened, CrewSent, CrewArrived, CallCancelled, RequestClosed]
        );
        assert_eq!((town.first_crew().activity, town.totals().work_done), (Activity::Idle, 0.0));
    }
}

#[test]
fn a_fire_and_the_upkeep_of_its_building_are_two_requests() {
    let (mut town, nodes, _, fire) = street();
    let upkeep = BuildingUpkeep::new(TradeId::PARKS, 1000, 0);
    let house = town.build(BuildingTypeDef::default().with_upkeep(upkeep), nodes[1]);
    town.set_maintenance(house, 0).unwrap();
    let call = town.open_call(house, fire).unwrap();
    town.advance(2000);
    assert!(town.building(house).unwrap().request.is_some_and(|it| it != call));
    town.set_maintained(house, false).unwrap();
    assert_eq!(town.explain_request(call).unwrap().wait, Wait::BeingRepaired);
    town.run_until(|town| !town.contains(call));
    assert_eq!(town.building(house).unwrap().maintenance, Some(0));
}

#[test]
fn a_host_lists_calls_keeps_its_own_numbers_on_them_and_drives_there_itself() {
    let (mut town, nodes, _, fire) = street();
    with_deadline(&mut town, fire, 5.0);
    let heat = town.define_column(ColumnDef::int(Kind::Request)).unwrap();
    let calls = [3, 4].map(|at| town.open_call(nodes[at], fire).unwrap());
    calls.into_iter().for_each(|call| town.dispatch(call).unwrap());
    town.set_number(calls[1], heat, 900.0).unwrap();
    town.set_call_priority(calls[1], 51).unwrap();
    assert_eq!(
        town.list_requests(RequestQuery::default().with_call_type(fire)).unwrap(),
        [calls[1], calls[0]]
    );
    town.advance(600);
    town.report_arrival(calls[1]).unwrap();
    town.advance(600);
    assert_eq!(
        (town.number(calls[1], heat), town.first_crew().activity),
        (Ok(900.0), Activity::Idle)
    );
    town.complete_requests(&calls).unwrap();
    let totals = town.call_totals(fire).unwrap();
    assert_eq!(
        (totals.done, totals.missed, totals.mean_minutes),
        (2, 1, 900.0 * 1440.0 / 262_144.0)
    );
}

#[test]
fn a_fire_too_large_for_one_load_gets_as_many_engines_as_it_needs_and_its_work_once() {
    let mut town = Town::still();
    let ((nodes, _), (trade, blaze)) =
        (town.row(0.0, 3), town.brigade(engines().with_load(4.0), 8.5));
    town.station(nodes[0], 5, &[trade]);
    town.open_call(nodes[3], blaze).unwrap();
    town.fire();
    assert_eq!(story(&mut town), [RequestOpened, CrewSent, CrewSent, CrewSent]);
    town.days(0.2);
    assert_eq!(story(&mut town), [CrewArrived, CrewArrived, CrewArrived, CallDone, RequestClosed]);
    assert_eq!((town.totals().work_done, town.call_totals(blaze).unwrap().reached), (8.5, 1));
}

#[test]
fn a_routine_call_is_served_among_the_repairs() {
    let mut town = Town::still();
    let (nodes, roads) = town.row(0.0, 4);
    let litter =
        town.define_call_type(CallTypeDef::new(TradeId::ROADS, 3.0).with_priority(0)).unwrap();
    town.wear(roads[1], 5.0);
    town.station(nodes[0], 1, &[TradeId::ROADS]);
    town.open_call(nodes[4], litter).unwrap();
    town.days(1.0);
    assert_eq!((town.totals().work_done, town.count(Kind::Request)), (3.0 + 10.0, 0));
}

#[test]
fn what_cannot_be_a_call_is_refused() {
    let (mut town, nodes, roads, fire) = street();
    let home = town.add_household(HouseholdDef::default()).unwrap();
    let plan = DepotDef::new(nodes[0], 1).with_status(Status::Preview);
    let plan = town.add_depot(plan).unwrap();
    town.wear(roads[9], 5.0);
    town.days(0.1);
    let repair = town.requests().next().unwrap();
    assert_eq!(town.refused(|it| it.open_call(roads[0], fire)), "wrong_kind");
    assert_eq!(town.refused(|it| it.open_call(home, fire)), "no_node");
    assert_eq!(town.refused(|it| it.open_call(plan, fire)), "preview_called");
    assert_eq!(town.refused(|it| it.cancel_call(repair)), "not_a_call");
    let call = town.open_call(nodes[1], fire).unwrap();
    assert_eq!(town.refused(|it| it.set_call_priority(call, 101)), "out_of_range");
    assert_eq!(town.refused(|it| it.retire(&[Retirement::unused(fire)])), "in_use");
    assert_eq!(town.refused(|it| it.join_roads(roads[0], roads[1])), "junction_in_use");
}
