//! Saves, hashes and diffs: three readers of one list of records, so that none can miss a field
//! that another has. `docs/save-format.md` describes the bytes.

mod diff;
pub(crate) mod envelope;
mod hash;
mod record;
mod records_catalog;
mod records_city;
mod records_crews;
mod records_things;

use alloc::vec::Vec;

pub use diff::Difference;
pub use envelope::LoadError;
pub use hash::Part;

use self::envelope::{Format, Reader, put};
use self::record::{Record, Slot};
use crate::{City, Error};

const FORMAT: Format = Format { magic: *b"BURGHSAV", version: 1 };

/// Something done with each section in turn.
trait Pass {
    fn section<R: Record>(&mut self);
}

/// The sections, in the order of the file. Each refers only to those before it.
fn each_section(pass: &mut impl Pass) {
    use self::{records_catalog::*, records_city::*, records_crews::*, records_things::*};
    pass.section::<CityV1>();
    pass.section::<StatV1>();
    pass.section::<OptionV1>();
    pass.section::<PolicyV1>();
    pass.section::<BuildingTypeV1>();
    pass.section::<UpgradeTypeV1>();
    pass.section::<ParkTypeV1>();
    pass.section::<LaneTypeV1>();
    pass.section::<DistrictV1>();
    pass.section::<NodeV1>();
    pass.section::<UpgradeV1>();
    pass.section::<BuildingV1>();
    pass.section::<ParkV1>();
    pass.section::<RoadV1>();
    pass.section::<CitizenV1>();
    pass.section::<HouseholdV1>();
    pass.section::<DepotV1>();
    pass.section::<CrewV1>();
    pass.section::<RequestV1>();
    pass.section::<DispatchV1>();
    pass.section::<SpreadV1>();
}

/// Encodes a section, and lets `after_record` take what has been written so far.
fn write<R: Record>(city: &City, bytes: &mut Vec<u8>, after_record: &mut dyn FnMut(&mut Vec<u8>)) {
    put(bytes, &R::rows(city));
    for row in 0..R::rows(city) {
        put(bytes, &R::capture(city, row));
        after_record(bytes);
    }
}

struct Saving<'a> {
    city: &'a City,
    bytes: &'a mut Vec<u8>,
}

impl Pass for Saving<'_> {
    fn section<R: Record>(&mut self) {
        write::<R>(self.city, self.bytes, &mut |_| {});
    }
}

struct Loading<'a> {
    city: City,
    reader: Reader<'a>,
    result: Result<(), LoadError>,
}

impl Loading<'_> {
    fn read<R: Record>(&mut self) -> Result<(), LoadError> {
        // Nothing is reserved for the count: a row takes memory only once its bytes are read.
        let rows: u32 = self.reader.take(R::NAME)?;
        if R::SINGLE && rows != 1 {
            return Err(LoadError::Malformed { section: R::NAME });
        }
        (0..rows).try_for_each(|row| {
            let slot: Slot<R> = self.reader.take(R::NAME)?;
            R::restore(&mut self.city, row, slot).map_err(|cause| impossible(R::NAME, row, cause))
        })
    }
}

fn impossible(section: &'static str, row: u32, cause: Error) -> LoadError {
    LoadError::Impossible { section, row, cause }
}

impl Pass for Loading<'_> {
    fn section<R: Record>(&mut self) {
        if self.result.is_ok() {
            self.result = self.read::<R>();
        }
    }
}

/// # Saves
impl City {
    /// The whole city as bytes that load on any machine, unread events included.
    pub fn save(&self) -> Vec<u8> {
        self.save_with(&[])
    }

    /// A save that also carries the host's own bytes, under the same checksum.
    pub fn save_with(&self, attachment: &[u8]) -> Vec<u8> {
        FORMAT.seal(|bytes| {
            put(bytes, attachment);
            each_section(&mut Saving { city: self, bytes });
            put(bytes, &(self.inbox.wanted, &self.inbox.events));
        })
    }

    /// The city in a save. It goes on exactly as the saved one would have.
    ///
    /// No bytes make this panic, and the memory that it takes is linear in their number.
    pub fn load(save: &[u8]) -> Result<Self, LoadError> {
        let mut reader = FORMAT.open(save)?;
        reader.take::<&[u8]>("attachment")?;
        let mut loading = Loading { city: Self::bare(0), reader, result: Ok(()) };
        each_section(&mut loading);
        let Loading { mut city, mut reader, result } = loading;
        result?;
        (city.inbox.wanted, city.inbox.events) = reader.take("events")?;
        reader.finish()?;
        records_city::complete(&mut city).map_err(|cause| impossible("city", 0, cause))?;
        Ok(city)
    }

    /// The bytes that [`save_with`](Self::save_with) put in a save.
    pub fn attachment(save: &[u8]) -> Result<&[u8], LoadError> {
        FORMAT.open(save)?.take("attachment")
    }
}
