//! Spawning, moving and removing bodies.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr::null;

use bladetrace::{Body, BodyId, Collider, ColliderId, Mix, Vec3, World};

use super::collider::{BLT_NO_TEAM, collider_of};
use super::{BltCollider, BltColliderId, BltWorld, change, reading};
use crate::baked::BltBaked;
use crate::math::{BltBool, BltPose, BltVec3};
use crate::motion::{BltMotion, BltPath, path_of};
use crate::pointers::{answer, choose, convert_all, copy_out, given, offer, text};
use crate::shape::BltShape;
use crate::sized::{read, size_prefixed};
use crate::skeleton::BltSkeleton;
use crate::status::{BltError, BltStatus, Result, guard};

/// Names a body in its world and that world's copies. It is never 0, and never reused.
pub type BltBodyId = u64;

/// How a body blends two rotations. Both ways take the short arc.
#[repr(u32)]
#[derive(Clone, Copy)]
#[expect(dead_code, reason = "only C makes the second")]
pub enum BltMix {
    /// At a steady rate, as Bevy, three.js and Godot do.
    BLT_MIX_SLERP = 0,
    /// Along the chord and then normalised, as Unreal and ozz do.
    BLT_MIX_NLERP = 1,
}

/// A collider on a bone. On a body, it takes the body's owner, team and path.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltAttachment {
    /// The bone's name.
    pub bone: *const c_char,
    /// In the bone's space.
    pub shape: *const BltShape,
    /// Its role, name and other settings.
    pub collider: *const BltCollider,
}

pub unsafe fn attachment_of<'a>(from: &BltAttachment) -> Result<(&'a str, Collider)> {
    unsafe {
        let shape = &given(from.shape.as_ref(), "shape")?.0;
        Ok((text(from.bone, "bone")?, collider_of(shape, read(from.collider)?)?))
    }
}

/// One fighter, to be spawned. Start from `blt_baked_body()` or `blt_skeleton_body()`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltBody {
    pub size: u32,
    /// A swing passes through its own team. `BLT_NO_TEAM` by default.
    pub team: u32,
    /// A swing passes through its own owner, and hits each other owner once.
    pub owner: u64,
    /// A character, whose skeleton and colliders it gets.
    pub baked: *const BltBaked,
    /// Read if `baked` is null.
    pub skeleton: *const BltSkeleton,
    /// Its colliders, after any baked ones.
    pub colliders: *const BltAttachment,
    /// How many `colliders` there are.
    pub collider_count: usize,
    /// Unless null, it keeps only the weapons and blockers with these names. Hurtboxes all stay.
    pub equipment: *const *const c_char,
    /// How many names `equipment` has. It may be 0.
    pub equipment_count: usize,
    /// Optional: where its root is. Without it, the root's first pose places it.
    pub at: *const BltPose,
    /// How its layers blend rotations; slerp by default.
    pub mix: MaybeUninit<BltMix>,
    /// How its root gets from one pose to the next, and its bones too while they have final poses and
    /// no layers; `BLT_PATH_CURVE` by default.
    pub path: MaybeUninit<BltPath>,
    /// For `BLT_PATH_BEZIER`; +Z by default.
    pub up: BltVec3,
    /// Gives all its colliders `present_state`, also those that are attached later.
    pub present_state: BltBool,
    pub reserved: u32,
}
size_prefixed!(BltBody);

impl Default for BltBody {
    fn default() -> Self {
        Self {
            size: 0,
            team: BLT_NO_TEAM,
            owner: 0,
            baked: null(),
            skeleton: null(),
            colliders: null(),
            collider_count: 0,
            equipment: null(),
            equipment_count: 0,
            at: null(),
            mix: MaybeUninit::new(BltMix::BLT_MIX_SLERP),
            path: MaybeUninit::new(BltPath::BLT_PATH_CURVE),
            up: Vec3::Z.into(),
            present_state: 0,
            reserved: 0,
        }
    }
}

unsafe fn body_from(from: BltBody) -> Result<Body> {
    unsafe {
        let bare = match from.baked.as_ref() {
            Some(character) => character.baked.body(from.owner)?,
            None => Body::new(&given(from.skeleton.as_ref(), "skeleton")?.skeleton, from.owner),
        };
        let mut body = bare
            .team((from.team != BLT_NO_TEAM).then_some(from.team))
            .present_state(from.present_state != 0)
            .mix(choose(from.mix, "BltMix", &[Mix::Slerp, Mix::Nlerp])?)
            .path(path_of(from.path, from.up)?);
        let attached = |attachment| attachment_of(attachment);
        for (bone, collider) in
            convert_all(from.colliders, from.collider_count, "colliders", attached)?
        {
            body = body.with(bone, collider);
        }
        if !from.equipment.is_null() || from.equipment_count > 0 {
            let name = |&name: &*const c_char| text(name, "name");
            body =
                body.equip(convert_all(from.equipment, from.equipment_count, "equipment", name)?);
        }
        Ok(match from.at.as_ref() {
            Some(&root) => body.at(root.into()),
            None => body,
        })
    }
}

/// Adds a body with all its colliders. It stands at rest until it plays something. `id` may be
/// null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_spawn(
    world: *mut BltWorld,
    body: *const BltBody,
    id: Option<&mut MaybeUninit<BltBodyId>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let spawn = |world: &mut World| {
        offer(id, world.spawn(unsafe { body_from(read(body)?) }?)?.to_bits());
        Ok(())
    };
    unsafe { change(world, error, spawn) }
}

/// Puts one more collider on the bone with this name; `blt_world_remove` takes it off. Clips that
/// are playing or queued swing it from now on. `id` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_attach(
    world: *mut BltWorld,
    body: BltBodyId,
    bone: *const c_char,
    shape: *const BltShape,
    collider: *const BltCollider,
    id: Option<&mut MaybeUninit<BltColliderId>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let attach = |world: &mut World| {
        let (bone, collider) = unsafe { attachment_of(&BltAttachment { bone, shape, collider }) }?;
        offer(id, world.attach(BodyId::from_bits(body), bone, collider)?.to_bits());
        Ok(())
    };
    unsafe { change(world, error, attach) }
}

/// Puts an item in a hand, in place of the weapons and blockers that it holds. The item is those of
/// `item`, a file of `bladetrace bake --item` that may be null, and `parts`, whose bones are not
/// read. With neither, the hand drops what it holds. `id`, which may be null, gets the item's first
/// collider, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_equip(
    world: *mut BltWorld,
    body: BltBodyId,
    socket: *const c_char,
    item: Option<&BltBaked>,
    parts: *const BltAttachment,
    part_count: usize,
    id: Option<&mut MaybeUninit<BltColliderId>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let equip = |world: &mut World| unsafe {
        let part =
            |part: &BltAttachment| Ok(attachment_of(&BltAttachment { bone: socket, ..*part })?.1);
        let (socket, parts) =
            (text(socket, "socket")?, convert_all(parts, part_count, "parts", part)?);
        let item = item.into_iter().flat_map(|item| item.baked.item()).chain(parts);
        offer(
            id,
            world.equip(BodyId::from_bits(body), socket, item)?.map_or(0, ColliderId::to_bits),
        );
        Ok(())
    };
    unsafe { change(world, error, equip) }
}

/// Gives a body a skeleton that begins with all the bones of its own, and has more to attach to. It
/// keeps its swings and its past.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_grow(
    world: *mut BltWorld,
    body: BltBodyId,
    skeleton: Option<&BltSkeleton>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let body = BodyId::from_bits(body);
    unsafe {
        change(world, error, |world| Ok(world.grow(body, &given(skeleton, "skeleton")?.skeleton)?))
    }
}

/// Removes a body and its colliders, also from the past that lagging swings see. Its swings end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_despawn(
    world: *mut BltWorld,
    body: BltBodyId,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let body = BodyId::from_bits(body);
    unsafe { change(world, error, |world| Ok(world.despawn(body)?)) }
}

/// Says where a body's root will be at the end of the next step; it is swept there along its path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_set_root(
    world: *mut BltWorld,
    body: BltBodyId,
    pose: Option<&BltPose>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let body = BodyId::from_bits(body);
    unsafe {
        change(world, error, |world| Ok(world.set_root(body, (*given(pose, "pose")?).into())?))
    }
}

/// Where a body's root is now.
#[unsafe(no_mangle)]
pub extern "C" fn blt_world_root(
    world: Option<&BltWorld>,
    body: BltBodyId,
    out: Option<&mut MaybeUninit<BltPose>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    answer(out, error, || Ok(reading(world)?.root(BodyId::from_bits(body))?.into()))
}

/// The move that a body's clips make in the next `seconds`, in its own space. The world makes that
/// move itself, unless you give the root a pose for the step or its keys are under way.
#[unsafe(no_mangle)]
pub extern "C" fn blt_world_root_motion(
    world: Option<&BltWorld>,
    body: BltBodyId,
    seconds: f64,
    out: Option<&mut MaybeUninit<BltPose>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    answer(out, error, || Ok(reading(world)?.root_motion(BodyId::from_bits(body), seconds)?.into()))
}

/// Puts a body's root somewhere now. Nothing is swept, not even by a swing that looks back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_teleport_body(
    world: *mut BltWorld,
    body: BltBodyId,
    pose: Option<&BltPose>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let body = BodyId::from_bits(body);
    unsafe {
        change(world, error, |world| Ok(world.teleport_body(body, (*given(pose, "pose")?).into())?))
    }
}

/// Makes a body's root follow keys in world time, until it is next given a pose.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_set_body_motion(
    world: *mut BltWorld,
    body: BltBodyId,
    motion: Option<&BltMotion>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let body = BodyId::from_bits(body);
    unsafe {
        change(world, error, |world| Ok(world.set_body_motion(body, &given(motion, "motion")?.0)?))
    }
}

/// Makes a whole body touchable or not, from now on. A disabled one's swings run on, harmless.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_set_body_enabled(
    world: *mut BltWorld,
    body: BltBodyId,
    enabled: BltBool,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let body = BodyId::from_bits(body);
    unsafe { change(world, error, |world| Ok(world.set_body_enabled(body, enabled != 0)?)) }
}

/// Makes a whole body touchable or not from an exact time on, wherever the steps fall. It replaces
/// what was set for that time or later.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_set_body_enabled_at(
    world: *mut BltWorld,
    body: BltBodyId,
    time: f64,
    enabled: BltBool,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let body = BodyId::from_bits(body);
    unsafe {
        change(world, error, |world| Ok(world.set_body_enabled_at(body, time, enabled != 0)?))
    }
}

/// Gives a body another owner and team, or `BLT_NO_TEAM`. It keeps its swings and its past.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_set_side(
    world: *mut BltWorld,
    body: BltBodyId,
    owner: u64,
    team: u32,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let body = BodyId::from_bits(body);
    unsafe {
        change(world, error, |world| {
            Ok(world.set_side(body, owner, (team != BLT_NO_TEAM).then_some(team))?)
        })
    }
}

/// Sets the view delay of all a body's swings that have none of their own, live or to come.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_set_view_delay(
    world: *mut BltWorld,
    body: BltBodyId,
    seconds: f64,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let body = BodyId::from_bits(body);
    unsafe { change(world, error, |world| Ok(world.set_view_delay(body, seconds)?)) }
}

/// The body that a collider is on, or 0 if it is free.
#[unsafe(no_mangle)]
pub extern "C" fn blt_world_body_of(
    world: Option<&BltWorld>,
    id: BltColliderId,
    out: Option<&mut MaybeUninit<BltBodyId>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let id = ColliderId::from_bits(id);
    answer(out, error, || Ok(reading(world)?.body_of(id)?.map_or(0, BodyId::to_bits)))
}

/// The first collider on a body with exactly this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_find_collider(
    world: Option<&BltWorld>,
    body: BltBodyId,
    name: *const c_char,
    out: Option<&mut MaybeUninit<BltColliderId>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let body = BodyId::from_bits(body);
    answer(out, error, || {
        Ok(reading(world)?.find_collider(body, unsafe { text(name, "name") }?)?.to_bits())
    })
}

/// Lists the bodies that have not been despawned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_bodies(
    world: Option<&BltWorld>,
    buffer: *mut BltBodyId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || {
        let ids: Vec<_> = reading(world)?.bodies().map(BodyId::to_bits).collect();
        unsafe { copy_out(&ids, buffer, capacity, count) }
    })
}

/// Lists a body's colliders, in the order of adding.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_colliders_of(
    world: Option<&BltWorld>,
    body: BltBodyId,
    buffer: *mut BltColliderId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let body = BodyId::from_bits(body);
    guard(error, || {
        let ids: Vec<_> = reading(world)?.colliders_of(body)?.map(ColliderId::to_bits).collect();
        unsafe { copy_out(&ids, buffer, capacity, count) }
    })
}
