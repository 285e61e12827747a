//! A scene's motions of keys.

use bladetrace::{Affine, Key, Motion, Pose, Quat, Vec3};

use super::schema;
use crate::error::Error;

pub(super) fn root(json: Option<&schema::Root>) -> Result<Option<Motion>, Error> {
    json.map(|schema::Root::Keys(json)| motion(json).map_err(|e| e.at("root"))).transpose()
}

pub(super) fn motion(json: &schema::Keys) -> Result<Motion, Error> {
    let path = match json.path {
        schema::Path::Screw => bladetrace::Path::Screw,
        schema::Path::Linear => bladetrace::Path::Linear,
        schema::Path::Bezier => {
            bladetrace::Path::Bezier { up: json.up.map_or(Vec3::Z, Vec3::from) }
        }
        schema::Path::Curve => bladetrace::Path::Curve,
    };
    let keys = json.keys.iter().map(|json| {
        let pose = Pose {
            position: json.position.map_or(Vec3::ZERO, Vec3::from),
            rotation: json.rotation.map_or(Quat::IDENTITY, Quat::from),
            scale: match json.scale {
                None => Vec3::ONE,
                Some(schema::Scale::Uniform(scale)) => Vec3::ONE * scale,
                Some(schema::Scale::Axes(scale)) => scale.into(),
            },
        };
        if json.teleport { Key::teleport(json.time, pose) } else { Key::new(json.time, pose) }
    });
    Motion::new(keys.clone(), path).map_err(|error| {
        match keys
            .map(|key| Motion::new([key], bladetrace::Path::Screw).err())
            .position(|e| e == Some(error))
        {
            Some(index) => Error::invalid(error).at(format!("keys[{index}]")),
            None => Error::invalid(error),
        }
    })
}

/// The most that a root scales what it carries.
pub(super) fn stretch(root: Option<&Motion>) -> f64 {
    let keys = root.into_iter().flat_map(Motion::keys);
    keys.map(|key| Affine::from(key.pose).stretch()).reduce(f64::max).unwrap_or(1.0)
}
