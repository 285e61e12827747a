//! Steps the world, and tells the game what happened.

use bevy::prelude::*;
use bladetrace::{Event as Happening, Party};

use crate::events::announce;
use crate::fault::Faults;
use crate::{Blocked, Clash, Combat, FaultCause, Hit, Strike, SwingEnded, SwingStarted};

/// A party's owner and its own entity.
fn both(party: Party) -> [Entity; 2] {
    [party.owner.unwrap_or(party.user), party.user].map(Entity::from_bits)
}

fn strike_of(strike: &bladetrace::Strike) -> Strike {
    let ([attacker, weapon], [victim, target]) = (both(strike.weapon), both(strike.target));
    let bladetrace::Strike { swing, swing_user, contact, .. } = *strike;
    Strike { attacker, weapon, victim, target, swing, swing_user, contact }
}

pub(crate) fn detect(
    mut combat: ResMut<Combat>,
    time: Res<Time>,
    mut commands: Commands,
    mut faults: Faults,
) {
    let end = combat.frame(&time)[1];
    let Combat { world, swings, .. } = &mut *combat;
    let events = match world.step_to(end) {
        Ok(events) => events,
        Err(error) => return warn!("No hits are found in this frame: {error}"),
    };
    for event in events {
        match *event {
            Happening::Hit(ref strike) => {
                let strike = strike_of(strike);
                announce(&mut commands, Hit { entity: strike.victim, strike });
            }
            Happening::Blocked(ref strike) => {
                let strike = strike_of(strike);
                announce(&mut commands, Blocked { entity: strike.attacker, strike });
            }
            Happening::Clash(ref strike) => {
                let strike = strike_of(strike);
                announce(&mut commands, Clash { entity: strike.attacker, strike });
                commands.trigger(Clash { entity: strike.victim, strike });
            }
            Happening::SwingStarted(bladetrace::Moment {
                time, swing, swing_user, weapon, ..
            }) => {
                let [attacker, weapon] = both(weapon);
                swings.insert(swing, weapon);
                announce(&mut commands, SwingStarted { attacker, weapon, swing, swing_user, time });
            }
            Happening::SwingEnded(moment, reason) => {
                let bladetrace::Moment { time, swing, swing_user, weapon, .. } = moment;
                let [attacker, weapon] = both(weapon);
                swings.remove(&swing);
                let ended = SwingEnded { attacker, weapon, swing, swing_user, time, reason };
                announce(&mut commands, ended);
            }
            Happening::Unresolved(moment, _) => {
                faults.report(both(moment.weapon)[1], FaultCause::Unresolved { time: moment.time });
            }
            _ => {}
        }
    }
}
