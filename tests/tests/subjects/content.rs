//! Definitions that are named, changed and retired, and `Def`s as data.

use std::fmt::Debug;

use burgh::*;
use burgh_num::strategies::seeded;
use burgh_tests::town::Town;
use proptest::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

fn effects(mode: Mode) -> [Effect; 1] {
    [Effect::new(StatId::REPAIR_RATE, mode, 0.5, 0.5)]
}

/// A town with one building that has one upgrade, both in the mode `Relative`.
fn hall_with_wing() -> (Town, BuildingTypeId, UpgradeTypeId) {
    let mut town = Town::default();
    let hall = town.define_building_type(BuildingTypeDef::new(effects(Mode::Relative))).unwrap();
    let wing = town.define_upgrade_type(UpgradeTypeDef::new(effects(Mode::Relative))).unwrap();
    let building = town.add_building(BuildingDef::new(hall)).unwrap();
    town.add_upgrade(building, UpgradeDef::new(wing)).unwrap();
    (town, hall, wing)
}

fn repair_rate(town: &mut Town) -> (f64, f64) {
    town.advance(256);
    town.modifier(StatId::REPAIR_RATE).map(|it| (it.absolute, it.relative)).unwrap()
}

#[test]
fn types_that_only_fit_together_are_redefined_together() {
    let (mut town, hall, wing) = hall_with_wing();
    let new_hall = BuildingTypeDef::new(effects(Mode::Absolute));
    let new_wing = UpgradeTypeDef::new(effects(Mode::Absolute));
    assert_eq!(
        town.refused(|town| town.redefine(&[Redefinition::BuildingType(hall, new_hall.clone())])),
        "mode_mismatch"
    );
    assert_eq!(
        town.refused(|town| town.redefine(&[Redefinition::UpgradeType(wing, new_wing.clone())])),
        "mode_mismatch"
    );
    assert_eq!(repair_rate(&mut town), (0.0, 1.0));
    town.redefine(&[
        Redefinition::BuildingType(hall, new_hall),
        Redefinition::UpgradeType(wing, new_wing),
    ])
    .unwrap();
    assert_eq!(repair_rate(&mut town), (1.0, 0.0));
}

#[test]
fn types_that_only_fit_together_are_retired_together() {
    let (mut town, hall, wing) = hall_with_wing();
    let new_hall =
        town.define_building_type(BuildingTypeDef::new(effects(Mode::Absolute))).unwrap();
    let new_wing = town.define_upgrade_type(UpgradeTypeDef::new(effects(Mode::Absolute))).unwrap();
    let both = [Retirement::new(hall, new_hall), Retirement::new(wing, new_wing)];
    for one in both {
        assert_eq!(town.refused(|town| town.retire(&[one])), "mode_mismatch");
    }
    town.retire(&both).unwrap();
    assert_eq!(repair_rate(&mut town), (1.0, 0.0));
}

#[test]
fn retiring_frees_the_slot_and_the_name_so_that_a_city_does_not_grow() {
    let mut town = Town::default();
    town.subscribe(&[]);
    let (road, mut old) = (town.row(0.0, 1).1[0], town.asphalt);
    let sizes = [(); 3].map(|()| {
        for _ in 0..2 * limits::DEFINITIONS {
            let new = town.define_lane_type(LaneTypeDef::default()).unwrap();
            town.retire(&[Retirement::new(old, new)]).unwrap();
            town.set_name(new, "tar").unwrap();
            old = new;
        }
        town.save().len()
    });
    // Between the first two, the generations of the ids come to need a byte more.
    assert_eq!((sizes[1], town.count(Kind::LaneType)), (sizes[2], 1));
    assert_eq!(town.find_named(Kind::LaneType, "tar"), Some(old.into()));
    assert!(town.lanes(road).unwrap().all(|lane| lane.lane_type == old));
}

#[test]
fn bad_content_is_refused_with_a_code_and_changes_nothing() {
    let mut town = Town::default();
    town.row(0.0, 1);
    let (tar, gravel) = (town.asphalt, town.define_lane_type(LaneTypeDef::default()).unwrap());
    let gone = town.define_service(ServiceDef::default()).unwrap();
    town.retire(&[Retirement::unused(gone)]).unwrap();
    town.set_name(tar, "tar").unwrap();
    let retire = |list: &[Retirement]| Command::Retire { retirements: list.into() };
    let mut settings = Settings::default();
    settings.budget.upkeep = Some(-1.0);
    let building_type =
        BuildingTypeDef::default().with_coverage(&[ServiceCoverage::new(gone, 1.0, 1.0)]);
    for (command, code) in [
        (
            retire(&[Retirement::new(tar, gravel), Retirement::new(gravel, tar)]),
            "replacement_cycle",
        ),
        (retire(&[Retirement::new(tar, gravel), Retirement::unused(gravel)]), "in_use"),
        (retire(&[Retirement::unused(gravel); 2]), "listed_twice"),
        (retire(&[Retirement::new(tar, town.garden)]), "wrong_kind"),
        (retire(&[Retirement::unused(TradeId::ROADS)]), "built_in"),
        (Command::SetName { definition: gravel.into(), name: "tar".into() }, "name_taken"),
        (Command::DefineBuildingType { building_type }, "stale_id"),
        (Command::SetSettings { settings }, "out_of_range"),
    ] {
        assert_eq!(town.refused(|town| town.apply(command)), code);
    }
}

#[test]
fn a_policy_is_on_for_its_time_in_the_hash_and_across_a_save() {
    let timed = |ticks| {
        let mut city = City::new(7);
        let policy =
            city.define_policy(PolicyDef::new(effects(Mode::Absolute)).with_active(false)).unwrap();
        city.set_policy(policy, PolicySwitch::on().with_ticks(ticks)).unwrap();
        city.advance(500);
        (city, policy)
    };
    let (city, policy) = timed(1000);
    assert_ne!(city.hash(), timed(1001).0.hash());
    let mut city = City::load(&city.save()).unwrap();
    assert_eq!(city.policy_ticks_left(policy), Ok(Some(500)));
    // The first refresh after its time is on tick 1,024.
    for (ticks, amount) in [(524, 0.5), (1, 0.0)] {
        city.advance(ticks);
        assert_eq!(city.modifier(StatId::REPAIR_RATE).unwrap().absolute, amount);
    }
    assert!(!city.policy(policy).unwrap().active);
}

fn assert_reads_alike<T: Debug + Default + PartialEq + Serialize + DeserializeOwned>() {
    let read = |value| serde_json::from_value::<T>(value).map_err(|error| error.to_string());
    assert_eq!(read(json!({})), Ok(T::default()));
    assert_eq!(read(json!(T::default())), Ok(T::default()));
    assert!(read(json!({ "colour": 1 })).unwrap_err().contains("unknown field `colour`"));
}

#[test]
fn every_def_takes_defaults_for_what_is_missing_and_refuses_an_unknown_key() {
    macro_rules! each {
        ($($def:ty)*) => { $(assert_reads_alike::<$def>();)* };
    }
    each!(Effect Slider PolicyDef BuildingTypeDef UpgradeTypeDef Coverage ParkTypeDef LaneTypeDef);
    each!(ServiceDef ServiceCoverage TradeDef BuildingUpkeep Retirement Settings BudgetSettings);
    each!(BuildingDef UpgradeDef ParkDef LaneDef Street RoadDef HouseholdDef CitizenDef DepotDef);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_removal_can_be_undone_from_the_view(mut city in strategies::city()) {
        macro_rules! undo {
            ($list:ident, $add:ident, |$id:ident| $def:expr) => {
                for $id in city.all::<$list>().collect::<Vec<_>>() {
                    let def = $def;
                    city.remove($id)?;
                    let $id = city.$add(def.clone())?;
                    prop_assert_eq!($def, def);
                }
            };
        }
        for id in city.all::<UpgradeId>().collect::<Vec<_>>() {
            let view = city.upgrade(id)?;
            city.remove(id)?;
            let id = city.add_upgrade(view.building, view.into())?;
            prop_assert_eq!(city.upgrade(id)?, view);
        }
        for id in city.all::<CitizenId>().collect::<Vec<_>>() {
            let view = city.citizen(id)?;
            city.remove(id)?;
            let id = city.add_citizen(view.household, view.into())?;
            prop_assert_eq!(CitizenDef::from(city.citizen(id)?), view.into());
        }
        undo!(BuildingId, add_building, |id| BuildingDef::from(city.building(id)?));
        undo!(ParkId, add_park, |id| ParkDef::from(city.park(id)?));
        undo!(HouseholdId, add_household, |id| HouseholdDef::from(city.household(id)?));
        undo!(RoadId, add_road, |id| city.road_def(id)?);
        undo!(DepotId, add_depot, |id| city.depot_def(id)?);
    }

    #[test]
    fn redefining_everything_as_its_view_has_it_changes_nothing(mut city in strategies::city()) {
        let before = city.clone();
        macro_rules! redefine {
            ($($list:ident: $view:ident, $redefine:ident;)*) => {
                $(before.all::<$list>().try_for_each(|id| {
                    city.redefine(&[Redefinition::$redefine(id, before.$view(id)?)])
                })?;)*
            };
        }
        redefine! {
            PolicyId: policy, Policy;
            BuildingTypeId: building_type, BuildingType;
            UpgradeTypeId: upgrade_type, UpgradeType;
            ParkTypeId: park_type, ParkType;
            LaneTypeId: lane_type, LaneType;
            ServiceId: service, Service;
            TradeId: trade, Trade;
        }
        city.set_settings(before.settings())?;
        prop_assert_eq!(city.diff(&before, 3), []);
    }
}

#[test]
fn a_removal_can_be_undone_whatever_the_efficiency() {
    let mut city = City::new(7);
    let mut def = BuildingDef::new(city.define_building_type(BuildingTypeDef::default()).unwrap());
    def.efficiency = vec![100.0, 99.5];
    let first = city.add_building(def).unwrap();
    let again = city.add_building(city.building(first).unwrap().into()).unwrap();
    assert_eq!(city.building(again).unwrap().efficiency, 9950.0);
}

#[test]
fn a_policy_that_takes_the_place_of_another_stays_on_for_as_long_as_either() {
    let mut city = City::new(7);
    let [lasting, timed] = [(); 2].map(|()| city.define_policy(PolicyDef::new([])).unwrap());
    city.set_policy(timed, PolicySwitch::on().with_ticks(1000)).unwrap();
    city.retire(&[Retirement::new(lasting, timed)]).unwrap();
    city.advance(5000);
    assert!(city.policy(timed).unwrap().active);
}
