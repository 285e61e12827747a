//! The steps that cost a server most: contacts that start inside, and a heap of reactions.

use bladetrace::{Baked, Collider, Compound, Error, Event, Hull, Pose, Shape, Swing, World};
use lab::random::Random;

use super::cast::floor;
use super::{Clock, Report};

pub fn measure([knight, barbarian]: &[Baked; 2], report: &Report) -> anyhow::Result<()> {
    let shape = |baked: &Baked, name| {
        let found = baked.carried().find(|(_, own)| own.get_name() == Some(name));
        found.expect("KayKit's gear").1.get_shape().clone()
    };
    let (sword, axe, shield) =
        (shape(knight, "1H_Sword"), shape(barbarian, "1H_Axe"), shape(knight, "Round_Shield"));
    let random = &mut Random::new(3);
    let mut lump = || {
        let center = random.in_ball(0.5);
        Hull::new(
            (0..Hull::MAX_POINTS).map(|_| center + 0.2 * random.direction()).collect::<Vec<_>>(),
            0.0,
        )
    };
    let lumps =
        Compound::new((0..Compound::MAX_SHAPES).map(|_| lump()).collect::<Result<Vec<_>, _>>()?)?
            .into();

    report.say(format!("\n{:<52}{:>10}{:>10}", "The worst steps, in ms", "mean", "worst"));
    let row = |name: &str, seconds: Result<Vec<f64>, Error>| {
        let seconds = seconds?;
        let (mean, worst) = (
            seconds.iter().sum::<f64>() / seconds.len() as f64,
            seconds.iter().copied().fold(0.0, f64::max),
        );
        report.say(format!("{name:<52}{:>10.3}{:>10.3}", 1e3 * mean, 1e3 * worst));
        anyhow::Ok(())
    };
    row("A sword starts in a shield", inside(&sword, &shield, 100))?;
    row("An axe starts in a shield", inside(&axe, &shield, 100))?;
    row(
        "A sword starts in a floor of 2 cm cells",
        inside(&sword, &floor(-3.0, 300, 0.02).into(), 20),
    )?;
    row("100 knights in a heap flinch at each hit", heap(knight))?;
    row("64 hulls of 256 points start in as many", inside(&lumps, &lumps, 5))
}

/// The seconds of a swing's first step, in some random poses in which it begins inside.
fn inside(weapon: &Shape, blocker: &Shape, count: usize) -> Result<Vec<f64>, Error> {
    let (random, mut seconds) = (&mut Random::new(4), Vec::new());
    while seconds.len() < count {
        let mut world = World::new();
        world.add(Collider::blocker(blocker.clone()));
        let id = world.add(Collider::weapon(weapon.clone()));
        world.set_pose(id, Pose::new(random.in_ball(0.4), random.rotation()))?;
        world.swing(id, Swing::lasting(1.0))?;
        let least = |_| {
            let mut copy = world.clone();
            Clock::Thread.time(|| _ = copy.step(1.0 / 60.0)).0
        };
        let least = (0..3).map(least).fold(f64::MAX, f64::min);
        if world.step(1.0 / 60.0)?.iter().any(|event| event.strike().is_some()) {
            seconds.push(least);
        }
    }
    Ok(seconds)
}

/// The seconds of each step of an attack that all begin at once.
fn heap(knight: &Baked) -> Result<Vec<f64>, Error> {
    let (random, mut world) = (&mut Random::new(5), World::new());
    let rules = Swing::lasting(0.0).through_blockers(true).through_clashes(true);
    let attack = knight.layer("1H_Melee_Attack_Slice_Horizontal")?.rules(rules);
    let flinch = knight.layer("Hit_A")?.additive(true).fade_in(0.05).fade_out(0.1);
    for owner in 0..100 {
        let turn = glam::DQuat::from_rotation_y(random.number(0.0..6.3));
        let at = Pose::new([random.number(-6.0..6.0), 0.0, random.number(-6.0..6.0)], turn);
        let body = world.spawn(knight.body(owner)?.equip(["1H_Sword"]).at(at))?;
        world.play_on(body, 0, attack.clone())?;
    }
    let mut step = |end: f64| {
        while let Some(event) = world.next_event(end)? {
            if let Event::Hit(hit) = event
                && let Some(victim) = world.body_of(hit.target.id)?
            {
                world.play_on(victim, 1, flinch.clone())?;
            }
        }
        Ok(())
    };
    let timed = |tick| {
        let mut result = Ok(());
        let (seconds, _) = Clock::Thread.time(|| result = step(f64::from(tick) / 60.0));
        result.map(|()| seconds)
    };
    (1..=30).map(timed).collect()
}
