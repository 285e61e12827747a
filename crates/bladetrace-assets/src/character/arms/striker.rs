//! Choosing what strikes in a clip, and saying what speaks against the choice.

use super::ranking::{Candidate, says_armed, says_bare, says_part, says_weapon};
use super::{Armoury, Origin, Weapon};
use crate::character::body::{End, Kind};
use crate::character::names::{self, Side, Words};
use crate::character::sheet::GearEntry;
use crate::character::timing::Timing;
use crate::character::{Basis, Doubt, Topic};
use crate::{Error, ErrorKind};

/// Another limb of the same kind strikes too if it has this share of the first one's force...
const SECOND: f64 = 0.75;
/// ...and, if it strikes at the same time, gets as far but for this share of the size.
const ABREAST: f64 = 0.1;
/// A part that is left out is a doubt from this share of the striker's force on.
const RIVAL: f64 = 0.6;

/// What strikes in a clip.
pub(crate) struct Strikers {
    /// The main one first.
    pub weapons: Vec<Weapon>,
    pub basis: Basis,
    pub doubt: Option<Doubt>,
}

impl Strikers {
    pub fn given(weapons: Vec<Weapon>) -> Self {
        Self { weapons, basis: Basis::Given, doubt: None }
    }

    fn guessed(weapons: Vec<Weapon>, doubt: Option<String>) -> Self {
        Self { weapons, basis: Basis::Guessed, doubt: doubt.map(|why| Topic::Weapon.doubt(why)) }
    }
}

impl Armoury<'_> {
    /// Whether the flags choose the weapons of every attack.
    pub fn is_overruled(&self) -> bool {
        self.bone.is_some() || !self.named.is_empty() || self.is_given()
    }

    pub(super) fn is_given(&self) -> bool {
        self.character.options.blade.is_some() || self.separate.is_some()
    }

    pub fn strikers(&self, clip: usize) -> Result<Strikers, Error> {
        let words = self.character.clip_words(clip);
        if !self.named.is_empty() {
            return Ok(Strikers::given(self.named.clone()));
        }
        if let Some(bone) = self.bone {
            return Ok(Strikers::given(vec![self.on_given_bone(bone, &words)?]));
        }
        let ranked = self.ranked(clip, &words)?;
        let strikers = match ranked.first() {
            None => Err(Error::new(ErrorKind::Undecided, "there is no bone to strike with")),
            Some(first) if self.swings_a_weapon(first, &words) => {
                self.in_hands(clip, &words, &ranked)
            }
            Some(_) => self.bare_limbs(&words, &ranked),
        }?;
        let is_other = words.has(names::UNGUESSED) && !says_armed(&words) && !self.is_given();
        let why = "the clip is named after a part that is never guessed to strike";
        Ok(Strikers {
            doubt: is_other.then(|| Topic::Weapon.doubt(why)).or(strikers.doubt),
            ..strikers
        })
    }

    /// How the likeliest part moves, unless it stays behind or the clip is a gait, a roll or a fall.
    pub fn likely_blow(&self, clip: usize) -> Option<Timing> {
        let first = self.ranked(clip, &Words::of("")).ok()?.into_iter().next()?;
        let is_busy =
            first.is_step() || self.character.strides(clip) || self.character.tumbles(clip);
        (first.front > 0.0 && !is_busy).then_some(first.timing)
    }

    /// A blade is made up for an empty hand only if something speaks of a weapon.
    fn swings_a_weapon(&self, first: &Candidate, words: &Words) -> bool {
        let (character, rig) = (self.character, &self.character.rig);
        let has_no_mesh = character.coverage().is_none();
        let is_hand = first.end.kind == Kind::Hand || first.end.kind == Kind::Other && has_no_mesh;
        let is_thrust = first.timing.main().is_some_and(|stroke| stroke.is_thrust());
        let is_meant_to_hold = says_armed(words)
            || rig.is_socket(rig.socket(first.end.node))
            || has_no_mesh && !is_thrust;
        let lacks_weapon = self.weapons.iter().all(|own| own.limb.is_some())
            && (says_weapon(words) || is_meant_to_hold && !self.is_clawed());
        self.is_given() || is_hand && !says_bare(words) && (first.held.is_some() || lacks_weapon)
    }

    /// Whether its build, its bones' names or its clips' names are a beast's.
    fn is_clawed(&self) -> bool {
        let (character, rig) = (self.character, &self.character.rig);
        let mut clips = 0..character.model.clips().len();
        rig.is_beast()
            || rig.words.iter().any(|words| words.says(names::CLAW))
            || clips.any(|clip| character.clip_words(clip).says(names::BESTIAL))
    }

    /// The first of the ranked parts, and its twin if that strikes too.
    fn bare_limbs(&self, words: &Words, ranked: &[Candidate]) -> Result<Strikers, Error> {
        let (character, first) = (self.character, &ranked[0]);
        let strikes_too = |other: &&Candidate| {
            let is_abreast = (first.front - other.front).abs() < ABREAST * character.size();
            let is_twin = other.score > SECOND * first.score
                && words.side().is_none()
                && (is_abreast || other.is_apart_from(first));
            other.end.kind == first.end.kind
                && !self.is_one_limb(first, other)
                && (is_twin || words.says(names::BOTH_HANDS))
        };
        let mut chosen =
            Vec::from_iter([first].into_iter().chain(ranked[1..].iter().find(strikes_too)));
        let name = format!("{:?}", character.node_label(first.end.node));
        let is_unusual = match first.end.kind {
            Kind::Head => !self.is_clawed() && character.rig.ends_of(Kind::Hand).count() > 1,
            _ => character.rig.is_beast(),
        };
        let doubt = match first.end.kind {
            _ if says_part(words) && !first.is_named => {
                Some(format!("{name} strikes, though the clip is named after another part"))
            }
            _ if first.is_step() => Some(format!("{name} may only take a step")),
            Kind::Hand if self.may_hold_a_weapon(first, words) => {
                Some(format!("{name} strikes bare, but may be meant to hold a weapon"))
            }
            Kind::Foot | Kind::Tail | Kind::Head if !first.is_named && is_unusual => {
                Some(format!("{name} may only go along with the body"))
            }
            Kind::Foot if !first.is_named && first.timing.is_backwards => {
                Some(format!("{name} kicks backwards, or is only flung back"))
            }
            Kind::Other => Some(format!("{name} is not known as a hand, a foot, a head or a tail")),
            _ => self.rival(&chosen, ranked),
        };
        chosen.sort_by_key(|own| character.rig.side(own.end.node) != Some(Side::Right));
        let bare = |own: &&Candidate| own.bare.clone().ok_or_else(|| self.shapeless(own.end.node));
        Ok(Strikers::guessed(chosen.iter().map(bare).collect::<Result<_, _>>()?, doubt))
    }

    /// Whether a game may put a weapon in this empty hand, or the blow may be the other hand's.
    fn may_hold_a_weapon(&self, hand: &Candidate, words: &Words) -> bool {
        let (rig, node) = (&self.character.rig, hand.end.node);
        let has_claws = rig.subtree(node).into_iter().any(|bone| rig.words[bone].says(names::CLAW));
        let is_hinted = says_armed(words)
            || rig.is_socket(rig.socket(node))
            || self.weapons.iter().any(|own| own.limb.is_none());
        !says_bare(words) && !has_claws && (is_hinted || !self.is_clawed())
    }

    /// Some rigs have several bones side by side for one hand, or a jaw beside the head.
    pub(super) fn is_one_limb(&self, a: &Candidate, b: &Candidate) -> bool {
        let rig = &self.character.rig;
        let [one, other] =
            [a, b].map(|own| (own.end.kind, rig.side(own.end.node), rig.parents[own.end.node]));
        let is_mouth = |own: &Candidate| rig.words[own.end.node].has(names::MOUTH);
        let is_face = one.0 == Kind::Head && other.0 == Kind::Head && (is_mouth(a) || is_mouth(b));
        a.end.node == b.end.node
            || is_face
            || one == other && one.0 == Kind::Hand && one.1.is_some()
    }

    /// Names a part that was left out, and looks nearly as much like the striker.
    fn rival(&self, chosen: &[&Candidate], ranked: &[Candidate]) -> Option<String> {
        let is_left_out = |own: &&Candidate| !chosen.iter().any(|&one| self.is_one_limb(one, own));
        let rival =
            ranked.iter().find(is_left_out).filter(|own| own.score > RIVAL * ranked[0].score)?;
        Some(self.as_well(rival.end.node))
    }

    fn as_well(&self, node: usize) -> String {
        format!("{:?} may strike as well, or instead", self.character.node_label(node))
    }

    /// The weapon of the hand that swings, or of both.
    fn in_hands(
        &self,
        clip: usize,
        words: &Words,
        ranked: &[Candidate],
    ) -> Result<Strikers, Error> {
        let (character, rig) = (self.character, &self.character.rig);
        let group = |own: &Candidate| (own.end.kind, own.held.is_some());
        let (mut hands, mut swung) = (Vec::new(), Vec::new());
        for hand in ranked.iter().filter(|own| group(own) == group(&ranked[0])) {
            let bone = hand.held.as_ref().map_or(rig.socket(hand.end.node), |held| held.node);
            let weapon = self.in_hand(bone, hand.held.clone())?;
            let timing = character.timing(clip, &weapon)?;
            let weight = timing.force() * self.side_factor(bone, words, true).powi(2);
            hands.push(hand);
            swung.push((weight, timing, weapon, hand));
        }
        swung.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (weight, first, _, hand) = &swung[0];
        let second = swung.iter().position(|own| !self.is_one_limb(hand, own.3));
        // The other hand goes along in a two-handed swing, so only a weapon of its own is evidence.
        let is_open = words.side().is_none() && !words.has(names::ONE_WEAPON);
        let holds_two = hand.held.is_some() && !self.is_given() && is_open;
        let (mut count, mut doubt) = (1, None);
        if let Some((other_weight, other, _, other_hand)) = second.map(|at| &swung[at]) {
            let is_hand = rig.is_in_hand(other_hand.end.node) || rig.is_socket(other_hand.end.node);
            let is_blow =
                is_hand && other.main().is_some_and(|main| main.could_strike() && main.front > 0.0);
            let share = if is_blow { other.force() / first.force() } else { 0.0 };
            if words.says(names::BOTH_HANDS) && !self.is_given() || holds_two && share > SECOND {
                count = 2;
            } else if holds_two && share > RIVAL || is_open && *other_weight > SECOND * weight
                // "Left" may be where the blow goes, and not the hand.
                || words.side().is_some() && share > 1.0
            {
                doubt = Some(self.as_well(other_hand.end.node));
            }
        }
        swung.swap(count - 1, second.filter(|_| count == 2).unwrap_or(0));
        swung.truncate(count);
        swung.sort_by_key(|own| rig.side(own.2.node) != Some(Side::Right));
        let doubt = doubt
            .or_else(|| swung.iter().find_map(|own| self.doubt_about(&own.2, own.3, words)))
            .or_else(|| self.rival(&hands, ranked));
        Ok(Strikers::guessed(swung.into_iter().map(|own| own.2).collect(), doubt))
    }

    /// What speaks against a weapon being the one that its hand swings.
    fn doubt_about(&self, weapon: &Weapon, hand: &Candidate, words: &Words) -> Option<String> {
        let (character, name) = (self.character, &weapon.name);
        let bone = character.node_label(hand.end.node);
        match &weapon.origin {
            _ if self.is_given() => None,
            Origin::Placeholder if !says_weapon(words) => {
                Some(format!("{bone:?} holds nothing, and may strike bare"))
            }
            Origin::Mesh(mesh)
                if character.held().iter().any(|own| own.name == *mesh && own.is_cut_out) =>
            {
                Some(format!("{name:?} was cut out of the skin, and may be flesh"))
            }
            _ => {
                let other = &self.held_in(hand.end.node, words).get(1)?.name;
                Some(format!("{bone:?} holds {other:?} as well as {name:?}"))
            }
        }
    }

    fn in_hand(&self, bone: usize, held: Option<Weapon>) -> Result<Weapon, Error> {
        let weapon = match (self.character.options.blade, &self.separate) {
            (Some(blade), _) => Some(Weapon::new("blade", bone, blade, Origin::Flag)),
            (_, Some(file)) => file.on(bone, &GearEntry::default(), true, self.character),
            _ => held.or_else(|| self.placeholder(bone)),
        };
        weapon.ok_or_else(|| self.shapeless(bone))
    }

    /// A hand, or an arm, swings a weapon. Any other part of the body strikes by itself.
    fn on_given_bone(&self, bone: usize, words: &Words) -> Result<Weapon, Error> {
        let (character, rig) = (self.character, &self.character.rig);
        let mesh = character.held().iter().find(|held| held.node == bone && held.bone != bone);
        let held = mesh
            .and_then(|mesh| self.called(&mesh.name).ok())
            .or_else(|| self.held_in(bone, words).into_iter().next().cloned());
        let is_arm = rig.is_in_hand(bone)
            || rig.is_socket(bone)
            || rig.ends_of(Kind::Hand).any(|hand| rig.is_within(hand, bone));
        let is_end = |end: &End| {
            end.kind != Kind::Other
                && (rig.is_within(bone, end.node) || rig.is_within(end.node, bone))
        };
        let is_body = character.coverage().is_some() || rig.ends.iter().any(is_end);
        let is_bare = says_bare(words) || held.is_none() && is_body && (!is_arm || rig.is_beast());
        match is_bare && !self.is_given() {
            true => self.bare(bone).ok_or_else(|| self.shapeless(bone)),
            false => self.in_hand(bone, held),
        }
    }

    fn shapeless(&self, node: usize) -> Error {
        let cause = format!("no blade fits on {:?}; give --blade", self.character.node_label(node));
        Error::new(ErrorKind::Undecided, cause)
    }
}
