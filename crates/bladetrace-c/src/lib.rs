//! Bladetrace's C interface. The README says how to install it.
//!
//! `include/bladetrace.h` is generated from these sources, so their comments speak to C programmers.
//! Nothing here decides a hit: each function checks its pointers, converts, and calls the core.
//!
//! # Safety
//!
//! One contract covers every function. A pointer is null, or is aligned and valid for its type, for
//! the `size` that its struct states, or for the count given with it. An object came from this
//! library and has not been destroyed. Outputs do not overlap inputs. Callbacks return normally.

#![allow(unsafe_code, reason = "this crate is the C interface")]
#![allow(clippy::missing_safety_doc, reason = "one contract, above, covers every function")]
#![allow(non_camel_case_types, reason = "enum values are spelled as C sees them")]

// The header declares functions in the order of these modules.
mod math;
mod shape;
mod status;
mod world;

mod baked;
mod baking;
mod clip;
mod contact;
mod layer;
mod motion;
mod playback;
mod query;
mod shared;
mod skeleton;
mod track;

mod interp;

mod init;
#[cfg(test)]
mod layout;
mod pointers;
mod sized;

/// The version of this header, as major * 10000 + minor * 100 + patch.
pub const BLT_VERSION: u32 = 200;

/// The version of the library that is linked, in the form of `BLT_VERSION`.
#[unsafe(no_mangle)]
pub extern "C" fn blt_version() -> u32 {
    BLT_VERSION
}

#[test]
fn the_version_is_the_packages() {
    let parts = env!("CARGO_PKG_VERSION").split('.').map(|part| part.parse::<u32>().unwrap());
    assert_eq!(parts.fold(0, |version, part| version * 100 + part), blt_version());
}
