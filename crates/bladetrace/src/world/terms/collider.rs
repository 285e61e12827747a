//! What a world is made of.

use std::sync::Arc;

use super::explanation::Rule;
use crate::error::{Error, within};
use crate::math::MAX_LENGTH;
use crate::motion::Path;
use crate::pool::Pool;
use crate::shape::Shape;

/// What a collider does in a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Role {
    /// Touches things while it swings, and nothing otherwise.
    Weapon,
    /// Takes hits.
    Hurtbox,
    /// Stops swings: a wall, a shield.
    Blocker,
}

/// Which blockers stop a weapon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum StoppedBy {
    /// Walls, floors and shields.
    #[default]
    AllBlockers,
    /// Only those that have an owner, such as shields: a kick begins on the floor.
    OwnedBlockers,
    /// None. They can still [obstruct](crate::Swing::line_from) its hits.
    Nothing,
}

impl StoppedBy {
    pub(crate) fn covers(self, blocker: &Collider) -> bool {
        self == Self::AllBlockers || (self == Self::OwnedBlockers && blocker.owner.is_some())
    }
}

/// A shape with a role, to be put [on a body](crate::Body::with) or [added](crate::World::add) by itself.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Collider {
    pub(crate) owner: Option<u64>,
    pub(crate) user: u64,
    template: Arc<Template>,
}

/// What like colliders of many fighters have in common.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Template {
    shape: Shape,
    role: Role,
    team: Option<u32>,
    layers: u32,
    meets: u32,
    name: Option<Arc<str>>,
    path: Path,
    priority: i32,
    stopped_by: StoppedBy,
    present_state: bool,
    dormant: bool,
    clashes: bool,
    arc: f64,
    margin: f64,
    group: u32,
}

impl Collider {
    /// The default [arc](Self::arc).
    pub const FRONT: f64 = std::f64::consts::PI;

    /// A collider with no owner and no team, on all layers.
    pub fn new(role: Role, shape: impl Into<Shape>) -> Self {
        let template = Template {
            shape: shape.into(),
            role,
            team: None,
            layers: u32::MAX,
            meets: u32::MAX,
            name: None,
            path: Path::default(),
            priority: 0,
            stopped_by: StoppedBy::default(),
            present_state: false,
            dormant: false,
            clashes: true,
            arc: Self::FRONT,
            margin: 0.0,
            group: 0,
        };
        Self { owner: None, user: 0, template: Arc::new(template) }
    }

    /// A [`Role::Weapon`].
    pub fn weapon(shape: impl Into<Shape>) -> Self {
        Self::new(Role::Weapon, shape)
    }

    /// A [`Role::Hurtbox`].
    pub fn hurtbox(shape: impl Into<Shape>) -> Self {
        Self::new(Role::Hurtbox, shape)
    }

    /// A [`Role::Blocker`].
    pub fn blocker(shape: impl Into<Shape>) -> Self {
        Self::new(Role::Blocker, shape)
    }

    /// Whose it is. A swing passes through its own owner, and hits each other owner once.
    /// A collider with no owner is its own.
    pub fn owner(self, owner: impl Into<Option<u64>>) -> Self {
        Self { owner: owner.into(), ..self }
    }

    /// Its side. A swing passes through its own team.
    pub fn team(self, team: impl Into<Option<u32>>) -> Self {
        self.with(|own| own.team = team.into())
    }

    /// The collision layers that it is on, as bits; all by default. They have nothing to do with
    /// a body's [`Layer`](crate::Layer)s.
    pub fn layers(self, layers: u32) -> Self {
        self.with(|own| own.layers = layers)
    }

    /// The layers that it meets; all by default. Two colliders meet only if each meets the other.
    pub fn meets(self, meets: u32) -> Self {
        self.with(|own| own.meets = meets)
    }

    /// A value of yours, which events hand back; 0 by default.
    pub fn user(self, user: u64) -> Self {
        Self { user, ..self }
    }

    /// A name such as "haft" or "head", for you and for recordings.
    pub fn name(self, name: impl Into<Arc<str>>) -> Self {
        self.with(|own| own.name = Some(name.into()))
    }

    /// How it gets from one [pose](crate::World::set_pose) to the next; [`Path::Curve`] by default.
    pub fn path(self, path: Path) -> Self {
        self.with(|own| own.path = path)
    }

    /// Which contact is reported, of those that a swing makes with one owner together or while it
    /// [settles](crate::Swing::settle). The highest weapon part wins, as a sweet spot; then the highest hurtbox.
    /// It is 0 by default.
    pub fn priority(self, priority: i32) -> Self {
        self.with(|own| own.priority = priority)
    }

    /// For a weapon: it touches hurtboxes, and blockers that have an owner, from this far away, in world units.
    /// Walls and other weapons meet its true shape.
    pub fn margin(self, margin: f64) -> Self {
        self.with(|own| own.margin = margin)
    }

    /// For a hurtbox: the part of its owner that it belongs to, such as a boss's left arm. A swing hits each
    /// group once. All are in group 0 by default.
    pub fn group(self, group: u32) -> Self {
        self.with(|own| own.group = group)
    }

    /// For a weapon: which blockers stop it; all by default.
    pub fn stopped_by(self, stopped_by: StoppedBy) -> Self {
        self.with(|own| own.stopped_by = stopped_by)
    }

    /// For a weapon: whether it clashes with others. It does by default, but bare flesh is baked not to.
    pub fn clashes(self, clashes: bool) -> Self {
        self.with(|own| own.clashes = clashes)
    }

    /// For a blocker on a body: it stops only attackers within this angle, in radians, about the way that
    /// it faces. By default that is its whole front. With 2π it stops all, and with 0 none.
    ///
    /// A flat blocker faces out of its flat side, and any other away from its body's middle. One that
    /// holds that middle faces every way.
    pub fn arc(self, radians: f64) -> Self {
        self.with(|own| own.arc = radians)
    }

    /// Whether a lagging swing meets it where its root was, but as it is now: in its body's present pose,
    /// enabled or not and, for a weapon, swinging or not. This favours the defender's parry or dodge.
    pub fn present_state(self, present_state: bool) -> Self {
        self.with(|own| own.present_state = present_state)
    }

    /// For a blocker on a body: whether it is there only to [parry](crate::Strike::is_parry), in its clips' windows.
    pub fn dormant(self, dormant: bool) -> Self {
        self.with(|own| own.dormant = dormant)
    }

    /// Its shape, in the space of its pose.
    #[inline]
    pub fn get_shape(&self) -> &Shape {
        &self.template.shape
    }

    /// Its role.
    #[inline]
    pub fn get_role(&self) -> Role {
        self.template.role
    }

    /// What [`Self::owner`] set.
    #[inline]
    pub fn get_owner(&self) -> Option<u64> {
        self.owner
    }

    /// What [`Self::team`] set.
    #[inline]
    pub fn get_team(&self) -> Option<u32> {
        self.template.team
    }

    /// What [`Self::layers`] set.
    #[inline]
    pub fn get_layers(&self) -> u32 {
        self.template.layers
    }

    /// What [`Self::meets`] set.
    #[inline]
    pub fn get_meets(&self) -> u32 {
        self.template.meets
    }

    /// What [`Self::user`] set.
    #[inline]
    pub fn get_user(&self) -> u64 {
        self.user
    }

    /// What [`Self::name`] set.
    #[inline]
    pub fn get_name(&self) -> Option<&str> {
        self.template.name.as_deref()
    }

    /// What [`Self::path`] set.
    #[inline]
    pub fn get_path(&self) -> Path {
        self.template.path
    }

    /// What [`Self::priority`] set.
    #[inline]
    pub fn get_priority(&self) -> i32 {
        self.template.priority
    }

    /// What [`Self::stopped_by`] set.
    #[inline]
    pub fn get_stopped_by(&self) -> StoppedBy {
        self.template.stopped_by
    }

    /// What [`Self::present_state`] set.
    #[inline]
    pub fn get_present_state(&self) -> bool {
        self.template.present_state
    }

    /// What [`Self::dormant`] set.
    #[inline]
    pub fn get_dormant(&self) -> bool {
        self.template.dormant
    }

    /// What [`Self::clashes`] set.
    #[inline]
    pub fn get_clashes(&self) -> bool {
        self.template.clashes
    }

    /// What [`Self::arc`] set.
    #[inline]
    pub fn get_arc(&self) -> f64 {
        self.template.arc
    }

    /// What [`Self::margin`] set.
    #[inline]
    pub fn get_margin(&self) -> f64 {
        self.template.margin
    }

    /// What [`Self::group`] set.
    #[inline]
    pub fn get_group(&self) -> u32 {
        self.template.group
    }

    /// Whether it is a fist or a foot, and so no item.
    pub(crate) fn is_flesh(&self) -> bool {
        !self.get_clashes() && self.get_stopped_by() == StoppedBy::OwnedBlockers
    }

    /// Refuses a margin or an arc that is negative or no number.
    pub fn check(&self) -> Result<(), Error> {
        within("a weapon's margin", self.get_margin(), 0.0, MAX_LENGTH)?;
        within("a blocker's arc", self.get_arc(), 0.0, f64::MAX).map(drop)
    }

    /// The same collider with another shape, to [change](crate::World::change) it.
    pub fn shape(self, shape: impl Into<Shape>) -> Self {
        self.with(|own| own.shape = shape.into())
    }

    fn with(mut self, change: impl FnOnce(&mut Template)) -> Self {
        change(Arc::make_mut(&mut self.template));
        self
    }

    /// Has it share its template with any that is alike.
    pub(crate) fn share(&mut self, pool: &mut Pool<Template>) {
        let own = &*self.template;
        let sides = (own.role as u8, own.team, own.layers, own.meets, own.priority, own.group);
        let conduct = (
            own.stopped_by as u8,
            own.present_state,
            own.dormant,
            own.clashes,
            [own.arc, own.margin].map(f64::to_bits),
        );
        pool.share((own.shape.identity(), own.name.clone(), sides, conduct), &mut self.template);
    }

    /// Whether it passes through all of an owner and a team.
    #[inline]
    pub(crate) fn shares_side(&self, owner: Option<u64>, team: Option<u32>) -> bool {
        (owner.is_some() && owner == self.owner) || (team.is_some() && team == self.get_team())
    }

    /// The rule that keeps these two from ever meeting, if there is one.
    #[inline]
    pub(crate) fn passes_through(&self, other: &Self) -> Option<Rule> {
        let (a, b) = (&self.template, &other.template);
        if self.owner.is_some() && self.owner == other.owner {
            Some(Rule::SameOwner)
        } else if a.team.is_some() && a.team == b.team {
            Some(Rule::SameTeam)
        } else if a.role == Role::Weapon && b.role == Role::Weapon && !(a.clashes && b.clashes) {
            Some(Rule::NotStopped)
        } else {
            (a.meets & b.layers == 0 || b.meets & a.layers == 0).then_some(Rule::Layers)
        }
    }
}
