//! A fighter, before it is spawned.

use super::collider::{Collider, Role};
use crate::animation::{Mix, Skeleton};
use crate::error::{Error, count, unknown};
use crate::math::Pose;
use crate::motion::Path;

/// A skeleton with colliders on its bones, to be [spawned](crate::World::spawn).
///
/// [`Baked::body`](crate::Baked::body) gives one with a character's colliders on it.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Body {
    pub(crate) skeleton: Skeleton,
    pub(crate) owner: u64,
    pub(crate) team: Option<u32>,
    pub(crate) root: Option<Pose>,
    pub(crate) mix: Mix,
    pub(crate) path: Path,
    pub(crate) present_state: bool,
    pub(super) colliders: Vec<(String, Collider)>,
    pub(super) equipment: Option<Vec<String>>,
}

impl Body {
    /// The most colliders on one body.
    pub const MAX_COLLIDERS: usize = 1 << 12;
    /// The most layers on one body at a time, with those that are fading or queued.
    pub const MAX_LAYERS: usize = crate::animation::Stack::MAX_LAYERS;

    /// A body with no colliders yet. A swing passes through its own owner, and hits each other
    /// owner once; a rider and a mount may share one.
    pub fn new(skeleton: &Skeleton, owner: u64) -> Self {
        Self {
            skeleton: skeleton.clone(),
            owner,
            team: None,
            root: None,
            mix: Mix::default(),
            path: Path::default(),
            present_state: false,
            colliders: Vec::new(),
            equipment: None,
        }
    }

    /// Puts a collider on the bone with this name. It takes the body's owner, team and path.
    ///
    /// A clip's windows find a weapon by its [name](Collider::name). Weapons named `axe/head` and
    /// `axe/haft` are the parts of one called `axe`, and swing as one.
    pub fn with(mut self, bone: impl Into<String>, collider: Collider) -> Self {
        self.colliders.push((bone.into(), collider));
        self
    }

    /// Keeps only the weapons and blockers with these names, with their parts. Hurtboxes all stay.
    pub fn equip(self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { equipment: Some(names.into_iter().map(Into::into).collect()), ..self }
    }

    /// Its side. A swing passes through its own team.
    pub fn team(self, team: impl Into<Option<u32>>) -> Self {
        Self { team: team.into(), ..self }
    }

    /// Where its root is. By default it stands at the origin, and its first pose places it.
    pub fn at(self, root: Pose) -> Self {
        Self { root: Some(root), ..self }
    }

    /// How its layers blend rotations; [`Mix::Slerp`] by default.
    pub fn mix(self, mix: Mix) -> Self {
        Self { mix, ..self }
    }

    /// How its root gets from one pose to the next, and its bones too while they have final poses
    /// and no layers; [`Path::Curve`] by default.
    pub fn path(self, path: Path) -> Self {
        Self { path, ..self }
    }

    /// Gives all its colliders [`Collider::present_state`], also those that are attached later. Its parries
    /// and dodges are then as easy against a lagging attacker as against any other.
    pub fn present_state(self, present_state: bool) -> Self {
        Self { present_state, ..self }
    }

    /// The colliders that it is spawned with, each with the number of its bone.
    pub(crate) fn carried(&self) -> Result<Vec<(usize, Collider)>, Error> {
        count("the number of a body's colliders", self.colliders.len(), 0, Self::MAX_COLLIDERS)?;
        let colliders = || self.colliders.iter().map(|(_, collider)| collider);
        let mut wanted = self.equipment.iter().flatten();
        if let Some(name) = wanted.find(|name| !colliders().any(|c| c.is_part_of(name))) {
            return Err(unknown("collider of the body", name));
        }
        let is_kept = |collider: &Collider| {
            let is_named = |names: &Vec<String>| names.iter().any(|name| collider.is_part_of(name));
            collider.get_role() == Role::Hurtbox || self.equipment.as_ref().is_none_or(is_named)
        };
        let kept = self.colliders.iter().filter(|(_, collider)| is_kept(collider));
        kept.map(|(bone, collider)| Ok((self.skeleton.find(bone)?, collider.clone()))).collect()
    }
}

/// Whether the name `own` is `whole`, or `whole/` and something more.
pub(crate) fn is_part_of(own: &str, whole: &str) -> bool {
    own.strip_prefix(whole).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

impl Collider {
    pub(crate) fn is_part_of(&self, whole: &str) -> bool {
        self.get_name().is_some_and(|own| is_part_of(own, whole))
    }
}
