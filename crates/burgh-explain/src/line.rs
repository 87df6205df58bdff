//! What an explanation is made of.

use burgh::Id;

/// A piece of a [`Phrase`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Span {
    /// Our own words. They hold no name from a file.
    Text(String),
    /// Stands for the name of this thing.
    Thing(Id),
}

/// Words, with things among them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Phrase(Vec<Span>);

impl Phrase {
    /// Its pieces, in order.
    pub fn spans(&self) -> &[Span] {
        &self.0
    }

    /// As text, with these names for its things.
    pub fn plain<Name: AsRef<str>>(&self, name: impl Fn(Id) -> Name) -> String {
        let text = |span: &Span| match span {
            Span::Text(text) => text.clone(),
            Span::Thing(id) => name(*id).as_ref().into(),
        };
        self.0.iter().map(text).collect()
    }

    pub(crate) fn joined(parts: impl IntoIterator<Item = Self>, between: &str) -> Self {
        let mut spans = Vec::new();
        for (place, part) in parts.into_iter().enumerate() {
            spans.extend((place > 0 && !between.is_empty()).then(|| Span::Text(between.into())));
            spans.extend(part.0);
        }
        Self(spans)
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self(vec![Span::Text(text)])
    }
}

impl From<&str> for Phrase {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

/// Stands for a thing's name.
pub(crate) fn link(thing: impl Into<Id>) -> Phrase {
    Phrase(vec![Span::Thing(thing.into())])
}

/// Their names with commas between, unless there are none.
pub(crate) fn links(things: impl IntoIterator<Item = impl Into<Id>>) -> Option<Phrase> {
    Some(Phrase::joined(things.into_iter().map(link), ", ")).filter(|list| !list.0.is_empty())
}

/// Strings and phrases, one after another.
macro_rules! phrase {
    ($($part:expr),+ $(,)?) => {
        $crate::Phrase::joined([$($crate::Phrase::from($part)),+], "")
    };
}
pub(crate) use phrase;

/// A value that can be drawn as a bar. Each holds how full that is, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Gauge {
    /// A road's wear: less is better.
    Wear(f64),
    /// The maintenance of a park or building.
    Maintenance(f64),
    /// What a crew has left.
    Load(f64),
}

/// A heading, a sentence, or a label with its value.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// The heading, sentence or label.
    pub text: Phrase,
    /// The value of a label.
    pub value: Option<Phrase>,
    /// The same value as a bar.
    pub gauge: Option<Gauge>,
    /// Whether it is the heading of the lines that follow.
    pub is_heading: bool,
    /// Above 0, it is a detail of the last line with less.
    pub depth: usize,
}

impl Line {
    /// As text without its indent, with these names for its things.
    pub fn plain<Name: AsRef<str>>(&self, name: impl Fn(Id) -> Name) -> String {
        match &self.value {
            Some(value) => format!("{}: {}", self.text.plain(&name), value.plain(&name)),
            None => self.text.plain(name),
        }
    }
}
