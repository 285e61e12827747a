//! Weapons that fly.

use std::mem::MaybeUninit;
use std::ptr::null;

use bladetrace::{BodyId, ColliderId, Projectile, World};

use super::collider::collider_of;
use super::{BltBodyId, BltCollider, BltColliderId, BltRole, BltSwing, BltWorld, change, swing_of};
use crate::math::{BLT_AUTO, BltPose, BltVec3, unless_auto};
use crate::pointers::{given, offer};
use crate::shape::BltShape;
use crate::sized::{read, size_prefixed};
use crate::status::{BltError, BltStatus, Result};

/// A weapon to be launched. It flies on a parabola, and spins about its own centre. By default it is
/// spent at its first hit, block or clash. Start from `blt_shot_projectile()` or
/// `blt_thrown_projectile()`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltProjectile {
    pub size: u32,
    pub reserved: u32,
    /// Unless 0, a weapon of the world, in place of the next three. It leaves from where it is, by its
    /// body, and flies as a new collider. The other parts on its bone go along.
    pub thrown: BltColliderId,
    /// That of a new weapon.
    pub shape: *const BltShape,
    /// Its settings; a plain weapon by default.
    pub collider: BltCollider,
    /// Where it leaves from.
    pub from: BltPose,
    /// Its velocity then.
    pub velocity: BltVec3,
    /// Its acceleration; none by default, since no axis is up.
    pub gravity: BltVec3,
    /// The axis about which it turns in the world, as long as its radians a second.
    pub spin: BltVec3,
    /// When it leaves. `BLT_AUTO`, the default, is now. A time in the past is caught up.
    pub at: f64,
    /// The seconds after which it is spent; 10 by default.
    pub lifetime: f64,
    /// Unless 0, who shoots it. It takes that body's owner, team and view delay.
    pub by: BltBodyId,
    /// Their times are not read. `max_hits` is 1 by default, and with 0 it pierces.
    pub rules: BltSwing,
}
size_prefixed!(BltProjectile);

impl Default for BltProjectile {
    fn default() -> Self {
        let (size, role) =
            (size_of::<BltCollider>() as u32, MaybeUninit::new(BltRole::BLT_ROLE_WEAPON));
        Self {
            size: 0,
            reserved: 0,
            thrown: 0,
            shape: null(),
            collider: BltCollider { size, role, ..Default::default() },
            from: BltPose::default(),
            velocity: BltVec3::default(),
            gravity: BltVec3::default(),
            spin: BltVec3::default(),
            at: BLT_AUTO,
            lifetime: 10.0,
            by: 0,
            rules: BltSwing {
                size: size_of::<BltSwing>() as u32,
                max_hits: 1,
                ..Default::default()
            },
        }
    }
}

unsafe fn projectile_of(own: BltProjectile) -> Result<Projectile> {
    let mut projectile = if own.thrown == 0 {
        let shape = &given(unsafe { own.shape.as_ref() }, "shape")?.0;
        let weapon = unsafe { collider_of(shape, read(&raw const own.collider)?) }?;
        Projectile::new(weapon, own.from.into(), own.velocity)
    } else {
        Projectile::thrown(ColliderId::from_bits(own.thrown), own.velocity)
    };
    if let Some(time) = unless_auto(own.at) {
        projectile = projectile.at(time);
    }
    if own.by != 0 {
        projectile = projectile.by(BodyId::from_bits(own.by));
    }
    let rules = unsafe { swing_of(read(&raw const own.rules)?) }?;
    Ok(projectile.gravity(own.gravity).spin(own.spin).lifetime(own.lifetime).rules(rules))
}

/// Adds a weapon that flies and swings. It is removed right after that swing's end, and is otherwise
/// a free collider like any other. `id` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_launch(
    world: *mut BltWorld,
    projectile: *const BltProjectile,
    id: Option<&mut MaybeUninit<BltColliderId>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let launch = |world: &mut World| {
        offer(id, world.launch(unsafe { projectile_of(read(projectile)?) }?)?.to_bits());
        Ok(())
    };
    unsafe { change(world, error, launch) }
}
