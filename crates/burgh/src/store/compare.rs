//! Finding the fields in which two records differ.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Debug;

/// The step to whether a thing exists. If that differs, its other fields say nothing more.
const EXISTS: &str = ".exists";

/// A record or a field of any type, as a diff shows it.
#[derive(Default, PartialEq)]
pub(crate) struct Value {
    text: String,
    /// Two numbers may show alike and still differ.
    bytes: Vec<u8>,
    /// Each with the step that it adds to a field's path. With none, it is compared whole.
    parts: Vec<(String, Value)>,
}

impl Value {
    pub(crate) fn plain(value: &dyn Debug, bytes: &[u8]) -> Self {
        Self { text: format!("{value:?}"), bytes: bytes.into(), parts: Vec::new() }
    }

    /// Some values that are compared as one, between two brackets.
    pub(super) fn group([open, close]: [&str; 2], items: &[Self]) -> Self {
        let mut group = Self { text: open.into(), ..Self::default() };
        for (place, item) in items.iter().enumerate() {
            group.text += if place == 0 { "" } else { ", " };
            group.text += &item.text;
            group.bytes.extend_from_slice(&item.bytes);
        }
        group.text += close;
        group
    }

    pub(crate) fn optional(value: Option<Self>) -> Self {
        let Some(value) = value else { return Self { text: "None".into(), ..Self::default() } };
        Self::group(["Some(", ")"], core::slice::from_ref(&value)).with(String::new(), value)
    }

    pub(super) fn list(items: Vec<Self>) -> Self {
        let mut list =
            Self::group(["[", "]"], &items).with(".length".into(), Self::plain(&items.len(), &[]));
        for (place, item) in items.into_iter().enumerate() {
            list = list.with(format!("[{place}]"), item);
        }
        list
    }

    /// A struct with no fields yet.
    pub(crate) fn record(name: &str) -> Self {
        Self { text: format!("{name} {{ }}"), ..Self::default() }
    }

    pub(crate) fn with_field(mut self, name: &str, value: Self) -> Self {
        let (start, comma) = (
            &self.text[..self.text.len() - " }".len()],
            if self.parts.is_empty() { "" } else { "," },
        );
        self.text = format!("{start}{comma} {name}: {} }}", value.text);
        self.bytes.extend_from_slice(&value.bytes);
        self.with(format!(".{name}"), value)
    }

    pub(crate) fn with(mut self, step: String, part: Self) -> Self {
        self.parts.push((step, part));
        self
    }

    /// The same, to be compared whole.
    pub(crate) fn whole(self) -> Self {
        Self { parts: Vec::new(), ..self }
    }

    /// A thing that may not exist.
    pub(crate) fn thing(thing: Option<Self>) -> Self {
        let exists = Self::default().with(EXISTS.into(), Self::plain(&thing.is_some(), &[]));
        exists.with(String::new(), Self::optional(thing))
    }

    /// An index of a table.
    pub(super) fn slot(generation: Self, thing: Option<Self>) -> Self {
        let slot = Self::thing(thing);
        let text = format!(
            "SlotRecord {{ generation: {}, thing: {} }}",
            generation.text, slot.parts[1].1.text
        );
        Self { text, ..slot }.with(".generation".into(), generation)
    }

    /// Tells `note` the path and the two values of each field that differs.
    pub(crate) fn compare(&self, other: &Self, path: &str, note: &mut dyn FnMut([&str; 3])) {
        if self.parts.is_empty() || other.parts.is_empty() {
            return note([path.strip_prefix('.').unwrap_or(path), &self.text, &other.text]);
        }
        for ((step, left), (_, right)) in self.parts.iter().zip(&other.parts) {
            if left != right {
                left.compare(right, &format!("{path}{step}"), note);
                if step == EXISTS {
                    break;
                }
            }
        }
    }
}
