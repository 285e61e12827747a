//! The recorded past, for pictures of why a swing went as it did.

use glam::DAffine3;

use super::world::World;
use crate::error::Error;
use crate::math::{Affine, Vec3};
use crate::sweep::{Mover, closest_approach};
use crate::world::step::Wielded;
use crate::world::store::View;
use crate::world::terms::{BodyId, ColliderId, Recollection, Role, SwingId};

/// A target as one swing meets it at one time.
struct Sight<'a> {
    target: View<'a>,
    frame: Option<View<'a>>,
    delay: f64,
}

impl Sight<'_> {
    /// From where the target was to where the swing's view frame has carried that place.
    fn forward(&self, time: f64) -> DAffine3 {
        let at = |view: View| view.span_at(time).transform_at(time);
        self.frame.map_or(DAffine3::IDENTITY, |now| at(now) * at(now.delayed(self.delay)).inverse())
    }
}

impl World {
    /// How a collider stood at a [recorded](super::WorldBuilder::record) time, even if it has been
    /// removed since. With a swing, it is as that swing met it, under its view delay and frame.
    pub fn recall(
        &self,
        id: ColliderId,
        time: f64,
        seen_by: Option<SwingId>,
    ) -> Result<Recollection, Error> {
        let sight = self.sight(id, time, seen_by)?;
        let span = sight.target.span_at(time);
        let is_gone = self.store.locate(id).is_err()
            && self.removal(id).is_some_and(|(removed, _)| removed <= time);
        let then = time - sight.delay;
        let stack = sight.target.body.rig.stacks.at(then.max(self.store.times().began)).0;
        Ok(Recollection {
            transform: Affine::of(sight.forward(time) * span.transform_at(time)),
            is_enabled: span.is_present && !is_gone,
            delay: sight.delay,
            hit_stop: stack.map_or(0.0, |stack| (stack.clock.held_until() - then).max(0.0)),
        })
    }

    /// The points of a swing's weapon and of a target that were nearest at a recorded time, such as
    /// that of an [explanation](Self::explain). They are one point if the two touched.
    pub fn closest_points(
        &self,
        swing: SwingId,
        target: ColliderId,
        time: f64,
    ) -> Result<[Vec3; 2], Error> {
        let record = self.record_of(swing)?;
        let sight = self.sight(target, time, Some(swing))?;
        let parts = record.rules.all_parts(record.weapon).filter_map(|id| self.recorded(id));
        let approaches = parts.filter_map(|part| {
            let part = Wielded::new(part.even_if_disabled(), sight.frame, sight.delay);
            let (part, target) = (
                part.against(sight.target.collider(), &record.rules),
                sight.target.even_if_disabled(),
            );
            let found = closest_approach(&part, &target, [time; 2], self.settings.tolerance);
            Some((found.distance, found.contact?))
        });
        let (distance, contact) =
            approaches.min_by(|a, b| a.0.total_cmp(&b.0)).ok_or(Error::NotRecorded)?;
        let points = [contact.point + contact.normal * distance, contact.point];
        Ok(points.map(|point| Vec3::of(sight.forward(time).transform_point3(point.glam()))))
    }

    /// Each slot that a body played in at a recorded time, with the weight of its newest layer.
    pub fn recall_layers(&self, body: BodyId, time: f64) -> Result<Vec<(u32, f64)>, Error> {
        let (rig, time) =
            (&self.store.body(self.store.slot(body)?).rig, self.check_remembered(time)?);
        let stack = rig.stacks.at(time.max(self.store.times().began)).0;
        Ok(stack.map_or_else(Vec::new, |stack| stack.weights(stack.clock.reading_at(time))))
    }

    fn sight(&self, id: ColliderId, time: f64, swing: Option<SwingId>) -> Result<Sight<'_>, Error> {
        self.check_remembered(time)?;
        let target = self.recorded(id).ok_or(Error::StaleCollider)?;
        let record = swing.map(|swing| self.record_of(swing));
        let record = record.transpose()?.filter(|_| is_rewound(&target));
        let delay = record.map_or(0.0, |record| record.delay_at(time).0);
        let frame = record.and_then(|record| self.recorded(record.rules.view_frame?));
        Ok(Sight { target: target.delayed(delay), frame: frame.filter(|_| delay > 0.0), delay })
    }
}

/// Weapons clash in the present, unless they ask to be met where they were.
pub(super) fn is_rewound(target: &View) -> bool {
    target.collider().get_role() != Role::Weapon || target.collider().get_present_state()
}
