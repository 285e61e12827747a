//! The baked file: what it keeps, and what it refuses.

mod contents;
mod damage;

use bladetrace::{
    Baked, BakedCollider, BakedTrack, Capsule, Cuboid, Mesh, Pose, Quat, Role, Sphere, Track, Vec3,
};

/// [`knight`] as the first release wrote it. It must stay readable, so never write it again.
const VERSION_1: &[u8] = include_bytes!("version-1.baked");

/// A quarter turn about X in half a second, which takes +Y to +Z.
fn chop(time: f64) -> Pose {
    Pose::new([0.0, 1.0, 0.0], Quat::from_axis_angle(Vec3::X, std::f64::consts::PI * time))
}

/// Every role and every shape.
fn colliders() -> [BakedCollider; 4] {
    let blade = Capsule::new([0.0, 0.2, 0.0], [0.0, 1.4, 0.0], 0.03).unwrap();
    let head = Sphere::new([0.0, 0.5, 0.0], 0.15).unwrap();
    let guard = Cuboid::new([0.0, 0.1, 0.0], [0.2, 0.02, 0.03]).unwrap();
    let guard = guard.with_rotation([0.0, 0.6, 0.0, 0.8]).unwrap();
    let shield = Mesh::new([[0.5, 0.0, 0.0], [0.9, 0.0, 0.0], [0.7, 0.6, 0.0]], [[0, 1, 2]]);
    [
        BakedCollider::new("sword", "hand.r", Role::Weapon, blade),
        BakedCollider::new("tête", "spine", Role::Hurtbox, head),
        BakedCollider::new("guard", "hand.r", Role::Blocker, guard),
        BakedCollider::new("shield", "spine", Role::Blocker, shield.unwrap()),
    ]
}

fn still() -> Track {
    Track::baker(1.5).bake(0.5, |_| Pose::at([0.0, 1.0, 0.0])).unwrap()
}

fn knight() -> Baked {
    let hand = BakedTrack::new(&Track::baker(1.5).bake(0.5, chop).unwrap());
    let rest = || BakedTrack::new(&still());
    let mut baked = Baked::new(0.001, colliders()).unwrap();
    baked.add_clip("Chop", [hand.clone().window(0.1..0.4), rest(), hand, rest()]).unwrap();
    baked.add_clip("Idle", [rest(), rest(), rest(), rest()]).unwrap();
    baked
}
