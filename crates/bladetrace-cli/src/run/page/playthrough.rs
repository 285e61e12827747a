//! A replay that has run to its end and remembers everything, sorted by swing.

use std::collections::BTreeMap;

use bladetrace::scene::{Replay, ReplayBuilder, Scene};
use bladetrace::{Affine, ColliderId, EndReason, Error, Event, SwingId, World};
use glam::DVec3;

use super::reactions::{Kill, REACTION, has_hit_stops};
use super::things::Shapes;
use crate::run::explain::{self, Account};
use crate::run::name_of;
use crate::view::times_over;

pub const MOST_SWINGS: usize = 500;
/// For all swings together.
const MOST_ACCOUNTS: usize = 10_000;
/// How much is shown on each side of a swing, in seconds.
const RUN_UP: f64 = 0.2;

pub struct Playthrough<'a> {
    pub scene: &'a Scene,
    pub replay: Replay<'a>,
    /// From when the world began to its last step.
    pub times: [f64; 2],
    pub events: Vec<Event>,
    /// The ends of the steps in which something swung.
    pub frames: Vec<f64>,
    pub stints: Vec<Stint>,
    pub kills: Vec<Kill>,
    /// When to look for hit-stops, in order: after events and between steps.
    pub turns: Vec<f64>,
    /// With hit-stops: each contact's time, and the end of the step that reported it.
    pub heard: Vec<[f64; 2]>,
}

/// One swing, as it went.
pub struct Stint {
    /// Its place in the scene's list.
    pub index: usize,
    pub id: Option<SwingId>,
    /// Its weapon first.
    pub parts: Vec<ColliderId>,
    /// A block ends it early, and a hit-stop late.
    pub live: [f64; 2],
    /// There is none if it never began.
    pub reason: Option<EndReason>,
    /// Whether it ended because its attacker was killed.
    pub is_killed: bool,
    /// When it would have ended if nothing had stopped it.
    pub planned_end: f64,
    /// With its run-up.
    pub shown: [f64; 2],
    /// Its contacts, and the searches that gave up.
    pub events: Vec<Event>,
    /// For what it did not strike.
    pub accounts: Vec<(ColliderId, Account)>,
}

/// For each swing.
pub fn most_explained(scene: &Scene) -> usize {
    (MOST_ACCOUNTS / scene.swings.len().clamp(1, MOST_SWINGS)).min(200)
}

impl<'a> Playthrough<'a> {
    pub fn new(
        scene: &'a Scene,
        shapes: &Shapes,
        replay: ReplayBuilder<'a>,
    ) -> Result<Self, Error> {
        let mut replay = replay.recorded().start()?;
        let (start, mut events, mut frames) = (replay.world().time(), Vec::new(), Vec::new());
        let (stops_time, mut turns, mut heard) = (has_hit_stops(scene), Vec::new(), Vec::new());
        while let Some(more) = replay.step()? {
            let known = events.len();
            events.extend_from_slice(more);
            if stops_time {
                let strikes = events[known..].iter().filter(|event| event.strike().is_some());
                heard.extend(strikes.map(|event| [event.time(), replay.world().time()]));
                turns.push(replay.world().time());
            }
            frames.extend(replay.world().swings().next().map(|_| replay.world().time()));
        }
        let times = [start, replay.world().time()];
        turns.extend(heard.iter().map(|[time, _]| time + REACTION));
        turns.sort_by(f64::total_cmp);
        let (stints, kills) = Default::default();
        let mut play = Self { scene, replay, times, events, frames, stints, kills, turns, heard };
        play.kills = play.find_kills();
        let mut by_swing = BTreeMap::<_, Vec<_>>::new();
        for event in &play.events {
            by_swing.entry(swing_of(event)).or_default().push(*event);
        }
        let clashes: Vec<_> =
            play.events.iter().filter(|event| matches!(event, Event::Clash(_))).collect();
        let stint = |index| {
            let own = by_swing.get(&play.replay.swing_id(index)).map_or(&[][..], |own| own);
            play.stint(index, shapes, own, &clashes)
        };
        play.stints =
            (0..scene.swings.len().min(MOST_SWINGS)).map(stint).collect::<Result<_, _>>()?;
        Ok(play)
    }

    pub fn world(&self) -> &World {
        self.replay.world()
    }

    /// Where a collider was, or where a swing met it, and whether it could be touched.
    pub fn recall(&self, id: ColliderId, time: f64, seen_by: Option<SwingId>) -> (Affine, bool) {
        let recalled = self.world().recall(id, self.within(time), seen_by);
        recalled.map_or((Affine::IDENTITY, false), |then| (then.transform, then.is_enabled))
    }

    /// How far in the past a swing met a collider.
    pub fn delay(&self, id: ColliderId, time: f64, swing: Option<SwingId>) -> f64 {
        self.world().recall(id, self.within(time), swing).map_or(0.0, |then| then.delay)
    }

    /// Whether two colliders are on one body or have one owner.
    pub fn share_owner(&self, one: ColliderId, other: ColliderId) -> bool {
        let owner = |id: ColliderId| {
            let actor = &self.scene.actors[id.index()];
            let body = actor.bone.as_ref().map(|(body, _)| &self.scene.performers[*body]);
            body.map(|body| body.owner).or(actor.collider.get_owner())
        };
        owner(one).is_some() && owner(one) == owner(other)
    }

    pub fn within(&self, time: f64) -> f64 {
        time.clamp(self.times[0], self.times[1])
    }

    /// The stretches of time that some swing shows, in order and apart.
    pub fn spans(&self) -> Vec<[f64; 2]> {
        let mut spans: Vec<_> = self.stints.iter().map(|stint| stint.shown).collect();
        spans.extend(spans.is_empty().then_some(self.times));
        spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
        spans.dedup_by(|next, last| {
            let overlap = next[0] <= last[1];
            last[1] = if overlap { last[1].max(next[1]) } else { last[1] };
            overlap
        });
        spans
    }

    /// About how many poses a film of it takes. An account costs as much as a hundred.
    pub fn work(&self) -> f64 {
        let bones: usize =
            self.scene.performers.iter().map(|body| body.skeleton().bones().len()).sum();
        let accounts: usize =
            self.stints.iter().map(|stint| stint.accounts.len() + stint.events.len()).sum();
        60.0 * (self.times[1] - self.times[0]) * (self.scene.actors.len() + bones) as f64
            + 100.0 * accounts as f64
    }

    fn stint(
        &self,
        index: usize,
        shapes: &Shapes,
        own: &[Event],
        clashes: &[&Event],
    ) -> Result<Stint, Error> {
        let ((weapon, swing), id) = (&self.scene.swings[index], self.replay.swing_id(index));
        let parts: Vec<_> =
            [*weapon].into_iter().chain(swing.get_parts().iter().copied()).collect();
        let (planned, mut reason, mut events) = (swing.get_times(), None, Vec::new());
        let mut live = [planned.start; 2];
        for event in own.iter().filter(|_| id.is_some()) {
            match *event {
                Event::SwingStarted(moment) => live = [moment.time; 2],
                Event::SwingEnded(moment, why) => (live[1], reason) = (moment.time, Some(why)),
                other => events.push(other),
            }
        }
        // A clash is one event, which names only one of its two swings.
        let is_met = |event: &&Event| {
            let is_target = event.strike().is_some_and(|strike| parts.contains(&strike.target.id));
            is_target && reason.is_some() && (live[0]..=live[1]).contains(&event.time())
        };
        events.extend(clashes.iter().copied().filter(is_met));
        events.sort_by(|a, b| a.time().total_cmp(&b.time()));

        let mut accounts = Vec::new();
        for target in self.nearest(index, shapes, live[0], planned.end - planned.start) {
            let account = explain::account(self.scene, &self.replay, index, target)?;
            let is_unstruck =
                |account: &Account| account.rule.is_some() || account.distance.is_some();
            // Nobody sees himself late, so how near a weapon came to its owner's past says nothing.
            let is_real = |account: &Account| {
                !self.share_owner(*weapon, target) || self.delay(target, account.time, id) == 0.0
            };
            let account = account.filter(is_unstruck).filter(is_real);
            accounts.extend(account.map(|account| (target, account)));
        }
        let planned_end = match reason {
            Some(EndReason::Finished) => live[1],
            _ => accounts
                .iter()
                .map(|(_, account)| account.time)
                .fold(live[1].max(live[0] + planned.end - planned.start), f64::max),
        };
        let shown = [live[0] - RUN_UP.max(swing.get_view_delay()), planned_end + RUN_UP]
            .map(|time| self.within(time));
        Ok(Stint {
            index,
            id,
            parts,
            live,
            reason,
            is_killed: reason == Some(EndReason::Cancelled)
                && self.killed(*weapon, live[1]).is_some(),
            planned_end: self.within(planned_end),
            shown,
            events,
            accounts,
        })
    }

    /// A swing's targets, in the scene's order. If they are too many, those whose balls come nearest.
    fn nearest(&self, swing: usize, shapes: &Shapes, start: f64, seconds: f64) -> Vec<ColliderId> {
        let (mut targets, most) =
            (Vec::from_iter(explain::targets(self.scene, swing)), most_explained(self.scene));
        if targets.len() > most {
            let (weapon, seen_by) = (self.scene.swings[swing].0, self.replay.swing_id(swing));
            let ball = |id: ColliderId, time, seen_by| {
                let (centre, radius) = shapes.balls[id.index()];
                let at = self.recall(id, time, seen_by).0;
                (DVec3::from(at.transform_point(centre)), radius * at.stretch())
            };
            let times = times_over([start, start + seconds], (seconds / 4.0).max(1e-6));
            let way: Vec<_> =
                times.into_iter().map(|time| (time, ball(weapon, time, None))).collect();
            let gap = |&target: &ColliderId| {
                let gaps = way.iter().map(|&(time, (centre, _))| {
                    let (other, radius) = ball(target, time, seen_by);
                    centre.distance(other) - radius
                });
                (gaps.fold(f64::INFINITY, f64::min), target)
            };
            let mut gaps: Vec<_> = targets.iter().map(gap).collect();
            gaps.select_nth_unstable_by(most, |a, b| a.0.total_cmp(&b.0));
            targets = gaps[..most].iter().map(|&(_, target)| target).collect();
            targets.sort_by_key(|target| target.index());
        }
        targets
    }
}

fn swing_of(event: &Event) -> Option<SwingId> {
    match event {
        Event::SwingStarted(at) | Event::SwingEnded(at, _) | Event::Unresolved(at, _) => {
            Some(at.swing)
        }
        _ => event.strike().map(|strike| strike.swing),
    }
}

impl Stint {
    /// Such as "0: sword at 0.450 s, 2 hits". It is numbered as `--explain` numbers it.
    pub fn title(&self, play: &Playthrough) -> String {
        let weapon = name_of(play.scene, self.parts[0]);
        let tally = super::outcomes::tally(play, &self.events);
        format!("{}: {weapon} at {:.3} s, {tally}", self.index, self.live[0])
    }

    /// The other collider of one of its events.
    pub fn opponent(&self, event: &Event) -> Option<ColliderId> {
        match (event, event.strike()) {
            (Event::Unresolved(_, target), _) => Some(target.id),
            (_, Some(strike)) if self.parts.contains(&strike.target.id) => Some(strike.weapon.id),
            (_, strike) => strike.map(|strike| strike.target.id),
        }
    }

    /// Each collider that it has an outcome with, and when.
    pub fn meetings(&self) -> impl Iterator<Item = (ColliderId, f64)> {
        let struck =
            self.events.iter().filter_map(|event| Some((self.opponent(event)?, event.time())));
        struck.chain(self.accounts.iter().map(|(target, account)| (*target, account.time)))
    }

    /// Such as "ended by a clash", if something stopped it.
    pub fn early_end(&self) -> Option<&'static str> {
        match self.reason? {
            EndReason::Finished => None,
            EndReason::Blocked => Some("ended by a blocker"),
            EndReason::Clashed => Some("ended by a clash"),
            EndReason::MaxHits => Some("ended by max_hits"),
            EndReason::Removed => Some("ended by a removal"),
            _ if self.is_killed => Some("ended by its attacker's death"),
            _ => Some("cancelled"),
        }
    }
}
