//! A body's layers and final poses, as they are stored.

use std::sync::Arc;

use super::codec::{Reader, Stored, Writer, stored};
use super::curve::corrupt;
use super::library::Mask;
use crate::animation::{
    Clip, Clips, Clock, Correction, Frame, GraphNode, Guard, Level, Mix, Playing, Poses, Rig,
    Source, Stack,
};
use crate::error::Error;
use crate::motion::{MAX_TIME, Playhead, heading};
use crate::track::Track;

stored!(enum Mix { 0 Slerp, 1 Nlerp });
stored!(struct Clock { time, reading, rate, is_held });
stored!(
    GraphNode as (u32, f64, u8),
    |own| (own.id, own.weight, u8::from(own.is_sum) + 2 * u8::from(own.is_filled)),
    |(id, weight, kind)| {
        let make = [Self::blend, Self::sum, Self::filled].get(usize::from(kind)).copied();
        make.map(|make| make(id, weight)).ok_or(corrupt("a graph has a node of no known kind"))
    }
);
stored!(struct Correction { position, rotation, stretch });
stored!(struct Frame { start, end, is_cut, is_layered, bones });

stored!(Poses as Vec<Correction>, |own| own.iter().collect(), |bones| {
    let is_sound = |bone: &Correction| {
        bone.rigid().check().is_ok() && bone.stretch.iter().all(|x| x.is_finite())
    };
    bones
        .iter()
        .all(is_sound)
        .then(|| bones.into_iter().collect())
        .ok_or(corrupt("a body's poses are unsound"))
});

impl Stored for Guard {
    fn write(&self, out: &mut Writer) {
        let collider = self.collider.map(|bits| out.numbered(bits));
        out.put(&self.edges).put(&collider);
    }

    fn read(input: &mut Reader) -> Result<Self, Error> {
        Ok(Self { edges: input.take()?, collider: input.take()? })
    }
}

stored!(
    Clips as (Arc<[(Clip, Level)]>, bool, Playhead, f64, bool, Option<f64>),
    |own| (
        own.clips.clone(),
        own.is_additive,
        own.playhead,
        own.speed,
        own.heading < 0.0,
        own.fade_out
    ),
    |(clips, is_additive, playhead, speed, backwards, fade_out)| {
        let heading = heading(playhead.speed, if backwards { -1.0 } else { 1.0 });
        Ok(Self {
            clips,
            is_additive,
            from_rest: false,
            subtracts: false,
            playhead,
            speed,
            heading,
            fade_out,
            branch: None,
            track: None,
        })
    }
);

impl Stored for Source {
    fn write(&self, out: &mut Writer) {
        match self {
            Self::Nothing => out.put(&0_u8),
            Self::Clips(Clips { track: Some(track), playhead, heading, .. }) => {
                out.put(&4_u8).put(track).put(playhead).put(&(*heading < 0.0))
            }
            Self::Clips(clips @ Clips { branch: Some(nodes), .. }) => {
                out.put(&3_u8).put(clips).put(nodes)
            }
            Self::Clips(clips) if clips.from_rest || clips.subtracts => {
                out.put(&6_u8).put(clips).put(&(clips.from_rest, clips.subtracts))
            }
            Self::Clips(clips) => out.put(&1_u8).put(clips),
            Self::Turn { bone, turn, in_body_space } => {
                out.put(&if *in_body_space { 5_u8 } else { 2 }).put(bone).put(&**turn)
            }
        };
    }

    fn read(input: &mut Reader) -> Result<Self, Error> {
        Ok(match input.take::<u8>()? {
            0 => Self::Nothing,
            1 => Self::Clips(input.take()?),
            tag @ (2 | 5) => Self::Turn {
                bone: input.take()?,
                turn: Arc::new(input.take()?),
                in_body_space: tag == 5,
            },
            3 => input
                .take()
                .map(|(clips, nodes)| Self::Clips(Clips { branch: Some(nodes), ..clips }))?,
            4 => input.take().map(|(track, playhead, backwards): (Track, _, _)| {
                track.layer(playhead, backwards).source
            })?,
            6 => input.take().map(|(clips, from_rest, subtracts)| {
                Self::Clips(Clips { from_rest, subtracts, ..clips })
            })?,
            _ => return Err(input.garbled()),
        })
    }
}

stored!(
    Playing as (u32, u64, f64, f64, Level, Option<Mask>, Source, Arc<[Guard]>),
    |own| {
        let Self { slot, serial, since, fade_in, weight, mask, source, guards } = own.clone();
        (slot, serial, since, fade_in, weight, mask.map(Mask), source, guards)
    },
    |(slot, serial, since, fade_in, weight, mask, source, guards)| {
        Ok(Self {
            slot,
            serial,
            since,
            fade_in,
            weight,
            mask: mask.map(|mask| mask.0),
            source,
            guards,
        })
    }
);

stored!(
    Stack as (Clock, Arc<[Playing]>, u64),
    |own| (own.clock, own.layers.clone(), own.played),
    |(clock, layers, played)| {
        let is_sound = played < 1 << 40
            && layers.is_sorted_by(|a, b| (a.slot, a.serial) < (b.slot, b.serial))
            && layers.iter().all(|layer| layer.serial <= played);
        is_sound
            .then_some(Self { clock, layers, played })
            .ok_or(corrupt("a body's layers are out of order"))
    }
);

impl Stored for Rig {
    fn write(&self, out: &mut Writer) {
        out.put(&self.skeleton).put(&self.mix).put(&self.path).put(&self.stacks).put(&self.frames);
        out.put(&self.pending.clone().unwrap_or_default());
    }

    fn read(input: &mut Reader) -> Result<Self, Error> {
        let mut rig = Self::new(&input.take()?, input.take()?, input.take()?);
        (rig.stacks, rig.frames) = input.take()?;
        rig.pending = Some(input.take::<Poses>()?).filter(|poses| !poses.is_empty());
        rig.path.check()?;
        rig.all_stacks().try_for_each(|stack| stack.check(&rig.skeleton))?;

        let befores = || [None].into_iter().chain(rig.frames.iter().map(Some));
        let follows =
            |(Frame { start, end, is_cut, bones, .. }, last): (&Frame, Option<&Frame>)| {
                [last.map_or(-MAX_TIME, |last| last.start), *start, *end, MAX_TIME].is_sorted()
                    && (*is_cut
                        || (start < end && last.is_none_or(|last| last.bones.len() == bones.len())))
            };
        let poses = || rig.frames.iter().map(|frame| &frame.bones).chain(&rig.pending);
        let is_sound = poses().all(|poses| [0, rig.skeleton.bones().len()].contains(&poses.len()))
            && rig.frames.iter().zip(befores()).all(follows);
        is_sound.then_some(rig).ok_or(corrupt("a body's poses are unsound"))
    }
}
