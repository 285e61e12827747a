//! What a stack of layers does to a joint: the one statement of how layers combine.
//!
//! All that is the same for every bone is worked out first, and all that branches is shared by the instants.

use std::cell::Cell;
use std::ops::Range;

use glam::DVec3;
use smallvec::SmallVec;

use super::channel::Property;
use super::clip::Clip;
use super::cursor::Cursor;
use super::graph::GraphNode;
use super::joint::MovingJoint;
use super::mix::Mix;
use super::playing::{Clips, Playing, Source};
use super::property::{Probe, Value};
use super::reading::{Intervals, Reading};
use super::skeleton::Skeleton;
use super::stack::Stack;
use super::weight::Weight;
use crate::math::{Instants, Rotation, Vector};
use crate::motion::Slices;

/// A stack on a skeleton, at one of the body's times.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blend<'a> {
    pub skeleton: &'a Skeleton,
    pub stack: &'a Stack,
    pub mix: Mix,
    /// It chooses every ramp and lap. Later times are offsets from it, which keep their digits.
    pub anchor: f64,
}

/// A layer that has begun and is not hidden.
struct Live<'a, R> {
    layer: &'a Playing,
    opens_slot: bool,
    fade: Weight<R>,
    /// Before its mask.
    weight: Weight<R>,
    /// Its places among the clips.
    clips: Range<usize>,
    /// Where its mask is 1, nothing before it shows.
    can_hide: bool,
    /// In a graph, the nodes above it.
    branch: &'a [GraphNode],
}

/// A clip with its share of all the shares so far in its layer.
struct LiveClip<'a, R> {
    clip: &'a Clip,
    reading: Reading,
    share: Weight<R>,
}

pub(super) struct Mixer<'a, R> {
    blend: Blend<'a>,
    /// From the anchor, in the body's time. Nothing jumps in them, and no ramp ends.
    pub slices: Slices<R>,
    layers: SmallVec<[Live<'a, R>; 4]>,
    clips: SmallVec<[LiveClip<'a, R>; 6]>,
    intervals: Intervals<R>,
    /// What [`Clip::displaced`] says of any of the clips.
    displaced: [u128; 2],
    /// At a single instant, a hash of the arcs that blends took.
    pub arcs: Cell<u64>,
}

impl<'a, R: Instants> Mixer<'a, R> {
    #[inline(always)]
    pub(super) fn new(blend: Blend<'a>, slices: Slices<R>) -> Self {
        let (layers, clips, intervals) = (SmallVec::new(), SmallVec::new(), SmallVec::new());
        Self { blend, slices, layers, clips, intervals, displaced: [0; 2], arcs: Cell::new(0) }
    }

    /// It is apart from [`Self::new`] so that the lists are filled where they will stay.
    #[inline(never)]
    pub(super) fn prepare(&mut self) {
        self.slices.later.vectorize(
            #[inline(always)]
            || {
                let Blend { stack, anchor, .. } = self.blend;
                for slot in stack.slots(anchor) {
                    let first = self.layers.len();
                    // An emptied slot must not part the graph around it.
                    let shown =
                        slot.iter().skip_while(|layer| matches!(layer.source, Source::Nothing));
                    for layer in shown.filter(|layer| layer.since <= anchor) {
                        let is_last = slot.last().is_some_and(|last| last.serial == layer.serial);
                        self.add_layer(layer, [self.layers.len() == first, is_last]);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn add_layer(&mut self, layer: &'a Playing, [opens_slot, is_last]: [bool; 2]) {
        let (anchor, slices) = (self.blend.anchor, &self.slices);
        let fade = match layer.has_faded_in(anchor) {
            true => Weight::Full,
            false => Weight::line(slices, [anchor - layer.since, 1.0].map(|x| x / layer.fade_in)),
        };
        let (clips, start) = (layer.clips(), self.clips.len());
        let remainder = clips.map_or([1.0, 0.0], |clips| clips.remainder(anchor));
        let weight = Weight::product(slices, layer.weight.line(anchor), remainder);
        if let (Some(clips), Weight::Part(_) | Weight::Full) = (clips, weight) {
            self.add_clips(clips);
        }
        let can_hide = matches!((fade, weight), (Weight::Full, Weight::Full))
            && clips.is_some_and(|clips| !clips.is_additive && clips.branch.is_none())
            && is_last;
        let (branch, clips) = (layer.branch().unwrap_or_default(), start..self.clips.len());
        // A sum begins from nothing, so a key at rest counts too.
        if branch.iter().any(|node| node.is_sum) {
            self.displaced = [u128::MAX; 2];
        }
        self.layers.push(Live { layer, opens_slot, fade, weight, clips, can_hide, branch });
    }

    #[inline(always)]
    fn add_clips(&mut self, clips: &'a Clips) {
        let (anchor, start, mut total) = (self.blend.anchor, self.clips.len(), [0.0; 2]);
        let cursor = clips.cursor(anchor);
        for (clip, share) in clips.clips.iter() {
            let share = share.line(anchor);
            if share != [0.0; 2] {
                total = [total[0] + share[0], total[1] + share[1]];
                let share = if share == total {
                    Weight::Full
                } else {
                    Weight::ratio(&self.slices, share, total)
                };
                self.add_clip(clip, clips.in_step(clip, cursor), share);
            }
        }
        if self.clips.len() == start {
            self.add_clip(clips.lead(), cursor, Weight::Full);
        }
    }

    #[inline(always)]
    fn add_clip(&mut self, clip: &'a Clip, cursor: Cursor, share: Weight<R>) {
        let reading = Reading::new(clip.all_key_times(), cursor, &self.slices, &mut self.intervals);
        self.displaced = [0, 1].map(|i| self.displaced[i] | clip.displaced()[i]);
        self.clips.push(LiveClip { clip, reading, share });
    }

    #[inline(always)]
    pub(super) fn joint(&self, bone: usize) -> MovingJoint<R> {
        let (rest, like) = (&self.blend.skeleton.bones()[bone].rest, self.slices.later);
        let [moves, grows] = self.displaced.map(|bones| bones >> (bone % 128) & 1 == 1);
        MovingJoint {
            translation: match moves {
                true => self.vector(bone, Property::Translation),
                false => Vector::still(like, rest.translation),
            },
            scale: match grows {
                true => Some(self.vector(bone, Property::Scale)),
                false if rest.scale == DVec3::ONE => None,
                false => Some(Vector::still(like, rest.scale)),
            },
            rotation: self.rotation(bone),
        }
    }

    #[inline(always)]
    pub(super) fn rotation(&self, bone: usize) -> Rotation<R> {
        self.mix(bone, Property::Rotation)
    }

    #[inline(never)]
    fn vector(&self, bone: usize, property: Property) -> Vector<R> {
        self.slices.later.vectorize(
            #[inline(always)]
            || self.mix(bone, property),
        )
    }

    /// Each slot applies to what the slots before it made. Its layers all apply to that same value,
    /// and their results are cross-faded.
    #[inline(always)]
    fn mix<V: Value<R>>(&self, bone: usize, property: Property) -> V {
        let (layers, like) = (&self.layers[..], self.slices.later);
        let hides = |live: &Live<_>| live.can_hide && live.layer.factor(bone) == 1.0;
        let mut value = V::of(like, &self.blend.skeleton.bones()[bone].rest, property);
        let (mut below, mut next) = (value, layers.iter().rposition(hides).unwrap_or(0));
        while let Some(live) = layers.get(next) {
            if !live.branch.is_empty() {
                let run = layers[next..].iter().take_while(|live| !live.branch.is_empty());
                let run = next..next + run.count();
                (next, below) = (run.end, value);
                value = self.node(run, 0, (bone, property)).unwrap_or(value);
                continue;
            }
            next += 1;
            if live.opens_slot {
                below = value;
            }
            let weight = live.weight.scaled(like, live.layer.factor(bone));
            let applied = match (&live.layer.source, weight) {
                (Source::Clips(Clips { is_additive, .. }), Weight::Part(_) | Weight::Full) => {
                    let mut own = below;
                    for live in &self.clips[live.clips.clone()] {
                        let mut next: V = self.sample(live, bone, property);
                        if *is_additive {
                            next = V::undoing(like, live.clip.first(bone), property).sum(next);
                        }
                        own = self.between(own, next, live.share);
                    }
                    let from = if *is_additive { V::nothing(like) } else { below };
                    let weighted = self.between(from, own, weight);
                    if *is_additive { below.sum(weighted) } else { weighted }
                }
                (Source::Turn { bone: turned, turn }, Weight::Part(_) | Weight::Full)
                    if *turned == bone =>
                {
                    match V::turn(turn, self.blend.anchor, &self.slices) {
                        Some(turn) => self.between(V::nothing(like), turn, weight).sum(below),
                        None => below,
                    }
                }
                _ if live.opens_slot => continue,
                _ => below,
            };
            value = self.between(value, applied, live.fade);
        }
        value
    }

    #[inline(always)]
    fn sample<V: Value<R>>(&self, live: &LiveClip<R>, bone: usize, property: Property) -> V {
        let read = (&live.reading, &self.intervals[live.reading.intervals.clone()]);
        match live.clip.keyed(bone) {
            Some(keyed) => V::sample(keyed, property, Probe { slices: &self.slices, read }),
            None => V::of(self.slices.later, &self.blend.skeleton.bones()[bone].rest, property),
        }
    }

    #[inline(always)]
    fn between<V: Value<R>>(&self, from: V, to: V, weight: Weight<R>) -> V {
        match weight {
            Weight::None => from,
            Weight::Full => to,
            Weight::Part(share) => {
                if R::COUNT == 1 {
                    let is_flipped = from.is_opposed_to(&to).into();
                    self.arcs.set(self.arcs.get().wrapping_mul(3).wrapping_add(is_flipped));
                }
                from.blend(to, share, self.blend.mix)
            }
        }
    }

    /// The node of a graph that a run of layers have at some depth, if any of them keys the property.
    #[inline(never)]
    fn node<V: Value<R>>(
        &self,
        run: Range<usize>,
        depth: usize,
        of: (usize, Property),
    ) -> Option<V> {
        self.slices.later.vectorize(
            #[inline(always)]
            || {
                let (layers, slices, (bone, property)) = (&self.layers[..], &self.slices, of);
                let is_sum = layers[run.start].branch[depth].is_sum;
                let (mut whole, mut total, mut next) = (None::<V>, [0.0; 2], run.start);
                while next < run.end {
                    let (first, Live { layer, branch, clips, .. }) = (next, &layers[next]);
                    next += 1;
                    let is_keyed = |live: &&LiveClip<R>| {
                        let keyed = live.clip.keyed(bone).filter(|_| layer.factor(bone) > 0.0);
                        keyed.is_some_and(|keyed| keyed.curves.properties()[property as usize])
                    };
                    let (own, weight) = if let Some(child) = branch.get(depth + 1) {
                        let is_below = |live: &&Live<_>| live.branch.get(depth + 1) == Some(child);
                        next += layers[next..run.end].iter().take_while(is_below).count();
                        let Some(own) = self.node(first..next, depth + 1, of) else { continue };
                        (own, [child.weight, 0.0])
                    } else if let Some(live) = self.clips[clips.clone()].first().filter(is_keyed) {
                        let weight = layer.weight.line(self.blend.anchor);
                        (self.sample(live, bone, property), weight.map(|x| x * layer.factor(bone)))
                    } else {
                        continue;
                    };
                    total = [total[0] + weight[0], total[1] + weight[1]];
                    let (from, share) = match whole {
                        _ if is_sum => (V::nothing(slices.later), Weight::line(slices, weight)),
                        None => (own, Weight::Full),
                        Some(whole) if weight == [0.0; 2] => (whole, Weight::None),
                        Some(whole) => (whole, Weight::ratio(slices, weight, total)),
                    };
                    let mixed = self.between(from, own, share);
                    whole = Some(match whole {
                        Some(whole) if is_sum => mixed.sum(whole),
                        _ => mixed,
                    });
                }
                whole
            },
        )
    }
}
