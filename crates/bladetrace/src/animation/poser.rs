//! The one evaluator: any bones of a rig, at some instants, with [slack](crate::math::Vector).

use glam::{DAffine3, DMat3, DVec3};

use super::channel::Property;
use super::frames::Glide;
use super::joint::{MovingJoint, Walk};
use super::mixer::{Blend, Mixer, PerBone};
use crate::math::{Axes, Instants, Placement, Rotation, Vector};
use crate::motion::{Path, Slices};

/// What a rig's layers do to some bones.
pub(super) struct LayerPoser<'a, R> {
    pub mixer: Mixer<'a, R>,
    /// Those bones and all above them, depth first, each with its rotation.
    bones: PerBone<usize>,
    rotations: PerBone<Rotation<R>>,
    /// The translations and the scales of those that the clips displace.
    vectors: [PerBone<Vector<R>>; 2],
    /// How many of the bones, the translations and the scales have been placed.
    placed: [usize; 3],
    walk: Walk<'a, R>,
}

impl<'a, R: Instants> LayerPoser<'a, R> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn new(blend: Blend<'a>, slices: Slices<R>) -> Self {
        Self {
            mixer: Mixer::new(blend, slices),
            bones: PerBone::new(),
            rotations: PerBone::new(),
            vectors: [PerBone::new(), PerBone::new()],
            placed: [0; 3],
            walk: Walk::new(blend.skeleton),
        }
    }

    /// Works out the joints for some bones, which must come depth first.
    #[inline]
    pub(super) fn mix(&mut self, bones: impl IntoIterator<Item = usize>) -> &mut Self {
        self.turn(bones);
        self.displace();
        self
    }

    /// As [`Self::mix`], but only the rotations.
    #[inline]
    pub(super) fn turn(&mut self, bones: impl IntoIterator<Item = usize>) -> &[Rotation<R>] {
        self.mixer.blend.skeleton.with_ancestors(bones, &mut self.bones);
        self.mixer.prepare();
        self.mixer.mix(&self.bones, Property::Rotation, &mut self.rotations);
        &self.rotations
    }

    fn displace(&mut self) {
        let Self { mixer, bones, vectors, .. } = self;
        for (i, property) in [Property::Translation, Property::Scale]
            .into_iter()
            .enumerate()
            .filter(|own| mixer.displaced[own.0] != 0)
        {
            let mut displaced = PerBone::new();
            bones
                .iter()
                .filter(|&&bone| mixer.displaces(bone)[i])
                .for_each(|&bone| displaced.push(bone));
            if !displaced.is_empty() {
                mixer.mix(&displaced, property, &mut vectors[i]);
            }
        }
    }

    /// The next of those bones, in the body's space.
    #[inline(never)]
    pub(super) fn place(&mut self, wanted: usize) -> &Placement<R> {
        let Self {
            mixer,
            bones,
            rotations,
            vectors: [moves, scales],
            placed: [done, moved, scaled],
            walk,
        } = self;
        let (like, all) = (mixer.slices.later, mixer.blend.skeleton.bones());
        like.vectorize(
            #[cfg_attr(not(unoptimized), inline(always))]
            || {
                while *done == 0 || bones[*done - 1] != wanted {
                    let (bone, rotation) = (bones[*done], rotations[*done]);
                    let (rest, [is_moved, is_scaled]) = (&all[bone].rest, mixer.displaces(bone));
                    let translation = if is_moved {
                        moves[*moved]
                    } else {
                        Vector::still(like, rest.translation)
                    };
                    let scale = match is_scaled {
                        true => Some(scales[*scaled]),
                        false if rest.scale == DVec3::ONE => None,
                        false => Some(Vector::still(like, rest.scale)),
                    };
                    walk.place(bone, MovingJoint { translation, rotation, scale });
                    (*done, *moved, *scaled) = (
                        *done + 1,
                        *moved + usize::from(is_moved),
                        *scaled + usize::from(is_scaled),
                    );
                }
            },
        );
        walk.last()
    }
}

impl Blend<'_> {
    /// Every bone at the anchor.
    pub(super) fn pose(self) -> impl Iterator<Item = DAffine3> + use<> {
        let (order, mut poser) =
            (self.skeleton.depth_first(), LayerPoser::new(self, Slices::at(0.0)));
        let (poser, mut pose) =
            (poser.mix(order.iter().copied()), vec![DAffine3::IDENTITY; order.len()]);
        order.iter().for_each(|&bone| pose[bone] = poser.place(bone).at(0));
        pose.into_iter()
    }
}

/// The same, with the final poses.
pub(crate) struct Poser<'a, R> {
    pub(super) layers: LayerPoser<'a, R>,
    /// With the time at which its slices begin.
    pub(super) glide: Option<(Glide<'a>, Path, f64, Slices<R>)>,
    pub(super) last: Option<Placement<R>>,
}

impl<R: Instants> Poser<'_, R> {
    /// Says which bones will be placed, depth first.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn mix(&mut self, bones: impl IntoIterator<Item = usize>) -> &mut Self {
        if self.glide.as_ref().is_none_or(|own| own.0.to.is_layered) {
            self.layers.mix(bones);
        }
        self
    }

    /// The next of those bones, in the body's space.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn place(&mut self, bone: usize) -> &Placement<R> {
        if self.glide.is_none() {
            return self.layers.place(bone);
        }
        let corrected = self.corrected(bone);
        self.last.insert(corrected)
    }

    #[inline(never)]
    fn corrected(&mut self, bone: usize) -> Placement<R> {
        let Self { layers, glide: Some((glide, path, start, slices)), .. } = self else {
            return *self.layers.place(bone);
        };
        slices.later.vectorize(
            #[cfg_attr(not(unoptimized), inline(always))]
            || {
                let mut placed = glide.leg(bone, *path).poses(DVec3::ZERO, *start, slices).rigid();
                if glide.to.is_layered {
                    placed = placed.after(layers.place(bone));
                }
                let stretches = glide.stretches(bone);
                if stretches != [DMat3::IDENTITY; 2] {
                    placed.axes = placed.axes.after(&Axes::around(slices.later, &stretches));
                }
                placed
            },
        )
    }
}
