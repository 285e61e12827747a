//! Rays, casts and areas.

use std::mem::MaybeUninit;
use std::ptr::null;

use bladetrace::{BodyId, ColliderId, Probe, Touch};

use super::collider::{BLT_NO_OWNER, BLT_NO_TEAM, stoppers_of};
use super::event::BltParty;
use super::explain::BltExplanation;
use super::{BltBodyId, BltColliderId, BltRole, BltStoppedBy, BltWorld, reading};
use crate::math::{BLT_AUTO, BLT_NONE, BltBool, BltPose, BltVec3, unless_auto};
use crate::pointers::{choose, given, slice};
use crate::shape::BltShape;
use crate::sized::{list_out, read, size_prefixed, write};
use crate::status::{BltError, BltStatus, Result, guard};

/// What a probe is, and so which of its fields say where.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum BltProbeKind {
    /// A line from the position of `from` to `to`. It gives the nearest first, and ends at a blocker.
    BLT_PROBE_RAY = 0,
    /// The same with a `shape`, which moves unturned.
    BLT_PROBE_CAST = 1,
    /// A `shape` at `from`. It gives each owner's hurtbox of highest priority, those nearest to its
    /// centre first. Blockers count only for a clear line.
    BLT_PROBE_OVERLAP = 2,
}

/// A question about a world as it stands. It meets hurtboxes and blockers as a swing would. Start
/// from `blt_ray_probe()`, `blt_cast_probe()` or `blt_overlap_probe()`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltProbe {
    pub size: u32,
    /// What it is.
    pub kind: MaybeUninit<BltProbeKind>,
    /// For a cast or an area.
    pub shape: *const BltShape,
    /// Where it begins.
    pub from: BltPose,
    /// Where a ray or a cast ends.
    pub to: BltVec3,
    /// Unless 0, who asks. It takes that body's owner, team and view delay, unless it has its own.
    pub by: BltBodyId,
    /// It passes through this owner. `BLT_NO_OWNER` by default.
    pub owner: u64,
    /// It passes through this team. `BLT_NO_TEAM` by default.
    pub team: u32,
    /// As in `BltCollider`.
    pub layers: u32,
    /// As in `BltCollider`.
    pub meets: u32,
    /// Which blockers it meets, also on a clear line; all by default.
    pub stopped_by: MaybeUninit<BltStoppedBy>,
    /// As in `BltSwing`.
    pub view_delay: f64,
    /// As in `BltSwing`.
    pub view_frame: BltColliderId,
    /// It ends after this many hurtboxes. 0 sets no limit.
    pub max_hits: u32,
    /// A ray or a cast carries on through blockers. Each is reported once.
    pub through_blockers: BltBool,
    /// Optional: a hurtbox counts only if no blocker lies between this point and its centre.
    pub line_from: *const BltVec3,
    /// What to pass through. A hurtbox stands for its whole owner.
    pub ignored: *const BltColliderId,
    /// How many `ignored` there are.
    pub ignored_count: usize,
}

impl Default for BltProbe {
    fn default() -> Self {
        Self {
            size: 0,
            kind: MaybeUninit::new(BltProbeKind::BLT_PROBE_RAY),
            shape: null(),
            from: BltPose::default(),
            to: BltVec3::default(),
            by: 0,
            owner: BLT_NO_OWNER,
            team: BLT_NO_TEAM,
            layers: u32::MAX,
            meets: u32::MAX,
            stopped_by: MaybeUninit::new(BltStoppedBy::BLT_STOPPED_BY_ALL_BLOCKERS),
            view_delay: BLT_AUTO,
            view_frame: 0,
            max_hits: 0,
            through_blockers: 0,
            line_from: null(),
            ignored: null(),
            ignored_count: 0,
        }
    }
}

unsafe fn probe_of(probe: *const BltProbe) -> Result<Probe> {
    use BltProbeKind::*;
    let own = unsafe { read(probe) }?;
    let shape = || given(unsafe { own.shape.as_ref() }, "shape").map(|shape| shape.0.clone());
    let kinds = [BLT_PROBE_RAY, BLT_PROBE_CAST, BLT_PROBE_OVERLAP];
    let ignored = unsafe { slice(own.ignored, own.ignored_count, "ignored") }?;
    let mut probe = match unsafe { choose(own.kind, "BltProbeKind", &kinds) }? {
        BLT_PROBE_RAY => Probe::ray(own.from.position, own.to),
        BLT_PROBE_CAST => Probe::cast(shape()?, own.from.into(), own.to),
        BLT_PROBE_OVERLAP => Probe::overlap(shape()?, own.from.into()),
    };
    if own.by != 0 {
        probe = probe.by(BodyId::from_bits(own.by));
    }
    if let Some(seconds) = unless_auto(own.view_delay) {
        probe = probe.view_delay(seconds);
    }
    if let Some(&point) = unsafe { own.line_from.as_ref() } {
        probe = probe.line_from(point);
    }
    Ok(probe
        .owner((own.owner != BLT_NO_OWNER).then_some(own.owner))
        .team((own.team != BLT_NO_TEAM).then_some(own.team))
        .layers(own.layers)
        .meets(own.meets)
        .stopped_by(unsafe { stoppers_of(own.stopped_by) }?)
        .view_frame((own.view_frame != 0).then_some(ColliderId::from_bits(own.view_frame)))
        .max_hits((own.max_hits != 0).then_some(own.max_hits))
        .through_blockers(own.through_blockers != 0)
        .ignored(ignored.iter().map(|&id| ColliderId::from_bits(id))))
}

/// What a probe met. Under a view delay, the place is that of the past target.
/// Start from `blt_default_touch()`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltTouch {
    pub size: u32,
    /// Whether it is a hurtbox or a blocker.
    pub role: BltRole,
    /// The collider.
    pub target: BltParty,
    /// How far a ray or a cast had gone. For an area, how far the hurtbox's surface is from its centre.
    pub distance: f64,
    /// On the target's surface.
    pub point: BltVec3,
    /// The target's unit outward normal there.
    pub normal: BltVec3,
    /// The point in the space of the target's shape.
    pub local_point: BltVec3,
    /// If the target is a mesh, the place of the touched triangle. Otherwise `BLT_NONE`.
    pub triangle: u32,
    /// If the target is a compound, the place of its shape that was touched. Otherwise 0.
    pub target_shape: u32,
    /// The target is a blocker in one of its windows.
    pub is_parry: BltBool,
    pub reserved: u32,
}
size_prefixed!(BltProbe, BltTouch);

impl From<Touch> for BltTouch {
    fn from(touch: Touch) -> Self {
        Self {
            size: 0,
            role: touch.role.into(),
            target: Some(touch.target).into(),
            distance: touch.distance,
            point: touch.point.into(),
            normal: touch.normal.into(),
            local_point: touch.local_point.into(),
            triangle: touch.triangle.unwrap_or(BLT_NONE),
            target_shape: touch.target_shape.into(),
            is_parry: touch.is_parry.into(),
            reserved: 0,
        }
    }
}

/// Lists what a ray, a cast shape or an area touches now, also at an event. Each owner comes once.
/// Start the buffer's first element from `blt_default_touch()`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_probe(
    world: Option<&BltWorld>,
    probe: *const BltProbe,
    buffer: *mut BltTouch,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || unsafe {
        let touches = reading(world)?.probe(&probe_of(probe)?)?;
        list_out(touches.into_iter().map(BltTouch::from), buffer, capacity, count)
    })
}

/// As `blt_world_explain`, for a probe at a time in the last step, the history or the recording.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_explain_probe(
    world: Option<&BltWorld>,
    probe: *const BltProbe,
    time: f64,
    target: BltColliderId,
    out: *mut BltExplanation,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let target = ColliderId::from_bits(target);
    guard(error, || unsafe {
        write(out, reading(world)?.explain_probe(&probe_of(probe)?, time, target)?.into())
    })
}
