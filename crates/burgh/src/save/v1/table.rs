//! The two shapes that a section of format 1 has.

use crate::api::error::Error;
use crate::api::number::{self, Point};

/// Makes a section of a table. The record has `of(city, row, &thing)` and `to_thing(city, id)`.
/// If it has `after(city, row)`, that sees the thing once it is in the table.
macro_rules! table {
    ($section:ident: $record:ident, $kind:ident in $part:ident at $($table:ident).+ $(, $after:ident)?) => {
        pub(super) static $section: Section<City, SlotRecord<$record>> = Section {
            head: Head::new(0, Kind::$kind.name(), Part::$part).of(Kind::$kind),
            rows: |city| city.$($table).+.rows(),
            capture: |city, row| city.$($table).+.capture(row, |row, thing| $record::of(city, row, thing)),
            restore: |city, row, SlotRecord { generation, thing: record }| {
                let id = Key::of(Id::new(Kind::$kind, row, generation));
                let thing = record.as_ref().map(|record| record.to_thing(city, id)).transpose()?;
                city.$($table).+.restore(row, SlotRecord { generation, thing })?;
                $(record.map(|record| record.$after(city, id)).transpose()?;)?
                Ok(())
            },
        };
    };
}

/// Makes a section of one record, which has `of(city)` and `put_in(city)`.
macro_rules! single {
    ($section:ident: $record:ident, $name:literal in $part:ident) => {
        pub(super) static $section: Section<City, SlotRecord<$record>> = Section {
            head: Head::new(0, $name, Part::$part),
            rows: |_| 1,
            capture: |city, _| Some(SlotRecord { generation: 1, thing: Some($record::of(city)) }),
            restore: |city, _, slot| {
                slot.thing.ok_or(Error::NotPossible { reason: "it is missing" })?.put_in(city)
            },
        };
    };
}

pub(super) use {single, table};

pub(super) fn point(x: i32, y: i32) -> Result<Point, Error> {
    number::point(number::show_metres(x), number::show_metres(y))
}
