//! Ages, kin and chances, in a city that has lives.

use burgh::{CitizenId, Modifier};
use burgh_lives::{Lives, Odds};

use crate::line::{link, phrase};
use crate::sheet::{Sheet, Written};
use crate::words::{self, counted, number, percent};

pub(crate) fn of_the_city(sheet: &mut Sheet<'_>) -> Written {
    let (city, Ok(lives)) = (sheet.city, Lives::of(sheet.city)) else { return Ok(()) };
    let (census, totals) = (lives.census(city)?, lives.totals(city)?);
    let [born, died, arrived, departed] =
        [totals.births, totals.deaths, totals.arrivals, totals.departures]
            .map(|it| number(it as f64));
    sheet.say(format!(
        "In {}: {born} born, {died} died, {arrived} arrived, {departed} departed.",
        counted(lives.year(city)?, "year")
    ));
    sheet.say(format!(
        "{} now, aged {} on average.",
        counted(census.citizens, "citizen"),
        number(census.mean_age)
    ));
    Ok(())
}

fn odds(sheet: &mut Sheet<'_>, what: &str, Odds { usual, stat, modifier, value, .. }: Odds) {
    if value > 0.0 || usual > 0.0 {
        sheet.fact(what, percent(value));
    }
    if let Some(stat) = stat.filter(|_| usual > 0.0 && modifier != Modifier::default()) {
        sheet.detail(
            1,
            phrase![
                format!("It is usually {}; at their home, ", percent(usual)),
                link(stat),
                format!(" is {}.", words::modifier(modifier))
            ],
        );
    }
}

pub(crate) fn citizen(sheet: &mut Sheet<'_>, id: CitizenId) -> Written {
    let (city, Ok(lives)) = (sheet.city, Lives::of(sheet.city)) else { return Ok(()) };
    let life = lives.explain(city, id)?;
    sheet.fact("Age", counted(life.years.floor(), "year"));
    sheet.related("Partner", life.partner);
    sheet.related("Mother", life.mother);
    sheet.related("Father", life.father);
    if city.citizen(id)?.dead || !lives.settings(city)?.enabled {
        return Ok(());
    }
    sheet.heading("Their chances in a year");
    odds(sheet, "Dying", life.dying);
    odds(sheet, "Giving birth", life.birth);
    if life.birth.usual > 0.0 && life.partner.is_none() {
        sheet.detail(1, "Only couples have children.");
    } else if life.birth.value > 0.0 && life.births_owed > 0 {
        sheet.detail(1, "It is up to three times that, while couples make up for the women who have no partner.");
    }
    odds(sheet, "Leaving the city", life.departure);
    for (what, chance) in [("Leaving home", life.leaving_home), ("Parting", life.parting)] {
        (chance > 0.0).then(|| sheet.fact(what, percent(chance)));
    }
    Ok(())
}
