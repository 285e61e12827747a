//! Everything that a character could strike or block with.

use std::collections::{BTreeMap, BTreeSet};

use bladetrace::{Affine, Capsule};

use super::weapon_file::WeaponFile;
use super::{Origin, Weapon};
use crate::character::body::Kind;
use crate::character::names::{self, Side};
use crate::character::sheet::GearEntry;
use crate::character::{Character, Held};
use crate::{Error, ErrorKind};

/// The reach and the radius of a placeholder blade, as shares of the character's size.
const PLACEHOLDER: (f64, f64) = (0.55, 0.015);
/// Each takes some tenths of a second to fit.
const MOST_HELD: usize = 64;

pub(crate) struct Armoury<'a> {
    pub(super) character: &'a Character,
    /// The held weapons as the character file changes them, and then those that it adds.
    pub weapons: Vec<Weapon>,
    /// Likewise its shields.
    pub shields: Vec<Weapon>,
    /// Those such as `Sword/tip`, which swing with another; each after that one's name.
    pub parts: Vec<(&'a str, Weapon)>,
    pub warnings: Vec<String>,
    /// What `--bone`, `--weapon` and `--weapon-file` name.
    pub(super) bone: Option<usize>,
    pub(super) named: Vec<Weapon>,
    pub(super) separate: Option<WeaponFile>,
}

impl<'a> Armoury<'a> {
    pub fn new(character: &'a Character) -> Result<Self, Error> {
        let Character { options, sheet, .. } = character;
        let separate = options.weapon_file.as_ref().map(|file| WeaponFile::load(file, None));
        let separate =
            separate.transpose().map_err(|error| error.into_cause().at("--weapon-file"))?;
        let warnings = separate
            .iter()
            .flat_map(|file| file.doubt_about_grip().into_iter().chain(file.warnings.clone()));
        let (warnings, (weapons, shields, parts, named)) = (warnings.collect(), Default::default());
        let bone = options.bone.as_ref().map(|name| character.find_node(name)).transpose()?;
        let mut armoury =
            Self { character, weapons, shields, parts, warnings, bone, named, separate };

        let fault = |table, name, (key, error): (Option<_>, _)| {
            sheet.fault(&[&[table, name], key.as_slice()].concat(), error)
        };
        let mut parts = Vec::new();
        for (table, entries) in [("weapons", &sheet.weapons), ("shields", &sheet.shields)] {
            for (name, entry) in entries {
                if let Some(whole) = armoury.whole_of(name).filter(|_| table == "weapons") {
                    parts.push((whole, name, entry));
                    continue;
                }
                let own = armoury.of_entry(name, entry, table == "weapons", None);
                let own = own.map_err(|error| fault(table, name, error))?;
                let list =
                    if table == "weapons" { &mut armoury.weapons } else { &mut armoury.shields };
                list.extend(own);
            }
        }
        for name in &options.weapon {
            let weapon = armoury.weapons.iter().find(|own| own.name == *name).cloned();
            let weapon = weapon
                .map_or_else(|| armoury.held(name).and_then(|held| of_held(held, held.mover)), Ok);
            armoury.named.push(weapon.map_err(|error| error.at("--weapon"))?);
        }
        armoury.named.dedup();
        armoury.add_held();
        for (whole, name, entry) in parts {
            let of = armoury.called(whole).map_err(|error| (None, error));
            let part = of.and_then(|of| armoury.of_entry(name, entry, true, Some(&of)));
            let part = part.map_err(|error| fault("weapons", name, error))?;
            armoury.parts.extend(part.map(|part| (whole, part)));
        }
        Ok(armoury)
    }

    /// The weapon that a name such as `Sword/tip` is a part of. A held mesh's own name may have a slash too.
    fn whole_of(&self, name: &'a str) -> Option<&'a str> {
        let (whole, _) = name.rsplit_once('/').filter(|_| self.held(name).is_err())?;
        let is_held = || self.held(whole).is_ok_and(|held| held.name == whole && held.is_weapon);
        let is_weapon = match self.character.sheet.weapons.get(whole) {
            Some(entry) => !entry.remove,
            None => is_held() || whole.ends_with(" strike"),
        };
        is_weapon.then_some(whole)
    }

    /// Adds the held weapons and shields that neither a flag nor the character file speaks of.
    fn add_held(&mut self) {
        let (Character { options, sheet, .. }, all) = (self.character, self.character.held());
        let place_of = |name: &str| self.held(name).ok().and_then(|held| all.element_offset(held));
        let entries = sheet.weapons.iter().chain(&sheet.shields);
        let mut places: BTreeMap<_, _> = (options.weapon.iter().map(|name| (name, name)))
            .chain(entries.map(|(name, entry)| (name, entry.mesh.as_ref().unwrap_or(name))))
            .filter_map(|(name, mesh)| Some((name, place_of(mesh)?)))
            .collect();
        let spoken_for: BTreeSet<_> = places.values().copied().collect();
        let is_gear = |(place, held): &(usize, &Held)| {
            (held.is_weapon || held.is_shield) && !spoken_for.contains(place)
        };
        let mut gear = all.iter().enumerate().filter(is_gear);
        for (place, held) in gear.by_ref().take(MOST_HELD) {
            let list = if held.is_shield { &mut self.shields } else { &mut self.weapons };
            list.extend(of_held(held, held.mover));
            places.insert(&held.name, place);
        }
        let left_out = |(_, held): (_, &Held)| {
            format!(
                "only the first {MOST_HELD} held weapons and shields are used, up to {:?}",
                held.name
            )
        };
        self.warnings.extend(gear.next().map(left_out));
        // The order settles ties between weapons, so correcting or adding one must not change it.
        for list in [&mut self.weapons, &mut self.shields] {
            list.sort_by_key(|own| places.get(&own.name).copied().unwrap_or(usize::MAX));
        }
    }

    fn held(&self, name: &str) -> Result<&'a Held, Error> {
        let (all, node) = (self.character.held(), self.character.find_node(name).ok());
        let found = all
            .iter()
            .find(|held| held.name == name)
            .or(all.iter().find(|held| Some(held.node) == node));
        found.ok_or_else(|| {
            let cause = match all.len() {
                0 => "no bone holds a mesh; give a weapon file or shapes".to_owned(),
                _ => format!(
                    "{name:?} is not one of the held meshes: {}",
                    names::list(all.iter().map(|h| &h.name))
                ),
            };
            Error::new(ErrorKind::NotFound, cause)
        })
    }

    /// A weapon or a shield of the character file, unless that removes it. A fault comes with its key.
    ///
    /// A part takes after its `whole`.
    fn of_entry(
        &mut self,
        name: &str,
        entry: &GearEntry,
        is_weapon: bool,
        whole: Option<&Weapon>,
    ) -> Result<Option<Weapon>, (Option<&'static str>, Error)> {
        let character = self.character;
        let at = |key| move |error| (Some(key), error);
        let bone = entry
            .bone
            .as_ref()
            .map(|bone| character.find_node(bone))
            .transpose()
            .map_err(at("bone"))?;
        let held = match &entry.mesh {
            Some(mesh) => Some(self.held(mesh).map_err(at("mesh"))?),
            None if entry.remove => Some(self.held(name).map_err(|error| (None, error))?),
            None => self.held(name).ok().filter(|_| !entry.limb),
        };
        let limb = name.strip_suffix(" strike").and_then(|bone| character.find_node(bone).ok());
        let side = names::Words::of(name).side().unwrap_or(if is_weapon {
            Side::Right
        } else {
            Side::Left
        });
        let node = || {
            let cause = Error::new(ErrorKind::NotFound, "it needs a `bone`, as no hand was found");
            bone.or(held.map(|held| held.bone))
                .or(whole.map(|own| own.node))
                .or(limb)
                .or(self.hand_on(side))
                .ok_or((None, cause))
        };
        let flat = || (None, Error::invalid("no shape fits on its bone"));
        let weapon = match (&entry.file, held) {
            _ if entry.remove => return Ok(None),
            (Some(file), _) => {
                let file = WeaponFile::load(&character.sheet.path(file), entry.grip)
                    .map_err(at("file"))?;
                let weapon = file.on(node()?, entry, is_weapon, character).ok_or_else(flat)?;
                let is_vouched_for = entry.grip.is_some() || entry.shapes.is_some() || !is_weapon;
                self.warnings.extend(file.doubt_about_grip().filter(|_| !is_vouched_for));
                self.warnings.extend(file.warnings);
                weapon
            }
            (None, Some(held)) => {
                of_held(held, bone.filter(|&bone| bone != held.bone).unwrap_or(held.mover))
                    .map_err(|e| (None, e))?
            }
            _ if entry.limb || limb.is_some() => {
                let limb = character.limb_weapon(node()?).ok_or_else(flat)?;
                Weapon { node: if entry.shapes.is_some() { node()? } else { limb.node }, ..limb }
            }
            _ if entry.shapes.is_none() && whole.is_some() => {
                return Err((
                    None,
                    Error::invalid("a part of a weapon needs `shapes`, a `mesh` or a `file`"),
                ));
            }
            // With neither, the name is a slip, or that of a mesh that has been renamed.
            _ if entry.shapes.is_none() && (bone.is_none() || !is_weapon) => {
                return self.held(name).map(|_| None).map_err(|e| (None, e));
            }
            _ => self.placeholder(node()?).ok_or_else(flat)?,
        };
        let mut weapon = Weapon { name: name.to_owned(), ..weapon };
        let &Weapon { stopped_by, clashes, margin, .. } = whole.unwrap_or(&weapon);
        weapon.stopped_by = entry.stopped_by.map_or(stopped_by, Into::into);
        weapon.clashes = entry.clashes.unwrap_or(clashes);
        weapon.margin = entry.margin.unwrap_or(margin);
        weapon.priority = entry.priority.unwrap_or(0);
        Ok(Some(entry.shapes.iter().fold(weapon, |weapon, shapes| weapon.with_shapes(&shapes.0))))
    }

    /// The weapon that a name in a clip's entry stands for: one of the armoury, a held mesh, or a bone.
    pub fn called(&self, name: &str) -> Result<Weapon, Error> {
        let mut known = self.weapons.iter().chain(self.parts.iter().map(|own| &own.1));
        let known = known.find(|own| own.name == name).cloned();
        let held = || {
            of_held(
                self.held(name).ok().filter(|held| held.node != held.bone)?,
                self.held(name).ok()?.mover,
            )
            .ok()
        };
        let limb = || {
            self.bare(self.character.find_node(name.strip_suffix(" strike").unwrap_or(name)).ok()?)
        };
        known.or_else(held).or_else(limb).ok_or_else(|| {
            let bones = self
                .character
                .model
                .nodes()
                .iter()
                .filter(|node| node.is_joint())
                .map(|node| node.name());
            crate::names::unknown(
                "weapon or bone",
                name,
                self.weapons.iter().map(|own| &*own.name).chain(bones),
            )
        })
    }

    /// A part of the body, as the character file may have changed it.
    pub(super) fn bare(&self, node: usize) -> Option<Weapon> {
        let limb = self.character.limb_weapon(node)?;
        let is_same = |own: &&Weapon| own.name == limb.name || own.limb == limb.limb;
        Some(self.weapons.iter().find(is_same).cloned().unwrap_or(limb))
    }

    pub(super) fn placeholder(&self, node: usize) -> Option<Weapon> {
        let Character { model, rig, .. } = self.character;
        let (grip, size) = (rig.grip(model, node), rig.size / rig.stretch(node));
        let at = |share: f64| grip.position + grip.direction * (share * size);
        let blade =
            Capsule::new(at(0.1 * PLACEHOLDER.0), at(PLACEHOLDER.0), PLACEHOLDER.1 * size).ok()?;
        Some(Weapon::new("blade", node, blade, Origin::Placeholder))
    }

    /// The bone that holds things in the hand on one side, or in the only hand.
    fn hand_on(&self, side: Side) -> Option<usize> {
        let (rig, hands) = (&self.character.rig, || self.character.rig.ends_of(Kind::Hand));
        let only = hands().next().filter(|_| hands().count() == 1);
        hands().find(|&hand| rig.side(hand) == Some(side)).or(only).map(|hand| rig.socket(hand))
    }
}

fn of_held(held: &Held, node: usize) -> Result<Weapon, Error> {
    let weapon = Weapon::of_mesh(
        &held.name,
        node,
        &held.surface,
        Affine::IDENTITY,
        Origin::Mesh(held.name.clone()),
    );
    weapon.ok_or_else(|| {
        Error::invalid(format!("no shape fits {:?}, which has no extent", held.name))
    })
}
