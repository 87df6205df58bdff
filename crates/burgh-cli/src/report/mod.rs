//! Self-contained HTML pages. `maud` escapes all text, and charts are given none of the user's.

mod chart;
mod map;

use anyhow::Result;
use burgh_scenario::Measure;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::chart::Line;
use crate::commands::compare::{self, Side};
use crate::commands::sweep::Sweep;
use crate::input::Town;
use crate::series::Series;
use crate::text::{self, counted, in_days};
use crate::{explanation, summary};

const SOURCES_SHOWN: usize = 200;

fn page(title: &str, lead: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body { h1 { (title) } p.lead { (lead) } (body) }
        }
    };
    text::one_way(&page.into_string())
}

/// A chart for each measure.
fn charts(x_label: &str, lines: impl Fn(Measure) -> Vec<Line>) -> Result<Markup> {
    Ok(html! {
        div.charts {
            @for &measure in Measure::ALL {
                figure {
                    figcaption { strong { (measure.label()) } " by " (x_label) small { (measure.description()) } }
                    div role="img" aria-label=(measure.label()) { (chart::draw(&lines(measure))?) }
                }
            }
        }
    })
}

fn table(rows: &[Vec<String>]) -> Markup {
    html! {
        div.wide { table.figures {
            @for (place, row) in rows.iter().enumerate() {
                tr { @for cell in row { @if place == 0 { th { (cell) } } @else { td { (cell) } } } }
            }
        } }
    }
}

/// So that a page tells which of a designer's many tries it shows.
fn list_of(overrides: &[String]) -> Markup {
    html! {
        @if !overrides.is_empty() { p { "With" @for assignment in overrides { " " code { (assignment) } } } }
    }
}

fn verdicts(town: &Town) -> Markup {
    html! {
        @for verdict in town.script.verdicts() {
            @let outcome = if verdict.is_missed() { "Missed" } else if verdict.is_met() { "Met" } else { "Not checked" };
            p.verdict.missed[verdict.is_missed()] { strong { (outcome) } ": " (verdict) }
        }
    }
}

fn modifiers(town: &Town) -> Result<Markup> {
    let Town { city, script, .. } = town;
    let mut breakdowns = Vec::new();
    for stat in city.stats() {
        for district in [None].into_iter().chain(city.districts().map(Some)) {
            let mut why = city.explain_stat(stat, district)?;
            why.sources.retain(|source| source.district == district);
            breakdowns.extend((!why.sources.is_empty()).then_some((stat, district, why)));
        }
    }
    Ok(html! {
        @if breakdowns.is_empty() { p { "No policy or building changes any stat." } }
        @for (stat, district, why) in &breakdowns {
            details open[why.sources.len() <= 8] {
                summary {
                    strong { bdi { (script.name(*stat)) } }
                    @if let Some(district) = district { " in " bdi { (script.name(*district)) } }
                    ": " (text::modifier(why.value))
                }
                table.figures {
                    tr { th { "Source" } th { "Amount" } th { "So far" } }
                    @for source in why.sources.iter().take(SOURCES_SHOWN) {
                        tr {
                            td { (explanation::origin(town, source)) }
                            td { (explanation::amount(source.mode, source.amount)) }
                            td { (text::modifier(source.after)) }
                        }
                        @for share in source.shares.iter().filter(|_| source.shares.len() > 1) {
                            tr.share {
                                td { (explanation::share_name(town, share)) }
                                td { (explanation::share_amount(source.mode, share.amount)) }
                                td {}
                            }
                        }
                    }
                }
                @if why.sources.len() > SOURCES_SHOWN { p { "and " (why.sources.len() - SOURCES_SHOWN) " more" } }
            }
        }
    })
}

pub(crate) fn of_run(town: &Town, series: &Series, overrides: &[String]) -> Result<String> {
    let (days, hash) = (counted(in_days(town.city.tick()), "day"), town.city.hash());
    let body = html! {
        (list_of(overrides))
        (verdicts(town))
        h2 { "Day by day" }
        (charts("day", |measure| vec![Line::new(series.points(measure))])?)
        h2 { "The map at the end" }
        (map::draw(town)?)
        h2 { "Modifiers" }
        (modifiers(town)?)
    };
    Ok(page(
        town.title(),
        &format!("After {days}: {}. State hash {hash:016x}.", summary::census(town)),
        &body,
    ))
}

pub(crate) fn of_comparison(sides: &[Side; 2], overrides: &[String]) -> Result<String> {
    let lettered = || ["A", "B"].into_iter().zip(sides);
    let body = html! {
        @for (letter, side) in lettered() { p { span.key.(letter) {} strong { (letter) } " " (side.town.label) } }
        (list_of(overrides))
        (table(&compare::table(sides)))
        h2 { "Day by day" }
        (charts("day", |measure| sides.iter().map(|side| Line::new(side.series.points(measure))).collect())?)
        div.pair {
            @for (letter, Side { town, .. }) in lettered() {
                section { h2 { (letter) " at the end" } (verdicts(town)) (map::draw(town)?) (modifiers(town)?) }
            }
        }
    };
    let [a, b] = sides.each_ref().map(|side| side.town.title());
    let lead = if a == b { a.into() } else { format!("A: {a} · B: {b}") };
    Ok(page("Two scenarios compared", &lead, &body))
}

pub(crate) fn of_sweep(sweep: &Sweep, overrides: &[String]) -> Result<String> {
    let line = |measure| {
        let spreads = || sweep.points.iter().map(|point| (point.value, point.spread(measure)));
        let band = spreads().map(|(value, spread)| (value, spread.min, spread.max)).collect();
        vec![Line { band, ..Line::new(spreads().map(|(value, spread)| (value, spread.mean))) }]
    };
    let body = html! {
        (list_of(overrides))
        (table(&sweep.table()))
        @if let Some(note) = sweep.note() { p { (note) } }
        h2 { "The mean, in a band from the lowest seed to the highest" }
        (charts(&sweep.key, line)?)
    };
    Ok(page(&sweep.title, &sweep.method, &body))
}
