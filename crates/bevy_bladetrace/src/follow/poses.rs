//! A body's root, and its final poses in the frames in which something besides clips moves its bones.
//!
//! Comparing poses would cost as much as animating. Bevy's change ticks tell nearly for free.

use bevy::ecs::change_detection::Tick;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::{SystemChangeTick, SystemParam};
use bevy::math::DAffine3;
use bevy::prelude::*;
use bladetrace::{Affine, Channel, Clip, Error, Layer, Pose, World};

use super::character::{Character, State};
use super::library::{PROPERTIES, pose};
use super::root::Way;
use crate::Combat;

/// A bone of the character with this top entity.
#[derive(Component)]
pub(crate) struct Below(pub Entity);

pub(crate) const BEFORE: u8 = 1;
pub(crate) const AFTER: u8 = 2;

/// When in this frame the game has moved bones, as against Bevy's animation.
#[derive(Resource, Default)]
pub(crate) struct Touches {
    /// By the top entity, and then for the bones below it and for itself.
    tops: EntityHashMap<[u8; 2]>,
    looked: Tick,
    animated: Tick,
}

/// Runs straight after Bevy has moved the bones.
pub(crate) fn note_animation(mut touches: ResMut<Touches>, ticks: SystemChangeTick) {
    touches.animated = ticks.this_run();
}

pub(crate) fn look<const WHEN: u8>(
    mut touches: ResMut<Touches>,
    bones: Query<(Entity, &Below, Ref<Transform>)>,
    ticks: SystemChangeTick,
) {
    let age = |tick: Tick| ticks.this_run().get().wrapping_sub(tick.get());
    let mut oldest = age(std::mem::replace(&mut touches.looked, ticks.this_run()));
    if WHEN == BEFORE {
        touches.tops.clear();
    } else {
        // The first change since then is the animation's own, as IK may slip in before the note.
        let ages =
            bones.iter().map(|(.., bone)| age(bone.last_changed())).filter(|&of| of < oldest);
        oldest = ages.fold(age(touches.animated), u32::max).min(oldest);
    }
    for (entity, &Below(top), _) in bones.iter().filter(|own| age(own.2.last_changed()) < oldest) {
        touches.tops.entry(top).or_default()[usize::from(entity == top)] |= WHEN;
    }
}

#[derive(SystemParam)]
pub(crate) struct Bones<'w, 's> {
    touches: Res<'w, Touches>,
    places: Query<'w, 's, &'static GlobalTransform>,
    parents: Query<'w, 's, &'static ChildOf>,
    transforms: Query<'w, 's, &'static Transform>,
}

/// What a frame has done to a character's layers.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    pub is_replayed: bool,
    /// They are not all that Bevy plays.
    pub is_inexact: bool,
    /// The pose jumps.
    pub snaps: bool,
    /// Some property is no longer keyed.
    pub frees: bool,
}

#[derive(Default)]
pub(crate) struct Posing {
    pub has_new_members: bool,
    moved_top: bool,
    /// For how many more frames it has final poses. They outlast a touch, and glide back to the layers.
    frames: u8,
    held: Option<Clip>,
}

impl Posing {
    pub(super) fn is_posed(&self) -> bool {
        self.frames > 0
    }
}

impl Character {
    /// Moves the root, and the bones too if the layers alone do not put them where they are.
    pub(super) fn pose(
        &mut self,
        top: Entity,
        change: Change,
        combat: &mut Combat,
        bones: &Bones,
    ) -> Result<(), Error> {
        // The top entity is the body's root, unless a clip moves it.
        let moves_top = self.state.keyed.first().is_some_and(|&keyed| keyed != 0);
        let base =
            if moves_top { bones.parents.get(top).ok().map(ChildOf::parent) } else { Some(top) };
        let place =
            base.and_then(|base| bones.places.get(base).ok()).unwrap_or(&GlobalTransform::IDENTITY);
        let State { root, posing, .. } = &mut self.state;
        if std::mem::replace(&mut posing.moved_top, moves_top) != moves_top {
            root.last = None;
        }
        root.entity = base;
        let way = root.way_to(Combat::pose(place)?, combat)?;

        let [below, own] = bones.touches.tops.get(&top).copied().unwrap_or_default();
        let (touches, was_posed) = (if moves_top { below | own } else { below }, posing.is_posed());
        let is_cut = std::mem::take(&mut posing.has_new_members)
            || matches!(way, Way::Jump)
            || change.frees
            || (change.snaps && !was_posed);
        let is_touched = change.is_inexact || touches & AFTER != 0 || (touches != 0 && !is_cut);
        let is_dropped = is_cut || (posing.frames == 1 && !is_touched);
        posing.frames = if is_touched { 2 } else { u8::from(was_posed && !is_dropped) };

        let (world, links) = (&mut combat.world, self.links.iter().enumerate());
        let locals = links.map(|(bone, link)| {
            let own = bones.transforms.get(link.entity).ok().filter(|_| bone > 0 || moves_top);
            own.copied().unwrap_or_default()
        });
        if is_dropped && was_posed {
            world.clear_bone_poses(self.body)?;
        }
        if is_dropped && !self.links.is_empty() {
            let held = self.unkeyed(locals.clone().map(pose))?;
            if held != self.state.posing.held {
                world.play_on(self.body, 0, held.as_ref().map_or_else(Layer::empty, Layer::new))?;
                self.state.posing.held = held;
            }
        } else if is_touched && !was_posed && !matches!(way, Way::Jump) {
            self.begin_poses(world, world.root(self.body)?)?;
        }
        if self.state.posing.is_posed() {
            let numbers = |Transform { translation: t, rotation: r, scale: s }| {
                [t.x, t.y, t.z, r.x, r.y, r.z, r.w, s.x, s.y, s.z]
            };
            world.set_local_bone_poses(self.body, &Vec::from_iter(locals.map(numbers)))?;
        }
        self.state.root.go(way, self.body, self.file.is_some(), combat)
    }

    /// What no clip keys keeps its last value in Bevy. So the lowest layer holds those that are not at rest.
    fn unkeyed(&self, locals: impl Iterator<Item = Pose>) -> Result<Option<Clip>, Error> {
        let (mut channels, skeleton) = (Vec::new(), &self.skeleton.1);
        for (bone, (own, keyed)) in locals.zip(&self.state.keyed).enumerate() {
            let rest = skeleton.bones()[bone].rest();
            let turn = Quat::from(own.rotation).abs_diff_eq(rest.rotation.into(), 1e-6);
            let at_rest = [own.position == rest.position, turn, own.scale == rest.scale];
            for field in (0..3).filter(|&field| keyed >> field & 1 == 0 && !at_rest[field]) {
                channels.push(Channel::sampled(bone, PROPERTIES[field], [0.0], |_| own)?);
            }
        }
        // With no layer at all, final poses would take the root's straight path.
        let is_needed = !channels.is_empty() || !self.state.layers.iter().any(|own| own.stays);
        is_needed.then(|| Clip::new(skeleton, 0.0, channels)).transpose()
    }

    /// Has the final poses set out from those of the layers.
    fn begin_poses(&self, world: &mut World, root: Pose) -> Result<(), Error> {
        let root = DAffine3::from(Affine::from(root)).inverse();
        let matrix = |bone| {
            let place = root * DAffine3::from(world.bone_at(self.body, bone, world.time())?);
            Ok(Mat4::from(place.as_affine3a()).to_cols_array())
        };
        let bones = (0..self.links.len()).map(matrix).collect::<Result<Vec<_>, Error>>()?;
        if root.is_finite() { world.set_bone_matrices(self.body, &bones) } else { Ok(()) }
    }
}
