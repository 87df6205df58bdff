//! In no crate do files import each other in a circle.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use anyhow::Result;

use super::source::{Path, Source};

/// The files that each file imports.
type Imports<'a> = BTreeMap<&'a str, BTreeSet<&'a str>>;

/// `files` has the text of each Rust file of the repository, by its path.
pub(super) fn faults(files: &BTreeMap<&str, String>) -> Result<Vec<String>> {
    let mut crates = BTreeMap::<&str, Vec<Source>>::new();
    for (path, text) in files {
        if let Some((folder, inner)) = place_in_crate(files, path) {
            crates.entry(folder).or_default().push(Source::read(inner, text)?);
        }
    }
    let mut faults = Vec::new();
    for (folder, sources) in &crates {
        let imports = sources.iter().map(|it| (it.file.as_str(), imported(sources, it))).collect();
        faults.extend(circles(&imports).into_iter().map(|circle| {
            format!("in {folder}, imports go in a circle: {} → {}", circle.join(" → "), circle[0])
        }));
    }
    Ok(faults)
}

/// The nearest folder with a crate's root, and the path from there. None for a crate of one file.
fn place_in_crate<'a>(files: &BTreeMap<&str, String>, path: &'a str) -> Option<(&'a str, &'a str)> {
    let has = |folder, root| files.contains_key(&*format!("{folder}/{root}"));
    let mut splits =
        path.rmatch_indices('/').map(|(slash, _)| (&path[..slash], &path[slash + 1..]));
    let (folder, inner) = splits.find(|it| has(it.0, "lib.rs") || has(it.0, "main.rs"))?;
    (inner != "main.rs" || !has(folder, "lib.rs")).then_some((folder, inner))
}

fn imported<'a>(sources: &'a [Source], source: &Source) -> BTreeSet<&'a str> {
    let files = source.paths.iter().filter_map(|path| definer(sources, path));
    files.map(|it| it.file.as_str()).filter(|file| *file != source.file).collect()
}

/// The file that defines what a path names, also where its parent passes it on.
fn definer<'a>(sources: &'a [Source], path: &Path) -> Option<&'a Source> {
    let holders = sources.iter().filter(|it| path.starts_with(&it.module));
    let holder = holders.max_by_key(|it| it.module.len())?;
    let name = path.get(holder.module.len()).filter(|name| *name != "*");
    let is_passed_on = |inner: &&Path| {
        inner.starts_with(&holder.module)
            && inner.len() > holder.module.len() + 1
            && inner.last() == name
            && holder.children.contains(&inner[holder.module.len()])
            && *inner != path
    };
    holder.paths.iter().find(is_passed_on).map_or(Some(holder), |inner| definer(sources, inner))
}

/// The shortest circle through each file that lies on one, each from its first file by name.
fn circles<'a>(imports: &Imports<'a>) -> BTreeSet<Vec<&'a str>> {
    let through = |&start: &&'a str| {
        let (mut ways, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
        while let Some(mut way) = ways.pop_front() {
            let next = &imports[way.last()?];
            if next.contains(start) {
                let first = (0..way.len()).min_by_key(|&place| way[place])?;
                way.rotate_left(first);
                return Some(way);
            }
            let new = next.iter().filter(|&&file| seen.insert(file));
            ways.extend(new.map(|&file| [&way[..], &[file]].concat()));
        }
        None
    };
    imports.keys().filter_map(through).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faults_of(files: &[(&str, &str)]) -> Vec<String> {
        faults(&files.iter().map(|&(path, text)| (path, text.into())).collect()).unwrap()
    }

    #[test]
    fn a_circle_is_found_also_through_a_parent_that_passes_a_name_on() {
        let faults = |text| {
            faults_of(&[
                ("src/lib.rs", "mod store;"),
                ("src/store/mod.rs", "mod a; mod b; mod c; mod d; pub use a::A;"),
                ("src/store/a.rs", "use super::b::B;"),
                ("src/store/b.rs", "use crate::store::{c, d::D};"),
                ("src/store/c.rs", text),
                ("src/store/d.rs", ""),
            ])
        };
        assert_eq!(faults("use super::d::D; mod tests { use super::*; }"), [""; 0]);
        for text in
            ["use super::a::A;", "use crate::store::A;", "mod inner { use super::super::a; }"]
        {
            assert_eq!(
                faults(text),
                [
                    "in src, imports go in a circle: store/a.rs → store/b.rs → store/c.rs → store/a.rs"
                ]
            );
        }
    }

    #[test]
    fn each_crate_is_checked_by_itself_with_its_root() {
        let faults = faults_of(&[
            ("tool/src/main.rs", "mod task; fn root() {} fn main() { task::run() }"),
            ("tool/src/task.rs", "pub fn run() { crate::root() }"),
            ("tool/tests/all/main.rs", "mod a; mod b;"),
            ("tool/tests/all/a.rs", "use crate::b::B;"),
            ("tool/tests/all/b.rs", "use crate::a::A;"),
            ("globs/src/lib.rs", "mod a; pub use a::*;"),
            ("globs/src/a.rs", "use super::*;"),
            ("other/src/lib.rs", "mod a; mod b; pub use b::B;"),
            ("other/src/a.rs", "use crate::B;"),
            ("other/src/b.rs", ""),
        ]);
        assert_eq!(
            faults,
            [
                "in globs/src, imports go in a circle: a.rs → lib.rs → a.rs",
                "in tool/src, imports go in a circle: main.rs → task.rs → main.rs",
                "in tool/tests/all, imports go in a circle: a.rs → b.rs → a.rs"
            ]
        );
    }
}
