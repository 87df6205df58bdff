//! Status codes and messages, and the wall that no panic passes.

use std::cell::RefCell;
use std::ffi::c_char;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use burgh::{BatchError, BrokenInvariant, Desync, Error, LoadError};

use crate::generated_codes::{error_code, load_error_code};

/// What can go wrong at the boundary itself. The generator numbers these from 1: add at the end.
#[expect(unreachable_pub, reason = "the generator reads `pub` items")]
#[allow(dead_code, reason = "some are raised only by a wrapper, or with a feature")]
#[derive(Clone, Copy)]
pub enum Fault {
    /// A pointer that is needed is null.
    NullPointer = 1,
    /// A value is not one that its type allows, such as a number that is none of its enum's.
    BadValue,
    /// Text is not UTF-8.
    BadText,
    /// The buffer is too short.
    ShortBuffer,
    /// The program was built for another ABI version than this library has.
    AbiMismatch,
    /// A fault in Burgh itself. If it struck within a call, the city can only be freed.
    Internal,
    /// WebAssembly ran out of memory. If that struck a call that changes the city, it can only be freed.
    OutOfMemory,
    /// A replay does not repeat itself.
    Desync,
    /// The city breaks one of its own invariants, which is a fault in Burgh.
    BrokenInvariant,
    /// The text of the content has mistakes, or does not fit this city.
    BadContent,
    /// This build of the library leaves the function out.
    NotIncluded,
}

/// A status code whose message has been left for `burgh_last_error`.
#[derive(Clone, Copy)]
pub(crate) struct Failure(u32);

impl Failure {
    pub(crate) fn new(fault: Fault, message: impl Display) -> Self {
        Self::with_code(Some(fault as u32), &message, "")
    }

    /// An error that the generator has not numbered is a fault in Burgh.
    fn with_code(code: Option<u32>, message: &dyn Display, reason: &str) -> Self {
        // A thread that is ending may have no place for the message; it still gets the code.
        let _ = LAST.try_with(|last| last.replace(format!("{reason}\0{message}\0")));
        Self(code.unwrap_or(Fault::Internal as u32))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::with_code(error_code(&error), &error, error.code())
    }
}

impl From<BatchError> for Failure {
    fn from(batch: BatchError) -> Self {
        Self::with_code(error_code(&batch.error), &batch, batch.error.code())
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        Self::with_code(load_error_code(&error), &error, "")
    }
}

impl From<BrokenInvariant> for Failure {
    fn from(error: BrokenInvariant) -> Self {
        Self::new(Fault::BrokenInvariant, error)
    }
}

impl From<Desync> for Failure {
    fn from(error: Desync) -> Self {
        Self::new(Fault::Desync, error)
    }
}

pub(crate) fn require_pointer<T>(name: &str, pointer: *const T) -> Result<(), Failure> {
    if pointer.is_null() {
        return Err(Failure::new(Fault::NullPointer, format_args!("`{name}` is a null pointer")));
    }
    Ok(())
}

thread_local! {
    /// The last failure's reason and then its message, each with a final zero.
    static LAST: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Runs the body of an exported function, and gives its status code.
pub(crate) fn guard(body: impl FnOnce() -> Result<(), Failure>) -> u32 {
    let outcome = catch_unwind(AssertUnwindSafe(body))
        .unwrap_or_else(|_| Err(Failure::new(Fault::Internal, "Burgh panicked, which is a bug")));
    outcome.map_or_else(|Failure(code)| code, |()| 0)
}

fn last_text(place: usize) -> *const c_char {
    let text = |last: &RefCell<String>| {
        last.borrow().split_inclusive('\0').nth(place).map(|text| text.as_ptr().cast())
    };
    LAST.try_with(text).ok().flatten().unwrap_or(c"".as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn burgh_last_error_reason() -> *const c_char {
    last_text(0)
}

#[unsafe(no_mangle)]
extern "C" fn burgh_last_error() -> *const c_char {
    last_text(1)
}
