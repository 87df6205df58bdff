//! Finds the commands that put a struct in the place of another. In C# and JavaScript, what a caller
//! leaves out of such a struct is filled in from the city, and not from the defaults.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};

use crate::model::*;

/// How the commands begin whose structs describe something new.
const MAKERS: [&str; 2] = ["add_", "define_"];

/// Structs that say what to do, and take the place of nothing.
const ORDERS: [&str; 3] = ["PolicySwitch", "SeekerQuery", "Ties"];

/// A struct that is replaced, and what says which one.
struct Slot {
    value: Field,
    keys: Vec<Field>,
    case: Option<Case>,
}

/// Notes each method's changes, and adds the queries that they need.
pub(crate) fn find(api: &mut Api) -> Result<()> {
    let mut queries = BTreeMap::new();
    for place in 0..api.methods.len() {
        let Method { name, args, origin, .. } = api.methods[place].clone();
        if !matches!(origin, Origin::Command(_)) || MAKERS.iter().any(|it| name.starts_with(it)) {
            continue;
        }
        for argument in &args {
            for Slot { value, keys, case } in slots(api, argument, &args)? {
                let (query, in_view) = query_for(api, &value, &keys).with_context(|| {
                    format!("`City::{name}` replaces its `{}`: add a query for that", value.name)
                })?;
                let query = pending(query);
                api.methods[place].changes.push(Change {
                    argument: argument.name.clone(),
                    case,
                    query: query.name.clone(),
                    keys: keys.into_iter().map(|it| it.name).collect(),
                    in_view,
                });
                queries.insert(query.name.clone(), query);
                mark_patch(api, &value.ty);
            }
        }
    }
    api.methods.extend(queries.into_values());
    Ok(())
}

fn slots(api: &Api, argument: &Field, args: &[Field]) -> Result<Vec<Slot>> {
    if let (Type::List(_), Type::Struct(row)) = (&argument.ty, argument.ty.core()) {
        let (cases, fields) = (api.cases_of(row), api.fields_of(row));
        ensure!(
            !cases.is_empty() || fields.iter().all(|it| single_struct(&it.ty).is_none()),
            "each `{row}` replaces a struct: teach the generator what that starts from"
        );
        let slot = |case: &Case| Slot {
            value: case.value.clone(),
            keys: vec![Field { ty: Type::Id(case.id.clone()), ..fields[0].clone() }],
            case: Some(case.clone()),
        };
        return Ok(cases.iter().map(slot).collect());
    }
    let keys = args.iter().filter(|it| it.name != argument.name).cloned().collect();
    let is_replaced = single_struct(&argument.ty).is_some_and(|name| !ORDERS.contains(&name));
    Ok(Vec::from_iter(is_replaced.then(|| Slot { value: argument.clone(), keys, case: None })))
}

/// The struct that a type is, or may be. A list is no such thing: it is replaced whole.
pub(crate) fn single_struct(ty: &Type) -> Option<&str> {
    match ty.flagged().unwrap_or(ty) {
        Type::Struct(name) => Some(name),
        _ => None,
    }
}

/// The query that takes `keys` and gives the slot's value, by itself or as a field of its name.
fn query_for<'a>(
    api: &'a Api,
    slot: &Field,
    keys: &[Field],
) -> Option<(&'a Method, Option<String>)> {
    let takes_keys = |query: &&Method| {
        query.is_query && query.args.iter().map(|it| &it.ty).eq(keys.iter().map(|it| &it.ty))
    };
    let mut queries = api.methods.iter().filter(takes_keys);
    let whole = queries.clone().find(|it| it.output.as_ref() == Some(&slot.ty));
    let holds_it = |query: &&Method| {
        let view = query.output.as_ref().and_then(single_struct).unwrap_or_default();
        api.fields_of(view).iter().any(|it| it.name == slot.name && it.ty == slot.ty)
    };
    whole.map(|it| (it, None)).or_else(|| Some((queries.find(holds_it)?, Some(slot.name.clone()))))
}

fn pending(query: &Method) -> Method {
    let name = format!("pending_{}", query.name);
    let doc = format!(
        "As `{}`, but after the commands that are being written down, for a change to start from.",
        query.name
    );
    Method { name, doc, is_pending: true, ..query.clone() }
}

fn mark_patch(api: &mut Api, ty: &Type) {
    let Some(name) = single_struct(ty) else { return };
    api.structs.iter_mut().filter(|it| it.name == name).for_each(|it| it.is_patch = true);
    for field in api.fields_of(name).to_owned() {
        mark_patch(api, &field.ty);
    }
}
