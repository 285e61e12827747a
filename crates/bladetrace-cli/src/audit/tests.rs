//! The measuring itself, on a steady turn whose answers are known in closed form.

use bladetrace::{
    Affine, Bone, Capsule, Channel, Clip, Interpolation, Layer, Pose, Quat, Skeleton, Track, Vec3,
};
use fastrand::Rng;

use super::truth::{Fact, Truth};
use super::{targets, tip};
use crate::methods::{Act, Frames, Method, Stroke, Target};

/// In radians a second, so 1 in a frame at 10 fps.
const SPIN: f64 = 10.0;
const TIP: f64 = 1.5;

fn turn(time: f64) -> Affine {
    Pose::new(Vec3::ZERO, Quat::from_axis_angle(Vec3::Y, SPIN * time)).into()
}

fn with_stroke(test: impl FnOnce(&Stroke)) {
    let skeleton = Skeleton::new([Bone::new("hand", None, Pose::IDENTITY)]).unwrap();
    let times = [0.0, 0.25, 0.5, 0.75, 1.0];
    let keys = times.map(|time| turn(time).to_pose().rotation);
    let channel = Channel::rotation(0, Interpolation::Linear, times, keys).unwrap();
    let clip = Clip::new(&skeleton, 1.0, [channel]).unwrap();
    test(&Stroke {
        act: &Act::new(&clip, 0, vec![Layer::new(&clip)]).unwrap(),
        blade: Capsule::new([0.5, 0.0, 0.0], [TIP, 0.0, 0.0], 0.02).unwrap(),
        bone: &turn,
        track: &Track::baker(1.6).bake(1.0, turn).unwrap(),
        window: 0.2..0.4,
        up: Vec3::Y,
        metre: 1.0,
        trace_points: None,
    });
}

/// A ball of radius 0.03 that the blade points at, at `time`.
fn ball(time: f64, distance: f64) -> Target {
    let centre = turn(time).transform_point([distance, 0.0, 0.0]);
    Target { shape: Capsule::new(centre, centre, 0.03).unwrap(), motion: None }
}

#[test]
fn only_what_is_beyond_the_tolerance_is_judged() {
    with_stroke(|stroke| {
        let truth = Truth::new(stroke, &[], 0.001);
        let judge = |time, gap: f64| truth.judge(&ball(time, TIP + 0.05 + gap).at(0.0));
        assert!(matches!(judge(0.3123, -0.0011), Fact::Hit(at) if (at.time - 0.3123).abs() < 1e-3));
        assert!(matches!(judge(0.3123, -0.0009), Fact::Graze));
        assert!(matches!(judge(0.3123, 0.0009), Fact::Graze));
        assert!(matches!(judge(0.3123, 0.0011), Fact::Clear));
        assert!(matches!(judge(0.41, -0.5), Fact::Clear), "the window has closed");
    });
}

#[test]
fn skipping_samples_changes_no_verdict() {
    with_stroke(|stroke| {
        let (truth, mut random) = (Truth::new(stroke, &[], 0.001), Rng::with_seed(7));
        let blades: Vec<_> =
            (0..=4000).map(|i| stroke.blade_at(0.2 + f64::from(i) * 5e-5)).collect();
        let mut hits = 0;
        for _ in 0..200 {
            let target = targets::near(&truth, 1.0, &mut random).unwrap().at(0.0);
            let gap = blades.iter().map(|blade| blade.gap(&target).0).fold(f64::MAX, f64::min);
            let fact = truth.judge(&target);
            assert_eq!(matches!(fact, Fact::Hit(_)), gap < -0.001, "{gap}");
            assert_eq!(matches!(fact, Fact::Clear), gap > 0.001, "{gap}");
            hits += u32::from(gap < 0.0);
        }
        assert!((60..140).contains(&hits), "{hits}");
    });
}

#[test]
fn each_method_finds_what_its_geometry_covers() {
    // On a frame; between two, mid-blade; at the tip's arc; inside the hilt's arc; too late.
    let targets =
        [ball(0.3, 1.0), ball(0.25, 1.0), ball(0.25, TIP), ball(0.25, 0.42), ball(0.42, 1.0)];
    with_stroke(|stroke| {
        let found = |method: Method, phase| {
            let findings = method.run(stroke, &Frames::new(stroke, 10.0, phase), &targets).unwrap();
            findings.touches.iter().map(|touch| u8::from(touch.is_some())).collect::<Vec<_>>()
        };
        assert_eq!(found(Method::Overlap, 0.0), [1, 0, 0, 0, 0]);
        assert_eq!(found(Method::Overlap, 0.5), [0, 1, 1, 0, 0]);
        assert_eq!(found(Method::Traces, 0.0), [1, 1, 0, 1, 0]);
        assert_eq!(found(Method::Traces, 0.5), [1, 1, 1, 0, 0]);
        for method in [
            Method::Linear,
            Method::Screw,
            Method::Curve,
            Method::Track,
            Method::Corrected,
            Method::Body,
        ] {
            assert_eq!(
                [found(method, 0.0), found(method, 0.7)],
                [[1, 1, 1, 0, 0]; 2],
                "{method:?}"
            );
        }
    });
}

#[test]
fn the_tip_strays_by_what_a_circle_gives() {
    with_stroke(|stroke| {
        let frames = Frames::new(stroke, 10.0, 0.0);
        let (sagitta, half_chord) = (TIP * (1.0 - 0.5_f64.cos()), 2.0 * TIP * 0.25_f64.sin());
        let cases = [
            (Method::Overlap, half_chord),
            (Method::Traces, sagitta),
            (Method::Screw, 0.0),
            (Method::Track, 0.0),
        ];
        for (method, expected) in cases {
            let blades = method.run(stroke, &frames, &[]).unwrap().blades;
            let error = tip::error(stroke, &frames, &blades, method.is_stepped(), 0.0);
            assert!((error - expected).abs() < 2e-4, "{method:?}: {error} for {expected}");
        }
    });
}
