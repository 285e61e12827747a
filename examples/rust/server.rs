//! A server checks the swing of a client who sees the world 150 ms late.
//!
//! Run it with `cargo run -p bladetrace --example server`.

use bladetrace::{
    Capsule, Collider, Error, Event, Explanation, Playback, Pose, Quat, Swing, Track, Vec3, World,
};

const TICK: f64 = 1.0 / 30.0;
const LAG: f64 = 0.15;
/// The most lag that the server honours. A client can claim any.
const MAX_LAG: f64 = 0.25;

/// The victim sprints past at 9 m/s.
fn victim_at(time: f64) -> Pose {
    Pose::at([9.0 * (time - 1.0), 0.0, 1.0])
}

/// Plays the attack and returns what the server makes of it.
fn judge(thrust: &Track, claimed_lag: f64) -> Result<Explanation, Error> {
    let mut world = World::builder().history(MAX_LAG).record(2.0).build()?;
    let spear =
        world.add(Collider::weapon(Capsule::new([0.0; 3], [0.0, 0.0, 0.6], 0.03)?).owner(1));
    let victim = world
        .add(Collider::hurtbox(Capsule::new([0.0, -0.5, 0.0], [0.0, 0.5, 0.0], 0.2)?).owner(2));
    world.set_pose(victim, victim_at(0.0))?;

    let mut swing = None;
    for tick in 0..45 {
        // The client attacked as the victim crossed its screen. The message arrives in this tick.
        if tick == 31 {
            let window = Swing::during(0.05..0.15).view_delay(claimed_lag.min(MAX_LAG));
            world.play(spear, &Playback::new(thrust))?;
            world.set_windows(spear, &[window])?;
        }
        world.set_pose(victim, victim_at(world.time() + TICK))?;
        for event in world.step(TICK)? {
            match event {
                Event::SwingStarted(start) => swing = Some(start.swing),
                Event::Hit(hit) => println!(
                    "  hit at {:.3} s, at x = {:.2}",
                    hit.contact.time, hit.contact.point.x
                ),
                _ => {}
            }
        }
    }
    world.explain(swing.ok_or(Error::NotRecorded)?, victim)
}

fn main() -> Result<(), Error> {
    let lunge = |time: f64| Pose::new(Vec3::Z * 4.0 * time, Quat::IDENTITY);
    let thrust = Track::baker(0.7).bake(0.2, lunge)?;

    println!("Without lag compensation:");
    let Explanation::Missed { distance, .. } = judge(&thrust, 0.0)? else {
        panic!("the victim has moved on")
    };
    println!("  missed by {distance:.2} m");

    println!("With the client's view delay of {LAG} s:");
    assert!(matches!(judge(&thrust, LAG)?, Explanation::Struck { .. }));
    Ok(())
}
