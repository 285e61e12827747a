//! What a layer reports of its clip: its notifies and its end.

use super::timing::{Period, Timing};
use super::windows::{Schedule, Windows};
use crate::animation::{Clips, Playing};
use crate::error::Name;
use crate::motion::{INSTANT, NEVER};
use crate::world::store::{BodyState, Store};
use crate::world::terms::{ClipEnd, Event, Notify};

/// One notify of a layer.
#[derive(Clone, Debug)]
pub(super) struct Watched {
    pub name: Name,
    pub edges: [f64; 2],
    /// The lap in which it last began. It never begins twice in one lap and direction.
    pub lap: Option<f64>,
    pub is_open: bool,
    /// The layer has it no more. If it is open, it ends at once.
    pub is_dropped: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Notifies {
    pub(super) list: Vec<Watched>,
    pub(super) slot: u32,
    pub(super) user: u64,
    /// The layer was heard of later than the history reaches, and has passed instants from this reading to that.
    pub(super) overdue: Option<[f64; 2]>,
}

impl Notifies {
    /// A layer that is no loop has been passing its instants since it began, however long before `earliest`.
    pub(crate) fn of(layer: &Playing, user: u64, earliest: f64) -> Option<Self> {
        let clips = layer
            .clips()
            .filter(|own| own.clips.iter().any(|own| own.0.notifies().next().is_some()))?;
        let overdue =
            (!clips.playhead.looped && layer.since < earliest).then_some([layer.since, earliest]);
        Some(Self { list: watched(clips).collect(), slot: layer.slot, user, overdue })
    }

    /// Takes those of a blend's heaviest clip. The first of a name goes on from the first that had it, and so on.
    pub(super) fn recast(&mut self, clips: &Clips) {
        let mut old = std::mem::take(&mut self.list);
        for new in watched(clips) {
            let is_alike = |own: &Watched| {
                own.name == new.name && !own.is_dropped && own.is_instant() == new.is_instant()
            };
            let before = old.iter().position(is_alike).map(|place| old.remove(place));
            self.list
                .push(before.map_or(new.clone(), |before| Watched { edges: new.edges, ..before }));
        }
        self.list.extend(
            old.into_iter()
                .filter(|own| own.is_open)
                .map(|own| Watched { is_dropped: true, ..own }),
        );
    }

    /// As [`Windows::hand_over`].
    pub(super) fn hand_over(&mut self, heir: &mut Self, laps: f64) {
        for new in &mut heir.list {
            if let Some(place) = self
                .list
                .iter()
                .position(|old| (old.name, old.edges) == (new.name, new.edges) && !old.is_dropped)
            {
                let old = self.list.remove(place);
                (new.lap, new.is_open) = (old.lap.map(|lap| lap - laps), old.is_open);
            }
        }
    }

    /// Drops them all, and says whether any has its end to report.
    pub(super) fn cut_off(&mut self) -> bool {
        self.list.retain(|own| own.is_open);
        self.list.iter_mut().for_each(|own| own.is_dropped = true);
        !self.list.is_empty()
    }

    pub(super) fn turn_back(&mut self) {
        self.list.iter_mut().filter(|own| !own.is_open).for_each(|own| own.lap = None);
    }
}

fn watched(clips: &Clips) -> impl Iterator<Item = Watched> {
    clips.notifies().map(|(name, times)| {
        let Period { edges, .. } = Period::new([times.start, times.end], None, clips);
        Watched { name: Name::new(name), edges, lap: None, is_open: false, is_dropped: false }
    })
}

impl Watched {
    fn is_instant(&self) -> bool {
        self.edges[0] == self.edges[1]
    }
}

/// In the order that settles equal times.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SignalKind {
    /// The notify at this place ends.
    End(usize),
    /// It begins, in this lap.
    Begin(usize, f64),
    ClipEnd,
    /// Nothing is due, but the layer must be looked at again.
    Nothing,
}

/// An event that a layer will give, as things stand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Signal {
    pub time: f64,
    pub kind: SignalKind,
    /// Where its body is kept.
    pub body: usize,
    /// Its layer's slot and serial number.
    pub layer: (u32, u64),
}

impl Signal {
    pub(super) fn clip_end(time: f64, body: usize, layer: (u32, u64)) -> Self {
        Self { time, kind: SignalKind::ClipEnd, body, layer }
    }

    pub(super) fn is_due_by(&self, end: f64) -> bool {
        self.time <= end + INSTANT && self.kind != SignalKind::Nothing
    }
}

impl Schedule {
    /// What the notify at a place does next, between two times or else later.
    pub(super) fn next_notify(
        &self,
        (body, slot): (&BodyState, usize),
        timing: Option<&Timing>,
        place: usize,
        times: [f64; 2],
    ) -> Signal {
        let all = self.notifies.as_ref().expect("only its own places are named");
        let (own, [from, end]) = (&all.list[place], times.map(|time| body.rig.reading_at(time)));
        let (period, timing) =
            (Period { edges: own.edges, bone: None }, timing.filter(|_| !own.is_dropped));
        let (reading, kind) = match (own.lap.filter(|_| own.is_open), timing) {
            (Some(lap), _) => (
                timing.map_or(from, |timing| timing.exit(&period, lap, from).0),
                SignalKind::End(place),
            ),
            (None, None) => (NEVER, SignalKind::Nothing),
            (None, Some(timing)) => {
                let first = |readings| timing.passes(&period, own.lap, readings).next();
                let overdue = all
                    .overdue
                    .filter(|_| own.is_instant())
                    .and_then(|span| first(span).filter(|pass| pass.1[0] < span[1]));
                // A loop that was set back may have its next pass beyond the laps that are looked at.
                let again =
                    if timing.clips.playhead.looped && timing.until > from { from } else { NEVER };
                overdue
                    .or_else(|| first([from, end]))
                    .map_or((again, SignalKind::Nothing), |(lap, [enter, _], _)| {
                        (enter, SignalKind::Begin(place, lap))
                    })
            }
        };
        let time = match reading {
            NEVER.. => NEVER,
            _ if reading <= from => times[0],
            _ => body.rig.time_of(reading).max(times[0]),
        };
        Signal { time, kind, body: slot, layer: (all.slot, self.layer) }
    }
}

impl Windows {
    /// Makes a signal its event. It also gives the same notify's next, if that is due by `end`.
    pub(crate) fn give(
        &mut self,
        store: &Store,
        signal: Signal,
        end: f64,
    ) -> Option<(Event, Option<Signal>)> {
        let (Signal { time, layer: (slot, layer), .. }, state) = (signal, store.body(signal.body));
        let (body, owner, schedule) = (state.id?, state.owner?, self.schedule(signal.body, layer));
        let (SignalKind::End(place) | SignalKind::Begin(place, _)) = signal.kind else {
            schedule.has_ended = true;
            return Some((
                Event::ClipEnded(ClipEnd { time, body, owner, slot, user: schedule.end_user? }),
                None,
            ));
        };
        let all = schedule.notifies.as_mut()?;
        let own = &mut all.list[place];
        let event = match signal.kind {
            SignalKind::Begin(_, lap) => {
                (own.lap, own.is_open) = (Some(lap), !own.is_instant());
                if own.is_open { Event::NotifyBegan } else { Event::Notify }
            }
            _ => {
                own.is_open = false;
                Event::NotifyEnded
            }
        };
        let event = event(Notify { time, name: own.name, body, owner, slot, user: all.user });
        let next = schedule.next_notify(
            (state, signal.body),
            Timing::of(&state.rig, layer).as_ref(),
            place,
            [time, end],
        );
        Some((event, next.is_due_by(end).then_some(Signal { time: next.time.min(end), ..next })))
    }

    /// The spans that the body in a slot is in.
    pub(crate) fn open_spans(&self, slot: usize) -> impl Iterator<Item = Name> {
        let all = self.of(slot).iter().flat_map(|own| &own.notifies).flat_map(|own| &own.list);
        all.filter(|own| own.is_open).map(|own| own.name)
    }
}
