//! Swings and their rules.

use std::mem::MaybeUninit;
use std::ptr::null;

use bladetrace::{ColliderId, Swing, SwingId, World};

use super::{BltColliderId, BltWorld, change};
use crate::math::{BLT_AUTO, BltBool, unless_auto};
use crate::pointers::{offer, slice};
use crate::sized::{read, size_prefixed};
use crate::status::{BltError, BltStatus, Result};

/// Names one swing in its world and that world's copies. It is never 0, and never reused.
pub type BltSwingId = u64;

/// Something that a swing passes through.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltIgnored {
    /// A hurtbox stands for its whole owner.
    pub target: BltColliderId,
    /// The world time from which it counts again. It may be infinite.
    pub until: f64,
}

/// A time in which a weapon is live, with its rules. Start from `blt_swing_lasting()`,
/// `blt_swing_during()` or `blt_default_swing()`, which lasts until it is cancelled.
///
/// By default a swing hits each owner once, and ends at a blocker or a clash.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltSwing {
    pub size: u32,
    /// The swing ends after this many hits. 0 sets no limit.
    pub max_hits: u32,
    /// When it begins: in world time, or in clip time for a window. `BLT_AUTO` is at once.
    pub start: f64,
    /// When it is over; with a `start` of `BLT_AUTO`, how long it lasts. It may be infinite.
    pub end: f64,
    /// Seconds after a hit from which that owner can be hit again, at least 0.001. 0 is never.
    pub rehit: f64,
    /// Lag compensation: hurtboxes and blockers are met as they were this many seconds earlier.
    /// `BLT_AUTO`, the default, is its body's, and 0 sees the present. It cannot exceed the world's `history`.
    pub view_delay: f64,
    /// The swing carries on through blockers. Each is reported once.
    pub through_blockers: BltBool,
    /// The swing carries on through clashes. Each opposing weapon is reported once.
    pub through_clashes: BltBool,
    /// Unless 0, a hit counts only while no blocker lies between this collider's centre and the contact.
    pub line_from: BltColliderId,
    /// A value of yours, which events hand back.
    pub user: u64,
    /// More weapons that swing along and share the hit list: an axe's head, a second dagger.
    pub parts: *const BltColliderId,
    /// How many `parts` there are.
    pub part_count: usize,
    /// What to pass through.
    pub ignored: *const BltIgnored,
    /// How many `ignored` there are.
    pub ignored_count: usize,
    /// After first touching an owner, it watches for this long. Only then comes one hit, with its own
    /// earlier time, on the hurtbox of highest `priority`.
    pub settle: f64,
    /// Unless 0, a lift or a ship, which carries along what lag compensation finds in the past.
    pub view_frame: BltColliderId,
    /// Forgives a near miss by this much, on top of the weapon's own `margin`.
    pub margin: f64,
    /// A touch is a hit only while the weapon moves at least this fast there, relative to the hurtbox.
    pub min_speed: f64,
    /// An owner can be hit again once the weapon has been out of all its hurtboxes, as in VR.
    pub per_entry: BltBool,
    /// As a layer's rules: what is left at its default does not overrule the baked clip's.
    pub keeps_others: BltBool,
}
size_prefixed!(BltSwing);

impl Default for BltSwing {
    fn default() -> Self {
        Self {
            size: 0,
            max_hits: 0,
            start: BLT_AUTO,
            end: f64::INFINITY,
            rehit: 0.0,
            view_delay: BLT_AUTO,
            through_blockers: 0,
            through_clashes: 0,
            line_from: 0,
            user: 0,
            parts: null(),
            part_count: 0,
            ignored: null(),
            ignored_count: 0,
            settle: 0.0,
            view_frame: 0,
            margin: 0.0,
            min_speed: 0.0,
            per_entry: 0,
            keeps_others: 0,
        }
    }
}

pub unsafe fn swing_of(from: BltSwing) -> Result<Swing> {
    let parts = unsafe { slice(from.parts, from.part_count, "parts") }?;
    let ignored = unsafe { slice(from.ignored, from.ignored_count, "ignored") }?;
    let mut swing = match unless_auto(from.start) {
        Some(start) => Swing::during(start..from.end),
        None => Swing::lasting(from.end),
    };
    if let Some(seconds) = unless_auto(from.view_delay) {
        swing = swing.view_delay(seconds);
    }
    let default = BltSwing::default();
    macro_rules! set {
        ($($rule:ident: $value:expr),+) => {$(
            if from.keeps_others == 0 || from.$rule != default.$rule {
                swing = swing.$rule($value);
            }
        )+};
    }
    set! {
        rehit: (from.rehit != 0.0).then_some(from.rehit),
        max_hits: (from.max_hits != 0).then_some(from.max_hits),
        through_blockers: from.through_blockers != 0,
        through_clashes: from.through_clashes != 0,
        line_from: (from.line_from != 0).then_some(ColliderId::from_bits(from.line_from)),
        parts: parts.iter().map(|&id| ColliderId::from_bits(id)),
        ignored: ignored.iter().map(|entry| (ColliderId::from_bits(entry.target), entry.until)),
        settle: from.settle,
        view_frame: (from.view_frame != 0).then_some(ColliderId::from_bits(from.view_frame)),
        margin: from.margin,
        min_speed: from.min_speed,
        per_entry: from.per_entry != 0,
        user: from.user
    }
    Ok(swing)
}

/// Makes a weapon live for a time. A start in the past is caught up, as far as the world's
/// history reaches. `id` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_swing(
    world: *mut BltWorld,
    weapon: BltColliderId,
    swing: *const BltSwing,
    id: Option<&mut MaybeUninit<BltSwingId>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let begin = |world: &mut World| {
        let swing = unsafe { swing_of(read(swing)?) }?;
        offer(id, world.swing(ColliderId::from_bits(weapon), swing)?.to_bits());
        Ok(())
    };
    unsafe { change(world, error, begin) }
}

/// Ends a swing now. One that is over is no error, since a block can end it at any time.
/// `was_live`, which may be null, is whether it was still to end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_cancel(
    world: *mut BltWorld,
    swing: BltSwingId,
    was_live: Option<&mut MaybeUninit<BltBool>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let cancel = |world: &mut World| {
        offer(was_live, world.cancel(SwingId::from_bits(swing)).into());
        Ok(())
    };
    unsafe { change(world, error, cancel) }
}
