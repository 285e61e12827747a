use std::f64::consts::LN_2;

use bladetrace::interp::{Interpolate, Spring, damp};
use bladetrace::{Error, Quat, Vec3};
use proptest::prelude::*;

use crate::support::*;

#[test]
fn from_rest_59_7_percent_is_left_after_one_half_life() {
    assert_near(Spring::new(1.0).update(0.0, 0.3, 0.3).unwrap(), 0.597, 0.0005);
}

#[test]
fn it_trails_a_moving_target_as_far_as_damp_does() {
    let (mut spring, mut damped) = (Spring::new(0.0), 0.0);
    for frame in 1..=5000 {
        let target = f64::from(frame) * 0.001;
        spring.update(target, 0.001, 0.2).unwrap();
        damped = damp(damped, target, 0.001, 0.2);
    }
    assert_near(spring.value(), damped, 1e-5);
    assert_near(spring.velocity(), 1.0, 1e-4);
}

#[test]
fn a_quaternions_velocity_is_about_an_axis_of_the_world() {
    let tilted = Quat::from_axis_angle(Vec3::X, 1.0);
    let mut spring = Spring::new(tilted).with_velocity(Vec3::Z * 2.0);
    assert_near(spring.update(tilted, 0.25, 1e9).unwrap(), about_z(0.5) * tilted, 1e-8);
}

#[test]
fn a_rotator_keeps_its_velocity_across_the_wrap() {
    let mut spring = Spring::new(yaw(179.0)).with_velocity(yaw(400.0));
    assert_near(spring.update(yaw(-179.0), 0.01, 1e9).unwrap(), yaw(-177.0), 1e-6);
    assert_near(spring.velocity().yaw, 400.0, 1e-6);
}

#[test]
fn no_time_changes_nothing_and_no_half_life_arrives() {
    let moving = Spring::new(1.0).with_velocity(3.0);
    for (dt, half_life, expected) in [
        (0.0, 0.0, moving),
        (-1.0, 1.0, moving),
        (0.1, 0.0, Spring::new(5.0)),
        (0.1, -1.0, Spring::new(5.0)),
        (1e300, 1e-300, Spring::new(5.0)),
    ] {
        let mut spring = moving;
        spring.update(5.0, dt, half_life).unwrap();
        assert_eq!(spring, expected);
    }
}

#[test]
fn nan_is_refused_by_name_and_changes_nothing() {
    let (nan, before) = (f64::NAN, Spring::new(1.0).with_velocity(3.0));
    let refusal = |what| Err(Error::NotFinite { what });
    let mut spring = before;
    assert_eq!(spring.update(nan, 0.1, 1.0), refusal("the target"));
    assert_eq!(spring.update(0.0, nan, 1.0), refusal("the time step"));
    assert_eq!(spring.update(0.0, 0.1, nan), refusal("the half-life"));
    assert_eq!(spring, before);
    assert_eq!(Spring::new(nan).update(0.0, 0.1, 1.0), refusal("the spring's value"));
    assert_eq!(before.with_velocity(nan).update(0.0, 0.1, 1.0), refusal("the spring's velocity"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn it_solves_the_equation_of_motion_for_a_jumping_target(
        [start, speed] in <[f64; 2]>::any(), targets in <[f64; 3]>::any(), half_life in 0.1..2.0,
    ) {
        let omega = 2.0 * LN_2 / half_life;
        let (mut x, mut v, dt) = (start, speed, 1e-4);
        let mut spring = Spring::new(start).with_velocity(speed);
        for target in targets {
            let acceleration = |x: f64, v: f64| -2.0 * omega * v - omega * omega * (x - target);
            for _ in 0..2000 {
                let (mid_x, mid_v) = (x + v * dt / 2.0, v + acceleration(x, v) * dt / 2.0);
                (x, v) = (x + mid_v * dt, v + acceleration(mid_x, mid_v) * dt);
            }
            assert_near(spring.update(target, 0.2, half_life).unwrap(), x, 1e-3);
            assert_near(spring.velocity(), v, 1e-2);
        }
    }
}

#[test]
fn a_result_that_overflows_is_refused_and_changes_nothing() {
    let overflow = Some(Error::NotFinite { what: "the result" });
    let (mut wide, mut fast) = (Spring::new(f64::MIN), Spring::new(0.0_f32));
    assert_eq!(wide.update(f64::MAX, 0.1, 1.0).err(), overflow);
    assert_eq!(fast.update(f32::MAX, 0.01, 0.01).err(), overflow);
    assert_eq!((wide, fast), (Spring::new(f64::MIN), Spring::new(0.0)));
}

for_every_type!(is_the_same_however_time_is_cut);
fn is_the_same_however_time_is_cut<T: Interpolate<Velocity: Sample> + Sample>() {
    let inputs = (T::any(), T::Velocity::any(), T::any(), frames(), 0.01..2.0);
    proptest!(seeded(), |((start, velocity, target, frames, half_life) in inputs)| {
        let mut whole = Spring::new(start).with_velocity(velocity);
        let mut stepped = whole;
        whole.update(target, frames.iter().sum::<f64>(), half_life).unwrap();
        for dt in frames {
            stepped.update(target, dt, half_life).unwrap();
        }
        assert_near(stepped.value(), whole.value(), T::ROUNDING);
        assert_near(stepped.velocity(), whole.velocity(), 100.0 * T::ROUNDING);
    });
}

for_every_type!(never_overshoots_from_rest_and_arrives);
fn never_overshoots_from_rest_and_arrives<T: Interpolate + Sample>() {
    proptest!(seeded(), |(start in T::any(), target in T::any(), frames in frames())| {
        let mut spring = Spring::new(start);
        for dt in frames.into_iter().chain([0.02; 150]) {
            assert_between(spring.value(), spring.update(target, dt, 0.1).unwrap(), target);
        }
        assert_eq!(spring, Spring::new(target));
    });
}
