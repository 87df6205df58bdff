//! One sliced system of a game's own over every citizen: on the city's columns, and on bare arrays.

use burgh::{Age, Chunk, CitizenId, City, ColumnDef, Dice, Kind, Schedule, TICKS_PER_DAY};
use serde_json::{Value, json};

use crate::stopwatch::milliseconds;

/// Each citizen is visited sixteen times a day.
const MOOD: Schedule = Schedule::new(1024, 1).unwrap();
const WHIMS: u32 = 0;
const DAYS: usize = 9;

/// A mood drifts towards what goes with its age, by a whim of the moment.
#[inline(always)]
fn drift(mood: i64, age: i64, roll: u32) -> i64 {
    mood + ((age * 250 - mood) >> 3) + i64::from(roll >> 28) - 8
}

/// The milliseconds of the quickest day, in which `fire` runs on each firing. The ticks between are not timed.
fn quickest_day(city: &mut City, mut fire: impl FnMut(&mut City)) -> f64 {
    let mut day = || {
        let mut spent = 0.0;
        let timed = |city: &mut City, _| {
            spent += milliseconds(|| fire(city)).0;
            Ok::<_, ()>(())
        };
        city.advance_with(TICKS_PER_DAY, &[MOOD], timed).unwrap();
        spent
    };
    (0..DAYS).map(|_| day()).fold(f64::INFINITY, f64::min)
}

/// `bytes_held` tells what the program has from the allocator.
pub fn measure(start: &City, bytes_held: impl Fn() -> usize) -> Value {
    let (mut city, mut other) = (start.clone(), start.clone());
    let mood = city.define_column(ColumnDef::int(Kind::Citizen).with_default(500.0)).unwrap();
    let system = |city: &mut City| {
        let visit = |chunk: &Chunk<CitizenId>| {
            let (ages, mut moods) = (chunk.ages(), chunk.write::<i64>(mood)?);
            for ((mood, &age), roll) in moods.iter_mut().zip(&*ages).zip(chunk.rolls(WHIMS)) {
                *mood = drift(*mood, age.into(), roll);
            }
            Ok(())
        };
        city.run_system(MOOD, visit).unwrap();
    };
    let day_ms = quickest_day(&mut city, system);

    // The arrays lie slice by slice too, and have a byte for an age.
    let mut slices = vec![(Vec::<u8>::new(), Vec::<i64>::new()); 16];
    for id in other.all::<CitizenId>() {
        let ((ages, moods), citizen) =
            (&mut slices[id.index() as usize % 16], other.citizen(id).unwrap());
        let age = [Age::Child, Age::Teen, Age::Adult, Age::Elderly]
            .iter()
            .position(|&it| it == citizen.age);
        let is_living = !citizen.dead && citizen.status == burgh::Status::Live;
        ages.resize(id.index() as usize / 16, 0);
        ages.push(age.filter(|_| is_living).map_or(0, |it| it as u8 + 1));
        moods.resize(ages.len(), 500);
    }
    let bare_day_ms = quickest_day(&mut other, |city| {
        let (dice, slice) = (
            Dice::new(city.seed(), 1 << 32 | u64::from(WHIMS), city.tick()),
            MOOD.slice(city.tick()),
        );
        let (ages, moods) = &mut slices[usize::from(slice)];
        for (place, (mood, &age)) in moods.iter_mut().zip(&*ages).enumerate() {
            *mood = drift(*mood, age.into(), dice.roll(place as u64 * 16 + u64::from(slice)));
        }
    });
    for id in city.all::<CitizenId>() {
        let index = id.index() as usize;
        assert_eq!(city.number(id, mood), Ok(slices[index % 16].1[index / 16] as f64));
    }

    let bytes_of = |snapshot| {
        let with_snapshot = bytes_held();
        drop(snapshot);
        with_snapshot - bytes_held()
    };
    let before_firing = city.snapshot();
    system(&mut city);
    let pages = bytes_of(before_firing) - bytes_of(city.snapshot());
    json!({ "day_ms": day_ms, "bare_day_ms": bare_day_ms, "snapshot_megabytes": pages as f64 / 1e6 })
}
