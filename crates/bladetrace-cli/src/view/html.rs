//! The page as one file: its markup, style, script and data.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use super::{Chart, Page};

/// Each after those that it imports.
const MODULES: [&str; 6] = [
    include_str!("../../page/vector.js"),
    include_str!("../../page/camera.js"),
    include_str!("../../page/motion.js"),
    include_str!("../../page/draw.js"),
    include_str!("../../page/panel.js"),
    include_str!("../../page/main.js"),
];

pub fn render(page: &Page) -> anyhow::Result<String> {
    let mut json = Vec::new();
    let per_unit = [1e4, 1e5, 1e6, 1e7].into_iter().find(|n| n * page.tolerance >= 10.0);
    page.serialize(&mut Serializer::with_formatter(&mut json, Rounded(per_unit.unwrap_or(1e7))))?;
    // In one script, the modules see each other without their imports.
    let script =
        MODULES.into_iter().flat_map(str::lines).filter(|line| !line.starts_with("import "));
    let chart = page.chart.as_ref().map(|Chart { drawing, size: [width, height] }| {
        crate::picture::page(*width, *height).add(drawing.clone()).to_string()
    });
    Ok(format!(
        include_str!("../../page/index.html"),
        style = include_str!("../../page/style.css"),
        chart = chart.unwrap_or_default(),
        // With no `<`, nothing in a name can end the element that holds the data.
        data = String::from_utf8(json)?.replace('<', "\\u003c"),
        script = script.collect::<Vec<_>>().join("\n"),
    ))
}

/// Writes numbers in steps of one over this, which makes the page a third of the size.
struct Rounded(f64);

impl Formatter for Rounded {
    fn write_f64<W: ?Sized + Write>(&mut self, writer: &mut W, value: f64) -> io::Result<()> {
        write!(writer, "{}", (value * self.0).round() / self.0 + 0.0)
    }
}
