//! A bone under its root, for as long as it moves smoothly.

use glam::DAffine3;

use crate::shape::Ball;
use crate::{animation, track};

#[derive(Clone, Copy)]
pub(crate) enum Excerpt<'a> {
    Track(track::Excerpt<'a>),
    Rig(animation::Excerpt<'a>),
    /// With the time that it was made for. It is never delayed or frozen.
    Product(&'a dyn Product, f64),
}

/// A transform that is the product of several spans, which `from` chooses.
pub(crate) trait Product {
    fn balls(&self, from: f64, inner: [Ball; 2], times: [f64; 2]) -> [Ball; 2];

    fn with_transform(&self, from: f64, work: &mut dyn FnMut(Transform, f64));
}

impl Excerpt<'_> {
    #[inline]
    pub(super) fn delay(&mut self, delay: f64) {
        match self {
            Self::Track(excerpt) => excerpt.time += delay,
            Self::Rig(excerpt) => excerpt.time += delay,
            Self::Product(..) => {}
        }
    }

    pub(super) fn frozen(self) -> Self {
        match self {
            Self::Track(excerpt) => Self::Track(excerpt.frozen()),
            Self::Rig(excerpt) => Self::Rig(excerpt.frozen()),
            Self::Product(..) => self,
        }
    }

    /// Balls that hold the bone's balls `inner` from one time to another.
    #[inline]
    pub(super) fn balls(&self, inner: [Ball; 2], times: [f64; 2]) -> [Ball; 2] {
        match self {
            Self::Track(excerpt) => excerpt.balls(inner, times),
            Self::Rig(excerpt) => excerpt.balls(inner, times),
            Self::Product(product, from) => product.balls(*from, inner, times),
        }
    }

    /// Lends `work` the bone's transform, as a function of a time and the seconds after it, and a
    /// rate of turning that the excerpt's own length does not allow for.
    #[inline]
    pub(super) fn with_transform<T: Default>(
        &self,
        mut work: impl FnMut(Transform, f64) -> T,
    ) -> T {
        match self {
            Self::Track(excerpt) => work(&|time, later| excerpt.at(time, later), 0.0),
            Self::Rig(excerpt) => {
                let sampler = excerpt.sampler();
                work(&|time, later| sampler.at(time, later), sampler.turn_rate())
            }
            Self::Product(product, from) => {
                let mut result = T::default();
                product.with_transform(*from, &mut |at, turn_rate| result = work(at, turn_rate));
                result
            }
        }
    }
}

pub(crate) type Transform<'a> = &'a dyn Fn(f64, f64) -> DAffine3;
