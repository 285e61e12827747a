//! A file that the editor may write, as long as nothing else has.

use std::fmt;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

pub struct Watched {
    path: PathBuf,
    /// What it held when it was last read or written here, if it was there.
    known: Option<Vec<u8>>,
}

/// Another program has written the file.
#[derive(Debug)]
pub struct Conflict(PathBuf);

impl Watched {
    pub fn new(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), known: read(path)? })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn exists(&self) -> bool {
        self.known.is_some()
    }

    /// Refuses a file that has changed. One that has been deleted holds nothing to lose.
    pub fn check(&self) -> Result<()> {
        let now = read(&self.path)?;
        ensure!(now.is_none() || now == self.known, Conflict(self.path.clone()));
        Ok(())
    }

    /// Whole or not at all.
    pub fn write(&mut self, contents: &[u8]) -> Result<()> {
        self.check()?;
        // A link stays one, and the file that it leads to is replaced.
        let target = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        crate::output::write(&target, contents)?;
        self.known = Some(contents.to_owned());
        Ok(())
    }
}

fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    let attempt = || match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        found => {
            // A pipe or a device might never end.
            ensure!(found?.is_file(), "this is not a regular file");
            Ok(Some(std::fs::read(path)?))
        }
    };
    attempt().with_context(|| path.display().to_string())
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} has changed on disk, so it was not overwritten", self.0.display())
    }
}

impl std::error::Error for Conflict {}
