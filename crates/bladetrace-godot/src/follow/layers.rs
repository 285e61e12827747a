//! Reports voices to the core's follower.
//!
//! A layer has one weight, and a voice has one for each bone. So a voice is split into parts, as its bones' weights come to differ.

use bladetrace::{Follower, Layer, Report, Role, Skeleton, World};
use godot::prelude::*;

use super::Voice;
use super::windows::{self, Mounted, Window};
use crate::engine::Fault;
use crate::nodes::window::{BladetraceWindow, WindowKind};

/// A weapon's windows go with the weight of its bone, or of one so few above it: a filter often ends at the hand.
const REACH: usize = 3;
/// A layer has windows only for the bones that its mask lets it move. This is too little to be seen.
const TRACE: f64 = 1e-9;

struct Part {
    id: u64,
    bones: Vec<usize>,
    layer: Option<Layer>,
    /// At the frame's start and at its end.
    weights: [(f64, f64); 2],
}

struct Followed {
    voice: Voice,
    /// By bone, at the frame's start.
    from: Vec<f64>,
    parts: Vec<Part>,
    windows: Vec<Window>,
    /// It is the one of its choice whose hit windows count.
    swings: bool,
    /// The mixer has dropped it, and its weights go to 0 in this frame.
    is_gone: bool,
}

/// What a body has for windows to act on.
#[derive(Default)]
pub struct Armament {
    pub colliders: Vec<Mounted>,
    pub windows: Vec<Gd<BladetraceWindow>>,
}

pub struct Layers {
    pub follower: Follower,
    followed: Vec<Followed>,
    serial: u64,
    armament: Armament,
}

impl Layers {
    pub fn new(follower: Follower) -> Self {
        Self { follower, followed: Vec::new(), serial: 0, armament: Armament::default() }
    }

    pub fn armament(&self) -> &Armament {
        &self.armament
    }

    /// Swings that are under way go on, if they still have their window.
    pub fn arm(&mut self, armament: Armament) -> Result<(), Fault> {
        self.armament = armament;
        self.followed.iter_mut().flat_map(|own| &mut own.parts).for_each(|part| part.layer = None);
        for Followed { voice, windows, .. } in &mut self.followed {
            *windows = windows::of(&voice.name, &voice.motion.animation, &self.armament.windows)?;
        }
        Ok(())
    }

    /// In a hit-stop, the body's seconds are not the step's, so the follower times the weights itself.
    pub fn report(
        &mut self,
        world: &mut World,
        end: f64,
        voices: &[Voice],
        is_held: bool,
    ) -> Result<(), Fault> {
        let seconds = end - world.time();
        let taken = self.take(voices, seconds);
        self.cut();
        self.choose();
        for own in &mut self.followed {
            own.split(&mut self.serial, &self.armament);
            for index in 0..own.parts.len() {
                if own.parts[index].layer.is_none() {
                    own.parts[index].layer = Some(own.layer(index, &self.armament)?);
                }
                let part = &mut own.parts[index];
                part.weights =
                    [(0.0, own.from[part.bones[0]]), (seconds, own.voice.weights[part.bones[0]])];
            }
        }
        let mut reports = Vec::new();
        for Followed { voice, parts, swings, .. } in &self.followed {
            for Part { id, layer, weights, .. } in parts {
                let Some(layer) = layer.as_ref().filter(|_| weights.iter().any(|key| key.1 != 0.0))
                else {
                    continue;
                };
                let report =
                    Report::new(*id, layer, voice.time).looped(voice.is_looped).leaving(!swings);
                let report =
                    if is_held { report.weight(weights[1].1) } else { report.weights(weights) };
                reports.push(match voice.is_starting {
                    true => report.speed(0.0).from(voice.time).restarted(true),
                    false => report.speed(voice.speed),
                });
            }
        }
        self.follower.report(world, end, &reports)?;
        taken
    }

    /// Takes a frame's voices. Those that it lacks stay for one more, in their places.
    fn take(&mut self, voices: &[Voice], seconds: f64) -> Result<(), Fault> {
        let mut outcome = Ok(());
        self.followed.retain(|own| !own.is_gone);
        self.followed.iter_mut().for_each(|own| own.is_gone = true);
        let mut next = 0;
        for voice in voices {
            let known =
                self.followed.iter().position(|own| own.voice.id == voice.id && own.is_gone);
            let place = match known {
                Some(place) if place >= next => place,
                Some(place) => {
                    self.followed[place..next].rotate_left(1);
                    next - 1
                }
                None => {
                    let windows =
                        windows::of(&voice.name, &voice.motion.animation, &self.armament.windows);
                    let windows = windows.unwrap_or_else(|fault| {
                        outcome = Err(format!("in \"{}\", {fault}", voice.name).into());
                        Vec::new()
                    });
                    self.serial += 1;
                    self.followed.insert(next, Followed::new(voice, self.serial, windows));
                    next
                }
            };
            let own = &mut self.followed[place];
            own.from = std::mem::replace(&mut own.voice, voice.clone()).weights;
            (own.is_gone, next) = (false, place + 1);
        }
        for Followed { voice, from, .. } in self.followed.iter_mut().filter(|own| own.is_gone) {
            *from = std::mem::replace(&mut voice.weights, vec![0.0; from.len()]);
            let time = voice.time + voice.speed * seconds;
            voice.time = voice.motion.looping.wrap(time, voice.motion.clip.duration()).0;
            voice.is_starting = false;
        }
        outcome
    }

    /// A bone on which a whole clip comes or goes at once has jumped, and nothing is swept between.
    fn cut(&mut self) {
        for bone in 0..self.followed.first().map_or(0, |own| own.from.len()) {
            if self
                .followed
                .iter()
                .any(|own| (own.voice.weights[bone] - own.from[bone]).abs() > 0.999)
            {
                self.followed.iter_mut().for_each(|own| own.from[bone] = own.voice.weights[bone]);
            }
        }
    }

    /// Of the attacks in one blend, the heaviest swings, and keeps that until it starts anew. So there is one hit.
    fn choose(&mut self) {
        let rank = |own: &Followed| {
            let is_attack = own.windows.iter().any(|window| window.kind == WindowKind::Hit);
            let weight = own.voice.weights.iter().copied().fold(0.0, f64::max);
            let is_swinging = own.swings && !own.voice.is_starting && !own.is_gone;
            (is_attack && !own.voice.is_leaving, is_swinging, weight, own.voice.id)
        };
        let is_outranked = |own: &Followed| {
            let mut rivals =
                self.followed.iter().filter(|other| other.voice.choice == own.voice.choice);
            own.voice.choice.is_some() && rank(own).0 && rivals.any(|other| rank(other) > rank(own))
        };
        let swings = Vec::from_iter(
            self.followed.iter().map(|own| !own.voice.is_leaving && !is_outranked(own)),
        );
        self.followed.iter_mut().zip(swings).for_each(|(own, swings)| own.swings = swings);
    }
}

impl Followed {
    fn new(voice: &Voice, id: u64, windows: Vec<Window>) -> Self {
        let count = voice.weights.len();
        let bones = (0..count).filter(|&bone| voice.motion.is_keyed[bone]).collect();
        Self {
            voice: Voice { weights: vec![0.0; count], ..voice.clone() },
            from: Vec::new(),
            parts: vec![Part { id, bones, layer: None, weights: Default::default() }],
            windows,
            swings: false,
            is_gone: false,
        }
    }

    fn skeleton(&self) -> &Skeleton {
        self.voice.motion.clip.skeleton()
    }

    /// The keyed bone whose weight counts for a collider's windows.
    fn carrier(&self, collider: &Mounted) -> Option<usize> {
        let lineage = std::iter::successors(Some(collider.bone), |&bone| {
            self.skeleton().bones()[bone].parent()
        });
        let mut keyed = lineage.filter(|&bone| self.voice.motion.is_keyed[bone]).take(REACH);
        keyed.clone().find(|&bone| self.voice.weights[bone] != 0.0).or_else(|| keyed.next())
    }

    fn colliders<'a>(
        &'a self,
        window: &'a Window,
        armament: &'a Armament,
    ) -> impl Iterator<Item = &'a Mounted> {
        let bones = self.skeleton().bones();
        armament
            .colliders
            .iter()
            .filter(|own| window.is_for(own.role, &own.name, bones[own.bone].name()))
    }

    /// Splits the parts whose bones no longer weigh alike. A weapon's bone stays in its part, so that its swing goes on.
    fn split(&mut self, serial: &mut u64, armament: &Armament) {
        let mut index = 0;
        while let Some(part) = self.parts.get(index) {
            let weights = |bone: usize| (self.from[bone], self.voice.weights[bone]);
            if part.bones.iter().any(|&bone| weights(bone) != weights(part.bones[0])) {
                let armed = self.windows.iter().flat_map(|window| self.colliders(window, armament));
                let carriers = Vec::from_iter(
                    armed
                        .filter(|own| own.role == Role::Weapon)
                        .filter_map(|own| self.carrier(own)),
                );
                let weighty = part.bones.iter().copied().find(|&bone| weights(bone).1 != 0.0);
                let lead = carriers
                    .into_iter()
                    .find(|bone| part.bones.contains(bone))
                    .or(weighty)
                    .unwrap_or(part.bones[0]);
                let (kept, bones) =
                    part.bones.iter().partition(|&&bone| weights(bone) == weights(lead));
                *serial += 1;
                (self.parts[index].bones, self.parts[index].layer) = (kept, None);
                self.parts.push(Part {
                    id: *serial,
                    bones,
                    layer: None,
                    weights: Default::default(),
                });
            }
            index += 1;
        }
    }

    /// The first part has the notifies, and the windows that no bone decides.
    fn layer(&self, index: usize, armament: &Armament) -> Result<Layer, Fault> {
        let (mut clip, bones) = (self.voice.motion.clip.clone(), &self.parts[index].bones);
        for window in self.windows.iter().filter(|own| index == 0 && own.kind == WindowKind::Notify)
        {
            clip = clip.notify_span(&window.name.to_string(), window.times())?;
        }
        let mut layer = Layer::new(&clip).additive_from_rest();
        let is_here =
            |own: &&Mounted| self.carrier(own).map_or(index == 0, |bone| bones.contains(&bone));
        for window in &self.windows {
            let mut colliders = self.colliders(window, armament);
            if window.kind != WindowKind::Hit {
                let guards = colliders.filter(|own| {
                    if own.role == Role::Hurtbox { index == 0 } else { is_here(own) }
                });
                layer = guards.fold(layer, |layer, own| layer.window(own.id, window.swing.clone()));
            } else if let Some(first) = colliders.next().filter(is_here) {
                layer =
                    layer.window(first.id, window.swing.clone().parts(colliders.map(|own| own.id)));
            }
        }
        if self.parts.len() > 1 {
            let mut factors = vec![0.0; self.voice.weights.len()];
            let windowed = self.windows.iter().flat_map(|window| self.colliders(window, armament));
            windowed.for_each(|own| factors[own.bone] = TRACE);
            bones.iter().for_each(|&bone| factors[bone] = 1.0);
            for (bone, factor) in self.skeleton().bones().iter().zip(factors) {
                layer = layer.mask(bone.name(), factor);
            }
        }
        Ok(layer)
    }
}
