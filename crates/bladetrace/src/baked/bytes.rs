//! The body of a baked file. `docs/characters.md` has the layout.
//!
//! Files outlive releases, so the body is made of tuples and numbers alone: no change to a public
//! type can alter it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::envelope::{self, corrupt};
use super::{Baked, BakedCollider, BakedTrack, count};
use crate::error::Error;
use crate::math::Vec3;
use crate::shape::{Capsule, Cuboid, Mesh, Shape, Sphere};
use crate::track::Track;
use crate::world::Role;

type Point = [f64; 3];
/// A track's place in the table of tracks, and its windows.
type TrackUse = (u32, Vec<[f64; 2]>);

const WEAPON: u8 = 0;
const HURTBOX: u8 = 1;
const BLOCKER: u8 = 2;

const SPHERE: u8 = 0;
const CAPSULE: u8 = 1;
const CUBOID: u8 = 2;
const MESH: u8 = 3;

impl Baked {
    /// The file. Equal tracks are written once, and equal contents give equal bytes.
    ///
    /// It fails only if the file would be larger than [`MAX_BYTES`](Self::MAX_BYTES).
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let mut body = Writer(Vec::new());
        body.put((self.tolerance(), self.colliders.len()));
        self.colliders.iter().for_each(|collider| body.put_collider(collider));
        let mut table = TrackTable::default();
        let mut use_of = |baked: &BakedTrack| -> TrackUse {
            (table.place(&baked.track), baked.windows.iter().map(|w| [w.start, w.end]).collect())
        };
        let clips: Vec<(&str, Vec<TrackUse>)> = (self.clips.iter())
            .map(|clip| (clip.name(), clip.tracks.iter().map(&mut use_of).collect()))
            .collect();
        body.put((table.in_order(), clips.len()));
        for (name, uses) in clips {
            body.put(name);
            uses.iter().for_each(|track_use| body.put(track_use));
        }
        envelope::seal(&body.0)
    }

    /// Reads a file that this or any earlier release wrote.
    ///
    /// Time and memory are in proportion to its length, whatever the bytes are.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let mut body = Reader(envelope::open(bytes)?);
        let (tolerance, collider_count) = body.take::<(f64, u32)>()?;
        count("the number of colliders", collider_count as usize, 1, Self::MAX_COLLIDERS)?;
        let colliders = (0..collider_count).map(|_| body.take_collider());
        let mut baked = Self::new(tolerance, colliders.collect::<Result<Vec<_>, _>>()?)?;
        let table = (0..body.take::<u32>()?).map(|_| Track::from_bytes(body.take()?));
        let table = table.collect::<Result<Vec<_>, _>>()?;
        for _ in 0..body.take::<u32>()? {
            let name: &str = body.take()?;
            let tracks = (0..collider_count).map(|_| body.take_track(&table));
            baked.add_clip(name, tracks.collect::<Result<Vec<_>, _>>()?)?;
        }
        body.0.is_empty().then_some(baked).ok_or(corrupt("more bytes follow its last clip"))
    }
}

/// Numbers the distinct tracks in the order of their first use.
#[derive(Default)]
struct TrackTable {
    by_bytes: BTreeMap<Vec<u8>, u32>,
    /// Spares encoding a shared track for each of its uses.
    by_identity: BTreeMap<usize, u32>,
}

impl TrackTable {
    fn place(&mut self, track: &Track) -> u32 {
        *self.by_identity.entry(track.identity()).or_insert_with(|| {
            let next = self.by_bytes.len() as u32;
            *self.by_bytes.entry(track.to_bytes()).or_insert(next)
        })
    }

    fn in_order(self) -> Vec<Vec<u8>> {
        let mut tracks: Vec<_> = self.by_bytes.into_iter().collect();
        tracks.sort_by_key(|&(_, place)| place);
        tracks.into_iter().map(|(bytes, _)| bytes).collect()
    }
}

struct Writer(Vec<u8>);

impl Writer {
    fn put(&mut self, value: impl Serialize) {
        self.0 = postcard::to_extend(&value, std::mem::take(&mut self.0))
            .expect("numbers, text and lists always serialise into a Vec");
    }

    fn put_collider(&mut self, collider: &BakedCollider) {
        let role = match collider.role {
            Role::Weapon => WEAPON,
            Role::Hurtbox => HURTBOX,
            Role::Blocker => BLOCKER,
        };
        self.put((collider.name.as_str(), collider.bone.as_str(), role));
        let point = Vec3::to_array;
        match &collider.shape {
            Shape::Sphere(s) => self.put((SPHERE, point(s.center()), s.radius())),
            Shape::Capsule(c) => self.put((CAPSULE, point(c.a()), point(c.b()), c.radius())),
            Shape::Cuboid(c) => {
                let rotation = c.rotation().to_array();
                self.put((CUBOID, point(c.center()), point(c.half_extents()), rotation));
            }
            Shape::Mesh(mesh) => {
                let vertices: Vec<_> = mesh.vertices().iter().copied().map(point).collect();
                self.put((MESH, vertices, mesh.triangles()));
            }
        }
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take<T: Deserialize<'a>>(&mut self) -> Result<T, Error> {
        let (value, rest) = postcard::take_from_bytes(self.0)
            .map_err(|_| corrupt("its contents end early or are garbled"))?;
        self.0 = rest;
        Ok(value)
    }

    fn take_collider(&mut self) -> Result<BakedCollider, Error> {
        let (name, bone, role) = self.take::<(&str, &str, u8)>()?;
        let role = match role {
            WEAPON => Role::Weapon,
            HURTBOX => Role::Hurtbox,
            BLOCKER => Role::Blocker,
            _ => return Err(corrupt("a collider has an unknown role")),
        };
        Ok(BakedCollider::new(name, bone, role, self.take_shape()?))
    }

    fn take_shape(&mut self) -> Result<Shape, Error> {
        Ok(match self.take()? {
            SPHERE => Sphere::new(self.take::<Point>()?, self.take()?)?.into(),
            CAPSULE => {
                let (a, b, radius) = self.take::<(Point, Point, f64)>()?;
                Capsule::new(a, b, radius)?.into()
            }
            CUBOID => {
                let (center, half_extents, rotation) = self.take::<(Point, Point, [f64; 4])>()?;
                Cuboid::new(center, half_extents)?.with_rotation(rotation)?.into()
            }
            MESH => Mesh::new(self.take::<Vec<Point>>()?, self.take::<Vec<[u32; 3]>>()?)?.into(),
            _ => return Err(corrupt("a collider has an unknown shape")),
        })
    }

    fn take_track(&mut self, table: &[Track]) -> Result<BakedTrack, Error> {
        let (place, windows) = self.take::<TrackUse>()?;
        let track = table.get(place as usize).ok_or(corrupt("a clip names a missing track"))?;
        let windows = windows.into_iter().map(|[start, end]| start..end).collect();
        Ok(BakedTrack { track: track.clone(), windows })
    }
}
