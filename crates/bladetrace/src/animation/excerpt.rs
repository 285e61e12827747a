//! One bone of a rig, for as long as it moves smoothly.

use glam::{DAffine3, DMat3};

use super::frames::Glide;
use super::mixer::Blend;
use super::poser::{LayerPoser, Poser};
use crate::math::{Instants, VectorPath, on_lanes, precise};
use crate::motion::{Course, INSTANT, Path, Slices, instant_at};
use crate::shape::{Ball, Sleeve, Sleeves};

/// An excerpt is not cut shorter than this to keep a turn or a flip out of it, in the body's seconds.
const BRIEF: f64 = 1e-4;

/// Nothing in it jumps. Nor does anything kink, unless it is only for bounding.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Excerpt<'a> {
    bone: usize,
    layered: Layered<'a>,
    glide: Option<Glide<'a>>,
    path: Path,
    /// When it begins, for the rig and for whoever sees it with a delay.
    start: f64,
    pub time: f64,
    is_frozen: bool,
}

/// What the layers do to the bone.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layered<'a> {
    blend: Blend<'a>,
    /// The body's seconds in one of the world's.
    rate: f64,
    /// For how many of the body's seconds from the anchor it holds.
    seconds: f64,
}

impl<'a> Excerpt<'a> {
    /// The excerpt from `time` on, and a later time until which the layers are smooth.
    pub(super) fn new(
        bone: usize,
        blend: Blend<'a>,
        glide: Option<Glide<'a>>,
        path: Path,
        (time, only_bounds): (f64, bool),
    ) -> (Self, f64) {
        let (layered, end) = match glide.is_none_or(|glide| glide.to.is_layered) {
            true => Layered::new(blend, (!only_bounds).then_some(bone), time),
            false => (Layered { blend, rate: 0.0, seconds: 0.0 }, f64::INFINITY),
        };
        (Self { bone, layered, glide, path, start: time, time, is_frozen: false }, end)
    }

    /// One that is only for bounds holds for every bone.
    pub(super) fn of_bone(self, bone: usize) -> Self {
        Self { bone, ..self }
    }

    pub(crate) fn is_layered(&self) -> bool {
        self.glide.is_none_or(|glide| glide.to.is_layered)
    }

    pub(crate) fn frozen(self) -> Self {
        Self { is_frozen: true, ..self }
    }

    /// Evaluates any bones in some slices from a time on.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn poser<R: Instants>(&self, time: f64, slices: &Slices<R>) -> Poser<'a, R> {
        let elapsed = [0.0, slices.seconds].map(|later| self.elapsed(time, later));
        let (blend, seconds) = self.layered.during(elapsed);
        let mut glide = None;
        if let Some(own) = self.glide {
            glide = Some((
                own,
                self.path,
                self.start + elapsed[0],
                slices.scaled(1.0, elapsed[1] - elapsed[0]),
            ));
        }
        Poser {
            layers: LayerPoser::new(blend, slices.scaled(self.layered.rate, seconds)),
            glide,
            last: None,
        }
    }

    /// Balls that hold the bone's balls `inner` from one time to another.
    pub(crate) fn balls(&self, inner: [Ball; 2], [start, end]: [f64; 2]) -> [Ball; 2] {
        let poser = &mut self.poser(start, &Slices::over(0.0, end - start));
        let placed = poser.mix([self.bone]).place(self.bone);
        Sleeves::all(0.0, &Sleeve(inner)).placed(placed).checked().only().0
    }

    pub(crate) fn sampler(&self) -> Sampler<'_> {
        let real = self.glide.map(|glide| {
            let leg = glide.leg(self.bone, self.path);
            Gliding {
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
    /// With a bone, it is cut so that cubics can follow that one.
    pub(super) fn new(blend: Blend<'a>, fitted: Option<usize>, time: f64) -> (Self, f64) {
        // A key within an instant counts as passed, and the excerpt outlasts its own last key by as
        // much. So rounding shows neither side of a jump to a swing that begins or ends on it.
        let (clock, is_held) = (blend.stack.clock, time < blend.stack.clock.held_until());
        let rate = if is_held { 0.0 } else { clock.rate };
        let instant = instant_at(blend.anchor).max(rate * f64::EPSILON * time.abs());
        let blend = Blend { anchor: blend.anchor + instant, ..blend };
        let smooth = match fitted {
            _ if rate == 0.0 => f64::INFINITY,
            Some(_) => blend.stack.smooth_for(blend.anchor),
            None => blend.stack.unbroken_for(blend.anchor),
        };
        let seconds = if smooth.is_finite() { smooth } else { 0.0 };
        let seconds =
            fitted.filter(|_| seconds > 0.0).map_or(seconds, |bone| calm_for(blend, bone, seconds));
        let lasts = if smooth.is_finite() { (seconds + 2.0 * instant) / rate } else { smooth };
        let end = if is_held { clock.time } else { (time + lasts).max(time.next_up()) };
        (Self { blend, rate, seconds }, end)
    }

    /// The body's seconds since the anchor, after `elapsed` of the world's.
    fn later(&self, elapsed: f64) -> f64 {
        (elapsed * self.rate).clamp(0.0, self.seconds)
    }

    /// A bone after each of up to eight numbers of seconds.
    fn sample(&self, bone: usize, elapsed: &[f64], bones: &mut [DAffine3]) {
        let later: [f64; 8] =
            std::array::from_fn(|i| self.later(elapsed[i.min(elapsed.len() - 1)]));
        if let [only] = bones {
            return *only =
                LayerPoser::new(self.blend, Slices::at(later[0])).mix([bone]).place(bone).at(0);
        }
        on_lanes!(VectorPath::Widest, simd => {
            let poser = &mut LayerPoser::new(self.blend, Slices::at(precise(simd, later)));
            let placed = poser.mix([bone]).place(bone);
            for (instant, own) in bones.iter_mut().enumerate() {
                *own = placed.at(instant);
            }
        });
    }

    /// The layers from the first of two times that have elapsed, and their seconds until the other.
    pub(super) fn during(&self, elapsed: [f64; 2]) -> (Blend<'a>, f64) {
        let [first, last] = elapsed.map(|elapsed| self.later(elapsed));
        // The very end belongs to what follows.
        let first = first.min(self.seconds - instant_at(self.blend.anchor)).max(0.0);
        (Blend { anchor: self.blend.anchor + first, ..self.blend }, last - first)
    }
}

/// For how many of these seconds a bone turns little and no blend flips. Samples speak for the curve
/// between them only then.
fn calm_for(blend: Blend, bone: usize, mut seconds: f64) -> f64 {
    loop {
        let poser = &mut LayerPoser::new(blend, Slices::over(0.0, seconds));
        // A blend that may flip can be at any angle.
        let angle = 2.0 * poser.turn([bone]).iter().map(|own| own.slack).sum::<f64>();
        if angle <= 1.0 {
            return seconds;
        } else if seconds <= BRIEF {
            return until_flip(blend, bone, seconds);
        }
        seconds = (seconds * angle.recip().clamp(0.125, 0.5)).max(BRIEF);
    }
}

/// For how many of these seconds every blend keeps the arc that it begins on.
fn until_flip(blend: Blend, bone: usize, seconds: f64) -> f64 {
    let arcs_at = |later: f64| {
        let poser = &mut LayerPoser::new(blend, Slices::at(later));
        poser.turn([bone]);
        poser.mixer.arcs.get()
    };
    let arcs = arcs_at(0.0);
    let is_kept = |later: f64| arcs_at(later) == arcs;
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
    real: Option<Gliding>,
}

/// The glide of a bone's correction.
struct Gliding {
    course: Course,
    stretches: [DMat3; 2],
    /// How much of it had passed when the excerpt began.
    elapsed: f64,
    duration: f64,
}

impl Sampler<'_> {
    /// The bone in the body's space, at some seconds after `time`.
    pub(crate) fn at<const N: usize>(&self, time: f64, later: [f64; N]) -> [DAffine3; N] {
        let Excerpt { bone, layered, .. } = self.excerpt;
        let elapsed = later.map(|later| self.excerpt.elapsed(time, later));
        let mut bones = [DAffine3::IDENTITY; N];
        if self.excerpt.is_layered() {
            layered.sample(*bone, &elapsed, &mut bones);
        }
        if let Some(Gliding { course, stretches: [from, to], elapsed: before, duration }) =
            &self.real
        {
            for (bone, elapsed) in bones.iter_mut().zip(elapsed) {
                let u = ((before + elapsed) / duration).clamp(0.0, 1.0);
                *bone = course.matrix(u) * *bone * DAffine3::from_mat3(*from + (*to - *from) * u);
            }
        }
        bones
    }

    /// How fast the final poses turn it, at most. The layers turn it by a radian at most, in all.
    pub(crate) fn turn_rate(&self) -> f64 {
        self.real.as_ref().map_or(0.0, |real| real.course.turn() / real.duration)
    }
}
