//! Seeded fights of random calls over all of `World`, good and bad, between steps and at events.
//!
//! | Variable | Effect |
//! |---|---|
//! | `FIGHTS=20000` | Plays that many. Use `--release`, and `-- --nocapture` for the counts. |
//! | `FIRST=17` | Begins at that seed. With `FIGHTS=1`, a fault comes with the calls and events before it. |
//! | `SKIP=hit_stop,set_side` | Leaves out those of the random moves in `moves.rs`, to narrow a fault down. |
//! | `TOLERANCE=4e-5` | For the comparison of rates. A graze comes and goes with it, and a fault stays. |
//!
//! Poses that are given for each step make a guessed path, which depends on the rate. So the fights that
//! are compared across rates have none, but for a new collider's first pose and those that are refused.

#[macro_use]
mod watched;

mod checks;
mod chooser;
mod copies;
mod coverage;
mod game;
mod getters;
mod kit;
mod log;
mod moves;
mod plan;
mod poses;
mod rates;
mod roster;
mod things;
mod ties;
mod trace;

use std::collections::BTreeMap;
use std::sync::Mutex;

use checks::{Fault, Trial};
use watched::{Count, Tally};

const QUICK_SHARE: u64 = 60;

#[test]
fn the_rate_does_not_matter() {
    check("rates", Trial::rates);
}

#[test]
fn copies_and_refused_calls_change_nothing() {
    check("copies and refusals", Trial::copies_and_refusals);
}

#[test]
fn the_recording_replays_the_same_events() {
    check("recordings", Trial::recording);
}

#[derive(Default)]
struct Findings {
    tally: Tally,
    /// The seeds of each kind of near-tie.
    excused: BTreeMap<&'static str, Vec<u64>>,
    faults: BTreeMap<u64, Fault>,
}

fn check(name: &str, demand: impl Fn(&mut Trial) -> Result<(), Fault> + Sync) {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect("a number"));
    let (first, count) = (number("FIRST").unwrap_or(0), number("FIGHTS").unwrap_or(QUICK_SHARE));
    let (seeds, findings) = (Mutex::new(first..first + count), Mutex::new(Findings::default()));
    let work = || {
        for seed in std::iter::from_fn(|| seeds.lock().unwrap().next()) {
            let mut trial =
                Trial { seed, is_traced: count == 1, tally: Tally::default(), excuse: None };
            let fault = demand(&mut trial).err();
            let mut findings = findings.lock().unwrap();
            findings.tally.add(&trial.tally);
            findings.faults.extend(fault.map(|fault| (seed, fault)));
            if let Some(excuse) = trial.excuse {
                findings.excused.entry(excuse).or_default().push(seed);
            }
        }
    };
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| (0..threads).for_each(|_| _ = scope.spawn(work)));
    report(name, count, &findings.into_inner().unwrap());
}

fn report(name: &str, count: u64, Findings { tally, excused, faults }: &Findings) {
    let runs = tally.get("builder", Count::Accepted).max(1);
    let contacts = ["Hit", "Blocked", "Clash"]
        .map(|kind| tally.get(kind, Count::Happened) as f64 / runs as f64);
    let ties = excused.values().map(Vec::len).sum::<usize>();
    println!(
        "{name}: {count} fights with {contacts:.1?} hits, blocks and clashes each; {ties} excused"
    );
    for (excuse, seeds) in excused {
        println!("  {} as {excuse}, such as seeds {:?}", seeds.len(), &seeds[..seeds.len().min(8)]);
    }
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for (seed, fault) in faults {
        let (kind, detail) = fault.summary.split_once(": ").unwrap_or((&fault.summary, ""));
        kinds.entry(kind).or_default().push((seed, detail));
        if count == 1 {
            println!("{}", fault.story);
        }
    }
    for (kind, cases) in kinds {
        println!("{name}: in {} of {count} fights, {kind}", cases.len());
        cases.iter().take(12).for_each(|(seed, detail)| println!("  seed {seed}: {detail}"));
    }
    assert!(
        faults.is_empty(),
        "{} of {count} fail; `FIRST=seed FIGHTS=1` traces one",
        faults.len()
    );
    if count >= QUICK_SHARE {
        assert!(contacts[0] >= 6.0 && contacts.iter().all(|&mean| mean >= 1.5), "too few contacts");
        assert!(
            ties as u64 <= 2 + count / 100,
            "too many fights are excused for the rest to mean much"
        );
    }
}
