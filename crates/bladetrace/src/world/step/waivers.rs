//! Contacts that a player would not count: through a wall, on the way out of one, on a shield's back,
//! too slow, or still inside from the last hit.

use glam::{DAffine3, DVec3};

use super::sides::Sides;
use super::wielded::Wielded;
use crate::math::Pose;
use crate::motion::{Leg, instant_at};
use crate::shape::{Capsule, Shape};
use crate::sweep::{Contact, Mover, Outcome, Span, first_contact};
use crate::world::store::View;
use crate::world::swings::Waiver;
use crate::world::terms::{ColliderId, Role};

/// A weapon leaves a blocker if it parts from it by this many tolerances a second. Less may be a fit's error.
const LEAVING: f64 = 50.0;

impl Sides<'_> {
    /// Why a contact that was found does not count for now, if it does not. The two are so placed then.
    pub(super) fn waiver(&self, found: &Contact, transforms: &[DAffine3; 2]) -> Option<Waiver> {
        let (target, time) = (self.target.collider(), found.time.max(self.pair.doubt[0]));
        let mut both = [self.stage.view(self.part.id), self.target].into_iter().zip(transforms);
        match target.get_role() {
            _ if both.any(|(view, own)| view.is_nothing(own, time)) => Some(Waiver::Vanished),
            Role::Hurtbox if self.looks_inside(found.time) => Some(Waiver::Inside),
            Role::Hurtbox if self.is_slow(found, time) => Some(Waiver::Slow),
            Role::Hurtbox => self.obstacle(found).map(Waiver::Obstructed),
            Role::Blocker if !self.is_faced(time) => Some(Waiver::Aside),
            Role::Blocker
                if !target.get_dormant()
                    && self.is_leaving(found, &transforms[0])
                    && !self.target.is_parrying(time) =>
            {
                Some(Waiver::Leaving)
            }
            _ => None,
        }
    }

    /// It goes by the motions themselves. The contact's own velocity is a fit's, which differs a little with the steps.
    fn is_slow(&self, found: &Contact, time: f64) -> bool {
        let (point, least) = (found.point.glam(), self.swing().rules.min_speed);
        let velocity = |mover: &Wielded| {
            let span = mover.span_at(time);
            let later = span.end.min(time + 1000.0 * instant_at(time));
            let local = span.transform_at(time).inverse().transform_point3(point);
            (span.transform_at(later).transform_point3(local) - point) / (later - time)
        };
        least > 0.0 && {
            let [weapon, target] = self.movers().each_ref().map(velocity);
            let own = Some(weapon - target).filter(|own| own.is_finite());
            own.unwrap_or(found.relative_velocity.glam()).length() < least
        }
    }

    /// Where the attack comes from, in the place in which targets are searched.
    fn attacker(&self, time: f64) -> DVec3 {
        let weapon = self.stage.view(self.part.id);
        let point = match self.swing().rules.line_from {
            Some(id) => self.stage.view(id).center_at(time),
            None => weapon.middle(time),
        };
        self.part.wielded(self.stage).back(time).transform_point3(point)
    }

    /// Whether the weapon is coming out of the blocker, on the side on which it and its attacker are.
    fn is_leaving(&self, found: &Contact, weapon: &DAffine3) -> bool {
        let center = weapon.transform_point3(self.stage.view(self.part.id).cage().ball().center);
        let is_before = |point: DVec3| (point - found.point.glam()).dot(found.normal.glam()) > 0.0;
        found.closing_speed < -LEAVING * self.stage.settings.tolerance.get()
            && is_before(center)
            && is_before(self.attacker(found.time))
    }

    /// Whether the attacker is within the blocker's [arc](crate::Collider::arc).
    fn is_faced(&self, time: f64) -> bool {
        // A missile has no attacker but itself, which is at the shield and so always before its carrier.
        let is_wielded = self.swing().rules.line_from.is_some()
            || self.stage.view(self.part.id).body.id.is_some();
        self.target.faces(time, |carrier, shield| {
            self.attacker(time) - if is_wielded { carrier } else { shield }
        })
    }

    /// A blocker between the attacker and the weapon's touching point. Without `line_from`, only those
    /// count that the swing was let out of.
    fn obstacle(&self, found: &Contact) -> Option<ColliderId> {
        let (Self { stage, candidates, part, .. }, swing, time) = (self, self.swing(), found.time);
        let has_line = swing.rules.line_from.is_some();
        if !has_line && swing.left.is_empty() {
            return None;
        }
        let to = (found.point - found.normal * found.depth).glam();
        let line = Line(Capsule::line(self.attacker(time), to).into());
        let near = candidates.pairs_of(self.pair.part as usize).filter(|_| has_line);
        let blockers =
            near.map(|pair| candidates.pairs[pair].target).chain(swing.left.iter().copied());
        let is_in_the_way = |other: &View| {
            other.member.role() == Role::Blocker
                && first_contact(
                    &line,
                    &other.delayed(part.delay),
                    [time; 2],
                    stage.settings.tolerance,
                ) != Outcome::Miss
        };
        blockers
            .filter_map(|id| stage.store.view(id).ok())
            .filter(is_in_the_way)
            .map(|own| own.member.id)
            .min()
    }
}

struct Line(Shape);

impl Mover for Line {
    fn shape(&self) -> &Shape {
        &self.0
    }

    fn span_at(&self, _: f64) -> Span<'_> {
        Span::new(Leg::held(Pose::IDENTITY), f64::INFINITY)
    }
}
