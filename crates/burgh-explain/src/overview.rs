//! The city as a whole.

use burgh::{Activity, City, Id, Kind};

use crate::money;
use crate::sheet::{Sheet, Written};
use crate::words::number;

/// What no depot can reach, but for native roads: they never ask for a crew.
pub fn cut_off(city: &City) -> impl Iterator<Item = Id> {
    let is_native =
        |id: Id| id.try_into().is_ok_and(|road| city.road(road).is_ok_and(|it| it.native));
    city.out_of_reach().into_iter().filter(move |&id| !is_native(id))
}

pub(crate) fn city(sheet: &mut Sheet<'_>) -> Written {
    let city = sheet.city;
    sheet.heading("This city");
    for (label, kind) in [
        ("Citizens", Kind::Citizen),
        ("Households", Kind::Household),
        ("Roads", Kind::Road),
        ("Parks", Kind::Park),
        ("Buildings", Kind::Building),
    ] {
        sheet.fact(label, number(city.count(kind)));
    }
    let crews = city.crews().flat_map(|crew| city.crew(crew));
    sheet.fact("Crews", number(crews.filter(|it| it.activity != Activity::Spare).count() as f64));

    sheet.heading("Out of any depot's reach");
    if city.settings().crews.enabled {
        sheet.things(cut_off(city))?;
    }
    sheet.heading("Money");
    money::spent(sheet);
    Ok(())
}
