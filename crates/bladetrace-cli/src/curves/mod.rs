//! `bladetrace curves`: the smoothing functions at several frame rates.

mod plot;
mod series;

use std::io::Write;
use std::path::PathBuf;

use bladetrace::interp::half_life_from_speed;

use crate::table::Table;
use crate::{flags, picture};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Plot the curves in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// The speed of interp_to, which the half-life of its twins is converted from
    #[arg(long, default_value_t = 5.0, value_parser = flags::number)]
    speed: f64,
    /// The frame rate at which that speed was tuned
    #[arg(long, value_name = "FPS", default_value_t = 60.0, value_parser = flags::number_in(flags::FRAME_RATES))]
    tuned_at: f64,
}

const EXAMPLES: &str = "\
Examples:
  bladetrace curves --svg curves.svg
  bladetrace curves --speed 8 --tuned-at 30";

pub fn main(args: &Args, out: &mut dyn Write) -> anyhow::Result<()> {
    let curves = series::curves(args.speed, half_life_from_speed(args.speed, args.tuned_at)?)?;
    if let Some(path) = &args.svg {
        picture::save(&plot::plot(&curves), path)?;
    }
    let mut table = Table::new(&["function", "settings", ">spread"]);
    for curve in &curves {
        table.row([curve.function, &curve.settings, &format!("{:.1}%", curve.spread())]);
    }
    let [slowest, .., fastest] = series::FRAME_RATES;
    writeln!(out, "{table}\n")?;
    writeln!(
        out,
        "Spread is the widest gap between runs at {slowest} to {fastest} fps, as a share of the way."
    )?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_prints_the_half_life_and_draws_every_run_but_nothing_for_a_bad_speed() {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut out) = (folder.path().join("curves.svg"), Vec::new());
        let args = |speed| Args { svg: Some(path.clone()), speed, tuned_at: 60.0 };
        assert!(main(&args(f64::NAN), &mut out).is_err() && !path.exists());

        main(&args(5.0), &mut out).unwrap();
        assert!(String::from_utf8(out).unwrap().contains("half-life 0.1328 s"));
        let lines = std::fs::read_to_string(path).unwrap().matches("<polyline").count();
        assert_eq!(lines, 4 * (6 + 1), "four rates, in six panels and the legend");
    }
}
