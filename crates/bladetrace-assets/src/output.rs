use std::io::Write;
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use crate::error::{Error, ErrorKind};

/// Writes a file whole or not at all.
pub fn write_file(path: impl AsRef<Path>, contents: &[u8]) -> Result<(), Error> {
    let path = path.as_ref();
    // The new file is renamed into place, which would replace a device or a pipe.
    if path.metadata().is_ok_and(|old| !old.is_file()) {
        return Err(Error::new(ErrorKind::Io, "this is not a regular file").in_file(path));
    }
    let written = AtomicWriteFile::open(path).and_then(|mut file| {
        file.write_all(contents)?;
        file.commit()
    });
    written.map_err(|error| Error::new(ErrorKind::Io, error).in_file(path))
}
