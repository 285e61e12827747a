//! Prints a hash of busy scenes' events for each vector path. `.ci/determinism` compares them
//! across processors. It depends on the core alone, so that it builds for any target.

use std::fmt::{Debug, Write};

use bladetrace::{
    Body, Bone, Capsule, Channel, Clip, Collider, Cuboid, Error, Event, Interpolation, Layer, Mesh,
    Mix, Path, Playback, Pose, Probe, Projectile, Quat, Query, Skeleton, Sphere, Sweep, Swing,
    Track, Vec3, VectorPath, World, interp,
};

/// FNV-1a over debug text, which spells every float exactly.
struct Hash(u64);

impl Hash {
    fn add(&mut self, value: impl Debug) {
        for byte in format!("{value:?}").bytes() {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }
}

struct Random(u64);

impl Random {
    /// From -1 to 1.
    fn number(&mut self) -> f64 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 11) as f64 / (1_u64 << 52) as f64 - 1.0
    }

    fn vector(&mut self, size: f64) -> Vec3 {
        Vec3::new(self.number(), self.number(), self.number()) * size
    }

    fn nudged(&mut self, pose: Pose, size: f64) -> Pose {
        let turn = Quat::from_axis_angle(self.vector(1.0), 3.0 * size * self.number());
        Pose { position: pose.position + self.vector(size), rotation: turn * pose.rotation, ..pose }
    }
}

const PATHS: [Path; 4] = [Path::Screw, Path::Linear, Path::Curve, Path::Bezier { up: Vec3::Y }];

/// Returns how many hits, blocks and clashes there were.
fn brawl(vector_path: VectorPath, hash: &mut Hash) -> Result<[usize; 3], Error> {
    let random = &mut Random(7);
    let mut world =
        World::builder().start_time(86_400.0).history(0.2).vector_path(vector_path).build()?;
    let cut = |time: f64| {
        Pose::new(
            [0.0, 0.2 * time, 0.0],
            Quat::from_axis_angle([0.2, 1.0, 0.0], 20.0 * time * time),
        )
    };
    let track = Track::baker(1.5).bake(0.5, cut)?;
    let ground: Vec<_> = (0..36).map(|_| random.vector(3.0) - Vec3::Y * 4.0).collect();
    world
        .add(Collider::blocker(Mesh::new(ground, (0..12).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]))?));
    let mut movers = Vec::new();
    for fighter in 0..60 {
        let home = Pose::at(random.vector(2.5));
        let mut add = |collider: Collider| {
            let id = world.add(collider.owner(fighter).path(PATHS[fighter as usize % 4]));
            movers.push((id, random.nudged(home, 0.4)));
            id
        };
        let chest = add(Collider::hurtbox(Capsule::new([0.0, -0.2, 0.0], [0.0, 0.2, 0.0], 0.15)?));
        add(Collider::hurtbox(Sphere::new([0.0, 0.3, 0.0], 0.1)?));
        add(Collider::hurtbox(Capsule::new([0.1, 0.0, 0.0], [0.6, 0.0, 0.0], 0.05)?));
        add(Collider::blocker(Cuboid::new([0.3, 0.0, 0.0], [0.02, 0.15, 0.15])?));
        let sword = add(Collider::weapon(Capsule::new([0.2, 0.0, 0.0], [1.3, 0.0, 0.0], 0.02)?));
        let rules = Swing::during(0.1..0.45).rehit(0.05).view_delay(0.1 + 0.1 * random.number());
        match fighter % 3 {
            0 => {
                world.play(
                    sword,
                    &Playback::new(&track).speed(random.number() * 2.0).looped(true),
                )?;
                world.set_windows(sword, &[rules])?;
            }
            1 => {
                world.play(sword, &Playback::new(&track).looped(true))?;
                world.set_windows(sword, &[rules.line_from(chest).through_blockers(true)])?;
            }
            _ => {
                _ = world.swing(
                    sword,
                    Swing::lasting(9.0).rehit(0.1).through_blockers(true).through_clashes(true),
                )?
            }
        }
    }
    let mut counts = [0; 3];
    for _ in 0..60 {
        for (id, pose) in &mut movers {
            *pose = random.nudged(*pose, 0.12);
            world.set_pose(*id, *pose)?;
        }
        for event in world.step(0.02 + 0.015 * random.number())? {
            hash.add(event);
            let kinds = [
                matches!(event, Event::Hit(_)),
                matches!(event, Event::Blocked(_)),
                matches!(event, Event::Clash(_)),
            ];
            counts = std::array::from_fn(|i| counts[i] + usize::from(kinds[i]));
        }
    }
    Ok(counts)
}

fn random_clip(
    random: &mut Random,
    skeleton: &Skeleton,
    how: Interpolation,
) -> Result<Clip, Error> {
    let (times, values) = ([0.0, 0.2, 0.5, 0.8], if how == Interpolation::Cubic { 12 } else { 4 });
    let mut channels = Vec::new();
    for bone in 0..skeleton.bones().len() {
        let poses: Vec<_> =
            (0..values).map(|_| random.nudged(Pose::at(Vec3::X * 0.3), 0.5)).collect();
        channels.push(Channel::translation(
            bone,
            how,
            times,
            poses.iter().map(|key| key.position),
        )?);
        channels.push(Channel::rotation(bone, how, times, poses.iter().map(|key| key.rotation))?);
    }
    Clip::new(skeleton, 0.8, channels)
}

/// Bodies on every kind of layer, some with final poses, in a game that reacts. Returns how many contacts there were.
fn melee(vector_path: VectorPath, hash: &mut Hash) -> Result<usize, Error> {
    let (random, names) = (&mut Random(13), ["hips", "spine", "hand"]);
    let bone =
        |(index, name): (usize, _)| Bone::new(name, index.checked_sub(1), Pose::at(Vec3::X * 0.3));
    let skeleton = Skeleton::new(names.into_iter().enumerate().map(bone))?;
    let walk = random_clip(random, &skeleton, Interpolation::Linear)?;
    let run = random_clip(random, &skeleton, Interpolation::Cubic)?
        .with_root_motion("hips", None)?
        .notify("step", 0.3)?;
    let cut = random_clip(random, &skeleton, Interpolation::Linear)?.window("sword", 0.1..0.7)?;
    let mut world = World::builder().history(0.2).vector_path(vector_path).build()?;
    let mut bodies = Vec::new();
    for owner in 0..5 {
        let limb = Collider::hurtbox(Capsule::new(Vec3::ZERO, Vec3::X * 0.3, 0.1)?);
        let sword = Collider::weapon(Capsule::new(Vec3::ZERO, Vec3::X, 0.02)?).name("sword");
        let body = names
            .iter()
            .fold(Body::new(&skeleton, owner), |body, name| body.with(*name, limb.clone()));
        let body = world
            .spawn(body.with("hand", sword).mix([Mix::Slerp, Mix::Nlerp][owner as usize % 2]))?;
        let rules = Swing::lasting(0.0).rehit(0.1).through_clashes(true).settle(0.02);
        world.set_view_delay(body, 0.1 + 0.1 * random.number())?;
        world.play_on(
            body,
            0,
            Layer::blend([(&walk, 1.0), (&run, 1.0 + random.number())]).looped(true),
        )?;
        world.play_on(
            body,
            1,
            Layer::new(&cut).mask("spine", 0.9).fade_in(0.3).looped(true).rules(rules),
        )?;
        world.play_on(body, 2, Layer::new(&run).additive(true).weight(0.4).fade_out(0.2))?;
        world.play_on(body, 3, Layer::turn("spine", Quat::IDENTITY))?;
        bodies.push((body, Pose::at(random.vector(0.4))));
    }
    let mut contacts = 0;
    for _ in 0..18 {
        for (index, (body, root)) in bodies.iter_mut().enumerate() {
            *root = random.nudged(*root, 0.05);
            if index > 0 {
                world.set_root(*body, *root)?;
            }
            hash.add(world.probe(&Probe::ray(random.vector(2.0), root.position).by(*body))?);
            world.set_rate(*body, 1.0 + 0.3 * random.number())?;
            world.set_layer_turn(*body, 3, random.nudged(Pose::IDENTITY, 0.2).rotation, 0.1)?;
            if index % 4 == 0 {
                world.set_bone_poses(
                    *body,
                    &[(); 3].map(|()| [(); 10].map(|()| 0.6 + 0.1 * random.number() as f32)),
                )?;
            }
        }
        let axe = Collider::weapon(Capsule::new(Vec3::ZERO, Vec3::X * 0.4, 0.02)?).margin(0.05);
        world.launch(
            Projectile::new(axe, Pose::at(random.vector(1.0)), random.vector(9.0))
                .gravity(-Vec3::Y)
                .spin(random.vector(9.0)),
        )?;
        let end = world.time() + 0.03;
        while let Some(event) = world.next_event(end)? {
            hash.add(event);
            let Some(strike) = event.strike() else { continue };
            contacts += 1;
            match contacts % 5 {
                0 => world.hit_stop(strike.weapon.id, 0.04)?,
                1 => world.reject()?,
                _ => {}
            }
        }
    }
    hash.add(world.to_bytes()?);
    Ok(contacts)
}

fn queries(vector_path: VectorPath, hash: &mut Hash) -> Result<(), Error> {
    let (random, mut outcomes) = (&mut Random(11), Vec::new());
    let mut sweep = |i: usize| {
        let from = random.nudged(Pose::IDENTITY, 1.0);
        let to = if i % 3 == 1 { from } else { random.nudged(from, 0.9) };
        hash.add(interp::damp(from.rotation, to.rotation, 0.016, 0.1));
        Sweep::between(
            Capsule::new(random.vector(0.7), random.vector(0.7), 0.05)?,
            from,
            to,
            PATHS[i % 2],
        )
    };
    let sweeps = (0..100).map(&mut sweep).collect::<Result<Vec<_>, _>>()?;
    for weapon in &sweeps[..20] {
        Query::new().vector_path(vector_path).first_contacts(weapon, &sweeps[20..], &mut outcomes);
        hash.add(&outcomes);
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut report = String::new();
    for path in [VectorPath::Widest, VectorPath::Baseline, VectorPath::Scalar] {
        let mut hash = Hash(0xcbf2_9ce4_8422_2325);
        let [hits, blocks, clashes] = brawl(path, &mut hash)?;
        assert!(hits.min(blocks).min(clashes) > 20, "the scene is not busy");
        assert!(melee(path, &mut hash)? > 10, "the bodies are not busy");
        queries(path, &mut hash)?;
        writeln!(
            report,
            "fingerprint {:016x} on {}: {hits} hits, {blocks} blocks, {clashes} clashes",
            hash.0,
            path.name()
        )?;
    }
    // Bare wasm has no standard output, so its host finds the text in memory.
    print!("{}", report.leak());
    Ok(())
}
