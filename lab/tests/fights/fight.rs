//! A random fight, and a game that reacts to it at random.

use std::collections::BTreeMap;

use bladetrace::*;
use lab::random::Random;

pub const SECONDS: f64 = 3.0;
const FIGHTERS: u64 = 4;
const ATTACK: u32 = 0;
const FLINCH: u32 = 1;

/// All that a game keeps beside its world.
#[derive(Clone)]
pub struct Game {
    seed: u64,
    /// By owner.
    bodies: Vec<BodyId>,
    flinch: Clip,
    /// How often each weapon has touched each target, by their user values.
    touches: BTreeMap<[u64; 2], u64>,
    /// How often each reaction was chosen.
    pub reactions: [u32; REACTIONS],
}

pub const REACTIONS: usize = 12;

fn about_z(degrees: f64) -> Quat {
    Quat::from_axis_angle(Vec3::Z, degrees.to_radians())
}

fn turning(skeleton: &Skeleton, bone: usize, degrees: [f64; 2]) -> Result<Clip, Error> {
    let turn = Channel::rotation(bone, Interpolation::Linear, [0.0, 0.5], degrees.map(about_z))?;
    Clip::new(skeleton, 0.5, [turn])
}

fn fighter(skeleton: &Skeleton, owner: u64, random: &mut Random) -> Result<Body, Error> {
    let height = random.number(-0.12..0.12);
    let sword = Capsule::new([0.0, 0.0, height], [1.0, 0.0, height], 0.03)?;
    let shield = Sphere::new([0.45, -0.2, 0.0], 0.15)?;
    let parts = [
        ("arm", Collider::weapon(sword).name("sword")),
        ("spine", Collider::blocker(shield).name("shield").dormant(true)),
        (
            "hips",
            Collider::hurtbox(Capsule::new([0.0, 0.0, -0.5], [0.0, 0.0, 0.5], 0.2)?).priority(1),
        ),
        ("spine", Collider::hurtbox(Sphere::new([0.2, 0.25, 0.0], 0.14)?)),
    ];
    let with = |body: Body, (number, (bone, part)): (u64, (&str, Collider))| {
        body.with(bone, part.user(10 * owner + number).present_state(random.chance(0.3)))
    };
    Ok((0..).zip(parts).fold(Body::new(skeleton, owner), with))
}

fn rules(random: &mut Random) -> Swing {
    Swing::lasting(0.0)
        .settle(random.pick(&[0.0, 0.0, 0.043]))
        .rehit(random.chance(0.2).then(|| random.number(0.15..0.3)))
        .max_hits(random.chance(0.2).then_some(1))
        .through_clashes(random.chance(0.5))
        .through_blockers(random.chance(0.2))
}

/// Four fighters close in on each other, with looped attacks, guards and further swings.
pub fn fight(seed: u64) -> Result<(World, Game), Error> {
    let random = &mut Random::new(seed);
    let skeleton = Skeleton::new([
        Bone::new("hips", None, Pose::IDENTITY),
        Bone::new("spine", 0, Pose::IDENTITY),
        Bone::new("arm", 1, Pose::at([0.3, 0.0, 0.0])),
    ])?;
    let mut world = World::builder().tolerance(1e-5).history(0.2).record(9.0).build()?;
    world.add(Collider::blocker(Sphere::new([0.0, 1.1, 0.0], 0.1)?).user(99));
    let mut bodies = Vec::new();
    for owner in 0..FIGHTERS {
        let body = world.spawn(fighter(&skeleton, owner, random)?)?;
        let keys = (0..8).map(|key| {
            let facing = about_z(90.0 * owner as f64 + random.number(-25.0..25.0));
            let place = facing * Vec3::new(-random.number(0.55..1.0), 0.0, 0.0);
            Key::new(0.45 * f64::from(key), Pose::new(place, facing))
        });
        world.set_body_motion(body, &Motion::new(keys, Path::Screw)?)?;
        world.set_view_delay(body, random.pick(&[0.0, 0.0, 0.07, 0.2]))?;
        let [guard, dodge] = [0; 2].map(|_| random.number(0.0..0.4));
        // Its window ends at the loop's seam.
        let attack = turning(&skeleton, 2, [-80.0, 80.0])?
            .window("sword", random.number(0.05..0.2)..0.5)?
            .window("shield", guard..guard + 0.1)?
            .window(Clip::ALL_HURTBOXES, dodge..dodge + 0.05)?;
        let layer = Layer::new(&attack).looped(true).speed(random.number(0.7..1.4));
        world.play_on(body, ATTACK, layer.at(random.number(0.0..0.5)).rules(rules(random)))?;
        let sword = world.find_collider(body, "sword")?;
        for _ in 0..2 {
            let start = random.number(0.0..SECONDS);
            world.swing(sword, rules(random).times(start..start + random.number(0.1..0.7)))?;
        }
        world.set_body_enabled_at(body, random.number(2.0..5.0), false)?;
        bodies.push(body);
    }
    let (flinch, touches) = (turning(&skeleton, 1, [0.0, 40.0])?, BTreeMap::new());
    Ok((world, Game { seed, bodies, flinch, touches, reactions: [0; REACTIONS] }))
}

impl Game {
    /// Plays one tick, and gives the events that it did not reject.
    pub fn tick(&mut self, world: &mut World, end: f64) -> Result<Vec<Event>, Error> {
        while let Some(event) = world.next_event(end)? {
            event.strike().map(|strike| self.react(world, strike)).transpose()?;
        }
        Ok(world.events().to_vec())
    }

    /// The choice hangs on who touched whom, and not on the order of other pairs' events.
    fn react(&mut self, world: &mut World, strike: &Strike) -> Result<(), Error> {
        let Strike { weapon, target, .. } = *strike;
        let count = self.touches.entry([weapon.user, target.user]).or_default();
        *count += 1;
        let random =
            &mut Random::new(self.seed << 32 | weapon.user << 24 | target.user << 16 | *count);
        let (Some(attacker), Some(victim)) = (weapon.owner, target.owner) else { return Ok(()) };
        let [attacker, body] = [attacker, victim].map(|owner| self.bodies[owner as usize]);
        let (choice, now) = (random.index(REACTIONS), world.time());
        self.reactions[choice] += 1;
        match choice {
            0 => world.reject(),
            1 => world.hit_stop(weapon.id, random.number(0.02..0.15)),
            2 => [weapon.id, target.id].into_iter().try_for_each(|id| world.hit_stop(id, 0.061)),
            3 => {
                world.set_body_enabled(body, false)?;
                world.set_body_enabled_at(body, now + random.number(0.1..0.9), true)
            }
            4 => {
                let flinch = Layer::new(&self.flinch).additive(true).fade_in(0.05).fade_out(0.2);
                world.play_on(body, FLINCH, flinch)
            }
            5 => world.set_rate(body, random.number(0.5..1.5)),
            6 => world.set_view_delay(attacker, random.number(0.0..0.2)),
            7 => world.set_side(body, victim, random.chance(0.3).then_some(1)),
            8 => {
                let riposte = Swing::lasting(random.number(0.05..0.3));
                world.swing(world.find_collider(body, "sword")?, riposte).map(drop)
            }
            9 => {
                world.cancel(strike.swing);
                Ok(())
            }
            10 => world.set_layer_time(body, ATTACK, random.number(0.0..0.5)).or_else(|error| {
                if matches!(error, Error::NoSuchLayer { .. }) { Ok(()) } else { Err(error) }
            }),
            _ => Ok(()),
        }
    }
}
