//! Every command that has a public method has a row in the manual's page of commands.

use std::collections::BTreeSet;

pub(super) const TABLE: &str = "crates/burgh/src/wiring/commands.rs";
pub(super) const PAGE: &str = "docs/commands.md";

fn first_word(text: &str) -> &str {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default()
}

/// A row of the page begins with its commands, as `` `name(arguments)` ``.
pub(super) fn faults(table: &str, page: &str) -> Vec<String> {
    let commands: BTreeSet<_> = table.split("= pub fn ").skip(1).map(first_word).collect();
    let cells = page.lines().filter_map(|line| line.strip_prefix('|')?.split('|').next());
    let listed: BTreeSet<_> =
        cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).map(first_word).collect();
    let missing = commands.difference(&listed).map(|it| format!("{PAGE} has no row for `{it}`"));
    let gone =
        listed.difference(&commands).map(|it| format!("{PAGE} lists `{it}`, which is no command"));
    missing.chain(gone).collect()
}

#[test]
fn the_page_has_a_row_for_each_public_command_and_no_other() {
    let table = "1: Pave = pub fn pave[thing]() -> ()
        2: Dig = pub fn dig(depth: f64) -> ()
        3: Old = pub(crate) fn old() -> ()";
    assert_eq!(faults(table, "| `pave(thing)`, `dig(depth)` | See `road` |"), [""; 0]);
    assert_eq!(
        faults(table, "| `pave(thing)` | Not `dig` |\n| `old()` | |"),
        [
            "docs/commands.md has no row for `dig`",
            "docs/commands.md lists `old`, which is no command"
        ]
    );
}
