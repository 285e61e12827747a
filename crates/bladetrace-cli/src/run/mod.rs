//! `bladetrace run`: the events of scene files.

mod answers;
mod explain;
mod page;
mod report;
mod signals;
mod text;
mod up;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use bladetrace::scene::Scene;
use bladetrace::{ColliderId, Vec3};

use crate::flags::{self, Misuse};
use crate::{output, terminal};
use report::Report;
use up::Axis;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Scene files
    #[arg(required = true, value_name = "SCENE")]
    scenes: Vec<PathBuf>,
    /// The frame rate; it need not be whole
    #[arg(long, default_value_t = 60.0, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = flags::number_in(flags::FRAME_RATES))]
    fps: f64,
    /// Show the world only the poses at frame times, as a live game would, joined by this path
    #[arg(long, value_name = "PATH", ignore_case = true)]
    sampled: Option<PathName>,
    /// The up axis, for `--sampled bezier` and the pictures [default: that of the scene's animation
    /// files or Bézier paths, or else y]
    #[arg(long, value_name = "AXIS", ignore_case = true)]
    up: Option<Axis>,
    /// Say, for each swing, projectile or probe and each other collider, how close they came or which rule applied
    #[arg(long)]
    explain: bool,
    /// Print one JSON object per scene, on one line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pictures: crate::view::Files,
}

const EXAMPLES: &str = "\
Examples:
  bladetrace run fight.json --explain
  bladetrace run a.json b.json --fps 144 --json
  bladetrace run fight.json --fps 30 --sampled curve --html fight.html";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum PathName {
    Screw,
    Linear,
    Bezier,
    Curve,
}

impl PathName {
    fn path(self, up: Vec3) -> bladetrace::Path {
        match self {
            Self::Screw => bladetrace::Path::Screw,
            Self::Linear => bladetrace::Path::Linear,
            Self::Bezier => bladetrace::Path::Bezier { up },
            Self::Curve => bladetrace::Path::Curve,
        }
    }
}

/// A faulty scene does not keep the others from running.
pub fn main(args: &Args, out: &mut dyn Write) -> anyhow::Result<()> {
    let count = args.scenes.len();
    ensure!(
        count == 1 || !args.pictures.are_wanted(),
        Misuse(format!("--html and --svg show one scene, not {count}"))
    );
    output::spare(args.scenes.iter().map(PathBuf::as_path), args.pictures.paths())?;
    let mut failures = 0;
    for path in &args.scenes {
        match run(path, args) {
            Ok(report) if args.json => writeln!(out, "{}", serde_json::to_string(&report)?)?,
            Ok(report) => text::print(&report, args.fps, out)?,
            Err(error) if count == 1 => return Err(error),
            Err(error) => {
                terminal::error(&error);
                failures += 1;
            }
        }
    }
    if failures > 0 {
        bail!("{failures} of {count} scenes could not be run");
    }
    Ok(())
}

fn run(path: &Path, args: &Args) -> anyhow::Result<Report> {
    let loaded = bladetrace_assets::scene::load(path)?;
    for warning in &loaded.warnings {
        terminal::warn(warning);
    }
    let name = path.display().to_string();
    let up = args.up.map_or_else(|| up::of(&loaded), Axis::vector);
    let replay = loaded.scene.replay(args.fps);
    let replay = args.sampled.map_or(replay, |name| replay.sampled(name.path(up)));
    let report = Report::new(&loaded, name.clone(), replay, args.explain).context(name.clone())?;
    if args.pictures.are_wanted() {
        let title = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        args.pictures.save(&page::build(&loaded, title, up, args).context(name)?)?;
    }
    Ok(report)
}

fn name_of(scene: &Scene, id: ColliderId) -> String {
    scene.actors[id.index()].collider.get_name().unwrap_or_default().to_owned()
}
