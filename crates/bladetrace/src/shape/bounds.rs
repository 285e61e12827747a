//! Volumes for rejecting pairs cheaply.

use glam::DVec3;

use super::sleeves::Sleeves;
use crate::math::{Real, V3};

/// A box along the world's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds {
    pub(crate) const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };
    pub(crate) const EVERYWHERE: Self = Self { min: DVec3::NEG_INFINITY, max: DVec3::INFINITY };

    #[inline]
    pub(crate) fn including(self, point: DVec3) -> Self {
        self.union(Self { min: point, max: point })
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub(crate) fn size(&self) -> f64 {
        (self.max - self.min).max_element()
    }

    #[inline]
    pub(crate) fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ball {
    pub center: DVec3,
    pub radius: f64,
}

impl Ball {
    #[inline]
    pub(crate) fn bounds(&self) -> Bounds {
        Bounds { min: self.center - self.radius, max: self.center + self.radius }
    }

    /// Holds both.
    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        let (way, length) = (other.center - self.center, self.center.distance(other.center));
        let radius =
            (0.5 * (self.radius + length + other.radius)).max(self.radius).max(other.radius);
        Self { center: self.center + way * ((radius - self.radius) / length).fraction(), radius }
    }

    /// How far it reaches from the origin.
    #[inline]
    pub(crate) fn reach(&self) -> f64 {
        self.center.length() + self.radius
    }
}

/// Two balls and all that lies between them. It fits a swinging blade far closer than a box does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sleeve(pub [Ball; 2]);

impl Sleeve {
    pub(crate) const EVERYWHERE: Self =
        Self([Ball { center: DVec3::ZERO, radius: f64::INFINITY }; 2]);

    #[inline]
    pub(crate) fn bounds(&self) -> Bounds {
        self.0[0].bounds().union(self.0[1].bounds())
    }

    /// Holds both.
    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self([0, 1].map(|i| self.0[i].union(other.0[i])))
    }

    /// Whether a plane was found with more than `margin` between the two. False proves nothing.
    #[inline]
    pub(crate) fn is_clear_of(&self, other: &Self, margin: f64) -> bool {
        Sleeves::all(0.0, self)
            .offset(V3::default(), margin)
            .are_clear_of(&Sleeves::all(0.0, other))
    }

    /// As [`Self::is_clear_of`], for a ball.
    #[inline]
    pub(crate) fn is_clear_of_ball(&self, ball: Ball) -> bool {
        let [a, a_end] = self.0;
        let (offset, along) = (a.center - ball.center, a_end.center - a.center);
        let normal = offset + along * (-offset.dot(along) / along.dot(along)).fraction();
        let length = normal.length();
        let lowest = (-a.radius * length).min(normal.dot(along) - a_end.radius * length);
        normal.dot(offset) + lowest > ball.radius * length
    }
}
