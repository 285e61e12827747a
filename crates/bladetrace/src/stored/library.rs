//! The skeletons, clips and masks of one file. `docs/internals/formats.md` has the layout.

use std::sync::Arc;

use glam::DMat3;

use super::codec::{Reader, Stored, Tail, Writer, decode, encode, stored};
use super::curve::{Numbers, Values, corrupt, curve, values};
use super::table::Table;
use crate::animation::{Bone, Channel, Clip, Curve, Curves, ScaleInheritance, Skeleton};
use crate::error::Error;
use crate::math::Pose;
use crate::motion::Motion;

stored!(enum ScaleInheritance { 0 Full, 1 PerAxis, 2 SkipParent });
stored!(
    Bone as (String, Option<usize>, Pose, Option<[f64; 9]>, ScaleInheritance),
    |own| (
        own.name().into(),
        own.parent(),
        own.rest(),
        own.shear.as_deref().map(DMat3::to_cols_array),
        own.inheritance
    ),
    |(name, parent, rest, shear, inheritance)| {
        let mut bone = Self::new(name, parent, rest).scale_inheritance(inheritance);
        bone.shear = shear.map(|shear| DMat3::from_cols_array(&shear).into());
        Ok(bone)
    }
);

/// A factor for each bone.
#[derive(Clone, Debug)]
pub(super) struct Mask(pub Arc<[f64]>);

/// The place of its skeleton; its duration; lists of key times; each keyed bone with the place of the
/// times and the values of its translation, rotation and scale; its windows; its notifies and its root motion.
type StoredClip = (
    u32,
    f64,
    Vec<Vec<u8>>,
    Vec<(usize, [StoredKeys; 3])>,
    Marks,
    Tail<(Marks, Option<(String, Motion)>)>,
);
type Marks = Vec<(String, [f64; 2])>;
/// Its scale, its bones, and the grip of each socket.
type StoredSkeleton = (f64, Vec<Bone>, Tail<Vec<(usize, Pose)>>);
type StoredKeys = Option<(u32, Values)>;

/// Gathers a library as a file is written.
#[derive(Clone, Debug, Default)]
pub(super) struct Shelves {
    pub skeletons: Table,
    pub clips: Table,
    masks: Table,
}

impl Shelves {
    pub(super) fn skeleton(&mut self, own: &Skeleton) -> u32 {
        self.skeletons.place([own.identity(), 0], || {
            let grips = own
                .bones()
                .iter()
                .enumerate()
                .filter_map(|(place, bone)| Some((place, bone.grip()?)));
            encode::<StoredSkeleton>(&(own.scale(), own.bones().to_vec(), Tail(grips.collect())))
        })
    }

    pub(super) fn clip(&mut self, clip: &Clip) -> u32 {
        fn keys<const N: usize>(curve: &Option<Curve<N>>, table: &mut Table) -> StoredKeys {
            let (curve, (_, times, _)) = (curve.as_ref()?, curve.as_ref()?.parts());
            Some((
                table.place([times.as_ptr().addr(), 0], || encode(&Numbers(times.clone()))),
                values(curve),
            ))
        }
        let skeleton = self.skeleton(clip.skeleton());
        self.clips.place(clip.identity(), || {
            let mut times = Table::default();
            let channels = Vec::from_iter(clip.channels().map(|Channel { bone, curves }| {
                let (translation, rotation) =
                    (keys(&curves.translation, &mut times), keys(&curves.rotation, &mut times));
                (bone, [translation, rotation, keys(&curves.scale, &mut times)])
            }));
            let mark =
                |(name, at): (&str, std::ops::Range<f64>)| (name.to_owned(), [at.start, at.end]);
            let travel = clip.travel().map(|own| (own.bone.clone(), own.motion.clone()));
            encode::<StoredClip>(&(
                skeleton,
                clip.duration(),
                times.in_order(),
                channels,
                clip.windows().map(mark).collect(),
                Tail((clip.notifies().map(mark).collect(), travel)),
            ))
        })
    }

    pub(super) fn mask(&mut self, Mask(mask): &Mask) -> u32 {
        self.masks.place([mask.as_ptr().addr(), 0], || encode(&Numbers(mask.clone())))
    }

    /// See [`Table::lend`].
    pub(super) fn lend(&self) -> Self {
        Self { skeletons: self.skeletons.lend(), clips: self.clips.lend(), masks: Table::default() }
    }

    pub(super) fn write(self, out: &mut Writer) {
        out.plain(&[self.skeletons, self.clips, self.masks].map(Table::in_order));
    }
}

/// A library that was read and checked.
#[derive(Clone, Debug, Default)]
pub(super) struct Library {
    pub skeletons: Vec<Skeleton>,
    pub clips: Vec<Clip>,
    pub masks: Vec<Mask>,
}

impl Library {
    /// Its skeletons and clips, and then those of a file.
    pub(super) fn followed_by(&self, input: &mut Reader) -> Result<Self, Error> {
        let ([skeletons, clips, masks], mut all) =
            (input.plain::<[Vec<Vec<u8>>; 3]>()?, self.clone());
        for (scale, mut bones, Tail(grips)) in decode_all::<StoredSkeleton>(&skeletons)? {
            for (place, grip) in grips {
                bones.get_mut(place).ok_or(input.garbled())?.grip = Some(grip.into());
            }
            all.skeletons.push(Skeleton::new(bones)?.scaled(scale)?);
        }
        for clip in decode_all(&clips)? {
            all.clips.push(all.clip(clip)?);
        }
        all.masks = decode_all(&masks)?.into_iter().map(|Numbers(mask)| Mask(mask)).collect();
        Ok(all)
    }

    fn clip(
        &self,
        (skeleton, duration, times, channels, windows, Tail((notifies, travel))): StoredClip,
    ) -> Result<Clip, Error> {
        fn keyed<const N: usize>(
            keys: StoredKeys,
            times: &[Numbers],
        ) -> Result<Option<Curve<N>>, Error> {
            keys.map(|(place, values)| curve(item(times, place)?.0.clone(), values)).transpose()
        }
        let times = decode_all(&times)?;
        let channels = channels.into_iter().map(|(bone, [translation, rotation, scale])| {
            let (translation, rotation) = (keyed(translation, &times)?, keyed(rotation, &times)?);
            Ok(Channel {
                bone,
                curves: Curves { translation, rotation, scale: keyed(scale, &times)? },
            })
        });
        let channels = channels.collect::<Result<Vec<_>, Error>>()?;
        let mut clip = Clip::new(item(&self.skeletons, skeleton)?, duration, channels)?;
        if let Some((bone, motion)) = travel {
            clip = clip.travelling(bone, motion);
        }
        for (name, [start, end]) in notifies {
            clip = clip.notify_span(&name, start..end)?;
        }
        windows
            .into_iter()
            .try_fold(clip, |clip, (name, [start, end])| clip.window(name, start..end))
    }
}

pub(super) fn item<T>(list: &[T], place: u32) -> Result<&T, Error> {
    list.get(place as usize).ok_or(corrupt("it names something that it does not hold"))
}

fn decode_all<T: Stored>(items: &[Vec<u8>]) -> Result<Vec<T>, Error> {
    items.iter().map(|bytes| decode(bytes)).collect()
}
