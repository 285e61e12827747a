//! Skeletons, clips and baked characters, and the calls that need no world.

use bladetrace::interp::bezier_steps;
use bladetrace::{
    Baked, Bone, Channel, Clip, Interpolation, Outcome, Quat, Query, Skeleton, Sweep, Track, Vec3,
};
use serde::{Deserialize, Serialize};

use crate::call::{Answer, Call, Fault, answer, groups};
use crate::geometry::{PathData, Point, PoseData, ShapeData};
use crate::layers::LayerData;
use crate::objects::{Handle, add};
use crate::reports::ContactData;
use crate::terms::{ColliderData, SwingData, given};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a bone")]
pub struct BoneData {
    name: String,
    parent: Option<usize>,
    rest: Option<PoseData>,
    socket: Option<PoseData>,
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
#[serde(deny_unknown_fields, expecting = "a root motion")]
struct RootMotionData {
    bone: String,
    up: Option<Point>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "a clip")]
struct ClipData {
    duration: f64,
    channels: Option<Vec<ChannelData>>,
    changes: Option<bool>,
    windows: Option<Vec<Window>>,
    notifies: Option<Vec<Window>>,
    root_motion: Option<RootMotionData>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a sweep")]
struct SweepData {
    shape: ShapeData,
    from: Option<PoseData>,
    to: Option<PoseData>,
    path: Option<PathData>,
}

pub fn call(call: &Call) -> Answer {
    let subject = call.subject;
    match call.name {
        "free" => {
            subject.free();
            answer(())
        }
        "firstContact" => first_contact(call.arguments()?),
        "bezierSteps" => {
            let (from, to, up, spacing): (PoseData, PoseData, Point, f64) = call.arguments()?;
            let steps = bezier_steps(from.into(), to.into(), up, spacing)?;
            answer(Vec::from_iter(steps.map(PoseData::from)))
        }
        "Skeleton.new" => {
            let (bones,): (Vec<BoneData>,) = call.arguments()?;
            add(Skeleton::new(bones.into_iter().map(BoneData::bone))?)
        }
        "Skeleton.bones" => {
            answer(Vec::from_iter(subject.get::<Skeleton>()?.bones().iter().map(BoneData::of)))
        }
        "Clip.new" => {
            let (skeleton, data): (Handle, ClipData) = call.arguments()?;
            add(data.clip(&skeleton.get()?)?)
        }
        "Clip.duration" => answer(subject.get::<Clip>()?.duration()),
        "Clip.windows" => answer(Vec::from_iter(subject.get::<Clip>()?.windows().map(window))),
        "Clip.notifies" => answer(Vec::from_iter(subject.get::<Clip>()?.notifies().map(window))),
        "Clip.rootMotion" => {
            let (time,) = call.arguments()?;
            answer(subject.get::<Clip>()?.root_motion(time).map(PoseData::from))
        }
        "Track.new" => {
            let (clip, bone, reach, tolerance): (Handle, String, f64, Option<f64>) =
                call.arguments()?;
            let clip: Clip = clip.get()?;
            let baker = given(Track::baker(reach), tolerance, |own, to| own.tolerance(to));
            add(clip.track(clip.skeleton().find(&bone)?, baker)?)
        }
        "Layer.new" => add(call.arguments::<(LayerData,)>()?.0.layer()?),
        "Baked.new" => add(Baked::from_bytes(call.bytes)?),
        "Baked.skeleton" => subject.read(|baked: &Baked| add(baked.skeleton().clone())),
        "Baked.clip" => {
            let (name,): (String,) = call.arguments()?;
            subject.read(|baked: &Baked| add(baked.animation(&name)?.clone()))
        }
        "Baked.contents" => subject.read(contents),
        _ => call.unknown(),
    }
}

fn window((name, times): (&str, std::ops::Range<f64>)) -> Window {
    Window { name: name.into(), start: times.start, end: times.end }
}

impl BoneData {
    fn bone(self) -> Bone {
        let own = Bone::new(self.name, self.parent, self.rest.unwrap_or_default().into());
        given(own, self.socket.map(Into::into), Bone::socket)
    }

    fn of(bone: &Bone) -> Self {
        let (rest, socket) = (Some(bone.rest().into()), bone.grip().map(Into::into));
        Self { name: bone.name().into(), parent: bone.parent(), rest, socket }
    }
}

impl ClipData {
    fn clip(self, skeleton: &Skeleton) -> Result<Clip, Fault> {
        let channels = self.channels.into_iter().flatten().map(|own| own.channel(skeleton));
        let channels = channels.collect::<Result<Vec<_>, _>>()?;
        let mut clip = match self.changes {
            Some(true) => Clip::of_changes(skeleton, self.duration, channels)?,
            _ => Clip::new(skeleton, self.duration, channels)?,
        };
        if let Some(RootMotionData { bone, up }) = self.root_motion {
            clip = clip.with_root_motion(&bone, up.map(Into::into))?;
        }
        for own in self.windows.into_iter().flatten() {
            clip = clip.window(own.name, own.start..own.end)?;
        }
        let mut notifies = self.notifies.into_iter().flatten();
        Ok(notifies.try_fold(clip, |clip, own| clip.notify_span(&own.name, own.start..own.end))?)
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
    let colliders = baked.carried().map(|(bone, collider)| {
        let mut data = ColliderData::of(&collider)?;
        data.bone = Some(bone.into());
        Ok(data)
    });
    let colliders = colliders.collect::<Result<Vec<_>, Fault>>()?;
    let clips = baked.clips().iter().map(|clip| (clip.name(), SwingData::of(clip.rules())));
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
