//! The plugin in an app: pace, messages, links and order.

use bevy_app::{App, FixedUpdate};
use bevy_ecs::prelude::*;
use burgh_bevy::burgh::{City, Command, Error, EventKind, HouseholdDef, Id, Kind, StatId};
use burgh_bevy::*;

fn world() -> World {
    let mut app = App::new();
    app.add_plugins(BurghPlugin { seed: 7 });
    std::mem::take(app.world_mut())
}

fn step(world: &mut World) -> &Simulation {
    world.run_schedule(FixedUpdate);
    world.resource()
}

fn messages<M: Message>(world: &mut World) -> Vec<M> {
    world.resource_mut::<Messages<M>>().drain().collect()
}

fn order_node(world: &mut World, key: u64, x: f64) -> Entity {
    let entity = world.spawn_empty().id();
    world.resource_mut::<Orders>().add(key, entity, Command::AddNode { x, y: 0.0 });
    entity
}

fn order_reserved(world: &mut World, key: u64) -> Entity {
    let entity = world.entity_allocator().alloc();
    world.resource_mut::<Orders>().add(key, entity, Command::AddNode { x: 0.0, y: 0.0 });
    entity
}

fn node(world: &mut World) -> (Entity, Id) {
    let entity = order_node(world, 0, 0.0);
    step(world);
    (entity, world.get::<CityId>(entity).unwrap().0)
}

#[test]
fn it_runs_at_its_pace_and_takes_orders_while_paused() {
    let mut world = world();
    assert_eq!(step(&mut world).tick(), 1);
    world.resource_mut::<Pace>().ticks_per_step = 50;
    assert_eq!(step(&mut world).tick(), 51);
    world.resource_mut::<Pace>().paused = true;
    order_node(&mut world, 0, 0.0);
    let city = step(&mut world);
    assert_eq!((city.tick(), city.count(Kind::Node)), (51, 1));
}

#[test]
fn events_become_messages_once() {
    let mut world = world();
    world.resource_mut::<Pace>().ticks_per_step = burgh::TICKS_PER_DAY;
    let mut city = world.resource_mut::<Simulation>();
    let mut settings = city.settings();
    (settings.wealth_support.enabled, settings.wealth_support.minimum) = (true, 10);
    city.set_settings(settings).unwrap();
    city.subscribe(&[EventKind::SupportPaid]);
    let household = city.add_household(HouseholdDef::default()).unwrap();
    city.add_citizen(household, burgh::CitizenDef::default()).unwrap();
    step(&mut world);
    step(&mut world);
    let events = messages(&mut world);
    let is_one_payment =
        matches!(events[..], [CityEvent(burgh::Event::SupportPaid { amount: 10, .. })]);
    assert!(is_one_payment, "{events:?}");
}

#[test]
fn despawning_removes_the_thing_and_unlinking_does_not() {
    let mut world = world();
    let [(gone, gone_id), (kept, kept_id)] = [node(&mut world), node(&mut world)];
    assert_eq!(world.resource::<Links>().entity(gone_id), Some(gone));
    world.despawn(gone);
    world.entity_mut(kept).remove::<CityId>();
    world.despawn(kept);
    let never = order_node(&mut world, 0, 0.0);
    world.despawn(never);
    assert!(step(&mut world).nodes().map(Id::from).eq([kept_id]));
    assert_eq!([gone_id, kept_id].map(|id| world.resource::<Links>().entity(id)), [None; 2]);
}

#[test]
fn an_entity_is_unlinked_when_its_thing_goes_or_is_taken() {
    let mut world = world();
    let (first, id) = node(&mut world);
    let second = world.spawn(CityId(id)).id();
    world.flush();
    world.despawn(first);
    assert!(step(&mut world).contains(id));
    world.resource_mut::<Simulation>().remove(id).unwrap();
    step(&mut world);
    let unlinked: Vec<Unlinked> = messages(&mut world);
    assert!(unlinked.iter().map(|it| (it.entity, it.id)).eq([(first, id), (second, id)]));
    assert_eq!(world.get::<CityId>(second), None);
}

#[test]
fn a_rewind_keeps_the_links_that_hold_and_forgets_what_was_waiting() {
    let mut world = world();
    let [(old, old_id), (despawned, _)] = [node(&mut world), node(&mut world)];
    let save = world.resource::<Simulation>().save();
    let (new, _) = node(&mut world);

    world.despawn(despawned);
    order_node(&mut world, 0, 0.0);
    order_node(&mut world, 1, 0.0);
    Simulation::rewind(&mut world, City::load(&save).unwrap());
    assert_eq!(world.get::<CityId>(new), None);
    assert_eq!(step(&mut world).count(Kind::Node), 2);
    assert_eq!(world.resource::<Links>().entity(old_id), Some(old));
}

#[test]
fn nothing_meant_for_the_old_city_reaches_another_with_the_same_ids() {
    let mut world = world();
    let [(linked, linked_id), (despawned, _)] = [node(&mut world), node(&mut world)];
    let reserved = order_reserved(&mut world, 0);
    step(&mut world);
    world.despawn(despawned);
    order_node(&mut world, 0, 0.0);

    let mut other = City::new(8);
    let ids = [1.0, 2.0, 3.0].map(|x| Id::from(other.add_node(x, 0.0).unwrap()));
    assert_eq!(ids[0], linked_id);
    Simulation::replace(&mut world, other);
    let unlinked: Vec<Unlinked> = messages(&mut world);
    assert!(unlinked.iter().map(|it| it.entity).eq([linked, reserved]));
    world.despawn(linked);
    world.spawn_empty_at(reserved).unwrap();
    assert!(step(&mut world).nodes().map(Id::from).eq(ids));
    assert_eq!(ids.map(|id| world.resource::<Links>().entity(id)), [None; 3]);
}

#[test]
fn messages_about_the_old_city_go_with_it() {
    for put in [Simulation::replace, Simulation::rewind] {
        let mut world = world();
        order_node(&mut world, 0, f64::NAN);
        step(&mut world);
        let citizen = Default::default();
        world.write_message(CityEvent(burgh::Event::SeekerAdded { tick: 0, citizen }));
        let waiting = |world: &World| {
            let events = world.resource::<Messages<CityEvent>>().len();
            (events, world.resource::<Messages<Refused>>().len())
        };
        assert_eq!(waiting(&world), (1, 1));
        put(&mut world, City::new(8));
        assert_eq!(waiting(&world), (0, 0));
    }
}

#[test]
fn a_city_put_in_place_before_the_plugin_stays() {
    let mut app = App::new();
    Simulation::replace(app.world_mut(), City::new(8));
    app.add_plugins(BurghPlugin { seed: 7 });
    assert_eq!(step(app.world_mut()).seed(), 8);
}

#[test]
fn an_order_for_a_reserved_entity_acts_at_once_and_links_it_later() {
    let mut world = world();
    let [kept, gone] = [0, 1].map(|key| order_reserved(&mut world, key));
    assert_eq!(step(&mut world).count(Kind::Node), 2);
    assert_eq!(step(&mut world).count(Kind::Node), 2);
    world.spawn_empty_at(kept).unwrap();
    world.spawn_empty_at(gone).unwrap().despawn();
    let left: Vec<Id> = step(&mut world).nodes().map(Id::from).collect();
    assert_eq!(left, [world.get::<CityId>(kept).unwrap().0]);
}

#[test]
fn a_clone_does_not_take_the_link() {
    let mut world = world();
    let (original, id) = node(&mut world);
    let clone = world.entity_mut(original).clone_and_spawn();
    assert_eq!(world.get::<CityId>(clone), None);
    world.despawn(clone);
    assert!(step(&mut world).contains(id));
    assert_eq!(world.resource::<Links>().entity(id), Some(original));
}

#[test]
fn the_order_of_orders_and_despawns_does_not_reach_the_city() {
    let replay = |order: [u64; 4]| {
        let mut world = world();
        world.resource_mut::<Simulation>().start_recording(100);
        let entities = order.map(|n| (n, order_node(&mut world, n / 2, n as f64)));
        step(&mut world);
        for (_, entity) in entities.into_iter().filter(|&(n, _)| n != 2) {
            world.despawn(entity);
        }
        assert_eq!(step(&mut world).count(Kind::Node), 1);
        world.resource_mut::<Simulation>().stop_recording().unwrap()
    };
    assert_eq!(replay([0, 1, 2, 3]), replay([3, 1, 2, 0]));
}

#[test]
fn refusals_become_messages() {
    let mut world = world();
    let stat = world.spawn(CityId(StatId::WEAR_RATE.into())).id();
    world.despawn(stat);
    let bad = order_node(&mut world, 0, f64::NAN);
    let twins = [order_node(&mut world, 1, 5.0), order_node(&mut world, 1, 5.0)];
    assert_eq!(step(&mut world).count(Kind::Node), 0);
    let refused: Vec<Refused> = messages(&mut world);
    assert!(refused.iter().map(|it| it.entity).eq([
        None,
        Some(bad),
        Some(twins[0]),
        Some(twins[1])
    ]));
    assert!(matches!(refused[1].error, Error::NotANumber { .. }));
}

#[test]
fn a_restore_puts_the_links_back_whatever_an_id_names_now() {
    let mut world = world();
    let [(kept, kept_id), (bereft, bereft_id), (despawned, despawned_id)] =
        [(); 3].map(|()| node(&mut world));
    let (before, hash) = (Simulation::snapshot(&mut world), world.resource::<Simulation>().hash());
    let (first, id) = node(&mut world);
    let with_first = Simulation::snapshot(&mut world);
    world.resource_mut::<Simulation>().remove(bereft_id).unwrap();
    world.despawn(despawned);
    step(&mut world);

    Simulation::restore(&mut world, &before);
    assert_eq!(world.resource::<Simulation>().hash(), hash);
    let id_of = |world: &World, entity| world.get::<CityId>(entity).map(|it| it.0);
    assert_eq!(
        [kept, bereft, first].map(|it| id_of(&world, it)),
        [Some(kept_id), Some(bereft_id), None]
    );
    assert!(messages::<Unlinked>(&mut world).iter().map(|it| it.entity).eq([first]));
    assert!(messages::<Orphaned>(&mut world).iter().map(|it| it.id).eq([despawned_id]));

    // On this branch, the same id names another node.
    let (second, same_id) = node(&mut world);
    assert_eq!(same_id, id);
    Simulation::restore(&mut world, &with_first);
    assert_eq!([first, second].map(|it| id_of(&world, it)), [Some(id), None]);
    assert_eq!(step(&mut world).count(Kind::Node), 4);
}

#[test]
fn among_thousands_of_links_a_cascade_and_a_merge_unlink_just_theirs() {
    let mut world = world();
    let mut family = || {
        let mut city = world.resource_mut::<Simulation>();
        let home = city.add_household(HouseholdDef::default()).unwrap();
        let member = city.add_citizen(home, burgh::CitizenDef::default()).unwrap();
        (home, [home.into(), member.into()].map(|id| world.spawn(CityId(id)).id()))
    };
    let families: Vec<_> = (0..1000).map(|_| family()).collect();
    step(&mut world);
    world.despawn(families[7].1[0]);
    world.resource_mut::<Simulation>().merge_households(families[8].0, families[9].0).unwrap();
    step(&mut world);
    let unlinked: Vec<Unlinked> = messages(&mut world);
    assert!(unlinked.iter().map(|it| it.entity).eq([families[9].1[0], families[7].1[1]]));
}

#[test]
fn a_whole_order_is_answered_with_its_ids_and_its_inverse() {
    let mut world = world();
    let nodes = [1.0, 2.0].map(|x| Command::AddNode { x, y: 0.0 });
    world.resource_mut::<Orders>().give_undoable(5, nodes);
    let made: Vec<_> = step(&mut world).nodes().map(Some).collect();
    let [Done { key: 5, outcomes, inverse: Some(inverse), .. }] = &messages(&mut world)[..] else {
        panic!()
    };
    assert!(made.len() == 2 && outcomes.iter().map(|it| it.id()).eq(made));

    world.resource_mut::<Orders>().give_all(6, inverse.clone());
    assert_eq!(step(&mut world).count(Kind::Node), 0);
    assert!(matches!(messages(&mut world)[..], [Done { key: 6, inverse: None, .. }]));
}
