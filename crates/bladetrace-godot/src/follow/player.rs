//! What an `AnimationPlayer` blends.
//!
//! It shows only its present clip. The others run on by its rules, but the length of a fade may have been an argument of
//! `play`. So that one number is found from the pose of the bone in which the two clips differ most.

use std::rc::Rc;

use godot::prelude::*;

use super::Voice;
use super::rig::{Looping, Motion, Rig};
use crate::engine::Fault;

/// Godot's `CMP_EPSILON`, which is also a fade's last weight.
const EPSILON: f64 = 1e-5;
/// Two quaternions this close are the same.
const SAME: f32 = 1e-5;

#[derive(Clone)]
struct Playback {
    id: u64,
    name: StringName,
    motion: Rc<Motion>,
    time: f64,
    /// Before the player's `speed_scale`.
    speed: f64,
}

struct Fade {
    playback: Playback,
    /// Its first weight, and how much of that it loses in a second.
    weight: f64,
    rate: f64,
    /// The seconds that it had run before this frame, and after.
    seconds: [f64; 2],
}

impl Fade {
    fn left(&self, seconds: f64) -> f64 {
        (self.weight - self.rate * seconds).max(0.0)
    }
}

/// What the player said when it last posed the skeleton.
struct Reading {
    name: StringName,
    time: f64,
    speed: f64,
    scale: f64,
}

#[derive(Default)]
pub struct Player {
    current: Option<Playback>,
    /// The oldest first.
    fades: Vec<Fade>,
    witness: Option<usize>,
    serial: u64,
    reading: Option<Reading>,
    /// `play` has begun a clip that has not been applied yet; or one that has.
    pub is_asked: bool,
    is_begun: bool,
    /// The clip that came to its end. By the time that the pose is applied, the player may be on the next.
    pub finished: Option<StringName>,
}

impl Player {
    pub fn observe(&mut self, rig: &Rig) {
        self.is_begun |= std::mem::take(&mut self.is_asked);
        self.reading = Some(Reading {
            name: call!(rig.mixer, "get_assigned_animation").try_to_relaxed().unwrap_or_default(),
            time: call!(rig.mixer, "get_current_animation_position").to(),
            speed: call!(rig.mixer, "get_playing_speed").to(),
            scale: call!(rig.mixer, "get_speed_scale").to(),
        });
    }

    /// The blend after the player has run for some seconds.
    pub fn voices(
        &mut self,
        rig: &Rig,
        seconds: f64,
        is_normalized: bool,
    ) -> Result<Vec<Voice>, Fault> {
        let Some(Reading { name, time, speed, scale }) = self.reading.take() else {
            return Ok(Vec::new());
        };
        let mut is_starting = false;
        let (finished, old) = (self.finished.take(), self.current.take());
        let current = match (finished, old) {
            (Some(finished), Some(old)) if finished == old.name => {
                self.fades.clear();
                let own = old.speed * scale;
                let end = (old.time + own * seconds).clamp(0.0, old.motion.clip.duration());
                let has_gone_on = self.is_begun || name != finished;
                Playback { time: if has_gone_on { end } else { time }, ..old }
            }
            (_, old) => {
                let is_begun = std::mem::take(&mut self.is_begun);
                let speed = if scale == 0.0 { 0.0 } else { speed / scale };
                match old {
                    // After a pause, `play` goes on from where it was.
                    Some(old) if old.name == name && (!is_begun || old.time == time) => {
                        Playback { time, speed: if is_begun { 0.0 } else { speed }, ..old }
                    }
                    old => {
                        let start = match speed < 0.0 {
                            true => call!(rig.mixer, "get_section_end_time"),
                            false => call!(rig.mixer, "get_section_start_time"),
                        };
                        is_starting = (time - start.to::<f64>()).abs() < EPSILON;
                        self.fade_out(old);
                        self.serial += 1;
                        Playback { id: self.serial, motion: rig.motion(&name)?, name, time, speed }
                    }
                }
            }
        };
        for Fade { playback, seconds: run, .. } in &mut self.fades {
            *run = [run[1], run[1] + (scale * seconds).abs()];
            let (motion, time) =
                (&playback.motion, playback.time + playback.speed * scale * seconds);
            let (time, heading) = motion.looping.wrap(time, motion.clip.duration());
            (playback.time, playback.speed) = (time, playback.speed * heading);
        }
        self.find_rate(rig, &current, is_normalized);

        let voice = |(own, weight): (&Playback, f64)| Voice {
            id: own.id,
            name: own.name.clone(),
            motion: own.motion.clone(),
            time: own.time,
            speed: own.speed * scale,
            is_looped: own.motion.looping == Looping::Linear,
            is_starting: is_starting && own.id == current.id,
            is_leaving: own.id != current.id,
            choice: None,
            weights: vec![weight; own.motion.is_keyed.len()],
        };
        let voices = self.playbacks(&current).zip(self.weights()).map(voice).collect();
        self.fades.retain(|fade| fade.left(fade.seconds[1]) > EPSILON);
        self.current = Some(current);
        Ok(voices)
    }

    fn fade_out(&mut self, playback: Option<Playback>) {
        let weight = 1.0 - self.fades.iter().map(|fade| fade.left(fade.seconds[1])).sum::<f64>();
        let fade =
            |playback| Fade { playback, weight: weight.max(0.0), rate: 0.0, seconds: [0.0; 2] };
        self.fades.extend(playback.map(fade));
        self.witness = None;
    }

    fn playbacks<'a>(&'a self, current: &'a Playback) -> impl Iterator<Item = &'a Playback> {
        [current].into_iter().chain(self.fades.iter().map(|fade| &fade.playback))
    }

    /// Godot weighs the present clip before it runs the fades on, so the sum is less than 1.
    fn weights(&self) -> impl Iterator<Item = f64> + Clone {
        let rest = 1.0 - self.fades.iter().map(|fade| fade.left(fade.seconds[0])).sum::<f64>();
        let fades = self.fades.iter().map(|fade| fade.left(fade.seconds[1]).max(EPSILON));
        [rest.max(0.0)].into_iter().chain(fades)
    }

    /// Sets the rate of the newest fade to what explains the pose, or drops all fades if there was a cut.
    fn find_rate(&mut self, rig: &Rig, current: &Playback, is_normalized: bool) {
        let Some(newest) = self.fades.len().checked_sub(1) else { return };
        let Fade { weight, rate, seconds: [before, after], .. } = self.fades[newest];
        let turn = |own: &Playback, bone: usize| {
            let track = own.motion.turns[bone]?;
            Some(call!(own.motion.animation, "rotation_track_interpolate", track, own.time).to())
        };
        let gap = |bone: usize| {
            Some((bone, apart(turn(current, bone)?, turn(&self.fades[newest].playback, bone)?)))
        };
        let widest =
            || (0..current.motion.turns.len()).filter_map(gap).max_by(|a, b| a.1.total_cmp(&b.1));
        self.witness =
            self.witness.and_then(gap).filter(|own| own.1 > 0.1).or_else(widest).map(|own| own.0);
        let Some(bone) = self.witness else { return self.fades.clear() };

        let [x, y, z, w] =
            rig.skeleton().bones()[bone].rest().rotation.to_array().map(|x| x as f32);
        let change = |turn: Quaternion| (Quaternion::new(-x, -y, -z, w) * turn).normalized();
        let seen = change(call!(rig.node(), "get_bone_pose_rotation", bone as i32).to());
        let changes =
            Vec::from_iter(self.playbacks(current).map(|own| turn(own, bone).map(change)));
        let mut error = |rate: f64| {
            self.fades[newest].rate = rate;
            let parts =
                changes.iter().zip(self.weights()).filter_map(|(own, w)| Some(((*own)?, w)));
            let total = if is_normalized { parts.clone().map(|own| own.1).sum() } else { 1.0 };
            let add = |sum: Quaternion, (own, weight): (Quaternion, f64)| {
                sum * Quaternion::IDENTITY.slerp(own, (weight / total) as f32)
            };
            apart(parts.fold(Quaternion::IDENTITY, add), seen)
        };
        if error(rate) < SAME {
            return;
        }
        let fastest = weight / if before > 0.0 { before } else { after.max(EPSILON) };
        let rate = least(&mut error, fastest);
        let off = error(rate);
        if before == 0.0 && changes[0].is_some_and(|alone| apart(alone, seen) + SAME < off) {
            self.fades.clear();
        }
    }
}

fn apart(a: Quaternion, b: Quaternion) -> f32 {
    (a - b).length().min((a + b).length())
}

/// Where a function is least, from 0 to `most`. Among equals, the first wins.
fn least(function: &mut impl FnMut(f64) -> f32, most: f64) -> f64 {
    const PARTS: u32 = 6;
    let (mut low, mut high, mut best) = (0.0, most, 0.0);
    for _ in 0..13 {
        let step = (high - low) / f64::from(PARTS);
        let tried = (0..=PARTS).map(|part| low + step * f64::from(part)).map(|x| (x, function(x)));
        best = tried.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(best, |own| own.0);
        (low, high) = ((best - step).max(0.0), (best + step).min(most));
    }
    best
}
