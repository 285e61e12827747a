//! What release 0.2.0 stores: baked files 3, `parts` 2, `recording` 1, and more keys in scenes and
//! character files.

use base64::prelude::{BASE64_STANDARD, Engine};
use bladetrace::{Baked, Role};

use super::*;

const TOLERANCE: f64 = 0.001;

fn release() -> Release {
    Release::new("version-3")
}

fn json(release: &Release, file: &str) -> Value {
    serde_json::from_str(&release.read(file)).unwrap()
}

/// The objects at a path have the same `exact` fields, and a `near` one within the tolerance.
#[track_caller]
fn assert_same_list(found: &Value, kept: &Value, path: &str, exact: &[&str], near: &str) {
    let (found, kept) = (select(found, path), select(kept, path));
    assert_eq!(found.len(), kept.len(), "{path}: {found:?}");
    for (found, kept) in found.into_iter().zip(kept) {
        let gap = (numbers(&found[near])[0] - numbers(&kept[near])[0]).abs();
        let is_same = exact.iter().all(|field| found[field] == kept[field]);
        assert!(is_same && gap <= 2.0 * TOLERANCE, "found {found}\n kept {kept}");
    }
}

#[track_caller]
fn assert_plays(release: &Release, file: &str, kept: &Value) {
    for fps in [3, 60, 144] {
        let command = format!("run {file} --fps {fps} --json");
        let found = printed(&release.run(&command));
        assert_same_events(&found, kept, TOLERANCE, &command);
        let touch = ["kind", "target", "is_parry"];
        assert_same_list(&found, kept, "probes.*.touches.*", &touch, "distance");
        assert_same_list(&found, kept, "notifies.*", &["kind", "name", "body", "slot"], "time");
        assert_same_list(&found, kept, "timeouts.*", &["key", "body"], "time");
    }
}

fn save_again(release: &Release, file: &str) {
    let scene = bladetrace_assets::scene::load(release.0.path().join(file)).unwrap().scene;
    bladetrace_assets::scene::save(&scene, release.0.path().join("again.json")).unwrap();
}

/// It follows a signature of 8 bytes.
fn version(bytes: &[u8]) -> u32 {
    u32::from_le_bytes(bytes[8..12].try_into().unwrap())
}

fn version_of_field(release: &Release, file: &str, field: &str) -> u32 {
    version(&BASE64_STANDARD.decode(json(release, file)[field].as_str().unwrap()).unwrap())
}

#[test]
fn the_scene_keeps_its_events() {
    let release = release();
    assert_plays(&release, "scene.json", &json(&release, "events.json"));
}

/// Its events are the scene's, under the world's names for colliders and with probes in time order.
#[test]
fn the_recording_keeps_its_events() {
    let release = release();
    assert_eq!(version_of_field(&release, "recording.json", "recording"), 1);
    save_again(&release, "recording.json");
    for file in ["recording.json", "again.json"] {
        assert_plays(&release, file, &json(&release, "recorded-events.json"));
    }
}

/// `saved.json` is the scene without its probes and projectiles, which `save` refuses.
#[test]
fn the_saved_scene_keeps_its_events() {
    let release = release();
    assert_eq!(version_of_field(&release, "saved.json", "parts"), 2);
    let mut kept = json(&release, "events.json");
    kept["probes"].take();
    let flies = |event: &Value| event["weapon"] == "arrow" || event["weapon"] == "knife thrown";
    kept["events"].as_array_mut().unwrap().retain(|event| !flies(event));
    save_again(&release, "saved.json");
    for file in ["saved.json", "again.json"] {
        assert_plays(&release, file, &kept);
    }
}

fn baked(release: &Release, file: &str) -> Baked {
    Baked::from_bytes(&fs::read(release.0.path().join(file)).unwrap()).unwrap()
}

#[test]
fn the_baked_fighter_and_its_character_file_mean_what_they_did() {
    let release = release();
    assert_eq!(version(&fs::read(release.0.path().join("fighter.baked")).unwrap()), 3);
    assert!(release.run("bake fighter.toml --strict -o again.baked").status.success());
    for fighter in ["fighter.baked", "again.baked"].map(|file| baked(&release, file)) {
        assert_colliders_hold(&fighter);
        assert_clips_hold(&fighter);
    }
    for file in ["fighter.baked", "again.baked"] {
        let report = printed(&release.run(&format!("inspect {file} --json")));
        let moving = select(&report, "clips.*").into_iter();
        let moving = Vec::from_iter(moving.filter(|clip| !clip["root_motion"].is_null()));
        let [lunge] = moving[..] else { panic!("{moving:?}") };
        assert_eq!(lunge["name"], "Lunge");
        assert_eq!(numbers(&lunge["root_motion"]["position"]), [0.0, 0.0, 1.0]);
        assert_eq!(select(&report, "sockets.*.bone"), ["Hand.R"]);
    }
}

fn assert_colliders_hold(fighter: &Baked) {
    let own = |name| &fighter.colliders()[fighter.collider_index(name).unwrap()];
    let blade = ["Sword", "Sword/tip"].map(own).map(|own| (own.clashes, own.margin, own.priority));
    assert_eq!(blade, [(false, 0.02, 1), (false, 0.02, 2)]);
    assert!(own("Board").dormant);
    assert_eq!(own("Board").arc, 120_f64.to_radians());
    assert_eq!(own("Body").group, 2);
    assert!(own("Board").present_state && own("Body").present_state);
}

fn assert_clips_hold(fighter: &Baked) {
    let rules = ["Slash", "Lunge"].map(|name| fighter.clip(name).unwrap().rules());
    let rules = rules.map(|own| (own.get_margin(), own.get_min_speed(), own.get_per_entry()));
    assert_eq!(rules, [(0.01, 0.5, true), (0.03, 1.0, false)]);
    let clip = |name| fighter.animation(name).unwrap();
    assert_eq!(Vec::from_iter(clip("Slash").windows()), [("Sword", 0.4..0.6)]);
    assert_eq!(Vec::from_iter(clip("Idle").windows()), [("Board", 0.2..0.8)]);
    let notifies =
        [("step", 0.1..0.1), ("step", 0.2..0.2), ("whoosh", 0.35..0.35), ("cancel", 0.7..0.9)];
    assert_eq!(Vec::from_iter(clip("Slash").notifies()), notifies);
}

#[test]
fn the_item_keeps_its_weapon_and_the_blocker_that_it_parries_with() {
    let axe = baked(&release(), "axe.baked");
    let colliders = axe.colliders().iter().map(|own| (&*own.name, own.role, own.dormant));
    let expected = [("axe", Role::Weapon, false), ("axe parry", Role::Blocker, true)];
    assert_eq!(Vec::from_iter(colliders), expected);
    assert!(axe.clips().is_empty());
}
