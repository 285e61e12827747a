//! Any bytes give an error, or a character that can be written again and played as a body.
//!
//! `crates/bladetrace/tests/baked/*.baked` and any file that `bladetrace bake` writes make good seeds.

#![no_main]

use bladetrace::{Baked, Collider, Event, Sphere, World};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Baked::from_bytes(bytes);
    let Some(Ok(baked)) = bladetrace_fuzz::mended(bytes).map(|file| Baked::from_bytes(&file))
    else {
        return;
    };
    assert_eq!(Baked::from_bytes(&baked.to_bytes().unwrap()).as_ref(), Ok(&baked));

    for clip in baked.clips().iter().take(2) {
        let mut world = World::builder().tolerance(baked.tolerance()).build().unwrap();
        world.add(Collider::hurtbox(Sphere::new([0.0, 1.7, 0.7], 0.1).unwrap()));
        // A body that reaches too far is refused, and so is its clip.
        let Ok(body) = baked.body(1).and_then(|body| world.spawn(body)) else { return };
        let _ =
            baked.layer(clip.name()).and_then(|layer| world.play_on(body, 0, layer.fade_in(0.3)));
        for strike in world.step(0.5).unwrap().iter().filter_map(Event::strike) {
            assert!(strike.contact.point.length().is_finite());
        }
    }
});
