//! The functions that are written by hand. `burgh.h` documents them, and what their pointers must be.

use std::ffi::c_char;
use std::sync::{Mutex, PoisonError};

use burgh::{City, Command, Error, Id};

use crate::abi::require_version;
use crate::failure::{Failure, Fault, guard, require_pointer};
use crate::generated::put_default;
use crate::handle::{Frozen, Handle, query};
use crate::reader::{bytes, text};
use crate::writer::{Arrays, Writer};
use crate::written::Written;

/// # Safety
/// `out` is null, or has room for a `T`.
unsafe fn set<T>(out: *mut T, value: impl FnOnce() -> Result<T, Failure>) -> Result<(), Failure> {
    require_pointer("out", out)?;
    // SAFETY: as the caller promises; and it is not null.
    value().map(|value| unsafe { out.write_unaligned(value) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn burgh_new_for(abi_version: u32, seed: u64, out: *mut *mut Handle) -> u32 {
    // SAFETY: the caller keeps the header's rules for pointers.
    guard(|| unsafe {
        require_version(abi_version)?;
        set(out, || Ok(Handle::boxed(City::new(seed))))
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn burgh_load_for(
    abi_version: u32,
    save: *const u8,
    size: usize,
    out: *mut *mut Handle,
) -> u32 {
    // SAFETY: the caller keeps the header's rules for pointers.
    guard(|| unsafe {
        require_version(abi_version)?;
        set(out, || Ok(Handle::boxed(City::load(bytes("save", save, size)?)?)))
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn burgh_clone(city: *mut Handle, out: *mut *mut Handle) -> u32 {
    // SAFETY: the caller keeps the header's rules for pointers.
    unsafe { query(city, 0, &[], &|city, _| set(out, || Ok(Handle::boxed(city.clone())))) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn burgh_free(city: *mut Handle) {
    if !city.is_null() {
        // SAFETY: it came from `Handle::boxed`, and the caller gives it up.
        drop(unsafe { Box::from_raw(city) });
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn burgh_open_snapshot(snapshot: *const Frozen, out: *mut *mut Handle) -> u32 {
    // SAFETY: the caller keeps the header's rules for pointers.
    guard(|| unsafe {
        let city = Frozen::snapshot("snapshot", snapshot)?.city();
        set(out, || Ok(Handle::boxed(city.clone())))
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn burgh_free_snapshot(snapshot: *mut Frozen) {
    if !snapshot.is_null() {
        // SAFETY: it came from `Wire::give_snapshot`, and the caller gives it up.
        drop(unsafe { Box::from_raw(snapshot) });
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn burgh_begin_commands(city: *mut Handle) -> u32 {
    // SAFETY: the caller keeps the header's rules for pointers.
    unsafe {
        query(city, 0, &[], &|_, wire| {
            wire.desk.written = Some(Written::default());
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn burgh_end_commands(
    city: *mut Handle,
    out: *mut *const u8,
    out_size: *mut usize,
) -> u32 {
    // SAFETY: the caller keeps the header's rules for pointers.
    unsafe {
        query(city, 0, &[out.cast(), out_size.cast()], &|_, wire| {
            let Some(written) = wire.desk.written.take() else {
                return Err(Failure::new(Fault::BadValue, "no commands are being written down"));
            };
            wire.desk.commands = Command::encode(written.commands());
            out.write_unaligned(wire.desk.commands.as_ptr());
            out_size.write_unaligned(wire.desk.commands.len());
            Ok(())
        })
    }
}

/// Lends out a struct's default in its C form. Each is written once and kept for good, since it may
/// point to an array, which callers go on reading.
fn with_default(name: &str, read: impl FnOnce(&[u8])) -> Result<(), Failure> {
    static KNOWN: Mutex<Vec<(String, Arrays, usize)>> = Mutex::new(Vec::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let place = known.iter().position(|it| it.0 == name).unwrap_or(known.len());
    if place == known.len() {
        let mut arrays = Arrays::new();
        let mut writer = Writer::new(&mut arrays);
        let outer = writer.open_array();
        if !put_default(name, &mut writer) {
            return Err(Failure::new(Fault::BadValue, format_args!("`{name}` has no defaults")));
        }
        let size = writer.close_array(outer).len();
        known.push((name.into(), arrays, size));
    }
    let (_, arrays, size) = &known[place];
    read(&bytemuck::cast_slice(&arrays[0])[..*size]);
    Ok(())
}

#[unsafe(no_mangle)]
unsafe extern "C" fn burgh_default_for(abi_version: u32, name: *const c_char, out: *mut u8) -> u32 {
    // SAFETY: the caller keeps the header's rules for pointers.
    guard(|| unsafe {
        require_pointer("out", out)?;
        require_version(abi_version)?;
        with_default(text("name", name)?, |bytes| out.copy_from(bytes.as_ptr(), bytes.len()))
    })
}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
#[unsafe(no_mangle)]
unsafe extern "C" fn burgh_save(
    city: *mut Handle,
    buffer: *mut u8,
    capacity: usize,
    out_size: *mut usize,
) -> u32 {
    // SAFETY: the same rules hold.
    unsafe { burgh_save_with(city, std::ptr::null(), 0, buffer, capacity, out_size) }
}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
#[unsafe(no_mangle)]
unsafe extern "C" fn burgh_save_with(
    city: *mut Handle,
    attachment: *const u8,
    attachment_size: usize,
    buffer: *mut u8,
    capacity: usize,
    out_size: *mut usize,
) -> u32 {
    // SAFETY: the caller keeps the header's rules for pointers, and the copy fits `capacity`.
    unsafe {
        query(city, 0, &[out_size.cast()], &|city, _| {
            let save = city.save_with(bytes("attachment", attachment, attachment_size)?);
            let size = save.len();
            out_size.write_unaligned(size);
            if capacity < size {
                let message =
                    format_args!("the save takes {size} bytes, and the buffer has {capacity}");
                return Err(Failure::new(Fault::ShortBuffer, message));
            }
            require_pointer("buffer", buffer)?;
            buffer.copy_from(save.as_ptr(), size);
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn burgh_save_borrowed(
    city: *mut Handle,
    attachment: *const u8,
    attachment_size: usize,
    out: *mut *const u8,
    out_size: *mut usize,
) -> u32 {
    // SAFETY: the caller keeps the header's rules for pointers.
    unsafe {
        query(city, 0, &[out.cast(), out_size.cast()], &|city, wire| {
            wire.desk.save = city.save_with(bytes("attachment", attachment, attachment_size)?);
            out.write_unaligned(wire.desk.save.as_ptr());
            out_size.write_unaligned(wire.desk.save.len());
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn burgh_attachment(
    save: *const u8,
    size: usize,
    out: *mut *const u8,
    out_size: *mut usize,
) -> u32 {
    // SAFETY: the caller keeps the header's rules for pointers.
    guard(|| unsafe {
        require_pointer("out_size", out_size)?;
        let attachment = City::attachment(bytes("save", save, size)?)?;
        set(out, || Ok(attachment.as_ptr()))?;
        set(out_size, || Ok(attachment.len()))
    })
}

#[unsafe(no_mangle)]
extern "C" fn burgh_id_index(id: u64) -> u32 {
    Id::from_bits(id).index()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn burgh_id_kind(id: u64, out: *mut u32) -> u32 {
    let id = Id::from_bits(id);
    let kind = || Ok(id.kind().ok_or(Error::WrongKind { id, expected: "any thing" })? as u32);
    // SAFETY: the caller keeps the header's rules for pointers.
    guard(|| unsafe { set(out, kind) })
}
