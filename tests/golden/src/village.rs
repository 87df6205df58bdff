//! Two generations in a village with lives. It is a city of its own, since the town leaves a chip no room for more.

use alloc::boxed::Box;

use burgh::*;
use burgh_lives::{Lives, LivesSettings};

const YEARS: u64 = 50;

/// Gives its hash at the end, mixed with the ages that its host has heard.
#[inline(never)]
pub(crate) fn play() -> Result<u64, Error> {
    let (city, mut settings) = (&mut *empty(), LivesSettings::default());
    (settings.days_per_year, settings.arrivals, settings.departures, settings.parting) =
        (0.37, 0.05, 0.04, 0.03);
    let lives = Lives::start(city, &settings)?;
    let nodes = [city.add_node(0.0, 0.0)?, city.add_node(90.0, 0.0)?];
    let homes =
        nodes.iter().cycle().map(|&node| HouseholdDef::default().with_node(node).with_money(999));
    let families = lives.families(city)?.take(40);
    lives.add_families(city, homes.zip(families))?;
    let mortality = city.find("mortality").unwrap_or_default();
    city.define_rule(RuleDef::new(
        lives.homes,
        &[[0.0, -0.3], [80.0, 1.7]],
        mortality,
        Mode::Relative,
    ))?;

    let mut heard = 0_u64;
    let hear = |_: &City, event: burgh_lives::LifeEvent| {
        heard = heard.rotate_left(7) ^ event.years.to_bits()
    };
    lives.advance(city, YEARS * TICKS_PER_DAY * 37 / 100, hear)?;
    Ok(city.hash() ^ heard)
}

/// On the heap, to spare the chip's stack.
#[inline(never)]
fn empty() -> Box<City> {
    Box::new(City::new(7))
}
