//! A character as a page: its shapes over its meshes, at rest and in each clip.

use anyhow::Result;
use bladetrace::Shape;
use bladetrace_assets::character::{Character, Moveset};
use rayon::prelude::*;

use super::shapes::{Fit, Shapes};
use crate::character::{Doubts, show_times};
use crate::view::{self, Choice, Ink, Outcome, Outfit, Page, Variant, Warning};

/// Attacks come first.
const MOST_CLIPS: usize = 200;
/// The tolerance of the drawing, as a share of the character's size.
const FINENESS: f64 = 5e-4;

pub fn build(character: &Character, moveset: &Moveset, undecided: Option<String>) -> Result<Page> {
    let (model, skeleton) = (character.model(), character.skeleton()?);
    let attacks = |clip: usize| {
        moveset.attacks.iter().filter(|attack| attack.clip == clip).collect::<Vec<_>>()
    };
    let mut clips = Vec::from_iter(0..model.clips().len());
    clips.sort_by_key(|&clip| attacks(clip).is_empty());
    clips.truncate(MOST_CLIPS);
    let tolerance = FINENESS * character.size().max(1e-6);
    let (outfit, rest) =
        (Outfit::new(character, moveset, tolerance, clips.len() + 1)?, skeleton.rest_pose());

    let (mut takes, mut films) =
        (vec!["At rest".to_owned()], vec![outfit.body(&rest, hurtboxes(character)?)]);
    let weapons = moveset
        .weapons
        .iter()
        .map(|own| (&own.name, own.node, &own.shapes, &own.fit, own.origin()));
    let blockers = moveset
        .blockers
        .iter()
        .map(|own| (&own.name, own.node, &own.shapes, &own.fit, "a blocker"));
    for (piece, (name, node, shapes, fit, origin)) in weapons.chain(blockers).enumerate() {
        let ink = if piece < moveset.weapons.len() { Ink::Idle } else { Ink::Blocker };
        let mut entry = entry(character, (name, node, shapes), ink, "Shapes");
        if let Some(fit) = fit.as_ref().map(|fit| Fit::new(fit, character.bone_scale(node))) {
            let [stand_out, coverage] = Fit::cells(Some(&fit));
            entry.figures.extend([
                ("Length", format!("{:.2}", fit.length)),
                ("Stands out", stand_out),
                ("Covers", coverage),
            ]);
        }
        let variant = Variant {
            summary: format!("{name}: {origin}."),
            outcomes: vec![entry],
            chosen: Some(0),
            trials: Vec::new(),
        };
        takes.push(format!("{name}, from close"));
        films.push(outfit.close_up(piece, &rest, variant));
    }
    let film = |&index: &usize| {
        let (clip, attacks) =
            (model.clips()[index].animation().for_skeleton(&skeleton)?, attacks(index));
        let words = attacks.iter().map(|attack| {
            let windows = if attack.windows.is_empty() {
                "never live".to_owned()
            } else {
                format!("live {} s", show_times(&attack.windows))
            };
            let doubts = attack.doubts.iter().map(|doubt| format!(" Doubtful: {}.", doubt.reason));
            format!(
                "{} ({}): {windows} ({}), tip speed up to {:.0}.{}",
                moveset.weapons[attack.weapon].name,
                attack.weapon_basis.name(),
                attack.window_basis.name(),
                attack.peak_speed,
                String::from_iter(doubts)
            )
        });
        let summary = words
            .reduce(|all, next| all + " " + &next)
            .unwrap_or_else(|| "This clip is not taken for an attack.".to_owned());
        let motion = |node, time| clip.sample(node, time).unwrap_or_default();
        let edges = attacks.iter().flat_map(|attack| {
            let edges = attack
                .windows
                .iter()
                .flat_map(|window| [(window.start, "opens"), (window.end, "closes")]);
            let name = &moveset.weapons[attack.weapon].name;
            edges.map(|(time, what)| {
                Outcome::new(time, Ink::Truth, "Hit windows", what.to_owned(), name.clone())
            })
        });
        let variant = Variant { summary, outcomes: edges.collect(), ..Variant::default() };
        Ok(outfit.clip(index, &attacks, &motion, vec![variant]))
    };
    let labels: Vec<_> =
        clips.iter().map(|&clip| character.clip_label(clip)).zip(takes.len()..).collect();
    takes.extend(clips.iter().zip(&labels).map(|(&clip, (label, _))| {
        let is_doubtful = attacks(clip).iter().any(|attack| !attack.doubts.is_empty());
        format!("{label}{}", if is_doubtful { " (doubtful)" } else { "" })
    }));
    films.extend(
        clips.par_iter().map(film).collect::<Vec<_>>().into_iter().collect::<Result<Vec<_>>>()?,
    );

    let counts = [
        (moveset.weapons.len(), "weapon", "weapons"),
        (moveset.attacks.len(), "attack", "attacks"),
        (model.clips().len(), "clip", "clips"),
    ];
    let [weapons, attacks, all] = counts.map(|(count, one, many)| view::counted(count, one, many));
    let left_out = (clips.len() < model.clips().len())
        .then(|| format!("Only {MOST_CLIPS} clips are drawn, attacks first."));
    Ok(Page {
        title: format!(
            "Shapes of {}",
            character.file().file_name().unwrap_or_default().to_string_lossy()
        ),
        headline: undecided.map_or_else(
            || format!("{weapons} and {attacks} in {all}."),
            |why| format!("No attack was chosen: {why}"),
        ),
        warnings: Doubts::of(character, moveset, &character.hurtboxes()?)
            .reasons()
            .into_iter()
            .map(|text| Warning::new(text, &labels))
            .collect(),
        notes: left_out.into_iter().chain(moveset.choices.iter().cloned()).collect(),
        axes: view::axes(outfit.up()),
        subject: "Show",
        takes,
        methods: Vec::new(),
        rates: Vec::new(),
        places: (0..films.len()).map(|film| [film, 0, 0]).collect(),
        choice: Choice::default(),
        scores: None,
        solids: outfit.solids,
        meshes: outfit.meshes,
        films,
    })
}

fn hurtboxes(character: &Character) -> Result<Variant> {
    let mut outcomes = Vec::new();
    for own in character.hurtboxes()? {
        let mut entry =
            entry(character, (&own.name, own.node, &own.shapes), Ink::Hurtbox, "Hurtboxes");
        entry.figures.push(("Priority", own.priority.to_string()));
        outcomes.push(Outcome { target: Some(outcomes.len()), ..entry });
    }
    let summary =
        format!("{} over the body.", view::counted(outcomes.len(), "hurtbox", "hurtboxes"));
    Ok(Variant { summary, outcomes, ..Variant::default() })
}

/// A collider as a line of the list.
fn entry(
    character: &Character,
    (name, node, shapes): (&str, usize, &[Shape]),
    ink: Ink,
    group: &'static str,
) -> Outcome {
    let entry = Outcome::new(0.0, ink, group, Shapes::new(shapes).describe(), name.to_owned());
    let (mut figures, scale) =
        (vec![("Bone", character.node_label(node))], character.bone_scale(node));
    // A character file gives sizes in the bone's space.
    figures.extend(((scale - 1.0).abs() > 1e-3).then(|| ("Bone's unit", format!("{scale:.4}"))));
    figures.extend(shapes.iter().flat_map(|shape| view::sizes(shape, scale)));
    Outcome { figures, ..entry }
}
