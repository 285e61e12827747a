//! The one evaluator: any bones of a rig, at some instants, with [slack](crate::math::Vector).

use glam::{DAffine3, DMat3, DVec3};

use super::frames::Glide;
use super::joint::Walk;
use super::mixer::{Blend, Mixer};
use crate::math::{Axes, Instants, Placement};
use crate::motion::{Path, Slices};

/// What a rig's layers do to its bones. Ask for them depth first.
pub(super) struct LayerPoser<'a, R> {
    pub mixer: Mixer<'a, R>,
    walk: Walk<'a, R>,
    is_prepared: bool,
}

impl<'a, R: Instants> LayerPoser<'a, R> {
    #[inline(always)]
    pub(super) fn new(blend: Blend<'a>, slices: Slices<R>) -> Self {
        Self {
            mixer: Mixer::new(blend, slices),
            walk: Walk::new(blend.skeleton),
            is_prepared: false,
        }
    }

    #[inline(never)]
    pub(super) fn place(&mut self, bone: usize) -> &Placement<R> {
        let Self { mixer, walk, is_prepared } = self;
        if !std::mem::replace(is_prepared, true) {
            mixer.prepare();
        }
        let (mixer, like) = (&*mixer, mixer.slices.later);
        like.vectorize(
            #[inline(always)]
            move || {
                walk.place(
                    like,
                    bone,
                    #[inline(always)]
                    |bone| mixer.joint(bone),
                )
            },
        )
    }
}

impl Blend<'_> {
    /// Every bone at the anchor.
    pub(super) fn pose(self) -> impl Iterator<Item = DAffine3> + use<> {
        let mut mixer = Mixer::new(self, Slices::at(0.0));
        mixer.prepare();
        self.skeleton.pose(|bone| mixer.joint(bone)).into_iter()
    }
}

/// The same, with the real poses.
pub(crate) struct Poser<'a, R> {
    pub(super) layers: LayerPoser<'a, R>,
    /// With the time at which its slices begin.
    pub(super) glide: Option<(Glide<'a>, Path, f64, Slices<R>)>,
}

impl<R: Instants> Poser<'_, R> {
    /// A bone in the body's space.
    #[inline(always)]
    pub(crate) fn place(&mut self, bone: usize) -> Placement<R> {
        if self.glide.is_some() { self.corrected(bone) } else { *self.layers.place(bone) }
    }

    #[inline(never)]
    fn corrected(&mut self, bone: usize) -> Placement<R> {
        let Self { layers, glide: Some((glide, path, start, slices)) } = self else {
            return *self.layers.place(bone);
        };
        slices.later.vectorize(
            #[inline(always)]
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
