//! "What if?": what a change would do at once, worked out on a copy.

use anyhow::Result;
use burgh::{Activity, City, CrewId, Kind, StatId};
use burgh_explain::words::{modifier, number};
use serde_json::{Value, json};

use crate::changes::Change;
use crate::session::Session;

/// Less than this is rounding, such as of the two lengths of a split road.
const LEAST_DIFFERENCE: f64 = 0.0005;

/// Puts the changed city on the map, and gives each figure that differs: its label, and its value
/// before and after.
pub(crate) fn of(session: &mut Session, change: &Change) -> Result<Value> {
    let (label, commands) = change.plan(session.present())?;
    let history = session.history_mut();
    let (before, after) = (history.what_if(&[])?, history.what_if(&commands)?);
    let script = session.present().script;

    let (mut figures, mut doors, mut shown_service) = (Vec::new(), Vec::new(), None);
    let means = script.service_coverage(&before).into_iter().zip(script.service_coverage(&after));
    for ((service, old_mean), (_, new_mean)) in means {
        let (mut changed, mut people) = (Vec::new(), [0.0; 2]);
        for id in before.nodes() {
            let gain = after.coverage_at(id, service)? - before.coverage_at(id, service)?;
            if gain.abs() >= LEAST_DIFFERENCE {
                let node = before.node(id)?;
                people[usize::from(gain < 0.0)] += after.demand_at(id, service)?;
                changed.push([node.x, node.y, gain]);
            }
        }
        if changed.is_empty() {
            continue;
        }
        let name = script.name(service);
        figures.push(json!([
            format!("Coverage: {name}"),
            format!("{} → {}", number(old_mean), number(new_mean))
        ]));
        let whom = if after.service(service)?.demand.is_some() { "Demand" } else { "People" };
        for (count, amount) in people.into_iter().zip(["more", "less"]).filter(|it| it.0 > 0.0) {
            figures.push(json!([format!("{whom} with {amount} of it"), number(count)]));
        }
        if shown_service.is_none() {
            (shown_service, doors) = (Some(service.to_bits().to_string()), changed);
        }
    }

    let mut compare = |label: &str, read: &dyn Fn(&City) -> String| {
        let (old, new) = (read(&before), read(&after));
        figures.extend((old != new).then(|| json!([label, format!("{old} → {new}")])));
    };
    for stat in before.all::<StatId>() {
        compare(&script.name(stat), &|city| city.modifier(stat).map(modifier).unwrap_or_default());
    }
    compare("Out of any depot's reach", &|city| number(city.cut_off().len() as f64));
    compare("Crews", &|city| {
        let crews = city.all::<CrewId>().flat_map(|id| city.crew(id));
        number(crews.filter(|crew| crew.activity != Activity::Spare).count() as f64)
    });
    compare("Roads", &|city| number(city.count(Kind::Road)));

    session.show_preview(after);
    Ok(json!({ "label": label, "figures": figures, "service": shown_service, "doors": doors }))
}
