//! The page as one file: its markup, style, script and data.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use super::Page;
use super::ink::STYLES;

macro_rules! modules {
    ($($name:literal),*) => { [$(include_str!(concat!("../../page/", $name, ".js"))),*] };
}

/// Each after those that it imports.
const MODULES: &[&str] = &modules![
    "vector", "dom", "data", "motion", "moment", "camera", "steering", "outline", "pen", "raster",
    "picture", "labels", "legend", "timeline", "outcomes", "scores", "warnings", "address",
    "viewer", "main"
];

/// More controls around the viewer. They may talk to the server that the page came from.
pub struct Addition {
    pub style: &'static str,
    pub markup: &'static str,
    /// Each after those that it imports.
    pub modules: &'static [&'static str],
}

pub fn render(page: &Page) -> anyhow::Result<String> {
    render_with(page, None)
}

pub fn render_with(page: &Page, addition: Option<&Addition>) -> anyhow::Result<String> {
    let joined =
        |modules: &[&str]| modules.iter().map(|own| without_imports(own)).collect::<String>();
    // In a block, an addition's names cannot clash with the viewer's.
    let more =
        addition.map(|own| format!("{{{}}}", joined(own.modules).replace("\nexport ", "\n")));
    let films = page.films.par_iter().map(block).collect::<Result<String, _>>()?;
    Ok(format!(
        include_str!("../../page/index.html"),
        connect = addition.map_or("", |_| "; connect-src 'self'"),
        style =
            [include_str!("../../page/style.css"), addition.map_or("", |own| own.style)].concat(),
        markup = addition.map_or("", |own| own.markup),
        data = block(&(page, &STYLES))? + &films,
        script = joined(MODULES) + &more.unwrap_or_default(),
    ))
}

/// In one script, the modules see each other as they are. Each has its imports at the top.
fn without_imports(module: &str) -> &str {
    let last = module.rfind("\nimport ").and_then(|start| module[start..].split_once(';'));
    last.map_or(module, |(_, rest)| rest)
}

/// JSON, deflated, in Base64. So nothing in a name can end the element that holds it.
fn block(data: &impl Serialize) -> serde_json::Result<String> {
    let text = BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&json(data)?, 6));
    Ok(format!("<script type=\"text/plain\" class=\"data\">{text}</script>\n"))
}

pub fn json(data: &impl Serialize) -> serde_json::Result<Vec<u8>> {
    let mut json = Vec::new();
    data.serialize(&mut Serializer::with_formatter(&mut json, NineDecimals))?;
    Ok(json)
}

struct NineDecimals;

impl Formatter for NineDecimals {
    fn write_f64<W: ?Sized + Write>(&mut self, writer: &mut W, value: f64) -> io::Result<()> {
        let rounded = (value * 1e9).round() / 1e9 + 0.0;
        write!(writer, "{}", if rounded.is_finite() { rounded } else { value })
    }
}
