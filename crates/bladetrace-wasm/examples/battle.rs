//! The battle that `web/scripts/battle.js` fights from JavaScript, call for call. That script runs this.
//!
//! It takes a number of squires and of ticks, and prints the blows and the CPU's milliseconds.

use bladetrace::{Baked, Error, Event, Pose, Quat, Vec3, World};

/// The main thread's, which leaves out the time that other programs had.
fn milliseconds() -> f64 {
    std::thread::yield_now();
    let text = std::fs::read_to_string("/proc/self/schedstat").expect("this needs Linux");
    text.split(' ').next().and_then(|own| own.parse::<f64>().ok()).expect("nanoseconds") / 1e6
}

/// Pairs face each other on a grid, and step in and out.
fn place(squire: u32, tick: u32) -> Pose {
    let (pair, side) = (squire / 2, f64::from(squire % 2));
    let sway = f64::from(((tick + 7 * squire) % 120).abs_diff(60)) / 200.0;
    let z = f64::from(pair / 32) * 4.0 + side * 1.1 + sway;
    Pose::new(
        Vec3::new(f64::from(pair % 32) * 3.0, 0.0, z),
        Quat::from([0.0, side, 0.0, 1.0 - side]),
    )
}

fn main() -> Result<(), Error> {
    let [count, ticks] = [1, 2].map(|place| -> u32 {
        std::env::args().nth(place).and_then(|own| own.parse().ok()).expect("squires and ticks")
    });
    let baked = Baked::from_bytes(include_bytes!("../../../assets/squire.baked"))?;
    let attacks = [baked.layer("Slash")?, baked.layer("Chop")?];
    let (mut world, mut bodies, mut blows) = (World::new(), Vec::new(), 0);
    for squire in 0..count {
        let body = world.spawn(baked.body(squire.into())?.at(place(squire, 0)))?;
        world.play_on(body, 0, baked.layer("Idle")?.looped(true))?;
        bodies.push(body);
    }
    let began = milliseconds();
    for tick in 1..=ticks {
        for (squire, &body) in (0..).zip(&bodies) {
            world.set_root(body, place(squire, tick))?;
            if (tick + 37 * squire) % 90 == 0 {
                let attack = attacks[((tick / 90 + squire) % 2) as usize].clone();
                world.play_on(body, 1, attack.fade_in(0.1).fade_out(0.1))?;
            }
        }
        blows += world.step_to(f64::from(tick) / 60.0)?.iter().filter_map(Event::strike).count();
    }
    println!("[{blows}, {}]", milliseconds() - began);
    Ok(())
}
