//! Any bytes give an error, or a character that can be written again and played.
//!
//! `crates/bladetrace/tests/baked/version-1.baked` and any file that `bladetrace bake` writes make good seeds.

#![no_main]

use bladetrace::{Baked, Collider, Playback, Sphere, World};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Baked::from_bytes(bytes);

    // With the length and the checksum mended, mutations reach the body.
    let Some((header, body)) = bytes.split_at_checked(20) else { return };
    let numbers = [body.len() as u32, crc32fast::hash(body)].map(u32::to_le_bytes);
    let mended = [&header[..12], numbers.as_flattened(), body].concat();
    let Ok(baked) = Baked::from_bytes(&mended) else { return };
    assert_eq!(Baked::from_bytes(&baked.to_bytes().unwrap()).as_ref(), Ok(&baked));

    for clip in baked.clips().iter().take(2) {
        let mut world = World::builder().tolerance(baked.tolerance()).build().unwrap();
        world.add(Collider::hurtbox(Sphere::new([0.0, 1.7, 0.7], 0.1).unwrap()));
        for (collider, part) in baked.colliders().iter().zip(clip.tracks()) {
            let id = world.add(collider.collider());
            if world.play(id, &Playback::new(&part.track)).is_ok() {
                world.set_windows(id, &part.swings()).unwrap();
            }
        }
        // A body that reaches too far is refused, and so is its clip.
        if let Ok(body) = baked.body(1).and_then(|body| world.spawn(body)) {
            let _ = baked
                .layer(clip.name())
                .and_then(|layer| world.play_on(body, 0, layer.fade_in(0.3)));
        }
        for strike in world.step(0.5).unwrap().iter().filter_map(|event| event.strike()) {
            assert!(strike.contact.point.length().is_finite());
        }
    }
});
