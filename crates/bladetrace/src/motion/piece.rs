//! The one kind of motion that the solver knows.

use std::ops::Add;

use glam::DVec3;

use super::twist::turn_ratios;
use crate::shape::{Ball, Bounds, Cage, Form, Sleeve};

/// A vector that obeys `x'''' = -θ²·x''` for u from 0 to 1, given by its derivatives at 0.
///
/// With θ = 0 that is any cubic. With θ > 0 it is a steady turn by θ on top of a straight line, so
/// the screw and linear paths need no approximation.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Helix {
    pub value: DVec3,
    pub velocity: DVec3,
    pub acceleration: DVec3,
    pub jerk: DVec3,
}

/// What the derivatives at 0 are weighed by at some u. Each is the integral of the one before.
#[derive(Clone, Copy)]
pub(crate) struct Phase {
    u: f64,
    turn_squared: f64,
    cos: f64,
    sin: f64,
    second: f64,
    third: f64,
}

impl Phase {
    #[inline]
    pub(crate) fn new(turn_squared: f64, u: f64) -> Self {
        let (c, d) = turn_ratios(turn_squared * u * u);
        let (second, third) = (c * u * u, d * u * u * u);
        let (cos, sin) = (1.0 - turn_squared * second, u - turn_squared * third);
        Self { u, turn_squared, cos, sin, second, third }
    }
}

impl Helix {
    /// The derivatives at another u.
    #[inline]
    pub(crate) fn at(&self, p: Phase) -> Self {
        let Self { value, velocity, acceleration, jerk } = *self;
        Self {
            value: value + p.u * velocity + p.second * acceleration + p.third * jerk,
            velocity: velocity + p.sin * acceleration + p.second * jerk,
            acceleration: p.cos * acceleration + p.sin * jerk,
            jerk: p.cos * jerk - p.turn_squared * p.sin * acceleration,
        }
    }

    /// Each derivative times its factor.
    #[inline]
    fn scaled(&self, [a, b, c, d]: [f64; 4]) -> Self {
        Self {
            value: a * self.value,
            velocity: b * self.velocity,
            acceleration: c * self.acceleration,
            jerk: d * self.jerk,
        }
    }
}

impl Add for Helix {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            value: self.value + other.value,
            velocity: self.velocity + other.velocity,
            acceleration: self.acceleration + other.acceleration,
            jerk: self.jerk + other.jerk,
        }
    }
}

/// A cage in smooth motion, as u runs from 0 at `start` to 1 at `end`.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub start: f64,
    pub end: f64,
    pub form: Form,
    /// θ², at most π².
    pub turn_squared: f64,
    /// The motion of each of [`Cage::vectors`].
    pub vectors: [Helix; 4],
    pub radius: f64,
    /// The part of the radius that lies around each of the shape's elements alike.
    pub margin: f64,
    /// What the radius gains by the end.
    pub growth: f64,
    /// The mean angular velocity. It only refines a contact's relative velocity.
    pub spin: DVec3,
}

impl Piece {
    #[inline]
    pub(crate) fn still(cage: &Cage, start: f64, end: f64) -> Self {
        Self {
            start,
            end,
            form: cage.form,
            turn_squared: 0.0,
            vectors: cage.vectors.map(|value| Helix { value, ..Helix::default() }),
            radius: cage.radius,
            margin: 0.0,
            growth: 0.0,
            spin: DVec3::ZERO,
        }
    }

    /// Makes the shape thicker all round.
    #[inline]
    pub(crate) fn thicken(&mut self, margin: f64) {
        (self.radius, self.margin) = (self.radius + margin, self.margin + margin);
    }

    /// The cage at `u`, and the velocities of its vectors.
    #[inline]
    pub(crate) fn at(&self, u: f64) -> (Cage, [DVec3; 4]) {
        let phase = Phase::new(self.turn_squared, u);
        let (mut vectors, mut velocities) = ([DVec3::ZERO; 4], [DVec3::ZERO; 4]);
        for (i, helix) in self.vectors[..self.form.vectors()].iter().enumerate() {
            Helix { value: vectors[i], velocity: velocities[i], .. } = helix.at(phase);
        }
        (Cage { form: self.form, vectors, radius: self.radius + u * self.growth }, velocities)
    }

    /// The same motion over a part of its time.
    pub(crate) fn during(&self, start: f64, end: f64) -> Self {
        let mut part = Self { start, end, ..*self };
        if (start, end) != (self.start, self.end) {
            let duration = self.end - self.start;
            part.narrow((start - self.start) / duration, (end - start) / duration);
        }
        part
    }

    /// Makes u stand for `from + share·u`.
    #[inline]
    pub(crate) fn narrow(&mut self, from: f64, share: f64) {
        let phase = Phase::new(self.turn_squared, from);
        for helix in &mut self.vectors[..self.form.vectors()] {
            *helix = helix.at(phase).scaled([1.0, share, share * share, share * share * share]);
        }
        self.turn_squared *= share * share;
        self.radius += from * self.growth;
        self.growth *= share;
        self.spin *= share;
    }

    /// The greatest acceleration of each corner. A cubic's is greatest at an end, and a steady
    /// turn's never changes in size.
    #[inline]
    pub(crate) fn accelerations(&self) -> [f64; 8] {
        let jerk = if self.turn_squared == 0.0 { 1.0 } else { 0.0 };
        let (first, count) = self.form.corners(self.vectors.each_ref().map(|h| h.acceleration));
        let (jerks, _) = self.form.corners(self.vectors.each_ref().map(|h| h.jerk * jerk));
        let mut greatest = [0.0; 8];
        for i in 0..count {
            let last = first[i] + jerks[i];
            greatest[i] = first[i].length_squared().max(last.length_squared()).sqrt();
        }
        greatest
    }

    /// More than the acceleration of any point: a base, and what each edge adds to it.
    #[inline]
    pub(crate) fn acceleration_bound(&self) -> [f64; 4] {
        let corners @ [a, b, c, ..] = self.accelerations();
        match self.form {
            Form::Segment => [a, b - a, 0.0, 0.0],
            Form::Triangle => [a, b - a, c - a, 0.0],
            Form::Block => {
                // The greatest at each end of the longest edge.
                let (longest, mut ends, mut bound) = (self.longest_edge(), [0.0f64; 2], [0.0; 4]);
                (0..8)
                    .for_each(|i| ends[i >> longest & 1] = ends[i >> longest & 1].max(corners[i]));
                (bound[0], bound[1 + longest]) = (ends[0], ends[1] - ends[0]);
                bound
            }
        }
    }

    #[inline]
    pub(crate) fn is_still(&self) -> bool {
        let motion = |h: &Helix| h.velocity.abs() + h.acceleration.abs() + h.jerk.abs();
        self.vectors.iter().map(motion).sum::<DVec3>().element_sum() + self.growth.abs() == 0.0
    }

    /// The farthest that a point strays from the chord between its two ends.
    #[inline]
    pub(crate) fn sag(&self) -> f64 {
        self.accelerations().into_iter().fold(0.0, f64::max) / 8.0
    }

    /// A box around the whole curved sweep.
    pub(crate) fn bounds(&self) -> Bounds {
        self.at(0.0).0.bounds().union(self.at(1.0).0.bounds()).grown(self.sag())
    }

    /// A sleeve around the same.
    pub(crate) fn sleeve(&self) -> Sleeve {
        let (Sleeve(balls), sag) =
            (self.at(0.0).0.sleeve().union(self.at(1.0).0.sleeve()), self.sag());
        Sleeve(balls.map(|ball| Ball { radius: ball.radius + sag, ..ball }))
    }

    /// The farthest that a point gets from where it starts.
    pub(crate) fn excursion(&self) -> f64 {
        let chords = self.at(0.0).0.corners().zip(self.at(1.0).0.corners());
        chords.map(|(from, to)| from.distance(to)).fold(self.growth.abs(), f64::max) + self.sag()
    }

    /// The motion of a cage within this one, as in [`Cage::carrying`].
    pub(crate) fn carrying(&self, inner: &Cage) -> Self {
        let [base, x, y, z] = &self.vectors;
        let mix = |f: DVec3| x.scaled([f.x; 4]) + y.scaled([f.y; 4]) + z.scaled([f.z; 4]);
        let mut vectors = [Helix::default(); 4];
        (0..inner.form.vectors()).for_each(|i| vectors[i] = mix(inner.vectors[i]));
        vectors[0] = *base + vectors[0];
        let (radius, growth) =
            ((self.radius - self.margin) * inner.radius + self.margin, self.growth * inner.radius);
        Self { form: inner.form, vectors, radius, growth, ..*self }
    }

    /// The motion of a capsule that holds this block, along its longest edge; and of the two other edges.
    pub(crate) fn enclosing_segment(&self) -> (Self, [Helix; 2]) {
        let longest = self.longest_edge();
        let [axis, p, q] = [0, 1, 2].map(|i| self.vectors[1 + (longest + i) % 3]);
        let diagonals = [p + q, p + q.scaled([-1.0; 4])];
        // A steady turn keeps an edge's length. A cubic strays from its chord by an eighth of its acceleration.
        let longest = |h: Helix| match self.turn_squared > 0.0 {
            true => h.value.length(),
            false => {
                let end = h.at(Phase::new(0.0, 1.0));
                let most = |a: DVec3, b: DVec3| a.length_squared().max(b.length_squared()).sqrt();
                most(h.value, end.value) + most(h.acceleration, end.acceleration) / 8.0
            }
        };
        let radius = self.radius + 0.5 * longest(diagonals[0]).max(longest(diagonals[1]));
        let (base, none) = (self.vectors[0] + diagonals[0].scaled([0.5; 4]), Helix::default());
        (Self { form: Form::Segment, vectors: [base, axis, none, none], radius, ..*self }, [p, q])
    }

    fn longest_edge(&self) -> usize {
        DVec3::from([1, 2, 3].map(|i| self.vectors[i].value.length_squared())).max_position()
    }
}
