//! Coverage at the door, and matching.

use burgh::Age::{Adult, Child};
use burgh::Sex::{Female, Male};
use burgh::*;
use burgh_tests::town::Town;

/// A row of roads with a garden at its west end, which when full gives 1.2 out to 550 m.
fn town_with_park() -> (Town, Vec<NodeId>, ParkId) {
    let mut town = Town::with(|settings| settings.parks.base_decay = 0);
    let (nodes, garden) = (town.row(0.0, 8).0, town.garden);
    let park = town.add_park(ParkDef::new(garden).with_node(nodes[0])).unwrap();
    (town, nodes, park)
}

#[track_caller]
fn assert_coverage(town: &mut Town, node: NodeId, expected: f64) {
    town.days(0.3);
    let (found, why) = (
        town.coverage_at(node, ServiceId::PARKS).unwrap(),
        town.explain_service(node, ServiceId::PARKS).unwrap(),
    );
    assert!((found - expected).abs() < 1e-6, "{found}, not {expected}");
    assert_eq!((why.value, why.in_force), (found, found));
    assert_eq!(why.sources.iter().map(|park| park.amount).sum::<f64>(), found);
}

#[test]
fn coverage_falls_along_the_streets_to_nothing_at_its_range() {
    let (mut town, nodes, _) = town_with_park();
    for (blocks, &node) in (0..).zip(&nodes) {
        assert_coverage(&mut town, node, 1.2 * (1.0 - f64::from(blocks) * 100.0 / 550.0).max(0.0));
    }
}

#[test]
fn a_bridge_neglect_and_a_policy_all_show_at_the_door() {
    let (mut town, nodes, park) = town_with_park();
    let across = town.add_node(0.0, 110.0).unwrap();
    assert_coverage(&mut town, across, 0.0);
    let bridge = town.join(nodes[0], across, 0.0);
    assert_coverage(&mut town, across, 1.2 * 0.8);
    town.set_maintenance(park, 0).unwrap();
    assert_coverage(&mut town, across, 0.95 * (1.0 - 110.0 / 475.0));
    town.define_policy(PolicyDef::new([Effect::new(
        StatId::PARK_ENTERTAINMENT,
        Mode::Relative,
        1.0,
        1.0,
    )]))
    .unwrap();
    assert_coverage(&mut town, across, 1.9 * (1.0 - 110.0 / 475.0));
    town.destroy(bridge).unwrap();
    assert_coverage(&mut town, across, 0.0);
}

#[test]
fn coverage_thins_when_its_load_passes_its_capacity() {
    let (mut town, nodes, _) = town_with_park();
    let at = |node| HouseholdDef::default().with_node(node);
    let (home, _) = town.family(at(nodes[0]), &[(Adult, Male); 100]);
    town.family(at(nodes[8]), &[(Adult, Male); 500]);
    let (nowhere, _) = town.family(HouseholdDef::default(), &[(Adult, Male); 500]);
    assert_coverage(&mut town, nodes[0], 1.2);
    // At 500 m of its 550, each counts for an eleventh.
    town.family(at(nodes[5]), &[(Adult, Male); 550]);
    assert_coverage(&mut town, nodes[0], 1.2 * 100.0 / 150.0);
    assert_eq!(
        town.coverage_at(home, ServiceId::PARKS).unwrap(),
        town.coverage_at(nodes[0], ServiceId::PARKS).unwrap()
    );
    assert_eq!(town.coverage_at(nowhere, ServiceId::PARKS).unwrap(), 0.0);
}

/// Everyone who may seek does so at their first visit, and wants the other sex.
fn eager_town(matching: bool) -> Town {
    Town::with(|settings| {
        let search = &mut settings.partner_search;
        (search.rate, search.same, search.any) = (1.0, 0.0, 0.0);
        settings.matching.enabled = matching;
    })
}

#[test]
fn a_couples_households_merge_with_every_member_and_coin() {
    let mut town = eager_town(true);
    let (first, hers) = town.family(
        HouseholdDef::default().with_money(100).with_goods(7),
        &[(Adult, Female), (Child, Male)],
    );
    let (second, his) =
        town.family(HouseholdDef::default().with_money(-30).with_goods(5), &[(Adult, Male)]);
    town.days(1.0);
    let merged = town.household(first).unwrap();
    assert_eq!((merged.money, merged.goods, town.contains(second)), (70, 12, false));
    assert_eq!(town.members(first).unwrap().collect::<Vec<_>>(), [hers, his].concat());
    assert_eq!((town.totals().couples, town.seekers().count()), (1, 0));
}

#[test]
fn a_merge_that_would_overflow_loses_nothing() {
    let mut town = eager_town(true);
    let rich = HouseholdDef::default().with_money(i32::MAX - 1).with_goods(i32::MIN + 5);
    let homes = [Female, Male].map(|sex| town.family(rich, &[(Adult, sex)]).0);
    town.days(1.0);
    let [kept, former] = homes.map(|home| town.household(home).unwrap());
    assert_eq!((kept.members, kept.money, kept.goods), (2, i32::MAX, i32::MIN));
    assert_eq!((former.members, former.money, former.goods), (0, i32::MAX - 2, i32::MIN + 10));

    let mut town = eager_town(true);
    for sex in [Female, Male] {
        town.family(
            HouseholdDef::default(),
            &[vec![(Adult, sex)], vec![(Child, sex); 600]].concat(),
        );
    }
    town.days(1.0);
    assert_eq!(
        (town.count(Kind::Household), town.count(Kind::Citizen), town.totals().couples),
        (2, 1202, 0)
    );
}

#[test]
fn the_longest_waiting_who_suit_each_other_pair_first() {
    let mut town = eager_town(false);
    let seekers = [Male, Male, Male, Female, Female].map(|sex| {
        let citizen = town.family(HouseholdDef::default(), &[(Adult, sex)]).1[0];
        town.days(0.25);
        citizen
    });
    town.configure(|settings| settings.matching.enabled = true);
    town.days(0.01);
    let couple = |event| {
        if let Event::CoupleFormed { first, second, .. } = event {
            Some((first, second))
        } else {
            None
        }
    };
    let couples: Vec<_> = town.take_events().into_iter().filter_map(couple).collect();
    assert_eq!(couples, [(seekers[0], seekers[3]), (seekers[1], seekers[4])]);
    assert_eq!(town.seekers().map(|seeker| seeker.citizen).collect::<Vec<_>>(), [seekers[2]]);
}

#[test]
fn the_dead_the_removed_and_those_no_longer_single_leave_the_list() {
    let mut town = eager_town(false);
    let homes = [(); 4].map(|()| town.family(HouseholdDef::default(), &[(Adult, Male)]));
    town.days(0.25);
    town.set_dead(homes[0].1[0], true).unwrap();
    town.remove(homes[1].0).unwrap();
    town.add_citizen(homes[2].0, CitizenDef::new(Adult, Female)).unwrap();
    let taken = town.take_seekers(SeekerQuery::first(10)).unwrap();
    assert_eq!(taken.iter().map(|seeker| seeker.citizen).collect::<Vec<_>>(), homes[3].1);
}
