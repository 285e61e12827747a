//! Any bytes give an error, or a world that can be asked, stepped, replayed, saved and loaded again.
//!
//! `crates/bladetrace/tests/world/*.world` make good seeds.

#![no_main]

use std::hint::black_box;

use bladetrace::{Event, Layer, World};

/// Enough of each kind to reach the code, and few enough to keep an input fast.
const SOME: usize = 8;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = World::from_bytes(bytes);
    let Some(Ok(mut world)) = bladetrace_fuzz::mended(bytes).map(|file| World::from_bytes(&file))
    else {
        return;
    };
    ask(&world);
    let mut again = reloaded(&world);
    for seconds in [0.0, 0.02, 0.2] {
        // A step past the end of time is refused.
        let events = world.step(seconds).map(<[Event]>::to_vec);
        for strike in events.iter().flatten().filter_map(Event::strike) {
            assert!(strike.contact.point.length().is_finite());
        }
        assert_eq!(format!("{events:?}"), format!("{:?}", again.step(seconds)));
    }
    ask(&world);
    let _ = world.recording().and_then(|scene| scene.run(10.0));
    assert!(reloaded(&world).to_bytes() == again.to_bytes(), "equal worlds save other bytes");
});

fn reloaded(world: &World) -> World {
    let bytes = world.to_bytes().unwrap();
    let again = World::from_bytes(&bytes).unwrap();
    assert!(again.to_bytes().unwrap() == bytes, "a loaded world saves other bytes");
    again
}

/// Any of these may refuse, but none may panic.
fn ask(world: &World) {
    let times = [world.time(), world.time() - 0.05];
    let swings: Vec<_> = world.swings().take(SOME).collect();
    for swing in &swings {
        black_box((swing.weapon(), swing.times(), swing.rules(), swing.view_delay(), swing.hits()));
        black_box((swing.spent_owners().count(), swing.spent_colliders().count()));
    }
    for id in world.colliders().take(SOME) {
        world.collider(id).and(world.body_of(id)).unwrap();
        let _ = (world.next_window(id), world.clip_time(id), world.speed(id));
        for time in times {
            let _ = (world.transform_at(id, time), world.recall(id, time, None));
        }
        for swing in swings.iter().take(2).map(|swing| swing.id()) {
            let _ = (world.explain(swing, id), world.closest_points(swing, id, times[1]));
            let _ = world.recall(id, times[1], Some(swing));
        }
    }
    for body in world.bodies().take(SOME) {
        world.colliders_of(body).map(Iterator::count).and(world.rate(body)).unwrap();
        let _ = world.find_collider(body, "sword");
        for time in times {
            let _ = world.bone_at(body, 0, time);
            for (slot, _) in world.recall_layers(body, time).unwrap_or_default() {
                let _ = (world.layer_time(body, slot), world.layer_speed(body, slot));
            }
        }
        let _ = world.forecast(body, u32::MAX, Layer::empty(), 0.05);
    }
    world.draw(0.5, |drawing| _ = black_box(drawing));
}
