//! A scene's colliders, and what happens to them.

use std::collections::HashMap;

use bladetrace::scene::{Actor, Cue};
use bladetrace::{
    Capsule, Collider, Compound, Cuboid, Hull, Mesh, Quat, Role, Shape, Sphere, StoppedBy,
};

use super::motions::Library;
use super::schema;
use crate::error::Error;

const MAX_MARGIN: f64 = 1e6;

/// Numbers for the names of owners and teams, in the order of first use.
#[derive(Default)]
pub(super) struct Groups<'a>(HashMap<&'a str, u32>);

impl<'a> Groups<'a> {
    pub(super) fn number(&mut self, name: Option<&'a str>) -> Option<u32> {
        let next = self.0.len() as u32;
        Some(*self.0.entry(name?).or_insert(next))
    }
}

pub(super) fn actor<'a>(
    json: &'a schema::Collider,
    groups: &mut Groups<'a>,
    library: &mut Library,
) -> Result<Actor, Error> {
    let mut actor = Actor::new(collider(json, groups)?);
    let (role, reach) = (actor.collider.get_role(), actor.collider.get_shape().reach());
    if let Some(motion) =
        json.motion.as_ref().filter(|motion| !matches!(motion, schema::Motion::Bone(_)))
    {
        (actor.motion, actor.playback) =
            library.motion(motion, reach).map_err(|e| e.at("motion"))?;
    }
    let removal = json.changes.iter().filter(|change| change.remove).map(|change| change.time);
    let mut removal = (removal.fold(f64::INFINITY, f64::min), false);
    for (index, change) in json.changes.iter().enumerate() {
        let mut cues = || {
            if change.time > removal.0 || (change.time == removal.0 && removal.1) {
                return Err(Error::invalid(format!("the collider is removed at {}", removal.0)));
            }
            removal.1 |= change.remove;
            let motion = change.motion.as_ref().map(|motion| library.motion(motion, reach));
            let (motion, playback) = motion.transpose()?.unwrap_or_default();
            let form = change.becomes.as_ref().map(|json| later_form(json, role, groups));
            Ok([
                form.transpose().map_err(|error| error.at("becomes"))?.map(Cue::Become),
                motion.map(Cue::Follow),
                change.stop_playing.then_some(Cue::StopPlaying),
                playback.map(Cue::Play),
                change.enabled.map(Cue::Enable),
                change.remove.then_some(Cue::Remove),
            ])
        };
        let cues = cues().map_err(|error: Error| error.at(format!("changes[{index}]")))?;
        actor.cues.extend(cues.into_iter().flatten().map(|cue| (change.time, cue)));
    }
    Ok(actor)
}

fn later_form<'a>(
    json: &'a schema::Collider,
    role: Role,
    groups: &mut Groups<'a>,
) -> Result<Collider, Error> {
    let form = collider(json, groups)?;
    match form.get_role() == role && json.motion.is_none() && json.changes.is_empty() {
        true => Ok(form),
        false => {
            Err(Error::invalid("it keeps its `role`, and takes no `motion` or `changes` here"))
        }
    }
}

pub(super) fn collider<'a>(
    json: &'a schema::Collider,
    groups: &mut Groups<'a>,
) -> Result<Collider, Error> {
    let role = match json.role {
        schema::Role::Weapon => Role::Weapon,
        schema::Role::Hurtbox => Role::Hurtbox,
        schema::Role::Blocker => Role::Blocker,
    };
    if !(0.0..=MAX_MARGIN).contains(&json.margin) {
        let cause = format!("it must be from 0 to {MAX_MARGIN:e}, not {}", json.margin);
        return Err(Error::invalid(cause).at("margin"));
    }
    let stopped_by = json.stopped_by.into();
    let shape = shape(&json.shape).map_err(|error| Error::invalid(error).at("shape"))?;
    Ok(Collider::new(role, shape)
        .name(json.name.as_str())
        .user(json.user)
        .owner(groups.number(json.owner.as_deref()).map(u64::from))
        .team(groups.number(json.team.as_deref()))
        .layers(json.layers.unwrap_or(u32::MAX))
        .meets(json.meets.unwrap_or(u32::MAX))
        .priority(json.priority)
        .stopped_by(stopped_by)
        .clashes(json.clashes.unwrap_or(true))
        .arc(json.arc.map_or(Collider::FRONT, f64::to_radians))
        .margin(json.margin)
        .group(json.group)
        .dormant(json.dormant)
        .present_state(json.present_state))
}

impl From<schema::StoppedBy> for StoppedBy {
    fn from(json: schema::StoppedBy) -> Self {
        match json {
            schema::StoppedBy::AllBlockers => Self::AllBlockers,
            schema::StoppedBy::OwnedBlockers => Self::OwnedBlockers,
            schema::StoppedBy::Nothing => Self::Nothing,
        }
    }
}

pub(crate) fn shape(json: &schema::Shape) -> Result<Shape, bladetrace::Error> {
    Ok(match *json {
        schema::Shape::Sphere { center, radius } => Sphere::new(center, radius)?.into(),
        schema::Shape::Capsule { a, b, radius } => Capsule::new(a, b, radius)?.into(),
        schema::Shape::Box { center, half_extents, rotation } => Cuboid::new(center, half_extents)?
            .with_rotation(rotation.map_or(Quat::IDENTITY, Quat::from))?
            .into(),
        schema::Shape::Mesh { ref vertices, ref triangles } => {
            Mesh::new(vertices.iter().copied(), triangles.iter().copied())?.into()
        }
        schema::Shape::Hull { ref vertices, radius } => {
            Hull::new(vertices.iter().copied(), radius)?.into()
        }
        schema::Shape::Compound { ref shapes } => {
            Compound::new(shapes.iter().map(shape).collect::<Result<Vec<_>, _>>()?)?.into()
        }
    })
}
