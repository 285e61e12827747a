//! Small, loose boxes: all that a step reads of a body far from any swing.

use glam::{DVec3, Vec3A, Vec4};

use crate::shape::{Bounds, Sleeve};

/// [`Bounds`] in f32, rounded outwards, whose edges and corners may be round.
///
/// It holds the lowest corner and the negated highest, each followed by the radius of those edges.
/// So a union is a minimum.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent([Vec4; 2]);

/// More than the relative error of a few roundings to f32.
const ROUNDING: f32 = 1e-6;

impl Extent {
    pub(crate) const EMPTY: Self = Self([Vec4::splat(1e30); 2]);

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn around(Bounds { min, max }: &Bounds) -> Self {
        Self([lowered(*min), lowered(-*max)])
    }

    /// It allows for a few roundings in both numbers.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn of_ball(center: Vec3A, radius: f32) -> Self {
        let (center, radius) =
            (Vec4::from((center, 0.0)), Vec4::splat(radius).min(Vec4::splat(1e30)));
        let half = radius * Vec4::new(1.0, 1.0, 1.0, -1.0) + ROUNDING * (radius + center.abs());
        Self([center - half, -center - half])
    }

    /// The lowest corner and the highest.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn corners(&self) -> [Vec3A; 2] {
        [Vec3A::from_vec4(self.0[0]), -Vec3A::from_vec4(self.0[1])]
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn union(self, Self([low, high]): Self) -> Self {
        Self([self.0[0].min(low), self.0[1].min(high)])
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        Vec3A::from_vec4((self.0[0] + other.0[1]).max(other.0[0] + self.0[1]))
            .cmple(Vec3A::ZERO)
            .all()
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn longest_side(&self) -> f32 {
        let [low, high] = self.corners();
        (high - low).max(Vec3A::ZERO).max_element()
    }

    /// Whether a plane was found between the two. False proves nothing.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn is_clear_of(&self, capsule: &LooseCapsule) -> bool {
        let ([low, high], radius) = (self.corners(), self.0[0].w);
        let offset = capsule.start - 0.5 * (low + high);
        let normal =
            offset - capsule.way * (offset.dot(capsule.way) * capsule.per_square).clamp(-1.0, 0.0);
        let height = normal.dot(offset) + normal.dot(capsule.way).min(0.0);
        let room = height - normal.abs().dot(0.5 * (high - low) - radius);
        room > (radius + capsule.radius) * normal.length()
    }
}

#[cfg_attr(not(unoptimized), inline(always))]
fn lowered(corner: DVec3) -> Vec4 {
    let low = corner.extend(0.0).as_vec4().max(Vec4::splat(-1e30)).min(Vec4::splat(1e30));
    low - ROUNDING * low.abs()
}

/// A capsule in f32 around a sleeve.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LooseCapsule {
    start: Vec3A,
    way: Vec3A,
    per_square: f32,
    radius: f32,
}

impl LooseCapsule {
    pub(crate) fn around(Sleeve([a, b]): &Sleeve) -> Self {
        let (start, way) = (a.center.as_vec3a(), (b.center - a.center).as_vec3a());
        let radius = a.radius.max(b.radius) as f32;
        let radius = radius + ROUNDING * (radius + (start.abs() + way.abs()).element_sum());
        Self { start, way, per_square: way.length_squared().max(1e-30).recip(), radius }
    }
}
