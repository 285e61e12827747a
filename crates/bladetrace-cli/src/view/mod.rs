//! `--html` and `--svg`. A command fills in a [`Page`], and both pictures are made from that.
//!
//! The browser evaluates no animation and finds no contact: it joins the samples that are taken here.

mod figure;
mod film;
mod framing;
pub mod html;
mod ink;
mod lane;
mod outfit;
mod packed;
mod page;
mod ribbon;
mod size;
mod solid;
mod still;
mod track;

use std::path::{Path, PathBuf};

pub use figure::{Figure, Mesh};
pub use film::{Film, Outcome, Steps, Sweep, Take, Thing, Trial, Variant};
pub use framing::{Framing, axes};
pub use html::Addition;
pub use ink::Ink;
pub use lane::{Curve, Lane, Span};
pub use outfit::Outfit;
pub use page::{Cell, Choice, Page, Row, Scores, Warning};
pub use ribbon::{Blade, Ribbon};
pub use size::sizes;
pub use solid::{Part, Solid};
pub use track::{Sampler, Track};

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

/// Even times from the first to the last, about `step` apart.
pub fn times_over([start, end]: [f64; 2], step: f64) -> Vec<f64> {
    let count = ((end - start) / step).ceil().max(1.0) as u32;
    let between = (0..count).map(|i| start + (end - start) * f64::from(i) / f64::from(count));
    between.chain([end]).collect()
}

/// Such as "1 hit" or "1,295 hits".
pub fn counted(count: usize, one: &str, many: &str) -> String {
    let mut digits = count.to_string();
    for place in (1..=digits.len().saturating_sub(3)).rev().step_by(3) {
        digits.insert(place, ',');
    }
    format!("{digits} {}", if count == 1 { one } else { many })
}

/// The indices, of `count`, that are left when each run that `is_straight` keeps only its ends.
fn thinned(count: usize, is_straight: impl Fn(usize, usize) -> bool) -> Vec<usize> {
    /// This keeps the work linear.
    const LONGEST_RUN: usize = 48;
    let (mut kept, mut from) = (Vec::from_iter(0..count.min(1)), 0);
    while from + 1 < count {
        let further = (from + 2..count).take(LONGEST_RUN);
        from = further.take_while(|&to| is_straight(from, to)).last().unwrap_or(from + 1);
        kept.push(from);
    }
    kept
}
