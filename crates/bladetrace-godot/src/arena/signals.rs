//! The world's events as signals. Any handler may free any node, so each is looked up anew.

use bladetrace::{Event, Moment, Party, Strike};
use godot::prelude::*;

use super::{Arena, ask, node_of, note};
use crate::engine::{complain, transform, vector3};
use crate::nodes::collider::BladetraceCollider3D;
use crate::nodes::strike::BladetraceStrike;

fn emit(node: Option<u64>, signal: &str, argument: &impl ToGodot) {
    if let Some(mut node) = node.and_then(node_of::<Node>).filter(|own| own.has_signal(signal)) {
        node.emit_signal(signal, &[argument.to_variant()]);
    }
}

pub fn raise(event: Event) {
    match event {
        Event::Hit(strike) => contact(strike, BladetraceStrike::KIND_HIT, ["hit", "hurt"]),
        Event::Blocked(strike) if strike.is_parry => {
            contact(strike, BladetraceStrike::KIND_PARRY, ["parried", "defended"])
        }
        Event::Blocked(strike) => {
            contact(strike, BladetraceStrike::KIND_BLOCK, ["blocked", "defended"])
        }
        Event::Clash(strike) => contact(strike, BladetraceStrike::KIND_CLASH, ["clashed"; 2]),
        Event::SwingStarted(moment) => swing(moment, "swing_started"),
        Event::SwingEnded(moment, _) => {
            swing(moment, "swing_ended");
            land(moment);
        }
        Event::Notify(own) | Event::NotifyBegan(own) => {
            emit(Some(own.owner), "notified", &StringName::from(own.name.as_str()))
        }
        Event::NotifyEnded(own) => {
            emit(Some(own.owner), "notify_ended", &StringName::from(own.name.as_str()))
        }
        Event::Unresolved(moment, _) => {
            if let Some(weapon) = node_of::<Node>(moment.weapon.user) {
                complain(&weapon, "a search ran out of budget, so a hit may be missing");
            }
        }
        _ => {}
    }
}

fn swing(Moment { weapon, .. }: Moment, signal: &str) {
    if let Some(node) = node_of::<BladetraceCollider3D>(weapon.user) {
        emit(weapon.owner, signal, &node);
    }
}

/// Leaves a projectile's node where its flight has ended, as a collider that can be launched again.
fn land(Moment { weapon, time, .. }: Moment) {
    let landed = ask(|arena| {
        let Some(own) =
            arena.colliders.get(&weapon.user).filter(|own| own.is_flying && own.id == weapon.id)
        else {
            return Ok(None);
        };
        let (node, place) = (own.node.clone(), arena.world.transform_at(weapon.id, time));
        arena.colliders.remove(&weapon.user);
        Ok(Some((node, place.ok())))
    });
    let Some((mut node, place)) = landed else { return };
    place.into_iter().for_each(|place| node.set_global_transform(transform(place)));
    note(node.instance_id());
    node.emit_signal("spent", &[]);
}

/// The signals are for the attacker and for the victim.
fn contact(Strike { weapon, target, contact, .. }: Strike, kind: i64, signals: [&str; 2]) {
    let seen_by = |weapon: Party, target: Party, sign: f32| {
        Gd::from_object(BladetraceStrike {
            kind,
            nodes: [weapon.owner, Some(weapon.user), target.owner, Some(target.user)],
            time: contact.time,
            position: vector3(contact.point),
            normal: vector3(contact.normal) * sign,
            velocity: vector3(contact.relative_velocity) * sign,
            ..Default::default()
        })
    };
    let strike = seen_by(weapon, target, 1.0);
    emit(target.owner, "touched", &strike);
    [target, weapon].iter().for_each(|party| emit(Some(party.user), "struck", &strike));
    if strike.bind().is_rejected {
        ask(|arena| Ok(arena.world.reject()?));
    } else {
        let is_clash = kind == BladetraceStrike::KIND_CLASH;
        emit(weapon.owner, signals[0], &seen_by(weapon, target, 1.0));
        let other =
            if is_clash { seen_by(target, weapon, -1.0) } else { seen_by(weapon, target, 1.0) };
        emit(target.owner, signals[1], &other);
    }
    Arena::drop_doomed(
        [weapon, target].into_iter().flat_map(|own| own.owner.into_iter().chain([own.user])),
    );
}
