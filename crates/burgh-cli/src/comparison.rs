//! What a comparison of two runs has found.

use anyhow::Result;
use burgh_explain::words::{counted, number, signed};
use serde_json::{Value, json};

use crate::input::Town;
use crate::output::{self, Findings};
use crate::series::{self, Column, Series, tidy};
use crate::text;
use crate::verdicts::Standing;

/// One side of a comparison, after its run.
pub(crate) struct Side {
    pub(crate) town: Town,
    pub(crate) series: Series,
}

pub(crate) struct Comparison {
    pub(crate) sides: [Side; 2],
    pub(crate) columns: Vec<Column>,
    pub(crate) days: f64,
}

const PERIODS: [(&str, usize); 2] = [("last_day", 1), ("mean", usize::MAX)];

impl Comparison {
    fn is_part_of_a_day(&self) -> bool {
        self.sides[0].series.is_part_of_a_day
    }

    /// A measure in A, in B, and B less A: over the last `days`.
    fn figures(&self, days: usize, column: &Column) -> [f64; 3] {
        let [a, b] = self.sides.each_ref().map(|side| side.series.mean_of_last(days, column));
        [a, b, tidy(b - a)]
    }

    /// A row for each measure that is not always 0.
    pub(crate) fn table(&self) -> Vec<Vec<String>> {
        let header = ["", "A, last day", "B, last day", "B − A", "A, mean", "B, mean", "B − A"];
        let is_used = |it: &&Column| !self.sides.iter().all(|side| side.series.is_always_zero(it));
        let rows = self.columns.iter().filter(is_used).map(|column| {
            let cells = PERIODS.map(|(_, days)| self.figures(days, column));
            let cells =
                cells.into_iter().flat_map(|[a, b, more]| [number(a), number(b), signed(more)]);
            [column.label.clone()].into_iter().chain(cells).collect()
        });
        [header.map(String::from).into()].into_iter().chain(rows).collect()
    }
}

impl Findings for Comparison {
    fn csv_rows(&self) -> Vec<Vec<String>> {
        let labelled = |[side, title, outcome]: [&str; 3], row: Vec<String>| {
            [vec![side.into(), output::text_cell(title)], row, vec![outcome.into()]].concat()
        };
        let mut rows =
            vec![labelled(["side", "scenario", "expectations"], series::csv_header(&self.columns))];
        let mut add = |labels, series: &Series| {
            rows.extend(
                series.csv_rows(&self.columns).into_iter().map(|row| labelled(labels, row)),
            );
        };
        for (side, Side { town, series }) in ["a", "b"].into_iter().zip(&self.sides) {
            add([side, town.title(), Standing::of_all(town).words()], series);
        }
        add(["difference", "", ""], &self.sides[1].series.less(&self.sides[0].series));
        rows
    }

    fn json(&self) -> impl serde::Serialize {
        let mut value = json!({ "days": self.days, "part_of_a_day": self.is_part_of_a_day() });
        for (key, Side { town, series }) in ["a", "b"].into_iter().zip(&self.sides) {
            let daily = self.columns.iter().map(|column| (&column.key, series.values(column)));
            let count = |standing| {
                town.script.verdicts().iter().filter(|it| Standing::of(it) == standing).count()
            };
            value[key] = json!({
                "scenario": town.label,
                "hash": format!("{:016x}", town.city.hash()),
                "missed": count(Standing::Missed),
                "not_checked": count(Standing::NotChecked),
                "expectations": Standing::of_all(town).words(),
                "daily": daily.collect::<Value>(),
            });
        }
        for (period, days) in PERIODS {
            for column in &self.columns {
                for (key, figure) in
                    ["a", "b", "difference"].into_iter().zip(self.figures(days, column))
                {
                    value[key][period][&column.key] = figure.into();
                }
            }
        }
        value
    }

    fn text(&self) -> Result<String> {
        let [a, b] = self.sides.each_ref().map(|Side { town, .. }| {
            let label = text::printable(&town.label);
            match Standing::of_all(town) {
                Standing::None => label.to_string(),
                standing => format!("{label} (expectations {})", standing.words()),
            }
        });
        let heading = text::heading(&format!("Over {}", counted(self.days, "day")));
        let caveat = if self.is_part_of_a_day() {
            format!("\n{}\n", series::PART_OF_A_DAY)
        } else {
            String::new()
        };
        let table = text::table(self.table(), |column| column > 0);
        Ok(format!("{heading}\n  A: {a}\n  B: {b}\n{caveat}\n{table}"))
    }
}
