//! When a weapon is live, and by which rules.

use std::ops::Range;
use std::sync::Arc;

use super::ColliderId;
use crate::error::{Error, within};
use crate::motion::MAX_TIME;

/// Names one swing in its world. It is never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SwingId(pub(super) u64);

impl SwingId {
    /// The id as a number, which is never 0.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The id that [`Self::to_bits`] gave this number. Any other number makes a stale id.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

/// An end that never comes. It is finite, so that every format can store it.
pub(super) const NEVER: f64 = f64::MAX;

/// A time in which a weapon is live, with its rules.
///
/// By default a swing hits each owner once, and ends at a blocker or a clash.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[must_use]
pub struct Swing {
    /// When it begins: in world time, or in clip time for a [window](super::World::attack).
    /// With none it begins at once.
    pub start: Option<f64>,
    /// When it is over; with no `start`, how long it lasts. It may be infinite.
    pub end: f64,
    /// Seconds after a hit from which that owner can be hit again; at least 0.001.
    pub rehit: Option<f64>,
    /// The swing ends after this many hits.
    pub max_hits: Option<u32>,
    /// Lag compensation: hurtboxes and blockers are met as they were this many seconds earlier.
    /// Clashes are not rewound. It cannot exceed the world's [history](super::WorldBuilder::history).
    pub view_delay: f64,
    /// The swing carries on through blockers. Each is reported once.
    pub through_blockers: bool,
    /// The swing carries on through clashes. Each opposing weapon is reported once.
    pub through_clashes: bool,
    /// A hit counts only while no blocker lies between this collider's centre and the contact.
    pub line_from: Option<ColliderId>,
    /// More weapons that swing along and share the hit list: an axe's head, a second dagger.
    pub parts: Arc<[ColliderId]>,
    /// What to pass through, and until which world time. A hurtbox stands for its whole owner.
    pub ignored: Arc<[(ColliderId, f64)]>,
    /// A value of yours, which events hand back.
    pub user: u64,
}

impl Swing {
    /// A swing that begins at once. If it lasts for ever, end it by [cancelling](super::World::cancel).
    pub fn lasting(seconds: f64) -> Self {
        Self {
            start: None,
            end: seconds,
            rehit: None,
            max_hits: None,
            view_delay: 0.0,
            through_blockers: false,
            through_clashes: false,
            line_from: None,
            parts: Arc::default(),
            ignored: Arc::default(),
            user: 0,
        }
    }

    /// A swing between two times, wherever the steps fall.
    pub fn during(times: Range<f64>) -> Self {
        Self { start: Some(times.start), ..Self::lasting(times.end) }
    }

    /// Sets [`rehit`](field@Self::rehit).
    pub fn rehit(self, seconds: f64) -> Self {
        Self { rehit: Some(seconds), ..self }
    }

    /// Sets [`max_hits`](field@Self::max_hits).
    pub fn max_hits(self, hits: u32) -> Self {
        Self { max_hits: Some(hits), ..self }
    }

    /// Sets [`view_delay`](field@Self::view_delay).
    pub fn view_delay(self, view_delay: f64) -> Self {
        Self { view_delay, ..self }
    }

    /// Sets [`through_blockers`](field@Self::through_blockers).
    pub fn through_blockers(self) -> Self {
        Self { through_blockers: true, ..self }
    }

    /// Sets [`through_clashes`](field@Self::through_clashes).
    pub fn through_clashes(self) -> Self {
        Self { through_clashes: true, ..self }
    }

    /// Sets [`line_from`](field@Self::line_from).
    pub fn line_from(self, attacker: ColliderId) -> Self {
        Self { line_from: Some(attacker), ..self }
    }

    /// Adds to [`parts`](Self::parts).
    pub fn with(self, part: ColliderId) -> Self {
        Self { parts: self.parts.iter().copied().chain([part]).collect(), ..self }
    }

    /// Adds to [`ignored`](Self::ignored), for the whole swing.
    pub fn ignoring(self, target: ColliderId) -> Self {
        Self { ignored: self.ignored.iter().copied().chain([(target, NEVER)]).collect(), ..self }
    }

    /// Sets [`user`](field@Self::user).
    pub fn user(self, user: u64) -> Self {
        Self { user, ..self }
    }

    /// Checks the numbers, and gives the start and end for a swing that is asked for at `now`.
    pub(crate) fn times(&self, now: f64) -> Result<[f64; 2], Error> {
        // A NaN stays one, to be refused.
        let end = self.end.clamp(f64::MIN, NEVER);
        let times = match self.start {
            Some(start) => {
                within("the swing's start", start, -MAX_TIME, MAX_TIME)?;
                [start, within("the swing's end", end, start, NEVER)?]
            }
            None => [now, now + within("the swing's duration", end, 0.0, NEVER)?],
        };
        within("`rehit`", self.rehit.unwrap_or(1.0), 0.001, MAX_TIME)?;
        within("`max_hits`", self.max_hits.unwrap_or(1).into(), 1.0, u32::MAX.into())?;
        within("`view_delay`", self.view_delay, 0.0, MAX_TIME)?;
        for &(_, until) in self.ignored.iter() {
            within("the time until which a target is ignored", until, f64::MIN, NEVER)?;
        }
        Ok(times)
    }
}
