//! Our inputs in parry's terms.

use bladetrace::Shape;
use lab::reference::Rigid;
use parry3d::math::{Pose, Vector};
use parry3d::query::{self, SweepToiStatus, ToiProxy};
use parry3d::shape::{Capsule, Cuboid};

use super::workload::TOLERANCE;

/// parry stops at an overlap of about this much, so it is within our tolerance too.
const SLOP: f32 = 0.5 * TOLERANCE as f32;

pub fn pose(pose: &Rigid) -> Pose {
    Pose::from_parts(pose.position.as_vec3(), pose.rotation.as_quat())
}

pub fn capsule(capsule: &bladetrace::Capsule) -> Capsule {
    Capsule::new(capsule.a().into(), capsule.b().into(), capsule.radius() as f32)
}

/// The workloads have capsules, and boxes about their origins.
pub enum Solid {
    Capsule(Capsule),
    Cuboid(Cuboid),
}

impl Solid {
    pub fn of(shape: &Shape) -> Self {
        match shape {
            Shape::Capsule(shape) => Self::Capsule(capsule(shape)),
            Shape::Cuboid(shape) => Self::Cuboid(Cuboid::new(shape.half_extents().into())),
            other => unreachable!("no workload has {other:?}"),
        }
    }

    pub fn shape(&self) -> &dyn parry3d::shape::Shape {
        match self {
            Self::Capsule(capsule) => capsule,
            Self::Cuboid(cuboid) => cuboid,
        }
    }

    pub fn proxy(&self) -> ToiProxy<'static> {
        match self {
            Self::Capsule(Capsule { segment, radius }) => {
                ToiProxy::from_array([segment.a, segment.b], *radius)
            }
            Self::Cuboid(cuboid) => {
                let sign = |corner: usize, bit: usize| if corner & bit == 0 { -1.0 } else { 1.0 };
                let corner =
                    |i| cuboid.half_extents * Vector::new(sign(i, 1), sign(i, 2), sign(i, 4));
                ToiProxy::from_array::<8>(std::array::from_fn(corner), 0.0)
            }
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
