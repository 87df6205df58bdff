//! Nodes, the households at them, and their citizens.

use burgh::{CitizenId, HouseholdId, NodeId, Obstacle, Wants};

use crate::line::{link, phrase};
use crate::sheet::{Sheet, Written};
use crate::words::{counted, duration, number, plain_word, unworded};
use crate::{coverage, lives};

pub(crate) fn node(sheet: &mut Sheet<'_>, id: NodeId) -> Written {
    let city = sheet.city;
    let node = city.node(id)?;
    sheet.fact("People", number(node.people));
    sheet.related("District", node.district);
    coverage::at_door(sheet, id.into())?;
    sheet.heading("Households");
    let households =
        city.all::<HouseholdId>().flat_map(|id| city.household(id).map(|view| (id, view)));
    let here = households.filter(|(_, household)| household.node == Some(id));
    sheet.facts(
        here.map(|(id, household)| (link(id), counted(household.members, "member").into())),
    )?;
    sheet.heading("Roads");
    sheet.things(node.roads)
}

pub(crate) fn household(sheet: &mut Sheet<'_>, id: HouseholdId) -> Written {
    let city = sheet.city;
    let household = city.household(id)?;
    sheet.status(household.status);
    sheet.fact("Kind", plain_word(household.kind));
    sheet.fact("Money", number(household.money));
    sheet.fact("Goods", number(household.goods));
    sheet.related("Lives at", household.node);
    coverage::at_door(sheet, id.into())?;
    sheet.heading("Citizens");
    sheet.list(city.members(id)?, person)
}

/// One that was removed takes its members along, so any who are left have moved.
pub(crate) fn former_household(sheet: &mut Sheet<'_>, id: HouseholdId) {
    let city = sheet.city;
    let members = sheet.earlier.into_iter().flat_map(|then| then.members(id)).flatten();
    let moved: Vec<_> =
        members.flat_map(|id| city.citizen(id).map(|now| (id, now.household))).collect();
    sheet.say(match moved[..] {
        [] => "It is no longer in the city.",
        _ => "Its people have moved in with another household.",
    });
    for (member, home) in moved {
        sheet.detail(1, phrase![link(member), " now lives in ", link(home)]);
    }
}

pub(crate) fn citizen(sheet: &mut Sheet<'_>, id: CitizenId) -> Written {
    sheet.fact("Household", link(sheet.city.citizen(id)?.household));
    person(sheet, id)?;
    lives::citizen(sheet, id)
}

fn person(sheet: &mut Sheet<'_>, id: CitizenId) -> Written {
    let city = sheet.city;
    let (citizen, why) = (city.citizen(id)?, city.explain_citizen(id)?);
    sheet.fact(link(id), format!("{} {}", plain_word(citizen.age), plain_word(citizen.sex)));
    sheet.detail(
        1,
        match why.next_chance {
            _ if why.seeking => format!("seeking a partner of {}", wants(citizen.wants)),
            Some(tick) => {
                format!(
                    "free to seek a partner, with a next chance in {}",
                    duration(tick - city.tick())
                )
            }
            None => {
                let obstacles: Vec<_> = why.obstacles.into_iter().map(obstacle).collect();
                format!("not seeking, because {}", obstacles.join(", and "))
            }
        },
    );
    Ok(())
}

fn wants(wants: Wants) -> String {
    match wants {
        Wants::Same => "the same sex",
        Wants::Other => "the other sex",
        Wants::Any => "either sex",
        new => return unworded(new),
    }
    .into()
}

fn obstacle(obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::SearchOff => "the partner search is off",
        Obstacle::NotLive => "they are not live",
        Obstacle::Dead => "they are dead",
        Obstacle::TooYoung => "they are too young",
        Obstacle::HouseholdNotLive => "the household is not live",
        Obstacle::NotResident => "the household is a tourist's or a commuter's",
        Obstacle::NotMovedIn => "the household has not moved in",
        Obstacle::NotSingle => {
            "the household has two or more adult or elderly members, the dead included"
        }
        new => return unworded(new),
    }
    .into()
}
