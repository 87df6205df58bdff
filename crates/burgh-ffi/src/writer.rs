//! Laying results out as C has them, in memory that is used again from call to call.

use std::mem;

use crate::abi::STRUCT_ALIGNMENT;

pub(crate) trait Encode {
    /// Whether all zeros mean "none", so that an option needs no flag.
    const HAS_NULL: bool = false;

    /// Writes the value, or zeros in its place.
    fn encode(value: Option<&Self>, writer: &mut Writer);
}

/// The arrays that one function last gave. They are words, to be aligned for any struct.
pub(crate) type Arrays = Vec<Vec<u64>>;

/// Where writing goes on once an array is closed.
pub(crate) struct Outer {
    place: usize,
    offset: usize,
}

pub(crate) struct Writer<'a> {
    arrays: &'a mut Arrays,
    arrays_used: usize,
    words: Vec<u64>,
    offset: usize,
}

impl<'a> Writer<'a> {
    pub(crate) fn new(arrays: &'a mut Arrays) -> Self {
        Self { arrays, arrays_used: 0, words: Vec::new(), offset: 0 }
    }

    pub(crate) fn put<T: Encode>(&mut self, value: Option<&T>) {
        T::encode(value, self);
    }

    /// What is written from now on goes to an array of its own.
    pub(crate) fn open_array(&mut self) -> Outer {
        let place = self.arrays_used;
        self.arrays_used += 1;
        if place == self.arrays.len() {
            self.arrays.push(Vec::new());
        }
        self.arrays[place].clear();
        mem::swap(&mut self.words, &mut self.arrays[place]);
        Outer { place, offset: mem::take(&mut self.offset) }
    }

    /// Gives the array's bytes, which stay where they are until the function next succeeds.
    pub(crate) fn close_array(&mut self, Outer { place, offset }: Outer) -> *const [u8] {
        mem::swap(&mut self.words, &mut self.arrays[place]);
        let size = mem::replace(&mut self.offset, offset);
        std::ptr::slice_from_raw_parts(self.arrays[place].as_ptr().cast(), size)
    }

    /// Lets `fill` write a value, and copies that to `out`.
    ///
    /// # Safety
    /// `out` has room for the value's C form.
    pub(crate) unsafe fn copy_out(&mut self, out: *mut u8, fill: impl FnOnce(&mut Self)) {
        let outer = self.open_array();
        fill(self);
        let bytes = self.close_array(outer);
        // SAFETY: these bytes have just been written, and the caller promises the room.
        unsafe { out.copy_from(bytes.cast(), bytes.len()) }
    }

    /// Goes to where a struct begins or ends.
    pub(crate) fn align_struct(&mut self) {
        self.offset = self.offset.next_multiple_of(STRUCT_ALIGNMENT);
    }

    fn number<T: bytemuck::Pod>(&mut self, value: T) {
        let start = self.offset.next_multiple_of(align_of::<T>());
        self.offset = start + size_of::<T>();
        if self.words.len() * size_of::<u64>() < self.offset {
            self.words.push(0);
        }
        assert!(self.offset <= self.words.len() * size_of::<u64>());
        // SAFETY: it lies within the words, as just checked. A copy of slices would be a call in the wasm module.
        unsafe { self.words.as_mut_ptr().byte_add(start).cast::<T>().write_unaligned(value) }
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
        let outer = writer.open_array();
        items.iter().for_each(|item| writer.put(Some(item)));
        let start = writer.close_array(outer).cast::<u8>();
        writer.number(if items.is_empty() { 0 } else { start.expose_provenance() });
        writer.number(items.len());
    }
}

/// Commands cross in their wire form.
impl Encode for burgh::Order {
    fn encode(value: Option<&Self>, writer: &mut Writer) {
        writer.put(value.map(|it| burgh::Command::encode(it)).as_ref());
    }
}

impl Encode for String {
    fn encode(value: Option<&Self>, writer: &mut Writer) {
        let outer = writer.open_array();
        value.map_or("", String::as_str).bytes().chain([0]).for_each(|byte| writer.number(byte));
        let start = writer.close_array(outer).cast::<u8>();
        writer.number(start.expose_provenance());
    }
}
