use bladetrace::{Affine, Bone, Collider, Error, Skeleton, World};

use super::*;

#[test]
fn version_1_is_whole_and_is_written_as_the_newest() {
    let kept = Baked::from_bytes(VERSION_1).unwrap();
    assert_eq!((kept.tolerance(), kept.colliders()), (0.001, &colliders()[..]));
    assert_eq!(kept.collider_index("guard"), Some(2));
    let clips: Vec<_> = kept.clips().iter().map(|clip| (clip.name(), clip.duration())).collect();
    assert_eq!(clips, [("Chop", 0.5), ("Idle", 0.5)]);
    let (clip, hand) = (kept.animation("Chop").unwrap(), kept.skeleton().find("hand.r").unwrap());
    assert_eq!(Vec::from_iter(clip.windows()), [("sword", 0.1..0.4)]);
    assert_eq!(kept.skeleton().bones().len(), 2);
    for time in (0..=50).map(|i| f64::from(i) / 100.0) {
        let tip = [0.0, 1.4, 0.0];
        let error =
            clip.sample(hand, time).unwrap().transform_point(tip) - chop(time).transform_point(tip);
        assert!(error.length() < 0.001 / 8.0, "{error:?} at {time}");
    }
    let bytes = kept.to_bytes().unwrap();
    assert_eq!((bytes[8], Baked::from_bytes(&bytes)), (3, Ok(kept)));
}

#[test]
fn a_server_finds_the_hit_from_bytes_alone() {
    let knight = Baked::from_bytes(VERSION_1).unwrap();
    let mut world = World::new();
    let body = world.spawn(knight.body(1).unwrap()).unwrap();
    world.play_on(body, 0, knight.layer("Chop").unwrap()).unwrap();
    world.add(Collider::hurtbox(Sphere::new(chop(0.25).transform_point(Vec3::Y), 0.07).unwrap()));
    let events = world.step(1.0).unwrap();
    let times: Vec<_> = events.iter().filter_map(|e| e.strike()).map(|s| s.contact.time).collect();
    let expected = 0.25 - 0.1_f64.asin() / std::f64::consts::PI;
    assert!(matches!(times[..], [time] if (time - expected).abs() < 3e-4), "{times:?}");
}

#[test]
fn version_1_shares_only_its_shapes_with_a_saved_world() {
    let shapes = colliders().into_iter().map(|own| own.shape);
    let shapes = shapes.fold(bladetrace::SharedAssets::new(), |all, shape| all.shape(shape));
    let shared = bladetrace::SharedAssets::new().baked(&Baked::from_bytes(VERSION_1).unwrap());
    let bytes = World::new().to_bytes_without(&shapes).unwrap();
    assert_eq!(World::new().to_bytes_without(&shared).unwrap(), bytes);
    assert_ne!(World::new().to_bytes().unwrap(), bytes);
}

#[test]
fn colliders_of_one_bone_keep_their_own_tracks_with_shear() {
    let squashed = |time| {
        Affine::from(Pose { scale: Vec3::new(1.0, 0.5, 2.0), ..Pose::IDENTITY }) * chop(time).into()
    };
    let motions: [&dyn Fn(f64) -> Affine; 2] = [&squashed, &|time| chop(time).into()];
    let tracks = motions.map(|motion| Track::baker(1.0).bake(0.5, motion).unwrap());
    let clips = [("A", [(0, vec![]), (1, vec![])]), ("B", [(1, vec![]), (1, vec![])])];
    let baked = Baked::from_bytes(&with_tracks(&tracks, &clips)).unwrap();
    for (name, parts) in clips {
        for (collider, (track, _)) in baked.colliders().iter().zip(parts) {
            let bone = baked.skeleton().find(&collider.bone).unwrap();
            let found = baked.animation(name).unwrap().sample(bone, 0.3).unwrap();
            let [found, real] =
                [found, motions[track as usize](0.3)].map(|at| at.transform_point(Vec3::Y));
            assert!((found - real).length() < 0.001 / 8.0, "{name} {}", collider.name);
        }
    }
}

#[test]
fn colliders_need_distinct_names_and_keep_to_the_limits() {
    let [sword, ..] = colliders();
    let hand = Skeleton::new([Bone::new("hand.r", None, Pose::IDENTITY)]).unwrap();
    let twins = Baked::with_skeleton(0.001, &hand, [sword.clone(), sword.clone()]);
    assert_eq!(twins, Err(Error::DuplicateName { what: "collider", index: 1 }));
    let named =
        |name: String| BakedCollider::new(name, "hand.r", Role::Weapon, sword.shape.clone());
    let crowd = (0..=Baked::MAX_COLLIDERS).map(|i| named(i.to_string())).collect();
    for colliders in [vec![], crowd, vec![named("x".repeat(Baked::MAX_NAME + 1))]] {
        assert!(matches!(
            Baked::with_skeleton(0.001, &hand, colliders),
            Err(Error::OutOfRange { .. })
        ));
    }
    assert!(matches!(Baked::with_skeleton(f64::NAN, &hand, [sword]), Err(Error::NotFinite { .. })));
}

#[test]
fn tracks_that_a_world_would_refuse_are_not_read() {
    let tracks = [1.0, 0.1].map(|reach| Track::baker(reach).bake(0.5, chop).unwrap());
    let refusal = |parts| Baked::from_bytes(&with_tracks(&tracks, &[("A", parts)])).unwrap_err();
    assert_eq!(refusal([(0, vec![]), (0, vec![[0.0, 0.1]])]), Error::NotAWeapon);
    for window in [[-0.1, 0.1], [0.3, 0.2], [0.6, 0.7]] {
        assert!(matches!(refusal([(0, vec![window]), (0, vec![])]), Error::OutOfRange { .. }));
    }
    assert!(matches!(refusal([(1, vec![]), (0, vec![])]), Error::TrackTooCoarse { .. }));
}

#[test]
fn a_small_file_cannot_make_clips_without_end_of_one_long_track() {
    let tracks = [Track::baker(1.0).bake(30.0, chop).unwrap()];
    let names = Vec::from_iter((0..2000).map(|i| i.to_string()));
    let clips = Vec::from_iter(names.iter().map(|name| (&**name, [(0, vec![]), (0, vec![])])));
    assert!(Baked::from_bytes(&with_tracks(&tracks, &clips[..20])).is_ok());
    let refusal = Baked::from_bytes(&with_tracks(&tracks, &clips)).unwrap_err();
    assert!(refusal.to_string().contains("number of keys"), "{refusal}");
}
