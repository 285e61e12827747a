//! Random targets near a stroke.

use std::ops::Range;

use bladetrace::{Capsule, Error};
use fastrand::Rng;
use glam::DVec3;

use super::truth::Truth;
use crate::methods::Target;

/// In metres: from a wrist to a trunk.
const RADIUS: Range<f64> = 0.03..0.2;
const HALF_LENGTH: Range<f64> = 0.0..0.3;
/// How far a target's centre can be from the blade's surface, in metres.
const SCATTER: f64 = 0.5;

/// A still capsule, about as likely to be touched as not. Every stretch of the way gets its share.
pub fn near(truth: &Truth, metre: f64, random: &mut Rng) -> Result<Target, Error> {
    let blade = truth.blade_after(random.f64());
    let on_blade = blade.a.lerp(blade.b, random.f64());
    let centre = on_blade + in_ball(random) * (SCATTER * metre + blade.radius);
    let half = in_ball(random).normalize_or_zero() * within(HALF_LENGTH, random) * metre;
    let shape = Capsule::new(centre - half, centre + half, within(RADIUS, random) * metre)?;
    Ok(Target { shape, motion: None })
}

fn within(range: Range<f64>, random: &mut Rng) -> f64 {
    range.start + (range.end - range.start) * random.f64()
}

fn in_ball(random: &mut Rng) -> DVec3 {
    loop {
        let point = DVec3::from_array([(); 3].map(|()| within(-1.0..1.0, random)));
        if point.length_squared() <= 1.0 {
            return point;
        }
    }
}
