//! One step of the search between two rods, without branches, on one number or on many lanes.

use super::advance::{CornerPair, Plane, reluctance};
use super::block;
use super::contact::{Contact, Interval, Outcome};
use super::rod::{Fields, Flanks, Rod, State};
use crate::math::Vec3;
use crate::math::{Real, V3};

/// After this many steps the f64 search takes over. Only sliding contact gets there.
pub(super) const MAX_STEPS: u32 = 24;

/// How a search in f32 ended.
#[derive(Clone, Copy, Debug)]
pub(super) enum Verdict {
    Decided(Outcome),
    /// The rods are clear up to this u. There a loose one touches, or f32 cannot find a trusty
    /// normal, or is too slow.
    HandOver(f32),
}

/// The nearest points of a weapon and a target at one moment. The target is still unless `MOVING`.
pub(super) struct Probe<'a, R, const MOVING: bool> {
    weapon: &'a Fields<R>,
    target: &'a Fields<R>,
    a: State<R>,
    b: State<R>,
    /// From the target's base to the weapon's.
    offset: V3<R>,
    /// The products of the edges: aa, ab, bb.
    gram: [R; 3],
    /// Where the nearest points are along each edge.
    s: R,
    t: R,
    normal: V3<R>,
    distance: R,
    radius: R,
}

impl<'a, R: Real, const MOVING: bool> Probe<'a, R, MOVING> {
    /// `first` says that `u` is 0.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn new(weapon: &'a Fields<R>, target: &'a Fields<R>, u: R, first: bool) -> Self {
        let a = if first { weapon.at_start() } else { weapon.at(u) };
        let b = if first || !MOVING { target.at_start() } else { target.at(u) };
        let (offset, tiny, one) = (a.base - b.base, u.constant(1e-30), u.constant(1.0));
        let [aa, ab, bb] = [a.edge.dot(a.edge), a.edge.dot(b.edge), b.edge.dot(b.edge)];
        let (along_a, along_b) = (offset.dot(a.edge), offset.dot(b.edge));
        let (per_aa, per_bb) = (one / (aa + tiny), one / (bb + tiny));
        // The damping starts parallel edges from the middle, and a sphere from anywhere.
        let damping = (aa * bb).times(2e-7) + tiny;
        let skew = (aa * bb - ab * ab).greater(u.constant(0.0)) + damping;
        let s = ((ab * along_b - (bb * along_a - damping.times(0.5))) / skew).fraction();
        let t = (s * (ab * per_bb) + along_b * per_bb).fraction();
        let s = (t * (ab * per_aa) - along_a * per_aa).fraction();
        let between = (offset - b.edge * t) + a.edge * s;
        let distance = between.dot(between).sqrt();
        let (normal, radius) = (between * (one / distance), a.radius + b.radius);
        Self { weapon, target, a, b, offset, gram: [aa, ab, bb], s, t, normal, distance, radius }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn touches(&self, stop: R) -> R::Mask {
        (self.distance - self.radius).below(stop)
    }

    /// Whether the inner segments are far enough apart for f32 to tell the direction between them.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn has_normal(&self, stop: R) -> R::Mask {
        stop.times(16.0).below(self.distance)
    }

    /// How far u can advance, and whether that holds: rounding can tilt the plane into a shape.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn safe_step(&self) -> (R, R::Mask) {
        let Self { a, b, normal: n, offset, radius, .. } = *self;
        let zero = radius.constant(0.0);
        let velocity = if MOVING { a.base_velocity - b.base_velocity } else { a.base_velocity };
        let (rise_a, rise_b) = (n.dot(a.edge), n.dot(b.edge));
        let tilt_a = n.dot(a.edge_velocity);
        let tilt_b = if MOVING { n.dot(b.edge_velocity) } else { zero };
        let m = turn::<R, MOVING>(
            n,
            [a.edge, b.edge],
            self.gram,
            [rise_a, rise_b, tilt_a, tilt_b],
            [self.distance - radius, radius],
        );

        let growth = self.weapon.growth + if MOVING { self.target.growth } else { zero };
        let plane = Plane::new(m.dot(m), radius, growth);
        let [height, rate, swerve] =
            [n.dot(offset), n.dot(velocity) + m.dot(offset), m.dot(velocity)];
        let [rate_a, swerve_a] = [tilt_a + m.dot(a.edge), m.dot(a.edge_velocity)];
        let weapon_ends = [
            [height, rate, swerve, self.weapon.accelerations[0]],
            [height + rise_a, rate + rate_a, swerve + swerve_a, self.weapon.accelerations[1]],
        ];
        let rate_b = if MOVING { tilt_b + m.dot(b.edge) } else { m.dot(b.edge) };
        let (mut step, mut lowest) = (plane.horizon, height);
        for [height, rate, swerve, acceleration] in weapon_ends {
            let mut near = CornerPair { height, rate, swerve, acceleration };
            let mut far = CornerPair { height: height - rise_b, rate: rate - rate_b, ..near };
            if MOVING {
                near.acceleration = acceleration + self.target.accelerations[0];
                far.acceleration = acceleration + self.target.accelerations[1];
                far.swerve = swerve - m.dot(b.edge_velocity);
            }
            lowest = lowest.lesser(near.height.lesser(far.height));
            step = step.lesser(plane.safe_time(near).lesser(plane.safe_time(far)));
        }
        (step, zero.below(plane.gap(lowest)) & zero.below(step))
    }

    /// The contact's numbers, for [`outcome`].
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn report(&self, u: R) -> Report<R> {
        let Self { a, b, normal: n, s, t, .. } = *self;
        let point = b.base + b.edge * t + n * b.radius;
        let mut velocity = a.base_velocity + a.edge_velocity * s;
        let (mut spin, mut growth) = (self.weapon.spin * a.radius, self.weapon.growth);
        if MOVING {
            velocity = velocity - (b.base_velocity + b.edge_velocity * t);
            (spin, growth) = (spin + self.target.spin * b.radius, growth + self.target.growth);
        }
        // From the inner segments out to the two surfaces.
        let v = velocity + n.cross(spin) - n * growth;
        let depth = self.radius - self.distance;
        [u, point.0, point.1, point.2, n.0, n.1, n.2, v.0, v.1, v.2, v.dot(n), s, depth]
    }
}

/// The turn of the plane that keeps two edges from tilting into it, by damped least squares.
/// An edge counts for less the more steeply it already rises from the plane.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn turn<R: Real, const MOVING: bool>(
    normal: V3<R>,
    [edge_a, edge_b]: [V3<R>; 2],
    [aa, ab, bb]: [R; 3],
    [rise_a, rise_b, tilt_a, tilt_b]: [R; 4],
    [gap, radius]: [R; 2],
) -> V3<R> {
    let reluctance = reluctance(gap, radius);
    let (square_a, square_b) = (rise_a * rise_a, rise_b * rise_b);
    let aa = (aa.times(1.000_01) - square_a) + reluctance * (square_a + gap * gap);
    let bb = (bb.times(1.000_01) - square_b) + reluctance * (square_b + gap * gap);
    let ab = ab - rise_a * rise_b;
    let (a, b) = match MOVING {
        true => (ab * tilt_b - bb * tilt_a, ab * tilt_a - aa * tilt_b),
        false => (gap.constant(0.0) - bb * tilt_a, ab * tilt_a),
    };
    let turn = edge_a * a + edge_b * b - normal * (rise_a * a + rise_b * b);
    turn * (gap.constant(1.0) / (aa * bb - ab * ab))
}

pub(super) type Report<R> = [R; 13];

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn outcome(field: impl Fn(usize) -> f32, weapon: &Rod, interval: &Interval) -> Outcome {
    let vector = |first: usize| Vec3::from([field(first), field(first + 1), field(first + 2)]);
    interval.finish(Contact {
        triangle: None,
        weapon_shape: 0,
        target_shape: 0,
        time: field(0).into(),
        point: Vec3::of(weapon.origin) + vector(1),
        normal: vector(4),
        relative_velocity: vector(7),
        closing_speed: 0.0 - f64::from(field(10)),
        along: field(11).into(),
        depth: field(12).into(),
        started_inside: false,
    })
}

/// Searches one pair. [`batch`](super::batch) takes the same steps on lanes.
#[inline]
pub(super) fn search(weapon: &Rod, target: &Rod, offset: [f32; 3], interval: &Interval) -> Verdict {
    match (weapon.is_loose, target.moving) {
        (true, true) => approach::<true, true>(weapon, target, offset, interval),
        (true, false) => approach::<false, true>(weapon, target, offset, interval),
        (false, true) => search_as::<true>(weapon, target, offset, interval),
        _ if target.is_loose => approach::<true, false>(weapon, target, offset, interval),
        _ => search_as::<false>(weapon, target, offset, interval),
    }
}

/// Brings a rod and a block together. The block is the weapon if it moves, and else the target.
#[inline(never)]
fn approach<const ROD_MOVES: bool, const BLOCK_MOVES: bool>(
    weapon: &Rod,
    target: &Rod,
    offset: [f32; 3],
    interval: &Interval,
) -> Verdict {
    let a = Fields::load(|i| weapon.fields[i]);
    let b = Fields::load(|i| if i < 3 { offset[i] } else { target.fields[i] });
    let (rod, axis, flanks) =
        if BLOCK_MOVES { (&b, &a, &weapon.flanks) } else { (&a, &b, &target.flanks) };
    let (flanks, mut u) = (Flanks::load(|i| flanks[i]), 0.0);
    for _ in 0..MAX_STEPS {
        let (step, holds) =
            block::step::<_, ROD_MOVES, BLOCK_MOVES>(rod, (axis, &flanks), u, interval.stop as f32);
        if !holds {
            break;
        }
        u += step;
        if !u.below(1.0) {
            return Verdict::Decided(Outcome::Miss);
        }
    }
    Verdict::HandOver(u)
}

fn search_as<const MOVING: bool>(
    weapon: &Rod,
    target: &Rod,
    offset: [f32; 3],
    interval: &Interval,
) -> Verdict {
    let a = Fields::load(|i| weapon.fields[i]);
    let b = Fields::load(|i| if i < 3 { offset[i] } else { target.fields[i] });
    let (stop, mut u) = (interval.stop as f32, 0.0);
    for steps in 0..MAX_STEPS {
        let probe = Probe::<_, MOVING>::new(&a, &b, u, steps == 0);
        if probe.touches(stop) {
            if target.is_loose || !probe.has_normal(stop) {
                break;
            }
            let report = probe.report(u);
            return Verdict::Decided(outcome(|i| report[i], weapon, interval));
        }
        let (step, holds) = probe.safe_step();
        if !holds {
            break;
        }
        u += step;
        if !u.below(1.0) {
            return Verdict::Decided(Outcome::Miss);
        }
    }
    Verdict::HandOver(u)
}
