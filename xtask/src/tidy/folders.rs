//! The rules within the core: its folders are layers, upkeep and
//! coverage know no kind of asset, and its state holds no floats.

use std::collections::BTreeMap;

use super::source::{Path, Source};

/// The first folder is the boundary. Those after it hold the state, up to this one.
const LAST_WITH_STATE: &str = "city";
/// This module and those after it are written on what the root exports, as a host is.
const FIRST_PUBLIC: &str = "links";
const FROZEN_RECORDS: &str = "save/migrations/records.rs";
/// A macro gives `Settings` its fields, so its definition does not show them.
const FLOATS: [&str; 3] = ["f32", "f64", "Settings"];
/// The store's tables of functions name it, but none is ever kept.
const NEVER_KEPT: &str = "Error";

/// The folders that serve every kind of asset alike, and all that each may import from `assets`.
const FOR_ANY_KIND: [(&str, &[&str]); 2] =
    [("upkeep", &["assets::interface", "assets::Assets"]), ("coverage", &[])];
/// The other ways to one kind. `RoadId` is not among them, since it also numbers the links of the network.
const WORDS_OF_ONE_KIND: [&str; 8] =
    [".roads", ".parks", ".buildings", "Road", "Park", "Building", "ParkId", "BuildingId"];

pub(super) fn faults(sources: &[Source]) -> Vec<String> {
    let Some(root) = sources.iter().find(|it| it.module.is_empty()) else {
        return vec!["lib.rs is missing".into()];
    };
    let others: Vec<_> = sources.iter().filter(|it| !it.module.is_empty()).collect();
    let order = &root.children;
    [upward_imports(order, &others), known_kinds(&others), floats(order, &others)].concat()
}

fn rank(order: &[String], path: &Path) -> Option<usize> {
    order.iter().position(|folder| Some(folder) == path.first())
}

/// `order` is that of the `mod` lines in `lib.rs`. What the root exports comes after all private folders.
fn upward_imports(order: &[String], sources: &[&Source]) -> Vec<String> {
    let exports = rank(order, &vec![FIRST_PUBLIC.into()]).unwrap_or(order.len());
    let mut faults = Vec::new();
    for source in sources.iter().filter(|it| !it.file.ends_with("tests.rs")) {
        let own = rank(order, &source.module);
        let is_upward = |path: &&Path| rank(order, path).or(Some(exports)) > own;
        faults.extend(source.paths.iter().filter(is_upward).map(|path| {
            format!(
                "{} may not import crate::{}, which comes later in lib.rs",
                source.file,
                path.join("::")
            )
        }));
    }
    faults
}

fn known_kinds(sources: &[&Source]) -> Vec<String> {
    let mut faults = Vec::new();
    for (folder, allowed) in FOR_ANY_KIND {
        for source in sources.iter().filter(|it| it.module[0] == folder) {
            let imports = source.paths.iter().map(|path| path.join("::")).filter(|path| {
                path.starts_with("assets") && !allowed.iter().any(|it| path.starts_with(it))
            });
            let words = WORDS_OF_ONE_KIND.into_iter().filter(|&word| source.words.contains(word));
            faults.extend(imports.chain(words.map(String::from)).map(|name| {
                format!("{} may know no kind of asset, but names `{name}`", source.file)
            }));
        }
    }
    faults
}

/// Functions may convert floats on their way in. No type may hold one, or a type of the boundary that does.
fn floats(order: &[String], sources: &[&Source]) -> Vec<String> {
    let is_float = |name: &String| FLOATS.contains(&name.as_str());
    let boundary = || sources.iter().filter(|it| rank(order, &it.module) == Some(0));
    let mut holders = BTreeMap::<&String, &Path>::new();
    while let Some((name, module)) = boundary().find_map(|source| {
        let is_new = |(name, parts): &&(String, Vec<String>)| {
            !holders.contains_key(name)
                && name != NEVER_KEPT
                && parts.iter().any(|it| is_float(it) || holders.contains_key(it))
        };
        Some((&source.types.iter().find(is_new)?.0, &source.module))
    }) {
        holders.insert(name, module);
    }

    let last = rank(order, &vec![LAST_WITH_STATE.into()]).unwrap_or(order.len());
    let has_state = |it: &&&Source| {
        rank(order, &it.module).is_some_and(|rank| (1..=last).contains(&rank))
            || it.file.starts_with(FROZEN_RECORDS)
    };
    let mut faults = Vec::new();
    for source in sources.iter().filter(has_state) {
        let is_imported = |name: &String, module: &Path| {
            let is_shadowed = source.types.iter().any(|own| own.0 == *name);
            let imports =
                |last: &str| source.paths.contains(&[&module[..], &[last.into()]].concat());
            imports(name) || (imports("*") && !is_shadowed)
        };
        let holds_float = |name: &&String| {
            is_float(name) || holders.get(name).is_some_and(|it| is_imported(name, it))
        };
        faults.extend(source.types.iter().filter_map(|(name, parts)| {
            let float = parts.iter().find(holds_float)?;
            Some(format!(
                "{} may keep no float in the state, but {name} holds {float}",
                source.file
            ))
        }));
    }
    faults
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faults_of(files: &[(&str, &str)]) -> Vec<String> {
        let root = [(
            "lib.rs",
            "mod api; mod store; mod assets; mod upkeep; mod coverage; mod city; mod save; mod queries; pub mod links;",
        )];
        let sources =
            root.iter().chain(files).map(|(file, text)| Source::read(file, text).unwrap());
        faults(&sources.collect::<Vec<_>>())
    }

    #[test]
    fn a_folder_imports_only_those_before_it() {
        let faults = |text| faults_of(&[("assets/roads.rs", text)]).len();
        assert_eq!(
            faults("use crate::{api::id::*, store::Row}; use super::lanes; // crate::city"),
            0
        );
        for text in [
            "use crate::upkeep::state::Crew;",
            "use crate::{api::Id, city::City};",
            "use super::super::upkeep;",
            "fn wear(city: &crate::City) {}",
            "macro_rules! it { () => { $crate::queries::show() } }",
        ] {
            assert_eq!(faults(text), 1, "{text}");
        }
    }

    #[test]
    fn only_a_public_module_imports_what_the_root_exports() {
        let faults = |file| faults_of(&[(file, "use crate::City;")]).len();
        assert_eq!(["queries/show.rs", "links.rs"].map(faults), [1, 0]);
    }

    #[test]
    fn upkeep_and_coverage_know_no_kind_of_asset() {
        let faults = |file, text| faults_of(&[(file, text)]).len();
        let interface = "use crate::assets::interface::Site; fn f(roads: &[RoadId]) {} // .parks";
        assert_eq!(faults("upkeep/jobs.rs", interface), 0);
        assert_eq!(faults("coverage/pace.rs", interface), 1);
        for text in [
            "use crate::assets::parks::Parks;",
            "use crate::assets::*;",
            "fn f(it: &Works) { it.assets.roads.len() }",
            "fn f(park: ParkId) {}",
            "fn f(id: Id) -> bool { id.kind() == Some(Kind::Park) }",
        ] {
            let files = ["upkeep/jobs.rs", "coverage/pace.rs", "city.rs"];
            assert_eq!(files.map(|file| faults(file, text)), [1, 1, 0], "{text}");
        }
    }

    #[test]
    fn no_folder_with_state_keeps_a_float() {
        let api = (
            "api/defs.rs",
            "pub struct Lane { wear: f64 } pub struct RoadDef(Vec<Lane>); pub struct Age(u8);",
        );
        for file in
            ["store/daily.rs", "assets/parks.rs", "upkeep/state.rs", "city.rs", FROZEN_RECORDS]
        {
            let faults = |text| faults_of(&[api, (file, text)]).len();
            assert_eq!(
                faults(
                    "use crate::api::defs::*; struct Way(Age, burgh_wear::Lane); fn check(name: &'static str, wear: f64) {}"
                ),
                0
            );
            for text in [
                "struct Crew { load: Option<f32> }",
                "struct Load(f64);",
                "enum Task { Repair { work: f64 } }",
                "type Wear = f32;",
                "struct Kept { settings: Settings }",
                "record! { struct Effort { saved 1 km: f64, } }",
                "use crate::api::defs::RoadDef; struct Crew { on: RoadDef }",
            ] {
                assert_eq!(faults(text), 1, "{text} in {file}");
            }
        }
        assert_eq!(faults_of(&[("queries/show.rs", "struct Shown(f64);")]), [""; 0]);
    }
}
