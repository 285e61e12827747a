//! A scene's rays, casts and areas.

use bladetrace::{Pose, Probe, Quat};

use super::colliders::shape;
use super::schema::{self, ProbeType};
use super::swings::{Ids, find};
use crate::error::Error;

/// It has no owner or team yet.
pub(super) fn probe(json: &schema::Probe, ids: &Ids) -> Result<Probe, Error> {
    let shape = json.shape.as_ref().map(shape).transpose();
    let shape = shape.map_err(|error| Error::invalid(error).at("shape"))?;
    let pose = |at| Pose::new(at, json.rotation.map_or(Quat::IDENTITY, Quat::from));
    let probe = match (json.r#type, shape, [json.from, json.to, json.at]) {
        (ProbeType::Ray, None, [Some(from), Some(to), None]) if json.rotation.is_none() => {
            Ok(Probe::ray(from, to))
        }
        (ProbeType::Cast, Some(shape), [Some(from), Some(to), None]) => {
            Ok(Probe::cast(shape, pose(from), to))
        }
        (ProbeType::Overlap, Some(shape), [None, None, Some(at)]) => {
            Ok(Probe::overlap(shape, pose(at)))
        }
        (ProbeType::Ray, ..) => {
            Err("a `ray` has `from` and `to`, and no `shape`, `rotation` or `at`")
        }
        (ProbeType::Cast, ..) => Err("a `cast` has a `shape`, `from` and `to`, and no `at`"),
        (ProbeType::Overlap, ..) => {
            Err("an `overlap` has a `shape` and `at`, and no `from` or `to`")
        }
    };
    let id = |name: &String| find(name, ids);
    let probe = json.line_from.into_iter().fold(probe.map_err(Error::invalid)?, Probe::line_from);
    Ok(probe
        .layers(json.layers.unwrap_or(u32::MAX))
        .meets(json.meets.unwrap_or(u32::MAX))
        .stopped_by(json.stopped_by.into())
        .view_delay(json.view_delay)
        .view_frame(json.view_frame.as_ref().map(id).transpose()?)
        .max_hits(json.max_hits)
        .through_blockers(json.through_blockers)
        .ignored(json.ignored.iter().map(id).collect::<Result<Vec<_>, _>>()?))
}
