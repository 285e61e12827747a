//! What `run` finds, field for field as its JSON has it.

use bladetrace::scene::{ReplayBuilder, Scene};
use bladetrace::{Error, Event, Strike};
use bladetrace_assets::scene::Loaded;
use serde::Serialize;

use super::answers::{self, Answer};
use super::explain::Accounts;
use super::name_of;
use super::signals::Signals;

#[derive(Serialize)]
pub struct Report {
    pub scene: String,
    pub events: Vec<Row>,
    pub probes: Vec<Answer>,
    #[serde(flatten)]
    pub signals: Signals,
    #[serde(flatten)]
    pub accounts: Option<Accounts>,
}

#[derive(Serialize)]
pub struct Row {
    pub kind: &'static str,
    pub time: f64,
    pub weapon: String,
    pub target: String,
    #[serde(flatten)]
    pub touch: Option<Touch>,
}

#[derive(Serialize)]
pub struct Touch {
    pub point: [f64; 3],
    pub normal: [f64; 3],
    pub closing_speed: f64,
    pub started_inside: bool,
    pub depth: f64,
    pub relative_velocity: [f64; 3],
    pub along: f64,
    pub local_point: [f64; 3],
    pub local_velocity: [f64; 3],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub triangle: Option<u32>,
    pub weapon_shape: u16,
    pub target_shape: u16,
    pub is_parry: bool,
}

impl Report {
    pub fn new(
        loaded: &Loaded,
        name: String,
        replay: ReplayBuilder,
        explain: bool,
    ) -> Result<Self, Error> {
        let mut replay = if explain { replay.recorded() } else { replay }.start()?;
        let (scene, all) = (&loaded.scene, replay.finish()?);
        let mut events: Vec<_> = all.iter().filter_map(|e| row(scene, e)).collect();
        // A hit that settles is told of after its time.
        events.sort_by(|a, b| a.time.total_cmp(&b.time));
        let accounts = explain.then(|| Accounts::new(scene, &replay, &all)).transpose()?;
        let (probes, signals) = (answers::all(scene, &replay), Signals::new(loaded, &replay, &all));
        Ok(Self { scene: name, events, probes, signals, accounts })
    }
}

/// What a table calls a contact. In JSON a parry stays a block.
pub fn word(kind: &'static str, is_parry: bool) -> &'static str {
    if is_parry { "parried" } else { kind }
}

pub fn row(scene: &Scene, event: &Event) -> Option<Row> {
    let (kind, weapon, target) = match event {
        Event::Hit(strike) => ("hit", strike.weapon, strike.target),
        Event::Blocked(strike) => ("blocked", strike.weapon, strike.target),
        Event::Clash(strike) => ("clash", strike.weapon, strike.target),
        Event::Unresolved(moment, target) => ("unresolved", moment.weapon, *target),
        _ => return None,
    };
    let touch =
        event.strike().map(|&Strike { contact, local_point, local_velocity, is_parry, .. }| {
            Touch {
                point: contact.point.into(),
                normal: contact.normal.into(),
                closing_speed: contact.closing_speed,
                started_inside: contact.started_inside,
                depth: contact.depth,
                relative_velocity: contact.relative_velocity.into(),
                along: contact.along,
                local_point: local_point.into(),
                local_velocity: local_velocity.into(),
                triangle: contact.triangle,
                weapon_shape: contact.weapon_shape,
                target_shape: contact.target_shape,
                is_parry,
            }
        });
    let target = name_of(scene, target.id);
    Some(Row { kind, time: event.time(), weapon: name_of(scene, weapon.id), target, touch })
}
