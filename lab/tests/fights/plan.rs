//! What a seed decides before the fight begins, and how one run of it is played.

use std::hash::{DefaultHasher, Hash, Hasher};

use bladetrace::{Error, World};
use lab::random::Random;

/// Dice that depend on the key alone, and not on what was thrown before.
pub fn dice(key: impl Hash) -> Random {
    Random::new(digest(key))
}

pub fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// What is done to the world behind the game's back. None of it may show.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Meddling {
    /// After each refused call, the fight goes on in a clone from before it.
    pub undoes: bool,
    /// Now and then, it goes on in a clone, a used world or a restored one.
    pub copies: bool,
}

/// One way to play one fight.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub seed: u64,
    /// Steps a second, besides those that end at a turn.
    pub rate: f64,
    pub tolerance: f64,
    pub history: f64,
    pub record: f64,
    /// Whether the game gives poses for each step. Their path is a guess that depends on the rate.
    pub is_posed: bool,
    pub meddling: Meddling,
    /// Has the run halt at this entry of its log, before the game reacts.
    pub halt_at: Option<usize>,
}

impl Run {
    /// A fight with every kind of call, at some rate and tolerance.
    pub fn posed(seed: u64) -> Self {
        let dice = &mut dice((seed, "settings"));
        Self {
            seed,
            rate: dice.pick(&[0.7, 4.3, 11.0, 11.0, 20.0, 30.0, 60.0]),
            tolerance: dice.pick(&[1e-3, 1e-3, 1e-4]),
            history: dice.pick(&[0.0, 0.13, 0.3, 0.3, 0.3]),
            record: dice.pick(&[0.0, 0.35, 9.0]),
            is_posed: true,
            meddling: Meddling::default(),
            halt_at: None,
        }
    }

    /// A fight whose motion is the same at every rate, at three of them. The fine tolerance makes
    /// near-ties rare.
    pub fn at_three_rates(seed: u64) -> [Self; 3] {
        let dice = &mut dice((seed, "rates"));
        let tolerance = std::env::var("TOLERANCE").ok().map(|text| text.parse().expect("a number"));
        [0.3..1.0, 3.0..40.0, 101.0..145.0].map(|rates| Self {
            rate: dice.number(rates),
            tolerance: tolerance.unwrap_or(1e-5),
            is_posed: false,
            ..Self::posed(seed)
        })
    }

    /// The instants at which the game makes calls between steps, and last the fight's end. Every rate
    /// has a step that ends at each. Some fights have few, so that a step can be long.
    pub fn turns(&self) -> Vec<f64> {
        let dice = &mut dice((self.seed, "turns"));
        let start = dice.pick(&[0.0, 0.0, 0.0, -0.6, 5000.0]);
        let count = dice.pick(&[1, 3, 3, 5, 5, 8, 8]);
        let seconds = dice.number(if count == 1 { 1.2..1.9 } else { 0.6..1.0 });
        let mut turns = vec![start, start + seconds];
        turns.extend((0..count).map(|_| start + dice.number(0.0..seconds)));
        turns.sort_by(f64::total_cmp);
        turns
    }

    pub fn world(&self) -> Result<World, Error> {
        let builder = World::builder().tolerance(self.tolerance).start_time(self.turns()[0]);
        builder.history(self.history).record(self.record).build()
    }
}
