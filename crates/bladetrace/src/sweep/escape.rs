//! The shortest move that parts two overlapping shapes, when one has several elements.
//!
//! One triangle's own way out may lead into its neighbour. So each direction is followed until
//! nothing at all overlaps, and is then turned towards the planes by which it came out. Only the
//! surface decides where that ends, and not how it is cut up.

use std::cell::{Cell, RefCell};

use glam::DVec3;

use super::gjk::Simplex;
use super::separation::Separation;
use crate::shape::{Cage, Convex, Element, Form, Region, Shape};

/// How often one direction is turned. A corner of three planes takes four turns, and a curve more.
const MAX_TURNS: usize = 12;
/// The most distances that are measured, where one between large hulls counts for several. The best
/// way out so far then stands.
const BUDGET: u32 = 100_000;
/// After this many, no further first guess is tried, where the best of them were tried first.
const EFFORT: u32 = 150;
/// A first guess is dropped once it is this many times as long as the best way out.
const PATIENCE: f64 = 3.0;
/// What still overlaps at this share of the way to an expected exit is taken to have done so all along.
const NEARLY: f64 = 0.99;

/// Two shapes, each with the place of its cage.
pub(super) struct Tangle<'a> {
    sides: [(&'a Shape, Cage); 2],
    stop: f64,
    spent: Cell<u32>,
    /// For each two shapes of compounds: a normal, and a height along it beyond which a move parts them.
    planes: RefCell<Vec<(DVec3, f64)>>,
}

/// Where a direction comes out.
#[derive(Clone, Copy)]
struct Exit<'a> {
    /// The weapon's move, which leaves a [`Tangle::margin`].
    way: DVec3,
    /// The normal between the two elements that part last.
    normal: DVec3,
    elements: [Element<'a>; 2],
}

impl<'a> Tangle<'a> {
    pub(super) fn new(mut sides: [(&'a Shape, Cage); 2], stop: f64) -> Self {
        let origin = sides[0].1.vectors[0];
        sides.iter_mut().for_each(|side| side.1.vectors[0] -= origin);
        let has_mesh = sides.iter().any(|side| matches!(side.0, Shape::Mesh(_)));
        let pairs = if has_mesh {
            0
        } else {
            sides.iter().map(|side| side.0.convex_parts().len()).product()
        };
        Self { sides, stop, spent: Cell::new(0), planes: vec![(DVec3::ZERO, 1.0); pairs].into() }
    }

    /// Cores that touch have no normal, so elements are parted by this much.
    fn margin(&self) -> f64 {
        0.125 * self.stop
    }

    /// The weapon's move, and the two elements that part last. There is none if nothing overlaps.
    /// `hint` parts two that do.
    pub(super) fn escape(&self, hint: DVec3) -> Option<(DVec3, [Element<'a>; 2])> {
        let (_, touching) = self.overlap(DVec3::ZERO)?;
        let flattest = touching.iter().rev().find_map(|convex| {
            let [_, x, y, _] = convex.cage.vectors;
            x.cross(y).try_normalize()
        });
        let up = flattest.unwrap_or(hint);
        let up = if up.dot(hint) < 0.0 { -up } else { up };
        let (right, ahead) = up.any_orthonormal_pair();
        let around = (0..27).filter(|&i| i != 13).map(|i| {
            let [x, y, z] = [i % 3, i / 3 % 3, i / 9].map(|step| f64::from(step - 1));
            (right * x + ahead * y + up * z).normalize()
        });

        let mut guesses: Vec<_> = [up, -up, hint]
            .into_iter()
            .chain(around)
            .map(|own| (self.clearing(own), own))
            .collect();
        guesses.sort_by(|a, b| a.0.total_cmp(&b.0));
        let is_ranked = guesses[0].0.is_finite();
        let (first, rest) = guesses.split_at(if is_ranked { 1 } else { 3 });

        // Along a fine floor, the wrong guess would cross every triangle. So the reach grows by steps.
        let smaller = self.sides[0].1.ball().radius.min(self.sides[1].1.ball().radius);
        let mut reach = if is_ranked { guesses[0].0 } else { smaller } + self.stop;
        let mut exits = Vec::new();
        while exits.is_empty() {
            if self.spent.get() > BUDGET || !reach.is_finite() {
                return None;
            }
            exits.extend(first.iter().filter_map(|&(_, guess)| self.settle(guess, reach)));
            reach *= 4.0;
        }
        let effort = if is_ranked { EFFORT } else { BUDGET };
        let best = self.improve(&mut exits, rest.iter().map(|own| own.1), effort);
        // A compound can snag, with a shorter way out close beside.
        let out = best.way.normalize();
        let (right, ahead) = out.any_orthonormal_pair();
        let beside = [right, ahead, -right, -ahead].map(|aside| (out + 0.3 * aside).normalize());
        let best = self.improve(&mut exits, beside.into_iter(), effort);

        let (length, direction) = (best.way.length(), best.way.normalize());
        let spare = (self.margin() / best.normal.dot(direction)).min(2.0 * self.stop);
        (length - spare > self.stop).then(|| (direction * (length - spare), best.elements))
    }

    /// Adds the exits that some more guesses lead to, within an effort, and gives the best of all.
    fn improve(
        &self,
        exits: &mut Vec<Exit<'a>>,
        guesses: impl Iterator<Item = DVec3>,
        effort: u32,
    ) -> Exit<'a> {
        let mut best = exits.iter().fold(exits[0], |best, &exit| self.shorter(best, exit));
        for guess in guesses.take_while(|_| self.spent.get() < effort) {
            // One that stays inside until it is about as far out as a known exit would only turn to that.
            let level_with = |exit: &Exit| exit.way.length_squared() / exit.way.dot(guess).max(0.0);
            let known = exits.iter().map(level_with).fold(f64::INFINITY, f64::min);
            let reach = PATIENCE * best.way.length();
            if self.overlap(guess * (NEARLY * known).min(reach)).is_none()
                && let Some(exit) = self.settle(guess, reach)
            {
                best = self.shorter(best, exit);
                exits.push(exit);
            }
        }
        best
    }

    /// How far the weapon must move along a direction to be wholly beyond the target. With a mesh, that says nothing.
    fn clearing(&self, direction: DVec3) -> f64 {
        if self.planes.borrow().is_empty() {
            return f64::INFINITY;
        }
        let farthest = |(shape, cage): (&Shape, Cage), way: DVec3| {
            let mut most = f64::MIN;
            shape.any_element(|| unreachable!("it is no mesh"), &mut |element| {
                let convex = element.within(&cage);
                most = most.max(convex.point(convex.support(way)).dot(way) + convex.cage.radius);
                false
            });
            most
        };
        farthest(self.sides[0], -direction) + farthest(self.sides[1], direction)
    }

    /// The margin keeps rounding from overturning the earlier one.
    fn shorter(&self, first: Exit<'a>, second: Exit<'a>) -> Exit<'a> {
        let gain = first.way.length() - second.way.length();
        if gain > 0.1 * self.margin() { second } else { first }
    }

    /// The best way out that turning a direction leads to.
    fn settle(&self, direction: DVec3, reach: f64) -> Option<Exit<'a>> {
        let mut best = self.march(direction, [0.0, reach])?;
        let (mut last, mut planes) = (best, [None; 3]);
        for turn in 0..MAX_TURNS {
            planes[turn % 3] = Some(last.normal * last.normal.dot(last.way));
            let aim = nearest_beyond(planes);
            if aim.distance(last.way) < 0.1 * self.margin() {
                break;
            }
            let Some(next) = self.march(aim.normalize(), [NEARLY * aim.length(), PATIENCE * reach])
            else {
                break;
            };
            (best, last) = (if next.way.length() < best.way.length() { next } else { best }, next);
        }
        Some(best)
    }

    /// Moves the weapon along a direction until nothing overlaps, if that is within reach. It begins
    /// `ahead` if it still overlaps there.
    fn march(&self, direction: DVec3, [ahead, reach]: [f64; 2]) -> Option<Exit<'a>> {
        let mut inside = self.overlap(direction * ahead).or_else(|| self.overlap(DVec3::ZERO));
        let (mut passed, mut outside) = (0.0, reach);
        for step in 0.. {
            let (elements, pair) = inside?;
            let (distance, normal) = self.leave(pair, direction);
            if !(passed < distance && distance <= reach) || self.spent.get() > BUDGET {
                break;
            }
            // Small triangles are left one by one, so after a few it tries to skip half of the rest.
            let skip = (step >= 4 && distance < outside)
                .then(|| 0.5 * (distance + outside.min(3.0 * distance)));
            inside = skip.and_then(|skip| self.overlap(direction * skip));
            if inside.is_none() {
                (outside, inside) = (skip.unwrap_or(outside), self.overlap(direction * distance));
            }
            if inside.is_none() {
                return Some(Exit { way: direction * distance, normal, elements });
            }
            passed = distance;
        }
        None
    }

    /// How far the first of two overlapping elements must move along a direction, and their normal then.
    ///
    /// Their gap is convex in that distance, so Newton's method comes down to it from beyond.
    fn leave(&self, [a, b]: [Convex; 2], direction: DVec3) -> (f64, DVec3) {
        let radius = a.cage.radius + b.cage.radius;
        let mut distance = radius + self.margin() - a.distance_along(&b, direction);
        let (mut normal, mut simplex) = (direction, Simplex::default());
        for _ in 0..32 {
            let Some(apart) =
                self.measure([&a.moved(direction * distance), &b], &mut simplex, f64::MAX)
            else {
                break;
            };
            let (spare, slope) = (apart.gap - self.margin(), apart.normal.dot(direction));
            normal = apart.normal;
            if spare < 0.01 * self.margin() || slope <= 0.0 {
                break;
            }
            distance -= spare / slope;
        }
        (distance, normal)
    }

    /// Two elements that overlap once the weapon is moved, and where they are before that.
    fn overlap(&self, offset: DVec3) -> Option<([Element<'a>; 2], [Convex<'a>; 2])> {
        let ([(weapon, cage), (target, other_cage)], mut found) = (self.sides, None);
        let mut moved = cage;
        moved.vectors[0] += offset;
        let (region, planes) = (
            |cage: &Cage| Region::new(cage.bounds().grown(self.stop), cage, self.stop),
            &mut *self.planes.borrow_mut(),
        );
        weapon.any_element(|| (moved, region(&other_cage)), &mut |own| {
            let a = own.within(&moved);
            target.any_element(|| (other_cage, region(&a.cage)), &mut |other| {
                let plane = planes.get_mut(
                    usize::from(own.shape) * target.convex_parts().len() + usize::from(other.shape),
                );
                if plane.as_ref().is_some_and(|(normal, height)| normal.dot(offset) > *height) {
                    return false;
                }
                let b = other.within(&other_cage);
                if is_beside_face(&a, &b, self.margin()) {
                    return false;
                }
                match self.measure([&a, &b], &mut Simplex::default(), self.stop) {
                    Some(apart) if apart.gap >= 0.5 * self.margin() => {
                        let height = apart.normal.dot(offset) - apart.clearance + self.margin();
                        plane.into_iter().for_each(|plane| *plane = (apart.normal, height));
                    }
                    _ => found = Some(([own, other], [own.within(&cage), b])),
                }
                found.is_some()
            })
        });
        found
    }

    /// A gap of more than `wide` is measured only roughly.
    fn measure(&self, pair: [&Convex; 2], simplex: &mut Simplex, wide: f64) -> Option<Separation> {
        let corners = pair.map(|own| own.polytope.map_or(0, |polytope| polytope.corners.count()));
        self.spent.set(self.spent.get().saturating_add(1 + (corners[0] + corners[1]) / 128));
        Separation::of_apart(pair, simplex, self.stop, wide)
    }
}

/// Whether one is a triangle with the other wholly on one side. That is most of a floor under a lifted weapon.
fn is_beside_face(a: &Convex, b: &Convex, margin: f64) -> bool {
    let triangle = [a, b].into_iter().find(|own| own.cage.form == Form::Triangle);
    let normal =
        triangle.and_then(|own| own.cage.vectors[1].cross(own.cage.vectors[2]).try_normalize());
    let gap = a.cage.radius + b.cage.radius + margin;
    normal.is_some_and(|normal| {
        a.distance_along(b, normal) > gap || a.distance_along(b, -normal) > gap
    })
}

/// The point nearest to the origin that is beyond up to three planes, each given by its own such point.
fn nearest_beyond(planes: [Option<DVec3>; 3]) -> DVec3 {
    let first = planes[0].unwrap_or_default();
    let [a, b, c] = planes.map(|plane| plane.unwrap_or(first));
    // Where three planes meet, each given by a normal and its product with a point of the plane.
    let meet = |[p, q, r]: [DVec3; 3], [x, y, z]: [f64; 3]| {
        (q.cross(r) * x + r.cross(p) * y + p.cross(q) * z) / p.dot(q.cross(r))
    };
    let on_two = |p: DVec3, q: DVec3| meet([p, q, p.cross(q)], [p.dot(p), q.dot(q), 0.0]);
    let on_all = meet([a, b, c], [a, b, c].map(DVec3::length_squared));
    let is_beyond = |point: &DVec3| {
        point.is_finite() && [a, b, c].iter().all(|p| p.dot(*point) >= (1.0 - 1e-6) * p.dot(*p))
    };
    let points = [a, b, c, on_two(a, b), on_two(a, c), on_two(b, c), on_all];
    let nearer = |p: &DVec3, q: &DVec3| p.length_squared().total_cmp(&q.length_squared());
    points.into_iter().filter(is_beyond).min_by(nearer).unwrap_or(first)
}
