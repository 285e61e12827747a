//! The demo's attack, put to three of the methods.

use bladetrace::{Error, Shape, Track, Vec3};

use super::fighter::{self, DURATION, Target, WINDOW};
use crate::methods::{Findings, Frames, Method, Stroke};

pub const METHODS: [(Method, &str); 3] = [
    (Method::Overlap, "Overlap once a frame"),
    (Method::Recipe, "Stepped Bézier recipe"),
    (Method::Track, "Bladetrace"),
];

pub fn run(method: Method, targets: &[Target], fps: f64) -> Result<Findings, Error> {
    let blade = fighter::blade()?;
    let stroke = Stroke {
        blade,
        bone: &fighter::hand,
        track: &Track::baker(Shape::from(blade).reach()).bake(DURATION, fighter::hand)?,
        window: WINDOW,
        up: Vec3::Y,
        metre: 1.0,
        trace_points: None,
    };
    let body = |target: &Target| crate::methods::Target {
        shape: target.shape,
        motion: Some(target.motion.clone()),
    };
    let targets: Vec<_> = targets.iter().map(body).collect();
    method.run(&stroke, &Frames::new(&stroke, fps, 0.0), &targets)
}

/// Which targets the attack really touches: overlaps with the animation itself, 20,000 times a second.
pub fn truth(targets: &[Target]) -> Result<Vec<bool>, Error> {
    Ok(run(Method::Overlap, targets, 20_000.0)?.touches.iter().map(Option::is_some).collect())
}
