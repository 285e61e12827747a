//! Which parts of the body look most like the striker in a clip. Its name only tips the scales.

use super::{Armoury, Weapon};
use crate::Error;
use crate::character::body::{End, Kind};
use crate::character::names::{self, Side, Words};
use crate::character::timing::Timing;

/// A part's strike counts this many times if the clip is named after such a part...
const NAMED: f64 = 4.0;
/// ...if it is a hand that holds a weapon...
const ARMED: f64 = 1.5;
/// ...and if it is on the side that the clip names, or else the right.
const SIDED: f64 = 1.25;
/// A person's head goes along with every blow, and so do a beast's legs and a leg that is flung
/// back. Unless the clip names them, they count for this share.
const ALONG: f64 = 0.5;
/// A foot that is on the ground where it gets farthest counts for this share.
const STEP: f64 = 0.3;
/// A weapon's tip counts for this share, where that is more than its hand does.
const LEVER: f64 = 0.25;
/// A strike counts less the farther it ends behind the foremost, and least from this share of the size on.
const BEHIND: f64 = 0.5;

pub(super) struct Candidate {
    pub end: End,
    pub bare: Option<Weapon>,
    /// Of the weapons in it, the one that suits the clip best.
    pub held: Option<Weapon>,
    /// Of the bare part.
    pub timing: Timing,
    pub score: f64,
    /// How far towards the foe it gets, or its weapon does.
    pub front: f64,
    /// Whether the clip is named after such a part.
    pub is_named: bool,
}

impl Candidate {
    pub fn is_step(&self) -> bool {
        self.end.kind == Kind::Foot && self.timing.is_grounded()
    }

    /// Whether its main strike is over before the other's begins, or the other way round.
    pub fn is_apart_from(&self, other: &Self) -> bool {
        let times = self.timing.main().zip(other.timing.main());
        times.is_some_and(|(a, b)| a.times.end <= b.times.start || b.times.end <= a.times.start)
    }
}

impl Armoury<'_> {
    /// The parts that could strike, likeliest first.
    pub(super) fn ranked(&self, clip: usize, words: &Words) -> Result<Vec<Candidate>, Error> {
        let (character, rig) = (self.character, &self.character.rig);
        let mut ends = rig.ends.clone();
        // A weapon may have a bone of its own, outside any hand.
        for weapon in self.weapons.iter().filter(|own| own.limb.is_none()) {
            if !ends
                .iter()
                .any(|end| end.kind == Kind::Hand && rig.is_within(weapon.node, end.node))
            {
                ends.push(End { kind: Kind::Hand, node: weapon.node, side: None });
            }
        }
        let has_hands = ends.iter().any(|end| end.kind == Kind::Hand);
        let is_armed = self.weapons.iter().any(|own| own.limb.is_none());
        // A beast slashes and swings with whatever it has.
        let wants_hand = self.is_given()
            || says_armed(words) && !says_bare(words) && (is_armed || !rig.is_beast());
        ends.retain(|end| end.kind == Kind::Hand || !wants_hand || !has_hands);
        let is_person = !rig.is_beast() && rig.ends_of(Kind::Hand).count() > 1;
        let mut ranked = Vec::new();
        for end in ends {
            let held = (end.kind == Kind::Hand && !says_bare(words))
                .then(|| self.held_in(end.node, words).into_iter().next().cloned())
                .flatten();
            let bare = self.bare(end.node);
            let Some(followed) = bare.as_ref().or(held.as_ref()) else { continue };
            let timing = character.timing(clip, followed)?;
            let front_of = |timing: &Timing| timing.main().map_or(f64::MIN, |main| main.front);
            let (mut score, mut front) = (timing.force(), front_of(&timing));
            if let Some(held) = &held {
                let timing = character.timing(clip, held)?;
                score = ARMED * score.max(LEVER * timing.force());
                front = front.max(front_of(&timing) - 0.25 * character.size());
            }
            let is_named = names_part(words, end.kind, has_hands);
            let goes_along = match end.kind {
                Kind::Head => is_person,
                Kind::Foot => rig.is_beast() || timing.is_backwards,
                _ => false,
            };
            let mut own = Candidate { end, bare, held, timing, score, front, is_named };
            own.score *= match is_named {
                true => NAMED,
                false if goes_along => ALONG,
                false => 1.0,
            };
            own.score *= self.side_factor(end.node, words, own.held.is_some() || wants_hand);
            own.score *= if own.is_step() { STEP } else { 1.0 };
            ranked.push(own);
        }
        if wants_hand && ranked.iter().any(|own| own.held.is_some()) {
            ranked.retain(|own| own.held.is_some());
        }
        // A tail lashes as its owner bites, but it is the head that reaches the foe. A named part is
        // measured only against its like, and a kick backwards has a foe of its own.
        let foremost = |own: &Candidate| {
            let rivals = ranked.iter().filter(|other| {
                other.timing.is_backwards == own.timing.is_backwards
                    && !self.is_one_limb(own, other)
                    && (!own.is_named || other.is_named && !other.is_step())
            });
            rivals.map(|other| other.front).fold(own.front, f64::max)
        };
        let lags = Vec::from_iter(ranked.iter().map(|own| foremost(own) - own.front));
        for (own, lag) in ranked.iter_mut().zip(lags) {
            own.score *= (1.0 - lag / (BEHIND * character.size())).max(0.2);
        }
        ranked.sort_by(|a, b| {
            b.score.total_cmp(&a.score).then(b.held.is_some().cmp(&a.held.is_some()))
        });
        Ok(ranked)
    }

    /// Most people swing a weapon with the right hand, and both hands move in a two-handed swing.
    pub(super) fn side_factor(&self, node: usize, words: &Words, is_armed: bool) -> f64 {
        let likely = words.side().or(is_armed.then_some(Side::Right));
        if likely.is_some() && self.character.rig.side(node) == likely { SIDED } else { 1.0 }
    }

    /// The weapons in a hand that suit a clip best, the likeliest first: `2H_Sword` for `2H_Chop`, and a
    /// sword before something that is only long.
    pub(super) fn held_in(&self, node: usize, words: &Words) -> Vec<&Weapon> {
        let is_in =
            |own: &&Weapon| self.character.rig.is_within(own.node, node) && own.limb.is_none();
        let fitness = |own: &Weapon| {
            let name = Words::of(&own.name);
            let leaves_a_hand = words.says(names::BOTH_HANDS) && !name.has(names::TWO_HANDED);
            (name.count_shared(words), leaves_a_hand, name.has(names::WEAPON))
        };
        let mut held = Vec::from_iter(self.weapons.iter().filter(is_in));
        let best = held.iter().map(|own| fitness(own)).max();
        held.retain(|own| Some(fitness(own)) == best);
        if best.is_some_and(|(.., is_named)| !is_named) {
            // With no name to go by, a blade is more slender than a banner.
            let girth = |own: &Weapon| own.blade.radius() / own.tip.length();
            held.sort_by(|a, b| girth(a).total_cmp(&girth(b)));
        }
        held
    }
}

/// What has no hands claws with its feet.
fn names_part(words: &Words, kind: Kind, has_hands: bool) -> bool {
    match kind {
        Kind::Hand => words.says(names::PUNCH),
        Kind::Foot => words.says(names::KICK) || !has_hands && words.says(names::PUNCH),
        Kind::Head => words.says(names::BITE) || words.says("head horn"),
        Kind::Tail => words.has("tail"),
        Kind::Other => false,
    }
}

pub(super) fn says_part(words: &Words) -> bool {
    [names::PUNCH, names::KICK, names::BITE, "tail"].iter().any(|list| words.says(list))
}

pub(super) fn says_bare(words: &Words) -> bool {
    says_part(words) || words.has("unarmed")
}

pub(super) fn says_weapon(words: &Words) -> bool {
    words.has(names::WEAPON) || words.has(names::ONE_WEAPON) || words.has("dual dualwield")
}

pub(super) fn says_armed(words: &Words) -> bool {
    says_weapon(words) || words.says(names::ARMED) || words.has("melee")
}
