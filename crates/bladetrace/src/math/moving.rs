//! Vectors and rotations at some instants, each with its *slack*: how far from it the true one can
//! get within that instant's slice of time. Every operation carries the slack along.

use glam::{DQuat, DVec3};

use super::instants::Instants;
use super::real::V3;

/// More than any angle between two rotations, in the measure `4·tan(θ/4)` too.
pub(crate) const ANY_ANGLE: f32 = 4.0;

/// A weight between 0 and 1.
#[derive(Clone, Copy)]
pub(crate) struct Share<R> {
    pub value: R,
    pub slack: R,
}

#[derive(Clone, Copy)]
pub(crate) struct Vector<R> {
    pub value: V3<R>,
    pub slack: R,
}

impl<R: Instants> Vector<R> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn still(like: R, vector: DVec3) -> Self {
        Self { value: like.vector(vector), slack: like.constant(0.0) }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn between(self, to: Self, share: Share<R>) -> Self {
        let way = to.value - self.value;
        let apart = way.length() + self.slack + to.slack;
        let slack = self.slack.greater(to.slack) + apart * (share.slack + apart.constant(R::ERROR));
        Self { value: self.value + way * share.value, slack: slack.slack() }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn plus(self, other: Self) -> Self {
        let slack = self.slack + other.slack + other.value.length().times(R::ERROR);
        Self { value: self.value + other.value, slack: slack.slack() }
    }
}

/// A unit quaternion. Its slack is an angle, on top of one [`Instants::ERROR`].
#[derive(Clone, Copy)]
pub(crate) struct Rotation<R> {
    pub axis: V3<R>,
    pub w: R,
    pub slack: R,
}

impl<R: Instants> Rotation<R> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn still(like: R, rotation: DQuat) -> Self {
        Self {
            axis: like.vector(rotation.xyz()),
            w: like.all(rotation.w),
            slack: like.constant(0.0),
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn dot(&self, other: &Self) -> R {
        self.axis.dot(other.axis) + self.w * other.w
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn times(self, factor: R) -> Self {
        Self { axis: self.axis * factor, w: self.w * factor, ..self }
    }

    /// Adds the components, and keeps this slack.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn plus(self, other: Self) -> Self {
        Self { axis: self.axis + other.axis, w: self.w + other.w, ..self }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn normalized(self) -> Self {
        self.times(self.w.constant(1.0) / self.dot(&self).sqrt())
    }

    /// The product. `first` acts first.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn after(self, first: Self) -> Self {
        Self {
            axis: first.axis * self.w + self.axis * first.w + self.axis.cross(first.axis),
            w: self.w * first.w - self.axis.dot(first.axis),
            slack: self.slack + first.slack + self.w.constant(R::ERROR),
        }
    }

    /// On the short arc, by slerp or else by nlerp.
    ///
    /// For rotations θ apart, a change of each by δ and of the share by δw turns the result by at
    /// most `δ / cos(θ/4) + 4·tan(θ/4)·δw`, whichever way they are mixed.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn between(self, to: Self, share: Share<R>, is_slerp: bool) -> Self {
        let (zero, one, error) =
            (self.w.constant(0.0), self.w.constant(1.0), self.w.constant(R::ERROR));
        let signed = self.dot(&to);
        let (cos, is_far) = (signed.abs(), signed.below(zero));
        let [own, other] = match is_slerp {
            true => slerp_weights(share.value, cos - one),
            false => [one - share.value, share.value],
        };
        let sum = self.times(own).plus(to.times(R::select(is_far, zero - other, other)));

        // Up to half a turn, 4·tan(θ/4) grows at most twice as fast as θ, and there it is 4.
        let (any, both) = (one.constant(ANY_ANGLE), self.slack + to.slack + error + error);
        let squared = ((one - cos).abs() + error) * (one.constant(16.0) - cos.times(8.0));
        let widest = squared.sqrt() + both + both;
        let secant = one + (widest * widest).times(1.0 / 32.0);
        let slack = (self.slack.greater(to.slack) + error) * secant + widest * share.slack;
        // Where ends that move come to half a turn apart, the short arc flips.
        let slack = R::select(!widest.below(any) & zero.below(both), any, slack);
        Self { slack: slack.slack(), ..if is_slerp { sum } else { sum.normalized() } }
    }
}

impl Rotation<f64> {
    pub(crate) fn glam(self) -> DQuat {
        DQuat::from_vec4(self.axis.glam().extend(self.w))
    }
}

/// What slerp takes of its two ends, whose product is `1 + drop` and not negative.
///
/// Each weighs `sin(u·φ) / sin φ`, found by its power series in `drop`. Each term is at most half of the
/// one before. So it is quicker than trigonometry, and needs no special case for equal ends.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn slerp_weights<R: Instants>(share: R, drop: R) -> [R; 2] {
    let (shares, ratio) = ([share.constant(1.0) - share, share], drop.times(-0.5));
    let (mut terms, mut sums, mut size, mut n) = (shares, shares, ratio, 1.0);
    while R::bits(size.constant(R::NEGLIGIBLE).below(size)) != 0 && n < 64.0 {
        let (factor, square) = (drop * drop.all(1.0 / (n * (2.0 * n + 1.0))), drop.all(n * n));
        for i in 0..2 {
            terms[i] = terms[i] * (factor * (shares[i] * shares[i] - square));
            sums[i] = sums[i] + terms[i];
        }
        (size, n) = (size * ratio, n + 1.0);
    }
    sums
}
