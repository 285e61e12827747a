//! Bones and their hierarchy.

use std::sync::Arc;

use glam::{DAffine3, DMat3, DQuat, DVec3};

use super::joint::{Joint, MovingJoint, ScaleInheritance, Walk};
use super::mixer::PerBone;
use crate::error::{Error, count, unknown, within};
use crate::math::{Affine, MAX_SCALE, Pose, Vec3};

/// One bone of a [`Skeleton`].
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Bone {
    name: String,
    parent: Option<usize>,
    pub(crate) rest: Joint,
    /// What a matrix holds between its rotation and its scale.
    pub(crate) shear: Option<Box<DMat3>>,
    pub(crate) inheritance: ScaleInheritance,
    /// If it is a socket: where an item's origin lies on it.
    pub(crate) grip: Option<Box<Pose>>,
}

impl Bone {
    /// A bone with its parent's place in the skeleton, and its pose at rest in that parent's space.
    pub fn new(name: impl Into<String>, parent: impl Into<Option<usize>>, rest: Pose) -> Self {
        let (name, parent, inheritance) = (name.into(), parent.into(), ScaleInheritance::Full);
        Self { name, parent, rest: Joint::of(rest), shear: None, inheritance, grip: None }
    }

    /// As [`Self::new`], from a matrix. Its shear stays, whatever clips do to the bone.
    pub fn from_matrix(
        name: impl Into<String>,
        parent: impl Into<Option<usize>>,
        rest: Affine,
    ) -> Self {
        let bone = Self::new(name, parent, rest.to_pose());
        let Joint { rotation, scale, .. } = bone.rest;
        let [x, y, z] = [0, 1, 2].map(|i| match scale[i] {
            0.0 => DVec3::AXES[i],
            length => rotation.conjugate() * rest.axes[i].glam() / length,
        });
        let shear = DMat3::from_cols(x, y, z);
        Self { shear: (!shear.abs_diff_eq(DMat3::IDENTITY, 1e-14)).then(|| shear.into()), ..bone }
    }

    /// What its parent's scale does to it; [`ScaleInheritance::Full`] by default.
    pub fn scale_inheritance(self, inheritance: ScaleInheritance) -> Self {
        Self { inheritance, ..self }
    }

    /// Makes it a socket: an item that it is [given](crate::World::equip) lies at this pose on it, whose scale
    /// must be even. It also holds what is on the bones below it. Any other bone holds an item at its origin.
    pub fn socket(self, grip: Pose) -> Self {
        Self { grip: Some(grip.into()), ..self }
    }

    /// What [`Self::socket`] set.
    pub fn grip(&self) -> Option<Pose> {
        self.grip.as_deref().copied()
    }

    /// Its name, which no other bone of a skeleton has.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its pose at rest in its parent's space, less any shear.
    pub fn rest(&self) -> Pose {
        let Joint { translation, rotation, scale } = self.rest;
        Pose {
            scale: scale.to_array().into(),
            ..Pose::new(translation.to_array(), rotation.to_array())
        }
    }

    /// Its parent's place in the skeleton.
    pub fn parent(&self) -> Option<usize> {
        self.parent
    }
}

/// Named bones with their poses at rest. It never changes, and clones share their data.
///
/// ```
/// use bladetrace::{Bone, Pose, Skeleton};
///
/// let skeleton = Skeleton::new([
///     Bone::new("hips", None, Pose::at([0.0, 1.0, 0.0])),
///     Bone::new("head", 0, Pose::at([0.0, 0.5, 0.0])),
/// ])?;
/// assert_eq!(skeleton.rest_pose()[skeleton.find("head")?].position.y, 1.5);
/// # Ok::<(), bladetrace::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Skeleton(Arc<Hierarchy>);

#[derive(Clone, Debug, PartialEq)]
struct Hierarchy {
    scale: f64,
    bones: Vec<Bone>,
    /// The bones' numbers, with all that is below a bone right after it; and in the order of their names.
    depth_first: Vec<usize>,
    by_name: Vec<usize>,
    /// For each bone, its place in `depth_first`, and how many levels down it is, from 1.
    ranks: Vec<[u32; 2]>,
    keeps_scales_apart: bool,
}

impl PartialEq for Skeleton {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl Skeleton {
    /// The most bones.
    pub const MAX_BONES: usize = 100_000;
    /// The most bones from one with no parent down to any other.
    pub const MAX_DEPTH: usize = 1_000;

    /// A skeleton of these bones, which may come in any order.
    pub fn new(bones: impl IntoIterator<Item = Bone>) -> Result<Self, Error> {
        let mut bones: Vec<Bone> = bones.into_iter().take(Self::MAX_BONES + 1).collect();
        let total = bones.len();
        count("the number of bones", total, 0, Self::MAX_BONES)?;
        for (index, Bone { parent, rest, shear, grip, .. }) in bones.iter_mut().enumerate() {
            let fault = |cause| Err(Error::BadBone { index, cause });
            let length = rest.rotation.length();
            if parent.is_some_and(|parent| parent >= total) {
                return fault("has a parent that the skeleton lacks");
            }
            let is_finite = rest.translation.is_finite() && rest.scale.is_finite();
            if !(is_finite && length.is_normal() && shear.as_ref().is_none_or(|m| m.is_finite())) {
                return fault("has a transform that is not finite, or a rotation of no length");
            }
            if grip.as_deref().is_some_and(|own| {
                own.check().is_err() || own.scale != Vec3::ONE * own.scale.x.abs()
            }) {
                return fault(
                    "has a grip that is not finite, or whose scale is uneven or negative",
                );
            }
            // A unit is left alone, so that a stored skeleton comes back with the same bits.
            if (length - 1.0).abs() > 1e-15 {
                rest.rotation /= length;
            }
        }
        let (depth_first, ranks) = depth_first(&bones)?;
        let mut by_name: Vec<usize> = (0..total).collect();
        by_name.sort_by_key(|&index| &bones[index].name);
        let keeps_scales_apart =
            bones.iter().any(|bone| bone.inheritance != ScaleInheritance::Full);
        match by_name.windows(2).find(|pair| bones[pair[0]].name == bones[pair[1]].name) {
            Some(pair) => Err(Error::DuplicateName { what: "bone", index: pair[1] }),
            None => Ok(Self(Arc::new(Hierarchy {
                scale: 1.0,
                bones,
                depth_first,
                by_name,
                ranks,
                keeps_scales_apart,
            }))),
        }
    }

    /// Another skeleton, larger by a factor along with all that it plays: by 100, say, for a game
    /// in centimetres. Clips need [moving over](super::Clip::for_skeleton) to it.
    pub fn scaled(&self, factor: f64) -> Result<Self, Error> {
        let scale = within("the skeleton's scale", self.scale() * factor, -MAX_SCALE, MAX_SCALE)?;
        Ok(Self(Arc::new(Hierarchy { scale, ..(*self.0).clone() })))
    }

    /// Another skeleton, in which the bone with this name is a [socket](Bone::socket).
    pub fn with_socket(&self, bone: &str, grip: Pose) -> Result<Self, Error> {
        let mut bones = self.bones().to_vec();
        bones[self.find(bone)?].grip = Some(grip.into());
        Self::new(bones)?.scaled(self.scale())
    }

    /// Another skeleton, with only these bones and their ancestors, in the same order.
    pub fn pruned(&self, kept: impl IntoIterator<Item = usize>) -> Result<Self, Error> {
        let mut is_kept = vec![false; self.bones().len()];
        for bone in kept {
            self.check_bone(bone)?;
            self.lineage(bone).for_each(|bone| is_kept[bone] = true);
        }
        let kept: Vec<usize> = (0..is_kept.len()).filter(|&bone| is_kept[bone]).collect();
        let bones = kept.iter().map(|&old| &self.bones()[old]).map(|bone| Bone {
            parent: bone.parent.and_then(|parent| kept.binary_search(&parent).ok()),
            ..bone.clone()
        });
        Self::new(bones)?.scaled(self.scale())
    }

    /// The bones, as given. Elsewhere a bone's number is its place here.
    pub fn bones(&self) -> &[Bone] {
        &self.0.bones
    }

    /// The number of the bone with exactly this name.
    pub fn find(&self, name: &str) -> Result<usize, Error> {
        let Hierarchy { bones, by_name, .. } = &*self.0;
        let place = by_name.binary_search_by_key(&name, |&index| &bones[index].name);
        place.map(|place| by_name[place]).map_err(|_| unknown("bone", name))
    }

    /// Every bone at rest, in the body's space.
    pub fn rest_pose(&self) -> Vec<Affine> {
        self.pose(|bone| self.bones()[bone].rest.still()).into_iter().map(Affine::of).collect()
    }

    /// Every bone in the body's space, from each one's position, rotation and scale in its parent's.
    pub(crate) fn compose(&self, locals: &[[f32; 10]]) -> Vec<DAffine3> {
        self.pose(|bone| {
            let [x, y, z, a, b, c, w, sx, sy, sz] = locals[bone].map(f64::from);
            let turn = DQuat::from_xyzw(a, b, c, w);
            let (translation, scale) = (DVec3::new(x, y, z), DVec3::new(sx, sy, sz));
            Joint { translation, rotation: turn * turn.length_recip(), scale }.still()
        })
    }

    pub(crate) fn scale(&self) -> f64 {
        self.0.scale
    }

    /// The same for all clones of one skeleton, and for no other.
    pub(crate) fn identity(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    pub(crate) fn check_bone(&self, bone: usize) -> Result<(), Error> {
        let cause = "is not in the skeleton";
        self.bones().get(bone).map(drop).ok_or(Error::BadBone { index: bone, cause })
    }

    /// The nearest socket from a bone up, or else that bone.
    pub(crate) fn socket_of(&self, bone: usize) -> usize {
        self.lineage(bone).find(|&own| self.bones()[own].grip.is_some()).unwrap_or(bone)
    }

    /// A bone, its parent, and so on to the top.
    pub(super) fn lineage(&self, bone: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(bone), |&bone| self.bones()[bone].parent)
    }

    /// Every bone, with all that is below it right after it.
    pub(super) fn depth_first(&self) -> &[usize] {
        &self.0.depth_first
    }

    /// A bone's place in [`Self::depth_first`].
    #[inline]
    pub(crate) fn rank(&self, bone: usize) -> u32 {
        self.0.ranks[bone][0]
    }

    /// Lists some bones, which come depth first, with all that are above them.
    #[inline]
    pub(super) fn with_ancestors(
        &self,
        bones: impl IntoIterator<Item = usize>,
        list: &mut PerBone<usize>,
    ) {
        for bone in bones {
            // An ancestor that comes before the last bone is above that one too.
            let (first, last) = (list.len(), list.last().map(|&last| self.rank(last)));
            self.lineage(bone)
                .take_while(|&own| Some(self.rank(own)) > last)
                .for_each(|own| list.push(own));
            list[first..].reverse();
        }
    }

    /// It is 1 for a bone with no parent.
    #[inline]
    pub(super) fn depth(&self, bone: usize) -> usize {
        self.0.ranks[bone][1] as usize
    }

    /// Whether a bone inherits its parent's scale otherwise than in full.
    #[inline]
    pub(super) fn keeps_scales_apart(&self) -> bool {
        self.0.keeps_scales_apart
    }

    /// Carries a value from the top down to every bone.
    pub(crate) fn descend_all<T: Copy>(
        &self,
        top: T,
        mut step: impl FnMut(&T, usize) -> T,
    ) -> Vec<T> {
        let mut values = vec![top; self.bones().len()];
        for &bone in self.depth_first() {
            values[bone] = step(self.bones()[bone].parent.map_or(&top, |up| &values[up]), bone);
        }
        values
    }

    /// Every bone in the body's space, given each in its parent's.
    pub(super) fn pose(&self, mut joint: impl FnMut(usize) -> MovingJoint<f64>) -> Vec<DAffine3> {
        let (mut walk, mut pose) = (Walk::new(self), vec![DAffine3::IDENTITY; self.bones().len()]);
        for &bone in self.depth_first() {
            pose[bone] = walk.place(bone, joint(bone)).at(0);
        }
        pose
    }
}

/// The order, and each bone's rank and depth.
fn depth_first(bones: &[Bone]) -> Result<(Vec<usize>, Vec<[u32; 2]>), Error> {
    // The last list is of the bones with no parent.
    let mut children = vec![Vec::new(); bones.len() + 1];
    for (index, bone) in bones.iter().enumerate().rev() {
        children[bone.parent.unwrap_or(bones.len())].push(index);
    }
    let (mut order, mut ranks) = (Vec::with_capacity(bones.len()), vec![[0; 2]; bones.len()]);
    let mut waiting = children.pop().unwrap_or_default();
    while let Some(index) = waiting.pop() {
        let depth = 1 + bones[index].parent.map_or(0, |parent| ranks[parent][1]);
        count("the number of levels of bones", depth as usize, 1, Skeleton::MAX_DEPTH)?;
        ranks[index] = [order.len() as u32, depth];
        order.push(index);
        waiting.append(&mut children[index]);
    }
    // What hangs from no top bone hangs from a cycle. The first bone that is met twice is on that.
    let mut above = std::iter::successors(ranks.iter().position(|rank| rank[1] == 0), |&bone| {
        bones[bone].parent
    });
    let mut is_seen = vec![false; bones.len()];
    let looped = above.find(|&bone| std::mem::replace(&mut is_seen[bone], true));
    looped.map_or(Ok((order, ranks)), |index| Err(Error::BoneCycle { index }))
}
