//! The game's own sliced systems.

use burgh::*;
use burgh_tests::town::Town;

/// Sixteen firings a day.
const DAILY: Schedule = Schedule::new(16_384, 3).unwrap();

/// So many that a slice has several chunks. Each has as much money as its index, and every seventh is gone.
fn households() -> (Town, ColumnId) {
    let mut town = Town::with(|settings| settings.wealth_support.enabled = false);
    let add = |money| town.add_household(HouseholdDef::default().with_money(money)).unwrap();
    let all: Vec<_> = (0..40_000).map(add).collect();
    all.into_iter().step_by(7).for_each(|home| town.remove(home).unwrap());
    let owed = town.define_column(ColumnDef::int(Kind::Household).with_default(5.0)).unwrap();
    (town, owed)
}

fn charge(city: &mut City, owed: ColumnId) -> Result<(), Error> {
    city.run_system(DAILY, |chunk: &Chunk<HouseholdId>| {
        let (money, mut owed) = (chunk.read::<i64>(ColumnId::MONEY)?, chunk.write::<i64>(owed)?);
        for ((owed, money), roll) in owed.iter_mut().zip(&*money).zip(chunk.rolls(1)) {
            *owed += 10 * money + i64::from(roll % 10);
        }
        Ok(())
    })
}

#[test]
fn a_round_visits_each_thing_once_and_leaves_nothing_in_vacant_places() {
    let (mut town, owed) = households();
    town.advance_with(TICKS_PER_DAY, &[DAILY], |city, _| charge(city, owed)).unwrap();
    let mut last_digits = [0; 10];
    for home in town.all::<HouseholdId>() {
        let added = town.number(home, owed).unwrap() as u32 - 5;
        assert_eq!(added / 10, home.index());
        last_digits[added as usize % 10] += 1;
    }
    assert!(last_digits.iter().all(|count| (3100..3800).contains(count)), "{last_digits:?}");
    let new = town.add_household(HouseholdDef::default()).unwrap();
    assert_eq!((new.index() % 7, town.number(new, owed)), (0, Ok(5.0)));
    town.check_invariants().unwrap();
}

#[test]
fn one_bulk_read_and_one_bulk_write_do_the_same() {
    let ((mut town, owed), (mut other, _)) = (households(), households());
    town.advance_with(TICKS_PER_DAY, &[DAILY], |city, _| charge(city, owed)).unwrap();
    let in_bulk = |city: &mut City, schedule: Schedule| {
        let slice = Some(schedule.slice(city.tick()).into());
        let money = city.read_column(ColumnId::MONEY, slice)?;
        let rolls = city.roll_dice(Kind::Household, slice, 1)?;
        let new =
            money.iter().zip(rolls).map(|(money, roll)| 5.0 + 10.0 * money + f64::from(roll % 10));
        city.write_column(owed, slice, &new.collect::<Vec<_>>())
    };
    other.advance_with(TICKS_PER_DAY, &[DAILY], in_bulk).unwrap();
    assert_eq!(town.diff(&other, 3), []);
}

#[test]
fn a_replay_needs_no_code_of_the_games_and_a_recording_changes_no_result() {
    let ((mut town, owed), (mut unrecorded, _)) = (households(), households());
    town.start_recording(TICKS_PER_DAY / 4);
    for town in [&mut town, &mut unrecorded] {
        town.advance_with(TICKS_PER_DAY, &[DAILY], |city, _| charge(city, owed)).unwrap();
    }
    let replay = Replay::from_bytes(&town.stop_recording().unwrap().to_bytes()).unwrap();
    assert_eq!(replay.verify().unwrap().diff(&unrecorded, 3), []);
}

#[test]
fn a_system_that_fails_half_way_has_written_nothing() {
    let (mut town, owed) = households();
    let (before, mut chunks) = (town.save(), 0);
    let result = town.run_system(DAILY, |chunk: &Chunk<HouseholdId>| {
        chunk.write::<i64>(owed)?.fill(9);
        chunks += 1;
        if chunks == 2 { chunk.read::<Real>(owed).map(drop) } else { Ok(()) }
    });
    assert_eq!(result.unwrap_err().code(), "other_type");
    assert!(town.save() == before);

    let mut refused = |visit: &dyn Fn(&Chunk<HouseholdId>) -> Result<(), Error>| {
        town.refused(|town| town.run_system(DAILY, visit))
    };
    assert_eq!(refused(&|it| it.write::<i64>(ColumnId::MONEY).map(drop)), "read_only");
    assert_eq!(refused(&|it| it.read::<i64>(ColumnId::AGE).map(drop)), "other_kind");
    assert_eq!(refused(&|it| it.read::<Option<RoadId>>(ColumnId::HOME).map(drop)), "other_type");
    let twice =
        |it: &Chunk<HouseholdId>| it.write::<i64>(owed).and(it.write::<i64>(owed)).map(drop);
    assert_eq!(refused(&twice), "written_twice");
}

#[test]
fn a_system_reads_and_writes_reals_and_references() {
    let mut town = Town::still();
    let (nodes, roads) = town.row(0.0, 2);
    let gone = town.add_node(0.0, 9.0).unwrap();
    town.remove(gone).unwrap();
    town.wear(roads[1], 2.5);
    let bumps = town.define_column(ColumnDef::real(Kind::Road)).unwrap();
    let booth = town.define_column(ColumnDef::reference(Kind::Road, Kind::Node)).unwrap();
    let visit = |chunk: &Chunk<RoadId>| {
        let wear = chunk.read::<Real>(ColumnId::WEAR)?;
        let (mut bumps, mut booths) = (chunk.write::<Real>(bumps)?, chunk.write(booth)?);
        for (place, road) in chunk.ids().enumerate() {
            bumps[place] = wear[place] * 2;
            booths[place] = Some(if road == Some(roads[1]) { nodes[2] } else { gone });
        }
        Ok(())
    };
    town.advance_with(TICKS_PER_DAY, &[DAILY], |city, it| city.run_system(it, visit)).unwrap();
    assert_eq!(town.read_column(bumps, None), Ok(vec![0.0, 5.0]));
    assert_eq!(town.read_column(booth, None), Ok(vec![-1.0, 2.0]));
    town.remove(nodes[2]).unwrap();
    assert_eq!(town.reference(roads[1], booth), Ok(None));
}

#[test]
fn schedules_fire_on_the_same_ticks_however_the_time_is_cut() {
    let schedules = [Schedule::new(8, 0).unwrap(), Schedule::new(4, 0).unwrap()];
    for steps in [&[16][..], &[0, 1, 3, 0, 4, 1, 7]] {
        let (mut city, mut fired) = (City::new(7), Vec::new());
        for &ticks in steps {
            let note = |city: &mut City, it| {
                fired.push((city.tick(), it == schedules[0]));
                Ok::<_, ()>(())
            };
            city.advance_with(ticks, &schedules, note).unwrap();
        }
        let expected = [(0, true), (0, false), (4, false), (8, true), (8, false), (12, false)];
        assert_eq!((city.tick(), &fired[..]), (16, &expected[..]));
    }
}

#[test]
fn what_a_chunk_reads_is_what_a_bulk_read_gives() {
    let mut town = Town::default();
    let ages = [Age::Child, Age::Teen, Age::Adult, Age::Elderly, Age::Adult];
    let members = ages.map(|age| (age, Sex::Female));
    let people: Vec<_> =
        (0..5000).flat_map(|_| town.family(HouseholdDef::default(), &members).1).collect();
    people[24_000..].iter().for_each(|&it| town.set_dead(it, true).unwrap());
    let skill = town.define_column(ColumnDef::real(Kind::Citizen).with_default(0.5)).unwrap();
    town.write_column(skill, None, &Vec::from_iter((0..20_000).map(f64::from))).unwrap();

    let mut seen = Vec::new();
    let visit = |chunk: &Chunk<CitizenId>| {
        let (ages, skills) = (chunk.ages(), chunk.read::<Real>(skill)?);
        assert!(
            chunk
                .read::<i64>(ColumnId::AGE)?
                .iter()
                .copied()
                .eq(ages.iter().map(|&it| i64::from(it)))
        );
        seen.extend(ages.iter().zip(&*skills).map(|(&age, skill)| (age, skill.to_num::<f64>())));
        Ok(())
    };
    town.run_system(DAILY, visit).unwrap();
    let expected = (0..25_000_u32).step_by(16).map(|index| {
        let age = if index < 24_000 { [1, 2, 3, 4, 3][index as usize % 5] } else { 0 };
        (age, if index < 20_000 { index.into() } else { 0.5 })
    });
    assert_eq!(seen, expected.collect::<Vec<_>>());
}
