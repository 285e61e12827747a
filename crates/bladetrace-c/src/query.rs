//! Stateless queries.

use std::mem::MaybeUninit;
use std::ptr::null;

use bladetrace::{Outcome, Query, Sweep};

use crate::contact::BltContact;
use crate::math::{BLT_NONE, BltPose, BltVec3, DEFAULT_TOLERANCE};
use crate::motion::{BltMotion, BltPath, path_of};
use crate::playback::{BltPlayback, playback_of};
use crate::pointers::given;
use crate::shape::BltShape;
use crate::sized::{read, read_all, read_or_default, size_prefixed, write, write_all};
use crate::status::{BltError, BltStatus, Result, guard};
use crate::track::BltTrack;

/// A shape and its motion, for a query. Start from `blt_default_sweep()`, which stands still at
/// the origin.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltSweep {
    pub size: u32,
    /// The way from `from` to `to`; `BLT_PATH_SCREW` by default.
    pub path: MaybeUninit<BltPath>,
    /// The pose at time 0.
    pub from: BltPose,
    /// The pose at time 1.
    pub to: BltPose,
    /// For `BLT_PATH_BEZIER`; +Z by default.
    pub up: BltVec3,
    /// It must be set.
    pub shape: *const BltShape,
    /// Optional: a motion to follow in place of `from` and `to`.
    pub motion: *const BltMotion,
    /// Optional: a bone to ride. The poses or the motion are then those of its root.
    pub track: *const BltTrack,
    /// Optional: how `track` is played.
    pub playback: *const BltPlayback,
}

impl Default for BltSweep {
    fn default() -> Self {
        Self {
            size: 0,
            path: MaybeUninit::new(BltPath::BLT_PATH_SCREW),
            from: BltPose::default(),
            to: BltPose::default(),
            up: bladetrace::Vec3::Z.into(),
            shape: null(),
            motion: null(),
            track: null(),
            playback: null(),
        }
    }
}

unsafe fn sweep_of(sweep: BltSweep) -> Result<Sweep> {
    let shape = given(unsafe { sweep.shape.as_ref() }, "shape")?.0.clone();
    let path = unsafe { path_of(sweep.path, sweep.up) }?;
    let root = match unsafe { sweep.motion.as_ref() } {
        Some(motion) => Sweep::along(shape, &motion.0),
        None => Sweep::between(shape, sweep.from.into(), sweep.to.into(), path)?,
    };
    Ok(match unsafe { sweep.track.as_ref() } {
        Some(track) => root.playing(&unsafe { playback_of(track, sweep.playback) }?)?,
        None => root,
    })
}

/// The settings of a query. Start from `blt_default_query()`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltQuery {
    pub size: u32,
    pub reserved: u32,
    /// In world units; 0.001 by default. For centimetres use 0.1.
    pub tolerance: f64,
    /// The first time to search; 0 by default.
    pub start: f64,
    /// The last; 1 by default. Equal times test for overlap at that moment.
    pub end: f64,
}

impl Default for BltQuery {
    fn default() -> Self {
        Self { size: 0, reserved: 0, tolerance: DEFAULT_TOLERANCE, start: 0.0, end: 1.0 }
    }
}

unsafe fn query_of(query: *const BltQuery) -> Result<Query> {
    let query = unsafe { read_or_default(query) }?;
    Ok(Query::new().tolerance(query.tolerance)?.during(query.start..query.end)?)
}

/// What a query found.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum BltOutcomeKind {
    /// The shapes never overlap by more than the tolerance.
    BLT_OUTCOME_MISS = 0,
    /// They first touch at `time`.
    BLT_OUTCOME_CONTACT = 1,
    /// The search ran out of budget. There is no contact up to `time`, but this is not a miss.
    BLT_OUTCOME_UNRESOLVED = 2,
}

/// The answer to a query. Start from `blt_default_outcome()`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltOutcome {
    pub size: u32,
    /// What was found.
    pub kind: BltOutcomeKind,
    /// When, unless it was a miss.
    pub time: f64,
    /// For `BLT_OUTCOME_CONTACT`; otherwise zeros.
    pub contact: BltContact,
    /// If the target is a mesh, the place of the touched triangle. Otherwise `BLT_NONE`.
    pub triangle: u32,
    /// If the weapon is a compound, the place of its shape that touched. Otherwise 0.
    pub weapon_shape: u16,
    /// The same for the target.
    pub target_shape: u16,
}
size_prefixed!(BltSweep, BltQuery, BltOutcome);

impl From<Outcome> for BltOutcome {
    fn from(outcome: Outcome) -> Self {
        use BltOutcomeKind::*;
        let (kind, time) = match outcome {
            Outcome::Miss => (BLT_OUTCOME_MISS, 0.0),
            Outcome::Contact(contact) => (BLT_OUTCOME_CONTACT, contact.time),
            Outcome::Unresolved { clear_until } => (BLT_OUTCOME_UNRESOLVED, clear_until),
        };
        let contact = outcome.contact();
        Self {
            size: 0,
            kind,
            time,
            contact: contact.map(|&contact| contact.into()).unwrap_or_default(),
            triangle: contact.and_then(|contact| contact.triangle).unwrap_or(BLT_NONE),
            weapon_shape: contact.map_or(0, |contact| contact.weapon_shape),
            target_shape: contact.map_or(0, |contact| contact.target_shape),
        }
    }
}

/// Finds when `weapon` first touches `target`, with no world and no allocation. `query` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_first_contact(
    query: *const BltQuery,
    weapon: *const BltSweep,
    target: *const BltSweep,
    out: *mut BltOutcome,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || unsafe {
        let (weapon, target) = (sweep_of(read(weapon)?)?, sweep_of(read(target)?)?);
        write(out, query_of(query)?.first_contact(&weapon, &target).into())
    })
}

/// Gives what `blt_first_contact` would for each of `count` targets, searching on SIMD lanes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_first_contacts(
    query: *const BltQuery,
    weapon: *const BltSweep,
    targets: *const BltSweep,
    count: usize,
    outcomes: *mut BltOutcome,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || unsafe {
        let targets = read_all(targets, count, "targets", |target| sweep_of(target))?;
        let mut found = Vec::new();
        query_of(query)?.first_contacts(&sweep_of(read(weapon)?)?, &targets, &mut found);
        write_all(outcomes, count, found.into_iter().map(BltOutcome::from))
    })
}
