//! A build refuses what needs a system that it leaves out, and names the system. `.ci/run` runs these
//! twice: with every system, and with `--no-default-features --features small`.

use burgh::*;

const IS_FULL: bool = cfg!(feature = "town");

type Change = fn(&mut City) -> Result<(), Error>;

/// Each optional system or feature, a change that needs it alone, and a full build's save of a new city after that.
const SYSTEMS: [(&str, Change, &[u8]); 7] = [
    (
        "buildings",
        |city| {
            let upkeep = BuildingUpkeep::new(TradeId::PARKS, 1000, 10);
            city.define_building_type(BuildingTypeDef::default().with_upkeep(upkeep)).map(drop)
        },
        include_bytes!("../../fixtures/v3-needs-buildings.burgh"),
    ),
    (
        "coverage",
        |city| {
            let coverage = Coverage::new(300.0, 200.0, 1.0);
            city.define_park_type(ParkTypeDef::new(4000).with_coverage(coverage)).map(drop)
        },
        include_bytes!("../../fixtures/v3-needs-coverage.burgh"),
    ),
    (
        "crews",
        |city| city.add_depot(DepotDef::default()).map(drop),
        include_bytes!("../../fixtures/v3-needs-crews.burgh"),
    ),
    (
        "matching",
        |city| {
            let mut settings = city.settings();
            settings.matching.enabled = true;
            city.set_settings(settings)
        },
        include_bytes!("../../fixtures/v3-needs-matching.burgh"),
    ),
    (
        "rules",
        |city| {
            city.define_rule(RuleDef::new(
                ColumnId::WEAR,
                &[[0.0, 1.0]],
                StatId::WEAR_RATE,
                Mode::Relative,
            ))
            .map(drop)
        },
        include_bytes!("../../fixtures/v3-needs-rules.burgh"),
    ),
    (
        "columns",
        |city| city.define_column(ColumnDef::int(None)).map(drop),
        include_bytes!("../../fixtures/v3-needs-columns.burgh"),
    ),
    (
        "undo",
        |city| {
            let added = city.apply_undoable(&[Command::AddDistrict {}])?;
            let removed = city.apply_undoable(&added.inverse)?;
            Ok(city.apply_all(&removed.inverse).map(drop)?)
        },
        include_bytes!("../../fixtures/v3-needs-undo.burgh"),
    ),
];

#[test]
fn the_list_of_systems_has_those_that_are_built() {
    let names: Vec<_> = systems().map(|(name, _)| name).collect();
    assert_eq!(names[..5], ["modifiers", "wealth", "parks", "roads", "partners"]);
    assert!(SYSTEMS[..5].iter().all(|(system, ..)| names.contains(system) == IS_FULL));
}

#[test]
fn a_command_that_needs_a_missing_system_names_it_and_changes_nothing() {
    for (system, change, _) in SYSTEMS {
        let mut city = City::new(7);
        match change(&mut city) {
            Err(Error::MissingSystem { system: named, .. }) if !IS_FULL => {
                assert_eq!(named, system)
            }
            other => assert!(IS_FULL && other.is_ok(), "{system}: {other:?}"),
        }
        assert_eq!(city.save() == City::new(7).save(), !IS_FULL, "{system}");
    }
}

#[test]
fn a_save_that_needs_a_missing_system_names_it() {
    for (system, _, save) in SYSTEMS {
        match City::load(save).map(drop) {
            Err(error @ LoadError::MissingSystem { .. }) if !IS_FULL => {
                assert!(error.to_string().contains(system), "{error}")
            }
            other => assert!(IS_FULL && other.is_ok(), "{system}: {other:?}"),
        }
    }
}

#[test]
fn a_save_of_an_earlier_format_needs_the_migrations() {
    let refusal = City::load(include_bytes!("../../fixtures/v2.burgh")).err();
    assert_eq!(refusal.is_none(), IS_FULL);
    assert!(refusal.iter().all(|it| it.to_string().contains("migrations")), "{refusal:?}");
}
