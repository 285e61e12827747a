//! A scene file that holds a world's recording.

use base64::prelude::{BASE64_STANDARD, Engine};
use bladetrace::scene::Scene;

use super::loaded::Loaded;
use super::schema::{self, VERSION};
use super::write::{body_name, unique_names};
use crate::error::Error;

pub(super) fn write(bytes: &[u8]) -> schema::Scene {
    schema::Scene {
        version: VERSION,
        recording: Some(BASE64_STANDARD.encode(bytes)),
        ..Default::default()
    }
}

pub(super) fn read(json: &schema::Scene, text: &str) -> Result<Loaded, Error> {
    let schema::Scene {
        tolerance,
        begins,
        bodies,
        colliders,
        characters,
        swings,
        probes,
        projectiles,
        timers,
        tracks,
        parts,
        ..
    } = json;
    let lists = [
        bodies.len(),
        characters.len(),
        swings.len(),
        probes.len(),
        projectiles.len(),
        timers.len(),
        tracks.len(),
    ];
    if lists != [0; 7] || tolerance.or(*begins).is_some() || colliders.is_some() || parts.is_some()
    {
        return Err(Error::invalid("a scene with a `recording` has no other field but `version`"));
    }
    let read = || {
        Scene::from_recording_bytes(&BASE64_STANDARD.decode(text).map_err(Error::invalid)?)
            .map_err(Error::invalid)
    };
    let mut scene = read().map_err(|error| error.at("recording"))?;
    for (name, actor) in unique_names(&scene.actors).into_iter().zip(&mut scene.actors) {
        actor.collider = actor.collider.clone().name(name);
    }
    let titles = (0..scene.performers.len()).map(|place| (body_name(place), Vec::new())).collect();
    let (warnings, sources, models) = Default::default();
    Ok(Loaded { scene, warnings, sources, models, titles })
}
