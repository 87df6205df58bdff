//! What wears a road, and what a park or building loses.

use burgh::{DistrictId, Id, Modifier, RequestId, RoadId, StatId, Status};

use crate::line::{link, phrase};
use crate::sheet::{Sheet, Written};
use crate::words::{duration, modifier, number};
use crate::{stats, upkeep};

pub(crate) fn of_road(sheet: &mut Sheet<'_>, id: RoadId) -> Written {
    let why = sheet.city.explain_wear(id)?;
    let Some(lane) = why.lanes.iter().max_by(|a, b| a.per_day.total_cmp(&b.per_day)) else {
        return Ok(());
    };
    sheet.heading("What wears it");
    let differ = why.lanes.iter().any(|other| other.per_day != lane.per_day);
    sheet.fact(
        "Time",
        format!("{}{} a day", if differ { "up to " } else { "" }, number(lane.per_day)),
    );
    if sheet.city.road(id)?.native {
        sheet.detail(1, "it came with the map, so each visit clears its wear");
    } else {
        sheet.detail(
            1,
            phrase![link(lane.lane_type), " wears by ", number(lane.time_factor), " a day"],
        );
    }
    let [yesterday, today] = [why.traffic_yesterday, why.traffic_today].map(number);
    sheet.fact("Traffic", format!("{yesterday} yesterday"));
    sheet.detail(1, format!("{today} so far today"));
    let per_vehicle = why.lanes.iter().map(|lane| lane.per_vehicle).fold(0.0, f64::max);
    if per_vehicle > 0.0 {
        let differ = why.lanes.iter().any(|lane| lane.per_vehicle != per_vehicle);
        let most = if differ { "up to " } else { "" };
        sheet.detail(1, format!("each vehicle adds {most}{} to its lane", number(per_vehicle)));
    }
    scaled_by(sheet, why.stat, why.district, why.modifier)?;
    last_mended(sheet, why.last_mended);
    Ok(())
}

/// Of a park or building, with the work that it calls for. Nothing for one with no upkeep.
pub(crate) fn of_pool(
    sheet: &mut Sheet<'_>,
    id: Id,
    status: Status,
    open: Option<RequestId>,
) -> Written {
    let why = sheet.city.explain_decay(id)?;
    if why.trade.is_none() {
        return Ok(());
    }
    sheet.heading("What it loses");
    sheet.fact("Decay", format!("{} a day", number(why.per_day)));
    let parts = [(why.base, "", "to begin with"), (why.from_renters, "+", "for its renters")];
    if why.per_day > 0 && why.per_day != why.base {
        for (amount, sign, cause) in parts.into_iter().filter(|part| part.0 > 0) {
            sheet.detail(1, format!("{sign}{} {cause}", number(amount)));
        }
    }
    scaled_by(sheet, why.stat, why.district, why.modifier)?;
    last_mended(sheet, why.last_mended);
    upkeep::outlook(sheet, id, status, open, why.trade)
}

/// The modifier that the figures above include, with each of its sources.
fn scaled_by(
    sheet: &mut Sheet<'_>,
    stat: Option<StatId>,
    district: DistrictId,
    in_force: Modifier,
) -> Written {
    let Some(stat) = stat else { return Ok(()) };
    let why = sheet.city.explain_stat(stat, Some(district))?;
    if why.sources.is_empty() && !why.pending {
        return Ok(());
    }
    sheet.fact(phrase![link(stat), ", included above"], modifier(in_force));
    if why.pending {
        sheet.detail(1, format!("From the next refresh it is: {}", modifier(why.value)));
    }
    stats::sources(sheet, &why.sources)
}

fn last_mended(sheet: &mut Sheet<'_>, tick: Option<u64>) {
    let ago = |tick| format!("{} ago", duration(sheet.city.tick().saturating_sub(tick)));
    // Not "never": saves of format 1 did not record repairs.
    sheet.fact("Last mended", tick.map_or("no repair on record".into(), ago));
}
