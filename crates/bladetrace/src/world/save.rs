//! A world as serde data. Each track is written once, and a damaged world is refused.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::active::Swings;
use super::journal::Journal;
use super::settings::Settings;
use super::store::{Member, Store};
use super::ticks::Ticks;
use super::{ColliderId, Swing, World};
use crate::error::Error;
use crate::track::{Play, Track};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "World")]
struct Saved<'a> {
    version: u32,
    settings: Settings,
    ticks: Cow<'a, Ticks>,
    store: Cow<'a, Store>,
    swings: Cow<'a, Swings>,
    journal: Cow<'a, Journal>,
    tracks: Vec<Vec<u8>>,
    /// For each play, in the order of the colliders, its place in `tracks`.
    track_of_play: Vec<usize>,
}

fn plays(member: &Member) -> impl Iterator<Item = &Play> {
    member.extras.iter().flat_map(|extras| &extras.plays.0).filter_map(|(_, play)| play.as_ref())
}

impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut tracks, mut places) = (Vec::new(), BTreeMap::new());
        let members =
            self.store.members.iter().chain(self.journal.departed.iter().map(|d| &d.member));
        let place_of = |play: &Play| {
            *places.entry(play.track.identity()).or_insert_with(|| {
                tracks.push(play.track.to_bytes());
                tracks.len() - 1
            })
        };
        let track_of_play = members.flat_map(plays).map(place_of).collect();
        let saved = Saved {
            version: VERSION,
            settings: self.settings,
            ticks: Cow::Borrowed(&self.ticks),
            store: Cow::Borrowed(&self.store),
            swings: Cow::Borrowed(&self.swings),
            journal: Cow::Borrowed(&self.journal),
            tracks,
            track_of_play,
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for World {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Saved::deserialize(deserializer)?.restore().map_err(serde::de::Error::custom)
    }
}

fn require(holds: bool, cause: &'static str) -> Result<(), Error> {
    holds.then_some(()).ok_or(Error::Corrupt { what: "saved world", cause })
}

impl Saved<'_> {
    fn restore(self) -> Result<World, Error> {
        if self.version != VERSION {
            return Err(Error::UnknownVersion { what: "saved world", version: self.version });
        }
        self.settings.check()?;
        require(self.ticks.is_sound(), "its steps are out of order")?;
        require(self.store.is_sound(), "its lists of colliders disagree")?;
        require(self.swings.is_sound(), "a swing ends before it starts")?;
        let mut world = World {
            ticks: self.ticks.into_owned(),
            store: self.store.into_owned(),
            swings: self.swings.into_owned(),
            journal: self.journal.into_owned(),
            ..World::with(self.settings, 0.0)
        };
        let tracks = self.tracks.iter().map(|bytes| Track::from_bytes(bytes));
        let tracks = tracks.collect::<Result<Vec<_>, _>>()?;
        let mut used = self.track_of_play.iter().map(|&place| tracks.get(place));
        let departed = world.journal.departed.iter_mut().map(|d| (&d.trail, &mut d.member));
        let living = world.store.slots.iter().map(|slot| &slot.trail).zip(&mut world.store.members);
        for (trail, member) in living.chain(departed) {
            require(trail.is_sound(&world.ticks), "a collider's poses are out of order or range")?;
            restore_member(member, &mut used)?;
        }
        let has_windows = |id: &ColliderId| {
            world.store.members[id.index()].extras.as_ref().is_some_and(|e| !e.windows.is_empty())
        };
        let mut armed: Vec<_> = world.colliders().filter(has_windows).collect();
        armed.sort_unstable();
        world.armed = armed;
        check_swings(&world)?;
        Ok(world)
    }
}

fn restore_member<'a>(
    member: &mut Member,
    tracks: &mut impl Iterator<Item = Option<&'a Track>>,
) -> Result<(), Error> {
    member.collider.shape.check()?;
    let Some(extras) = &mut member.extras else { return Ok(()) };
    for play in extras.plays.0.iter_mut().filter_map(|(_, play)| play.as_mut()) {
        let track = tracks.next().flatten();
        play.track = track
            .ok_or(Error::Corrupt { what: "saved world", cause: "a track is missing" })?
            .clone();
        play.clock.check(play.track.duration())?;
    }
    require(extras.enabled.is_sound() && extras.plays.is_sound(), "its changes are out of order")?;
    let play = extras.plays.latest().and_then(Option::as_ref);
    let windows_fit =
        extras.windows.iter().all(|window| play.is_some_and(|play| window.is_sound(play)));
    require(windows_fit && extras.heading.abs() == 1.0, "a window does not fit its clip")
}

fn check_swings(world: &World) -> Result<(), Error> {
    let check = |rules: &Swing| {
        rules.checked_times(0.0)?;
        require(rules.view_delay <= world.settings.history, "a swing looks back beyond the history")
    };
    for swing in world.swings.list.iter().filter(|swing| !swing.is_over) {
        check(&swing.rules)?;
        swing.rules.line_from.map(|id| world.store.index(id)).transpose()?;
    }
    let extras = world.store.members.iter().filter_map(|member| member.extras.as_ref());
    let windows = extras.flat_map(|extras| &extras.windows).map(|window| &window.rules);
    windows.chain(world.journal.records.values().map(|record| &record.rules)).try_for_each(check)
}
