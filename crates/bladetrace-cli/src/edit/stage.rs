//! The clip that is being edited, as a page of one film for the viewer.

use anyhow::Result;
use bladetrace::{Affine, Shape};
use serde::Serialize;

use super::facts::{Facts, Timing};
use super::session::Session;
use crate::view::{
    self, Choice, Figure, Film, Ink, Lane, Mesh, Outfit, Page, Sampler, Solid, Span, Steps, Thing,
    Variant,
};

/// The tolerance of the drawing, as a share of the character's size.
const FINENESS: f64 = 5e-4;
const MOST_SAMPLES: usize = 4096;

/// What is drawn only on demand.
#[derive(Default, Serialize)]
pub struct Wings {
    /// For each collider of the [`Facts`]: its place among the film's things, followed by these.
    places: Vec<usize>,
    /// The colliders that the clip does not use, and then the weapons that no clip does.
    things: Vec<Thing>,
    /// The meshes of the weapons that the clip does not swing.
    spares: Option<Figure>,
}

pub fn build(session: &Session, facts: &Facts) -> Result<(Page, Wings)> {
    let Session { character, found, .. } = session;
    let (model, skeleton, moveset) = (character.model(), character.skeleton()?, &found.moveset);
    let tolerance = FINENESS * character.size().max(1e-6);
    let (outfit, rest) = (Outfit::new(character, moveset, tolerance, 1)?, skeleton.rest_pose());
    let clip = session.clip.map(|clip| model.clips()[clip].animation().for_skeleton(&skeleton));
    let clip = clip.transpose()?;
    let motion = |node: usize, time| match &clip {
        Some(clip) => clip.sample(node, time).unwrap_or_default(),
        None => rest[node],
    };
    let attacks =
        Vec::from_iter(moveset.attacks.iter().filter(|own| Some(own.clip) == session.clip));
    let mut film = match session.clip {
        Some(clip) => outfit.clip(clip, &attacks, &motion, vec![Variant::default()]),
        None => outfit.body(&rest, Variant::default()),
    };
    let lanes = &mut film.takes[0].lanes;
    lanes.truncate(attacks.len());
    lanes.extend(facts.lanes[attacks.len()..].iter().map(lane));

    let name = character.file().file_name().unwrap_or_default().to_string_lossy();
    let mut page = Page {
        title: name.into_owned(),
        headline: String::new(),
        warnings: Vec::new(),
        notes: Vec::new(),
        axes: view::axes(outfit.up()),
        subject: "Clip",
        takes: vec![session.clip.map_or("At rest".to_owned(), |clip| character.clip_label(clip))],
        methods: Vec::new(),
        rates: Vec::new(),
        places: vec![[0; 3]],
        choice: Choice::default(),
        scores: None,
        solids: outfit.solids,
        meshes: outfit.meshes,
        films: Vec::new(),
    };
    let sampler = Sampler { spans: &[film.takes[0].times], tolerance, most: MOST_SAMPLES };
    let mut stage = Stage { page: &mut page, film: &film, sampler, motion: &motion, session };
    let wings = stage.wings(facts)?;
    page.films.push(film);
    Ok((page, wings))
}

struct Stage<'a> {
    session: &'a Session,
    page: &'a mut Page,
    film: &'a Film,
    sampler: Sampler<'a>,
    motion: &'a dyn Fn(usize, f64) -> Affine,
}

impl Stage<'_> {
    fn wings(&mut self, facts: &Facts) -> Result<Wings> {
        let (character, mut wings) = (&self.session.character, Wings::default());
        for own in &facts.colliders {
            let (place, things) = (format!(" on {}", own.bone), &self.film.things);
            // A limb's other bones bear its name, until the character file has them as parts.
            let found =
                [Some(&own.name), own.whole.as_ref()].into_iter().flatten().find_map(|name| {
                    things
                        .iter()
                        .position(|it| it.role == own.role && it.place == place && it.name == *name)
                });
            wings.places.push(found.unwrap_or(things.len() + wings.things.len()));
            if found.is_none() {
                wings.things.push(self.thing(&own.name, own.role, own.node, own.shapes.all()));
            }
        }

        let mut spares = Vec::new();
        for own in character.armoury()? {
            if facts.colliders.iter().all(|known| known.role != "weapon" || known.name != own.name)
            {
                wings.things.push(self.thing(&own.name, "weapon", own.node, &own.shapes));
            }
            // All are in the page, so that its meshes stay the same from clip to clip.
            let Some((surface, place)) = own.mesh() else { continue };
            let vertices =
                surface.vertices().map(|at| [(own.node, 1.0, place.transform_point(at).into())]);
            self.page.meshes.push(Mesh::new(
                own.name.clone(),
                vertices,
                surface.triangles().to_vec(),
            ));
            if facts.lanes.iter().all(|lane| lane.kind != "hit" || lane.name != own.name) {
                spares.push(self.page.meshes.len() - 1);
            }
        }
        wings.spares = (!spares.is_empty()).then(|| {
            let meshes = spares.iter().map(|&index| (index, &self.page.meshes[index]));
            let (name, skeleton) =
                (self.film.figures[0].name.clone(), character.model().skeleton());
            Figure {
                bones: Vec::new(),
                ..Figure::new(name, skeleton, meshes, self.sampler, self.motion)
            }
        });
        Ok(wings)
    }

    fn thing(&mut self, name: &str, role: &'static str, node: usize, shapes: &[Shape]) -> Thing {
        let solid = Solid { parts: shapes.iter().flat_map(|own| Solid::new(own).parts).collect() };
        let track =
            self.sampler.slack().track(solid.reach(), &[], |time| (self.motion)(node, time));
        self.page.solids.push(solid);
        Thing {
            name: name.to_owned(),
            role,
            place: format!(" on {}", self.session.character.node_label(node)),
            solid: Steps::always(self.page.solids.len() - 1),
            ink: Steps::always(match role {
                "weapon" => Ink::Idle,
                "blocker" => Ink::Blocker,
                _ => Ink::Hurtbox,
            }),
            track,
            twin: None,
        }
    }
}

fn lane(timing: &Timing) -> Lane {
    let ink = match timing.kind {
        "parry" => Ink::Blocker,
        "invulnerable" => Ink::Disabled,
        _ => Ink::Weapon,
    };
    let spans = timing.times.iter().map(|&times| Span::new(times, ink, timing.kind)).collect();
    Lane { name: timing.title().to_owned(), spans, curve: None }
}
