//! One fast stretch of a tip's path, and which way it goes.

use std::ops::Range;

use glam::DVec3;

/// The body at the start of a stroke.
pub(super) struct Stance {
    /// The way to the foe.
    pub ahead: DVec3,
    /// It is a game's move, and no performance, in which the foe might stand anywhere.
    pub is_move: bool,
    /// Where the body's steady travel has taken the hips, and the velocity of that.
    pub hips: DVec3,
    pub velocity: DVec3,
    /// Where the tip would be in the clip's first pose, after that travel.
    pub home: DVec3,
}

pub(crate) struct Stroke {
    pub times: Range<f64>,
    pub speed: f64,
    /// It is no wind-up or recovery, and not much slower than the others.
    pub strikes: bool,
    /// From the first to the last time at which it is nearly at its fastest.
    pub(super) heart: Range<f64>,
    /// The length of the tip's way, and how far ahead of the hips it gets.
    pub way: f64,
    pub front: f64,
    /// How far the tip goes towards the foe, and how far it then comes back, as shares of its way.
    pub(super) advance: f64,
    pub(super) retreat: f64,
    /// The height that it gains, likewise.
    pub(super) rise: f64,
    /// The tip's height where it gets farthest.
    pub(super) height: f64,
    /// In a move, how far the tip is from its first place when the stroke begins and when it ends.
    pub(super) away: Option<[f64; 2]>,
}

impl Stroke {
    /// Straight at the foe, as a jab or a stab is.
    pub fn is_thrust(&self) -> bool {
        self.advance > 0.75
    }

    pub(super) fn is_at_foe(&self) -> bool {
        self.advance > 0.15
    }

    /// Towards the foe, down on it, or round and round.
    pub fn could_strike(&self) -> bool {
        self.is_at_foe()
            || self.is_drop()
            || self.retreat < 0.35 && self.way > 3.0 * self.front.abs()
    }

    /// Back to the clip's first pose, or most of the way.
    pub(super) fn is_return(&self) -> bool {
        self.away.is_some_and(|[from, to]| to < 0.45 * from)
    }

    /// Away from the foe, having come little nearer. A chop may end so too, but not a kick's return.
    pub(super) fn is_withdrawal(&self, before: Option<&Self>) -> bool {
        let is_chop = self.is_drop() && before.is_none_or(|before| before.advance < 0.5);
        self.retreat > 0.35 && self.advance < 0.25 * self.retreat && !is_chop
    }

    /// Drawn back, raised for a chop, or still behind the body.
    pub(super) fn winds_up_for(&self, blow: &Self) -> bool {
        let is_behind = self.front < 0.0 && blow.front > 0.0;
        let is_prelude = self.is_withdrawal(None) || self.is_lift() && blow.is_drop() || is_behind;
        is_prelude && blow.speed > 0.7 * self.speed && !blow.is_withdrawal(None)
    }

    pub(super) fn is_lift(&self) -> bool {
        self.rise > 0.3 && !self.is_thrust()
    }

    pub(super) fn is_drop(&self) -> bool {
        self.rise < -0.4 && self.retreat < 0.55
    }

    /// Its speed, of which less counts the less it goes at the foe.
    pub(super) fn force(&self) -> f64 {
        self.speed * (0.4 + self.advance.min(0.6))
    }

    pub(super) fn is_held_by(&self, window: &Range<f64>) -> bool {
        window.start < self.heart.end && self.heart.start < window.end
    }
}
