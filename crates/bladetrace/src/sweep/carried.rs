//! What a root carries, for as long as it moves smoothly.

use glam::DAffine3;

use crate::animation::Excerpt;
use crate::shape::Ball;

#[derive(Clone, Copy)]
pub(crate) enum Carried<'a> {
    Rig(Excerpt<'a>),
    /// With the time that it was made for. It is never delayed or frozen.
    Product(&'a dyn Product, f64),
}

/// A transform that is the product of several spans, which `from` chooses.
pub(crate) trait Product {
    fn balls(&self, from: f64, inner: [Ball; 2], times: [f64; 2]) -> [Ball; 2];

    fn with_transform(&self, from: f64, work: &mut dyn FnMut(Transform, f64));
}

impl Carried<'_> {
    #[inline]
    pub(super) fn delay(&mut self, delay: f64) {
        match self {
            Self::Rig(excerpt) => excerpt.time += delay,
            Self::Product(..) => {}
        }
    }

    pub(super) fn frozen(self) -> Self {
        match self {
            Self::Rig(excerpt) => Self::Rig(excerpt.frozen()),
            Self::Product(..) => self,
        }
    }

    /// Balls that hold the bone's balls `inner` from one time to another.
    #[inline]
    pub(super) fn balls(&self, inner: [Ball; 2], times: [f64; 2]) -> [Ball; 2] {
        match self {
            Self::Rig(excerpt) => excerpt.balls(inner, times),
            Self::Product(product, from) => product.balls(*from, inner, times),
        }
    }

    /// Lends `work` the bone's transform, and a rate of turning that the excerpt's own length does not allow for.
    #[inline]
    pub(super) fn with_transform<T: Default>(
        &self,
        mut work: impl FnMut(Transform, f64) -> T,
    ) -> T {
        match self {
            Self::Rig(excerpt) => {
                let sampler = excerpt.sampler();
                let at: Transform = &|time, later, each| match *later {
                    [one] => each.copy_from_slice(&sampler.at(time, [one])),
                    _ => {
                        let filled = std::array::from_fn(|i| later[i.min(later.len() - 1)]);
                        each.copy_from_slice(
                            &sampler.at::<MAX_SAMPLES>(time, filled)[..later.len()],
                        );
                    }
                };
                work(at, sampler.turn_rate())
            }
            Self::Product(product, from) => {
                let mut result = T::default();
                product.with_transform(*from, &mut |at, turn_rate| result = work(at, turn_rate));
                result
            }
        }
    }
}

/// Given a time and up to [`MAX_SAMPLES`] numbers of seconds after it, it fills in as many transforms.
pub(crate) type Transform<'a> = &'a dyn Fn(f64, &[f64], &mut [DAffine3]);

/// Layers give this many moments for little more than the cost of one.
pub(crate) const MAX_SAMPLES: usize = 8;

/// What a transform gives, with identities after those.
pub(crate) fn samples(transform: Transform, time: f64, later: &[f64]) -> [DAffine3; MAX_SAMPLES] {
    let mut all = [DAffine3::IDENTITY; MAX_SAMPLES];
    transform(time, later, &mut all[..later.len()]);
    all
}
