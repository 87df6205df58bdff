//! Writing and reading a save.

use alloc::vec::Vec;

use super::columns::{self, Selection};
use super::envelope::{Format, Sink};
use super::walk::PassOn;
use super::{complete, migrations};
use crate::api::encoding::{Reader, put};
use crate::api::load_error::LoadError;
use crate::city::City;

const FORMAT: Format = Format { magic: *b"BURGHSAV", version: 3 };

/// # Saves
impl City {
    /// The whole city as bytes that load on any machine, unread events included.
    pub fn save(&self) -> Vec<u8> {
        self.save_with(&[])
    }

    /// A save that also carries the host's own bytes, under the same checksum.
    pub fn save_with(&self, attachment: &[u8]) -> Vec<u8> {
        FORMAT.seal(|bytes| self.write_body(attachment, bytes, None))
    }

    /// Gives the bytes of [`save_with`](Self::save_with) to `write`, about 512 at a time, for a
    /// machine that has no room for them all. It takes twice as long.
    pub fn save_in_pieces(&self, attachment: &[u8], mut write: impl FnMut(&[u8])) {
        let write_body = |sink: Sink<'_>| {
            let mut bytes = columns::piece();
            self.write_body(
                attachment,
                &mut bytes,
                Some(&mut |bytes| sink(bytes.drain(..).as_slice())),
            );
            sink(&bytes);
        };
        FORMAT.stream(&write_body, &mut write);
    }

    fn write_body(&self, attachment: &[u8], bytes: &mut Vec<u8>, pass_on: PassOn<'_>) {
        put(bytes, attachment);
        columns::write(self, Selection::Save, bytes, pass_on.map(|it| it as _));
        bytes.push(0);
    }

    /// The city in a save of this or any earlier release. It goes on exactly as the saved one would
    /// have, but for rules that were corrected since.
    ///
    /// No bytes make this panic, and a count that they claim reserves no more than they could fill.
    pub fn load(save: &[u8]) -> Result<Self, LoadError> {
        let (version, mut reader) = FORMAT.open(save)?;
        reader.take::<&[u8]>()?;
        let mut city = Self::bare(0);
        city.read(reader, version)?;
        city.works().queue_after_load();
        Ok(city)
    }

    /// Inlined, it would hold its stack while the city is made, which is when a chip has least.
    #[inline(never)]
    fn read(&mut self, mut reader: Reader<'_>, version: u32) -> Result<(), LoadError> {
        if version < FORMAT.version {
            return migrations::read_save(self, reader, version);
        }
        columns::read(self, &mut reader)?;
        reader.finish()?;
        complete::things(self)?;
        complete::work(self)?;
        self.works().validate_requests()
    }

    /// The bytes that [`save_with`](Self::save_with) put in a save.
    pub fn attachment(save: &[u8]) -> Result<&[u8], LoadError> {
        FORMAT.open(save)?.1.take()
    }
}
