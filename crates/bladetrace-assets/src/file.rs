//! Reading and writing whole files.

use std::borrow::Cow;
use std::fs;
use std::io::Write;
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use crate::error::{Error, ErrorKind};

/// Reads a regular file of at most `limit` bytes. A pipe or a device might never end.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
    let io = |error| Error::new(ErrorKind::Io, error).in_file(path);
    let metadata = fs::metadata(path).map_err(io)?;
    if !metadata.is_file() {
        return Err(not_regular(path));
    }
    check_size(metadata.len(), limit).map_err(|error| error.in_file(path))?;
    fs::read(path).map_err(io)
}

/// Writes a file whole or not at all.
pub(crate) fn write(path: &Path, contents: &[u8]) -> Result<(), Error> {
    // The new file is renamed into place, which would replace a device or a pipe.
    if path.metadata().is_ok_and(|old| !old.is_file()) {
        return Err(not_regular(path));
    }
    let written = AtomicWriteFile::open(path).and_then(|mut file| {
        file.write_all(contents)?;
        file.commit()
    });
    written.map_err(|error| Error::new(ErrorKind::Io, error).in_file(path))
}

fn not_regular(path: &Path) -> Error {
    Error::new(ErrorKind::Io, "this is not a regular file").in_file(path)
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
