//! A foe that stands still, and what a world makes of an attack on it.

use anyhow::{Result, ensure};
use bladetrace::{Baked, Capsule, Collider, Event, Explanation, Moment, Pose, World};
use bladetrace_assets::character::{Character, Hurtbox};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::view::{Ink, Outcome, Point, Solid, Variant};

/// An upright capsule, in world units.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Dummy {
    /// Its lowest point.
    foot: Point,
    height: f64,
    radius: f64,
}

impl Dummy {
    /// One of the character's own size, a short step in front of it as a clip begins. Its pose at rest may be off the ground.
    pub fn before(
        character: &Character,
        hurtboxes: &[Hurtbox],
        clip: Option<usize>,
    ) -> Result<Self> {
        let (skeleton, up) = (character.skeleton()?, up(character));
        let mut pose = skeleton.rest_pose();
        if let Some(clip) = clip {
            let clip = character.model().clips()[clip].animation().for_skeleton(&skeleton)?;
            for own in hurtboxes {
                pose[own.node] = clip.sample(own.node, 0.0)?;
            }
        }
        let shapes =
            hurtboxes.iter().flat_map(|own| own.shapes.iter().map(|shape| (own.node, shape)));
        let points = shapes.flat_map(|(node, shape)| Solid::new(shape).extremes(pose[node]));
        let points = Vec::from_iter(points);
        let most = |way: DVec3| points.iter().map(|at| at.dot(way)).reduce(f64::max).unwrap_or(0.0);
        let (forward, size) = (DVec3::from(character.forward()), character.size());
        let (floor, side) = (-most(-up), forward.cross(up));
        let height = (most(up) - floor).max(0.3 * size);
        let (radius, middle) = (0.12 * height, 0.5 * (most(side) - most(-side)));
        let foot = up * floor + side * middle + forward * (most(forward) + 0.1 * height + radius);
        Ok(Self { foot: foot.into(), height, radius })
    }

    pub fn checked(self) -> Result<Self> {
        let is_near = self.foot.iter().chain([&self.height, &self.radius]).all(|x| x.abs() <= 1e6);
        ensure!(is_near, "the dummy's place and size are at most 1e6");
        ensure!(self.height > 0.0 && self.radius > 0.0, "the dummy needs a height and a radius");
        Ok(self)
    }

    /// Plays a baked clip at it: the hits, and then how near each other swing came.
    pub fn meet(&self, character: &Character, baked: &Baked, clip: usize) -> Result<Variant> {
        let (name, up) = (character.clip_label(clip), up(character));
        let duration = baked.animation(&name)?.duration();
        let mut world =
            World::builder().tolerance(baked.tolerance()).record(duration + 1.0).build()?;
        let [low, high] = [self.radius, self.radius.max(self.height - self.radius)];
        let shape = Capsule::new(up * low, up * high, self.radius)?;
        let dummy = world.add(Collider::hurtbox(shape).owner(1));
        world.set_pose(dummy, Pose::at(self.foot))?;
        let body = world.spawn(baked.body(0)?)?;
        world.play_on(body, 0, baked.layer(&name)?)?;
        let events = world.step(duration)?.to_vec();

        let name_of = |id| world.collider(id).ok().and_then(Collider::get_name).unwrap_or_default();
        let outcome = |time, ink, verdict: String, weapon, points: &[bladetrace::Vec3]| Outcome {
            points: points.iter().copied().map(Point::from).collect(),
            ..Outcome::new(time, ink, "Swings", verdict, name_of(weapon).to_owned())
        };
        let (mut hits, mut misses) = (Vec::new(), Vec::new());
        for event in events {
            match event {
                Event::Hit(hit) => {
                    let (at, verdict) = (hit.contact, "hit".to_owned());
                    let own = outcome(at.time, Ink::Hit, verdict, hit.weapon.id, &[at.point]);
                    hits.push(Outcome { normal: Some(at.normal.into()), ..own });
                }
                Event::SwingStarted(Moment { swing, weapon, .. }) => {
                    let (gap, time, ink, verdict) = match world.explain(swing, dummy)? {
                        Explanation::Missed { distance, time } => {
                            let [from, to] = world.closest_points(swing, dummy, time)?;
                            let how = bearing((from - to).into(), character.forward().into(), up);
                            (distance, time, Ink::Gap, format!("{distance:.3} {how}"))
                        }
                        Explanation::Dropped { time, .. } => {
                            (0.0, time, Ink::Dropped, "touched, but a rule dropped it".to_owned())
                        }
                        _ => continue,
                    };
                    let ends = world.closest_points(swing, dummy, time)?;
                    misses.push((gap, outcome(time, ink, verdict, weapon.id, &ends)));
                }
                _ => {}
            }
        }
        misses.sort_by(|a, b| a.0.total_cmp(&b.0));
        let summary = match (&hits[..], misses.first()) {
            ([only], _) => format!("Hits the dummy at {:.3} s.", only.time),
            ([first, ..], _) => {
                format!("Hits {} times, from {:.3} s.", hits.len(), first.time)
            }
            (_, Some((_, own))) if own.ink == Ink::Dropped => {
                "Touches the dummy, but lands no hit.".to_owned()
            }
            (_, Some((gap, _))) => format!("Misses the dummy by {gap:.3}."),
            _ => "Misses the dummy: there is no hit window.".to_owned(),
        };
        hits.extend(misses.into_iter().map(|own| own.1));
        Ok(Variant { summary, outcomes: hits, ..Variant::default() })
    }
}

/// Where a weapon passes, from the dummy. A gap that points at the eye does not show in the picture.
fn bearing(way: DVec3, forward: DVec3, up: DVec3) -> &'static str {
    let (ahead, above, aside) = (way.dot(forward), way.dot(up), way.dot(forward.cross(up)));
    let all = [
        (-ahead, "short"),
        (ahead, "beyond"),
        (above, "high"),
        (-above, "low"),
        (aside.abs(), "wide"),
    ];
    all.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map_or("wide", |own| own.1)
}

fn up(character: &Character) -> DVec3 {
    character.model().up().map_or(DVec3::Y, DVec3::from)
}
