//! Adding and removing colliders.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use bladetrace::{Collider, ColliderId, Role, Shape, StoppedBy, Vec3, World};

use super::{BltWorld, change, reading};
use crate::math::{BltBool, BltVec3};
use crate::motion::{BltPath, path_and_up, path_of};
use crate::pointers::{choose, copy_out, given, offer, terminated, text};
use crate::shape::BltShape;
use crate::sized::{read, size_prefixed, write};
use crate::status::{BltError, BltStatus, Result, guard};

/// Names a collider in its world and that world's copies. It is never 0, and never reused.
pub type BltColliderId = u64;

/// The `owner` of a collider that is its own.
pub const BLT_NO_OWNER: u64 = 0xFFFF_FFFF_FFFF_FFFF;
/// The `team` of a collider that is on none.
pub const BLT_NO_TEAM: u32 = 0xFFFF_FFFF;

/// What a collider does in a fight.
#[repr(u32)]
#[derive(Clone, Copy, Default)]
pub enum BltRole {
    /// Takes hits.
    #[default]
    BLT_ROLE_HURTBOX = 0,
    /// Touches things while it swings, and nothing otherwise.
    BLT_ROLE_WEAPON = 1,
    /// Stops swings: a wall, a shield.
    BLT_ROLE_BLOCKER = 2,
}

impl From<Role> for BltRole {
    fn from(role: Role) -> Self {
        match role {
            Role::Weapon => Self::BLT_ROLE_WEAPON,
            Role::Blocker => Self::BLT_ROLE_BLOCKER,
            Role::Hurtbox => Self::BLT_ROLE_HURTBOX,
            other => unreachable!("{other:?} has no C value"),
        }
    }
}

/// Which blockers stop a weapon.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum BltStoppedBy {
    /// Walls, floors and shields.
    BLT_STOPPED_BY_ALL_BLOCKERS = 0,
    /// Only those that have an owner, such as shields: a kick begins on the floor.
    BLT_STOPPED_BY_OWNED_BLOCKERS = 1,
    /// None. They can still obstruct a swing's `line_from`.
    BLT_STOPPED_BY_NOTHING = 2,
}

impl From<StoppedBy> for BltStoppedBy {
    fn from(stopped_by: StoppedBy) -> Self {
        match stopped_by {
            StoppedBy::AllBlockers => Self::BLT_STOPPED_BY_ALL_BLOCKERS,
            StoppedBy::OwnedBlockers => Self::BLT_STOPPED_BY_OWNED_BLOCKERS,
            StoppedBy::Nothing => Self::BLT_STOPPED_BY_NOTHING,
            other => unreachable!("{other:?} has no C value"),
        }
    }
}

pub(super) unsafe fn stoppers_of(stopped_by: MaybeUninit<BltStoppedBy>) -> Result<StoppedBy> {
    let all = [StoppedBy::AllBlockers, StoppedBy::OwnedBlockers, StoppedBy::Nothing];
    unsafe { choose(stopped_by, "BltStoppedBy", &all) }
}

/// What a shape is to a world. Start from `blt_default_collider()`: a hurtbox that meets everything.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltCollider {
    pub size: u32,
    /// What it does in a fight.
    pub role: MaybeUninit<BltRole>,
    /// A swing passes through its own owner, and hits each other owner once. `BLT_NO_OWNER` by default.
    pub owner: u64,
    /// A value of yours, which events hand back.
    pub user: u64,
    /// A swing passes through its own team. `BLT_NO_TEAM` by default.
    pub team: u32,
    /// The layers that it is on, as bits; all by default.
    pub layers: u32,
    /// The layers that it meets; all by default. Two colliders meet only if each meets the other.
    pub meets: u32,
    /// How it gets from one pose to the next; `BLT_PATH_CURVE` by default.
    pub path: MaybeUninit<BltPath>,
    /// For `BLT_PATH_BEZIER`; +Z by default.
    pub up: BltVec3,
    /// Optional: the name that windows, equipment and recordings know it by. Weapons named `axe/head`
    /// and `axe/haft` are the parts of one called `axe`.
    pub name: *const c_char,
    /// Of the contacts that a swing makes with one owner together or while it settles, that of the
    /// highest weapon part is reported, as a sweet spot; then that of the highest hurtbox.
    pub priority: i32,
    /// For a weapon: which blockers stop it; all by default.
    pub stopped_by: MaybeUninit<BltStoppedBy>,
    /// A lagging swing meets it where it was, but in its pose and state now. This favours the defender.
    pub present_state: BltBool,
    /// For a blocker on a body: it is there only to parry, in its clips' windows.
    pub dormant: BltBool,
    /// For a blocker on a body: it stops attackers within this angle about the way that it faces, in
    /// radians; π by default.
    pub arc: f64,
    /// For a weapon: it clashes with others; true by default.
    pub clashes: BltBool,
    /// For a hurtbox: a part of its owner, such as a boss's arm. A swing hits each group once.
    pub group: u32,
    /// For a weapon: it touches hurtboxes, and blockers that have an owner, from this far away.
    pub margin: f64,
}
size_prefixed!(BltCollider);

impl Default for BltCollider {
    fn default() -> Self {
        Self {
            size: 0,
            role: MaybeUninit::new(BltRole::default()),
            owner: BLT_NO_OWNER,
            user: 0,
            team: BLT_NO_TEAM,
            layers: u32::MAX,
            meets: u32::MAX,
            path: MaybeUninit::new(BltPath::BLT_PATH_CURVE),
            up: Vec3::Z.into(),
            name: std::ptr::null(),
            priority: 0,
            stopped_by: MaybeUninit::new(BltStoppedBy::BLT_STOPPED_BY_ALL_BLOCKERS),
            present_state: 0,
            dormant: 0,
            arc: Collider::FRONT,
            clashes: 1,
            group: 0,
            margin: 0.0,
        }
    }
}

impl From<&Collider> for BltCollider {
    fn from(collider: &Collider) -> Self {
        let (path, up) = path_and_up(collider.get_path());
        Self {
            role: MaybeUninit::new(collider.get_role().into()),
            owner: collider.get_owner().unwrap_or(BLT_NO_OWNER),
            user: collider.get_user(),
            team: collider.get_team().unwrap_or(BLT_NO_TEAM),
            layers: collider.get_layers(),
            meets: collider.get_meets(),
            path: MaybeUninit::new(path),
            up,
            priority: collider.get_priority(),
            stopped_by: MaybeUninit::new(collider.get_stopped_by().into()),
            present_state: collider.get_present_state().into(),
            dormant: collider.get_dormant().into(),
            arc: collider.get_arc(),
            clashes: collider.get_clashes().into(),
            group: collider.get_group(),
            margin: collider.get_margin(),
            ..Self::default()
        }
    }
}

pub(super) unsafe fn collider_of(shape: &Shape, from: BltCollider) -> Result<Collider> {
    let roles = [Role::Hurtbox, Role::Weapon, Role::Blocker];
    let path = unsafe { path_of(from.path, from.up) }?;
    path.check()?;
    let collider = Collider::new(unsafe { choose(from.role, "BltRole", &roles) }?, shape.clone())
        .owner((from.owner != BLT_NO_OWNER).then_some(from.owner))
        .team((from.team != BLT_NO_TEAM).then_some(from.team))
        .layers(from.layers)
        .meets(from.meets)
        .user(from.user)
        .priority(from.priority)
        .stopped_by(unsafe { stoppers_of(from.stopped_by) }?)
        .present_state(from.present_state != 0)
        .dormant(from.dormant != 0)
        .arc(from.arc)
        .clashes(from.clashes != 0)
        .group(from.group)
        .margin(from.margin)
        .path(path);
    if from.name.is_null() {
        return Ok(collider);
    }
    Ok(collider.name(unsafe { text(from.name, "name") }?))
}

/// Adds a free collider, such as a wall or a trap. It stands at the origin, so its shape is in
/// world space until it gets a pose. `id` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_add(
    world: *mut BltWorld,
    shape: Option<&BltShape>,
    collider: *const BltCollider,
    id: Option<&mut MaybeUninit<BltColliderId>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let add = |world: &mut World| {
        let collider = unsafe { collider_of(&given(shape, "shape")?.0, read(collider)?) }?;
        offer(id, world.add(collider).to_bits());
        Ok(())
    };
    unsafe { change(world, error, add) }
}

/// Removes a collider, also from the past that lagging swings see. Its swings end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_remove(
    world: *mut BltWorld,
    id: BltColliderId,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    unsafe { change(world, error, |world| Ok(world.remove(ColliderId::from_bits(id))?)) }
}

/// Makes a collider touchable or not, from now on. A disabled weapon's swings run on, harmless.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_set_enabled(
    world: *mut BltWorld,
    id: BltColliderId,
    enabled: BltBool,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let id = ColliderId::from_bits(id);
    unsafe { change(world, error, |world| Ok(world.set_enabled(id, enabled != 0)?)) }
}

/// Lists the colliders that have not been removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_colliders(
    world: Option<&BltWorld>,
    buffer: *mut BltColliderId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || {
        let ids: Vec<_> = reading(world)?.colliders().map(ColliderId::to_bits).collect();
        unsafe { copy_out(&ids, buffer, capacity, count) }
    })
}

/// A collider's settings, without its name. Start `out` from `blt_default_collider()`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_collider(
    world: Option<&BltWorld>,
    id: BltColliderId,
    out: *mut BltCollider,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let id = ColliderId::from_bits(id);
    guard(error, || unsafe { write(out, reading(world)?.collider(id)?.into()) })
}

/// Copies a collider's name, which is empty if it has none. The count includes the zero at its end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_collider_name(
    world: Option<&BltWorld>,
    id: BltColliderId,
    buffer: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || {
        let id = ColliderId::from_bits(id);
        let name = terminated(reading(world)?.collider(id)?.get_name().unwrap_or_default());
        unsafe { copy_out(name.as_bytes(), buffer.cast(), capacity, count) }
    })
}
