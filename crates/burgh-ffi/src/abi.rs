//! What a program and the library must agree on.

use crate::failure::{Failure, Fault};
use crate::generated_codes::ABI_VERSION;

/// The alignment of every struct: the header's `BURGH_ALIGNED`.
pub(crate) const STRUCT_ALIGNMENT: usize = 8;

/// Refuses a program whose header is not this library's.
pub(crate) fn require_version(version: u32) -> Result<(), Failure> {
    if version == ABI_VERSION {
        return Ok(());
    }
    let message = format_args!(
        "the program has ABI version {version} and this library has {ABI_VERSION}: \
         build the program with the header or wrapper that came with the library"
    );
    Err(Failure::new(Fault::AbiMismatch, message))
}

#[unsafe(no_mangle)]
extern "C" fn burgh_abi_version() -> u32 {
    ABI_VERSION
}

#[unsafe(no_mangle)]
extern "C" fn burgh_wide_alignment() -> u32 {
    align_of::<u64>() as u32
}
