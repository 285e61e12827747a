//! Where a fighter's middle is, and which way a shield faces.

use glam::{DAffine3, DVec3};

use super::view::View;
use crate::math::Affine;
use crate::shape::{Cage, Form};
use crate::sweep::Mover;
use crate::world::terms::Role;

impl View<'_> {
    fn placed(&self, time: f64) -> Cage {
        self.cage().transformed(&self.transform_at(time))
    }

    pub(crate) fn center_at(&self, time: f64) -> DVec3 {
        self.placed(time).ball().center
    }

    /// Whether it is scaled to nothing where it is `now`, and is not just beginning to grow.
    pub(crate) fn is_nothing(&self, now: &DAffine3, time: f64) -> bool {
        let is_point = |own| Affine::of(own).stretch() < 1e-9;
        self.body.id.is_some() && is_point(*now) && is_point(self.transform_at(time + 1e-6))
    }

    /// The middle of its body's hurtboxes, or else the root. A free collider has only its own.
    pub(crate) fn middle(&self, time: f64) -> DVec3 {
        if self.body.id.is_none() {
            return self.center_at(time);
        }
        let hurtboxes = self.body.members.iter().filter(|member| member.role() == Role::Hurtbox);
        // The largest few stand for the rest, which are hands and feet.
        let mut largest: Vec<_> = hurtboxes
            .map(|member| (member.collider.get_shape().cage().ball().radius, member))
            .collect();
        largest.sort_by(|a, b| b.0.total_cmp(&a.0));
        largest.truncate(4);
        let centers = largest.iter().map(|&(_, member)| self.of(member).center_at(time));
        match largest.len() {
            0 => self.span_at(time).leg.pose_at(time).position.glam(),
            count => centers.sum::<DVec3>() / count as f64,
        }
    }

    /// Whether an attack is within this blocker's [arc](crate::Collider::arc). `way` leads towards the attacker,
    /// given the middles of the carrier and of the blocker.
    pub(crate) fn faces(&self, time: f64, way: impl FnOnce(DVec3, DVec3) -> DVec3) -> bool {
        let arc = self.collider().get_arc();
        if self.body.id.is_none() || arc >= std::f64::consts::TAU {
            return true;
        }
        let (shield, carrier) = (self.placed(time), self.middle(time));
        let Some(facing) = facing(&shield, carrier) else { return arc > 0.0 };
        let way = way(carrier, shield.ball().center);
        arc > 0.0 && facing.dot(way) >= libm::cos(0.5 * arc) * way.length()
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
