//! A character's weapons, blockers and windows.

mod describe;
mod doubt;
mod given;

use std::ops::Range;

use bladetrace::Swing;
use rayon::prelude::*;

use super::arms::{Armoury, Strikers};
use super::clips::Entries;
use super::markers::Purpose;
use super::{Blocker, Character, Weapon, names};
use crate::{Error, NodeMotion};
pub use doubt::{Basis, Doubt, Topic};
use given::Given;

/// What a character strikes and blocks with, and when.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Moveset {
    /// Those that the attacks swing, and then the others of the character file.
    pub weapons: Vec<Weapon>,
    /// The shields, and a twin of each weapon that parries.
    pub blockers: Vec<Blocker>,
    /// In the order of the clips. A clip has one for each weapon that it swings.
    pub attacks: Vec<Attack>,
    /// The times in which a blocker parries or a hurtbox cannot be hit.
    pub guards: Vec<Guard>,
    /// What was chosen and why: a sentence each, for people.
    pub choices: Vec<String>,
    /// What is probably not as it was meant. The attacks' [doubts](Attack::doubts) are among them.
    pub warnings: Vec<String>,
}

/// One weapon in one clip.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attack {
    /// An index into the model's clips.
    pub clip: usize,
    /// An index into [`Moveset::weapons`].
    pub weapon: usize,
    /// How the weapon's bone moves.
    pub motion: NodeMotion,
    /// When it is live, in order and clear of jumps. There is none if the weapon stands still.
    pub windows: Vec<Range<f64>>,
    /// When the weapon jumps. A stepped key gives an empty range.
    pub jumps: Vec<Range<f64>>,
    /// The tip's greatest speed outside the jumps.
    pub peak_speed: f64,
    /// The rules of the clip's swings.
    pub rules: Swing,
    /// Where the choice of its weapon comes from.
    pub weapon_basis: Basis,
    /// Where its windows come from.
    pub window_basis: Basis,
    /// What speaks against its guesses. It is doubtful if there is any.
    pub doubts: Vec<Doubt>,
}

/// One blocker or hurtbox in one clip.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Guard {
    /// An index into the model's clips.
    pub clip: usize,
    /// The name of a blocker or a hurtbox, or `*` for all hurtboxes.
    pub collider: String,
    /// Whether a blocker parries in the windows. If not, a hurtbox is invulnerable in them.
    pub is_parry: bool,
    /// In order.
    pub windows: Vec<Range<f64>>,
}

/// A weapon, where its choice comes from, and the windows that were given for it.
type Swung<'a> = (Weapon, Basis, Option<&'a Given>);

impl Character {
    /// Finds the weapons and the windows. Flags overrule the character file, which overrules
    /// markers, which overrule guesses.
    ///
    /// If it cannot tell which clips are attacks, the error's kind is [`Undecided`](crate::ErrorKind::Undecided).
    pub fn moveset(&self) -> Result<Moveset, Error> {
        self.find_moveset().map_err(|error| error.in_file(self.file()))
    }

    fn find_moveset(&self) -> Result<Moveset, Error> {
        let (armoury, entries) = (Armoury::new(self)?, self.clip_entries()?);
        let mut moveset = Moveset { warnings: armoury.warnings.clone(), ..Moveset::default() };
        let attacks = self.attacks(&armoury, &entries, &mut moveset.warnings)?;
        let flagged = self.flagged_windows(&attacks.clips)?;
        moveset.blockers =
            armoury.shields.par_iter().cloned().map(|own| self.fits.shield(own)).collect();
        for own in &mut moveset.blockers {
            own.dormant =
                self.sheet.shields.get(&own.name).is_some_and(|entry| entry.dormant == Some(true));
        }
        let (none, mut guarded) = (Entries::new(), Vec::new());
        for clip in 0..self.model.clips().len() {
            let entries = entries.get(&clip).unwrap_or(&none);
            let given = self.given_windows(clip, entries, &mut moveset.warnings)?;
            self.notifies(clip, entries, &mut moveset.warnings)?;
            if let Ok(place) = attacks.clips.binary_search(&clip) {
                let first = moveset.attacks.len();
                self.add_attacks(&mut moveset, &armoury, (clip, entries), &given, &flagged[place])?;
                for attack in &mut moveset.attacks[first..] {
                    attack.doubts.splice(..0, attacks.doubts.get(&clip).cloned());
                }
            }
            guarded.extend(
                given.into_iter().filter(|own| own.purpose != Purpose::Hit).map(|own| (clip, own)),
            );
        }
        let listed =
            armoury.weapons.iter().filter(|own| self.sheet.weapons.contains_key(&own.name));
        listed.filter(|_| !armoury.is_overruled()).for_each(|weapon| _ = moveset.place_of(weapon));
        for (whole, part) in &armoury.parts {
            if !armoury.is_overruled() || moveset.weapons.iter().any(|own| own.name == *whole) {
                moveset.place_of(&armoury.called(whole)?);
                moveset.place_of(part);
            }
        }
        for (clip, given) in guarded {
            let collider = self
                .guardian(&mut moveset, &armoury, clip, &given)
                .map_err(|error| given.fault(self, error))?;
            let is_parry = given.purpose == Purpose::Parry;
            moveset.guards.push(Guard { clip, collider, is_parry, windows: given.windows });
        }
        moveset.weapons =
            moveset.weapons.into_par_iter().map(|own| self.fits.weapon(own)).collect();
        names::make_distinct(moveset.weapons.iter_mut().map(|weapon| &mut weapon.name));
        self.describe(&mut moveset, attacks.reason);
        Ok(moveset)
    }

    fn add_attacks(
        &self,
        moveset: &mut Moveset,
        armoury: &Armoury,
        (clip, entries): (usize, &Entries),
        given: &[Given],
        flagged: &[Range<f64>],
    ) -> Result<(), Error> {
        let rules = entries
            .iter()
            .fold(self.sheet.rules.over(Swing::lasting(0.0)), |rules, own| own.1.rules.over(rules));
        let is_checked = entries.iter().rev().find_map(|own| own.1.check).unwrap_or(true);
        let Strikers { weapons, basis, doubt } = self.strikers(armoury, clip, entries)?;
        for (weapon, weapon_basis, given) in self.swung(armoury, weapons, basis, given)? {
            let timing = self.timing(clip, &weapon)?;
            let unsure = timing.doubt(&self.clip_words(clip));
            let windows = match given {
                _ if !flagged.is_empty() => timing.clear_of_jumps(flagged),
                Some(given) => {
                    let stray = timing.stray_window(&given.windows, unsure.is_none());
                    let stray = stray.filter(|_| is_checked);
                    let strikes =
                        Some(timing.windows()).filter(|own| unsure.is_none() || own.is_empty());
                    let warning = |stray| {
                        given.fault(self, describe::stray(stray, &weapon, strikes.as_deref()))
                    };
                    moveset.warnings.extend(stray.map(|stray| warning(stray).to_string()));
                    timing.clear_of_jumps(&given.windows)
                }
                None => timing.windows(),
            };
            let window_basis = match given {
                _ if !flagged.is_empty() => Basis::Given,
                given => given.map_or(Basis::Guessed, Given::basis),
            };
            let unsure = unsure.filter(|_| window_basis == Basis::Guessed);
            let doubts = (doubt.clone().filter(|_| weapon_basis == Basis::Guessed).into_iter())
                .chain(unsure.map(|why| Topic::Window.doubt(why)))
                .collect();
            let (weapon, rules) = (moveset.place_of(&weapon), rules.clone());
            let (motion, jumps, peak_speed) = (timing.motion, timing.jumps, timing.peak_speed);
            moveset.attacks.push(Attack {
                clip,
                weapon,
                motion,
                windows,
                jumps,
                peak_speed,
                rules,
                weapon_basis,
                window_basis,
                doubts,
            });
        }
        Ok(())
    }

    /// What the flags or the character file say strikes in a clip, or else the guess.
    fn strikers(
        &self,
        armoury: &Armoury,
        clip: usize,
        entries: &Entries,
    ) -> Result<Strikers, Error> {
        let listed =
            entries.iter().rev().find_map(|(key, entry)| Some((key, entry.weapons.as_ref()?)));
        let Some((key, listed)) = listed.filter(|_| !armoury.is_overruled()) else {
            return armoury.strikers(clip);
        };
        let weapons = listed.iter().map(|name| armoury.called(name)).collect::<Result<_, _>>();
        weapons
            .map(Strikers::given)
            .map_err(|error| self.sheet.fault(&["clips", key, "weapons"], error))
    }

    /// A clip's weapons. The windows that were given may name more.
    fn swung<'a>(
        &self,
        armoury: &Armoury,
        weapons: Vec<Weapon>,
        basis: Basis,
        given: &'a [Given],
    ) -> Result<Vec<Swung<'a>>, Error> {
        let mut swung: Vec<(Weapon, _, _)> = Vec::new();
        for weapon in weapons {
            if swung.iter().all(|(known, ..)| !is_same(known, &weapon)) {
                swung.push((weapon, basis, None));
            }
        }
        for given in given.iter().filter(|given| given.purpose == Purpose::Hit) {
            let is_meant =
                |weapon: &Weapon| given.collider.as_ref().is_none_or(|name| *name == weapon.name);
            match &given.collider {
                Some(name)
                    if !armoury.is_overruled() && !swung.iter().any(|own| is_meant(&own.0)) =>
                {
                    let weapon = armoury.called(name).map_err(|error| given.fault(self, error))?;
                    swung.retain(|(known, ..)| !is_same(known, &weapon));
                    swung.push((weapon, given.basis(), Some(given)));
                }
                _ => swung
                    .iter_mut()
                    .filter(|own| is_meant(&own.0))
                    .for_each(|own| own.2 = Some(given)),
            }
        }
        Ok(swung)
    }

    /// The name of the collider that a parry or invulnerable window is for.
    fn guardian(
        &self,
        moveset: &mut Moveset,
        armoury: &Armoury,
        clip: usize,
        given: &Given,
    ) -> Result<String, Error> {
        let shields = || armoury.shields.iter().map(|shield| shield.name.as_str());
        let weapon = match (given.purpose, given.collider.as_deref(), &armoury.shields[..]) {
            (Purpose::Invulnerable, None | Some("*"), _) => {
                return Ok(bladetrace::Clip::ALL_HURTBOXES.to_owned());
            }
            (Purpose::Invulnerable, Some(name), _) => {
                let hurtboxes = self.hurtboxes()?;
                let all = || hurtboxes.iter().map(|own| own.name.as_str());
                return all()
                    .find(|&own| own == name)
                    .map(str::to_owned)
                    .ok_or_else(|| crate::names::unknown("hurtbox", name, all()));
            }
            (_, Some(name), _) if shields().any(|own| own == name) => return Ok(name.to_owned()),
            (_, Some(name), _) => armoury.called(name).map_err(|_| {
                crate::names::unknown(
                    "shield or weapon",
                    name,
                    shields().chain(armoury.weapons.iter().map(|own| &*own.name)),
                )
            })?,
            (_, None, [only]) => return Ok(only.name.clone()),
            (_, None, []) => match &armoury.weapons[..] {
                [only] => only.clone(),
                _ => armoury.strikers(clip)?.weapons.remove(0),
            },
            (_, None, _) => {
                return Err(Error::invalid(format!(
                    "name what parries, among {} and the weapons",
                    names::list(shields())
                )));
            }
        };
        let name = format!("{} parry", weapon.name);
        if moveset.blockers.iter().all(|known| known.name != name) {
            moveset.blockers.push(Blocker {
                name: name.clone(),
                dormant: true,
                ..self.fits.weapon(weapon).into_blocker()
            });
        }
        Ok(name)
    }
}

impl Moveset {
    /// Adds a weapon if it is new.
    fn place_of(&mut self, weapon: &Weapon) -> usize {
        self.weapons.iter().position(|known| is_same(known, weapon)).unwrap_or_else(|| {
            self.weapons.push(weapon.clone());
            self.weapons.len() - 1
        })
    }
}

fn is_same(a: &Weapon, b: &Weapon) -> bool {
    (&a.name, a.node) == (&b.name, b.node)
}
