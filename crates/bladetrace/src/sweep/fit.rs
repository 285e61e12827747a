//! Follows a motion that no piece holds exactly, with a cubic.

use glam::{DAffine3, DMat3, DVec3};

use super::carried::{Transform, samples};
use crate::math::Affine;
use crate::motion::cubic::{self, NODES, PEAKS};
use crate::motion::{Course, Helix, Leg, Piece};
use crate::shape::Cage;
use crate::tolerance::Tolerance;

/// Each try cuts the error by at least a third, and usually to what is wanted at once.
const MAX_TRIES: usize = 64;

/// Where a motion is sampled.
const FRACTIONS: [f64; 7] = [NODES[0], NODES[1], NODES[2], NODES[3], PEAKS[0], PEAKS[1], PEAKS[2]];

/// A cage on a root, perhaps with a bone between them.
pub(super) struct Fitter<'a> {
    pub leg: &'a Leg,
    pub course: &'a Course,
    pub bone: Option<Transform<'a>>,
    pub cage: &'a Cage,
}

impl Fitter<'_> {
    /// The motion from `start`, for as long up to `end` as one cubic can follow it.
    pub(super) fn piece(&self, start: f64, mut end: f64, tolerance: Tolerance) -> Option<Piece> {
        // The rest of the share covers a peak that lies a little beside its sample.
        let allowed = 0.75 * tolerance.fit();
        for _ in 0..MAX_TRIES {
            let (piece, error) = self.fit(start, end);
            if error <= allowed {
                return Some(piece);
            }
            // The error grows with the fourth power of the length.
            end = start + (end - start) * (0.9 * (allowed / error).sqrt().sqrt()).max(0.1);
            if end <= start {
                break;
            }
        }
        None
    }

    /// The cubic through four samples, and its error where that peaks.
    fn fit(&self, start: f64, end: f64) -> (Piece, f64) {
        let bones =
            self.bone.map(|bone| samples(bone, start, &FRACTIONS.map(|u| u * (end - start))));
        let (Self { course, cage, .. }, sampler) =
            (self, CageSampler::new(self, bones.as_ref().map(|all| &all[..]), start, end));
        let samples = [sampler.at(0), sampler.at(1), sampler.at(2), sampler.at(3)];
        let mut piece = Piece::still(&samples[0], start, end);
        piece.growth = samples[3].radius - piece.radius;
        let mut cubics = [[DVec3::ZERO; 4]; 4];
        let cubics = &mut cubics[..cage.form.vectors()];
        for (i, (cubic, helix)) in cubics.iter_mut().zip(&mut piece.vectors).enumerate() {
            *cubic = cubic::through(samples.each_ref().map(|sample| sample.vectors[i]));
            let [value, velocity, acceleration, jerk] = *cubic;
            *helix = Helix { value, velocity, acceleration, jerk };
        }
        let error_at = |place: usize| {
            let (u, mut off) = (FRACTIONS[place], sampler.at(place));
            for (vector, &cubic) in off.vectors.iter_mut().zip(cubics.iter()) {
                *vector -= cubic::value(cubic, u);
            }
            off.radius = (off.radius - (piece.radius + u * piece.growth)).abs();
            off.reach()
        };
        let error = (NODES.len()..FRACTIONS.len()).map(error_at).fold(0.0, f64::max);
        piece.vectors[0].value += course.from.position.glam();
        piece.spin = sampler.mean_spin();
        (piece, error)
    }
}

/// Places a cage at fractions of a time range, relative to where the leg starts.
struct CageSampler<'a> {
    fitter: &'a Fitter<'a>,
    /// At each of the [`FRACTIONS`].
    bones: Option<&'a [DAffine3]>,
    /// The root's axes at the start of the leg, unscaled.
    rotation: DMat3,
    /// The cage at the start of the leg, where only a turn and a move change it.
    rigid: Option<Cage>,
    start: f64,
    duration: f64,
}

impl<'a> CageSampler<'a> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn new(fitter: &'a Fitter, bones: Option<&'a [DAffine3]>, start: f64, end: f64) -> Self {
        let Fitter { course, bone, cage, .. } = fitter;
        let rigid = (bone.is_none() && course.growth == DVec3::ZERO).then(|| {
            cage.transformed(&DAffine3 { translation: DVec3::ZERO, ..course.from.matrix() })
        });
        let rotation = DMat3::from_quat(course.from.rotation.glam());
        Self { fitter, bones, rotation, rigid, start, duration: end - start }
    }

    fn at(&self, place: usize) -> Cage {
        // Offsets from `start` keep their digits after a week of uptime; times do not.
        let (leg, later) = (self.fitter.leg, FRACTIONS[place] * self.duration);
        let (turn, scale) = self.fitter.course.at((self.start - leg.start + later) / leg.duration);
        let mut cage = self.rigid.unwrap_or_else(|| {
            let root = self.rotation.mul_diagonal_scale(scale);
            self.fitter.cage.transformed(&match self.bones {
                Some(bones) => {
                    let bone = &bones[place];
                    DAffine3::from_mat3_translation(root * bone.matrix3, root * bone.translation)
                }
                None => DAffine3::from_mat3(root),
            })
        });
        for vector in &mut cage.vectors[..cage.form.vectors()] {
            *vector = turn.rotate(*vector);
        }
        cage.vectors[0] += turn.travel;
        cage
    }

    /// The turn over the whole range, to first order.
    fn mean_spin(&self) -> DVec3 {
        let (leg, Course { twist, bend, .. }) = (self.fitter.leg, self.fitter.course);
        let (from, share) = ((self.start - leg.start) / leg.duration, self.duration / leg.duration);
        let root = share * (twist.spin + (2.0 * from + share - 1.0) * bend.spin);
        let Some(&[first, _, _, last, ..]) = self.bones else { return root };
        let axes = Affine::of(first).axes.into_iter().zip(Affine::of(last).axes);
        let bone: DVec3 = axes
            .map(|(a, b)| a.glam().cross(b.glam()) / a.dot(a).max(b.dot(b)).max(f64::MIN_POSITIVE))
            .sum();
        root + self.fitter.course.at(from + 0.5 * share).0.rotate(self.rotation * (0.5 * bone))
    }
}
