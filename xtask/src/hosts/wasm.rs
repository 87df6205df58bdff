//! Two edits that `wasm-opt` lacks. Both make a module's gzip smaller, and keep what it does.

use std::collections::{BTreeMap, VecDeque};

use anyhow::{Context, Result, ensure};

const HEADER: &[u8] = b"\0asm\x01\0\0\0";
const CUSTOM: u8 = 0;
const IMPORTS: u8 = 2;
const CODE: u8 = 10;
/// How the custom section with the names begins, and its part for functions.
const NAMES: &[u8] = b"\x04name";
const FUNCTION_NAMES: u8 = 1;
/// Mangled names: where every panic ends, and one that does much to word its message first.
const PANICS: [&str; 2] = ["4core9panicking9panic_fmt", "4core3str16slice_error_fail"];
/// No locals, `unreachable`, `end`.
const TRAP: &[u8] = &[0, 0, 0x0b];

/// Makes every panic trap at once. It would trap anyway, having nowhere to print its message, and
/// now `wasm-opt` can drop the code that builds one.
pub(super) fn trap_on_panic(module: &[u8]) -> Result<Vec<u8>> {
    let mut sections = sections(module)?;
    let (_, names) = find(&mut sections, CUSTOM, NAMES)?;
    let mut parts = parts(&names[NAMES.len()..])?;
    let mut names = &find(&mut parts, FUNCTION_NAMES, &[])?.1[..];
    let (_, code) = find(&mut sections, CODE, &[])?;
    let mut bodies = bodies(code)?;
    for _ in 0..take_number(&mut names)? {
        let (function, name) = (take_number(&mut names)?, take_bytes(&mut names)?);
        let name = str::from_utf8(name)?;
        if PANICS.iter().any(|panic| name.contains(panic)) {
            *bodies.get_mut(function).context("a name has no function")? = TRAP;
        }
    }
    *code = list(bodies.into_iter().map(sized));
    Ok(assemble(&sections))
}

/// Names the functions so that `--reorder-functions-by-name` puts those that are alike together:
/// gzip finds a repeat only in the last 32 KB, and a near one costs it less.
pub(super) fn name_by_likeness(module: &[u8]) -> Result<Vec<u8>> {
    let mut sections = sections(module)?;
    let ranks = rank_by_likeness(&bodies(&find(&mut sections, CODE, &[])?.1)?);
    let names = ranks.iter().enumerate().map(|(function, rank)| {
        [number(function), sized(format!("{rank:08}").as_bytes())].concat()
    });
    sections.retain(|(id, contents)| *id != CUSTOM || !contents.starts_with(NAMES));
    sections.push((CUSTOM, [NAMES, &[FUNCTION_NAMES], &sized(&list(names))].concat()));
    Ok(assemble(&sections))
}

/// Each body's place in a chain, in which the next shares the most with the last few.
fn rank_by_likeness(bodies: &[&[u8]]) -> Vec<usize> {
    const RUN: usize = 5;
    const RECENT_BYTES: usize = 3000;
    let mut having: BTreeMap<&[u8], Vec<usize>> = BTreeMap::new();
    for (function, body) in bodies.iter().enumerate() {
        body.windows(RUN).for_each(|run| having.entry(run).or_default().push(function));
    }
    let mut owners: Vec<Vec<usize>> = having.into_values().collect();
    let mut runs = vec![Vec::new(); bodies.len()];
    for (run, owners) in owners.iter_mut().enumerate() {
        owners.dedup();
        owners.iter().for_each(|&function| runs[function].push(run));
    }

    let (mut ranks, mut scores) = (vec![None; bodies.len()], vec![0_i64; bodies.len()]);
    let (mut recent, mut recent_bytes, mut uses) = (VecDeque::new(), 0, vec![0; owners.len()]);
    let mut count = |function: usize, change: i64, scores: &mut [i64]| {
        for &run in &runs[function] {
            let was_recent = uses[run] > 0;
            uses[run] += change;
            if was_recent != (uses[run] > 0) {
                // A common run is near wherever a function goes, so a rare one weighs more.
                let weight = (1e6 / (owners[run].len() as f64).sqrt()) as i64;
                owners[run].iter().for_each(|&owner| scores[owner] += change * weight);
            }
        }
    };
    for rank in 0..bodies.len() {
        let left = (0..bodies.len()).filter(|&function| ranks[function].is_none());
        let share = |&function: &usize| scores[function] / (runs[function].len() as i64 + 8);
        let Some(next) = left.max_by_key(share) else { break };
        ranks[next] = Some(rank);
        count(next, 1, &mut scores);
        recent_bytes += bodies[next].len();
        while let Some(oldest) = recent.pop_front_if(|_| recent_bytes > RECENT_BYTES) {
            count(oldest, -1, &mut scores);
            recent_bytes -= bodies[oldest].len();
        }
        recent.push_back(next);
    }
    ranks.into_iter().flatten().collect()
}

/// A section, or a part of the one with the names: its id and its contents.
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

fn find<'a>(parts: &'a mut [Part], id: u8, start: &[u8]) -> Result<&'a mut Part> {
    let found = parts.iter_mut().find(|part| part.0 == id && part.1.starts_with(start));
    found.context("the module lacks its code or its names")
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
fn only_the_panic_becomes_a_trap() {
    let module = |panic: &[u8]| {
        let code = list([&[7; 300], panic].into_iter().map(sized));
        let names = [(0, "step"), (1, "_RNvNtCs1_4core9panicking9panic_fmt")];
        let names =
            list(names.into_iter().map(|(n, it)| [number(n), sized(it.as_bytes())].concat()));
        assemble(&[(CODE, code), (CUSTOM, [NAMES, &[FUNCTION_NAMES], &sized(&names)].concat())])
    };
    assert_eq!(trap_on_panic(&module(&[9; 200])).unwrap(), module(TRAP));
    assert!(trap_on_panic(&module(TRAP)[..100]).is_err());
}

#[test]
fn functions_that_are_alike_become_neighbours() {
    let bodies = ["mend the road", "a park is green", "mend the lane", "a park is worn", ""];
    let ranks = rank_by_likeness(&bodies.map(str::as_bytes));
    assert_eq!(ranks, [4, 2, 3, 1, 0]);
}
