//! The body of a baked file. `docs/internals/formats.md` has the layout.

use super::character::Baked;
use super::collider::BakedCollider;
use super::rules::StoredRules;
use super::tracks::{self, FiledClip};
use crate::animation::{Clip, Skeleton};
use crate::error::{Error, count};
use crate::shape::Shape;
use crate::stored::{FileKind, Reader, SharedAssets, Stored, Writer};
use crate::tolerance::Tolerance;
use crate::track::Track;
use crate::world::{Role, StoppedBy};

const FILE: FileKind = FileKind {
    what: "baked file",
    signature: b"BLADES\r\n",
    version: 3,
    max_bytes: Baked::MAX_BYTES,
};

impl Stored for BakedCollider {
    fn write(&self, out: &mut Writer) {
        out.put(&self.name).put(&self.bone).put(&self.role).put(&self.shape);
        out.put(&(self.priority, self.stopped_by, self.clashes, self.arc, self.present_state))
            .put(&(self.dormant, self.margin, self.group));
    }

    fn read(input: &mut Reader) -> Result<Self, Error> {
        let (name, bone, role, shape): (String, String, _, Shape) = input.take()?;
        let mut own = Self::new(name, bone, role, shape);
        (own.priority, own.stopped_by) = input.since(2)?;
        // Before version 3, only its name and its blockers told bare flesh from a weapon.
        let is_limb = own.name.split('/').next().is_some_and(|whole| whole.ends_with(" strike"));
        own.clashes = !(is_limb && own.stopped_by == StoppedBy::OwnedBlockers);
        if input.version > 2 {
            (own.clashes, own.arc, own.present_state) = input.take()?;
            (own.dormant, own.margin, own.group) = input.take()?;
        }
        Ok(own)
    }
}

impl Baked {
    /// The file. Equal clips are written once, and equal contents give equal bytes.
    ///
    /// It fails only if the file would be larger than [`MAX_BYTES`](Self::MAX_BYTES).
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let mut out = Writer::new(SharedAssets::none());
        let head = out.put(&self.tolerance()).put(&self.colliders().to_vec()).take_bytes();
        let clips = self.clips().iter().map(|own| {
            (own.name().to_owned(), StoredRules::from(own.rules()), Some(own.clip.clone()))
        });
        let rest = out
            .put(&Some(self.skeleton().clone()))
            .put_tracks()
            .put(&Vec::from_iter(clips))
            .take_bytes();
        FILE.seal(&[head, out.put_library().take_bytes(), rest].concat())
    }

    /// Reads a file that this or any earlier release wrote.
    ///
    /// Time and memory are in proportion to its length, whatever the bytes are.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (version, body) = FILE.open(bytes)?;
        let mut input = Reader::new(FILE.what, version, body, SharedAssets::none());
        let (tolerance, collider_count) = input.take()?;
        count("the number of colliders", collider_count, 1, Self::MAX_COLLIDERS)?;
        let mut colliders =
            (0..collider_count).map(|_| input.take()).collect::<Result<Vec<_>, _>>()?;
        (version > 1).then(|| input.take_library()).transpose()?;
        let skeleton = input.since::<Option<Skeleton>>(2)?;
        input.take_tracks()?;
        let (mut heads, mut clips, skeleton) = (Vec::new(), Vec::new(), skeleton.as_ref());
        let motions = input.list(|input| {
            heads.push((input.take::<String>()?, input.since::<StoredRules>(2)?));
            let Some(clip) = input.since::<Option<Clip>>(2)? else {
                let tracks = colliders.iter().map(|own| track(input, own, tolerance));
                return tracks.collect::<Result<_, _>>().map(FiledClip::Tracks);
            };
            clips.push(clip.clone());
            Ok(FiledClip::Clip(clip))
        })?;
        input.finish()?;

        let mut baked = match skeleton.filter(|_| clips.len() == motions.len()) {
            Some(skeleton) => Self::with_skeleton(tolerance, skeleton, colliders)?,
            None => {
                let most_keys = bytes.len() + (1 << 16);
                let (grown, all) = tracks::convert(skeleton, &mut colliders, &motions, most_keys)?;
                let mut baked = Self::with_skeleton(tolerance, &grown, colliders)?;
                baked.unconverted = Some((skeleton.cloned(), std::mem::replace(&mut clips, all)));
                baked
            }
        };
        for ((name, rules), clip) in heads.into_iter().zip(clips) {
            baked.add_rounded(name.clone(), clip)?;
            baked.set_rules(&name, &rules.into())?;
        }
        if version < 3 {
            baked.make_parrying_blockers_dormant();
        }
        Ok(baked)
    }
}

/// One collider's track and hit windows.
fn track(
    input: &mut Reader,
    collider: &BakedCollider,
    tolerance: f64,
) -> Result<(Track, Vec<[f64; 2]>), Error> {
    let (track, windows): (Track, Vec<_>) = input.take()?;
    track.check_error(collider.shape.reach(), 1.0, Tolerance::new(tolerance)?)?;
    (collider.role == Role::Weapon || windows.is_empty())
        .then_some((track, windows))
        .ok_or(Error::NotAWeapon)
}
