//! Consequences as data: rules, and the chains and loops that they make with efficiency.

use burgh::*;
use burgh_tests::town::{Town, giving};

const ROUND: u64 = TICKS_PER_DAY / 8;
/// Nothing with no coverage, and all with 1.
const NEEDS: &[[f64; 2]] = &[[0.0, -1.0], [1.0, 0.0]];

fn service(town: &mut Town) -> ServiceId {
    town.define_service(ServiceDef::default().with_falloff(Falloff::None)).unwrap()
}

/// A building that gives one service, and whose efficiency follows another along a curve.
fn link(
    town: &mut Town,
    node: NodeId,
    (reads, curve): (ServiceId, &[[f64; 2]]),
    gives: ServiceId,
) -> BuildingId {
    let name = format!("output {}", town.count(Kind::Stat));
    let stat = town.define_stat(&name).unwrap();
    town.define_rule(RuleDef::new(reads, curve, stat, Mode::Relative)).unwrap();
    town.build(giving(ServiceCoverage::new(gives, 1e4, 1.0)).with_efficiency_stat(stat), node)
}

fn efficiency(city: &City, building: BuildingId) -> f64 {
    city.building(building).unwrap().efficiency
}

#[test]
fn a_rule_reads_the_worst_live_road_a_service_or_a_column_and_is_explained() {
    let mut town = Town::still();
    let (nodes, roads) = town.row(0.0, 2);
    let (value, noise) = (town.define_stat("value").unwrap(), service(&mut town));
    let view = town.define_column(ColumnDef::int(Kind::Node).with_default(1.0)).unwrap();
    let rules = [
        RuleDef::new(ColumnId::WEAR, &[[2.0, 0.0], [10.0, -0.5]], value, Mode::Relative),
        RuleDef::new(noise, &[[0.0, 0.0], [1.0, -8.0], [2.0, -10.0]], value, Mode::Absolute),
        RuleDef::new(view, &[[0.0, 0.0], [4.0, 20.0]], value, Mode::Absolute),
    ]
    .map(|it| town.define_rule(it).unwrap());
    town.build(giving(ServiceCoverage::new(noise, 150.0, 1.5)), nodes[0]);
    town.wear(roads[0], 6.0);
    town.wear(roads[1], 10.0);
    town.set_number(nodes[2], view, 9e15).unwrap();
    town.catch_up().unwrap();
    let pairs = |town: &Town| -> Vec<_> {
        nodes
            .iter()
            .map(|&it| town.local_modifier(it, value).unwrap())
            .map(|it| (it.absolute, it.relative))
            .collect()
    };
    assert_eq!(pairs(&town), [(-4.0, -0.25), (-4.0, -0.5), (20.0, -0.5)]);

    town.destroy(roads[1]).unwrap();
    assert_eq!(pairs(&town), [(-4.0, -0.25), (-4.0, -0.25), (20.0, 0.0)]);
    let why = town.explain_local_stat(nodes[1], value).unwrap();
    let sources = why.sources.iter().map(|it| (it.thing, it.strength, it.amount));
    assert!(sources.eq([
        (rules[0].into(), 6.0, -0.25),
        (rules[1].into(), 1.5, -9.0),
        (rules[2].into(), 1.0, 5.0)
    ]));
    assert!(!why.pending);

    town.configure(|it| it.coverage.enabled = false);
    assert_eq!(pairs(&town)[0], (5.0, -0.25));
}

#[test]
fn a_burst_main_stops_the_power_and_then_the_clinic_a_round_a_link() {
    let mut town = Town::still();
    let (nodes, roads) = town.row(0.0, 2);
    let [water, power, care] = [(); 3].map(|()| service(&mut town));
    town.build(giving(ServiceCoverage::new(water, 1e4, 1.0)), nodes[0]);
    // Against the order in which a round takes them, which is the slowest.
    let clinic = link(&mut town, nodes[2], (power, &[[0.0, -0.75], [1.0, 0.0]]), care);
    let station = link(&mut town, nodes[1], (water, NEEDS), power);
    town.set_efficiency(clinic, &[0.8]).unwrap();
    town.days(1.0);
    let state = |city: &City| {
        (
            efficiency(city, station),
            efficiency(city, clinic),
            city.coverage_at(nodes[2], care).unwrap() > 0.5,
        )
    };
    assert_eq!(state(&town), (1.0, 0.8, true));

    let burst = [Command::Destroy { thing: roads[0].into() }];
    assert_eq!(state(&town.what_if(&burst).unwrap()), (0.0, 0.2, false));
    town.apply_all(&burst).unwrap();
    let why = town.explain_building(station).unwrap().stat.unwrap();
    assert_eq!((why.value.relative, why.in_force.relative, why.pending), (-1.0, 0.0, true));
    town.advance(2 * ROUND);
    assert_eq!(state(&town), (0.0, 0.2, false));

    let why = town.explain_building(clinic).unwrap();
    let stat = why.stat.unwrap();
    assert_eq!((why.own_efficiency, stat.in_force.relative, why.efficiency), (0.8, -0.75, 0.2));
    assert_eq!((stat.sources[0].strength, stat.pending), (0.0, false));

    town.confirm(roads[0]).unwrap();
    town.advance(2 * ROUND);
    assert_eq!(state(&town), (1.0, 0.8, true));
}

#[test]
fn a_pump_and_a_power_station_that_need_each_other_start_however_long_the_spreading_takes() {
    let mut town =
        Town::with(|it| (it.coverage.search_budget, it.coverage.rounds_per_day) = (1, 256));
    let (nodes, _) = town.row(0.0, 40);
    let [water, power, noise] = [(); 3].map(|()| service(&mut town));
    let pair = [
        link(&mut town, nodes[0], (power, NEEDS), water),
        link(&mut town, nodes[9], (water, NEEDS), power),
    ];
    let dry = link(&mut town, nodes[5], (ServiceId::PARKS, NEEDS), noise);
    for _ in 0..400 {
        town.build(giving(ServiceCoverage::new(noise, 1e4, 1.0)), nodes[1]);
    }
    town.days(0.5);
    assert_eq!([pair[0], pair[1], dry].map(|it| efficiency(&town, it)), [1.0, 1.0, 0.0]);

    town.configure(|it| it.coverage.enabled = false);
    town.days(0.1);
    town.configure(|it| it.coverage.enabled = true);
    town.days(0.5);
    assert_eq!([pair[0], pair[1], dry].map(|it| efficiency(&town, it)), [1.0, 1.0, 0.0]);
}

#[test]
fn such_a_pair_starts_whichever_comes_first_and_whenever_and_a_preview_says_so() {
    for (wait, is_pump_first, as_previews) in [
        (60, true, false),
        (5000, false, false),
        (ROUND * 3 + 99, true, false),
        (ROUND * 2 + 200, false, false),
        (ROUND * 2, true, true),
    ] {
        let mut town = Town::still();
        let ([node], [water, power]) =
            (town.places([(0.0, 0.0)]), [(); 2].map(|()| service(&mut town)));
        let mut pair = [(power, water), (water, power)].map(|(reads, gives)| {
            let first = link(&mut town, node, (reads, NEEDS), gives);
            let def = BuildingDef::from(town.building(first).unwrap()).with_status(Status::Preview);
            town.remove(first).and_then(|()| town.add_building(def)).unwrap()
        });
        pair.rotate_left(usize::from(!is_pump_first));
        let [first, second] = pair.map(|it| Command::Confirm { thing: it.into() });
        if !as_previews {
            town.apply(first.clone()).unwrap();
        }
        town.advance(wait);
        let both = [first, second];
        let preview = town.what_if(&both).unwrap();
        town.apply_all(&both).unwrap();
        town.days(1.0);
        assert_eq!(
            [&preview, &*town].map(|city| pair.map(|it| efficiency(city, it))),
            [[1.0; 2]; 2],
            "after {wait}"
        );
    }
}

#[test]
fn a_loop_that_has_stopped_comes_back_only_if_a_curve_has_a_floor_and_previews_agree() {
    for (curve, after) in [(NEEDS, 0.0), (&[[0.0, -0.8], [0.9, 0.0]], 1.0)] {
        let mut town = Town::still();
        let ((nodes, roads), [water, power]) =
            (town.row(0.0, 1), [(); 2].map(|()| service(&mut town)));
        let pair = [
            link(&mut town, nodes[0], (power, curve), water),
            link(&mut town, nodes[1], (water, NEEDS), power),
        ];
        town.days(0.5);
        town.destroy(roads[0]).unwrap();
        town.days(0.5);
        town.confirm(roads[0]).unwrap();
        let preview = town.what_if(&[]).unwrap();
        town.days(2.0);
        assert_eq!(
            [&preview, &*town].map(|city| pair.map(|it| efficiency(city, it))),
            [[after; 2]; 2]
        );
    }
}

#[test]
fn a_new_building_that_gives_no_service_reads_its_stat_within_minutes() {
    let mut town = Town::still();
    let ([node], water) = (town.places([(0.0, 0.0)]), service(&mut town));
    town.define_rule(RuleDef::new(water, NEEDS, StatId::PARK_DECAY, Mode::Relative)).unwrap();
    town.advance(3000);
    let mill =
        town.build(BuildingTypeDef::default().with_efficiency_stat(StatId::PARK_DECAY), node);
    assert_eq!(town.explain_building(mill).unwrap().reads_from, Some(3000));
    town.advance(512);
    assert_eq!(efficiency(&town, mill), 0.0);

    let plain = town.define_building_type(BuildingTypeDef::default()).unwrap();
    town.set_building_type(mill, plain).unwrap();
    assert_eq!((efficiency(&town, mill), town.check_invariants()), (1.0, Ok(())));
}

#[test]
fn a_loop_that_never_settles_takes_a_step_each_round_and_a_preview_of_it_ends() {
    let mut town = Town::still();
    let ([node], smoke) = (town.places([(0.0, 0.0)]), service(&mut town));
    let works = link(&mut town, node, (smoke, &[[0.0, 0.0], [1.0, -1.0]]), smoke);
    town.advance(ROUND + ROUND / 2);
    let (mut loaded, mut steps) = (City::load(&town.save()).unwrap(), Vec::new());
    for _ in 0..6 {
        steps.push(efficiency(&town, works));
        town.advance(ROUND);
    }
    assert_eq!(steps, [0.0, 1.0, 0.0, 1.0, 0.0, 1.0]);
    loaded.advance(6 * ROUND);
    assert_eq!(loaded.hash(), town.hash());

    let preview = town.what_if(&[]).unwrap();
    town.catch_up().unwrap();
    assert_eq!(
        (preview.hash(), town.coverage_at(node, smoke)),
        (town.hash(), Ok(efficiency(&town, works)))
    );
}

#[test]
fn catching_up_follows_a_chain_for_as_many_links_as_its_limit_says() {
    let mut town = Town::still();
    let [node] = town.places([(0.0, 0.0)]);
    let services: Vec<_> = (0..limits::CATCH_UP_ROUNDS + 2).map(|_| service(&mut town)).collect();
    // Each needs the next, so a round takes them in the slowest order.
    let links: Vec<_> =
        services.windows(2).map(|it| link(&mut town, node, (it[1], NEEDS), it[0])).collect();
    town.catch_up().unwrap();
    let stopped = links.iter().rev().take_while(|&&it| efficiency(&town, it) == 0.0).count();
    assert_eq!(stopped as u32, limits::CATCH_UP_ROUNDS);
}

#[test]
fn a_rule_that_makes_no_sense_is_refused() {
    let mut town = Town::default();
    let on_homes = town.define_column(ColumnDef::int(Kind::Household)).unwrap();
    let rule =
        |from: Id, curve: &[[f64; 2]]| RuleDef::new(from, curve, StatId::WEAR_RATE, Mode::Relative);
    let long: Vec<_> = (0..=limits::CURVE_POINTS).map(|it| [it.into(), 0.0]).collect();
    let wear = ColumnId::WEAR.into();
    for (def, code) in [
        (rule(wear, &[]), "curve_not_rising"),
        (rule(wear, &[[1.0, 0.0], [1.0, 2.0]]), "curve_not_rising"),
        (rule(wear, &[[1.0, 0.0], [0.0, 2.0]]), "curve_not_rising"),
        (rule(wear, &[[f64::NAN, 0.0]]), "not_a_number"),
        (rule(wear, &long), "full"),
        (rule(on_homes.into(), NEEDS), "not_a_reading"),
        (rule(ColumnId::MONEY.into(), NEEDS), "not_a_reading"),
        (rule(TradeId::ROADS.into(), NEEDS), "wrong_kind"),
    ] {
        assert_eq!(town.refused(|it| it.define_rule(def)), code);
    }
    let water = service(&mut town);
    town.define_rule(rule(water.into(), NEEDS)).unwrap();
    assert_eq!(town.refused(|it| it.retire(&[Retirement::unused(water)])), "in_use");
}
