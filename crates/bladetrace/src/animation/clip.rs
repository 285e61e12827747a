//! One animation of a skeleton.

use std::collections::BTreeMap;

use std::sync::Arc;

use glam::{DQuat, DVec3};

use super::channel::{Channel, Curves};
use super::cursor::Cursor;
use super::curve::Curve;
use super::joint::{Joint, Walk};
use super::marks::Marks;
use super::reading::TurnKey;
use super::skeleton::Skeleton;
use crate::error::{Error, unknown, within};
use crate::math::Affine;

/// An animation of a [`Skeleton`], with its windows and notifies. It never changes, and clones share their data.
///
/// ```
/// use bladetrace::{Bone, Channel, Clip, Interpolation, Pose, Quat, Skeleton, Vec3};
///
/// let arm = Skeleton::new([Bone::new("arm", None, Pose::IDENTITY)])?;
/// let turns = [0.0, 3.0].map(|radians| Quat::from_axis_angle(Vec3::Z, radians));
/// let swing = Channel::rotation(0, Interpolation::Linear, [0.0, 0.6], turns)?;
/// let chop = Clip::new(&arm, 0.6, [swing])?.window("sword", 0.2..0.4)?;
/// assert!((chop.sample(0, 0.2)?.axes[0].x - 1_f64.cos()).abs() < 1e-12);
/// # Ok::<(), bladetrace::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Clip {
    keys: Arc<ClipData>,
    pub(super) marks: Arc<Marks>,
}

impl PartialEq for Clip {
    fn eq(&self, other: &Self) -> bool {
        self.marks == other.marks
            && (Arc::ptr_eq(&self.keys, &other.keys) || self.keys == other.keys)
    }
}

#[derive(Debug, PartialEq)]
struct ClipData {
    skeleton: Skeleton,
    duration: f64,
    /// The bones that are keyed, in order, and the curves of each.
    bones: Vec<u32>,
    keyed: Vec<Keyed>,
    /// When any bone may kink or jump.
    times: Vec<f64>,
    /// Where a look at it is cut: at jumps, and so that it never reads more than [`MOST_KEYS`].
    cuts: Vec<f64>,
    displaced: [[u128; 2]; 2],
}

const MOST_KEYS: usize = 64;
/// Exporters key each bone a little off its rest. Up to this share, that is within the error of f32 lanes.
const NOISE: f64 = 5e-6;

/// What a clip does to one bone.
#[derive(Debug, PartialEq)]
pub(super) struct Keyed {
    /// For each [`Property`](super::Property), whether it has a key at each of the clip's key times and no others.
    pub shares_times: [bool; 3],
    pub turn_keys: Box<[TurnKey]>,
    /// The joint at time 0.
    pub first: Joint,
    pub curves: Curves,
}

impl Clip {
    /// The longest clip, in seconds: a day.
    pub const MAX_DURATION: f64 = 86_400.0;
    /// A clip whose time runs from 0 to `duration`. What no channel keys stays at rest, and a
    /// channel replaces an earlier one of the same bone and property.
    pub fn new(
        skeleton: &Skeleton,
        duration: f64,
        channels: impl IntoIterator<Item = Channel>,
    ) -> Result<Self, Error> {
        let duration = within("the clip's duration", duration, 0.0, Self::MAX_DURATION)?;
        let mut keyed = BTreeMap::<u32, Curves>::new();
        for Channel { bone, curves } in channels {
            skeleton.check_bone(bone)?;
            let earlier = keyed.entry(bone as u32).or_default();
            *earlier = curves.or(std::mem::take(earlier));
        }
        let (bones, curves): (Vec<_>, Vec<_>) = keyed.into_iter().unzip();
        let times = key_times(curves.iter(), duration);
        let lists = curves.iter().flat_map(Curves::key_times);
        let doubled = lists
            .flat_map(|times| times.windows(2).filter(|two| two[0] == two[1]).map(|two| two[0]));
        let jumps = curves.iter().flat_map(Curves::jump_times).chain(doubled);
        let cuts = sorted(jumps.chain(times.iter().copied().step_by(MOST_KEYS).skip(1)));
        let (mut keyed, mut displaced) = (Vec::with_capacity(bones.len()), [[0; 2]; 2]);
        for (&bone, curves) in bones.iter().zip(curves) {
            let (rest, own_times) = (&skeleton.bones()[bone as usize].rest, curves.key_times());
            let first = curves.joint(rest, Cursor::at(0.0));
            for (i, (curve, rest)) in
                [(&curves.translation, rest.translation), (&curves.scale, rest.scale)]
                    .into_iter()
                    .enumerate()
            {
                let [low, high] =
                    curve.as_ref().map_or([rest; 2], |own| own.range().map(DVec3::from));
                let farthest = (rest - low).max(high - rest).length();
                displaced[0][i] |= u128::from(farthest > 0.0) << (bone % 128);
                displaced[1][i] |=
                    u128::from(farthest > NOISE * rest.abs().max_element()) << (bone % 128);
            }
            let shares_times = own_times.map(|own| !own.is_empty() && own == times);
            let turns = curves.rotation.as_ref();
            keyed.push(Keyed {
                shares_times,
                turn_keys: turns.map(Curve::turn_keys).unwrap_or_default(),
                first,
                curves,
            });
        }
        let keys =
            ClipData { skeleton: skeleton.clone(), duration, bones, keyed, times, cuts, displaced };
        Ok(Self { keys: Arc::new(keys), marks: Arc::default() })
    }

    /// As [`Self::new`], from channels that hold changes and not poses, as three.js's additive clips do. Play it
    /// with [`additive_from_rest`](crate::Layer::additive_from_rest).
    pub fn of_changes(
        skeleton: &Skeleton,
        duration: f64,
        channels: impl IntoIterator<Item = Channel>,
    ) -> Result<Self, Error> {
        let posed = channels.into_iter().map(|Channel { bone, curves }| {
            skeleton.check_bone(bone)?;
            let rest = skeleton.bones()[bone].rest;
            let added = |curve: Curve<3>, to: DVec3| {
                curve.map(|own, is_value| (DVec3::from(own) + to * f64::from(is_value)).to_array())
            };
            let turned = |curve: Curve<4>| {
                curve.map(|own, _| (rest.rotation * DQuat::from_array(own)).to_array())
            };
            let curves = Curves {
                translation: curves
                    .translation
                    .map(|own| added(own, rest.translation))
                    .transpose()?,
                rotation: curves.rotation.map(turned).transpose()?,
                scale: curves.scale.map(|own| added(own, rest.scale)).transpose()?,
            };
            Ok(Channel { bone, curves })
        });
        Self::new(skeleton, duration, posed.collect::<Result<Vec<_>, Error>>()?)
    }

    /// The same clip for another skeleton. Bones are matched by name, and nothing is retargeted.
    ///
    /// Channels of bones that it lacks are left out. It is an error if the two share no name.
    pub fn for_skeleton(&self, skeleton: &Skeleton) -> Result<Self, Error> {
        if skeleton == self.skeleton() {
            return Ok(self.clone());
        }
        let matched = self.channels().filter_map(|Channel { bone, curves }| {
            Some(Channel {
                bone: skeleton.find(self.skeleton().bones()[bone].name()).ok()?,
                curves,
            })
        });
        let bones = self.skeleton().bones();
        match bones.first() {
            Some(first) if bones.iter().all(|bone| skeleton.find(bone.name()).is_err()) => {
                Err(unknown("bone", first.name()))
            }
            _ => self.with_channels(skeleton, matched),
        }
    }

    /// The skeleton that it is for.
    pub fn skeleton(&self) -> &Skeleton {
        &self.keys.skeleton
    }

    /// Its length in seconds, which is 0 for a single pose.
    #[inline]
    pub fn duration(&self) -> f64 {
        self.keys.duration
    }

    /// One bone in the body's space. The first and last poses hold outside the clip, and at the
    /// very time of a jump this is the pose after it.
    pub fn sample(&self, bone: usize, time: f64) -> Result<Affine, Error> {
        self.skeleton().check_bone(bone)?;
        Ok(Affine::of(self.place(bone, time)))
    }

    /// Every bone, as [`Self::sample`] gives it.
    pub fn pose(&self, time: f64) -> Vec<Affine> {
        let cursor = Cursor::at(time.clamp(0.0, self.duration()));
        self.skeleton()
            .pose(|bone| self.joint(bone, cursor).still())
            .into_iter()
            .map(Affine::of)
            .collect()
    }

    /// The times at which a bone may kink or jump, in order: its keys and those of its ancestors.
    pub fn key_times(&self, bone: usize) -> Result<Vec<f64>, Error> {
        Ok(key_times(self.curves_above(bone)?, self.duration()))
    }

    /// The key times at which a bone jumps.
    pub fn jump_times(&self, bone: usize) -> Result<Vec<f64>, Error> {
        let jumps = self.curves_above(bone)?.flat_map(Curves::jump_times);
        Ok(sorted(jumps.filter(|&time| 0.0 < time && time <= self.duration())))
    }

    /// The same clip with its rotations rounded to f32, which moves a point by a ten-millionth of
    /// its distance from each joint.
    pub(crate) fn rounded(&self) -> Result<Self, Error> {
        let channels = self.channels().map(|mut channel| {
            if let Some(curve) = &mut channel.curves.rotation {
                *curve = curve.map(|value, _| value.map(|x| f64::from(x as f32)))?;
            }
            Ok(channel)
        });
        self.with_channels(self.skeleton(), channels.collect::<Result<Vec<_>, Error>>()?)
    }

    /// The same for all clones of one clip, and for no other.
    pub(crate) fn identity(&self) -> [usize; 2] {
        [Arc::as_ptr(&self.keys).addr(), Arc::as_ptr(&self.marks).addr()]
    }

    /// Each keyed bone, with all its curves.
    pub(crate) fn channels(&self) -> impl Iterator<Item = Channel> {
        let keyed = self.keys.bones.iter().zip(&self.keys.keyed);
        keyed.map(|(&bone, own)| Channel { bone: bone as usize, curves: own.curves.clone() })
    }

    /// When any bone may kink or jump.
    pub(super) fn all_key_times(&self) -> &[f64] {
        &self.keys.times
    }

    /// Where a look at it is cut.
    pub(super) fn cut_times(&self) -> &[f64] {
        &self.keys.cuts
    }

    /// For translations and for scales, a bit for each bone that it may take from its rest. Bones that
    /// are 128 apart share one.
    #[inline]
    pub(super) fn displaced(&self, ignores_noise: bool) -> [u128; 2] {
        self.keys.displaced[usize::from(ignores_noise)]
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn keyed(&self, bone: usize) -> Option<&Keyed> {
        let ClipData { bones, keyed, .. } = &*self.keys;
        // Most clips key every bone from some bone on.
        let guess = bone.checked_sub(*bones.first()? as usize)?;
        match bones.get(guess) == Some(&(bone as u32)) {
            true => keyed.get(guess),
            false => keyed.get(bones.binary_search(&(bone as u32)).ok()?),
        }
    }

    /// A joint at time 0.
    pub(super) fn first(&self, bone: usize) -> &Joint {
        self.keyed(bone).map_or(&self.skeleton().bones()[bone].rest, |keyed| &keyed.first)
    }

    pub(super) fn curves(&self, bone: usize) -> Option<&Curves> {
        self.keyed(bone).map(|keyed| &keyed.curves)
    }

    #[inline]
    pub(super) fn joint(&self, bone: usize, cursor: Cursor) -> Joint {
        let rest = &self.skeleton().bones()[bone].rest;
        self.curves(bone).map_or(*rest, |curves| curves.joint(rest, cursor))
    }

    pub(crate) fn place(&self, bone: usize, time: f64) -> glam::DAffine3 {
        let cursor = Cursor::at(time.clamp(0.0, self.duration()));
        let (mut walk, mut chain) = (Walk::new(self.skeleton()), Default::default());
        self.skeleton().with_ancestors([bone], &mut chain);
        chain.iter().for_each(|&bone| _ = walk.place(bone, self.joint(bone, cursor).still()));
        walk.last().at(0)
    }

    fn curves_above(&self, bone: usize) -> Result<impl Iterator<Item = &Curves>, Error> {
        self.skeleton().check_bone(bone)?;
        Ok(self.skeleton().lineage(bone).filter_map(|bone| self.curves(bone)))
    }

    pub(super) fn with_channels(
        &self,
        skeleton: &Skeleton,
        channels: impl IntoIterator<Item = Channel>,
    ) -> Result<Self, Error> {
        Ok(Self { marks: self.marks.clone(), ..Self::new(skeleton, self.duration(), channels)? })
    }
}

fn key_times<'a>(curves: impl Iterator<Item = &'a Curves>, duration: f64) -> Vec<f64> {
    // Most curves of a clip share their times, which need sorting only once.
    let mut lists: Vec<&[f64]> = curves.flat_map(Curves::key_times).collect();
    lists.retain(|times| !times.is_empty());
    lists.dedup();
    sorted(lists.into_iter().flatten().copied().filter(|time| (0.0..=duration).contains(time)))
}

fn sorted(times: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut times: Vec<f64> = times.collect();
    times.sort_by(f64::total_cmp);
    times.dedup();
    times.shrink_to_fit();
    times
}
