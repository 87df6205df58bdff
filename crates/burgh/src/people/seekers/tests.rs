use crate::*;

fn singles(count: usize) -> City {
    let mut city = City::new(7);
    let mut settings = city.settings();
    settings.partner_search.rate = 1.0;
    city.set_settings(settings).unwrap();
    for _ in 0..count {
        let home = city.add_household(HouseholdDef::default()).unwrap();
        city.add_citizen(home, CitizenDef::new(Age::Adult, Sex::Male)).unwrap();
    }
    city.advance(TICKS_PER_DAY);
    city
}

#[test]
fn entries_that_no_longer_count_are_dropped_once_they_are_most() {
    let entries_after = |dead| {
        let mut city = singles(300);
        for index in 0..dead {
            let citizen = city.all().nth(index).unwrap();
            city.set_dead(citizen, true).unwrap();
        }
        city.advance(TICKS_PER_DAY / 4);
        city.people.queues.iter().map(|queue| queue.len()).sum::<usize>()
    };
    // 118 seekers may have twice as many entries, and 64 more.
    assert_eq!([182, 183].map(entries_after), [300, 117]);
}

#[test]
fn no_more_are_taken_than_are_asked_for_though_some_entries_do_not_count() {
    let mut city = singles(20);
    let first = city.seekers().next().unwrap().citizen;
    city.set_dead(first, true).unwrap();
    assert_eq!(city.take_seekers(SeekerQuery::first(5)).unwrap().len(), 5);
}
