//! Our own methods: a world, stepped with the calls that a game would make.

use bladetrace::{Collider, Error, Event, Path, Playback, Swing, World};

use super::{Findings, Frames, Placed, Stroke, Target, Touch};

/// Gives the world a pose in each frame if there is a `path`, and else the track.
///
/// A search that runs out of budget finds no hit, so it counts against us.
pub fn sweep(
    stroke: &Stroke,
    frames: &Frames,
    targets: &[Target],
    path: Option<Path>,
) -> Result<Findings, Error> {
    let builder = World::builder().tolerance(stroke.track.tolerance());
    let mut world = builder.start_time(frames.lead.time).build()?;
    for target in targets {
        let id = world.add(Collider::hurtbox(target.shape));
        if let Some(motion) = &target.motion {
            world.set_motion(id, motion)?;
        }
    }
    let weapon = world.add(Collider::weapon(stroke.blade).path(path.unwrap_or_default()));
    match path {
        Some(_) => world.teleport(weapon, frames.lead.bone.to_pose())?,
        None => world.play(weapon, &Playback::new(stroke.track).start(0.0))?,
    }
    world.swing(weapon, Swing::during(stroke.window.clone()))?;

    let mut findings = Findings { touches: vec![None; targets.len()], blades: Vec::new() };
    let mut looks = frames.truth.iter().map(|blade| blade.time).peekable();
    for frame in &frames.all {
        if path.is_some() {
            world.set_pose(weapon, frame.bone.to_pose())?;
        }
        for hit in world.step_to(frame.time)?.iter().filter_map(Event::strike) {
            let touch = Touch { time: hit.contact.time, point: hit.contact.point.into() };
            findings.touches[hit.target.id.index()] = Some(touch);
        }
        while let Some(time) = looks.next_if(|&time| time <= frame.time) {
            findings.blades.push(Placed::new(
                &stroke.blade,
                world.transform_at(weapon, time)?,
                time,
            ));
        }
    }
    Ok(findings)
}
