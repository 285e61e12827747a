use bladetrace::interp::{Move, MoveTo, Rotator};
use bladetrace::{Error, Pose, Quat, Vec3};
use proptest::prelude::*;

use crate::support::*;

fn to_x(x: f64) -> Move {
    Move::to(Pose::at(Vec3::X * x)).over(1.0)
}

fn started(request: Move) -> MoveTo {
    started_at(Pose::IDENTITY, request)
}

fn started_at(pose: Pose, request: Move) -> MoveTo {
    let mut mover = MoveTo::new(pose).unwrap();
    mover.start(request).unwrap();
    mover
}

/// The X coordinate after an update, and whether it completed.
fn step(mover: &mut MoveTo, dt: f64) -> (f64, bool) {
    let completed = mover.update(dt).unwrap();
    (mover.pose().position.x, completed)
}

#[test]
fn the_ease_flags_choose_the_blend() {
    for (ease_in, ease_out, expected) in [
        (false, false, [4.0, 12.0]),
        (true, false, [1.0, 9.0]),
        (false, true, [8.0, 16.0 * 0.75_f64.sqrt()]),
        (true, true, [2.0, 14.0]),
    ] {
        let mut mover = started(to_x(16.0).ease_in(ease_in).ease_out(ease_out));
        assert_eq!([0.25, 0.5].map(|dt| step(&mut mover, dt).0), expected);
    }
}

#[test]
fn a_move_takes_a_fifth_of_a_second_by_default() {
    assert_eq!(started(Move::to(Pose::IDENTITY)).time_left(), 0.2);
}

#[test]
fn it_ends_exactly_on_target_completes_once_and_drops_surplus_time() {
    let mut mover = started_at(Pose::at([1e6, 0.0, 0.0]), to_x(0.1));
    assert_eq!(step(&mut mover, 1.5), (0.1, true));
    assert_eq!(step(&mut mover, 1.0), (0.1, false));
    mover.start(to_x(5.0)).unwrap();
    assert_eq!(mover.time_left(), 1.0);
}

#[test]
fn no_duration_completes_on_the_first_update_and_not_before() {
    for (duration, dt) in [(0.0, 0.0), (-1.0, 0.1), (0.0, -0.1)] {
        let mut mover = started(to_x(8.0).over(duration));
        assert!(mover.is_running() && mover.pose() == Pose::IDENTITY);
        assert_eq!(step(&mut mover, dt), (8.0, true));
    }
}

#[test]
fn a_move_while_running_restarts_with_the_old_flags_and_one_completion() {
    let mut mover = started(to_x(16.0).ease_in(true));
    assert_eq!(step(&mut mover, 0.5), (4.0, false));
    mover.start(to_x(-4.0).over(2.0).ease_out(true)).unwrap();
    assert_eq!(step(&mut mover, 1.0), (2.0, false));
    assert_eq!(step(&mut mover, 1.0), (-4.0, true));

    mover.start(to_x(0.0).ease_out(true)).unwrap();
    assert_eq!(step(&mut mover, 0.25), (-2.0, false), "an idle mover takes the new flags");
}

#[test]
fn stop_and_return_do_nothing_while_idle_even_after_a_move() {
    let mut finished = started(to_x(8.0));
    finished.update(1.0).unwrap();
    for before in [MoveTo::new(Pose::IDENTITY).unwrap(), finished] {
        let mut mover = before;
        mover.stop();
        mover.go_back();
        assert_eq!((mover.update(1.0), mover), (Ok(false), before));
    }
}

#[test]
fn stop_halts_in_place_and_completes_at_the_next_update_despite_a_move() {
    for move_again in [false, true] {
        let mut mover = started(to_x(8.0));
        mover.update(0.25).unwrap();
        mover.stop();
        if move_again {
            mover.start(to_x(100.0)).unwrap();
        }
        assert_eq!(mover.time_left(), 0.0);
        assert_eq!(step(&mut mover, 0.25), (2.0, true));
        assert_eq!(step(&mut mover, 0.25), (2.0, false));
    }
}

#[test]
fn return_takes_the_elapsed_time_and_eases_afresh() {
    let mut mover = started(to_x(16.0).ease_in(true));
    mover.update(0.5).unwrap();
    mover.go_back();
    assert_eq!(step(&mut mover, 0.25), (3.0, false));
    assert_eq!(step(&mut mover, 0.25), (0.0, true));
}

#[test]
fn a_second_return_heads_for_where_the_first_began() {
    let mut mover = started(to_x(16.0));
    mover.update(0.5).unwrap();
    mover.go_back();
    assert_eq!(step(&mut mover, 0.125), (6.0, false));
    mover.go_back();
    assert_eq!(step(&mut mover, 0.125), (8.0, true));
}

#[test]
fn negative_time_rewinds_the_clock_and_waits_at_the_start() {
    let mut mover = started(to_x(16.0).ease_out(true));
    mover.update(0.75).unwrap();
    assert_eq!(step(&mut mover, -0.5), (8.0, false));
    assert_eq!(step(&mut mover, -1.0), (0.0, false));
    assert_eq!(step(&mut mover, 1.0), (8.0, false));
}

#[test]
fn the_scale_is_left_alone() {
    let shrink = Move::to(Pose::IDENTITY.with_scale(0.5));
    let mut mover = started_at(Pose::IDENTITY.with_scale(3.0), shrink);
    mover.update(1.0).unwrap();
    assert_eq!(mover.pose().scale, Vec3::ONE * 3.0);
}

#[test]
fn the_path_flag_chooses_between_slerp_and_blended_angles() {
    let angles = Rotator::new(60.0, 120.0, 0.0);
    let request = Move::to(Pose::new(Vec3::ZERO, angles)).over(1.0);
    let halfway = |flag| started(request.shortest_path(flag)).pose_after(0.5).rotation;
    assert_near(halfway(false), (angles * 0.5).to_quat(), 1e-12);
    assert_near(halfway(true) * halfway(true), angles.to_quat(), 1e-12);
    assert!(halfway(false).distance(halfway(true)) > 0.1);
}

#[test]
fn neither_path_goes_the_long_way_round() {
    for flag in [false, true] {
        let mover = started(Move::to_rotator(Vec3::ZERO, yaw(270.0)).over(1.0).shortest_path(flag));
        assert_near(mover.pose_after(0.5).rotation, yaw(-45.0).to_quat(), 1e-12);
    }
}

#[test]
fn a_lid_pitches_past_vertical_and_back_about_its_hinge() {
    let pitch = |degrees| Rotator::new(degrees, 0.0, 0.0);
    let mut lid = started(Move::to_rotator(Vec3::ZERO, pitch(160.0)).over(1.0));
    lid.update(0.75).unwrap();
    assert_near(lid.pose().rotation, pitch(120.0).to_quat(), 1e-12);
    lid.go_back();
    assert_near(lid.pose_after(0.375).rotation, pitch(60.0).to_quat(), 1e-12);
}

#[test]
fn a_move_does_not_jump_at_a_nearly_vertical_end() {
    for pitch in [89.95, 90.0, -90.0] {
        let steep = Pose::new(Vec3::ZERO, Rotator::new(pitch, 30.0, 50.0));
        assert_near(started_at(steep, to_x(0.0)).pose_after(1e-9), steep, 1e-6);
        assert_near(started(Move::to(steep).over(1.0)).pose_after(1.0 - 1e-9), steep, 1e-6);
    }
}

#[test]
fn bad_input_is_refused_by_name_and_changes_nothing() {
    let before = started(to_x(8.0));
    let mut mover = before;
    let not_finite = |what| Error::NotFinite { what };
    let unturnable = Pose::new(Vec3::ZERO, Quat::from([0.0; 4]));
    assert_eq!(mover.start(to_x(f64::NAN)), Err(not_finite("the position")));
    assert_eq!(mover.start(to_x(1.0).over(f64::NAN)), Err(not_finite("the move's duration")));
    assert_eq!(mover.start(Move::to(unturnable)), Err(Error::ZeroRotation));
    let endless = Move::to_rotator(Vec3::ZERO, yaw(f64::INFINITY));
    assert!(matches!(mover.start(endless), Err(Error::NotFinite { .. })));
    assert_eq!(mover.update(f64::INFINITY), Err(not_finite("the time step")));
    assert_eq!(mover, before);
    assert_eq!(MoveTo::new(unturnable), Err(Error::ZeroRotation));
}

#[test]
fn a_clock_that_would_overflow_is_refused() {
    let mut mover = started(to_x(8.0));
    mover.update(f64::MIN).unwrap();
    let before = mover;
    assert_eq!(mover.update(f64::MIN), Err(Error::NotFinite { what: "the move's time" }));
    assert_eq!(mover, before);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn it_never_overshoots_and_is_the_same_however_time_is_cut(
        [from, to] in <[Pose; 2]>::any(), [ease_in, ease_out, shortest] in any::<[bool; 3]>(),
        duration in 0.01..2.0, frames in frames(),
    ) {
        let request = Move::to(to).over(duration).ease_in(ease_in).ease_out(ease_out);
        let mut mover = started_at(from, request.shortest_path(shortest));
        let expected = mover.pose_after(frames.iter().sum());
        for dt in frames {
            let before = mover.pose().position;
            mover.update(dt).unwrap();
            assert_between(before, mover.pose().position, to.position);
        }
        assert_near(mover.pose(), expected, 1e-9);
    }
}
