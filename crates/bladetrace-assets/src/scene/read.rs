//! From a scene's JSON to the core's values.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use bladetrace::scene::{Actor, Cue, Scene};
use bladetrace::{
    Capsule, Collider, ColliderId, Cuboid, Mesh, Quat, Role, Shape, Sphere, Swing, World,
};

use super::characters::Cast;
use super::motions::Library;
use super::{Loaded, schema};
use crate::error::{Error, ErrorKind};
use crate::names;

pub(super) fn scene(json: schema::Scene, folder: &Path) -> Result<Loaded, Error> {
    let mut scene = Scene::new();
    scene.tolerance = json.tolerance.unwrap_or(scene.tolerance);
    // A world of its own finds what is wrong with a swing while its place in the file is known.
    let checker = World::builder().tolerance(scene.tolerance).history(World::MAX_HISTORY).build();
    let mut checker = checker.map_err(|error| Error::invalid(error).at("tolerance"))?;
    let mut library = Library::new(folder, scene.tolerance, &json.tracks)?;
    let (mut groups, mut ids) = (Groups::default(), Ids::new());
    for (index, json) in json.colliders.iter().enumerate() {
        let place = || format!("colliders[{index}] ({:?})", json.name);
        let actor = actor(json, &mut groups, &mut library).map_err(|error| error.at(place()))?;
        checker.add(actor.collider.clone());
        if let Some(first) = ids.insert(json.name.clone(), scene.add(actor)) {
            let cause = format!("colliders[{}] has the same name", first.index());
            return Err(Error::new(ErrorKind::Ambiguous, cause).at(place()));
        }
    }
    let mut cast = Cast::new(folder, scene.tolerance);
    for (index, json) in json.characters.iter().enumerate() {
        let at = |error: Error| error.at(format!("characters[{index}] ({:?})", json.name));
        for (mut actor, swings) in cast.actors(json).map_err(at)? {
            let owner = groups.number(Some(&json.name)).map(u64::from);
            actor.collider = actor.collider.owner(owner).team(groups.number(json.team.as_deref()));
            let name = actor.collider.get_name().unwrap_or_default().to_owned();
            checker.add(actor.collider.clone());
            let id = scene.add(actor);
            if ids.insert(name.clone(), id).is_some() {
                let cause = format!("an earlier collider is also named {name:?}");
                return Err(at(Error::new(ErrorKind::Ambiguous, cause)));
            }
            for swing in swings {
                checker.swing(id, swing.clone()).map_err(|error| at(Error::invalid(error)))?;
                scene.swings.push((id, swing));
            }
        }
    }
    for (index, json) in json.swings.iter().enumerate() {
        let checked = swing(json, &ids).and_then(|(weapon, swing)| {
            checker.swing(weapon, swing.clone()).map_err(Error::invalid)?;
            Ok((weapon, swing))
        });
        scene.swings.push(checked.map_err(|error| error.at(format!("swings[{index}]")))?);
    }
    let mut sources = BTreeMap::new();
    for (index, json) in json.colliders.iter().enumerate() {
        if let Some(schema::Motion::Clip(json)) = &json.motion {
            sources.insert(index, library.source(json)?);
        }
    }
    Ok(Loaded { scene, sources, warnings: library.into_warnings() })
}

type Ids = HashMap<String, ColliderId>;

/// Numbers for the names of owners and teams, in the order of first use.
#[derive(Default)]
struct Groups<'a>(HashMap<&'a str, u32>);

impl<'a> Groups<'a> {
    fn number(&mut self, name: Option<&'a str>) -> Option<u32> {
        let next = self.0.len() as u32;
        Some(*self.0.entry(name?).or_insert(next))
    }
}

fn actor<'a>(
    json: &'a schema::Collider,
    groups: &mut Groups<'a>,
    library: &mut Library,
) -> Result<Actor, Error> {
    let role = match json.role {
        schema::Role::Weapon => Role::Weapon,
        schema::Role::Hurtbox => Role::Hurtbox,
        schema::Role::Blocker => Role::Blocker,
    };
    let shape = shape(&json.shape).map_err(|error| Error::invalid(error).at("shape"))?;
    let reach = shape.reach();
    let collider = Collider::new(role, shape)
        .name(json.name.as_str())
        .user(json.user)
        .owner(groups.number(json.owner.as_deref()).map(u64::from))
        .team(groups.number(json.team.as_deref()))
        .layers(json.layers.unwrap_or(u32::MAX))
        .meets(json.meets.unwrap_or(u32::MAX));
    let mut actor = Actor::new(collider);
    if let Some(motion) = &json.motion {
        (actor.motion, actor.playback) =
            library.motion(motion, reach).map_err(|e| e.at("motion"))?;
    }
    for (index, change) in json.changes.iter().enumerate() {
        let motion = change.motion.as_ref().map(|motion| library.motion(motion, reach)).transpose();
        let (motion, playback) =
            motion.map_err(|e| e.at(format!("changes[{index}]")))?.unwrap_or_default();
        let cues = [
            motion.map(Cue::Follow),
            change.stop_playing.then_some(Cue::StopPlaying),
            playback.map(Cue::Play),
            change.enabled.map(Cue::Enable),
            change.remove.then_some(Cue::Remove),
        ];
        actor.cues.extend(cues.into_iter().flatten().map(|cue| (change.time, cue)));
    }
    Ok(actor)
}

fn shape(json: &schema::Shape) -> Result<Shape, bladetrace::Error> {
    Ok(match *json {
        schema::Shape::Sphere { center, radius } => Sphere::new(center, radius)?.into(),
        schema::Shape::Capsule { a, b, radius } => Capsule::new(a, b, radius)?.into(),
        schema::Shape::Box { center, half_extents, rotation } => Cuboid::new(center, half_extents)?
            .with_rotation(rotation.map_or(Quat::IDENTITY, Quat::from))?
            .into(),
        schema::Shape::Mesh { ref vertices, ref triangles } => {
            Mesh::new(vertices.iter().copied(), triangles.iter().copied())?.into()
        }
    })
}

fn swing(json: &schema::Swing, ids: &Ids) -> Result<(ColliderId, Swing), Error> {
    let id = |name: &String| {
        let unknown = || names::unknown("collider", name, ids.keys().map(String::as_str));
        ids.get(name.as_str()).copied().ok_or_else(unknown)
    };
    let ignored = |json: &schema::Ignored| Ok((id(&json.target)?, json.until.unwrap_or(f64::MAX)));
    let swing = Swing::during(json.start..json.end)
        .rehit(json.rehit)
        .max_hits(json.max_hits)
        .view_delay(json.view_delay)
        .through_blockers(json.through_blockers)
        .through_clashes(json.through_clashes)
        .line_from(json.line_from.as_ref().map(id).transpose()?)
        .parts(json.parts.iter().map(id).collect::<Result<Vec<_>, _>>()?)
        .ignored(json.ignored.iter().map(ignored).collect::<Result<Vec<_>, Error>>()?)
        .user(json.user);
    Ok((id(&json.weapon)?, swing))
}
