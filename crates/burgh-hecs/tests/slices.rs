//! Slices stay even, and a round of firings visits each entity once.

use burgh_hecs::slices::{Schedule, chunks, due, put, slice_of, spawn};
use hecs::World;

#[test]
fn a_new_entity_fills_the_gap_that_a_despawn_left_among_its_kind() {
    let mut world = World::new();
    let numbers: Vec<_> = (0..32_u32).map(|n| spawn::<u32>(&mut world, (n,))).collect();
    assert!((0..).zip(&numbers).all(|(n, &it)| slice_of(&world, it) == Some(n % 16)));

    world.despawn(numbers[21]).unwrap();
    world.insert_one(numbers[2], "moves to another archetype").unwrap();
    let (number, flag) = (spawn::<u32>(&mut world, (7_u32,)), spawn::<bool>(&mut world, (true,)));
    let slices = [number, flag, numbers[2], numbers[21]].map(|it| slice_of(&world, it));
    assert_eq!(slices, [Some(5), Some(0), Some(2), None]);
}

#[test]
fn sixteen_firings_visit_every_entity_once() {
    let mut world = World::new();
    for _ in 0..50 {
        spawn::<u32>(&mut world, (0_u32,));
        spawn::<u32>(&mut world, (0_u32, 'x'));
    }
    let schedule = Schedule::new(8, 3).unwrap();
    for chunk in (0..16 * 8).flat_map(|tick| due(&world, schedule, tick)) {
        chunk.column_mut::<u32>().unwrap().iter_mut().for_each(|visits| *visits += 1);
    }
    assert_eq!(world.query_mut::<&u32>().into_iter().collect::<Vec<_>>(), [&1; 100]);
}

#[test]
fn a_respawned_entity_is_put_back_into_one_slice() {
    let mut world = World::new();
    let entity = spawn::<u32>(&mut world, (0_u32,));
    world.despawn(entity).unwrap();
    assert!(put(&mut world, entity, 9).is_err());
    world.spawn_at(entity, (0_u32,));
    [9, 3].into_iter().for_each(|slice| put(&mut world, entity, slice).unwrap());
    assert_eq!(slice_of(&world, entity), Some(9));
    assert_eq!(chunks(&world, 3).count(), 0);
}
