//! What the editor's panels list. `page/edit/types.d.ts` describes the same for the browser.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::Result;
use bladetrace::{Clip, Shape};
use bladetrace_assets::character::{Attack, Basis, Gear};
use serde::Serialize;

use super::session::{Found, Session};
use crate::inspect::Shapes;
use crate::view::Point;

#[derive(Serialize)]
pub struct Facts {
    /// The character file.
    text: String,
    /// The doubtful attacks first.
    clips: Vec<Listed>,
    clip: Option<usize>,
    fps: Option<f64>,
    is_checked: bool,
    /// Those of the clip. Its attacks come first.
    pub lanes: Vec<Timing>,
    pub colliders: Vec<Collider>,
    bones: Vec<String>,
    bone_scales: Vec<f64>,
    held: Vec<String>,
    warnings: Vec<String>,
    size: f64,
    forward: Point,
}

#[derive(Serialize)]
struct Listed {
    clip: usize,
    name: String,
    weapons: Vec<String>,
    doubts: Vec<String>,
    /// Whether nothing of an attack is guessed.
    is_settled: bool,
}

/// The windows of one collider, or the times of one notify.
#[derive(Serialize)]
pub struct Timing {
    pub kind: &'static str,
    pub name: String,
    pub times: Vec<[f64; 2]>,
    /// For an attack, where its weapon and its windows come from.
    bases: Option<[&'static str; 2]>,
}

#[derive(Serialize)]
pub struct Collider {
    pub role: &'static str,
    pub name: String,
    /// The weapon that it is a part of.
    pub whole: Option<String>,
    pub bone: String,
    #[serde(skip)]
    pub node: usize,
    /// World units per unit of the bone's space.
    scale: f64,
    pub shapes: Shapes,
    is_reshaped: bool,
}

impl Facts {
    pub fn of(session: &Session) -> Result<Self> {
        let Session { character, found, clip, .. } = session;
        let notes = clip.map(|clip| character.clip_notes(clip)).transpose()?;
        let attacks = |clip| found.moveset.attacks.iter().filter(move |own| own.clip == clip);
        let weapon = |attack: &Attack| found.moveset.weapons[attack.weapon].name.clone();
        let listed = |clip| {
            let mut doubts = Vec::new();
            for doubt in attacks(clip).flat_map(|own| &own.doubts) {
                doubts.extend((!doubts.contains(&doubt.reason)).then(|| doubt.reason.clone()));
            }
            let mut bases = attacks(clip).flat_map(|own| [own.weapon_basis, own.window_basis]);
            Listed {
                clip,
                name: character.clip_label(clip),
                weapons: attacks(clip).map(weapon).collect(),
                doubts,
                is_settled: bases.all(|basis| basis != Basis::Guessed),
            }
        };

        let mut lanes =
            Vec::from_iter(clip.iter().flat_map(|&clip| attacks(clip)).map(|own| Timing {
                bases: Some([own.weapon_basis, own.window_basis].map(Basis::name)),
                ..Timing::new("hit", &weapon(own), &own.windows)
            }));
        for guard in found.moveset.guards.iter().filter(|own| Some(own.clip) == *clip) {
            let kind = if guard.is_parry { "parry" } else { "invulnerable" };
            let name = character.parrying_weapon(&guard.collider).filter(|_| guard.is_parry);
            let lane = Timing::new(kind, name.unwrap_or(&guard.collider), &guard.windows);
            lanes.extend((!guard.windows.is_empty()).then_some(lane));
        }
        let mut notifies = BTreeMap::<_, Vec<_>>::new();
        for (name, times) in notes.iter().flat_map(|own| &own.notifies) {
            notifies.entry(name).or_default().push(times.clone());
        }
        lanes.extend(notifies.iter().map(|(name, times)| Timing::new("notify", name, times)));

        // Doubts are shown with their clips.
        let is_doubt = |line: &&String| line.starts_with('"') && line.contains("\" is doubtful: ");
        let warnings = found.moveset.warnings.iter().filter(|line| !is_doubt(line)).cloned();
        let undecided = found.undecided.as_ref().map(|_| NO_ATTACK.to_owned());
        let made_up = found.moveset.weapons.iter().filter(|own| own.is_placeholder());
        let made_up =
            made_up.map(|own| format!("{:?} is a placeholder, until it is given shapes", own.name));
        let is_bare = found.hurtboxes.iter().any(|own| own.is_placeholder);
        let bare = is_bare.then(|| "with no mesh, some hurtboxes are placeholders".to_owned());
        let warnings = warnings.chain(made_up).chain(bare);
        let file = format!("{}: ", character.file().display());
        let short = |line: String| line.strip_prefix(&file).unwrap_or(&line).to_owned();
        Ok(Self {
            text: session.text().to_owned(),
            clips: found.ranked(character.model().clips().len()).into_iter().map(listed).collect(),
            clip: *clip,
            fps: notes.as_ref().and_then(|own| own.fps),
            is_checked: notes.is_none_or(|own| own.is_checked),
            lanes,
            colliders: colliders(session, found),
            bones: character.bones().iter().map(|own| character.node_label(own.0)).collect(),
            bone_scales: character.bones().iter().map(|own| character.bone_scale(own.0)).collect(),
            held: character.held().iter().map(|own| own.name.clone()).collect(),
            warnings: undecided
                .into_iter()
                .chain(character.warnings())
                .chain(warnings)
                .map(short)
                .collect(),
            size: character.size(),
            forward: character.forward().into(),
        })
    }
}

const NO_ATTACK: &str = "no clip was taken for an attack";

impl Timing {
    fn new(kind: &'static str, name: &str, times: &[Range<f64>]) -> Self {
        let times = times.iter().map(|own| [own.start, own.end]).collect();
        Self { kind, name: name.to_owned(), times, bases: None }
    }

    pub fn title(&self) -> &str {
        if self.kind == "invulnerable" && self.name == Clip::ALL_HURTBOXES {
            "all hurtboxes"
        } else {
            &self.name
        }
    }
}

/// Under the names that they are baked with.
fn colliders(
    Session { character, .. }: &Session,
    Found { moveset, hurtboxes, .. }: &Found,
) -> Vec<Collider> {
    let new = |gear, name: &str, node, shapes: &[Shape]| {
        let whole = name.rsplit_once('/').map(|own| own.0).filter(|whole| {
            gear == Gear::Weapon && moveset.weapons.iter().any(|own| own.name == *whole)
        });
        Collider {
            role: match gear {
                Gear::Weapon => "weapon",
                Gear::Blocker => "blocker",
                Gear::Hurtbox => "hurtbox",
            },
            name: name.to_owned(),
            whole: whole.map(str::to_owned),
            bone: character.node_label(node),
            node,
            scale: character.bone_scale(node),
            shapes: Shapes::new(shapes),
            is_reshaped: character.is_reshaped(gear, name),
        }
    };
    let mut all = Vec::new();
    for own in &moveset.weapons {
        all.push(new(Gear::Weapon, &own.name, own.node, &own.shapes));
        for part in &own.parts {
            let name = format!("{}/{}", own.name, character.node_label(part.node));
            let shapes = Vec::from_iter(part.capsules().map(Shape::from));
            let whole = Some(own.name.clone());
            all.push(Collider { whole, ..new(Gear::Weapon, &name, part.node, &shapes) });
        }
    }
    // A weapon's twin has that weapon's shapes.
    let shields =
        moveset.blockers.iter().filter(|own| character.parrying_weapon(&own.name).is_none());
    all.extend(shields.map(|own| new(Gear::Blocker, &own.name, own.node, &own.shapes)));
    all.extend(hurtboxes.iter().map(|own| new(Gear::Hurtbox, &own.name, own.node, &own.shapes)));
    all
}
