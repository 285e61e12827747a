//! The events that are no contacts: notifies and timeouts.

use bladetrace::scene::Replay;
use bladetrace::{BodyId, Event};
use bladetrace_assets::scene::Loaded;
use serde::Serialize;

use crate::table::Table;

#[derive(Default, Serialize)]
pub struct Signals {
    notifies: Vec<Notify>,
    timeouts: Vec<Timeout>,
}

#[derive(Serialize)]
struct Notify {
    kind: &'static str,
    time: f64,
    name: String,
    body: String,
    slot: u32,
}

#[derive(Serialize)]
struct Timeout {
    time: f64,
    key: u64,
    body: Option<String>,
}

impl Signals {
    pub fn new(loaded: &Loaded, replay: &Replay, events: &[Event]) -> Self {
        let name_of = |body: BodyId| {
            let place =
                (0..loaded.scene.performers.len()).find(|&own| replay.body_id(own) == Some(body));
            // A recording lists only the bodies that have colliders.
            place
                .and_then(|place| loaded.name_of(place))
                .unwrap_or("a body with no collider")
                .to_owned()
        };
        let notify = |kind, own: &bladetrace::Notify| Notify {
            kind,
            time: own.time,
            name: own.name.as_str().to_owned(),
            body: name_of(own.body),
            slot: own.slot,
        };
        let mut all = Self::default();
        for event in events {
            match event {
                Event::Notify(own) => all.notifies.push(notify("instant", own)),
                Event::NotifyBegan(own) => all.notifies.push(notify("began", own)),
                Event::NotifyEnded(own) => all.notifies.push(notify("ended", own)),
                Event::Timeout(own) => all.timeouts.push(Timeout {
                    time: own.time,
                    key: own.key,
                    body: own.body.map(name_of),
                }),
                _ => {}
            }
        }
        all
    }

    /// Both kinds in time order, if there are any.
    pub fn table(&self) -> Option<Table> {
        let notifies = self.notifies.iter().map(|own| {
            let what = if own.kind == "instant" {
                "notify".to_owned()
            } else {
                format!("notify {}", own.kind)
            };
            (own.time, [what, own.name.clone(), own.body.clone()])
        });
        let timeouts = self.timeouts.iter().map(|own| {
            (
                own.time,
                ["timeout".to_owned(), own.key.to_string(), own.body.clone().unwrap_or_default()],
            )
        });
        let mut rows = Vec::from_iter(notifies.chain(timeouts));
        rows.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut table = Table::new(&[">time", "event", "name or key", "body"]);
        rows.iter()
            .for_each(|(time, cells)| table.row([&format!("{time:.5}")].into_iter().chain(cells)));
        (!rows.is_empty()).then_some(table)
    }
}
