//! Avian's colliders as blockers and hurtboxes.

use avian3d::prelude::Collider;
use bevy::prelude::*;
use bevy_bladetrace::prelude::*;

use crate::stage::*;

#[test]
fn marked_colliders_are_hit_and_others_are_not() {
    // Each has the same reach across the blade's path, once it is scaled by a half.
    let colliders =
        || [Collider::sphere(0.1), Collider::capsule(0.1, 1.0), Collider::cylinder(0.1, 1.0)];
    assert_hits(&[1.0, 2.0, 3.0].map(slash_time), |stage| {
        stage.slasher(Swing::during(0.0..0.5));
        let place =
            |angle| Transform::from_translation(on_circle(angle)).with_scale(Vec3::splat(0.5));
        stage.spawn((Collider::sphere(0.1), place(0.5)));
        for (collider, angle) in colliders().into_iter().zip([1.0, 2.0, 3.0]) {
            stage.spawn((Hurtbox, collider, place(angle)));
        }
        stage.run_to(0.6);
    });
}

#[test]
fn walls_of_each_kind_block_at_their_surface() {
    let corners =
        vec![Vec3::new(-2.0, -9.0, -9.0), Vec3::new(-2.0, 9.0, -9.0), Vec3::new(-2.0, 0.0, 9.0)];
    let walls = [
        (Collider::trimesh(corners, vec![[0, 1, 2]]), 1.0),
        (Collider::cuboid(2.0, 9.0, 9.0), -2.0),
        (Collider::half_space(Vec3::X), -1.0),
        (
            Collider::compound(vec![(
                Vec3::NEG_X,
                Quat::IDENTITY,
                Collider::cuboid(2.0, 9.0, 9.0),
            )]),
            -1.0,
        ),
    ];
    for (wall, x) in walls {
        let mut stage = Stage::new(5.0);
        stage.slasher(Swing::during(0.0..0.5));
        let entity =
            stage.spawn((Blocker, Collider::sphere(0.01), Transform::from_xyz(x, 0.0, 0.0)));
        stage.advance(0.0);
        stage.entity(entity).insert(wall);
        stage.run_to(0.6);
        let times: Vec<_> = stage.all::<Blocked>().iter().map(|b| b.contact.time).collect();
        assert_times(&times, &[f64::acos(-0.99 / 1.5) / 10.0]);
    }
}
