//! What a step reports.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use bladetrace::{BodyId, EndReason, Event, Moment, Name, Notify, Party, Strike};

use super::collider::BLT_NO_OWNER;
use super::swing::BltSwingId;
use super::{BltBodyId, BltColliderId, BltWorld, reading};
use crate::contact::BltContact;
use crate::math::{BLT_NONE, BltBool, BltVec3};
use crate::pointers::given;
use crate::sized::{size_prefixed, write_all};
use crate::status::{BltError, BltStatus, guard};

/// What happened.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum BltEventKind {
    /// Only from `blt_world_next_event`: the step is over.
    BLT_EVENT_NONE = 0,
    /// A weapon touched a hurtbox.
    BLT_EVENT_HIT = 1,
    /// A weapon touched a blocker: a block or, with `is_parry`, a parry.
    BLT_EVENT_BLOCKED = 2,
    /// Two swinging weapons touched. `weapon` is the one that was added first.
    BLT_EVENT_CLASH = 3,
    /// A swing began.
    BLT_EVENT_SWING_STARTED = 4,
    /// A swing that had begun is over, for `reason`.
    BLT_EVENT_SWING_ENDED = 5,
    /// A search ran out of budget. The swing is certain up to `time`, but may lack a contact with
    /// `target` in the rest of the step.
    BLT_EVENT_UNRESOLVED = 6,
    /// The clip in `slot` of `body` came to its end. `weapon.owner` is the body's, and `swing_user`
    /// that of the layer's rules.
    BLT_EVENT_CLIP_ENDED = 7,
    /// A clip played through the instant with this `name`. The other fields are as at a clip's end.
    BLT_EVENT_NOTIFY = 8,
    /// It came into the span with this `name`.
    BLT_EVENT_NOTIFY_BEGAN = 9,
    /// It left that span, or was cut off in it.
    BLT_EVENT_NOTIFY_ENDED = 10,
    /// The timer with this `key` ran out. It has no `body` if it ran on the world's clock.
    BLT_EVENT_TIMEOUT = 11,
}

/// The name of a notify.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltName {
    /// Zero-terminated.
    pub text: [c_char; 40],
}

impl From<Name> for BltName {
    fn from(name: Name) -> Self {
        const { assert!(Name::MAX_BYTES < size_of::<Self>()) };
        let mut bytes = name.as_str().bytes();
        Self { text: std::array::from_fn(|_| bytes.next().unwrap_or(0) as c_char) }
    }
}

/// Why a swing ended.
#[repr(u32)]
#[derive(Clone, Copy, Default)]
pub enum BltEndReason {
    /// This is not about a swing's end.
    #[default]
    BLT_END_NONE = 0,
    /// Its time was up, or its window closed.
    BLT_END_FINISHED = 1,
    /// It met a blocker.
    BLT_END_BLOCKED = 2,
    /// It met another swinging weapon.
    BLT_END_CLASHED = 3,
    /// It reached its `max_hits`.
    BLT_END_MAX_HITS = 4,
    /// It was cancelled, or the clip that held its window was replaced.
    BLT_END_CANCELLED = 5,
    /// Its weapon or its `line_from` was removed.
    BLT_END_REMOVED = 6,
}

impl From<EndReason> for BltEndReason {
    fn from(reason: EndReason) -> Self {
        match reason {
            EndReason::Finished => Self::BLT_END_FINISHED,
            EndReason::Blocked => Self::BLT_END_BLOCKED,
            EndReason::Clashed => Self::BLT_END_CLASHED,
            EndReason::MaxHits => Self::BLT_END_MAX_HITS,
            EndReason::Cancelled => Self::BLT_END_CANCELLED,
            EndReason::Removed => Self::BLT_END_REMOVED,
            other => unreachable!("{other:?} has no C value"),
        }
    }
}

/// A collider in an event.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltParty {
    /// 0 if there is none.
    pub id: BltColliderId,
    /// Its `owner`, which may be `BLT_NO_OWNER`.
    pub owner: u64,
    /// Its `user`.
    pub user: u64,
}

impl From<Option<Party>> for BltParty {
    fn from(party: Option<Party>) -> Self {
        Self {
            id: party.map_or(0, |party| party.id.to_bits()),
            owner: party.and_then(|party| party.owner).unwrap_or(BLT_NO_OWNER),
            user: party.map_or(0, |party| party.user),
        }
    }
}

/// Something that happened in a step. Start from `blt_default_event()`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltEvent {
    pub size: u32,
    /// What happened.
    pub kind: BltEventKind,
    /// In world time.
    pub time: f64,
    /// The swing that it happened to.
    pub swing: BltSwingId,
    /// The swing's `user`.
    pub swing_user: u64,
    /// The part that touched, or else the weapon that was swung.
    pub weapon: BltParty,
    /// What it touched.
    pub target: BltParty,
    /// For a hit, a block or a clash; otherwise zeros.
    pub contact: BltContact,
    /// For `BLT_EVENT_SWING_ENDED`.
    pub reason: BltEndReason,
    /// For a clip's end or a notify.
    pub slot: u32,
    /// For those and a timeout. For the body of a collider, call `blt_world_body_of`.
    pub body: BltBodyId,
    /// The contact's point in the space of the target's shape: where to put the wound.
    pub local_point: BltVec3,
    /// The relative velocity along the weapon's own axes, in world units: edge or flat.
    pub local_velocity: BltVec3,
    /// If the target is a mesh, the place of the touched triangle. Otherwise `BLT_NONE`.
    pub triangle: u32,
    /// If the weapon is a compound, the place of its shape that touched. Otherwise 0.
    pub weapon_shape: u16,
    /// The same for the target.
    pub target_shape: u16,
    /// For a notify.
    pub name: BltName,
    /// For a timeout: what the timer was set with.
    pub key: u64,
    /// The target is a blocker in one of its windows. Outside those it only blocks.
    pub is_parry: BltBool,
    pub reserved: u32,
}
size_prefixed!(BltEvent);

impl BltEvent {
    pub(super) fn blank(kind: BltEventKind, time: f64) -> Self {
        Self {
            size: 0,
            kind,
            time,
            swing: 0,
            swing_user: 0,
            weapon: None.into(),
            target: None.into(),
            contact: BltContact::default(),
            reason: BltEndReason::default(),
            slot: 0,
            body: 0,
            local_point: BltVec3::default(),
            local_velocity: BltVec3::default(),
            triangle: BLT_NONE,
            weapon_shape: 0,
            target_shape: 0,
            name: BltName { text: [0; _] },
            key: 0,
            is_parry: 0,
            reserved: 0,
        }
    }
}

impl From<&Event> for BltEvent {
    fn from(event: &Event) -> Self {
        use BltEventKind::*;
        let plain =
            |kind, swing: bladetrace::SwingId, swing_user, weapon, target: Option<Party>| Self {
                swing: swing.to_bits(),
                swing_user,
                weapon: Some(weapon).into(),
                target: target.into(),
                ..Self::blank(kind, event.time())
            };
        let moment =
            |kind, at: Moment, target| plain(kind, at.swing, at.swing_user, at.weapon, target);
        let strike = |kind, s: Strike| Self {
            contact: s.contact.into(),
            local_point: s.local_point.into(),
            local_velocity: s.local_velocity.into(),
            triangle: s.contact.triangle.unwrap_or(BLT_NONE),
            weapon_shape: s.contact.weapon_shape,
            target_shape: s.contact.target_shape,
            is_parry: s.is_parry.into(),
            ..plain(kind, s.swing, s.swing_user, s.weapon, Some(s.target))
        };
        let notify = |kind, notify: Notify| Self {
            swing_user: notify.user,
            weapon: BltParty { id: 0, owner: notify.owner, user: 0 },
            slot: notify.slot,
            body: notify.body.to_bits(),
            name: notify.name.into(),
            ..Self::blank(kind, notify.time)
        };
        match *event {
            Event::Hit(hit) => strike(BLT_EVENT_HIT, hit),
            Event::Blocked(block) => strike(BLT_EVENT_BLOCKED, block),
            Event::Clash(clash) => strike(BLT_EVENT_CLASH, clash),
            Event::SwingStarted(at) => moment(BLT_EVENT_SWING_STARTED, at, None),
            Event::SwingEnded(at, reason) => {
                Self { reason: reason.into(), ..moment(BLT_EVENT_SWING_ENDED, at, None) }
            }
            Event::Unresolved(at, target) => moment(BLT_EVENT_UNRESOLVED, at, Some(target)),
            Event::ClipEnded(end) => Self {
                swing_user: end.user,
                weapon: BltParty { id: 0, owner: end.owner, user: 0 },
                slot: end.slot,
                body: end.body.to_bits(),
                ..Self::blank(BLT_EVENT_CLIP_ENDED, end.time)
            },
            Event::Notify(own) => notify(BLT_EVENT_NOTIFY, own),
            Event::NotifyBegan(own) => notify(BLT_EVENT_NOTIFY_BEGAN, own),
            Event::NotifyEnded(own) => notify(BLT_EVENT_NOTIFY_ENDED, own),
            Event::Timeout(timeout) => Self {
                key: timeout.key,
                body: timeout.body.map_or(0, BodyId::to_bits),
                ..Self::blank(BLT_EVENT_TIMEOUT, timeout.time)
            },
            other => unreachable!("{other:?} has no C value"),
        }
    }
}

/// Copies as many as fit of the last step's events, in time order, from the one at index `first`.
/// `total` is how many the step had. They stay until the next step, so read on if they did not fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_events(
    world: Option<&BltWorld>,
    first: usize,
    events: *mut BltEvent,
    capacity: usize,
    total: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || {
        let (world, total) = (reading(world)?, given(total, "total")?);
        let rest = world.events().iter().skip(first);
        unsafe { write_all(events, capacity, rest.map(BltEvent::from)) }?;
        total.write(world.events().len());
        Ok(())
    })
}
