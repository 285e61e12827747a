//! Traps in centimetres, whose hit times follow from the easing formulas.

use bladetrace::interp::{Move, MoveTo};
use bladetrace::{Collider, Event, Pose, Sphere, Swing, Track, Vec3, World};
use proptest::prelude::*;

use crate::support::*;

const TOLERANCE: f64 = 0.1;

/// A spike that eases 400 cm along its parent's X in 0.8 s. The victim is touched whenever the
/// spike is within 10 cm of `victim_at`. Any `input` comes at 0.4 s.
struct Trap {
    ease_in: bool,
    ease_out: bool,
    parent: Pose,
    victim_at: f64,
    live_from: f64,
    input: Option<fn(&mut MoveTo)>,
}

const TRAP: Trap = Trap {
    ease_in: true,
    ease_out: false,
    parent: Pose::IDENTITY,
    victim_at: 60.0,
    live_from: 0.0,
    input: None,
};

impl Trap {
    fn hits(&self, fps: u32) -> Vec<f64> {
        let mut world = World::builder().tolerance(TOLERANCE).build().unwrap();
        let spike = world.add(Collider::weapon(Sphere::new(Vec3::ZERO, 4.0).unwrap()).owner(1));
        let victim = world
            .add(Collider::hurtbox(Sphere::new(Vec3::X * self.victim_at, 6.0).unwrap()).owner(2));
        for collider in [spike, victim] {
            world.set_pose(collider, self.parent).unwrap();
        }
        world.swing(spike, Swing::during(self.live_from..1.0)).unwrap();
        let mut mover = MoveTo::new(Pose::IDENTITY).unwrap();
        let request = Move::to(Pose::at(Vec3::X * 400.0)).over(0.8);
        mover.start(request.ease_in(self.ease_in).ease_out(self.ease_out)).unwrap();
        mover.drive(&mut world, spike).unwrap();

        let (dt, mut hits) = (1.0 / f64::from(fps), Vec::new());
        for frame in 0..fps {
            if let Some(input) = self.input.filter(|_| frame == fps * 2 / 5) {
                input(&mut mover);
                mover.drive(&mut world, spike).unwrap();
            }
            mover.update(dt).unwrap();
            let events = world.step(dt).unwrap().iter();
            hits.extend(events.filter(|event| matches!(event, Event::Hit(_))).map(Event::time));
            let swept = world.transform_at(spike, world.time()).unwrap().position;
            assert_near(swept, self.parent.transform_point(mover.pose().position), TOLERANCE);
        }
        hits
    }

    #[track_caller]
    fn assert_hits(&self, expected: Option<f64>) {
        for fps in [5, 240] {
            let hits = self.hits(fps);
            assert_eq!(hits.len(), expected.iter().len(), "at {fps} fps: {hits:?}");
            if let Some(time) = expected {
                // The tolerance, at the slowest of these contacts' speeds.
                assert_near(hits[0], time, TOLERANCE / 300.0);
            }
        }
    }
}

#[test]
fn an_eased_trap_hits_at_its_true_time_at_any_frame_rate() {
    let way = 50.0 / 400.0_f64;
    for (ease_in, ease_out, time) in [
        (false, false, way),
        (true, false, way.sqrt()),
        (false, true, way * way),
        (true, true, (way / 2.0).sqrt()),
    ] {
        Trap { ease_in, ease_out, ..TRAP }.assert_hits(Some(0.8 * time));
    }
}

#[test]
fn it_moves_relative_to_a_turned_and_enlarged_parent() {
    let parent = Pose::new([500.0, -200.0, 90.0], yaw(70.0)).with_scale(20.0);
    Trap { parent, ..TRAP }.assert_hits(Some(0.8 * 0.125_f64.sqrt()));
}

#[test]
fn a_stopped_trap_stays_where_it_is() {
    let beyond = Trap { victim_at: 111.0, ..TRAP };
    beyond.assert_hits(Some(0.8 * (101.0 / 400.0_f64).sqrt()));
    Trap { input: Some(MoveTo::stop), ..beyond }.assert_hits(None);
    Trap { input: Some(MoveTo::stop), victim_at: 100.0, live_from: 0.7, ..TRAP }
        .assert_hits(Some(0.7));
}

#[test]
fn a_returning_trap_hits_on_its_freshly_eased_way_back() {
    let returning = Trap { input: Some(MoveTo::go_back), live_from: 0.4, victim_at: 30.0, ..TRAP };
    returning.assert_hits(Some(0.4 + 0.4 * 0.6_f64.sqrt()));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, ..seeded() })]

    #[test]
    fn the_track_is_the_rest_of_the_move(
        [from, to] in <[Pose; 2]>::any(), [ease_in, ease_out, shortest] in any::<[bool; 3]>(),
        duration in -0.1..1.0, elapsed in prop_oneof![Just(0.0), -0.2..1.0],
    ) {
        let mut mover = MoveTo::new(from.with_scale(1.5)).unwrap();
        let request = Move::to(to).over(duration).ease_in(ease_in).ease_out(ease_out);
        mover.start(request.shortest_path(shortest)).unwrap();
        mover.update(elapsed).unwrap();
        let track = mover.bake(Track::baker(100.0).tolerance(TOLERANCE)).unwrap();
        for step in 0..=200 {
            // Crowded at the start, where easing out is steepest.
            let (time, tip) = (1.3 * (f64::from(step) / 200.0).powi(3), Vec3::Y * 100.0);
            let expected = mover.pose_after(time).transform_point(tip);
            assert_near(track.sample(time).transform_point(tip), expected, TOLERANCE / 4.0);
        }
    }
}
