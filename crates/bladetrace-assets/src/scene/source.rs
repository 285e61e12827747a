//! Where a body's skeleton and clips come from.

use std::path::Path;
use std::sync::Arc;

use bladetrace::{Baked, BakedClip, Clip, Skeleton, Swing};

use super::files::Files;
use crate::error::{Error, ErrorKind};
use crate::model::Model;
use crate::{formats, names};

#[derive(Clone)]
pub(super) enum Source {
    Model(Arc<Model>),
    Baked(Arc<Baked>),
}

impl Source {
    /// A file that is not named like an animation file is taken for a baked one.
    pub(super) fn load(name: &str, files: &mut Files) -> Result<Self, Error> {
        match formats::is_known(Path::new(name)) {
            true => files.model(name).map(Self::Model),
            false => files.baked(name).map(Self::Baked),
        }
    }

    pub(super) fn skeleton(&self) -> &Skeleton {
        match self {
            Self::Model(model) => model.skeleton(),
            Self::Baked(baked) => baked.skeleton(),
        }
    }

    pub(super) fn clip(&self, name: Option<&str>) -> Result<&Clip, Error> {
        match self {
            Self::Model(model) => Ok(model.find_clip(name).map_err(Error::into_cause)?.animation()),
            Self::Baked(baked) => baked_clip(baked, name).map(BakedClip::animation),
        }
    }

    /// The rules that were baked with a clip, or else the usual ones.
    pub(super) fn rules(&self, name: Option<&str>) -> Swing {
        let clip = if let Self::Baked(baked) = self { baked_clip(baked, name).ok() } else { None };
        clip.map_or(Swing::lasting(0.0), |clip| clip.rules().clone())
    }

    /// The skeleton's name for the bone that `name` stands for.
    pub(super) fn bone(&self, name: &str) -> Result<&str, Error> {
        let skeleton = self.skeleton();
        let bone = match self {
            Self::Model(model) => model.find_node(name).map_err(Error::into_cause)?,
            Self::Baked(_) => find_bone(skeleton, name)?,
        };
        Ok(skeleton.bones()[bone].name())
    }
}

pub(super) fn find_bone(skeleton: &Skeleton, name: &str) -> Result<usize, Error> {
    let all = skeleton.bones().iter().map(|bone| bone.name());
    skeleton.find(name).map_err(|_| names::unknown("bone", name, all))
}

pub(super) fn baked_clip<'a>(baked: &'a Baked, name: Option<&str>) -> Result<&'a BakedClip, Error> {
    let all = || baked.clips().iter().map(BakedClip::name);
    match (name, baked.clips()) {
        (_, []) => Err(Error::new(ErrorKind::NotFound, "the baked file has no clip")),
        (Some(name), _) => baked.clip(name).ok_or_else(|| names::unknown("clip", name, all())),
        (None, [only]) => Ok(only),
        (None, _) => {
            let cause = format!("`clip` is missing; choose one of {}", names::list(all()));
            Err(Error::new(ErrorKind::Ambiguous, cause))
        }
    }
}
