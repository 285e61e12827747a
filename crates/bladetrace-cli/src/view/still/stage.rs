//! One moment of a take, drawn as `page/picture.js` draws it.

use bladetrace::Affine;
use glam::DVec3;
use svg::Node;
use svg::node::element::{Group, Text, Title};

use super::easel::{Easel, path};
use crate::picture::label;
use crate::terminal::printable;
use crate::view::{Figure, Ink, Mesh, Outcome, Page, Part, Ribbon, Sweep, Thing};

/// A figure with more is drawn as its bones, and a sweep with more as its tip's path.
const MOST_FACES: usize = 20_000;
/// In a picture of more things, none is named.
const MOST_NAMED: usize = 6;

pub fn draw(easel: &mut Easel, page: &Page, time: f64) {
    let (film, take, variant) = page.first_view();
    let things: Vec<_> = film.things.iter().chain(&take.things).collect();
    let chosen = variant.chosen.map(|index| &variant.outcomes[index]);
    let trial = chosen.map_or(0, |outcome| outcome.trial);
    for figure in film.figures.iter().filter(|figure| figure.shown.at(time)) {
        draw_figure(easel, figure, &page.meshes, time);
    }
    take.sweeps.iter().for_each(|sweep| draw_sweep(easel, page, things[sweep.thing], sweep));
    variant
        .trials
        .get(trial)
        .into_iter()
        .flat_map(|trial| &trial.ribbons)
        .for_each(|ribbon| draw_ribbon(easel, ribbon));

    let mut names = Vec::new();
    let past = || variant.outcomes.iter().filter(|outcome| outcome.time <= time);
    for (index, thing) in things.iter().enumerate() {
        let is_named = |outcome: &Outcome| [outcome.weapon, outcome.target].contains(&Some(index));
        let verdict =
            past().find(|outcome| outcome.target == Some(index) && outcome.ink != Ink::Gap);
        let ink = match thing.ink.at(time) {
            Ink::Disabled | Ink::Killed if !past().any(is_named) => continue,
            gone @ (Ink::Disabled | Ink::Killed) => gone,
            own if thing.role == "hurtbox" => verdict.map_or(own, |outcome| outcome.ink),
            own => own,
        };
        let mut group = Group::new()
            .add(Title::new(printable(&format!("{}: {}{}", thing.name, thing.role, thing.place))));
        for part in &page.solids[thing.solid.at(time)].parts {
            group.append(outlined(easel, part, thing.track.at(time)));
        }
        easel.add(
            ink,
            if ink == Ink::Hurtbox && things.len() > MOST_NAMED {
                group.set("stroke-width", 0.8)
            } else {
                group
            },
        );
        if things.len() <= MOST_NAMED {
            let points = page.solids[thing.solid.at(time)].extremes(thing.track.at(time));
            let top = points
                .map(|point| easel.place(point))
                .into_iter()
                .min_by(|a, b| a.y.total_cmp(&b.y));
            names.extend(
                top.map(|at| words([at.x, at.y - 8.0], &thing.name).set("text-anchor", "middle")),
            );
        }
    }
    names.into_iter().for_each(|name| easel.drawing.append(name));
    for outcome in past().filter(|outcome| outcome.ink != Ink::Gap) {
        if let Some(prop) = outcome.prop.as_ref().filter(|_| outcome.trial == trial) {
            easel.add(outcome.ink, outlined(easel, prop, Affine::IDENTITY));
        }
        draw_mark(easel, outcome);
    }
    if let Some(outcome @ Outcome { points, text, verdict, .. }) =
        chosen.filter(|chosen| !chosen.points.is_empty())
    {
        draw_mark(easel, outcome);
        let at = easel.place(points[points.len() - 1]);
        easel.drawing.append(
            words([at.x + 12.0, at.y + 22.0], &format!("{text}: {verdict}"))
                .set("font-weight", 600),
        );
    }
}

/// With a white rim, to be read over anything.
fn words(at: [f64; 2], text: &str) -> Text {
    label(at, text).set("stroke", "white").set("stroke-width", 4).set("paint-order", "stroke")
}

fn draw_mark(easel: &mut Easel, Outcome { ink, points, .. }: &Outcome) {
    let dots: String = points.iter().map(|&point| easel.around([point], 3.0)).collect();
    if !points.is_empty() {
        easel.add(
            *ink,
            path(dots + &easel.line(points.iter().copied()))
                .set("fill-opacity", u8::from(*ink != Ink::Ghost))
                .set("stroke-dasharray", "none"),
        );
    }
}

fn outlined(easel: &Easel, part: &Part, at: Affine) -> Group {
    let edge =
        |ends: &[u32; 2]| easel.line(ends.map(|end| at.transform_point(part.points[end as usize])));
    let (cover, edges) =
        (path(easel.cover(part, &[at])), path(part.edges.iter().map(edge).collect()));
    match part.triangles.is_empty() {
        true => Group::new().add(cover).add(edges.set("stroke-width", 0.5)),
        false => Group::new().add(cover.set("stroke", "none")).add(edges),
    }
}

fn draw_sweep(easel: &mut Easel, page: &Page, thing: &Thing, sweep: &Sweep) {
    let parts = &page.solids[thing.solid.at(sweep.times[0])].parts;
    let faces: usize = parts.iter().map(|part| part.triangles.len().max(1)).sum();
    for run in thing.track.runs(sweep.times) {
        let places: Vec<_> = run.iter().map(|&time| thing.track.at(time)).collect();
        if sweep.ink != Ink::Ended && faces * places.len() <= MOST_FACES {
            let covers =
                places.windows(2).flat_map(|step| parts.iter().map(|part| easel.cover(part, step)));
            easel.add(sweep.ink, path(covers.collect()).set("stroke", "none"));
        }
        let tip = easel.line(places.iter().map(|at| at.transform_point(sweep.tip)));
        easel.add(sweep.ink, path(tip).set("fill", "none").set("stroke-width", 2));
    }
}

fn draw_ribbon(easel: &mut Easel, ribbon: &Ribbon) {
    let blades = ribbon.blades();
    if ribbon.ink == Ink::Method {
        let steps = blades.windows(if ribbon.stepped { 1 } else { 2 });
        let covers = steps.map(|step| easel.around(step.concat(), ribbon.radius * easel.zoom()));
        easel.add(ribbon.ink, path(covers.collect()).set("stroke", "none"));
    }
    let lines = match ribbon.stepped {
        true => blades.into_iter().map(|ends| easel.line(ends)).collect(),
        false => easel.line(blades.iter().map(|[_, tip]| *tip)),
    };
    easel.add(ribbon.ink, path(lines).set("fill", "none"));
}

fn draw_figure(easel: &mut Easel, figure: &Figure, meshes: &[Mesh], time: f64) {
    let (pose, meshes) = (figure.pose(time), figure.meshes.iter().map(|&index| &meshes[index]));
    let mut faces = Vec::new();
    if meshes.clone().map(|mesh| mesh.triangles.len()).sum::<usize>() <= MOST_FACES {
        for mesh in meshes {
            let vertices = mesh.vertices(&pose);
            faces
                .extend(mesh.triangles.iter().map(|corners| corners.map(|i| vertices[i as usize])));
        }
    }
    if faces.is_empty() {
        let bones =
            figure.bones.iter().map(|bone| easel.line(bone.map(|node| pose[&node].position)));
        return easel.add(Ink::Bone, path(bones.collect()));
    }
    // The farthest first, so that nearer ones cover them.
    let nearness = |face: &[DVec3; 3]| easel.place(face.iter().sum::<DVec3>() / 3.0).z;
    faces.sort_by(|a, b| nearness(a).total_cmp(&nearness(b)));
    let mut group = Group::new().set("fill-opacity", 1).set("stroke-width", 0.5);
    for face in faces {
        let [a, b, c] = face.map(|corner| easel.place(corner));
        let light =
            (b - a).cross(c - a).normalize_or_zero().dot(DVec3::new(-0.3, -0.5, 0.81)).abs();
        let colour = format!("#{0:02x}{0:02x}{0:02x}", (135.0 + 95.0 * light) as u8);
        group.append(path(easel.line(face)).set("fill", &*colour).set("stroke", colour));
    }
    easel.add(Ink::Mesh, group);
}
