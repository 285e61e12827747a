//! The KayKit knight, through Bevy's own glTF loader.

#[cfg(feature = "fit")]
mod fit;
#[path = "../plugin/stage.rs"]
#[expect(dead_code, reason = "the other tests use the rest")]
mod stage;

use bevy::animation::{AnimatedBy, animated_field};
use bevy::gltf::GltfPlugin;
use bevy::prelude::*;
use bevy::world_serialization::WorldSerializationPlugin;
use bevy_bladetrace::Combat;
use bevy_bladetrace::bladetrace::{Affine, Key, Motion, Path, Pose};
use bevy_bladetrace::prelude::*;
use serde_json::Value;

use crate::stage::*;

const SHARED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared");
const SLICE: &str = "1H_Melee_Attack_Slice_Horizontal";
const CHOP: &str = "1H_Melee_Attack_Chop";
const TIP: Vec3 = Vec3::new(0.0, 1.4, 0.0);

/// An app with the file loaded, in which knights can be put on stage one after another.
struct Armoury {
    stage: Stage,
    file: Handle<Gltf>,
}

#[derive(Clone, Copy)]
struct Knight {
    root: Entity,
    player: Entity,
    sword: Entity,
}

impl Armoury {
    fn new() -> Self {
        let mut stage = Stage::with(30.0, default(), |app| {
            app.add_plugins((ImagePlugin::default(), bevy::mesh::MeshPlugin))
                .add_plugins((WorldSerializationPlugin, GltfPlugin::default()));
        });
        let server = stage.world().resource::<AssetServer>().clone();
        let file =
            server.load(std::fs::canonicalize(format!("{SHARED}/data/kaykit/Knight.glb")).unwrap());
        stage.wait_until(|_| server.is_loaded_with_dependencies(&file));
        Self { stage, file }
    }

    fn gltf(&self) -> &Gltf {
        self.stage.world().resource::<Assets<Gltf>>().get(&self.file).unwrap()
    }

    fn clip(&self, name: &str) -> Handle<AnimationClip> {
        self.gltf().named_animations[name].clone()
    }

    /// A knight whose graph has these clips as its nodes 1, 2 and so on.
    fn knight(&mut self, clips: &[&str], place: Transform) -> Knight {
        let graph = AnimationGraph::from_clips(clips.iter().map(|name| self.clip(name))).0;
        let scene = WorldAssetRoot(self.gltf().scenes[0].clone());
        let stage = &mut self.stage;
        let root = stage.spawn((scene, Owner::default(), place));
        let blade = HitShape::capsule(Vec3::Y * 0.2, TIP, 0.03);
        let sword = stage.spawn((Weapon, blade, OnBone::new("handslot.r"), ChildOf(root)));
        let hand = move |world: &World| world.get::<ChildOf>(sword).unwrap().parent();
        stage.wait_until(|world| hand(world) != root);
        let player = stage.world().get::<AnimatedBy>(hand(stage.world())).unwrap().0;
        let graph = stage.add(graph);
        stage.entity(player).insert(AnimationGraphHandle(graph));
        stage.advance(0.0);
        Knight { root, player, sword }
    }
}

fn floats<const N: usize>(list: &Value) -> [f64; N] {
    std::array::from_fn(|i| list[i].as_f64().unwrap())
}

fn motion(keys: &Value) -> Motion {
    let path = if keys["path"] == "linear" { Path::Linear } else { Path::Screw };
    let key = |key: &Value| {
        let pose = Pose::new(floats::<3>(&key["position"]), floats::<4>(&key["rotation"]));
        Key::new(key["time"].as_f64().unwrap(), pose)
    };
    Motion::new(keys["keys"].as_array().unwrap().iter().map(key), path).unwrap()
}

fn transform(pose: Pose) -> Transform {
    Transform::from_translation(pose.position.into()).with_rotation(pose.rotation.into())
}

/// Spawns a scene's hurtbox. One that moves gets a clip, since its keys fall between frames.
fn spawn_target(stage: &mut Stage, target: &Value) -> Entity {
    let shape = &target["shape"];
    let end = |name| floats(shape.get(name).unwrap_or(&shape["center"])).map(|x| x as f32).into();
    let shape = HitShape::capsule(end("a"), end("b"), shape["radius"].as_f64().unwrap() as f32);
    let name = Name::new(target["name"].as_str().unwrap().to_owned());
    let entity = stage.spawn((Hurtbox, shape, name));
    if let Some(motion) = target.get("motion").map(motion) {
        let times = (0..=240_u8).map(|key| f32::from(key) / 480.0);
        let keys = times.map(|time| (time, transform(motion.pose_at(time.into()))));
        let slide = AnimatableKeyframeCurve::new(keys.clone().map(|(t, at)| (t, at.translation)));
        let turn = AnimatableKeyframeCurve::new(keys.map(|(t, at)| (t, at.rotation)));
        let slide = AnimatableCurve::new(animated_field!(Transform::translation), slide.unwrap());
        let turn = AnimatableCurve::new(animated_field!(Transform::rotation), turn.unwrap());
        let mut clip = AnimationClip::default();
        clip.add_curve_to_target(bone("target"), slide);
        clip.add_curve_to_target(bone("target"), turn);
        let clip = stage.add(clip);
        let (graph, node) = AnimationGraph::from_clip(clip);
        let (graph, mut player) =
            (AnimationGraphHandle(stage.add(graph)), AnimationPlayer::default());
        player.play(node);
        stage.entity(entity).insert((player, graph, bone("target"), AnimatedBy(entity)));
    }
    entity
}

fn check_case(name: &str) {
    let read = |kind| -> Value {
        let text = std::fs::read_to_string(format!("{SHARED}/cases/clips/{name}.{kind}")).unwrap();
        serde_json::from_str(&text).unwrap()
    };
    let (scene, expected) = (read("json"), read("expected"));
    let [blade, targets @ ..] = &scene["colliders"].as_array().unwrap()[..] else { panic!() };
    let (clip, root) =
        (blade["motion"]["clip"].as_str().unwrap(), blade["motion"].get("root").map(motion));
    let place =
        |time: f64| root.as_ref().map_or_else(default, |root| transform(root.pose_at(time)));
    let [start, end] = ["start", "end"].map(|edge| scene["swings"][0][edge].as_f64().unwrap());
    let mut armoury = Armoury::new();
    let handle = armoury.clip(clip);
    armoury.stage.windows().add(&handle, Swing::during(start..end));

    for fps in RATES {
        let knight = armoury.knight(&[clip], place(0.0));
        let stage = &mut armoury.stage;
        let targets: Vec<_> = targets.iter().map(|target| spawn_target(stage, target)).collect();
        let (zero, earlier) = (stage.now(), stage.all::<Hit>().len());
        stage.fps = fps;
        stage.get::<AnimationPlayer>(knight.player).play(1.into());
        stage.drive_to(zero + 0.8, |stage, time| {
            *stage.get(knight.root) = place(f64::from(time) - zero);
        });
        assert_eq!(*stage.get::<PathSource>(knight.sword), PathSource::Clip);

        let name_of = |hit: &Hit| stage.world().get::<Name>(hit.target).unwrap().as_str();
        let (hits, expected) =
            (&stage.all::<Hit>()[earlier..], expected["events"].as_array().unwrap());
        for event in expected {
            let hit = hits.iter().find(|hit| event["target"] == name_of(hit));
            let time =
                hit.unwrap_or_else(|| panic!("{fps} fps missed {event}")).contact.time - zero;
            let [earliest, latest] =
                ["earliest", "latest"].map(|edge| event[edge].as_f64().unwrap());
            assert!((earliest..=latest).contains(&time), "{fps} fps: {time} for {event}");
        }
        assert_eq!((hits.len(), stage.faults()), (expected.len(), vec![]), "at {fps} fps");
        for entity in targets.into_iter().chain([knight.root]) {
            stage.entity(entity).despawn();
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn knight_slice() {
    check_case("knight-slice");
}

#[test]
#[ignore = "needs ../shared"]
fn knight_chop() {
    check_case("knight-chop");
}

#[test]
#[ignore = "needs ../shared"]
fn root_motion() {
    check_case("root-motion");
}

#[test]
#[ignore = "needs ../shared"]
fn the_skin_gives_hurtboxes_that_follow_the_clip() {
    let mut armoury = Armoury::new();
    let knight = armoury.knight(&[CHOP], Transform::IDENTITY);
    let stage = &mut armoury.stage;
    stage.entity(knight.root).insert(SkeletonHurtboxes::default().skipped(["upperleg.l"]));
    stage.get::<AnimationPlayer>(knight.player).play(1.into());
    stage.run_to(0.5);
    let mut boxes = stage.world_mut().query_filtered::<(&Name, &PathSource), With<Hurtbox>>();
    assert!(boxes.iter(stage.world()).all(|(_, source)| *source == PathSource::Clip));
    let names: Vec<_> = boxes.iter(stage.world()).map(|(name, _)| name.as_str()).collect();
    let has = |bone| names.contains(&format!("{bone} hurtbox").as_str());
    assert!(["head", "chest", "lowerarm.l", "lowerleg.r"].into_iter().all(has), "{names:?}");
    assert!(!["lowerleg.l", "kneeIK.r", "root"].into_iter().any(has), "{names:?}");
}

/// Fades from idle into an attack, and calls `frame` with each frame's times since the fade began,
/// where the sword really is at its end, and where the plugin says that it was.
fn cross_fade(
    armoury: &mut Armoury,
    attack: &str,
    fps: u32,
    mut frame: impl FnMut(f64, Affine, &dyn Fn(f64) -> Affine),
) {
    let knight = armoury.knight(&["Idle", attack], Transform::IDENTITY);
    let stage = &mut armoury.stage;
    stage.fade(knight.player, 1, 0.0);
    stage.advance(0.1);
    stage.fade(knight.player, 2, FADE);
    let zero = stage.now();
    for index in 0..=(FADE * f64::from(fps)).round() as u32 {
        if index > 0 {
            stage.advance(1.0 / f64::from(fps));
        }
        let real = stage.get::<GlobalTransform>(knight.sword).affine().into();
        let combat = stage.world().resource::<Combat>();
        let (world, id) = (combat.world(), combat.collider(knight.sword).unwrap());
        frame(stage.now() - zero, real, &|time| world.transform_at(id, zero + time).unwrap());
    }
    stage.entity(knight.root).despawn();
}

/// Long enough to cover the slice's fastest part, which is the hard case.
const FADE: f64 = 0.4;

/// Prints the table in the manual.
#[test]
#[ignore = "needs ../shared"]
fn cross_fade_error() {
    let mut armoury = Armoury::new();
    for attack in [SLICE, CHOP] {
        let handle = armoury.clip(attack);
        armoury.stage.windows().add(&handle, Swing::during(0.0..FADE));
        let mut truth = Vec::new();
        cross_fade(&mut armoury, attack, 2000, |time, real, _| {
            truth.push((time, real.transform_point(TIP)))
        });
        for fps in [5, 10, 30, 60, 240] {
            let (mut keys, mut bent) = (Vec::<Key>::new(), Vec::new());
            cross_fade(&mut armoury, attack, fps, |end, real, traced| {
                let start = keys.last().map_or(end, |key| key.time);
                let inside = truth.iter().filter(|(time, _)| start < *time && *time < end - 1e-6);
                bent.extend(
                    inside.map(|&(time, tip)| (traced(time).transform_point(TIP) - tip).length()),
                );
                keys.push(Key::new(end, real.to_pose()));
            });
            let live = Motion::new(keys, Path::Curve).unwrap();
            let live = truth
                .iter()
                .map(|&(time, tip)| (live.pose_at(time).transform_point(TIP) - tip).length());
            let [bent, live] = [bent, live.collect()].map(|errors: Vec<f64>| {
                [
                    errors.iter().sum::<f64>() / errors.len() as f64,
                    errors.into_iter().fold(0.0, f64::max),
                ]
            });
            let [a, b] =
                [bent, live].map(|[mean, worst]| format!("{:.1} / {:.1}", 1e3 * mean, 1e3 * worst));
            println!("| {attack} | {fps} | {a} | {b} |");
            assert!(bent[1] < 0.001, "{attack} at {fps} fps strays by {}", bent[1]);
        }
    }
}
