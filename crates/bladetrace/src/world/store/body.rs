//! What is kept of a body and of a collider.

use smallvec::SmallVec;

use super::tables::Times;
use super::trail::Trail;
use crate::animation::{Mix, Rig};
use crate::copying::{Shared, clone_in_place};
use crate::error::Error;
use crate::math::Vec3;
use crate::motion::{NEVER, Path, Timeline};
use crate::track::Track;
use crate::world::terms::{BodyId, Collider, ColliderId, Party, Role, SwingId};

/// A collider on its bone.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub id: ColliderId,
    pub bone: usize,
    pub collider: Collider,
    /// Before this time it is not there.
    pub added: f64,
    pub enabled: Timeline<bool>,
}

impl Member {
    #[inline]
    pub(crate) fn role(&self) -> Role {
        self.collider.get_role()
    }

    #[inline]
    pub(crate) fn party(&self) -> Party {
        Party { id: self.id, owner: self.collider.owner, user: self.collider.user }
    }
}

/// A root, a rig and colliders, with all their history.
#[derive(Debug)]
pub(crate) struct BodyState {
    /// The body of a free collider has none, and goes by that collider's.
    pub id: Option<BodyId>,
    pub owner: Option<u64>,
    pub team: Option<u32>,
    /// For the swings that have none of their own.
    pub view_delay: f64,
    /// Each collider that is put on it gets that.
    pub present_state: bool,
    /// For a projectile, the swing with which it is spent.
    pub flight: Option<SwingId>,
    /// Whether its newest stack has root motion. It spares reading the rig.
    pub travels: bool,
    pub trail: Trail,
    pub rig: Shared<Rig>,
    pub enabled: Timeline<bool>,
    /// In the order of adding.
    pub members: Shared<Vec<Member>>,
}
clone_in_place!(BodyState {
    id,
    owner,
    team,
    view_delay,
    present_state,
    flight,
    travels,
    trail,
    rig,
    enabled,
    members
});

impl BodyState {
    /// The rig of a free collider that has yet to play anything.
    pub(crate) fn bare_rig() -> Shared<Rig> {
        Rig::new(&Track::skeleton(), Mix::Slerp, Path::Linear).into()
    }

    /// A body for a free collider, with such a rig. It is still to be put on [`Track::BONE`].
    pub(crate) fn free(collider: &Collider, rig: Shared<Rig>) -> Self {
        Self {
            id: None,
            owner: collider.owner,
            team: collider.get_team(),
            view_delay: 0.0,
            present_state: false,
            flight: None,
            travels: false,
            trail: Trail::new(collider.get_path()),
            rig,
            enabled: Timeline::default(),
            members: Shared::default(),
        }
    }

    /// Its colliders, each with its bone.
    pub(crate) fn carried(&self) -> impl Iterator<Item = (usize, &Collider)> + Clone {
        self.members.iter().map(|member| (member.bone, &member.collider))
    }

    /// In order, the place of a collider and, for a weapon named `tail`, of those named as `tail/tip`.
    pub(crate) fn with_parts(&self, place: usize) -> SmallVec<[usize; 4]> {
        let whole = &self.members[place].collider;
        let Some(name) = whole.get_name().filter(|_| whole.get_role() == Role::Weapon) else {
            return [place].into_iter().collect();
        };
        let is_part = |own: &Collider| {
            own.get_role() == Role::Weapon && own.is_part_of(name) && own.get_name() != Some(name)
        };
        (0..self.members.len())
            .filter(|&own| own == place || is_part(&self.members[own].collider))
            .collect()
    }

    /// The weapons and blockers on a bone and, if that is a socket, below it.
    pub(crate) fn held_by(&self, bone: usize) -> impl Iterator<Item = &Member> + Clone {
        let is_held =
            move |own: &&Member| own.bone == bone || self.rig.skeleton.socket_of(own.bone) == bone;
        self.members.iter().filter(|own| own.role() != Role::Hurtbox).filter(is_held)
    }

    /// Whether a lagging swing meets one of its colliders in the pose that it has now.
    #[inline]
    pub(crate) fn shows_present_pose(&self, collider: &Collider) -> bool {
        self.id.is_some() && collider.get_present_state()
    }

    /// Whether its next pose places it. That is so for the first, and for one that was disabled and has not
    /// been moved since: it may be taken from a pool for use elsewhere.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn is_put_away(&self, now: f64) -> bool {
        let was_off = |switch: &Timeline<bool>| switch.at(now.next_down()).0 == Some(&false);
        !self.trail.moves_after(now)
            && (!self.trail.is_placed()
                || was_off(if self.id.is_some() {
                    &self.enabled
                } else {
                    &self.members[0].enabled
                }))
    }

    /// Whether its colliders are in the root's own space for as long as it remembers.
    #[inline]
    pub(crate) fn is_rigid(&self) -> bool {
        self.is_rigid_from(-NEVER)
    }

    /// The same from a time on. A result must go by this, since a world that records remembers more than its replay.
    #[inline]
    pub(crate) fn is_rigid_from(&self, time: f64) -> bool {
        let mut stacks = self.rig.stacks.iter().rev();
        self.id.is_none()
            && stacks
                .find(|(since, stack)| *since <= time || !stack.layers.is_empty())
                .is_none_or(|(_, stack)| stack.layers.is_empty())
    }

    /// Begins to move to the root pose and the final pose that it was given for a step.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn depart(&mut self, times: &Times, is_rig_busy: bool) {
        let held_until = if is_rig_busy { self.rig.stack().clock.held_until() } else { -NEVER };
        if self.trail.depart(times.earlier, times.step, held_until) {
            self.trail.forget(times.horizon());
        }
        if is_rig_busy && self.rig.has_poses() {
            self.rig.edit().advance(times.step, times.horizon());
        }
    }

    /// The same body, elsewhere.
    pub(crate) fn moved(&self, offset: Vec3) -> Result<Self, Error> {
        Ok(Self { trail: self.trail.moved(offset)?, ..self.clone() })
    }
}
