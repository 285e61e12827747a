//! Our own methods: a world, stepped with the calls that a game would make.

use bladetrace::{Body, BodyId, Collider, ColliderId, Error, Event, Path, Playback, Swing, World};
use glam::{DAffine3, Mat4};

use super::frames::Frame;
use super::{Findings, Frames, Placed, Stroke, Target, Touch};

/// What the world is told of the weapon's motion.
#[derive(Clone, Copy)]
pub enum Told {
    /// Its pose in each frame.
    Poses(Path),
    Track,
    /// The attack's clip, and the final bone in each frame.
    ClipAndPoses,
    Layers,
}

/// A search that runs out of budget finds no hit, so it counts against us.
pub fn sweep(
    stroke: &Stroke,
    frames: &Frames,
    targets: &[Target],
    told: Told,
) -> Result<Findings, Error> {
    let builder = World::builder().tolerance(stroke.track.tolerance());
    let mut world = builder.start_time(frames.lead.time).build()?;
    for target in targets {
        let id = world.add(Collider::hurtbox(target.shape));
        if let Some(motion) = &target.motion {
            world.set_motion(id, motion)?;
        }
    }
    let wielder = Wielder::new(&mut world, stroke, told)?;
    wielder.show(&mut world, &frames.lead)?;
    world.swing(wielder.weapon, Swing::during(stroke.window.clone()))?;

    let mut findings = Findings { touches: vec![None; targets.len()], blades: Vec::new() };
    let mut looks = frames.truth.iter().map(|blade| blade.time).peekable();
    for frame in &frames.all {
        wielder.show(&mut world, frame)?;
        for hit in world.step_to(frame.time)?.iter().filter_map(Event::strike) {
            let touch = Touch { time: hit.contact.time, point: hit.contact.point.into() };
            findings.touches[hit.target.id.index()] = Some(touch);
        }
        while let Some(time) = looks.next_if(|&time| time <= frame.time) {
            let transform = world.transform_at(wielder.weapon, time)?;
            findings.blades.push(Placed::new(&stroke.blade, transform, time));
        }
    }
    Ok(findings)
}

struct Wielder<'a> {
    stroke: &'a Stroke<'a>,
    told: Told,
    weapon: ColliderId,
    body: Option<BodyId>,
}

impl<'a> Wielder<'a> {
    fn new(world: &mut World, stroke: &'a Stroke, told: Told) -> Result<Self, Error> {
        let (act, blade) = (stroke.act, Collider::weapon(stroke.blade));
        let (weapon, body) = match told {
            Told::Poses(path) => (world.add(blade.path(path)), None),
            Told::Track => (world.add(blade), None),
            Told::ClipAndPoses | Told::Layers => {
                let skeleton = act.clip().skeleton();
                let body = world.spawn(Body::new(skeleton, 0))?;
                (world.attach(body, skeleton.bones()[act.bone].name(), blade)?, Some(body))
            }
        };
        match (told, body) {
            (Told::Track, _) => world.play(weapon, &Playback::new(stroke.track).start(0.0))?,
            (Told::ClipAndPoses, Some(body)) => act.play_alone(world, body)?,
            (Told::Layers, Some(body)) => act.play(world, body)?,
            _ => {}
        }
        Ok(Self { stroke, told, weapon, body })
    }

    /// Hands over what a game would in a frame.
    fn show(&self, world: &mut World, frame: &Frame) -> Result<(), Error> {
        match (self.told, self.body) {
            (Told::Poses(_), _) => world.set_pose(self.weapon, frame.bone.to_pose()),
            (Told::ClipAndPoses, Some(body)) => {
                // The clip makes its jumps, so the final bone must too. No other bone carries anything.
                let act = self.stroke.act;
                let (bone, count) =
                    (act.bone_at(act.bone, frame.time), act.clip().skeleton().bones().len());
                let matrix = Mat4::from(DAffine3::from(bone).as_affine3a()).to_cols_array();
                world.set_bone_matrices(body, &vec![matrix; count])
            }
            _ => Ok(()),
        }
    }
}
