//! What the program's SVG pictures share: a page, colours and text.

use std::path::Path;

use svg::Document;
use svg::node::element::{Line, Rectangle, Text};

pub const INK: &str = "#1f2933";
pub const FAINT: &str = "#8793a1";
pub const BLUE: &str = "#2b6cb0";
pub const GREEN: &str = "#1a8f5c";
pub const RED: &str = "#d6363b";
pub const ORANGE: &str = "#d9820b";

/// A white page, so that it reads the same on dark sites.
pub fn page(width: f64, height: f64) -> Document {
    Document::new()
        .set("viewBox", (0.0, 0.0, width, height))
        .set("width", width)
        .set("height", height)
        .set("font-family", "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif")
        .set("font-size", 13)
        .add(Rectangle::new().set("width", "100%").set("height", "100%").set("fill", "white"))
}

/// Text at a place. Markup in it stays text.
pub fn label([x, y]: [f64; 2], text: &str) -> Text {
    Text::new(crate::terminal::printable(text))
        .set("x", pixels(x))
        .set("y", pixels(y))
        .set("fill", INK)
}

/// A line with round ends, which is also a capsule as seen from afar.
pub fn stroke([x1, y1]: [f64; 2], [x2, y2]: [f64; 2], width: f64, colour: &str) -> Line {
    Line::new()
        .set("x1", pixels(x1))
        .set("y1", pixels(y1))
        .set("x2", pixels(x2))
        .set("y2", pixels(y2))
        .set("stroke", colour)
        .set("stroke-width", pixels(width))
        .set("stroke-linecap", "round")
}

/// A length with no more digits than a screen can show.
pub fn pixels(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}

pub fn save(page: &Document, path: &Path) -> anyhow::Result<()> {
    crate::output::write(path, format!("{page}\n").as_bytes())
}
