//! Two peers on the `ggrs` crate, over a slow socket in memory. All of the game's state is in the city, so
//! saving a frame is a snapshot, and loading one is a restore.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use burgh::*;
use ggrs::{
    Config, DesyncDetection, GgrsEvent, GgrsRequest, InputStatus, Message, NonBlockingSocket,
    P2PSession, PlayerType, PredictDefault, SessionBuilder, SessionState,
};

type Fallible<T = ()> = Result<T, Box<dyn std::error::Error>>;

const TICKS_PER_FRAME: u64 = 256;
const FRAMES: i32 = 300;
const MOOD: Schedule = Schedule::new(256, 1).unwrap();
const ROAD_PRICE: f64 = 100.0;

struct Session;

impl Config for Session {
    /// How far east the player builds a road, in hundreds of metres; 0 for nothing.
    type Input = u8;
    type InputPredictor = PredictDefault;
    type State = Snapshot;
    type Address = usize;
}

/// The ids are fixed before the session starts, so they are no state.
struct Game {
    city: City,
    square: NodeId,
    treasury: ColumnId,
    happiness: ColumnId,
    rollbacks: u32,
    /// The whole hash after each frame, for the checks at the end.
    hashes: Vec<u64>,
}

impl Game {
    fn new() -> Result<Self, Error> {
        let mut city = City::new(7);
        let treasury = city.define_column(ColumnDef::int(None).with_default(5000.0))?;
        let happiness = city.define_column(ColumnDef::int(Kind::Household).with_default(50.0))?;
        let square = city.add_node(0.0, 0.0)?;
        for _ in 0..100 {
            city.add_household(HouseholdDef::default().with_node(square))?;
        }
        Ok(Self { city, square, treasury, happiness, rollbacks: 0, hashes: Vec::new() })
    }

    fn serve(&mut self, requests: Vec<GgrsRequest<Session>>) -> Result<(), Error> {
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    let checksum = self.city.sync_hash(frame as u64);
                    cell.save(frame, Some(self.city.snapshot()), Some(checksum.into()));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    self.city.restore(&cell.load().expect("ggrs loads only what was saved"));
                    self.rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => self.advance(&inputs)?,
            }
        }
        Ok(())
    }

    fn advance(&mut self, inputs: &[(u8, InputStatus)]) -> Result<(), Error> {
        for &(east, _) in inputs.iter().filter(|input| input.0 > 0) {
            let mut order = Order::new();
            let end = order.push(Command::AddNode { x: f64::from(east) * 100.0, y: 0.0 }).id();
            order.push(Command::AddRoad {
                road: RoadDef::default().with_street(Street::new(self.square, end)),
            });
            order.push(Command::AddNumber {
                thing: Id::CITY,
                column: self.treasury,
                amount: -ROAD_PRICE,
            });
            self.city.apply_all(&order)?;
        }
        let (happiness, roads) = (self.happiness, i64::from(self.city.count(Kind::Road)));
        self.city.advance_with(TICKS_PER_FRAME, &[MOOD], |city, schedule| {
            city.run_system(schedule, |chunk: &Chunk<HouseholdId>| {
                for (mood, roll) in chunk.write::<i64>(happiness)?.iter_mut().zip(chunk.rolls(0)) {
                    *mood += roads - i64::from(roll % 16);
                }
                Ok(())
            })
        })?;
        self.hashes.truncate((self.city.tick() / TICKS_PER_FRAME) as usize - 1);
        self.hashes.push(self.city.hash());
        Ok(())
    }
}

/// What a player does on a frame.
fn input(player: usize, frame: i32) -> u8 {
    if frame % [20, 30][player] == 10 { player as u8 + 1 } else { 0 }
}

/// The messages on their way to each peer, with the frames that each has yet to travel.
type Wires = Arc<Mutex<[VecDeque<(u32, Message)>; 2]>>;

struct Socket {
    own: usize,
    wires: Wires,
}

impl NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &Message, &peer: &usize) {
        self.wires.lock().unwrap()[peer].push_back((6, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let wire = &mut self.wires.lock().unwrap()[self.own];
        wire.iter_mut().for_each(|(delay, _)| *delay -= 1);
        let arrived = wire.iter().take_while(|(delay, _)| *delay == 0).count();
        wire.drain(..arrived).map(|(_, message)| (1 - self.own, message)).collect()
    }
}

fn join(own: usize, wires: &Wires) -> Fallible<(P2PSession<Session>, Game)> {
    let session = SessionBuilder::new()
        .with_desync_detection_mode(DesyncDetection::On { interval: 1 })
        .with_disconnect_timeout(Duration::from_secs(3600))
        .add_player(PlayerType::Local, own)?
        .add_player(PlayerType::Remote(1 - own), 1 - own)?
        .start_p2p_session(Socket { own, wires: wires.clone() })?;
    Ok((session, Game::new()?))
}

/// Plays until both peers have heard all of the first frames. Returns their games, and the desyncs that ggrs saw.
fn play(mut peers: [(P2PSession<Session>, Game); 2]) -> Fallible<([Game; 2], usize)> {
    let mut desyncs = 0;
    while peers.iter().any(|(session, _)| session.current_frame() < FRAMES + 20) {
        for (player, (session, game)) in peers.iter_mut().enumerate() {
            session.poll_remote_clients();
            desyncs += session
                .events()
                .filter(|it| matches!(it, GgrsEvent::DesyncDetected { .. }))
                .count();
            if session.current_state() == SessionState::Running {
                let frame = session.current_frame();
                session.add_local_input(
                    player,
                    if frame < FRAMES { input(player, frame) } else { 0 },
                )?;
                game.serve(session.advance_frame()?)?;
            }
        }
    }
    Ok((peers.map(|(_, game)| game), desyncs))
}

/// The game that the inputs give with no network at all.
fn alone() -> Result<Game, Error> {
    let mut game = Game::new()?;
    for frame in 0..FRAMES {
        game.advance(&[0, 1].map(|player| (input(player, frame), InputStatus::Confirmed)))?;
    }
    Ok(game)
}

fn main() -> Fallible {
    let wires = Wires::default();
    let (games, desyncs) = play([join(0, &wires)?, join(1, &wires)?])?;
    let expected = alone()?;
    for game in &games {
        assert!(desyncs == 0 && game.rollbacks > 0 && game.hashes.starts_with(&expected.hashes));
        // One player has built 15 roads, and the other 10.
        assert_eq!(game.city.number(Id::CITY, game.treasury)?, 5000.0 - 25.0 * ROAD_PRICE);
    }
    println!(
        "The peers rolled back {} and {} times, and agree on every frame.",
        games[0].rollbacks, games[1].rollbacks
    );
    Ok(())
}

#[test]
fn two_peers_end_as_one_player_would() {
    main().unwrap();
}

#[test]
fn ggrs_sees_a_cell_in_which_the_peers_differ() -> Fallible {
    let wires = Wires::default();
    let mut peers = [join(0, &wires)?, join(1, &wires)?];
    let game = &mut peers[1].1;
    game.city.add_number(Id::CITY, game.treasury, 1.0)?;
    assert!(play(peers)?.1 > 0);
    Ok(())
}

#[test]
fn a_sync_test_session_finds_nothing_that_a_snapshot_lacks() -> Fallible {
    let mut session =
        SessionBuilder::<Session>::new().with_check_distance(7).start_synctest_session()?;
    let mut game = Game::new()?;
    for frame in 0..FRAMES {
        (0..2).try_for_each(|player| session.add_local_input(player, input(player, frame)))?;
        game.serve(session.advance_frame()?)?;
    }
    assert!(game.rollbacks > 250);
    assert_eq!(game.hashes, alone()?.hashes);
    Ok(())
}
