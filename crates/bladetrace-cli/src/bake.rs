//! `bladetrace bake`: a character's skeleton, colliders, clips and windows as one file; or an item's shapes.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use bladetrace::{Baked, World};
use bladetrace_assets::character::{Item, Moveset};
use serde::Serialize;

use crate::character::{self, Doubts};
use crate::inspect::{Contents, Fit};
use crate::output;
use crate::terminal::printable;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file to write, such as knight.baked
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// More clips to bake, with no hit windows: idling, running, dodging. May be repeated
    #[arg(long, value_name = "PATTERN")]
    also: Vec<String>,
    /// Bake weapons alone
    #[arg(long)]
    no_hurtboxes: bool,
    /// Bake hurtboxes alone, for all clips or those of --clip
    #[arg(long)]
    #[arg(conflicts_with_all = ["no_hurtboxes", "bone", "weapon", "weapon_file", "blade", "window"])]
    no_weapons: bool,
    /// Bake the file as a weapon or a shield for any hand, with its grip at the origin
    #[arg(long, value_name = "KIND", num_args = 0..=1, default_missing_value = "weapon")]
    #[arg(ignore_case = true, conflicts_with_all = [
        "also", "no_hurtboxes", "no_weapons", "animations", "clips", "bone", "weapon", "weapon_file",
        "blade", "window", "keep_leaps",
    ])]
    item: Option<Kind>,
    /// The tolerance of the world that will play the character, in world units
    #[arg(long, default_value_t = 0.001, value_name = "LENGTH", value_parser = tolerance)]
    tolerance: f64,
    /// Print one JSON object, on one line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    character: crate::character::Flags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Weapon,
    Shield,
}

const EXAMPLES: &str = "\
Examples:
  bladetrace bake Knight.glb -o knight.baked
  bladetrace bake Knight.glb --also Idle --also 'Running_*' -o knight.baked
  bladetrace bake Knight.fbx animations/ -o knight.baked
  bladetrace bake Axe.glb --item -o axe.baked
  bladetrace bake Buckler.glb --item shield -o buckler.baked
  bladetrace bake knight.toml --strict --json -o knight.baked
  bladetrace bake Knight.glb --scale 100 --tolerance 0.1 -o knight-cm.baked";

pub fn tolerance(text: &str) -> Result<f64> {
    Ok(World::builder().tolerance(crate::flags::number(text)?).build()?.tolerance())
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    contents: Contents,
    /// Every file that was read.
    inputs: Vec<String>,
    hurtbox_coverage: Option<f64>,
    choices: Vec<String>,
    #[serde(flatten)]
    doubts: Doubts,
}

pub fn main(args: &Args, out: &mut dyn Write) -> Result<()> {
    let report = args.item.map_or_else(|| bake_character(args), |kind| bake_item(args, kind))?;
    match args.json {
        true => Ok(writeln!(out, "{}", serde_json::to_string(&report)?)?),
        false => Ok(print(&report, out)?),
    }
}

fn bake_item(args: &Args, kind: Kind) -> Result<Report> {
    let character::Flags { file, scale, strict, .. } = &args.character;
    output::spare([file.as_path()], [args.output.as_path()])?;
    let item = match kind {
        Kind::Weapon => Item::weapon(file, *scale)?,
        Kind::Shield => Item::shield(file, *scale)?,
    };
    let doubts = Doubts { warnings: item.warnings.clone(), ..Doubts::default() };
    if !strict {
        doubts.warn(file);
    }
    let mut contents = write(args, &item.bake(args.tolerance)?, &doubts)?;
    for collider in contents.weapons.iter_mut().chain(&mut contents.blockers) {
        collider.fit = item.fit.as_ref().map(|fit| Fit::new(fit, 1.0));
    }
    let inputs = vec![file.display().to_string()];
    Ok(Report { contents, inputs, hurtbox_coverage: None, choices: Vec::new(), doubts })
}

fn bake_character(args: &Args) -> Result<Report> {
    let character = args.character.load()?;
    character::spare(&character, [args.output.as_path()])?;
    let mut moveset = if args.no_weapons { Moveset::default() } else { character.moveset()? };
    let hurtboxes = if args.no_hurtboxes { Vec::new() } else { character.hurtboxes()? };
    if args.no_hurtboxes {
        moveset.blockers.clear();
    }
    let doubts = Doubts::of(&character, &moveset, &hurtboxes);
    if !args.character.strict {
        doubts.warn(character.file());
    }
    let mut patterns = [&args.also[..], &args.character.clips].concat();
    let has_clips = !character.model().clips().is_empty();
    if args.no_weapons && args.character.clips.is_empty() && has_clips {
        patterns.push("*".to_owned());
    }
    let baked =
        character.bake(&moveset, &hurtboxes, &character.find_clips(&patterns)?, args.tolerance)?;
    let mut contents = write(args, &baked, &doubts)?;
    let weapons =
        contents.weapons.iter_mut().zip(moveset.weapons.iter().map(|own| (own.node, &own.fit)));
    let blockers =
        contents.blockers.iter_mut().zip(moveset.blockers.iter().map(|own| (own.node, &own.fit)));
    for (collider, (node, fit)) in weapons.chain(blockers) {
        collider.fit = fit.as_ref().map(|fit| Fit::new(fit, character.bone_scale(node)));
    }
    let inputs = character.files().iter().map(|file| file.display().to_string()).collect();
    let hurtbox_coverage = character.coverage().filter(|_| !args.no_hurtboxes);
    Ok(Report { contents, inputs, hurtbox_coverage, choices: moveset.choices, doubts })
}

fn write(args: &Args, baked: &Baked, doubts: &Doubts) -> Result<Contents> {
    args.character.be_strict(doubts)?;
    let bytes = baked.to_bytes()?;
    output::write(&args.output, &bytes)?;
    Ok(Contents::new(&args.output, baked, &bytes))
}

fn print(Report { contents, choices, .. }: &Report, out: &mut dyn Write) -> std::io::Result<()> {
    choices.iter().try_for_each(|choice| writeln!(out, "{}", printable(choice)))?;
    contents.print_moves(out)?;
    let Contents { file, bytes, weapons, hurtboxes, blockers, clips, .. } = contents;
    let [weapons, hurtboxes, blockers] = [weapons, hurtboxes, blockers].map(Vec::len);
    let counts = format!(
        "weapons: {weapons}, hurtboxes: {hurtboxes}, blockers: {blockers}, clips: {}",
        clips.len()
    );
    writeln!(out, "\nWrote {}, {:.1} KiB ({counts}).", printable(file), *bytes as f64 / 1024.0)
}
