//! The demo's fighter, its attack and its targets. Metres, with Y up; the fighter faces +Z.

use std::f64::consts::TAU;
use std::ops::Range;

use bladetrace::Interpolation::Linear;
use bladetrace::{
    Bone, Capsule, Channel, Clip, Error, Layer, Motion, Path, Pose, Quat, Skeleton, Vec3,
};

use crate::methods::Act;

const DURATION: f64 = 0.6;
pub const WINDOW: Range<f64> = 0.2..0.4;
const FADE: f64 = 0.24;

/// The blade in the hand's space.
pub fn blade() -> Result<Capsule, Error> {
    Capsule::new([0.0, 0.0, 0.12], [0.0, 0.0, 1.1], 0.02)
}

/// Each bone is the child of the one before, and lies this far from it.
const BONES: [(&str, [f64; 3]); 5] = [
    ("hips", [0.0, 0.95, 0.0]),
    ("chest", [0.0, 0.4, 0.0]),
    ("shoulder", [-0.2, 0.05, 0.0]),
    ("elbow", [0.0, 0.0, 0.3]),
    ("hand", [0.0, 0.0, 0.28]),
];

/// The cut, fading in from the chest up over a run.
pub fn act() -> Result<Act, Error> {
    let bone =
        |(index, (name, at)): (usize, (_, _))| Bone::new(name, index.checked_sub(1), Pose::at(at));
    let skeleton = Skeleton::new(BONES.into_iter().enumerate().map(bone))?;
    let (run, cut) = (clip(&skeleton, run)?, clip(&skeleton, cut)?);
    let upper_body = Layer::new(&cut).mask("chest", 1.0).weights([(0.0, 0.0), (FADE, 1.0)]);
    Act::new(&cut, BONES.len() - 1, vec![Layer::new(&run), upper_body])
}

/// How far the hips are from their place, and each bone's yaw and pitch in degrees.
type Stance = (Vec3, [[f64; 2]; 5]);

/// Each joint starts after its parent, as in a real cut.
fn cut(time: f64) -> Stance {
    let eased = |times: Range<f64>, [from, to]: [f64; 2]| {
        let u = ((time - times.start) / (times.end - times.start)).clamp(0.0, 1.0);
        from + (to - from) * u * u * (3.0 - 2.0 * u)
    };
    let angles = [
        [0.0, 0.0],
        [eased(0.1..0.45, [-40.0, 35.0]), 0.0],
        [eased(0.16..0.42, [-50.0, 40.0]), eased(0.15..0.45, [-12.0, 14.0])],
        [eased(0.2..0.36, [35.0, 5.0]), 0.0],
        [eased(0.24..0.38, [-45.0, 30.0]), 0.0],
    ];
    (Vec3::ZERO, angles)
}

/// The hips go forward, bob and twist, and the arm pumps.
fn run(time: f64) -> Stance {
    let wave = |laps: f64| Quat::from_axis_angle(Vec3::X, 2.0 * TAU * laps * time / DURATION).x;
    let (stride, bob) = (wave(1.0), wave(2.0));
    let angles = [
        [12.0 * stride, 0.0],
        [-8.0 * stride, 0.0],
        [-40.0, 25.0 * stride],
        [30.0, -40.0],
        [0.0; 2],
    ];
    (Vec3::new(0.0, 0.03 * bob, 2.5 * (time - 0.26)), angles)
}

/// Keyed 60 times a second.
fn clip(skeleton: &Skeleton, stance: fn(f64) -> Stance) -> Result<Clip, Error> {
    let times: Vec<_> = (0..=36).map(|key| f64::from(key) / 60.0).collect();
    let stances = || times.iter().map(|&time| stance(time));
    let turn = |axis, degrees: f64| Quat::from_axis_angle(axis, degrees.to_radians());
    let mut channels = vec![Channel::translation(
        0,
        Linear,
        &*times,
        stances().map(|(at, _)| at + BONES[0].1.into()),
    )?];
    for bone in 0..BONES.len() {
        let turns = stances()
            .map(|(_, angles)| turn(Vec3::Y, angles[bone][0]) * turn(Vec3::X, angles[bone][1]));
        channels.push(Channel::rotation(bone, Linear, &*times, turns)?);
    }
    Clip::new(skeleton, DURATION, channels)
}

pub struct Target {
    pub name: &'static str,
    pub shape: Capsule,
    pub motion: Motion,
}

pub fn targets() -> Result<Vec<Target>, Error> {
    // A name; bearing in degrees, distance and height; half the length, the radius; velocity.
    let list: [(_, [f64; 3], [f64; 2], [f64; 3]); 12] = [
        ("candle", [-84.0, 1.45, 1.5], [0.3, 0.03], [0.0; 3]),
        ("post", [-62.0, 1.25, 1.0], [0.8, 0.06], [0.0; 3]),
        ("banner", [-52.0, 1.98, 1.0], [0.9, 0.05], [0.0; 3]),
        ("rope", [-40.0, 1.62, 1.4], [0.8, 0.02], [0.0; 3]),
        ("melon", [-22.0, 1.45, 1.4], [0.0, 0.12], [0.0; 3]),
        ("bamboo", [-4.0, 1.75, 1.0], [0.8, 0.03], [0.0; 3]),
        ("bat", [12.0, 1.2, 1.33], [0.0, 0.09], [3.0, 0.0, -2.0]),
        ("bystander", [20.0, 2.0, 0.9], [0.6, 0.2], [0.0; 3]),
        ("spear", [33.0, 1.55, 1.0], [0.9, 0.025], [0.0; 3]),
        ("goblin", [52.0, 1.5, 0.8], [0.45, 0.17], [1.5, 0.0, 1.5]),
        ("torch", [62.0, 1.2, 1.0], [0.4, 0.04], [0.0; 3]),
        ("pillar", [84.0, 1.8, 1.0], [1.0, 0.12], [0.0; 3]),
    ];
    let target = |(name, [bearing, distance, height], [half, radius], velocity): (
        _,
        [f64; 3],
        [f64; 2],
        [f64; 3],
    )| {
        let middle =
            Quat::from_axis_angle(Vec3::Y, bearing.to_radians()) * Vec3::new(0.0, height, distance);
        let at = |time: f64| Pose::at(middle + Vec3::from(velocity) * (time - 0.3));
        let shape = Capsule::new([0.0, -half, 0.0], [0.0, half, 0.0], radius)?;
        Ok(Target { name, shape, motion: Motion::between(at(0.0), at(1.0), Path::Linear)? })
    };
    list.into_iter().map(target).collect()
}
