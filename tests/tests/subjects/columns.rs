//! The game's own columns.

use burgh::*;
use burgh_tests::town::Town;

fn homes<const N: usize>(town: &mut Town) -> [HouseholdId; N] {
    [(); N].map(|()| town.family(HouseholdDef::default(), &[(Age::Adult, Sex::Male)]).0)
}

#[test]
fn a_cell_is_in_saves_hashes_diffs_snapshots_previews_and_replays() {
    let mut town = Town::default();
    town.start_recording(1000);
    let [home, _] = homes(&mut town);
    let mood = town.define_column(ColumnDef::real(Kind::Household).with_default(0.5)).unwrap();
    town.set_name(mood, "mood").unwrap();
    let (before, snapshot) = (town.clone(), town.snapshot());

    let cheer = Command::AddNumber { thing: home.into(), column: mood, amount: 0.25 };
    assert_eq!(town.what_if(std::slice::from_ref(&cheer)).unwrap().number(home, mood), Ok(0.75));
    assert_eq!(town.hash(), before.hash());
    town.apply(cheer).unwrap();
    assert_ne!(town.hash(), before.hash());
    assert!((0..1021).any(|round| town.sync_hash(round) != before.sync_hash(round)));
    let differences: Vec<_> = town.diff(&before, 9).iter().map(ToString::to_string).collect();
    assert!(matches!(&differences[..], [it] if it.contains("columns.mood") && it.contains("0.75")));
    assert_eq!(town.changed_since(&snapshot, Kind::Household), [home.into()]);

    let loaded = City::load(&town.save()).unwrap();
    assert_eq!(loaded.find::<ColumnId>("mood"), Some(mood));
    assert_eq!(loaded.read_column(mood, None), Ok(vec![0.75, 0.5]));
    assert_eq!(town.stop_recording().unwrap().verify().unwrap().number(home, mood), Ok(0.75));
    town.restore(&snapshot);
    assert_eq!(town.number(home, mood), Ok(0.5));
}

#[test]
fn every_round_of_the_sync_hash_has_the_citys_own_cells() {
    let mut city = City::new(7);
    let treasury = city.define_column(ColumnDef::int(None)).unwrap();
    let (before, snapshot) = (city.clone(), city.snapshot());
    city.set_number(Id::CITY, treasury, limits::WHOLE).unwrap();
    assert!((0..64).all(|round| city.sync_hash(round) != before.sync_hash(round)));
    assert_eq!(city.changed_since(&snapshot, Kind::Column), [treasury.into()]);
    assert_eq!(City::load(&city.save()).unwrap().number(Id::CITY, treasury), Ok(limits::WHOLE));
}

#[test]
fn a_thing_that_takes_a_freed_index_has_the_default_and_no_references() {
    let mut town = Town::default();
    let [home, friend] = homes(&mut town);
    let rent = town.define_column(ColumnDef::int(Kind::Household).with_default(40.0)).unwrap();
    let [knows, richest] = [Some(Kind::Household), None]
        .map(|on| town.define_column(ColumnDef::reference(on, Kind::Household)).unwrap());
    town.set_number(home, rent, 90.0).unwrap();
    town.set_reference(home, knows, Some(friend.into())).unwrap();
    town.set_reference(friend, knows, Some(home.into())).unwrap();
    town.set_reference(Id::CITY, richest, Some(home.into())).unwrap();
    assert_eq!(town.referrers(home, knows), Ok(vec![friend.into()]));

    town.remove(home).unwrap();
    let [new] = homes(&mut town);
    assert_eq!((new.index(), town.number(new, rent)), (home.index(), Ok(40.0)));
    for (holder, column) in [(new.into(), knows), (friend.into(), knows), (Id::CITY, richest)] {
        assert_eq!(town.reference(holder, column), Ok(None));
    }
    assert_eq!(town.referrers(friend, knows), Ok(vec![]));
    town.check_invariants().unwrap();
}

#[test]
fn a_reference_is_cleared_when_the_city_itself_ends_its_target() {
    let mut town = Town::still();
    let (nodes, roads) = town.row(0.0, 1);
    let complaint = town.define_column(ColumnDef::reference(Kind::Node, Kind::Request)).unwrap();
    town.wear(roads[0], 5.0);
    town.run_until(|town| town.requests().count() == 1);
    let request = town.requests().next().unwrap();
    town.set_reference(nodes[0], complaint, Some(request.into())).unwrap();
    town.add_depot(DepotDef::new(nodes[0], 1)).unwrap();
    town.run_until(|town| !town.contains(request));
    assert_eq!(town.read_column(complaint, None), Ok(vec![-1.0, -1.0]));
}

#[test]
fn a_merge_of_households_follows_each_columns_rule() {
    let mut town = Town::default();
    let [former, kept] = homes(&mut town);
    let rules = [Merge::Keep, Merge::Sum, Merge::Mean, Merge::Min, Merge::Max];
    let columns = rules.map(|merge| {
        let column = town.define_column(ColumnDef::int(Kind::Household).with_merge(merge)).unwrap();
        town.write_column(column, None, &[-4.0, 11.0]).unwrap();
        column
    });
    town.merge_households(kept, former).unwrap();
    assert_eq!(columns.map(|it| town.number(kept, it).unwrap()), [11.0, 7.0, 3.0, -4.0, 11.0]);

    // A sum stays where a host can write it back.
    let [other] = homes(&mut town);
    town.write_column(columns[1], None, &[limits::WHOLE; 2]).unwrap();
    town.merge_households(kept, other).unwrap();
    assert_eq!(town.number(kept, columns[1]), Ok(limits::WHOLE));
}

#[test]
fn the_new_half_of_a_split_road_starts_with_the_old_ones_values() {
    let mut town = Town::default();
    let (nodes, roads) = town.row(0.0, 1);
    let toll = town.define_column(ColumnDef::real(Kind::Road)).unwrap();
    let booth = town.define_column(ColumnDef::reference(Kind::Road, Kind::Node)).unwrap();
    town.set_number(roads[0], toll, 2.5).unwrap();
    town.set_reference(roads[0], booth, Some(nodes[0].into())).unwrap();
    let half = town.split_road(roads[0], 0.5).unwrap().road;
    assert_eq!(town.read_column(toll, None), Ok(vec![2.5, 2.5]));
    assert_eq!(town.referrers(nodes[0], booth), Ok(vec![roads[0].into(), half.into()]));
}

#[test]
fn a_bulk_read_and_write_go_by_index_and_pass_over_vacant_places() {
    let mut town = Town::default();
    let all: [_; 35] = homes(&mut town);
    let rent = town.define_column(ColumnDef::int(Kind::Household)).unwrap();
    town.remove(all[18]).unwrap();
    town.write_column(rent, Some(2), &[5.0, f64::NAN, 7.0]).unwrap();
    assert_eq!(format!("{:?}", town.read_column(rent, Some(2)).unwrap()), "[5.0, NaN, 7.0]");
    assert_eq!([2, 3, 34].map(|it| town.number(all[it], rent).unwrap()), [5.0, 0.0, 7.0]);
    assert_eq!(town.read_column(rent, None).unwrap().len(), 35);

    town.set_money(&[Money::new(all[19], 120)]).unwrap();
    assert_eq!(town.read_column(ColumnId::MONEY, Some(3)), Ok(vec![0.0, 120.0]));
    assert_eq!(town.read_column(ColumnId::HOUSEHOLD, Some(3)), Ok(vec![3.0, 19.0]));
}

#[test]
fn a_wrong_kind_type_or_number_is_refused_and_changes_nothing() {
    let mut town = Town::default();
    let ([home, _], node) = (homes(&mut town), town.add_node(0.0, 0.0).unwrap());
    let [rent, mood, shop] = [
        ColumnDef::int(Kind::Household),
        ColumnDef::real(Kind::Household),
        ColumnDef::reference(Kind::Household, Kind::Node),
    ]
    .map(|def| town.define_column(def).unwrap());
    town.set_number(home, rent, limits::WHOLE).unwrap();

    let thing = home.into();
    let set = |column, value| Command::SetNumber { thing, column, value };
    let define = |column| Command::DefineColumn { column };
    let write = |column, values: &[f64]| Command::WriteColumn {
        column,
        slice: None,
        values: values.into(),
    };
    let before = town.save();
    for (command, says) in [
        (Command::SetNumber { thing: node.into(), column: rent, value: 1.0 }, "household"),
        (Command::SetNumber { thing: Id::CITY, column: rent, value: 1.0 }, "household"),
        (Command::SetReference { thing, column: shop, target: Some(thing) }, "node"),
        (Command::SetReference { thing, column: rent, target: None }, "numbers"),
        (Command::AddNumber { thing, column: rent, amount: 1.0 }, "the sum"),
        (set(shop, 1.0), "references"),
        (set(rent, 0.5), "whole"),
        (set(rent, f64::NAN), "NaN"),
        (set(mood, f64::NAN), "NaN"),
        (set(mood, 2e9), "value"),
        (set(ColumnId::MONEY, 1.0), "read"),
        (write(mood, &[1.0, f64::NAN]), "NaN"),
        (write(mood, &[1.0; 3]), "more values"),
        (write(shop, &[0.0, 1.0]), "index"),
        (define(ColumnDef::real(Kind::Road).with_default(f64::NAN)), "NaN"),
        (define(ColumnDef::int(Kind::Road).with_merge(Merge::Sum)), "merging"),
        (define(ColumnDef::int(Kind::Column)), "column"),
        (define(ColumnDef::reference(None, Kind::Road).with_default(1.0)), "default"),
    ] {
        let error = town.apply(command.clone()).unwrap_err().to_string();
        assert!(error.contains(says) && town.save() == before, "{command:?}: {error}");
    }
    (3..limits::COLUMNS).for_each(|_| _ = town.define_column(ColumnDef::int(None)).unwrap());
    assert_eq!(town.refused(|town| town.define_column(ColumnDef::int(None))), "full");
}

#[test]
fn a_redefined_column_keeps_its_values_or_is_refused() {
    let mut town = Town::default();
    let [home, _] = homes(&mut town);
    let rent = town.define_column(ColumnDef::int(Kind::Household).with_default(40.0)).unwrap();
    town.set_number(home, rent, 90.0).unwrap();
    let redefine = |town: &mut Town, def| town.redefine(&[Redefinition::Column(rent, def)]);

    redefine(&mut town, ColumnDef::real(Kind::Household).with_default(0.5)).unwrap();
    homes::<1>(&mut town);
    assert_eq!(town.read_column(rent, None), Ok(vec![90.0, 40.0, 0.5]));
    for def in [ColumnDef::int(Kind::Household), ColumnDef::real(Kind::Road)] {
        assert_eq!(town.refused(|town| redefine(town, def)), "values_do_not_fit");
    }
}

#[test]
fn a_request_that_a_redefinition_closes_leaves_no_cell_in_a_column_redefined_with_it() {
    let mut town = Town::default();
    let kept_up =
        BuildingTypeDef::default().with_upkeep(BuildingUpkeep::new(TradeId::PARKS, 100, 900));
    let hall = town.define_building_type(kept_up).unwrap();
    town.add_building(BuildingDef::new(hall)).unwrap();
    town.run_until(|town| town.requests().count() == 1);
    let fee = town.define_column(ColumnDef::int(Kind::Request)).unwrap();
    let dearer = ColumnDef::int(Kind::Request).with_default(4.0);
    town.redefine(&[
        Redefinition::Column(fee, dearer),
        Redefinition::BuildingType(hall, BuildingTypeDef::default()),
    ])
    .unwrap();
    assert_eq!((town.requests().count(), town.check_invariants()), (0, Ok(())));
}

#[test]
fn a_retired_column_gives_its_values_to_its_replacement() {
    let mut town = Town::default();
    homes::<3>(&mut town);
    let [old, new] = [(); 2].map(|()| town.define_column(ColumnDef::int(Kind::Household)).unwrap());
    town.write_column(old, None, &[1.0, 2.0]).unwrap();
    town.write_column(new, None, &[0.0, 8.0, 9.0]).unwrap();
    town.retire(&[Retirement::new(old, new)]).unwrap();
    assert_eq!(town.read_column(new, None), Ok(vec![1.0, 8.0, 9.0]));

    town.retire(&[Retirement::unused(new)]).unwrap();
    let next = town.define_column(ColumnDef::int(Kind::Household)).unwrap();
    assert_eq!(town.read_column(next, None), Ok(vec![0.0; 3]));
    assert!(town.read_column(old, None).is_err() && town.read_column(new, None).is_err());
}

#[test]
fn a_column_of_defaults_adds_a_few_bytes_to_a_save() {
    let mut town = Town::default();
    let all: [_; 5000] = homes(&mut town);
    let before = town.save().len();
    let rent = town.define_column(ColumnDef::int(Kind::Household).with_default(40.0)).unwrap();
    let unwritten = town.save();
    assert!(unwritten.len() < before + 60);
    all.iter().for_each(|&home| town.set_number(home, rent, 1.0).unwrap());
    town.write_column(rent, None, &[40.0; 5000]).unwrap();
    assert!(town.save() == unwritten);
}

#[test]
fn a_table_of_the_citys_is_read_written_saved_and_hashed_whole() {
    let mut town = Town::default();
    let prices =
        town.define_column(ColumnDef::real(None).with_length(300).with_default(1.0)).unwrap();
    let (before, hash, mut values) = (town.snapshot(), town.hash(), vec![1.0; 300]);
    values[299] = 2.5;
    town.write_column(prices, None, &values).unwrap();
    assert_ne!(town.hash(), hash);
    assert_eq!(town.changed_since(&before, Kind::Column), [prices.into()]);
    assert_eq!(City::load(&town.save()).unwrap().read_column(prices, None), Ok(values));

    let shorter = ColumnDef::real(None).with_length(299);
    assert_eq!(town.refused(|it| it.write_column(prices, None, &[0.0; 301])), "too_many_values");
    assert_eq!(
        town.refused(|it| it.redefine(&[Redefinition::Column(prices, shorter)])),
        "values_do_not_fit"
    );
    assert_eq!(town.refused(|it| it.define_column(shorter.with_length(0))), "out_of_range");
    assert_eq!(
        town.refused(|it| it.define_column(ColumnDef::int(Kind::Node).with_length(2))),
        "no_length"
    );
}

#[test]
fn matching_passes_over_those_who_break_a_columns_gap() {
    let clan = ColumnDef::int(Kind::Citizen).with_least_gap(1.0);
    let height = ColumnDef::real(Kind::Citizen).with_most_gap(0.25);
    // The cells of a woman and of two men, and which of the men she gets.
    let cases = [
        (clan, [3.0, 3.0, 4.0], Some(2)),
        (clan, [3.0, 3.0, 3.0], None),
        (clan, [0.0, 0.0, 4.0], Some(1)),
        (height, [1.5, 2.0, 1.75], Some(2)),
    ];
    for (def, cells, wanted) in cases {
        let mut town = Town::default();
        let (mut settings, column) = (town.settings(), town.define_column(def).unwrap());
        (settings.partner_search.rate, settings.partner_search.same, settings.partner_search.any) =
            (1.0, 0.0, 0.0);
        town.set_settings(settings).unwrap();
        let people = [Sex::Female, Sex::Male, Sex::Male]
            .map(|sex| town.family(HouseholdDef::default(), &[(Age::Adult, sex)]).1[0]);
        people.iter().zip(cells).for_each(|(&it, cell)| town.set_number(it, column, cell).unwrap());
        town.days(1.0);
        settings.matching.enabled = true;
        town.set_settings(settings).unwrap();
        town.days(1.0);
        let home = |place: usize| town.citizen(people[place]).unwrap().household;
        assert_eq!((1..3).find(|&it| home(it) == home(0)), wanted, "{cells:?}");
    }
    assert_eq!(
        Town::default().refused(|it| it.define_column(ColumnDef::int(None).with_least_gap(1.0))),
        "no_gap"
    );
}

#[test]
fn an_index_gives_its_thing_while_that_is_there() {
    let mut town = Town::default();
    let [first, second] = homes(&mut town);
    town.remove(first).unwrap();
    assert_eq!(
        [0, 1, 2].map(|it| town.at_index(Kind::Household, it)),
        [None, Some(second.into()), None]
    );
    assert_eq!(town.index_count(Kind::Household), 2);
}
