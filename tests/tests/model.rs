//! The city against the plain model of the rules.

use burgh::strategies::{plan, settings};
use burgh::*;
use burgh_num::strategies::seeded;
use burgh_tests::model::Model;
use burgh_tests::soak::{Tally, run};
use proptest::collection::vec;
use proptest::prelude::*;

#[test]
fn a_short_soak_finds_no_fault_and_reaches_every_kind_of_event() {
    let mut tally = Tally::default();
    (0..12).for_each(|seed| _ = run(seed, 2000, &mut tally));
    let counts = [
        tally.refused,
        tally.breaks,
        tally.forecasts,
        tally.doors,
        tally.served,
        tally.waits,
        tally.ample_budgets,
        tally.rollbacks,
        tally.batches_refused,
        tally.changes,
        tally.undone,
        tally.cells_written,
        tally.budgets_spent,
    ];
    assert!(counts.iter().chain(&tally.events).all(|&count| count > 0), "{tally:?}");
}

/// The model takes its constants from the settings, so they are held to the rules here.
#[test]
fn the_defaults_are_those_of_the_rules() {
    let Settings { parks, roads, partner_search: search, .. } = City::new(7).settings();
    assert_eq!(
        [parks.base_decay, parks.renter_decay, parks.threshold, roads.threshold],
        [400, 50, 10, 10]
    );
    assert_eq!([parks.first_step, parks.second_step, parks.third_step], [30, 60, 90]);
    assert_eq!(
        [parks.magnitude_base, parks.magnitude_first, parks.magnitude_later],
        [0.95, 0.05, 0.1]
    );
    assert_eq!([parks.range_base, parks.range_step], [0.95, 0.05]);
    assert_eq!([search.rate, search.same, search.any], [0.08, 0.04, 0.06]);
}

proptest! {
    #![proptest_config(seeded(24))]

    /// Unlike the soak, this compares after every command, and shrinks what fails.
    #[test]
    fn any_commands_give_the_state_and_events_of_the_model(
        seed: u64,
        settings in settings(),
        moves in vec((plan(), prop::bool::weighted(0.2), 0..1500_u64), 0..400),
    ) {
        let (mut city, mut model) = (City::new(seed), Model::new(seed));
        city.subscribe(EventKind::ALL);
        let mut command = Command::SetSettings { settings };
        for (plan, wild, ticks) in moves {
            if let Command::SetSettings { settings } = &mut command {
                settings.crews.enabled = false;
            }
            model.follow(&command, &city.apply(command.clone()));
            city.advance(ticks);
            model.advance(ticks);
            model.assert_events(&city.take_events());
            model.assert_state(&city);
            command = if wild { plan.wild_command(&city) } else { plan.command(&city) };
        }
        model.assert_doors(&city);
    }
}
