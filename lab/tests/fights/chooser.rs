//! Random numbers, times and ids for one move. A few of each are bad.

use std::ops::Range;

use bladetrace::{BodyId, ColliderId, Role, SwingId};
use lab::random::Random;

use crate::roster::{Known, Roster};

const BAD_NUMBER: f64 = 0.025;
const BAD_ID: f64 = 0.05;
/// How often a move at an event is about that event's own parties.
const ON_TOPIC: f64 = 0.7;

/// What an event is about. A turn is about nothing.
#[derive(Default)]
pub struct Topic {
    pub colliders: Vec<Known>,
    pub bodies: Vec<BodyId>,
    pub swing: Option<SwingId>,
    /// How many reactions lie between it and a turn.
    pub generation: u64,
}

/// The last digit of a swing's user value is its generation, and the one before says whether it
/// hides contacts.
pub fn generation(user: u64) -> u64 {
    user % 10
}

pub fn hides_contacts(user: u64) -> bool {
    user / 10 % 10 == 1
}

pub struct Chooser<'a> {
    pub dice: Random,
    pub roster: &'a mut Roster,
    pub topic: &'a Topic,
    pub now: f64,
    pub history: f64,
    /// Whether it keeps to good input, to set a fight up.
    pub is_careful: bool,
}

impl Chooser<'_> {
    pub fn chance(&mut self, probability: f64) -> bool {
        self.dice.chance(probability)
    }

    pub fn blunders(&mut self, probability: f64) -> bool {
        self.chance(probability) && !self.is_careful
    }

    /// Always a good one. Lengths of time are never round, so that no two things tie by design.
    pub fn good(&mut self, range: Range<f64>) -> f64 {
        self.dice.number(range)
    }

    pub fn number(&mut self, range: Range<f64>) -> f64 {
        let good = self.good(range);
        self.spoil(good)
    }

    /// A number, or now and then one of the values at which the rules change.
    pub fn number_or(&mut self, edges: &[f64], range: Range<f64>) -> f64 {
        if self.chance(0.25) { self.dice.pick(edges) } else { self.number(range) }
    }

    pub fn spoil(&mut self, good: f64) -> f64 {
        let bad = [f64::NAN, f64::NAN, f64::INFINITY, -f64::INFINITY, 1e300, -1e300, -1.234_567];
        if self.blunders(BAD_NUMBER) { self.dice.pick(&bad) } else { good }
    }

    /// Now, soon, or late: within the history, and sometimes before it.
    pub fn good_time(&mut self) -> f64 {
        self.now
            + match self.dice.index(10) {
                0..2 => 0.0,
                2..6 => self.good(0.0..0.4),
                6..9 => -self.good(0.0..0.25),
                _ => -self.good(0.25..1.0),
            }
    }

    pub fn time(&mut self) -> f64 {
        let good = self.good_time();
        self.spoil(good)
    }

    pub fn delay(&mut self) -> f64 {
        let most = self.history + if self.blunders(0.1) { 0.2 } else { 0.0 };
        self.number_or(&[0.0, self.history], 0.0..most)
    }

    pub fn user(&mut self) -> u64 {
        1 + self.dice.index(9_999_999) as u64
    }

    pub fn swing_user(&mut self, hides_contacts: bool) -> u64 {
        100 * self.user() + 10 * u64::from(hides_contacts) + self.topic.generation
    }

    /// There are few, so that some share one.
    pub fn owner(&mut self) -> u64 {
        1 + self.dice.index(12) as u64
    }

    pub fn team(&mut self) -> Option<u32> {
        self.chance(0.2).then(|| self.dice.pick(&[1, 2]))
    }

    pub fn collider_that(&mut self, suits: impl Fn(&Known) -> bool) -> ColliderId {
        let list = &self.roster.colliders;
        let suited = |known: &Known| suits(known).then_some(known.id);
        let near = self.topic.colliders.iter().filter_map(suited).collect();
        let all = list.live.values().filter_map(suited).collect();
        let unsuited = list.live.values().filter(|known| !suits(known)).take(2);
        let bad = list.gone.iter().chain(unsuited).map(|known| known.id).collect();
        self.among(near, all, bad, ColliderId::from_bits)
    }

    pub fn collider(&mut self) -> ColliderId {
        self.collider_that(|_| true)
    }

    pub fn weapon(&mut self) -> ColliderId {
        self.collider_that(|known| known.role == Role::Weapon)
    }

    pub fn free_collider(&mut self) -> ColliderId {
        self.collider_that(|known| known.body.is_none())
    }

    pub fn on_a_track(&mut self) -> ColliderId {
        self.collider_that(|known| known.is_on_a_track)
    }

    pub fn body(&mut self) -> BodyId {
        let list = &self.roster.bodies;
        let (all, gone) = (list.live.values().copied().collect(), list.gone.clone());
        self.among(self.topic.bodies.clone(), all, gone, BodyId::from_bits)
    }

    pub fn swing(&mut self) -> SwingId {
        let list = &self.roster.swings;
        let (all, gone) = (list.live.values().copied().collect(), list.gone.clone());
        self.among(Vec::from_iter(self.topic.swing), all, gone, SwingId::from_bits)
    }

    fn among<T: Copy>(
        &mut self,
        near: Vec<T>,
        all: Vec<T>,
        mut bad: Vec<T>,
        id: fn(u64) -> T,
    ) -> T {
        bad.extend([0, u64::MAX].map(id));
        let good = if self.chance(ON_TOPIC) && !near.is_empty() { near } else { all };
        let choices = if self.blunders(BAD_ID) || good.is_empty() { bad } else { good };
        self.dice.pick(&choices)
    }
}
