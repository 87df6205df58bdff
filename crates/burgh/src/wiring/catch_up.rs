//! Putting in force at once what the next ticks would.

use alloc::boxed::Box;

use burgh_frame::Schedule;

use super::{efficiency, sources, visits};
use crate::api::error::Error;
use crate::api::limits;
use crate::assets::pools::{CHECK_NEXT_VISIT, Pooled};
use crate::city::{CaughtUp, City};
use crate::policy::catalog::PARK_ENTERTAINMENT;
use crate::store::{Row, State};

pub(super) fn catch_up(city: &mut City) -> Result<(), Error> {
    visits::modifiers(city);
    spread_all(city);
    if !efficiency::is_on(city) {
        return Ok(());
    }
    // A loop may have two states in which it rests, and the order of the readings decides between them. So this
    // takes the turns in the order in which time would, and a preview shows what would really happen.
    let next = Schedule::RULES.firing(Schedule::RULES.next(city.journal.tick));
    let turns = next..next + u64::from(city.rules.coverage.turns_in_round());
    let is_changed = efficiency::read_all_due(city, city.journal.tick);
    follow_if(city, is_changed);
    for _ in 0..limits::CATCH_UP_ROUNDS {
        let mut has_moved = false;
        for firing in turns.clone() {
            let is_changed = efficiency::read_in_turn(city, firing);
            has_moved |= follow_if(city, is_changed);
        }
        // Those that were to work in full for a round have now had it.
        let is_changed = efficiency::read_all_due(city, i64::MAX.cast_unsigned());
        if !(follow_if(city, is_changed) || has_moved) {
            break;
        }
    }
    Ok(())
}

/// Has modifiers and coverage follow if some efficiency `is_changed`, and passes that answer on.
fn follow_if(city: &mut City, is_changed: bool) -> bool {
    if is_changed {
        follow_efficiency(city);
    }
    is_changed
}

/// Unless a stat that scales sources has changed, only the buildings that have just read give anything new.
fn follow_efficiency(city: &mut City) {
    let (is_changed, policies) = (visits::modifiers(city), &city.policies);
    let of_services = policies.catalog.services.values().map(|it| it.stat);
    let scales_sources =
        of_services.chain([Some(PARK_ENTERTAINMENT)]).any(|it| policies.has_changed(it));
    if is_changed && scales_sources {
        spread_all(city);
    } else if sources::is_on(city) {
        let has_changed = city
            .with_ground(|coverage, ground, repair, _| coverage.serve_all_waiting(ground, repair));
        sources::announce(city, has_changed);
    }
}

/// A branch for a preview. Most of what that costs is to bring the doors up to date with what has happened *before* its
/// commands. That is done once, so the previews that follow a pointer across a paused city cost only what they change.
pub(crate) fn branch_for_preview(city: &mut City) -> Box<City> {
    if sources::is_on(city) && city.caught_up.is_none() {
        let mut copy = city.branch();
        visits::modifiers(&mut copy);
        spread_all(&mut copy);
        city.coverage.learn_from(&copy.coverage);
        copy.share();
        let (coverage, changed_nodes) = (copy.coverage, copy.people.changed_nodes);
        *city.caught_up = Some(Box::new(CaughtUp { coverage, changed_nodes }));
    }
    let mut branch = city.branch();
    branch.recording = None;
    branch.journal.events = Default::default();
    if let Some(caught_up) = city.caught_up.as_deref().cloned() {
        (branch.coverage, branch.people.changed_nodes) =
            (caught_up.coverage, caught_up.changed_nodes);
    }
    branch
}

fn spread_all(city: &mut City) {
    let works = city.works();
    let around = works.around();
    for row in (0..works.assets.parks.table.rows()).map(Row::new) {
        if works.assets.parks.upkeep.pool[row].check_below == CHECK_NEXT_VISIT {
            works.assets.parks.finish_visit(around, row, works.journal);
        }
    }
    let has_changed = sources::is_on(city)
        && city.with_ground(|coverage, ground, repair, _| coverage.catch_up(ground, repair));
    sources::announce(city, has_changed);
}
