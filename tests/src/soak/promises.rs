//! What a city promises once the host leaves it alone. Each check returns how much it confirmed.

use std::collections::BTreeMap;

use burgh::*;

use crate::{doors, plain};

pub(super) fn configure(city: &mut City, change: impl FnOnce(&mut Settings)) {
    let mut settings = city.settings();
    change(&mut settings);
    city.set_settings(settings).unwrap();
}

pub(super) fn change_trades(city: &mut City, change: impl Fn(&mut TradeDef)) {
    for trade in city.all::<TradeId>().collect::<Vec<_>>() {
        let mut def = city.trade(trade).unwrap();
        change(&mut def);
        city.redefine(&[Redefinition::Trade(trade, def)]).unwrap();
    }
}

/// Leaves each trade its stat, its threshold and its urgency, and has it go by the settings in all else.
pub(super) fn use_the_settings(def: &mut TradeDef) {
    let own = std::mem::take(def);
    (def.stat, def.threshold, def.urgent) = (own.stat, own.threshold, own.urgent);
}

/// Leaves nothing that changes a modifier, now or later.
fn clear_modifiers(city: &mut City) {
    for policy in city.all::<PolicyId>().collect::<Vec<_>>() {
        city.retire(&[Retirement::unused(policy)]).unwrap();
    }
    still_buildings(city);
}

/// Leaves nothing that wears or decays by itself.
pub(super) fn stop_decay(city: &mut City) {
    clear_modifiers(city);
    change_trades(city, |def| *def = def.with_stat(StatId::PARK_DECAY));
    let no_decay = Effect::new(StatId::PARK_DECAY, Mode::Relative, -1.0, -1.0);
    city.define_policy(PolicyDef::new([no_decay])).unwrap();
    city.advance(256);
}

/// Takes the effects from all buildings, since those follow their decay.
fn still_buildings(city: &mut City) {
    city.all::<UpgradeId>().collect::<Vec<_>>().into_iter().for_each(|it| city.remove(it).unwrap());
    for id in city.all::<BuildingTypeId>().collect::<Vec<_>>() {
        let mut def = city.building_type(id).unwrap();
        def.effects.clear();
        city.redefine(&[Redefinition::BuildingType(id, def)]).unwrap();
    }
    city.advance(256);
}

pub(super) fn forecasts_come_true(mut city: City) -> u64 {
    configure(&mut city, |settings| {
        (settings.crews.enabled, settings.coverage.enabled) = (false, false)
    });
    for policy in city.all::<PolicyId>().collect::<Vec<_>>() {
        city.set_policy(
            policy,
            PolicySwitch::default().with_active(city.policy(policy).unwrap().active),
        )
        .unwrap();
    }
    for district in city.all::<DistrictId>().collect::<Vec<_>>() {
        for on in city.district(district).unwrap().policies {
            let mut switch = PolicySwitch::on().with_district(district);
            switch.slider = on.slider;
            city.set_policy(on.policy, switch).unwrap();
        }
    }
    // With no policy on for a time and no building's effects left, today's rates last.
    still_buildings(&mut city);
    for stat in city.all::<StatId>() {
        for district in city.all::<DistrictId>().map(Some).chain([None]) {
            let explanation = city.explain_stat(stat, district).unwrap();
            assert_eq!(explanation.value, explanation.in_force, "{stat} after a refresh");
        }
    }
    let end = city.tick() + 3 * TICKS_PER_DAY;
    let targets = plain::targets(&city).into_iter();
    let foretold =
        targets.filter_map(|target| Some((target, city.forecast(target).unwrap().tick?)));
    let foretold: BTreeMap<_, _> = foretold.filter(|&(_, tick)| tick < end).collect();

    city.take_events();
    city.advance(end - city.tick());
    let opened = city.drain_events().filter_map(|event| match event {
        Event::RequestOpened { target, tick, .. } => Some((target, tick)),
        _ => None,
    });
    assert_eq!(opened.collect::<BTreeMap<_, _>>(), foretold);
    foretold.len() as u64
}

/// Panics unless every door is right after a day, with no call of `catch_up` and whatever the settings of its pace.
pub fn coverage_is_at_most_a_day_old(mut city: City) -> u64 {
    configure(&mut city, |settings| {
        (settings.crews.enabled, settings.matching.enabled) = (false, false);
        settings.coverage.enabled = true;
    });
    // A loop may never settle, so no source keeps its stat.
    for id in city.all::<BuildingTypeId>().collect::<Vec<_>>() {
        let mut def = city.building_type(id).unwrap();
        def.efficiency_stat.take_if(|_| !def.coverage.is_empty());
        city.redefine(&[Redefinition::BuildingType(id, def)]).unwrap();
    }
    stop_decay(&mut city);
    city.advance(TICKS_PER_DAY);
    for (node, service) in
        city.nodes().flat_map(|node| city.all::<ServiceId>().map(move |it| (node, it)))
    {
        let why = city.explain_service(node, service).unwrap();
        assert!(!why.pending, "{service} at {node}: {why:?}");
    }
    let confirmed = doors::assert_doors_are_current(&city);
    // The other buildings follow their doors within a round.
    city.advance(TICKS_PER_DAY / u64::from(city.settings().coverage.rounds_per_day.max(2)) + 512);
    for building in city.all() {
        let why = city.explain_building(building).unwrap();
        assert!(!why.stat.as_ref().is_some_and(|it| it.pending), "{building}: {why:?}");
    }
    confirmed
}

pub(super) fn no_reachable_request_starves(mut city: City) -> u64 {
    let Some(home) = city.nodes().next() else { return 0 };
    clear_modifiers(&mut city);
    // Enough for the fastest wear on the longest road that is left; the search budget stays.
    let long_roads: Vec<_> =
        city.roads().filter(|&road| city.road(road).unwrap().length > 2000.0).collect();
    long_roads.into_iter().for_each(|road| city.remove(road).unwrap());
    // A crew that set out under wild settings may be away for years, so all come home first.
    if city.all::<CrewId>().any(|crew| is_far_from_done(&city, crew)) {
        configure(&mut city, |settings| settings.crews.enabled = false);
    }
    configure(&mut city, |settings| {
        let crews = &mut settings.crews;
        (crews.enabled, crews.speed, crews.repair_rate, crews.load) = (true, 96.0, 1e6, 1e5);
        (crews.priority_per_day, crews.mend_ruins, crews.refill_ticks) = (10, true, 1024);
        (settings.coverage.enabled, settings.budget.upkeep) = (false, None);
    });
    change_trades(&mut city, use_the_settings);
    let depot = DepotDef::new(home, plain::targets(&city).len() as u32 + city.count(Kind::Request));
    city.add_depot(depot.with_trades(&city.all::<TradeId>().collect::<Vec<_>>())).unwrap();

    let mut waiting: Vec<_> = city.requests().collect();
    // The host gives up what it has taken in hand or claimed.
    for &request in &waiting {
        if city.request(request).unwrap().crew.is_none() {
            city.release_request(request).unwrap();
        }
    }
    let in_reach = plain::reachable(&city);
    waiting.retain(|&request| in_reach.contains(&request.into()));
    // Ten days of waiting outrank the most urgent newcomer.
    let mut deadline = city.tick() + 12 * TICKS_PER_DAY;
    while let Some(&request) = waiting.iter().find(|&&request| city.contains(request)) {
        // Endless urgent work may take every crew of an island. It is served once that is routine again.
        let is_urgent = |trade| city.trade(trade).unwrap().urgent;
        let gives_way = || {
            city.explain_request(request).unwrap().wait == Wait::CrewsBusy
                && !is_urgent(city.request(request).unwrap().trade)
                && city.all().any(is_urgent)
        };
        if city.tick() >= deadline && gives_way() {
            change_trades(&mut city, |trade| trade.urgent = false);
            deadline += 12 * TICKS_PER_DAY;
        }
        assert!(city.tick() < deadline, "{request} starves: {:?}", city.explain_request(request));
        city.advance(TICKS_PER_DAY / 32);
    }
    waiting.len() as u64
}

/// Whether a crew will still be on its leg in two days.
fn is_far_from_done(city: &City, crew: CrewId) -> bool {
    let mut later = city.clone();
    later.advance(32);
    let [now, later] = [city, &later].map(|city| city.crew(crew).unwrap());
    now.heading.is_some()
        && (0.0..16.0 / TICKS_PER_DAY as f64).contains(&(later.progress - now.progress))
}
