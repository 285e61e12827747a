//! Second opinions: on the windows that were guessed, and on those that were given.

use std::ops::Range;

use super::stroke::Stroke;
use super::{FARTHER, LONGEST_MOVE, Timing};
use crate::character::names::{self, Words};

/// A blow shorter than this share of the character's size is hard to tell from other motion.
const SLIGHT: f64 = 0.1;
/// A stroke that was left out is a rival from this share of the blow's speed on.
const RIVAL: f64 = 0.8;

impl Timing {
    /// The first thing that speaks against the guessed windows of a clip with these words.
    pub fn doubt(&self, words: &Words) -> Option<String> {
        let Some(main) = self.main() else { return Some("nothing is swung".to_owned()) };
        let (windows, slack) = (self.windows(), FARTHER * self.size);
        if self.motion.duration() >= LONGEST_MOVE {
            return Some(
                "the clip is too long for one move, so the target may stand anywhere".into(),
            );
        }
        let is_rival = |other: &&Stroke| {
            !other.strikes
                && other.could_strike()
                && other.speed > RIVAL * main.speed
                && other.front > main.front - slack
                && !(other.is_lift() && main.is_drop() && other.speed < main.speed)
        };
        let farthest = self.reach.foremost();
        let reached = self.reach.within(&windows).max(self.reach.first().front);
        let at = names::times(&main.times);
        Some(if main.way < SLIGHT * self.size {
            "what strikes hardly moves".to_owned()
        } else if main.front < 0.0 {
            format!("the stroke at {at} stays behind the hips")
        } else if !main.could_strike() && main.advance < 0.1 {
            format!("the stroke at {at} does not go towards the target")
        } else if farthest.front > reached + slack {
            format!("it reaches farthest at {:.2} s, outside its windows", farthest.time)
        } else if windows.len() > 1 && !words.says(names::SERIES) {
            format!("of its {} windows, one may be a wind-up or a recovery", windows.len())
        } else {
            let rival = self.strokes.iter().find(is_rival)?;
            format!("the stroke at {} may be a blow too", names::times(&rival.times))
        })
    }

    /// The first of these given windows that misses its stroke: it holds none, or the windows hold
    /// only wind-ups and recoveries. A guess that is not `trusted` contradicts no stroke.
    pub fn stray_window<'a>(
        &self,
        windows: &'a [Range<f64>],
        trusted: bool,
    ) -> Option<&'a Range<f64>> {
        // A blow may be slower than its wind-up, and may be given only its moment of full reach.
        let (first, farthest) = (self.reach.first().front, self.reach.foremost().front);
        let is_at_full_reach = |window: &Range<f64>| {
            let reached = self.reach.within(std::slice::from_ref(window));
            farthest - first > SLIGHT * self.size && farthest - reached < 0.1 * (farthest - first)
        };
        let holds = |window: &Range<f64>, counts: &dyn Fn(&Stroke) -> bool| {
            is_at_full_reach(window)
                || self.strokes.iter().any(|own| counts(own) && own.is_held_by(window))
        };
        let is_blow =
            |own: &Stroke| own.strikes || !trusted || own.could_strike() && own.front > 0.0;
        let idle = windows.iter().find(|window| !holds(window, &|_| true));
        idle.or(windows.first().filter(|_| !windows.iter().any(|window| holds(window, &is_blow))))
    }
}
