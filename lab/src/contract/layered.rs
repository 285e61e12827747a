//! Seeded cases in which a body's layers move the weapon, and often the target too.
//!
//! Each is played in a world, as a game would: in ragged steps, under a moving root, with a change of
//! rate, and perhaps with a view delay.

use bladetrace::{
    Body, BodyId, Capsule, Collider, ColliderId, Cuboid, Error, Event, Hull, Key, Mix, Motion,
    Outcome, Path, Pose, Probe, Projectile, Rules, Shape, Sphere, Swing, World,
};
use glam::{DAffine3, DQuat, DVec3, Vec3Swizzles};

use super::Judge;
use super::figures::{self, RESHARED};
use crate::random::Random;
use crate::reference::layers::{Content, Figure};
use crate::reference::{Object, Rigid, pose_between};

/// The world begins this long before the swing, which lasts a second.
const LEAD: f64 = 0.25;
/// When the bodies' clocks change their rate.
const RETIMED: f64 = 0.5;

pub struct LayeredCase {
    sides: [Side; 2],
    delay: f64,
    /// The world's time when the swing begins.
    epoch: f64,
    /// When each step ends.
    steps: Vec<f64>,
    pub judge: Judge,
}

#[derive(Clone)]
struct Side {
    figure: Figure,
    shape: Shape,
    /// At times 0 and 1.
    root: [Rigid; 2],
    rate: f64,
}

impl LayeredCase {
    /// The same number always gives the same case. Odd ones are moved until they graze.
    pub fn numbered(number: u64) -> Self {
        let random = &mut Random::new(number ^ 1 << 40);
        let (unit, tolerance) = random.pick(&[(1.0, 1e-3), (1.0, 1e-3), (100.0, 0.1), (1.0, 1e-2)]);
        let home = random.direction() * unit * random.pick(&[1.0, 1.0, 1e4]);
        let (weapon, mut target) = (Side::new(random, home, unit), Side::new(random, home, unit));
        if random.chance(0.4) {
            (target.figure.slots, target.root) = (Vec::new(), [target.root[0]; 2]);
        }
        let delay = random.pick(&[0.0, 0.0, 1.0]) * random.number(0.0..LEAD);
        let (blade, time) = (weapon.object(0.0), random.number(0.2..1.0));
        let origin = |object: &Object| (object.transform)(time).translation;
        target.shift(origin(&blade) - origin(&target.object(delay)) + random.in_ball(0.8 * unit));
        if number % 2 == 1 {
            let shifted = |offset| {
                let mut shifted = target.clone();
                shifted.shift(offset);
                shifted.object(delay)
            };
            let offset =
                blade.graze(shifted, random.number(-2.0..3.0) * tolerance, 1e-4 * unit, 64);
            target.shift(offset);
        }
        let frames = random.pick(&[0, 4, 30]);
        let mut steps: Vec<_> = (0..frames).map(|_| random.number(-LEAD..1.0)).collect();
        steps.extend([RESHARED, RETIMED, 1.0]);
        steps.sort_by(f64::total_cmp);
        let judge = Judge { weapon: blade, target: target.object(delay), tolerance };
        let epoch = random.pick(&[0.0, 0.0, 604_800.0]);
        Self { sides: [weapon, target], delay, epoch, steps, judge }
    }

    /// The first contact, with its time counted from the swing's start.
    pub fn solve(&self) -> Result<Outcome, Error> {
        let mut world = self.world()?;
        let (attacker, blade) = self.sides[0].spawn(&mut world, 1, self.epoch, Collider::weapon)?;
        let (victim, _) = self.sides[1].spawn(&mut world, 2, self.epoch, Collider::hurtbox)?;
        // It must outlast the steps at the fastest rate.
        world.swing(blade, Swing::during(self.epoch..self.epoch + 2.0).view_delay(self.delay))?;
        self.play(&mut world, &[(0, attacker), (1, victim)], 1.0)
    }

    /// What is wrong with a projectile of a random flight and margin against the same target, and whether it hits.
    pub fn shoot(&self, random: &mut Random) -> Result<(Option<String>, bool), Error> {
        let (unit, time, margin) = (
            1e3 * self.judge.tolerance.min(0.1),
            random.number(0.1..0.9),
            random.pick(&[0.0, 0.07]),
        );
        let (half, middle, turned) =
            (random.in_ball(0.4 * unit), random.in_ball(unit), random.rotation());
        let (velocity, gravity, spin) =
            (random.in_ball(20.0 * unit), random.in_ball(20.0 * unit), random.in_ball(30.0));
        let from = self.near_target(random, time, unit) - (velocity + 0.5 * time * gravity) * time;
        let axe = |radius: f64| Capsule::new(middle - half, middle + half, radius * unit);
        let flight = move |time: f64| {
            let turn = DQuat::from_scaled_axis(spin * time) * turned;
            DAffine3::from_rotation_translation(
                turn,
                from + (velocity + 0.5 * time * gravity) * time - turn * middle,
            )
        };
        let weapon = Object::new(&axe(0.02 + margin)?.into(), flight).sampled_every(0.002);
        let judge = Judge { weapon, target: self.sides[1].object(self.delay), ..self.judge };

        let mut world = self.world()?;
        let (victim, _) = self.sides[1].spawn(&mut world, 2, self.epoch, Collider::hurtbox)?;
        let axe = Projectile::new(
            Collider::weapon(axe(0.02)?),
            Pose::new(from - turned * middle, turned),
            velocity,
        );
        world.launch(
            axe.gravity(gravity)
                .spin(spin)
                .at(self.epoch)
                .rules(Rules::new().view_delay(self.delay).margin(margin * unit)),
        )?;
        let outcome = self.play(&mut world, &[(1, victim)], 1.0)?;
        Ok((judge.breach(&outcome), outcome != Outcome::Miss))
    }

    /// The same for a ray, or a cast of the weapon's shape, at the end of a random step.
    pub fn probe(&self, random: &mut Random) -> Result<(Option<String>, bool), Error> {
        let (unit, time, tolerance) = (
            1e3 * self.judge.tolerance.min(0.1),
            random.pick(&self.steps).max(RETIMED * f64::from(random.chance(0.5))),
            self.judge.tolerance,
        );
        let shape = if random.chance(0.5) {
            self.sides[0].shape.clone()
        } else {
            Sphere::new(DVec3::ZERO, 0.0)?.into()
        };
        let way = random.direction() * unit * random.pick(&[1.0, 30.0]);
        let (from, turned) = (
            self.near_target(random, time, 0.3 * unit) - way * random.number(0.0..1.1),
            random.rotation(),
        );
        let time = self.steps.iter().copied().find(|&step| step >= time).unwrap_or(1.0);
        let placed = (self.judge.target.transform)(time + 2e-9);
        let cast = Object::new(&shape, move |share| {
            DAffine3::from_rotation_translation(turned, from + way * share)
        });
        let target = Object::new(&self.sides[1].shape, move |_| placed);

        let mut world = self.world()?;
        let (victim, _) = self.sides[1].spawn(&mut world, 2, self.epoch, Collider::hurtbox)?;
        _ = self.play(&mut world, &[(1, victim)], time)?;
        let touches = world.probe(
            &Probe::cast(shape, Pose::new(from, turned), from + way).view_delay(self.delay),
        )?;
        let share = touches.first().map(|touch| touch.distance / way.length());
        let lost = cast
            .first_overlap(&target, 0.0..share.unwrap_or(1.0), tolerance)
            .map(|share| format!("they overlap at {share}"));
        let ghost = share
            .filter(|&share| cast.gap(&target, share) > tolerance)
            .map(|share| format!("they are apart at {share}"));
        Ok((lost.or(ghost), share.is_some()))
    }

    fn near_target(&self, random: &mut Random, time: f64, within: f64) -> DVec3 {
        self.judge.target.at(time)[0].middle() + random.in_ball(0.5 * within)
    }

    fn world(&self) -> Result<World, Error> {
        World::builder()
            .tolerance(self.judge.tolerance)
            .history(LEAD)
            .start_time(self.epoch - LEAD)
            .build()
    }

    /// Steps until a time or a contact. Each body comes after the number of its side.
    fn play(
        &self,
        world: &mut World,
        bodies: &[(usize, BodyId)],
        until: f64,
    ) -> Result<Outcome, Error> {
        for &time in self.steps.iter().filter(|&&time| time <= until) {
            for event in world.step_to(self.epoch + time)? {
                match *event {
                    Event::Hit(mut hit) => {
                        hit.contact.time -= self.epoch;
                        return Ok(Outcome::Contact(hit.contact));
                    }
                    Event::Unresolved(at, _) => {
                        return Ok(Outcome::Unresolved { clear_until: at.time - self.epoch });
                    }
                    _ => {}
                }
            }
            for &(side, body) in bodies {
                self.sides[side].change(world, body, time)?;
            }
        }
        Ok(Outcome::Miss)
    }
}

impl Side {
    fn new(random: &mut Random, home: DVec3, unit: f64) -> Self {
        let mut figure = figures::figure(random, unit);
        for slot in &mut figure.slots {
            // Only the layer that leads its slot can be given other shares.
            let leader = slot.iter().rposition(|layer| layer.since <= RESHARED);
            for (index, layer) in slot.iter_mut().enumerate() {
                if let (Content::Clips(playback), false) =
                    (&mut layer.content, Some(index) == leader)
                {
                    playback.clips.iter_mut().for_each(|(_, shares)| shares[1] = shares[0]);
                }
            }
        }
        let (middle, half) = (random.in_ball(0.5 * unit), random.in_ball(0.6 * unit));
        let radius = random.number(0.005..0.12) * unit;
        let shape = match random.index(6) {
            0 => Sphere::new(middle, radius).map(Shape::from),
            1 => Cuboid::new(middle, half.abs() * 0.5 + 0.01 * unit).map(Shape::from),
            2 => Hull::new(
                [half, -half, half.yzx() * 0.3, half.zxy() * 0.2].map(|point| middle + point),
                0.2 * radius,
            )
            .map(Shape::from),
            _ => Capsule::new(middle - half, middle + half, radius).map(Shape::from),
        };
        let from = Rigid::new(home, random.rotation());
        let root = [from, from.swung(home, random.turn(0.0..90.0), random.in_ball(unit))];
        let rate = random.pick(&[1.0, 1.0, 0.0, 0.4, 1.7]);
        Self { figure, shape: shape.expect("the sizes are valid"), root, rate }
    }

    fn shift(&mut self, offset: DVec3) {
        self.root.iter_mut().for_each(|pose| pose.position += offset);
    }

    /// As the reference sees it, `delay` late.
    fn object(&self, delay: f64) -> Object {
        let Self { figure, shape, root: [from, to], rate } = self.clone();
        let root = pose_between([from, from, to], Path::Linear);
        let transform = move |time: f64| {
            let time = time - delay;
            let own_time = time.min(RETIMED) + rate * (time - RETIMED).max(0.0);
            root(time.max(0.0)) * figure.bone(figure.bones.len() - 1, own_time)
        };
        Object::new(&shape, transform).sampled_every(0.002)
    }

    fn spawn(
        &self,
        world: &mut World,
        owner: u64,
        epoch: f64,
        role: fn(Shape) -> Collider,
    ) -> Result<(BodyId, ColliderId), Error> {
        let skeleton = figures::skeleton(&self.figure)?;
        let mix = if self.figure.is_nlerp { Mix::Nlerp } else { Mix::Slerp };
        let body = world.spawn(Body::new(&skeleton, owner).mix(mix))?;
        let keys = [0, 1].map(|key| Key::new(epoch + key as f64, self.root[key].into()));
        world.set_body_motion(body, &Motion::new(keys, Path::Linear)?)?;
        for (slot, layers) in (0..).zip(&self.figure.slots) {
            for layer in layers {
                world.play_on(body, slot, figures::layer(layer, &skeleton, epoch)?)?;
            }
        }
        let bone = figures::name(self.figure.bones.len() - 1);
        Ok((body, world.attach(body, &bone, role(self.shape.clone()))?))
    }

    /// Makes the calls that are due at a time.
    fn change(&self, world: &mut World, body: BodyId, time: f64) -> Result<(), Error> {
        for (slot, layers) in (0..).zip(&self.figure.slots).filter(|_| time == RESHARED) {
            let leader = layers.iter().rfind(|layer| layer.since <= RESHARED);
            if let Some(Content::Clips(playback)) = leader.map(|layer| &layer.content) {
                let shares: Vec<_> = playback.clips.iter().map(|(_, shares)| shares[1]).collect();
                world.set_layer_shares(body, slot, &shares, playback.reshared[1] - RESHARED)?;
            }
        }
        if time == RETIMED { world.set_rate(body, self.rate) } else { Ok(()) }
    }
}
