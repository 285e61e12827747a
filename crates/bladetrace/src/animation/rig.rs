//! All that one skeleton plays, over time.

use std::collections::VecDeque;

use std::sync::{Arc, LazyLock};

use glam::DAffine3;

use super::clip::Clip;
use super::excerpt::Excerpt;
use super::frames::{Correction, Frame, Glide};
use super::mix::Mix;
use super::mixer::Blend;
use super::playing::{Guard, Playing};
use super::poses::Poses;
use super::skeleton::Skeleton;
use super::stack::Stack;
use crate::copying::clone_in_place;
use crate::error::Error;
use crate::math::Affine;
use crate::motion::{NEVER, Path, Timeline, instant_at, released};

static NO_LAYERS: LazyLock<Stack> = LazyLock::new(Stack::default);

/// A skeleton with its layers and final poses, for as long as they are remembered.
#[derive(Debug)]
pub(crate) struct Rig {
    pub skeleton: Skeleton,
    pub mix: Mix,
    /// How final poses are joined where no layer plays.
    pub path: Path,
    pub stacks: Timeline<Stack>,
    pub frames: VecDeque<Frame>,
    /// The final poses for the end of the next step, if there are any.
    pub pending: Option<Poses>,
    /// Those of a frame that was forgotten, whose memory the next ones take.
    spare: Option<Poses>,
}

clone_in_place!(Rig { skeleton, mix, path, stacks, frames, pending } keep { spare });

impl PartialEq for Rig {
    fn eq(&self, other: &Self) -> bool {
        (&self.skeleton, self.mix, self.path) == (&other.skeleton, other.mix, other.path)
            && (&self.stacks, &self.frames, &self.pending)
                == (&other.stacks, &other.frames, &other.pending)
    }
}

impl Rig {
    pub(crate) fn new(skeleton: &Skeleton, mix: Mix, path: Path) -> Self {
        let (stacks, frames, pending, spare) = Default::default();
        Self { skeleton: skeleton.clone(), mix, path, stacks, frames, pending, spare }
    }

    /// The newest stack.
    pub(crate) fn stack(&self) -> &Stack {
        self.stacks.latest().unwrap_or_else(|| &NO_LAYERS)
    }

    /// All the stacks that it remembers.
    pub(crate) fn all_stacks(&self) -> impl Iterator<Item = &Stack> {
        self.stacks.iter().map(|(_, stack)| stack)
    }

    /// What its clock shows at a time that it remembers, or will as things stand.
    pub(crate) fn reading_at(&self, time: f64) -> f64 {
        self.blend(time).0.anchor
    }

    /// The reading that a caller means by a time. Of its past, only the `history` before `now` counts.
    pub(crate) fn reading_for(&self, time: f64, now: f64, history: f64) -> f64 {
        let known = time.clamp(now - history, now);
        self.blend(known).0.stack.clock.reading_for(time, known)
    }

    /// When its clock first shows a reading, as things stand.
    pub(crate) fn time_of(&self, reading: f64) -> f64 {
        let mut stacks = self.stacks.iter().rev();
        let last = stacks.find(|(since, stack)| stack.clock.reading_at(*since) < reading);
        match (last, self.stacks.iter().next()) {
            (Some((_, stack)), _) => stack.clock.time_of(reading),
            (None, first) => first.map_or(reading, |(since, _)| since.min(reading)),
        }
    }

    /// Whether final poses play any part in it.
    #[inline]
    pub(crate) fn has_poses(&self) -> bool {
        !self.frames.is_empty() || self.pending.is_some()
    }

    /// Whether it has final poses, or is held after a time.
    #[inline]
    pub(crate) fn is_busy(&self, time: f64) -> bool {
        self.has_poses() || self.stack().clock.held_until() > time
    }

    /// Takes the final poses for the end of the next step.
    #[inline]
    pub(crate) fn set_poses(&mut self, bones: Poses, now: f64) {
        // As with a collider, the first poses place the bones, and a second call is swept to.
        if !self.is_posed() {
            self.advance([now; 2], -NEVER);
        }
        self.pending = Some(bones).filter(|bones| !bones.is_empty());
    }

    /// As [`Self::set_poses`], if these are [usual](Poses::fill). It says whether they were.
    #[inline]
    pub(crate) fn try_poses(&mut self, bones: &[[f32; 10]], now: f64) -> bool {
        let mut poses = self.spare.take().unwrap_or_default();
        let is_usual = poses.fill(bones);
        if is_usual {
            self.set_poses(poses, now);
        }
        is_usual
    }

    /// Leaves the bones to the layers, from `now` on.
    pub(crate) fn clear_poses(&mut self, now: f64) {
        self.pending = None;
        self.cut_at(now);
        if self.is_posed() {
            let bones = Poses::default();
            self.frames.push_back(Frame {
                start: now,
                end: now,
                is_cut: true,
                is_layered: false,
                bones,
            });
        }
    }

    /// Makes a frame of the pending poses, and forgets what nothing from `horizon` on depends on.
    pub(crate) fn advance(&mut self, times: [f64; 2], horizon: f64) {
        if let Some(pending) = self.pending.take() {
            self.add_frame(pending, times);
        } else if !self.is_posed() && self.frames.back().is_some_and(|last| last.start < horizon) {
            // Once cleared poses are all that is remembered, they are as good as none.
            self.frames.clear();
        }
        // A curve needs its two ends and the frame before.
        let is_curved =
            self.path == Path::Curve || self.frames.iter().any(|frame| frame.is_layered);
        while self
            .frames
            .get(2 + usize::from(is_curved))
            .is_some_and(|frame| frame.start <= horizon)
        {
            self.spare = self.frames.pop_front().map(|frame| frame.bones);
        }
    }

    fn add_frame(&mut self, pending: Poses, [start, end]: [f64; 2]) {
        self.cut_at(start);
        let (is_cut, is_layered) = (!self.is_posed(), !self.stack().layers.is_empty());
        if let Some(last) =
            self.frames.back().filter(|last| !is_cut && last.is_layered != is_layered)
        {
            // The glide needs its start in the same terms as its end.
            let before = Blend {
                anchor: self.stack().clock.reading_at(start),
                ..self.blend(start.next_down()).0
            };
            let layered =
                before.pose().map(|own| if last.is_layered { own } else { DAffine3::IDENTITY });
            let real = last.bones.iter().zip(layered).map(|(bone, own)| bone.apply(own));
            let bones = self.corrections(real, start);
            self.frames.push_back(Frame { start, end: start, is_cut: true, is_layered, bones });
        }
        let bones = match is_layered {
            true => {
                self.corrections(pending.iter().map(|bone| bone.apply(DAffine3::IDENTITY)), end)
            }
            false => pending,
        };
        let [start, end] = if is_cut {
            [start, end]
        } else {
            released([start, end], self.stack().clock.held_until())
        };
        self.frames.push_back(Frame { start, end, is_cut, is_layered, bones });
    }

    /// Makes the layers and the final poses stand still between two times, and then go on.
    pub(crate) fn hold(&mut self, [now, until]: [f64; 2]) {
        let (stack, last) = (self.stack().clone(), self.frames.back().cloned());
        if let Some(last) = last.filter(|last| last.end > now && !last.is_cut) {
            self.cut_at(now);
            let end = (until + (last.end - last.start.max(now))).max(until.next_up());
            self.frames.push_back(Frame { start: until, end, ..last });
        }
        self.stacks.set(now, Stack { clock: stack.clock.held([now, until]), ..stack });
    }

    /// Ends a glide of the final poses that is under way or still to come, where it is at `time`.
    fn cut_at(&mut self, time: f64) {
        let is_unfinished = self.frames.back().is_some_and(|last| last.end > time);
        if let (true, (Some(glide), _)) = (is_unfinished, Glide::at(&self.frames, time)) {
            let (bones, is_layered) = (glide.sample(time, self.path), glide.to.is_layered);
            while self.frames.pop_back_if(|last| last.start > time).is_some() {}
            self.frames.push_back(Frame {
                start: time,
                end: time,
                is_cut: true,
                is_layered,
                bones,
            });
        }
    }

    /// Has a layer that is only now heard of show from a time in the past. Final poses show it already.
    pub(crate) fn backdate(&mut self, layer: &Playing, [since, now]: [f64; 2]) {
        if self.is_posed() {
            return;
        }
        let later = self
            .stacks
            .iter()
            .filter(|(time, _)| *time > since)
            .map(|(time, stack)| (*time, stack));
        let versions = [(since, self.blend(since).0.stack)].into_iter().chain(later);
        let versions: Vec<_> = versions.map(|(time, stack)| (time, stack.clone())).collect();
        for (time, mut stack) in versions {
            if time < now && stack.layers.len() < Stack::MAX_LAYERS {
                stack.push(layer.clone(), stack.clock.reading_at(time));
            }
            self.stacks.set(time, stack);
        }
    }

    /// Whether a layer is in one of the guards that `is_wanted` picks, and when that may next change.
    /// A guard at a `bone` does not count while a higher slot covers that.
    pub(crate) fn is_guarding(
        &self,
        time: f64,
        bone: Option<usize>,
        is_wanted: impl Fn(&Guard) -> bool,
    ) -> (bool, f64) {
        let (Blend { stack, anchor, .. }, until) = self.blend(time);
        let instant = instant_at(anchor);
        let (is_guarding, seconds) = stack.is_guarding(
            anchor + instant,
            bone.map(|bone| (&self.skeleton, Some(bone))),
            is_wanted,
        );
        let end = match seconds.is_finite() {
            true => stack.clock.time_of(anchor + seconds + 2.0 * instant).max(time.next_up()),
            false => until,
        };
        (is_guarding, end.min(until))
    }

    /// The same motion on a skeleton with more bones, which follow their parents.
    pub(crate) fn grown(&self, skeleton: &Skeleton) -> Result<Self, Error> {
        let (old, bones) = (self.skeleton.bones().len(), skeleton.bones());
        if !bones.starts_with(self.skeleton.bones()) || skeleton.scale() != self.skeleton.scale() {
            return Err(Error::WrongSkeleton);
        }
        let carrier = |bone| skeleton.lineage(bone).find(|&above| above < old);
        let mut moved: Vec<(Clip, Clip)> = Vec::new();
        let mut stack = |stack: &Stack| {
            let mut stack = stack.clone();
            for layer in Arc::make_mut(&mut stack.layers) {
                let factors = (0..bones.len()).map(|b| carrier(b).map_or(0.0, |c| layer.factor(c)));
                layer.mask = layer.mask.as_ref().map(|_| factors.collect());
                let Ok(own) = layer.clips_mut() else { continue };
                for (clip, _) in Arc::make_mut(&mut own.clips) {
                    let known =
                        moved.iter().position(|(from, _)| from.identity() == clip.identity());
                    if known.is_none() {
                        moved.push((clip.clone(), clip.for_skeleton(skeleton)?));
                    }
                    *clip = moved[known.unwrap_or(moved.len() - 1)].1.clone();
                }
            }
            Ok::<_, Error>(stack)
        };
        let stacks = self.stacks.iter().map(|(time, old)| Ok((*time, stack(old)?)));
        let stacks = Timeline::of(stacks.collect::<Result<_, Error>>()?).unwrap_or_default();
        let rest: Vec<DAffine3> = skeleton.rest_pose().iter().map(Affine::glam).collect();
        let poses = |poses: &Poses, is_layered: bool| {
            let bone = |bone: usize| match carrier(bone) {
                Some(above) if is_layered || above == bone => poses.get(above),
                Some(above) => {
                    let offset =
                        Some(rest[above].inverse() * rest[bone]).filter(DAffine3::is_finite);
                    let real =
                        poses.get(above).apply(DAffine3::IDENTITY) * offset.unwrap_or_default();
                    Correction::new(real, None)
                }
                None => Correction::new(rest[bone], is_layered.then_some(rest[bone])),
            };
            (0..if poses.is_empty() { 0 } else { bones.len() }).map(bone).collect()
        };
        let frame = |old: &Frame| Frame { bones: poses(&old.bones, old.is_layered), ..*old };
        let (frames, pending) = (self.frames.iter().map(frame).collect(), self.pending.as_ref());
        let pending = pending.map(|pending| poses(pending, false));
        Ok(Self { stacks, frames, pending, ..Self::new(skeleton, self.mix, self.path) })
    }

    /// A bone from `time` on, and a later time until which it moves smoothly.
    ///
    /// One that is only for bounds runs on across clips' keys, and costs less.
    #[inline]
    pub(crate) fn excerpt_at(
        &self,
        bone: usize,
        time: f64,
        only_bounds: bool,
    ) -> (Excerpt<'_>, f64) {
        let ((blend, next_stack), (glide, next_frame)) =
            (self.blend(time), Glide::at(&self.frames, time));

        let (excerpt, end) = Excerpt::new(bone, blend, glide, self.path, (time, only_bounds));
        (excerpt, end.min(next_stack).min(next_frame))
    }

    /// Every bone in the body's space.
    pub(crate) fn pose_at(&self, time: f64) -> impl Iterator<Item = DAffine3> {
        let (excerpt, _) = self.excerpt_at(0, time, true);
        (0..self.skeleton.bones().len())
            .map(move |bone| excerpt.of_bone(bone).sampler().at(time, [0.0])[0])
    }

    pub(crate) fn is_posed(&self) -> bool {
        self.frames.back().is_some_and(|frame| !frame.bones.is_empty())
    }

    /// The layers at `time`, and when they are next changed.
    pub(super) fn blend(&self, time: f64) -> (Blend<'_>, f64) {
        let (stack, until) = self.stacks.at(time);
        let (skeleton, stack) = (&self.skeleton, stack.unwrap_or_else(|| &NO_LAYERS));
        (Blend { skeleton, stack, mix: self.mix, anchor: stack.clock.reading_at(time) }, until)
    }

    fn corrections(&self, real: impl Iterator<Item = DAffine3>, time: f64) -> Poses {
        if self.stack().layers.is_empty() {
            return real.map(|real| Correction::new(real, None)).collect();
        }
        let layered = self.blend(time).0.pose();
        real.zip(layered).map(|(real, own)| Correction::new(real, Some(own))).collect()
    }
}
