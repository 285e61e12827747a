//! The header of a baked file: its signature, version, length and checksum.

use super::{Baked, count};
use crate::error::Error;

/// The line end shows up a transfer in text mode.
const SIGNATURE: &[u8; 8] = b"BLADES\r\n";
const VERSION: u32 = 1;
const HEADER_SIZE: usize = SIGNATURE.len() + 12;
const WHAT: &str = "baked file";

pub(super) fn corrupt(cause: &'static str) -> Error {
    Error::Corrupt { what: WHAT, cause }
}

fn check_size(size: usize) -> Result<(), Error> {
    count("the baked file's size in bytes", size, 0, Baked::MAX_BYTES)
}

/// The whole file for this body.
pub(super) fn seal(body: &[u8]) -> Result<Vec<u8>, Error> {
    check_size(HEADER_SIZE + body.len())?;
    let numbers = [VERSION, body.len() as u32, crc32fast::hash(body)].map(u32::to_le_bytes);
    Ok([SIGNATURE, numbers.as_flattened(), body].concat())
}

/// The body of this file, if it is whole.
pub(super) fn open(file: &[u8]) -> Result<&[u8], Error> {
    check_size(file.len())?;
    let Some(mut rest) = file.strip_prefix(SIGNATURE) else {
        return Err(corrupt(if SIGNATURE.starts_with(file) {
            "it is cut short"
        } else if file.starts_with(SIGNATURE.trim_ascii_end()) {
            "its line ends were converted, as if it were text"
        } else {
            "it does not begin with `BLADES`, so it may be another kind of file"
        }));
    };
    let mut next_number = || {
        let (number, after) = rest.split_first_chunk().ok_or(corrupt("it is cut short"))?;
        rest = after;
        Ok(u32::from_le_bytes(*number))
    };
    let version = next_number()?;
    if version != VERSION {
        return Err(Error::UnknownVersion { what: WHAT, version });
    }
    let (length, checksum) = (next_number()? as usize, next_number()?);
    if rest.len() < length {
        Err(corrupt("it is cut short"))
    } else if rest.len() > length {
        Err(corrupt("more bytes follow its end"))
    } else if crc32fast::hash(rest) != checksum {
        Err(corrupt("its checksum does not match"))
    } else {
        Ok(rest)
    }
}
