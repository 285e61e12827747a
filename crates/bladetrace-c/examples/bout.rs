//! Plays a bout of bodies with the Rust library, and prints the bits of all that comes back. The
//! programs in `tests` make the same calls, and must print the same.
//!
//! A line is a struct's bytes as C lays them out, less its size, or the hash of a saved world.

use bladetrace::*;

macro_rules! show {
    ($($number:expr),+ $(; $($vectors:expr),+ $(; $($more:expr),+)?)?) => {{
        let mut bytes = Vec::new();
        $(bytes.extend($number.to_le_bytes());)+
        $($(bytes.extend($vectors.iter().flat_map(|number| number.to_le_bytes()));)+
        $($(bytes.extend($more.to_le_bytes());)+)?)?
        bytes.iter().for_each(|byte| print!("{byte:02x}"));
    }};
}

macro_rules! line {
    ($($numbers:tt)+) => {{
        show!($($numbers)+);
        println!();
    }};
}

fn hash(bytes: &[u8]) {
    line!(bytes.iter().fold(0_u64, |sum, &byte| sum.wrapping_mul(31).wrapping_add(byte.into())));
}

fn pose(transform: Affine) {
    let Pose { position: Vec3 { x, y, z }, rotation, scale } = transform.to_pose();
    line!(x, y, z; rotation.to_array(), scale.to_array());
}

fn party(party: Party) -> [u64; 3] {
    [party.id.to_bits(), party.owner.unwrap_or(u64::MAX), party.user]
}

fn event(event: &Event) {
    let (kind, reason): (u32, u32) = match event {
        Event::Hit(_) => (1, 0),
        Event::Blocked(_) => (2, 0),
        Event::SwingStarted(_) => (4, 0),
        Event::SwingEnded(_, EndReason::Finished) => (5, 1),
        Event::SwingEnded(_, EndReason::Cancelled) => (5, 5),
        Event::ClipEnded(_) => (7, 0),
        other => panic!("this bout has no {other:?}"),
    };
    show!(kind, event.time());
    let nobody = [0, u64::MAX, 0];
    match (event, event.strike()) {
        (_, Some(strike @ Strike { contact: c, .. })) => {
            show!(strike.swing.to_bits(), strike.swing_user; party(strike.weapon), party(strike.target));
            let vectors = [c.point, c.normal, c.relative_velocity].map(|v| v.to_array());
            let numbers = [c.closing_speed, c.along, c.depth];
            show!(vectors[0][0]; vectors.as_flattened()[1..], numbers; u64::from(c.started_inside));
            let locals = [strike.local_point, strike.local_velocity].map(|v| v.to_array());
            let triangle = c.triangle.unwrap_or(u32::MAX);
            return line!(0_u128; locals.as_flattened(); triangle, c.weapon_shape, c.target_shape);
        }
        (Event::SwingStarted(at) | Event::SwingEnded(at, _), _) => {
            show!(at.swing.to_bits(), at.swing_user; party(at.weapon), nobody, [0_u64; 13]; reason, 0_u32, 0_u64);
        }
        (Event::ClipEnded(end), _) => {
            show!(0_u64, end.user; [0, end.owner, 0], nobody, [0_u64; 13]; reason, end.slot, end.body.to_bits());
        }
        _ => unreachable!(),
    }
    line!(0_u128, 0_u128, 0_u128, u32::MAX, 0_u32);
}

fn character() -> Result<Baked, Error> {
    let whole = Skeleton::new([
        Bone::new("hips", None, Pose::at([0.0, 1.0, 0.0])),
        Bone::new("tail", 0, Pose::IDENTITY),
        Bone::new("arm", 0, Pose::at([0.0, 0.4, 0.0])).scale_inheritance(ScaleInheritance::PerAxis),
    ])?;
    let skeleton = whole.pruned([2])?.scaled(1.25)?;
    let (times, turns) = ([0.0, 0.5], [[0.0, -0.8, 0.0, 1.0], [0.0, 0.8, 0.0, 1.0]]);
    let places = [[0.0, 1.0, 0.0], [0.1, 1.05, 0.2]];
    let sizes = [[0.0; 3], [1.0; 3], [0.1; 3], [0.2; 3], [1.0, 1.1, 1.0], [0.0; 3]];
    let cut = [Channel::rotation(2, Interpolation::Linear, times, turns)?];
    let cut = Clip::new(&whole, 0.5, cut)?.window("axe", 0.1..0.4)?.for_skeleton(&skeleton)?;
    let walk = Channel::translation(0, Interpolation::Step, times, places)?;
    let run =
        Clip::new(&skeleton, 0.8, [walk, Channel::scale(0, Interpolation::Cubic, times, sizes)?])?;
    let parry = run.without_root_motion("hips", None)?.window("shield", 0.0..0.3)?;
    let run = run.without_root_motion("hips", Some(Vec3::Y))?;

    let haft = Capsule::new([0.0, 0.0, 0.3], [0.0, 0.0, 0.8], 0.02)?;
    let head =
        Hull::new([[0.0, 0.0, 0.7], [0.1, 0.1, 1.2], [0.1, -0.1, 1.2], [-0.1, 0.0, 1.1]], 0.01)?;
    let axe = Compound::new([Shape::from(haft), head.into()])?;
    let mut axe = BakedCollider::new("axe", "arm", Role::Weapon, axe);
    let mut shield = BakedCollider::new("shield", "arm", Role::Blocker, haft);
    (axe.stopped_by, shield.priority) = (StoppedBy::OwnedBlockers, -2);
    let mut baked = Baked::with_skeleton(0.001, &skeleton, [axe, shield])?;
    for (name, clip) in [("cut", &cut), ("run", &run), ("parry", &parry)] {
        baked.add_animation(name, clip)?;
    }
    let rules = Swing::lasting(0.0).max_hits(3).rehit(0.7).settle(0.02);
    baked.set_rules("cut", &rules.through_blockers(true).through_clashes(true))?;
    hash(&baked.to_bytes()?);
    Ok(baked)
}

/// The other languages hold these in five kinds of array.
fn set_bones(world: &mut World, body: BodyId, frame: u8) -> Result<(), Error> {
    let x = f32::from(frame) / 256.0;
    let poses =
        |y| [[x, 1.25, 0., 0., x, 0., 1., 1., 1., 1.], [0., 1.75, x, 0., 0., x, 1., 1., y, 1.]];
    let matrix = |y| [1., 0., 0., 0., x, 1., 0., 0., 0., 0., 1., 0., x, y, 0., 1.];
    match frame % 5 {
        0 | 1 => world.set_bone_poses(body, &poses(1.5)),
        2 => world.set_local_bone_poses(body, &poses(1.0)),
        _ => world.set_bone_matrices(body, &[matrix(1.25), matrix(1.75)]),
    }
}

fn look_back(world: &World, hit: &Strike, red: BodyId) -> Result<(), Error> {
    let (time, swing) = (hit.contact.time, world.swings().next().expect("a live swing"));
    let times = [swing.times().start, swing.times().end, swing.view_delay()];
    line!(swing.hits(), swing.id().to_bits(), swing.rules().get_user(); party(swing.weapon()), times);
    swing.spent_owners().for_each(|owner| line!(owner));
    swing.spent_colliders().for_each(|id| line!(id.to_bits()));
    let then = world.recall(hit.target.id, time, Some(hit.swing))?;
    pose(then.transform);
    line!(then.delay);
    let [weapon, target] = world.closest_points(hit.swing, hit.target.id, time)?;
    line!(weapon.x, weapon.y, weapon.z; target.to_array());
    world
        .recall_layers(red, time)?
        .iter()
        .for_each(|&(slot, weight)| line!(u64::from(slot), weight));
    Ok(())
}

fn bout(baked: &Baked) -> Result<(), Error> {
    let (run, parry) = (baked.animation("run")?, baked.animation("parry")?);
    let skeleton = baked.skeleton();
    pose(skeleton.rest_pose()[skeleton.find("arm")?]);
    pose(run.sample(1, 0.3)?);

    let mut world = World::builder().history(0.5).record(5.0).build()?;
    let (ball, pea) = (Sphere::new([0.0; 3], 0.6)?, Sphere::new([0.0; 3], 0.5)?);
    let red = baked.body(1)?.equip(["axe"]).team(7).mix(Mix::Nlerp).path(Path::Linear);
    let red = world.spawn(red)?;
    let blue = Body::new(skeleton, 2).with("hips", Collider::hurtbox(ball).name("trunk"));
    let blue = world.spawn(blue.at(Pose::at([0.0, 0.0, 1.5])))?;
    let head = world.attach(
        blue,
        "arm",
        Collider::hurtbox(pea).name("head").priority(2).present_state(true),
    )?;
    world.attach(blue, "arm", Collider::blocker(pea).name("shield").dormant(true))?;
    let corners = [[9.0, 0.0, 0.0], [-0.5, 0.0, 0.9], [-0.5, 4.0, 0.9], [-0.3, 2.0, 0.6]];
    let fence = Mesh::new(corners, [[0, 0, 0], [1, 2, 3]])?;
    let fence = world.add(Collider::blocker(fence).owner(9));

    let rules = baked.clip("cut").expect("a clip").rules().clone().user(5).view_frame(fence);
    let cut = baked.layer("cut")?.rules(rules).mask("arm", 0.9).fade_in(0.1).speed(1.25);
    let (nod, shake) = (Quat::from([0.02, 0.0, 0.0, 1.0]), Quat::from([0.0, 0.03, 0.0, 1.0]));
    world.play_on(red, 0, Layer::blend([(run, 0.3), (parry, 0.7)]).looped(true).windows(false))?;
    world.play_on(red, 1, cut.clone().at(0.05).looped(true))?;
    world.play_on(red, 2, Layer::turn("hips", nod).weight(0.5))?;
    world.play_on(red, 3, Layer::turning("arm", [(0.0, nod), (1.0, shake)]))?;
    let flinch = Layer::new(parry).additive(true).start(0.1).clip_start(0.2).fade_out(0.1);
    world.play_on(blue, 4, flinch.weights([(0.0, 1.0), (1.0, 0.5)]))?;
    world.set_view_delay(red, 0.03)?;
    let forecast = world.forecast(red, 1, cut, 1.0)?;
    forecast.iter().for_each(event);

    let (mut hits, mut kinds) = (0, std::collections::HashSet::new());
    for frame in 1..=40 {
        world.set_root(red, Pose::at([0.0, 0.0, f64::from(frame) / 512.0]))?;
        set_bones(&mut world, blue, frame)?;
        while let Some(next) = world.next_event(f64::from(frame) / 16.0)? {
            event(&next);
            kinds.insert(std::mem::discriminant(&next));
            let Event::Hit(hit) = next else { continue };
            hits += 1;
            match hits {
                1 => world.reject()?,
                2 => world.hit_stop(hit.weapon.id, 0.06)?,
                3 => {
                    world.set_swing_delay(hit.swing, 0.01)?;
                    world.set_swing_end(hit.swing, world.time() + 0.01)?;
                    world.change(head, world.collider(head)?.clone().shape(ball))?;
                    world.change(head, world.collider(head)?.clone().user(8))?;
                    world.set_side(blue, 3, 4)?;
                    world.set_rate(red, 0.9)?;
                    world.set_layer_weight(red, 2, 0.8, 0.3)?;
                    world.set_layer_turn(red, 2, shake, 0.2)?;
                    world.set_layer_shares(red, 0, &[0.6, 0.4], 0.1)?;
                    world.set_layer_speed(red, 1, 1.1)?;
                    world.set_layer_time(red, 0, 0.4)?;
                    world.set_enabled_at(head, 1.9, false)?;
                }
                4 => {
                    look_back(&world, &hit, red)?;
                    world.set_body_enabled_at(blue, 2.3, false)?;
                }
                _ => world.set_body_enabled(blue, false)?,
            }
        }
    }
    assert!(hits == 5 && kinds.len() == 5 && !forecast.is_empty(), "the bout misses a case");

    let axe = world.find_collider(red, "axe")?;
    let window = world.next_window(axe)?.expect("a loop has windows");
    line!(window.start, window.end);
    line!(
        world.rate(red)?,
        world.layer_speed(red, 1)?,
        world.layer_time(red, 0)?,
        world.tolerance()
    );
    pose(world.bone_at(blue, 1, 2.45)?);
    world.bodies().for_each(|body| line!(body.to_bits()));
    world.colliders_of(blue)?.for_each(|id| line!(id.to_bits()));
    hash(&world.to_bytes()?);

    let motion = Motion::new([Key::new(0.0, Pose::at([1.0, 2.0, 3.0]))], Path::Linear)?;
    let track = Track::baker(10.0).bake(1.0, |_| Pose::IDENTITY)?;
    let arrow = world.add(Collider::weapon(pea));
    world.play(arrow, &Playback::new(&track).speed(0.5))?;
    world.set_clip_time(arrow, 0.25)?;
    line!(world.speed(arrow)?);
    world.play_on(red, 1, Layer::empty())?;
    world.set_body_motion(red, &motion)?;
    world.clear_bone_poses(blue)?;
    world.teleport_body(blue, Pose::at([4.0, 5.0, 6.0]))?;
    world.shift_origin([1.0, 0.5, 0.25])?;
    world.step(0.1)?.iter().for_each(event);
    hash(&world.to_bytes()?);
    world.despawn(blue)?;
    let shared =
        SharedAssets::new().skeleton(skeleton).clip(parry).baked(baked).track(&track).shape(pea);
    let bytes = world.to_bytes_without(&shared)?;
    hash(&bytes);
    hash(&World::from_bytes_with(&bytes, &shared)?.to_bytes()?);
    Ok(())
}

/// Two real knights, one of whom chops over running legs. A rollback undoes the other's death.
fn knights(knight: &Baked) -> Result<(), Error> {
    let mut world = World::new();
    let red = world.spawn(knight.body(1)?.equip(["1H_Sword"]))?;
    let blue = world.spawn(knight.body(2)?.equip([""; 0]).at(Pose::at([0.0, 0.0, 1.3])))?;
    world.play_on(red, 0, knight.layer("Running_A")?.looped(true))?;
    world.play_on(red, 1, knight.layer("1H_Melee_Attack_Chop")?.mask("spine", 1.0).fade_in(0.2))?;
    let mut snapshot = world.clone();
    world.step_to(0.1)?;
    snapshot.clone_from(&world);
    world.despawn(blue)?;
    world.step_to(1.0)?;
    world.clone_from(&snapshot);
    world.step_to(2.0)?.iter().for_each(event);
    hash(&world.to_bytes()?);
    assert!(world.events().iter().any(|event| matches!(event, Event::Hit(_))));
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("give the path of a baked KayKit knight")?;
    bout(&character()?)?;
    Ok(knights(&Baked::from_bytes(&std::fs::read(path)?)?)?)
}
