//! Bodies, one behaviour at a time, on an arm whose answers are known in closed form.
//! `lab` checks random blends against a reference.

mod clips;
mod defaults;
mod engines;
mod follower;
mod guards;
mod items;
mod layers;
mod notifies;
mod poses;
mod refusals;
mod root_motion;
mod saved;
mod state;
mod windows;

use bladetrace::*;

const ATTACKER: u64 = 1;
const LEGS: u32 = 0;
const ARMS: u32 = 1;
const HAND: usize = 2;

fn about_z(degrees: f64) -> Quat {
    Quat::from_axis_angle(Vec3::Z, degrees.to_radians())
}

/// The hand is a metre along X from the spine, which turns about the origin.
fn skeleton() -> Skeleton {
    let bones = [
        Bone::new("hips", None, Pose::IDENTITY),
        Bone::new("spine", 0, Pose::IDENTITY),
        Bone::new("hand", 1, Pose::at(Vec3::X)),
        Bone::new("leg", 0, Pose::at([0.0, 0.0, -5.0])),
    ];
    Skeleton::new(bones).unwrap()
}

/// Turns one bone steadily from one angle to another.
fn turning(bone: usize, degrees: [f64; 2], seconds: f64) -> Clip {
    let turn = Channel::rotation(bone, Interpolation::Linear, [0.0, seconds], degrees.map(about_z));
    Clip::new(&skeleton(), seconds, [turn.unwrap()]).unwrap()
}

/// The spine turns by 100° in a second, and the sword is live from 20° to 80°.
fn cut() -> Clip {
    turning(1, [0.0, 100.0], 1.0).window("sword", 0.2..0.8).unwrap()
}

fn blade(name: &str, from: f64, to: f64) -> Collider {
    Collider::weapon(Capsule::new([from, 0.0, 0.0], [to, 0.0, 0.0], 0.0).unwrap()).name(name)
}

fn fighter() -> Body {
    Body::new(&skeleton(), ATTACKER).with("hand", blade("sword", 0.0, 1.0))
}

/// A world with a fighter, and a small target at each of these angles, which is also its user value.
fn arena(builder: WorldBuilder, angles: &[u64]) -> (World, BodyId) {
    let mut world = builder.build().unwrap();
    let body = world.spawn(fighter()).unwrap();
    for &angle in angles {
        let ball = Sphere::new(about_z(angle as f64) * Vec3::new(1.5, 0.0, 0.0), 0.002).unwrap();
        world.add(Collider::hurtbox(ball).user(angle));
    }
    (world, body)
}

/// The angle of the hand about the origin, to a thousandth of a degree.
fn angle(world: &World, body: BodyId) -> f64 {
    let hand = world.bone_at(body, HAND, world.time()).unwrap().position;
    (hand.y.atan2(hand.x).to_degrees() * 1e3).round() / 1e3
}

fn words(events: &[Event]) -> Vec<String> {
    let word = |event: &Event| match event {
        Event::Hit(strike) => format!("hit {}", strike.target.user),
        Event::Blocked(strike) if strike.is_parry => format!("parried {}", strike.target.user),
        Event::Blocked(strike) => format!("blocked {}", strike.target.user),
        Event::SwingStarted(_) => "start".to_owned(),
        Event::SwingEnded(_, reason) => format!("{reason:?}"),
        Event::ClipEnded(end) => format!("end {}", end.user),
        Event::Notify(own) => own.name.to_string(),
        Event::NotifyBegan(own) => format!("+{}", own.name),
        Event::NotifyEnded(own) => format!("-{}", own.name),
        Event::Timeout(own) => format!("timer {}", own.key),
        other => format!("{other:?}"),
    };
    events.iter().map(|event| format!("{} {:.2}", word(event), event.time())).collect()
}

/// Steps to a time, and demands these events however the time is cut.
#[track_caller]
fn assert_tells(world: &mut World, end: f64, expected: &str) {
    let (before, start) = (world.clone(), world.time());
    for steps in [1, 7, 10, 64] {
        *world = before.clone();
        let times = (1..steps).map(|i| start + (end - start) * f64::from(i) / f64::from(steps));
        let told = times.chain([end]).flat_map(|time| words(world.step_to(time).unwrap()));
        assert_eq!(told.collect::<Vec<_>>().join(", "), expected, "in {steps} steps");
    }
}

#[track_caller]
fn assert_near(found: Vec3, expected: impl Into<Vec3>) {
    let expected = expected.into();
    assert!((found - expected).length() < 1e-5, "{found:?} is not {expected:?}");
}
