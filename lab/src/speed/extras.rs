//! What a fight needs beside swings: probes, projectiles, timers, items and root motion.

use std::hint::black_box;

use bladetrace::*;
use lab::random::Random;

use super::{Clock, Report};

const TICK: f64 = 1.0 / 60.0;
const CALLS: usize = 200;
/// A few players shoot. Each call meets bodies whose limbs no other has looked at.
const FEW: usize = 10;

/// Squires who stand two metres apart, each in a loop.
struct Crowd {
    world: World,
    bodies: Vec<BodyId>,
    side: f64,
}

impl Crowd {
    fn new(squire: &Baked, count: usize, clip: &str) -> Result<Self, Error> {
        let (mut world, dice, row) =
            (World::builder().history(0.25).build()?, &mut Random::new(1), count.isqrt());
        let mut bodies = Vec::new();
        for i in 0..count {
            let place = [
                2.0 * (i % row) as f64 + dice.number(0.0..0.8),
                0.0,
                2.0 * (i / row) as f64 + dice.number(0.0..0.8),
            ];
            let pose = Pose::new(place, Quat::from_axis_angle(Vec3::Y, dice.number(0.0..6.3)));
            bodies.push(world.spawn(squire.body(i as u64)?.at(pose))?);
            world.play_on(
                bodies[i],
                0,
                squire.layer(clip)?.looped(true).windows(false).clip_start(dice.number(0.0..0.6)),
            )?;
        }
        (0..30).try_for_each(|_| world.step(TICK).map(drop))?;
        Ok(Self { world, bodies, side: 2.0 * row as f64 })
    }

    /// A body, a point at its chest, and a level direction.
    fn shot(&self, dice: &mut Random) -> (BodyId, Vec3, Vec3) {
        let body = dice.pick(&self.bodies);
        let chest = self.world.root(body).expect("a living body").position + Vec3::Y * 1.3;
        (body, chest, Quat::from_axis_angle(Vec3::Y, dice.number(0.0..6.3)) * Vec3::X)
    }

    /// The microseconds of a step.
    fn step(&mut self) -> f64 {
        1e6 * Clock::Thread
            .time(|| (0..30).for_each(|_| _ = black_box(self.world.step(TICK).map(<[_]>::len))))
            .0
            / 30.0
    }

    /// The microseconds of one call, with so many in each step. `prepare` is not timed.
    fn call<T>(
        &mut self,
        each_step: usize,
        prepare: impl Fn(&Self, &mut Random) -> T,
        call: impl Fn(&mut World, T),
    ) -> f64 {
        let (dice, mut seconds) = (&mut Random::new(2), 0.0);
        for _ in 0..CALLS / FEW {
            let all = Vec::from_iter((0..each_step).map(|_| prepare(self, dice)));
            seconds +=
                Clock::Thread.time(|| all.into_iter().for_each(|own| call(&mut self.world, own))).0;
            self.world.step(TICK).expect("a valid step");
        }
        1e6 * seconds / (CALLS / FEW * each_step) as f64
    }

    fn probe(&mut self, each_step: usize, probe: impl Fn(Vec3, Vec3) -> Probe) -> f64 {
        let prepare = |crowd: &Self, dice: &mut Random| {
            let (body, chest, way) = crowd.shot(dice);
            probe(chest, chest + way * crowd.side).by(body).view_delay(dice.number(0.02..0.2))
        };
        self.call(each_step, prepare, |world, probe| {
            _ = black_box(world.probe(&probe).expect("a valid probe"))
        })
    }
}

pub fn measure(report: &Report) -> anyhow::Result<()> {
    let squire = Baked::from_bytes(include_bytes!("../../../assets/squire.baked"))?;
    let axe = Baked::from_bytes(include_bytes!("../../../assets/axe.baked"))?;
    let (ball, area) = (Sphere::new([0.0; 3], 0.2)?, Sphere::new([0.0; 3], 2.0)?);
    let mut rows = Vec::new();
    for count in [4, 64, 1000] {
        let crowd = || Crowd::new(&squire, count, "Run");
        let arrow = |crowd: &Crowd, dice: &mut Random| {
            let (body, chest, way) = crowd.shot(dice);
            Projectile::new(Collider::weapon(ball), Pose::at(chest + Vec3::Y * 9.0), way * 40.0)
                .by(body)
                .gravity(-Vec3::Y)
        };
        let mut archers = crowd()?;
        let (body, idle) =
            (|crowd: &Crowd, dice: &mut Random| dice.pick(&crowd.bodies), crowd()?.step());
        rows.push([
            (
                "A lagged ray, to its first touch",
                crowd()?.probe(FEW, |from, to| Probe::ray(from, to).max_hits(1)),
            ),
            (
                "The same, with 1,000 in each step",
                crowd()?.probe(1000, |from, to| Probe::ray(from, to).max_hits(1)),
            ),
            (
                "A lagged ray through the whole crowd",
                crowd()?.probe(FEW, |from, to| Probe::ray(from, to).through_blockers(true)),
            ),
            (
                "A lagged ball, to its first touch",
                crowd()?.probe(FEW, |from, to| Probe::cast(ball, Pose::at(from), to).max_hits(1)),
            ),
            (
                "A lagged area of 2 m",
                crowd()?.probe(FEW, |at, _| Probe::overlap(area, Pose::at(at))),
            ),
            (
                "The same, with clear lines",
                crowd()?.probe(FEW, |at, _| Probe::overlap(area, Pose::at(at)).line_from(at)),
            ),
            (
                "`launch`",
                archers
                    .call(FEW, arrow, |world, own| _ = world.launch(own).expect("a valid launch")),
            ),
            ("A projectile in the open, for a step", (archers.step() - idle) / CALLS as f64),
            (
                "`set_timer`",
                crowd()?.call(FEW, body, |world, body| {
                    world.set_timer(body, 0, 0.1).expect("a valid timer")
                }),
            ),
            (
                "`equip`",
                crowd()?.call(FEW, body, |world, body| {
                    _ = world.equip(body, "socket.r", axe.item()).expect("a valid item")
                }),
            ),
            (
                "`root_motion`",
                Crowd::new(&squire, count, "Dodge")?
                    .call(FEW, body, |world, body| _ = black_box(world.root_motion(body, TICK))),
            ),
            ("A body with footsteps, for a step", idle / count as f64),
            (
                "A body with root motion, for a step",
                Crowd::new(&squire, count, "Dodge")?.step() / count as f64,
            ),
        ]);
    }
    report.say(
        "\n### Beside swings, in µs\n\n| Fighters | 4 | 64 | 1,000 |\n|---|--:|--:|--:|".into(),
    );
    for (row, (title, _)) in rows[0].iter().enumerate() {
        report.say(format!(
            "| {title} | {:.2} | {:.2} | {:.2} |",
            rows[0][row].1, rows[1][row].1, rows[2][row].1
        ));
    }
    Ok(())
}
