//! The demo's fighter, its attack and its targets. Metres, with Y up; the fighter faces +Z.

use std::ops::Range;

use bladetrace::{Affine, Capsule, Error, Motion, Path, Pose, Quat, Vec3};

pub const DURATION: f64 = 0.6;
pub const WINDOW: Range<f64> = 0.2..0.4;

/// The blade in the hand's space.
pub fn blade() -> Result<Capsule, Error> {
    Capsule::new([0.0, 0.0, 0.12], [0.0, 0.0, 1.1], 0.02)
}

/// The chest, shoulder, elbow and hand. Each joint starts after its parent, as in a real cut.
pub fn joints(time: f64) -> [Affine; 4] {
    let eased = |times: Range<f64>, [from, to]: [f64; 2]| {
        let u = ((time - times.start) / (times.end - times.start)).clamp(0.0, 1.0);
        from + (to - from) * u * u * (3.0 - 2.0 * u)
    };
    let joint = |offset: [f64; 3], yaw: f64, pitch: f64| {
        let turn = |axis, degrees: f64| Quat::from_axis_angle(axis, degrees.to_radians());
        Affine::from(Pose::new(offset, turn(Vec3::Y, yaw) * turn(Vec3::X, pitch)))
    };
    let lunge = eased(0.1..0.45, [-0.15, 0.15]);
    let chest = joint([0.0, 1.35, lunge], eased(0.1..0.45, [-40.0, 35.0]), 0.0);
    let shoulder = chest
        * joint(
            [-0.2, 0.05, 0.0],
            eased(0.16..0.42, [-50.0, 40.0]),
            eased(0.15..0.45, [-12.0, 14.0]),
        );
    let elbow = shoulder * joint([0.0, 0.0, 0.3], eased(0.2..0.36, [35.0, 5.0]), 0.0);
    let hand = elbow * joint([0.0, 0.0, 0.28], eased(0.24..0.38, [-45.0, 30.0]), 0.0);
    [chest, shoulder, elbow, hand]
}

pub fn hand(time: f64) -> Affine {
    joints(time)[3]
}

pub struct Target {
    pub name: &'static str,
    pub shape: Capsule,
    pub motion: Motion,
}

pub fn targets() -> Result<Vec<Target>, Error> {
    // A name; bearing in degrees, distance and height; half the length, the radius; velocity.
    let list: [(_, [f64; 3], [f64; 2], [f64; 3]); 12] = [
        ("candle", [-78.0, 1.55, 1.5], [0.3, 0.03], [0.0; 3]),
        ("post", [-62.0, 1.25, 1.0], [0.8, 0.06], [0.0; 3]),
        ("banner", [-52.0, 1.98, 1.0], [0.9, 0.05], [0.0; 3]),
        ("rope", [-40.0, 1.62, 1.4], [0.8, 0.02], [0.0; 3]),
        ("melon", [-22.0, 1.45, 1.4], [0.0, 0.12], [0.0; 3]),
        ("bamboo", [-4.0, 1.62, 1.0], [0.8, 0.03], [0.0; 3]),
        ("bat", [12.0, 1.2, 1.33], [0.0, 0.09], [3.0, 0.0, -2.0]),
        ("bystander", [20.0, 2.0, 0.9], [0.6, 0.2], [0.0; 3]),
        ("spear", [33.0, 1.55, 1.0], [0.9, 0.025], [0.0; 3]),
        ("goblin", [52.0, 1.5, 0.8], [0.45, 0.17], [1.5, 0.0, 1.5]),
        ("torch", [72.0, 1.2, 1.0], [0.4, 0.04], [0.0; 3]),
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
