//! The baked file: what it keeps, and what it refuses.

mod contents;
mod damage;

use bladetrace::{
    Baked, BakedCollider, Capsule, Cuboid, Mesh, Pose, Quat, Role, Sphere, Track, Vec3,
};

/// [`colliders`] on tracks, as the first release wrote them. It must stay readable, so never write it again.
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

/// A file with a right length and checksum, whatever its body.
fn sealed(body: &[u8]) -> Vec<u8> {
    let numbers = [body.len() as u32, crc32fast::hash(body)].map(u32::to_le_bytes);
    [&VERSION_1[..12], numbers.as_flattened(), body].concat()
}

/// A track's place, and its windows.
type Part = (u32, Vec<[f64; 2]>);

/// A file of version 1, with two points on one bone: a weapon and a hurtbox.
fn with_tracks(tracks: &[Track], clips: &[(&str, [Part; 2])]) -> Vec<u8> {
    let point = (0_u8, [0.0, 1.0, 0.0], 0.0);
    let colliders = vec![("tip", "hand", 0_u8, point), ("thumb", "hand", 1, point)];
    let tracks = Vec::from_iter(tracks.iter().map(Track::to_bytes));
    sealed(&postcard::to_extend(&(0.001, colliders, tracks, clips), Vec::new()).unwrap())
}
