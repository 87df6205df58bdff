//! The age pyramid.

use anyhow::Result;
use burgh::City;
use burgh_explain::words::number;
use burgh_lives::Lives;
use maud::{Markup, html};

/// It has about so many bands, each a multiple of five years.
const BANDS: usize = 25;

/// Nothing for a city without lives, or without people.
pub(super) fn draw(city: &City) -> Result<Markup> {
    let census =
        Lives::of(city).ok().map(|lives| lives.census(city)).transpose()?.unwrap_or_default();
    let years = census.female.len().div_ceil(5 * BANDS).max(1) * 5;
    let [female, male] = [&census.female, &census.male]
        .map(|it| it.chunks(years).map(|band| band.iter().sum()).collect::<Vec<u32>>());
    let Some(&most) = female.iter().chain(&male).max() else { return Ok(html! {}) };
    let bar = |count: u32| html! { i style={ "width: " (format!("{:.1}", 80.0 * f64::from(count) / f64::from(most))) "%" } {} };
    Ok(html! {
        figure.pyramid {
            figcaption { strong { "The age pyramid" } " at the end" }
            table {
                tr { th { "Female" } th { "Age" } th { "Male" } }
                @for (band, (&female, &male)) in female.iter().zip(&male).enumerate().rev() {
                    tr {
                        td { (number(female)) (bar(female)) }
                        th { (band * years) "–" ((band + 1) * years - 1) }
                        td { (bar(male)) (number(male)) }
                    }
                }
            }
        }
    })
}
