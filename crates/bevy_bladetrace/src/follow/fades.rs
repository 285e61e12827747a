//! The weights that `AnimationTransitions` is going to give. Bevy shows them only by reflection.

use bevy::animation::transition::AnimationTransition;
use bevy::prelude::*;
use bevy::reflect::GetPath;

use crate::FaultCause;

/// Overlapping fades multiply, so their weights are curves, which get this many keys.
const KEYS: u8 = 64;

/// A clip that fades out, at the frame's start.
pub(super) struct Fade {
    pub node: AnimationNodeIndex,
    /// How long it has yet to go, and the weight that it loses in a second.
    pub seconds: f64,
    rate: f64,
    original: AnimationTransition,
}

/// The oldest first.
pub(super) fn read(transitions: &AnimationTransitions) -> Result<Vec<Fade>, FaultCause> {
    let fade = |own: &AnimationTransition| {
        let rate = f64::from(*own.path::<f32>("weight_decline_per_sec")?);
        let seconds = f64::from(*own.path::<f32>("current_weight")?) / rate;
        Ok(Fade { node: *own.path("animation")?, seconds, rate, original: *own })
    };
    transitions.path::<Vec<AnimationTransition>>("transitions")?.iter().map(fade).collect()
}

impl Fade {
    /// Sets it to where it is some seconds after the frame's start. With a `place`, it is put back there in the list.
    pub(super) fn set(
        &self,
        transitions: &mut AnimationTransitions,
        seconds: f64,
        place: Option<usize>,
    ) -> Result<(), FaultCause> {
        let list = transitions.path_mut::<Vec<AnimationTransition>>("transitions")?;
        if let Some(place) = place {
            list.insert(place.min(list.len()), self.original);
        }
        for own in list {
            if *own.path::<AnimationNodeIndex>("animation")? == self.node {
                *own.path_mut::<f32>("current_weight")? = self.weight(seconds) as f32;
            }
        }
        Ok(())
    }

    fn weight(&self, seconds: f64) -> f64 {
        (self.seconds - seconds).max(0.0) * self.rate
    }
}

/// Keys for the weight of a clip that fades out, or else of the main one, by the seconds from the frame's start.
pub(super) fn weights(
    fades: &[Fade],
    node: AnimationNodeIndex,
) -> impl Iterator<Item = (f64, f64)> {
    let own = fades.iter().find(|fade| fade.node == node);
    let later = fades.iter().rev().take_while(move |fade| fade.node != node);
    let end = own.map_or(fades.iter().map(|f| f.seconds).fold(0.0, f64::max), |own| own.seconds);
    let steps = if fades.len() > 1 { KEYS } else { 1 };
    let mut times: Vec<_> = (0..=steps).map(|i| end * f64::from(i) / f64::from(steps)).collect();
    times.extend(later.clone().map(|fade| fade.seconds).filter(|&time| time < end));
    times.sort_by(f64::total_cmp);
    times.into_iter().map(move |time| {
        let room: f64 = later.clone().map(|fade| 1.0 - fade.weight(time)).product();
        (time, room.max(0.0) * own.map_or(1.0, |own| own.weight(time)))
    })
}
