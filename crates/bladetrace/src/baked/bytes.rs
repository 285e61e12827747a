//! The body of a baked file. `docs/baked.md` has the layout.

use serde::Deserialize;

use super::character::Baked;
use super::collider::BakedCollider;
use super::rules::Rules;
use super::tracks::{self, Motion};
use crate::error::{Error, count};
use crate::stored::{self, Envelope, Library, Shelves};
use crate::tolerance::Tolerance;
use crate::track::Track;
use crate::world::{Role, StoppedBy};

const ENVELOPE: Envelope = Envelope {
    what: "baked file",
    signature: b"BLADES\r\n",
    version: 2,
    max_bytes: Baked::MAX_BYTES,
};

impl Baked {
    /// The file. Equal clips are written once, and equal contents give equal bytes.
    ///
    /// It fails only if the file would be larger than [`MAX_BYTES`](Self::MAX_BYTES).
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let mut shelves = Shelves::default();
        let skeleton = Some(shelves.skeleton(self.skeleton()));
        let clips = self.clips().iter();
        let clips = clips.map(|c| (c.name(), Rules::from(c.rules()), Some(shelves.clip(&c.clip))));
        let clips: Vec<_> = clips.collect();
        let colliders = self.colliders().iter().map(|collider| {
            let BakedCollider { name, bone, role, shape, priority, stopped_by } = collider;
            let shape = stored::Shape::from(shape);
            (name.as_str(), bone.as_str(), role.number(), shape, priority, *stopped_by as u8)
        });
        let (colliders, tracks) = (Vec::from_iter(colliders), 0_u32);
        let body = (self.tolerance(), colliders, shelves.finish(), skeleton, tracks, clips);
        let body = postcard::to_extend(&body, Vec::new());
        ENVELOPE.seal(&body.expect("numbers, text and lists always serialise into a Vec"))
    }

    /// Reads a file that this or any earlier release wrote.
    ///
    /// Time and memory are in proportion to its length, whatever the bytes are.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (version, body) = ENVELOPE.open(bytes)?;
        let mut body = Reader(body);
        let (tolerance, collider_count) = body.take::<(f64, u32)>()?;
        count("the number of colliders", collider_count as usize, 1, Self::MAX_COLLIDERS)?;
        let colliders = (0..collider_count).map(|_| body.take_collider(version));
        let mut colliders = colliders.collect::<Result<Vec<_>, _>>()?;
        let library = if version > 1 { Library::new(&body.take()?)? } else { Library::default() };
        let place = |body: &mut Reader| if version > 1 { body.take() } else { Ok(None) };
        let skeleton = place(&mut body)?.map(|place| library.skeleton(place)).transpose()?;
        let table = (0..body.take::<u32>()?).map(|_| Track::from_bytes(body.take()?));
        let table = table.collect::<Result<Vec<_>, _>>()?;
        let (mut heads, mut motions, mut clips) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..body.take::<u32>()? {
            let name: &str = body.take()?;
            heads.push((name, if version > 1 { body.take()? } else { Rules::default() }));
            if let Some(place) = place(&mut body)? {
                clips.push(library.clip(place)?.clone());
                motions.push(Motion::Clip(library.clip(place)?.clone()));
            } else {
                let tracks = colliders.iter().map(|own| body.take_track(&table, own, tolerance));
                motions.push(Motion::Tracks(tracks.collect::<Result<_, _>>()?));
            }
        }
        if !body.0.is_empty() {
            return Err(ENVELOPE.corrupt("more bytes follow its last clip"));
        }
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
            baked.add_rounded(name.to_owned(), clip)?;
            baked.set_rules(name, &rules.into())?;
        }
        Ok(baked)
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take<T: Deserialize<'a>>(&mut self) -> Result<T, Error> {
        let (value, rest) = postcard::take_from_bytes(self.0)
            .map_err(|_| ENVELOPE.corrupt("its contents end early or are garbled"))?;
        self.0 = rest;
        Ok(value)
    }

    fn take_collider(&mut self, version: u32) -> Result<BakedCollider, Error> {
        let (name, bone, role, shape) = self.take::<(&str, &str, u8, stored::Shape)>()?;
        let role =
            Role::numbered(role).ok_or(ENVELOPE.corrupt("a collider has an unknown role"))?;
        let (priority, stopped_by) = if version > 1 { self.take()? } else { (0, 0) };
        let stopped_by = StoppedBy::numbered(stopped_by)
            .ok_or(ENVELOPE.corrupt("a weapon is stopped by something unknown"))?;
        Ok(BakedCollider {
            priority,
            stopped_by,
            ..BakedCollider::new(name, bone, role, shape.checked()?)
        })
    }

    fn take_track(
        &mut self,
        table: &[Track],
        collider: &BakedCollider,
        tolerance: f64,
    ) -> Result<(Track, Vec<[f64; 2]>), Error> {
        let (place, windows) = self.take::<(u32, Vec<_>)>()?;
        let track =
            table.get(place as usize).ok_or(ENVELOPE.corrupt("a clip names a missing track"))?;
        track.check_error(collider.shape.reach(), 1.0, Tolerance::new(tolerance)?)?;
        if collider.role != Role::Weapon && !windows.is_empty() {
            return Err(Error::NotAWeapon);
        }
        Ok((track.clone(), windows))
    }
}
