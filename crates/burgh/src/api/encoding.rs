//! Values as bytes, by `postcard`.

use alloc::vec::Vec;

use postcard::ser_flavors::Flavor;
use serde::{Deserialize, Serialize};

use super::id::Id;
use super::load_error::LoadError;

struct Append<'a>(&'a mut Vec<u8>);

impl Flavor for Append<'_> {
    type Output = ();

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    /// Most numbers are a byte or two, for which a call to copy memory takes longer than the copying.
    #[inline(always)]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        match *bytes {
            [one] => self.0.push(one),
            [one, two] => self.0.extend_from_slice(&[one, two]),
            [one, two, three] => self.0.extend_from_slice(&[one, two, three]),
            _ => self.0.extend_from_slice(bytes),
        }
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

#[inline]
pub(crate) fn put<T: Serialize + ?Sized>(bytes: &mut Vec<u8>, value: &T) {
    if postcard::serialize_with_flavor(value, Append(bytes)).is_err() {
        unreachable!("a `Vec` takes any value")
    }
}

/// Bytes that are being read, and where in a file they are, for the errors.
pub(crate) struct Reader<'a> {
    rest: &'a [u8],
    pub(crate) section: &'static str,
    /// The tag of the column or the number of the command.
    pub(crate) tag: u32,
    /// What each id in a command is read as.
    pub(super) rename: &'a dyn Fn(Id) -> Id,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(rest: &'a [u8], section: &'static str) -> Self {
        Self { rest, section, tag: 0, rename: &|id| id }
    }

    pub(crate) fn renaming(self, rename: &'a dyn Fn(Id) -> Id) -> Self {
        Self { rename, ..self }
    }

    #[inline]
    pub(crate) fn take<T: Deserialize<'a>>(&mut self) -> Result<T, LoadError> {
        self.decode().map_err(|error| self.explain(error))
    }

    /// The same, with `postcard`'s own error for [`explain`](Self::explain).
    #[inline]
    pub(crate) fn decode<T: Deserialize<'a>>(&mut self) -> postcard::Result<T> {
        let (value, rest) = postcard::take_from_bytes(self.rest)?;
        self.rest = rest;
        Ok(value)
    }

    #[cold]
    pub(crate) fn explain(&self, error: postcard::Error) -> LoadError {
        match error {
            // The bytes are in good form, and name a variant or a field that we do not have.
            postcard::Error::SerdeDeCustom => LoadError::UnknownAddition { tag: self.tag },
            _ => self.malformed(),
        }
    }

    pub(crate) fn malformed(&self) -> LoadError {
        LoadError::Malformed { section: self.section }
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    pub(crate) fn finish(self) -> Result<(), LoadError> {
        if self.is_at_end() { Ok(()) } else { Err(LoadError::Malformed { section: "end" }) }
    }
}
