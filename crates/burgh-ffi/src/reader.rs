//! Reading the caller's structs, arrays and text.

use std::ffi::{CStr, c_char};

use crate::abi::STRUCT_ALIGNMENT;
use crate::failure::{Failure, Fault, require_pointer};
use crate::writer::Encode;

pub(crate) trait Decode: Sized {
    /// A value for `decode` to overwrite.
    fn blank() -> Self;

    fn decode(&mut self, reader: &mut Reader) -> Result<(), Failure>;

    /// Fills an empty list from an array.
    fn decode_many(
        items: &mut Vec<Self>,
        count: usize,
        reader: &mut Reader,
    ) -> Result<(), Failure> {
        for _ in 0..count {
            items.push_mut(Self::blank()).decode(reader)?;
        }
        Ok(())
    }
}

/// A plain enum.
pub(crate) trait Choice: Copy + 'static {
    const NAME: &str;
    const VARIANTS: &[Self];
}

pub(crate) fn variant<T: Choice>(number: u32) -> Result<T, Failure> {
    T::VARIANTS.get(number as usize).copied().ok_or_else(|| no_variant(T::NAME, number))
}

/// The only variant that was given, of an enum that crosses as an option for each.
pub(crate) fn one_of<T>(
    name: &str,
    options: impl IntoIterator<Item = Option<T>>,
) -> Result<T, Failure> {
    let mut given = options.into_iter().flatten();
    given.next().filter(|_| given.next().is_none()).ok_or_else(|| {
        Failure::new(
            Fault::BadValue,
            format_args!("a `{name}` must have exactly one field beside its `id`"),
        )
    })
}

fn no_variant(name: &str, number: u32) -> Failure {
    Failure::new(Fault::BadValue, format_args!("{number} is no value of the enum `{name}`"))
}

/// # Safety
/// `pointer` is null, or points to bytes that end with a zero and outlive `'a`.
pub(crate) unsafe fn text<'a>(name: &str, pointer: *const c_char) -> Result<&'a str, Failure> {
    require_pointer(name, pointer)?;
    // SAFETY: as the caller promises.
    let text = unsafe { CStr::from_ptr(pointer) }.to_str();
    text.map_err(|_| Failure::new(Fault::BadText, format_args!("`{name}` is not UTF-8")))
}

/// # Safety
/// `pointer` is null, or points to `size` bytes that outlive `'a`.
pub(crate) unsafe fn bytes<'a>(
    name: &str,
    pointer: *const u8,
    size: usize,
) -> Result<&'a [u8], Failure> {
    check_array(name, pointer, size)?;
    // SAFETY: as the caller promises; and it is not null.
    Ok(if size == 0 { &[] } else { unsafe { std::slice::from_raw_parts(pointer, size) } })
}

/// # Safety
/// `pointer` is null, or points to `count` floats that nothing else uses during `'a`.
pub(crate) unsafe fn floats<'a>(
    name: &str,
    pointer: *mut f32,
    count: usize,
) -> Result<&'a mut [f32], Failure> {
    check_array(name, pointer.cast(), count.saturating_mul(size_of::<f32>()))?;
    // SAFETY: as the caller promises; and it is not null.
    Ok(if count == 0 { &mut [] } else { unsafe { std::slice::from_raw_parts_mut(pointer, count) } })
}

fn check_array(name: &str, pointer: *const u8, count: usize) -> Result<(), Failure> {
    if count > isize::MAX as usize {
        return Err(Failure::new(Fault::BadValue, format_args!("`{name}` has a negative count")));
    }
    if count == 0 { Ok(()) } else { require_pointer(name, pointer) }
}

/// A cursor in the caller's memory.
pub(crate) struct Reader {
    start: *const u8,
    offset: usize,
    /// Within an absent option, whose bytes may be anything, all reads give zero.
    is_skipping: bool,
}

impl Reader {
    /// # Safety
    /// `start` points to the C form of all that is then taken.
    pub(crate) unsafe fn new(start: *const u8) -> Self {
        Self { start, offset: 0, is_skipping: false }
    }

    pub(crate) fn take<T: Decode>(&mut self) -> Result<T, Failure> {
        let mut value = T::blank();
        value.decode(self)?;
        Ok(value)
    }

    pub(crate) fn take_many<T: Decode>(
        &mut self,
        name: &str,
        count: usize,
    ) -> Result<Vec<T>, Failure> {
        check_array(name, self.start, count)?;
        let mut items = Vec::new();
        if items.try_reserve_exact(count).is_err() {
            return Err(Failure::new(Fault::BadValue, format_args!("`{name}` has too many items")));
        }
        T::decode_many(&mut items, count, self)?;
        Ok(items)
    }

    /// Goes to where a struct begins or ends.
    pub(crate) fn align_struct(&mut self) {
        self.offset = self.offset.next_multiple_of(STRUCT_ALIGNMENT);
    }

    fn number<T: bytemuck::Pod>(&mut self) -> T {
        let offset = self.offset.next_multiple_of(align_of::<T>());
        self.offset = offset + size_of::<T>();
        if self.is_skipping {
            return T::zeroed();
        }
        // SAFETY: the promise made to `new`. Any bits are a `T`.
        unsafe { self.start.add(offset).cast::<T>().read_unaligned() }
    }
}

scalar!(u32, |reader| reader.number());

scalar!(u64, |reader| reader.number());
scalar!(f64, |reader| reader.number());
scalar!(bool, |reader| reader.number::<u8>() != 0);

impl Decode for i32 {
    fn blank() -> Self {
        0
    }

    fn decode(&mut self, reader: &mut Reader) -> Result<(), Failure> {
        *self = reader.number();
        Ok(())
    }

    /// Money comes for all households at once, so it is copied whole.
    fn decode_many(
        items: &mut Vec<Self>,
        count: usize,
        reader: &mut Reader,
    ) -> Result<(), Failure> {
        // SAFETY: the promise made to `Reader::new`.
        let given = unsafe { bytes("", reader.start, count * size_of::<Self>()) }?;
        items.resize(count, 0);
        bytemuck::cast_slice_mut(items).copy_from_slice(given);
        Ok(())
    }
}

impl<T: Decode + Encode> Decode for Option<T> {
    fn blank() -> Self {
        None
    }

    fn decode(&mut self, reader: &mut Reader) -> Result<(), Failure> {
        let is_present =
            if T::HAS_NULL { Reader { ..*reader }.number::<u64>() != 0 } else { reader.take()? };
        let was_skipping = std::mem::replace(&mut reader.is_skipping, !is_present);
        self.insert(T::blank()).decode(reader)?;
        reader.is_skipping = was_skipping;
        self.take_if(|_| !is_present);
        Ok(())
    }
}

impl<T: Decode> Decode for Vec<T> {
    fn blank() -> Self {
        Self::new()
    }

    fn decode(&mut self, reader: &mut Reader) -> Result<(), Failure> {
        let start = std::ptr::with_exposed_provenance(reader.number());
        let count = reader.number();
        // SAFETY: the promise made for a struct covers the arrays that it points to.
        let mut items = unsafe { Reader::new(start) };
        *self = items.take_many("an array in the struct", count)?;
        Ok(())
    }
}
