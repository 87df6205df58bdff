use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Debug};

use super::record::{Record, Slot};
use super::{Part, Pass, each_section};
use crate::{City, Id};

/// One field in which two cities differ.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The part of the state.
    pub part: Part,
    /// The thing, unless the field is the city's own.
    pub thing: Option<Id>,
    /// The field, such as `lanes[2].wear`. Other things appear in values by their index.
    pub field: String,
    /// Its value in the first city.
    pub left: String,
    /// Its value in the second.
    pub right: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.thing {
            Some(thing) => write!(f, "{thing}")?,
            None => write!(f, "{}", self.part)?,
        }
        write!(f, " {}: {} | {}", self.field, self.left, self.right)
    }
}

pub(super) struct Differences {
    found: Vec<Difference>,
    most: usize,
    part: Part,
    thing: Option<Id>,
    path: String,
}

impl Differences {
    pub(super) fn note(&mut self, left: &dyn Debug, right: &dyn Debug) {
        if self.found.len() < self.most {
            self.found.push(Difference {
                part: self.part,
                thing: self.thing,
                field: self.path.trim_start_matches('.').into(),
                left: format!("{left:?}"),
                right: format!("{right:?}"),
            });
        }
    }

    pub(super) fn field<T: Compare>(&mut self, step: fmt::Arguments<'_>, left: &T, right: &T) {
        if left != right {
            let outer = self.path.len();
            self.path += &format!("{step}");
            left.compare(right, self);
            self.path.truncate(outer);
        }
    }
}

/// Finds the fields in which two values that are not equal differ.
pub(super) trait Compare: PartialEq + Debug + Sized {
    fn compare(&self, other: &Self, differences: &mut Differences) {
        differences.note(self, other);
    }
}

macro_rules! compared_whole {
    ($($type:ty),*) => { $(impl Compare for $type {})* };
}

compared_whole!(bool, u8, u16, u32, u64, i32, String, Id);
compared_whole!(crate::Status, crate::Mode, crate::HouseholdKind, crate::Age, crate::Sex);

impl<T: Compare> Compare for Option<T> {
    fn compare(&self, other: &Self, differences: &mut Differences) {
        match (self, other) {
            (Some(left), Some(right)) => left.compare(right, differences),
            _ => differences.note(self, other),
        }
    }
}

impl<T: Compare> Compare for Vec<T> {
    fn compare(&self, other: &Self, differences: &mut Differences) {
        differences.field(format_args!(".length"), &(self.len() as u64), &(other.len() as u64));
        for (place, (left, right)) in self.iter().zip(other).enumerate() {
            differences.field(format_args!("[{place}]"), left, right);
        }
    }
}

struct Comparing<'a> {
    cities: [&'a City; 2],
    differences: Differences,
}

impl Pass for Comparing<'_> {
    fn section<R: Record>(&mut self) {
        let differences = &mut self.differences;
        differences.part = R::PART;
        for row in 0..R::rows(self.cities[0]).max(R::rows(self.cities[1])) {
            let [left, right] = self.cities.map(|city| match row < R::rows(city) {
                true => R::capture(city, row),
                false => Slot { generation: 0, thing: None },
            });
            let generation = if left.thing.is_some() { left.generation } else { right.generation };
            differences.thing = R::KIND.map(|kind| Id::new(kind, row, generation));
            match (&left.thing, &right.thing) {
                (Some(left), Some(right)) => differences.field(format_args!(""), left, right),
                (None, None) => {}
                _ => {
                    let exists = [left.thing.is_some(), right.thing.is_some()];
                    differences.field(format_args!("exists"), &exists[0], &exists[1]);
                    continue;
                }
            }
            differences.field(format_args!("generation"), &left.generation, &right.generation);
        }
    }
}

impl City {
    /// The first `most` fields in which this city and another differ. With none, their hashes are
    /// equal.
    pub fn diff(&self, other: &City, most: u32) -> Vec<Difference> {
        let (found, path) = Default::default();
        let differences =
            Differences { found, most: most as usize, part: Part::City, thing: None, path };
        let mut comparing = Comparing { cities: [self, other], differences };
        each_section(&mut comparing);
        comparing.differences.found
    }
}
