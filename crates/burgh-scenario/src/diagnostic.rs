use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// More than this would bury the first, which is often the cause of the rest.
pub(crate) const MOST_SHOWN: usize = 20;

/// One error or warning about a scenario.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub(crate) is_error: bool,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
    /// The scenario, or the override at fault.
    pub(crate) text: Arc<str>,
    pub(crate) in_override: bool,
    pub(crate) span: Range<usize>,
}

impl Diagnostic {
    /// Whether it stops the scenario from running.
    pub fn is_error(&self) -> bool {
        self.is_error
    }

    /// The cause.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What might mend it.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// Its line and column in the scenario, from 1; none if it is about an override.
    pub fn position(&self) -> Option<(usize, usize)> {
        let before = self.text.get(..self.span.start).filter(|_| !self.in_override)?;
        let line_so_far = before.rsplit('\n').next().unwrap_or_default();
        Some((before.matches('\n').count() + 1, line_so_far.chars().count() + 1))
    }

    fn group<'a>(&'a self, file: &'a str) -> Group<'a> {
        let level = if self.is_error { Level::ERROR } else { Level::WARNING };
        let snippet = Snippet::source(&*self.text)
            .path(if self.in_override { "override" } else { file })
            .annotation(AnnotationKind::Primary.span(self.span.clone()));
        let help = self.help.iter().map(|help| Level::HELP.message(printable(help)));
        let snippet = Some(snippet).filter(|_| !self.text.is_empty());
        Group::with_title(level.primary_title(printable(&self.message)))
            .elements(snippet)
            .elements(help)
    }

    pub(crate) fn with_help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into().as_deref().map(visible), ..self }
    }
}

/// Keeps a name from a file from steering the terminal.
fn printable(text: &str) -> String {
    let turns_text = |letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|letter: char| letter.is_control() || turns_text(letter), "\u{fffd}")
}

/// What to call a character that passes for a plain space, or for nothing.
pub(crate) fn invisible(letter: char) -> Option<&'static str> {
    match letter {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => Some("a non-breaking space"),
        '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}' => Some("an invisible character"),
        _ if letter.is_whitespace() && !letter.is_ascii() => Some("a special space"),
        _ => None,
    }
}

/// Spells out such characters, and accents that are written apart from their letters, or two names that differ
/// in one would look the same.
pub(crate) fn visible(text: &str) -> String {
    let show =
        |letter| match invisible(letter).is_some() || ('\u{300}'..='\u{36f}').contains(&letter) {
            true => format!("<U+{:04X}>", u32::from(letter)),
            false => letter.to_string(),
        };
    text.chars().map(show).collect()
}

/// The errors that stop a scenario, or its warnings.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics(pub(crate) Vec<Diagnostic>);

impl Diagnostics {
    /// Each of them; at most twenty.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Diagnostic> {
        self.0.iter().take(MOST_SHOWN)
    }

    /// All of them as rustc would print them, pointing into `file`.
    pub fn render(&self, file: &str, colour: bool) -> String {
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        self.iter().map(|diagnostic| renderer.render(&[diagnostic.group(file)]) + "\n\n").collect()
    }

    /// These if there are any, or else `value`.
    pub(crate) fn or<T>(mut self, value: T) -> Result<T, Self> {
        self.0.sort_by_key(|diagnostic| (diagnostic.in_override, diagnostic.span.start));
        if self.0.is_empty() { Ok(value) } else { Err(self) }
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.render("scenario", false).trim_end())
    }
}

impl std::error::Error for Diagnostics {}

/// A word without its case and separators, so that `Inverse-Relative` is `inverse_relative`.
pub(crate) fn bare(word: &str) -> String {
    word.chars()
        .filter(|letter| !matches!(letter, '_' | '-' | ' ') && invisible(*letter).is_none())
        .flat_map(char::to_lowercase)
        .collect()
}

/// Help for a word that is none of the `known` ones: the nearest, or else some of them.
pub(crate) fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    const LONGEST_COMPARED: usize = 64;
    const MOST_LISTED: usize = 30;
    let short = |word: &str| bare(&word.chars().take(LONGEST_COMPARED).collect::<String>());
    let (word, known): (_, Vec<_>) = (short(word), known.into_iter().collect());
    let (distance, nearest) =
        known.iter().map(|other| (strsim::osa_distance(&word, &short(other)), other)).min()?;
    if distance <= (word.chars().count() / 3).max(1) || known.len() > MOST_LISTED {
        return Some(format!("did you mean `{nearest}`?"));
    }
    Some(format!("the nearest is `{nearest}`; the choices are `{}`", known.join("`, `")))
}
