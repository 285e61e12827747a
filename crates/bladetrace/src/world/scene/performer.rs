//! A body in a scene.

use crate::animation::{Clock, Mix, Playing, Rig, Skeleton, Stack};
use crate::error::Error;
use crate::motion::{MAX_TIME, Motion, NEVER, Path};
use crate::stored::{FileKind, Reader, SharedAssets, Writer, stored};
use crate::world::terms::{Body, Collider, Layer};

const FILE: FileKind = FileKind {
    what: "recorded animation",
    signature: b"BLADEA\r\n",
    version: 2,
    max_bytes: 1 << 30,
};

/// A body in a scene. Its colliders are the [actors](super::Actor::on) on its bones.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Performer {
    /// With one, its actor `name/Shield` comes into the world as `Shield`, where its clips' guards find it.
    pub name: Option<String>,
    /// Its owner.
    pub owner: u64,
    /// Its team.
    pub team: Option<u32>,
    /// How its root moves. With none, it stands at the origin.
    pub motion: Option<Motion>,
    /// The motions that its root follows later, each from a time.
    pub later_motions: Vec<(f64, Motion)>,
    pub(super) act: Act,
}

/// What a performer plays.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Act {
    Layers(Skeleton, Mix, Vec<(u32, Layer)>),
    Recorded(Rig),
}

stored!(enum Act { 0 Layers(skeleton, mix, layers), 1 Recorded(rig) });

impl Performer {
    /// A body that plays these layers, each in its slot. A layer with no [time](Layer::at) has
    /// always been there, and its clip starts at time 0.
    ///
    /// Their windows do not open: a scene lists its swings.
    pub fn new(
        skeleton: &Skeleton,
        owner: u64,
        mix: Mix,
        layers: impl IntoIterator<Item = (u32, Layer)>,
    ) -> Result<Self, Error> {
        let timed = layers.into_iter().map(|(slot, layer)| {
            let (at, start) =
                (layer.at.unwrap_or(-MAX_TIME), layer.start.or(layer.at).unwrap_or(0.0));
            (slot, layer.at(at).start(start).windows(false))
        });
        let act = Act::Layers(skeleton.clone(), mix, timed.collect());
        act.rig().map(|_| Self::playing(act, owner))
    }

    /// Its skeleton.
    pub fn skeleton(&self) -> &Skeleton {
        match &self.act {
            Act::Layers(skeleton, ..) | Act::Recorded(Rig { skeleton, .. }) => skeleton,
        }
    }

    /// What these performers play, as bytes with each skeleton and clip once. Their public fields
    /// are left out, for a scene file to spell.
    pub fn parts_to_bytes(performers: &[Self]) -> Result<Vec<u8>, Error> {
        let mut out = Writer::new(SharedAssets::none());
        let acts =
            out.put(&Vec::from_iter(performers.iter().map(|own| own.act.clone()))).take_bytes();
        FILE.seal(&[out.put_library().take_bytes(), acts].concat())
    }

    /// Reads what [`Self::parts_to_bytes`] wrote. Each stands at the origin, and is owned by its place.
    pub fn parts_from_bytes(bytes: &[u8]) -> Result<Vec<Self>, Error> {
        let (version, body) = FILE.open(bytes)?;
        let mut input = Reader::new(FILE.what, version + 1, body, SharedAssets::none());
        input.take_library()?;
        // Version 1 has only rigs, which give no notifies and no parries.
        let acts =
            input.list(
                |input| if version > 1 { input.take() } else { input.take().map(Act::Recorded) },
            )?;
        input.finish()?;
        (0..).zip(acts).map(|(owner, act)| act.rig().map(|_| Self::playing(act, owner))).collect()
    }

    /// Whether it was recorded with hit-stops or a rate. Its swings' times then allow for those.
    pub(super) fn has_own_clock(&self) -> bool {
        matches!(&self.act, Act::Recorded(rig) if rig.all_stacks().any(|stack| stack.clock != Clock::WORLD))
    }

    /// When its layers give notifies, and from when they move its root. A loop's notifies have no end, and are left out.
    pub(super) fn eventful_times(&self) -> Vec<[f64; 2]> {
        let (Ok(rig), mut times) = (self.act.rig(), Vec::new()) else { return Vec::new() };
        for clips in rig
            .stack()
            .layers
            .iter()
            .filter_map(Playing::clips)
            .filter(|own| own.playhead.speed != 0.0)
        {
            let playhead = clips.playhead;
            let edges = clips
                .notifies()
                .filter(|_| !playhead.looped)
                .flat_map(|(_, at)| [at.start, at.end.min(clips.lead().duration())]);
            times.extend(
                edges.map(|edge| playhead.time_at(edge)).filter(|&time| time >= playhead.time),
            );
            times.extend(
                clips.clips.iter().any(|own| own.0.travel().is_some()).then_some(playhead.time),
            );
        }
        times.into_iter().map(|time| [time; 2]).collect()
    }

    /// One of its actors' colliders, as its body carries it.
    pub(super) fn carried(&self, collider: &Collider) -> Collider {
        let short = || collider.get_name()?.strip_prefix(self.name.as_deref()?)?.strip_prefix('/');
        short().into_iter().fold(collider.clone(), Collider::name)
    }

    /// A body for it, with no colliders.
    pub(super) fn body(&self) -> Body {
        let (Act::Layers(_, mix, _) | Act::Recorded(Rig { mix, .. })) = self.act;
        Body::new(self.skeleton(), self.owner).team(self.team).mix(mix)
    }

    pub(super) fn playing(act: Act, owner: u64) -> Self {
        Self { name: None, owner, team: None, motion: None, later_motions: Vec::new(), act }
    }
}

impl Act {
    fn rig(&self) -> Result<Rig, Error> {
        let (skeleton, mix, layers) = match self {
            Self::Recorded(rig) => return Ok(rig.clone()),
            Self::Layers(skeleton, mix, layers) => (skeleton, *mix, layers),
        };
        let (mut rig, mut stack) = (Rig::new(skeleton, mix, Path::default()), Stack::default());
        for (slot, layer) in layers {
            stack.push(layer.begin(skeleton, (*slot, 0.0), |time| time)?, -MAX_TIME);
            stack.check(skeleton)?;
        }
        rig.stacks.set(-NEVER, stack);
        Ok(rig)
    }
}
