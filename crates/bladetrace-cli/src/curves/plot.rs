//! Draws each curve in a panel of its own, with a line for each frame rate.

use svg::node::element::{Circle, Group, Polyline};
use svg::{Document, Node};

use super::series::{Curve, FRAME_RATES};
use crate::picture::{BLUE, FAINT, GREEN, INK, ORANGE, label, page, pixels, stroke};

const COLUMNS: usize = 3;
const PANEL: [f64; 2] = [330.0, 260.0];
const LEGEND_HEIGHT: f64 = 44.0;
/// Where time 0 and value 0 lie in a panel, and the lengths of one second and of the whole way.
const ORIGIN: [f64; 2] = [40.0, 220.0];
const AXES: [f64; 2] = [270.0, 160.0];
/// For each frame rate, its colour and the radius of its dots.
const STYLES: [(&str, f64); 4] = [(ORANGE, 4.5), (GREEN, 2.4), (BLUE, 1.3), (INK, 0.0)];

pub fn plot(curves: &[Curve]) -> Document {
    let width = PANEL[0] * COLUMNS as f64;
    let height = LEGEND_HEIGHT + PANEL[1] * curves.len().div_ceil(COLUMNS) as f64;
    let caption =
        "From 0 to 1, with a dot for each frame. Spread is the widest gap between frame rates.";
    let mut page = page(width, height).add(label([ORIGIN[0], 26.0], caption));
    for (index, (fps, style)) in FRAME_RATES.into_iter().zip(STYLES).enumerate() {
        let x = width - 350.0 + 85.0 * index as f64;
        page.append(dotted_line(&[[x, 22.0], [x + 18.0, 22.0]], style));
        page.append(label([x + 26.0, 26.0], &format!("{fps} fps")));
    }
    for (index, curve) in curves.iter().enumerate() {
        let left = PANEL[0] * (index % COLUMNS) as f64;
        let top = LEGEND_HEIGHT + PANEL[1] * (index / COLUMNS) as f64;
        page.append(panel(curve).set("transform", format!("translate({left} {top})")));
    }
    page
}

fn panel(curve: &Curve) -> Group {
    let at = |time: f64, value: f64| [ORIGIN[0] + AXES[0] * time, ORIGIN[1] - AXES[1] * value];
    let mut panel = Group::new()
        .add(label(at(0.0, 1.22), curve.function).set("font-size", 15).set("font-weight", "bold"))
        .add(label(at(0.0, 1.1), &format!("{}; spread {:.1}%", curve.settings, curve.spread())));
    for tick in [0.0, 0.5, 1.0] {
        panel.append(stroke(at(tick, 0.0), at(tick, 1.0), 0.3, FAINT));
        panel.append(stroke(at(0.0, tick), at(1.0, tick), 0.3, FAINT));
        panel.append(label(at(tick, -0.12), &format!("{tick} s")).set("text-anchor", "middle"));
        panel.append(label(at(-0.035, tick - 0.025), &tick.to_string()).set("text-anchor", "end"));
    }
    for (run, style) in curve.runs.iter().zip(STYLES) {
        let times = (0..).map(|frame| f64::from(frame) / (run.len() - 1) as f64);
        let points: Vec<_> = times.zip(run).map(|(time, &value)| at(time, value)).collect();
        panel.append(dotted_line(&points, style));
    }
    panel
}

fn dotted_line(points: &[[f64; 2]], (colour, radius): (&str, f64)) -> Group {
    let coordinates: Vec<f64> = points.as_flattened().iter().copied().map(pixels).collect();
    let line = Polyline::new().set("points", coordinates).set("fill", "none").set("stroke", colour);
    let mut group = Group::new().set("fill", colour).add(line);
    if radius > 0.0 {
        for &[x, y] in points {
            group.append(Circle::new().set("cx", pixels(x)).set("cy", pixels(y)).set("r", radius));
        }
    }
    group
}
