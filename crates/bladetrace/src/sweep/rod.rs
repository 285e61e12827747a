//! A moving sphere or capsule in f32: the data of the vector path.

use glam::DVec3;

use crate::math::{Real, V3, inlined};
use crate::motion::{Helix, Piece};
use crate::shape::{Form, Shape};
use crate::tolerance::Tolerance;

/// The numbers that describe a rod, and those of them that a still rod needs.
pub(super) const FIELDS: usize = 32;
pub(super) const STILL_FIELDS: usize = 7;
/// The same for the flanks of a block.
pub(super) const FLANK_FIELDS: usize = 26;
pub(super) const STILL_FLANK_FIELDS: usize = 7;

/// A capsule's piece, rounded to f32 about its own start.
#[derive(Clone, Debug)]
#[repr(C)] // What a still target needs shares one cache line.
pub(crate) struct Rod {
    pub(super) origin: DVec3,
    /// A bound on every length that the kernel works with.
    extent: f32,
    pub(super) moving: bool,
    /// It only encloses its shape, so where it touches, the search for the shape itself begins.
    pub(super) is_loose: bool,
    /// In the order that [`Fields::load`] reads them.
    pub(super) fields: [f32; FIELDS],
    /// If it is loose, the rest of the block that it encloses, for [`Flanks::load`].
    pub(super) flanks: [f32; FLANK_FIELDS],
}

impl Rod {
    /// A mesh has none, as most of it lies far from any capsule's surface.
    #[inline]
    pub(crate) fn new(piece: &Piece, shape: &Shape) -> Option<Self> {
        match (piece.form, shape) {
            (Form::Segment, _) => Some(Self::of_segment(piece, false)),
            (_, Shape::Mesh(_)) => None,
            _ => Some(Self::of_block(piece)),
        }
    }

    fn of_block(block: &Piece) -> Self {
        let (segment, [p, q]) = block.enclosing_segment();
        let mut rod = Self::of_segment(&segment, true);
        let vectors = [p.velocity, p.acceleration, p.jerk, q.velocity, q.acceleration, q.jerk];
        let places = [(0, p.value), (3, q.value)].into_iter().chain((7..).step_by(3).zip(vectors));
        places
            .for_each(|(first, vector)| vector.as_vec3().write_to_slice(&mut rod.flanks[first..]));
        // A cubic's acceleration is greatest at an end, and a steady turn's never changes in size.
        let last = |h: &Helix| {
            h.acceleration + if block.turn_squared == 0.0 { h.jerk } else { DVec3::ZERO }
        };
        let most = |h: &Helix| h.acceleration.length().max(last(h).length());
        (rod.flanks[6], rod.flanks[25]) =
            (block.radius as f32, (0.5 * (most(&p) + most(&q))) as f32);
        let travel = vectors.iter().map(|vector| vector.abs().max_element()).sum::<f64>();
        (rod.moving, rod.extent) = (rod.moving || travel > 0.0, rod.extent + 0.5 * travel as f32);
        rod
    }

    #[inline]
    fn of_segment(piece: &Piece, is_loose: bool) -> Self {
        let [base, edge, ..] = &piece.vectors;
        let [at_base, at_tip, ..] = piece.accelerations();
        let mut fields = [0.0; FIELDS];
        let vectors = [
            (3, edge.value),
            (7, base.velocity),
            (10, base.acceleration),
            (13, base.jerk),
            (16, edge.velocity),
            (19, edge.acceleration),
            (22, edge.jerk),
            (25, piece.spin),
        ];
        for (first, vector) in vectors {
            vector.as_vec3().write_to_slice(&mut fields[first..]);
        }
        fields[6] = piece.radius as f32;
        let scalars = [piece.turn_squared, piece.growth, at_base, at_tip];
        fields[28..32].copy_from_slice(&scalars.map(|x| x as f32));
        let travel = |h: &Helix| h.velocity.abs() + 0.5 * h.acceleration.abs() + h.jerk.abs() / 6.0;
        let travel = (travel(base) + travel(edge)).max_element() + piece.growth.abs();
        let extent = travel + edge.value.abs().max_element() + piece.radius;
        let moving = travel > 0.0 || piece.spin != DVec3::ZERO;
        Self {
            origin: base.value,
            extent: extent as f32,
            moving,
            is_loose,
            fields,
            flanks: [0.0; FLANK_FIELDS],
        }
    }

    /// Where `target` starts as seen from here, if f32 is fine enough for the two.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn offset_of(&self, target: &Self, tolerance: Tolerance) -> Option<[f32; 3]> {
        let offset = target.origin - self.origin;
        let extent = offset.abs().element_sum() + f64::from(self.extent + target.extent);
        (extent <= tolerance.f32_extent()).then(|| offset.as_vec3().to_array())
    }
}

/// A rod's fields by name, as numbers or in lanes.
#[derive(Clone, Copy)]
pub(super) struct Fields<R> {
    /// The value, velocity, acceleration and jerk of the segment's first end, and of its edge.
    base: [V3<R>; 4],
    edge: [V3<R>; 4],
    radius: R,
    turn_squared: R,
    pub spin: V3<R>,
    pub growth: R,
    /// The greatest acceleration of each end.
    pub accelerations: [R; 2],
}

/// The two edges of a block that cross its axis, and what else it has beyond the rod on that.
#[derive(Clone, Copy)]
pub(super) struct Flanks<R> {
    edges: [[V3<R>; 4]; 2],
    pub radius: R,
    /// The most that they add to the acceleration of a corner.
    pub acceleration: R,
}

impl<R: Real> Flanks<R> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn load(field: impl Fn(usize) -> R) -> Self {
        let vector = inlined(
            #[cfg_attr(not(unoptimized), inline(always))]
            |i: usize| V3(field(i), field(i + 1), field(i + 2)),
        );
        let edges = [
            [vector(0), vector(7), vector(10), vector(13)],
            [vector(3), vector(16), vector(19), vector(22)],
        ];
        Self { edges, radius: field(6), acceleration: field(25) }
    }

    /// Each edge and its velocity.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn at_start(&self) -> [[V3<R>; 2]; 2] {
        let [p, q] = self.edges;
        [[p[0], p[1]], [q[0], q[1]]]
    }

    /// They turn as their axis does.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn at(&self, axis: &Fields<R>, u: R) -> [[V3<R>; 2]; 2] {
        let state = Fields { base: self.edges[0], edge: self.edges[1], ..*axis }.at(u);
        [[state.base, state.base_velocity], [state.edge, state.edge_velocity]]
    }
}

/// A rod at one moment.
#[derive(Clone, Copy)]
pub(super) struct State<R> {
    pub base: V3<R>,
    pub edge: V3<R>,
    pub base_velocity: V3<R>,
    pub edge_velocity: V3<R>,
    pub radius: R,
}

impl<R: Real> Fields<R> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn load(field: impl Fn(usize) -> R) -> Self {
        macro_rules! vector {
            ($first:literal) => {
                V3(field($first), field($first + 1), field($first + 2))
            };
        }
        Self {
            base: [vector!(0), vector!(7), vector!(10), vector!(13)],
            edge: [vector!(3), vector!(16), vector!(19), vector!(22)],
            radius: field(6),
            spin: vector!(25),
            turn_squared: field(28),
            growth: field(29),
            accelerations: [field(30), field(31)],
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn at_start(&self) -> State<R> {
        let ([base, base_velocity, ..], [edge, edge_velocity, ..]) = (self.base, self.edge);
        State { base, edge, base_velocity, edge_velocity, radius: self.radius }
    }

    /// [`Helix::at`], with polynomials that are good to f32's last bits for θ up to π.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn at(&self, u: R) -> State<R> {
        let square = u * u;
        let x = self.turn_squared * square;
        let second = square * polynomial(x, VERSINE);
        let third = square * u * polynomial(x, SINE_LAG);
        let sin = u - self.turn_squared * third;
        let [base, edge] = [&self.base, &self.edge];
        State {
            base: (base[0] + base[1] * u) + (base[2] * second + base[3] * third),
            edge: (edge[0] + edge[1] * u) + (edge[2] * second + edge[3] * third),
            base_velocity: base[1] + base[3] * second + base[2] * sin,
            edge_velocity: edge[1] + edge[3] * second + edge[2] * sin,
            radius: self.radius + self.growth * u,
        }
    }
}

/// `(1 − cos θ) / θ²` and `(θ − sin θ) / θ³` in powers of θ²: Chebyshev fits from 0 to π².
const VERSINE: [f32; 6] =
    [5e-1, -4.1666634e-2, 1.3888493e-3, -2.4784362e-5, 2.7216674e-7, -1.7729953e-9];
const SINE_LAG: [f32; 6] =
    [1.6666667e-1, -8.333331e-3, 1.9841002e-4, -2.754568e-6, 2.4822272e-8, -1.3942345e-10];

#[cfg_attr(not(unoptimized), inline(always))]
fn polynomial<R: Real>(x: R, [a, b, c, d, e, f]: [f32; 6]) -> R {
    let square = x * x;
    let low = x.constant(a) + x.times(b);
    (low + square * (x.constant(c) + x.times(d))) + square * square * (x.constant(e) + x.times(f))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn polynomials_match_the_functions_up_to_half_a_turn() {
        for i in 1..=1000 {
            let turn = f64::from(i) * std::f64::consts::PI / 1000.0;
            let x = turn * turn;
            assert!((polynomial(x, VERSINE) - (1.0 - turn.cos()) / x).abs() < 3e-8);
            assert!((polynomial(x, SINE_LAG) - (turn - turn.sin()) / (x * turn)).abs() < 3e-8);
        }
    }
}
