//! Where the top-level tables of a text lie, from its tokens alone. Parsing the streets of a real city at once
//! would take forty times the size of their text, so they are read in pieces.

use std::ops::Range;

use toml_parser::lexer::TokenKind;

/// The lists that are long in a real city.
pub(crate) const STREETS: [&str; 2] = ["node", "road"];
const PIECE_BYTES: usize = 1 << 18;

/// A header with all up to the next, or before the first header one `key = value`.
pub(crate) struct Section<'a> {
    /// The first of its keys, without any quotes.
    pub(crate) key: &'a str,
    /// The header, without what follows it on its line.
    pub(crate) header: Option<&'a str>,
    pub(crate) span: Range<usize>,
}

pub(crate) fn sections(text: &str) -> impl Iterator<Item = Section<'_>> {
    let (mut depth, mut is_line_start, mut has_header) = (0_usize, true, false);
    let starts = toml_parser::Source::new(text).lex().filter_map(move |token| {
        let is_blank = matches!(
            token.kind(),
            TokenKind::Whitespace | TokenKind::Comment | TokenKind::Newline | TokenKind::Eof
        );
        let is_header = token.kind() == TokenKind::LeftSquareBracket;
        let begins = is_line_start && !is_blank && (is_header || !has_header);
        has_header |= begins && is_header;
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                depth = depth.saturating_sub(1)
            }
            _ => {}
        }
        is_line_start =
            (is_line_start && is_blank) || (token.kind() == TokenKind::Newline && depth == 0);
        begins.then_some(token.span().start())
    });
    let mut starts = starts.peekable();
    std::iter::from_fn(move || {
        let span = starts.next()?..starts.peek().copied().unwrap_or(text.len());
        let line = text[span.clone()].split(['\n', '#']).next()?.trim_end();
        let key = line.trim_start_matches(['[', ' ', '\t']).split(['.', '=', ']']).next()?;
        let key = key.trim_end().trim_matches(['"', '\'']);
        Some(Section { key, header: line.starts_with('[').then_some(line), span })
    })
}

/// The pieces of the list `key`, each a text of whole entries. It has none unless the entries follow each other,
/// each under a `[[key]]` of its own, and are many.
fn pieces_of(key: &str, sections: &[Section<'_>]) -> Vec<Range<usize>> {
    let (header, mut pieces) = (format!("[[{key}]]"), Vec::<Range<usize>>::new());
    for section in sections.iter().filter(|it| it.key == key) {
        let begins_entry = section.header == Some(&header);
        match pieces.last_mut() {
            Some(last) if last.end != section.span.start => return Vec::new(),
            Some(last) if !begins_entry || last.len() < PIECE_BYTES => last.end = section.span.end,
            None if !begins_entry => return Vec::new(),
            _ => pieces.push(section.span.clone()),
        }
    }
    if pieces.len() > 1 { pieces } else { Vec::new() }
}

/// The pieces of the [`STREETS`], in the order of the text.
pub(crate) fn street_pieces(text: &str) -> Vec<Range<usize>> {
    let sections: Vec<_> = sections(text).filter(|it| STREETS.contains(&it.key)).collect();
    let mut pieces: Vec<_> = STREETS.iter().flat_map(|key| pieces_of(key, &sections)).collect();
    pieces.sort_by_key(|it| it.start);
    pieces
}

/// A scenario's text in two parts: all but its long lists of nodes and roads, and those. One after the other, they
/// say what the text does.
pub fn without_streets(text: &str) -> (String, String) {
    let (mut rest, mut streets, mut done) = (String::new(), String::new(), 0);
    for piece in street_pieces(text) {
        rest += &text[done..piece.start];
        streets += &text[piece.clone()];
        streets += if streets.ends_with('\n') { "" } else { "\n" };
        done = piece.end;
    }
    (rest + &text[done..], streets)
}
