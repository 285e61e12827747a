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
    place(transform.to_pose());
}

fn place(Pose { position: Vec3 { x, y, z }, rotation, scale }: Pose) {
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
        Event::SwingEnded(_, EndReason::Blocked) => (5, 2),
        Event::SwingEnded(_, EndReason::MaxHits) => (5, 4),
        Event::SwingEnded(_, EndReason::Cancelled) => (5, 5),
        Event::ClipEnded(_) => (7, 0),
        Event::Notify(_) => (8, 0),
        Event::NotifyBegan(_) => (9, 0),
        Event::NotifyEnded(_) => (10, 0),
        Event::Timeout(_) => (11, 0),
        other => panic!("this bout has no {other:?}"),
    };
    show!(kind, event.time());
    let (nobody, mut name, mut key) = ([0, u64::MAX, 0], [0; 40], 0);
    match (event, event.strike()) {
        (_, Some(strike @ Strike { contact: c, .. })) => {
            show!(strike.swing.to_bits(), strike.swing_user; party(strike.weapon), party(strike.target));
            let vectors = [c.point, c.normal, c.relative_velocity].map(|v| v.to_array());
            let numbers = [c.closing_speed, c.along, c.depth];
            show!(vectors[0][0]; vectors.as_flattened()[1..], numbers; u64::from(c.started_inside));
            let locals = [strike.local_point, strike.local_velocity].map(|v| v.to_array());
            let triangle = c.triangle.unwrap_or(u32::MAX);
            show!(0_u128; locals.as_flattened(); triangle, c.weapon_shape, c.target_shape);
            return line!(0_u128, 0_u128, 0_u128, u64::from(strike.is_parry));
        }
        (Event::SwingStarted(at) | Event::SwingEnded(at, _), _) => {
            show!(at.swing.to_bits(), at.swing_user; party(at.weapon), nobody, [0_u64; 13]; reason, 0_u32, 0_u64);
        }
        (Event::ClipEnded(end), _) => {
            show!(0_u64, end.user; [0, end.owner, 0], nobody, [0_u64; 13]; reason, end.slot, end.body.to_bits());
        }
        (Event::Notify(at) | Event::NotifyBegan(at) | Event::NotifyEnded(at), _) => {
            show!(0_u64, at.user; [0, at.owner, 0], nobody, [0_u64; 13]; reason, at.slot, at.body.to_bits());
            name = padded(at.name);
        }
        (Event::Timeout(at), _) => {
            show!(0_u128; nobody, nobody, [0_u64; 14]; at.body.map_or(0, BodyId::to_bits));
            key = at.key;
        }
        _ => unreachable!(),
    }
    line!(0_u128, 0_u128, 0_u128, u32::MAX, 0_u32; name; key, 0_u64);
}

fn padded(name: Name) -> [u8; 40] {
    std::array::from_fn(|index| name.as_str().as_bytes().get(index).copied().unwrap_or(0))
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
    (shield.dormant, shield.group, shield.margin) = (true, 3, 0.02);
    let mut baked = Baked::with_skeleton(0.001, &skeleton, [axe, shield])?;
    for (name, clip) in [("cut", &cut), ("run", &run), ("parry", &parry)] {
        baked.add_animation(name, clip)?;
    }
    let rules = Swing::lasting(0.0).max_hits(3).rehit(0.7).settle(0.02);
    baked.set_rules("cut", &rules.through_blockers(true).through_clashes(true))?;
    baked.set_rules("parry", &Swing::lasting(0.0).margin(0.01).min_speed(2.0).per_entry(true))?;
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

/// What a game makes of its own data: a socket, a bone more, root motion, notifies and a graph.
fn props(baked: &Baked) -> Result<(), Error> {
    let bones =
        [Bone::new("post", None, Pose::IDENTITY), Bone::new("flag", 0, Pose::at([0.0, 1.0, 0.0]))];
    let grip = Pose::at([0.0, 0.1, 0.0]);
    let bare = Skeleton::new([bones[0].clone()])?.with_socket("post", grip)?;
    let grown = Skeleton::new(bones)?.with_socket("post", grip)?;
    let places = [[0.0, 1.0, 0.0], [0.1, 1.05, 0.2]];
    let walk = [Channel::translation(0, Interpolation::Linear, [0.0, 0.5], places)?];
    let changes = Clip::of_changes(&grown, 0.5, walk.clone())?;
    let drift = Clip::new(&grown, 0.5, walk)?.with_root_motion("post", Some(Vec3::Y))?;
    let drift = drift.notify("café", 0.1)?.notify_span("open", 0.2..0.4)?;
    place(drift.root_motion(0.3).expect("root motion"));

    let mut world = World::builder().record(5.0).build()?;
    let post = world.spawn(Body::new(&bare, 3))?;
    let club = Collider::weapon(Sphere::new([0.0; 3], 0.5)?).margin(0.1).group(2);
    let club = world.equip(post, "post", [club])?.expect("an item");
    world.grow(post, &grown)?;
    let nodes = [GraphNode::blend(0, 1.0), GraphNode::filled(1, 0.5), GraphNode::sum(2, 0.25)];
    let armed = Layer::new(&drift).window(club, Swing::during(0.15..0.35).user(4));
    world.play_on(post, 0, armed.clone())?;
    world.play_on(post, 0, armed.continues(true))?;
    world.play_on(post, 1, Layer::new(&changes).in_graph(nodes))?;
    world.play_on(post, 2, Layer::new(&changes).additive_from_rest())?;
    world.play_on(post, 3, Layer::turn("flag", [0.02, 0.0, 0.0, 1.0]).in_body_space(true))?;
    let other = world.spawn(baked.body(4)?.at(Pose::at([9.0, 0.0, 0.0])))?;
    world.play_on(other, 0, baked.layer("parry")?.rules(Rules::new().user(6).view_delay(0.0)))?;
    world.play_on(other, 1, baked.layer("parry")?)?;
    place(world.root_motion(post, 0.3)?);
    world.step_to(0.3)?.iter().for_each(event);
    place(world.root(post)?);
    let open = Vec::from_iter(world.open_notifies(post)?.flat_map(padded));
    line!(open[0]; open[1..]);
    world.equip(post, "post", [])?;
    hash(&world.to_bytes()?);
    Ok(())
}

/// Asks in each way what is in front of the red squire.
fn probes(world: &World, red: BodyId, blue: BodyId) -> Result<(), Error> {
    let (from, to) = (Pose::at([0.0, 1.2, 0.0]), [0.0, 1.2, 3.0]);
    let (ball, head) = (Sphere::new([0.0; 3], 0.2)?, world.find_collider(blue, "head")?);
    let ray = Probe::ray(from.position, to).by(red).through_blockers(true).view_delay(0.1);
    let cast = Probe::cast(ball, from, to).owner(1).team(5).layers(3).meets(6).max_hits(1);
    let area =
        Probe::overlap(ball, from).line_from([0.0, 1.2, -1.0]).view_frame(head).ignored([head]);
    for probe in [&ray, &cast.stopped_by(StoppedBy::Nothing), &area] {
        let touches = world.probe(probe)?;
        assert!(!touches.is_empty(), "{probe:?} meets nothing");
        for touch in touches {
            let vectors = [touch.point, touch.normal, touch.local_point].map(|v| v.to_array());
            show!(if touch.role == Role::Blocker { 2_u32 } else { 0 }; party(touch.target); touch.distance);
            let ends = [
                touch.triangle.unwrap_or(u32::MAX),
                touch.target_shape.into(),
                touch.is_parry.into(),
                0,
            ];
            line!(vectors[0][0]; vectors.as_flattened()[1..], ends);
        }
    }
    let Explanation::Missed { distance, .. } = world.explain_probe(&ray, 0.5, head)? else {
        panic!("the ray passes below the head");
    };
    line!(distance);
    Ok(())
}

/// The red squire follows an engine that chops over still legs.
fn follow(world: &mut World, red: BodyId, squire: &Baked) -> Result<(), Error> {
    let (run, chop) = (squire.layer("Run")?.looped(true), squire.layer("Chop")?.mask("spine", 1.0));
    let (mut follower, mut time) = (Follower::new(red), 0.0);
    for frame in 1..=6 {
        let (end, from) = (1.0 + f64::from(frame) / 8.0, time);
        time += 1.25 * follower.seconds(world, end)?;
        let arms =
            Report::new(2, &chop, time).from(from).speed(1.25).weights(&[(0.0, 0.9), (0.1, 0.895)]);
        let legs = Report::new(1, &run, 0.25).speed(0.0).weight(0.75);
        let jumps =
            follower.report(world, end, &[legs, arms.restarted(frame == 2).leaving(frame > 3)])?;
        line!(time, f64::from(jumps));
        world.step_to(end)?.iter().for_each(event);
    }
    follower.seconds(world, 2.0)?;
    line!(follower.clone().rewind(world)?);
    Ok(())
}

/// One squire's axe is parried. A rollback undoes the other's death, and then things fly.
fn squires(squire: &Baked, axe: &Baked) -> Result<(), Error> {
    let mut world = World::builder().history(0.5).record(5.0).build()?;
    let red = world.spawn(squire.body(1)?.present_state(true))?;
    let facing = Pose::new([0.0, 0.0, 1.2], [0.0, 1.0, 0.0, 0.0]);
    let blue = world.spawn(squire.body(2)?.equip(["Shield"]).at(facing))?;
    let held = world.equip(red, "socket.r", axe.item())?.expect("an item");
    world.play_on(red, 0, squire.layer("Slash")?)?;
    world.play_on(blue, 0, squire.layer("Block")?.at(0.15))?;
    world.set_timer(red, 7, 0.3)?;
    world.set_timer(None, 8, 0.4)?;
    world.set_timer(None, 9, 0.5)?;
    world.set_timer(None, 9, None)?;
    let mut snapshot = world.clone();
    world.step_to(0.1)?;
    snapshot.clone_from(&world);
    world.despawn(blue)?;
    world.step_to(1.0)?;
    world.clone_from(&snapshot);
    world.step_to(1.0)?.iter().for_each(event);
    assert!(world.events().iter().filter_map(Event::strike).any(|strike| strike.is_parry));
    probes(&world, red, blue)?;
    follow(&mut world, red, squire)?;

    let stone = Collider::weapon(Sphere::new([0.0; 3], 0.1)?).user(11);
    let stone = Projectile::new(stone, Pose::at([0.0, 1.3, 4.0]), [0.0, 0.0, -20.0]);
    line!(world.launch(stone.gravity([0.0, -9.0, 0.0]).at(1.8).by(red))?.to_bits());
    let thrown = Projectile::thrown(held, [0.0, 0.0, -9.0]).spin([7.0, 0.0, 0.0]).lifetime(0.3);
    world.launch(thrown.rules(Rules::new().max_hits(None).user(12)))?;
    world.step_to(2.5)?.iter().for_each(event);
    assert!(world.events().iter().any(|event| matches!(event, Event::Hit(_))));
    hash(&world.to_bytes()?);
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let load = |index| -> Result<Baked, Box<dyn std::error::Error>> {
        let path =
            std::env::args().nth(index).ok_or("give the paths of squire.baked and axe.baked")?;
        Ok(Baked::from_bytes(&std::fs::read(path)?)?)
    };
    let character = character()?;
    props(&character)?;
    bout(&character)?;
    Ok(squires(&load(1)?, &load(2)?)?)
}
