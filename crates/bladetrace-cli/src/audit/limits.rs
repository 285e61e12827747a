//! The limits that fail a build.

use std::fmt;

use super::AttackReport;

const HEADING: &str = "Limits, for each attack, method and rate (exit status 3 if one is passed)";

#[derive(clap::Args)]
#[command(next_help_heading = HEADING)]
pub struct Limits {
    /// The most missed and ghost hits together, per 100 true hits
    #[arg(long, value_name = "PERCENT", value_parser = limit)]
    max_wrong: Option<f64>,
    /// The most missed hits per 100 true hits
    #[arg(long, value_name = "PERCENT", value_parser = limit)]
    max_missed: Option<f64>,
    /// The farthest that the tip may be from its true path, in world units
    #[arg(long, value_name = "LENGTH", value_parser = limit)]
    max_tip_error: Option<f64>,
}

fn limit(text: &str) -> Result<f64, &'static str> {
    let in_range = text.parse().ok().filter(|limit| (0.0..f64::INFINITY).contains(limit));
    in_range.ok_or("a limit is a number, 0 or more")
}

impl Limits {
    /// A sentence for each figure that is over its limit.
    pub(super) fn passed_by(&self, attacks: &[AttackReport]) -> Vec<String> {
        let mut sentences = Vec::new();
        for AttackReport { clip, weapon, tally, .. } in attacks {
            for score in &tally.scores {
                let figures = [
                    ("--max-wrong", self.max_wrong, tally.wrong(score)),
                    ("--max-missed", self.max_missed, tally.percent(score.missed)),
                    ("--max-tip-error", self.max_tip_error, score.tip_error),
                ];
                sentences.extend(figures.into_iter().filter_map(|(flag, limit, figure)| {
                    let limit = limit.filter(|&limit| figure > limit)?;
                    let (method, fps) = (score.method.name(), score.fps);
                    Some(format!("{clip:?} with {weapon:?}, {method} at {fps} fps: {figure:.4} is over {flag} {limit}"))
                }));
            }
        }
        sentences
    }
}

/// The audit ran, and found more than is allowed.
#[derive(Debug)]
pub struct LimitPassed(pub(super) Vec<String>);

impl fmt::Display for LimitPassed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 10;
        write!(f, "a limit was passed")?;
        self.0.iter().take(SHOWN).try_for_each(|sentence| write!(f, "\n  {sentence}"))?;
        match self.0.len().saturating_sub(SHOWN) {
            0 => Ok(()),
            more => write!(f, "\n  and {more} more; --methods and --rates choose what is judged"),
        }
    }
}

impl std::error::Error for LimitPassed {}
