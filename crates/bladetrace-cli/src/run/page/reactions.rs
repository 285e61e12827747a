//! What the game made of the hits: kills and hit-stops.

use bladetrace::scene::{Cue, Direction, Scene};
use bladetrace::{ColliderId, Event, SwingId};

use super::playthrough::Playthrough;

/// What ends at a contact is still drawn for this many seconds, and so at the contact itself.
pub const INSTANT: f64 = 2e-9;

/// A hit of a lethal swing. A recording does not say why a game disabled someone, and so has none.
pub struct Kill {
    pub time: f64,
    pub weapon: ColliderId,
    swing: SwingId,
    target: ColliderId,
}

impl Playthrough<'_> {
    /// In time order.
    pub(super) fn find_kills(&self) -> Vec<Kill> {
        let lethal = self.scene.directions.iter().filter(|own| own.1 == Direction::Lethal);
        let lethal: Vec<_> = lethal.filter_map(|own| self.replay.swing_id(own.0)).collect();
        let kill = |event: &Event| {
            let (time, Event::Hit(hit)) = (event.time(), event) else { return None };
            let (weapon, swing, target) = (hit.weapon.id, hit.swing, hit.target.id);
            lethal.contains(&swing).then_some(Kill { time, weapon, swing, target })
        };
        let mut kills: Vec<_> = self.events.iter().filter_map(kill).collect();
        kills.sort_by(|a, b| a.time.total_cmp(&b.time));
        kills
    }

    pub fn is_kill(&self, event: &Event) -> bool {
        matches!(event, Event::Hit(hit) if self.kills.iter().any(|kill| kill.swing == hit.swing))
    }

    /// Those that took a collider with them.
    pub fn kills_of(&self, id: ColliderId) -> impl DoubleEndedIterator<Item = &Kill> {
        self.kills.iter().filter(move |kill| kill.target == id || self.share_owner(kill.target, id))
    }

    /// The kill for which a collider is gone at a time, unless the scene has enabled it since.
    pub fn killed(&self, id: ColliderId, time: f64) -> Option<&Kill> {
        let kill = self.kills_of(id).rfind(|kill| kill.time <= time)?;
        let revives = |(at, cue): &(f64, Cue)| {
            matches!(cue, Cue::Enable(true)) && kill.time < *at && *at <= time
        };
        (!self.scene.actors[id.index()].cues.iter().any(revives)).then_some(kill)
    }

    /// Whether a collider can be touched, or could be until a kill at this very time.
    pub fn is_there(&self, id: ColliderId, time: f64, seen_by: Option<SwingId>) -> bool {
        let is_enabled = |time| self.recall(id, time, seen_by).1;
        is_enabled(time)
            || is_enabled(time - INSTANT)
                && self.killed(id, time).is_some_and(|kill| time - kill.time < INSTANT)
    }

    /// The seconds for which a collider's body goes on standing still.
    pub fn hit_stop(&self, id: ColliderId, time: f64) -> f64 {
        self.world().recall(id, self.within(time), None).map_or(0.0, |then| then.hit_stop)
    }

    /// Those of a collider's body between two times, in order and apart.
    pub fn hit_stops(&self, id: ColliderId, [start, end]: [f64; 2]) -> Vec<[f64; 2]> {
        let [first, last] = [start, end].map(|edge| self.turns.partition_point(|&at| at <= edge));
        let mut stops: Vec<[f64; 2]> = Vec::new();
        for &time in [start].iter().chain(&self.turns[first..last]) {
            let until = time + self.hit_stop(id, time);
            match stops.last_mut() {
                Some(stop) if time <= stop[1] => stop[1] = stop[1].max(until),
                _ if until > time => stops.push([time, until]),
                _ => {}
            }
        }
        stops
    }
}

/// A recording does not say.
pub fn has_hit_stops(scene: &Scene) -> bool {
    scene.recording_bytes().is_some()
        || scene.directions.iter().any(|own| matches!(own.1, Direction::HitStop(_)))
}
