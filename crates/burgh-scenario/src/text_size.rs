//! Refuses a text that would take too much memory to parse.

use toml_parser::lexer::TokenKind;

const MAX_TABLES: usize = 1_000_000;
const MAX_LISTS: usize = 1_000_000;
const MAX_TOKENS: usize = 28_000_000;

/// Refuses a text with too many parts. Bytes alone do not tell, since a table takes a kilobyte once
/// it is parsed, however briefly it is written.
pub(crate) fn check(text: &str) -> Result<(), String> {
    let (mut tables, mut lists) = (0, 0);
    // The dots since the last sign, each of which makes a table if they turn out to be in a key.
    let mut dots = 0;
    let (mut depth, mut in_value, mut in_header) = (0_usize, false, false);
    for (tokens, token) in toml_parser::Source::new(text).lex().enumerate() {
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
            return Err(format!(
                "a scenario can have at most {} million {what}",
                limit / 1_000_000
            ));
        }
    }
    Ok(())
}
