//! What the flags of all commands share.

use std::fmt;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};

pub fn number(text: &str) -> Result<f64> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.with_context(|| format!("{text:?} is not a finite number"))
}

/// A parser of the numbers in a range.
pub fn number_in(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64> + Clone {
    move |text| {
        let number = number(text)?;
        ensure!(range.contains(&number), "it must be from {} to {}", range.start(), range.end());
        Ok(number)
    }
}

/// The frame rates that the core takes.
pub const FRAME_RATES: RangeInclusive<f64> = 0.001..=1e6;

/// A fault of the command line that its parser cannot see.
#[derive(Debug)]
pub struct Misuse(pub String);

impl fmt::Display for Misuse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Misuse {}
