//! Which clips are attacks: by flags, the character file, markers, their names, or their motion.

use std::collections::{BTreeMap, BTreeSet};

use super::arms::Armoury;
use super::body::Kind;
use super::clips::Entries;
use super::timing::Timing;
use super::{Character, Doubt, Topic, markers, names};
use crate::{Error, ErrorKind};

/// The clips that are attacks.
pub(super) struct Attacks {
    /// In order.
    pub clips: Vec<usize>,
    /// By clip, for those that may be none.
    pub doubts: BTreeMap<usize, Doubt>,
    /// A sentence that says how they were chosen.
    pub reason: String,
}

enum Verdict {
    No,
    /// What says so.
    Yes(&'static str),
    /// What says so, and what speaks against it.
    Perhaps(&'static str, &'static str),
    /// It is named like the start or the end of an attack, and yet has a blow.
    PassedOver,
}

impl Character {
    pub(super) fn attacks(
        &self,
        armoury: &Armoury,
        entries: &BTreeMap<usize, Entries>,
        warnings: &mut Vec<String>,
    ) -> Result<Attacks, Error> {
        let count = self.model.clips().len();
        let mut clips = self.find_clips(&self.options.clips)?;
        let (mut doubts, mut reasons) = (BTreeMap::new(), BTreeSet::new());
        for clip in (0..count).filter(|_| self.options.clips.is_empty()) {
            let said = entries
                .get(&clip)
                .and_then(|own| own.iter().rev().find_map(|(_, entry)| entry.says_attack()));
            let verdict = match said {
                Some(true) => Verdict::Yes("the character file"),
                Some(false) => Verdict::No,
                None => self.verdict(armoury, clip),
            };
            if let Verdict::Yes(reason) | Verdict::Perhaps(reason, _) = verdict {
                clips.push(clip);
                reasons.insert(reason);
            }
            match verdict {
                Verdict::Perhaps(_, why) => _ = doubts.insert(clip, Topic::Clip.doubt(why)),
                Verdict::PassedOver => warnings.push(format!(
                    "{:?} is left out as the start or the end of an attack, but seems to have a \
                     blow; give it `attack` in a character file",
                    self.clip_label(clip)
                )),
                _ => {}
            }
        }
        let undecided = |cause: &str| Err(Error::new(ErrorKind::Undecided, cause));
        let reason = match Vec::from_iter(reasons).join(" and ") {
            _ if count == 0 && !self.is_character() => {
                return undecided(
                    "the file has no animation and no skeleton; a weapon or a shield is baked with --item",
                );
            }
            _ if count == 0 && self.is_aimed(armoury) => {
                return undecided("the file has no animation");
            }
            _ if count == 0 => "Attacks: none, as the file has no animation.".to_owned(),
            _ if clips.is_empty() && entries.is_empty() => {
                return undecided(&format!(
                    "no clip looks like an attack; bake hurtboxes alone with --no-weapons, \
                     or choose with --clip among {}",
                    self.all_clip_names()
                ));
            }
            _ if clips.is_empty() => "Attacks: none.".to_owned(),
            by if by.is_empty() => {
                format!("Attacks: {} of {count} clips, given by --clip.", clips.len())
            }
            _ if count == 1 => "Attack: the file's only clip.".to_owned(),
            by => format!(
                "Attacks: {} of {count} clips, chosen by {by}; --clip chooses others.",
                clips.len()
            ),
        };
        Ok(Attacks { clips, doubts, reason })
    }

    /// A sword or a crate in a file of its own is none.
    fn is_character(&self) -> bool {
        super::sheet::is_named_like_one(self.file())
            || self.model.nodes().iter().any(|node| node.is_joint())
            || self.rig.ends_of(Kind::Foot).next().is_some()
    }

    /// Whether the flags speak of an attack.
    fn is_aimed(&self, armoury: &Armoury) -> bool {
        armoury.is_overruled() || !self.options.windows.is_empty()
    }

    fn verdict(&self, armoury: &Armoury, clip: usize) -> Verdict {
        let (words, is_alone) = (self.clip_words(clip), self.model.clips().len() == 1);
        let is_named = words.mentions("attack")
            || [names::ATTACK, names::ARMED, names::PUNCH, names::KICK, names::BITE]
                .iter()
                .any(|list| words.says(list));
        let may_be =
            is_alone || words.is_mute() || words.says(names::FIGHT) || words.has(names::WEAPON);
        let sees = |test: &dyn Fn(&Timing) -> bool| {
            armoury.likely_blow(clip).is_some_and(|own| test(&own))
        };
        if markers::mark_a_hit(&self.model.clips()[clip]) {
            Verdict::Yes("their markers")
        } else if is_alone && self.is_aimed(armoury) {
            Verdict::Yes("being the only one")
        } else if words.has(names::NOT_ATTACK) {
            Verdict::No
        } else if words.has(names::PHASE) {
            if is_named && sees(&|blow| blow.is_sudden() && blow.doubt(&words).is_none()) {
                Verdict::PassedOver
            } else {
                Verdict::No
            }
        } else if is_named && words.says(names::NOT_MELEE) {
            Verdict::Perhaps("their names", "its name also speaks of something else than a blow")
        } else if is_named {
            Verdict::Yes("their names")
        } else if may_be
            && !words.says(names::CALM)
            && !words.says(names::NOT_MELEE)
            && sees(&|blow| blow.is_sudden() || is_alone && blow.is_brisk())
        {
            // A wave or a throw looks much the same.
            Verdict::Perhaps("their motion", "only its motion suggests an attack")
        } else {
            Verdict::No
        }
    }
}
