//! Things that move in `FixedUpdate`.

use bevy::prelude::*;
use bevy_bladetrace::prelude::*;

use crate::stage::*;

#[test]
fn a_root_that_moves_in_fixed_ticks_has_one_speed_at_any_frame_rate() {
    // It is a tick behind, at Bevy's 64 a second.
    for (is_mounted, looks_around) in [(true, false), (false, false), (true, true)] {
        assert_hits(&[1.0 / 64.0 + (2.0 - 0.1) / 6.0], |stage| {
            let fighter = stage.swordsman(&[]);
            *stage.get(fighter.blade) = HitShape::sphere(Vec3::ZERO, 0.05);
            if !is_mounted {
                stage.entity(fighter.root).remove::<AnimationPlayer>();
                stage.entity(fighter.arm).remove::<bevy::animation::AnimatedBy>();
            }
            stage.spawn((Hurtbox, HitShape::sphere(Vec3::X * 2.0, 0.05)));
            stage.advance(0.0);
            stage.add_systems(
                FixedUpdate,
                move |mut all: Query<&mut Transform>, time: Res<Time>| {
                    all.get_mut(fighter.root).unwrap().translation.x += 6.0 * time.delta_secs();
                },
            );
            stage.entity(fighter.blade).swing(Swing::lasting(1.0));
            stage.drive_to(0.6, |stage, time| {
                if looks_around {
                    stage.get::<Transform>(fighter.root).rotation = Quat::from_rotation_x(time);
                }
            });
            let speed = stage.all::<Hit>()[0].local_velocity.length();
            assert!((speed - 6.0).abs() < 0.01, "{speed}");
        });
    }
}
