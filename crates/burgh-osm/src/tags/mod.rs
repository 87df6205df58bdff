//! What OpenStreetMap's tags mean to us.

pub(crate) mod place;
pub(crate) mod street;

use std::borrow::Cow;

/// Short enough for a city's names, whatever the script.
const LONGEST_NAME: usize = 200;

/// The tags of one node, way or relation.
pub(crate) struct Tags<'a, T>(pub(crate) &'a [(T, T)]);

impl<T: AsRef<str>> Tags<'_, T> {
    fn get(&self, key: &str) -> Option<&str> {
        let (_, value) = self.0.iter().find(|(other, _)| other.as_ref().trim() == key)?;
        Some(value.as_ref().trim()).filter(|value| !value.is_empty())
    }

    /// The first of a tag's values, in lower case; empty if there is no such tag.
    fn word(&self, key: &str) -> Cow<'_, str> {
        let word =
            self.get(key).and_then(|value| value.split(';').next()).unwrap_or_default().trim();
        if word.contains(char::is_uppercase) { word.to_lowercase().into() } else { word.into() }
    }

    /// Whether a tag has one of these values, which are parted by spaces.
    fn is(&self, key: &str, values: &str) -> bool {
        let word = self.word(key);
        !word.is_empty() && values.split(' ').any(|value| value == word)
    }

    /// Whether it is there, and does not say no.
    fn has(&self, key: &str) -> bool {
        self.get(key).is_some() && !self.is(key, "no")
    }

    /// The number that a tag begins with, if that is from 1 to `most`.
    fn number(&self, key: &str, most: f64) -> Option<f64> {
        let digits = self
            .get(key)?
            .split(|letter: char| !letter.is_ascii_digit() && letter != '.')
            .next()?;
        digits.parse().ok().filter(|number| (1.0..=most).contains(number))
    }

    fn name(&self) -> Option<Box<str>> {
        let name = self.get("name").or(self.get("ref"))?.replace(char::is_control, " ");
        let name: String = name.chars().take(LONGEST_NAME).collect();
        Some(name.trim()).filter(|name| !name.is_empty()).map(Box::from)
    }

    pub(crate) fn is_multipolygon(&self) -> bool {
        self.is("type", "multipolygon")
    }
}
