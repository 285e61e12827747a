//! A bone's transform in its parent's space, and the walk down a skeleton that combines those.

use glam::{DQuat, DVec3};
use smallvec::SmallVec;

use super::skeleton::{Bone, Skeleton};
use crate::math::{Axes, Instants, Placement, Pose, Rotation, V3, Vector};

/// What a parent's scale does to a bone's axes. Only FBX has more than the first way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScaleInheritance {
    /// The matrices multiply, so an uneven scale shears the bones below it.
    #[default]
    Full,
    /// The parent's scale acts along the bone's own axes, so there is no shear. Unreal does this.
    PerAxis,
    /// The parent's own scale does nothing: Maya's segment scale compensation.
    SkipParent,
}

/// A bone relative to its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Joint {
    pub translation: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
}

impl Joint {
    pub(super) fn of(Pose { position, rotation, scale }: Pose) -> Self {
        Self { translation: position.glam(), rotation: rotation.glam(), scale: scale.glam() }
    }

    pub(super) fn still(&self) -> MovingJoint<f64> {
        MovingJoint {
            translation: Vector::still(0.0, self.translation),
            rotation: Rotation::still(0.0, self.rotation),
            scale: Some(Vector::still(0.0, self.scale)),
        }
    }
}

/// A joint at some instants.
#[derive(Clone, Copy)]
pub(super) struct MovingJoint<R> {
    pub translation: Vector<R>,
    pub rotation: Rotation<R>,
    /// Most bones have none.
    pub scale: Option<Vector<R>>,
}

/// A bone's scale, kept apart for children that do not inherit it in full.
#[derive(Clone, Copy)]
struct Scales<R> {
    unscaled: Axes<R>,
    inherited: Vector<R>,
    whole: Vector<R>,
}

/// Places bones in the body's space, depth first. It keeps the way down to the last one.
pub(super) struct Walk<'a, R> {
    skeleton: &'a Skeleton,
    /// By depth. The first is what the bones with no parent hang from.
    placements: SmallVec<[Placement<R>; 16]>,
    /// Likewise, if the skeleton needs them.
    scales: Vec<Scales<R>>,
}

impl<'a, R: Instants> Walk<'a, R> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn new(skeleton: &'a Skeleton) -> Self {
        Self { skeleton, placements: SmallVec::new(), scales: Vec::new() }
    }

    /// Places a bone whose parent is on the way down to the last one.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn place(&mut self, bone: usize, joint: MovingJoint<R>) -> &Placement<R> {
        let (like, depth) = (joint.rotation.w, self.skeleton.depth(bone));
        if self.placements.is_empty() {
            let (top, one) =
                (Placement::even(like, self.skeleton.scale()), Vector::still(like, DVec3::ONE));
            self.placements.push(top);
            if self.skeleton.keeps_scales_apart() {
                self.scales.push(Scales { unscaled: top.axes, inherited: one, whole: one });
            }
        }
        self.scales.truncate(depth);
        let placement = self.child(depth - 1, &self.skeleton.bones()[bone], joint);
        self.placements.truncate(depth);
        self.placements.push(placement);
        self.last()
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn last(&self) -> &Placement<R> {
        &self.placements[self.placements.len() - 1]
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn child(&mut self, level: usize, bone: &Bone, joint: MovingJoint<R>) -> Placement<R> {
        let (parent, like) = (&self.placements[level], joint.rotation.w);
        let (origin, mut base, mut scale) =
            (parent.point(&joint.translation), &parent.axes, joint.scale);
        let above = self.scales.get(level);
        if let Some(above) = above.filter(|_| bone.inheritance != ScaleInheritance::Full) {
            base = &above.unscaled;
        }
        let mut axes = base.after(&Axes::of(joint.rotation));
        if let Some(shear) = &bone.shear {
            axes = axes.after(&Axes::around(like, &[**shear; 2]));
        }
        if let Some(above) = above {
            let one = Vector::still(like, DVec3::ONE);
            let inherited = match bone.inheritance {
                ScaleInheritance::Full => one,
                ScaleInheritance::PerAxis => above.whole,
                ScaleInheritance::SkipParent => above.inherited,
            };
            let whole = product(scale.unwrap_or(one), inherited);
            self.scales.push(Scales { unscaled: axes, inherited, whole });
            scale = Some(whole);
        }
        if let Some(scale) = &scale {
            axes = axes.scaled(scale);
        }
        Placement { axes, origin }
    }
}

/// Of two scales, axis by axis.
#[cfg_attr(not(unoptimized), inline(always))]
fn product<R: Instants>(a: Vector<R>, b: Vector<R>) -> Vector<R> {
    let (V3(x, y, z), V3(p, q, r)) = (a.value, b.value);
    let [most_a, most_b] =
        [x.abs().greater(y.abs()).greater(z.abs()), p.abs().greater(q.abs()).greater(r.abs())];
    Vector {
        value: V3(x * p, y * q, z * r),
        slack: a.slack * (most_b + b.slack) + most_a * b.slack,
    }
}
