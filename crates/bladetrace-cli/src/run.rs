//! `bladetrace run`: the events of scene files.

mod film;
mod page;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use bladetrace::scene::Scene;
use bladetrace::{ColliderId, Event, Vec3};
use serde::Serialize;

use crate::explain::{self, Account};
use crate::table::{Table, printable, vector};

#[derive(clap::Args)]
pub struct Args {
    /// Scene files
    #[arg(required = true, value_name = "SCENE")]
    scenes: Vec<PathBuf>,
    /// Steps per second; need not be whole
    #[arg(long, default_value_t = 60.0, value_name = "N", value_parser = frame_rate, allow_negative_numbers = true)]
    fps: f64,
    /// Show the world only the poses at frame times, as a live game would, joined by this path
    #[arg(long, value_name = "PATH", ignore_case = true)]
    sampled: Option<PathName>,
    /// The up axis of `--sampled bezier`
    #[arg(
        long,
        value_name = "AXIS",
        default_value = "z",
        ignore_case = true,
        requires = "sampled"
    )]
    up: Axis,
    /// Say, for each swing and each other collider, how close they came or which rule applied
    #[arg(long)]
    explain: bool,
    /// Print one JSON object per scene, on one line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pictures: crate::view::Files,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum PathName {
    Screw,
    Linear,
    Bezier,
    Curve,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Axis {
    X,
    Y,
    Z,
}

pub fn frame_rate(text: &str) -> Result<f64, String> {
    let in_range = text.parse().ok().filter(|fps| (0.001..=1e6).contains(fps));
    in_range.ok_or_else(|| "a frame rate is a number from 0.001 to 1000000".to_owned())
}

impl Args {
    fn path(&self, name: PathName) -> bladetrace::Path {
        match name {
            PathName::Screw => bladetrace::Path::Screw,
            PathName::Linear => bladetrace::Path::Linear,
            PathName::Bezier => {
                bladetrace::Path::Bezier { up: [Vec3::X, Vec3::Y, Vec3::Z][self.up as usize] }
            }
            PathName::Curve => bladetrace::Path::Curve,
        }
    }
}

#[derive(Serialize)]
struct Report {
    scene: String,
    events: Vec<Row>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanations: Option<Vec<Account>>,
}

#[derive(Serialize)]
struct Row {
    kind: &'static str,
    time: f64,
    weapon: String,
    target: Option<String>,
    #[serde(flatten)]
    touch: Option<Touch>,
}

#[derive(Serialize)]
struct Touch {
    point: [f64; 3],
    normal: [f64; 3],
    closing_speed: f64,
    started_inside: bool,
    depth: f64,
    relative_velocity: [f64; 3],
    along: f64,
}

/// A faulty scene does not keep the others from running.
pub fn main(args: &Args, out: &mut dyn Write) -> anyhow::Result<()> {
    let count = args.scenes.len();
    ensure!(
        count == 1 || !args.pictures.are_wanted(),
        "--html and --svg show one scene, not {count}"
    );
    let mut failures = 0;
    for path in &args.scenes {
        match run(path, args) {
            Ok(report) if args.json => writeln!(out, "{}", serde_json::to_string(&report)?)?,
            Ok(report) => print(&report, args, out)?,
            Err(error) if args.scenes.len() == 1 => return Err(error),
            Err(error) => {
                crate::report("error", &format!("{error:#}"));
                failures += 1;
            }
        }
    }
    if failures > 0 {
        bail!("{failures} of {} scenes could not be run", args.scenes.len());
    }
    Ok(())
}

fn run(path: &Path, args: &Args) -> anyhow::Result<Report> {
    let loaded = bladetrace_assets::scene::load(path)?;
    for warning in &loaded.warnings {
        crate::report("warning", warning);
    }
    let name = path.display().to_string();
    let report = play(&loaded.scene, name.clone(), args).context(name.clone())?;
    if args.pictures.are_wanted() {
        let title = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        args.pictures.save(&page::build(&loaded, title, args).context(name)?)?;
    }
    Ok(report)
}

fn play(scene: &Scene, name: String, args: &Args) -> anyhow::Result<Report> {
    let mut replay = scene.replay(args.fps);
    if let Some(name) = args.sampled {
        replay = replay.sampled(args.path(name));
    }
    let mut replay = if args.explain { replay.recorded() } else { replay }.start()?;
    let events = replay.finish()?.iter().filter_map(|event| row(scene, event)).collect();
    let explanations = args.explain.then(|| explain::accounts(scene, &replay)).transpose()?;
    Ok(Report { scene: name, events, explanations })
}

pub fn name_of(scene: &Scene, id: ColliderId) -> String {
    scene.actors[id.index()].collider.get_name().unwrap_or_default().to_owned()
}

fn row(scene: &Scene, event: &Event) -> Option<Row> {
    let (kind, weapon, target) = match event {
        Event::Hit(strike) => ("hit", strike.weapon, Some(strike.target)),
        Event::Blocked(strike) => ("blocked", strike.weapon, Some(strike.target)),
        Event::Clash(strike) => ("clash", strike.weapon, Some(strike.target)),
        Event::Unresolved(moment, target) => ("unresolved", moment.weapon, Some(*target)),
        _ => return None,
    };
    let touch = event.strike().map(|strike| strike.contact).map(|contact| Touch {
        point: contact.point.into(),
        normal: contact.normal.into(),
        closing_speed: contact.closing_speed,
        started_inside: contact.started_inside,
        depth: contact.depth,
        relative_velocity: contact.relative_velocity.into(),
        along: contact.along,
    });
    let target = target.map(|target| name_of(scene, target.id));
    Some(Row { kind, time: event.time(), weapon: name_of(scene, weapon.id), target, touch })
}

fn print(report: &Report, args: &Args, out: &mut dyn Write) -> anyhow::Result<()> {
    let count = match report.events.len() {
        0 => "no events".to_owned(),
        1 => "1 event".to_owned(),
        count => format!("{count} events"),
    };
    writeln!(out, "{}: {count} at {} fps", printable(&report.scene), args.fps)?;
    let mut table = Table::new(&[
        ">time",
        "event",
        "weapon",
        "target",
        ">point",
        ">normal",
        ">closing speed",
        "",
    ]);
    for Row { kind, time, weapon, target, touch } in &report.events {
        let who = [
            format!("{time:.5}"),
            (*kind).to_owned(),
            weapon.clone(),
            target.clone().unwrap_or_default(),
        ];
        let how = touch.as_ref().map(|touch| {
            let inside =
                touch.started_inside.then(|| format!("started inside, {:.3} deep", touch.depth));
            let speed = format!("{:.2}", touch.closing_speed);
            [
                vector(touch.point.into()),
                vector(touch.normal.into()),
                speed,
                inside.unwrap_or_default(),
            ]
        });
        table.row(who.into_iter().chain(how.into_iter().flatten()));
    }
    if !report.events.is_empty() {
        writeln!(out, "{table}")?;
    }
    if let Some(accounts) = &report.explanations {
        writeln!(out, "\n{}", explain::table(accounts))?;
    }
    Ok(())
}
