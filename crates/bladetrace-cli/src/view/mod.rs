//! `--html` and `--svg`. A command fills in a [`Page`], and both pictures are made from that.

mod body;
mod framing;
mod html;
mod ribbon;
mod skeleton;
mod still;

use std::path::{Path, PathBuf};

use serde::Serialize;
use svg::node::element::Group;

pub use body::Body;
pub use framing::Framing;
pub use ribbon::Ribbon;
pub use skeleton::Skeleton;

#[derive(clap::Args)]
#[command(next_help_heading = "Pictures")]
pub struct Files {
    /// Write a page with a 3D view, as one file that needs no network
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a still picture
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

impl Files {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.html.iter().chain(&self.svg).map(PathBuf::as_path)
    }

    pub fn are_wanted(&self) -> bool {
        self.paths().next().is_some()
    }

    pub fn save(&self, page: &Page) -> anyhow::Result<()> {
        if let Some(path) = &self.html {
            crate::output::write(path, html::render(page)?.as_bytes())?;
        }
        if let Some(path) = &self.svg {
            crate::picture::save(&still::draw(page), path)?;
        }
        Ok(())
    }
}

pub type Point = [f64; 3];

/// All that the pictures show. `page/types.d.ts` describes the same for the browser.
#[derive(Serialize)]
pub struct Page {
    pub title: String,
    pub headline: String,
    pub notes: Vec<String>,
    pub methods: Vec<String>,
    pub rates: Vec<f64>,
    /// There is at least one.
    pub takes: Vec<Take>,
    /// What is shown first.
    pub choice: Choice,
    #[serde(skip)]
    pub chart: Option<Chart>,
    #[serde(skip)]
    pub tolerance: f64,
}

#[derive(Clone, Copy, Serialize)]
pub struct Choice {
    pub take: usize,
    pub method: usize,
    pub rate: usize,
}

pub struct Chart {
    pub drawing: Group,
    pub size: [f64; 2],
}

/// A stretch of time to watch: one swing of an audit, or a whole scene.
#[derive(Serialize)]
pub struct Take {
    pub name: String,
    pub times: [f64; 2],
    /// The time at which it is first shown.
    pub moment: f64,
    pub windows: Vec<[f64; 2]>,
    pub framing: Framing,
    pub bodies: Vec<Body>,
    pub skeletons: Vec<Skeleton>,
    /// The weapons' true sweeps.
    pub truth: Vec<Ribbon>,
    /// For each method, each rate.
    pub variants: Vec<Variant>,
}

/// What one method makes of a take at one rate.
#[derive(Serialize)]
pub struct Variant {
    pub summary: String,
    pub sweeps: Vec<Ribbon>,
    /// The weapons at frame times.
    pub frames: Vec<Ribbon>,
    /// For each body.
    pub verdicts: Vec<Verdict>,
    /// In time order.
    pub events: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Hit,
    Missed,
    Ghost,
    /// Rightly not struck.
    Clear,
    /// A weapon is not judged as a target.
    Weapon,
}

impl Verdict {
    pub fn of(is_true: bool, is_found: bool) -> Self {
        match (is_true, is_found) {
            (true, true) => Self::Hit,
            (true, false) => Self::Missed,
            (false, true) => Self::Ghost,
            (false, false) => Self::Clear,
        }
    }
}

/// A line of the event list.
#[derive(Serialize)]
pub struct Entry {
    pub time: f64,
    pub verdict: Verdict,
    /// Such as "hit" or "blocked".
    pub kind: &'static str,
    pub text: String,
    pub body: Option<usize>,
    pub point: Option<Point>,
}

/// Such as "21 of 24 found, 1 ghost".
pub fn summary(events: &[Entry]) -> String {
    let count = |verdict| events.iter().filter(|event| event.verdict == verdict).count();
    let [found, missed, ghosts] = [Verdict::Hit, Verdict::Missed, Verdict::Ghost].map(count);
    let plural = if ghosts == 1 { "" } else { "s" };
    format!("{found} of {} found, {ghosts} ghost{plural}", found + missed)
}

/// Even times from the first to the last, about `step` apart.
pub fn times_over([start, end]: [f64; 2], step: f64) -> Vec<f64> {
    let count = ((end - start) / step).ceil().max(1.0) as u32;
    (0..=count)
        .map(|i| (start + (end - start) * f64::from(i) / f64::from(count)).min(end))
        .collect()
}

/// The index of the last of `times` that is not after `time`, or 0.
fn index_at(times: &[f64], time: f64) -> usize {
    times.partition_point(|&other| other <= time).saturating_sub(1)
}
