//! Skeletons, clips and baked characters, and the calls that need no world.

use bladetrace::interp::bezier_steps;
use bladetrace::{
    Baked, Bone, Channel, Clip, Interpolation, Outcome, Quat, Query, Skeleton, Sweep, Vec3, World,
};
use serde::{Deserialize, Serialize};

use crate::call::{Answer, Call, Fault, answer, groups};
use crate::geometry::{PathData, Point, PoseData, ShapeData};
use crate::objects::{Handle, Object, Objects};
use crate::reports::ContactData;
use crate::terms::{ColliderData, RulesData};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a bone")]
pub struct BoneData {
    name: String,
    parent: Option<usize>,
    rest: Option<PoseData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Property {
    Position,
    Rotation,
    Scale,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum InterpolationData {
    Step,
    Linear,
    Cubic,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a channel")]
struct ChannelData {
    bone: String,
    property: Property,
    interpolation: Option<InterpolationData>,
    times: Vec<f64>,
    values: Vec<f64>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a window")]
struct Window {
    name: String,
    start: f64,
    end: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a clip")]
struct ClipData {
    duration: f64,
    channels: Option<Vec<ChannelData>>,
    windows: Option<Vec<Window>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a sweep")]
struct SweepData {
    shape: ShapeData,
    from: Option<PoseData>,
    to: Option<PoseData>,
    path: Option<PathData>,
}

pub fn call(objects: &mut Objects, call: &Call) -> Answer {
    let made = match call.name {
        "free" => {
            objects.free(call.subject);
            return answer(());
        }
        "firstContact" => return first_contact(call.arguments()?),
        "bezierSteps" => {
            let (from, to, up, spacing): (PoseData, PoseData, Point, f64) = call.arguments()?;
            let steps = bezier_steps(from.into(), to.into(), up, spacing)?;
            return answer(Vec::from_iter(steps.map(PoseData::from)));
        }
        "Skeleton.new" => {
            let (bones,): (Vec<BoneData>,) = call.arguments()?;
            let bone = |own: BoneData| {
                Bone::new(own.name, own.parent, own.rest.unwrap_or_default().into())
            };
            Object::Skeleton(Skeleton::new(bones.into_iter().map(bone))?)
        }
        "Skeleton.bones" => {
            let bones = objects.skeleton(call.subject)?.bones();
            return answer(Vec::from_iter(bones.iter().map(Bone::name)));
        }
        "Clip.new" => {
            let (skeleton, data): (Handle, ClipData) = call.arguments()?;
            Object::Clip(data.clip(objects.skeleton(skeleton)?)?)
        }
        "Clip.duration" => return answer(objects.clip(call.subject)?.duration()),
        "Clip.windows" => {
            let windows = objects.clip(call.subject)?.windows();
            let data = windows.map(|(name, at)| Window {
                name: name.into(),
                start: at.start,
                end: at.end,
            });
            return answer(Vec::from_iter(data));
        }
        "Baked.new" => Object::Baked(Baked::from_bytes(call.bytes)?.into()),
        "Baked.skeleton" => Object::Skeleton(objects.baked(call.subject)?.skeleton().clone()),
        "Baked.clip" => {
            let (name,): (String,) = call.arguments()?;
            Object::Clip(objects.baked(call.subject)?.animation(&name)?.clone())
        }
        "Baked.contents" => return contents(objects.baked(call.subject)?),
        _ => return call.unknown(),
    };
    answer(objects.add(made)?)
}

impl ClipData {
    fn clip(self, skeleton: &Skeleton) -> Result<Clip, Fault> {
        let channels = self.channels.into_iter().flatten().map(|own| own.channel(skeleton));
        let bare = Clip::new(skeleton, self.duration, channels.collect::<Result<Vec<_>, _>>()?)?;
        let mut windows = self.windows.into_iter().flatten();
        Ok(windows.try_fold(bare, |clip, own| clip.window(own.name, own.start..own.end))?)
    }
}

impl ChannelData {
    fn channel(self, skeleton: &Skeleton) -> Result<Channel, Fault> {
        let (bone, times) = (skeleton.find(&self.bone)?, self.times);
        let interpolation = match self.interpolation {
            Some(InterpolationData::Step) => Interpolation::Step,
            Some(InterpolationData::Linear) | None => Interpolation::Linear,
            Some(InterpolationData::Cubic) => Interpolation::Cubic,
        };
        let vectors = || {
            let values = groups::<_, 3>("the values", &self.values);
            values.map(|values| values.iter().copied().map(Vec3::from))
        };
        let channel = match self.property {
            Property::Position => Channel::translation(bone, interpolation, times, vectors()?),
            Property::Scale => Channel::scale(bone, interpolation, times, vectors()?),
            Property::Rotation => {
                let values = groups::<_, 4>("the rotations", &self.values)?;
                Channel::rotation(
                    bone,
                    interpolation,
                    times,
                    values.iter().copied().map(Quat::from),
                )
            }
        };
        channel.map_err(|error| Fault(format!("on the bone {:?}, {error}", self.bone)))
    }
}

/// Its tolerance, its colliders, and each clip's name and rules.
fn contents(baked: &Baked) -> Answer {
    // Only a body knows which of them are dormant.
    let mut world = World::new();
    let body = world.spawn(baked.body(0)?)?;
    let colliders = baked.colliders().iter().map(|own| {
        let mut data = ColliderData::of(world.collider(world.find_collider(body, &own.name)?)?)?;
        data.bone = Some(own.bone.clone());
        Ok(data)
    });
    let colliders = colliders.collect::<Result<Vec<_>, Fault>>()?;
    let clips = baked.clips().iter().map(|clip| (clip.name(), RulesData::of(clip.rules())));
    answer((baked.tolerance(), colliders, Vec::from_iter(clips)))
}

fn first_contact((weapon, target, tolerance): (SweepData, SweepData, Option<f64>)) -> Answer {
    let sweep = |own: SweepData| -> Result<_, Fault> {
        let from = own.from.unwrap_or_default();
        let (to, path) = (own.to.unwrap_or(from), own.path.unwrap_or_default());
        Ok(Sweep::between(own.shape.shape()?, from.into(), to.into(), path.into())?)
    };
    let query = tolerance.map_or(Ok(Query::new()), |own| Query::new().tolerance(own))?;
    match query.first_contact(&sweep(weapon)?, &sweep(target)?) {
        Outcome::Miss => answer(()),
        Outcome::Contact(contact) => answer(ContactData::from(contact)),
        Outcome::Unresolved { clear_until } => Err(Fault(format!(
            "the search ran out of budget, and is certain only up to {clear_until}"
        ))),
    }
}
