//! Swings that a game starts and ends by hand.

use bevy::prelude::*;
use bladetrace::{Error, Swing};

use crate::Combat;
use crate::fault::Faults;
use crate::follow::Bodies;

/// Starts and ends swings by hand, on the entity that has the [`Weapon`](crate::Weapon).
///
/// It cannot be implemented outside this crate.
pub trait SwingCommands: Sealed {
    /// Makes the weapon live from the start of this frame, or [during](Swing::during) a span of
    /// virtual time.
    fn swing(&mut self, swing: Swing) -> &mut Self;

    /// Ends the weapon's swings at the start of this frame, whether a command or a window began them.
    fn cancel_swings(&mut self) -> &mut Self;
}

/// It is not exported, so that [`SwingCommands`] can gain methods.
pub trait Sealed {}

impl Sealed for EntityWorldMut<'_> {}

impl Sealed for EntityCommands<'_> {}

impl SwingCommands for EntityWorldMut<'_> {
    fn swing(&mut self, swing: Swing) -> &mut Self {
        Order::Swing(swing).give(self);
        self
    }

    fn cancel_swings(&mut self) -> &mut Self {
        Order::Cancel.give(self);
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

enum Order {
    Swing(Swing),
    Cancel,
}

impl Order {
    fn give(self, weapon: &mut EntityWorldMut) {
        let entity = weapon.id();
        match weapon.get_resource_mut::<Orders>() {
            Some(mut orders) => orders.0.push((entity, self)),
            None => warn!("{entity} cannot swing, as the app has no `BladetracePlugin`"),
        }
    }
}

/// They wait until the frame's colliders are known.
#[derive(Resource, Default)]
pub(crate) struct Orders(Vec<(Entity, Order)>);

pub(crate) fn obey(
    mut combat: ResMut<Combat>,
    mut bodies: ResMut<Bodies>,
    mut orders: ResMut<Orders>,
    mut faults: Faults,
) {
    let Combat { world, ids, swings, history } = &mut *combat;
    for (weapon, order) in orders.0.drain(..) {
        let Order::Swing(swing) = order else {
            for (swing, _) in swings.extract_if(.., |_, &mut of| of == weapon) {
                world.cancel(swing);
            }
            continue;
        };
        let found =
            ids.get(&weapon).and_then(|&id| Some((id, bodies.get_mut(id)?.rules.as_ref()?)));
        let begun = found
            .ok_or(Error::NotAWeapon)
            .and_then(|(id, rules)| world.swing(id, rules.complete(swing, ids, *history)));
        match begun {
            Ok(swing) => _ = swings.insert(swing, weapon),
            Err(error) => faults.report(weapon, error),
        }
    }
}
