//! From the core's values to a scene's JSON.

use std::collections::HashSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use bladetrace::scene::{Actor, Alarm, Cue, Direction, Performer, Scene};
use bladetrace::{
    Collider, ColliderId, Key, Motion, Path, Playback, Quat, Role, Shape, StoppedBy, Swing, Track,
    Vec3,
};

use super::schema::{self, VERSION};
use crate::error::{Error, ErrorKind};

pub(super) fn scene(scene: &Scene) -> Result<schema::Scene, Error> {
    if !scene.probes.is_empty() {
        return Err(unwritten("probes"));
    } else if scene.actors.iter().any(|actor| actor.launch.is_some()) {
        return Err(unwritten("projectiles"));
    }
    let bodies = body_names(&scene.performers)?;
    let timer = |&Alarm { time, performer, key, seconds }: &Alarm| {
        Ok(schema::Timer {
            time,
            seconds,
            key,
            body: performer.map(|place| body_at(place, &bodies)).transpose()?,
        })
    };
    let (names, mut tracks) = (unique_names(&scene.actors), Vec::new());
    let colliders = scene
        .actors
        .iter()
        .zip(&names)
        .map(|(actor, name)| collider(actor, name, &bodies, &mut tracks));
    let parts = Performer::parts_to_bytes(&scene.performers).map_err(Error::invalid)?;
    let swings = scene.swings.iter().map(|(weapon, rules)| swing(*weapon, rules, &names));
    let mut swings = swings.collect::<Result<Vec<_>, _>>()?;
    for &(place, direction) in &scene.directions {
        let missing = || Error::invalid("a direction names a swing that is not in the scene");
        direct(swings.get_mut(place).ok_or_else(missing)?, direction, &names)?;
    }
    Ok(schema::Scene {
        version: VERSION,
        tolerance: Some(scene.tolerance),
        begins: scene.begins,
        bodies: scene
            .performers
            .iter()
            .zip(&bodies)
            .enumerate()
            .map(body)
            .collect::<Result<_, _>>()?,
        colliders: Some(colliders.collect::<Result<_, _>>()?),
        parts: (!scene.performers.is_empty()).then(|| BASE64_STANDARD.encode(parts)),
        characters: Vec::new(),
        recording: None,
        swings,
        probes: Vec::new(),
        projectiles: Vec::new(),
        timers: scene.timers.iter().map(timer).collect::<Result<_, Error>>()?,
        tracks: tracks.iter().map(|track| BASE64_STANDARD.encode(track.to_bytes())).collect(),
    })
}

pub(super) fn body_name(place: usize) -> String {
    format!("body {place}")
}

fn body_names(performers: &[Performer]) -> Result<Vec<String>, Error> {
    let name =
        |(place, own): (usize, &Performer)| own.name.clone().unwrap_or_else(|| body_name(place));
    let (names, mut taken) =
        (Vec::from_iter(performers.iter().enumerate().map(name)), HashSet::new());
    match names.iter().find(|&name| !taken.insert(name)) {
        Some(name) => {
            Err(Error::new(ErrorKind::Ambiguous, format!("two performers are named {name:?}")))
        }
        None => Ok(names),
    }
}

fn body_at(place: usize, names: &[String]) -> Result<String, Error> {
    names
        .get(place)
        .cloned()
        .ok_or_else(|| Error::invalid(format!("the scene has no performer {place}")))
}

fn body((place, (performer, name)): (usize, (&Performer, &String))) -> Result<schema::Body, Error> {
    let changes = performer.later_motions.iter().map(|(time, motion)| {
        Ok(schema::RootChange { time: *time, root: schema::Root::Keys(keys(motion)?) })
    });
    Ok(schema::Body {
        name: name.clone(),
        part: Some(place),
        owner: Some(performer.owner.to_string()),
        team: performer.team.map(|team| team.to_string()),
        root: performer.motion.as_ref().map(keys).transpose()?.map(schema::Root::Keys),
        changes: changes.collect::<Result<_, Error>>()?,
        ..Default::default()
    })
}

/// A name that is missing or taken gets the collider's place.
pub(super) fn unique_names(actors: &[Actor]) -> Vec<String> {
    let mut taken = HashSet::new();
    let name_of = |(index, actor): (usize, &Actor)| {
        let unnamed = || format!("{:?} {index}", actor.collider.get_role()).to_lowercase();
        let mut name = actor.collider.get_name().map_or_else(unnamed, str::to_owned);
        while !taken.insert(name.clone()) {
            name = format!("{name} {index}");
        }
        name
    };
    actors.iter().enumerate().map(name_of).collect()
}

fn unknown(what: &str) -> Error {
    Error::new(
        ErrorKind::Unsupported,
        format!("the scene has a {what} that a scene file cannot hold"),
    )
}

fn unwritten(what: &str) -> Error {
    let cause =
        format!("a scene's {what} cannot be saved; save the recording of its replay instead");
    Error::new(ErrorKind::Unsupported, cause)
}

fn collider(
    actor: &Actor,
    name: &str,
    bodies: &[String],
    tracks: &mut Vec<Track>,
) -> Result<schema::Collider, Error> {
    let keys_of_actor = actor.motion.as_ref().map(keys).transpose()?;
    let motion = match (&actor.bone, &actor.playback) {
        (Some((place, bone)), _) => Some(schema::Motion::Bone(schema::Bone {
            body: body_at(*place, bodies)?,
            bone: bone.clone(),
        })),
        (None, Some(playback)) => Some(track(playback, keys_of_actor, tracks)),
        (None, None) => keys_of_actor.map(schema::Motion::Keys),
    };
    let changes = actor.cues.iter().map(|(time, cue)| {
        let mut change = schema::Change { time: *time, ..Default::default() };
        match cue {
            Cue::Follow(motion) => change.motion = Some(schema::Motion::Keys(keys(motion)?)),
            Cue::Play(playback) => change.motion = Some(track(playback, None, tracks)),
            Cue::StopPlaying => change.stop_playing = true,
            Cue::Enable(enabled) => change.enabled = Some(*enabled),
            Cue::Become(collider) => change.becomes = Some(Box::new(form(collider, name)?)),
            Cue::Remove => change.remove = true,
            _ => return Err(unknown("cue")),
        }
        Ok(change)
    });
    let mut json = form(&actor.collider, name)?;
    if actor.bone.is_some() {
        (json.owner, json.team) = (None, None);
    }
    Ok(schema::Collider { motion, changes: changes.collect::<Result<_, _>>()?, ..json })
}

/// A collider that stands still.
fn form(collider: &Collider, name: &str) -> Result<schema::Collider, Error> {
    Ok(schema::Collider {
        name: name.to_owned(),
        role: match collider.get_role() {
            Role::Weapon => schema::Role::Weapon,
            Role::Hurtbox => schema::Role::Hurtbox,
            Role::Blocker => schema::Role::Blocker,
            _ => return Err(unknown("role")),
        },
        owner: collider.get_owner().map(|owner| owner.to_string()),
        team: collider.get_team().map(|team| team.to_string()),
        layers: Some(collider.get_layers()).filter(|&bits| bits != u32::MAX),
        meets: Some(collider.get_meets()).filter(|&bits| bits != u32::MAX),
        user: collider.get_user(),
        priority: collider.get_priority(),
        stopped_by: match collider.get_stopped_by() {
            StoppedBy::AllBlockers => schema::StoppedBy::AllBlockers,
            StoppedBy::OwnedBlockers => schema::StoppedBy::OwnedBlockers,
            StoppedBy::Nothing => schema::StoppedBy::Nothing,
            _ => return Err(unknown("rule for blockers")),
        },
        present_state: collider.get_present_state(),
        clashes: (!collider.get_clashes()).then_some(false),
        arc: (collider.get_arc() != Collider::FRONT).then(|| collider.get_arc().to_degrees()),
        margin: collider.get_margin(),
        group: collider.get_group(),
        dormant: collider.get_dormant(),
        shape: shape(collider.get_shape())?,
        motion: None,
        changes: Vec::new(),
    })
}

pub(crate) fn shape(shape: &Shape) -> Result<schema::Shape, Error> {
    Ok(match shape {
        Shape::Sphere(s) => schema::Shape::Sphere { center: s.center().into(), radius: s.radius() },
        Shape::Capsule(c) => {
            schema::Shape::Capsule { a: c.a().into(), b: c.b().into(), radius: c.radius() }
        }
        Shape::Cuboid(c) => schema::Shape::Box {
            center: c.center().into(),
            half_extents: c.half_extents().into(),
            rotation: rotation(c.rotation()),
        },
        Shape::Mesh(mesh) => schema::Shape::Mesh {
            vertices: mesh.vertices().iter().map(|v| v.to_array()).collect(),
            triangles: mesh.triangles().to_vec(),
        },
        Shape::Hull(hull) => schema::Shape::Hull {
            vertices: hull.vertices().iter().map(|v| v.to_array()).collect(),
            radius: hull.radius(),
        },
        Shape::Compound(whole) => schema::Shape::Compound {
            shapes: whole.shapes().iter().map(self::shape).collect::<Result<_, _>>()?,
        },
        _ => return Err(unknown("shape")),
    })
}

fn rotation(rotation: Quat) -> Option<[f64; 4]> {
    (rotation != Quat::IDENTITY).then_some(rotation.into())
}

fn keys(motion: &Motion) -> Result<schema::Keys, Error> {
    let (path, up) = match motion.path() {
        Path::Screw => (schema::Path::Screw, None),
        Path::Linear => (schema::Path::Linear, None),
        Path::Bezier { up } => (schema::Path::Bezier, Some(up.into())),
        Path::Curve => (schema::Path::Curve, None),
        _ => return Err(unknown("path")),
    };
    let key = |&Key { time, pose, teleport, .. }: &Key| schema::Key {
        time,
        position: (pose.position != Vec3::ZERO).then_some(pose.position.into()),
        rotation: rotation(pose.rotation),
        scale: (pose.scale != Vec3::ONE).then_some(match pose.scale == Vec3::ONE * pose.scale.x {
            true => schema::Scale::Uniform(pose.scale.x),
            false => schema::Scale::Axes(pose.scale.into()),
        }),
        teleport,
    };
    Ok(schema::Keys { path, up, keys: motion.keys().iter().map(key).collect() })
}

fn track(
    playback: &Playback,
    root: Option<schema::Keys>,
    tracks: &mut Vec<Track>,
) -> schema::Motion {
    let track =
        tracks.iter().position(|track| track == playback.get_track()).unwrap_or_else(|| {
            tracks.push(playback.get_track().clone());
            tracks.len() - 1
        });
    schema::Motion::Track(schema::Track {
        track,
        start: playback.get_start(),
        clip_start: Some(playback.get_clip_start()),
        speed: Some(playback.get_speed()),
        looped: playback.get_looped(),
        root: root.map(schema::Root::Keys),
    })
}

fn name_of(id: ColliderId, names: &[String]) -> Result<String, Error> {
    let missing = || Error::invalid("a swing names a collider that is not in the scene");
    names.get(id.index()).cloned().ok_or_else(missing)
}

fn direct(json: &mut schema::Swing, direction: Direction, names: &[String]) -> Result<(), Error> {
    match direction {
        Direction::Lethal => json.lethal = true,
        Direction::HitStop(seconds) => json.hit_stop = Some(seconds),
        Direction::Told(time) => json.told = Some(time),
        Direction::Delay { time, seconds } => {
            json.changes.push(schema::DelayChange { time, view_delay: seconds });
        }
        Direction::Reaction { time, target, rejects } => {
            json.reactions.push(schema::Reaction {
                time,
                target: name_of(target, names)?,
                rejects,
            });
        }
        _ => return Err(unknown("direction")),
    }
    Ok(())
}

fn swing(weapon: ColliderId, swing: &Swing, names: &[String]) -> Result<schema::Swing, Error> {
    let name = |id: &ColliderId| name_of(*id, names);
    let ignored = |(id, until): &(ColliderId, f64)| {
        Ok(schema::Ignored {
            target: name(id)?,
            until: Some(*until).filter(|&until| until < f64::MAX),
        })
    };
    Ok(schema::Swing {
        weapon: name(&weapon)?,
        start: swing.get_times().start,
        end: swing.get_times().end.min(f64::MAX),
        rehit: swing.get_rehit(),
        max_hits: swing.get_max_hits(),
        view_delay: swing.get_view_delay(),
        through_blockers: swing.get_through_blockers(),
        through_clashes: swing.get_through_clashes(),
        line_from: swing.get_line_from().as_ref().map(name).transpose()?,
        parts: swing.get_parts().iter().map(name).collect::<Result<_, _>>()?,
        ignored: swing.get_ignored().iter().map(ignored).collect::<Result<_, Error>>()?,
        user: swing.get_user(),
        settle: swing.get_settle(),
        view_frame: swing.get_view_frame().as_ref().map(name).transpose()?,
        margin: swing.get_margin(),
        min_speed: swing.get_min_speed(),
        per_entry: swing.get_per_entry(),
        lethal: false,
        hit_stop: None,
        told: None,
        changes: Vec::new(),
        reactions: Vec::new(),
    })
}
