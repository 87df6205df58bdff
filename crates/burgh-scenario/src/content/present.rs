//! What a city has now of one entry, in the keys of a file.

use burgh::*;
use burgh_lives::{Lives, LivesSettings};
use serde_json::{Value, json};

use super::layer::{Keys, split};

use crate::file::{kind_of_table, kind_word};
use crate::names::Names;

/// Nothing, if it is a definition that the city lacks.
pub(super) fn keys_of(entry: &str, city: &City, names: &Names) -> Option<Keys> {
    let value = match split(entry) {
        (table, None) => settings_table(Some(city), table),
        (table, Some(name)) => {
            definition(names.lookup(kind_of_table(table)?, name)?, city, names).ok()?
        }
    };
    value.as_object().cloned()
}

/// With no city, as a new one has it.
pub(super) fn settings_table(city: Option<&City>, table: &str) -> Value {
    if table != "lives" {
        return json!(city.map(City::settings).unwrap_or_default())[table].take();
    }
    let mut off = LivesSettings::default();
    off.enabled = false;
    json!(city.and_then(|city| Lives::of(city).ok()?.settings(city).ok()).unwrap_or(off))
}

/// How a file says that a rule reads a thing with this name.
pub(super) fn reading_key(from: Id, name: &str) -> Option<String> {
    match from.kind()? {
        _ if from == ColumnId::WEAR.into() => Some("wear".into()),
        Kind::Service => Some(format!("coverage.{name}")),
        Kind::Column => Some(format!("column.{name}")),
        _ => None,
    }
}

fn definition(id: Id, city: &City, names: &Names) -> Result<Value, Error> {
    let name = |id: Id| Value::from(names.of(id));
    let effects = |effects: Vec<Effect>| -> Value {
        let effect = |it: Effect| json!({ "stat": name(it.stat.into()), "mode": it.mode, "range": [it.lo, it.hi] });
        effects.into_iter().map(effect).collect()
    };
    Ok(match id.kind() {
        Some(Kind::Service) => {
            let def = city.service(id.try_into()?)?;
            let demand = def.demand.map(|it| match it.column {
                Some(column) => name(column.into()),
                None => json!({ "child": it.child, "teen": it.teen, "adult": it.adult, "elderly": it.elderly }),
            });
            let carrier = def.carried_by.map(|it| name(it.into()));
            json!({ "effects": effects(def.effects), "demand": demand, "falloff": def.falloff, "carried_by": carrier })
        }
        Some(Kind::Rule) => {
            let def = city.rule(id.try_into()?)?;
            let curve: Value = def.curve.iter().map(|it| json!([it.reading, it.amount])).collect();
            let from = reading_key(def.from, &names.of(def.from));
            json!({ "from": from, "curve": curve, "stat": name(def.stat.into()), "mode": def.mode })
        }
        Some(Kind::Trade) => {
            let def = city.trade(id.try_into()?)?;
            let mut keys = json!(def);
            keys["stat"] = json!(def.stat.map(|it| name(it.into())));
            keys
        }
        Some(Kind::CallType) => {
            let def = city.call_type(id.try_into()?)?;
            let mut keys = json!(def);
            (keys["trade"], keys["stat"]) =
                (name(def.trade.into()), json!(def.stat.map(|it| name(it.into()))));
            keys
        }
        Some(Kind::Policy) => {
            let policy = city.policy(id.try_into()?)?;
            let options: Value = policy.options.iter().map(|&it| name(it.into())).collect();
            json!({ "active": policy.active, "options": options, "slider": policy.slider, "effects": effects(policy.effects) })
        }
        Some(Kind::BuildingType) => {
            let def = city.building_type(id.try_into()?)?;
            let gives = |it: &ServiceCoverage| json!({ "service": name(it.service.into()), "range": it.range, "capacity": it.capacity, "magnitude": it.magnitude });
            let coverage: Value = def.coverage.iter().map(gives).collect();
            let upkeep = def.upkeep.map(
                |it| json!({ "trade": name(it.trade.into()), "pool": it.pool, "decay": it.decay }),
            );
            let stat = def.efficiency_stat.map(|it| name(it.into()));
            json!({ "effects": effects(def.effects), "coverage": coverage, "upkeep": upkeep, "efficiency_stat": stat })
        }
        Some(Kind::UpgradeType) => {
            json!({ "effects": effects(city.upgrade_type(id.try_into()?)?.effects) })
        }
        Some(Kind::ParkType) => json!(city.park_type(id.try_into()?)?),
        Some(Kind::LaneType) => json!(city.lane_type(id.try_into()?)?),
        Some(Kind::Column) => {
            let def = city.column(id.try_into()?)?;
            let holds =
                def.refers_to.map_or(json!(def.column_type), |kind| kind_word(Some(kind)).into());
            json!({ "on": kind_word(def.on), "type": holds, "default": def.default_value, "merge": def.merge, "least_gap": def.least_gap, "most_gap": def.most_gap })
        }
        // Which policies are on in a district is the player's, and never content that lies beneath a layer.
        _ => json!({}),
    })
}
