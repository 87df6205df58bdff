//! What a scenario may say, but probably does not mean.

mod numbers;
mod services;

use std::collections::BTreeMap;

use burgh::{City, Kind};

use crate::content::{self, Uses};
use crate::diagnostic::{MOST_SHOWN, bare};
use crate::file::{File, Slider};
use crate::source::{Path, Problem, SourceText};

pub(crate) fn of(file: &File, source: &SourceText) -> Vec<Problem> {
    if source.is_empty() {
        let problem = Path::default().problem("this scenario is empty, and so is its city");
        return vec![problem.with_help("`burgh new` writes one to start from".to_owned())];
    }
    let built_in = City::new(0);
    // A service reads the stat that has its name.
    let services =
        file.service.keys().map(String::as_str).take(burgh::limits::DEFINITIONS as usize);
    let built_in: Vec<_> = built_in
        .ids(Kind::Stat)
        .filter_map(|stat| built_in.name(stat).ok())
        .chain(services)
        .chain(file.lives.iter().flat_map(|_| burgh_lives::STATS))
        .collect();
    let mut problems = near_misses("stat", &content::stat_uses(file), &built_in);
    problems.extend(near_misses("option", &content::option_uses(file), &[]));
    problems.extend(idle_depots(file));
    problems.extend(services::of(file, &built_in));
    problems.extend(ranges_without_sliders(file));
    problems.extend(sliders_out_of_range(file));
    problems.extend(unordered_steps(file));
    problems.extend(late_changes(file));
    problems.extend(support_for_the_dead(file));
    problems.extend(years_without_lives(file));
    problems.extend(file.lives.iter().filter(|it| it.hold_newcomers).map(|_| {
        Path::new("lives")
            .at("hold_newcomers")
            .problem("only a host can admit newcomers, so in a run of the scenario none moves in")
    }));
    problems.extend(numbers::of(file));
    problems
}

fn idle_depots(file: &File) -> impl Iterator<Item = Problem> {
    let no_node = file.depot.iter().enumerate().filter(|(_, depot)| depot.node.is_none());
    no_node.map(|(place, _)| {
        Path::new("depot").at(place).problem("a depot with no `node` sends no crews")
    })
}

fn years_without_lives(file: &File) -> Option<Problem> {
    file.household.iter().enumerate().filter(|_| file.lives.is_none()).find_map(
        |(place, household)| {
            let member = household.members.iter().position(|it| it.years.is_some())?;
            let path = Path::new("household").at(place).at("members").at(member).at("years");
            Some(path.problem("nobody ages without the table `[lives]`"))
        },
    )
}

/// Scenarios of earlier releases have this key.
fn support_for_the_dead(file: &File) -> Option<Problem> {
    (file.wealth_support.as_ref()?.living_only == Some(false)).then(|| {
        let path = Path::new("wealth_support").at("living_only");
        let problem = path.problem("`living_only` is no longer used: only the living get support");
        problem.with_help("remove it".to_owned())
    })
}

fn ranges_without_sliders(file: &File) -> impl Iterator<Item = Problem> {
    file.policy.iter().filter(|(_, policy)| policy.slider.is_none()).filter_map(|(name, policy)| {
        let mut ranges = policy.effects.iter().map(|effect| effect.range);
        let place = ranges.position(|range| range.is_some_and(|[lo, hi]| lo != hi))?;
        let path = Path::new("policy").at(name).at("effects").at(place).at("range");
        Some(path.problem("a policy with no slider always gives the first number of a range"))
    })
}

fn sliders_out_of_range(file: &File) -> impl Iterator<Item = Problem> {
    let at_first = file.policy.iter().filter_map(|(name, policy)| {
        let path = Path::new("policy").at(name).at("slider").at("value");
        Some((name, policy.slider.as_ref()?.value, path))
    });
    let in_districts = file.district.iter().flat_map(|(name, district)| {
        district.policies.iter().enumerate().filter_map(move |(place, on)| {
            let path = Path::new("district").at(name).at("policies").at(place).at("slider");
            Some((&on.policy, on.slider?, path))
        })
    });
    let later = file.timeline.iter().enumerate().filter_map(|(place, change)| {
        let path = Path::new("timeline").at(place).at("slider");
        Some((change.policy.as_ref()?, change.slider?, path))
    });
    at_first.chain(in_districts).chain(later).filter_map(|(policy, value, path)| {
        let &Slider { min, max, .. } = file.policy.get(policy)?.slider.as_ref()?;
        let nearest = value.clamp(min.min(max), min.max(max));
        (nearest != value).then(|| {
            path.problem(format!(
                "the slider of `{policy}` goes from {min} to {max}, so {value} acts as {nearest}"
            ))
        })
    })
}

fn unordered_steps(file: &File) -> Option<Problem> {
    let parks = file.parks?;
    let steps @ [first, second, third] = [parks.first_step, parks.second_step, parks.third_step];
    (!steps.is_sorted()).then(|| {
        Path::new("parks").problem(format!(
            "`first_step`, `second_step` and `third_step` should rise, but are {first}, {second} and {third}"
        ))
    })
}

fn late_changes(file: &File) -> impl Iterator<Item = Problem> {
    let expected = file.expect.iter().map(|expectation| expectation.day);
    let days = file.days.map(|days| expected.fold(days, u32::max));
    file.timeline.iter().enumerate().filter_map(move |(place, change)| {
        let days = days.filter(|&days| change.day >= f64::from(days))?;
        let problem = Path::new("timeline")
            .at(place)
            .at("day")
            .problem(format!("the scenario ends with day {days}, before this entry acts"));
        Some(problem.with_help("raise `days`, or run it for longer".to_owned()))
    })
}

/// Warns of each name that is one typo away from a built-in one, or from one that is used more.
fn near_misses(kind: &str, uses: &BTreeMap<&str, Uses>, built_in: &[&str]) -> Vec<Problem> {
    let mut names: Vec<_> = uses.iter().map(|(&name, uses)| (uses.count, name)).collect();
    // The city refuses a longer one anyway.
    names.retain(|(_, name)| {
        name.len() <= burgh::limits::NAME_BYTES as usize && !built_in.contains(name)
    });
    names.sort_by_key(|&(count, name)| (std::cmp::Reverse(count), name));
    let names = built_in.iter().copied().chain(names.into_iter().map(|(_, name)| name));
    let names: Vec<(&str, Vec<char>)> =
        names.map(|name| (name, bare(name).chars().collect())).collect();

    let warn = |(place, (name, letters)): (usize, &(&str, Vec<char>))| {
        let (other, _) = names[..place].iter().find(|(_, other)| one_typo_apart(letters, other))?;
        let problem = uses
            .get(name)?
            .first
            .problem(format!("the {kind} `{name}` is one typo away from `{other}`"));
        Some(problem.with_help(format!("did you mean `{other}`? As it is, they are two {kind}s")))
    };
    names.iter().enumerate().skip(built_in.len()).filter_map(warn).take(MOST_SHOWN).collect()
}

/// In linear time, since every pair of names is compared.
fn one_typo_apart(left: &[char], right: &[char]) -> bool {
    let same_start = left.iter().zip(right).take_while(|(left, right)| left == right).count();
    let (left, right) = (&left[same_start..], &right[same_start..]);
    let same_end =
        left.iter().rev().zip(right.iter().rev()).take_while(|(left, right)| left == right).count();
    match (&left[..left.len() - same_end], &right[..right.len() - same_end]) {
        ([] | [_], [] | [_]) => true,
        ([first, second], swapped) => swapped == [*second, *first],
        _ => false,
    }
}
