//! Corrections to the shapes of one collider.

use bladetrace::Shape;
use bladetrace_fit::Limb;
use serde::{Deserialize, Deserializer, Serialize};
use toml_edit::ser::ValueSerializer;
use toml_edit::{Array, Item, Value};

use super::{Changed, Draft, Gear, put};
use crate::Error;
use crate::character::sheet::write::entry;
use crate::character::{Character, Weapon};
use crate::scene::{ShapeSchema, read_shape, write_shape};

/// How many digits of a shape's greatest length are written.
const DIGITS: i32 = 5;

pub(super) fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Shape>, D::Error> {
    let written = Vec::<ShapeSchema>::deserialize(from)?;
    written.iter().map(read_shape).collect::<Result<_, _>>().map_err(serde::de::Error::custom)
}

impl Gear {
    fn table(self) -> &'static str {
        match self {
            Self::Weapon => "weapons",
            Self::Blocker => "shields",
            Self::Hurtbox => "hurtboxes",
        }
    }
}

impl Character {
    /// Whether the fitter has shapes for a collider, in place of which the character file gives others.
    pub fn is_reshaped(&self, role: Gear, name: &str) -> bool {
        let gear = match role {
            Gear::Weapon => self.sheet.weapons.get(name),
            Gear::Blocker => self.sheet.shields.get(name),
            Gear::Hurtbox => {
                let own = self.sheet.hurtboxes.get(&self.hurtbox_key(name));
                let is_changed = own.is_some_and(|own| {
                    own.shapes.is_some() || own.radius.or(own.thickness).is_some()
                });
                return is_changed && self.is_limb(name);
            }
        };
        gear.is_some_and(|own| {
            let has_mesh = own.mesh.is_some() || own.file.is_some() || self.is_held(name);
            own.shapes.is_some() && (has_mesh || own.limb || name.ends_with(" strike"))
        })
    }

    /// The weapon that a blocker is the twin of, if it is no shield.
    pub fn parrying_weapon<'n>(&self, blocker: &'n str) -> Option<&'n str> {
        let is_shield = self.sheet.shields.contains_key(blocker) || self.is_held(blocker);
        blocker.strip_suffix(" parry").filter(|_| !is_shield)
    }

    fn is_held(&self, name: &str) -> bool {
        self.held().iter().any(|held| held.name == name)
    }

    fn is_limb(&self, name: &str) -> bool {
        self.limbs().iter().any(|limb| self.node_label(limb.node) == name)
    }

    /// The file may leave out a bone's prefix.
    fn hurtbox_key(&self, name: &str) -> String {
        let is_meant = |key: &str| self.find_node(key).is_ok_and(|at| self.node_label(at) == name);
        let mut entries = self.sheet.hurtboxes.iter().rev();
        let found = entries.find(|(key, own)| *key == name || own.bone.is_none() && is_meant(key));
        found.map_or(name, |own| own.0).to_owned()
    }
}

impl<'a> Draft<'a> {
    pub(super) fn shapes(&mut self, role: Gear, name: &str, bone: &str, new: &[Shape]) -> Changed {
        if role == Gear::Hurtbox {
            return self.hurtbox(name, bone, new);
        }
        // Shapes of its own would take a limb's other bones from it, unless those are written too.
        let whole = name.rsplit_once('/').and_then(|(whole, _)| self.weapon(whole));
        let whole = self.weapon(name).or(whole).filter(|_| role == Gear::Weapon);
        if let Some(limb) = whole.filter(|own| !own.parts.is_empty()) {
            self.spell_out(limb, &limb.parts)?;
        }
        let is_held = self.character.is_held(name);
        let is_swung =
            |own: &crate::character::Attack| self.moveset.weapons[own.weapon].name == name;
        if !new.is_empty() {
            self.gear(role, name, bone, new)?;
        } else if role == Gear::Weapon && self.moveset.attacks.iter().any(is_swung) {
            return Err(Error::invalid(format!("{name:?} strikes, so it needs a shape")));
        } else {
            self.forget(role, name);
            // A part would bring its weapon back.
            let parts = self.document.get_mut("weapons").and_then(Item::as_table_like_mut);
            if let Some(all) = parts.filter(|_| role == Gear::Weapon) {
                let names = Vec::from_iter(all.iter().map(|own| own.0.to_owned()));
                let is_part = |own: &&String| own.rsplit_once('/').is_some_and(|own| own.0 == name);
                names.iter().filter(is_part).for_each(|part| _ = all.remove(part));
            }
            if is_held {
                put(entry(&mut self.document, role.table(), name), "remove", true);
            }
        }
        Ok((role.table(), name.to_owned()))
    }

    pub(super) fn alone(&mut self, name: &str) -> Changed {
        let Some(limb) = self.weapon(name).filter(|own| own.limb.is_some()) else {
            return Err(Error::invalid(format!("{name:?} is no part of the body that strikes")));
        };
        // What is followed of a tail is its last bone, so the first is among its parts, fitted or written.
        let bone = name.strip_suffix(" strike").unwrap_or_default();
        let fitted = limb.parts.iter().find(|part| Some(part.node) == limb.limb);
        match (fitted, self.weapon(&format!("{name}/{bone}"))) {
            (Some(first), _) => self.part(name, first)?,
            (_, Some(first)) => self.gear(Gear::Weapon, name, bone, &first.shapes)?,
            _ => self.spell_out(limb, &[])?,
        }
        self.forget_parts(name);
        Ok(("weapons", name.to_owned()))
    }

    pub(super) fn fit(&mut self, role: Gear, name: &str) -> Changed {
        if !self.character.is_reshaped(role, name) {
            return Err(Error::invalid(format!("{name:?} has no fitted shapes to go back to")));
        }
        let key = match role {
            Gear::Hurtbox => self.character.hurtbox_key(name),
            _ => name.to_owned(),
        };
        let table = entry(&mut self.document, role.table(), &key);
        ["shapes", "radius", "thickness"].into_iter().for_each(|key| _ = table.remove(key));
        if role == Gear::Hurtbox || name.ends_with(" strike") {
            ["bone", "limb"].into_iter().for_each(|key| _ = table.remove(key));
        }
        if table.is_empty() {
            self.forget(role, &key);
        }
        if role == Gear::Weapon && self.weapon(name).is_some_and(|own| own.limb.is_some()) {
            self.forget_parts(name);
        }
        Ok((role.table(), key))
    }

    fn hurtbox(&mut self, name: &str, bone: &str, shapes: &[Shape]) -> Changed {
        let (key, is_fitted) = (self.character.hurtbox_key(name), self.character.is_limb(name));
        if shapes.is_empty() && !is_fitted {
            self.forget(Gear::Hurtbox, &key);
            return Ok(("hurtboxes", key));
        }
        let is_kept = self.character.hurtboxes()?.iter().any(|own| own.name == name);
        let table = entry(&mut self.document, "hurtboxes", &key);
        if shapes.is_empty() {
            put(table, "remove", true);
            return Ok(("hurtboxes", key));
        }
        if bone != name || table.contains_key("bone") {
            put(table, "bone", bone);
        }
        put(table, "shapes", written(shapes)?);
        // The shapes come with their radii.
        ["radius", "thickness"].into_iter().for_each(|key| _ = table.remove(key));
        // It may have been a pattern that removed it.
        if is_fitted && !is_kept && table.remove("remove").is_none() {
            put(table, "remove", false);
        }
        Ok(("hurtboxes", key))
    }

    fn gear(&mut self, role: Gear, name: &str, bone: &str, shapes: &[Shape]) -> Result<(), Error> {
        let table = entry(&mut self.document, role.table(), name);
        // A held mesh's bone follows the model.
        if !self.character.is_held(name) || table.contains_key("bone") {
            put(table, "bone", bone);
        }
        put(table, "shapes", written(shapes)?);
        table.remove("remove");
        Ok(())
    }

    /// Writes a limb's shapes, and those of some of its other bones as its parts.
    fn spell_out(&mut self, limb: &Weapon, parts: &[Limb]) -> Result<(), Error> {
        let label = |node| self.character.node_label(node);
        let named =
            Vec::from_iter(parts.iter().map(|own| format!("{}/{}", limb.name, label(own.node))));
        self.gear(Gear::Weapon, &limb.name, &label(limb.node), &limb.shapes)?;
        named.iter().zip(parts).try_for_each(|(name, part)| self.part(name, part))
    }

    fn part(&mut self, name: &str, part: &Limb) -> Result<(), Error> {
        let shapes = Vec::from_iter(part.capsules().map(Shape::from));
        self.gear(Gear::Weapon, name, &self.character.node_label(part.node), &shapes)
    }

    /// Those that stand for a limb's bones. A sweet spot stays.
    fn forget_parts(&mut self, whole: &str) {
        let character = self.character;
        for (name, own) in &character.sheet.weapons {
            if own.bone.as_ref().is_some_and(|bone| *name == format!("{whole}/{bone}")) {
                self.forget(Gear::Weapon, name);
            }
        }
    }

    fn forget(&mut self, role: Gear, key: &str) {
        if let Some(all) = self.document.get_mut(role.table()).and_then(Item::as_table_like_mut) {
            all.remove(key);
        }
    }

    fn weapon(&self, name: &str) -> Option<&'a Weapon> {
        self.moveset.weapons.iter().find(|own| own.name == name)
    }
}

/// A line for each shape, if there are several.
fn written(shapes: &[Shape]) -> Result<Array, Error> {
    let mut list = Array::new();
    for shape in shapes {
        let mut value =
            write_shape(shape)?.serialize(ValueSerializer::new()).map_err(Error::invalid)?;
        if let Some(fields) = value.as_inline_table_mut() {
            let lengths = fields.iter().filter(|own| own.0 != "rotation");
            let greatest = lengths.map(|own| greatest(own.1)).fold(0.0, f64::max);
            for (key, field) in fields.iter_mut() {
                round(field, if key == "rotation" { 0.1 } else { greatest });
            }
        }
        list.push(value);
    }
    if shapes.len() > 1 {
        list.iter_mut().for_each(|own| own.decor_mut().set_prefix("\n  "));
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    }
    Ok(list)
}

fn greatest(value: &Value) -> f64 {
    match value {
        Value::Array(list) => list.iter().map(greatest).fold(0.0, f64::max),
        _ => value.as_float().map_or(0.0, f64::abs),
    }
}

fn round(value: &mut Value, greatest: f64) {
    if let Value::Array(list) = value {
        list.iter_mut().for_each(|own| round(own, greatest));
    } else if let Some(number) = value.as_float() {
        let decimals = (f64::from(DIGITS - 1) - greatest.log10().floor()).clamp(0.0, 15.0) as usize;
        *value = (format!("{number:.decimals$}").parse().unwrap_or(number) + 0.0).into();
    }
}
