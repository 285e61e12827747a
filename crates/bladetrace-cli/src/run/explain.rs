//! `run --explain`: what came of each swing and each other collider.

use bladetrace::scene::{Replay, Scene};
use bladetrace::{EndReason, Error, Explanation, Rule};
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
    time: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<&'static str>,
    /// The collider that was hit first, or that blocked the line.
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<String>,
    #[serde(skip)]
    words: String,
}

pub fn accounts(scene: &Scene, replay: &Replay) -> Result<Vec<Account>, Error> {
    let mut accounts = Vec::new();
    for (swing, (weapon, rules)) in scene.swings.iter().enumerate() {
        let Some(id) = replay.swing_id(swing) else { continue };
        let others = (0..scene.actors.len()).map(Scene::id);
        for target in others.filter(|other| other != weapon && !rules.get_parts().contains(other)) {
            let mut account = Account {
                swing,
                weapon: name_of(scene, *weapon),
                target: name_of(scene, target),
                verdict: "struck",
                time: 0.0,
                distance: None,
                rule: None,
                by: None,
                words: "struck".to_owned(),
            };
            match replay.world().explain(id, target) {
                Ok(Explanation::Struck { time }) => account.time = time,
                Ok(Explanation::Missed { distance, time }) => {
                    (account.verdict, account.time, account.distance) =
                        ("missed", time, Some(distance));
                    account.words = format!("missed by {distance:.4}");
                }
                Ok(Explanation::Dropped { rule, time }) => {
                    let (name, words) = describe(rule);
                    (account.verdict, account.time, account.rule) = ("dropped", time, Some(name));
                    if let Rule::AlreadyHit(by) | Rule::LineBlocked(by) = rule {
                        account.by = Some(name_of(scene, by));
                    }
                    account.words =
                        format!("touched, but {words}{}", account.by.as_deref().unwrap_or(""));
                }
                // The swing was cut off before it began.
                Ok(_) | Err(Error::NotRecorded) => continue,
                Err(error) => return Err(error),
            }
            accounts.push(account);
        }
    }
    Ok(accounts)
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
        Rule::NotStopped => ("not_stopped", "the weapon is not stopped by such a blocker"),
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
