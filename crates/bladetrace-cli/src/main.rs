//! The `bladetrace` program.

mod audit;
mod bake;
mod character;
mod completions;
mod curves;
mod demo;
mod edit;
mod flags;
mod inspect;
mod methods;
mod output;
mod picture;
mod run;
mod table;
mod terminal;
mod view;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

/// Melee hit detection that lands the same hits at any frame rate
#[derive(Parser)]
#[command(name = "bladetrace", version, after_help = EXAMPLES)]
enum Command {
    /// Swing a built-in fighter at four frame rates, beside the usual methods
    Demo(demo::Args),
    /// List a character's clips, bones and held meshes, and find its weapons and hit windows
    Inspect(inspect::Args),
    /// Correct a character's weapons, windows and shapes by eye, in a browser
    Edit(edit::Args),
    /// Count the hits that each method loses on a character's attacks
    Audit(Box<audit::Args>),
    /// Write a character's colliders, clips and hit windows to one file for a game or a server
    Bake(bake::Args),
    /// Find the hits, blocks, clashes and other events in scene files
    Run(run::Args),
    /// Compare the smoothing functions and MoveTo at several frame rates
    Curves(curves::Args),
    /// Print a script that completes these commands and flags in a shell
    Completions(completions::Args),
}

const EXAMPLES: &str = "\
Examples:
  bladetrace demo --svg swing.svg
  bladetrace inspect Knight.glb
  bladetrace edit Knight.glb
  bladetrace audit Knight.glb --html audit.html
  bladetrace bake Knight.glb -o knight.baked
  bladetrace run fight.json --fps 30 --explain

The exit status is 0 on success, 1 for a file that cannot be used, 2 for a faulty
command line, 3 for an audit that exceeds a limit, and 4 for a character that
--strict refuses. NO_COLOR turns colour off.";

fn main() -> ExitCode {
    let out = &mut terminal::Stdout;
    let result = match Command::parse() {
        Command::Demo(args) => demo::main(&args, out),
        Command::Inspect(args) => inspect::main(&args, out),
        Command::Edit(args) => edit::main(&args, out),
        Command::Audit(args) => audit::main(&args, out),
        Command::Bake(args) => bake::main(&args, out),
        Command::Run(args) => run::main(&args, out),
        Command::Curves(args) => curves::main(&args, out),
        Command::Completions(args) => completions::main(&args, Command::command(), out),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    terminal::error(&error);
    if error.is::<flags::Misuse>() {
        ExitCode::from(2)
    } else if error.is::<audit::LimitExceeded>() {
        ExitCode::from(3)
    } else if error.is::<character::Refused>() {
        ExitCode::from(4)
    } else {
        ExitCode::FAILURE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_help_has_examples_and_they_parse() {
        let program = Command::command();
        program.clone().debug_assert();
        for command in program.get_subcommands().chain([&program]) {
            let (name, help) = (command.get_name(), command.clone().render_help().to_string());
            let examples = help.lines().filter(|line| line.starts_with("  bladetrace "));
            let mut count = 0;
            for example in examples {
                let words = shlex::split(example).unwrap();
                let words: Vec<_> = words.iter().take_while(|word| *word != ">").collect();
                assert!(words[..2].iter().any(|word| *word == name), "{name}: {example}");
                assert_eq!(Command::try_parse_from(words).err().map(|e| e.to_string()), None);
                count += 1;
            }
            assert!(count >= 2, "{help}");
        }
    }
}
