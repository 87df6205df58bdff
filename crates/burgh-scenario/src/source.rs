//! A scenario's text, and finding the place in it that a problem is about.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::diagnostic::MOST_SHOWN;
use crate::{Diagnostic, Diagnostics, overrides};

pub(crate) type Tree<'a> = Spanned<DeValue<'a>>;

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

/// Something wrong with a value that has the right shape.
#[derive(Debug)]
pub(crate) struct Problem {
    path: Path,
    message: String,
    help: Option<String>,
    /// The field and the number at fault, somewhere under the path.
    field: Option<(&'static str, f64)>,
}

impl Problem {
    pub(crate) fn with_help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into(), ..self }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Source {
    #[serde(with = "shared_text")]
    pub(crate) text: Arc<str>,
    /// Each `KEY=VALUE`.
    pub(crate) overrides: Vec<String>,
}

mod shared_text {
    use super::{Arc, Deserialize};

    pub(super) fn serialize<S: serde::Serializer>(text: &str, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(text)
    }

    pub(super) fn deserialize<'a, D: serde::Deserializer<'a>>(
        from: D,
    ) -> Result<Arc<str>, D::Error> {
        String::deserialize(from).map(Arc::from)
    }
}

impl Source {
    /// The parsed text, with the overrides in place.
    pub(crate) fn tree(&self) -> Result<Tree<'_>, Diagnostic> {
        let table = DeTable::parse(&self.text).map_err(|error| {
            let span = error.span().unwrap_or_default();
            match (error.message(), self.text.get(span.clone())) {
                ("duplicate key", Some(key)) => {
                    self.error(span, format!("`{key}` is used twice (duplicate key)"))
                }
                (message, _) => self.error(span, message),
            }
        })?;
        let mut tree = Spanned::new(0..0, DeValue::Table(table.into_inner()));
        for (number, assignment) in self.overrides.iter().enumerate() {
            // What an override sets has a span beyond the text, which tells its number.
            let span = self.text.len() + 1 + number..usize::MAX;
            overrides::apply(&mut tree, assignment, &span)
                .map_err(|(message, help)| self.error(span, message).with_help(help))?;
        }
        Ok(tree)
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
        let (message, in_override) = (message.into(), assignment.is_some());
        Diagnostic { is_error: true, message, help: None, text, in_override, span }
    }

    pub(crate) fn locate(&self, problems: Vec<Problem>, is_error: bool) -> Diagnostics {
        let tree = (!problems.is_empty()).then(|| self.tree().ok()).flatten();
        let locate = |Problem { path, message, help, field }| {
            let mut value = tree.as_ref();
            for step in &path.0 {
                value = value.map(|value| child(value, step).unwrap_or(value));
            }
            let exact =
                value.zip(field).and_then(|(value, (key, number))| find_number(value, key, number));
            let span = exact.or(value).map(Spanned::span).unwrap_or_default();
            Diagnostic { is_error, help, ..self.error(span, message) }
        };
        Diagnostics(problems.into_iter().take(MOST_SHOWN).map(locate).collect())
    }
}

fn child<'a, 'text>(value: &'a Tree<'text>, step: &str) -> Option<&'a Tree<'text>> {
    match value.get_ref() {
        DeValue::Array(items) => items.get(step.parse::<usize>().ok()?),
        other => other.get(step),
    }
}

pub(crate) fn number(value: &DeValue<'_>) -> Option<f64> {
    match value {
        DeValue::Integer(whole) => {
            i128::from_str_radix(whole.as_str(), whole.radix()).ok().map(|whole| whole as f64)
        }
        DeValue::Float(real) => real.as_str().parse().ok(),
        _ => None,
    }
}

/// Where `wanted` stands under `value`: under the city's name for the field if it can be found so,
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
    named.or(found.first()).map(|&(_, value)| value)
}
