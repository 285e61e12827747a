//! A box in each lane, for the shapes that a sleeve fits poorly: a blade, a shield or a floor.

use glam::DVec3;

use super::cage::{Cage, Form};
use super::sleeves::Sleeves;
use crate::math::{Instants, Placement, V3, Vector};

/// A cage at some instants. A segment is a block with one edge.
pub(crate) struct Blocks<R> {
    /// Its slack is for every point, and includes the radius.
    middle: Vector<R>,
    halves: [V3<R>; 3],
    has_faces: bool,
    sleeves: Sleeves<R>,
}

impl<R: Instants> Blocks<R> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn placed(cage: &Cage, placement: &Placement<R>) -> Self {
        let (like, axes, [_, x, y, z]) = (placement.origin.slack, &placement.axes, cage.vectors);
        let farthest = cage.corners().map(DVec3::length_squared).fold(0.0, f64::max).sqrt();
        let slack = axes.slack * like.all(farthest) + axes.size * like.all(cage.radius);
        let middle = axes.apply(like.vector(cage.point(DVec3::splat(0.5))));
        Self {
            middle: Vector { value: placement.origin.value + middle, slack: like + slack },
            halves: [
                axes.apply(like.vector(0.5 * x)),
                axes.apply(like.vector(0.5 * y)),
                axes.apply(like.vector(0.5 * z)),
            ],
            has_faces: cage.form == Form::Block,
            sleeves: Sleeves::all(like, &cage.sleeve()).placed(placement),
        }
    }

    /// As segments that are as thick as the thicker end.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn around(sleeves @ Sleeves([a, b]): Sleeves<R>) -> Self {
        let (half, none) =
            ((b.value - a.value) * a.slack.constant(0.5), a.slack.vector(DVec3::ZERO));
        Self {
            middle: Vector { value: a.value + half, slack: a.slack.greater(b.slack) },
            halves: [half, none, none],
            has_faces: false,
            sleeves,
        }
    }

    /// Those of some lanes, a bit each, in which no plane was found between the two.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn may_touch(&self, others: &Self, mut lanes: u8) -> u8 {
        lanes &= !R::bits(self.sleeves.are_clear_of(&others.sleeves));
        let ([a, b, c], [x, y, z]) = (&self.halves, &others.halves);
        let (own, other) = (self.has_faces, others.has_faces);
        // Each plane runs along two edges, but for the first. The first edge of each is mostly its longest.
        let planes = [
            (a, x, own || other),
            (a, b, own),
            (x, y, other),
            (a, c, own),
            (x, z, other),
            (b, c, own),
            (y, z, other),
            (b, x, own),
            (a, y, other),
            (c, x, own),
            (a, z, other),
        ];
        let offset = self.middle.value - others.middle.value;
        for (place, &(p, q, _)) in planes.iter().enumerate().filter(|(_, plane)| plane.2) {
            if lanes == 0 {
                break;
            }
            let normal =
                if place == 0 { self.sleeves.normal_from(&others.sleeves) } else { p.cross(*q) };
            let mut width = (self.middle.slack + others.middle.slack) * normal.length();
            for half in [a, b, c, x, y, z] {
                width = width + normal.dot(*half).abs();
            }
            // Where the length has lost its digits, it is too short.
            let is_sound = width.constant(1e-30).below(normal.dot(normal));
            lanes &= !R::bits(is_sound & width.below(normal.dot(offset).abs()));
        }
        lanes
    }
}
