//! An order of a module's functions that makes its gzip smaller, which `wasm-opt` lacks.

use std::collections::{BTreeMap, VecDeque};

use anyhow::{Context, Result, ensure};

const HEADER: &[u8] = b"\0asm\x01\0\0\0";
const CUSTOM: u8 = 0;
const IMPORTS: u8 = 2;
const CODE: u8 = 10;
/// How the custom section with the names begins, and its part for functions.
const NAMES: &[u8] = b"\x04name";
const FUNCTION_NAMES: u8 = 1;
/// The functions whose numbers take a call one byte, not two.
const ONE_BYTE_NUMBERS: usize = 128;

/// Names the functions so that `--reorder-functions-by-name` puts those that are alike together:
/// gzip finds a repeat only in the last 32 KB, and a near one costs it less. The first ones stay
/// first, since `--reorder-functions` has put there those that are called most.
pub(super) fn name_by_likeness(module: &[u8]) -> Result<Vec<u8>> {
    let mut sections = sections(module)?;
    let bodies =
        bodies(&sections.iter().find(|it| it.0 == CODE).context("the module has no code")?.1)?;
    let (most_called, others) = bodies.split_at(bodies.len().min(ONE_BYTE_NUMBERS));
    let later = rank_by_likeness(others).into_iter().map(|rank| rank + most_called.len());
    let ranks: Vec<_> = rank_by_likeness(most_called).into_iter().chain(later).collect();
    let names = ranks.iter().enumerate().map(|(function, rank)| {
        [number(function), sized(format!("{rank:08}").as_bytes())].concat()
    });
    sections.retain(|(id, contents)| *id != CUSTOM || !contents.starts_with(NAMES));
    sections.push((CUSTOM, [NAMES, &[FUNCTION_NAMES], &sized(&list(names))].concat()));
    Ok(assemble(&sections))
}

/// Each body's place in a chain, in which the next shares the most with those before it: with the
/// last few, which are cheapest to refer to, and with all that gzip still sees.
fn rank_by_likeness(bodies: &[&[u8]]) -> Vec<usize> {
    let runs = Runs::of(bodies);
    let mut windows = [500, 30_000].map(|size| Window::new(size, &runs));
    let (mut ranks, mut scores) = (vec![None; bodies.len()], vec![0; bodies.len()]);
    for rank in 0..bodies.len() {
        let left = (0..bodies.len()).filter(|&function| ranks[function].is_none());
        // Of two that are as alike, the larger has more to gain.
        let share = |&function: &usize| scores[function] / (runs.had[function].len() as i64 + 100);
        let Some(next) = left.max_by_key(share) else { break };
        ranks[next] = Some(rank);
        for window in &mut windows {
            window.push(next, bodies[next].len(), &mut scores);
        }
    }
    ranks.into_iter().flatten().collect()
}

/// The different runs of five bytes, by number.
struct Runs {
    /// The functions that have each run.
    owners: Vec<Vec<usize>>,
    /// The runs that each function has.
    had: Vec<Vec<usize>>,
}

impl Runs {
    fn of(bodies: &[&[u8]]) -> Self {
        let mut having: BTreeMap<&[u8], Vec<usize>> = BTreeMap::new();
        for (function, body) in bodies.iter().enumerate() {
            body.windows(5).for_each(|run| having.entry(run).or_default().push(function));
        }
        let mut owners: Vec<Vec<usize>> = having.into_values().collect();
        let mut had = vec![Vec::new(); bodies.len()];
        for (run, owners) in owners.iter_mut().enumerate() {
            owners.dedup();
            owners.iter().for_each(|&function| had[function].push(run));
        }
        Self { owners, had }
    }
}

/// The last functions of the chain. Each run in them adds to the score of every function that has it.
struct Window<'a> {
    runs: &'a Runs,
    /// With their sizes.
    functions: VecDeque<(usize, usize)>,
    spare_bytes: isize,
    /// How many of them have each run.
    uses: Vec<i64>,
}

impl<'a> Window<'a> {
    fn new(size: isize, runs: &'a Runs) -> Self {
        Self {
            runs,
            functions: VecDeque::new(),
            spare_bytes: size,
            uses: vec![0; runs.owners.len()],
        }
    }

    fn push(&mut self, function: usize, size: usize, scores: &mut [i64]) {
        self.count(function, 1, scores);
        self.spare_bytes -= size as isize;
        while let Some((oldest, size)) = self.functions.pop_front_if(|_| self.spare_bytes < 0) {
            self.count(oldest, -1, scores);
            self.spare_bytes += size as isize;
        }
        self.functions.push_back((function, size));
    }

    fn count(&mut self, function: usize, change: i64, scores: &mut [i64]) {
        for &run in &self.runs.had[function] {
            let (was_in, owners) = (self.uses[run] > 0, &self.runs.owners[run]);
            self.uses[run] += change;
            if was_in != (self.uses[run] > 0) {
                // A common run is near wherever a function goes, so a rare one weighs more.
                let weight = (1e6 / (owners.len() as f64).sqrt().sqrt()) as i64;
                owners.iter().for_each(|&owner| scores[owner] += change * weight);
            }
        }
    }
}

/// A section: its id and its contents.
type Part = (u8, Vec<u8>);

fn sections(module: &[u8]) -> Result<Vec<Part>> {
    let sections = parts(module.strip_prefix(HEADER).context("this is no WebAssembly module")?)?;
    // Imported functions would shift the numbers of the others.
    ensure!(sections.iter().all(|(id, _)| *id != IMPORTS), "the module may import nothing");
    Ok(sections)
}

fn parts(mut bytes: &[u8]) -> Result<Vec<Part>> {
    let mut parts = Vec::new();
    while let Some(&id) = bytes.split_off_first() {
        parts.push((id, take_bytes(&mut bytes)?.to_vec()));
    }
    Ok(parts)
}

fn bodies(mut code: &[u8]) -> Result<Vec<&[u8]>> {
    (0..take_number(&mut code)?).map(|_| take_bytes(&mut code)).collect()
}

fn assemble(sections: &[Part]) -> Vec<u8> {
    let sections = sections.iter().flat_map(|(id, contents)| [vec![*id], sized(contents)]);
    HEADER.iter().copied().chain(sections.flatten()).collect()
}

fn take_number(bytes: &mut &[u8]) -> Result<usize> {
    let last = bytes.iter().position(|byte| byte & 0x80 == 0);
    let digits =
        last.and_then(|last| bytes.split_off(..=last)).context("the module is cut short")?;
    Ok(digits.iter().rev().fold(0, |number, digit| number << 7 | usize::from(digit & 0x7f)))
}

fn take_bytes<'a>(bytes: &mut &'a [u8]) -> Result<&'a [u8]> {
    let size = take_number(bytes)?;
    bytes.split_off(..size).context("the module is cut short")
}

fn number(value: usize) -> Vec<u8> {
    match value {
        ..0x80 => vec![value as u8],
        _ => [vec![value as u8 | 0x80], number(value >> 7)].concat(),
    }
}

fn sized(bytes: &[u8]) -> Vec<u8> {
    [&number(bytes.len()), bytes].concat()
}

fn list(items: impl ExactSizeIterator<Item = Vec<u8>>) -> Vec<u8> {
    number(items.len()).into_iter().chain(items.flatten()).collect()
}

#[test]
fn functions_that_are_alike_become_neighbours() {
    let bodies = ["mend the road", "a park is green", "mend the lane", "a park is worn", ""];
    let ranks = rank_by_likeness(&bodies.map(str::as_bytes));
    assert_eq!(ranks, [4, 2, 3, 1, 0]);
}
