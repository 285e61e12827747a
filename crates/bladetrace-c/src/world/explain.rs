//! Why a swing hit or missed.

use std::mem::MaybeUninit;

use bladetrace::{ColliderId, Explanation, Rule, SwingId};

use super::event::BltEndReason;
use super::swing::BltSwingId;
use super::{BltColliderId, BltWorld, reading};
use crate::sized::{size_prefixed, write};
use crate::status::{BltError, BltStatus, guard};

/// What came of one swing and one target. After the first two, they touched but a rule dropped it.
#[repr(u32)]
#[derive(Clone, Copy, Default)]
pub enum BltVerdict {
    /// They never touched.
    #[default]
    BLT_VERDICT_MISSED = 0,
    /// They touched, and there was an event.
    BLT_VERDICT_STRUCK = 1,
    /// The target belongs to the weapon's owner, or is a part of the same swing.
    BLT_VERDICT_SAME_OWNER = 2,
    /// The target is on the weapon's team.
    BLT_VERDICT_SAME_TEAM = 3,
    /// One of the two does not meet the other's layers.
    BLT_VERDICT_LAYERS = 4,
    /// The swing had ended early, for `reason`.
    BLT_VERDICT_SWING_OVER = 5,
    /// One of the two was disabled, or was not in the world.
    BLT_VERDICT_DISABLED = 6,
    /// The target is a weapon that was not swinging.
    BLT_VERDICT_NOT_SWINGING = 7,
    /// The swing was told to ignore the target.
    BLT_VERDICT_IGNORED = 8,
    /// The target's owner had been hit already, on `other`.
    BLT_VERDICT_ALREADY_HIT = 9,
    /// The blocker `other` lay between the attacker and the contact.
    BLT_VERDICT_LINE_BLOCKED = 10,
    /// The game rejected the contact.
    BLT_VERDICT_REJECTED = 11,
    /// The target is a blocker that the weapon is not stopped by.
    BLT_VERDICT_NOT_STOPPED = 12,
    /// The hit went to the hurtbox `other`, which has a higher priority.
    BLT_VERDICT_OUTRANKED = 13,
    /// The weapon was slower than the swing's `min_speed`.
    BLT_VERDICT_TOO_SLOW = 14,
}

/// Why a swing hit or missed. Start from `blt_default_explanation()`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct BltExplanation {
    pub size: u32,
    /// What came of it.
    pub verdict: BltVerdict,
    /// When they first touched, or came closest.
    pub time: f64,
    /// How close a miss came.
    pub distance: f64,
    /// The collider that the verdict names, or 0.
    pub other: BltColliderId,
    /// For `BLT_VERDICT_SWING_OVER`.
    pub reason: BltEndReason,
    pub reserved: u32,
}
size_prefixed!(BltExplanation);

impl From<Explanation> for BltExplanation {
    fn from(explanation: Explanation) -> Self {
        use BltVerdict::*;
        let at = |time, verdict| Self { time, verdict, ..Default::default() };
        let by = |time, verdict, id: ColliderId| Self { other: id.to_bits(), ..at(time, verdict) };
        match explanation {
            Explanation::Struck { time } => at(time, BLT_VERDICT_STRUCK),
            Explanation::Missed { distance, time } => {
                Self { distance, ..at(time, BLT_VERDICT_MISSED) }
            }
            Explanation::Dropped { rule, time } => match rule {
                Rule::SameOwner => at(time, BLT_VERDICT_SAME_OWNER),
                Rule::SameTeam => at(time, BLT_VERDICT_SAME_TEAM),
                Rule::Layers => at(time, BLT_VERDICT_LAYERS),
                Rule::SwingOver(reason) => {
                    Self { reason: reason.into(), ..at(time, BLT_VERDICT_SWING_OVER) }
                }
                Rule::Disabled => at(time, BLT_VERDICT_DISABLED),
                Rule::NotSwinging => at(time, BLT_VERDICT_NOT_SWINGING),
                Rule::Ignored => at(time, BLT_VERDICT_IGNORED),
                Rule::Rejected => at(time, BLT_VERDICT_REJECTED),
                Rule::NotStopped => at(time, BLT_VERDICT_NOT_STOPPED),
                Rule::TooSlow => at(time, BLT_VERDICT_TOO_SLOW),
                Rule::AlreadyHit(id) => by(time, BLT_VERDICT_ALREADY_HIT, id),
                Rule::Outranked(id) => by(time, BLT_VERDICT_OUTRANKED, id),
                Rule::LineBlocked(id) => by(time, BLT_VERDICT_LINE_BLOCKED, id),
                other => unreachable!("{other:?} has no C value"),
            },
            other => unreachable!("{other:?} has no C value"),
        }
    }
}

/// Says how close a swing came to a target and when, or which rule dropped their contact.
/// The world must `record`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_explain(
    world: Option<&BltWorld>,
    swing: BltSwingId,
    target: BltColliderId,
    out: *mut BltExplanation,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let (swing, target) = (SwingId::from_bits(swing), ColliderId::from_bits(target));
    guard(error, || unsafe { write(out, reading(world)?.explain(swing, target)?.into()) })
}
