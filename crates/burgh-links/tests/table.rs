//! The table against a plain map that looks at every link.

use std::collections::BTreeMap;

use burgh::{CitizenDef, City, HouseholdDef, Id};
use burgh_links::Table;

fn family(city: &mut City) -> [Id; 2] {
    let household = city.add_household(HouseholdDef::default()).unwrap();
    [household.into(), city.add_citizen(household, CitizenDef::default()).unwrap().into()]
}

#[test]
fn it_finds_what_a_look_at_every_link_finds() {
    // Few links, and enough for it to look only at what changed.
    for families in [20, 700] {
        let (mut city, mut table, mut plain) = (City::new(7), Table::default(), BTreeMap::new());
        let mut earlier = city.snapshot();
        let mut found = 0;
        for round in 0..60 {
            for _ in 0..if round == 0 { families } else { 3 } {
                for id in family(&mut city) {
                    assert_eq!(table.insert(id, round), plain.insert(id, round));
                }
            }
            for step in 0..3 {
                let homes: Vec<_> = city.households().collect();
                city.remove(homes[(round * 31 + step * 7) % homes.len()]).unwrap();
            }
            // A newcomer takes a freed slot, and another comes and goes between two looks.
            let [_, [passing, _]] = [family(&mut city), family(&mut city)];
            city.remove(passing).unwrap();
            for id in [passing, Id::default()] {
                assert_eq!(table.insert(id, round), plain.insert(id, round));
            }
            match round % 10 {
                2 => earlier = city.snapshot(),
                6 => city.restore(&earlier),
                8 => city = City::load(&city.save()).unwrap(),
                _ => {}
            }

            let expected: Vec<_> = plain.extract_if(.., |&id, _| !city.contains(id)).collect();
            assert_eq!(table.stale(&mut city), expected, "{families} families, round {round}");
            expected.iter().for_each(|&(id, entity)| assert_eq!(table.remove(id), Some(entity)));
            assert!(table.iter().eq(plain.clone()));
            found += expected.len();
        }
        assert!(found > 300, "{found}");
    }
}

#[test]
fn a_mark_tells_what_was_gained_and_lost() {
    let (mut city, mut table) = (City::new(7), Table::default());
    let ids: Vec<_> = (0..600).map(|_| family(&mut city)[0]).collect();
    ids[..599].iter().for_each(|&id| _ = table.insert(id, 'a'));
    let mark = table.mark();
    table.remove(ids[0]);
    table.insert(ids[1], 'a');
    table.insert(ids[300], 'b');
    table.insert(ids[599], 'c');
    assert_eq!(table.gained_since(&mark), [(ids[300], 'b'), (ids[599], 'c')]);
    assert_eq!(table.lost_since(&mark), [(ids[0], 'a'), (ids[300], 'a')]);
}
