//! A leg at some instants. It takes the straight way, and counts the rest of its path as slack.

use glam::DVec3;

use super::leg::{Leg, Path, turn_bound};
use super::slices::Slices;
use crate::math::{ANY_ANGLE, Axes, Instants, Placement, Rotation, V3, Vector};

/// A pose at some instants.
pub(crate) struct MovingPose<R> {
    position: Vector<R>,
    rotation: Rotation<R>,
    /// Most have none.
    scale: Option<Vector<R>>,
}

impl Leg {
    /// About `origin`, in slices from `start` on.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn poses<R: Instants>(
        &self,
        origin: DVec3,
        start: f64,
        slices: &Slices<R>,
    ) -> MovingPose<R> {
        let (Self { from, to, .. }, like, rate) =
            (self, slices.later, self.duration.recip().min(1e30));
        let (first, sway) =
            (((start - self.start) * rate).clamp(0.0, 1.0), (slices.half * rate).min(1.0));
        let on = (slices.later * like.all(rate)).lesser(like.all(1.0 - first));
        let (travel, turn) = ((to.position - from.position).glam(), turn_bound(from, to));

        let base = (from.position.glam() - origin) + travel * first;
        let rounding = f64::from(0.1 * R::ERROR) * base.abs().element_sum();
        let slack = travel.length() * sway + self.stray(DVec3::ZERO, DVec3::ZERO, turn) + rounding;
        let position = like.vector(base) + like.vector(travel) * on;

        let (a, b) = (from.rotation.glam(), to.rotation.glam());
        let way = if a.dot(b) < 0.0 { -b } else { b } - a;
        let rotation =
            Rotation::still(like, a + way * first).plus(Rotation::still(like, way).times(on));
        let bend = match (self.path, &self.before) {
            (Path::Curve, Some((before, earlier_by))) => {
                let [own, other] = self.bend_weights(before, *earlier_by);
                0.25 * (own * turn + other * turn_bound(from, before))
            }
            _ => 0.0,
        };
        // Nlerp strays from slerp by at most θ³/200. Near half a turn, rounding could choose the other arc.
        let angle =
            if turn < 3.0 { turn * (sway + turn * turn / 200.0) + bend } else { ANY_ANGLE.into() };

        let mut scale = None;
        if [from.scale.glam(), to.scale.glam()] != [DVec3::ONE; 2] {
            let growth = (to.scale - from.scale).glam();
            let value = like.vector(from.scale.glam() + growth * first) + like.vector(growth) * on;
            scale = Some(Vector { value, slack: like.all(growth.abs().max_element() * sway) });
        }
        MovingPose {
            position: Vector { value: position, slack: like.all(slack) },
            rotation: Rotation { slack: like.all(angle), ..rotation.normalized() },
            scale,
        }
    }
}

impl<R: Instants> MovingPose<R> {
    /// Without its scale.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn rigid(&self) -> Placement<R> {
        Placement { axes: Axes::of(self.rotation), origin: self.position }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn placement(&self) -> Placement<R> {
        let mut placement = self.rigid();
        if let Some(scale) = &self.scale {
            placement.axes = placement.axes.scaled(scale);
        }
        placement
    }

    /// Takes balls into its own space. They grow so that they still touch all that they did, of what has
    /// radii up to `radius` there: an uneven scale grows those by its largest factor.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn enter(&self, mut balls: [Vector<R>; 2], radius: R) -> [Vector<R>; 2] {
        let (zero, one) = (radius.constant(0.0), radius.constant(1.0));
        let back = Axes::of(Rotation { w: zero - self.rotation.w, ..self.rotation });
        for ball in &mut balls {
            let offset = ball.value - self.position.value;
            let slack = ball.slack + self.position.slack + back.slack * offset.length();
            *ball = Vector { value: back.apply(offset), slack };
            if let Some(Vector { value: V3(a, b, c), slack }) = self.scale {
                let least = (a.abs().lesser(b.abs()).lesser(c.abs()) - slack).greater(zero);
                let most = a.abs().greater(b.abs()).greater(c.abs()) + slack;
                let value = V3(ball.value.0 / a, ball.value.1 / b, ball.value.2 / c);
                let wider = (ball.slack + slack * value.length()) / least;
                *ball = Vector { value, slack: wider + radius * (most / least - one) };
            }
        }
        balls
    }
}
