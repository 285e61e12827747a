//! What was made of a character, in sentences.

use std::ops::Range;

use super::{Attack, Doubt, Moveset, Topic};
use crate::Error;
use crate::character::{Character, Source, Weapon, names};

/// A weapon gets a warning if it stands out by more than this share of its length, or leaves more
/// than this share of its far half bare.
const MISFIT: f64 = 0.05;

impl Character {
    /// Fills in the choices, and warns of poor fits and doubts. `reason` says how the attacks were chosen.
    pub(super) fn describe(&self, moveset: &mut Moveset, reason: String) {
        let mut choices = vec![self.describe_scale()];
        choices.extend(self.sources.iter().filter_map(unmatched));
        choices.push(reason);
        choices.extend(moveset.weapons.iter().map(|weapon| self.describe_weapon(weapon)));
        if moveset.blockers.len() > 1 {
            let all = names::list(moveset.blockers.iter().map(|own| &own.name));
            choices
                .push(format!("Blockers: {all}. A body carries them all unless it equips some."));
        }
        let mut jumpy: Vec<_> = moveset
            .attacks
            .iter()
            .filter(|own| !own.jumps.is_empty())
            .map(|own| own.clip)
            .collect();
        jumpy.dedup();
        if !jumpy.is_empty() {
            let clips = names::list(jumpy.into_iter().map(|clip| self.clip_label(clip)));
            choices.push(format!("Jumps: the blade jumps in {clips}; no window spans a jump."));
        }
        moveset.choices = choices;
        moveset.warnings.extend(moveset.weapons.iter().filter_map(Weapon::misfit));
        let clips = moveset.attacks.chunk_by(|a, b| a.clip == b.clip);
        moveset.warnings.extend(clips.filter_map(|attacks| self.describe_doubts(attacks)));
    }

    /// One warning for the attacks of a clip, with the keys that would settle it.
    fn describe_doubts(&self, attacks: &[Attack]) -> Option<String> {
        let (mut reasons, mut keys) = (Vec::new(), Vec::new());
        for Doubt { about, reason } in attacks.iter().flat_map(|own| &own.doubts) {
            let key = match about {
                Topic::Clip => "`attack`",
                Topic::Weapon => "`weapons`",
                Topic::Window => "`hit`",
            };
            reasons.extend(Some(reason.as_str()).filter(|own| !reasons.contains(own)));
            keys.extend(Some(key).filter(|own| !keys.contains(own)));
        }
        let (clip, keys) = (self.clip_label(attacks.first()?.clip), keys.join(", "));
        let reasons = Some(reasons.join("; ")).filter(|all| !all.is_empty())?;
        Some(format!("{clip:?} is doubtful: {reasons}; settle it in a character file with {keys}"))
    }

    fn describe_weapon(&self, weapon: &Weapon) -> String {
        let origin = weapon.origin();
        let Weapon { name, node, blade, fit, parts, .. } = weapon;
        let length = fit
            .as_ref()
            .map_or((blade.b() - blade.a()).length() + 2.0 * blade.radius(), |fit| fit.length);
        let place = match parts.len() {
            0 => format!(
                "{} long",
                names::number((100.0 * length * self.bone_scale(*node)).round() / 100.0)
            ),
            _ => {
                format!("with {}", names::list(parts.iter().map(|part| self.node_label(part.node))))
            }
        };
        format!("Weapon: {name:?} on {:?}, {place}, {origin}.", self.node_label(*node))
    }
}

impl Weapon {
    /// A warning, if its shapes fit its mesh poorly.
    pub(in crate::character) fn misfit(&self) -> Option<String> {
        let fit = self
            .fit
            .as_ref()
            .filter(|fit| fit.stand_out > MISFIT || fit.coverage < 1.0 - MISFIT)?;
        let (name, out, covered) = (&self.name, 100.0 * fit.stand_out, 100.0 * fit.coverage);
        Some(format!(
            "the shapes of {name:?} stand out by {out:.1}% of its length and cover \
             {covered:.0}%; give it `shapes`"
        ))
    }
}

fn unmatched(source: &Source) -> Option<String> {
    let lists =
        [("only it has", &source.unmatched_bones), ("only the model has", &source.missing_bones)];
    let lists = lists.into_iter().filter(|(_, bones)| !bones.is_empty());
    let lists: Vec<_> =
        lists.map(|(whose, bones)| format!("{whose} {}", names::list(bones))).collect();
    (!lists.is_empty())
        .then(|| format!("Bones of {}: {}.", source.file.display(), lists.join("; ")))
}

/// For a window that misses its stroke. `strikes` are the windows that would be guessed, unless
/// they are doubtful.
pub(super) fn stray(window: &Range<f64>, weapon: &Weapon, strikes: Option<&[Range<f64>]>) -> Error {
    let now = match strikes {
        None => "which is slow then".to_owned(),
        Some([]) => "which stands still".to_owned(),
        Some(strikes) => {
            let times = Vec::from_iter(strikes.iter().take(4).map(names::times));
            format!("which strikes at {}", times.join(" and "))
        }
    };
    let (window, name) = (names::times(window), &weapon.name);
    Error::invalid(format!(
        "the window {window} misses the stroke of {name:?}, {now}; \
         move it, or give the clip `check = false`"
    ))
}
