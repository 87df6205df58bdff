//! Bars, tables and emphasis for people to read.

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, presets};

fn styled(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", printable(text))
}

pub(crate) fn heading(text: &str) -> String {
    styled(Style::new().bold(), text)
}

pub(crate) fn alarming(text: &str) -> String {
    styled(AnsiColor::Red.on_default().bold(), text)
}

/// Keeps a name from a file from steering the terminal.
pub(crate) fn printable(text: &str) -> String {
    one_way(text).replace(char::is_control, "\u{fffd}")
}

/// Keeps a name from reversing what follows it, which would show 0.9 as 9.0.
pub(crate) fn one_way(text: &str) -> String {
    let turns_text = |letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(turns_text, "\u{fffd}")
}

/// A bar of ten cells, filled to `share`.
pub(crate) fn bar(share: f64) -> String {
    let filled = (share.clamp(0.0, 1.0) * 10.0).round() as usize;
    "█".repeat(filled) + &"░".repeat(10 - filled)
}

/// A series in at most thirty cells, from 0 to its highest value.
pub(crate) fn sparkline(values: &[f64]) -> String {
    const LEVELS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let cells = values.chunks(values.len().div_ceil(30).max(1));
    let means: Vec<f64> = cells.map(|cell| cell.iter().sum::<f64>() / cell.len() as f64).collect();
    let highest = means.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    means.iter().map(|mean| LEVELS[(mean / highest * 7.0).round() as usize]).collect()
}

/// Rows in columns, indented. `numeric` columns are aligned right.
pub(crate) fn table(
    rows: impl IntoIterator<Item = Vec<String>>,
    numeric: impl Fn(usize) -> bool,
) -> String {
    let mut table = comfy_table::Table::new();
    table.load_preset(presets::NOTHING);
    table.add_rows(
        rows.into_iter().map(|row| row.iter().map(|cell| printable(cell)).collect::<Vec<_>>()),
    );
    for (_, column) in table.column_iter_mut().enumerate().filter(|&(place, _)| numeric(place)) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    let lines = table.lines().filter(|line| !line.trim().is_empty());
    lines.map(|line| format!(" {}\n", line.trim_end())).collect()
}
