//! Steps the world, and tells the game what happened.

use bevy::prelude::*;
use bladetrace::{Contact, EndReason, Event as Happening, Party, SwingId};

use crate::fault::Faults;
use crate::{Combat, FaultCause};

/// A contact that counted. The entities may have been despawned since.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strike {
    /// The weapon's owner, or the weapon if it has none.
    pub attacker: Entity,
    /// The weapon, or the part of it that touched.
    pub weapon: Entity,
    /// The target's owner, or the target if it has none.
    pub victim: Entity,
    /// The hurtbox, blocker or weapon that was touched.
    pub target: Entity,
    /// The swing.
    pub swing: SwingId,
    /// The swing's [user value](bladetrace::Swing::user).
    pub swing_user: u64,
    /// When, where and how fast. Its time is virtual time, and lies inside the frame.
    pub contact: Contact,
}

impl Strike {
    /// Where, on the target's surface.
    pub fn point(&self) -> Vec3 {
        self.contact.point.into()
    }

    /// The target's unit outward normal there.
    pub fn normal(&self) -> Vec3 {
        self.contact.normal.into()
    }

    fn new(strike: &bladetrace::Strike) -> Self {
        let ([attacker, weapon], [victim, target]) = (both(strike.weapon), both(strike.target));
        let bladetrace::Strike { swing, swing_user, contact, .. } = *strike;
        Self { attacker, weapon, victim, target, swing, swing_user, contact }
    }
}

/// A weapon touched a hurtbox. It is a message, and an event for the victim.
#[derive(Message, EntityEvent, Deref, Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    entity: Entity,
    #[deref]
    strike: Strike,
}

/// A weapon touched a blocker. It is a message, and an event for the attacker.
#[derive(Message, EntityEvent, Deref, Clone, Copy, Debug, PartialEq)]
pub struct Blocked {
    entity: Entity,
    #[deref]
    strike: Strike,
}

/// Two swinging weapons touched. It is one message, and an event for each of the two owners.
///
/// Either side may be the strike's `attacker`.
#[derive(Message, EntityEvent, Deref, Clone, Copy, Debug, PartialEq)]
pub struct Clash {
    entity: Entity,
    #[deref]
    strike: Strike,
}

/// A swing began. It is a message, and an event for the attacker.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SwingStarted {
    /// The weapon's owner, or the weapon if it has none.
    #[event_target]
    pub attacker: Entity,
    /// The weapon.
    pub weapon: Entity,
    /// The swing.
    pub swing: SwingId,
    /// The swing's [user value](bladetrace::Swing::user).
    pub swing_user: u64,
    /// When, in virtual time.
    pub time: f64,
}

/// A swing is over. It is a message, and an event for the attacker.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SwingEnded {
    /// The weapon's owner, or the weapon if it has none.
    #[event_target]
    pub attacker: Entity,
    /// The weapon.
    pub weapon: Entity,
    /// The swing.
    pub swing: SwingId,
    /// The swing's [user value](bladetrace::Swing::user).
    pub swing_user: u64,
    /// When, in virtual time.
    pub time: f64,
    /// Why.
    pub reason: EndReason,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Hit>()
        .add_message::<Blocked>()
        .add_message::<Clash>()
        .add_message::<SwingStarted>()
        .add_message::<SwingEnded>();
}

/// A party's owner and its own entity.
fn both(party: Party) -> [Entity; 2] {
    [party.owner.unwrap_or(party.user), party.user].map(Entity::from_bits)
}

pub(crate) fn announce<'a, E>(commands: &mut Commands, event: E)
where
    E: Message + Event<Trigger<'a>: Default> + Copy,
{
    commands.write_message(event);
    commands.trigger(event);
}

pub(crate) fn detect(
    mut combat: ResMut<Combat>,
    time: Res<Time>,
    mut commands: Commands,
    mut faults: Faults,
) {
    let end = combat.frame(&time)[1];
    let events = match combat.world.step_to(end) {
        Ok(events) => events,
        Err(error) => return warn!("No hits are found in this frame: {error}"),
    };
    for event in events {
        match *event {
            Happening::Hit(ref strike) => {
                let strike = Strike::new(strike);
                announce(&mut commands, Hit { entity: strike.victim, strike });
            }
            Happening::Blocked(ref strike) => {
                let strike = Strike::new(strike);
                announce(&mut commands, Blocked { entity: strike.attacker, strike });
            }
            Happening::Clash(ref strike) => {
                let strike = Strike::new(strike);
                announce(&mut commands, Clash { entity: strike.attacker, strike });
                commands.trigger(Clash { entity: strike.victim, strike });
            }
            Happening::SwingStarted(bladetrace::Moment {
                time, swing, swing_user, weapon, ..
            }) => {
                let [attacker, weapon] = both(weapon);
                announce(&mut commands, SwingStarted { attacker, weapon, swing, swing_user, time });
            }
            Happening::SwingEnded(moment, reason) => {
                let bladetrace::Moment { time, swing, swing_user, weapon, .. } = moment;
                let [attacker, weapon] = both(weapon);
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
