//! What the game made of the hits: kills and hit-stops.

use bladetrace::scene::{Cue, Direction, Scene};
use bladetrace::{ColliderId, Event, SwingId};

use super::playthrough::{Playthrough, Stint};
use crate::view::Steps;

/// A reaction counts from a few nanoseconds after its contact, and surely from this many seconds.
pub const REACTION: f64 = 1e-7;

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

    /// The kill for which a collider is gone at a time, unless the scene has enabled it since.
    pub fn killed(&self, id: ColliderId, time: f64) -> Option<&Kill> {
        let so_far = &self.kills[..self.kills.partition_point(|kill| kill.time <= time)];
        let kill =
            so_far.iter().rfind(|own| own.target == id || self.share_owner(own.target, id))?;
        let revives = |(at, cue): &(f64, Cue)| {
            matches!(cue, Cue::Enable(true)) && kill.time < *at && *at <= time
        };
        (!self.scene.actors[id.index()].cues.iter().any(revives)).then_some(kill)
    }

    /// Those of a collider's body between two times, in order and apart.
    pub fn hit_stops(&self, id: ColliderId, [start, end]: [f64; 2]) -> Vec<[f64; 2]> {
        let left = |time| self.world().recall(id, time, None).map_or(0.0, |then| then.hit_stop);
        let [first, last] = [start, end].map(|edge| self.turns.partition_point(|&at| at <= edge));
        let (mut stops, mut before) = (Vec::<[f64; 2]>::new(), start);
        for &time in [start].iter().chain(&self.turns[first..last]) {
            let until = time + left(time);
            match stops.last_mut() {
                Some(stop) if time < stop[1] => stop[1] = stop[1].max(until),
                last if until > time => {
                    let free = last.map_or(before, |stop| stop[1].max(before));
                    let steps = Steps::of(&[free, time], |time| left(time) > 0.0);
                    stops.push([steps.0[steps.0.len() - 1].0, until]);
                }
                _ => {}
            }
            before = time;
        }
        stops
    }

    /// The hit-stops that followed a swing's contact, each with whom it held.
    pub fn hit_stops_after(&self, stint: &Stint, event: &Event) -> Vec<(&'static str, [f64; 2])> {
        let Some(strike) = event.strike() else { return Vec::new() };
        let is_directed =
            |own: &(usize, _)| own.0 == stint.index && matches!(own.1, Direction::HitStop(_));
        let parties = [("attacker", strike.weapon.id), ("target", strike.target.id)];
        let parties = match event {
            _ if self.scene.recording_bytes().is_some() => &parties[..],
            Event::Hit(_) if self.scene.directions.iter().any(is_directed) => &parties[..1],
            _ => &[],
        };
        // A hit that settles is handed out late, and a game may wait for the end of that step.
        let time = event.time() + REACTION;
        let heard = self.heard.iter().filter(|own| own[0] == event.time()).map(|own| own[1]);
        let times = [time, heard.fold(time, f64::max)];
        let stop = |&(who, id): &(_, _)| Some((who, *self.hit_stops(id, times).first()?));
        parties.iter().filter_map(stop).collect()
    }
}

/// A recording does not say.
pub fn has_hit_stops(scene: &Scene) -> bool {
    scene.recording_bytes().is_some()
        || scene.directions.iter().any(|own| matches!(own.1, Direction::HitStop(_)))
}
