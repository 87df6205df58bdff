//! Stats, and the policies, districts and upgrades that change them.

use burgh::{
    BuildingId, City, DistrictId, DistrictPolicy, Effect, Id, PolicyId, ServiceId, Share, Source,
    StatId, UpgradeId,
};

use crate::line::{link, phrase};
use crate::sheet::{Sheet, Written};
use crate::words::{amount, counted, duration, modifier, number, on_or_off, percent, share_amount};
use crate::{Phrase, definitions, kinds, services};

/// `policy festivals, slider at 25%`, `building museum, efficiency 0.5`, `service health,
/// coverage 0.8` or `rule potholes, wear at 3`.
pub fn source_phrase(city: &City, source: &Source) -> Phrase {
    let name = link(source.thing);
    if let Ok(policy) = PolicyId::try_from(source.thing) {
        match city.policy(policy).is_ok_and(|policy| policy.slider.is_some()) {
            true => phrase!["policy ", name, ", slider at ", percent(source.strength)],
            false => phrase!["policy ", name],
        }
    } else if ServiceId::try_from(source.thing).is_ok() {
        phrase!["service ", name, ", coverage ", number(source.strength)]
    } else if let Ok(rule) = source.thing.try_into().and_then(|id| city.rule(id)) {
        phrase!["rule ", name, ", ", services::reading(&rule), " at ", number(source.strength)]
    } else if BuildingId::try_from(source.thing).is_ok() {
        phrase!["building ", name, ", efficiency ", number(source.strength)]
    } else {
        name
    }
}

/// `upgrade sculpture_garden` or `the building itself`.
pub fn share_phrase(city: &City, share: &Share) -> Phrase {
    match UpgradeId::try_from(share.thing).and_then(|upgrade| city.upgrade(upgrade)) {
        Ok(upgrade) => phrase!["upgrade ", link(upgrade.upgrade_type)],
        Err(_) => "the building itself".into(),
    }
}

pub(crate) fn sources(sheet: &mut Sheet<'_>, sources: &[Source]) -> Written {
    sheet.list(sources, |sheet, source| {
        let (added, origin) =
            (amount(source.mode, source.amount), source_phrase(sheet.city, source));
        sheet.detail(1, phrase![added, " from ", origin, " (so far ", modifier(source.after), ")"]);
        for share in source.shares.iter().filter(|_| source.shares.len() > 1) {
            let size = share_amount(source.mode, share.amount);
            sheet.detail(2, phrase![size, " ", share_phrase(sheet.city, share)]);
        }
        Ok(())
    })
}

pub(crate) fn stat(sheet: &mut Sheet<'_>, stat: StatId) -> Written {
    let city = sheet.city;
    let why = city.explain_stat(stat, None)?;
    let (value, hundred) = (modifier(why.value), number(why.value.apply(100.0)));
    sheet.say(format!("In the city: {value}, which turns 100 into {hundred}"));
    sources(sheet, &why.sources)?;
    for district in city.all::<DistrictId>() {
        let local = city.explain_stat(stat, Some(district))?;
        if local.sources.len() > why.sources.len() {
            sheet.say(phrase!["In district ", link(district), ": ", modifier(local.value)]);
            sources(sheet, &local.sources[why.sources.len()..])?;
        }
    }
    if why.pending {
        let old = modifier(why.in_force);
        sheet.say(format!("Until the next refresh, within 256 ticks, it is still: {old}"));
    }
    sheet.heading("At each door, by its coverage");
    let services =
        city.all::<ServiceId>().flat_map(|id| city.service(id).map(|it| (id, it.effects)));
    let effects = services.flat_map(|(id, effects)| effects.into_iter().map(move |it| (id, it)));
    let local = effects.filter(|(_, effect)| effect.stat == stat);
    sheet.facts(
        local.map(|(service, effect)| (link(service), definitions::range(&effect).into())),
    )?;
    sheet.heading("At each node, by a rule");
    let rules = city
        .all()
        .flat_map(|id| city.rule(id).map(|it| (id, it)))
        .filter(|(_, it)| it.stat == stat);
    sheet.facts(rules.map(|(id, rule)| (link(id), phrase!["from ", services::reading(&rule)])))?;
    sheet.heading("The efficiency of these follows it");
    sheet.things(
        city.all()
            .filter(|&of| city.building_type(of).is_ok_and(|it| it.efficiency_stat == Some(stat))),
    )
}

/// What a policy or building adds to the city's stats, with the sum that gives each amount.
/// `effects` are the thing's own, and `more` those of its upgrades.
pub(crate) fn contributions(
    sheet: &mut Sheet<'_>,
    thing: Id,
    effects: &[Effect],
    more: &[Effect],
) -> Written {
    let city = sheet.city;
    let mut stats: Vec<_> = effects.iter().chain(more).map(|effect| effect.stat).collect();
    stats.sort();
    stats.dedup();
    let mut found = Vec::new();
    for stat in stats {
        let sources = city.explain_stat(stat, None)?.sources.into_iter();
        found.extend(sources.filter(|source| source.thing == thing).map(|source| (stat, source)));
    }
    sheet.heading("What it adds now");
    if found.is_empty() {
        sheet.say("It changes no stat of the whole city now.");
    }
    sheet.list(found, |sheet, (stat, source)| {
        sheet.fact(link(stat), amount(source.mode, source.amount));
        for share in source.shares.iter().filter(|_| PolicyId::try_from(thing).is_err()) {
            let own = match UpgradeId::try_from(share.thing) {
                Ok(upgrade) => &city.upgrade_type(city.upgrade(upgrade)?.upgrade_type)?.effects,
                Err(_) => effects,
            };
            let (owner, size) =
                (share_phrase(city, share), share_amount(source.mode, share.amount));
            let ranges = own.iter().filter(|effect| effect.stat == stat).map(definitions::range);
            let (ranges, at) = (ranges.collect::<Vec<_>>().join(" and "), number(source.strength));
            if !ranges.is_empty() {
                sheet.detail(1, phrase![size, " ", owner, ": ", ranges, ", at efficiency ", at]);
            }
        }
        Ok(())
    })
}

fn on_for(ticks: Option<u64>) -> String {
    ticks.map_or("on".into(), |ticks| format!("on for another {}", duration(ticks)))
}

fn local_state(city: &City, on: &DistrictPolicy) -> String {
    let state = on_for(on.until.map(|tick| tick.saturating_sub(city.tick())));
    state + &on.slider.map_or(String::new(), |at| format!(", slider at {}", number(at)))
}

pub(crate) fn policy(sheet: &mut Sheet<'_>, id: PolicyId) -> Written {
    let city = sheet.city;
    let policy = city.policy(id)?;
    sheet.fact(
        "In the city",
        match city.policy_ticks_left(id)? {
            Some(ticks) => on_for(Some(ticks)),
            None => on_or_off(policy.active).into(),
        },
    );
    if let Some(slider) = policy.slider {
        let [value, min, max] = [slider.value, slider.min, slider.max].map(number);
        sheet.fact("Slider", format!("{value}, from {min} to {max}"));
    }
    sheet.facts(city.all::<DistrictId>().filter_map(|district| {
        let on = city.district(district).ok()?.policies.into_iter().find(|on| on.policy == id)?;
        Some((phrase!["In district ", link(district)], local_state(city, &on).into()))
    }))?;
    sheet.facts(policy.options.iter().map(|&option| ("Turns on".into(), link(option))))?;
    definitions::effects(sheet, &policy.effects)?;
    contributions(sheet, id.into(), &policy.effects, &[])
}

pub(crate) fn upgrade(sheet: &mut Sheet<'_>, id: UpgradeId) -> Written {
    let upgrade = sheet.city.upgrade(id)?;
    let switch = on_or_off(upgrade.active);
    sheet.say(phrase!["An upgrade of ", link(upgrade.building), ", switched ", switch, "."]);
    sheet.status(upgrade.status);
    sheet.fact("Type", link(upgrade.upgrade_type));
    definitions::upgrade_type(sheet, upgrade.upgrade_type)
}

pub(crate) fn district(sheet: &mut Sheet<'_>, id: DistrictId) -> Written {
    let city = sheet.city;
    let district = city.district(id)?;
    sheet.heading("Policies on top of the city's");
    if district.policies.is_empty() {
        sheet.say("It has none.");
    }
    sheet.facts(
        district.policies.iter().map(|on| (link(on.policy), local_state(city, on).into())),
    )?;
    sheet.heading("Stats that differ here");
    for stat in city.all::<StatId>() {
        let mut why = city.explain_stat(stat, Some(id))?;
        why.sources.retain(|source| source.district == Some(id));
        if !why.sources.is_empty() {
            sheet.fact(link(stat), modifier(why.value));
            sources(sheet, &why.sources)?;
        }
    }
    sheet.heading("Options that are on");
    sheet.things(district.options)?;

    sheet.heading("In it");
    let contents = city.district_contents(id)?;
    for kind in kinds() {
        let things: Vec<_> = contents.iter().filter(|it| it.kind() == Some(kind)).collect();
        if !things.is_empty() {
            sheet.say(counted(things.len() as f64, &kind.to_string()));
        }
        sheet.list(things, |sheet, &thing| {
            sheet.detail(1, link(thing));
            Ok(())
        })?;
    }
    Ok(())
}
