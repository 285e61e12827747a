//! `bladetrace demo`: one blended attack at four frame rates, by four methods.

mod fighter;
mod methods;
mod plan;

use std::io::Write;
use std::path::PathBuf;

use crate::methods::Findings;
use crate::picture;
use crate::table::Table;

const RATES: [f64; 4] = [10.0, 30.0, 60.0, 240.0];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Draw the swing, the targets and the hits at 30 fps
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  bladetrace demo
  bladetrace demo --svg swing.svg";

pub fn main(args: &Args, out: &mut dyn Write) -> anyhow::Result<()> {
    let (act, targets) = (fighter::act()?, fighter::targets()?);
    let truth = methods::truth(&act, &targets)?;
    if let Some(path) = &args.svg {
        picture::save(&plan::draw(&act, &targets, &truth, 30.0)?, path)?;
    }
    let rates = RATES.map(|fps| format!("{fps} fps"));
    let mut hits = Table::new(&["Hits found", &rates[0], &rates[1], &rates[2], &rates[3]]);
    let mut ours = Vec::new();
    for (method, name) in methods::METHODS {
        ours = RATES
            .iter()
            .map(|&fps| methods::run(&act, method, &targets, fps))
            .collect::<Result<_, _>>()?;
        hits.row(
            [name.to_owned()].into_iter().chain(ours.iter().map(|found| score(found, &truth))),
        );
    }
    let mut times =
        Table::new(&["Bladetrace's hit times", &rates[0], &rates[1], &rates[2], &rates[3]]);
    for (index, target) in targets.iter().enumerate() {
        let time = |found: &Findings| {
            found.touches[index].map_or("-".to_owned(), |c| format!("{:.4} s", c.time))
        };
        times.row([target.name.to_owned()].into_iter().chain(ours.iter().map(time)));
    }
    let (touched, tip) = (truth.iter().filter(|&&touched| touched).count(), fighter::blade()?.b());
    let at =
        |millisecond: u32| act.bone_at(act.bone, f64::from(millisecond) / 1e3).transform_point(tip);
    let speed = (0..600).map(|i| (at(i + 1) - at(i)).length() * 1e3).fold(0.0, f64::max);
    writeln!(
        out,
        "A fighter runs through {} targets, with a cut fading in from the chest up. The tip reaches {speed:.0} m/s.",
        targets.len()
    )?;
    writeln!(
        out,
        "Sampled 20,000 times a second, the blade touches {touched} of them.\n\n{hits}\n\n{times}"
    )?;
    Ok(())
}

/// Such as "7 of 9, 1 ghost".
fn score(findings: &Findings, truth: &[bool]) -> String {
    let count = |wanted: [bool; 2]| {
        findings
            .touches
            .iter()
            .zip(truth)
            .filter(|(found, real)| [found.is_some(), **real] == wanted)
            .count()
    };
    let (found, missed) = (count([true, true]), count([false, true]));
    match count([true, false]) {
        0 => format!("{found} of {}", found + missed),
        1 => format!("{found} of {}, 1 ghost", found + missed),
        ghosts => format!("{found} of {}, {ghosts} ghosts", found + missed),
    }
}
