use bladetrace::{Error, World};

use super::*;

const HEADER_SIZE: usize = 20;

fn refusal(file: &[u8]) -> String {
    Baked::from_bytes(file).unwrap_err().to_string()
}

#[test]
fn every_truncation_is_named() {
    for length in 0..VERSION_1.len() {
        assert_eq!(refusal(&VERSION_1[..length]), "the baked file is damaged: it is cut short");
    }
}

#[test]
fn every_flipped_bit_is_refused() {
    for bit in 0..8 * VERSION_1.len() {
        let mut file = VERSION_1.to_vec();
        file[bit / 8] ^= 1 << (bit % 8);
        assert!(Baked::from_bytes(&file).is_err(), "bit {bit}");
    }
}

#[test]
fn common_accidents_are_named() {
    assert!(refusal(b"glTF\x02\0\0\0").contains("another kind of file"));
    assert!(refusal(&[VERSION_1, b"\n"].concat()).contains("more bytes follow"));
    assert!(refusal(&[&VERSION_1[..6], &VERSION_1[7..]].concat()).contains("line ends"));
    let mut newer = VERSION_1.to_vec();
    newer[8] = 99;
    let unknown = Error::UnknownVersion { what: "baked file", version: 99 };
    assert_eq!(Baked::from_bytes(&newer), Err(unknown));
}

#[test]
fn counts_that_the_file_cannot_hold_are_refused() {
    let (tolerance, billions) = (&0.001_f64.to_le_bytes()[..], &[0xff, 0xff, 0xff, 0xff, 0x0f][..]);
    assert!(refusal(&sealed(&[tolerance, billions].concat())).contains("number of colliders"));
    let (one_mesh, one_point) = ([1, 0, 0, 0, 3], [&[1, 0, 0, 0, 0][..], &[0; 32]].concat());
    let (vertices, tracks, clips) = (&one_mesh[..], &one_point, &[&one_point[..], &[0]].concat());
    for before in [vertices, tracks, clips] {
        assert!(refusal(&sealed(&[tolerance, before, billions].concat())).contains("end early"));
    }
}

#[test]
fn whatever_passes_the_checksum_is_refused_or_playable() {
    let mut accepted = 0;
    for (place, value) in (HEADER_SIZE..VERSION_1.len()).flat_map(|i| [(i, 0), (i, 0xff)]) {
        let mut file = VERSION_1.to_vec();
        file[place] = value;
        let Ok(baked) = Baked::from_bytes(&sealed(&file[HEADER_SIZE..])) else { continue };
        let mut world = World::builder().tolerance(baked.tolerance()).build().unwrap();
        // A body that reaches too far is refused.
        let layer = baked.layer(baked.clips()[0].name()).unwrap();
        let Ok(body) = world.spawn(baked.body(1).unwrap()) else { continue };
        let Ok(()) = world.play_on(body, 0, layer) else { continue };
        world.step(0.5).unwrap();
        accepted += 1;
    }
    assert!(accepted > 100, "only {accepted} files got as far as a world");
}
