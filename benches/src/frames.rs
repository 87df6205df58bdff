//! What a game with rollback pays in each frame, and what its overlays cost.

use std::collections::VecDeque;

use burgh::*;
use burgh_num::Dice;
use serde_json::{Value, json};

use crate::stopwatch::{least_milliseconds, median, milliseconds};

const TICKS_PER_FRAME: u64 = 64;
const COMMANDS_PER_FRAME: u64 = 100;
/// The frames that a rollback goes back, and so the snapshots that are kept.
const WINDOW: usize = 8;
const FRAMES: u64 = 101;

/// Players who are busy all over the city.
struct Players {
    households: Vec<HouseholdId>,
    roads: Vec<RoadId>,
    buildings: Vec<BuildingId>,
    parks: Vec<ParkId>,
}

impl Players {
    fn play_frame(&self, city: &mut City) {
        let dice = Dice::new(1, 400, city.tick());
        for number in 0..COMMANDS_PER_FRAME {
            let roll = dice.roll(number);
            let pick = |count: usize| roll as usize % count;
            let (household, road) =
                (self.households[pick(self.households.len())], self.roads[pick(self.roads.len())]);
            // A household that has merged since refuses, as it would in a game.
            _ = match number % 10 {
                0..3 => city.add_money(&[Money::new(household, 10)]),
                3 => city.set_goods(household, (roll % 1000).cast_signed()),
                4 => {
                    city.add_citizen(household, CitizenDef::new(Age::Child, Sex::Female)).map(drop)
                }
                5..7 => city.add_traffic(&[Traffic::new(road, 3)]),
                7 => city.repair(road, Some(0.1)),
                8 => city.set_efficiency(
                    self.buildings[pick(self.buildings.len())],
                    &[f64::from(50 + roll % 50) / 100.0],
                ),
                _ => city.set_renters(self.parks[pick(self.parks.len())], roll % 6),
            };
        }
        city.advance(TICKS_PER_FRAME);
    }
}

/// Medians over a hundred frames, but for the reads, which are the least of several runs.
pub fn measure(mut city: City, bytes_held: fn() -> usize) -> Value {
    let (households, roads) = (city.all::<HouseholdId>().collect(), city.roads().collect());
    let players = Players {
        households,
        roads,
        buildings: city.all::<BuildingId>().collect(),
        parks: city.all::<ParkId>().collect(),
    };
    let mut window = VecDeque::from([city.snapshot()]);
    let with_one = bytes_held();
    while window.len() < WINDOW {
        players.play_frame(&mut city);
        window.push_back(city.snapshot());
    }
    let window_megabytes = (bytes_held() as f64 - with_one as f64) / 1e6;

    let [mut snapshots, mut restores, mut plain_frames, mut rollbacks] = [const { Vec::new() }; 4];
    for frame in 0..FRAMES {
        // Taking a snapshot includes letting go of the oldest.
        let mut end_frame =
            |city: &mut City| window.pop_front().map(|_| window.push_back(city.snapshot()));
        players.play_frame(&mut city);
        snapshots.push(milliseconds(|| end_frame(&mut city)).0);
        plain_frames.push(
            milliseconds(|| {
                (players.play_frame(&mut city), end_frame(&mut city), city.sync_hash(frame))
            })
            .0,
        );
        players.play_frame(&mut city);
        restores.push(milliseconds(|| city.restore(&window[WINDOW - 1])).0);

        let roll_back = || {
            city.restore(&window[0]);
            window.clear();
            for _ in 0..WINDOW {
                players.play_frame(&mut city);
                window.push_back(city.snapshot());
                std::hint::black_box(city.sync_hash(frame));
            }
        };
        rollbacks.push(milliseconds(roll_back).0);
    }

    let sync_hashes: Vec<f64> =
        (0..1024).map(|round| least_milliseconds(2, || city.sync_hash(round))).collect();
    let mut overlay = vec![0.0; city.fill_wear(&mut []) as usize];
    players.play_frame(&mut city);
    let park = ParkDef::new(city.all::<ParkTypeId>().last().unwrap())
        .with_node(city.nodes().nth(12_345).unwrap());
    let first_what_if_ms = milliseconds(|| city.what_if(&[Command::AddPark { park }])).0;
    json!({
        "snapshot_ms": median(snapshots),
        "restore_ms": median(restores),
        "frame_ms": median(plain_frames),
        "rollback_ms": median(rollbacks),
        "eight_snapshots_megabytes": window_megabytes,
        "sync_hash_ms": sync_hashes.iter().sum::<f64>() / sync_hashes.len() as f64,
        "worst_sync_hash_ms": sync_hashes.iter().copied().fold(0.0, f64::max),
        "fill_wear_ms": least_milliseconds(9, || city.fill_wear(&mut overlay)),
        "worst_roads_ms": least_milliseconds(3, || city.worst(Kind::Road, 20)),
        "changed_roads_ms": least_milliseconds(3, || city.changed_since(&window[WINDOW - 1], Kind::Road)),
        "first_what_if_ms": first_what_if_ms,
        "what_if_ms": least_milliseconds(3, || city.what_if(&[Command::AddPark { park }])),
    })
}
