//! What a clip does to one bone.

use std::sync::Arc;

use super::cursor::Cursor;
use super::curve::{Curve, Interpolation};
use super::joint::Joint;
use crate::error::Error;
use crate::math::{Quat, Vec3};

/// What a [`Channel`] can key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    /// A bone's position.
    Translation,
    /// Its rotation.
    Rotation,
    /// Its scale.
    Scale,
}

/// The keys of one property of one bone, in its parent's space.
///
/// Times are in seconds and in order. The first and last values hold outside them, and two keys at
/// one time make a jump. Channels that are given the same `Arc` of times share it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Channel {
    pub(crate) bone: usize,
    pub(crate) curves: Curves,
}

impl Channel {
    /// Keys the position of the bone with this number.
    pub fn translation(
        bone: usize,
        interpolation: Interpolation,
        times: impl Into<Arc<[f64]>>,
        values: impl IntoIterator<Item: Into<Vec3>>,
    ) -> Result<Self, Error> {
        let curve = Curve::new("a translation", interpolation, times.into(), vectors(values))?;
        Ok(Self { bone, curves: Curves { translation: Some(curve), ..Curves::default() } })
    }

    /// Keys its rotation. Values need not be units.
    pub fn rotation(
        bone: usize,
        interpolation: Interpolation,
        times: impl Into<Arc<[f64]>>,
        values: impl IntoIterator<Item: Into<Quat>>,
    ) -> Result<Self, Error> {
        let values = values.into_iter().map(|value| value.into().to_array()).collect();
        let curve = Curve::new("a rotation", interpolation, times.into(), values)?;
        Ok(Self { bone, curves: Curves { rotation: Some(curve), ..Curves::default() } })
    }

    /// Keys its scale. One that changes its sign from a key to the next is a mirror: it holds, and then jumps.
    pub fn scale(
        bone: usize,
        interpolation: Interpolation,
        times: impl Into<Arc<[f64]>>,
        values: impl IntoIterator<Item: Into<Vec3>>,
    ) -> Result<Self, Error> {
        let mut channel = Self::scale_through_zero(bone, interpolation, times, values)?;
        channel.curves.scale = channel.curves.scale.map(Curve::with_mirrors_held).transpose()?;
        Ok(channel)
    }

    /// For the factors of a motion that is known to be smooth.
    pub(crate) fn scale_through_zero(
        bone: usize,
        interpolation: Interpolation,
        times: impl Into<Arc<[f64]>>,
        values: impl IntoIterator<Item: Into<Vec3>>,
    ) -> Result<Self, Error> {
        let curve = Curve::new("a scale", interpolation, times.into(), vectors(values))?;
        Ok(Self { bone, curves: Curves { scale: Some(curve), ..Curves::default() } })
    }

    /// The bone and a bound on its scale, if that is what is keyed. It is for the file readers.
    #[doc(hidden)]
    pub fn largest_scale(&self) -> Option<(usize, f64)> {
        let range = self.curves.scale.as_ref()?.range();
        Some((self.bone, range.as_flattened().iter().fold(0.0, |most, x| x.abs().max(most))))
    }
}

fn vectors(values: impl IntoIterator<Item: Into<Vec3>>) -> Vec<[f64; 3]> {
    values.into_iter().map(|value| value.into().to_array()).collect()
}

/// A bone's channels. A property with none keeps its rest value.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Curves {
    pub translation: Option<Curve<3>>,
    pub rotation: Option<Curve<4>>,
    pub scale: Option<Curve<3>>,
}

impl Curves {
    /// These, with `earlier` for what they lack.
    pub(super) fn or(self, earlier: Self) -> Self {
        Self {
            translation: self.translation.or(earlier.translation),
            rotation: self.rotation.or(earlier.rotation),
            scale: self.scale.or(earlier.scale),
        }
    }

    /// Whether it has a translation, a rotation and a scale.
    #[inline]
    pub(super) fn properties(&self) -> [bool; 3] {
        [self.translation.is_some(), self.rotation.is_some(), self.scale.is_some()]
    }

    #[inline]
    pub(super) fn joint(&self, rest: &Joint, cursor: Cursor) -> Joint {
        Joint {
            translation: self
                .translation
                .as_ref()
                .map_or(rest.translation, |c| c.vector_at(cursor)),
            rotation: self.rotation.as_ref().map_or(rest.rotation, |c| c.rotation_at(cursor)),
            scale: self.scale.as_ref().map_or(rest.scale, |c| c.vector_at(cursor)),
        }
    }

    /// Of each [`Property`]. One that never changes has none.
    pub(super) fn key_times(&self) -> [&[f64]; 3] {
        let [moves, grows] =
            [&self.translation, &self.scale].map(|own| own.as_ref().map(Curve::key_times));
        [moves, self.rotation.as_ref().map(Curve::key_times), grows].map(Option::unwrap_or_default)
    }

    pub(super) fn jump_times(&self) -> impl Iterator<Item = f64> {
        let turns = self.rotation.iter().flat_map(Curve::jump_times);
        self.vectors().flat_map(Curve::jump_times).chain(turns)
    }

    fn vectors(&self) -> impl Iterator<Item = &Curve<3>> {
        self.translation.iter().chain(&self.scale)
    }
}
