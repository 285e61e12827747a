//! Long test runs and benchmarks.

mod long_run;
mod speed;

use clap::Parser;

#[derive(Parser)]
enum Command {
    /// Check many random cases against the brute-force reference
    Contract(long_run::Args),
    /// Time Bladetrace beside parry
    Speed(speed::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Contract(args) => long_run::main(&args),
        Command::Speed(args) => speed::main(&args),
    }
}
