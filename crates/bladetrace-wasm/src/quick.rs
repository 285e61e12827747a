//! The calls that a game makes every frame. They pass bare numbers, in `web/src/quick.ts`'s layout.

use std::cell::Cell;

use bladetrace::{Affine, BodyId, ColliderId, Follower, Layer, Pose, Quat, Report, Vec3, World};

use crate::call::{Fault, groups};
use crate::geometry::columns;
use crate::objects::Handle;
use crate::{BUFFER, events, put};

thread_local! {
    pub static NUMBERS: [Cell<f64>; 4096] = const { [const { Cell::new(0.0) }; 4096] };
}

/// A method's name, the kinds of its arguments, and what it does.
type Method = (&'static str, &'static [&'static str], fn(&mut World, &mut Numbers) -> Count);
type Count = Result<usize, Fault>;

/// Each line is a name, its arguments, and the answer.
macro_rules! methods {
    ($world:ident; $($name:literal ($($argument:ident: $kind:ty),*) => $answer:expr,)*) => {
        pub const METHODS: &[Method] = &[$(
            ($name, &[$(<$kind>::KIND),*], |$world, numbers| {
                $(let $argument = <$kind>::next(numbers)?;)*
                Ok(Reply::write($answer, numbers.all))
            }),
        )*];
    };
}

methods! { world;
    "getTime"() => world.time(),
    // It leaves the next event in the buffer, and gives its length.
    "advance"(end: f64) => match world.next_event(end)? {
        Some(event) => put(events::write(world, &[event])?) as f64,
        None => 0.0,
    },

    "setPose"(id: ColliderId, pose: Pose) => world.set_pose(id, pose)?,
    "teleport"(id: ColliderId, pose: Pose) => world.teleport(id, pose)?,
    "setEnabled"(id: ColliderId, enabled: bool) => world.set_enabled(id, enabled)?,
    "transformAt"(id: ColliderId, time: Option<f64>) =>
        world.transform_at(id, time.unwrap_or(world.time()))?,
    "setSpeed"(id: ColliderId, speed: f64) => world.set_speed(id, speed)?,
    "setClipTime"(id: ColliderId, time: f64) => world.set_clip_time(id, time)?,
    "speed"(id: ColliderId) => world.speed(id)?,
    "clipTime"(id: ColliderId) => world.clip_time(id)?,

    "setRoot"(body: BodyId, pose: Pose) => world.set_root(body, pose)?,
    "teleportBody"(body: BodyId, pose: Pose) => world.teleport_body(body, pose)?,
    "root"(body: BodyId) => world.root(body)?,
    "rootMotion"(body: BodyId, seconds: f64) => world.root_motion(body, seconds)?,
    "boneAt"(body: BodyId, bone: u32, time: Option<f64>) =>
        world.bone_at(body, bone as usize, time.unwrap_or(world.time()))?,
    "setBodyEnabled"(body: BodyId, enabled: bool) => world.set_body_enabled(body, enabled)?,
    "setRate"(body: BodyId, rate: f64) => world.set_rate(body, rate)?,
    "rate"(body: BodyId) => world.rate(body)?,
    "setViewDelay"(body: BodyId, seconds: f64) => world.set_view_delay(body, seconds)?,
    "setTimer"(body: Option<BodyId>, key: u64, seconds: Option<f64>) =>
        world.set_timer(body, key, seconds)?,
    "setBonePoses"(body: BodyId, bones: Bones) => world.set_bone_poses(body, bones.each()?)?,
    "setLocalBonePoses"(body: BodyId, bones: Bones) =>
        world.set_local_bone_poses(body, bones.each()?)?,
    "setBoneMatrices"(body: BodyId, bones: Bones) => world.set_bone_matrices(body, bones.each()?)?,

    "setLayerWeight"(body: BodyId, slot: u32, weight: f64, seconds: Option<f64>) =>
        world.set_layer_weight(body, slot, weight, seconds.unwrap_or(0.0))?,
    "setLayerShares"(body: BodyId, slot: u32, shares: Vec<f64>, seconds: Option<f64>) =>
        world.set_layer_shares(body, slot, &shares, seconds.unwrap_or(0.0))?,
    "setLayerTurn"(body: BodyId, slot: u32, rotation: Quat, seconds: Option<f64>) =>
        world.set_layer_turn(body, slot, rotation, seconds.unwrap_or(0.0))?,
    "setLayerSpeed"(body: BodyId, slot: u32, speed: f64) =>
        world.set_layer_speed(body, slot, speed)?,
    "setLayerTime"(body: BodyId, slot: u32, time: f64) => world.set_layer_time(body, slot, time)?,
    "layerTime"(body: BodyId, slot: u32) => world.layer_time(body, slot)?,
    "layerSpeed"(body: BodyId, slot: u32) => world.layer_speed(body, slot)?,

    "Follower.seconds"(follower: Handle, end: f64) =>
        follower.edit(|own: &mut Follower| Ok(own.seconds(world, end)?))?,
    "Follower.rewind"(follower: Handle) =>
        follower.edit(|own: &mut Follower| Ok(own.rewind(world)?))?,
    "Follower.report"(follower: Handle, end: f64, all: Vec<Reported>) => {
        let reports = Vec::from_iter(all.iter().map(Reported::report));
        f64::from(follower.edit(|own: &mut Follower| Ok(own.report(world, end, &reports)?))?)
    },
}

pub fn call(world: Handle, place: usize) -> Count {
    let (_, _, method) = METHODS[place];
    NUMBERS.with(|all| world.edit(|world| method(world, &mut Numbers { all, next: 0 })))
}

pub struct Numbers<'a> {
    all: &'a [Cell<f64>],
    next: usize,
}

impl Numbers<'_> {
    fn take<const N: usize>(&mut self) -> [f64; N] {
        let mut taken = [0.0; N];
        for (own, cell) in taken.iter_mut().zip(&self.all[self.next..]) {
            *own = cell.get();
        }
        self.next += N;
        taken
    }

    fn whole(&mut self, most: u64) -> Result<u64, Fault> {
        let [number] = self.take();
        match number as u64 {
            whole if whole as f64 == number && whole <= most => Ok(whole),
            _ => Err(Fault(format!("{number} is not a whole number from 0 to {most}"))),
        }
    }
}

trait Argument: Sized {
    /// It names the writer in JavaScript.
    const KIND: &str;
    fn next(numbers: &mut Numbers) -> Result<Self, Fault>;
}

macro_rules! arguments {
    ($numbers:ident; $($type:ty: $kind:literal => $value:expr,)*) => {$(
        impl Argument for $type {
            const KIND: &str = $kind;
            fn next($numbers: &mut Numbers) -> Result<Self, Fault> {
                Ok($value)
            }
        }
    )*};
}

arguments! { numbers;
    f64: "number" => numbers.take::<1>()[0],
    u32: "number" => numbers.whole(u32::MAX.into())? as u32,
    u64: "number" => numbers.whole(1 << 53)?,
    bool: "boolean" => f64::next(numbers)? != 0.0,
    BodyId: "number" => Self::from_bits(u64::next(numbers)?),
    ColliderId: "number" => Self::from_bits(u64::next(numbers)?),
    Handle: "resource" => Self(u32::next(numbers)?),
    Quat: "rotation" => numbers.take::<4>().into(),
    Pose: "pose" => Self {
        position: Vec3::from(numbers.take::<3>()),
        rotation: Quat::next(numbers)?,
        scale: Vec3::from(numbers.take::<3>()),
    },
    Vec<f64>: "numbers" => list(numbers, f64::next)?,
    Vec<Reported>: "reports" => list(numbers, Reported::next)?,
    Bones: "bones" => Self::take(numbers),
}

impl<T: Argument> Argument for Option<T> {
    const KIND: &str = "optional";
    fn next(numbers: &mut Numbers) -> Result<Self, Fault> {
        if numbers.all[numbers.next].get().is_nan() {
            numbers.next += 1;
            return Ok(None);
        }
        T::next(numbers).map(Some)
    }
}

fn list<T>(
    numbers: &mut Numbers,
    read: impl Fn(&mut Numbers) -> Result<T, Fault>,
) -> Result<Vec<T>, Fault> {
    (0..u32::next(numbers)?).map(|_| read(numbers)).collect()
}

/// A `Float32Array`, which comes in the buffer.
struct Bones(Vec<f32>);

impl Bones {
    fn take(_: &Numbers) -> Self {
        let bytes = BUFFER.take();
        let mut floats = vec![0.0; bytes.len() / 4];
        for (float, bytes) in floats.iter_mut().zip(bytes.as_chunks().0) {
            *float = f32::from_le_bytes(*bytes);
        }
        BUFFER.set(bytes);
        Self(floats)
    }

    fn each<const N: usize>(&self) -> Result<&[[f32; N]], Fault> {
        groups("the bones", &self.0)
    }
}

/// A [`Report`] that owns its parts.
struct Reported {
    id: u64,
    layer: Layer,
    numbers: [f64; 5],
    from: Option<f64>,
    looped: Option<bool>,
    weights: Vec<(f64, f64)>,
}

impl Reported {
    fn next(numbers: &mut Numbers) -> Result<Self, Fault> {
        Ok(Self {
            id: u64::next(numbers)?,
            layer: Handle::next(numbers)?.get()?,
            numbers: numbers.take(),
            from: Option::next(numbers)?,
            looped: Option::next(numbers)?,
            weights: list(numbers, |numbers| Ok(numbers.take::<2>().into()))?,
        })
    }

    fn report(&self) -> Report<'_> {
        let [time, speed, weight, restarted, leaving] = self.numbers;
        let own = Report::new(self.id, &self.layer, time).speed(speed).from(self.from);
        let own = own.weight(weight).weights(&self.weights);
        let own = own.restarted(restarted != 0.0).leaving(leaving != 0.0);
        self.looped.map_or(own, |looped| own.looped(looped))
    }
}

/// JavaScript tells them apart by how many numbers they have.
trait Reply {
    fn write(self, all: &[Cell<f64>]) -> usize;
}

impl Reply for &[f64] {
    fn write(self, all: &[Cell<f64>]) -> usize {
        all.iter().zip(self).for_each(|(cell, &own)| cell.set(own));
        self.len()
    }
}

impl Reply for () {
    fn write(self, _: &[Cell<f64>]) -> usize {
        0
    }
}

impl Reply for f64 {
    fn write(self, all: &[Cell<f64>]) -> usize {
        [self][..].write(all)
    }
}

impl Reply for Pose {
    fn write(self, all: &[Cell<f64>]) -> usize {
        let Self { position: at, rotation: Quat { x, y, z, w }, scale } = self;
        [at.x, at.y, at.z, x, y, z, w, scale.x, scale.y, scale.z][..].write(all)
    }
}

impl Reply for Affine {
    fn write(self, all: &[Cell<f64>]) -> usize {
        columns(self)[..].write(all)
    }
}
