//! Every bone's final pose at one time, and quick bounds on the way from one such time to the next.

use std::sync::Arc;

use glam::{Vec3A, Vec4, Vec4Swizzles};

use super::frames::Correction;
use super::reach::Load;
use crate::math::{MAX_LENGTH, MAX_SCALE, lengthening};
use crate::motion::Path;
use crate::shape::{Ball, Bounds};

/// Clones share their data.
#[derive(Clone, Debug, Default)]
pub(crate) struct Poses {
    bones: Bones,
    /// The box around the positions, and the most that any bone lengthens anything.
    low: [f32; 3],
    high: [f32; 3],
    stretch: f32,
}

#[derive(Clone, Debug)]
enum Bones {
    /// An engine's positions, rotations and positive scales, as it gave them.
    Usual(Arc<[[f32; 10]]>),
    Any(Arc<[Correction]>),
}

impl Default for Bones {
    fn default() -> Self {
        Self::Any(Arc::default())
    }
}

impl PartialEq for Poses {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl FromIterator<Correction> for Poses {
    fn from_iter<I: IntoIterator<Item = Correction>>(bones: I) -> Self {
        let bones: Arc<[_]> = bones.into_iter().collect();
        let positions = bones.iter().map(|bone| Vec3A::from(bone.position));
        let (low, high) = (
            positions.clone().fold(Vec3A::MAX, Vec3A::min),
            positions.fold(Vec3A::MIN, Vec3A::max),
        );
        let stretch = bones.iter().map(|bone| lengthening(&bone.stretch())).fold(0.0, f64::max);
        Self {
            low: low.into(),
            high: high.into(),
            stretch: stretch as f32,
            bones: Bones::Any(bones),
        }
    }
}

impl Poses {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        match &self.bones {
            Bones::Usual(bones) => bones.len(),
            Bones::Any(bones) => bones.len(),
        }
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn get(&self, bone: usize) -> Correction {
        match &self.bones {
            Bones::Usual(bones) => {
                let [x, y, z, a, b, c, w, sx, sy, sz] = bones[bone];
                let stretch = [sx, 0.0, 0.0, 0.0, sy, 0.0, 0.0, 0.0, sz];
                Correction { position: [x, y, z], rotation: [a, b, c, w], stretch }
            }
            Bones::Any(bones) => bones[bone],
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Correction> {
        (0..self.len()).map(|bone| self.get(bone))
    }

    /// Whether a bone is mirrored in one of the two, and not in the other.
    #[inline]
    pub(super) fn mirrors(&self, other: &Self, bone: usize) -> bool {
        let sign = |poses: &Self| match &poses.bones {
            Bones::Usual(_) => 1.0,
            Bones::Any(bones) => bones[bone].stretch().determinant(),
        };
        sign(self) * sign(other) < 0.0
    }

    /// Takes in an engine's poses as they are, and says whether they were all usual: in range, with a
    /// rotation of about unit length and a positive scale. If not, what it holds is of no use.
    #[inline]
    pub(super) fn fill(&mut self, given: &[[f32; 10]]) -> bool {
        let spare = if let Bones::Usual(own) = &mut self.bones { Arc::get_mut(own) } else { None };
        match spare.filter(|spare| spare.len() == given.len()) {
            Some(spare) => spare.copy_from_slice(given),
            None => self.bones = Bones::Usual(given.into()),
        }
        let (mut low, mut high, mut largest) = (Vec4::MAX, Vec4::MIN, Vec4::ZERO);
        let (mut least, mut astray, mut sum) = (Vec4::ONE, Vec4::ZERO, Vec4::ZERO);
        for pose in given {
            let (position, rotation) = (Vec4::from_slice(pose), Vec4::from_slice(&pose[3..]));
            let (scale, squares) = (Vec4::from_slice(&pose[6..]).yzww(), rotation * rotation);
            let pairs = squares + squares.yxwz();
            (low, high) = (low.min(position), high.max(position));
            (least, largest) = (least.min(scale), largest.max(scale));
            astray = astray.max((pairs + pairs.zwxy() - 1.0).abs());
            // A minimum may drop a NaN, but a sum keeps it.
            sum += position + scale + squares;
        }
        (self.low, self.high, self.stretch) =
            (low.xyz().into(), high.xyz().into(), largest.max_element());
        let is_within = high.max(-low).cmple(Vec4::splat(MAX_LENGTH as f32))
            & largest.cmple(Vec4::splat(MAX_SCALE as f32))
            & least.cmpgt(Vec4::splat(1e-12))
            & astray.cmplt(Vec4::splat(0.5));
        is_within.all() && sum.is_finite()
    }

    /// Holds all within `reach` of any bone, on the glide between the first two of `frames`.
    #[inline]
    pub(super) fn bounds(frames @ [to, from, _]: [&Self; 3], path: Path, reach: f64) -> Bounds {
        let stray = match path {
            Path::Linear => 0.0,
            _ => (0..to.len()).map(|bone| Self::chord(frames, bone, path).1).fold(0.0, f32::max),
        };
        let bounds = Bounds {
            min: Vec3A::from(to.low).min(from.low.into()).as_dvec3(),
            max: Vec3A::from(to.high).max(from.high.into()).as_dvec3(),
        };
        bounds.grown(reach * f64::from(to.stretch.max(from.stretch)) * 1.000_001 + f64::from(stray))
    }

    /// Holds a load on that glide, whichever way it turns.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn ball(frames @ [to, from, _]: [&Self; 3], path: Path, load: &Load) -> Ball {
        let (middle, radius) = Self::chord(frames, load.bone, path);
        let own = load.reach * f64::from(to.stretch.max(from.stretch)) * 1.000_001;
        Ball { center: middle.as_dvec3(), radius: own + f64::from(radius) }
    }

    /// The middle of a bone's chord, and how far from that its origin gets.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn chord([to, from, before]: [&Self; 3], bone: usize, path: Path) -> (Vec3A, f32) {
        let (to, from) = (Vec3A::from(to.get(bone).position), Vec3A::from(from.get(bone).position));
        let (middle, length) = (0.5 * (to + from), to.distance(from));
        let radius = match path {
            Path::Linear => 0.5 * length,
            // An arc is at most π/2 of its chord, a bend adds half of the arc before, and a bulge √3 chords.
            _ => 2.25 * length + 0.8 * from.distance(before.get(bone).position.into()),
        };
        (middle, radius + 1e-6 * (length + middle.abs().element_sum()))
    }
}
