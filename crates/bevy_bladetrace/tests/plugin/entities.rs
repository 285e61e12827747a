//! Owners, the hierarchy, teleports and faults.

use bevy::animation::AnimatedBy;
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_bladetrace::bladetrace::Error;
use bevy_bladetrace::prelude::*;
use bevy_bladetrace::{Combat, EndReason, FaultCause};

use crate::stage::*;

fn whole() -> Swing {
    Swing::during(0.0..0.5)
}

#[test]
fn a_swing_spares_its_owner_and_team_and_hits_each_other_owner_once() {
    assert_hits(&[slash_time(3.0)], |stage| {
        let fighter = stage.slasher(whole());
        stage.entity(fighter.root).insert(Owner::on_team(1));
        let [friend, foe] = [1, 2].map(|t| stage.spawn((Owner::on_team(t), Transform::default())));
        for (angle, owner) in [(1.0, fighter.root), (2.0, friend), (3.0, foe), (4.0, foe)] {
            let ball = stage.ball(angle);
            stage.entity(ball).insert(ChildOf(owner));
        }
        let pet = stage.ball(0.5);
        stage.entity(pet).insert(OwnedBy(fighter.root));
        stage.run_to(0.6);
        let hit = stage.all::<Hit>()[0];
        assert_eq!([hit.attacker, hit.weapon, hit.victim], [fighter.root, fighter.blade, foe]);
    });
}

#[test]
fn what_is_owned_from_afar_changes_team_with_its_owner() {
    assert_hits(&[slash_time(1.0)], |stage| {
        let fighter = stage.slasher(whole());
        stage.entity(fighter.root).insert(Owner::on_team(1));
        let owners = [1.0, 3.0].map(|angle| {
            let (owner, pet) = (stage.spawn(Owner::on_team(2)), stage.ball(angle));
            stage.entity(pet).insert(OwnedBy(owner));
            owner
        });
        stage.run_to(0.2);
        stage.get::<Owner>(owners[1]).team = Some(1);
        stage.run_to(0.6);
    });
}

#[test]
fn what_is_despawned_disabled_or_filtered_is_not_hit() {
    let removals: [fn(EntityWorldMut); 5] = [
        |ball| ball.despawn(),
        |mut ball| _ = ball.remove::<Hurtbox>(),
        |mut ball| _ = ball.insert(Disabled),
        |mut ball| _ = ball.insert(HitDisabled),
        |mut ball| _ = ball.insert(HitLayers::new(0, u32::MAX)),
    ];
    for remove in removals {
        assert_hits(&[slash_time(4.0)], |stage| {
            stage.slasher(whole());
            let [ball, back] = [stage.ball(3.0), stage.ball(4.0)];
            stage.entity(back).insert(HitDisabled);
            stage.run_to(0.2);
            remove(stage.entity(ball));
            stage.entity(back).remove::<HitDisabled>();
            stage.run_to(0.6);
        });
    }
}

#[test]
fn despawning_a_fighter_ends_its_swing_and_leaves_nothing() {
    let mut stage = Stage::new(30.0);
    let fighter = stage.slasher(whole());
    stage.run_to(0.2);
    stage.entity(fighter.root).despawn();
    stage.run_to(0.4);
    assert_eq!(stage.all::<SwingEnded>()[0].reason, EndReason::Removed);
    assert_eq!(stage.world().resource::<Combat>().world().colliders().count(), 0);
}

#[test]
fn a_weapon_that_changes_hands_follows_its_new_owner() {
    assert_hits(&[slash_time(3.0)], |stage| {
        let (giver, taker) = (stage.swordsman(&[]), stage.slasher(whole()));
        stage.entity(taker.blade).despawn();
        stage.ball(1.0);
        stage.ball(3.0);
        stage.run_to(0.2);
        stage.entity(giver.blade).insert(ChildOf(taker.arm));
        stage.run_to(0.6);
        assert_eq!(stage.all::<Hit>()[0].attacker, taker.root);
    });
}

#[test]
fn a_teleport_is_not_swept_but_a_dash_is() {
    for (distance, is_marked, hits) in [(2.0, false, 1), (2.0, true, 0), (100.0, false, 0)] {
        for has_clip in [false, true] {
            let mut stage = Stage::new(30.0);
            let idle = stage.add(turning(1.0, |_| 0.0));
            let fighter = stage.swordsman(&[&idle]);
            if has_clip {
                stage.player(fighter).play(1.into());
            }
            stage.spawn((
                Hurtbox,
                HitShape::sphere(Vec3::ZERO, 0.05),
                Transform::from_xyz(1.0, 0.0, 1.0),
            ));
            stage.entity(fighter.blade).swing(Swing::lasting(1.0));
            stage.run_to(0.2);
            stage.get::<Transform>(fighter.root).translation.z = distance;
            if is_marked {
                stage.entity(fighter.root).insert(Teleport);
            }
            stage.run_to(0.4);
            assert_eq!(stage.hit_times().len(), hits, "{distance} {is_marked} {has_clip}");
            assert!(!stage.entity(fighter.root).contains::<Teleport>());
        }
    }
}

#[test]
fn the_parts_of_a_weapon_share_its_hit_list() {
    assert_hits(&[slash_time(2.0)], |stage| {
        let fighter = stage.slasher(whole());
        let ahead = Transform::from_rotation(Quat::from_rotation_y(1.0));
        let head = stage.spawn((Weapon, blade(), ahead, ChildOf(fighter.blade)));
        stage.ball(3.0);
        stage.run_to(0.6);
        assert_eq!(stage.all::<Hit>()[0].weapon, head);
    });
}

#[test]
fn a_hit_can_need_a_clear_line() {
    assert_hits(&[slash_time(3.0)], |stage| {
        let fighter = stage.slasher(whole());
        let chest =
            stage.spawn((Hurtbox, HitShape::sphere(Vec3::ZERO, 0.1), ChildOf(fighter.root)));
        stage.entity(fighter.blade).insert(LineFrom(chest));
        let pillar = Transform::from_translation(0.3 * on_circle(1.0));
        stage.spawn((Blocker, HitShape::sphere(Vec3::ZERO, 0.1), pillar));
        stage.ball(1.0);
        stage.ball(3.0);
        stage.run_to(0.6);
    });
}

#[test]
fn a_weapon_waits_for_its_bone_and_can_move_to_another() {
    let mut stage = Stage::new(30.0);
    let character = stage.spawn(Transform::default());
    let sword = stage.spawn((Weapon, blade(), OnBone::new("hand"), ChildOf(character)));
    stage.entity(sword).swing(Swing::lasting(0.1));
    stage.ball(0.0);
    stage.run_to(0.2);
    let [hand, back] = ["hand", "back"].map(|name| {
        let joint = (Name::new(name), Transform::default(), AnimatedBy(character));
        stage.spawn((joint, ChildOf(character)))
    });
    for (name, bone) in [("hand", hand), ("back", back)] {
        stage.entity(sword).insert(OnBone::new(name));
        stage.advance(0.1);
        assert_eq!(stage.entity(sword).get(), Some(&ChildOf(bone)));
    }
    assert_times(&stage.hit_times(), &[]);
    stage.entity(sword).insert(OnBone::new("tail"));
    stage.run_to(1.0);
    assert_eq!(stage.faults(), [FaultCause::NoSuchBone("tail".into())]);
}

#[test]
fn a_bare_skeleton_gets_capsules_from_joint_to_joint() {
    let mut stage = Stage::new(30.0);
    let fighter = stage.swordsman(&[]);
    let mut parent = fighter.arm;
    for (name, length) in [("hand", 0.5), ("finger", 0.01)] {
        let joint =
            (Name::new(name), Transform::from_xyz(length, 0.0, 0.0), AnimatedBy(fighter.root));
        parent = stage.spawn((joint, ChildOf(parent)));
    }
    stage.entity(fighter.root).insert(SkeletonHurtboxes::default());
    stage.run_to(0.1);
    let mut boxes = stage.world_mut().query_filtered::<(&Name, &HitShape), With<Hurtbox>>();
    let (name, shape) = boxes.single(stage.world()).unwrap();
    assert_eq!(name.as_str(), "arm hurtbox");
    assert_eq!(*shape, HitShape::capsule(Vec3::ZERO, Vec3::X * 0.5, 0.1));
}

#[test]
fn a_share_that_would_leave_a_skeleton_untouchable_is_reported() {
    for share in [f32::NAN, 15.0] {
        let mut stage = Stage::new(30.0);
        stage.spawn(SkeletonHurtboxes::default().smallest(share));
        stage.run_to(0.2);
        assert!(matches!(stage.faults()[..], [FaultCause::Refused(Error::OutOfRange { .. })]));
    }
}

#[test]
fn a_collider_that_loses_its_path_source_still_moves() {
    assert_hits(&[slash_time(3.0)], |stage| {
        let fighter = stage.slasher(whole());
        stage.entity(fighter.blade).remove::<PathSource>();
        stage.ball(3.0);
        stage.run_to(0.6);
    });
}

#[test]
fn bad_input_is_reported_once_and_spoils_nothing_else() {
    let mut stage = Stage::new(30.0);
    stage.slasher(whole());
    let bare = stage.spawn(Hurtbox);
    stage.spawn((Hurtbox, Blocker, blade()));
    stage.spawn((Hurtbox, HitShape::sphere(Vec3::ZERO, f32::NAN)));
    let lost = stage.spawn((
        Hurtbox,
        HitShape::sphere(Vec3::ZERO, 2.0),
        Transform::from_xyz(f32::NAN, 0.0, 0.0),
    ));
    let ball = stage.ball(3.0);
    stage.entity(ball).swing(Swing::lasting(1.0));
    stage.run_to(0.4);
    stage.entity(bare).insert(Owner::default());
    *stage.get(lost) = Transform::default();
    stage.run_to(0.6);
    let not_finite = |what| FaultCause::Refused(Error::NotFinite { what });
    let expected = [
        FaultCause::NoShape,
        FaultCause::SeveralRoles,
        not_finite("the radius"),
        Error::NotAWeapon.into(),
        not_finite("its transform"),
    ];
    assert_eq!(stage.faults(), expected);
    assert_eq!(stage.all::<Hit>().iter().map(|hit| hit.victim).collect::<Vec<_>>(), [ball, lost]);
}

#[test]
fn a_window_outside_its_clip_is_reported() {
    let mut stage = Stage::new(30.0);
    stage.slasher(Swing::during(15.0..20.0));
    stage.run_to(1.0);
    assert!(matches!(stage.faults()[..], [FaultCause::Refused(Error::OutOfRange { .. })]));
}

#[test]
fn a_collider_can_be_made_by_reflection() {
    let mut stage = Stage::new(30.0);
    stage.slasher(whole());
    let ball = stage.spawn(Transform::from_translation(on_circle(2.0)));
    stage.entity(ball).insert_reflect(HitShape::sphere(Vec3::ZERO, 0.05).to_dynamic());
    stage.entity(ball).insert_reflect(Hurtbox.to_dynamic());
    stage.run_to(0.6);
    assert_times(&stage.hit_times(), &[slash_time(2.0)]);
}
