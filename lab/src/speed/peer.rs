//! Our inputs in parry's terms.

use bladetrace::Shape;
use lab::reference::Rigid;
use parry3d::math::{Pose, Vector};
use parry3d::query::{self, SweepToiStatus, ToiProxy};
use parry3d::shape::{Capsule, ConvexPolyhedron};

use super::workload::TOLERANCE;

/// parry stops at an overlap of about this much, so it is within our tolerance too.
const SLOP: f32 = 0.5 * TOLERANCE as f32;

pub fn pose(pose: &Rigid) -> Pose {
    Pose::from_parts(pose.position.as_vec3(), pose.rotation.as_quat())
}

pub fn capsule(capsule: &bladetrace::Capsule) -> Capsule {
    Capsule::new(capsule.a().into(), capsule.b().into(), capsule.radius() as f32)
}

pub enum Solid {
    Capsule(Capsule),
    /// With its points, which are kept for good so that a proxy can borrow them, and its radius.
    Polytope(Box<ConvexPolyhedron>, &'static [Vector], f32),
}

impl Solid {
    pub fn of(shape: &Shape) -> Self {
        let points: Vec<Vector> = match shape {
            Shape::Capsule(shape) => return Self::Capsule(capsule(shape)),
            Shape::Sphere(shape) => {
                return Self::Capsule(Capsule::new(
                    shape.center().into(),
                    shape.center().into(),
                    shape.radius() as f32,
                ));
            }
            Shape::Cuboid(shape) => {
                let [center, half] = [shape.center(), shape.half_extents()].map(Vector::from);
                let sign = |corner: usize, bit: usize| if corner & bit == 0 { -1.0 } else { 1.0 };
                (0..8)
                    .map(|i| center + half * Vector::new(sign(i, 1), sign(i, 2), sign(i, 4)))
                    .collect()
            }
            Shape::Hull(hull) => hull.vertices().iter().map(|&vertex| vertex.into()).collect(),
            other => unreachable!("no workload has {other:?}"),
        };
        let hull = ConvexPolyhedron::from_convex_hull(&points).expect("a solid");
        let radius = if let Shape::Hull(hull) = shape { hull.radius() as f32 } else { 0.0 };
        Self::Polytope(Box::new(hull), points.leak(), radius)
    }

    pub fn shape(&self) -> &dyn parry3d::shape::Shape {
        match self {
            Self::Capsule(capsule) => capsule,
            Self::Polytope(hull, ..) => &**hull,
        }
    }

    /// The distance to another, or less where they are far apart. An overlap is negative.
    pub fn gap(&self, pose: &Pose, other: &Self, other_pose: &Pose) -> f64 {
        let rounding =
            |own: &Self| if let Self::Polytope(.., radius) = own { *radius } else { 0.0 };
        let [a, b] = [(self, pose), (other, other_pose)]
            .map(|(own, at)| own.shape().compute_bounding_sphere(at));
        let mut gap = a.center.distance(b.center) - a.radius - b.radius;
        if gap < 0.1 {
            let contact = query::contact(pose, self.shape(), other_pose, other.shape(), 0.5)
                .expect("convex shapes");
            gap = contact.map_or(0.5, |contact| contact.dist);
        }
        (gap - rounding(self) - rounding(other)).into()
    }

    pub fn proxy(&self) -> ToiProxy<'static> {
        match *self {
            Self::Capsule(Capsule { segment, radius }) => {
                ToiProxy::from_array([segment.a, segment.b], radius)
            }
            Self::Polytope(_, points, radius) => match <[Vector; 8]>::try_from(points) {
                Ok(corners) => ToiProxy::from_array(corners, radius),
                Err(_) => ToiProxy::from_points(points, radius),
            },
        }
    }
}

/// A turn about the pose's origin, which is the true pivot.
#[inline]
pub fn sweep([from, to]: &[Pose; 2]) -> query::Sweep {
    query::Sweep::from_poses(from, to, Vector::ZERO)
}

#[inline]
pub fn touches(a: (&ToiProxy, &query::Sweep), b: (&ToiProxy, &query::Sweep)) -> bool {
    query::sweep_time_of_impact(a.0, a.1, b.0, b.1, 1.0, SLOP).status != SweepToiStatus::Separated
}
