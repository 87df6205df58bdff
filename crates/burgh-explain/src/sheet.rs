//! The lines of one explanation, while it is written.

use burgh::{City, Error, Id, Status};

use crate::line::link;
use crate::words::{self, number};
use crate::{Gauge, Line, Phrase};

/// Whether the city could answer.
pub(crate) type Written = Result<(), Error>;

pub(crate) struct Sheet<'a> {
    pub(crate) city: &'a City,
    pub(crate) earlier: Option<&'a City>,
    most_listed: usize,
    lines: Vec<Line>,
}

impl<'a> Sheet<'a> {
    pub(crate) fn new(city: &'a City, earlier: Option<&'a City>, most_listed: usize) -> Self {
        Self { city, earlier, most_listed, lines: Vec::new() }
    }

    /// A heading with nothing under it is left out, so writers need not look ahead.
    pub(crate) fn into_lines(self) -> Vec<Line> {
        let mut lines = self.lines.into_iter().peekable();
        let mut kept = Vec::new();
        while let Some(line) = lines.next() {
            if !line.is_heading || lines.peek().is_some_and(|next| !next.is_heading) {
                kept.push(line);
            }
        }
        kept
    }

    pub(crate) fn heading(&mut self, text: impl Into<Phrase>) {
        self.lines.push(Line { text: text.into(), is_heading: true, ..Line::default() });
    }

    pub(crate) fn say(&mut self, text: impl Into<Phrase>) {
        self.detail(0, text);
    }

    pub(crate) fn detail(&mut self, depth: usize, text: impl Into<Phrase>) {
        self.lines.push(Line { text: text.into(), depth, ..Line::default() });
    }

    pub(crate) fn fact(&mut self, label: impl Into<Phrase>, value: impl Into<Phrase>) {
        self.lines.push(Line { text: label.into(), value: Some(value.into()), ..Line::default() });
    }

    /// A fact whose value is a thing; nothing if there is none.
    pub(crate) fn related(&mut self, label: &str, thing: Option<impl Into<Id>>) {
        if let Some(thing) = thing {
            self.fact(label, link(thing));
        }
    }

    pub(crate) fn gauge(&mut self, label: &str, value: f64, most: f64, gauge: fn(f64) -> Gauge) {
        self.lines.push(Line {
            text: label.into(),
            value: Some(format!("{} of {}", number(value), number(most)).into()),
            gauge: Some(gauge(if most > 0.0 { (value / most).clamp(0.0, 1.0) } else { 1.0 })),
            ..Line::default()
        });
    }

    /// Nothing for a live thing.
    pub(crate) fn status(&mut self, status: Status) {
        match status {
            Status::Live => {}
            Status::Preview => self.say("It is only a preview."),
            Status::Destroyed => self.say("It is a ruin."),
            new => self.say(words::unworded(new)),
        }
    }

    /// Writes the first few, and says how many more there are.
    pub(crate) fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> Written,
    ) -> Written {
        let mut items = items.into_iter().fuse();
        for item in items.by_ref().take(self.most_listed) {
            write(self, item)?;
        }
        match items.count() {
            0 => {}
            more => self.detail(1, format!("and {} more", number(more as f64))),
        }
        Ok(())
    }

    /// As [`list`](Self::list), for a label and a value each.
    pub(crate) fn facts(&mut self, facts: impl IntoIterator<Item = (Phrase, Phrase)>) -> Written {
        self.list(facts, |sheet, (label, value)| {
            sheet.fact(label, value);
            Ok(())
        })
    }

    /// As [`list`](Self::list), for a name each.
    pub(crate) fn things(&mut self, things: impl IntoIterator<Item = impl Into<Id>>) -> Written {
        self.list(things, |sheet, thing| {
            sheet.say(link(thing));
            Ok(())
        })
    }
}
