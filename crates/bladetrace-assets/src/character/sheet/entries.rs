//! The tables of a character file. What an entry leaves out stays as guessed.

use std::collections::BTreeMap;

use bladetrace::Swing;
use serde::Deserialize;

use super::values::{self, RootMotion, Shapes, Times, Windows};
use crate::character::markers::Purpose;
use crate::scene::StoppedBySchema;

/// A weapon or a shield.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(crate) struct GearEntry {
    pub bone: Option<String>,
    pub mesh: Option<String>,
    pub file: Option<String>,
    #[serde(deserialize_with = "values::point")]
    pub grip: Option<[f64; 3]>,
    #[serde(deserialize_with = "values::point")]
    pub position: Option<[f64; 3]>,
    #[serde(deserialize_with = "values::rotation")]
    pub rotation: Option<[f64; 4]>,
    pub limb: bool,
    pub shapes: Option<Shapes>,
    pub stopped_by: Option<StoppedBySchema>,
    pub clashes: Option<bool>,
    /// In world units.
    #[serde(deserialize_with = "values::length")]
    pub margin: Option<f64>,
    pub priority: Option<i32>,
    pub dormant: Option<bool>,
    /// In degrees.
    #[serde(deserialize_with = "values::factor")]
    pub arc: Option<f64>,
    pub remove: bool,
}

impl GearEntry {
    /// A key that would have no effect beside the others, and why.
    pub(super) fn conflict(&self, is_weapon: bool) -> Option<(&'static str, &'static str)> {
        let (has_file, has_mesh) = (self.file.is_some(), self.mesh.is_some());
        let (one, placed) =
            ("give only one of `mesh`, `file` and `limb`", "it places a `file`, and there is none");
        let faults = [
            (has_file && has_mesh, "file", one),
            (self.limb && (has_file || has_mesh), "limb", one),
            (self.limb && self.bone.is_none(), "limb", "it needs a `bone`"),
            (self.grip.is_some() && !has_file, "grip", placed),
            (self.position.is_some() && !has_file, "position", placed),
            (self.rotation.is_some() && !has_file, "rotation", placed),
            (self.stopped_by.is_some() && !is_weapon, "stopped_by", "only a weapon is stopped"),
            (self.clashes.is_some() && !is_weapon, "clashes", "only a weapon clashes"),
            (self.margin.is_some() && !is_weapon, "margin", "only a weapon has a margin"),
            (self.priority.is_some() && !is_weapon, "priority", "a shield has no priority"),
            (self.dormant.is_some() && is_weapon, "dormant", "only a shield is dormant"),
            (self.arc.is_some() && is_weapon, "arc", "only a shield has an arc"),
            (self.arc.is_some_and(|arc| arc > 360.0), "arc", "it is in degrees, up to 360"),
        ];
        faults.into_iter().find(|fault| fault.0).map(|(_, key, cause)| (key, cause))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(crate) struct ClipEntry {
    attack: Option<bool>,
    #[serde(deserialize_with = "values::some_names")]
    pub weapons: Option<Vec<String>>,
    hit: Option<Windows>,
    parry: Option<Windows>,
    invulnerable: Option<Windows>,
    pub notify: BTreeMap<String, Times>,
    pub root_motion: Option<RootMotion>,
    #[serde(deserialize_with = "values::factor")]
    pub fps: Option<f64>,
    pub check: Option<bool>,
    pub rules: Rules,
}

impl ClipEntry {
    pub fn says_attack(&self) -> Option<bool> {
        let has_weapons = self.weapons.as_ref().map(|weapons| !weapons.is_empty());
        self.attack.or(has_weapons).or(self.hit.as_ref().map(|_| true))
    }

    pub(in crate::character) fn windows(&self, purpose: Purpose) -> Option<&Windows> {
        match purpose {
            Purpose::Hit => self.hit.as_ref(),
            Purpose::Parry => self.parry.as_ref(),
            Purpose::Invulnerable => self.invulnerable.as_ref(),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(crate) struct Rules {
    #[serde(deserialize_with = "values::interval")]
    rehit: Option<f64>,
    max_hits: Option<std::num::NonZeroU32>,
    #[serde(deserialize_with = "values::length")]
    settle: Option<f64>,
    #[serde(deserialize_with = "values::length")]
    margin: Option<f64>,
    #[serde(deserialize_with = "values::length")]
    min_speed: Option<f64>,
    per_entry: Option<bool>,
    through_blockers: Option<bool>,
    through_clashes: Option<bool>,
}

impl Rules {
    /// Other rules, with those that are given here in their place.
    pub fn over(&self, base: Swing) -> Swing {
        Swing::lasting(0.0)
            .rehit(self.rehit.or(base.get_rehit()))
            .max_hits(self.max_hits.map(u32::from).or(base.get_max_hits()))
            .settle(self.settle.unwrap_or(base.get_settle()))
            .margin(self.margin.unwrap_or(base.get_margin()))
            .min_speed(self.min_speed.unwrap_or(base.get_min_speed()))
            .per_entry(self.per_entry.unwrap_or(base.get_per_entry()))
            .through_blockers(self.through_blockers.unwrap_or(base.get_through_blockers()))
            .through_clashes(self.through_clashes.unwrap_or(base.get_through_clashes()))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(crate) struct HurtboxEntry {
    pub bone: Option<String>,
    pub shapes: Option<Shapes>,
    #[serde(deserialize_with = "values::length")]
    pub radius: Option<f64>,
    #[serde(deserialize_with = "values::factor")]
    pub thickness: Option<f64>,
    pub priority: Option<i32>,
    pub group: Option<u32>,
    pub remove: Option<bool>,
}
