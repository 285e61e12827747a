//! `bladetrace completions`: the script that completes the commands and flags in a shell.

use std::io::Write;

use clap_complete::Shell;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

const EXAMPLES: &str = "\
Examples:
  bladetrace completions bash > ~/.local/share/bash-completion/completions/bladetrace
  bladetrace completions fish > ~/.config/fish/completions/bladetrace.fish
  bladetrace completions zsh > ~/.zfunc/_bladetrace";

pub fn main(args: &Args, mut program: clap::Command, out: &mut dyn Write) -> anyhow::Result<()> {
    // The generator panics if it cannot write.
    let (name, mut script) = (program.get_name().to_owned(), Vec::new());
    clap_complete::generate(args.shell, &mut program, name, &mut script);
    Ok(out.write_all(&script)?)
}
