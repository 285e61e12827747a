//! A server judges the chop of a client who sees the world 150 ms late.
//!
//! Run it with `cargo run --example server`.

use bladetrace::{Baked, Error, Event, Explanation, Pose, World};

const TICK: f64 = 1.0 / 30.0;
const LAG: f64 = 0.15;
/// The most lag that the server honours. A client can claim any.
const MAX_LAG: f64 = 0.25;
/// When the attack began, and the tick in which the server hears of it.
const ATTACK: (f64, u32) = (0.7, 24);

/// The victim sprints past at 8 m/s.
fn victim_at(time: f64) -> Pose {
    Pose::at([8.0 * (time - 1.0), 0.0, 1.0])
}

/// Plays the attack, and returns why it hit the victim or missed his head.
fn judge(squire: &Baked, claimed_lag: f64) -> Result<Explanation, Error> {
    // The history covers both the view delay and a message that comes as late.
    let mut world = World::builder().history(2.0 * MAX_LAG).record(2.0).build()?;
    let attacker = world.spawn(squire.body(1)?)?;
    let victim = world.spawn(squire.body(2)?.at(victim_at(0.0)))?;
    world.set_view_delay(attacker, claimed_lag.min(MAX_LAG))?;

    let (mut swing, mut target) = (None, world.find_collider(victim, "head")?);
    for tick in 0..45 {
        if tick == ATTACK.1 {
            world.play_on(attacker, 0, squire.layer("Chop")?.at(ATTACK.0))?;
        }
        world.set_root(victim, victim_at(world.time() + TICK))?;
        for event in world.step(TICK)? {
            match event {
                Event::SwingStarted(start) => swing = Some(start.swing),
                Event::Hit(hit) => {
                    println!("  hit at {:.3} s", hit.contact.time);
                    target = hit.target.id;
                }
                _ => {}
            }
        }
    }
    world.explain(swing.ok_or(Error::NotRecorded)?, target)
}

fn main() -> Result<(), Error> {
    let squire = Baked::from_bytes(include_bytes!("../../assets/squire.baked"))?;

    println!("Without lag compensation:");
    let Explanation::Missed { distance, .. } = judge(&squire, 0.0)? else {
        panic!("the victim has moved on")
    };
    println!("  missed the head by {distance:.2} m");

    println!("With the client's view delay of {LAG} s:");
    assert!(matches!(judge(&squire, LAG)?, Explanation::Struck { .. }));
    Ok(())
}
