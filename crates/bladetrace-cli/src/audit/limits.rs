//! The limits that fail a build.

use std::fmt;

use super::AttackReport;

const HEADING: &str = "Limits, for each attack, method and rate (exit status 3 if one is exceeded)";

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

fn limit(text: &str) -> anyhow::Result<f64> {
    let limit = crate::flags::number(text)?;
    anyhow::ensure!(limit >= 0.0, "it must be 0 or more");
    Ok(limit)
}

impl Limits {
    /// A sentence for each figure that is over its limit.
    pub(super) fn exceeded_by(&self, attacks: &[AttackReport]) -> Vec<String> {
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
pub struct LimitExceeded(pub(super) Vec<String>);

impl fmt::Display for LimitExceeded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 10;
        write!(f, "a limit was exceeded")?;
        self.0.iter().take(SHOWN).try_for_each(|sentence| write!(f, "\n  {sentence}"))?;
        match self.0.len().saturating_sub(SHOWN) {
            0 => Ok(()),
            more => write!(f, "\n  and {more} more; --method and --fps choose what is judged"),
        }
    }
}

impl std::error::Error for LimitExceeded {}
