//! A question about a world as it stands.

use super::collider::{Collider, Role, StoppedBy};
use super::event::Party;
use super::ids::{BodyId, ColliderId};
use crate::math::{Pose, Vec3};
use crate::shape::{Shape, Sphere};

/// A ray, a cast shape or an area, for [`World::probe`](crate::World::probe). It meets hurtboxes and blockers
/// as a swing would, and takes no time.
#[doc(alias("raycast", "shapecast", "trace", "hitscan"))]
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Probe {
    /// Its shape and its filters.
    pub(crate) collider: Collider,
    pub(crate) from: Pose,
    /// An area has none.
    pub(crate) to: Option<Vec3>,
    pub(crate) by: Option<BodyId>,
    pub(crate) view_delay: Option<f64>,
    pub(crate) view_frame: Option<ColliderId>,
    pub(crate) max_hits: Option<u32>,
    pub(crate) through_blockers: bool,
    pub(crate) line_from: Option<Vec3>,
    pub(crate) ignored: Vec<ColliderId>,
}

impl Probe {
    /// A line between two points. It gives the nearest first, and ends at a blocker.
    pub fn ray(from: impl Into<Vec3>, to: impl Into<Vec3>) -> Self {
        Self::cast(Sphere::POINT, Pose::at(from), to)
    }

    /// As a [ray](Self::ray), with a shape that moves in a straight line, unturned.
    pub fn cast(shape: impl Into<Shape>, from: Pose, to: impl Into<Vec3>) -> Self {
        Self { to: Some(to.into()), ..Self::overlap(shape, from) }
    }

    /// An area. It gives each owner's hurtbox of highest [priority](Collider::priority), those nearest to its
    /// centre first. Blockers count only for a [clear line](Self::line_from).
    pub fn overlap(shape: impl Into<Shape>, at: Pose) -> Self {
        Self {
            collider: Collider::weapon(shape),
            from: at,
            to: None,
            by: None,
            view_delay: None,
            view_frame: None,
            max_hits: None,
            through_blockers: false,
            line_from: None,
            ignored: Vec::new(),
        }
    }

    /// Who asks. It takes that body's owner, team and [view delay](crate::World::set_view_delay), unless it has its own.
    pub fn by(self, body: BodyId) -> Self {
        Self { by: Some(body), ..self }
    }

    /// It passes through this owner.
    pub fn owner(self, owner: impl Into<Option<u64>>) -> Self {
        Self { collider: self.collider.owner(owner), ..self }
    }

    /// It passes through this team.
    pub fn team(self, team: impl Into<Option<u32>>) -> Self {
        Self { collider: self.collider.team(team), ..self }
    }

    /// As [`Collider::layers`].
    pub fn layers(self, layers: u32) -> Self {
        Self { collider: self.collider.layers(layers), ..self }
    }

    /// As [`Collider::meets`].
    pub fn meets(self, meets: u32) -> Self {
        Self { collider: self.collider.meets(meets), ..self }
    }

    /// Which blockers it meets, also on a clear line; all by default.
    pub fn stopped_by(self, stopped_by: StoppedBy) -> Self {
        Self { collider: self.collider.stopped_by(stopped_by), ..self }
    }

    /// As [`Swing::view_delay`](crate::Swing::view_delay).
    pub fn view_delay(self, seconds: f64) -> Self {
        Self { view_delay: Some(seconds), ..self }
    }

    /// As [`Swing::view_frame`](crate::Swing::view_frame).
    pub fn view_frame(self, frame: impl Into<Option<ColliderId>>) -> Self {
        Self { view_frame: frame.into(), ..self }
    }

    /// It ends after so many hurtboxes. With 1, a ray looks no farther than its first touch.
    pub fn max_hits(self, hits: impl Into<Option<u32>>) -> Self {
        Self { max_hits: hits.into(), ..self }
    }

    /// Whether a ray or a cast carries on through blockers. Each is reported once.
    pub fn through_blockers(self, carries_on: bool) -> Self {
        Self { through_blockers: carries_on, ..self }
    }

    /// Counts a hurtbox only if no blocker lies between this point and its centre. The point may be on the floor.
    pub fn line_from(self, point: impl Into<Vec3>) -> Self {
        Self { line_from: Some(point.into()), ..self }
    }

    /// What to pass through. A hurtbox stands for its whole owner.
    pub fn ignored(self, targets: impl IntoIterator<Item = ColliderId>) -> Self {
        Self { ignored: targets.into_iter().collect(), ..self }
    }
}

/// What a [`Probe`] met. Under a view delay, the place is that of the past target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Touch {
    /// The collider.
    pub target: Party,
    /// Whether that is a hurtbox or a blocker.
    pub role: Role,
    /// How far a ray or a cast had gone. For an area, how far the hurtbox's surface is from its centre.
    pub distance: f64,
    /// Where, on the target's surface.
    pub point: Vec3,
    /// The target's unit outward normal there.
    pub normal: Vec3,
    /// The point in the space of the target's shape.
    pub local_point: Vec3,
    /// As [`Contact::triangle`](crate::Contact::triangle).
    pub triangle: Option<u32>,
    /// As [`Contact::target_shape`](crate::Contact::target_shape).
    pub target_shape: u16,
    /// As [`Strike::is_parry`](crate::Strike::is_parry).
    pub is_parry: bool,
}
