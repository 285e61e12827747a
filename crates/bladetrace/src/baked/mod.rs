//! A character's colliders, tracks and hit windows in one file, for use with no animation system.

mod bytes;
mod clip;

use std::collections::{BTreeMap, BTreeSet};

pub use clip::{BakedClip, BakedTrack};

use crate::error::{Error, within};
use crate::shape::Shape;
use crate::tolerance::Tolerance;
use crate::world::{Collider, Role};

/// What `bladetrace bake` writes: named colliders, and for each clip their tracks and hit windows.
///
/// ```
/// use bladetrace::{Baked, Playback, World};
/// const KNIGHT: u64 = 1;
/// # let bytes = include_bytes!("../../tests/baked/version-1.baked");
///
/// let knight = Baked::from_bytes(bytes)?;
/// let mut world = World::builder().tolerance(knight.tolerance()).build()?;
/// let colliders = knight.colliders().iter().map(|baked| baked.collider().owner(KNIGHT));
/// let ids: Vec<_> = colliders.map(|collider| world.add(collider)).collect();
///
/// let chop = knight.clip("Chop").expect("a clip of that name");
/// for (&id, baked) in ids.iter().zip(chop.tracks()) {
///     world.play(id, &Playback::new(&baked.track))?;
///     world.set_windows(id, &baked.swings())?;
/// }
/// # Ok::<(), bladetrace::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Baked {
    tolerance: Tolerance,
    colliders: Vec<BakedCollider>,
    clips: Vec<BakedClip>,
    clip_by_name: BTreeMap<String, usize>,
}

/// A shape on a bone.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BakedCollider {
    /// Its name, which no other collider in the file has.
    pub name: String,
    /// The bone that it was baked from, for matching it with a skeleton.
    pub bone: String,
    /// Its role.
    pub role: Role,
    /// Its shape, in the bone's space.
    pub shape: Shape,
}

impl BakedCollider {
    /// A collider called `name` on `bone`.
    pub fn new(
        name: impl Into<String>,
        bone: impl Into<String>,
        role: Role,
        shape: impl Into<Shape>,
    ) -> Self {
        Self { name: name.into(), bone: bone.into(), role, shape: shape.into() }
    }

    /// A collider with this name, role and shape, to give an owner and add to a world.
    pub fn collider(&self) -> Collider {
        Collider::new(self.role, self.shape.clone()).name(self.name.as_str())
    }
}

impl Baked {
    /// The largest file, in bytes.
    pub const MAX_BYTES: usize = 1 << 28;
    /// The most colliders in a file.
    pub const MAX_COLLIDERS: usize = 1 << 12;
    /// The most clips in a file.
    pub const MAX_CLIPS: usize = 1 << 16;
    /// The longest name, in bytes.
    pub const MAX_NAME: usize = 1 << 12;

    /// These colliders, with no clips yet, for a world of this tolerance.
    pub fn new(
        tolerance: f64,
        colliders: impl IntoIterator<Item = BakedCollider>,
    ) -> Result<Self, Error> {
        let tolerance = Tolerance::new(tolerance)?;
        let colliders: Vec<_> = colliders.into_iter().collect();
        count("the number of colliders", colliders.len(), 1, Self::MAX_COLLIDERS)?;
        let mut names = BTreeSet::new();
        for (index, collider) in colliders.iter().enumerate() {
            check_name(&collider.name)?;
            check_name(&collider.bone)?;
            if !names.insert(&collider.name) {
                return Err(Error::DuplicateName { what: "collider", index });
            }
        }
        Ok(Self { tolerance, colliders, clips: Vec::new(), clip_by_name: BTreeMap::new() })
    }

    /// Adds a clip, with one track for each collider, in their order.
    pub fn add_clip(
        &mut self,
        name: impl Into<String>,
        tracks: impl IntoIterator<Item = BakedTrack>,
    ) -> Result<(), Error> {
        let clip = BakedClip { name: name.into(), tracks: tracks.into_iter().collect() };
        let (index, colliders) = (self.clips.len(), self.colliders.len());
        count("the number of clips", index + 1, 0, Self::MAX_CLIPS)?;
        check_name(&clip.name)?;
        if self.clip_by_name.contains_key(&clip.name) {
            return Err(Error::DuplicateName { what: "clip", index });
        }
        count("the number of a clip's tracks", clip.tracks.len(), colliders, colliders)?;
        for (track, collider) in clip.tracks.iter().zip(&self.colliders) {
            track.check(collider, self.tolerance)?;
        }
        self.clip_by_name.insert(clip.name.clone(), index);
        self.clips.push(clip);
        Ok(())
    }

    /// The tolerance that it was baked for.
    pub fn tolerance(&self) -> f64 {
        self.tolerance.get()
    }

    /// The colliders, in the order of every clip's [tracks](BakedClip::tracks).
    pub fn colliders(&self) -> &[BakedCollider] {
        &self.colliders
    }

    /// The place in [`colliders`](Self::colliders) of the one with exactly this name.
    pub fn collider_index(&self, name: &str) -> Option<usize> {
        self.colliders.iter().position(|collider| collider.name == name)
    }

    /// The clips, in the order of adding.
    pub fn clips(&self) -> &[BakedClip] {
        &self.clips
    }

    /// The clip with exactly this name.
    pub fn clip(&self, name: &str) -> Option<&BakedClip> {
        self.clip_by_name.get(name).map(|&index| &self.clips[index])
    }
}

fn count(what: &'static str, count: usize, min: usize, max: usize) -> Result<(), Error> {
    within(what, count as f64, min as f64, max as f64).map(drop)
}

fn check_name(name: &str) -> Result<(), Error> {
    count("the length of a name", name.len(), 0, Baked::MAX_NAME)
}
