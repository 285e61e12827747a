//! Swings that a game starts and ends by hand, and its hit-stops, timers and launches.

use bevy::prelude::*;
use bladetrace::{Error, Swing};

use crate::baked::BakedPart;
use crate::fault::Faults;
use crate::register::{Hierarchy, Registry};
use crate::{FaultCause, HitStop, Projectile, flight};

/// Starts and ends swings by hand, on the entity that has the [`Weapon`](crate::Weapon), and sets timers.
///
/// From an observer of the plugin's events, they count from that event's instant instead.
///
/// It cannot be implemented outside this crate.
pub trait SwingCommands: Sealed {
    /// Makes the weapon live from the start of this frame, or [during](Swing::during) a span of
    /// virtual time.
    fn swing(&mut self, swing: Swing) -> &mut Self;

    /// Ends the weapon's swings at the start of this frame, whether a command or a window began them.
    fn cancel_swings(&mut self) -> &mut Self;

    /// Gives this entity a [`Timeout`](crate::Timeout) some seconds after the start of this frame. On a character or
    /// its owner, the timer waits through hit-stops.
    ///
    /// It replaces the entity's timer with the same key. With no seconds, it only stops that.
    fn set_timer(&mut self, key: u32, seconds: impl Into<Option<f64>>) -> &mut Self;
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

    fn set_timer(&mut self, key: u32, seconds: impl Into<Option<f64>>) -> &mut Self {
        Order::Timer(key, seconds.into()).give(self);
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

    fn set_timer(&mut self, key: u32, seconds: impl Into<Option<f64>>) -> &mut Self {
        let seconds = seconds.into();
        self.queue_silenced(move |mut entity: EntityWorldMut| _ = entity.set_timer(key, seconds))
    }
}

pub(crate) enum Order {
    Swing(Swing),
    Cancel,
    Freeze(f64),
    Timer(u32, Option<f64>),
    Launch,
}

impl Order {
    fn give(self, weapon: &mut EntityWorldMut) {
        let entity = weapon.id();
        match weapon.get_resource_mut::<Orders>() {
            Some(mut orders) => orders.0.push((entity, self)),
            None => {
                warn!("{entity} cannot swing or set a timer, as the app has no `BladetracePlugin`")
            }
        }
    }
}

/// They wait until the frame's colliders are known.
#[derive(Resource, Default)]
pub(crate) struct Orders(pub Vec<(Entity, Order)>);

pub(crate) fn note_hit_stop(
    insert: On<Insert, HitStop>,
    stops: Query<&HitStop>,
    mut orders: ResMut<Orders>,
) {
    orders.0.extend(stops.get(insert.entity).map(|stop| (insert.entity, Order::Freeze(stop.0))));
}

/// An item is launched when it gets its shape.
pub(crate) fn note_launch(
    insert: On<Insert, (Projectile, BakedPart)>,
    ready: Query<(), With<Projectile>>,
    mut orders: ResMut<Orders>,
) {
    if ready.contains(insert.entity) {
        orders.0.push((insert.entity, Order::Launch));
    }
}

pub(crate) fn obey(
    (mut orders, mut registry): (ResMut<Orders>, Registry),
    (hierarchy, mut faults): (Hierarchy, Faults),
) {
    let mut obey = |entity, order| -> Result<(), FaultCause> {
        let combat = &mut *registry.combat;
        match order {
            Order::Swing(swing) => {
                let id = combat.collider(entity).ok_or(Error::NotAWeapon)?;
                let swing = combat.world.swing(id, hierarchy.complete(entity, swing, combat))?;
                combat.swings.insert(swing, entity);
            }
            Order::Cancel => {
                let own = combat.swings.extract_if(.., |_, &mut weapon| weapon == entity);
                own.for_each(|(swing, _)| _ = combat.world.cancel(swing));
            }
            Order::Freeze(seconds) => {
                // One that is refused is removed too.
                let now = combat.world.time();
                combat.stops.entry(entity).or_insert(now);
                let extend = |until: &mut Option<f64>| {
                    *until = Some(until.unwrap_or(now).max(now + seconds))
                };
                let mut players = Vec::new();
                for below in hierarchy.downward(entity) {
                    let Some(id) = registry.combat.collider(below) else { continue };
                    registry.combat.world.hit_stop(id, seconds)?;
                    registry
                        .combat
                        .stops
                        .entry(entity)
                        .and_modify(|until| *until = until.max(now + seconds));
                    registry
                        .loose
                        .get_mut(&below)
                        .into_iter()
                        .for_each(|own| extend(&mut own.root.held_until));
                    players.extend(registry.character(below).map(|own| own.player));
                }
                players.dedup();
                // All the bodies that one player moves stand still with it.
                for own in
                    registry.characters.values_mut().filter(|own| players.contains(&own.player))
                {
                    own.members
                        .iter()
                        .take(1)
                        .try_for_each(|own| registry.combat.world.hit_stop(own.id, seconds))?;
                    extend(&mut own.state.root.held_until);
                }
            }
            Order::Timer(key, seconds) => {
                // The low half of an entity's bits is its index.
                let (key, body) =
                    (entity.to_bits() << 32 | u64::from(key), combat.bodies.get(&entity).copied());
                combat.world.set_timer(body, key, seconds)?;
                if let Some((_, old)) = combat.timers.remove(&key).filter(|own| own.1 != body) {
                    _ = combat.world.set_timer(old, key, None);
                }
                combat.timers.extend(seconds.map(|_| (key, (entity, body))));
            }
            Order::Launch => {
                flight::launch(entity, &mut registry, &hierarchy).inspect_err(|_| {
                    registry.commands.entity(entity).try_remove::<Projectile>();
                })?
            }
        }
        Ok(())
    };
    for (entity, order) in orders.0.drain(..) {
        obey(entity, order).unwrap_or_else(|error| faults.report(entity, error));
    }
}
