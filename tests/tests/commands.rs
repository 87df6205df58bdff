//! What a host can do to a city, and what it is refused.

use burgh::*;
use burgh_tests::town::Town;

/// The error of a command, which must have left the city as it was.
#[track_caller]
fn refused<T: std::fmt::Debug>(
    town: &mut Town,
    command: impl FnOnce(&mut Town) -> Result<T, Error>,
) -> Error {
    let before = town.save();
    let error = command(town).unwrap_err();
    assert!(town.save() == before, "{error}, but the city changed");
    error
}

#[test]
fn a_removed_things_id_stays_stale_when_its_index_is_used_again() {
    let mut town = Town::default();
    let def = town.two_lanes(0.0);
    let old = town.add_road(def.clone()).unwrap();
    town.remove(old).unwrap();
    let new = town.add_road(def).unwrap();
    assert_eq!((new.index(), new.to_string()), (old.index(), "road#0.2".into()));
    assert_eq!(
        refused(&mut town, |town| town.set_native(old, true)),
        Error::StaleId { id: old.into() }
    );
}

#[test]
fn an_id_of_another_kind_or_null_is_refused() {
    let mut town = Town::default();
    let def = ParkDef::new(town.garden);
    let park = town.add_park(def).unwrap();
    let as_road = RoadId::from_bits(park.to_bits());
    let error = refused(&mut town, |town| town.set_native(as_road, true));
    assert_eq!(error, Error::WrongKind { id: park.into(), expected: "road" });
    assert!(matches!(
        refused(&mut town, |town| town.add_park(ParkDef::default())),
        Error::WrongKind { .. }
    ));
    assert!(matches!(
        refused(&mut town, |town| town.remove(StatId::WEAR_RATE)),
        Error::WrongKind { .. }
    ));
}

#[test]
fn bad_numbers_name_their_field() {
    let mut town = Town::default();
    let (nan, high) = (town.two_lanes(f64::NAN), town.two_lanes(10.5));
    assert_eq!(refused(&mut town, |town| town.add_road(nan)), Error::NotANumber { field: "wear" });
    assert_eq!(
        refused(&mut town, |town| town.add_road(high)).to_string(),
        "`wear` must be from 0 to 10, not 10.5"
    );
    let error = refused(&mut town, |town| town.define_park_type(ParkTypeDef::new(32_768)));
    assert!(matches!(error, Error::OutOfRange { field: "pool", .. }));
}

#[test]
fn one_bad_row_refuses_a_whole_bulk_write() {
    let mut town = Town::default();
    let (kept, gone) =
        (town.family(HouseholdDef::default(), &[]).0, town.family(HouseholdDef::default(), &[]).0);
    town.remove(gone).unwrap();
    refused(&mut town, |town| town.add_money(&[Money::new(kept, 5), Money::new(gone, 5)]));
    let road = town.row(0.0, 1).1[0];
    refused(&mut town, |town| {
        town.add_traffic(&[Traffic::new(road, 5), Traffic::new(road, 5).with_lane(2)])
    });
}

#[test]
fn a_mode_mismatch_is_refused_at_installation_and_names_the_stat() {
    let mut town = Town::default();
    let noise = town.define_stat("noise").unwrap();
    let effect = |mode| [Effect::new(noise, mode, 0.0, 0.1)];
    let hall = town.define_building_type(BuildingTypeDef::new(effect(Mode::Relative))).unwrap();
    let annex = town.define_upgrade_type(UpgradeTypeDef::new(effect(Mode::Absolute))).unwrap();
    let hall = town.add_building(BuildingDef::new(hall)).unwrap();
    let error = refused(&mut town, |town| {
        town.add_upgrade(hall, UpgradeDef::new(annex).with_active(false))
    });
    assert_eq!(error, Error::ModeMismatch { stat: noise, name: "noise".into() });
    assert!(error.to_string().starts_with("modifier mode mismatch"));
}

#[test]
fn a_full_table_is_an_error() {
    let mut town = Town::default();
    for number in 4..limits::DEFINITIONS {
        town.define_stat(&number.to_string()).unwrap();
    }
    assert_eq!(
        refused(&mut town, |town| town.define_stat("one more")),
        Error::Full { what: "stats", limit: 4096 }
    );
    let wide = RoadDef::new([LaneDef::new(town.asphalt); 256]);
    assert!(matches!(
        refused(&mut town, |town| town.add_road(wide)),
        Error::Full { limit: 255, .. }
    ));
}

#[test]
fn a_wear_typed_as_a_tenth_has_that_tenths_priority() {
    let mut town = Town::default();
    let road = town.row(0.0, 1).1[0];
    for tenths in 0..=100 {
        for wear in [f64::from(tenths) / 10.0, f64::from(tenths as f32 / 10.0)] {
            town.wear(road, wear);
            assert_eq!(town.road(road).unwrap().priority, tenths - 10, "wear {wear}");
        }
        town.wear(road, 0.0);
        town.add_traffic(&[Traffic::new(road, 10 * tenths as u32)]).unwrap();
        assert_eq!(town.road(road).unwrap().priority, tenths - 10, "{tenths}0 vehicles");
    }
}

#[test]
fn a_new_road_first_asks_on_its_36th_visit() {
    let mut town = Town::default();
    let road = town.row(0.0, 1).1[0];
    town.days(35.0 / 16.0);
    assert_eq!(town.road(road).unwrap().request, None);
    town.days(1.0 / 16.0);
    let request = town.road(road).unwrap().request.unwrap();
    assert_eq!(town.request(request).unwrap().priority, 1);
}

#[test]
fn a_host_can_be_the_maintenance_service() {
    let mut town = Town::default();
    let roads = town.row(0.0, 3).1;
    town.wear(roads[0], 2.0);
    town.wear(roads[1], 6.0);
    town.days(1.0 / 16.0);
    let requests = town
        .list_requests(RequestQuery::default().with_order(RequestOrder::OpeningPriority))
        .unwrap();
    let targets: Vec<_> =
        requests.iter().map(|&request| town.request(request).unwrap().target).collect();
    assert_eq!(targets, [roads[1].into(), roads[0].into()]);
    assert_eq!(town.list_requests(RequestQuery::default().with_group(1)).unwrap(), [requests[0]]);

    town.dispatch(requests[0]).unwrap();
    town.claim_road(requests[0], roads[2]).unwrap();
    town.wear(roads[2], 5.0);
    town.days(1.0 / 16.0);
    assert_eq!(town.road(roads[2]).unwrap().request, None, "the claim covers it");
    town.dispatch(requests[0]).unwrap();
    town.days(1.0 / 16.0);
    assert!(town.road(roads[2]).unwrap().request.is_some(), "the claim has lapsed");

    town.repair(roads[1], Some(2.0)).unwrap();
    assert_eq!(town.road(roads[1]).unwrap().start_wear, 4.0 + 3.0 / 32.0);
    town.repair(roads[1], None).unwrap();
    town.close_request(requests[0]).unwrap();
    assert_eq!((town.road(roads[1]).unwrap().start_wear, town.contains(requests[0])), (0.0, false));
}

#[test]
fn a_host_that_subscribes_to_nothing_is_sent_nothing() {
    let mut town = Town::default();
    town.subscribe(&[]);
    town.row(0.0, 5);
    town.days(3.0);
    assert_eq!((town.totals().requests_opened, town.take_events()), (5, vec![]));
}

#[test]
fn settings_read_back_as_they_were_typed_and_take_effect() {
    assert_eq!(City::new(0).settings(), Settings::default());
    let mut town =
        Town::with(|settings| (settings.parks.base_decay, settings.roads.threshold) = (1024, 50));
    let (road, def) = (town.row(0.0, 1).1[0], ParkDef::new(town.garden));
    let park = town.add_park(def).unwrap();
    town.days(1.0);
    assert_eq!(
        (town.park(park).unwrap().maintenance, town.road(road).unwrap().priority),
        (4000 - 1024, 5 - 50)
    );
}

#[test]
fn a_district_policy_compounds_with_the_citys() {
    let mut town = Town::default();
    let double = |stat| Effect::new(stat, Mode::Relative, 1.0, 1.0);
    let policy = town
        .define_policy(PolicyDef::new([double(StatId::WEAR_RATE), double(StatId::PARK_DECAY)]))
        .unwrap();
    let district = town.add_district().unwrap();
    town.set_policy(policy, PolicySwitch::on().with_district(district)).unwrap();
    let (roads, def) = (town.row(0.0, 2).1, ParkDef::new(town.garden).with_district(district));
    town.set_district(roads[1], Some(district)).unwrap();
    let park = town.add_park(def).unwrap();
    town.days(1.0);
    assert_eq!(
        roads.iter().map(|&road| town.road(road).unwrap().end_wear).collect::<Vec<_>>(),
        [1.0, 2.0]
    );
    assert_eq!(town.park(park).unwrap().maintenance, 4000 - 4 * 400);
}
