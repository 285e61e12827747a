//! Probes and projectiles, as `web/src/types.ts` has them.

use bladetrace::{BodyId, ColliderId, Probe, Projectile};
use serde::Deserialize;

use crate::call::Fault;
use crate::geometry::{Point, PoseData, ShapeData};
use crate::terms::{ColliderData, StoppedByData, SwingData, bits, given};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "a probe")]
pub struct ProbeData {
    from: Option<Point>,
    shape: Option<ShapeData>,
    pose: Option<PoseData>,
    to: Option<Point>,
    by: Option<BodyId>,
    owner: Option<u64>,
    team: Option<u32>,
    layers: Option<i64>,
    meets: Option<i64>,
    stopped_by: Option<StoppedByData>,
    view_delay: Option<f64>,
    view_frame: Option<ColliderId>,
    max_hits: Option<u32>,
    through_blockers: Option<bool>,
    line_from: Option<Point>,
    ignored: Option<Vec<ColliderId>>,
}

impl ProbeData {
    pub fn probe(self) -> Result<Probe, Fault> {
        let pose = self.pose.unwrap_or_default().into();
        let own = match (self.from, self.shape, self.to) {
            (Some(from), None, Some(to)) if self.pose.is_none() => Probe::ray(from, to),
            (None, Some(shape), Some(to)) => Probe::cast(shape.shape()?, pose, to),
            (None, Some(shape), None) => Probe::overlap(shape.shape()?, pose),
            _ => return Err(Fault("a probe has `from` and `to`, or a `shape` at a `pose`".into())),
        };
        let own = own.owner(self.owner).team(self.team);
        let own = own.view_frame(self.view_frame).max_hits(self.max_hits);
        let own = given(own, self.by, Probe::by);
        let own = given(own, self.layers.map(bits).transpose()?, Probe::layers);
        let own = given(own, self.meets.map(bits).transpose()?, Probe::meets);
        let own = given(own, self.stopped_by.map(Into::into), Probe::stopped_by);
        let own = given(own, self.view_delay, Probe::view_delay);
        let own = given(own, self.through_blockers, Probe::through_blockers);
        Ok(given(given(own, self.line_from, Probe::line_from), self.ignored, Probe::ignored))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a projectile")]
pub struct ProjectileData {
    weapon: Option<ColliderData>,
    pose: Option<PoseData>,
    thrown: Option<ColliderId>,
    velocity: Point,
    gravity: Option<Point>,
    spin: Option<Point>,
    at: Option<f64>,
    lifetime: Option<f64>,
    by: Option<BodyId>,
    rules: Option<SwingData>,
}

impl ProjectileData {
    pub fn projectile(self) -> Result<Projectile, Fault> {
        let own = match (self.weapon, self.pose, self.thrown) {
            (Some(weapon), pose, None) => {
                Projectile::new(weapon.collider()?, pose.unwrap_or_default().into(), self.velocity)
            }
            (None, None, Some(weapon)) => Projectile::thrown(weapon, self.velocity),
            _ => return Err(Fault("a projectile is a `weapon` at a `pose`, or `thrown`".into())),
        };
        let own = given(own, self.gravity, Projectile::gravity);
        let own = given(own, self.spin, Projectile::spin);
        let own = given(own, self.at, Projectile::at);
        let own = given(own, self.lifetime, Projectile::lifetime);
        let own = given(own, self.by, Projectile::by);
        Ok(given(own, self.rules.map(SwingData::rules).transpose()?, Projectile::rules))
    }
}
