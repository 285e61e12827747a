//! `run --explain`: what came of each swing, projectile or probe and each other collider.

use bladetrace::scene::{Replay, Scene};
use bladetrace::{ColliderId, EndReason, Error, Event, Explanation, Moment, Role, Rule};
use serde::Serialize;

use super::name_of;
use crate::table::Table;

#[derive(Default, Serialize)]
pub struct Accounts {
    explanations: Vec<Account>,
    projectile_explanations: Vec<Account>,
    probe_explanations: Vec<Account>,
}

#[derive(Serialize)]
pub struct Account {
    /// The swing's place in the scene's list, or the probe's.
    #[serde(skip_serializing_if = "Option::is_none")]
    swing: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    probe: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weapon: Option<String>,
    target: String,
    verdict: &'static str,
    pub time: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<&'static str>,
    /// The collider that was hit first, or that blocked the line.
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<String>,
    #[serde(skip)]
    pub words: String,
}

impl Accounts {
    pub fn new(scene: &Scene, replay: &Replay, events: &[Event]) -> Result<Self, Error> {
        let (mut all, world) = (Self::default(), replay.world());
        let colliders = || (0..scene.actors.len()).map(Scene::id);
        for swing in 0..scene.swings.len() {
            for target in targets(scene, swing) {
                all.explanations.extend(account(scene, replay, swing, target)?);
            }
        }
        for event in events {
            let Event::SwingStarted(Moment { swing, weapon, .. }) = *event else { continue };
            let flies = scene.actors[weapon.id.index()].launch.is_some();
            for target in colliders().filter(|&other| flies && other != weapon.id) {
                let own = Account::new(scene, target, world.explain(swing, target))?;
                let weapon = Some(name_of(scene, weapon.id));
                all.projectile_explanations.extend(own.map(|own| Account { weapon, ..own }));
            }
        }
        for (place, (time, probe)) in scene.probes.iter().enumerate() {
            let is_met =
                |id: &ColliderId| scene.actors[id.index()].collider.get_role() != Role::Weapon;
            for target in colliders().filter(is_met) {
                let own = match world.explain_probe(probe, *time, target) {
                    // In a recording, the body that asked or its frame may have gone since.
                    Err(Error::StaleBody | Error::StaleCollider) => None,
                    found => Account::new(scene, target, found)?,
                };
                all.probe_explanations.extend(own.map(|own| Account { probe: Some(place), ..own }));
            }
        }
        Ok(all)
    }

    /// One for each kind that has any.
    pub fn tables(&self) -> impl Iterator<Item = Table> {
        let kinds = [
            (&self.explanations, &[">swing", "weapon"][..]),
            (&self.projectile_explanations, &["projectile"]),
            (&self.probe_explanations, &[">probe"]),
        ];
        kinds.into_iter().filter(|kind| !kind.0.is_empty()).map(|(accounts, who)| {
            let mut table = Table::new(&[who, &["target", ">time", "what happened"]].concat());
            for Account { swing, probe, weapon, target, time, words, .. } in accounts {
                let place = swing.or(*probe).map(|place| place.to_string());
                table.row(place.iter().chain(weapon).chain([target, &format!("{time:.5}"), words]));
            }
            table
        })
    }
}

/// Every collider that is no part of the swing at this place.
pub fn targets(scene: &Scene, swing: usize) -> impl Iterator<Item = ColliderId> {
    let (weapon, rules) = &scene.swings[swing];
    let all = (0..scene.actors.len()).map(Scene::id);
    all.filter(move |other| other != weapon && !rules.get_parts().contains(other))
}

/// There is none for a swing that was cut off before it began.
pub fn account(
    scene: &Scene,
    replay: &Replay,
    swing: usize,
    target: ColliderId,
) -> Result<Option<Account>, Error> {
    let Some(id) = replay.swing_id(swing) else { return Ok(None) };
    let own = Account::new(scene, target, replay.world().explain(id, target))?;
    let weapon = Some(name_of(scene, scene.swings[swing].0));
    Ok(own.map(|own| Account { swing: Some(swing), weapon, ..own }))
}

impl Account {
    /// It does not yet say what met the target.
    fn new(
        scene: &Scene,
        target: ColliderId,
        found: Result<Explanation, Error>,
    ) -> Result<Option<Self>, Error> {
        let struck = |time| Account {
            swing: None,
            probe: None,
            weapon: None,
            target: name_of(scene, target),
            verdict: "struck",
            time,
            distance: None,
            rule: None,
            by: None,
            words: "struck".to_owned(),
        };
        Ok(match found {
            Ok(Explanation::Struck { time }) => Some(struck(time)),
            Ok(Explanation::Missed { distance, time }) => {
                let words = format!("missed by {distance:.4}");
                Some(Account { verdict: "missed", distance: Some(distance), words, ..struck(time) })
            }
            Ok(Explanation::Dropped { rule, time }) => {
                let (name, words) = describe(rule);
                let by = match rule {
                    Rule::AlreadyHit(by) | Rule::Outranked(by) | Rule::LineBlocked(by) => {
                        Some(name_of(scene, by))
                    }
                    _ => None,
                };
                let words = format!("touched, but {words}{}", by.as_deref().unwrap_or(""));
                Some(Account { verdict: "dropped", rule: Some(name), by, words, ..struck(time) })
            }
            Ok(_) | Err(Error::NotRecorded) => None,
            Err(error) => return Err(error),
        })
    }
}

/// A rule's name in JSON, and in words.
fn describe(rule: Rule) -> (&'static str, &'static str) {
    match rule {
        Rule::SameOwner => ("same_owner", "it belongs to the weapon's owner"),
        Rule::SameTeam => ("same_team", "it is on the weapon's team"),
        Rule::Layers => ("layers", "their layers do not meet"),
        Rule::SwingOver(EndReason::Blocked) => ("blocked", "a blocker had ended the swing"),
        Rule::SwingOver(EndReason::Clashed) => ("clashed", "a clash had ended the swing"),
        Rule::SwingOver(EndReason::MaxHits) => ("max_hits", "the swing had used up its hits"),
        Rule::SwingOver(_) => ("swing_over", "the swing had been ended"),
        Rule::Disabled => ("disabled", "one of the two was disabled or removed"),
        Rule::NotSwinging => ("not_swinging", "it is a weapon that was not swinging"),
        Rule::Ignored => ("ignored", "the swing ignores it"),
        Rule::AlreadyHit(_) => ("already_hit", "its owner had been hit already, on "),
        Rule::LineBlocked(_) => ("line_blocked", "the line from the attacker ran through "),
        Rule::Rejected => ("rejected", "the game rejected the contact"),
        Rule::NotStopped => ("not_stopped", "it does not stop the weapon"),
        Rule::TooSlow => ("too_slow", "the weapon was slower than its min_speed"),
        Rule::Outranked(_) => ("outranked", "the hit went to a higher priority, on "),
        _ => ("other", "a rule dropped it"),
    }
}
