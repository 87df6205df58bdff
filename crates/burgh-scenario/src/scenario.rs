use std::collections::BTreeMap;

use burgh::City;

use crate::diagnostic::{MOST_SHOWN, bare};
use crate::file::File;
use crate::source::{Path, Problem, Source};
use crate::{Diagnostics, Script, build, overrides, shape};

/// The largest scenario file, in bytes.
pub const MAX_BYTES: usize = 64 << 20;
/// The most days that a scenario can speak of, and that one run can last.
pub const MAX_DAYS: u32 = 100_000;

/// A scenario whose keys and values have the right shape. [`start`](Self::start) checks the rest.
#[derive(Clone, Debug)]
pub struct Scenario {
    source: Source,
    file: File,
}

impl Scenario {
    /// Reads a scenario.
    pub fn parse(text: &str) -> Result<Self, Diagnostics> {
        Self::parse_with(text, &[])
    }

    /// Reads a scenario with some values replaced. Each override is `KEY=VALUE`, where the key is a
    /// dotted path that picks from lists by name, by position from 0, or with `*` all:
    /// `depot.north.crews=3`.
    pub fn parse_with(text: &str, overrides: &[String]) -> Result<Self, Diagnostics> {
        if text.len() > MAX_BYTES {
            let message = format!("a scenario can have at most {} MiB", MAX_BYTES >> 20);
            return Err(Source::default().error(0..0, message).into());
        }
        let source = Source {
            text: text.trim_start_matches('\u{feff}').into(),
            overrides: overrides.into(),
        };
        Ok(Self { file: shape::read(&source)?, source })
    }

    /// Whether the value at an override's `key` must be a whole number.
    pub fn is_whole_number(key: &str) -> bool {
        let schema =
            overrides::split(&format!("{key}=")).and_then(|(keys, _)| overrides::schema_at(&keys));
        schema.is_some_and(|schema| schema["type"] == "integer")
    }

    /// The seed that its city begins with.
    pub fn seed(&self) -> u64 {
        self.file.seed.unwrap_or(0)
    }

    /// Builds its city, and the script that stands in for the host.
    pub fn start(&self) -> Result<(City, Script), Diagnostics> {
        let located = |problems| self.source.locate(problems, true);
        let (city, names, stand_in) = build::city(&self.file).map_err(located)?;
        let script =
            Script::new(self.source.clone(), &self.file, names, stand_in).map_err(located)?;
        script.rehearse(&city).map_err(located)?;
        Ok((city, script))
    }

    /// What is allowed but probably a slip.
    pub fn warnings(&self) -> Diagnostics {
        let file = &self.file;
        let built_in = City::new(0);
        let built_in: Vec<_> =
            built_in.stats().filter_map(|stat| built_in.stat_name(stat).ok()).collect();
        let mut problems = near_misses("stat", &build::stat_uses(file), &built_in);
        problems.extend(near_misses("option", &build::option_uses(file), &[]));

        if !file.depot.is_empty() && file.crews.is_none() {
            let problem =
                Path::new("depot").at(0).problem("depots send no crews without a `[crews]` table");
            problems.push(problem.with_help("add `[crews]`; it may be empty".to_owned()));
        }
        for (place, _) in file.depot.iter().enumerate().filter(|(_, depot)| depot.node.is_none()) {
            problems.push(
                Path::new("depot").at(place).problem("a depot with no `node` sends no crews"),
            );
        }
        for (name, policy) in file.policy.iter().filter(|(_, policy)| policy.slider.is_none()) {
            if let Some(place) = policy
                .effects
                .iter()
                .position(|effect| effect.range.is_some_and(|[lo, hi]| lo != hi))
            {
                let path = Path::new("policy").at(name).at("effects").at(place).at("range");
                problems.push(
                    path.problem(
                        "a policy with no slider always gives the first number of a range",
                    ),
                );
            }
        }
        self.source.locate(problems, false)
    }
}

/// Warns of each name that is one typo away from a built-in one, or from one that is used more.
fn near_misses(kind: &str, uses: &BTreeMap<&str, Vec<Path>>, built_in: &[&str]) -> Vec<Problem> {
    let mut names: Vec<_> = uses.iter().map(|(&name, paths)| (paths.len(), name)).collect();
    // Beyond these limits the city refuses them anyway.
    names.retain(|(_, name)| {
        name.len() <= burgh::limits::NAME_BYTES as usize && !built_in.contains(name)
    });
    names.truncate(burgh::limits::DEFINITIONS as usize);
    names.sort_by_key(|&(count, name)| (std::cmp::Reverse(count), name));
    let names = built_in.iter().copied().chain(names.into_iter().map(|(_, name)| name));
    let names: Vec<(&str, Vec<char>)> =
        names.map(|name| (name, bare(name).chars().collect())).collect();

    let warn = |(place, (name, letters)): (usize, &(&str, Vec<char>))| {
        let (other, _) = names[..place].iter().find(|(_, other)| one_typo_apart(letters, other))?;
        let problem = uses
            .get(name)?
            .first()?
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
