//! The files that a scene names. Each is read once.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bladetrace::Baked;

use crate::error::{Error, ErrorKind};
use crate::file;
use crate::model::Model;

pub(super) struct Files<'a> {
    folder: &'a Path,
    models: HashMap<PathBuf, Arc<Model>>,
    baked: HashMap<PathBuf, Arc<Baked>>,
    /// What was odd, but readable, in the animation files.
    pub warnings: Vec<String>,
}

impl<'a> Files<'a> {
    pub(super) fn new(folder: &'a Path) -> Self {
        Self { folder, models: HashMap::new(), baked: HashMap::new(), warnings: Vec::new() }
    }

    pub(super) fn model(&mut self, name: &str) -> Result<Arc<Model>, Error> {
        Ok(match self.models.entry(self.path(name)) {
            Entry::Occupied(model) => model.get().clone(),
            Entry::Vacant(slot) => {
                let (model, path) =
                    (Model::load(slot.key()).map_err(Error::into_cause)?, slot.key());
                let warnings = model.warnings().iter();
                self.warnings.extend(warnings.map(|text| format!("{}: {text}", path.display())));
                slot.insert(Arc::new(model)).clone()
            }
        })
    }

    pub(super) fn baked(&mut self, name: &str) -> Result<Arc<Baked>, Error> {
        Ok(match self.baked.entry(self.path(name)) {
            Entry::Occupied(baked) => baked.get().clone(),
            Entry::Vacant(slot) => {
                let baked = load_baked(slot.key()).map_err(Error::into_cause)?;
                slot.insert(Arc::new(baked)).clone()
            }
        })
    }

    /// A scene written on Windows opens anywhere.
    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name.replace('\\', "/"))
    }
}

fn load_baked(path: &Path) -> Result<Baked, Error> {
    Baked::from_bytes(&file::read(path, Baked::MAX_BYTES as u64)?).map_err(|error| {
        let is_newer = matches!(error, bladetrace::Error::UnknownVersion { .. });
        let kind = if is_newer { ErrorKind::Unsupported } else { ErrorKind::Invalid };
        Error::new(kind, error).in_file(path)
    })
}
