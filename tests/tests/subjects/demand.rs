//! Whom a service is for, and the load that they put on its sources.

use burgh::*;
use burgh_tests::town::{Town, giving};

fn home(town: &mut Town, node: NodeId, ages: &[Age]) -> (HouseholdId, Vec<CitizenId>) {
    let members: Vec<_> = ages.iter().map(|&age| (age, Sex::Female)).collect();
    town.family(HouseholdDef::default().with_node(node), &members)
}

/// A row of five nodes, with room for ten at the first, out to 400 m.
fn town_with(
    def: impl FnOnce(&mut Town) -> ServiceDef,
) -> (Town, Vec<NodeId>, ServiceId, BuildingId) {
    let mut town = Town::still();
    let (nodes, def) = (town.row(0.0, 4).0, def(&mut town));
    let service = town.define_service(def).unwrap();
    let source =
        town.build(giving(ServiceCoverage::new(service, 400.0, 1.0).with_capacity(10.0)), nodes[0]);
    (town, nodes, service, source)
}

#[test]
fn demand_is_weighed_by_the_same_falloff_as_supply_and_the_load_is_explained() {
    let (mut town, nodes, care, clinic) = town_with(|_| ServiceDef::default());
    for (node, people) in [(0, 10), (3, 40), (4, 500)] {
        home(&mut town, nodes[node], &vec![Age::Adult; people]);
    }
    town.days(0.01);
    assert_eq!(town.load_on(clinic, care), Ok(10.0 + 40.0 / 4.0));
    assert_eq!(town.doors(&nodes, care), [0.5, 0.375, 0.25, 0.125, 0.0]);

    let why = town.explain_load(clinic, care).unwrap();
    assert_eq!((why.demand, why.load, why.capacity, why.crowding), (50.0, 20.0, Some(10.0), 0.5));
    let doors = why.doors.iter().map(|it| (it.node, it.demand, it.distance, it.falloff));
    assert!(doors.eq([(nodes[0], 10.0, 0.0, 1.0), (nodes[3], 40.0, 300.0, 0.25)]));
    assert_eq!(town.load_on(clinic, ServiceId::PARKS), Ok(0.0));
    assert_eq!(town.load_on(nodes[0], care).unwrap_err().code(), "wrong_kind");
}

#[test]
fn mending_a_park_that_then_touches_a_crowd_does_not_lower_the_mean() {
    let mut town = Town::with(|it| it.parks.base_decay = 0);
    let [near, far] = town.places([(0.0, 0.0), (545.0, 0.0)]);
    town.join(near, far, 0.0);
    home(&mut town, near, &[Age::Adult; 100]);
    home(&mut town, far, &[Age::Adult; 900]);
    let def = ParkDef::new(town.garden).with_node(near).with_maintenance(2600);
    let park = town.add_park(def).unwrap();
    let mean = |town: &mut Town| {
        town.days(0.5);
        let doors = town.doors(&[near, far], ServiceId::PARKS);
        (1000.0 * (0.1 * doors[0] + 0.9 * doors[1])).round() / 1000.0
    };
    // Its range grows from 525 to 550 m, and its magnitude from 1.1 to 1.2, with room for a tenth of the town.
    assert_eq!(mean(&mut town), 0.11);
    town.repair(park, None).unwrap();
    assert_eq!(mean(&mut town), 0.12);
}

#[test]
fn a_school_follows_its_pupils_as_they_grow_move_and_die() {
    let pupils = Demand::default().with_child(1.0).with_teen(0.5);
    let (mut town, nodes, lessons, school) =
        town_with(|_| ServiceDef::default().with_demand(pupils));
    home(&mut town, nodes[0], &[Age::Elderly; 42]);
    let (class, children) = home(&mut town, nodes[0], &[Age::Child; 20]);
    let follows = |town: &mut Town, load: f64| {
        assert_eq!(town.load_on(school, lessons), Ok(load));
        town.days(0.13);
        assert_eq!(town.doors(&nodes[..1], lessons), [(1e7 / load.max(10.0)).round() / 1e6]);
    };
    follows(&mut town, 20.0);
    town.set_age(children[0], Age::Teen).unwrap();
    follows(&mut town, 19.5);
    town.set_dead(children[1], true).unwrap();
    follows(&mut town, 18.5);
    town.set_node(class, Some(nodes[1])).unwrap();
    follows(&mut town, 18.5 * 0.75);
    town.set_node(class, None).unwrap();
    follows(&mut town, 0.0);
    assert_eq!(town.people_off_network(), 19);
}

#[test]
fn a_demand_follows_its_column_however_that_is_written() {
    let mut used = ColumnId::default();
    let (mut town, nodes, water, well) = town_with(|town| {
        used = town.define_column(ColumnDef::int(Kind::Household).with_default(20.0)).unwrap();
        ServiceDef::default().with_demand(Demand::from_column(used))
    });
    let [first, second] = [(); 2].map(|()| home(&mut town, nodes[0], &[]).0);
    let follows = |town: &mut Town, load: f64| {
        assert_eq!((town.load_on(well, water), town.demand_at(first, water)), (Ok(load), Ok(load)));
        town.days(0.13);
        assert_eq!(town.doors(&nodes[..1], water), [10.0 / load]);
    };
    follows(&mut town, 40.0);
    town.set_number(second, used, -7.0).unwrap();
    follows(&mut town, 20.0);
    town.write_column(used, None, &[30.0, 50.0]).unwrap();
    follows(&mut town, 80.0);
    town.advance_with(16, &[Schedule::new(1, 0).unwrap()], |city, schedule| {
        city.run_system(schedule, |chunk: &Chunk<HouseholdId>| {
            chunk.write::<i64>(used).map(|mut cells| cells.fill(50))
        })
    })
    .unwrap();
    follows(&mut town, 100.0);
    town.destroy(second).unwrap();
    follows(&mut town, 50.0);

    let on_nodes = town.define_column(ColumnDef::real(Kind::Node).with_default(0.0)).unwrap();
    town.set_number(nodes[0], on_nodes, 12.5).unwrap();
    let def = ServiceDef::default().with_demand(Demand::from_column(on_nodes));
    town.redefine(&[Redefinition::Service(water, def)]).unwrap();
    follows(&mut town, 12.5);
    town.add_number(nodes[0], on_nodes, 12.5).unwrap();
    follows(&mut town, 25.0);
}

#[test]
fn a_column_that_is_a_demand_must_stay_fit_for_that() {
    let mut town = Town::default();
    let [homes, roads] =
        [Kind::Household, Kind::Road].map(|on| town.define_column(ColumnDef::int(on)).unwrap());
    let by = |column| ServiceDef::default().with_demand(Demand::from_column(column));
    for column in [roads, ColumnId::MONEY] {
        assert_eq!(town.refused(|it| it.define_service(by(column))), "not_a_demand");
    }
    let both = ServiceDef::default().with_demand(Demand::from_column(homes).with_child(1.0));
    assert_eq!(town.refused(|it| it.define_service(both)), "demand_twice");

    let service = town.define_service(by(homes)).unwrap();
    let moved = Redefinition::Column(homes, ColumnDef::int(Kind::Park));
    assert_eq!(town.refused(|it| it.redefine(std::slice::from_ref(&moved))), "not_a_demand");
    assert_eq!(town.refused(|it| it.retire(&[Retirement::unused(homes)])), "in_use");
    assert_eq!(town.refused(|it| it.retire(&[Retirement::new(homes, roads)])), "not_a_demand");
    town.redefine(&[moved, Redefinition::Service(service, ServiceDef::default())]).unwrap();
}
