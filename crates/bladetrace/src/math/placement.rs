//! Transforms at some instants, with [slack](super::moving).

use glam::{DAffine3, DMat3, DVec3};

use super::affine::lengthening;
use super::instants::{Eight, Instants};
use super::moving::{Rotation, Vector};
use super::real::V3;

/// A matrix. Its slack is how far the tip of a unit vector can be from where this puts it.
#[derive(Clone, Copy)]
pub(crate) struct Axes<R> {
    pub columns: [V3<R>; 3],
    /// The most that it lengthens anything.
    pub size: R,
    pub slack: R,
}

impl<R: Instants> Axes<R> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn even(like: R, scale: f64) -> Self {
        let (zero, own) = (like.constant(0.0), like.all(scale));
        let columns = [V3(own, zero, zero), V3(zero, own, zero), V3(zero, zero, own)];
        Self { columns, size: own.abs(), slack: own.abs().times(R::ERROR) }
    }

    /// Any matrix on the line between two.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn around(like: R, [from, to]: &[DMat3; 2]) -> Self {
        let DMat3 { x_axis, y_axis, z_axis } = (*from + *to) * 0.5;
        let size = like.all(lengthening(from).max(lengthening(to)));
        let slack = like.all(0.5 * lengthening(&(*to - *from))) + size.times(R::ERROR);
        Self {
            columns: [like.vector(x_axis), like.vector(y_axis), like.vector(z_axis)],
            size,
            slack,
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn of(Rotation { axis: V3(x, y, z), w, slack }: Rotation<R>) -> Self {
        let (one, x2, y2, z2) = (w.constant(1.0), x + x, y + y, z + z);
        let (xx, yy, zz, xy, xz, yz) = (x * x2, y * y2, z * z2, x * y2, x * z2, y * z2);
        let (wx, wy, wz) = (w * x2, w * y2, w * z2);
        let columns = [
            V3(one - (yy + zz), xy + wz, xz - wy),
            V3(xy - wz, one - (xx + zz), yz + wx),
            V3(xz + wy, yz - wx, one - (xx + yy)),
        ];
        Self { columns, size: one, slack: slack.lesser(one + one) + one.constant(R::ERROR) }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn apply(&self, V3(x, y, z): V3<R>) -> V3<R> {
        self.columns[0] * x + self.columns[1] * y + self.columns[2] * z
    }

    /// The product. `first` acts first.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn after(&self, first: &Self) -> Self {
        let [x, y, z] = first.columns;
        Self {
            columns: [self.apply(x), self.apply(y), self.apply(z)],
            size: (self.size * first.size).slack(),
            // Rounding can make `first` a little longer than its size.
            slack: (self.slack.times(1.001) * first.size + self.size * first.slack).slack(),
        }
    }

    /// With each axis scaled.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn scaled(&self, scale: &Vector<R>) -> Self {
        let ([x, y, z], V3(a, b, c)) = (self.columns, scale.value);
        let most = a.abs().greater(b.abs()).greater(c.abs());
        Self {
            columns: [x * a, y * b, z * c],
            size: (self.size * (most + scale.slack)).slack(),
            slack: (self.slack * most + self.size * scale.slack).slack(),
        }
    }
}

/// Axes at an origin.
#[derive(Clone, Copy)]
pub(crate) struct Placement<R> {
    pub axes: Axes<R>,
    pub origin: Vector<R>,
}

impl<R: Instants> Placement<R> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn even(like: R, scale: f64) -> Self {
        Self { axes: Axes::even(like, scale), origin: Vector::still(like, DVec3::ZERO) }
    }

    /// Where it puts a point. A ball's radius may be passed as slack.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn point(&self, point: &Vector<R>) -> Vector<R> {
        let Self { axes, origin } = self;
        Vector {
            value: origin.value + axes.apply(point.value),
            slack: (origin.slack + axes.slack * point.value.length() + axes.size * point.slack)
                .slack(),
        }
    }

    /// The product. `first` acts first.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn after(&self, first: &Self) -> Self {
        Self { axes: self.axes.after(&first.axes), origin: self.point(&first.origin) }
    }

    /// The transform at one of the instants.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn at(&self, instant: usize) -> DAffine3 {
        let [x, y, z] = &self.axes.columns;
        DAffine3::from_cols(
            x.at(instant),
            y.at(instant),
            z.at(instant),
            self.origin.value.at(instant),
        )
    }

    /// Lane by lane: the other where `is_new`; else one that holds both where `is_shared`; else this.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn join(&mut self, other: &Self, is_new: R::Mask, is_shared: R::Mask) {
        let (Self { axes, origin }, mut apart) = (self, other.axes.size.constant(0.0));
        for (own, &new) in axes.columns.iter_mut().zip(&other.axes.columns) {
            apart = apart + (new - *own).dot(new - *own);
            *own = V3::select(is_new, new, *own);
        }
        let shifted = (other.origin.value - origin.value).length() + other.origin.slack;
        origin.value = V3::select(is_new, other.origin.value, origin.value);
        for (own, new, both) in [
            (&mut origin.slack, other.origin.slack, shifted),
            (&mut axes.slack, other.axes.slack, apart.sqrt() + other.axes.slack),
            (&mut axes.size, other.axes.size, other.axes.size),
        ] {
            *own = R::select(is_new, new, R::select(is_shared, own.greater(both), *own));
        }
    }
}

/// Eight placements in memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlacementRows {
    vectors: [[[f32; 8]; 3]; 4],
    bounds: [[f32; 8]; 3],
}

impl<R: Eight> Placement<R> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn store(&self) -> PlacementRows {
        let (Axes { columns: [x, y, z], size, slack }, origin) = (self.axes, self.origin);
        PlacementRows {
            vectors: [x.store(), y.store(), z.store(), origin.value.store()],
            bounds: [size.store(), slack.store(), origin.slack.store()],
        }
    }
}

impl PlacementRows {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn load<R: Eight>(&self, like: R) -> Placement<R> {
        let Self { vectors: [x, y, z, origin], bounds: [size, slack, stray] } = self;
        let columns = [V3::load(like, x), V3::load(like, y), V3::load(like, z)];
        Placement {
            axes: Axes { columns, size: like.load(size), slack: like.load(slack) },
            origin: Vector { value: V3::load(like, origin), slack: like.load(stray) },
        }
    }
}
