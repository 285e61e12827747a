//! Shapes and guesses on real characters. With `--nocapture` it prints the figures of `docs/internals/guessing.md`.

use bladetrace::{Affine, Baked, Role};
use bladetrace_assets::Model;
use bladetrace_assets::character::{Character, Options};
use glam::DVec3;

use super::geometry::{Solid, Triangle, outside, scatter};
use super::shared::data;
use super::*;

/// Of the rigid meshes on one node, or on all, in metres at rest.
fn faces(model: &Model, node: Option<usize>) -> Vec<Triangle> {
    let (rest, unit) = (model.rest_pose(), model.metres_per_unit().unwrap());
    let meshes =
        model.rigid_meshes().iter().filter(|mesh| node.is_none_or(|node| mesh.node() == node));
    let own = meshes.flat_map(|mesh| {
        let place = rest[mesh.node()];
        let corner =
            move |at: u32| DVec3::from(place.transform_point(mesh.vertices()[at as usize])) * unit;
        mesh.triangles().iter().map(move |face| face.map(corner))
    });
    own.collect()
}

/// Holds a collider, at this place, to the targets for a mesh that is held at `grip`.
fn check_weapon(name: &str, shape: &bladetrace::Shape, place: Affine, mesh: &[Triangle]) {
    let (solid, random) = (Solid::new(shape, place), &mut fastrand::Rng::with_seed(1));
    let span = |axis: DVec3| {
        let along = || {
            mesh.as_flattened()
                .iter()
                .map(|&corner| (corner - DVec3::from(place.position)).dot(axis))
        };
        [along().fold(f64::MAX, f64::min), along().fold(f64::MIN, f64::max)]
    };
    let axes = place.axes.map(|axis| DVec3::from(axis).normalize());
    let axis = axes
        .into_iter()
        .max_by(|&a, &b| (span(a)[1] - span(a)[0]).total_cmp(&(span(b)[1] - span(b)[0])))
        .unwrap();
    let axis = if span(axis)[1] < -1.1 * span(axis)[0] { -axis } else { axis };
    let [low, high] = span(axis);
    let stand_out =
        solid.skin(random, 150).into_iter().map(|point| outside(mesh, point)).fold(0.0, f64::max)
            / (high - low);
    let mut far = scatter(mesh, random, 600);
    far.retain(|&point| (point - DVec3::from(place.position)).dot(axis) > low.midpoint(high));
    let covered = far.iter().filter(|&&point| solid.gap(point) < 1e-5 * (high - low)).count()
        as f64
        / far.len() as f64;
    let count =
        if let bladetrace::Shape::Compound(whole) = shape { whole.shapes().len() } else { 1 };
    println!(
        "{name}: {count} shapes, {:.1}% out, {:.1}% covered",
        100.0 * stand_out,
        100.0 * covered
    );
    assert!(count <= 8 && stand_out <= 0.05 && covered >= 0.95, "{name}");
}

#[test]
#[ignore = "needs ../shared"]
fn held_weapons_hug_their_meshes_and_shields_block() {
    for (file, shields) in [("kaykit/Knight.glb", 4), ("kaykit/Barbarian.glb", 1)] {
        let (baked, model) =
            (Desk::new().bake(&[&data(file), "--strict"]), Model::load(data(file)).unwrap());
        assert_eq!(
            baked.colliders().iter().filter(|own| own.role == Role::Blocker).count(),
            shields
        );
        for own in baked
            .colliders()
            .iter()
            .filter(|own| own.role == Role::Weapon && !own.name.ends_with("strike"))
        {
            let [mesh, bone] = [&own.name, &own.bone].map(|name| model.find_node(name).unwrap());
            check_weapon(
                &own.name,
                &own.shape,
                model.rest_pose()[bone],
                &faces(&model, Some(mesh)),
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn weapon_files_hug_their_meshes_and_only_the_double_axe_has_no_grip() {
    let desk = Desk::new();
    for file in [
        "kaykit/weapons/axe_2handed.fbx",
        "kaykit/weapons/staff.gltf",
        "kenney/weapon-spear.glb",
        "kenney/weapon-sword.glb",
        "quaternius/Sword.fbx",
        "quaternius/weapons/Axe_Double.fbx",
        "quaternius/weapons/Scythe.fbx",
        "quaternius/weapons/Spear.fbx",
    ] {
        // On a socket, a weapon keeps its file's axes.
        desk.write("socket.gltf", fighter().0.to_string().replace("Hand.R", "Socket"));
        let args = ["socket.gltf", "--bone", "Socket", "--weapon-file", &data(file)];
        let output = desk.start(&[&["bake", "-o", "out.baked"], &args[..]].concat());
        assert_eq!(
            String::from_utf8_lossy(&output.stderr).contains("its grip"),
            file.contains("Double"),
            "{file}"
        );
        let baked = Baked::from_bytes(&std::fs::read(desk.path("out.baked")).unwrap()).unwrap();
        check_weapon(
            file,
            &baked.colliders()[0].shape,
            Affine::IDENTITY,
            &faces(&Model::load(data(file)).unwrap(), None),
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn hurtboxes_hold_every_bone_between_two_parts_in_every_clip() {
    for file in [
        "kaykit/Knight.glb",
        "kaykit/Barbarian.glb",
        "mesh2motion/kaiju-animations.glb",
        "mesh2motion/human-addon-animations.glb",
        "quaternius/KnightCharacter.glb",
        "quaternius/monsters/Crab.fbx",
        "quaternius/monsters/Trex.fbx",
        "robot/RobotExpressive.glb",
        "cmu/02_09.bvh",
    ] {
        let character = Character::load(&Options::new(data(file))).unwrap();
        let (model, limbs) = (character.model(), character.limbs());
        let size = character.size() / character.scale();
        let times = |clip: &bladetrace_assets::Clip| {
            [0.13, 0.41, 0.77].map(|share| model.pose(clip, share * clip.duration()))
        };
        let (mut widest, mut bare, mut count) = (0.0_f64, 0, 0);
        for pose in model.clips().iter().flat_map(times).chain([model.rest_pose()]) {
            let solids = limbs.iter().flat_map(|limb| {
                limb.capsules().map(|own| Solid::new(&own.into(), pose[limb.node]))
            });
            let solids: Vec<_> = solids.collect();
            let gap =
                |point: DVec3| solids.iter().map(|solid| solid.gap(point)).fold(f64::MAX, f64::min);
            for limb in limbs {
                let above = std::iter::successors(model.nodes()[limb.node].parent(), |&node| {
                    model.nodes()[node].parent()
                });
                // The topmost part's joint may be anywhere, such as on the floor.
                let mut above = above.filter(|&node| limbs.iter().any(|own| own.node == node));
                let (Some(holder), Some(_)) = (above.next(), above.next()) else { continue };
                let [from, to] = [holder, limb.node].map(|node| DVec3::from(pose[node].position));
                widest = (0..=4)
                    .map(|step| gap(from.lerp(to, f64::from(step) / 4.0)))
                    .fold(widest, f64::max);
            }
            for skin in model.skinned_meshes() {
                let points = skin.posed(&pose);
                let sampled = points
                    .iter()
                    .skip(count as usize % 211)
                    .step_by(211)
                    .map(|&point| gap(point.into()) > 0.02 * size);
                sampled.for_each(|is_bare| (bare, count) = (bare + u32::from(is_bare), count + 1));
            }
        }
        let posed = 100.0 - 100.0 * f64::from(bare) / f64::from(count);
        let at_rest = character.coverage().map_or(f64::NAN, |share| 100.0 * share);
        let capsules: usize = limbs.iter().map(|limb| limb.capsules().count()).sum();
        println!(
            "{file}: {} parts, {capsules} capsules, {at_rest:.1}% at rest, {posed:.1}% posed, gap {widest:.4}",
            limbs.len()
        );
        assert!(widest < 1e-3 * size && (count == 0 || posed > 85.0), "{file}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_chop_through_the_kaijus_tail_lands() {
    let baked = Desk::new().bake(&[&data("mesh2motion/kaiju-animations.glb")]);
    let skeleton = baked.skeleton();
    let tail =
        ["Tail_Base", "Tail_Mid", "Tail_Mid.001", "Tail_Mid.002", "Tail_Mid.003", "Tail_Tip"];
    let joints = tail.map(|name| skeleton.rest_pose()[skeleton.find(name).unwrap()].position);
    for (bone, step) in joints.windows(2).flat_map(|bone| (0..20).map(move |step| (bone, step))) {
        let at = bone[0] + (bone[1] - bone[0]) * (f64::from(step) / 20.0);
        let mut world = bladetrace::World::new();
        world.spawn(baked.body(1).unwrap()).unwrap();
        let blade = bladetrace::Capsule::new([-0.5, 0.0, 0.0], [0.5, 0.0, 0.0], 0.0).unwrap();
        let blade = world.add(bladetrace::Collider::weapon(blade));
        world.teleport(blade, bladetrace::Pose::at(at + bladetrace::Vec3::Y)).unwrap();
        world.set_pose(blade, bladetrace::Pose::at(at)).unwrap();
        world.swing(blade, bladetrace::Swing::lasting(0.1)).unwrap();
        assert!(world.step(0.1).unwrap().iter().any(|event| event.strike().is_some()), "{at:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_part_that_strikes_and_its_window_are_found_with_no_flags() {
    // Each window holds the first time, and not the second, which is in a wind-up or a return.
    for (file, attacks) in [
        (
            "mesh2motion/human-addon-animations.glb",
            &[("hand_l strike", 0.3, 0.12), ("hand_r strike", 0.25, 0.6)][..],
        ),
        (
            "mesh2motion/kaiju-animations.glb",
            &[("Hand_R strike", 0.6, 0.3), ("Tail_Mid.001 strike", 1.2, 0.2)],
        ),
        (
            "quaternius/monsters/Crab.fbx",
            &[("Head strike", 0.2, 0.38), ("Mouth strike", 0.3, 0.38)],
        ),
        ("quaternius/monsters/Trex.fbx", &[("Head strike", 0.45, 0.15)]),
        ("quaternius/KnightCharacter.fbx", &[("blade", 0.3, 0.1), ("blade", 0.5, 0.25)]),
    ] {
        let report = Desk::new().inspect(&[&data(file)]);
        assert_eq!(list(&report["attacks"]).len(), attacks.len(), "{file}");
        for (attack, (weapon, inside, outside)) in list(&report["attacks"]).iter().zip(attacks) {
            let holds = |time| {
                edges(&attack["windows"]).chunks(2).any(|edges| (edges[0]..edges[1]).contains(time))
            };
            assert!(attack["weapon"] == *weapon && holds(inside) && !holds(outside), "{attack}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_knight_plays_separate_clips_as_their_own_file_does() {
    let (desk, clips) = (Desk::new(), data("kaykit/animations/Med_CombatMelee.glb"));
    let baked = desk.bake(&[&data("kaykit/Knight.glb"), &data("kaykit/animations"), "--strict"]);
    let (source, skeleton) = (Model::load(clips).unwrap(), baked.skeleton());
    assert_eq!(baked.clips().len(), 30);
    // It levels its long sword four times as fast as it thrusts.
    let stab = baked.animation("Rig_Medium|Melee_2H_Attack_Stab").unwrap();
    assert_eq!(Vec::from_iter(stab.windows().map(|own| own.1.contains(&0.42))), [true]);
    for clip in source.clips().iter().filter(|clip| baked.clip(clip.name()).is_some()) {
        let (own, slot) =
            (baked.animation(clip.name()).unwrap(), source.find_node("handslot.r").unwrap());
        assert_eq!(own.windows().next().unwrap().0 == "2H_Sword", clip.name().contains("2H"));
        for time in (0..50).map(|step| f64::from(step) / 50.0 * clip.duration()) {
            let tips = [
                own.sample(skeleton.find("handslot.r").unwrap(), time).unwrap(),
                source.pose(clip, time)[slot],
            ];
            let [ours, theirs] = tips.map(|bone| bone.transform_point([0.0, 1.5, 0.0]));
            assert!((ours - theirs).length() < 1e-4, "{} at {time}", clip.name());
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn valid_gltf_that_was_once_misread_gives_the_right_sword() {
    for (file, speed) in [
        ("plain.gltf", 10.5),
        ("unused-vertices.gltf", 10.5),
        ("weapon-with-its-own-keys.gltf", 17.5),
        ("second-scene.gltf", 10.5),
        ("unknown-chunk.glb", 10.5),
    ] {
        let report = Desk::new().inspect(&[&data(&format!("../cases/files/{file}"))]);
        assert_eq!(each(&report["attacks"], "weapon"), ["Sword"], "{file}");
        assert_near(&[number(&report["attacks"][0]["peak_speed"])], &[speed], 0.1);
        let sides = list(&report["weapons"][0]["shapes"][0]["half_extents"]);
        assert_near(&Vec::from_iter(sides.iter().map(number)), &[0.02, 0.46, 0.02], 1e-4);
    }
}
