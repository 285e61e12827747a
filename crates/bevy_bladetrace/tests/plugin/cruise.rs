//! A collider on a steady clip takes a short way through the plugin, to the same end as the long one.

use bevy::app::AnimationSystems;
use bevy::prelude::*;
use bevy_bladetrace::Combat;
use bevy_bladetrace::prelude::*;

use crate::stage::*;

/// Its bone is lifted after each animation, as by IK.
#[derive(Component)]
struct Lifted;

#[test]
fn both_ways_give_the_same_motion_whatever_happens() {
    let upsets: [fn(&mut Stage, Swordsman); 16] = [
        |stage, it| _ = stage.player(it).adjust_speeds(-2.0),
        |stage, it| _ = stage.player(it).pause_all(),
        |stage, it| _ = stage.player(it).stop_all(),
        |stage, it| _ = stage.player(it).seek_all_by(0.2),
        |stage, it| _ = stage.player(it).play(1.into()).set_weight(0.0),
        |stage, it| stage.fade(it.root, 2, 0.1),
        |stage, it| _ = stage.entity(it.arm).insert(Lifted),
        |stage, it| _ = stage.entity(it.root).insert(Teleport),
        |stage, it| _ = stage.entity(it.root).insert(HitDisabled),
        |stage, it| _ = stage.entity(it.root).remove::<AnimationPlayer>(),
        |stage, it| stage.get::<Transform>(it.root).translation.y = 100.0,
        |stage, it| stage.get::<Transform>(it.root).scale = Vec3::splat(8.0),
        |stage, it| stage.get::<Transform>(it.arm).translation.y = f32::NAN,
        |stage, it| {
            stage.get::<Transform>(it.root).translation.y = 1.0;
            stage.advance(0.0);
        },
        |stage, it| {
            stage.fade(it.root, 3, 0.0);
            stage.entity(it.arm).insert(Lifted);
        },
        |stage, _| {
            let mut clips = stage.world_mut().resource_mut::<Assets<AnimationClip>>();
            clips.iter_mut().for_each(|(_, clip)| *clip = turning(0.5, |time| 3.0 * time));
        },
    ];
    let lift = |mut bones: Query<&mut Transform, With<Lifted>>| {
        bones.iter_mut().for_each(|mut bone| bone.translation.y += 0.05);
    };
    for (index, upset) in upsets.into_iter().enumerate() {
        let mut stage = Stage::new(30.0);
        let lift = lift.after(AnimationSystems).before(TransformSystems::Propagate);
        stage.add_systems(PostUpdate, lift);
        let clips = [slash(), turning(0.5, |time| -time), default()].map(|clip| stage.add(clip));
        let fighter = stage.swordsman(&clips.each_ref());
        let twin = stage.spawn((Hurtbox, blade(), ChildOf(fighter.arm)));
        // A weapon that needs a line always takes the long way.
        stage.entity(fighter.blade).insert(LineFrom(twin));
        stage.fade(fighter.root, 1, 0.0);
        for frame in 0..14 {
            stage.get::<Transform>(fighter.root).translation.x += 0.1;
            if frame == 6 {
                upset(&mut stage, fighter);
            }
            stage.advance(0.03);
            let [weapon, target] = [fighter.blade, twin].map(|entity| {
                let combat = stage.world().resource::<Combat>();
                let id = combat.collider(entity).unwrap();
                let midway = combat.world().transform_at(id, stage.now() - 0.01).unwrap();
                (midway, combat.world().clip_time(id), stage.world().get::<PathSource>(entity))
            });
            assert_eq!(weapon, target, "upset {index}, frame {frame}");
        }
    }
}
