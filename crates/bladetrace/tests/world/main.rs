//! The world's rules, one at a time. `lab/tests/world` checks them together against a reference.

mod defaults;
mod history;
mod options;
mod probes;
mod projectiles;
mod reactions;
mod rules;
mod safety;
mod saved;
mod solids;
mod timeline;
mod windows;

use bladetrace::{
    Capsule, Collider, ColliderId, Event, Key, Motion, Path, Pose, Quat, Sphere, Vec3, World,
};

const ATTACKER: u64 = 1;

fn turned(degrees: f64) -> Pose {
    Pose::new(Vec3::ZERO, Quat::from_axis_angle(Vec3::Z, degrees.to_radians()))
}

fn blade(from: f64, to: f64) -> Collider {
    Collider::weapon(Capsule::new([from, 0.0, 0.0], [to, 0.0, 0.0], 0.0).unwrap()).owner(ATTACKER)
}

/// A small ball that a blade meets as it turns through `degrees`.
fn ball(degrees: f64, distance: f64) -> Sphere {
    Sphere::new(turned(degrees).transform_point([distance, 0.0, 0.0]), 0.002).unwrap()
}

/// Adds a weapon that turns from 0° at 100° a second.
fn turning(world: &mut World, weapon: Collider) -> ColliderId {
    let id = world.add(weapon);
    let keys = (0..9).map(|second| Key::new(second.into(), turned(100.0 * f64::from(second))));
    world.set_motion(id, &Motion::new(keys, Path::Screw).unwrap()).unwrap();
    id
}

/// Steps, and tells the events by their targets' user values and their times to a hundredth.
fn tell(world: &mut World, seconds: f64, steps: u32) -> String {
    let mut words = Vec::new();
    for _ in 0..steps {
        words.extend(world.step(seconds / f64::from(steps)).unwrap().iter().map(|event| {
            let what = match event {
                Event::Hit(strike) => format!("hit {}", strike.target.user),
                Event::Blocked(strike) => format!("blocked {}", strike.target.user),
                Event::Clash(strike) => format!("clash {}", strike.target.user),
                Event::SwingStarted(_) => "start".to_owned(),
                Event::SwingEnded(_, reason) => format!("{reason:?}"),
                other => format!("{other:?}"),
            };
            format!("{what} {:.2}", event.time())
        }));
    }
    words.join(", ")
}

/// The events must not depend on how the time is cut.
#[track_caller]
fn assert_tells(world: &mut World, seconds: f64, expected: &str) {
    for steps in [1, 7] {
        assert_eq!(tell(&mut world.clone(), seconds, steps), expected, "in {steps} steps");
    }
    assert_eq!(tell(world, seconds, 64), expected, "in 64 steps");
}
