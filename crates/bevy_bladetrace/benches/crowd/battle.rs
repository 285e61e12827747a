//! One battle of baked squires, through the plugin and on the bare core.
//!
//! They stand in pairs and drift sideways. Each attacks every two seconds, with a cross-fade in and out.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_bladetrace::bladetrace::{self, Baked, Path, Pose};
use bevy_bladetrace::prelude::*;
use bevy_bladetrace::{BakedCharacter, BakedFile, BakedPlayer};

use crate::{CYCLE, FADE};

const FRAME: Duration = Duration::from_nanos(16_666_667);

fn place(fighter: u32, frame: u32) -> Transform {
    let (pair, side) = (fighter / 2, (fighter % 2) as f32);
    let [x, z] = [pair % 32, pair / 32].map(|row| row as f32 * 4.0);
    Transform::from_xyz(x + 0.005 * frame as f32, 0.0, z + 1.25 * side)
        .with_rotation(Quat::from_rotation_y(std::f32::consts::PI * side))
}

/// The clip that a fighter begins in a frame.
fn order(fighter: u32, frame: u32) -> Option<&'static str> {
    match (frame + 37 * fighter) % CYCLE {
        _ if frame == 0 => Some("Idle"),
        0 => Some(["Slash", "Chop"][(frame / CYCLE + fighter) as usize % 2]),
        55 => Some("Idle"),
        _ => None,
    }
}

/// The seconds of processor time that a job takes, where Linux tells, or else those on the clock.
fn timed(job: impl FnOnce() -> Result) -> Result<f64> {
    let start = Instant::now();
    let used = || {
        let text = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
        let nanoseconds = text.split(' ').next().and_then(|own| own.parse().ok());
        nanoseconds.map_or(start.elapsed(), Duration::from_nanos).as_secs_f64()
    };
    let before = used();
    job().map(|()| used() - before)
}

/// The seconds that some frames take, and their hits.
fn on_core(squire: &Baked, fighters: u32, frames: u32) -> Result<(f64, usize)> {
    let (mut world, mut hits) = (bladetrace::World::new(), 0);
    let bodies =
        (0..fighters).map(|owner| world.spawn(squire.body(owner.into())?.path(Path::Linear)));
    let bodies = bodies.collect::<Result<Vec<_>, _>>()?;
    let mut step = |frame| {
        for (fighter, &body) in (0..).zip(&bodies) {
            let Transform { translation, rotation, .. } = place(fighter, frame);
            world.set_root(body, Pose::new(translation, rotation))?;
            if let Some(clip) = order(fighter, frame) {
                world.play_on(
                    body,
                    0,
                    squire.layer(clip)?.looped(clip == "Idle").fade_in(FADE.as_secs_f64()),
                )?;
            }
        }
        let events = world.step(FRAME.as_secs_f64())?;
        hits += events
            .iter()
            .filter(|own| frame >= CYCLE && matches!(own, bladetrace::Event::Hit(_)))
            .count();
        Ok(())
    };
    (0..CYCLE).try_for_each(&mut step)?;
    Ok((timed(|| (CYCLE..CYCLE + frames).try_for_each(step))?, hits))
}

#[derive(Resource)]
struct Hits(usize);

fn in_bevy(squire: &Baked, fighters: u32, frames: u32) -> Result<(f64, usize)> {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        AssetPlugin::default(),
        BladetracePlugin::default(),
    ))
    .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
    .insert_resource(Hits(0))
    .add_observer(|_: On<Hit>, mut hits: ResMut<Hits>| hits.0 += 1)
    .update();
    let file = app.world_mut().add_asset(BakedFile::from(squire.clone()));
    let all = Vec::from_iter(
        app.world_mut().spawn_batch((0..fighters).map(|_| BakedCharacter(file.clone()))),
    );
    let fight = move |mut own: Query<(&mut Transform, &mut BakedPlayer)>,
                      mut frame: Local<u32>|
          -> Result {
        for (fighter, &entity) in (0..).zip(&all) {
            let (mut transform, mut player) = own.get_mut(entity)?;
            *transform = place(fighter, *frame);
            if let Some(clip) = order(fighter, *frame) {
                player.fade_to(clip, FADE).looped = clip == "Idle";
            }
        }
        *frame += 1;
        Ok(())
    };
    app.add_systems(Update, fight);
    (0..CYCLE).for_each(|_| app.update());
    app.insert_resource(Hits(0));
    let seconds = timed(|| {
        (0..frames).for_each(|_| app.update());
        Ok(())
    });
    Ok((seconds?, app.world().resource::<Hits>().0))
}

pub fn measure(fighters: u32, frames: u32) -> Result {
    let squire = Baked::from_bytes(&std::fs::read(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../assets/squire.baked"
    ))?)?;
    let (core, bevy) = (on_core(&squire, fighters, frames)?, in_bevy(&squire, fighters, frames)?);
    assert!(
        core.1 > 0 && core.1 == bevy.1,
        "the core lands {} hits, and the plugin {}",
        core.1,
        bevy.1
    );
    let [on_core, in_bevy] = [core.0, bevy.0].map(|seconds| seconds * 1e3 / f64::from(frames));
    println!(
        "{fighters} squires: the core {on_core:.3} ms, Bevy's whole frame {in_bevy:.3} ms; {} hits in both",
        core.1
    );
    Ok(())
}
