//! What `inspect` finds, field for field as its JSON has it.

use std::ops::Range;

use bladetrace::Capsule;
use bladetrace_assets::character::{self, Character, Moveset};
use serde::Serialize;

use super::baked::Rules;
use super::shapes::{Fit, Shapes};
use crate::character::Doubts;

#[derive(Serialize)]
pub struct Report {
    pub file: String,
    pub metres_per_unit: Option<f64>,
    pub up: Option<[f64; 3]>,
    pub scale: f64,
    pub size: f64,
    pub sources: Vec<Source>,
    pub clips: Vec<Clip>,
    pub bones: Vec<Bone>,
    pub held_meshes: Vec<HeldMesh>,
    pub hurtboxes: Vec<Hurtbox>,
    pub hurtbox_coverage: Option<f64>,
    pub weapons: Vec<Weapon>,
    pub blockers: Vec<Fitted>,
    pub attacks: Vec<Attack>,
    pub guards: Vec<Guard>,
    pub choices: Vec<String>,
    /// Why there are no attacks.
    pub undecided: Option<String>,
    #[serde(flatten)]
    pub doubts: Doubts,
}

#[derive(Serialize)]
pub struct Source {
    pub file: String,
    pub clips: Vec<String>,
    pub unit: f64,
    pub unmatched_bones: Vec<String>,
    pub missing_bones: Vec<String>,
}

#[derive(Serialize)]
pub struct Clip {
    pub name: String,
    pub duration: f64,
}

#[derive(Serialize)]
pub struct Bone {
    pub name: String,
    pub parent: Option<String>,
    /// World units per unit of its own space.
    pub scale: f64,
    #[serde(skip)]
    pub depth: usize,
}

#[derive(Serialize)]
pub struct HeldMesh {
    pub name: String,
    pub bone: String,
    pub vertex_count: usize,
    pub is_weapon: bool,
    pub is_shield: bool,
}

/// Shapes on a bone.
#[derive(Serialize)]
pub struct Fitted {
    pub name: String,
    pub bone: String,
    pub shapes: Shapes,
    pub fit: Option<Fit>,
}

#[derive(Serialize)]
pub struct Hurtbox {
    #[serde(flatten)]
    pub fitted: Fitted,
    pub shape: Shape,
    pub priority: i32,
}

#[derive(Serialize)]
pub struct Weapon {
    #[serde(flatten)]
    pub fitted: Fitted,
    pub shape: Shape,
    pub parts: Vec<Fitted>,
}

/// The one capsule that stands for some shapes.
#[derive(Serialize)]
#[serde(tag = "type", rename = "capsule")]
pub struct Shape {
    pub a: [f64; 3],
    pub b: [f64; 3],
    pub radius: f64,
}

#[derive(Serialize)]
pub struct Attack {
    pub clip: String,
    pub weapon: String,
    pub peak_speed: f64,
    pub windows: Vec<Range<f64>>,
    pub jumps: Vec<Range<f64>>,
    pub rules: Rules,
    pub weapon_basis: &'static str,
    pub window_basis: &'static str,
    pub doubts: Vec<Doubt>,
}

#[derive(Serialize)]
pub struct Doubt {
    pub about: &'static str,
    pub reason: String,
}

#[derive(Serialize)]
pub struct Guard {
    pub clip: String,
    pub kind: &'static str,
    pub collider: String,
    pub windows: Vec<Range<f64>>,
}

impl Report {
    pub fn new(
        character: &Character,
        moveset: &Moveset,
        undecided: Option<String>,
    ) -> anyhow::Result<Self> {
        let (model, hurtboxes) = (character.model(), character.hurtboxes()?);
        let label = |node: usize| character.node_label(node);
        let clips = model
            .clips()
            .iter()
            .map(|clip| Clip { name: clip.name().to_owned(), duration: clip.duration() });
        let bones = character.bones().into_iter().map(|(node, above)| Bone {
            name: label(node),
            parent: above.parent.map(label),
            scale: character.bone_scale(node),
            depth: above.count,
        });
        let held_meshes = character.held().iter().map(|held| HeldMesh {
            name: held.name.clone(),
            bone: label(held.bone),
            vertex_count: held.vertex_count,
            is_weapon: held.is_weapon,
            is_shield: held.is_shield,
        });
        let hurtbox = |own: &character::Hurtbox| Hurtbox {
            fitted: Fitted::new(character, &own.name, own.node, &own.shapes, &None),
            shape: own.capsule.into(),
            priority: own.priority,
        };
        let blocker = |own: &character::Blocker| {
            Fitted::new(character, &own.name, own.node, &own.shapes, &own.fit)
        };
        let attacks = moveset.attacks.iter().map(|attack| Attack {
            clip: character.clip_label(attack.clip),
            weapon: moveset.weapons[attack.weapon].name.clone(),
            peak_speed: attack.peak_speed,
            windows: attack.windows.clone(),
            jumps: attack.jumps.clone(),
            rules: (&attack.rules).into(),
            weapon_basis: attack.weapon_basis.name(),
            window_basis: attack.window_basis.name(),
            doubts: attack.doubts.iter().map(Doubt::new).collect(),
        });
        let guards = moveset.guards.iter().map(|guard| Guard {
            clip: character.clip_label(guard.clip),
            kind: if guard.is_parry { "parry" } else { "invulnerable" },
            collider: guard.collider.clone(),
            windows: guard.windows.clone(),
        });
        Ok(Self {
            file: character.file().display().to_string(),
            metres_per_unit: model.metres_per_unit(),
            up: model.up().map(Into::into),
            scale: character.scale(),
            size: character.size(),
            sources: character.sources().iter().map(Source::new).collect(),
            clips: clips.collect(),
            bones: bones.collect(),
            held_meshes: held_meshes.collect(),
            hurtboxes: hurtboxes.iter().map(hurtbox).collect(),
            hurtbox_coverage: character.coverage(),
            weapons: moveset.weapons.iter().map(|own| Weapon::new(character, own)).collect(),
            blockers: moveset.blockers.iter().map(blocker).collect(),
            attacks: attacks.collect(),
            guards: guards.collect(),
            choices: if undecided.is_some() {
                vec![character.describe_scale()]
            } else {
                moveset.choices.clone()
            },
            undecided,
            doubts: Doubts::of(character, moveset, &hurtboxes),
        })
    }
}

impl Doubt {
    fn new(doubt: &character::Doubt) -> Self {
        Self { about: doubt.about.name(), reason: doubt.reason.clone() }
    }
}

impl Source {
    fn new(source: &character::Source) -> Self {
        let character::Source { file, clips, unit, unmatched_bones, missing_bones, .. } =
            source.clone();
        Self { file: file.display().to_string(), clips, unit, unmatched_bones, missing_bones }
    }
}

impl Fitted {
    fn new(
        character: &Character,
        name: &str,
        node: usize,
        shapes: &[bladetrace::Shape],
        fit: &Option<character::Fit>,
    ) -> Self {
        let fit = fit.as_ref().map(|fit| Fit::new(fit, character.bone_scale(node)));
        Self {
            name: name.to_owned(),
            bone: character.node_label(node),
            shapes: Shapes::new(shapes),
            fit,
        }
    }
}

impl Weapon {
    fn new(character: &Character, weapon: &character::Weapon) -> Self {
        let part = |limb: &character::Limb| {
            let name = format!("{}/{}", weapon.name, character.node_label(limb.node));
            Fitted::new(
                character,
                &name,
                limb.node,
                &Vec::from_iter(limb.capsules().map(Into::into)),
                &None,
            )
        };
        Self {
            fitted: Fitted::new(character, &weapon.name, weapon.node, &weapon.shapes, &weapon.fit),
            shape: weapon.blade.into(),
            parts: weapon.parts.iter().map(part).collect(),
        }
    }
}

impl From<Capsule> for Shape {
    fn from(capsule: Capsule) -> Self {
        Self { a: capsule.a().into(), b: capsule.b().into(), radius: capsule.radius() }
    }
}
