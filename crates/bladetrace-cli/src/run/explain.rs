//! `run --explain`: what came of each swing and each other collider.

use bladetrace::scene::{Replay, Scene};
use bladetrace::{ColliderId, EndReason, Error, Explanation, Rule};
use serde::Serialize;

use super::name_of;
use crate::table::Table;

#[derive(Serialize)]
pub struct Account {
    /// The swing's place in the scene's list.
    swing: usize,
    weapon: String,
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

pub fn accounts(scene: &Scene, replay: &Replay) -> Result<Vec<Account>, Error> {
    let pairs = (0..scene.swings.len())
        .flat_map(|swing| targets(scene, swing).map(move |target| (swing, target)));
    pairs.filter_map(|(swing, target)| account(scene, replay, swing, target).transpose()).collect()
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
    let struck = |time| Account {
        swing,
        weapon: name_of(scene, scene.swings[swing].0),
        target: name_of(scene, target),
        verdict: "struck",
        time,
        distance: None,
        rule: None,
        by: None,
        words: "struck".to_owned(),
    };
    Ok(match replay.world().explain(id, target) {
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
        Rule::Outranked(_) => ("outranked", "the hit went to a higher priority, on "),
        _ => ("other", "a rule dropped it"),
    }
}

pub fn table(accounts: &[Account]) -> Table {
    let mut table = Table::new(&[">swing", "weapon", "target", ">time", "what happened"]);
    for Account { swing, weapon, target, time, words, .. } in accounts {
        table.row([&swing.to_string(), weapon, target, &format!("{time:.5}"), words]);
    }
    table
}
