//! A battle: many fighters in a `World`, beside parry's tree and swept query.

use anyhow::ensure;
use bladetrace::{Collider, ColliderId, Event, Path, Pose, Swing, World};

use super::army::{Army, BONES, CYCLE, SWING_FRAMES, WEAPON};
use super::parry_battle::{Leaves, ParryBattle};
use super::{Report, heap, timed};

pub trait Battle {
    /// Takes in every pose, steps once, and counts the hits.
    fn step(&mut self, army: &Army, frame: usize) -> usize;
}

struct OurBattle {
    world: World,
    ids: Vec<ColliderId>,
}

impl OurBattle {
    fn new(army: &Army, path: Path, history: f64) -> Self {
        let mut world = World::builder().history(history).build().expect("valid settings");
        let mut ids = Vec::with_capacity(army.len() * BONES);
        for fighter in 0..army.len() {
            for (bone, pose) in army.bones(fighter, 0).enumerate() {
                let new = if bone == WEAPON { Collider::weapon } else { Collider::hurtbox };
                let id = world.add(new(army.shapes[bone]).owner(fighter as u64).path(path));
                world.set_pose(id, pose.into()).expect("a valid pose");
                ids.push(id);
            }
        }
        Self { world, ids }
    }
}

impl Battle for OurBattle {
    fn step(&mut self, army: &Army, frame: usize) -> usize {
        for (fighter, ids) in self.ids.chunks(BONES).enumerate() {
            for (&id, pose) in ids.iter().zip(army.bones(fighter, frame + 1)) {
                self.world.set_pose(id, Pose::from(pose)).expect("a valid pose");
            }
            if army.phase(fighter, frame) == 0 {
                // The peer looks for no clashes. We find them, but they must not end the swing.
                let swing = Swing::lasting(SWING_FRAMES as f64 / 60.0 - 1e-9).through_clashes(true);
                self.world.swing(ids[WEAPON], swing).expect("a valid swing");
            }
        }
        let events = self.world.step(1.0 / 60.0).expect("a valid step");
        events.iter().filter(|event| matches!(event, Event::Hit(_))).count()
    }
}

struct Entrant<'a> {
    name: &'static str,
    army: &'a Army,
    battle: Box<dyn Battle>,
    bytes: usize,
    /// The least time for each frame of the cycle, over the rounds.
    seconds: [f64; CYCLE],
    hits: usize,
    allocations: usize,
}

impl<'a> Entrant<'a> {
    /// Two cycles bring it to a steady state.
    fn new<B: Battle + 'static>(
        name: &'static str,
        army: &'a Army,
        build: impl Fn(&Army) -> B,
    ) -> Self {
        let before = heap();
        let mut battle = Box::new(build(army));
        (0..2 * CYCLE).for_each(|frame| _ = battle.step(army, frame));
        Self {
            name,
            army,
            battle,
            bytes: heap() - before,
            seconds: [f64::INFINITY; CYCLE],
            hits: 0,
            allocations: 0,
        }
    }

    fn run_cycle(&mut self) {
        self.hits = 0;
        for (frame, best) in self.seconds.iter_mut().enumerate() {
            let (seconds, allocations) = timed(|| self.hits += self.battle.step(self.army, frame));
            (*best, self.allocations) = (best.min(seconds), self.allocations + allocations);
        }
    }

    fn step_time(&self) -> f64 {
        self.seconds.iter().sum::<f64>() / CYCLE as f64
    }
}

pub fn measure(report: &mut Report, hour: bool) -> anyhow::Result<()> {
    let armies = [Army::new(1000), Army::new(10_000)];
    let mut sizes = armies.each_ref().map(|army| {
        [
            Entrant::new("Bladetrace, linear path", army, |army| {
                OurBattle::new(army, Path::Linear, 0.0)
            }),
            Entrant::new("Bladetrace, curve path", army, |army| {
                OurBattle::new(army, Path::Curve, 0.0)
            }),
            Entrant::new("parry, a leaf per hurtbox", army, |army| {
                ParryBattle::new(army, Leaves::PerHurtbox)
            }),
            Entrant::new("parry, a leaf per fighter", army, |army| {
                ParryBattle::new(army, Leaves::PerFighter)
            }),
        ]
    });
    for _ in 0..3 {
        sizes.iter_mut().flatten().for_each(Entrant::run_cycle);
    }
    let best_peer = |entrants: &[Entrant; 4]| entrants[2].step_time().min(entrants[3].step_time());
    report.lines.push(format!("\nA battle at 60 steps a second: 15 hurtboxes a fighter, a fifth of them swinging; hits in {CYCLE} steps"));
    let heading = format!(
        "{:<28}{:>9}{:>8}{:>10}{:>8}{:>15}{:>13}",
        "method", "fighters", "hits", "ms/step", "speed", "bytes/fighter", "allocations"
    );
    report.lines.push(heading);
    for entrants in &sizes {
        for entrant @ Entrant { name, army, hits, allocations, .. } in entrants {
            let (count, time) = (army.len(), entrant.step_time());
            let (ms, speed, bytes) =
                (time * 1e3, best_peer(entrants) / time, entrant.bytes / count);
            report.lines.push(format!(
                "{name:<28}{count:>9}{hits:>8}{ms:>10.3}{speed:>7.2}×{bytes:>15}{allocations:>13}"
            ));
            ensure!(
                hits.abs_diff(entrants[0].hits) * 50 < *hits,
                "the hits disagree\n{}",
                report.lines.join("\n")
            );
        }
    }
    let [small, large] = &sizes;
    let (time, memory) = (
        large[0].step_time() / small[0].step_time(),
        large[0].bytes as f64 / small[0].bytes as f64,
    );
    report.lines.push(format!(
        "Ten times the fighters take {time:.1}× the time and {memory:.1}× the memory."
    ));
    let world = sizes
        .iter()
        .map(|entrants| best_peer(entrants) / entrants[0].step_time())
        .fold(f64::INFINITY, f64::min);
    report.ratios.insert("world".into(), world.into());
    report.ratios.insert("growth".into(), time.max(memory).into());
    if hour {
        report.lines.push(an_hour(&Army::new(100)));
    }
    Ok(())
}

fn an_hour(army: &Army) -> String {
    let before = heap();
    let mut battle = OurBattle::new(army, Path::Curve, 0.25);
    let mut after = |frames: std::ops::Range<usize>| {
        frames.for_each(|frame| _ = battle.step(army, frame));
        heap() - before
    };
    let (minute, hour) = (after(0..3600), after(3600..216_000));
    format!(
        "{} fighters with 0.25 s of history hold {minute} bytes after a minute and {hour} after an hour.",
        army.len()
    )
}
