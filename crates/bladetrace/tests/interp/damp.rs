use std::f64::consts::{LN_2, LOG10_2};

use bladetrace::Error;
use bladetrace::interp::{Interpolate, Rotator, damp, half_life_from_speed, interp_to};
use proptest::prelude::*;

use crate::support::*;

#[test]
fn a_decay_rate_of_ln_10_leaves_a_tenth_after_a_second() {
    assert_near(damp(1.0, 0.0, 1.0, LOG10_2), 0.1, 1e-15);
}

#[test]
fn it_arrives_where_interp_to_stalls() {
    let half_life = half_life_from_speed(1.0, 60.0).unwrap();
    assert_eq!((0..1200).fold(0.0_f32, |x, _| damp(x, 1000.0, 1.0 / 60.0, half_life)), 1000.0);
}

#[test]
fn it_arrives_at_zero_and_far_from_zero() {
    let after_5_s = |from: f64, to| (0..5000).fold(from, |x, _| damp(x, to, 0.001, 0.1));
    assert_eq!(after_5_s(1000.0, 0.0), 0.0);
    assert_eq!(after_5_s(1e9 - 1000.0, 1e9), 1e9);
}

#[test]
fn a_step_below_the_last_digit_is_not_a_jump_to_the_target() {
    assert_eq!(damp(1000.0_f32, 1001.0, 0.001, 1e6), 1000.0_f32.next_up());
}

#[test]
fn rotators_go_the_short_way_and_half_a_turn_the_positive_way() {
    assert_eq!(damp(yaw(170.0), yaw(-150.0), 1.0, 1.0), yaw(-170.0));
    assert_eq!(damp(Rotator::ZERO, yaw(-180.0), 1.0, 1.0), yaw(90.0));
}

#[test]
fn nan_is_passed_on() {
    let nan = f64::NAN;
    for (current, target, dt, half_life) in
        [(nan, 1.0, 1.0, 1.0), (0.0, nan, 1.0, 1.0), (0.0, 1.0, nan, 1.0), (0.0, 1.0, 1.0, nan)]
    {
        assert!(damp(current, target, dt, half_life).is_nan());
    }
}

#[test]
fn speed_5_at_60_hz_is_a_decay_rate_of_5_220683() {
    assert_near(LN_2 / half_life_from_speed(5.0, 60.0).unwrap(), 5.220683, 5e-7);
}

#[test]
fn speeds_that_arrive_in_one_frame_have_no_half_life() {
    for speed in [-1.0, 0.0, 60.0, 100.0] {
        assert_eq!(half_life_from_speed(speed, 60.0), Ok(0.0));
    }
}

#[test]
fn the_converter_refuses_what_is_not_a_speed_or_a_frame_rate() {
    assert_eq!(half_life_from_speed(f64::NAN, 60.0), Err(Error::NotFinite { what: "the speed" }));
    let no_frames = half_life_from_speed(5.0, 0.0);
    assert!(matches!(no_frames, Err(Error::OutOfRange { what: "the frame rate", .. })));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_converted_half_life_retraces_interp_to(speed in 0.1..9.0, fps in 15.0..240.0) {
        let half_life = half_life_from_speed(speed, fps).unwrap();
        let unreal = (0..10).fold(0.0, |x, _| interp_to(x, 100.0, 1.0 / fps, speed));
        assert_near(damp(0.0, 100.0, 10.0 / fps, half_life), unreal, 1e-9);
    }
}

for_every_type!(edge_cases);
fn edge_cases<T: Interpolate + Sample>() {
    proptest!(seeded(), |(current in T::any(), target in T::any())| {
        for (dt, half_life) in [(0.0, 1.0), (-1.0, 1.0), (0.0, 0.0), (1.0, f64::INFINITY)] {
            assert_eq!(damp(current, target, dt, half_life), current);
        }
        for (dt, half_life) in [(0.1, 0.0), (0.1, -1.0), (f64::INFINITY, 1.0), (1e300, 1e-300)] {
            assert_eq!(damp(current, target, dt, half_life), target);
        }
    });
}

for_every_type!(halves_the_gap_however_time_is_cut);
fn halves_the_gap_however_time_is_cut<T: Interpolate + Sample>() {
    proptest!(seeded(), |(start in T::any(), target in T::any(), frames in frames(), half_life in 0.01..2.0)| {
        let stepped = frames.iter().fold(start, |current, &dt| {
            let next = damp(current, target, dt, half_life);
            assert_between(current, next, target);
            next
        });
        let time: f64 = frames.iter().sum();
        assert_near(stepped, damp(start, target, time, half_life), T::ROUNDING);
        let left = start.distance(target) * 0.5_f64.powf(time / half_life);
        assert_near(stepped.distance(target), left, T::ROUNDING);
    });
}

for_every_type!(arrives);
fn arrives<T: Interpolate + Sample>() {
    let config = ProptestConfig { cases: 32, ..seeded() };
    proptest!(config, |(start in T::any(), target in T::any())| {
        assert_eq!((0..2700).fold(start, |x, _| damp(x, target, 1.0 / 60.0, 1.0)), target);
    });
}
