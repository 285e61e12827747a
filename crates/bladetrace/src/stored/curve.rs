//! Keyed values, as they are stored.

use std::sync::Arc;

use super::codec::{Reader, Stored, Writer, stored};
use crate::animation::{Curve, Interpolation, Level};
use crate::error::Error;

pub(super) fn corrupt(cause: &'static str) -> Error {
    Error::Corrupt { what: "animation", cause }
}

/// A list that is stored in f32 where that loses nothing.
pub(super) struct Numbers(pub Arc<[f64]>);

impl Stored for Numbers {
    fn write(&self, out: &mut Writer) {
        let singles = Vec::from_iter(self.0.iter().map(|&x| x as f32));
        match singles.iter().map(|&x| f64::from(x)).eq(self.0.iter().copied()) {
            true => out.plain(&(false, singles)),
            false => out.plain(&(true, &*self.0)),
        }
    }

    fn read(input: &mut Reader) -> Result<Self, Error> {
        Ok(Self(match input.take()? {
            false => input.plain::<Vec<f32>>()?.into_iter().map(f64::from).collect(),
            true => input.plain::<Vec<f64>>()?.into(),
        }))
    }
}

stored!(enum Interpolation { 0 Step, 1 Linear, 2 Cubic });

/// A curve without its times.
pub(super) type Values = (Interpolation, Numbers);

pub(super) fn values<const N: usize>(curve: &Curve<N>) -> Values {
    let (interpolation, _, values) = curve.parts();
    (interpolation, Numbers(values.as_flattened().into()))
}

pub(super) fn curve<const N: usize>(
    times: Arc<[f64]>,
    (interpolation, values): Values,
) -> Result<Curve<N>, Error> {
    let (keys, []) = values.0.as_chunks() else { return Err(corrupt("a key is cut short")) };
    Curve::new("a stored curve", interpolation, times, keys.to_vec())
}

/// By itself, a curve is a linear one.
impl<const N: usize> Stored for Curve<N> {
    fn write(&self, out: &mut Writer) {
        out.put(&Numbers(self.parts().1.clone())).put(&values(self).1);
    }

    fn read(input: &mut Reader) -> Result<Self, Error> {
        curve(input.take::<Numbers>()?.0, (Interpolation::Linear, input.take()?))
    }
}

impl Stored for Level {
    fn write(&self, out: &mut Writer) {
        match self {
            Self::Steady(value) => out.put(&[0.0, *value].map(|x| Numbers([x].into()))),
            Self::Keyed(curve) => out.put(&**curve),
        };
    }

    fn read(input: &mut Reader) -> Result<Self, Error> {
        input.take::<Curve<1>>().map(Self::from)
    }
}
