use bladetrace::{Error, Playback, Pose, Query, Sphere, Sweep, Track, Vec3};

use crate::{assert_near, blade, turned};

/// A kink at 0.3 s and a jump at 0.7 s.
fn jerky(time: f64) -> Pose {
    Pose {
        position: Vec3::Y * if time < 0.7 { 0.0 } else { 5.0 },
        ..turned(900.0 * (time - 0.3).abs())
    }
}

#[test]
fn a_track_keeps_its_share_of_the_tolerance_through_kinks_and_jumps() {
    let [told, untold] =
        [vec![0.7, 0.3], vec![]].map(|keys| Track::baker(2.0).keys(keys).bake(1.0, jerky).unwrap());
    for track in [&told, &untold] {
        for time in (0..=20_001).map(|i| f64::from(i) / 20_001.0) {
            assert_near(
                track.sample(time).transform_point([2.0, 0.0, 0.0]),
                jerky(time).transform_point([2.0, 0.0, 0.0]).into(),
                0.001 / 8.0,
            );
        }
        let on_the_way = Sweep::still(Sphere::new([0.0, 2.5, 0.0], 1.0).unwrap());
        let weapon = Sweep::still(blade()).playing(&Playback::new(track)).unwrap();
        assert_eq!(Query::new().first_contact(&weapon, &on_the_way).contact(), None);
    }
    assert!(told.to_bytes().len() < untold.to_bytes().len());
}

#[test]
fn a_track_plays_at_any_speed_looped_or_backwards() {
    let track = Track::baker(0.0).bake(2.0, |time| Pose::at([time, 0.0, 0.0])).unwrap();
    let passes = |playback: Playback, from: f64| {
        let weapon =
            Sweep::still(Sphere::new(Vec3::ZERO, 0.0).unwrap()).playing(&playback).unwrap();
        let gate = Sweep::still(Sphere::new([0.5, 0.0, 0.0], 0.001).unwrap());
        let time = Query::new()
            .during(from..20.0)
            .unwrap()
            .first_contact(&weapon, &gate)
            .contact()
            .map(|c| c.time);
        time.map(|time| (time * 100.0).round() / 100.0)
    };
    let play = || Playback::new(&track);
    assert_eq!(passes(play().speed(2.0).start(3.0), 0.0), Some(3.25));
    assert_eq!(passes(play(), 1.0), None);
    assert_eq!(passes(play().looped(true), 1.0), Some(2.5));
    assert_eq!(passes(play().speed(-1.0), -5.0), Some(1.5));
    assert_eq!(passes(play().speed(-1.0), 1.6), None);
    assert_eq!(passes(play().speed(-0.5).looped(true), 3.5), Some(7.0));
    assert_eq!(passes(play().speed(0.0).clip_start(0.5), 4.0), Some(4.0));
}

#[test]
fn bytes_give_the_track_back_and_damage_is_refused() {
    let track = Track::baker(2.0).keys([0.3]).bake(0.4, jerky).unwrap();
    let bytes = track.to_bytes();
    assert_eq!(Track::from_bytes(&bytes), Ok(track));
    assert!((0..bytes.len()).all(|length| Track::from_bytes(&bytes[..length]).is_err()));
    assert_eq!(
        Track::from_bytes(&[&[9], &bytes[1..]].concat()),
        Err(Error::UnknownVersion { what: "track", version: 9 })
    );
}

#[test]
fn what_cannot_be_baked_or_played_is_refused() {
    let baker = Track::baker(0.1);
    let hole = |time: f64| Pose::at([if time > 0.5 { f64::NAN } else { 0.0 }, 0.0, 0.0]);
    assert!(matches!(baker.bake(1.0, hole), Err(Error::BadSample { time }) if time > 0.5));
    let noise = |time: f64| {
        Pose::at([(time.to_bits().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 56) as f64, 0.0, 0.0])
    };
    assert!(matches!(baker.bake(3000.0, noise), Err(Error::TooRoughToBake { .. })));
    let short = baker.bake(1.0, turned).unwrap();
    assert!(matches!(
        Sweep::still(blade()).playing(&Playback::new(&short)),
        Err(Error::TrackTooCoarse { .. })
    ));
}
