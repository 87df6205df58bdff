//! Self-contained HTML pages. `maud` escapes all text, and charts are given none of the user's.

mod chart;
mod doors;
mod map;
mod plan;
mod pyramid;

use anyhow::Result;
use burgh::{DistrictId, ServiceId, StatId};
use burgh_explain::words::{self, counted, in_days};
use burgh_explain::{Explainer, share_phrase, source_phrase};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::chart::Line;
use crate::comparison::{Comparison, Side};
use crate::input::Town;
use crate::series::{Column, Series};
use crate::summary;
use crate::sweep::Sweep;
use crate::text;
use crate::verdicts::Standing;

const SOURCES_SHOWN: usize = 200;
/// The map of a large city takes megabytes.
const SERVICES_DRAWN: usize = 8;

fn page(title: &str, lead: &str, body: &Markup, credits: &[Option<&str>]) -> String {
    let mut credits: Vec<_> = credits.iter().flatten().collect();
    credits.dedup();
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
            body { h1 { (title) } p.lead { (lead) } (body)
                @for credit in credits { footer.lead { p { (credit) } } }
            }
        }
    };
    text::one_way(&page.into_string())
}

/// A chart for each measure that is not always 0.
fn charts(
    columns: &[Column],
    x_label: &str,
    lines: impl Fn(&Column) -> Vec<Line>,
) -> Result<Markup> {
    let (flat, charted): (Vec<_>, Vec<_>) = (columns.iter().map(|column| (column, lines(column))))
        .partition(|(_, lines)| lines.iter().all(Line::is_always_zero));
    let flat: Vec<_> = flat.iter().map(|(column, _)| column.key.as_str()).collect();
    Ok(html! {
        div.charts {
            @for (column, lines) in &charted {
                figure {
                    figcaption { strong { (column.label) } " by " (x_label) small { (column.description) } }
                    div role="img" aria-label=(column.label) { (chart::draw(lines)?) }
                }
            }
        }
        @if !flat.is_empty() { p.lead { "Always 0, and so not drawn: " (flat.join(", ")) "." } }
    })
}

fn days_heading(series: &Series) -> Markup {
    html! {
        h2 { "Day by day" }
        @if series.is_part_of_a_day { p { (crate::series::PART_OF_A_DAY) } }
    }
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
fn list_of(lead: &str, overrides: &[String]) -> Markup {
    html! {
        @if !overrides.is_empty() { p { (lead) @for assignment in overrides { " " code { (assignment) } } } }
    }
}

/// The expectations, and what else a designer should hear first.
fn verdicts(town: &Town) -> Markup {
    html! {
        @for warning in town.script.findings(&town.city).warnings() { p.verdict { strong { "Warning" } ": " (warning) } }
        @if let Some(note) = summary::driving(town) { p.verdict { (note) } }
        @for verdict in town.script.verdicts() {
            @let outcome = Standing::of(verdict).words();
            p.verdict.missed[verdict.is_missed()] { strong { "Expectation " (outcome) } ": " (verdict) }
        }
    }
}

fn modifiers(town: &Town) -> Result<Markup> {
    let Town { city, script, .. } = town;
    let mut breakdowns = Vec::new();
    for stat in city.all::<StatId>() {
        for district in [None].into_iter().chain(city.all::<DistrictId>().map(Some)) {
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
                    ": " (words::modifier(why.value))
                }
                table.figures {
                    tr { th { "Source" } th { "Amount" } th { "So far" } }
                    @for source in why.sources.iter().take(SOURCES_SHOWN) {
                        tr {
                            td { (source_phrase(city, source).plain(|id| script.name(id))) }
                            td { (words::amount(source.mode, source.amount)) }
                            td { (words::modifier(source.after)) }
                        }
                        @for share in source.shares.iter().filter(|_| source.shares.len() > 1) {
                            tr.share {
                                td { (share_phrase(city, share).plain(|id| script.name(id))) }
                                td { (words::share_amount(source.mode, share.amount)) }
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

fn section(title: &str, town: &Town, lines: &[burgh_explain::Line]) -> Markup {
    html! {
        @if !lines.is_empty() { h2 { (title) } }
        @for line in lines { p.detail[line.depth > 0] { (line.plain(|id| town.script.name(id))) } }
    }
}

/// The map of upkeep, and then who has each of these services, and who lacks it.
fn maps(town: &Town, services: &[ServiceId]) -> Result<Markup> {
    let Some(plan) = plan::Plan::of(town)? else {
        return Ok(html! { p { "There is no map: this city has no nodes." } });
    };

    Ok(html! {
        (map::draw(town, &plan)?)
        @for (place, &service) in services.iter().enumerate() {
            (section(&format!("Who has {}", town.script.name(service)), town, &Explainer::new(&town.city).doors(service)?))
            @if place < SERVICES_DRAWN { (doors::draw(town, &plan, service)?) }
        }
    })
}

/// How old a city is, and what it has.
fn standing(town: &Town) -> String {
    format!("After {}: {}.", counted(in_days(town.city.tick()), "day"), summary::census(town))
}

pub(crate) fn of_run(town: &Town, series: &Series) -> Result<String> {
    let given = town.script.service_coverage(&town.city).into_iter().filter(|it| it.1 > 0.0);
    let given: Vec<ServiceId> = given.map(|it| it.0).collect();
    let body = html! {
        @if let Some(question) = town.script.question() { p { em { (question) } } }
        (list_of("With", town.script.overrides()))
        (verdicts(town))
        (days_heading(series))
        (charts(&series.columns, "day", |column| vec![Line::new(series.points(column))])?)
        (section("Lives", town, &Explainer::new(&town.city).lives()?))
        (pyramid::draw(&town.city)?)
        (section("Calls", town, &Explainer::new(&town.city).calls()))
        (section("Money", town, &Explainer::new(&town.city).money()))
        h2 { "The map at the end" }
        (maps(town, &given)?)
        h2 { "Modifiers" }
        (modifiers(town)?)
    };
    let lead = format!("{} State hash {:016x}.", standing(town), town.city.hash());
    Ok(page(town.title(), &lead, &body, &[town.script.attribution()]))
}

pub(crate) fn of_comparison(comparison: &Comparison) -> Result<String> {
    let Comparison { sides, columns, days } = comparison;
    let lettered = || ["A", "B"].into_iter().zip(sides);
    let lines =
        |column: &Column| sides.iter().map(|side| Line::new(side.series.points(column))).collect();
    let body = html! {
        div.pair {
            @for (letter, Side { town, .. }) in lettered() {
                @let standing = Standing::of_all(town);
                section.side {
                    h2 { span.key.(letter) {} (letter) @if standing != Standing::None { ": expectations " (standing.words()) } }
                    p { bdi { (town.label) } ". " (self::standing(town)) }
                    (list_of(&format!("{letter} is run with"), town.script.overrides()))
                    (verdicts(town))
                }
            }
        }
        (table(&comparison.table()))
        (days_heading(&sides[0].series))
        (charts(columns, "day", lines)?)
        div.pair {
            @for (letter, Side { town, .. }) in lettered() {
                section { h2 { (letter) " at the end" } (pyramid::draw(&town.city)?) (maps(town, &[])?) (modifiers(town)?) }
            }
        }
    };
    let [a, b] = sides.each_ref().map(|side| side.town.title());
    let titles = if a == b { a.into() } else { format!("A: {a} · B: {b}") };
    let lead = format!("{titles} · over {}", counted(*days, "day"));
    let credits = sides.each_ref().map(|side| side.town.script.attribution());
    Ok(page("Two scenarios compared", &lead, &body, &credits))
}

pub(crate) fn of_sweep(sweep: &Sweep) -> Result<String> {
    let line = |column: &Column| {
        let spreads = || sweep.points.iter().map(|point| (point.value, point.spread(column)));
        let band = spreads().map(|(value, spread)| (value, spread.min, spread.max)).collect();
        vec![Line { band, ..Line::new(spreads().map(|(value, spread)| (value, spread.mean))) }]
    };
    let body = html! {
        (list_of("With", &sweep.fixed))
        (table(&sweep.table()))
        @for note in sweep.notes() { p { (note) } }
        h2 { "The mean, in a band from the lowest seed to the highest" }
        (charts(&sweep.columns, &sweep.key, line)?)
    };
    Ok(page(&sweep.title, &sweep.method, &body, &[sweep.attribution.as_deref()]))
}
