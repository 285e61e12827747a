//! The README's example. Run it from the repository's root: `cargo run --example hit`.

use bladetrace::{Baked, Event, Pose, World};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let squire = Baked::from_bytes(&std::fs::read("assets/squire.baked")?)?;
    for fps in [5, 30, 240] {
        let mut world = World::new();
        let red = world.spawn(squire.body(1)?)?;
        world.spawn(squire.body(2)?.at(Pose::at([0.0, 0.0, 1.0])))?;
        world.play_on(red, 0, squire.layer("Slash")?)?;

        for _ in 0..fps {
            for event in world.step(1.0 / f64::from(fps))? {
                if let Event::Hit(hit) = event {
                    println!("{fps} fps: hit at {:.3} s", hit.contact.time);
                }
            }
        }
    }
    Ok(())
}
