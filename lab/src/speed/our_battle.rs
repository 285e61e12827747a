//! The battle in a `World`.

use bladetrace::{Collider, ColliderId, Event, Path, Playback, Pose, Swing, World};

use super::army::{Army, BONES, FRAME, SWING_FRAMES, WEAPON};
use super::battle::Battle;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Every bone is posed each step.
    Posed(Path),
    /// The same on a curve, with 0.25 s of history and swings that look back 0.1 s.
    Lagged,
    /// Every bone plays a track, and is given its root's pose.
    Tracks,
}

pub struct OurBattle {
    world: World,
    ids: Vec<ColliderId>,
    style: Style,
}

impl OurBattle {
    pub fn new(army: &Army, style: Style) -> Self {
        let history = if style == Style::Lagged { 0.25 } else { 0.0 };
        let mut world = World::builder().history(history).build().expect("valid settings");
        let path = if let Style::Posed(path) = style { path } else { Path::Curve };
        let tracks = (style == Style::Tracks).then(|| army.tracks());
        let mut ids = Vec::with_capacity(army.len() * BONES);
        for fighter in 0..army.len() {
            for (bone, pose) in army.bones(fighter, 0).enumerate() {
                let new = if bone == WEAPON { Collider::weapon } else { Collider::hurtbox };
                let id = world.add(new(army.shapes[bone]).owner(fighter as u64).path(path));
                let pose = if tracks.is_some() { army.root(fighter, 0) } else { pose };
                world.set_pose(id, pose.into()).expect("a valid pose");
                if let Some(tracks) = &tracks {
                    let playback = Playback::new(&tracks[bone])
                        .clip_start(army.phase(fighter, 0) as f64 * FRAME);
                    world.play(id, &playback.looped(true)).expect("a fine track");
                }
                ids.push(id);
            }
        }
        Self { world, ids, style }
    }
}

impl Battle for OurBattle {
    fn step(&mut self, army: &Army, frame: usize) -> usize {
        let world = &mut self.world;
        for (fighter, ids) in self.ids.chunks(BONES).enumerate() {
            if self.style == Style::Tracks {
                let root = Pose::from(army.root(fighter, frame + 1));
                ids.iter().for_each(|&id| world.set_pose(id, root).expect("a valid pose"));
            } else {
                for (&id, pose) in ids.iter().zip(army.bones(fighter, frame + 1)) {
                    world.set_pose(id, pose.into()).expect("a valid pose");
                }
            }
            if army.phase(fighter, frame) == 0 {
                // The peer looks for no clashes. We find them, but they must not end the swing.
                let swing = Swing::lasting(SWING_FRAMES as f64 * FRAME - 1e-9)
                    .through_clashes(true)
                    .view_delay(if self.style == Style::Lagged { 0.1 } else { 0.0 });
                world.swing(ids[WEAPON], swing).expect("a valid swing");
            }
        }
        let events = world.step(FRAME).expect("a valid step");
        events.iter().filter(|event| matches!(event, Event::Hit(_))).count()
    }
}
