//! The files that commands write.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;

use crate::flags::Misuse;

/// Writes a file whole or not at all.
pub fn write(path: &Path, contents: &[u8]) -> Result<()> {
    let attempt = || {
        // The new file is renamed into place, which would replace a device or a pipe.
        ensure!(path.metadata().map_or(true, |old| old.is_file()), "this is not a regular file");
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(contents)?;
        Ok(file.commit()?)
    };
    attempt().with_context(|| path.display().to_string())
}

/// Refuses outputs that would replace one of the files named on the command line.
pub fn spare<'a>(
    inputs: impl IntoIterator<Item = &'a Path>,
    outputs: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    let inputs: Vec<_> = inputs.into_iter().filter_map(|path| path.canonicalize().ok()).collect();
    for output in outputs {
        ensure!(
            !output.canonicalize().is_ok_and(|output| inputs.contains(&output)),
            Misuse(format!("{}: the output would replace an input", output.display()))
        );
    }
    Ok(())
}
