//! Steps the world from event to event, and lets the game react to each at its instant.

use bevy::prelude::*;
use bladetrace::{Event as Happening, Moment, Party};

use crate::events::announce;
use crate::fault::Faults;
use crate::follow::character;
use crate::orders::{self, Orders};
use crate::register::{self, Stale};
use crate::{
    BakedPlayer, Blocked, Clash, Combat, FaultCause, Hit, Notify, NotifyEdge, Projectile, Strike,
    SwingEnded, SwingStarted, Timeout, Touch, flight,
};

/// A party's owner and its own entity.
pub(crate) fn both(party: Party) -> [Entity; 2] {
    [party.owner.unwrap_or(party.user), party.user].map(Entity::from_bits)
}

/// Those that have changed since it last ran.
fn changed_players(players: Query<Entity, Changed<BakedPlayer>>) -> Vec<Entity> {
    players.iter().collect()
}

pub(crate) fn detect(world: &mut World) -> Result {
    let (end, mut has_played) = (world.resource::<Combat>().end, true);
    while let Some(event) = world.resource_mut::<Combat>().world.next_event(end)? {
        // What the plugin itself has done to them is no news.
        if std::mem::take(&mut has_played) {
            world.run_system_cached(changed_players)?;
        }
        tell(world, event)?;
        world.flush();
        if !world.resource::<Stale>().entities.is_empty() {
            world.run_system_cached(register::refresh::<true>)?;
        }
        if !world.resource::<Orders>().0.is_empty() {
            world.run_system_cached(orders::obey)?;
        }
        let changed = world.run_system_cached(changed_players)?;
        has_played = !changed.is_empty();
        if has_played {
            world.run_system_cached_with(character::follow_again, changed)?;
        }
    }
    flight::show_all(world);
    Ok(())
}

fn tell(world: &mut World, event: Happening) -> Result {
    match event {
        Happening::SwingStarted(Moment { time, swing, swing_user, weapon, .. }) => {
            let [attacker, weapon] = both(weapon);
            world.resource_mut::<Combat>().swings.insert(swing, weapon);
            announce(world, SwingStarted { attacker, weapon, swing, swing_user, time });
        }
        Happening::SwingEnded(Moment { time, swing, swing_user, weapon, .. }, reason) => {
            let (id, [attacker, weapon]) = (weapon.id, both(weapon));
            let is_spent = flight::land(world, weapon, id, time) == Some(true);
            world.resource_mut::<Combat>().swings.remove(&swing);
            announce(world, SwingEnded { attacker, weapon, swing, swing_user, time, reason });
            world.flush();
            // An observer may have launched it again.
            if is_spent && world.get::<Projectile>(weapon).is_none() {
                _ = world.try_despawn(weapon);
            }
        }
        Happening::Notify(own) | Happening::NotifyBegan(own) | Happening::NotifyEnded(own) => {
            let edge = match event {
                Happening::NotifyBegan(_) => NotifyEdge::Began,
                Happening::NotifyEnded(_) => NotifyEdge::Ended,
                _ => NotifyEdge::Instant,
            };
            announce(
                world,
                Notify {
                    owner: Entity::from_bits(own.owner),
                    name: own.name,
                    edge,
                    time: own.time,
                },
            );
        }
        Happening::Timeout(bladetrace::Timeout { time, key, .. }) => {
            let timer = world.resource_mut::<Combat>().timers.remove(&key);
            if let Some((entity, _)) = timer.filter(|own| world.get_entity(own.0).is_ok()) {
                announce(world, Timeout { entity, key: key as u32, time });
            }
        }
        Happening::Unresolved(Moment { time, weapon, .. }, _) => {
            let report = |In((weapon, time)), mut faults: Faults| {
                faults.report(weapon, FaultCause::Unresolved { time });
            };
            world.run_system_cached_with(report, (both(weapon)[1], time))?;
        }
        _ => {}
    }
    let Some(own) = event.strike() else { return Ok(()) };
    let &bladetrace::Strike { swing, swing_user, contact, is_parry, .. } = own;
    let ([attacker, weapon], [victim, target]) = (both(own.weapon), both(own.target));
    let (local_point, local_velocity) = (own.local_point.into(), own.local_velocity.into());
    let strike = Strike {
        attacker,
        weapon,
        victim,
        target,
        swing,
        swing_user,
        contact,
        local_point,
        local_velocity,
        is_parry,
    };
    let mut touch = Touch { entity: victim, strike, is_rejected: false };
    world.trigger_ref(&mut touch);
    match event {
        _ if touch.is_rejected => world.resource_mut::<Combat>().world.reject()?,
        Happening::Hit(_) => announce(world, Hit { entity: victim, strike }),
        Happening::Blocked(_) => announce(world, Blocked { entity: attacker, strike }),
        _ => {
            announce(world, Clash { entity: attacker, strike });
            world.trigger(Clash { entity: victim, strike });
        }
    }
    Ok(())
}
