//! Evaluates a stack of layers, joint by joint, and can bound how fast the result moves.

use std::f64::consts::SQRT_2;

use glam::{DAffine3, DQuat};

use super::arc::{Mix, angle_bound};
use super::clip::Clip;
use super::curve::Cursor;
use super::joint::{Joint, Pace};
use super::playing::{Clips, Playing, Source};
use super::reach::{Bound, Reach};
use super::skeleton::Skeleton;
use super::stack::Stack;

/// A stack on a skeleton, at one of the body's times.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blend<'a> {
    pub skeleton: &'a Skeleton,
    pub stack: &'a Stack,
    pub mix: Mix,
    /// It chooses every key and ramp. Later times are offsets from it, which keep their digits.
    pub anchor: f64,
}

impl<'a> Blend<'a> {
    /// A bone `later` seconds on, where all is still smooth; and a hash of the arcs that blends took.
    pub(super) fn place(self, bone: usize, later: f64) -> (DAffine3, u64) {
        let mut mixer = Mixer::<false>::new(self, later, 0.0);
        (self.skeleton.place(bone, |bone| mixer.joint(bone).0), mixer.arcs)
    }

    /// Every bone at the anchor.
    pub(super) fn pose(self) -> impl Iterator<Item = DAffine3> + use<'a> {
        let mut mixer = Mixer::<false>::new(self, 0.0, 0.0);
        self.skeleton.pose(move |bone| mixer.joint(bone).0)
    }

    /// Bounds a bone for `seconds` in which all is smooth, and says whether a blend may pass half a
    /// turn in them. Its short arc flips there, and the bound holds only up to the flip.
    pub(super) fn reach(self, bone: usize, seconds: f64) -> (Reach, bool) {
        let mut mixer = Mixer::<true>::new(self, 0.0, seconds);
        let mut reach = Reach::top(self.skeleton.scale());
        self.skeleton.descend(bone, &mut reach, &mut |reach, index| {
            let ((joint, pace), bone) = (mixer.joint(index), &self.skeleton.bones()[index]);
            let bound = |size: f64, rate: f64| Bound { size: size + rate * seconds, rate };
            let translation = bound(joint.translation.length(), pace.translation);
            let scale = bound(joint.scale.abs().max_element(), pace.scale);
            let joint = (translation, pace.rotation, scale);
            *reach = reach.child(joint, bone.inheritance, bone.shear.as_deref());
        });
        (reach, mixer.may_flip)
    }
}

/// From 0 to 1, with the most that it changes in a second.
#[derive(Clone, Copy, PartialEq)]
struct Weight {
    value: f64,
    rate: f64,
}

impl Weight {
    const NONE: Self = Self { value: 0.0, rate: 0.0 };
    const FULL: Self = Self { value: 1.0, rate: 0.0 };

    fn times(self, other: Self) -> Self {
        if self == Self::NONE || other == Self::NONE {
            return Self::NONE;
        }
        Self { value: self.value * other.value, rate: self.rate + other.rate }
    }
}

/// The pace is worked out only by a mixer that is `PACED`.
type Moving = (Joint, Pace);

struct Mixer<'a, const PACED: bool> {
    blend: Blend<'a>,
    /// Joints are for this long after the anchor, and paces hold for `seconds` from it.
    later: f64,
    seconds: f64,
    arcs: u64,
    may_flip: bool,
}

impl<'a, const PACED: bool> Mixer<'a, PACED> {
    fn new(blend: Blend<'a>, later: f64, seconds: f64) -> Self {
        Self { blend, later, seconds, arcs: 0, may_flip: false }
    }

    /// Each slot applies to what the slots before it made. Its layers all apply to that same joint,
    /// and their results are cross-faded.
    #[inline(never)]
    fn joint(&mut self, bone: usize) -> Moving {
        let Blend { skeleton, stack, anchor, .. } = self.blend;
        let mut joint = (skeleton.bones()[bone].rest, Pace::default());
        for slot in stack.slots(anchor) {
            let below = joint;
            for layer in slot.iter().filter(|layer| layer.since <= anchor) {
                let fade = match layer.has_faded_in(anchor) {
                    true => Weight::FULL,
                    false => {
                        self.weight([(anchor - layer.since) / layer.fade_in, 1.0 / layer.fade_in])
                    }
                };
                let applied = self.apply(layer, bone, below);
                joint = self.between(joint, applied, fade);
            }
        }
        joint
    }

    fn apply(&mut self, layer: &Playing, bone: usize, below: Moving) -> Moving {
        let anchor = self.blend.anchor;
        let Weight { value, rate } = self.weight(layer.weight.line(anchor));
        let weight = Weight { value: value * layer.factor(bone), rate: rate * layer.factor(bone) };
        let nothing = (Joint::NO_CHANGE, Pace::default());
        match &layer.source {
            Source::Clips(clips) => {
                let weight = weight.times(self.weight(clips.remainder(anchor)));
                if weight == Weight::NONE {
                    return below;
                }
                let own = self.clips(clips, bone);
                match clips.is_additive {
                    true => sum(below, self.between(nothing, own, weight)),
                    false => self.between(below, own, weight),
                }
            }
            Source::Turn { bone: turned, turn } if *turned == bone => {
                let cursor = Cursor { later: self.later, ..Cursor::at(anchor) };
                let joint = Joint { rotation: turn.rotation(cursor), ..Joint::NO_CHANGE };
                let rotation = if PACED { turn.turn_pace(cursor) } else { 0.0 };
                sum(self.between(nothing, (joint, Pace { rotation, ..nothing.1 }), weight), below)
            }
            _ => below,
        }
    }

    /// A running blend, in which each clip weighs its share of all the shares so far.
    fn clips(&mut self, clips: &Clips, bone: usize) -> Moving {
        let cursor = Cursor { later: self.later, ..clips.cursor(self.blend.anchor) };
        let (mut blended, mut total) = (None, [0.0; 2]);
        for (clip, share) in clips.clips.iter() {
            let share = share.line(self.blend.anchor);
            if share != [0.0; 2] {
                total = [total[0] + share[0], total[1] + share[1]];
                let own = Self::clip(clip, bone, clips.in_step(clip, cursor), clips.is_additive);
                let weight = self.ratio(share, total);
                blended = Some(blended.map_or(own, |so_far| self.between(so_far, own, weight)));
            }
        }
        blended.unwrap_or_else(|| Self::clip(clips.lead(), bone, cursor, clips.is_additive))
    }

    /// An additive clip gives its change since its own first pose.
    fn clip(clip: &Clip, bone: usize, cursor: Cursor, is_additive: bool) -> Moving {
        let mut joint = clip.joint(bone, cursor);
        if is_additive {
            let first = clip.joint(bone, Cursor::at(0.0));
            joint.translation -= first.translation;
            joint.rotation = first.rotation.conjugate() * joint.rotation;
            joint.scale -= first.scale;
        }
        let curves = if PACED { clip.curves(bone) } else { None };
        (joint, curves.map_or_else(Pace::default, |curves| curves.pace(cursor)))
    }

    /// From a value at the anchor and its slope.
    fn weight(&self, [value, slope]: [f64; 2]) -> Weight {
        Weight { value: (value + slope * self.later).clamp(0.0, 1.0), rate: slope.abs() }
    }

    /// One line over another.
    fn ratio(&self, [part, part_slope]: [f64; 2], [whole, slope]: [f64; 2]) -> Weight {
        let change = (part_slope * whole - part * slope).abs();
        // Shares that rise from nothing together, or fall to it, would give zero over zero.
        if slope != 0.0 && change <= 1e-12 * slope.abs() {
            return self.weight([part_slope / slope, 0.0]);
        }
        let least = whole.min(whole + slope * self.seconds).max(1e-12);
        let value = (part + part_slope * self.later) / (whole + slope * self.later).max(1e-300);
        Weight { value: value.clamp(0.0, 1.0), rate: change / (least * least) }
    }

    fn between(&mut self, from: Moving, to: Moving, weight: Weight) -> Moving {
        if weight == Weight::NONE {
            return from;
        } else if weight == Weight::FULL {
            return to;
        }
        let (a, b, share) = (from.0, to.0, weight.value);
        let is_flipped = a.rotation.dot(b.rotation) < 0.0;
        self.arcs = self.arcs.wrapping_mul(3).wrapping_add(is_flipped.into());
        let joint = Joint {
            translation: a.translation + (b.translation - a.translation) * share,
            rotation: self.blend.mix.between(a.rotation, b.rotation, share),
            scale: a.scale + (b.scale - a.scale) * share,
        };
        if !PACED {
            return (joint, from.1);
        }
        let (p, q, seconds) = (from.1, to.1, self.seconds);
        let line = |gap: f64, p: f64, q: f64| p.max(q) + weight.rate * (gap + (p + q) * seconds);
        let pace = Pace {
            translation: line(a.translation.distance(b.translation), p.translation, q.translation),
            rotation: self.turn_pace([a.rotation, b.rotation], [p.rotation, q.rotation], weight),
            scale: line(a.scale.distance(b.scale), p.scale, q.scale),
        };
        (joint, pace)
    }

    /// For rotations θ apart, both ways to mix turn at most at
    /// `max(ωa, ωb) / cos(θ/4) + 4·tan(θ/4)·|w′|`.
    fn turn_pace(&mut self, [a, b]: [DQuat; 2], [p, q]: [f64; 2], weight: Weight) -> f64 {
        // Up to half a turn, 4·tan(θ/4) grows at most twice as fast as θ, and there it is 4.
        let widest = angle_bound(a, b) + 2.0 * (p + q) * self.seconds;
        self.may_flip |= widest >= 4.0 && p + q > 0.0;
        let secant = (1.0 + widest * widest / 16.0).sqrt().min(SQRT_2);
        p.max(q) * secant + widest.min(4.0) * weight.rate
    }
}

/// Moves and scales add up. The second rotation acts first.
fn sum((a, p): Moving, (b, q): Moving) -> Moving {
    let joint = Joint {
        translation: a.translation + b.translation,
        rotation: a.rotation * b.rotation,
        scale: a.scale + b.scale,
    };
    let pace = Pace {
        translation: p.translation + q.translation,
        rotation: p.rotation + q.rotation,
        scale: p.scale + q.scale,
    };
    (joint, pace)
}
