//! Random figures for the reference, and the same in the core's terms.

use bladetrace::{Bone, Channel, Clip, Error, Interpolation, Layer, Skeleton};
use glam::{DQuat, DVec3, DVec4};

use crate::random::Random;
use crate::reference::Rigid;
use crate::reference::layers::{self, Between, Content, Figure, Keys, Playback};

/// The body's time at which the shares of blends begin to change.
pub const RESHARED: f64 = 0.25;

/// A small tree of bones under up to four slots of layers. `unit` is the length of a metre.
pub fn figure(random: &mut Random, unit: f64) -> Figure {
    let count = 2 + random.index(5);
    let bone = |index: usize| {
        let parent =
            index.checked_sub(1).map(|last| if random.chance(0.85) { last } else { last / 2 });
        (parent, Rigid::new(random.in_ball(0.4 * unit), random.rotation()))
    };
    let bones: Vec<_> = (0..count).map(bone).collect();
    // Wild clips take blends past half a turn, where the short arc flips.
    let maker = Maker { bones: &bones, unit, degrees: random.pick(&[25.0, 60.0, 60.0, 175.0]) };
    let slots = (0..1 + random.index(4)).map(|_| {
        let mut since = random.pick(&[-1.0, -0.1, 0.05]);
        let layers = (0..1 + random.index(3)).map(|_| {
            let layer = maker.layer(random, since);
            since += random.number(0.01..0.6);
            layer
        });
        layers.collect()
    });
    let slots = slots.collect();
    Figure { bones, is_nlerp: random.chance(0.3), slots }
}

struct Maker<'a> {
    bones: &'a [(Option<usize>, Rigid)],
    unit: f64,
    degrees: f64,
}

impl Maker<'_> {
    fn layer(&self, random: &mut Random, since: f64) -> layers::Layer {
        let level = |random: &mut Random| {
            let any = random.number(0.0..1.0);
            random.pick(&[0.0, 1.0, 1.0, any, any])
        };
        let weight = times(random, 1.0).into_iter().map(|time| (time, level(random))).collect();
        let entries = random.pick(&[0, 0, 1, 2]);
        let mask = (0..entries).map(|_| (random.index(self.bones.len()), level(random))).collect();
        let content = match random.index(10) {
            0 => Content::Nothing,
            1 | 2 => {
                let turn = |random: &mut Random| random.turn(0.0..self.degrees).into();
                Content::Turn(
                    random.index(self.bones.len()),
                    keys(random, Between::Linear, 1.0, turn),
                )
            }
            _ => Content::Clips(self.playback(random, since)),
        };
        let fade_in = random.pick(&[0.0, 1.0, 1.0]) * random.number(0.02..0.5);
        let weight = if random.chance(0.5) { vec![(0.0, 1.0)] } else { weight };
        layers::Layer { since, fade_in, weight, mask, content }
    }

    fn playback(&self, random: &mut Random, since: f64) -> Playback {
        let count = random.pick(&[1, 1, 1, 2, 3]);
        let (first, last) = (random.index(count), random.index(count));
        let clips = (0..count).map(|index| {
            let shares = [first, last].map(|sure| match index == sure || random.chance(0.6) {
                true => random.number(0.05..2.0),
                false => 0.0,
            });
            (self.clip(random), shares)
        });
        Playback {
            clips: clips.collect(),
            reshared: [since.max(RESHARED), since.max(RESHARED) + random.number(0.01..0.4)],
            is_additive: random.chance(0.25),
            clip_start: random.number(-0.1..0.5),
            speed: random.pick(&[1.0, 1.0, 1.0, -1.0, 0.0]) * random.number(0.3..1.8),
            looped: random.chance(0.4),
            fade_out: random.chance(0.3).then(|| random.number(0.02..0.3)),
        }
    }

    fn clip(&self, random: &mut Random) -> layers::Clip {
        let duration = random.number(0.4..1.3);
        let channels = self.bones.iter().map(|&(_, rest)| {
            let mut channel = |chance: f64, value: &dyn Fn(&mut Random) -> DVec4| {
                let between = match random.index(10) {
                    0 => Between::Step,
                    1 | 2 => Between::Cubic,
                    _ => Between::Linear,
                };
                random.chance(chance).then(|| keys(random, between, duration, value))
            };
            [
                channel(0.3, &|random| {
                    (rest.position + random.in_ball(0.2 * self.unit)).extend(0.0)
                }),
                channel(0.85, &|random| (rest.rotation * random.turn(0.0..self.degrees)).into()),
                channel(0.1, &|random| (DVec3::ONE + random.in_ball(0.3)).extend(0.0)),
            ]
        });
        layers::Clip { duration, bones: channels.collect() }
    }
}

/// From one to five times, in order and not too close.
fn times(random: &mut Random, duration: f64) -> Vec<f64> {
    let count = 1 + random.index(5);
    (0..count).map(|key| (key as f64 + random.number(0.0..0.7)) * duration / count as f64).collect()
}

fn keys(
    random: &mut Random,
    between: Between,
    duration: f64,
    value: impl Fn(&mut Random) -> DVec4,
) -> Keys {
    let times = times(random, duration);
    let key = |time| {
        let [a, b, c] = [(); 3].map(|()| value(random));
        (time, [b - a, a, c - a])
    };
    Keys { between, keys: times.into_iter().map(key).collect() }
}

pub fn name(bone: usize) -> String {
    format!("bone {bone}")
}

pub fn skeleton(figure: &Figure) -> Result<Skeleton, Error> {
    let bones = figure.bones.iter().enumerate();
    Skeleton::new(bones.map(|(index, &(parent, rest))| Bone::new(name(index), parent, rest.into())))
}

/// A layer of the reference, for a world in which the body's time 0 is `epoch`.
pub fn layer(own: &layers::Layer, skeleton: &Skeleton, epoch: f64) -> Result<Layer, Error> {
    let layer = match &own.content {
        Content::Nothing => Layer::empty(),
        Content::Turn(bone, Keys { keys, .. }) => {
            let keys =
                keys.iter().map(|(time, key)| (epoch + time, DQuat::from_vec4(key[1]).into()));
            Layer::turning(name(*bone), keys)
        }
        Content::Clips(playback) => {
            let clips = playback.clips.iter().map(|(own, _)| clip(own, skeleton));
            let clips = clips.collect::<Result<Vec<_>, _>>()?;
            let layer =
                Layer::blend(clips.iter().zip(playback.clips.iter().map(|(_, shares)| shares[0])))
                    .additive(playback.is_additive)
                    .clip_start(playback.clip_start)
                    .speed(playback.speed)
                    .looped(playback.looped);
            playback.fade_out.into_iter().fold(layer, Layer::fade_out)
        }
    };
    let layer =
        own.mask.iter().fold(layer, |layer, &(bone, factor)| layer.mask(name(bone), factor));
    let weights = own.weight.iter().map(|&(time, weight)| (epoch + time, weight));
    Ok(layer.at(epoch + own.since).fade_in(own.fade_in).weights(weights))
}

fn clip(own: &layers::Clip, skeleton: &Skeleton) -> Result<Clip, Error> {
    let mut channels = Vec::new();
    for (bone, properties) in own.bones.iter().enumerate() {
        for (property, keys) in properties.iter().enumerate() {
            let Some(Keys { between, keys }) = keys else { continue };
            let (how, used) = match between {
                Between::Step => (Interpolation::Step, 1..2),
                Between::Linear => (Interpolation::Linear, 1..2),
                Between::Cubic => (Interpolation::Cubic, 0..3),
            };
            let times: Vec<_> = keys.iter().map(|key| key.0).collect();
            let values = keys.iter().flat_map(|key| &key.1[used.clone()]);
            channels.push(match property {
                0 => Channel::translation(bone, how, times, values.map(|value| value.truncate())),
                1 => Channel::rotation(bone, how, times, values.map(DVec4::to_array)),
                _ => Channel::scale(bone, how, times, values.map(|value| value.truncate())),
            }?);
        }
    }
    Clip::new(skeleton, own.duration, channels)
}
