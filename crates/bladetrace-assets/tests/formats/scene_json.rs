//! Scene files as other programs write them, and as this crate does.

use bladetrace::scene::{Actor, Cue, Scene};
use bladetrace::{Collider, Event, Playback, Pose, Sphere, Swing, Track};
use bladetrace_assets::ErrorKind::Invalid;
use bladetrace_assets::{Error, scene};

use crate::assert_refused;

const SCENE: &str = r#"{"version": 1.0,
"colliders": [{"name": "fist", "role": "weapon", "layers": 6.0, "user": 18446744073709551615,
  "shape": {"type": "sphere", "center": [0, 0, 0], "radius": 1}}],
"swings": [{"weapon": "fist", "start": 0, "end": 1, "max_hits": 2.0}]}"#;

fn load(text: &str) -> Result<scene::Loaded, Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    scene::load(&file)
}

#[test]
fn a_whole_number_may_have_a_point() {
    let scene = load(&format!("\u{feff}{}", SCENE.replace('\n', "\r\n\t"))).unwrap().scene;
    let collider = &scene.actors[0].collider;
    assert_eq!((collider.get_layers(), collider.get_user()), (6, u64::MAX));
    assert_eq!(scene.swings[0].1.get_max_hits(), Some(2));
    for bad in ["2.5", "-2", "5e9"] {
        let message = "swings[0].max_hits: expected a whole number from 0 to 4294967295";
        assert_refused(load(&SCENE.replace("2.0", bad)), Invalid, message);
    }
}

#[test]
fn broken_json_is_called_that() {
    let message = "this is not valid JSON: trailing comma at line 4";
    assert_refused(load(&SCENE.replace("2.0}", "2.0,}")), Invalid, message);
    assert_refused(load(&SCENE[..60]), Invalid, "the file is cut short");
}

#[test]
fn a_removal_is_saved_and_loaded() {
    let ball = |x| Sphere::new([x, 0.0, 0.0], 0.25).unwrap();
    let slide = Track::baker(0.25).bake(1.0, |time| Pose::at([10.0 * time, 0.0, 0.0])).unwrap();
    let mut fight = Scene::new();
    let weapon = fight.add(Actor::new(Collider::weapon(ball(0.0))).playing(Playback::new(&slide)));
    let target = fight.add(Actor::new(Collider::hurtbox(ball(3.0))));
    let mut coward = Actor::new(Collider::hurtbox(ball(6.0)));
    coward.cues.push((0.4, Cue::Remove));
    fight.add(coward);
    fight.swings.push((weapon, Swing::during(0.0..1.0)));

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("fight.json");
    scene::save(&fight, &file).unwrap();
    let events = scene::load(&file).unwrap().scene.run(7.0).unwrap();
    let struck = events.iter().filter_map(Event::strike).map(|strike| strike.target.id);
    assert_eq!(struck.collect::<Vec<_>>(), [target]);
}
