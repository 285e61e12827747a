//! What is kept of a body and of a collider, apart from poses and bounds.

use std::sync::Arc;

use super::play::Play;
use super::ticks::Ticks;
use super::trail::{Entry, Trail};
use crate::animation::{Envelope, Rig};
use crate::copying::clone_in_place;
use crate::motion::{Leg, Motion, NEVER, Path, Timeline};
use crate::shape::Sphere;
use crate::world::terms::{BodyId, Collider, ColliderId, Role};

/// A collider on its body.
#[derive(Debug)]
pub(crate) struct Member {
    /// [`ColliderId::NONE`] while its slot is free.
    pub id: ColliderId,
    /// The body's slot.
    pub body: u32,
    pub bone: u32,
    pub collider: Collider,
    pub enabled: Option<Box<Timeline<bool>>>,
}

clone_in_place!(Member { id, body, bone, collider, enabled });

impl Member {
    pub(super) fn nobody() -> Self {
        let collider = Collider::weapon(Sphere::ORIGIN);
        Self { id: ColliderId::NONE, body: 0, bone: 0, collider, enabled: None }
    }

    pub(crate) fn is_target(&self) -> bool {
        self.collider.get_role() != Role::Weapon
    }
}

/// What a root carries.
#[derive(Debug)]
pub(crate) struct BodyState {
    pub owner: Option<u64>,
    /// Whether any of its colliders is a hurtbox or a blocker.
    pub has_targets: bool,
    pub bones: Bones,
    pub detours: Option<Box<Detours>>,
}

clone_in_place!(BodyState { owner, has_targets, bones, detours });

/// What a root does in place of its trail, which knows only whole steps.
#[derive(Debug)]
pub(crate) struct Detours {
    /// When its last hit-stop ends.
    pub held_until: f64,
    pub motions: Timeline<Option<Motion>>,
}

clone_in_place!(Detours { held_until, motions });

#[derive(Debug)]
pub(crate) enum Bones {
    /// A free collider, given by its slot. Its one bone is the root itself, or follows a track.
    One {
        member: u32,
        tracks: Option<Box<Tracks>>,
    },
    Many(Box<Figure>),
}

impl Clone for Bones {
    fn clone(&self) -> Self {
        match self {
            Self::One { member, tracks } => Self::One { member: *member, tracks: tracks.clone() },
            Self::Many(figure) => Self::Many(figure.clone()),
        }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::Many(own), Self::Many(figure)) => own.clone_from(figure),
            (Self::One { member: slot, tracks: own }, Self::One { member, tracks }) => {
                *slot = *member;
                own.clone_from(tracks);
            }
            (own, _) => *own = source.clone(),
        }
    }
}

/// What a free collider has played.
#[derive(Debug)]
pub(crate) struct Tracks {
    pub plays: Timeline<Option<Play>>,
    /// The sign of the last speed that was not zero.
    pub heading: f64,
}

clone_in_place!(Tracks { plays, heading });

/// A body that was spawned, and so has a skeleton.
#[derive(Debug)]
pub(crate) struct Figure {
    pub id: BodyId,
    pub team: Option<u32>,
    /// For the swings that have none of their own.
    pub view_delay: f64,
    pub rig: Rig,
    pub enabled: Timeline<bool>,
    /// The slots of its colliders, in the order of adding.
    pub members: Vec<u32>,
    /// For all the stacks that the rig remembers.
    pub envelope: Arc<Envelope>,
}

clone_in_place!(Figure { id, team, view_delay, rig, enabled, members, envelope });

impl BodyState {
    pub(super) const VACANT: Self = Self {
        owner: None,
        has_targets: false,
        detours: None,
        bones: Bones::One { member: 0, tracks: None },
    };

    /// The slots of its colliders.
    #[inline]
    pub(crate) fn members(&self) -> &[u32] {
        match &self.bones {
            Bones::One { member, .. } => std::slice::from_ref(member),
            Bones::Many(figure) => &figure.members,
        }
    }

    #[inline]
    pub(crate) fn figure(&self) -> Option<&Figure> {
        if let Bones::Many(figure) = &self.bones { Some(figure) } else { None }
    }

    #[inline]
    pub(crate) fn tracks(&self) -> Option<&Tracks> {
        if let Bones::One { tracks, .. } = &self.bones { tracks.as_deref() } else { None }
    }

    pub(crate) fn held_until(&self) -> f64 {
        self.detours.as_ref().map_or(-NEVER, |detours| detours.held_until)
    }

    /// The detour that the root is on at a time, and when that changes.
    #[inline]
    pub(crate) fn detour_at(&self, time: f64) -> (Option<&Motion>, f64) {
        let Some(detours) = &self.detours else { return (None, f64::INFINITY) };
        let (motion, until) = detours.motions.at(time);
        (motion.and_then(Option::as_ref), until)
    }

    /// The root's leg at `time`, which lies in `step`, and when it ends.
    #[inline(always)]
    pub(crate) fn leg_at(
        &self,
        trail: Trail,
        ticks: &Ticks,
        (step, time): (u64, f64),
        path: Path,
    ) -> (Leg, f64) {
        let (detour, until) = self.detour_at(time);
        let (leg, end) = match detour {
            Some(motion) => motion.leg_at(time),
            None => trail.leg_at(ticks, step, time, path),
        };
        (leg, end.min(until))
    }

    /// The track that plays from now on.
    pub(crate) fn play(&self) -> Option<&Play> {
        self.tracks()?.plays.latest()?.as_ref()
    }
}

/// A body outside the store: one that was removed, or is being loaded.
#[derive(Clone, Debug)]
pub(crate) struct Remains {
    pub trail: Vec<Entry>,
    pub state: BodyState,
}
