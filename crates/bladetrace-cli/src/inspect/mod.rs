//! `bladetrace inspect`: what a character file holds, and what the other commands make of it.

mod baked;
mod page;
mod report;
mod shapes;
mod text;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use bladetrace_assets::ErrorKind;
use bladetrace_assets::character::Moveset;

use crate::character::{Flags, Refused};
use crate::flags::Misuse;
pub use baked::{Contents, is_baked};
use report::Report;
pub use shapes::{Fit, Shapes};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print one JSON object, on one line
    #[arg(long)]
    json: bool,
    /// Write the weapons and hit windows to a character file, such as knight.toml, to correct there
    #[arg(long, value_name = "FILE")]
    write: Option<PathBuf>,
    #[command(flatten)]
    character: Flags,
    #[command(flatten)]
    pictures: crate::view::Files,
}

const EXAMPLES: &str = "\
Examples:
  bladetrace inspect Knight.glb --html shapes.html
  bladetrace inspect Knight.fbx animations/ --write knight.toml
  bladetrace inspect knight.baked
  bladetrace inspect Knight.fbx --weapon-file Sword.fbx --clip '*Attack*' --json
  bladetrace inspect swing.bvh --bone RightHand --blade 0,0,2,0,0,17,0.5 --window 8.8..10.4";

/// A file with no attacks is no failure here: the report says what is missing.
pub fn main(args: &Args, out: &mut dyn Write) -> Result<()> {
    if is_baked(&args.character.file) {
        return of_baked(args, out);
    }
    let character = args.character.load()?;
    crate::character::spare(&character, args.pictures.paths())?;
    let (moveset, undecided) = match character.moveset() {
        Err(error) if error.kind() == ErrorKind::Undecided => {
            (Moveset::default(), Some(error.cause().to_owned()))
        }
        found => (found?, None),
    };
    let report = Report::new(&character, &moveset, undecided)?;
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&report)?)?;
    } else {
        text::print(&report, out)?;
    }
    args.character.be_strict(&report.doubts)?;
    ensure!(
        !args.character.strict || report.undecided.is_none(),
        Refused(Vec::from_iter(report.undecided.clone()))
    );
    if args.pictures.are_wanted() {
        args.pictures.save(&page::build(&character, &moveset, report.undecided)?)?;
    }
    if let Some(file) = &args.write {
        character.write_file(&moveset, file)?;
    }
    Ok(())
}

fn of_baked(args: &Args, out: &mut dyn Write) -> Result<()> {
    let cause =
        "a baked file is shown as it is; give these flags with the files that it was baked from";
    ensure!(
        !args.character.are_given() && args.write.is_none() && !args.pictures.are_wanted(),
        Misuse(cause.to_owned())
    );
    let contents = Contents::load(&args.character.file)?;
    match args.json {
        true => Ok(writeln!(out, "{}", serde_json::to_string(&contents)?)?),
        false => Ok(contents.print(out)?),
    }
}
