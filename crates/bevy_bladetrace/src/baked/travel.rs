//! Root motion, written back to the entity.

use bevy::prelude::*;

use crate::Combat;
use crate::follow::character::Characters;
use crate::follow::library::transform;
use crate::follow::root::shifted;

pub(crate) fn move_roots(
    (mut characters, combat): (ResMut<Characters>, Res<Combat>),
    (mut places, parents): (Query<(&mut Transform, &mut GlobalTransform)>, Query<&ChildOf>),
) {
    let mut last = None;
    for (&[top, _], own) in characters.iter_mut().filter(|(_, own)| own.state.is_travelling) {
        own.state.is_travelling = false;
        let root = &mut own.state.root;
        let (Some(game), Ok(reached)) = (root.last, combat.world.root(own.body)) else { continue };
        let aimed = root.beside.as_ref().map_or(game, |way| way.pose_at(combat.end));
        let parent = parents.get(top).and_then(|up| places.get(up.parent())).ok().map(|own| *own.1);
        let Ok((mut local, mut place)) = places.get_mut(top) else { continue };
        if last.replace(top) != Some(top) && aimed != reached {
            let own = transform(shifted(game, aimed, reached));
            let own =
                parent.map_or(own, |parent| GlobalTransform::from(own).reparented_to(&parent));
            (local.translation, local.rotation) = (own.translation, own.rotation);
            *place = parent.map_or((*local).into(), |parent| parent * *local);
        }
        root.ticks.iter_mut().for_each(|key| key.pose = shifted(key.pose, aimed, reached));
        root.last = Combat::pose(&place).ok();
    }
}
