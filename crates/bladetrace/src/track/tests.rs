//! A track's clip, against the motion that the track was baked from.

use glam::{DAffine3, DMat3, DVec3};

use super::cubic::distance;
use super::{Cubic, Track};
use crate::math::Affine;
use crate::tolerance::Tolerance;

fn turn(radians: f64) -> DAffine3 {
    DAffine3::from_axis_angle(DVec3::new(1.0, 2.0, 2.0) / 3.0, radians)
}

fn scale(x: f64, y: f64, z: f64) -> DAffine3 {
    DAffine3::from_scale(DVec3::new(x, y, z))
}

fn swing(time: f64) -> DAffine3 {
    let position = DVec3::new((5.0 * time).sin(), time, 1.0);
    DAffine3::from_translation(position) * turn(9.0 * time * time) * DAffine3::from_rotation_x(time)
}

/// The clip's keys for each of the track's segments, and its jumps.
fn checked(motion: impl Fn(f64) -> DAffine3) -> (f64, Vec<f64>) {
    let track = Track::baker(1.5).bake(1.0, |time| Affine::of(motion(time))).unwrap();
    let error = |time| distance(track.clip().place(Track::BONE, time), motion(time), 1.5);
    let worst = (0..=4001).map(|i| error(f64::from(i) / 4001.0)).fold(0.0, f64::max);
    assert!(worst <= Tolerance::DEFAULT.bake(), "{worst}");
    let keys = track.clip().key_times(Track::BONE).unwrap().len();
    (keys as f64 / track.0.starts.len() as f64, track.clip().jump_times(Track::BONE).unwrap())
}

#[test]
fn rigid_scaled_and_mirrored_motion_needs_few_keys_and_no_jumps() {
    let scales: [fn(f64) -> DAffine3; 6] = [
        |_| scale(0.003, 0.002, 1.0),
        |_| scale(1.0, 1.0, 1.0),
        |_| scale(-1.0, 1.0, 1.0),
        |_| scale(0.0, 3.0, 0.0),
        |time| scale(1.0 + time, 1.0, 0.1),
        |time| scale(time, time, time),
    ];
    for scale in scales {
        let (keys, jumps) = checked(|time| swing(time) * scale(time));
        assert!(keys < 2.0 && jumps.is_empty(), "{keys} {jumps:?}");
    }
}

#[test]
fn shear_is_kept() {
    let shear = |by| DAffine3::from_mat3(DMat3::from_cols(DVec3::X, DVec3::Y + by, DVec3::Z));
    let motions: [&dyn Fn(f64) -> DAffine3; 8] = [
        &|time| scale(1.0, 0.0, 0.0) * swing(time),
        &|time| scale(1.0, 1.0, 2.0) * swing(time),
        &|time| swing(time) * scale(0.5, -1.0, 2.0) * turn(3.0 * time),
        &|time| swing(time) * scale(1.0, 1.0, 0.5 + time) * turn(3.0 * time),
        &|time| scale(1.0, 0.0, 1.0) * swing(time),
        &|time| swing(time) * scale(1.0 - 2.1 * time, 1.0, 1.5) * turn(time),
        &|time| swing(time) * shear(DVec3::X * 0.0002),
        &|time| shear(DVec3::X * time),
    ];
    for motion in motions {
        let (keys, _) = checked(motion);
        assert!(keys < 20.0, "{keys}");
    }
}

#[test]
fn a_flip_is_followed_through_zero_and_a_jump_stays_one() {
    checked(|time| swing(time) * scale(1.0 - 2.1 * time, 1.0, 1.0));
    let (_, jumps) = checked(|time| swing(if time < 0.4 { time } else { time - 0.3 }));
    assert!(matches!(jumps[..], [time] if (time - 0.4).abs() < 1e-9), "{jumps:?}");
    let (_, jumps) = checked(|time| swing(if time < 1.0 { time } else { 0.0 }));
    assert_eq!(jumps, [1.0]);
}

#[test]
fn noise_is_refused_and_still_has_a_clip() {
    let mut state = 1_u64;
    let mut noise = |_| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 44) as f64 - 5e5
    };
    let cubics = (0..20).map(|_| Cubic([(); 4].map(|()| std::array::from_fn(&mut noise))));
    let starts = (0..20).map(|i| f64::from(i) * 5e-324).collect();
    let track = Track::new(1e9, Tolerance::new(1e-6).unwrap(), starts, cubics.collect());
    assert!(track.check_use(1.0, 1.0, Tolerance::DEFAULT).is_err());
    assert_eq!(track.clip().duration(), track.duration());
}
