//! Real characters, from the `shared` folder beside the checkout.

use std::path::Path;

use bladetrace::Affine;

use super::geometry::Solid;
use super::*;

pub fn data(file: &str) -> String {
    format!("{}/../../../shared/data/{file}", env!("CARGO_MANIFEST_DIR"))
}

fn models_in(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let is_model = |path: &PathBuf| {
        path.extension().is_some_and(|end| ["gltf", "glb", "fbx", "bvh"].iter().any(|e| end == *e))
    };
    let found = entries.flat_map(|path| if path.is_dir() { models_in(&path) } else { vec![path] });
    found.filter(is_model).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn every_file_can_be_inspected() {
    let (desk, files) = (Desk::new(), models_in(Path::new(&data(""))));
    let mut still = 0;
    for file in &files {
        let text = desk.run(&["inspect", file.to_str().unwrap()]);
        let says_so = text.contains("the file has no animation");
        assert_eq!(says_so, !text.contains("\nClips ("), "{}", file.display());
        still += usize::from(says_so);
    }
    assert!(files.len() > 100 && still > 10, "{still} of {}", files.len());
}

#[test]
#[ignore = "needs ../shared"]
fn the_knight_needs_no_flags_even_when_compressed() {
    let desk = Desk::new();
    for file in ["kaykit/Knight.glb", "gltfpack/Knight.meshopt.glb"] {
        let report = desk.inspect(&[&data(file)]);
        let weapons =
            ["1H_Sword", "2H_Sword", "1H_Sword_Offhand", "foot.r strike", "hand.r strike"];
        assert_eq!(each(&report["weapons"], "name"), weapons);
        // Fifteen clips, of which three swing both swords.
        assert_eq!(list(&report["attacks"]).len(), 18);
        for attack in list(&report["attacks"]) {
            let (clip, windows) = (text(&attack["clip"]), edges(&attack["windows"]));
            assert!(clip.contains("_Melee_Attack_") && attack["jumps"] == json!([]), "{attack}");
            assert_eq!(attack["weapon"] == "2H_Sword", clip.starts_with("2H"), "{attack}");
            assert_eq!(windows.len(), 2, "{attack}");
            // Every stab thrusts at this time, though the two-handed one winds up faster.
            assert!(
                !clip.ends_with("Stab") || (windows[0]..windows[1]).contains(&0.38),
                "{attack}"
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn other_rigs_are_understood() {
    let desk = Desk::new();
    for (file, bone) in [
        ("kaykit/Barbarian.glb", "handslot.r"),
        ("quaternius/KnightCharacter.glb", "Palm.R"),
        ("quaternius/KnightCharacter.fbx", "Palm.R"),
        ("quaternius-ual/AnimationLibrary_Godot_Standard.gltf", "DEF-hand.R"),
        ("kenney/character-soldier.glb", "arm-right"),
        ("robot/RobotExpressive.glb", "Palm3.R"),
        ("cmu/02_08.bvh", "RightHand"),
    ] {
        let baked = desk.bake(&[&data(file)]);
        assert_eq!(baked.colliders()[0].bone, bone, "{file}");
        for clip in baked.clips() {
            assert!(clip.animation().windows().next().is_some(), "{}", clip.name());
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_cmu_t_pose_is_in_no_window() {
    for file in ["cmu/02_08.bvh", "cmu/02_09.bvh", "cmu/124_07.bvh"] {
        let report = Desk::new().inspect(&[&data(file)]);
        assert_eq!(report["scale"], 0.056444);
        assert_near(&edges(&report["attacks"][0]["jumps"])[..2], &[0.0, 1.0 / 120.0], 1e-6);
        assert!(edges(&report["attacks"][0]["windows"])[0] > 1.0, "{file}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_weapon_track_takes_at_most_16_kib_a_second() {
    for file in ["kaykit/Knight.glb", "cmu/02_08.bvh", "cmu/02_09.bvh", "cmu/124_07.bvh"] {
        let baked = Desk::new().bake(&[&data(file), "--no-hurtboxes"]);
        let weapon = &baked.colliders()[0];
        let bone = baked.skeleton().find(&weapon.bone).unwrap();
        let rate = |clip: &bladetrace::BakedClip| {
            let track =
                clip.animation().track(bone, bladetrace::Track::baker(weapon.shape.reach()));
            track.unwrap().to_bytes().len() as f64 / 1024.0 / clip.duration()
        };
        let rates: Vec<_> = baked.clips().iter().map(rate).collect();
        println!("{file}: {rates:.1?} KiB/s");
        assert!(!rates.is_empty() && rates.iter().all(|&rate| rate <= 16.0), "{file}: {rates:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_baked_knight_lands_the_hits_of_its_clips() {
    let (desk, file) = (Desk::new(), data("kaykit/Knight.glb"));
    let (baked, report) = (desk.bake(&[&file]), desk.inspect(&[&file]));
    let model = bladetrace_assets::Model::load(&file).unwrap();
    let mut counts = [0, 0];
    for clip in baked.clips() {
        let attacks = list(&report["attacks"]).iter().filter(|a| a["clip"] == clip.name());
        let weapons: Vec<_> = attacks.map(|attack| text(&attack["weapon"])).collect();
        let mut colliders = Vec::new();
        let lattice =
            (0..1000).map(|i| [i % 10, i / 10 % 10, i / 100].map(|k| f64::from(k) * 0.45));
        let centres: Vec<_> = lattice.map(|[x, y, z]| [x - 2.0, y - 0.5, z - 2.0]).collect();
        for (name, centre) in centres.iter().enumerate() {
            let shape = json!({"type": "sphere", "center": centre, "radius": RADIUS});
            colliders.push(json!({"name": name.to_string(), "role": "hurtbox", "shape": shape}));
        }
        let knight = json!({"name": "knight", "file": "out.baked", "clip": clip.name()});
        let scene = json!({"version": 1, "colliders": colliders, "characters": [knight]});
        let hits = desk.hits(&scene, "5");

        let sweep = weapons.iter().map(|name| {
            let index = baked.collider_index(name).unwrap();
            let collider = &baked.colliders()[index];
            let (own, bone) =
                (model.find_clip(clip.name()).unwrap(), model.find_node(&collider.bone).unwrap());
            (
                Solid::new(&collider.shape, Affine::IDENTITY),
                model.node_motion(own, bone).unwrap(),
                clip.animation().windows().find(|(own, _)| own == name).unwrap().1,
            )
        });
        let sweep: Vec<_> = sweep.collect();
        for (name, &centre) in centres.iter().enumerate() {
            let first_within = |gap: f64| {
                let firsts = sweep.iter().filter_map(|(solid, bone, window)| {
                    let mut time = window.start;
                    while time < window.end {
                        let local = glam::DAffine3::from(bone.sample(time))
                            .inverse()
                            .transform_point3(centre.into());
                        let spare = solid.gap(local) - RADIUS - gap;
                        if spare < 0.0 {
                            return Some(time);
                        }
                        time += (spare / FASTEST).max(STEP);
                    }
                    None
                });
                firsts.reduce(f64::min)
            };
            let hit = hits.iter().find(|hit| hit.0 == name.to_string()).map(|hit| hit.1);
            // Between two samples the tip moves under a centimetre.
            let (earliest, latest) = (first_within(0.006), first_within(-0.001));
            let is_right = match hit {
                Some(time) => {
                    earliest.is_some_and(|t| t <= time + STEP) && latest.is_none_or(|t| time <= t)
                }
                None => latest.is_none(),
            };
            assert!(is_right, "{} on {name}: {hit:?}, {earliest:?} to {latest:?}", clip.name());
            counts[usize::from(hit.is_some())] += 1;
        }
    }
    assert!(counts[0] > 1000 && counts[1] > 300, "misses and hits: {counts:?}");
}

const RADIUS: f64 = 0.15;
const STEP: f64 = 1.5e-4;
/// No part of a weapon is faster.
const FASTEST: f64 = 70.0;

#[test]
#[ignore = "needs ../shared"]
fn an_axe_held_where_its_warning_says_and_an_added_boot_bake_without_a_doubt() {
    let desk = Desk::new();
    let [model, axe] = ["KnightCharacter.fbx", "weapons/Axe_Double.fbx"]
        .map(|name| data(&format!("quaternius/{name}")));
    let sheet = format!(
        r#"
        version = 1
        model = '{model}'
        weapons.Axe = {{ file = '{axe}', grip = [60, -218, 0] }}
        weapons.Boot = {{ bone = "Foot.R", shapes = [{{ type = "sphere", center = [0, 0.2, 0], radius = 0.3 }}] }}
        clips.swordAttackJump = {{ weapons = ["Axe", "Boot"], hit.Boot = "0.4..0.6", check = false }}
    "#
    );
    desk.write("knight.toml", sheet);
    assert!(!desk.bake(&["knight.toml", "--strict"]).clips().is_empty());
}
