//! The demo's picture: the attack from above, once for each method.

use bladetrace::{Error, Vec3};
use svg::node::element::{Group, Polyline};
use svg::{Document, Node};

use super::fighter::{self, Target, WINDOW};
use super::methods::{self, METHODS};
use crate::methods::{Act, Findings};
use crate::picture::{BLUE, FAINT, GREEN, INK, ORANGE, RED, label, page, pixels, stroke};

const PANEL: [f64; 2] = [380.0, 320.0];
const PIXELS_PER_METRE: f64 = 92.0;

/// Seen from above, with the fighter facing up the page.
fn place(point: impl Into<Vec3>) -> [f64; 2] {
    let point = point.into();
    [0.5 * PANEL[0] - point.x * PIXELS_PER_METRE, 272.0 - point.z * PIXELS_PER_METRE]
}

pub fn draw(act: &Act, targets: &[Target], truth: &[bool], fps: f64) -> Result<Document, Error> {
    let mut page = page(METHODS.len() as f64 * PANEL[0], PANEL[1] + 44.0);
    for (column, (method, name)) in METHODS.into_iter().enumerate() {
        let findings = methods::run(act, method, targets, fps)?;
        let title =
            label([0.5 * PANEL[0], 28.0], name).set("font-size", 17).set("font-weight", 600);
        let score = label(
            [0.5 * PANEL[0], 48.0],
            &format!("Hits at {fps} fps: {}", super::score(&findings, truth)),
        );
        let panel =
            Group::new().set("transform", format!("translate({} 0)", column as f64 * PANEL[0]));
        let panel = panel.set("text-anchor", "middle").add(title).add(score);
        page.append(
            panel
                .add(swing(act, &findings, method.is_stepped())?)
                .add(body(act))
                .add(verdicts(targets, truth, &findings)),
        );
    }
    let legend =
        [(GREEN, "hit"), (RED, "lost hit"), (ORANGE, "ghost hit"), (FAINT, "out of reach")];
    for (i, (colour, words)) in legend.into_iter().enumerate() {
        let at = [440.0 + 110.0 * i as f64, PANEL[1] + 20.0];
        page.append(stroke(at, at, 11.0, colour));
        page.append(label([at[0] + 12.0, at[1] + 4.5], words));
    }
    let y = PANEL[1] + 20.0;
    page.append(stroke([910.0, y], [934.0, y], 1.0, INK).set("stroke-dasharray", "3 4"));
    Ok(page.add(label([942.0, y + 4.5], "true path of the tip")))
}

fn swing(act: &Act, findings: &Findings, is_stepped: bool) -> Result<Group, Error> {
    let mut blades = Group::new().set("stroke-opacity", 0.4);
    // A sweep has no gaps, so each blade that is drawn for one touches the next.
    let between = findings.blades.windows(2).filter(|_| !is_stepped).flat_map(|pair| {
        let parts = (pair[0].travel(&pair[1]) / (2.0 * pair[0].radius)).ceil();
        (1..parts as u32).map(move |part| pair[0].lerp(&pair[1], f64::from(part) / parts))
    });
    for blade in findings.blades.iter().copied().chain(between) {
        let width = 2.0 * blade.radius * PIXELS_PER_METRE;
        blades.append(stroke(place(blade.a), place(blade.b), width, BLUE));
    }
    let tip = fighter::blade()?.b();
    let times = (0..=80).map(|i| WINDOW.start + (WINDOW.end - WINDOW.start) * f64::from(i) / 80.0);
    let points: Vec<f64> = times
        .flat_map(|t| place(act.bone_at(act.bone, t).transform_point(tip)).map(pixels))
        .collect();
    let path = Polyline::new().set("points", points).set("fill", "none").set("stroke", INK);
    Ok(Group::new().add(blades).add(path.set("stroke-dasharray", "3 4")))
}

/// The shoulders, the head and the arm, half way through the window.
fn body(act: &Act) -> Group {
    let [chest, shoulder, elbow, hand] =
        [1, 2, 3, 4].map(|bone| act.bone_at(bone, 0.5 * (WINDOW.start + WINDOW.end)));
    let limb = |a: Vec3, b: Vec3, width: f64| {
        stroke(place(a), place(b), width * PIXELS_PER_METRE, "#52606d")
    };
    Group::new()
        .add(limb(chest.transform_point([0.2, 0.0, 0.0]), shoulder.position, 0.18))
        .add(limb(shoulder.position, elbow.position, 0.1))
        .add(limb(elbow.position, hand.position, 0.08))
        .add(limb(chest.position, chest.position, 0.24).set("stroke", INK))
}

fn verdicts(targets: &[Target], truth: &[bool], findings: &Findings) -> Group {
    let mut group = Group::new();
    for ((target, &is_touched), contact) in targets.iter().zip(truth).zip(&findings.touches) {
        let colour = match (contact.is_some(), is_touched) {
            (true, true) => GREEN,
            (false, true) => RED,
            (true, false) => ORANGE,
            (false, false) => FAINT,
        };
        let time = contact.map_or(0.5 * (WINDOW.start + WINDOW.end), |contact| contact.time);
        let at = place(target.motion.pose_at(time).position);
        let width = (2.0 * target.shape.radius() * PIXELS_PER_METRE).max(7.0);
        group.append(stroke(at, at, width + 3.0, "white"));
        group.append(stroke(at, at, width, colour));
        if let Some(contact) = contact {
            group.append(stroke(place(contact.point), place(contact.point), 3.5, INK));
        }
    }
    group
}
