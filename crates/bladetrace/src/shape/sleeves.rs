//! A [`Sleeve`] in each lane, and the tests that rule pairs out.

use super::bounds::{Ball, Sleeve};

use crate::math::{Eight, Instants, Placement, V3, Vector};

/// Beyond any coordinate, with room left in f32.
const HUGE: f32 = 1e30;

/// The two end balls, each with its radius as its slack.
#[derive(Clone, Copy)]
pub(crate) struct Sleeves<R>(pub [Vector<R>; 2]);

/// Eight sleeves in memory: for each end, the rows of its coordinates and its radius.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SleeveRows([[[f32; 8]; 4]; 2]);

impl<R: Instants> Sleeves<R> {
    /// The same in every lane.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn all(like: R, Sleeve([a, b]): &Sleeve) -> Self {
        Self([
            Vector { value: like.vector(a.center), slack: like.all(a.radius) },
            Vector { value: like.vector(b.center), slack: like.all(b.radius) },
        ])
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn everywhere(like: R) -> Self {
        Self::all(like, &Sleeve([Ball { center: glam::DVec3::ZERO, radius: HUGE.into() }; 2]))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn placed(&self, placement: &Placement<R>) -> Self {
        Self([placement.point(&self.0[0]), placement.point(&self.0[1])])
    }

    /// Moved, and grown by a margin.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn offset(mut self, way: V3<R>, margin: R) -> Self {
        for end in &mut self.0 {
            *end = Vector { value: end.value + way, slack: end.slack + margin };
        }
        self
    }

    /// A lane in which the arithmetic has overflowed holds everything.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn checked(self) -> Self {
        let [a, b] = self.0;
        let size = a.value.dot(a.value) + b.value.dot(b.value) + a.slack + b.slack;
        Self::select(size.below(size.constant(HUGE)), self, Self::everywhere(size))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn select(mask: R::Mask, yes: Self, mut no: Self) -> Self {
        for (no, yes) in no.0.iter_mut().zip(yes.0) {
            no.value = V3::select(mask, yes.value, no.value);
            no.slack = R::select(mask, yes.slack, no.slack);
        }
        no
    }

    /// Grown to hold others, lane by lane. Both must be [checked](Self::checked).
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn holding(mut self, others: &Self) -> Self {
        for (own, other) in self.0.iter_mut().zip(&others.0) {
            own.slack = own.slack.greater((other.value - own.value).length() + other.slack);
        }
        self
    }

    /// Roughly from the nearest point of the others' axes to that of these.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn normal_from(&self, others: &Self) -> V3<R> {
        let ([a, a_end], [b, b_end]) = (self.0, others.0);
        let (offset, along_a, along_b) =
            (a.value - b.value, a_end.value - a.value, b_end.value - b.value);
        let [aa, ab, bb] = [along_a.dot(along_a), along_a.dot(along_b), along_b.dot(along_b)];
        let (on_a, on_b) = (offset.dot(along_a), offset.dot(along_b));
        let s = ((ab * on_b - bb * on_a) / (aa * bb - ab * ab)).fraction();
        let t = ((s * ab + on_b) / bb).fraction();
        offset + along_a * ((t * ab - on_a) / aa).fraction() - along_b * t
    }

    /// Where a plane was found between the two. False proves nothing.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn are_clear_of(&self, others: &Self) -> R::Mask {
        let ([a, a_end], [b, b_end], normal) = (self.0, others.0, self.normal_from(others));
        let (offset, along_a, along_b) =
            (a.value - b.value, a_end.value - a.value, b_end.value - b.value);
        let length = normal.length();
        let nearest_a = (a.slack * length).greater(a_end.slack * length - normal.dot(along_a));
        let nearest_b = (b.slack * length).greater(b_end.slack * length + normal.dot(along_b));
        // `greater` can drop a NaN, which this brings back.
        let sound = (a.slack + b.slack).times(0.0);
        (nearest_a + nearest_b + sound).below(normal.dot(offset))
    }
}

impl Sleeves<f64> {
    pub(crate) fn only(&self) -> Sleeve {
        Sleeve(self.0.map(|end| Ball { center: end.value.glam(), radius: end.slack }))
    }
}

impl<R: Eight> Sleeves<R> {
    /// One sleeve that holds all eight, which must be [checked](Self::checked).
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn around(&self) -> Sleeve {
        let mut balls = [Ball { center: glam::DVec3::ZERO, radius: 0.0 }; 2];
        for (ball, Vector { value, slack }) in balls.iter_mut().zip(self.0) {
            let [x, y, z] = value.store().map(|row| 0.25 * ((row[1] + row[3]) + (row[4] + row[6])));
            let center = V3(slack.constant(x), slack.constant(y), slack.constant(z));
            let radius = ((value - center).length() + slack).most();
            *ball = Ball { center: [x, y, z].map(f64::from).into(), radius: radius.into() };
        }
        Sleeve(balls)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn store(&self) -> SleeveRows {
        let mut rows = SleeveRows::default();
        for (rows, Vector { value: V3(x, y, z), slack }) in rows.0.iter_mut().zip(self.0) {
            *rows = [x.store(), y.store(), z.store(), slack.store()];
        }
        rows
    }
}

impl SleeveRows {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn load<R: Eight>(&self, like: R) -> Sleeves<R> {
        let [[x, y, z, r], [a, b, c, s]] = &self.0;
        Sleeves([
            Vector { value: V3(like.load(x), like.load(y), like.load(z)), slack: like.load(r) },
            Vector { value: V3(like.load(a), like.load(b), like.load(c)), slack: like.load(s) },
        ])
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn get(&self, lane: usize) -> Sleeve {
        Sleeve(self.0.each_ref().map(|[x, y, z, radius]| Ball {
            center: [x[lane], y[lane], z[lane]].map(f64::from).into(),
            radius: radius[lane].into(),
        }))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn set(&mut self, lane: usize, sleeve: &Sleeve) {
        for ([x, y, z, radius], ball) in self.0.iter_mut().zip(sleeve.0) {
            [x[lane], y[lane], z[lane]] = ball.center.as_vec3().to_array();
            radius[lane] = ball.radius as f32;
        }
    }
}
