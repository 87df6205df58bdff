//! The city as a whole.

use burgh::{Activity, CrewId, Kind};

use crate::sheet::{Sheet, Written};
use crate::words::number;
use crate::{calls, money};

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
    if let people @ 1.. = city.people_off_network() {
        sheet.fact("People off the network", number(people));
    }
    let crews = city.all::<CrewId>().flat_map(|crew| city.crew(crew));
    sheet.fact("Crews", number(crews.filter(|it| it.activity != Activity::Spare).count() as f64));

    sheet.heading("Out of any depot's reach");
    sheet.things(city.cut_off())?;
    sheet.heading("Calls");
    calls::of_all_types(sheet);
    sheet.heading("Money");
    money::spent(sheet);
    Ok(())
}
