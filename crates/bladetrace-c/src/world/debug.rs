//! Debug geometry, explanations and recordings.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

use bladetrace::{ColliderId, Drawing, Explanation, Outline, Role, Rule, SwingId, World};

use super::event::BltEndReason;
use super::swing::BltSwingId;
use super::{BltColliderId, BltRole, BltWorld, reading};
use crate::math::{BltVec3, finite};
use crate::pointers::{given, text};
use crate::sized::{growable, write};
use crate::status::{BltError, BltStatus, Result, guard};

/// What a drawing shows.
#[repr(u32)]
#[derive(Clone, Copy, Default)]
pub enum BltDrawingKind {
    /// An enabled collider as it is now.
    #[default]
    BLT_DRAWING_COLLIDER = 0,
    /// A swinging weapon somewhere along its path.
    BLT_DRAWING_SWEEP = 1,
    /// A hit, a block or a clash.
    BLT_DRAWING_CONTACT = 2,
}

/// What a drawing's `points` are.
#[repr(u32)]
#[derive(Clone, Copy, Default)]
pub enum BltOutline {
    /// A contact: the point, then the target's normal.
    #[default]
    BLT_OUTLINE_POINT = 0,
    /// The two ends of a capsule's inner segment. They are equal for a sphere.
    BLT_OUTLINE_CAPSULE = 1,
    /// A box's eight corners. Two share an edge when their indices differ in one bit.
    BLT_OUTLINE_BOX = 2,
    /// The three corners of one triangle of a mesh.
    BLT_OUTLINE_TRIANGLE = 3,
}

/// Something to draw, in world space.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct BltDrawing {
    pub size: u32,
    pub kind: BltDrawingKind,
    pub outline: BltOutline,
    /// The collider's role. For a contact, that of what was touched.
    pub role: BltRole,
    /// 0 for a contact.
    pub collider: BltColliderId,
    /// When a swept weapon was there; otherwise the world's time.
    pub time: f64,
    /// A capsule's, scaled.
    pub radius: f64,
    pub points: [BltVec3; 8],
}

fn drawing_of(drawing: Drawing, now: f64) -> Option<BltDrawing> {
    use {BltDrawingKind::*, BltOutline::*};
    let flat = |outline, radius, corners: &[bladetrace::Vec3]| {
        let points = std::array::from_fn(|i| corners.get(i).copied().unwrap_or_default().into());
        let size = size_of::<BltDrawing>() as u32;
        BltDrawing { size, outline, radius, points, time: now, ..Default::default() }
    };
    let (kind, id, role, time, outline) = match drawing {
        Drawing::Sweep { id, time, outline, .. } => {
            (BLT_DRAWING_SWEEP, id, Role::Weapon, time, outline)
        }
        Drawing::Collider { id, role, outline, .. } => {
            (BLT_DRAWING_COLLIDER, id, role, now, outline)
        }
        Drawing::Contact { role, point, normal, .. } => {
            let point = flat(BLT_OUTLINE_POINT, 0.0, &[point, normal]);
            return Some(BltDrawing { kind: BLT_DRAWING_CONTACT, role: role.into(), ..point });
        }
        _ => return None,
    };
    let shape = match outline {
        Outline::Capsule { a, b, radius } => flat(BLT_OUTLINE_CAPSULE, radius, &[a, b]),
        Outline::Cuboid(corners) => flat(BLT_OUTLINE_BOX, 0.0, &corners),
        Outline::Triangle(corners) => flat(BLT_OUTLINE_TRIANGLE, 0.0, &corners),
        _ => return None,
    };
    Some(BltDrawing { kind, collider: id.to_bits(), role: role.into(), time, ..shape })
}

/// Draws one thing. `drawing` lasts for this call. It may read the world, but not change or destroy it.
pub type BltDraw = Option<unsafe extern "C" fn(context: *mut c_void, drawing: *const BltDrawing)>;

/// Hands `draw` the last step: each swinging weapon about every `spacing` along its true path, the
/// contacts, and every collider. Call it before setting the next poses.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_draw(
    world: Option<&BltWorld>,
    spacing: f64,
    draw: BltDraw,
    context: *mut c_void,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || {
        let (world, draw) = (reading(world)?, given(draw, "draw")?);
        if finite(spacing, "the spacing")? <= 0.0 {
            let cause = format_args!("the spacing is {spacing}, but must be positive");
            return Err(BltStatus::BLT_ERROR_OUT_OF_RANGE.because(cause));
        }
        world.draw(spacing, |drawing| {
            if let Some(drawing) = drawing_of(drawing, world.time()) {
                unsafe { draw(context, &raw const drawing) };
            }
        });
        Ok(())
    })
}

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
}

/// Why a swing hit or missed. Start from `blt_default_explanation()`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct BltExplanation {
    pub size: u32,
    pub verdict: BltVerdict,
    /// When they first touched, or came closest.
    pub time: f64,
    /// How close a miss came.
    pub distance: f64,
    pub other: BltColliderId,
    pub reason: BltEndReason,
    pub reserved: u32,
}
growable!(BltExplanation);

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
                Rule::AlreadyHit(id) => by(time, BLT_VERDICT_ALREADY_HIT, id),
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

/// Writes the last recorded seconds as a scene file, which the `bladetrace` program replays.
/// The world must `record`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_save_recording(
    world: Option<&BltWorld>,
    path: *const c_char,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || save_recording(&*reading(world)?, unsafe { text(path, "path") }?))
}

#[cfg(feature = "recording")]
fn save_recording(world: &World, path: &str) -> Result {
    bladetrace_assets::scene::save(&world.recording()?, path)
        .map_err(|cause| BltStatus::BLT_ERROR_FILE.because(cause))
}

#[cfg(not(feature = "recording"))]
fn save_recording(_: &World, _: &str) -> Result {
    Err(BltStatus::BLT_ERROR_UNSUPPORTED.because("this build lacks the `recording` feature"))
}
