//! Status codes and messages, and the wall that no panic passes.

use std::cell::RefCell;
use std::ffi::c_char;
use std::fmt::Display;
use std::num::NonZeroU32;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// What can go wrong at the boundary itself. The generator numbers these from 1: add at the end.
#[expect(unreachable_pub, reason = "the generator reads `pub` items")]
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
    /// The program was built for a later release than this library.
    LibraryTooOld,
    /// A fault in Burgh itself. If it struck within a call, the city can only be freed.
    Internal,
}

/// A status code whose message has been left for `burgh_last_error`. Being small, it keeps the
/// generated code small.
#[derive(Clone, Copy)]
pub(crate) struct Failure(NonZeroU32);

impl Failure {
    pub(crate) fn new(fault: Fault, message: impl Display) -> Self {
        Self::with_code(fault as u32, &message)
    }

    pub(crate) fn with_code(code: u32, message: &dyn Display) -> Self {
        // A thread that is ending may have no place for the message; it still gets the code.
        let _ = LAST_MESSAGE.try_with(|last| last.replace(format!("{message}\0")));
        Self(NonZeroU32::new(code).unwrap_or(NonZeroU32::MAX))
    }
}

pub(crate) fn require_pointer<T>(name: &str, pointer: *const T) -> Result<(), Failure> {
    if pointer.is_null() {
        return Err(Failure::new(Fault::NullPointer, format_args!("`{name}` is a null pointer")));
    }
    Ok(())
}

thread_local! {
    /// With its final zero.
    static LAST_MESSAGE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Runs the body of an exported function, and gives its status code.
pub(crate) fn guard(body: impl FnOnce() -> Result<(), Failure>) -> u32 {
    let outcome = catch_unwind(AssertUnwindSafe(body))
        .unwrap_or_else(|_| Err(Failure::new(Fault::Internal, "Burgh panicked, which is a bug")));
    outcome.map_or_else(|Failure(code)| code.get(), |()| 0)
}

#[unsafe(no_mangle)]
extern "C" fn burgh_last_error() -> *const c_char {
    let message = |last: &RefCell<String>| {
        Some(last.borrow()).filter(|last| !last.is_empty()).map(|last| last.as_ptr().cast())
    };
    LAST_MESSAGE.try_with(message).ok().flatten().unwrap_or(c"".as_ptr())
}
