//! Root motion: a bone's travel, taken out of its clip and given to the body's root.
//!
//! The root goes in short straight *strides*. Their ends follow from the layers alone, and never from the
//! steps, so the way is the same at any frame rate.

use std::sync::Arc;

use glam::{DMat3, DVec3};

use super::channel::Channel;
use super::clip::Clip;
use super::cursor::Cursor;
use super::curve::Curve;
use super::playing::{Clips, Playing};
use super::rig::Rig;
use super::stack::Stack;
use crate::error::{Error, within};
use crate::math::{Affine, MAX_LENGTH, Pose, Quat, Vec3};
use crate::motion::{Key, Motion, NEVER, Path, instant_at};

/// The least and the most seconds of a stride. Between those, it ends at the next key or ramp's end.
const STRIDE: [f64; 2] = [1.0 / 480.0, 1.0 / 60.0];
/// How often the way between two keys may be halved, until it is straight.
const HALVINGS: u32 = 4;

#[derive(Debug, PartialEq)]
pub(crate) struct RootMotion {
    /// The bone that it was taken from. A layer's mask counts there.
    pub bone: String,
    /// From the root at clip time 0, before the skeleton's scale.
    pub motion: Motion,
    times: Vec<f64>,
    top_speed: f64,
}

impl Clip {
    /// The same clip with its root motion taken out, for a game that moves the root itself.
    ///
    /// With no `up`, the bone holds its first position and rotation: that suits a root bone. With
    /// one, it only stops travelling over the ground, and still rises and turns: that suits hips.
    /// [`Self::sample`] on the original gives what was taken out.
    pub fn without_root_motion(&self, bone: &str, up: Option<Vec3>) -> Result<Self, Error> {
        let skeleton = self.skeleton();
        let bone = skeleton.find(bone)?;
        let first = self.joint(bone, Cursor::at(0.0));
        let mut curves = self.curves(bone).cloned().unwrap_or_default();
        // The part of a move in the parent's space that is kept.
        let mut rise = DMat3::ZERO;
        if let Some(up) = up {
            let up = up.within("`up`", MAX_LENGTH)?.glam();
            let up = up / within("the length of `up`", up.length(), 1e-9, f64::MAX)?;
            let parent = skeleton.bones()[bone].parent().map(|parent| self.place(parent, 0.0));
            let axes = parent.map_or(DMat3::IDENTITY, |parent| parent.matrix3);
            rise =
                axes.inverse_or_zero() * DMat3::from_cols(up * up.x, up * up.y, up * up.z) * axes;
        } else {
            curves.rotation =
                Some(Curve::linear("a rotation", [(0.0, first.rotation.to_array())])?);
        }
        let in_place = |value: [f64; 3], is_value: bool| {
            let from = if is_value { first.translation } else { DVec3::ZERO };
            (from + rise * (DVec3::from(value) - from)).to_array()
        };
        curves.translation = curves.translation.map(|curve| curve.map(in_place)).transpose()?;
        let mut clip =
            self.with_channels(skeleton, self.channels().chain([Channel { bone, curves }]))?;
        Arc::make_mut(&mut clip.marks).root_motion = None;
        Ok(clip)
    }

    /// As [`Self::without_root_motion`], but what is taken out [moves the body](crate::World::root_motion) that
    /// plays the clip. A baked clip has this already.
    pub fn with_root_motion(&self, bone: &str, up: Option<Vec3>) -> Result<Self, Error> {
        let (still, number) = (self.without_root_motion(bone, up)?, self.skeleton().find(bone)?);
        let taken = |time: f64| {
            let [from, to] =
                [&still, self].map(|clip| Affine::of(clip.place(number, time)).to_pose());
            let turn = if up.is_some() {
                Quat::IDENTITY
            } else {
                to.rotation * Quat::of(from.rotation.glam().conjugate())
            };
            Pose::new((to.position - turn * from.position) * self.skeleton().scale().recip(), turn)
        };
        let mut keys = vec![Key::new(0.0, Pose::IDENTITY)];
        for time in self.key_times(number)?.into_iter().chain([self.duration()]) {
            if time > keys[keys.len() - 1].time {
                add_keys(&mut keys, time, &taken, HALVINGS);
            }
        }
        match keys.iter().any(|key| key.pose != Pose::IDENTITY) {
            true => Ok(still.travelling(bone.into(), Motion::new(keys, Path::Linear)?)),
            false => Ok(self.clone()),
        }
    }

    /// If it has [root motion](Self::with_root_motion): where that has taken the root by a clip time.
    pub fn root_motion(&self, time: f64) -> Option<Pose> {
        let pose = self.travel()?.motion.pose_at(time);
        Some(Pose::new(pose.position * self.skeleton().scale(), pose.rotation))
    }

    pub(crate) fn travel(&self) -> Option<&RootMotion> {
        self.marks.root_motion.as_deref()
    }

    pub(crate) fn travelling(mut self, bone: String, motion: Motion) -> Self {
        let speed = |two: &[Key]| {
            (two[1].pose.position - two[0].pose.position).length() / (two[1].time - two[0].time)
        };
        let top_speed = motion.keys().windows(2).map(speed).fold(0.0, f64::max);
        let times = motion.keys().iter().map(|key| key.time).collect();
        Arc::make_mut(&mut self.marks).root_motion =
            Some(RootMotion { bone, motion, times, top_speed }.into());
        self
    }

    /// The root's move between two clip times, which in a loop count on through the laps.
    fn travel_between(&self, times: [f64; 2], is_looped: bool) -> Pose {
        let (at, duration) = (|time| self.root_motion(time).unwrap_or_default(), self.duration());
        let [from, to] = times
            .map(|time| if is_looped && duration > 0.0 { (time / duration).floor() } else { 0.0 });
        let lap = if to < from { inverse(at(duration)) } else { at(duration) };
        let laps = (0..(to - from).abs() as u32)
            .fold(inverse(at(times[0] - from * duration)), |all, _| all * lap);
        laps * at(times[1] - to * duration)
    }
}

/// Adds a key at a time, and more before it where the way there is not straight.
fn add_keys(keys: &mut Vec<Key>, time: f64, taken: &impl Fn(f64) -> Pose, halvings: u32) {
    let (last, pose) = (keys[keys.len() - 1], taken(time));
    let middle = 0.5 * (last.time + time);
    let (real, straight) = (taken(middle), mix(last.pose, pose, 0.5));
    let is_bent = (real.position - straight.position).length()
        > 1e-4 * (pose.position - last.pose.position).length() + 1e-9
        || real.rotation.glam().dot(straight.rotation.glam()).abs() < 1.0 - 1e-9;
    if is_bent && halvings > 0 && last.time < middle && middle < time {
        [middle, time].into_iter().for_each(|time| add_keys(keys, time, taken, halvings - 1));
    } else {
        keys.push(Key::new(time, pose));
    }
}

fn inverse(pose: Pose) -> Pose {
    let back = Quat::of(pose.rotation.glam().conjugate());
    Pose::new(back * -pose.position, back)
}

fn mix(from: Pose, to: Pose, share: f64) -> Pose {
    let rotation = from.rotation.glam().lerp(to.rotation.glam(), share);
    Pose::new(from.position + (to.position - from.position) * share, Quat::of(rotation))
}

impl Playing {
    /// Its clips, if they replace what is below them.
    pub(super) fn replacing(&self) -> Option<&Clips> {
        self.clips().filter(|clips| !clips.is_additive && clips.branch.is_none())
    }

    fn travels(&self) -> impl Iterator<Item = (&Clips, &Clip, &RootMotion)> {
        let clips = self.replacing().into_iter();
        clips.flat_map(|all| {
            all.clips.iter().filter_map(move |(clip, _)| Some((all, clip, clip.travel()?)))
        })
    }
}

impl Stack {
    pub(crate) fn has_root_motion(&self) -> bool {
        self.layers.iter().any(|layer| layer.travels().next().is_some())
    }

    /// The root's move between two readings, by the weights halfway. Layers combine as they do for `bone`.
    fn travel_between(&self, bone: usize, readings: [f64; 2]) -> Pose {
        let (middle, mut whole) = (0.5 * (readings[0] + readings[1]), Pose::IDENTITY);
        for slot in self.slots(middle) {
            let below = whole;
            for layer in slot.iter().filter(|layer| layer.since <= middle) {
                let applied = layer.replacing().map_or(below, |clips| {
                    let weight = layer.weight.line(middle)[0]
                        * clips.remainder(middle)[0]
                        * layer.factor(bone);
                    mix(below, clips.travel_between(readings), weight)
                });
                whole = mix(whole, applied, layer.faded(middle));
            }
        }
        whole
    }
}

impl Clips {
    fn travel_between(&self, readings: [f64; 2]) -> Pose {
        let (mut whole, mut total) = (Pose::IDENTITY, 0.0);
        for (clip, share) in self.clips.iter() {
            let [share, _] = share.line(0.5 * (readings[0] + readings[1]));
            let times = readings
                .map(|at| self.in_step(clip, Cursor::at(self.playhead.unbounded_at(at))).anchor);
            total += share;
            if share > 0.0 {
                whole = mix(whole, clip.travel_between(times, self.playhead.looped), share / total);
            }
        }
        whole
    }
}

impl Rig {
    /// The layers whose root motion is not over at a reading, each with its bone and its top speed in a
    /// second of the body's.
    fn travelling<'a>(
        &'a self,
        stack: &'a Stack,
        reading: f64,
    ) -> impl Iterator<Item = (&'a Playing, usize, f64)> {
        let all = stack
            .slots(reading)
            .flatten()
            .flat_map(|layer| layer.travels().map(move |own| (layer, own)));
        all.filter_map(move |(layer, (clips, clip, travel))| {
            let bone = self.skeleton.find(&travel.bone).unwrap_or(0);
            let speed =
                clips.in_step(clip, Cursor { anchor: 0.0, speed: clips.playhead.speed }).speed;
            let is_due = speed != 0.0 && clips.end().is_none_or(|end| end > reading);
            let counts = layer.mask.as_ref().is_none_or(|mask| mask.get(bone) > Some(&0.0));
            (is_due && counts).then_some((
                layer,
                bone,
                (speed * travel.top_speed * self.skeleton.scale()).abs(),
            ))
        })
    }

    /// The most that root motion moves the root in a second from `now` on, in the body's space.
    pub(crate) fn travel_speed(&self, now: f64) -> f64 {
        let (stack, reading) = (self.stack(), self.reading_at(now));
        self.travelling(stack, reading).map(|own| own.2).fold(0.0, f64::max) * stack.clock.rate
    }

    /// When the stride from a time on ends, and its move in the body's space. While the root rests there is none.
    pub(crate) fn stride_from(&self, time: f64) -> (f64, Option<Pose>) {
        let (blend, until) = self.blend(time);
        let (stack, clock, later) =
            (blend.stack, blend.stack.clock, |end: f64| end.min(until).max(time.next_up()));
        let instant = instant_at(blend.anchor).max(clock.rate * f64::EPSILON * time.abs());
        let first = self
            .travelling(stack, blend.anchor + instant)
            .min_by(|a, b| a.0.since.total_cmp(&b.0.since));
        match first.filter(|_| clock.rate > 0.0) {
            None => (until.min(NEVER), None),
            Some(_) if time < clock.held_until() => (later(clock.held_until()), None),
            Some((layer, ..)) if layer.since > blend.anchor + instant => {
                (later(clock.time_of(layer.since)), None)
            }
            Some((_, bone, _)) => {
                let smooth = stack.seconds_to(blend.anchor + instant, |clip| {
                    clip.travel().map_or(&[], |own| &own.times)
                });
                let end =
                    later(time + ((smooth + instant) / clock.rate).clamp(STRIDE[0], STRIDE[1]));
                (
                    end,
                    Some(stack.travel_between(
                        bone,
                        [blend.anchor, blend.anchor + (end - time) * clock.rate],
                    )),
                )
            }
        }
    }
}
