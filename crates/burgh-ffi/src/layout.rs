//! How many fields each struct has in the calling program.

use std::cell::RefCell;

use crate::failure::{Failure, Fault};
use crate::generated::STRUCTS;

/// The alignment of every struct: the header's `BURGH_ALIGNED`.
pub(crate) const STRUCT_ALIGNMENT: usize = 8;

/// By the struct's place in `STRUCTS`.
#[derive(Clone, Copy)]
pub(crate) struct Layout(pub(crate) [u8; STRUCTS.len()]);

thread_local! {
    /// Programs ask for defaults in their inner loops, always with the same text.
    static LAST: RefCell<Option<(String, Layout)>> = const { RefCell::new(None) };
}

impl Layout {
    /// From the header's `BURGH_LAYOUT`.
    pub(crate) fn of(text: &str) -> Result<Self, Failure> {
        let cached = LAST.try_with(|last| match &*last.borrow() {
            Some((known, layout)) if known == text => Some(*layout),
            _ => None,
        });
        if let Ok(Some(layout)) = cached {
            return Ok(layout);
        }
        let layout = Self::parse(text)?;
        let _ = LAST.try_with(|last| last.replace(Some((text.into(), layout))));
        Ok(layout)
    }

    fn parse(text: &str) -> Result<Self, Failure> {
        let mut layout = Self([0; STRUCTS.len()]);
        for entry in text.split_ascii_whitespace() {
            let parsed =
                entry.split_once('=').and_then(|(name, count)| Some((name, count.parse().ok()?)));
            let Some((name, count @ 1..)) = parsed else {
                return Err(Failure::new(Fault::BadValue, format_args!("`{entry}` is no layout")));
            };
            let place = STRUCTS.iter().position(|it| it.0 == name && usize::from(count) <= it.1);
            let Some(place) = place else {
                let message = format_args!("the program's `{name}` is newer than this library");
                return Err(Failure::new(Fault::LibraryTooOld, message));
            };
            layout.0[place] = count;
        }
        Ok(layout)
    }
}
