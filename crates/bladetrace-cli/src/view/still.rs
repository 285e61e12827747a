//! The page's first view and its chart, as an SVG picture.

use glam::DVec3;
use svg::node::element::{Group, Polygon, Polyline, SVG, Title};
use svg::{Document, Node};

use super::{Body, Choice, Framing, Page, Ribbon, Skeleton, Take, Variant, Verdict};
use crate::picture::{self, BLUE, FAINT, GREEN, INK, ORANGE, RED, label, pixels, stroke};
use crate::terminal::printable;

const LEAST_WIDTH: f64 = 880.0;
const MARGIN: f64 = 24.0;
const HEAD: f64 = 88.0;
const VIEW_HEIGHT: f64 = 520.0;
const LEGEND_HEIGHT: f64 = 44.0;
const GOLD: &str = "#b8960c";

pub fn draw(page: &Page) -> Document {
    let Choice { take, method, rate } = page.choice;
    let take = &page.takes[take];
    let variant = &take.variants[method * page.rates.len() + rate];
    let [chart_width, chart_height] = page.chart.as_ref().map_or([0.0; 2], |chart| chart.size);
    let (width, below) = (LEAST_WIDTH.max(chart_width), HEAD + VIEW_HEIGHT + LEGEND_HEIGHT);
    let (method, fps) = (&page.methods[method], page.rates[rate]);
    let caption = format!("{}. {method} at {fps} fps: {}.", take.name, variant.summary);
    // An inner picture cuts off what lies outside it.
    let view = SVG::new().set("y", HEAD).set("width", width).set("height", VIEW_HEIGHT);
    let mut document = picture::page(width, below + chart_height)
        .add(label([MARGIN, 34.0], &page.title).set("font-size", 20).set("font-weight", 600))
        .add(label([MARGIN, 56.0], &page.headline))
        .add(label([MARGIN, 76.0], &caption))
        .add(view.add(Lens { framing: &take.framing, width }.view(take, variant)))
        .add(legend(below - 20.0));
    if let Some(chart) = &page.chart {
        document.append(chart.drawing.clone().set("transform", format!("translate(0 {below})")));
    }
    document
}

fn legend(y: f64) -> Group {
    let keys = [
        (GOLD, "true sweep"),
        (BLUE, "method's sweep"),
        (GREEN, "hit"),
        (RED, "missed hit"),
        (ORANGE, "ghost hit"),
        (FAINT, "not touched"),
    ];
    let (mut group, mut x) = (Group::new(), MARGIN + 6.0);
    for (colour, words) in keys {
        group.append(stroke([x, y], [x, y], 11.0, colour));
        group.append(label([x + 12.0, y + 4.5], words));
        x += 40.0 + 7.0 * words.len() as f64;
    }
    group
}

struct Lens<'a> {
    framing: &'a Framing,
    width: f64,
}

impl Lens<'_> {
    fn zoom(&self) -> f64 {
        0.5 * VIEW_HEIGHT / self.framing.radius
    }

    fn place(&self, point: impl Into<DVec3>) -> [f64; 2] {
        let seen = self.framing.project(point.into()) * self.zoom();
        [0.5 * self.width + seen.x, 0.5 * VIEW_HEIGHT - seen.y]
    }

    fn outline<P: Into<DVec3>>(&self, points: impl IntoIterator<Item = P>) -> Vec<f64> {
        points.into_iter().flat_map(|point| self.place(point).map(pixels)).collect()
    }

    fn view(&self, take: &Take, variant: &Variant) -> Group {
        let mut group = Group::new();
        take.skeletons
            .iter()
            .for_each(|skeleton| group.append(self.skeleton(skeleton, take.moment)));
        // A target is drawn where it was first struck.
        let mut times = vec![take.moment; take.bodies.len()];
        for event in variant.events.iter().rev() {
            event.body.into_iter().for_each(|body| times[body] = event.time);
        }
        let bodies = |wanted: Verdict, colour: &str, opacity: f64| {
            let all = take.bodies.iter().zip(&variant.verdicts).zip(&times);
            let chosen = all.filter(|((_, verdict), _)| **verdict == wanted);
            let drawn = chosen.filter_map(|((body, _), &time)| self.body(body, time, colour));
            drawn.fold(Group::new(), |group, body| group.add(body.set("opacity", opacity)))
        };
        group.append(bodies(Verdict::Clear, FAINT, 0.12));
        group.append(bodies(Verdict::Hit, GREEN, 0.25));
        take.truth.iter().for_each(|ribbon| group.append(self.ribbon(ribbon, GOLD)));
        for ribbon in variant.sweeps.iter().chain(&variant.frames) {
            group.append(self.ribbon(ribbon, BLUE));
        }
        group.append(bodies(Verdict::Missed, RED, 0.6));
        group.append(bodies(Verdict::Ghost, ORANGE, 0.6));
        group.append(bodies(Verdict::Weapon, INK, 0.6));
        for at in
            variant.events.iter().filter_map(|event| event.point).map(|point| self.place(point))
        {
            group.append(stroke(at, at, 4.0, INK));
        }
        group
    }

    fn skeleton(&self, skeleton: &Skeleton, time: f64) -> Group {
        let (mut limbs, mut bones) = (Group::new().set("opacity", 0.16), Group::new());
        let Some(points) = skeleton.at(time) else { return bones };
        for &(from, to, radius) in &skeleton.links {
            let group = if radius > 0.0 { &mut limbs } else { &mut bones };
            let width = (2.0 * radius * self.zoom()).max(2.5);
            group.append(stroke(
                self.place(points[from]),
                self.place(points[to]),
                width,
                "#52606d",
            ));
        }
        Group::new().add(limbs).add(bones)
    }

    fn body(&self, body: &Body, time: f64, colour: &str) -> Option<Group> {
        let (points, radius) = body.at(time)?;
        let mut group = Group::new().add(Title::new(printable(&body.name)));
        if let [a, b] = points[..] {
            group.append(stroke(
                self.place(a),
                self.place(b),
                (2.0 * radius * self.zoom()).max(2.0),
                colour,
            ));
        }
        for face in &body.faces {
            let face = Polygon::new().set("points", self.outline(face.iter().map(|&i| points[i])));
            group.append(face.set("fill", colour).set("fill-opacity", 0.5).set("stroke", colour));
        }
        Some(group)
    }

    fn ribbon(&self, ribbon: &Ribbon, colour: &str) -> Group {
        if ribbon.stepped {
            let blades = ribbon
                .blades
                .iter()
                .map(|&[a, b]| stroke(self.place(a), self.place(b), 2.0, colour));
            return blades.fold(Group::new(), Group::add);
        }
        let strips = ribbon.blades.windows(2).map(|pair| {
            let corners = self.outline([pair[0][0], pair[0][1], pair[1][1], pair[1][0]]);
            Polygon::new().set("points", corners)
        });
        let sheet = Group::new().set("fill", colour).set("stroke", colour).set("opacity", 0.2);
        let tip =
            Polyline::new().set("points", self.outline(ribbon.blades.iter().map(|blade| blade[1])));
        let tip = tip.set("fill", "none").set("stroke", colour).set("stroke-width", 2);
        Group::new().add(strips.fold(sheet, Group::add)).add(tip)
    }
}
