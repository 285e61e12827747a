//! The components that move things.

use bevy::prelude::*;
use bevy_bladetrace::interp::*;

use crate::stage::*;

fn after(fps: f64, seconds: f64, mover: impl Bundle) -> Transform {
    let mut stage = Stage::new(fps);
    let entity = stage.spawn(mover);
    stage.run_to(seconds);
    *stage.get(entity)
}

#[test]
fn each_chaser_follows_its_function() {
    let goal =
        Goal::from(Transform::from_xyz(8.0, 0.0, 0.0).with_rotation(Quat::from_rotation_y(2.0)));
    let check = |found: Transform, x: f32, angle: f32| {
        assert!((found.translation.x - x).abs() < 1e-3, "{found:?}");
        assert!(found.rotation.abs_diff_eq(Quat::from_rotation_y(angle), 1e-3), "{found:?}");
    };
    check(after(5.0, 0.4, InterpTo::new(goal, 2.5)), 6.0, 1.5);
    for fps in RATES {
        check(after(fps, 1.0, Damp::new(goal, 0.5)), 6.0, 1.5);
        check(after(fps, 1.0, InterpConstantTo::new(goal, 3.0, 0.5)), 3.0, 0.5);
        check(after(fps, 1.0, MoveTo::new(goal, 2.0).ease_in(true)), 2.0, 0.5);
    }
}

#[test]
fn a_move_completes_once_however_it_ends() {
    type Change = fn(&mut MoveTo);
    let endings: [(Change, f32); 3] = [(|_| {}, 4.0), (MoveTo::stop, 1.6), (MoveTo::go_back, 0.0)];
    for (change, x) in endings {
        let mut stage = Stage::new(30.0);
        stage.log::<MoveCompleted>();
        let gate = stage.spawn(MoveTo::new(Vec3::X * 4.0, 1.0));
        stage.run_to(0.4);
        change(&mut stage.get(gate));
        stage.run_to(2.0);
        assert!((stage.get::<Transform>(gate).translation.x - x).abs() < 1e-4);
        assert_eq!(stage.all::<MoveCompleted>().len(), 1);
        assert!(!stage.entity(gate).contains::<MoveTo>());
    }
}

#[test]
fn a_goal_that_is_not_finite_is_reported_and_moves_nothing() {
    let mut stage = Stage::new(30.0);
    let goal = Goal::from(Vec3::NAN);
    let movers = [stage.spawn(MoveTo::new(goal, 1.0)), stage.spawn(Damp::new(goal, 1.0))];
    stage.run_to(0.5);
    assert_eq!(stage.faults().len(), 2);
    assert_eq!(movers.map(|mover| *stage.get::<Transform>(mover)), [Transform::IDENTITY; 2]);
}
