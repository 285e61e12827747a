//! The header of a file: its signature, version, length and checksum.

use crate::error::{Error, within};

const HEADER_SIZE: usize = 20;

/// One kind of file.
pub(crate) struct FileKind {
    pub what: &'static str,
    /// It ends in a line end, which shows up a transfer in text mode.
    pub signature: &'static [u8; 8],
    /// The newest. All before it are read too.
    pub version: u32,
    pub max_bytes: usize,
}

impl FileKind {
    pub(crate) fn corrupt(&self, cause: &'static str) -> Error {
        Error::Corrupt { what: self.what, cause }
    }

    fn check_size(&self, size: usize) -> Result<(), Error> {
        within("the size in bytes", size as f64, 0.0, self.max_bytes as f64).map(drop)
    }

    /// The whole file for this body.
    pub(crate) fn seal(&self, body: &[u8]) -> Result<Vec<u8>, Error> {
        self.check_size(HEADER_SIZE + body.len())?;
        let numbers =
            [self.version, body.len() as u32, crc32fast::hash(body)].map(u32::to_le_bytes);
        Ok([self.signature, numbers.as_flattened(), body].concat())
    }

    /// The version and the body of this file, if it is whole.
    pub(crate) fn open<'a>(&self, file: &'a [u8]) -> Result<(u32, &'a [u8]), Error> {
        self.check_size(file.len())?;
        let Some(mut rest) = file.strip_prefix(self.signature) else {
            return Err(self.corrupt(if self.signature.starts_with(file) {
                "it is cut short"
            } else if file.starts_with(self.signature.trim_ascii_end()) {
                "its line ends were converted, as if it were text"
            } else {
                "it does not begin with its signature, so it may be another kind of file"
            }));
        };
        let mut next_number = || {
            let (number, after) =
                rest.split_first_chunk().ok_or(self.corrupt("it is cut short"))?;
            rest = after;
            Ok(u32::from_le_bytes(*number))
        };
        let version = next_number()?;
        if !(1..=self.version).contains(&version) {
            return Err(Error::UnknownVersion { what: self.what, version });
        }
        let (length, checksum) = (next_number()? as usize, next_number()?);
        if rest.len() < length {
            Err(self.corrupt("it is cut short"))
        } else if rest.len() > length {
            Err(self.corrupt("more bytes follow its end"))
        } else if crc32fast::hash(rest) != checksum {
            Err(self.corrupt("its checksum does not match"))
        } else {
            Ok((version, rest))
        }
    }
}
