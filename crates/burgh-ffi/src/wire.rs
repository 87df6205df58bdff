//! A call's arguments and results.

use burgh::{City, Command, Error, Id, Made, Outcome, TypedId};

use crate::failure::{Failure, require_pointer};
use crate::reader::{Decode, Reader};
use crate::writer::{Encode, Outer, Writer};
use crate::written::Written;

/// What a city keeps for the functions that are written by hand.
#[derive(Default)]
pub(crate) struct Desk {
    /// What `burgh_save_borrowed` last gave.
    pub(crate) save: Vec<u8>,
    /// The commands since `burgh_begin_commands`.
    pub(crate) written: Option<Written>,
    /// What `burgh_end_commands` last gave.
    pub(crate) commands: Vec<u8>,
}

/// Moves arguments in and results out.
///
/// Each unsafe method needs its pointers to be valid for the C form of its type. Those that take
/// may be null; those that give may not.
pub(crate) struct Wire<'a> {
    pub(crate) desk: &'a mut Desk,
    pub(crate) writer: Writer<'a>,
}

impl Wire<'_> {
    /// Carries a command out, or writes it down.
    pub(crate) fn command(
        &mut self,
        city: &mut City,
        command: Command,
    ) -> Result<Outcome, Failure> {
        let Some(written) = &mut self.desk.written else { return Ok(city.apply(command)?) };
        written.push(command);
        Ok(Outcome::Done)
    }

    /// The city as the commands that have been written down would leave it.
    pub(crate) fn pending<'a>(&'a mut self, city: &'a mut City) -> &'a City {
        match &mut self.desk.written {
            Some(written) => written.draft(city),
            None => city,
        }
    }

    /// The bits of the id that a thing has in that city.
    pub(crate) fn drafted(&mut self, city: &mut City, bits: u64) -> u64 {
        let written = self.desk.written.as_mut();
        written.map_or(bits, |it| it.drafted(city, Id::from_bits(bits)).to_bits())
    }

    /// What stands for the things of a command that has just been written down.
    fn made(&self) -> Option<Made> {
        self.desk.written.as_ref()?.last()
    }

    pub(crate) unsafe fn input<T: Decode>(
        &self,
        name: &str,
        start: *const u8,
    ) -> Result<T, Failure> {
        require_pointer(name, start)?;
        // SAFETY: as the caller promises; and it is not null.
        unsafe { Reader::new(start) }.take()
    }

    pub(crate) unsafe fn optional<T: Decode>(
        &self,
        start: *const u8,
    ) -> Result<Option<T>, Failure> {
        // SAFETY: as the caller promises.
        (!start.is_null()).then(|| unsafe { self.input("", start) }).transpose()
    }

    pub(crate) unsafe fn list<T: Decode>(
        &self,
        name: &str,
        start: *const u8,
        count: usize,
    ) -> Result<Vec<T>, Failure> {
        // SAFETY: as the caller promises; `take_many` refuses null.
        unsafe { Reader::new(start) }.take_many(name, count)
    }

    pub(crate) unsafe fn give<T: Encode>(&mut self, value: &T, out: *mut u8) {
        // SAFETY: as the caller promises.
        unsafe { self.writer.copy_out(out, |writer| writer.put(Some(value))) }
    }

    pub(crate) unsafe fn give_id<K: TypedId>(&mut self, outcome: Outcome, out: *mut u8) {
        let id: Option<Id> = outcome.id::<K>().or(self.made().map(Made::id)).map(Into::into);
        // SAFETY: as the caller promises.
        unsafe { self.give(&id, out) }
    }

    pub(crate) unsafe fn give_split(&mut self, outcome: Outcome, out: *mut u8) {
        let split = if let Outcome::Split(split) = outcome {
            Some(split)
        } else {
            self.made().map(Made::split)
        };
        // SAFETY: as the caller promises.
        unsafe { self.writer.copy_out(out, |writer| writer.put(split.as_ref())) }
    }

    pub(crate) unsafe fn give_seekers(
        &mut self,
        outcome: Outcome,
        out: *mut u8,
        out_count: *mut u8,
    ) {
        let seekers = if let Outcome::Seekers(seekers) = outcome { seekers } else { Vec::new() };
        // SAFETY: as the caller promises.
        unsafe { self.give_list(seekers, out, out_count) }
    }

    pub(crate) unsafe fn give_list<T: Encode>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        out: *mut u8,
        out_count: *mut u8,
    ) {
        let outer = self.writer.open_array();
        let mut count = 0;
        for item in items {
            self.writer.put(Some(&item));
            count += 1;
        }
        // SAFETY: as the caller promises.
        unsafe { self.give_array(outer, count, out, out_count) }
    }

    /// Gives what `query` finds for each of the caller's ids.
    pub(crate) unsafe fn give_each<T: Encode>(
        &mut self,
        (ids, count): (*const u8, usize),
        query: impl Fn(u64) -> Result<T, Error>,
        out: *mut u8,
        out_count: *mut u8,
    ) -> Result<(), Failure> {
        // SAFETY: as the caller promises.
        let ids: Vec<u64> = unsafe { self.list("ids", ids, count) }?;
        let outer = self.writer.open_array();
        for &id in &ids {
            match query(id) {
                Ok(ref item) => self.writer.put(Some(item)),
                Err(error) => return Err(error.into()),
            }
        }
        // SAFETY: as the caller promises.
        unsafe { self.give_array(outer, count, out, out_count) };
        Ok(())
    }

    unsafe fn give_array(&mut self, outer: Outer, count: usize, out: *mut u8, out_count: *mut u8) {
        // SAFETY: as the caller promises.
        unsafe {
            out.cast::<*const u8>().write_unaligned(self.writer.close_array(outer).cast());
            out_count.cast::<usize>().write_unaligned(count);
        }
    }

    pub(crate) unsafe fn give_text(&mut self, text: &str, out: *mut u8) {
        let mut size = 0_usize;
        // SAFETY: as the caller promises; `size` is ours.
        unsafe { self.give_list(text.bytes().chain([0]), out, (&raw mut size).cast()) }
    }
}
