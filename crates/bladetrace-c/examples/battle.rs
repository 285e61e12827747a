//! Times a battle of squires, who stand in pairs and slash over running legs. `battle.c`, `battle.cpp`
//! and `tests/csharp/Timing.cs` make the same calls.
//!
//! It takes `squire.baked`, the numbers of fighters and of frames, and `played` or `followed`. It
//! prints the hits, and the milliseconds of processor time for a frame.

use bladetrace::*;

#[expect(unsafe_code, reason = "the same clock as in the other languages")]
unsafe extern "C" {
    /// In microseconds, on POSIX.
    safe fn clock() -> std::ffi::c_long;
}

const SLASH_SECONDS: f64 = 0.8;

fn root(fighter: u32, frame: u32) -> Pose {
    let (pair, side) = (fighter / 2, f64::from(fighter % 2));
    let sway = 0.002 * f64::from(((frame + fighter) % 60).abs_diff(30));
    let position =
        [4.0 * f64::from(pair % 32) + sway, 0.0, 4.0 * f64::from(pair / 32) + 1.2 * side];
    Pose::new(position, [0.0, side, 0.0, 1.0 - side])
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, path, fighters, frames, way] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: battle squire.baked FIGHTERS FRAMES played|followed".into());
    };
    let squire = Baked::from_bytes(&std::fs::read(path)?)?;
    let (fighters, frames, is_followed) =
        (fighters.parse::<u32>()?, frames.parse()?, way == "followed");
    let run = squire.layer("Run")?.looped(true);
    let slash = squire.layer("Slash")?.mask("spine", 1.0).looped(is_followed);
    let phase = |fighter: u32| f64::from(fighter % 7) / 10.0;

    let (mut world, mut followers) = (World::new(), Vec::new());
    for fighter in 0..fighters {
        let body = world.spawn(squire.body(fighter.into())?.at(root(fighter, 0)))?;
        followers.push(Follower::new(body));
        if !is_followed {
            world.play_on(body, 0, run.clone())?;
            world.play_on(body, 1, slash.clone().clip_start(phase(fighter)))?;
        }
    }
    let (start, mut hits) = (clock(), 0);
    for frame in 1..=frames {
        let end = f64::from(frame) / 60.0;
        for (fighter, follower) in (0..).zip(&mut followers) {
            world.set_root(follower.body(), root(fighter, frame))?;
            if is_followed {
                let arms = Report::new(1, &slash, (end + phase(fighter)) % SLASH_SECONDS);
                follower.report(&mut world, end, &[Report::new(0, &run, end), arms])?;
            }
        }
        while let Some(event) = world.next_event(end)? {
            match event {
                Event::Hit(_) => hits += 1,
                Event::ClipEnded(ended) => world.play_on(ended.body, 1, slash.clone())?,
                _ => {}
            }
        }
    }
    println!("{hits} {:.4}", (clock() - start) as f64 / 1000.0 / f64::from(frames));
    Ok(())
}
