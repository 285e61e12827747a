//! The clock of a baked character.

use std::time::Duration;

use bevy::prelude::*;
use bladetrace::{Baked, Layer, Swing};

use crate::FaultCause;
use crate::follow::character::Playback;

/// The most clips that fade out at once. One more cuts the oldest off.
const MOST_LEAVING: usize = 16;

/// Plays the clips of a [`BakedCharacter`](super::BakedCharacter), with the file's windows, notifies and root motion.
///
/// It derefs to its main clip. Until it is given one, the character stands harmless in the file's first pose.
/// What an observer of the plugin's events does to it counts from that event's instant.
#[derive(Component, Reflect, Clone, Debug, Deref, DerefMut)]
#[reflect(Component, Default)]
pub struct BakedPlayer {
    /// Rules for the windows of clips that start from now on. Those that it sets overrule the file's. Its times are not used.
    #[reflect(ignore)]
    pub rules: Option<Swing>,
    /// Whether a clip that travels moves the entity's `Transform`, on top of your own moves. It does by default.
    pub root_motion: bool,
    #[deref]
    main: BakedLayer,
    /// Below the main clip, the oldest first.
    leaving: Vec<BakedLayer>,
    overlays: Vec<BakedLayer>,
    serial: u64,
}

/// One clip of a [`BakedPlayer`].
#[derive(Reflect, Clone, Debug)]
pub struct BakedLayer {
    /// Clip seconds per second. Zero freezes; less plays backwards.
    pub speed: f64,
    /// Whether the clip repeats.
    pub looped: bool,
    /// How far the clip has played, in its own seconds. Set it to seek.
    pub clip_time: f64,
    /// How much it counts against what is below it, from 0 to 1. A change is ramped through the frame.
    pub weight: f64,
    /// It moves only the bone of this name, and those below that.
    pub mask: Option<String>,
    /// Whether its change since its first pose is added to what is below it: a flinch.
    pub additive: bool,
    clip: Option<String>,
    serial: u64,
    /// The seconds over which it fades in, and those since it began.
    fade: f64,
    age: f64,
    is_stopped: bool,
    is_finished: bool,
    #[reflect(ignore)]
    last: Option<Pass>,
}

/// How a layer last played.
#[derive(Clone, Debug, Default)]
struct Pass {
    /// Its clip's place in the file.
    index: usize,
    duration: f64,
    from: f64,
    speed: f64,
    seconds: f64,
    /// The clip time that it was left at, by which a seek is told.
    time: f64,
    is_first: bool,
    is_last: bool,
    /// Its mask and whether it is additive, and whether either is new.
    blend: (Option<String>, bool),
    is_altered: bool,
    rules: Option<Swing>,
}

impl Default for BakedPlayer {
    fn default() -> Self {
        let (main, (leaving, overlays)) = (BakedLayer::new(None, 0, 0.0), default());
        Self { rules: None, root_motion: true, main, leaving, overlays, serial: 0 }
    }
}

impl BakedPlayer {
    /// Plays a clip once from its beginning, at its own speed. It ends the attack under way.
    pub fn start(&mut self, clip: impl Into<String>) -> &mut Self {
        self.fade_to(clip, Duration::ZERO)
    }

    /// As [`Self::start`], with a cross-fade. The old clip plays on as it fades, but hits no more.
    pub fn fade_to(&mut self, clip: impl Into<String>, fade: Duration) -> &mut Self {
        self.serial += 1;
        let new = BakedLayer::new(Some(clip.into()), self.serial, fade.as_secs_f64());
        self.leaving.push(std::mem::replace(&mut self.main, new));
        if self.leaving.len() > MOST_LEAVING {
            self.leaving.remove(0);
            self.leaving[0].fade = 0.0;
        }
        self
    }

    /// A clip that plays over the main one and the earlier overlays, such as an attack over a run. It is started if
    /// it is not playing, and holds its last pose until it is [stopped](Self::stop_overlay).
    pub fn overlay(&mut self, clip: &str) -> &mut BakedLayer {
        let place =
            self.overlays.iter().position(|own| own.clip() == Some(clip) && !own.is_stopped);
        self.serial += 1;
        match place {
            Some(place) => &mut self.overlays[place],
            None => self.overlays.push_mut(BakedLayer::new(Some(clip.into()), self.serial, 0.0)),
        }
    }

    /// Ends an overlay at once.
    pub fn stop_overlay(&mut self, clip: &str) -> &mut Self {
        self.overlays
            .iter_mut()
            .filter(|own| own.clip() == Some(clip))
            .for_each(|own| own.is_stopped = true);
        self
    }

    /// From the bottom up.
    fn layers(&self) -> impl Iterator<Item = &BakedLayer> {
        self.leaving.iter().chain([&self.main]).chain(&self.overlays)
    }

    /// Plays on for some seconds. It drops a clip that is not in the file.
    pub(crate) fn advance(
        &mut self,
        file: &Baked,
        seconds: f64,
        mut report: impl FnMut(FaultCause),
    ) {
        let Self { leaving, main, overlays, rules, .. } = self;
        let is_in = |own: &BakedLayer| own.age >= own.fade;
        leaving.drain(
            ..if is_in(main) {
                leaving.len()
            } else {
                leaving.iter().rposition(is_in).unwrap_or(0)
            },
        );
        overlays.retain(|own| own.last.as_ref().map_or(!own.is_stopped, |last| !last.is_last));
        for own in leaving.iter_mut().chain([main]).chain(&mut *overlays) {
            let is_it =
                |index: &usize| file.clips().get(*index).map(|clip| clip.name()) == own.clip();
            let known =
                own.last.iter().map(|last| last.index).chain(0..file.clips().len()).find(is_it);
            if let Some(name) = own.clip.take_if(|_| known.is_none()) {
                report(FaultCause::NoSuchClip(name));
            }
            own.advance(file, known, seconds, rules);
        }
        overlays.retain(|own| own.clip.is_some());
    }

    /// Takes back the end of that, but for what has been started or sought since.
    pub(crate) fn take_back(&mut self, seconds: f64) {
        for own in self.leaving.iter_mut().chain([&mut self.main]).chain(&mut self.overlays) {
            let Some(last) = &own.last else { continue };
            own.age -= seconds;
            if last.time == own.clip_time {
                own.reach(last.time - last.speed * seconds);
            }
        }
    }

    /// Lists what it has just played, and says whether that needs other layers than before.
    pub(crate) fn read(&self, clips: &mut Vec<Playback>) -> bool {
        let mut is_altered = false;
        for (place, own) in self.layers().enumerate() {
            let Some(last) = &own.last else { continue };
            let fading_in = |own: &BakedLayer| own.fade - (own.age - last.seconds);
            let weight = |time: f64| {
                own.weight
                    * if time < fading_in(own) {
                        1.0 - (fading_in(own) - time) / own.fade
                    } else {
                        1.0
                    }
            };
            let above = self.layers().take(self.leaving.len() + 1).skip(place + 1);
            let keys = match above.map(fading_in).reduce(f64::min).map(|time| time.max(0.0)) {
                _ if own.is_stopped => vec![(0.0, 0.0)],
                // It is gone once a clip above it has faded in.
                Some(end) => {
                    let times = [0.0, fading_in(own).clamp(0.0, end), end];
                    times.map(|time| (time, weight(time))).into_iter().chain([(end, 0.0)]).collect()
                }
                None if fading_in(own) > 0.0 => {
                    vec![(0.0, weight(0.0)), (fading_in(own), own.weight)]
                }
                None => Vec::from_iter(last.is_first.then_some((0.0, own.weight))),
            };
            is_altered |= last.is_altered;
            clips.push(Playback {
                id: own.serial,
                place,
                time: own.clip_time,
                from: (last.speed != 0.0).then_some(last.from),
                speed: last.speed,
                looped: own.looped,
                weight: own.weight,
                keys,
                is_restarted: last.is_first,
                is_leaving: place < self.leaving.len() || own.is_stopped || own.clip.is_none(),
                rank: 0.0,
                stays: true,
            });
        }
        is_altered
    }

    /// The layer at a place, its rules, and whether it has root motion.
    pub(crate) fn layer(&self, place: usize, file: &Baked) -> Option<(Layer, Swing, bool)> {
        let own = self.layers().nth(place)?;
        let last = own.last.as_ref()?;
        let clip = file.clips().get(last.index)?;
        let layer = file.layer(clip.name()).ok()?.additive(own.additive);
        let layer = own.mask.iter().fold(layer, |layer, bone| layer.mask(bone, 1.0));
        let rules = last.rules.as_ref().unwrap_or(clip.rules()).clone();
        Some((layer, rules, clip.animation().root_motion(0.0).is_some()))
    }
}

impl BakedLayer {
    fn new(clip: Option<String>, serial: u64, fade: f64) -> Self {
        let (looped, clip_time, mask, additive, age, is_stopped, is_finished, last) = default();
        Self {
            speed: 1.0,
            looped,
            clip_time,
            weight: 1.0,
            mask,
            additive,
            clip,
            serial,
            fade,
            age,
            is_stopped,
            is_finished,
            last,
        }
    }

    /// The name of its clip.
    pub fn clip(&self) -> Option<&str> {
        self.clip.as_deref()
    }

    /// Whether a clip that does not loop has reached its end.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    fn advance(&mut self, file: &Baked, known: Option<usize>, seconds: f64, rules: &Option<Swing>) {
        let Some(clip) = file.clips().get(known.unwrap_or(0)) else { return };
        let (duration, is_first) = (clip.duration(), self.last.is_none());
        let from = if self.looped { self.clip_time } else { self.clip_time.clamp(0.0, duration) };
        let is_still = known.is_none() || self.is_over(duration);
        let last = self.last.get_or_insert_with(|| Pass { rules: rules.clone(), ..default() });
        last.is_altered = is_first || (&last.blend.0, last.blend.1) != (&self.mask, self.additive);
        if last.is_altered {
            last.blend = (self.mask.clone(), self.additive);
        }
        (last.index, last.duration, last.from, last.seconds) =
            (known.unwrap_or(0), duration, from, seconds);
        (last.speed, last.is_first, last.is_last) =
            (if is_still { 0.0 } else { self.speed }, is_first, self.is_stopped);
        let time = from + last.speed * seconds;
        self.age += seconds;
        self.reach(time);
    }

    fn reach(&mut self, time: f64) {
        let duration = self.last.as_ref().map_or(0.0, |last| last.duration);
        self.clip_time =
            if self.looped && duration > 0.0 { time.rem_euclid(duration) } else { time };
        self.is_finished = self.clip.is_none() || self.is_over(duration);
        self.last.iter_mut().for_each(|last| last.time = self.clip_time);
    }

    fn is_over(&self, end: f64) -> bool {
        let is_past = (self.speed > 0.0 && self.clip_time >= end)
            || (self.speed < 0.0 && self.clip_time <= 0.0);
        is_past && !(self.looped && end > 0.0)
    }
}
