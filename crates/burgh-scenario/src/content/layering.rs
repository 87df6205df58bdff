//! Applying a layer to a city, and taking one away.

use burgh::{City, DepotId, DistrictId, Error, Id, Kind, Retirement};
use serde_json::{Value, json};

use super::layer::{Layer, path_of, split};
use super::load::load;
use super::policies::Listed;
use super::report::ContentReport;
use super::stack::{Stack, Touched, touch};
use crate::diagnostic::suggest;
use crate::file::{self, File, kind_of_table};
use crate::names::{Names, definitions_of, is_of_lives, names_of};
use crate::shape;
use crate::source::{Path, Problem};

/// What a city's script knows, and the city itself may not.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    /// Those of its things, and in a save of an earlier release those of its definitions too.
    pub(crate) names: &'a Names,
    /// The content of the scenario that it was built from.
    pub(crate) layer: Option<&'a Layer>,
}

type Changed = Result<ContentReport, Vec<Problem>>;

fn all_or_nothing(city: &mut City, change: impl FnOnce(&mut City) -> Changed) -> Changed {
    let before = city.snapshot();
    change(city).inspect_err(|_| city.restore(&before))
}

/// The labels of a city's layers, the lowest first.
pub(crate) fn labels(city: &City, first: Option<&Layer>) -> Vec<String> {
    let stack = Stack::of(city, first).unwrap_or_default();
    stack.layers.iter().map(|it| it.label().into()).collect()
}

pub(crate) fn apply(layer: &Layer, city: &mut City, origin: Origin<'_>) -> Changed {
    all_or_nothing(city, |city| {
        let before = Stack::of(city, origin.layer)?;
        let (mut stack, mut touched) = (before.clone(), Touched::new());
        let place = stack.put(layer.clone(), city, &mut touched);
        // What the file has lost and the host has retired since does not come back.
        let names = names_of(city, origin.names);
        let is_gone = |entry: &str| {
            split(entry).1.is_some()
                && id_of(entry, &names).is_none()
                && !layer.entries.contains_key(entry)
        };
        touched.retain(|entry, _| !is_gone(entry));
        stack.layers[place].entries.retain(|entry, _| !is_gone(entry));

        let known: Vec<_> = definitions_of(city).collect();
        let mut report = reload(&mut stack, &before, &touched, city, origin)?;
        let added =
            definitions_of(city).filter(|&id| !known.contains(&id) && !is_of_lives(city, id));
        let entry = |id: Id| {
            format!("{}.{}", file::kind_word(id.kind()), city.name(id).unwrap_or_default())
        };
        stack.layers[place].added.extend(added.map(entry));
        report.overlaps = stack.overlaps(place);
        report.note_missing(layer, city, &names);
        stack.store(city, origin.layer)?;
        Ok(report)
    })
}

pub(crate) fn remove(label: &str, city: &mut City, origin: Origin<'_>) -> Changed {
    all_or_nothing(city, |city| {
        let before = Stack::of(city, origin.layer)?;
        let labels = || before.layers.iter().map(Layer::label);
        let place = before.layers.iter().rposition(|it| it.label() == label).ok_or_else(|| {
            Path::default()
                .problem(format!("the city has no layer `{label}`"))
                .with_help(suggest(label, labels()))
        })?;
        let (mut stack, mut touched, names) =
            (before.clone(), Touched::new(), names_of(city, origin.names));
        let layer = stack.layers.remove(place);
        touch(&mut touched, &layer);

        // A definition that another layer has too is that one's from now on.
        let mut leaving = Vec::new();
        for entry in layer.added.iter().filter(|it| it.contains('.')) {
            match stack.layers.iter_mut().find(|it| it.entries.contains_key(entry)) {
                Some(heir) => _ = heir.added.insert(entry.clone()),
                None => leaving.extend(id_of(entry, &names).map(|id| (entry.clone(), id))),
            }
        }
        touched.retain(|entry, _| {
            let is_there = split(entry).1.is_none() || id_of(entry, &names).is_some();
            is_there && leaving.iter().all(|it| it.0 != *entry)
        });
        let mut report =
            reload(&mut stack, &before, &touched, city, origin).map_err(|problems| {
                let help =
                    format!("another layer builds on what `{label}` defines: take that away first");
                problems.into_iter().map(|it| it.with_help(help.clone())).collect::<Vec<_>>()
            })?;
        report.retired = retire(leaving, &stack, city, &names, origin)?;
        stack.store(city, origin.layer)?;
        Ok(report)
    })
}

fn id_of(entry: &str, names: &Names) -> Option<Id> {
    let (table, name) = split(entry);
    names.lookup(kind_of_table(table)?, name?)
}

/// Gives the city the `touched` entries as the layers have them now.
fn reload(
    stack: &mut Stack,
    before: &Stack,
    touched: &Touched,
    city: &mut City,
    origin: Origin<'_>,
) -> Changed {
    stack.pass_on_switches();
    let mut names = names_of(city, origin.names);
    // One definition may use another that the host has left without a name.
    let unnamed: Vec<_> = definitions_of(city).filter(|&id| names.get(id).is_none()).collect();
    unnamed.into_iter().for_each(|id| names.insert(id, &id.to_string()));

    let (mut tree, mut listed) = (json!({}), Listed::new());
    for (entry, keys) in touched {
        let mut whole = Value::from(stack.whole(before, entry, keys, city, &names)?);
        drop_nulls(&mut whole);
        match split(entry) {
            (table, None) => tree[table] = whole,
            ("district", Some(name)) => {
                listed.insert(name.into(), listed_before(before, entry, &whole, &names));
                tree["district"][name] = whole;
            }
            (table, Some(name)) => tree[table][name] = whole,
        }
    }
    let lacking = shape::lacking_keys(&mut tree);
    if !lacking.is_empty() {
        return Err(lacking);
    }
    let file: File =
        serde_json::from_value(tree).map_err(|it| Path::default().problem(it.to_string()))?;
    load(&file, city, names, &listed).map(|(_, report)| report)
}

fn drop_nulls(value: &mut Value) {
    if let Value::Object(keys) = value {
        keys.retain(|_, it| !it.is_null());
        keys.values_mut().for_each(drop_nulls);
    }
}

/// The policies that the layers had on in a district. If none had the district, it is as if they had said what
/// they say `now` of all that is there already, so that none of that moves.
fn listed_before(
    before: &Stack,
    entry: &str,
    now: &Value,
    names: &Names,
) -> Vec<file::DistrictPolicy> {
    let list = |keys: &Value| {
        serde_json::from_value::<Vec<file::DistrictPolicy>>(keys["policies"].clone())
            .unwrap_or_default()
    };
    let is_there = |on: &file::DistrictPolicy| {
        id_of(entry, names).is_some() && names.lookup::<Id>(Kind::Policy, &on.policy).is_some()
    };
    match before.stated(entry) {
        Some(keys) => list(&keys.into()),
        None => list(now).into_iter().filter(is_there).collect(),
    }
}

/// Retires the definitions of a layer that has gone, and lists them. Its stats and options go if nothing uses them.
fn retire(
    leaving: Vec<(String, Id)>,
    stack: &Stack,
    city: &mut City,
    names: &Names,
    origin: Origin<'_>,
) -> Result<Vec<String>, Problem> {
    let name = |id: Id| names.get(id).map_or_else(|| origin.names.of(id), Into::into).into_owned();
    let in_use = |id: Id, user: String| {
        let entry = leaving.iter().find(|it| it.1 == id).map_or("", |it| &it.0);
        path_of(entry).problem(format!("`{entry}` is still used by {user}"))
    };
    let thing = |id: Id| {
        format!("the {} `{}`", id.kind().map_or(String::new(), |it| it.to_string()), name(id))
    };
    let of_kinds = |wanted: fn(Option<Kind>) -> bool| {
        leaving.iter().map(|it| it.1).filter(move |id| wanted(id.kind()))
    };

    for policy in of_kinds(|kind| kind == Some(Kind::Policy)) {
        let lists_it = |keys: &serde_json::Map<_, Value>| {
            keys.get("policies")
                .and_then(Value::as_array)
                .is_some_and(|all| all.iter().any(|on| on["policy"] == name(policy)))
        };
        if let Some(layer) = stack.layers.iter().find(|it| it.entries.values().any(lists_it)) {
            return Err(in_use(policy, format!("a district of the layer `{}`", layer.label())));
        }
    }
    for id in of_kinds(|kind| kind == Some(Kind::District)) {
        let district = DistrictId::from_bits(id.to_bits());
        let is_kept_to_it =
            |&depot: &DepotId| city.depot(depot).is_ok_and(|it| it.districts.contains(&district));
        let depots = city.all().filter(is_kept_to_it).map(Id::from);
        if let Some(user) =
            city.district_contents(district).into_iter().flatten().chain(depots).next()
        {
            return Err(in_use(id, thing(user)));
        }
        city.remove(id).map_err(|error| Path::default().refused(error))?;
    }
    let definitions =
        of_kinds(|kind| !matches!(kind, Some(Kind::District | Kind::Stat | Kind::Option)));
    city.retire(&definitions.map(Retirement::unused).collect::<Vec<_>>()).map_err(|error| {
        match error {
            Error::InUse { id, by, .. } => in_use(id, thing(by)),
            error => Path::default().refused(error),
        }
    })?;
    for id in of_kinds(|kind| matches!(kind, Some(Kind::Stat | Kind::Option))) {
        _ = city.retire(&[Retirement::unused(id)]);
    }
    Ok(leaving.iter().filter(|it| !city.contains(it.1)).map(|it| it.0.clone()).collect())
}
