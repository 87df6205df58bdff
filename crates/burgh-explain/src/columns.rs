//! The game's own columns.

use burgh::{City, ColumnId, ColumnType, Id, Merge};

use burgh_lives::Lives;

use crate::Phrase;
use crate::line::{link, phrase};
use crate::sheet::{Sheet, Written};
use crate::words::{self, counted, number};

/// Nothing, if the thing has no cell in that column.
fn cell(city: &City, thing: Id, column: ColumnId) -> Option<Phrase> {
    let target = |target: Option<Id>| target.map_or("none".into(), link);
    let reference = city.reference(thing, column).map(target);
    reference.or_else(|_| city.number(thing, column).map(|it| number(it).into())).ok()
}

/// The cells of a thing or of the city, and what refers to the thing.
pub(crate) fn cells(sheet: &mut Sheet<'_>, thing: Id) -> Written {
    let city = sheet.city;
    // Lives have words of their own.
    let lives = Lives::of(city).ok();
    let own = || city.all().filter(move |&it| !lives.is_some_and(|lives| lives.has_column(it)));
    sheet.heading("Columns");
    sheet.facts(own().filter_map(|column| Some((link(column), cell(city, thing, column)?))))?;
    for column in own() {
        let holders = city.referrers(thing, column).unwrap_or_default();
        sheet.heading(phrase!("It is the ", link(column), " of"));
        sheet.list(holders, |sheet, holder| {
            sheet.say(if holder == Id::CITY { "the city".into() } else { link(holder) });
            Ok(())
        })?;
    }
    Ok(())
}

pub(crate) fn column(sheet: &mut Sheet<'_>, id: ColumnId) -> Written {
    let (city, def) = (sheet.city, sheet.city.column(id)?);
    let holds = match def.column_type {
        ColumnType::Int => "a whole number".into(),
        ColumnType::Real => "a real number".into(),
        ColumnType::Reference => format!(
            "a reference to one {}",
            def.refers_to.map_or(String::new(), |it| it.to_string())
        ),
        new => words::unworded(new),
    };
    if def.length > 1 {
        sheet.say(format!("It holds a table of {} for the city.", counted(def.length, "number")));
        return sheet.facts(
            city.read_column(id, None)?
                .into_iter()
                .enumerate()
                .map(|(place, it)| (place.to_string().into(), number(it).into())),
        );
    }
    let Some(kind) = def.on else {
        sheet.say(format!("It holds {holds} for the city."));
        return sheet.facts(cell(city, Id::CITY, id).map(|value| ("Value".into(), value)));
    };
    sheet.say(format!("It holds {holds} for each {kind}."));
    if def.refers_to.is_none() {
        sheet.fact("Default", number(def.default_value));
    }
    let merged = match def.merge {
        Merge::Keep => None,
        Merge::Sum => Some("their sum".into()),
        Merge::Mean => Some("their mean".into()),
        Merge::Min => Some("the lower".into()),
        Merge::Max => Some("the higher".into()),
        new => Some(words::unworded(new)),
    };
    merged.into_iter().for_each(|it| sheet.fact("When two households merge", it));
    if def.least_gap > 0.0 {
        sheet.fact("Least gap between partners", number(def.least_gap));
    }
    def.most_gap.into_iter().for_each(|it| sheet.fact("Most gap between partners", number(it)));
    let is_set = |&thing: &Id| {
        city.number(thing, id).is_ok_and(|it| it != def.default_value)
            || city.reference(thing, id).is_ok_and(|it| it.is_some())
    };
    sheet.fact("Set for", counted(city.ids(kind).filter(is_set).count() as f64, "thing"));
    Ok(())
}
