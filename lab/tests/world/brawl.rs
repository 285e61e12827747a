//! Seeded brawls that use every rule.

use bladetrace::scene::{Actor, Scene};
use bladetrace::{
    Capsule, Collider, ColliderId, Cuboid, Event, Key, Motion, Path, Role, Swing, Vec3, World,
};
use glam::DVec3;
use lab::random::Random;
use lab::reference::Rigid;

pub const KEYS: u32 = 13;
pub const HISTORY: f64 = 0.25;

pub fn key_time(key: u32) -> f64 {
    f64::from(key) * 0.1 - 0.3
}

/// With every radius and half extent grown by `margin`.
pub fn brawl(seed: u64, margin: f64) -> Scene {
    let random = &mut Random::new(seed);
    let mut scene = Scene::new();
    let (fighters, unit_x) = (random.pick(&[3_u32, 6, 14]), DVec3::X);
    let arena = 0.5 * f64::from(fighters).cbrt();
    for fighter in 0..fighters {
        let (home, team) = (random.in_ball(arena), random.index(4) as u32);
        let mut add = |random: &mut Random, collider: Collider, motion: &Motion| {
            let layers = random.pick(&[3, 3, 3, 3, 1, 2]);
            let collider = collider
                .owner(u64::from(fighter))
                .team((team < 2).then_some(team))
                .layers(layers)
                .meets(random.pick(&[3, 3, 3, 1]));
            scene.add(Actor::new(collider.path(motion.path())).moving(motion))
        };
        let capsule = |a: f64, b: f64, radius: f64| {
            Capsule::new(unit_x * a, unit_x * b, radius + margin).unwrap()
        };
        for _ in 0..2 {
            let (limb, motion) =
                (capsule(-0.2, 0.2, random.number(0.05..0.2)), wander(random, home, 30.0));
            add(random, Collider::hurtbox(limb), &motion);
        }
        if random.chance(0.3) {
            let (shield, motion) = (
                Cuboid::new([0.3, 0.0, 0.0], DVec3::new(0.03, 0.2, 0.2) + margin),
                wander(random, home, 20.0),
            );
            add(random, Collider::blocker(shield.unwrap()), &motion);
        }
        let hand = wander(random, home, 120.0);
        let haft = add(random, Collider::weapon(capsule(0.2, 1.0, 0.02)), &hand);
        let head = add(random, Collider::weapon(capsule(1.0, 1.3, 0.05)), &hand);
        for _ in 0..2 {
            let start = random.number(0.0..0.5);
            let swing = Swing::during(start..start + random.number(0.1..0.39))
                .rehit(random.chance(0.3).then(|| random.number(0.03..0.2)))
                .max_hits(random.chance(0.3).then(|| 1 + random.index(2) as u32))
                .view_delay(if random.chance(0.4) { random.number(0.0..HISTORY) } else { 0.0 })
                .through_blockers(random.chance(0.4))
                .through_clashes(random.chance(0.5));
            scene.swings.push((haft, if random.chance(0.5) { swing.parts([head]) } else { swing }));
        }
    }
    // Two swings of one weapon tie exactly, and a replay begins them in this order.
    scene.swings.sort_by(|a, b| a.1.get_times().start.total_cmp(&b.1.get_times().start));
    scene
}

fn wander(random: &mut Random, home: DVec3, degrees: f64) -> Motion {
    let mut pose = Rigid::new(home + random.in_ball(0.3), random.rotation());
    let path = random.pick(&[Path::Screw, Path::Linear, Path::Curve, Path::Bezier { up: Vec3::Y }]);
    let key = |key: u32| {
        if random.chance(0.08) {
            pose.position = home + random.in_ball(1.5);
            return Key::teleport(key_time(key), pose.into());
        } else if random.chance(0.85) {
            pose = pose.swung(
                pose.position + random.in_ball(0.3),
                random.turn(0.0..degrees),
                random.in_ball(0.2),
            );
        }
        Key::new(key_time(key), pose.into())
    };
    Motion::new((0..KEYS).map(key), path).unwrap()
}

/// A contact event: what kind of thing was touched, by what, which, and when.
pub type Touch = ((Role, ColliderId, ColliderId), f64);

pub fn touches(events: &[Event]) -> Vec<Touch> {
    let touch = |event: &Event| {
        let (role, strike) = match event {
            Event::Hit(strike) => (Role::Hurtbox, strike),
            Event::Blocked(strike) => (Role::Blocker, strike),
            Event::Clash(strike) => (Role::Weapon, strike),
            Event::Unresolved(..) => panic!("{event:?}"),
            _ => return None,
        };
        Some(((role, strike.weapon.id, strike.target.id), strike.contact.time))
    };
    assert!(events.is_sorted_by(|a, b| a.time() <= b.time()));
    events.iter().filter_map(touch).collect()
}

/// A world at the first key, with every collider placed and every swing to come.
pub fn cast(scene: &Scene, record: f64) -> World {
    let mut world =
        World::builder().start_time(key_time(0)).history(HISTORY).record(record).build().unwrap();
    for actor in &scene.actors {
        let id = world.add(actor.collider.clone());
        world.set_pose(id, actor.motion.as_ref().unwrap().keys()[0].pose).unwrap();
    }
    for (weapon, swing) in &scene.swings {
        world.swing(*weapon, swing.clone()).unwrap();
    }
    world
}

/// Steps to a key as a live game would, with poses and teleports.
pub fn live_step(scene: &Scene, world: &mut World, key: u32) -> Vec<Event> {
    let keys = || {
        scene
            .actors
            .iter()
            .enumerate()
            .map(|(i, a)| (Scene::id(i), a.motion.as_ref().unwrap().keys()))
    };
    for (id, keys) in keys() {
        let [last, next] = [key - 1, key].map(|key| keys[key as usize]);
        if last.teleport {
            world.teleport(id, last.pose).unwrap();
        }
        // Holding still by silence must be the same as holding still by saying so.
        if !next.teleport && (next.pose != last.pose || key.is_multiple_of(2)) {
            world.set_pose(id, next.pose).unwrap();
        }
    }
    world.step_to(key_time(key)).unwrap().to_vec()
}
