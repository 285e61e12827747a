//! What a stack of layers does to a joint: the one statement of how layers combine.
//!
//! All that is the same for every bone is worked out first, and all that branches is shared by the instants.

use std::cell::Cell;
use std::ops::Range;

use smallvec::SmallVec;

use super::channel::Property;
use super::clip::Clip;
use super::cursor::Cursor;
use super::graph::GraphNode;
use super::mix::Mix;
use super::playing::{Clips, Playing, Source};
use super::property::{Lookup, Value};
use super::reading::{Intervals, Reading};
use super::skeleton::Skeleton;
use super::stack::Stack;
use super::weight::Weight;
use crate::math::Instants;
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
    is_additive: bool,
    /// It is empty if there is none.
    mask: &'a [f64],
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

impl<R> Live<'_, R> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn factor(&self, bone: usize) -> f64 {
        self.mask.get(bone).copied().unwrap_or(1.0)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn acts_on(&self, bone: usize, property: Property) -> bool {
        let is_turned = || matches!(self.layer.source, Source::Turn { bone: own, .. } if (own, Property::Rotation) == (bone, property));
        !matches!(self.weight, Weight::None)
            && self.factor(bone) > 0.0
            && (!self.clips.is_empty() || is_turned())
    }
}

pub(super) type PerBone<T> = SmallVec<[T; 32]>;

/// A clip with its share of all the shares so far in its layer.
struct LiveClip<'a, R> {
    clip: &'a Clip,
    reading: Reading,
    share: Weight<R>,
}

pub(super) struct Mixer<'a, R> {
    pub blend: Blend<'a>,
    /// From the anchor, in the body's time. Nothing jumps in them, and no ramp ends.
    pub slices: Slices<R>,
    layers: SmallVec<[Live<'a, R>; 4]>,
    clips: SmallVec<[LiveClip<'a, R>; 6]>,
    intervals: Intervals<R>,
    /// What [`Clip::displaced`] says of any of the clips.
    pub displaced: [u128; 2],
    /// At a single instant, a hash of the arcs that blends took.
    pub arcs: Cell<u64>,
}

impl<'a, R: Instants> Mixer<'a, R> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn new(blend: Blend<'a>, slices: Slices<R>) -> Self {
        let (layers, clips, intervals) = (SmallVec::new(), SmallVec::new(), SmallVec::new());
        Self { blend, slices, layers, clips, intervals, displaced: [0; 2], arcs: Cell::new(0) }
    }

    /// It is apart from [`Self::new`] so that the lists are filled where they will stay.
    #[inline(never)]
    pub(super) fn prepare(&mut self) {
        self.slices.later.vectorize(
            #[cfg_attr(not(unoptimized), inline(always))]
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

    #[cfg_attr(not(unoptimized), inline(always))]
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
        // A turn in the body's space reads the bones above it as the slots below have them.
        let is_read = self
            .layers
            .iter()
            .any(|own| matches!(own.layer.source, Source::Turn { in_body_space: true, .. }));
        let can_hide = !is_read
            && matches!((fade, weight), (Weight::Full, Weight::Full))
            && clips.is_some_and(|clips| !clips.is_additive && clips.branch.is_none())
            && is_last;
        let (is_additive, mask) =
            (clips.is_some_and(|own| own.is_additive), layer.mask.as_deref().unwrap_or_default());
        let (branch, clips) = (layer.branch().unwrap_or_default(), start..self.clips.len());
        // A sum begins from nothing, so a key at rest counts too.
        if branch.iter().any(|node| node.is_sum) {
            self.displaced = [u128::MAX; 2];
        }
        self.layers.push(Live {
            layer,
            opens_slot,
            is_additive,
            mask,
            fade,
            weight,
            clips,
            can_hide,
            branch,
        });
    }

    #[cfg_attr(not(unoptimized), inline(always))]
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

    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_clip(&mut self, clip: &'a Clip, cursor: Cursor, share: Weight<R>) {
        let reading = Reading::new(clip.all_key_times(), cursor, &self.slices, &mut self.intervals);
        self.displaced = [0, 1].map(|i| self.displaced[i] | clip.displaced(R::ERROR > 0.0)[i]);
        self.clips.push(LiveClip { clip, reading, share });
    }

    /// For translations and for scales, whether a clip may take a bone from its rest.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn displaces(&self, bone: usize) -> [bool; 2] {
        [self.displaced[0] >> (bone % 128) & 1 == 1, self.displaced[1] >> (bone % 128) & 1 == 1]
    }

    /// Gives one property of some bones. Each slot applies to what the slots before it made. Its layers all
    /// apply to that same value, and their results are cross-faded.
    ///
    /// It takes all the bones through one operation before the next. So each loop is short, and the processor
    /// works on several bones at once.
    #[inline(never)]
    pub(super) fn mix<V: Value<R>>(
        &self,
        bones: &[usize],
        property: Property,
        values: &mut PerBone<V>,
    ) {
        self.slices.later.vectorize(
            #[cfg_attr(not(unoptimized), inline(always))]
            || {
                let (layers, like, rest) =
                    (&self.layers[..], self.slices.later, self.blend.skeleton.bones());
                // For each bone, the lowest layer that shows.
                let (mut lowest, mut below, mut own) =
                    (PerBone::new(), PerBone::new(), PerBone::new());
                for &bone in bones {
                    let hides = |live: &Live<_>| live.can_hide && live.factor(bone) == 1.0;
                    lowest.push(layers.iter().rposition(hides).unwrap_or(0));
                    values.push(V::of(like, &rest[bone].rest, property));
                }
                let (values, mut next) = (&mut values[..], 0);
                while let Some(live) = layers.get(next) {
                    let in_graph =
                        layers[next..].iter().take_while(|live| !live.branch.is_empty()).count();
                    let (first, run) = (next, next..next + in_graph);
                    next += in_graph.max(1);
                    if (live.opens_slot || in_graph > 0)
                        && layers.get(next).is_some_and(|next| !next.opens_slot)
                    {
                        below.clear();
                        below.extend_from_slice(values);
                    }
                    let mut shown = PerBone::new();
                    for (place, &bone) in
                        bones.iter().enumerate().filter(|&(place, _)| lowest[place] <= first)
                    {
                        if in_graph > 0 {
                            values[place] = self
                                .node(run.clone(), 0, (bone, property))
                                .unwrap_or(values[place]);
                        } else if live.acts_on(bone, property) {
                            shown.push((place, bone));
                        } else if !live.opens_slot {
                            values[place] = self.between(values[place], below[place], live.fade);
                        }
                    }
                    if !shown.is_empty() {
                        self.source(live, &shown, property, &mut own);
                        if let Source::Turn { bone, in_body_space: true, .. } = live.layer.source {
                            own[0] = self.in_parent(
                                own[0],
                                bone,
                                bones,
                                if live.opens_slot { values } else { &below },
                            );
                        }
                        self.apply(live, (&shown, &own), &below, values);
                    }
                }
            },
        );
    }

    /// A turn about the body's axes, as one about those of a bone's parent. `values` are the rotations of `bones`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn in_parent<V: Value<R>>(&self, turn: V, bone: usize, bones: &[usize], values: &[V]) -> V {
        let (mut above, mut parent) =
            (self.blend.skeleton.lineage(bone).skip(1).peekable(), V::nothing(self.slices.later));
        for (own, &value) in bones.iter().zip(values).rev() {
            if above.next_if_eq(own).is_some() {
                parent = value.sum(parent);
            }
        }
        parent.reversed().sum(turn).sum(parent)
    }

    /// What a layer itself has for some bones.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn source<V: Value<R>>(
        &self,
        live: &Live<R>,
        shown: &[(usize, usize)],
        property: Property,
        own: &mut PerBone<V>,
    ) {
        own.clear();
        if let Source::Turn { turn, .. } = &live.layer.source {
            return own.extend(V::turn(turn, self.blend.anchor, &self.slices));
        }
        let (like, mut next) = (self.slices.later, PerBone::new());
        for clip in &self.clips[live.clips.clone()] {
            let is_first = own.is_empty();
            let samples = if is_first { &mut *own } else { &mut next };
            samples.clear();
            for &(_, bone) in shown {
                samples.push(self.sample(clip, bone, property));
            }
            if let Some(clips) = live.layer.clips().filter(|_| live.is_additive) {
                for (sample, &(_, bone)) in samples.iter_mut().zip(shown) {
                    let from = if clips.from_rest {
                        &self.blend.skeleton.bones()[bone].rest
                    } else {
                        clip.clip.first(bone)
                    };
                    *sample = V::undoing(like, from, property).sum(*sample);
                    if clips.subtracts {
                        *sample = sample.reversed();
                    }
                }
            }
            for (own, &next) in own.iter_mut().zip(if is_first { &[] } else { &next[..] }) {
                *own = self.between(*own, next, clip.share);
            }
        }
    }

    /// Applies that by the layer's weight to what is below its slot, and fades the values to the result.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn apply<V: Value<R>>(
        &self,
        live: &Live<R>,
        (shown, own): (&[(usize, usize)], &[V]),
        below: &[V],
        values: &mut [V],
    ) {
        let (like, is_turn) = (self.slices.later, live.clips.is_empty());
        for (&(place, bone), &own) in shown.iter().zip(own) {
            let below = if live.opens_slot { values[place] } else { below[place] };
            let from = if live.is_additive || is_turn { V::nothing(like) } else { below };
            let mut applied = self.between(from, own, live.weight.scaled(like, live.factor(bone)));
            if is_turn {
                applied = applied.sum(below);
            } else if live.is_additive {
                applied = below.sum(applied);
            }
            values[place] = self.between(values[place], applied, live.fade);
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn sample<V: Value<R>>(&self, live: &LiveClip<R>, bone: usize, property: Property) -> V {
        let read = (&live.reading, &self.intervals[live.reading.intervals.clone()]);
        match live.clip.keyed(bone) {
            Some(keyed) => V::sample(keyed, property, Lookup { slices: &self.slices, read }),
            None => V::of(self.slices.later, &self.blend.skeleton.bones()[bone].rest, property),
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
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
            #[cfg_attr(not(unoptimized), inline(always))]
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
                if !layers[run.start].branch[depth].is_filled {
                    return whole;
                }
                let rest = V::of(slices.later, &self.blend.skeleton.bones()[bone].rest, property);
                whole.map(|whole| {
                    self.between(whole, rest, Weight::line(slices, [1.0 - total[0], -total[1]]))
                })
            },
        )
    }
}
