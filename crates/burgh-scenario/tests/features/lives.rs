//! The table `[lives]`.

use super::*;

fn by_age(town: &Town) -> Vec<f64> {
    serde_json::from_value(town.state()["lives"]["by_age"].take()).unwrap()
}

#[test]
fn an_orphaned_teen_does_not_draw_support_for_ever() {
    let text = "wealth_support.minimum = 100
        lives = { arrivals = 0, departures = 0 }
        [[household]]
        costs = 10
        members = [{ age = 'adult', sex = 'female', dead = true }, { name = 'kim', age = 'teen', sex = 'male' }]
        [[household]]
        money = 500
        members = [{ years = 40, sex = 'female' }]";
    let town = Town::new(text).after(2.0);
    assert_eq!(town.state()["households"].as_object().unwrap().len(), 1);
    assert_eq!(town.after(100.0).get(Measure::SupportPaid), 0.0);
}

#[test]
fn stated_years_decide_the_stage_and_birthdays_are_spread() {
    let members = "{ years = 30, age = 'child', sex = 'male' },".repeat(400);
    let town = Town::new(&format!(
        "lives = {{ mortality = [0], departures = 0, arrivals = 0 }}\nhousehold = [{{ members = [{members}] }}]"
    ));
    assert!(town.city.all().all(|it| town.city.citizen(it).unwrap().age == burgh::Age::Adult));
    assert_eq!(by_age(&town)[30..], [400.0]);
    let town = town.after(6.0);
    assert!((160.0..240.0).contains(&by_age(&town)[31]));
    assert_eq!(by_age(&town.after(6.0))[30..], [0.0, 400.0]);
}

#[test]
fn generated_people_and_residents_have_the_ages_of_a_steady_population() {
    let nodes: String = (0..2000)
        .map(|x| format!("{{ name = 'n{x}', x = {x}, y = 0, residents = {} }},", 2 + x % 7))
        .collect();
    for (people, count) in
        [("generate.citizens = 10_000".into(), 10_000.0), (format!("node = [{nodes}]"), 9995.0)]
    {
        // Nobody dies before 80, and everybody then.
        let town = Town::new(&format!("{people}\nlives.mortality = [{}1]", "0, ".repeat(80)));
        let ages = by_age(&town);
        assert_eq!([ages.iter().sum(), town.get(Measure::Citizens)], [count; 2]);
        for decade in ages.chunks_exact(10).map(|it| it.iter().sum::<f64>()) {
            assert!((decade / (count * 10.0 / 80.5) - 1.0).abs() < 0.15, "{ages:?}");
        }
        assert!((town.get(Measure::MeanAge) - 40.25).abs() < 1.5);
    }
}

#[test]
fn the_series_add_up_to_the_totals_and_a_save_goes_on_as_the_unbroken_run() {
    let text = "generate.citizens = 1000\nlives.days_per_year = 2";
    let mut whole = Town::new(text);
    let births: f64 = whole.daily(10, Measure::Births).iter().sum();
    assert!(births > 30.0 && whole.state()["lives"]["births"] == births);
    assert!(
        whole.state()["columns"] == serde_json::json!({})
            && whole.script.named_measures(&whole.city).is_empty()
    );

    let half = Town::new(text).after(9.5);
    let (city, script) = Script::load(&half.script.save(&half.city)).unwrap();
    let resumed = Town { city, script }.after(0.5);
    assert_eq!(resumed.state(), whole.state());
    assert_eq!(resumed.script.measure(&resumed.city), whole.script.measure(&whole.city));
}

#[test]
fn lives_switch_matching_on_unless_the_scenario_says_otherwise() {
    for (more, is_on) in
        [("", true), ("matching.enabled = false", false), ("lives.enabled = false", false)]
    {
        let town = Town::new(&format!("lives.fertility = 1\n{more}"));
        assert_eq!(town.city.settings().matching.enabled, is_on, "{more}");
    }
}

#[test]
fn a_layer_starts_changes_and_stops_lives() {
    let Town { mut city, mut script } = Town::new("generate.citizens = 200");
    let mut apply = |city: &mut City, name: &str, text| {
        script.apply_content(city, &Scenario::parse(text).unwrap().named(name)).unwrap()
    };
    let now = |city: &City| {
        burgh_lives::Lives::of(city)
            .unwrap()
            .settings(city)
            .map(|it| (it.enabled, it.fertility, it.parting))
            .unwrap()
    };
    apply(&mut city, "lives", "lives.fertility = 3");
    assert_eq!(apply(&mut city, "strife", "lives.parting = 0.5").changed(), ["lives.parting"]);
    assert_eq!(now(&city), (true, 3.0, 0.5));
    script.remove_layer(&mut city, "strife").unwrap();
    assert_eq!(now(&city), (true, 3.0, 0.01));
    script.remove_layer(&mut city, "lives").unwrap();
    assert_eq!(now(&city), (false, 2.05, 0.01));
}

#[test]
fn a_bad_number_is_named_on_its_line() {
    for (line, words) in [
        ("mortality = []", "`mortality` is empty"),
        ("mortality = [0, 2]", "`mortality` must be from 0 to 1, not 2"),
        ("arrivals = -0.5", "`arrivals` must be from 0 to 1"),
        ("days_per_year = 0", "`days_per_year` must be from 0.25"),
    ] {
        let error = Scenario::parse(&format!("[lives]\nparting = 0\n{line}"))
            .and_then(|it| it.start())
            .err()
            .unwrap()
            .to_string();
        assert!(error.contains(words) && error.contains(line), "{error}");
    }
}

#[test]
fn a_partner_with_no_years_gets_about_those_of_the_other() {
    let couple = "{ members = [{ age = 'adult', sex = 'male' }, { years = 20, sex = 'female' }] },";
    let town = Town::new(&format!("lives = {{}}\nhousehold = [{}]", couple.repeat(50)));
    assert!(by_age(&town).len() <= 24);
}
