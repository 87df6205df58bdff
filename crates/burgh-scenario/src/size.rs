//! Refuses a scenario that would take too much memory, before it takes any.

use toml_parser::lexer::TokenKind;

use crate::file::File;
use crate::source::{Path, Problem, Source};
use crate::{Diagnostic, MAX_CITIZENS, generate};

const MAX_TABLES: usize = 1_000_000;
const MAX_LISTS: usize = 1_000_000;
const MAX_TOKENS: usize = 28_000_000;
const MAX_LANES: u64 = 20_000_000;

/// Refuses a file whose few words stand for too many things.
pub(crate) fn check_city(file: &File) -> Result<(), Problem> {
    let lanes = file.road.iter().flat_map(|road| &road.lanes).map(|lane| lane.count.unwrap_or(1));
    let lanes = lanes.map(u64::from).chain(file.generate.iter().map(generate::lanes_of));
    let residents = file.node.iter().filter_map(|node| node.residents);
    let citizens = residents.chain(file.generate.iter().map(|it| it.citizens)).map(u64::from);
    let counts = [
        (lanes.sum::<u64>(), MAX_LANES, "lanes"),
        (citizens.sum(), MAX_CITIZENS.into(), "citizens"),
    ];
    counts.into_iter().find(|(count, limit, _)| count > limit).map_or(
        Ok(()),
        |(count, limit, what)| {
            let millions = limit / 1_000_000;
            Err(Path::default().problem(format!(
                "a scenario can make at most {millions} million {what}, not {count}"
            )))
        },
    )
}

/// Refuses a text with too many parts. Bytes alone do not tell, since a table takes a kilobyte once
/// it is parsed, however briefly it is written.
pub(crate) fn check(source: &Source) -> Result<(), Diagnostic> {
    let (mut tables, mut lists) = (0, 0);
    // The dots since the last sign, each of which makes a table if they turn out to be in a key.
    let mut dots = 0;
    let (mut depth, mut in_value, mut in_header) = (0_usize, false, false);
    for (tokens, token) in toml_parser::Source::new(&source.text).lex().enumerate() {
        match token.kind() {
            TokenKind::Dot if in_header => tables += 1,
            TokenKind::Dot => dots += 1,
            TokenKind::Equals => (tables, dots, in_value) = (tables + dots, 0, true),
            TokenKind::Comma => dots = 0,
            TokenKind::Newline => (dots, in_header, in_value) = (0, false, in_value && depth > 0),
            TokenKind::LeftSquareBracket if in_value => (lists, depth) = (lists + 1, depth + 1),
            TokenKind::LeftSquareBracket if !in_header => (tables, in_header) = (tables + 1, true),
            TokenKind::LeftCurlyBracket => (tables, depth) = (tables + 1, depth + 1),
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                depth = depth.saturating_sub(1)
            }
            _ => {}
        }
        let counts = [
            (tables, MAX_TABLES, "tables"),
            (lists, MAX_LISTS, "lists"),
            (tokens, MAX_TOKENS, "words, signs and gaps"),
        ];
        if let Some((_, limit, what)) = counts.into_iter().find(|(count, limit, _)| count > limit) {
            let message =
                format!("a scenario can have at most {} million {what}", limit / 1_000_000);
            let help = "`[generate]` and a node's `residents` make many things from few words";
            return Err(Source::default().error(0..0, message).with_help(help.to_owned()));
        }
    }
    Ok(())
}
