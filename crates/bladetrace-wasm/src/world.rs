//! The methods of a world, but for the [quick](crate::quick) ones.

use bladetrace::{Baked, Body, Collider, Follower, Skeleton, World};
use serde::Deserialize;

use crate::call::{Answer, Call, Fault, answer};
use crate::geometry::{MotionData, Point};
use crate::layers::{LayerData, PlaybackData};
use crate::objects::{self, Handle};
use crate::probes::{ProbeData, ProjectileData};
use crate::reports::{DrawingData, ExplanationData, LiveSwingData, RecollectionData, TouchData};
use crate::terms::{BodyData, ColliderData, SwingData, given};
use crate::{events, quick};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "a world's settings")]
struct Settings {
    tolerance: Option<f64>,
    history: Option<f64>,
    record: Option<f64>,
    start_time: Option<f64>,
}

/// Those that make a world, need two, or answer with bytes.
pub fn call(call: &Call) -> Answer {
    match call.name {
        "new" => {
            let (settings,): (Settings,) = call.arguments()?;
            let own = World::builder().history(settings.history.unwrap_or(0.0));
            let own = own.record(settings.record.unwrap_or(0.0));
            let own = own.start_time(settings.start_time.unwrap_or(0.0));
            objects::add(given(own, settings.tolerance, |own, to| own.tolerance(to)).build()?)
        }
        "fromBytes" => {
            let (shared,): (Vec<Handle>,) = call.arguments()?;
            objects::add(World::from_bytes_with(call.bytes, &objects::shared(&shared)?)?)
        }
        "toBytes" => {
            let (shared,): (Vec<Handle>,) = call.arguments()?;
            call.subject.read(|world: &World| match shared.is_empty() {
                true => Ok(world.to_bytes()?),
                false => Ok(world.to_bytes_without(&objects::shared(&shared)?)?),
            })
        }
        "recording" => call.subject.read(|world: &World| {
            Ok(world.recording()?.recording_bytes().unwrap_or_default().to_vec())
        }),
        "events" => call.subject.read(|world: &World| events::write(world, world.events())),
        "forecast" => {
            let (body, slot, data, seconds): (_, _, LayerData, _) = call.arguments()?;
            call.subject.read(|world: &World| {
                events::write(world, &world.forecast(body, slot, data.layer()?, seconds)?)
            })
        }
        "copyFrom" => {
            let (from,): (Handle,) = call.arguments()?;
            from.read(|source: &World| match from == call.subject {
                true => answer(()),
                false => call.subject.edit(|world: &mut World| {
                    world.clone_from(source);
                    answer(())
                }),
            })
        }
        "follower" => {
            let (body,) = call.arguments()?;
            call.subject.read(|world: &World| Ok(world.root(body)?))?;
            objects::add(Follower::new(body))
        }
        "methods" => {
            let quick = Vec::from_iter(quick::METHODS.iter().map(|own| (own.0, own.1)));
            answer((METHODS, quick))
        }
        _ => call.subject.edit(|world| method(world, call)),
    }
}

/// Each line is a name, its arguments, and the answer. JavaScript makes a method of each.
macro_rules! methods {
    ($world:ident; $($name:literal ($($argument:ident $(: $kind:ty)?),*) => $answer:expr,)*) => {
        /// Each one's name, and those of its arguments.
        const METHODS: &[(&str, &[&str])] = &[$(($name, &[$(stringify!($argument)),*])),*];

        fn method($world: &mut World, call: &Call) -> Answer {
            match call.name {
                $($name => {
                    $(let $argument $(: $kind)?;)*
                    methods!(@take call $($argument)*);
                    answer($answer)
                })*
                _ => call.unknown(),
            }
        }
    };
    (@take $call:ident) => {};
    (@take $call:ident $($argument:ident)+) => { ($($argument,)+) = $call.arguments()? };
}

methods! { world;
    "getTolerance"() => world.tolerance(),
    "reject"() => world.reject()?,
    "hitStop"(collider, seconds) => world.hit_stop(collider, seconds)?,
    "shiftOrigin"(origin: Point) => world.shift_origin(origin)?,

    "spawn"(source: Handle, colliders: Option<Vec<ColliderData>>, data: BodyData) => {
        let body = match colliders {
            None => source.read(|baked: &Baked| Ok(baked.body(data.owner)?))?,
            Some(all) => all.iter().try_fold(Body::new(&source.get()?, data.owner), |body, own| {
                own.on_bone().map(|(bone, collider)| body.with(bone, collider))
            })?,
        };
        world.spawn(data.apply(body))?
    },
    "despawn"(body) => world.despawn(body)?,
    "attach"(body, data: ColliderData) => {
        let (bone, collider) = data.on_bone()?;
        world.attach(body, bone, collider)?
    },
    "equip"(body, socket: String, baked: Option<Handle>, more: Vec<ColliderData>) =>
        world.equip(body, &socket, item(baked, &more)?)?,
    "grow"(body, skeleton: Handle) => world.grow(body, &skeleton.get::<Skeleton>()?)?,
    "setSide"(body, owner, team: Option<u32>) => world.set_side(body, owner, team)?,
    "setBodyEnabledAt"(body, time, enabled) => world.set_body_enabled_at(body, time, enabled)?,
    "setBodyMotion"(body, data: MotionData) => world.set_body_motion(body, &data.motion()?)?,
    "clearBonePoses"(body) => world.clear_bone_poses(body)?,
    "play"(body, slot, data: LayerData) => world.play_on(body, slot, data.layer()?)?,
    "openNotifies"(body) => Vec::from_iter(world.open_notifies(body)?.map(String::from)),

    "add"(data: ColliderData) => world.add(data.collider()?),
    "remove"(collider) => world.remove(collider)?,
    "change"(collider, data: ColliderData) => world.change(collider, data.collider()?)?,
    "setEnabledAt"(collider, time, enabled) => world.set_enabled_at(collider, time, enabled)?,
    "setMotion"(collider, data: MotionData) => world.set_motion(collider, &data.motion()?)?,
    "playTrack"(collider, data: PlaybackData) => world.play(collider, &data.playback()?)?,
    "setWindows"(collider, all: Vec<SwingData>) => {
        let windows = all.into_iter().map(SwingData::swing).collect::<Result<Vec<_>, _>>()?;
        world.set_windows(collider, &windows)?
    },
    "stopPlaying"(collider) => world.stop_playing(collider)?,

    "swing"(weapon, data: SwingData) => world.swing(weapon, data.swing()?)?,
    "cancel"(swing) => world.cancel(swing),
    "setSwingEnd"(swing, end) => world.set_swing_end(swing, end)?,
    "setSwingDelay"(swing, seconds) => world.set_swing_delay(swing, seconds)?,
    "swings"() => Vec::from_iter(world.swings().map(|own| LiveSwingData::of(world, &own))),
    "nextWindow"(weapon) => world.next_window(weapon)?,
    "launch"(data: ProjectileData) => world.launch(data.projectile()?)?,
    "probe"(data: ProbeData) =>
        Vec::from_iter(world.probe(&data.probe()?)?.iter().map(|own| TouchData::of(world, own))),

    "bodies"() => Vec::from_iter(world.bodies()),
    "colliders"() => Vec::from_iter(world.colliders()),
    "bodyOf"(collider) => world.body_of(collider)?,
    "collidersOf"(body) => Vec::from_iter(world.colliders_of(body)?),
    "findCollider"(body, name: String) => world.find_collider(body, &name)?,
    "collider"(collider) => ColliderData::of(world.collider(collider)?)?,

    "explain"(swing, target) => ExplanationData::of(world.explain(swing, target)?)?,
    "explainProbe"(data: ProbeData, time, target) =>
        ExplanationData::of(world.explain_probe(&data.probe()?, time, target)?)?,
    "recall"(collider, time, seen_by) =>
        RecollectionData::from(world.recall(collider, time, seen_by)?),
    "recallLayers"(body, time) => world.recall_layers(body, time)?,
    "closestPoints"(swing, target, time) =>
        world.closest_points(swing, target, time)?.map(Point::from),
    "draw"(spacing: Option<f64>) => {
        let mut drawings = Vec::new();
        world.draw(spacing.unwrap_or(0.1), |drawing| drawings.extend(DrawingData::of(drawing)));
        drawings
    },
}

fn item(baked: Option<Handle>, colliders: &[ColliderData]) -> Result<Vec<Collider>, Fault> {
    match baked {
        Some(baked) => baked.read(|baked: &Baked| Ok(baked.item().collect())),
        None => colliders.iter().map(ColliderData::collider).collect(),
    }
}
