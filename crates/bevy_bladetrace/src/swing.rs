//! What makes a weapon live: a window in a clip, or a command.

use bevy::ecs::entity::EntityHashMap;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bladetrace::{ColliderId, Error, Event as Happening, Swing};

use crate::Combat;
use crate::fault::Faults;

/// The times in each clip at which weapons are live, for every character that plays it.
///
/// Each time that a clip enters a window, a swing with the window's rules begins. It is cancelled
/// if the clip is stopped, restarted, or left by `AnimationTransitions`.
#[derive(Resource, Default, Debug)]
pub struct HitWindows(HashMap<AssetId<AnimationClip>, Vec<Window>>);

#[derive(Debug)]
pub(crate) struct Window {
    /// The name of the weapon, or of a bone above it.
    pub only_on: Option<Name>,
    pub swing: Swing,
}

impl HitWindows {
    /// Adds a window, in clip time, for all of a character's weapons. The clip may still be loading.
    pub fn add(&mut self, clip: impl Into<AssetId<AnimationClip>>, window: Swing) -> &mut Self {
        self.0.entry(clip.into()).or_default().push(Window { only_on: None, swing: window });
        self
    }

    /// Adds a window only for the weapons that have this `Name` or hang below a bone that has it.
    pub fn add_on(
        &mut self,
        clip: impl Into<AssetId<AnimationClip>>,
        name: impl Into<Name>,
        window: Swing,
    ) -> &mut Self {
        let window = Window { only_on: Some(name.into()), swing: window };
        self.0.entry(clip.into()).or_default().push(window);
        self
    }

    /// Removes a clip's windows. One that is open runs to its end.
    pub fn clear(&mut self, clip: impl Into<AssetId<AnimationClip>>) -> &mut Self {
        self.0.remove(&clip.into());
        self
    }

    pub(crate) fn of(&self, clip: AssetId<AnimationClip>) -> &[Window] {
        self.0.get(&clip).map_or(&[], Vec::as_slice)
    }
}

/// Starts and ends swings by hand, on the entity that has the [`Weapon`](crate::Weapon).
pub trait SwingCommands {
    /// Makes the weapon live from the start of this frame, or [during](Swing::during) a span of
    /// virtual time.
    fn swing(&mut self, swing: Swing) -> &mut Self;

    /// Ends the weapon's swings at the start of this frame, whether a command or a window began them.
    fn cancel_swings(&mut self) -> &mut Self;
}

impl SwingCommands for EntityWorldMut<'_> {
    fn swing(&mut self, swing: Swing) -> &mut Self {
        let weapon = self.id();
        self.resource_mut::<Orders>().0.push((weapon, Some(swing)));
        self
    }

    fn cancel_swings(&mut self) -> &mut Self {
        let weapon = self.id();
        self.resource_mut::<Orders>().0.push((weapon, None));
        self
    }
}

impl SwingCommands for EntityCommands<'_> {
    fn swing(&mut self, swing: Swing) -> &mut Self {
        self.queue_silenced(|mut weapon: EntityWorldMut| _ = weapon.swing(swing))
    }

    fn cancel_swings(&mut self) -> &mut Self {
        self.queue_silenced(|mut weapon: EntityWorldMut| _ = weapon.cancel_swings())
    }
}

/// Swings to begin, or `None` to cancel. They wait until the frame's colliders are known.
#[derive(Resource, Default)]
pub(crate) struct Orders(Vec<(Entity, Option<Swing>)>);

impl Orders {
    pub(crate) fn weapons(&self) -> impl Iterator<Item = Entity> {
        self.0.iter().map(|&(weapon, _)| weapon)
    }
}

/// What a weapon's components add to each of its swings.
#[derive(Default)]
pub(crate) struct Rules {
    /// The weapon that this one is a part of.
    pub leader: Option<Entity>,
    pub parts: Vec<Entity>,
    pub line_from: Option<Entity>,
    /// The collider that `line_from` had when it was last looked up.
    line_collider: Option<ColliderId>,
    pub view_delay: Option<f64>,
    /// They may differ from those that the world's windows were given.
    pub are_new: bool,
}

impl Rules {
    /// The start of a clear line may get a new collider with no change to the weapon.
    pub(crate) fn look_up_line(&mut self, ids: &EntityHashMap<ColliderId>) {
        let collider = self.line_from.and_then(|entity| ids.get(&entity).copied());
        self.are_new |= std::mem::replace(&mut self.line_collider, collider) != collider;
    }

    pub(crate) fn complete(
        &self,
        mut swing: Swing,
        ids: &EntityHashMap<ColliderId>,
        history: f64,
    ) -> Swing {
        if let Some(delay) = self.view_delay {
            // With no history at all the world refuses the delay, which tells the user why.
            swing = swing.view_delay(if history > 0.0 { delay.clamp(0.0, history) } else { delay });
        }
        let line_from = swing.get_line_from().or(self.line_collider);
        let below = self.parts.iter().filter_map(|part| ids.get(part));
        let parts: Vec<_> = swing.get_parts().iter().chain(below).copied().collect();
        swing.line_from(line_from).parts(parts)
    }
}

pub(crate) fn obey(mut combat: ResMut<Combat>, mut orders: ResMut<Orders>, mut faults: Faults) {
    let Combat { world, ids, bodies, swings, history, .. } = &mut *combat;
    for event in world.events() {
        match event {
            Happening::SwingStarted(at) => {
                swings.push((Entity::from_bits(at.weapon.user), at.swing));
            }
            Happening::SwingEnded(at, _) => swings.retain(|&(_, swing)| swing != at.swing),
            _ => {}
        }
    }
    swings.retain(|(weapon, _)| ids.contains_key(weapon));
    for (weapon, order) in orders.0.drain(..) {
        let Some(swing) = order else {
            for (_, swing) in swings.extract_if(.., |&mut (of, _)| of == weapon) {
                world.cancel(swing);
            }
            continue;
        };
        let body = ids.get(&weapon).and_then(|id| bodies[id.index()].as_ref());
        let begun = body
            .ok_or(Error::NotAWeapon)
            .and_then(|body| world.swing(body.id, body.rules.complete(swing, ids, *history)));
        match begun {
            Ok(swing) => swings.push((weapon, swing)),
            Err(error) => faults.report(weapon, error),
        }
    }
}
