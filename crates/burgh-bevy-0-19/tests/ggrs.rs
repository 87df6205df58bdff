//! The plugin under `bevy_ggrs`, whose `SyncTestSession` rolls back on every frame. `cargo xtask hosts bevy` runs it.

use std::collections::BTreeMap;
use std::time::Duration;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{LoadWorld, LocalInputs, RollbackFrameCount, SaveWorld};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use burgh_bevy::burgh::{ColumnDef, ColumnId, Command, HouseholdDef, Id, Kind};
use burgh_bevy::{BurghPlugin, CityFrame, CityId, CityStep, Links, Orders, Pace, Simulation};

type Config = GgrsConfig<u8, usize>;

/// The frame on which an entity was spawned.
#[derive(Component, Clone, Copy)]
struct Born(i32);

/// The whole hash after each frame, every time that it was played; and the mismatches that ggrs reported.
#[derive(Resource, Default)]
struct Seen(BTreeMap<i32, Vec<u64>>, usize);

fn read_inputs(mut commands: Commands, frame: Res<RollbackFrameCount>) {
    commands
        .insert_resource(LocalInputs::<Config>([(0, (frame.0 % 3) as u8)].into_iter().collect()));
}

/// It runs after the step, so all that it does waits over the end of the frame, and must be in the snapshot.
fn play(
    mut commands: Commands,
    mut orders: ResMut<Orders>,
    city: Res<Simulation>,
    frame: Res<RollbackFrameCount>,
    inputs: Res<PlayerInputs<Config>>,
    homes: Query<(Entity, &Born, &CityId)>,
) {
    let rent: ColumnId = city.find("rent").unwrap();
    if inputs[0].0 > 0 {
        let home = commands.spawn((Born(frame.0), Rollback)).id();
        orders.add(0, home, Command::AddHousehold { household: HouseholdDef::default() });
    }
    for (entity, &Born(born), &CityId(thing)) in &homes {
        match frame.0 - born {
            4 => commands.entity(entity).despawn(),
            _ => orders.give(
                thing.to_bits(),
                Command::AddNumber { thing, column: rent, amount: born.into() },
            ),
        }
    }
}

fn note(city: Res<Simulation>, frame: Res<RollbackFrameCount>, mut seen: ResMut<Seen>) {
    seen.0.entry(frame.0).or_default().push(city.hash());
}

fn game(check_distance: usize) -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, GgrsPlugin::<Config>::default()));
    app.add_plugins(BurghPlugin { seed: 7 }.in_schedule(GgrsSchedule))
        .rollback_immutable_component_with_copy::<CityId>()
        .rollback_resource_with_clone::<CityFrame>()
        .checksum_resource_with_hash::<CityFrame>()
        .update_resource_with_map_entities::<CityFrame>()
        .add_systems(SaveWorld, CityFrame::save.before(SaveWorldSystems::Checksum))
        .add_systems(LoadWorld, CityFrame::load.after(LoadWorldSystems::Mapping));

    let session = SessionBuilder::<Config>::new()
        .with_num_players(1)
        .unwrap()
        .with_check_distance(check_distance);
    app.rollback_component_with_copy::<Born>()
        .init_resource::<Seen>()
        .insert_resource(Session::SyncTest(session.start_synctest_session().unwrap()))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(17)))
        .add_observer(|_: On<SyncTestMismatch>, mut seen: ResMut<Seen>| seen.1 += 1)
        .add_systems(ReadInputs, read_inputs)
        .add_systems(GgrsSchedule, (play, note).chain().after(CityStep));
    app.world_mut().resource_mut::<Pace>().ticks_per_step = 100;
    let mut city = app.world_mut().resource_mut::<Simulation>();
    let rent = city.define_column(ColumnDef::int(Kind::Household)).unwrap();
    city.set_name(rent, "rent").unwrap();
    app
}

#[test]
fn a_game_that_rolls_back_on_every_frame_is_the_game_that_never_does() {
    let [mut straight, mut rolled] = [0, 6].map(game);
    (0..60).for_each(|_| [&mut straight, &mut rolled].into_iter().for_each(App::update));
    let [expected, seen] = [&straight, &rolled].map(|app| app.world().resource::<Seen>());
    assert_eq!((seen.0.len(), seen.1), (expected.0.len(), 0));
    assert!(seen.0[&30].len() > 5);
    for (frame, hashes) in &seen.0 {
        assert!(hashes.iter().all(|&hash| hash == expected.0[frame][0]), "frame {frame}");
    }

    let world = rolled.world_mut();
    let linked: Vec<_> =
        world.query::<(Entity, &CityId)>().iter(world).map(|(entity, id)| (entity, id.0)).collect();
    assert!(linked.len() > 1);
    for (entity, id) in linked {
        assert!(
            world.resource::<Simulation>().contains(id)
                && world.resource::<Links>().entity(id) == Some(entity)
        );
    }
}

#[test]
fn ggrs_sees_state_that_is_kept_outside_the_city() {
    let mut app = game(6);
    let treasury =
        app.world_mut().resource_mut::<Simulation>().define_column(ColumnDef::int(None)).unwrap();
    let count = move |mut city: ResMut<Simulation>, mut runs: Local<u32>| {
        *runs += 1;
        city.set_number(Id::CITY, treasury, (*runs).into()).unwrap();
    };
    app.add_systems(GgrsSchedule, count.before(CityStep));
    (0..20).for_each(|_| app.update());
    assert!(app.world().resource::<Seen>().1 > 0);
}
