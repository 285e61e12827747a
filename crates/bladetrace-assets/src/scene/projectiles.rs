//! A scene's projectiles, new or thrown.

use std::collections::HashMap;

use bladetrace::scene::{Actor, Scene};
use bladetrace::{Pose, Projectile, Quat, Role, Swing};

use super::colliders::{Groups, collider};
use super::schema;
use super::swings::{Ids, find, ignored};
use crate::error::Error;

/// When weapons are first thrown, by their names.
#[derive(Default)]
pub(super) struct Throws<'a>(HashMap<&'a str, f64>);

impl<'a> Throws<'a> {
    pub(super) fn new(all: &'a [schema::Projectile]) -> Self {
        let mut throws = HashMap::new();
        for (name, time) in all.iter().filter_map(|own| Some((own.thrown.as_deref()?, own.time))) {
            throws.entry(name).and_modify(|first| *first = time.min(*first)).or_insert(time);
        }
        Self(throws)
    }

    /// A part goes with its whole.
    pub(super) fn time_of(&self, name: &str) -> Option<f64> {
        let wholes = name.match_indices('/').map(|(slash, _)| &name[..slash]);
        wholes.chain([name]).filter_map(|own| self.0.get(own).copied()).reduce(f64::min)
    }
}

/// The actor that flies, and its launch.
pub(super) fn actor<'a>(
    json: &'a schema::Projectile,
    groups: &mut Groups<'a>,
    (ids, scene): (&Ids, &Scene),
) -> Result<(Actor, Projectile), Error> {
    let (weapon, launch) = match (&json.collider, json.from, &json.thrown) {
        (Some(own), Some(from), None) => {
            if own.motion.is_some() || !own.changes.is_empty() {
                return Err(
                    Error::invalid("it flies, so it takes no `motion` or `changes`").at("collider")
                );
            }
            let weapon = collider(own, groups).map_err(|error| error.at("collider"))?;
            let from = Pose::new(from, json.rotation.map_or(Quat::IDENTITY, Quat::from));
            (weapon.clone(), Projectile::new(weapon, from, json.velocity))
        }
        (None, None, Some(name)) if json.rotation.is_none() => {
            let is_weapon = |name: &&str| {
                ids.get(*name)
                    .is_some_and(|id| scene.actors[id.index()].collider.get_role() == Role::Weapon)
            };
            if let Some(whole) = name.rsplit_once('/').map(|own| own.0).filter(is_weapon) {
                return Err(Error::invalid(format!("{name:?} is only a part; throw {whole:?}"))
                    .at("thrown"));
            }
            let id = find(name, ids).map_err(|error| error.at("thrown"))?;
            let weapon = scene.actors[id.index()].collider.clone().name(format!("{name} thrown"));
            (weapon, Projectile::thrown(id, json.velocity))
        }
        _ => {
            return Err(Error::invalid(
                "a projectile has a `collider`, `from` and maybe a `rotation`; or else it is `thrown`",
            ));
        }
    };
    let rules = Swing::lasting(0.0)
        .max_hits(json.max_hits)
        .rehit(json.rehit)
        .settle(json.settle)
        .margin(json.margin)
        .min_speed(json.min_speed)
        .per_entry(json.per_entry)
        .view_delay(json.view_delay)
        .view_frame(json.view_frame.as_ref().map(|name| find(name, ids)).transpose()?)
        .through_blockers(json.through_blockers)
        .through_clashes(json.through_clashes)
        .ignored(ignored(&json.ignored, ids)?);
    let launch = launch.at(json.time).gravity(json.gravity).spin(json.spin).rules(rules);
    Ok((Actor::new(weapon), json.lifetime.into_iter().fold(launch, Projectile::lifetime)))
}
