//! The page's first view, its outcomes and its chart, as an SVG picture.

mod chart;
mod easel;
mod stage;

use std::collections::BTreeSet;

use svg::node::element::{Group, Line, Pattern, Rectangle, SVG};
use svg::{Document, Node};

use super::{Choice, Ink, Outcome, Page, Warning};
use crate::picture::{self, label};
use easel::{Easel, HATCHING, inked};

const LEAST_WIDTH: f64 = 880.0;
const MARGIN: f64 = 24.0;
const LINE: f64 = 20.0;
/// Of a letter, with room to spare.
const LETTER_WIDTH: f64 = 7.2;
const VIEW_HEIGHT: f64 = 520.0;
const MOST_LISTED: usize = 12;

pub fn draw(page: &Page) -> Document {
    let (_, take, variant) = page.first_view();
    let Choice { take: number, method, rate } = page.choice;
    let width = LEAST_WIDTH.max(chart::width(page));
    let time = variant.chosen.map_or(take.moment, |chosen| variant.outcomes[chosen].time);
    let how =
        page.methods.get(method).map(|[name, _]| format!(", {name} at {} fps", page.rates[rate]));
    let title = label([MARGIN, 34.0], &page.title).set("font-size", 20).set("font-weight", 600);
    let mut sheet = Sheet { drawing: Group::new().add(title), width, y: 36.0 };
    sheet.write(&page.headline);
    sheet.warn(&page.warnings);
    sheet.write(&format!(
        "{}{}. {} Shown at {time:.4} s.",
        page.takes[number],
        how.unwrap_or_default(),
        variant.summary
    ));

    let mut easel = Easel::new(page.axes, &take.framing, [width, VIEW_HEIGHT]);
    stage::draw(&mut easel, page, time);
    // An inner picture cuts off what lies outside it.
    let view = SVG::new().set("y", sheet.y + 8.0).set("width", width).set("height", VIEW_HEIGHT);
    sheet.drawing.append(view.add(easel.drawing));
    sheet.y += VIEW_HEIGHT + 12.0;
    sheet.legend(&easel.inks);
    match &page.scores {
        Some(scores) => chart::draw(&mut sheet, page, &scores.total),
        None => sheet.list(&variant.outcomes),
    }
    picture::page(width, sheet.y + MARGIN).add(hatching()).add(sheet.drawing)
}

/// A drawing that grows downwards.
struct Sheet {
    drawing: Group,
    width: f64,
    /// The baseline of its last line.
    y: f64,
}

impl Sheet {
    fn write(&mut self, text: &str) {
        let room = ((self.width - 2.0 * MARGIN) / LETTER_WIDTH) as usize;
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut().filter(|line| line.len() + word.len() < room) {
                Some(line) => *line += &format!(" {word}"),
                None => lines.push(word.to_owned()),
            }
        }
        for line in lines {
            self.y += LINE;
            self.drawing.append(label([MARGIN, self.y], &line));
        }
    }

    fn warn(&mut self, warnings: &[Warning]) {
        for Warning { text, .. } in warnings.iter().take(MOST_LISTED) {
            self.write(&format!("Warning: {text}"));
        }
        if warnings.len() > MOST_LISTED {
            self.write(&format!("And {} more, which --html lists.", warnings.len() - MOST_LISTED));
        }
    }

    fn legend(&mut self, inks: &BTreeSet<Ink>) {
        let mut x = f64::INFINITY;
        for style in inks.iter().map(|ink| ink.style()) {
            let length = 42.0 + LETTER_WIDTH * style.label.len() as f64;
            if x + length > self.width {
                (x, self.y) = (MARGIN, self.y + LINE);
            }
            self.drawing.append(inked(style.ink).add(rectangle([x, self.y - 11.0], [18.0, 12.0])));
            self.drawing.append(label([x + 24.0, self.y], style.label));
            x += length;
        }
        self.y += 0.5 * LINE;
    }

    fn list(&mut self, outcomes: &[Outcome]) {
        for Outcome { time, text, verdict, reason, .. } in outcomes.iter().take(MOST_LISTED) {
            self.write(&format!("{time:.4} s, {text}: {verdict}. {reason}"));
        }
        if outcomes.len() > MOST_LISTED {
            self.write(&format!("And {} more, which --html lists.", outcomes.len() - MOST_LISTED));
        }
    }
}

fn rectangle([x, y]: [f64; 2], [width, height]: [f64; 2]) -> Rectangle {
    Rectangle::new()
        .set("x", picture::pixels(x))
        .set("y", y)
        .set("width", width)
        .set("height", height)
}

fn hatching() -> Pattern {
    let line = Line::new()
        .set("x1", 1)
        .set("x2", 1)
        .set("y2", 8)
        .set("stroke", Ink::Blocker.style().colour);
    let tile = Pattern::new().set("id", HATCHING).set("width", 8).set("height", 8);
    tile.set("patternUnits", "userSpaceOnUse")
        .set("patternTransform", "rotate(45)")
        .add(line.set("opacity", 0.45))
}
