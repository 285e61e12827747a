//! When a layer shows at a bone: it has a weight, and no higher slot has taken the limb over.

use smallvec::SmallVec;

use super::playing::Playing;
use super::skeleton::Skeleton;
use super::stack::Stack;
use crate::motion::NEVER;

impl Stack {
    /// The first stretch from `time` on in which one of its layers shows at a bone or, with none, at any.
    /// With no skeleton, it is never covered.
    pub(crate) fn shown_from(
        &self,
        layer: &Playing,
        at: Option<(&Skeleton, Option<usize>)>,
        time: f64,
    ) -> [f64; 2] {
        let higher = &self.layers[self.layers.partition_point(|other| other.slot <= layer.slot)..];
        let covers = |other: &Playing| {
            at.is_some_and(|(skeleton, bone)| other.can_cover(layer, skeleton, bone))
        };
        let mut shown = layer.weighted_from(time);
        if !higher.iter().any(covers) {
            return shown;
        }
        let is_covered = |time: f64| {
            self.slots(time)
                .filter(|slot| slot[0].slot > layer.slot && slot[0].has_faded_in(time))
                .any(|slot| {
                    slot.iter()
                        .filter(|own| own.since <= time)
                        .all(|own| own.is_full(time) && covers(own))
                })
        };
        // Nothing changes between two of these.
        let mut edges: SmallVec<[f64; 8]> =
            higher.iter().flat_map(Playing::edges).chain([NEVER]).collect();
        edges.sort_by(f64::total_cmp);
        let mut start = shown[0];
        for end in edges {
            if end <= start {
                continue;
            } else if !is_covered(start + 0.5 * (end - start).min(1.0)) {
                start = end;
            } else if start > shown[0] {
                return [shown[0], start.min(shown[1])];
            } else {
                shown = layer.weighted_from(end);
                start = shown[0];
            }
        }
        shown
    }
}

impl Playing {
    /// Whether it replaces the nearer half of the bones through which a lower layer moves a bone. So a
    /// layer from the spine up covers a sword, and one that closes the hand does not.
    /// With no bone, it must replace all that the lower one moves.
    fn can_cover(&self, lower: &Self, skeleton: &Skeleton, bone: Option<usize>) -> bool {
        let (is_moved, is_replaced) =
            (|own: &usize| lower.factor(*own) > 0.0, |own| self.factor(own) == 1.0);
        let moved = |bone| skeleton.lineage(bone).filter(is_moved);
        self.replacing().is_some()
            && match bone {
                Some(bone) => moved(bone).take(moved(bone).count().div_ceil(2)).all(is_replaced),
                None => {
                    self.mask.is_none()
                        || (0..skeleton.bones().len()).filter(is_moved).all(is_replaced)
                }
            }
    }

    fn is_full(&self, time: f64) -> bool {
        self.weight.line(time) == [1.0, 0.0]
            && self.clips().is_some_and(|clips| clips.remainder(time) == [1.0, 0.0])
    }

    fn edges(&self) -> impl Iterator<Item = f64> {
        let own = [self.since, self.since + self.fade_in].into_iter();
        own.chain(self.weight.key_times().iter().copied())
            .chain(self.clips().and_then(|clips| clips.fades_at()))
    }
}
