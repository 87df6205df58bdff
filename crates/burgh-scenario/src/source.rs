//! A scenario's text, and finding the place in it that a problem is about.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::diagnostic::{MOST_SHOWN, invisible, visible};
use crate::overrides::{self, Applied};
use crate::tree::{Tree, child, number};
use crate::{Diagnostic, Diagnostics, MAX_BYTES, outline, text_size};

/// The keys and list positions that lead to a value.
#[derive(Clone, Debug, Default)]
pub(crate) struct Path(Vec<String>);

impl Path {
    pub(crate) fn new(key: &str) -> Self {
        Self(vec![key.into()])
    }

    pub(crate) fn at(&self, step: impl ToString) -> Self {
        Self(self.0.iter().cloned().chain([step.to_string()]).collect())
    }

    pub(crate) fn problem(&self, message: impl Into<String>) -> Problem {
        Problem { path: self.clone(), message: message.into(), help: None, field: None }
    }

    /// The city's refusal of what lies here.
    pub(crate) fn refused(&self, error: burgh::Error) -> Problem {
        let field = match error {
            burgh::Error::OutOfRange { field, value, .. } => Some((field, value)),
            _ => None,
        };
        Problem { field, ..self.problem(error.to_string()) }
    }
}

/// As an override has it: `park_type.lawn`.
impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join("."))
    }
}

/// The problems of one stage of building.
#[derive(Default)]
pub(crate) struct Problems(Vec<Problem>);

impl Problems {
    pub(crate) fn note(&mut self, result: Result<(), Problem>) {
        self.0.extend(result.err());
    }

    /// Builds each item of a table, until there are more problems than would be shown.
    pub(crate) fn each<K: ToString, T>(
        &mut self,
        table: &str,
        items: impl IntoIterator<Item = (K, T)>,
        mut build: impl FnMut(K, T, &Path) -> Result<(), Problem>,
    ) {
        for (key, item) in items {
            if self.0.len() < MOST_SHOWN {
                let path = Path::new(table).at(key.to_string());
                self.note(build(key, item, &path));
            }
        }
    }

    /// Stops before things that refer to faulty ones are reported as well.
    pub(crate) fn end_stage(&mut self) -> Result<(), Vec<Problem>> {
        if self.0.is_empty() { Ok(()) } else { Err(std::mem::take(&mut self.0)) }
    }
}

/// Something wrong with a value that has the right shape.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    path: Path,
    message: String,
    help: Option<String>,
    /// The field and the number at fault, somewhere under the path.
    field: Option<(&'static str, f64)>,
}

impl From<Problem> for Vec<Problem> {
    fn from(problem: Problem) -> Self {
        vec![problem]
    }
}

impl Problem {
    /// The same, of a file that lies at `path` in another.
    pub(crate) fn within(self, path: &Path) -> Self {
        Self { path: Path([&path.0[..], &self.path.0].concat()), ..self }
    }

    /// The same, of a file that is only what lies so many steps down in this one.
    pub(crate) fn below(self, steps: usize) -> Self {
        Self { path: Path(self.path.0.into_iter().skip(steps).collect()), ..self }
    }

    pub(crate) fn with_help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into(), ..self }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct SourceText {
    pub(crate) text: Arc<str>,
    /// Each `KEY=VALUE`.
    pub(crate) overrides: Vec<String>,
    /// What tells it from other files, as a layer of content.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) name: Option<String>,
}

impl SourceText {
    /// Refuses a text that is too large.
    pub(crate) fn new(text: &str, overrides: &[String]) -> Result<Self, Diagnostic> {
        if text.len() > MAX_BYTES {
            let message = format!("a scenario can have at most {} MiB", MAX_BYTES >> 20);
            return Err(Self::default().error(0..0, message));
        }
        let source = Self {
            text: text.trim_start_matches('\u{feff}').into(),
            overrides: overrides.into(),
            name: None,
        };
        text_size::check(&source.text).map_err(|message| {
            let help = "`[generate]` and a node's `residents` make many things from few words";
            Self::default().error(0..0, message).with_help(help.to_owned())
        })?;
        Ok(source)
    }

    /// The parsed text, with the overrides in place.
    pub(crate) fn tree(&self) -> Result<Tree<'_>, Diagnostic> {
        self.tree_and_overrides().map(|(tree, _)| tree)
    }

    /// A parsed `part` of the text, which begins at `offset`. Its spans count from there.
    pub(crate) fn tree_of<'a>(&self, part: &'a str, offset: usize) -> Result<Tree<'a>, Diagnostic> {
        let table = DeTable::parse(part).map_err(|error| self.syntax_error(&error, offset))?;
        Ok(Spanned::new(0..0, DeValue::Table(table.into_inner())))
    }

    /// The pieces of long lists that are read apart, and the text with spaces in their place. An override may
    /// reach into a list, so with one there are none.
    pub(crate) fn apart(&self) -> Option<(Vec<Range<usize>>, String)> {
        let pieces = self.overrides.is_empty().then(|| outline::street_pieces(&self.text));
        let pieces = pieces.filter(|it| !it.is_empty())?;
        let mut rest = String::from(&*self.text);
        for piece in &pieces {
            rest.replace_range(piece.clone(), &" ".repeat(piece.len()));
        }
        Some((pieces, rest))
    }

    /// The parsed text, and what each override did.
    pub(crate) fn tree_and_overrides(&self) -> Result<(Tree<'_>, Vec<Applied<'_>>), Diagnostic> {
        let mut tree = self.tree_of(&self.text, 0)?;
        let applied = self.overrides.iter().enumerate().map(|(number, assignment)| {
            // What an override sets has a span beyond the text, which tells its number.
            let span = self.text.len() + 1 + number..usize::MAX;
            overrides::apply(&mut tree, assignment, &span)
                .map_err(|(message, help)| self.error(span, message).with_help(help))
        });
        let applied = applied.collect::<Result<_, _>>()?;
        Ok((tree, applied))
    }

    /// Whether it has nothing but space and comments.
    pub(crate) fn is_empty(&self) -> bool {
        let is_blank = |line: &str| line.trim().chars().next().is_none_or(|first| first == '#');
        self.overrides.is_empty() && self.text.lines().all(is_blank)
    }

    fn syntax_error(&self, error: &toml::de::Error, offset: usize) -> Diagnostic {
        let span = error.span().map_or(offset..offset, |it| offset + it.start..offset + it.end);
        if let ("duplicate key", Some(key)) = (error.message(), self.text.get(span.clone())) {
            return self.error(span, format!("`{key}` is used twice (duplicate key)"));
        }
        // The parser's own words would not show what is wrong with text pasted from a web page.
        let start = self.text.floor_char_boundary(span.start);
        let line_start = self.text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line = self.text[line_start..].lines().next().unwrap_or_default();
        match stray_character(line) {
            Some((at, letter, what)) => {
                let span = line_start + at..line_start + at + letter.len_utf8();
                let code = u32::from(letter);
                let help = match invisible(letter) {
                    Some(_) => "delete it, or type a plain space in its place",
                    None => "type a straight quote, `\"`, in its place",
                };
                self.error(span, format!("{what} (U+{code:04X}) cannot stand here"))
                    .with_help(help.to_owned())
            }
            None => self.error(span, error.message()),
        }
    }

    pub(crate) fn error(&self, span: Range<usize>, message: impl Into<String>) -> Diagnostic {
        let assignment = span
            .start
            .checked_sub(self.text.len() + 1)
            .and_then(|number| self.overrides.get(number));
        let (text, span): (Arc<str>, _) = match assignment {
            Some(assignment) => (assignment.as_str().into(), 0..assignment.len()),
            None => (self.text.clone(), span),
        };
        let span =
            text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end.min(text.len()));
        let (message, in_override) = (visible(&message.into()), assignment.is_some());
        Diagnostic { is_error: true, message, help: None, text, in_override, span }
    }

    pub(crate) fn locate(&self, problems: Vec<Problem>, is_error: bool) -> Diagnostics {
        if problems.is_empty() {
            return Diagnostics::default();
        }
        let is_of_streets =
            |it: &Problem| it.path.0.first().is_some_and(|key| outline::STREETS.contains(&&**key));
        let rest = if problems.iter().any(is_of_streets) { None } else { self.apart() };
        let tree =
            rest.as_ref().map_or_else(|| self.tree(), |(_, rest)| self.tree_of(rest, 0)).ok();
        let locate = |Problem { path, message, help, field }| {
            let mut value = tree.as_ref();
            for step in &path.0 {
                value = value.map(|value| child(value, step).unwrap_or(value));
            }
            let exact =
                value.zip(field).and_then(|(value, (key, number))| find_number(value, key, number));
            let span = exact.or(value).map(Spanned::span);
            Diagnostic { is_error, ..self.error(span.unwrap_or_default(), message).with_help(help) }
        };
        Diagnostics(problems.into_iter().take(MOST_SHOWN).map(locate).collect())
    }
}

/// The first character of a line, outside strings and comments, that only looks like TOML's own.
fn stray_character(line: &str) -> Option<(usize, char, &'static str)> {
    let (mut letters, mut quote) = (line.char_indices(), None);
    while let Some((at, letter)) = letters.next() {
        match (quote, letter) {
            (Some('"'), '\\') => _ = letters.next(),
            (Some(opening), _) => quote = (letter != opening).then_some(opening),
            (None, '"' | '\'') => quote = Some(letter),
            (None, '#') => break,
            (None, '\u{2018}'..='\u{201f}') => return Some((at, letter, "a curly quote")),
            (None, _) => {
                if let Some(what) = invisible(letter) {
                    return Some((at, letter, what));
                }
            }
        }
    }
    None
}

/// The place of `wanted` in `value`: under the city's name for the field if it can be found so,
/// and else anywhere.
fn find_number<'a, 'text>(
    value: &'a Tree<'text>,
    field: &str,
    wanted: f64,
) -> Option<&'a Tree<'text>> {
    fn collect<'a, 'text>(
        key: &'a str,
        value: &'a Tree<'text>,
        wanted: f64,
        found: &mut Vec<(&'a str, &'a Tree<'text>)>,
    ) {
        match value.get_ref() {
            DeValue::Table(table) => {
                table.iter().for_each(|(key, value)| collect(key.get_ref(), value, wanted, found))
            }
            DeValue::Array(items) => {
                items.iter().for_each(|item| collect(key, item, wanted, found))
            }
            leaf => found.extend((number(leaf) == Some(wanted)).then_some((key, value))),
        }
    }
    let value = field.split_once('.').and_then(|(table, _)| child(value, table)).unwrap_or(value);
    let mut found = Vec::new();
    collect("", value, wanted, &mut found);
    let named = found.iter().find(|(key, _)| field.rsplit('.').next() == Some(key));
    named.or(found.first()).map(|&(_, place)| place)
}
