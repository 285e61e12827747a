//! `lab speed`: Bladetrace beside parry, in one process and build.

mod army;
mod battle;
mod pairs;
mod parry_battle;
mod workload;

use std::alloc::System;

use cpu_time::ThreadTime;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[derive(clap::Args)]
pub struct Args {
    /// Print only the ratios, as one JSON object
    #[arg(long)]
    json: bool,
    /// Run one half only
    #[arg(long)]
    only: Option<Half>,
    /// Also run the battle for a simulated hour, and report its memory
    #[arg(long)]
    hour: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Half {
    Pairs,
    Battle,
}

/// What a benchmark prints, and its headline ratios.
#[derive(Default)]
struct Report {
    lines: Vec<String>,
    ratios: serde_json::Map<String, serde_json::Value>,
}

pub fn main(args: &Args) -> anyhow::Result<()> {
    let mut report = Report::default();
    if args.only != Some(Half::Battle) {
        pairs::measure(&mut report)?;
    }
    if args.only != Some(Half::Pairs) {
        battle::measure(&mut report, args.hour)?;
    }
    match args.json {
        true => println!("{}", serde_json::Value::Object(report.ratios)),
        false => println!("{}", report.lines.join("\n")),
    }
    Ok(())
}

/// The processor time of some work, in seconds, and how often it allocated.
/// Unlike the wall clock, this does not count time that other programs took.
fn timed(work: impl FnOnce()) -> (f64, usize) {
    let (region, start) = (Region::new(ALLOCATOR), ThreadTime::now());
    work();
    let (seconds, change) = (start.elapsed().as_secs_f64(), region.change());
    (seconds, change.allocations + change.reallocations)
}

/// The bytes on the heap.
fn heap() -> usize {
    let stats = ALLOCATOR.stats();
    stats.bytes_allocated - stats.bytes_deallocated
}
