//! The stateless queries.

use std::ops::Range;
use std::sync::Arc;

use super::mover::Mover;
use super::search::{first_contact, first_contacts};
use super::span::Span;
use super::{Outcome, Rod};
use crate::animation::Rig;
use crate::error::{Error, within};
use crate::math::Pose;
use crate::math::VectorPath;
use crate::motion::{Leg, MAX_TIME, Motion, Path};
use crate::prefetch::{prefetch, prefetch_all};
use crate::shape::Shape;
use crate::tolerance::Tolerance;
use crate::track::{Playback, Track};

/// A shape and its motion: what a [`Query`] is asked about.
#[derive(Clone, Debug)]
#[repr(C, align(64))] // The rod comes first, as it is all that most queries read.
pub struct Sweep {
    /// The motion from time 0 to 1, where one rod holds it exactly.
    rod: Option<Rod>,
    shape: Shape,
    carrier: Carrier,
    /// It plays a track under the carrier.
    rig: Option<Arc<Rig>>,
}

#[derive(Clone, Debug)]
enum Carrier {
    Still(Pose),
    /// As a two-key motion, but with no allocation.
    Between(Pose, Pose, Path),
    Along(Motion),
}

impl Sweep {
    /// A shape that stands still, given in world space.
    pub fn still(shape: impl Into<Shape>) -> Self {
        Self::new(shape.into(), Carrier::Still(Pose::IDENTITY))
    }

    /// A shape that goes from one pose at time 0 to another at time 1. This does not allocate.
    pub fn between(
        shape: impl Into<Shape>,
        from: Pose,
        to: Pose,
        path: Path,
    ) -> Result<Self, Error> {
        from.check().and(to.check()).and(path.check())?;
        let (from, to) = (from.normalized(), to.normalized());
        Ok(Self::new(
            shape.into(),
            if from == to { Carrier::Still(to) } else { Carrier::Between(from, to, path) },
        ))
    }

    /// A shape that follows a motion.
    pub fn along(shape: impl Into<Shape>, motion: &Motion) -> Self {
        Self::new(shape.into(), Carrier::Along(motion.clone()))
    }

    /// Puts the shape on an animated bone. The motion given so far becomes that of the root.
    ///
    /// The contract then holds for the animation if the track was baked for the query's tolerance.
    pub fn playing(self, playback: &Playback) -> Result<Self, Error> {
        let own_tolerance = Tolerance::new(playback.track.tolerance())?;
        playback.track.check_use(self.shape.reach(), 1.0, own_tolerance)?;
        let rig = playback.track.rig(playback.begin(0.0)?);
        Ok(Self { rod: None, rig: Some(rig.into()), ..self })
    }

    fn new(shape: Shape, carrier: Carrier) -> Self {
        let mut sweep = Self { rod: None, shape, carrier, rig: None };
        let span = sweep.span_at(0.0);
        if span.end >= 1.0 {
            let piece = span.exact_piece(&span.leg.course(), &sweep.shape.cage(), 0.0, 1.0);
            sweep.rod = piece.and_then(|piece| Rod::new(&piece, &sweep.shape));
        }
        sweep
    }

    fn is_still(&self) -> bool {
        matches!(self.carrier, Carrier::Still(_))
    }

    fn span_at(&self, time: f64) -> Span<'_> {
        let (leg, end) = match self.carrier {
            Carrier::Along(ref motion) => motion.leg_at(time),
            Carrier::Still(pose) => (Leg::held(pose), f64::INFINITY),
            Carrier::Between(_, to, _) if time >= 1.0 => (Leg::held(to), f64::INFINITY),
            Carrier::Between(from, ..) if time < 0.0 => (Leg::held(from), 0.0),
            Carrier::Between(from, to, path) => (Leg::new(0.0, 1.0, from, to, path), 1.0),
        };
        match &self.rig {
            Some(rig) => Span::of_bone(leg, end, rig, Track::BONE, time, false),
            None => Span::new(leg, end),
        }
    }
}

impl Mover for &Sweep {
    #[inline]
    fn shape(&self) -> &Shape {
        &self.shape
    }

    #[inline]
    fn span_at(&self, time: f64) -> Span<'_> {
        Sweep::span_at(self, time)
    }

    #[inline]
    fn prefetch(&self) {
        prefetch_all(std::slice::from_ref(*self));
        self.shape.polytope().inspect(|polytope| polytope.corners.prefetch());
    }

    #[inline]
    fn rod(&self, start: f64, end: f64) -> Option<&Rod> {
        self.rod.as_ref().filter(|_| (start, end) == (0.0, 1.0) || self.is_still())
    }
}

/// Asks when moving shapes first touch. It holds settings only, and never allocates.
///
/// ```
/// use bladetrace::{Capsule, Path, Pose, Quat, Query, Sphere, Sweep, Vec3};
///
/// let turned = |degrees: f64| Pose::new(Vec3::ZERO, Quat::from_axis_angle(Vec3::Z, degrees.to_radians()));
/// let blade = Capsule::new([0.2, 0.0, 0.0], [1.2, 0.0, 0.0], 0.02)?;
/// let swing = Sweep::between(blade, turned(-60.0), turned(60.0), Path::Screw)?;
/// let apple = Sweep::still(Sphere::new([1.0, 0.0, 0.0], 0.05)?);
///
/// let outcome = Query::new().first_contact(&swing, &apple);
/// let contact = outcome.contact().expect("neither pose touches it, but the swing does");
/// assert!((contact.time - 0.4666).abs() < 0.001);
/// assert!((contact.along - 0.8).abs() < 0.01);
/// # Ok::<(), bladetrace::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query {
    times: [f64; 2],
    tolerance: Tolerance,
    vector_path: VectorPath,
}

impl Query {
    /// A query from time 0 to 1, with a tolerance of 0.001.
    pub const fn new() -> Self {
        Self { times: [0.0, 1.0], tolerance: Tolerance::DEFAULT, vector_path: VectorPath::Widest }
    }

    /// Sets the tolerance, in world units: from 10⁻⁶ to 1000.
    pub fn tolerance(self, tolerance: f64) -> Result<Self, Error> {
        Ok(Self { tolerance: Tolerance::new(tolerance)?, ..self })
    }

    /// Sets the times to search. An empty range tests for overlap at that one moment.
    pub fn during(self, times: Range<f64>) -> Result<Self, Error> {
        let start = within("the query's start", times.start, -MAX_TIME, MAX_TIME)?;
        Ok(Self { times: [start, within("the query's end", times.end, start, MAX_TIME)?], ..self })
    }

    /// Sets the instructions that [`Self::first_contacts`] uses. Only its speed changes.
    #[must_use]
    #[doc(hidden)]
    pub fn vector_path(self, vector_path: VectorPath) -> Self {
        Self { vector_path, ..self }
    }

    /// When `weapon` first touches `target`.
    #[inline]
    pub fn first_contact(&self, weapon: &Sweep, target: &Sweep) -> Outcome {
        first_contact(&weapon, &target, self.times, self.tolerance)
    }

    /// What [`Self::first_contact`] gives for each target, bit for bit, but on SIMD lanes.
    ///
    /// It replaces the contents of `outcomes`, which allocates only if that is too small.
    pub fn first_contacts(&self, weapon: &Sweep, targets: &[Sweep], outcomes: &mut Vec<Outcome>) {
        targets.iter().take(64).for_each(|target| prefetch(target));
        outcomes.clear();
        outcomes.resize(targets.len(), Outcome::Miss);
        let settings = (self.tolerance, self.vector_path);
        first_contacts(&weapon, |i| &targets[i], self.times, settings, outcomes);
    }
}

impl Default for Query {
    fn default() -> Self {
        Self::new()
    }
}
