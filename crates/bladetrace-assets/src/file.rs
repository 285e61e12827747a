use std::borrow::Cow;
use std::fs;
use std::path::Path;

use crate::error::{Error, ErrorKind};

/// Reads a regular file of at most `limit` bytes. A pipe or a device might never end.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
    let io = |error| Error::new(ErrorKind::Io, error).in_file(path);
    let metadata = fs::metadata(path).map_err(io)?;
    if !metadata.is_file() {
        return Err(Error::new(ErrorKind::Io, "this is not a regular file").in_file(path));
    }
    check_size(metadata.len(), limit).map_err(|error| error.in_file(path))?;
    fs::read(path).map_err(io)
}

pub(crate) fn check_size(bytes: u64, limit: u64) -> Result<(), Error> {
    if bytes > limit {
        let cause = format!("the file has {bytes} bytes; the limit is {limit}");
        return Err(Error::new(ErrorKind::TooLarge, cause));
    }
    Ok(())
}

/// The text of a file in UTF-8, or in the encoding that its byte-order mark names.
pub(crate) fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
