//! Second views of colliders, which one take alone shows: as a lagged attacker saw them, or on the
//! scene's own motion beside a method's.

use std::cell::RefCell;
use std::collections::BTreeMap;

use bladetrace::ColliderId;

use super::Set;
use super::playthrough::{Playthrough, Stint};
use super::things::{Cast, moves};
use crate::view::{Ink, Sampler, Steps, Thing};

/// A collider, whether it is of another replay, and the swing that sees it.
type Key = (ColliderId, bool, Option<usize>);

pub struct Doubles<'a> {
    set: &'a Set<'a>,
    /// That of the film.
    play: &'a Playthrough<'a>,
    cast: &'a Cast,
    originals: &'a [Thing],
    sampler: Sampler<'a>,
    things: RefCell<Vec<Thing>>,
    numbers: RefCell<BTreeMap<Key, usize>>,
}

impl<'a> Doubles<'a> {
    pub fn new(
        set: &'a Set,
        play: &'a Playthrough,
        (cast, originals): (&'a Cast, &'a [Thing]),
        sampler: Sampler<'a>,
    ) -> Self {
        let (things, numbers) = Default::default();
        Self { set, play, cast, originals, sampler, things, numbers }
    }

    /// The thing that shows a collider of a replay as a swing met it. It is made if there is none.
    pub fn number(&self, play: &Playthrough, id: ColliderId, seen_by: Option<&Stint>) -> usize {
        let key = (id, !std::ptr::eq(play, self.play), seen_by.map(|stint| stint.index));
        *self.numbers.borrow_mut().entry(key).or_insert_with(|| {
            let Some(double) = self.double(play, id, seen_by) else { return self.cast.number(id) };
            self.things.borrow_mut().push(double);
            self.originals.len() + self.things.borrow().len() - 1
        })
    }

    pub fn into_things(self) -> Vec<Thing> {
        self.things.into_inner()
    }

    /// There is none if it would be just like the original.
    fn double(&self, play: &Playthrough, id: ColliderId, seen_by: Option<&Stint>) -> Option<Thing> {
        let (original, swing) =
            (&self.originals[self.cast.number(id)], seen_by.and_then(|stint| stint.id));
        let met = seen_by.into_iter().flat_map(Stint::meetings).filter(|meeting| meeting.0 == id);
        let delay = met.map(|(_, time)| play.delay(id, time, swing)).find(|&delay| delay > 0.0);
        let is_true =
            !std::ptr::eq(play, self.play) && moves(play.scene, &play.scene.actors[id.index()]);
        let (how, ink) = match delay {
            _ if is_true => ("on its true motion".to_owned(), Ink::Truth),
            Some(delay) => (format!("as seen {} ago", milliseconds(delay)), Ink::Seen),
            None => return None,
        };
        let pins: Vec<_> =
            self.cast.pins(id).iter().copied().filter(|&time| self.sampler.shows(time)).collect();
        let mut times = [self.sampler.first_times(), pins.clone()].concat();
        times.sort_by(f64::total_cmp);
        let recall = |time| play.recall(id, time, swing);
        (is_true || times.iter().any(|&time| recall(time) != play.recall(id, time, None))).then(
            || Thing {
                name: format!("{}, {how}", original.name),
                role: original.role,
                place: original.place.clone(),
                solid: original.solid.clone(),
                ink: Steps::of(&times, |time| if recall(time).1 { ink } else { Ink::Disabled }),
                track: self.sampler.track(self.set.shapes.reach(id), &pins, |time| recall(time).0),
                twin: Some(self.cast.number(id)),
            },
        )
    }
}

pub fn milliseconds(seconds: f64) -> String {
    format!("{} ms", (seconds * 1e4).round() / 10.0)
}
