//! The usual methods. Each comes down to capsules that are tested for overlap, one by one.

use bladetrace::interp::bezier_steps;
use bladetrace::{Affine, Capsule, Error, Pose};

use super::{Findings, Frames, Placed, Stroke, Target, Touch};

/// The recipe's distance between two overlap tests, in metres.
const RECIPE_SPACING: f64 = 0.3;
/// In radii. Spheres so close cover the blade to within 1% of its radius.
const TRACE_SPACING: f64 = 0.25;
const MOST_TRACE_POINTS: f64 = 64.0;

pub fn overlap(stroke: &Stroke, frames: &Frames, targets: &[Target]) -> Findings {
    test_poses(stroke, frames.blades(), targets)
}

pub fn recipe(stroke: &Stroke, frames: &Frames, targets: &[Target]) -> Result<Findings, Error> {
    // The recipe moves a capsule by its centre.
    let (a, b) = (stroke.blade.a(), stroke.blade.b());
    let middle = (a + b) * 0.5;
    let centred = Capsule::new(a - middle, b - middle, stroke.blade.radius())?;
    let mut blades = vec![frames.truth[0]];
    for pair in frames.all.windows(2) {
        let [from, to] = [0, 1].map(|i| (pair[i].bone * Affine::from(Pose::at(middle))).to_pose());
        let steps = bezier_steps(from, to, stroke.up, RECIPE_SPACING * stroke.metre)?;
        let step_time = (pair[1].time - pair[0].time) / (steps.len() - 1) as f64;
        blades.extend(steps.enumerate().skip(1).map(|(step, pose)| {
            Placed::new(&centred, pose.into(), pair[0].time + step as f64 * step_time)
        }));
    }
    Ok(test_poses(stroke, blades, targets))
}

/// At their best: spheres as thick as the blade, on lines that are cut at the window's very edges.
pub fn traces(stroke: &Stroke, frames: &Frames, targets: &[Target]) -> Findings {
    let radii = (stroke.blade.b() - stroke.blade.a()).length() / stroke.blade.radius();
    let count = stroke
        .trace_points
        .unwrap_or(((radii / TRACE_SPACING).ceil() + 1.0).min(MOST_TRACE_POINTS) as u32);
    let (mut lines, mut blades) = (Vec::new(), vec![frames.truth[0]]);
    for pair in frames.blades().windows(2) {
        let between = |share: f64| pair[0].lerp(&pair[1], share.clamp(0.0, 1.0));
        blades.extend((1..=frames.looks).map(|look| between(look as f64 / frames.looks as f64)));
        let [from, to] = [stroke.window.start, stroke.window.end]
            .map(|edge| between((edge - pair[0].time) / (pair[1].time - pair[0].time)));
        lines.extend((0..count).map(|point| {
            let from_tip = f64::from(point) / f64::from((count - 1).max(1));
            Placed { a: from.b.lerp(from.a, from_tip), b: to.b.lerp(to.a, from_tip), ..to }
        }));
    }
    Findings { touches: first_touches(&lines, targets), blades }
}

fn test_poses(stroke: &Stroke, blades: Vec<Placed>, targets: &[Target]) -> Findings {
    let live: Vec<_> = blades.iter().copied().filter(|blade| stroke.is_live(blade.time)).collect();
    Findings { touches: first_touches(&live, targets), blades }
}

fn first_touches(probes: &[Placed], targets: &[Target]) -> Vec<Option<Touch>> {
    let balls: Vec<_> = probes.iter().map(Placed::ball).collect();
    let first_touch = |target: &Target| {
        let mut shape = target.at(0.0);
        let size = shape.ball().1;
        probes.iter().zip(&balls).find_map(|(probe, (centre, reach))| {
            if target.motion.is_some() {
                shape = target.at(probe.time);
            }
            let apart = centre.distance_squared(shape.a.midpoint(shape.b));
            let (gap, point) = (apart <= (reach + size).powi(2)).then(|| probe.gap(&shape))?;
            (gap <= 0.0).then_some(Touch { time: probe.time, point })
        })
    };
    targets.iter().map(first_touch).collect()
}
