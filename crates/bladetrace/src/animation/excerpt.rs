//! One bone of a rig, for as long as it moves smoothly.

use glam::{DAffine3, DMat3};

use super::frames::Glide;
use super::mixer::Blend;
use super::reach::Bound;
use crate::motion::{Course, INSTANT, Path, instant_at};
use crate::shape::Ball;

/// An excerpt is not cut shorter than this to keep a turn or a flip out of it, in the body's seconds.
const BRIEF: f64 = 1e-4;

/// Nothing in it kinks or jumps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Excerpt<'a> {
    bone: usize,
    layered: Option<Layered<'a>>,
    glide: Option<Glide<'a>>,
    path: Path,
    /// When it begins, for the rig and for whoever sees it with a delay.
    start: f64,
    pub time: f64,
    is_frozen: bool,
}

/// What the layers do to the bone.
#[derive(Clone, Copy, Debug)]
struct Layered<'a> {
    blend: Blend<'a>,
    /// The body's seconds in one of the world's.
    rate: f64,
    /// For how many of the body's seconds from the anchor it holds.
    seconds: f64,
    origin: Bound,
    axes: Bound,
}

impl<'a> Excerpt<'a> {
    /// The excerpt from `time` on, and a later time until which the layers are smooth.
    pub(super) fn new(
        bone: usize,
        blend: Option<Blend<'a>>,
        glide: Option<Glide<'a>>,
        path: Path,
        time: f64,
    ) -> (Self, f64) {
        let (layered, end) = blend.map(|blend| Layered::new(blend, bone, time)).unzip();
        let excerpt = Self { bone, layered, glide, path, start: time, time, is_frozen: false };
        (excerpt, end.unwrap_or(f64::INFINITY))
    }

    pub(crate) fn frozen(self) -> Self {
        Self { is_frozen: true, ..self }
    }

    /// Balls that hold the bone's balls `inner` from one time to another.
    pub(crate) fn balls(&self, mut inner: [Ball; 2], times: [f64; 2]) -> [Ball; 2] {
        let elapsed = times.map(|time| self.elapsed(time, 0.0));
        if let Some(glide) = &self.glide {
            inner = inner.map(|ball| glide.stretched(self.bone, ball));
        }
        if let Some(layered) = &self.layered {
            inner = layered.balls(self.bone, inner, elapsed);
        }
        let times = elapsed.map(|elapsed| self.start + elapsed);
        self.glide.map_or(inner, |glide| glide.leg(self.bone, self.path).balls(inner, times))
    }

    pub(crate) fn sampler(&self) -> Sampler<'_> {
        let real = self.glide.map(|glide| {
            let leg = glide.leg(self.bone, self.path);
            Real {
                course: leg.course(),
                stretches: glide.stretches(self.bone),
                elapsed: self.start - leg.start,
                duration: leg.duration,
            }
        });
        Sampler { excerpt: self, real }
    }

    fn elapsed(&self, time: f64, later: f64) -> f64 {
        if self.is_frozen { 0.0 } else { time - self.time + later }
    }
}

impl<'a> Layered<'a> {
    fn new(blend: Blend<'a>, bone: usize, time: f64) -> (Self, f64) {
        // A key within an instant counts as passed, and the excerpt outlasts its own last key by as
        // much. So rounding shows neither side of a jump to a swing that begins or ends on it.
        let (clock, is_held) = (blend.stack.clock, time < blend.stack.clock.held_until());
        let rate = if is_held { 0.0 } else { clock.rate };
        let instant = instant_at(blend.anchor).max(rate * f64::EPSILON * time.abs());
        let blend = Blend { anchor: blend.anchor + instant, ..blend };
        let smooth = if rate > 0.0 { blend.stack.smooth_for(blend.anchor) } else { f64::INFINITY };
        let mut seconds = if smooth.is_finite() { smooth } else { 0.0 };
        let reach = loop {
            let (reach, may_flip) = blend.reach(bone, seconds);
            // Samples speak for the curve between them only while it turns little.
            let is_calm = !may_flip && reach.turn_rate * seconds <= 1.0;
            if is_calm || seconds <= BRIEF {
                seconds = if may_flip { until_flip(blend, bone, seconds) } else { seconds };
                break reach;
            }
            seconds = (0.5 * seconds).min(1.0 / reach.turn_rate).max(0.125 * seconds).max(BRIEF);
        };
        let lasts = if smooth.is_finite() { (seconds + 2.0 * instant) / rate } else { smooth };
        let [origin, axes] = reach.bone();
        let end = if is_held { clock.time } else { (time + lasts).max(time.next_up()) };
        (Self { blend, rate, seconds, origin, axes }, end)
    }

    /// The body's seconds since the anchor, after `elapsed` of the world's.
    fn later(&self, elapsed: f64) -> f64 {
        (elapsed * self.rate).clamp(0.0, self.seconds)
    }

    fn balls(&self, bone: usize, inner: [Ball; 2], elapsed: [f64; 2]) -> [Ball; 2] {
        let [first, last] = elapsed.map(|elapsed| self.later(elapsed));
        let (middle, _) = self.blend.place(bone, 0.5 * (first + last));
        inner.map(|Ball { center, radius }| {
            let point = self.origin + self.axes * Bound::still(center.length());
            let stray = (0.5 * (last - first) * point.rate).min(2.0 * point.size);
            Ball {
                center: middle.transform_point3(center),
                radius: radius * self.axes.size + stray,
            }
        })
    }
}

/// For how many of these seconds every blend keeps the arc that it begins on.
fn until_flip(blend: Blend, bone: usize, seconds: f64) -> f64 {
    let arcs = blend.place(bone, 0.0).1;
    let is_kept = |later: f64| blend.place(bone, later).1 == arcs;
    let (mut kept, mut flipped) = (if is_kept(seconds) { seconds } else { 0.0 }, seconds);
    while flipped - kept > 0.5 * INSTANT {
        let middle = 0.5 * (kept + flipped);
        if is_kept(middle) { kept = middle } else { flipped = middle }
    }
    kept
}

/// An excerpt, ready to be evaluated many times.
pub(crate) struct Sampler<'a> {
    excerpt: &'a Excerpt<'a>,
    real: Option<Real>,
}

/// The glide of a bone's correction.
struct Real {
    course: Course,
    stretches: [DMat3; 2],
    /// How much of it had passed when the excerpt began.
    elapsed: f64,
    duration: f64,
}

impl Sampler<'_> {
    /// The bone in the body's space, `later` seconds after `time`.
    pub(crate) fn at(&self, time: f64, later: f64) -> DAffine3 {
        let (Excerpt { bone, layered, .. }, elapsed) =
            (self.excerpt, self.excerpt.elapsed(time, later));
        let layered = layered.map_or(DAffine3::IDENTITY, |layered| {
            layered.blend.place(*bone, layered.later(elapsed)).0
        });
        let Some(real) = &self.real else { return layered };
        let (u, [from, to]) =
            (((real.elapsed + elapsed) / real.duration).clamp(0.0, 1.0), real.stretches);
        real.course.pose(u).matrix() * layered * DAffine3::from_mat3(from + (to - from) * u)
    }

    /// How fast the real poses turn it, at most. The layers turn it by a radian at most, in all.
    pub(crate) fn turn_rate(&self) -> f64 {
        self.real.as_ref().map_or(0.0, |real| real.course.turn() / real.duration)
    }
}
