//! Settles a stretch of time: [`candidates`] → [`searches`] → [`referee`].

mod candidates;
mod grid;
mod referee;
mod searches;

use candidates::Candidates;
pub(crate) use candidates::Stage;
use referee::{Agenda, Referee};

use super::swings::{Journal, Swings};
use super::terms::{ClipEnd, ColliderId, Event};
use crate::sweep::Outcome;

/// Working memory, kept so that a steady step allocates nothing. It is no part of the state.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    candidates: Candidates,
    outcomes: Vec<Outcome>,
    agenda: Agenda,
    /// The clips that end in the stretch that is settled next.
    pub clip_ends: Vec<ClipEnd>,
    /// Each weapon that swung in the last step, and when, for drawing.
    pub swept: Vec<(ColliderId, [f64; 2])>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Scratch {
    /// Adds to `events` all that happens between two times.
    pub(crate) fn settle(
        &mut self,
        stage: Stage,
        (swings, journal): (&mut Swings, &mut Journal),
        times: [f64; 2],
        events: &mut Vec<Event>,
    ) {
        let Self { candidates, outcomes, agenda, clip_ends, swept } = self;
        let (swings, end) = (&mut swings.list[..], times[1]);
        candidates.find(stage, swings, times);
        searches::search_all(stage, candidates, outcomes);
        Referee { stage, candidates, outcomes, agenda, clip_ends, swings, journal, events, end }
            .run();
        clip_ends.clear();
        let parts = candidates.parts.iter();
        swept.extend(parts.map(|p| (p.id, [p.times[0], p.times[1].min(swings[p.swing].end)])));
    }
}
