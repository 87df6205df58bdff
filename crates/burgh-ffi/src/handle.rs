//! The opaque `BurghCity`, and what every call on it goes through.

use std::cell::Cell;
use std::ffi::c_void;

use burgh::{City, Error};

use crate::failure::{Failure, Fault, guard, require_pointer};
use crate::layout::Layout;
use crate::reader::{Decode, Reader};
use crate::writer::{Arrays, Encode, Outer, Writer};

pub(crate) struct Handle {
    city: City,
    layout: Layout,
    /// By function, so that a program can walk one result while it calls others. A call writes
    /// the second of the pair, so that one that fails halfway leaves the first as it was.
    results: Vec<[Arrays; 2]>,
    /// What `burgh_save_borrowed` last gave.
    save: Vec<u8>,
    /// Stays set if a call panics.
    is_broken: bool,
}

impl Handle {
    pub(crate) fn boxed(city: City, layout: Layout) -> *mut Self {
        let (results, save) = Default::default();
        Box::into_raw(Box::new(Self { city, layout, results, save, is_broken: false }))
    }
}

type Body<'a> = &'a dyn Fn(&mut City, &mut Wire) -> Result<(), Failure>;

/// Checks the city and the places for results, then runs function number `place`.
///
/// # Safety
/// `handle` is null, or a live city that no other thread is using.
pub(crate) unsafe fn call(handle: *mut Handle, place: usize, outs: &[*mut u8], body: Body) -> u32 {
    guard(|| {
        require_pointer("city", handle)?;
        outs.iter().try_for_each(|&out| require_pointer("out", out))?;
        // SAFETY: as the caller promises; and it is not null.
        let Handle { city, layout, results, save, is_broken } = unsafe { &mut *handle };
        if std::mem::replace(is_broken, true) {
            return Err(Failure::new(Fault::Internal, "an earlier call on this city panicked"));
        }
        if results.len() <= place {
            results.resize_with(place + 1, Default::default);
        }
        let [given, next] = &mut results[place];
        let outcome = body(city, &mut Wire { layout, save, writer: Writer::new(layout, next) });
        if outcome.is_ok() {
            std::mem::swap(given, next);
        }
        *is_broken = false;
        outcome
    })
}

/// Runs `body` on the city behind a `BurghCity *`, for a library that adds functions of its own.
///
/// Gives a status code as any function of `burgh.h` does: null is an error, and so is a panic.
///
/// # Safety
/// `city` is null, or a live city of this copy of the library that nothing else uses meanwhile.
pub unsafe fn with_city(city: *mut c_void, body: impl FnOnce(&mut City)) -> u32 {
    let body = Cell::new(Some(body));
    // SAFETY: as the caller promises.
    unsafe {
        call(city.cast(), 0, &[], &|city, _| {
            if let Some(body) = body.take() {
                body(city);
            }
            Ok(())
        })
    }
}

/// Moves arguments in and results out.
///
/// Each unsafe method needs its pointers to be valid for the C form of its type. Those that take
/// may be null; those that give may not.
pub(crate) struct Wire<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) save: &'a mut Vec<u8>,
    writer: Writer<'a>,
}

impl Wire<'_> {
    pub(crate) unsafe fn input<T: Decode>(
        &self,
        name: &str,
        start: *const u8,
    ) -> Result<T, Failure> {
        require_pointer(name, start)?;
        // SAFETY: as the caller promises; and it is not null.
        unsafe { Reader::new(self.layout, start) }.take()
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
        unsafe { Reader::new(self.layout, start) }.take_many(name, count)
    }

    pub(crate) unsafe fn give<T: Encode>(&mut self, value: &T, out: *mut u8) {
        // SAFETY: as the caller promises.
        unsafe { self.writer.copy_out(out, |writer| writer.put(Some(value))) }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_city_reaches_the_city_and_refuses_null() {
        let (handle, mut tick) = (Handle::boxed(City::new(1), Layout::of("").ok().unwrap()), 0);
        // SAFETY: the handle is live until the last line.
        unsafe {
            assert_eq!(with_city(handle.cast(), |city| city.advance(3)), 0);
            assert_eq!(with_city(handle.cast(), |city| tick = city.tick()), 0);
            assert_eq!(with_city(std::ptr::null_mut(), |_| tick = 9), Fault::NullPointer as u32);
            drop(Box::from_raw(handle));
        }
        assert_eq!(tick, 3);
    }

    #[test]
    fn a_panic_becomes_a_code_and_the_city_is_refused_from_then_on() {
        let handle = Handle::boxed(City::new(1), Layout::of("").ok().unwrap());
        // SAFETY: the handle is live until the last line.
        unsafe {
            assert_eq!(call(handle, 0, &[], &|_, _| Ok(())), 0);
            assert_eq!(call(handle, 0, &[], &|_, _| panic!("a bug")), Fault::Internal as u32);
            assert_eq!(call(handle, 0, &[], &|_, _| Ok(())), Fault::Internal as u32);
            drop(Box::from_raw(handle));
        }
    }
}
