//! The components that tune a collider, and the windows that guard one.

use bevy::prelude::*;
use bevy_bladetrace::prelude::*;
use bevy_bladetrace::{
    BlockArc, FaultCause, HitGroup, HitMargin, NoClash, Notify, NotifyEdge, PresentState,
};

use crate::stage::*;

fn whole() -> Swing {
    Swing::during(0.0..0.5)
}

#[test]
fn a_margin_forgives_a_near_miss_and_each_group_is_hit_once() {
    assert_hits(&[1.0, 3.0].map(|angle| (angle - 0.16_f64.asin()) / 10.0), |stage| {
        let fighter = stage.slasher(whole());
        stage.entity(fighter.blade).insert(HitMargin(0.1));
        let boss = stage.spawn(Owner::default());
        for (angle, group) in [(1.0, 0), (2.0, 0), (3.0, 1)] {
            let ball = stage.ball(angle);
            stage.entity(ball).insert((OwnedBy(boss), HitGroup(group)));
        }
        stage.run_to(0.6);
    });
    let mut stage = Stage::new(30.0);
    stage.spawn((Weapon, blade(), HitMargin(-1.0)));
    stage.run_to(0.2);
    assert!(matches!(stage.faults()[..], [FaultCause::Refused(_)]));
}

#[test]
fn a_weapon_that_does_not_clash_goes_through_another() {
    assert_hits(&[slash_time(2.0)], |stage| {
        stage.slasher(whole());
        stage.ball(2.0);
        let fist = stage.spawn((Weapon, NoClash, HitShape::sphere(on_circle(1.0), 0.05)));
        stage.entity(fist).swing(Swing::lasting(1.0));
        stage.run_to(0.6);
    });
}

#[test]
fn a_shield_parries_in_its_window_blocks_outside_it_and_only_within_its_arc() {
    for (times, arc, blocks) in
        [(0.09..0.1, 7.0, vec![true]), (0.2..0.3, 7.0, vec![false]), (0.09..0.1, 0.0, vec![])]
    {
        let mut stage = Stage::new(5.0);
        stage.slasher(whole());
        let guard = stage.add(turning(0.5, |_| 1.0));
        stage.windows().add_parry(&guard, times);
        let defender = stage.swordsman(&[&guard]);
        stage.spawn((
            Blocker,
            BlockArc(arc),
            HitShape::sphere(Vec3::X, 0.05),
            ChildOf(defender.arm),
        ));
        stage.player(defender).play(1.into());
        stage.run_to(0.6);
        assert_eq!(Vec::from_iter(stage.all::<Blocked>().iter().map(|own| own.is_parry)), blocks);
    }
}

#[test]
fn a_dodge_counts_against_a_lagging_swing_only_in_the_present_state() {
    // The blade passes at 0.294 s, when the defender is in its dodge, but had not been 0.2 s before.
    for (is_present, hits) in [(false, 1), (true, 0)] {
        let mut stage = Stage::with(5.0, BladetracePlugin::default().history(0.25), |_| {});
        let attacker = stage.slasher(whole());
        stage.entity(attacker.root).insert(ViewDelay(0.2));
        let dodge = stage.add(turning(0.5, |_| 3.0));
        stage.windows().add_invulnerable(&dodge, 0.25..0.4);
        let defender = stage.swordsman(&[&dodge]);
        stage.spawn((Hurtbox, HitShape::sphere(Vec3::X, 0.05), ChildOf(defender.arm)));
        if is_present {
            stage.entity(defender.root).insert(PresentState);
        }
        stage.player(defender).play(1.into());
        stage.run_to(0.6);
        assert_eq!(stage.hit_times().len(), hits);
    }
}

#[test]
fn a_bevy_clips_notifies_come_at_their_instants() {
    for fps in RATES {
        let mut stage = Stage::new(fps);
        let clip = stage.add(slash());
        stage.log::<Notify>().windows().add_notify(&clip, "step", 0.13..0.13).add_notify(
            &clip,
            "cancel",
            0.25..0.45,
        );
        let fighter = stage.swordsman(&[&clip]);
        stage.player(fighter).play(1.into());
        stage.run_to(0.4);
        stage.player(fighter).stop_all();
        stage.run_to(0.6);
        let all = stage.all::<Notify>();
        let edges = [NotifyEdge::Instant, NotifyEdge::Began, NotifyEdge::Ended]
            .map(|edge| (fighter.root, edge));
        assert_eq!(Vec::from_iter(all.iter().map(|own| (own.owner, own.edge))), edges);
        assert_times(&Vec::from_iter(all.iter().map(|own| own.time)), &[0.13, 0.25, 0.4]);
    }
}
