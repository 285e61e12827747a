//! `bladetrace audit`: how many hits each method loses on a character's own attacks.

mod blend;
mod limits;
mod measure;
mod page;
mod print;
mod targets;
#[cfg(test)]
mod tests;
mod tip;
mod truth;

use std::io::Write;
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use bladetrace::Collider;
use bladetrace_assets::character::{Attack, Character, Moveset};
use clap::{ValueEnum, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use serde::Serialize;

use blend::Blend;
pub use limits::LimitExceeded;
use limits::Limits;
use measure::{Setting, Subject, Tally};

use crate::methods::Method;
use crate::{flags, terminal};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    plan: Plan,
    /// Print one JSON object, on one line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    character: crate::character::Flags,
    #[command(flatten)]
    blend: blend::Flags,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    pictures: crate::view::Files,
}

const EXAMPLES: &str = "\
Examples:
  bladetrace audit Knight.glb --html audit.html
  bladetrace audit Knight.glb --clip '*Chop*' --fps 24,30,144 --json
  bladetrace audit Knight.glb --over Running_A --fade 0.2 --aim 25
  bladetrace audit Knight.glb --method curve --fps 30,60 --max-wrong 5";

/// What to measure.
#[derive(Clone, clap::Args, Serialize)]
struct Plan {
    /// The frame rates, with commas between
    #[arg(long = "fps", value_name = "N", value_delimiter = ',')]
    #[arg(default_value = "10,20,30,60,120", value_parser = flags::number_in(1.0..=1000.0))]
    #[serde(rename = "fps")]
    rates: Vec<f64>,
    /// The methods, with commas between [default: all, but `corrected` only with blending]
    #[arg(long = "method", value_name = "METHOD", value_delimiter = ',', ignore_case = true)]
    methods: Vec<Method>,
    /// The seed of the targets and the frame phases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many frame phases to try in each window
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u32).range(1..=10_000))]
    phases: u32,
    /// How many targets to place for each phase
    #[arg(long, value_name = "N", default_value_t = 128, value_parser = value_parser!(u32).range(1..=10_000))]
    targets_per_phase: u32,
    /// How many points of the blade `traces` follows [default: enough to cover it, at most 64]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=256))]
    trace_points: Option<u32>,
}

impl Plan {
    /// With the rates and the methods in order, each once.
    fn tidied(mut self, is_blended: bool) -> Self {
        if self.methods.is_empty() {
            self.methods = Method::value_variants().to_vec();
            self.methods.retain(|&method| is_blended || method != Method::Corrected);
        }
        self.methods.sort();
        self.methods.dedup();
        self.rates.sort_by(f64::total_cmp);
        self.rates.dedup();
        self
    }

    /// The place of the rate that headlines speak of: the nearest to 30.
    fn usual_rate(&self) -> usize {
        let off = |index: &usize| (self.rates[*index] - 30.0).abs();
        (0..self.rates.len()).min_by(|a, b| off(a).total_cmp(&off(b))).unwrap_or(0)
    }
}

#[derive(Serialize)]
struct Report {
    file: String,
    choices: Vec<String>,
    scale: f64,
    tolerance: f64,
    /// The method that a collider gets unless it asks for another path.
    default_path: Option<Method>,
    #[serde(flatten)]
    plan: Plan,
    blend: blend::Flags,
    attacks: Vec<AttackReport>,
    total: Tally,
    limits_exceeded: Vec<String>,
}

#[derive(Serialize)]
struct AttackReport {
    clip: String,
    weapon: String,
    bone: String,
    windows: Vec<Range<f64>>,
    peak_speed: f64,
    #[serde(flatten)]
    tally: Tally,
}

pub fn main(args: &Args, out: &mut dyn Write) -> Result<()> {
    let character = args.character.load()?;
    ensure!(!character.model().clips().is_empty(), "the file has no animation");
    crate::character::spare(&character, args.pictures.paths())?;
    let file = args.character.file.display().to_string();
    let (mut moveset, plan) =
        (character.moveset()?, args.plan.clone().tidied(args.blend.are_given()));
    let doubts = crate::character::Doubts::of(&character, &moveset, &[]);
    args.character.be_strict(&doubts)?;
    doubts.warn(character.file());
    reduce_to_blades(&mut moveset);
    let setting = Setting::of(&character);
    let blend = Blend::new(&args.blend, &character).context(file.clone())?;
    let subjects = subjects(&character, &moveset, &blend, setting).context(file.clone())?;
    let tallies = measure_all(&subjects, &plan).context(file.clone())?;

    let total = tallies.iter().fold(Tally::new(&plan), Tally::plus);
    let attacks =
        subjects.iter().zip(tallies).map(|(Subject { attack, weapon, .. }, tally)| AttackReport {
            clip: character.clip_label(attack.clip),
            weapon: weapon.name.clone(),
            bone: character.node_label(weapon.node),
            windows: attack.windows.clone(),
            peak_speed: attack.peak_speed,
            tally,
        });
    let attacks: Vec<_> = attacks.collect();
    let report = Report {
        file,
        choices: moveset.choices.iter().cloned().chain(blend.describe()).collect(),
        blend: args.blend.clone(),
        scale: character.scale(),
        tolerance: setting.tolerance,
        default_path: Method::of_path(Collider::weapon(moveset.weapons[0].blade).get_path()),
        limits_exceeded: args.limits.exceeded_by(&attacks),
        plan,
        attacks,
        total,
    };
    match args.json {
        true => writeln!(out, "{}", serde_json::to_string(&report)?),
        false => print::report(&report, out),
    }?;
    if args.pictures.are_wanted() {
        let warnings = [doubts.reasons(), left_out(&character, &moveset)].concat();
        args.pictures.save(&page::build(&character, &moveset, &subjects, &report, warnings)?)?;
    }
    ensure!(report.limits_exceeded.is_empty(), LimitExceeded(report.limits_exceeded));
    Ok(())
}

/// The usual methods trace a capsule, so every method is given each weapon as that one capsule.
fn reduce_to_blades(moveset: &mut Moveset) {
    let mut reduced = Vec::new();
    for weapon in &mut moveset.weapons {
        if weapon.shapes != [weapon.blade.into()] || !weapon.parts.is_empty() {
            (weapon.shapes, weapon.parts) = (vec![weapon.blade.into()], Vec::new());
            reduced.push(format!("{:?}", weapon.name));
        }
    }
    if !reduced.is_empty() {
        let names = reduced.join(", ");
        moveset.choices.push(format!(
            "Shapes: so that the methods compare, each of these is one capsule here: {names}."
        ));
    }
}

/// The attacks that have a window.
fn subjects<'a>(
    character: &Character,
    moveset: &'a Moveset,
    blend: &Blend,
    setting: Setting,
) -> Result<Vec<Subject<'a>>> {
    let live: Vec<_> = moveset.attacks.iter().filter(|attack| !attack.windows.is_empty()).collect();
    ensure!(!live.is_empty(), "the blade is never swung; choose with --clip, --bone or --window");
    left_out(character, moveset).iter().for_each(|warning| terminal::warn(warning));
    let subject = |attack: &'a Attack| {
        let subject =
            Subject::new(character, (attack, &moveset.weapons[attack.weapon]), blend, setting);
        subject.with_context(|| format!("clip {:?}", character.clip_label(attack.clip)))
    };
    // Collected twice, so that the error reported does not depend on the threads.
    live.into_par_iter().map(subject).collect::<Vec<_>>().into_iter().collect()
}

/// A warning for each attack that has no window.
fn left_out(character: &Character, moveset: &Moveset) -> Vec<String> {
    let warning = |attack: &Attack| {
        let (clip, weapon) =
            (character.clip_label(attack.clip), &moveset.weapons[attack.weapon].name);
        format!("{clip:?} is left out for {weapon:?}, which it does not swing")
    };
    moveset.attacks.iter().filter(|attack| attack.windows.is_empty()).map(warning).collect()
}

/// A tally for each subject. Progress shows on standard error, if that is a terminal.
fn measure_all(subjects: &[Subject], plan: &Plan) -> Result<Vec<Tally>> {
    let windows = subjects.iter().enumerate().flat_map(|(i, s)| s.windows().map(move |w| (i, w)));
    let windows: Vec<_> = windows.collect();
    let style = ProgressStyle::with_template("Auditing {bar:32} {pos} of {len} swings")?;
    let progress = ProgressBar::new(windows.len() as u64).with_style(style);
    let progress = progress.with_finish(ProgressFinish::AndClear);
    progress.tick();
    let measured = windows.par_iter().map(|(index, window)| subjects[*index].measure(window, plan));
    let measured: Vec<_> = measured.inspect(|_| progress.inc(1)).collect();

    let mut tallies = vec![Tally::new(plan); subjects.len()];
    for ((index, _), tally) in windows.iter().zip(measured) {
        tallies[*index] = tally?.plus(&tallies[*index]);
    }
    Ok(tallies)
}
