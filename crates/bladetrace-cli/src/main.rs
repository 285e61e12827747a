//! The `bladetrace` program.

mod audit;
mod bake;
mod character;
mod curves;
mod demo;
mod explain;
mod inspect;
mod methods;
mod picture;
mod run;
mod table;
mod view;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

/// Melee hit detection that lands the same hits at any frame rate.
#[derive(Parser)]
#[command(name = "bladetrace", version, after_help = EXAMPLES)]
enum Command {
    /// Swing a built-in fighter at four frame rates, beside the usual methods
    Demo(demo::Args),
    /// Find the hits, blocks and clashes in scene files
    Run(run::Args),
    /// Count the hits that each method loses on a character's attacks
    Audit(Box<audit::Args>),
    /// List a character's clips, bones and held meshes, and find its weapons and hit windows
    Inspect(inspect::Args),
    /// Write a character's colliders, tracks and hit windows to one file for a game or a server
    Bake(bake::Args),
    /// Compare the smoothing functions and MoveTo at several frame rates
    Curves(curves::Args),
}

const EXAMPLES: &str = "\
Examples:
  bladetrace demo --svg swing.svg
  bladetrace audit Knight.glb --html audit.html
  bladetrace run fight.json --fps 30 --explain
  bladetrace inspect Knight.glb
  bladetrace bake Knight.glb -o knight.baked

The exit status is 0 on success, 1 for a faulty file, 2 for a faulty command line, and 3 for an
audit that passes a limit.";

fn main() -> ExitCode {
    let out = &mut io::stdout().lock();
    let result = match Command::parse() {
        Command::Demo(args) => demo::main(&args, out),
        Command::Audit(args) => audit::main(&args, out),
        Command::Run(args) => run::main(&args, out),
        Command::Inspect(args) => inspect::main(&args, out),
        Command::Bake(args) => bake::main(&args, out),
        Command::Curves(args) => curves::main(&args, out),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading has had enough.
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            report("error", &format!("{error:#}"));
            if error.is::<audit::LimitPassed>() { ExitCode::from(3) } else { ExitCode::FAILURE }
        }
    }
}

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Writes an error or a warning to standard error. If that fails, there is nowhere left to say so.
fn report(level: &str, message: &str) {
    let lines: Vec<_> = message.lines().map(table::printable).collect();
    let _ = writeln!(io::stderr(), "{level}: {}", lines.join("\n"));
}
