//! Colliders that are on no character.

use bevy::ecs::entity::EntityIndexMap;
use bevy::prelude::*;

use super::root::{Root, Way};
use crate::Combat;
use crate::fault::Faults;
use crate::register::Hierarchy;

#[derive(Default)]
pub(crate) struct Loose {
    pub root: Root,
    place: GlobalTransform,
    is_faulty: bool,
}

#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct LooseColliders(EntityIndexMap<Loose>);

/// A fault that lasts is reported once, and the collider is untouchable meanwhile.
pub(crate) fn follow(
    (mut combat, mut colliders): (ResMut<Combat>, ResMut<LooseColliders>),
    (places, hierarchy, mut faults): (Query<&GlobalTransform>, Hierarchy, Faults),
) {
    for (&entity, loose) in colliders.iter_mut() {
        let place = places.get(entity).copied().unwrap_or_default();
        if loose.place == place && loose.root.last.is_some() && loose.root.ticks.is_empty() {
            continue;
        }
        let id = combat.ids[&entity];
        let moved =
            Combat::pose(&place).and_then(|pose| match loose.root.way_to(pose, &combat)? {
                Way::Still => Ok(()),
                Way::Jump => combat.world.teleport(id, pose),
                Way::Straight(_) => combat.world.set_pose(id, pose),
                Way::Along(motion) => combat.world.set_motion(id, &motion),
            });
        if loose.is_faulty || moved.is_err() {
            _ = combat.world.set_enabled(id, moved.is_ok() && hierarchy.is_enabled(entity));
        }
        if let (Err(error), false) = (moved, loose.is_faulty) {
            faults.report(entity, error);
        }
        (loose.root.entity, loose.root.last) =
            (Some(entity), loose.root.last.filter(|_| moved.is_ok()));
        (loose.place, loose.is_faulty) = (place, moved.is_err());
    }
}
