//! Plays one fight with the Rust library, and prints the bits of its events. The programs in
//! `tests/c`, `tests/cpp` and `tests/csharp` play the same, and must print the same.
//!
//! In Unreal's conventions, a lagging knight's sword passes over a walking orc and stops at a
//! pillar, while a spike on a track rises into the orc.

use bladetrace::{
    Capsule, Collider, Cuboid, EndReason, Error, Event, Party, Playback, Pose, Swing, Track, World,
};

/// `turn` is the tangent of half the yaw, so that no language needs trigonometry of its own.
fn hand(turn: f64) -> Pose {
    let arm = 80.0 / (1.0 + turn * turn);
    Pose::new([arm * (1.0 - turn * turn), arm * 2.0 * turn, 120.0], [-turn, 1.0, turn, 1.0])
}

fn print(event: &Event) {
    let party = |party: Party| [party.id.to_bits(), party.owner.unwrap_or(u64::MAX), party.user];
    let (kind, reason) = match event {
        Event::Hit(_) => (1, 0),
        Event::Blocked(_) => (2, 0),
        Event::SwingStarted(_) => (4, 0),
        Event::SwingEnded(_, EndReason::Finished) => (5, 1),
        Event::SwingEnded(_, EndReason::Blocked) => (5, 2),
        other => panic!("this fight has no {other:?}"),
    };
    let mut words = vec![kind, reason, event.time().to_bits()];
    if let Event::SwingStarted(at) | Event::SwingEnded(at, _) = event {
        words.extend([at.swing.to_bits(), at.swing_user].into_iter().chain(party(at.weapon)));
    } else if let Some(strike) = event.strike() {
        let contact = strike.contact;
        let vectors =
            [contact.point, contact.normal, contact.relative_velocity].map(|v| v.to_array());
        let numbers = [contact.closing_speed, contact.along, contact.depth];
        words.extend([strike.swing.to_bits(), strike.swing_user]);
        words.extend([strike.weapon, strike.target].into_iter().flat_map(party));
        words.extend(vectors.into_iter().flatten().chain(numbers).map(f64::to_bits));
        words.push(contact.started_inside.into());
    }
    println!("{}", words.iter().map(|word| format!("{word:x} ")).collect::<String>());
}

fn main() -> Result<(), Error> {
    let mut world = World::builder().tolerance(0.1).history(0.5).build()?;
    let (blade, body) =
        (Capsule::from_half_height(3.0, 60.0)?, Capsule::from_half_height(34.0, 88.0)?);
    let sword = world.add(Collider::weapon(blade).owner(1).user(10));
    let orc = world.add(Collider::hurtbox(body).owner(2).user(20));
    world.add(Collider::blocker(Cuboid::new([0.0, 110.0, 100.0], [10.0, 10.0, 100.0])?));
    let spike = world.add(Collider::weapon(blade).owner(3).user(30));

    let rise = |time: f64| Pose::at([140.0, 0.0, 2000.0 * time * time - 150.0]);
    let track = Track::baker(60.0).tolerance(0.1).bake(0.3, rise)?;
    world.play(spike, &Playback::new(&track))?;
    world.set_windows(spike, &[Swing::during(0.02..0.28).user(7)])?;
    world.set_pose(sword, hand(-1.5))?;
    world.set_pose(orc, Pose::at([150.0, 0.0, 88.0]))?;
    world.swing(sword, Swing::lasting(0.3).view_delay(0.04).user(5))?;

    let mut strikes = 0;
    for frame in (1..=6).map(f64::from) {
        world.set_pose(sword, hand(0.5 * frame - 1.5))?;
        world.set_pose(orc, Pose::at([150.0 - 4.0 * frame, 0.0, 88.0]))?;
        for event in world.step(0.05)? {
            print(event);
            strikes += usize::from(event.strike().is_some());
        }
    }
    assert_eq!(strikes, 3, "two hits and a block");
    Ok(())
}
