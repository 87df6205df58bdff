//! Laying results out as C has them, in memory that is used again from call to call.

use std::mem;

use crate::layout::{Layout, STRUCT_ALIGNMENT};

pub(crate) trait Encode {
    /// Whether all zeros mean "none", so that an option needs no flag.
    const HAS_NULL: bool = false;

    /// Writes the value, or zeros in its place.
    fn encode(value: Option<&Self>, writer: &mut Writer);
}

/// The arrays that one function last gave. They are words, to be aligned for any struct.
pub(crate) type Arrays = Vec<Vec<u64>>;

pub(crate) struct Writer<'a> {
    layout: &'a Layout,
    arrays: &'a mut Arrays,
    arrays_used: usize,
    words: Vec<u64>,
    offset: usize,
}

impl<'a> Writer<'a> {
    pub(crate) fn new(layout: &'a Layout, arrays: &'a mut Arrays) -> Self {
        Self { layout, arrays, arrays_used: 0, words: Vec::new(), offset: 0 }
    }

    pub(crate) fn put<T: Encode>(&mut self, value: Option<&T>) {
        T::encode(value, self);
    }

    /// Lets `fill` write an array of its own, and gives its address and its size in bytes.
    pub(crate) fn array(&mut self, fill: &mut dyn FnMut(&mut Self)) -> (*const u8, usize) {
        let place = self.arrays_used;
        self.arrays_used += 1;
        if place == self.arrays.len() {
            self.arrays.push(Vec::new());
        }
        self.arrays[place].clear();
        mem::swap(&mut self.words, &mut self.arrays[place]);
        let outer_offset = mem::take(&mut self.offset);
        fill(self);
        mem::swap(&mut self.words, &mut self.arrays[place]);
        (self.arrays[place].as_ptr().cast(), mem::replace(&mut self.offset, outer_offset))
    }

    /// Lets `fill` write a value, and copies that to `out`.
    ///
    /// # Safety
    /// `out` has room for the value's C form.
    pub(crate) unsafe fn copy_out(&mut self, out: *mut u8, fill: &mut dyn FnMut(&mut Self)) {
        let (start, size) = self.array(fill);
        // SAFETY: `array` has just written these bytes, and the caller promises the room.
        unsafe { out.copy_from(start, size) }
    }

    /// Enters a struct, and gives the number of its fields that the program has.
    pub(crate) fn begin(&mut self, place: usize) -> u8 {
        self.end();
        self.layout.0[place]
    }

    pub(crate) fn end(&mut self) {
        self.offset = self.offset.next_multiple_of(STRUCT_ALIGNMENT);
    }

    fn number<T: bytemuck::Pod>(&mut self, value: T) {
        let start = self.offset.next_multiple_of(align_of::<T>());
        self.offset = start + size_of::<T>();
        if self.words.len() * size_of::<u64>() < self.offset {
            self.words.push(0);
        }
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut self.words);
        bytes[start..self.offset].copy_from_slice(bytemuck::bytes_of(&value));
    }
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Encode for $type {
            fn encode(value: Option<&Self>, writer: &mut Writer) {
                writer.number(value.copied().unwrap_or_default());
            }
        }
    )*};
}

numbers!(u8, u32, i32, u64, f64);

impl Encode for bool {
    fn encode(value: Option<&Self>, writer: &mut Writer) {
        writer.number(u8::from(value == Some(&true)));
    }
}

impl<T: Encode> Encode for Option<T> {
    fn encode(value: Option<&Self>, writer: &mut Writer) {
        let value = value.and_then(Option::as_ref);
        if !T::HAS_NULL {
            writer.put(Some(&value.is_some()));
        }
        writer.put(value);
    }
}

impl<T: Encode> Encode for Vec<T> {
    fn encode(value: Option<&Self>, writer: &mut Writer) {
        let items = value.map_or(&[][..], Vec::as_slice);
        let (start, _) =
            writer.array(&mut |writer| items.iter().for_each(|it| writer.put(Some(it))));
        writer.number(if items.is_empty() { 0 } else { start.expose_provenance() });
        writer.number(items.len());
    }
}
