//! Contacts that a player would not count: through a wall, on the way out of one, or on a shield's back.

use glam::{DAffine3, DVec3};

use super::sides::Sides;
use crate::math::{Affine, Pose};
use crate::motion::Leg;
use crate::shape::{Cage, Capsule, Form, Shape};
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
            _ if both.any(|(view, own)| is_nothing(view, own, time)) => Some(Waiver::Vanished),
            Role::Hurtbox => self.obstacle(found).map(Waiver::Obstructed),
            Role::Blocker if !self.is_faced(time) => Some(Waiver::Aside),
            Role::Blocker if !target.get_dormant() && self.is_leaving(found, &transforms[0]) => {
                Some(Waiver::Leaving)
            }
            _ => None,
        }
    }

    /// Where the attack comes from, in the place in which targets are searched.
    fn attacker(&self, time: f64) -> DVec3 {
        let weapon = self.stage.view(self.part.id);
        let point = match self.swing().rules.line_from {
            Some(id) => placed(self.stage.view(id), time).ball().center,
            None => middle(weapon, time),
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
        let arc = self.target.collider().get_arc();
        if self.target.body.id.is_none() || arc >= std::f64::consts::TAU {
            return true;
        }
        let (shield, carrier) = (placed(self.target, time), middle(self.target, time));
        let Some(facing) = facing(&shield, carrier) else { return arc > 0.0 };
        // A missile has no attacker but itself, which is at the shield and so always before its carrier.
        let is_wielded = self.swing().rules.line_from.is_some()
            || self.stage.view(self.part.id).body.id.is_some();
        let way = self.attacker(time) - if is_wielded { carrier } else { shield.ball().center };
        arc > 0.0 && facing.dot(way) >= libm::cos(0.5 * arc) * way.length()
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

fn transform(view: View, time: f64) -> DAffine3 {
    view.loose_span_at(time).transform_at(time)
}

fn placed(view: View, time: f64) -> Cage {
    view.cage().transformed(&transform(view, time))
}

/// Whether it is scaled to nothing, and is not just beginning to grow.
fn is_nothing(view: View, now: &DAffine3, time: f64) -> bool {
    let is_point = |own| Affine::of(own).stretch() < 1e-9;
    view.body.id.is_some() && is_point(*now) && is_point(transform(view, time + 1e-6))
}

/// The middle of a body's hurtboxes, or else its root. A free collider has only its own.
fn middle(view: View, time: f64) -> DVec3 {
    if view.body.id.is_none() {
        return placed(view, time).ball().center;
    }
    let hurtboxes = view.body.members.iter().filter(|member| member.role() == Role::Hurtbox);
    // The largest few stand for the rest, which are hands and feet.
    let mut largest: Vec<_> = hurtboxes
        .map(|member| (member.collider.get_shape().cage().ball().radius, member))
        .collect();
    largest.sort_by(|a, b| b.0.total_cmp(&a.0));
    largest.truncate(4);
    let centers = largest.iter().map(|&(_, member)| placed(view.of(member), time).ball().center);
    match largest.len() {
        0 => view.span_at(time).leg.pose_at(time).position.glam(),
        count => centers.sum::<DVec3>() / count as f64,
    }
}

/// The unit direction in which a shield faces, unless it holds its carrier's middle.
fn facing(shield: &Cage, carrier: DVec3) -> Option<DVec3> {
    let (out, [_, x, y, z]) = (shield.ball().center - carrier, shield.vectors);
    let nearest = shield.point(shield.fractions(carrier).clamp(DVec3::ZERO, DVec3::ONE));
    if nearest.distance(carrier) <= shield.radius + 1e-9 * out.length() {
        return None;
    }
    let mut edges = [x, y, z];
    edges.sort_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    let is_flat = shield.form == Form::Block && edges[0].length() < 0.6 * edges[1].length();
    let (normal, out) = (edges[1].cross(edges[2]).normalize_or_zero(), out.try_normalize()?);
    // A blade that parries is flat too, but may be held edge on.
    let lean = normal.dot(out);
    Some(if is_flat && lean.abs() > 0.3 { normal * lean.signum() } else { out })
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
