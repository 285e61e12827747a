//! `bladetrace inspect`: what a character file holds, and what the other commands make of it.

mod report;
mod text;

use std::io::Write;

use crate::character::{Character, Options};
use report::Report;

#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON object, on one line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    character: Options,
}

/// A file with no attacks is no failure here: the report says what is missing.
pub fn main(args: &Args, out: &mut dyn Write) -> anyhow::Result<()> {
    let report = Report::new(&Character::load(&args.character)?)?;
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&report)?)?;
    } else {
        text::print(&report, out)?;
    }
    Ok(())
}
