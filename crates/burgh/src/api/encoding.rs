//! Values as bytes, in postcard's encoding.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::load_error::LoadError;

pub(crate) fn put<T: Serialize + ?Sized>(bytes: &mut Vec<u8>, value: &T) {
    let Ok(longer) = postcard::to_extend(value, core::mem::take(bytes)) else {
        unreachable!("a `Vec` takes any record")
    };
    *bytes = longer;
}

/// Reads on past a fault, giving defaults, and keeps the first fault for [`check`](Self::check). A
/// way out after each of several hundred fields would add much to the WebAssembly and the firmware.
pub(crate) struct Reader<'a> {
    rest: &'a [u8],
    fault: Option<Fault>,
    /// The format version of the file that it reads.
    pub(crate) version: u32,
}

#[derive(Clone, Copy)]
pub(crate) enum Fault {
    Malformed,
    UnknownTag(u32),
}

impl<'a> Reader<'a> {
    pub(crate) fn new(rest: &'a [u8], version: u32) -> Self {
        Self { rest, fault: None, version }
    }

    #[inline]
    pub(crate) fn value<T: Deserialize<'a> + Default>(&mut self) -> T {
        let Ok((value, rest)) = postcard::take_from_bytes(self.rest) else {
            self.fail(Fault::Malformed);
            return T::default();
        };
        self.rest = rest;
        value
    }

    /// A length, and that many items. A false length costs next to no time or memory.
    pub(crate) fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let length: u64 = self.value();
        let mut items = Vec::with_capacity(length.min(1024).min(self.rest.len() as u64) as usize);
        while (items.len() as u64) < length && self.is_sound() {
            items.push(item(self));
        }
        items
    }

    #[cold]
    pub(crate) fn fail(&mut self, fault: Fault) {
        (self.rest, self.fault) = (&[], self.fault.or(Some(fault)));
    }

    /// Whether all that was read so far was really there.
    #[inline]
    pub(crate) fn is_sound(&self) -> bool {
        self.fault.is_none()
    }

    #[inline]
    pub(crate) fn check(&self, section: &'static str) -> Result<(), LoadError> {
        match self.fault {
            None => Ok(()),
            Some(Fault::Malformed) => Err(LoadError::Malformed { section }),
            Some(Fault::UnknownTag(tag)) => Err(LoadError::UnknownAddition { tag }),
        }
    }

    /// A value, checked at once.
    pub(crate) fn take<T: Deserialize<'a> + Default>(
        &mut self,
        section: &'static str,
    ) -> Result<T, LoadError> {
        let value = self.value();
        self.check(section).map(|()| value)
    }

    pub(crate) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub(crate) fn finish(self) -> Result<(), LoadError> {
        if self.rest.is_empty() { Ok(()) } else { Err(LoadError::Malformed { section: "end" }) }
    }
}
