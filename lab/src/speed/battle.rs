//! Battles: many fighters in a `World`, beside parry's tree and swept query.

use anyhow::ensure;
use bladetrace::Path;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::army::{Army, CYCLE};
use super::our_animated::OurAnimated;
use super::our_battle::{OurBattle, Style};
use super::parry_animated::{ParryAnimated, Posing};
use super::parry_battle::{Leaves, ParryBattle};
use super::verdicts::Verdicts;
use super::{Clock, Report, heap};

pub const ROUNDS: usize = 5;

/// An attacker and a victim.
pub type Hit = [usize; 2];

pub trait Battle: Send {
    /// Takes in the fighters' state, steps once, and adds the hits.
    fn step(&mut self, army: &Army, frame: usize, hits: &mut Vec<Hit>);
}

#[derive(Clone, Copy, PartialEq)]
enum Method {
    Parry(Leaves),
    Ours(Style),
    AnimatedParry(Posing),
    Animated,
    AnimatedOnTwoThreads,
}

/// The peer that speeds are against comes first, and then our headline.
const POSED: [Method; 7] = [
    Method::Parry(Leaves::PerFighter),
    Method::Ours(Style::Bodies),
    Method::Parry(Leaves::PerHurtbox),
    Method::Ours(Style::Posed(Path::Linear)),
    Method::Ours(Style::Posed(Path::Curve)),
    Method::Ours(Style::Tracks),
    Method::Ours(Style::Lagged),
];
const ANIMATED: [Method; 4] = [
    Method::AnimatedParry(Posing::Eager),
    Method::Animated,
    Method::AnimatedParry(Posing::Lazy),
    Method::AnimatedOnTwoThreads,
];

impl Method {
    fn name(self) -> &'static str {
        match self {
            Self::Parry(Leaves::PerFighter) => "parry, a leaf per fighter",
            Self::Parry(Leaves::PerHurtbox) => "parry, a leaf per hurtbox",
            Self::Ours(Style::Bodies) => "posed bodies",
            Self::Ours(Style::Posed(Path::Linear)) => "free colliders, linear",
            Self::Ours(Style::Posed(_)) => "free colliders, curve",
            Self::Ours(Style::Tracks) => "free colliders, tracks",
            Self::Ours(Style::Lagged) => "free colliders, lagged",
            Self::AnimatedParry(Posing::Eager) => "parry, eager",
            Self::AnimatedParry(Posing::Lazy) => "parry, lazy",
            Self::Animated => "animated bodies",
            Self::AnimatedOnTwoThreads => "animated bodies, 2 threads",
        }
    }

    fn build(self, army: &Army) -> Box<dyn Battle> {
        match self {
            Self::Parry(leaves) => Box::new(ParryBattle::new(army, leaves)),
            Self::Ours(style) => Box::new(OurBattle::new(army, style)),
            Self::AnimatedParry(posing) => Box::new(ParryAnimated::new(army, posing)),
            Self::Animated | Self::AnimatedOnTwoThreads => {
                Box::new(OurAnimated::new(army).expect("valid bodies"))
            }
        }
    }
}

fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can be made")
}

pub struct Entrant<'a> {
    army: &'a Army,
    battle: Box<dyn Battle>,
    pool: ThreadPool,
    bytes: usize,
    /// The time of every step, round after round.
    seconds: Vec<f64>,
    /// Those of the last cycle.
    pub hits: Vec<Hit>,
    allocations: usize,
}

impl<'a> Entrant<'a> {
    /// Two cycles bring it to a steady state.
    pub fn new(
        army: &'a Army,
        threads: usize,
        build: impl FnOnce() -> Box<dyn Battle> + Send,
    ) -> Self {
        let pool = pool(threads);
        let mut hits = Vec::with_capacity(16 * army.len());
        let (battle, bytes) = pool.install(|| {
            let (before, mut battle) = (heap(), build());
            (0..2 * CYCLE).for_each(|frame| battle.step(army, frame, &mut hits));
            (battle, heap() - before)
        });
        Self { army, battle, pool, bytes, seconds: Vec::new(), hits, allocations: 0 }
    }

    pub fn run_cycle(&mut self) {
        let clock = if self.pool.current_num_threads() > 1 { Clock::Wall } else { Clock::Thread };
        self.hits.clear();
        self.pool.install(|| {
            let first = 2 * CYCLE + self.seconds.len();
            for frame in first..first + CYCLE {
                let (seconds, allocations) =
                    clock.time(|| self.battle.step(self.army, frame, &mut self.hits));
                self.seconds.push(seconds);
                self.allocations += allocations;
            }
        });
    }

    /// Each frame's best time.
    pub fn best_times(&self) -> impl Iterator<Item = f64> {
        (0..CYCLE).map(|frame| {
            self.seconds[frame..].iter().step_by(CYCLE).copied().fold(f64::INFINITY, f64::min)
        })
    }

    /// The mean of those.
    pub fn step_time(&self) -> f64 {
        self.best_times().sum::<f64>() / CYCLE as f64
    }

    /// Of all the steps, so with the machine's noise.
    fn percentile_99(&self) -> f64 {
        let mut seconds = self.seconds.clone();
        *seconds.select_nth_unstable_by(self.seconds.len() * 99 / 100, f64::total_cmp).1
    }
}

/// A method's step, in seconds, and its memory in bytes.
type Cost = [f64; 2];

/// Runs the methods in turns, and prints their table. It gives their costs, unless it is not wanted.
fn compare(
    title: &str,
    (count, spacing): (usize, f64),
    methods: &[Method],
    report: &Report,
) -> anyhow::Result<Option<Vec<Cost>>> {
    let title = format!("{title}, {count} fighters, one to {} m²", spacing * spacing);
    if !report.wants(&title) {
        return Ok(None);
    }
    let army = &Army::new(count, spacing);
    let threads = |method| if method == Method::AnimatedOnTwoThreads { 2 } else { 1 };
    let mut entrants: Vec<_> =
        methods.iter().map(|&own| Entrant::new(army, threads(own), || own.build(army))).collect();
    for _ in 0..ROUNDS {
        entrants.iter_mut().for_each(Entrant::run_cycle);
    }
    let verdicts = (methods[1] == Method::Animated).then(|| Verdicts::new(army));
    let judged = verdicts.as_ref().map(|v| format!(": {} true hits are judged", v.true_hits()));
    report.say(format!("\n{title}{}", judged.unwrap_or_default()));
    report.say(format!(
        "{:<28}{:>7}{:>7}{:>9}{:>8}{:>8}{:>15}{:>18}",
        "method", "hits", "wrong", "ms/step", "99th", "speed", "bytes/fighter", "allocations/step"
    ));
    for (method, entrant @ Entrant { hits, .. }) in methods.iter().zip(&entrants) {
        let (name, bytes) = (method.name(), entrant.bytes / count);
        let [ms, worst] =
            [entrant.step_time(), entrant.percentile_99()].map(|seconds| seconds * 1e3);
        let speed = entrants[0].step_time() / entrant.step_time();
        let wrong = verdicts.as_ref().map(|verdicts| verdicts.wrong(hits));
        let (found, shown) =
            (hits.len(), wrong.map_or_else(String::new, |wrong| wrong.to_string()));
        let allocations = entrant.allocations as f64 / entrant.seconds.len() as f64;
        report.say(format!(
            "{name:<28}{found:>7}{shown:>7}{ms:>9.3}{worst:>8.3}{speed:>7.2}×{bytes:>15}{allocations:>18.1}"
        ));
        // Lagged swings meet the same fighters in other poses.
        let share = if *method == Method::Ours(Style::Lagged) { 4 } else { 20 };
        let agrees = found.abs_diff(entrants[1].hits.len()) * share <= found + share;
        ensure!(agrees, "{name} disagrees about the hits");
        ensure!(name.starts_with("parry") || wrong.unwrap_or(0) == 0, "{name} is wrong");
    }
    ensure!(
        methods.last() != Some(&Method::AnimatedOnTwoThreads)
            || entrants[1].hits == entrants[3].hits,
        "threads changed the hits"
    );
    Ok(Some(entrants.iter().map(|entrant| [entrant.step_time(), entrant.bytes as f64]).collect()))
}

/// How our time and memory grow from one battle to another, at the worse of the two.
fn growth(small: Option<&Vec<Cost>>, large: Option<&Vec<Cost>>, report: &mut Report) {
    if let Some((small, large)) = small.zip(large) {
        let [time, memory] = [0, 1].map(|i| large[1][i] / small[1][i]);
        report.say(format!(
            "Ten times the fighters take {time:.1}× the time and {memory:.1}× the memory."
        ));
        report.cost("growth", time.max(memory));
    }
}

pub fn posed(report: &mut Report) -> anyhow::Result<()> {
    let (methods, mut all) = (&POSED[..if report.is_quiet { 2 } else { POSED.len() }], Vec::new());
    let fields = [
        ("world", "battle", (1000, 2.0)),
        ("world", "battle", (10_000, 2.0)),
        ("melee", "melee", (1000, 1.0)),
    ];
    for (name, title, field) in fields {
        let costs = compare(&format!("A posed {title}"), field, methods, report)?;
        costs.iter().for_each(|costs| report.ratio(name, costs[0][0] / costs[1][0]));
        all.push(costs);
    }
    growth(all[0].as_ref(), all[1].as_ref(), report);
    Ok(())
}

pub fn animated(report: &mut Report) -> anyhow::Result<()> {
    let mut all = Vec::new();
    for count in [64, 1000, 10_000] {
        let methods = &ANIMATED[..if report.is_quiet || count < 10_000 { 3 } else { 4 }];
        let costs = compare("An animated battle", (count, 2.0), methods, report)?;
        if let Some([[eager, _], [ours, bytes], [lazy, _], ..]) = costs.as_deref() {
            report.ratio("animated", eager / ours);
            report.ratio("animated_lazy", lazy / ours);
            // In a small battle, the clips that all share would count for much.
            if count >= 1000 {
                report.cost("bytes", bytes / count as f64);
            }
        }
        all.push(costs);
    }
    growth(all[1].as_ref(), all[2].as_ref(), report);
    Ok(())
}

pub fn an_hour(report: &Report) {
    let army = Army::new(100, 2.0);
    let [minute, hour] = pool(1).install(|| {
        let (before, mut battle) = (heap(), Method::Animated.build(&army));
        [0..3600, 3600..216_000].map(|frames| {
            frames.for_each(|frame| battle.step(&army, frame, &mut Vec::new()));
            heap() - before
        })
    });
    report.say(format!(
        "\n{} animated fighters hold {minute} bytes after a minute and {hour} after an hour.",
        army.len()
    ));
}
