//! A century of lives, with the default settings and a stat that differs from door to door.

use burgh::*;
use burgh_lives::{Lives, LivesSettings, STATS};
use serde_json::{Value, json};

use crate::blueprint::SEED;
use crate::stopwatch::milliseconds;

const PEOPLE_PER_NODE: usize = 20;
const DAYS_PER_DECADE: usize = 120;

fn build(citizens: usize) -> Result<(City, Lives), Error> {
    let mut city = City::new(SEED);
    let lives = Lives::start(&mut city, &LivesSettings::default())?;
    let (quality, mut nodes) = (city.define_column(ColumnDef::real(Kind::Node))?, Vec::new());
    for place in 0..citizens / PEOPLE_PER_NODE {
        nodes.push(city.add_node(place as f64, 0.0)?);
        city.set_number(nodes[place], quality, (place % 11) as f64 / 10.0)?;
    }
    for stat in STATS {
        let stat = city.find(stat).unwrap_or_default();
        city.define_rule(RuleDef::new(quality, &[[0.0, 0.2], [1.0, -0.2]], stat, Mode::Relative))?;
    }
    let mut left = citizens;
    let families = lives
        .families(&city)?
        .take_while(|family| left.checked_sub(family.len()).map(|it| left = it).is_some());
    let homes = nodes.iter().cycle().map(|&node| HouseholdDef::default().with_node(node));
    lives.add_families(&mut city, homes.zip(families))?;
    Ok((city, lives))
}

/// `bytes_held` tells what the program has from the allocator.
pub fn measure(citizens: usize, bytes_held: impl Fn() -> usize) -> Value {
    let before = bytes_held();
    let ((mut city, lives), mut megabytes) = (build(citizens).unwrap(), Vec::new());
    let (schedule, mut days, mut events) = (lives.schedule(&city).unwrap(), Vec::new(), 0);
    for day in 1..=10 * DAYS_PER_DECADE {
        let mut firings = 0.0;
        let fire = |city: &mut City, _| {
            let (ms, result) = milliseconds(|| lives.fire(city, |_, _| events += 1));
            firings += ms;
            result
        };
        let whole = milliseconds(|| city.advance_with(TICKS_PER_DAY, &[schedule], fire).unwrap()).0;
        days.push([firings, whole - firings]);
        megabytes.extend(
            day.is_multiple_of(DAYS_PER_DECADE).then(|| (bytes_held() - before) as f64 / 1e6),
        );
    }
    let median = |part: usize| {
        let mut times: Vec<_> = days.iter().map(|day| day[part]).collect();
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    };
    json!({
        "day_ms": median(0),
        "ticks_ms": median(1),
        "events_per_day": events / days.len(),
        "first_megabytes": megabytes[0],
        "last_megabytes": megabytes[9],
        "last_citizens": city.count(Kind::Citizen),
    })
}
