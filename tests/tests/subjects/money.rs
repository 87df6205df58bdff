//! Budgets, and the answers to where money and maintenance go.

use burgh::*;
use burgh_tests::town::Town;

const ADULT: [(Age, Sex); 1] = [(Age::Adult, Sex::Female)];

fn supporting(minimum: i32, budget: Option<f64>) -> Town {
    Town::with(|settings| {
        (settings.wealth_support.enabled, settings.wealth_support.minimum) = (true, minimum);
        settings.budget.support = budget;
    })
}

/// Runs so many days, on each of which every household starts with nothing, and sums what each got.
fn paid_over(town: &mut Town, homes: &[HouseholdId], days: u32) -> Vec<i32> {
    let mut sums = vec![0; homes.len()];
    for _ in 0..days {
        town.set_money(&Vec::from_iter(homes.iter().map(|&home| Money::new(home, 0)))).unwrap();
        town.advance(TICKS_PER_DAY);
        sums.iter_mut().zip(homes).for_each(|(sum, &it)| *sum += town.household(it).unwrap().money);
    }
    sums
}

#[test]
fn a_short_budget_for_support_is_spent_exactly_and_shared_by_need() {
    let mut town = supporting(1000, Some(10_000.0));
    let homes: Vec<_> = (0..200)
        .map(|n| town.family(HouseholdDef::default().with_goods(n % 2 * 750), &ADULT).0)
        .collect();
    // The needs are 100 × 1,000 and 100 × 250, of which the budget covers 8%.
    assert_eq!(paid_over(&mut town, &homes, 3), [240, 60].repeat(100));
    let day = town.ledger().yesterday;
    assert_eq!((day.support_spent, day.support_wanted), (10_000.0, 125_000.0));
}

#[test]
fn with_less_than_a_coin_each_neither_slice_nor_id_decides_who_gets_it() {
    let mut town = supporting(100, Some(8.0));
    let homes = [(); 32].map(|()| town.family(HouseholdDef::default(), &ADULT).0);
    let sums = paid_over(&mut town, &homes, 400);
    // A fair share is 100, with a standard deviation under 9.
    assert!(sums.iter().all(|sum| (70..=130).contains(sum)), "{sums:?}");
    assert_eq!(sums.iter().sum::<i32>(), 8 * 400);
}

#[test]
fn households_that_spend_all_day_share_a_short_budget_whatever_their_slice() {
    let mut town = supporting(100, Some(2400.0));
    let homes = [(); 16].map(|()| town.family(HouseholdDef::default(), &ADULT).0);
    let mut sums = [0; 16];
    for _ in 0..64 * 256 {
        town.advance(TICKS_PER_DAY / 256);
        sums.iter_mut().zip(homes).for_each(|(sum, it)| *sum += town.household(it).unwrap().money);
        town.set_money(&homes.map(|home| Money::new(home, 0))).unwrap();
    }
    // A fair share is 64 × 150.
    assert!(sums.iter().all(|sum| (9300..=9900).contains(sum)), "{sums:?}");
}

#[test]
fn buildings_that_are_alike_share_a_short_budget_and_say_what_they_wait_for() {
    // Wages take 100 of it, and ten buildings lose work worth 40 a day.
    let mut town = Town::still();
    town.configure(|settings| settings.budget.upkeep = Some(120.0));
    let upkeep = BuildingUpkeep::new(TradeId::ROADS, 8000, 200);
    let hall = town.define_building_type(BuildingTypeDef::default().with_upkeep(upkeep)).unwrap();
    let [yard] = town.places([(0.0, 0.0)]);
    town.add_depot(DepotDef::new(yard, 1)).unwrap();
    let halls = [(); 10].map(|()| {
        let [node] = town.places([(200.0, 0.0)]);
        town.join(yard, node, 0.0);
        town.add_building(BuildingDef::new(hall).with_node(node)).unwrap()
    });
    town.days(150.0);
    let mut sums = [0; 10];
    for _ in 0..300 {
        town.days(1.0);
        for (sum, it) in sums.iter_mut().zip(halls) {
            *sum += town.building(it).unwrap().maintenance.unwrap();
        }
    }
    assert!(*sums.iter().max().unwrap() < 2 * sums.iter().min().unwrap(), "{sums:?}");
    // It is midnight, and the new day's money will not go beyond the first in the queue.
    assert_eq!(halls.iter().filter(|&&it| town.wait_of(it) == Wait::Money).count(), 9);
}

#[test]
fn only_a_household_with_a_living_member_draws_support() {
    let mut town = supporting(100, None);
    let [dead, destroyed, widowed] =
        [1, 1, 2].map(|size| town.family(HouseholdDef::default(), &ADULT.repeat(size)));
    town.set_dead(dead.1[0], true).unwrap();
    town.destroy(destroyed.1[0]).unwrap();
    town.set_dead(widowed.1[0], true).unwrap();
    assert_eq!(paid_over(&mut town, &[dead.0, destroyed.0, widowed.0], 1), [0, 0, 100]);
}

#[test]
fn a_short_budget_for_upkeep_is_never_exceeded_and_every_road_gets_its_turn() {
    // Wages take 200 of it, and 40 roads wear by work worth 80 a day.
    let mut town = Town::default();
    town.configure(|settings| settings.budget.upkeep = Some(250.0));
    let (nodes, roads) = town.row(0.0, 40);
    town.add_depot(DepotDef::new(nodes[0], 2)).unwrap();
    let mut waited_for_money = false;
    for _ in 0..80 {
        let before = town.totals().upkeep_cost;
        town.days(0.75);
        waited_for_money |=
            town.requests().any(|it| town.explain_request(it).unwrap().wait == Wait::Money);
        town.days(0.25);
        let day = town.ledger().yesterday;
        assert!(
            day.upkeep_spent == town.totals().upkeep_cost - before && day.upkeep_spent <= 250.0
        );
    }
    let (day, why) = (town.ledger().yesterday, town.explain_upkeep());
    assert!(waited_for_money && day.upkeep_spent > 225.0 && day.upkeep_wanted > 250.0, "{day:?}");
    assert_eq!((why.wages, why.other), (80.0 * 200.0, 0.0));
    // A worn-out road costs 40, so mending each once takes 32 days.
    for road in roads {
        assert!(town.explain_wear(road).unwrap().last_mended > Some(40 * TICKS_PER_DAY), "{road}");
    }
}

#[test]
fn a_budget_below_the_wages_is_not_exceeded_either() {
    for budget in [0.0, 33.3] {
        let mut town = Town::default();
        town.configure(|settings| settings.budget.upkeep = Some(budget));
        let (nodes, roads) = town.row(0.0, 1);
        town.add_depot(DepotDef::new(nodes[0], 5)).unwrap();
        town.days(4.0);
        assert!(
            town.totals().upkeep_cost <= 4.0 * budget
                && town.ledger().yesterday.upkeep_wanted > 500.0
        );
        let why = town.explain_request(town.road(roads[0]).unwrap().request.unwrap()).unwrap();
        let funds = why.funds.unwrap();
        assert_eq!(
            (why.wait, funds.wages, funds.left, funds.ahead),
            (Wait::Money, 500.0, 0.0, 0.0)
        );
        // Two lanes of 100 m with a wear of 2, at 2 for each unit of work.
        assert!((funds.budget - budget).abs() < 1e-5 && funds.price == 8.0, "{funds:?}");
    }
}

#[test]
fn a_budget_that_holds_nothing_back_wants_nothing_more() {
    let town = |budget| {
        let mut town = Town::with(|settings| settings.budget.upkeep = budget);
        let (nodes, roads) = town.grid(0.0, 20);
        for (place, &road) in roads.iter().enumerate() {
            town.wear(road, (place * 7919 % 110) as f64 / 100.0);
        }
        for node in [111, 333] {
            town.add_depot(DepotDef::new(nodes[node], 5)).unwrap();
        }
        town
    };
    // The least budget under which the crews do just what they do with none.
    let mut free = town(None);
    free.days(6.0);
    let holds_nothing_back = |&budget: &f64| {
        let mut capped = town(Some(budget));
        capped.days(6.0);
        capped.totals() == free.totals()
    };
    let budget = (28..60).map(|hundreds| f64::from(hundreds * 100)).find(holds_nothing_back);
    let mut capped = town(Some(budget.unwrap()));
    for _ in 0..6 * 64 {
        capped.advance(TICKS_PER_DAY / 64);
        let Ledger { today, yesterday, .. } = capped.ledger();
        assert_eq!(
            [today.upkeep_wanted, yesterday.upkeep_wanted],
            [today.upkeep_spent, yesterday.upkeep_spent]
        );
    }
}

#[test]
fn a_budget_is_not_blamed_for_what_idle_crews_are_too_far_off_to_do() {
    let [free, capped] = [None, Some(541.0)].map(|budget| {
        let mut town = Town::default();
        town.configure(|it| (it.budget.upkeep, it.crews.repair_rate) = (budget, 120.0));
        let [yard, east, north, far] =
            town.places([(0.0, 0.0), (1000.0, 0.0), (0.0, 300.0), (-90_000.0, 0.0)]);
        town.join(yard, east, 9.0);
        town.lay(Street::new(yard, north), 1, 1.0);
        let highway = town.join(far, yard, 0.0);
        town.set_native(highway, true).unwrap();
        town.add_depot(DepotDef::new(yard, 1)).unwrap();
        town.add_depot(DepotDef::new(far, 2)).unwrap();
        town.days(1.0);
        town
    });
    let day = capped.ledger().yesterday;
    assert_eq!((capped.totals(), day.upkeep_wanted), (free.totals(), day.upkeep_spent));
}

#[test]
fn a_budget_holds_back_no_more_than_the_idle_crews_could_do() {
    // The wages are all of the budget. The roads need 2,000 units of work, and a crew does 240.
    let mut town = Town::still();
    town.configure(|settings| settings.budget.upkeep = Some(200.0));
    let (nodes, roads) = town.row(0.0, 100);
    roads.iter().for_each(|&road| town.wear(road, 10.0));
    town.add_depot(DepotDef::new(nodes[0], 2)).unwrap();
    town.days(2.0);
    let day = town.ledger().yesterday;
    assert_eq!((day.upkeep_spent, day.upkeep_wanted), (200.0, 200.0 + 2.0 * 240.0 * 2.0));
}

#[test]
fn a_request_waits_for_the_money_that_another_trade_takes_first() {
    // Each depot's crew costs 100, which leaves 40 a day: the price of the worse road.
    let mut town = Town::still();
    town.configure(|settings| settings.budget.upkeep = Some(0.0));
    let (nodes, roads) = town.row(0.0, 2);
    let plumbers = town.define_trade(TradeDef::default()).unwrap();
    town.set_trade(roads[1], plumbers).unwrap();
    town.wear(roads[0], 10.0);
    town.wear(roads[1], 2.0);
    town.add_depot(DepotDef::new(nodes[0], 1)).unwrap();
    town.add_depot(DepotDef::new(nodes[2], 1).with_trades(&[plumbers])).unwrap();
    town.days(1.0);
    town.configure(|settings| settings.budget.upkeep = Some(240.0));

    let why = town.explain_request(town.road(roads[1]).unwrap().request.unwrap()).unwrap();
    let funds = why.funds.unwrap();
    assert_eq!((why.wait, funds.left, funds.ahead, funds.price), (Wait::Money, 40.0, 40.0, 8.0));
    assert_eq!(town.wait_of(roads[0]), Wait::Queued);
    town.days(1.0);
    assert_eq!([roads[0], roads[1]].map(|road| town.wear_of(road)), [0.0, 2.0]);
}

#[test]
fn a_road_says_what_wears_it_and_when_it_was_mended() {
    let mut town = Town::default();
    town.define_policy(PolicyDef::new([Effect::new(StatId::WEAR_RATE, Mode::Relative, 0.5, 0.5)]))
        .unwrap();
    let road = town.row(0.0, 1).1[0];
    town.days(1.0);
    town.add_traffic(&[Traffic::new(road, 100)]).unwrap();
    let why = town.explain_wear(road).unwrap();
    assert_eq!(
        (why.stat, why.modifier.relative, why.last_mended),
        (Some(StatId::WEAR_RATE), 0.5, None)
    );
    let lane = why.lanes[0];
    assert_eq!((lane.time_factor, lane.per_day), (0.5, 0.75));
    let sums = [lane.per_vehicle * 100.0, why.traffic_today, lane.wear - lane.per_day];
    assert!(sums.iter().all(|from_traffic| (from_traffic - 1.5).abs() < 1e-6), "{why:?}");
    town.repair(road, None).unwrap();
    assert_eq!(town.explain_wear(road).unwrap().last_mended, Some(TICKS_PER_DAY));
}

#[test]
fn a_park_loses_exactly_its_decay_and_says_so() {
    let mut town = Town::default();
    let exact = town.define_park_type(ParkTypeDef::new(4000).with_decay(7)).unwrap();
    // 400 and 7, with 50 for the renter.
    for (park_type, loss) in [(town.garden, 450), (exact, 57)] {
        let park = town.add_park(ParkDef::new(park_type).with_renters(1)).unwrap();
        town.days(3.0);
        let why = town.explain_decay(park).unwrap();
        assert_eq!((why.per_day, why.from_renters), (loss, 50));
        assert_eq!(town.park(park).unwrap().maintenance, 4000 - 3 * loss);
    }
}

#[test]
fn a_cut_of_more_than_all_the_wear_leaves_none_whatever_joins_it() {
    // Wear is 0.5 a day.
    for (cuts, wear) in
        [(&[-0.5][..], 2.5), (&[-1.5], 0.0), (&[-1.5, -3.0], 0.0), (&[-2.0, 9.0], 0.0)]
    {
        let mut town = Town::default();
        for &cut in cuts {
            let effect = Effect::new(StatId::WEAR_RATE, Mode::Relative, cut, cut);
            town.define_policy(PolicyDef::new([effect])).unwrap();
        }
        town.advance(256);
        let road = town.row(0.0, 1).1[0];
        town.days(10.0);
        assert_eq!(town.wear_of(road), wear, "{cuts:?}");
    }
}

#[test]
fn a_support_budget_that_is_enough_moves_no_payment() {
    let payments = |budget| {
        let mut town = Town::with(|settings| {
            (settings.wealth_support.enabled, settings.wealth_support.minimum) = (true, 100);
            settings.budget.support = budget;
        });
        town.subscribe(&[EventKind::SupportPaid]);
        town.days(1.0);
        for _ in 0..20 {
            town.family(HouseholdDef::default(), &[(Age::Adult, Sex::Male)]);
        }
        town.days(1.0);
        assert_eq!(town.totals().support_paid, 2000);
        town.take_events()
    };
    assert_eq!([Some(2000.0), Some(9000.0)].map(payments), [None, None].map(payments));
}
