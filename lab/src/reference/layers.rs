//! Skeletons, clips and layers, from their definitions in `docs/internals/rules.md`.

use glam::{DAffine3, DQuat, DVec3, DVec4};

use super::Rigid;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Between {
    Step,
    Linear,
    Cubic,
}

/// Each key has a time, a tangent in, a value and a tangent out. A vector leaves `w` unused.
#[derive(Clone, Debug)]
pub struct Keys {
    pub between: Between,
    pub keys: Vec<(f64, [DVec4; 3])>,
}

impl Keys {
    fn at(&self, time: f64, line: impl Fn(DVec4, DVec4, f64) -> DVec4) -> DVec4 {
        let Some(pair) = self.keys.windows(2).find(|pair| (pair[0].0..pair[1].0).contains(&time))
        else {
            return self.keys[if time < self.keys[0].0 { 0 } else { self.keys.len() - 1 }].1[1];
        };
        let ((start, [_, from, leaving]), (end, [arriving, to, _])) = (pair[0], pair[1]);
        let (t, span) = ((time - start) / (end - start), end - start);
        let (square, cube) = (t * t, t * t * t);
        match self.between {
            Between::Step => from,
            Between::Linear => line(from, to, t),
            Between::Cubic => {
                (2.0 * cube - 3.0 * square + 1.0) * from
                    + span * (cube - 2.0 * square + t) * leaving
                    + (3.0 * square - 2.0 * cube) * to
                    + span * (cube - square) * arriving
            }
        }
    }

    fn vector(&self, time: f64) -> DVec3 {
        self.at(time, DVec4::lerp).truncate()
    }

    fn rotation(&self, time: f64) -> DQuat {
        let line = |a, b, t| slerp(DQuat::from_vec4(a), DQuat::from_vec4(b), t).into();
        DQuat::from_vec4(self.at(time, line)).normalize()
    }
}

fn slerp(from: DQuat, to: DQuat, t: f64) -> DQuat {
    from * DQuat::from_scaled_axis(t * super::path::short(from.inverse() * to))
}

#[derive(Clone, Debug)]
pub struct Clip {
    pub duration: f64,
    /// For each bone: its translation, rotation and scale.
    pub bones: Vec<[Option<Keys>; 3]>,
}

impl Clip {
    fn at(&self, bone: usize, rest: Rigid, time: f64) -> Rigid {
        let [position, rotation, scale] = self.bones[bone].each_ref().map(Option::as_ref);
        Rigid {
            position: position.map_or(rest.position, |keys| keys.vector(time)),
            rotation: rotation.map_or(rest.rotation, |keys| keys.rotation(time)),
            scale: scale.map_or(rest.scale, |keys| keys.vector(time)),
        }
    }
}

/// Linear between its keys, and held outside them.
pub fn ramp(keys: &[(f64, f64)], time: f64) -> f64 {
    let rises = keys.windows(2).map(|pair| {
        (pair[1].1 - pair[0].1) * ((time - pair[0].0) / (pair[1].0 - pair[0].0)).clamp(0.0, 1.0)
    });
    keys[0].1 + rises.sum::<f64>()
}

#[derive(Clone, Debug)]
pub enum Content {
    Nothing,
    Turn(usize, Keys),
    Clips(Playback),
}

#[derive(Clone, Debug)]
pub struct Playback {
    /// Each with its share at first, and the one that it is ramped to.
    pub clips: Vec<(Clip, [f64; 2])>,
    /// When the shares are ramped.
    pub reshared: [f64; 2],
    pub is_additive: bool,
    pub clip_start: f64,
    pub speed: f64,
    pub looped: bool,
    pub fade_out: Option<f64>,
}

impl Playback {
    /// The part of a lap that has been played, before it is wrapped or held.
    fn laps(&self, since: f64, time: f64) -> f64 {
        let lap = |when: usize| {
            let total: f64 = self.clips.iter().map(|(_, shares)| shares[when]).sum();
            self.clips
                .iter()
                .map(|(clip, shares)| clip.duration * shares[when] / total)
                .sum::<f64>()
        };
        let turn = self.reshared[0];
        let seconds = [time.min(turn) - since, (time - turn).max(0.0)];
        self.clip_start / self.clips[0].0.duration
            + self.speed * (seconds[0] / lap(0) + seconds[1] / lap(1))
    }
}

#[derive(Clone, Debug)]
pub struct Layer {
    pub since: f64,
    pub fade_in: f64,
    pub weight: Vec<(f64, f64)>,
    pub mask: Vec<(usize, f64)>,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub struct Figure {
    /// Each with its parent.
    pub bones: Vec<(Option<usize>, Rigid)>,
    pub is_nlerp: bool,
    pub slots: Vec<Vec<Layer>>,
}

const NO_CHANGE: Rigid =
    Rigid { position: DVec3::ZERO, rotation: DQuat::IDENTITY, scale: DVec3::ZERO };

impl Figure {
    /// A bone in the body's space, at a time on the body's clock.
    pub fn bone(&self, bone: usize, time: f64) -> DAffine3 {
        let (parent, mut joint) = self.bones[bone];
        for slot in &self.slots {
            let below = joint;
            for layer in slot.iter().filter(|layer| layer.since <= time) {
                let fade = ((time - layer.since) / layer.fade_in).min(1.0);
                joint = self.mix(joint, self.apply(layer, bone, below, time), fade);
            }
        }
        parent.map_or(DAffine3::IDENTITY, |parent| self.bone(parent, time)) * joint.matrix()
    }

    fn apply(&self, layer: &Layer, bone: usize, below: Rigid, time: f64) -> Rigid {
        let mut lineage = std::iter::successors(Some(bone), |&bone| self.bones[bone].0);
        let entry = lineage.find_map(|up| layer.mask.iter().rfind(|entry| entry.0 == up));
        let factor = entry.map_or(f64::from(layer.mask.is_empty()), |entry| entry.1);
        let mut weight = factor * ramp(&layer.weight, time);
        let playback = match &layer.content {
            Content::Clips(playback) => playback,
            Content::Turn(turned, keys) if *turned == bone => {
                let turn = Rigid { rotation: keys.rotation(time), ..NO_CHANGE };
                let rotation = self.mix(NO_CHANGE, turn, weight).rotation * below.rotation;
                return Rigid { rotation, ..below };
            }
            _ => return below,
        };
        let laps = playback.laps(layer.since, time);
        if let Some(fade) = playback.fade_out.filter(|_| !playback.looped) {
            let to_go = if playback.speed < 0.0 { laps } else { 1.0 - laps };
            weight *= (to_go * playback.clips[0].0.duration / fade).clamp(0.0, 1.0);
        }
        let phase = if playback.looped { laps - laps.floor() } else { laps.clamp(0.0, 1.0) };
        let (mut own, mut total, rest) = (NO_CHANGE, 0.0, self.bones[bone].1);
        for (clip, [before, after]) in &playback.clips {
            let [start, end] = playback.reshared;
            let share = ramp(&[(start, *before), (end, *after)], time);
            let (mut pose, first) =
                (clip.at(bone, rest, phase * clip.duration), clip.at(bone, rest, 0.0));
            if playback.is_additive {
                pose = Rigid {
                    position: pose.position - first.position,
                    rotation: first.rotation.inverse() * pose.rotation,
                    scale: pose.scale - first.scale,
                };
            }
            total += share;
            own = if share > 0.0 { self.mix(own, pose, share / total) } else { own };
        }
        if !playback.is_additive {
            return self.mix(below, own, weight);
        }
        let change = self.mix(NO_CHANGE, own, weight);
        Rigid {
            position: below.position + change.position,
            rotation: below.rotation * change.rotation,
            scale: below.scale + change.scale,
        }
    }

    fn mix(&self, from: Rigid, to: Rigid, share: f64) -> Rigid {
        Rigid {
            position: from.position.lerp(to.position, share),
            rotation: match self.is_nlerp {
                true => from.rotation.lerp(to.rotation, share),
                false => slerp(from.rotation, to.rotation, share),
            },
            scale: from.scale.lerp(to.scale, share),
        }
    }
}
