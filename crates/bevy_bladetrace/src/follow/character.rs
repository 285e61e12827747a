//! Takes each character's body through the frame.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bladetrace::{BodyId, ColliderId, Error, Follower, Layer, Report, Skeleton};

use super::layers::Players;
use super::library::{Link, UNSAMPLED};
use super::poses::{Bones, Change, Posing};
use super::root::Root;
use crate::{BakedFile, Combat, PathSource};

/// By their top entities and their owners. What has another owner is another body.
#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct Characters(BTreeMap<[Entity; 2], Character>);

pub(crate) struct Member {
    pub entity: Entity,
    pub id: ColliderId,
    pub bone: usize,
}

pub(crate) struct Character {
    pub body: BodyId,
    pub follower: Follower,
    pub player: Entity,
    /// After its number in the library.
    pub skeleton: (usize, Skeleton),
    /// A baked character has a file, and no links.
    pub file: Option<BakedFile>,
    pub links: Vec<Link>,
    pub members: Vec<Member>,
    pub state: State,
}

/// What either kind of player says of one clip: all of a [`Report`] but its layer.
#[derive(Default)]
pub(crate) struct Playback {
    pub id: u64,
    /// Its place among its graph's leaves, or among its baked player's layers.
    pub place: usize,
    pub time: f64,
    pub from: Option<f64>,
    pub speed: f64,
    pub looped: bool,
    pub weight: f64,
    pub keys: Vec<(f64, f64)>,
    pub is_restarted: bool,
    pub is_leaving: bool,
    /// Its claim to a weapon that several clips have windows for.
    pub rank: f64,
    /// It still counts at the frame's end.
    pub stays: bool,
}

/// A clip's layer, and what that was made for.
pub(super) struct Staged {
    /// Without its hit windows, and with them.
    pub layers: [Layer; 2],
    pub is_armed: bool,
    pub key: (u64, f64),
    pub stays: bool,
}

#[derive(Default)]
pub(crate) struct State {
    /// Its layers are to be made anew.
    pub is_stale: bool,
    pub root: Root,
    pub posing: Posing,
    /// Its clips may move its root in this frame.
    pub is_travelling: bool,
    pub(super) layers: Vec<Staged>,
    /// For each bone: the properties that the layers key, as bits, and how many of them move it.
    pub(super) keyed: Vec<u8>,
    pub(super) movers: Vec<u8>,
    /// The last window or notify that was refused, so that it is reported once.
    pub(super) refusal: Option<Error>,
    pub(super) has_root_motion: bool,
    has_old_windows: bool,
    is_faulty: bool,
}

impl Character {
    /// Reports what its player plays up to the frame's end.
    fn play(
        &mut self,
        combat: &mut Combat,
        players: &mut Players,
        clips: &mut Vec<Playback>,
    ) -> Result<Change, Error> {
        clips.clear();
        let is_inexact = players.read(self, clips) == Some(false);
        let (state, mut change) = (&mut self.state, Change::default());
        // A window that is open runs to its end.
        state.has_old_windows |= players.windows.is_changed();
        let is_swinging = |own: &Member| combat.swings.values().any(|&of| of == own.entity);
        if state.has_old_windows && !self.members.iter().any(is_swinging) {
            (state.has_old_windows, state.is_stale) = (false, true);
        }
        let staged = state.layers.iter().map(|own| (own.key, own.stays));
        if state.is_stale || !staged.eq(clips.iter().map(|own| ((own.id, own.rank), own.stays))) {
            let was_keyed = std::mem::replace(&mut state.keyed, vec![0; self.links.len()]);
            (state.movers, state.is_stale) = (vec![0; self.skeleton.1.bones().len()], true);
            let layers = players.layers(self, clips, combat).unwrap_or_default();
            (layers.len() == clips.len()).then_some(()).ok_or(Error::NotPlaying)?;
            let stage = |(layers, own): (_, &Playback)| Staged {
                layers,
                is_armed: true,
                key: (own.id, own.rank),
                stays: own.stays,
            };
            self.state.layers = layers.into_iter().zip(&*clips).map(stage).collect();
            change.frees =
                was_keyed.iter().zip(&self.state.keyed).any(|(old, new)| old & !new != 0);
            (change.is_replayed, self.state.is_stale) = (true, false);
        }
        change.snaps = match self.report(combat, clips) {
            Ok(jumps) => jumps,
            // A window that is refused does not stop its clip. One layer goes without, or else all do.
            Err(error) => {
                let jumps = (0..=clips.len()).find_map(|bare| {
                    for (place, own) in self.state.layers.iter_mut().enumerate() {
                        own.is_armed = place != bare && bare < clips.len();
                    }
                    self.report(combat, clips).ok()
                });
                self.state.is_stale = jumps.is_none();
                let jumps = jumps.ok_or(error)?;
                players.refuse(self.player, &mut self.state.refusal, error);
                jumps
            }
        };
        let is_unsampled = self.state.keyed.first().is_some_and(|keyed| keyed & UNSAMPLED != 0);
        Ok(Change { is_inexact: is_inexact || is_unsampled, ..change })
    }

    fn report(&mut self, combat: &mut Combat, clips: &[Playback]) -> Result<bool, Error> {
        let reports = self.state.layers.iter().zip(clips).map(|(staged, own)| {
            Report::new(own.id, &staged.layers[usize::from(staged.is_armed)], own.time)
                .from(own.from)
                .speed(own.speed)
                .looped(own.looped)
                .weight(own.weight)
                .weights(&own.keys)
                .restarted(own.is_restarted)
                .leaving(own.is_leaving)
        });
        self.follower.report(&mut combat.world, combat.end, &Vec::from_iter(reports))
    }

    /// Adds its clips' root motion to the game's move, or keeps it out.
    fn travel(&mut self, combat: &mut Combat, players: &Players) -> Result<(), Error> {
        if !self.state.has_root_motion && !self.state.is_travelling {
            return Ok(());
        }
        self.state.is_travelling = players.baked.get(self.player).is_ok_and(|own| own.root_motion);
        self.state.root.travel(self.body, self.state.is_travelling, &mut combat.world, combat.end)
    }

    /// A fault that lasts is reported once, and the body is untouchable meanwhile.
    fn judge<T>(
        &mut self,
        top: Entity,
        result: Result<T, Error>,
        combat: &mut Combat,
        players: &mut Players,
    ) -> Option<T> {
        if std::mem::replace(&mut self.state.is_faulty, result.is_err()) != result.is_err() {
            _ = combat.world.set_body_enabled(self.body, result.is_ok());
            _ = result.as_ref().map_err(|&error| players.faults.report(top, error));
        }
        result.inspect_err(|_| self.state.root.last = None).ok()
    }
}

pub(crate) fn follow(
    (mut combat, mut characters): (ResMut<Combat>, ResMut<Characters>),
    (mut players, bones): (Players, Bones),
    mut sources: Query<&mut PathSource>,
) {
    let (combat, mut clips, mut last) = (&mut *combat, Vec::new(), None);
    for (&[top, _], own) in characters.iter_mut() {
        let was_posed = own.state.posing.is_posed();
        if last.replace(top) != Some(top) {
            players.advance(own, 0.0, combat);
        }
        let change = own.play(combat, &mut players, &mut clips).and_then(|change| {
            own.pose(top, change, combat, &bones)?;
            own.travel(combat, &players).map(|()| change)
        });
        let Some(change) = own.judge(top, change, combat, &mut players) else { continue };
        let is_posed = own.state.posing.is_posed();
        for member in own.members.iter().take_while(|_| change.is_replayed || is_posed != was_posed)
        {
            let Ok(mut source) = sources.get_mut(member.entity) else { continue };
            source.set_if_neq(match own.state.movers[member.bone] {
                0 => PathSource::Live,
                1 if !is_posed => PathSource::Clip,
                _ => PathSource::Bent,
            });
        }
    }
}

/// Plays the rest of the frame anew for baked characters whose players an observer has changed.
pub(crate) fn follow_again(
    In(changed): In<Vec<Entity>>,
    (mut combat, mut characters, mut players): (ResMut<Combat>, ResMut<Characters>, Players),
) {
    let (combat, mut clips, mut last) = (&mut *combat, Vec::new(), None);
    for (&[top, _], own) in
        characters.iter_mut().filter(|(key, own)| own.file.is_some() && changed.contains(&key[0]))
    {
        let ahead = own.follower.rewind(&combat.world).unwrap_or(0.0);
        if last.replace(top) != Some(top) {
            players.advance(own, ahead, combat);
        }
        let played =
            own.play(combat, &mut players, &mut clips).and_then(|_| own.travel(combat, &players));
        own.judge(top, played, combat, &mut players);
    }
}
