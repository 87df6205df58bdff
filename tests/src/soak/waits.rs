//! What a request is told that it waits for, held against what then happens. Each check returns how
//! many answers it confirmed.

use std::collections::BTreeSet;

use burgh::*;

use super::promises::{change_trades, configure, stop_decay, use_the_settings};

fn explanations(city: &City) -> Vec<(RequestId, RequestExplanation)> {
    city.requests().map(|it| (it, city.explain_request(it).unwrap())).collect()
}

/// Whether a crew has a request, or a share of it, or has done it.
fn is_served(city: &City, request: RequestId) -> bool {
    city.request(request).map_or(true, |it| it.state == RequestState::WithCrew)
}

/// In the city as it is, over the next firings.
pub(super) fn waits_come_true(mut city: City) -> u64 {
    let told = explanations(&city);
    let is_hopeless = |why: &RequestExplanation| match why.wait {
        Wait::CrewsOff | Wait::OffNetwork | Wait::NoDepot | Wait::Unreachable | Wait::Ruin => true,
        Wait::Money => why.funds.is_some_and(|funds| funds.wages >= funds.budget),
        _ => false,
    };
    // Crews that are too many go when they get home, which frees their wages.
    let wages = |city: &City| {
        city.all::<CrewId>().filter(|&it| city.crew(it).unwrap().depot.is_some()).count()
    };
    let (hopeless, crews): (Vec<_>, _) =
        (told.iter().filter(|it| is_hopeless(&it.1)).collect(), wages(&city));
    let mut next = city.clone();
    next.advance(32);
    for (request, why) in told.iter().filter(|it| it.1.wait == Wait::Queued) {
        let now = next.explain_request(*request).map(|it| it.wait);
        let is_first = why.ahead == 0 && why.funds.is_none_or(|funds| funds.ahead == 0.0);
        assert!(!is_first || now != Ok(Wait::NearbyCrewsBusy), "{request} was told {why:?}");
    }
    for _ in 0..64 {
        city.advance(1024);
        for (request, why) in hopeless.iter().filter(|_| wages(&city) == crews) {
            let state = city.request(*request).map(|it| it.state);
            assert_ne!(state, Ok(RequestState::WithCrew), "{request} was told {why:?}");
        }
    }
    hopeless.len() as u64
}

/// At dawn, with all crews at home and a budget for a `share` of the work that waits. Nothing wears,
/// so the first firing finds the city as the explanations did.
pub(super) fn money_goes_as_foretold(mut city: City, share: f64) -> u64 {
    configure(&mut city, |settings| settings.crews.enabled = false);
    stop_decay(&mut city);
    // Urgent work would spend the budget out of turn.
    change_trades(&mut city, |def| {
        use_the_settings(def);
        def.urgent = false;
    });
    for request in city.requests().collect::<Vec<_>>() {
        city.release_request(request).unwrap();
    }
    configure(&mut city, |settings| {
        let mend_ruins = settings.crews.mend_ruins;
        settings.crews = CrewSettings::default();
        let crews = &mut settings.crews;
        (crews.mend_ruins, crews.search_budget) = (mend_ruins, 1_000_000);
        (crews.cost_per_day, crews.cost_per_km) = (0.0, 0.0);
        (settings.coverage.enabled, settings.budget.upkeep) = (false, Some(0.0));
    });
    // A whole day ranks each request by the priority that it keeps from then on.
    city.advance(2 * TICKS_PER_DAY - city.tick() % TICKS_PER_DAY);
    let price: f64 = explanations(&city).iter().filter_map(|it| Some(it.1.funds?.price)).sum();
    let budget = (city.explain_upkeep().owed + share * price).min(1e12);
    configure(&mut city, |settings| settings.budget.upkeep = Some(budget));

    let told = explanations(&city);
    city.advance(32);
    let jobs: BTreeSet<_> =
        city.all::<CrewId>().filter_map(|it| city.crew(it).unwrap().request).collect();
    // What a crew books for later on its trip is paid for out of turn.
    let is_in_turn = told.iter().all(|it| jobs.contains(&it.0) || !is_served(&city, it.0));
    let mut confirmed = 0;
    for (request, why) in told {
        let Some(funds) = why.funds else { continue };
        let (is_first, now) =
            (why.ahead == 0 && funds.ahead == 0.0, city.explain_request(request).unwrap());
        let holds = match why.wait {
            Wait::Queued if is_first => is_served(&city, request),
            Wait::Queued if is_in_turn => now.wait != Wait::Money || !has_idle_crew(&city, request),
            Wait::Money => !is_served(&city, request),
            _ => continue,
        };
        assert!(holds, "{request} was told {why:?}, and now {now:?}");
        confirmed += 1;
    }
    confirmed
}

/// Whether only money keeps a request from its turn.
fn has_idle_crew(city: &City, request: RequestId) -> bool {
    let mut rich = city.clone();
    configure(&mut rich, |settings| settings.budget.upkeep = None);
    rich.explain_request(request).unwrap().wait == Wait::Queued
}

/// For the rest of a day and one more: a budget that changes nothing must not say that it did.
pub(super) fn only_a_budget_that_binds_wants_more(city: &City) -> u64 {
    let [mut free, mut capped] = [None, Some(1e12)].map(|budget| {
        let mut city = city.clone();
        configure(&mut city, |settings| settings.budget.upkeep = budget);
        change_trades(&mut city, |def| def.budget = None);
        city.advance(TICKS_PER_DAY - city.tick() % TICKS_PER_DAY);
        city
    });
    free.advance(TICKS_PER_DAY);
    let budget = (1.1 * free.ledger().yesterday.upkeep_spent).min(1e12);
    configure(&mut capped, |settings| settings.budget.upkeep = Some(budget));
    capped.advance(TICKS_PER_DAY);
    let day = capped.ledger().yesterday;
    let is_alike =
        [Part::Crews, Part::Requests].iter().all(|&it| capped.part_hash(it) == free.part_hash(it));
    let binds = !is_alike || capped.totals() != free.totals();
    assert!(binds || day.upkeep_wanted == day.upkeep_spent, "{day:?}");
    u64::from(!binds && day.upkeep_spent > 0.0)
}
