//! Asks a city every question that it can answer.

use std::collections::BTreeSet;
use std::fmt::Debug;

use burgh::*;

use crate::model::numbers::{Pair, real};

/// The ids of everything in a city.
pub fn all_ids(city: &City) -> BTreeSet<Id> {
    Kind::ALL.iter().flat_map(|&kind| city.ids(kind)).collect()
}

/// The answer to every query and explanation on everything. Panics if one is refused, or if a
/// stat's explanation does not recombine.
pub fn ask_everything(city: &City) -> Vec<String> {
    let mut answers = Vec::new();
    let mut note = |answer: &dyn Debug| answers.push(format!("{answer:?}"));
    macro_rules! ask {
        ($($list:ident: $($query:ident)+;)*) => {
            $(for id in city.all::<$list>() { $(note(&city.$query(id).unwrap());)+ })*
        };
    }
    ask! {
            StatId: name modifier;
            OptionId: name;
            PolicyId: policy policy_ticks_left name;
            ServiceId: service name;
            TradeId: trade name;
            CallTypeId: call_type call_totals name;
        RuleId: rule name;
    ColumnId: column name;
            BuildingTypeId: building_type;
            UpgradeTypeId: upgrade_type;
            ParkTypeId: park_type;
            LaneTypeId: lane_type;
            DistrictId: district district_contents;
            NodeId: node;
            BuildingId: building entrances explain_building explain_decay;
            UpgradeId: upgrade;
            ParkId: park entrances explain_park_coverage explain_decay forecast;
            RoadId: road road_def explain_wear forecast;
            HouseholdId: household;
            CitizenId: citizen explain_citizen;
            RequestId: request explain_request;
            DepotId: depot depot_def;
            CrewId: crew crew_route;
        }
    city.roads().flat_map(|road| city.lanes(road).unwrap()).for_each(|lane| note(&lane));
    city.all::<HouseholdId>()
        .flat_map(|home| city.members(home).unwrap())
        .for_each(|member| note(&member));
    for door in city.ids(Kind::Node).chain(city.ids(Kind::Household)) {
        note(&city.explain_service(door, ServiceId::PARKS).unwrap());
    }
    city.all().map(Some).chain([None]).for_each(|trade| note(&city.account(trade).unwrap()));
    city.seekers().for_each(|seeker| note(&seeker));
    note(&(
        city.settings(),
        city.totals(),
        city.list_requests(RequestQuery::default().with_order(RequestOrder::OpeningPriority))
            .unwrap(),
        city.out_of_reach(),
    ));
    note(&(
        city.cut_off(),
        city.people_off_network(),
        city.ledger(),
        city.explain_upkeep(),
        city.list_requests(RequestQuery::default()).unwrap(),
    ));
    for node in city.nodes() {
        city.all::<ServiceId>().for_each(|service| note(&city.coverage_at(node, service).unwrap()));
    }
    for (node, stat) in
        city.nodes().take(3).flat_map(|node| city.all::<StatId>().map(move |it| (node, it)))
    {
        let explanation = city.explain_local_stat(node, stat).unwrap();
        assert_eq!(city.local_modifier(node, stat), Ok(explanation.in_force));
        let (here, highest) = (explanation.in_force, city.highest_modifier(stat).unwrap());
        assert!(
            here.absolute <= highest.absolute + 1e-6 && here.relative <= highest.relative + 1e-6,
            "{here:?} is above {highest:?}"
        );
        assert_recombines(&explanation);
        note(&explanation);
    }
    for why in city.all().map(|building| city.explain_building(building).unwrap()) {
        why.stat.iter().for_each(assert_recombines);
    }
    for source in city.ids(Kind::Building).chain(city.ids(Kind::Park)) {
        city.all().for_each(|service| note(&city.explain_load(source, service).unwrap()));
    }
    for district in city.all::<DistrictId>().map(Some).chain([None]) {
        city.all::<StatId>()
            .for_each(|stat| assert_recombines(&city.explain_stat(stat, district).unwrap()));
    }
    answers
}

fn assert_recombines(explanation: &StatExplanation) {
    let mut pair = Pair::default();
    for source in &explanation.sources {
        let shares = source.shares.iter().map(|share| share.amount);
        // Exactness is promised below two million.
        if shares.clone().chain([source.amount]).any(|amount| amount.abs() >= 2e6) {
            return;
        }
        assert_eq!(
            shares.map(|share| real(share).to_bits()).sum::<i64>(),
            real(source.amount).to_bits(),
            "{source:?}"
        );
        pair.add(source.mode, real(source.amount));
        assert!(pair.is(source.after), "{source:?}");
    }
    assert!(pair.is(explanation.value), "{explanation:?}");
}
