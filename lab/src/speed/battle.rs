//! Battles: many fighters in a `World`, beside parry's tree and swept query.

use anyhow::ensure;
use bladetrace::Path;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::army::{Army, CYCLE};
use super::our_battle::{OurBattle, Style};
use super::parry_battle::{Leaves, ParryBattle};
use super::{Clock, Report, heap};

const ROUNDS: usize = 5;

pub trait Battle: Send {
    /// Takes in every pose, steps once, and counts the hits.
    fn step(&mut self, army: &Army, frame: usize) -> usize;
}

#[derive(Clone, Copy, PartialEq)]
enum Method {
    Parry(Leaves),
    Ours(Style),
    TwoThreads,
}

const PEERS: [Method; 2] = [Method::Parry(Leaves::PerFighter), Method::Parry(Leaves::PerHurtbox)];
/// On the path that parry takes too.
const LINEAR: Method = Method::Ours(Style::Posed(Path::Linear));
const OTHERS: [Method; 4] = [
    Method::Ours(Style::Posed(Path::Curve)),
    Method::Ours(Style::Tracks),
    Method::Ours(Style::Lagged),
    Method::TwoThreads,
];

impl Method {
    fn name(self) -> &'static str {
        match self {
            Self::Parry(Leaves::PerFighter) => "parry, a leaf per fighter",
            Self::Parry(Leaves::PerHurtbox) => "parry, a leaf per hurtbox",
            Self::Ours(Style::Posed(Path::Linear)) => "Bladetrace, linear",
            Self::Ours(Style::Posed(_)) => "Bladetrace, curve",
            Self::Ours(Style::Tracks) => "Bladetrace, tracks",
            Self::Ours(Style::Lagged) => "Bladetrace, curve, lagged",
            Self::TwoThreads => "Bladetrace, linear, 2 threads",
        }
    }

    fn build(self, army: &Army) -> Box<dyn Battle> {
        match self {
            Self::Parry(leaves) => Box::new(ParryBattle::new(army, leaves)),
            Self::Ours(style) => Box::new(OurBattle::new(army, style)),
            Self::TwoThreads => LINEAR.build(army),
        }
    }
}

fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can be made")
}

struct Entrant<'a> {
    method: Method,
    army: &'a Army,
    battle: Box<dyn Battle>,
    pool: ThreadPool,
    bytes: usize,
    /// The time of every step, round after round.
    seconds: Vec<f64>,
    hits: usize,
    allocations: usize,
}

impl<'a> Entrant<'a> {
    /// Two cycles bring it to a steady state.
    fn new(method: Method, army: &'a Army) -> Self {
        let pool = pool(if method == Method::TwoThreads { 2 } else { 1 });
        let (battle, bytes) = pool.install(|| {
            let (before, mut battle) = (heap(), method.build(army));
            (0..2 * CYCLE).for_each(|frame| _ = battle.step(army, frame));
            (battle, heap() - before)
        });
        Self { method, army, battle, pool, bytes, seconds: Vec::new(), hits: 0, allocations: 0 }
    }

    fn run_cycle(&mut self) {
        let clock = if self.method == Method::TwoThreads { Clock::Wall } else { Clock::Thread };
        self.hits = 0;
        self.pool.install(|| {
            for frame in 0..CYCLE {
                let (seconds, allocations) =
                    clock.time(|| self.hits += self.battle.step(self.army, frame));
                self.seconds.push(seconds);
                self.allocations += allocations;
            }
        });
    }

    /// The mean over the cycle of each frame's best time.
    fn step_time(&self) -> f64 {
        let best = |frame| {
            self.seconds[frame..].iter().step_by(CYCLE).copied().fold(f64::INFINITY, f64::min)
        };
        (0..CYCLE).map(best).sum::<f64>() / CYCLE as f64
    }

    /// Of all the steps, so with the machine's noise.
    fn percentile_99(&self) -> f64 {
        let mut seconds = self.seconds.clone();
        *seconds.select_nth_unstable_by(self.seconds.len() * 99 / 100, f64::total_cmp).1
    }
}

/// Our step on parry's path: its time, its memory, and its speed beside the faster peer.
struct Headline {
    seconds: f64,
    bytes: f64,
    speed: f64,
}

fn compare(title: &str, army: &Army, report: &Report) -> anyhow::Result<Headline> {
    let others = OTHERS.into_iter().filter(|_| !report.is_quiet);
    let methods = PEERS.into_iter().chain([LINEAR]).chain(others);
    let mut entrants: Vec<_> = methods.map(|method| Entrant::new(method, army)).collect();
    for _ in 0..ROUNDS {
        entrants.iter_mut().for_each(Entrant::run_cycle);
    }
    let (best_peer, linear) = (entrants[0].step_time().min(entrants[1].step_time()), &entrants[2]);
    report.say(format!("\n{title}: {} fighters, with the hits of {CYCLE} steps", army.len()));
    report.say(format!(
        "{:<30}{:>7}{:>9}{:>8}{:>8}{:>15}{:>13}",
        "method", "hits", "ms/step", "99th", "speed", "bytes/fighter", "allocations"
    ));
    for entrant @ Entrant { method, hits, allocations, .. } in &entrants {
        let (name, bytes) = (method.name(), entrant.bytes / army.len());
        let [ms, worst] =
            [entrant.step_time(), entrant.percentile_99()].map(|seconds| seconds * 1e3);
        let speed = best_peer / entrant.step_time();
        report.say(format!(
            "{name:<30}{hits:>7}{ms:>9.3}{worst:>8.3}{speed:>7.2}×{bytes:>15}{allocations:>13}"
        ));
        // Lagged swings meet the same fighters in other poses.
        let share = if *method == Method::Ours(Style::Lagged) { 10 } else { 50 };
        ensure!(hits.abs_diff(linear.hits) * share < *hits, "{name} disagrees about the hits");
    }
    Ok(Headline {
        seconds: linear.step_time(),
        bytes: linear.bytes as f64,
        speed: best_peer / linear.step_time(),
    })
}

pub fn open_field(report: &mut Report) -> anyhow::Result<()> {
    let [small, large] = [1000, 10_000]
        .map(|count| compare("A battle, one to 4 m²", &Army::new(count, 2.0), report));
    let (small, large) = (small?, large?);
    let (time, memory) = (large.seconds / small.seconds, large.bytes / small.bytes);
    report.say(format!(
        "Ten times the fighters take {time:.1}× the time and {memory:.1}× the memory."
    ));
    report.ratio("world", small.speed.min(large.speed));
    report.ratio("growth", time.max(memory));
    Ok(())
}

pub fn dense_melee(report: &Report) -> anyhow::Result<()> {
    compare("A dense melee, one to 1 m²", &Army::new(1000, 1.0), report).map(drop)
}

pub fn an_hour(report: &Report) {
    let army = Army::new(100, 2.0);
    let [minute, hour] = pool(1).install(|| {
        let (before, mut battle) = (heap(), OurBattle::new(&army, Style::Lagged));
        [0..3600, 3600..216_000].map(|frames| {
            frames.for_each(|frame| _ = battle.step(&army, frame));
            heap() - before
        })
    });
    report.say(format!(
        "\n{} lagged fighters hold {minute} bytes after a minute and {hour} after an hour.",
        army.len()
    ));
}
