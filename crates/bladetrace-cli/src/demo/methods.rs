//! The demo's attack, put to some of the methods.

use bladetrace::{Error, Shape, Track, Vec3};

use super::fighter::{self, Target, WINDOW};
use crate::methods::{Act, Findings, Frames, Method, Stroke};

pub const METHODS: [(Method, &str); 4] = [
    (Method::Overlap, "Overlap once a frame"),
    (Method::Recipe, "Stepped Bézier recipe"),
    (Method::Track, "The cut alone, baked"),
    (Method::Body, "Bladetrace"),
];

pub fn run(act: &Act, method: Method, targets: &[Target], fps: f64) -> Result<Findings, Error> {
    let blade = fighter::blade()?;
    let stroke = Stroke {
        blade,
        bone: &|time| act.bone_at(act.bone, time),
        act,
        track: &act.clip().track(act.bone, Track::baker(Shape::from(blade).reach()))?,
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
pub fn truth(act: &Act, targets: &[Target]) -> Result<Vec<bool>, Error> {
    Ok(run(act, Method::Overlap, targets, 20_000.0)?.touches.iter().map(Option::is_some).collect())
}
