use bladetrace::{Collider, Error, Playback, World};

use super::*;

#[test]
fn bytes_give_back_the_same_character() {
    let bytes = knight().to_bytes().unwrap();
    assert_eq!(Baked::from_bytes(&bytes).unwrap(), knight());
}

#[test]
fn version_1_still_reads_and_is_written_the_same() {
    let kept = Baked::from_bytes(VERSION_1).unwrap();
    assert_eq!((kept.tolerance(), kept.colliders()), (0.001, &colliders()[..]));
    assert_eq!(kept.collider_index("guard"), Some(2));
    let clips: Vec<_> = kept.clips().iter().map(|clip| (clip.name(), clip.duration())).collect();
    assert_eq!(clips, [("Chop", 0.5), ("Idle", 0.5)]);
    let sword = &kept.clip("Chop").unwrap().tracks()[0];
    assert_eq!(sword.swings(), [bladetrace::Swing::during(0.1..0.4)]);
    for time in (0..=50).map(|i| f64::from(i) / 100.0) {
        let tip = [0.0, 1.4, 0.0];
        let error = sword.track.sample(time).transform_point(tip) - chop(time).transform_point(tip);
        assert!(error.length() < 0.001 / 8.0, "{error:?} at {time}");
    }
    assert_eq!(kept.to_bytes().unwrap(), VERSION_1);
}

#[test]
fn a_server_finds_the_hit_from_bytes_alone() {
    let knight = Baked::from_bytes(VERSION_1).unwrap();
    let mut world = World::new();
    for (collider, baked) in knight.colliders().iter().zip(knight.clip("Chop").unwrap().tracks()) {
        let id = world.add(collider.collider().owner(1));
        world.play(id, &Playback::new(&baked.track)).unwrap();
        world.set_windows(id, &baked.swings()).unwrap();
    }
    world.add(Collider::hurtbox(Sphere::new(chop(0.25).transform_point(Vec3::Y), 0.07).unwrap()));
    let events = world.step(1.0).unwrap();
    let times: Vec<_> = events.iter().filter_map(|e| e.strike()).map(|s| s.contact.time).collect();
    let expected = 0.25 - 0.1_f64.asin() / std::f64::consts::PI;
    assert!(matches!(times[..], [time] if (time - expected).abs() < 3e-4), "{times:?}");
}

#[test]
fn equal_tracks_are_written_once() {
    let (file, track) = (knight().to_bytes().unwrap(), still().to_bytes());
    assert_eq!(file.windows(track.len()).filter(|&bytes| bytes == track).count(), 1);
}

#[test]
fn colliders_need_distinct_names_and_keep_to_the_limits() {
    let [sword, ..] = colliders();
    let twins = Baked::new(0.001, [sword.clone(), sword.clone()]);
    assert_eq!(twins, Err(Error::DuplicateName { what: "collider", index: 1 }));
    let named = |name: String| BakedCollider::new(name, "", Role::Weapon, sword.shape.clone());
    let crowd = (0..=Baked::MAX_COLLIDERS).map(|i| named(i.to_string())).collect();
    for colliders in [vec![], crowd, vec![named("x".repeat(Baked::MAX_NAME + 1))]] {
        assert!(matches!(Baked::new(0.001, colliders), Err(Error::OutOfRange { .. })));
    }
    assert!(matches!(Baked::new(f64::NAN, [sword]), Err(Error::NotFinite { .. })));
}

#[test]
fn a_clip_that_a_world_would_refuse_is_not_added() {
    let mut baked = knight();
    let rest = BakedTrack::new(&still());
    let mut refusal = |name: &str, place: usize, odd_one: BakedTrack| {
        let mut tracks = vec![rest.clone(); 4];
        tracks[place] = odd_one;
        baked.add_clip(name, tracks).unwrap_err()
    };
    assert_eq!(refusal("Idle", 0, rest.clone()), Error::DuplicateName { what: "clip", index: 2 });
    assert_eq!(refusal("New", 1, rest.clone().window(0.0..0.1)), Error::NotAWeapon);
    for window in [-0.1..0.1, 0.3..0.2, 0.4..0.6] {
        assert!(matches!(refusal("New", 0, rest.clone().window(window)), Error::OutOfRange { .. }));
    }
    let coarse = BakedTrack::new(&Track::baker(0.1).bake(0.5, chop).unwrap());
    assert!(matches!(refusal("New", 0, coarse), Error::TrackTooCoarse { .. }));
    assert!(matches!(baked.add_clip("New", [rest]), Err(Error::OutOfRange { value: 1.0, .. })));
    assert_eq!(baked, knight());
}
