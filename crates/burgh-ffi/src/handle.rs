//! The opaque `BurghCity` and `BurghSnapshot`, and what every call on a city goes through.

use std::cell::Cell;
use std::ffi::c_void;

use burgh::{City, Snapshot};

use crate::failure::{Failure, Fault, guard, require_pointer};
use crate::wire::{Desk, Wire};
use crate::writer::{Arrays, Writer};
use crate::written::Written;

pub(crate) struct Handle {
    city: City,
    /// Stays set if a call that changes the city is cut short.
    is_broken: bool,
    caller: Caller,
}

/// What is kept for the program. Even a query changes it.
struct Caller {
    /// By function, so that a program can walk one result while it calls others. A call writes
    /// the second of the pair, so that one that fails halfway leaves the first as it was.
    results: Vec<[Arrays; 2]>,
    desk: Desk,
}

impl Handle {
    pub(crate) fn boxed(city: City) -> *mut Self {
        let caller = Caller { results: Vec::new(), desk: Desk::default() };
        Box::into_raw(Box::new(Self { city, is_broken: false, caller }))
    }

    /// # Safety
    /// `handle` is null, or a live city that nothing changes during `'a`.
    pub(crate) unsafe fn city<'a>(name: &str, handle: *const Self) -> Result<&'a City, Failure> {
        require_pointer(name, handle)?;
        // SAFETY: as the caller promises. It borrows no `caller`, which a query may be using.
        let (city, is_broken) = unsafe { (&(*handle).city, (*handle).is_broken) };
        let message = "an earlier call on this city panicked or ran out of memory";
        if is_broken { Err(Failure::new(Fault::Internal, message)) } else { Ok(city) }
    }
}

impl Caller {
    fn serve(
        &mut self,
        place: usize,
        outs: &[*mut u8],
        body: &mut dyn FnMut(&mut Wire) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        outs.iter().try_for_each(|&out| require_pointer("out", out))?;
        let Self { results, desk } = self;
        if results.len() <= place {
            results.resize_with(place + 1, Default::default);
        }
        let [given, next] = &mut results[place];
        body(&mut Wire { desk, writer: Writer::new(next) })?;
        std::mem::swap(given, next);
        Ok(())
    }
}

pub(crate) struct Frozen(pub(crate) Snapshot);

impl Frozen {
    /// # Safety
    /// `frozen` is null, or a snapshot that is not freed during `'a`.
    pub(crate) unsafe fn snapshot<'a>(
        name: &str,
        frozen: *const Self,
    ) -> Result<&'a Snapshot, Failure> {
        require_pointer(name, frozen)?;
        // SAFETY: as the caller promises; and it is not null.
        Ok(unsafe { &(*frozen).0 })
    }
}

impl Wire<'_> {
    pub(crate) unsafe fn give_city(&mut self, city: City, out: *mut u8) {
        // SAFETY: as the caller promises.
        unsafe { out.cast::<*mut Handle>().write_unaligned(Handle::boxed(city)) }
    }

    pub(crate) unsafe fn give_snapshot(&mut self, snapshot: Snapshot, out: *mut u8) {
        let frozen = Box::into_raw(Box::new(Frozen(snapshot)));
        // SAFETY: as the caller promises.
        unsafe { out.cast::<*mut Frozen>().write_unaligned(frozen) }
    }
}

type Change<'a> = &'a dyn Fn(&mut City, &mut Wire) -> Result<(), Failure>;
type Read<'a> = &'a dyn Fn(&City, &mut Wire) -> Result<(), Failure>;

/// Checks the city and the places for results, then runs function number `place`.
///
/// # Safety
/// `handle` is null, or a live city that no other thread is using.
pub(crate) unsafe fn call(
    handle: *mut Handle,
    place: usize,
    outs: &[*mut u8],
    body: Change,
) -> u32 {
    guard(|| {
        // SAFETY: as the caller promises; and `city` refuses null.
        let Handle { city, is_broken, caller } = unsafe {
            Handle::city("city", handle)?;
            &mut *handle
        };
        caller.serve(place, outs, &mut |wire| {
            *is_broken = true;
            let outcome = body(city, wire);
            *is_broken = false;
            wire.desk.written.iter_mut().for_each(Written::end_call);
            outcome
        })
    })
}

/// The same for a function that only reads, and so leaves the city whole if it is cut short.
///
/// # Safety
/// As for [`call`].
pub(crate) unsafe fn query(handle: *mut Handle, place: usize, outs: &[*mut u8], body: Read) -> u32 {
    guard(|| {
        // SAFETY: as the caller promises; and `city` refuses null.
        let (city, caller) = unsafe { (Handle::city("city", handle)?, &mut (*handle).caller) };
        caller.serve(place, outs, &mut |wire| body(city, wire))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_city_reaches_the_city_and_refuses_null() {
        let (handle, mut tick) = (Handle::boxed(City::new(1)), 0);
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
        let handle = Handle::boxed(City::new(1));
        // SAFETY: the handle is live until the last line.
        unsafe {
            assert_eq!(query(handle, 0, &[], &|_, _| panic!("a bug")), Fault::Internal as u32);
            assert_eq!(call(handle, 0, &[], &|_, _| Ok(())), 0, "a query harms nothing");
            assert_eq!(call(handle, 0, &[], &|_, _| panic!("a bug")), Fault::Internal as u32);
            assert_eq!(call(handle, 0, &[], &|_, _| Ok(())), Fault::Internal as u32);
            drop(Box::from_raw(handle));
        }
    }
}
