//! `lab speed`: Bladetrace beside parry, in one process and build.

mod army;
mod battle;
mod cast;
mod extras;
mod moves;
mod our_animated;
mod our_battle;
mod our_cast;
mod pairs;
mod parry_animated;
mod parry_battle;
mod parry_cast;
mod peer;
mod puppet;
mod rates;
mod rollback;
mod substeps;
mod verdicts;
mod workload;
mod worst;

use std::alloc::System;
use std::path::PathBuf;
use std::time::Instant;

use bladetrace::Baked;
use cast::Character;
use cpu_time::ThreadTime;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use workload::Workload;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[derive(clap::Args)]
pub struct Args {
    /// Measure only the headline ratios, and print them as one JSON object
    #[arg(long)]
    json: bool,
    /// Run only the tables whose titles hold this text, such as "hull" or "melee"
    #[arg(long, default_value = "")]
    only: String,
    /// Also run the battle for a simulated hour, and report its memory
    #[arg(long)]
    hour: bool,
    /// A folder with KayKit's Knight.baked and Barbarian.baked, as .ci/speed makes them
    #[arg(long)]
    baked: Option<PathBuf>,
}

/// Prints the tables as they come, or keeps only the headline ratios.
struct Report {
    is_quiet: bool,
    only: String,
    ratios: serde_json::Map<String, serde_json::Value>,
}

impl Report {
    fn wants(&self, title: &str) -> bool {
        title.contains(&self.only)
    }

    fn say(&self, line: String) {
        if !self.is_quiet {
            println!("{line}");
        }
    }

    /// Of several under one name, the least is kept.
    fn ratio(&mut self, name: &str, ratio: f64) {
        self.keep(name, ratio, f64::min);
    }

    /// Of several under one name, the greatest is kept.
    fn cost(&mut self, name: &str, cost: f64) {
        self.keep(name, cost, f64::max);
    }

    fn keep(&mut self, name: &str, new: f64, worse: fn(f64, f64) -> f64) {
        let old = self.ratios.get(name).and_then(serde_json::Value::as_f64);
        self.ratios.insert(name.into(), old.map_or(new, |old| worse(old, new)).into());
    }
}

pub fn main(args: &Args) -> anyhow::Result<()> {
    let (is_quiet, only) = (args.json, args.only.clone());
    let mut report = Report { is_quiet, only, ratios: serde_json::Map::new() };
    for workload in Workload::ALL {
        if report.wants(workload.title()) {
            pairs::measure(workload, &mut report)?;
        }
    }
    battle::posed(&mut report)?;
    battle::animated(&mut report)?;
    rates::measure("general", "Capsules by tick rate", &[Character::of_capsules()?], &mut report)?;
    if let Some(folder) = &args.baked {
        let load = |name| anyhow::Ok(Baked::from_bytes(&std::fs::read(folder.join(name))?)?);
        let baked = [load("Knight.baked")?, load("Barbarian.baked")?];
        rates::measure(
            "kaykit",
            "KayKit by tick rate",
            &Character::of_kaykit(&baked)?,
            &mut report,
        )?;
        if !args.json && report.wants("KayKit's worst steps") {
            worst::measure(&baked, &report)?;
        }
    }
    if !args.json && report.wants("Rollback") {
        rollback::measure(&report)?;
    }
    if !args.json && report.wants("Beside swings") {
        extras::measure(&report)?;
    }
    if args.hour {
        battle::an_hour(&report);
    }
    if args.json {
        println!("{}", serde_json::Value::Object(report.ratios));
    }
    Ok(())
}

#[derive(Clone, Copy)]
enum Clock {
    /// This thread's processor time, which leaves out what other programs took.
    Thread,
    /// For work on several threads. It needs an idle machine.
    Wall,
}

impl Clock {
    /// The seconds that some work takes, and how often it allocates.
    fn time(self, work: impl FnOnce()) -> (f64, usize) {
        let (region, wall, thread) = (Region::new(ALLOCATOR), Instant::now(), ThreadTime::now());
        work();
        let elapsed = match self {
            Self::Thread => thread.elapsed(),
            Self::Wall => wall.elapsed(),
        };
        (elapsed.as_secs_f64(), region.change().allocations + region.change().reallocations)
    }
}

/// The bytes on the heap.
fn heap() -> usize {
    let stats = ALLOCATOR.stats();
    stats.bytes_allocated - stats.bytes_deallocated
}
