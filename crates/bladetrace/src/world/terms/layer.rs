//! What a body is told to play.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::ids::ColliderId;
use super::rules::Rules;
use super::swing::Swing;
use crate::animation::{Clip, Clips, Curve, GraphNode, Holder, Level, Playing, Skeleton, Source};
use crate::error::{Error, count, within};
use crate::math::Quat;
use crate::motion::{MAX_TIME, Playhead, heading};

/// A clip, a blend of clips or an aim offset, to be [played](crate::World::play_on) in one of a
/// body's slots.
///
/// Times are the world's when the layer is played. From then on they, and all lengths of time, run
/// on the body's [clock](crate::World::set_rate).
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Layer {
    pub(super) content: Content,
    pub(crate) at: Option<f64>,
    pub(crate) start: Option<f64>,
    pub(super) clip_start: Option<f64>,
    pub(super) speed: f64,
    pub(crate) looped: bool,
    pub(crate) is_additive: bool,
    pub(super) from_rest: bool,
    pub(crate) subtracts: bool,
    pub(crate) fade_in: f64,
    pub(crate) fade_out: Option<f64>,
    pub(super) weight: Vec<(f64, f64)>,
    pub(super) mask: Vec<(String, f64)>,
    pub(crate) has_windows: bool,
    pub(crate) rules: Swing,
    pub(crate) own_windows: Vec<(ColliderId, Swing)>,
    pub(crate) continues: bool,
    /// The slot of the layer that it continues, if that is another.
    pub(crate) moves_from: Option<u32>,
    pub(super) in_body_space: bool,
    /// What its clips say of the colliders that their windows name.
    pub(crate) holders: Arc<[Holder]>,
    pub(crate) branch: Option<Arc<[GraphNode]>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Content {
    Nothing,
    Clips(Vec<(Clip, f64)>),
    Turn(String, Vec<(f64, Quat)>),
}

impl Layer {
    /// The most clips in one blend.
    pub const MAX_CLIPS: usize = Playing::MAX_CLIPS;

    /// Plays a clip once, at once and at full weight, on every bone, and holds its last pose.
    pub fn new(clip: &Clip) -> Self {
        Self::blend([(clip, 1.0)])
    }

    /// Blends clips by their shares, as a blend space does. The shares need not add up to 1.
    ///
    /// The clips run in step, and a lap lasts the mean of their durations by share. The layer's clip
    /// time is that of the first clip that is more than a pose, and its windows are those of the heaviest.
    pub fn blend<'a>(clips: impl IntoIterator<Item = (&'a Clip, f64)>) -> Self {
        let clips = Vec::from_iter(clips.into_iter().map(|(clip, share)| (clip.clone(), share)));
        let holders = match &clips[..] {
            [(only, _)] => only.holders().clone(),
            all => all.iter().flat_map(|own| own.0.holders().iter().cloned()).collect(),
        };
        Self { content: Content::Clips(clips), holders, ..Self::empty() }
    }

    /// Turns one bone, and so all below it, in its parent's space: an aim offset.
    pub fn turn(bone: impl Into<String>, rotation: impl Into<Quat>) -> Self {
        Self::turning(bone, [(0.0, rotation.into())])
    }

    /// As [`Self::turn`], slerped between timed keys and held outside them.
    pub fn turning(bone: impl Into<String>, keys: impl IntoIterator<Item = (f64, Quat)>) -> Self {
        Self { content: Content::Turn(bone.into(), keys.into_iter().collect()), ..Self::empty() }
    }

    /// Whether a [turn](Self::turn) is about the body's axes, however the bone's parent is twisted. So a pitch
    /// stays a pitch in mid-swing.
    pub fn in_body_space(self, in_body_space: bool) -> Self {
        Self { in_body_space, ..self }
    }

    /// Plays nothing. It clears a slot: at once, with a [fade](Self::fade_in), or [later](Self::at).
    pub fn empty() -> Self {
        Self {
            content: Content::Nothing,
            at: None,
            start: None,
            clip_start: None,
            speed: 1.0,
            looped: false,
            is_additive: false,
            from_rest: false,
            subtracts: false,
            fade_in: 0.0,
            fade_out: None,
            weight: Vec::new(),
            mask: Vec::new(),
            has_windows: true,
            rules: Swing::lasting(0.0),
            own_windows: Vec::new(),
            continues: false,
            moves_from: None,
            in_body_space: false,
            holders: Arc::default(),
            branch: None,
        }
    }

    /// When it begins to take over its slot; now by default. Until then, what is there plays on.
    ///
    /// A time in the past is caught up: within the world's history, the body is taken to have played
    /// it since then, and its windows swing from then on.
    pub fn at(self, time: f64) -> Self {
        Self { at: Some(time), ..self }
    }

    /// The seconds over which it cross-fades from what its slot held; none by default.
    pub fn fade_in(self, seconds: f64) -> Self {
        Self { fade_in: seconds, ..self }
    }

    /// Makes it fade away over this much clip time before its end, and not hold its last pose.
    /// A loop has no end.
    pub fn fade_out(self, seconds: f64) -> Self {
        Self { fade_out: Some(seconds), ..self }
    }

    /// The time at which the clip time is [`clip_start`](Self::clip_start). By default that is
    /// [when it begins](Self::at).
    pub fn start(self, time: f64) -> Self {
        Self { start: Some(time), ..self }
    }

    /// The clip time to play from. By default that is the clip's beginning, or its end for a
    /// negative speed.
    pub fn clip_start(self, clip_time: f64) -> Self {
        Self { clip_start: Some(clip_time), ..self }
    }

    /// Clip seconds per second. Zero freezes; less plays backwards.
    pub fn speed(self, speed: f64) -> Self {
        Self { speed, ..self }
    }

    /// Whether the clip repeats. If its end and its beginning differ, that jump is not swept.
    pub fn looped(self, looped: bool) -> Self {
        Self { looped, ..self }
    }

    /// Whether the clip's change since its first pose is added to the slots before: a flinch.
    pub fn additive(self, is_additive: bool) -> Self {
        Self { is_additive, from_rest: false, ..self }
    }

    /// As [`Self::additive`], with the clip's change from the rest pose. All of Godot's blends are sums of these.
    pub fn additive_from_rest(self) -> Self {
        Self { is_additive: true, from_rest: true, ..self }
    }

    /// How much it counts against the slots before, from 0 to 1; 1 by default.
    pub fn weight(self, weight: f64) -> Self {
        self.weights([(0.0, weight)])
    }

    /// As [`Self::weight`], linear between timed keys and held outside them.
    pub fn weights(self, keys: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let weight = Vec::from_iter(keys);
        // The default has one form, so that it is saved the same whether or not it was set.
        Self { weight: if weight == [(0.0, 1.0)] { Vec::new() } else { weight }, ..self }
    }

    /// Adds a factor, from 0 to 1, for the weight at a bone and all below it, down to the next bone
    /// that has one. Once a layer has any, the bones above them have 0.
    pub fn mask(mut self, bone: impl Into<String>, factor: f64) -> Self {
        self.mask.push((bone.into(), factor));
        self
    }

    /// Whether the clip's windows swing weapons; they do by default. Those for blockers and
    /// hurtboxes count either way.
    pub fn windows(self, has_windows: bool) -> Self {
        Self { has_windows, ..self }
    }

    /// Sets some rules for the swings that its windows begin, and keeps the others, such as a baked clip's.
    /// Their [user value](Swing::user) also comes back when the clip [ends](crate::Event::ClipEnded).
    pub fn rules(self, rules: impl Into<Rules>) -> Self {
        Self { rules: self.rules.rules(rules), ..self }
    }

    /// Adds a window beside the clip's, in clip time and with rules of its own, for one of the body's
    /// colliders. As with [the clip's](Clip::window), it gives a blocker parry frames and a hurtbox i-frames.
    pub fn window(mut self, collider: ColliderId, window: Swing) -> Self {
        self.own_windows.push((collider, window));
        self
    }

    /// Whether it carries on the clip that its slot plays now, with other settings. A window that both
    /// have then keeps its swing and its hit list, and does not open twice in a lap.
    pub fn continues(self, continues: bool) -> Self {
        Self { continues, ..self }
    }

    /// Makes its one clip a leaf of a blend graph such as Bevy's, below these nodes from the root down.
    ///
    /// Such layers in neighbouring slots are one graph, so number the slots depth first. Each property
    /// of a bone is mixed from the clips that key it, and stays as it was if none does. The weight
    /// counts among its siblings, and may be up to a million. It cannot fade, and is not additive.
    pub fn in_graph(self, nodes: impl IntoIterator<Item = GraphNode>) -> Self {
        Self { branch: Some(nodes.into_iter().collect()), ..self }
    }

    /// Its clip, if it has just one.
    pub(crate) fn only_clip(&self) -> Option<&Clip> {
        if let Content::Clips(all) = &self.content
            && let [(clip, _)] = &all[..]
        {
            Some(clip)
        } else {
            None
        }
    }

    /// Finds its bones, fills in the defaults, and turns each of its times into a `reading`.
    pub(crate) fn begin(
        &self,
        skeleton: &Skeleton,
        (slot, now): (u32, f64),
        reading: impl Fn(f64) -> f64,
    ) -> Result<Playing, Error> {
        let time = |what, time: f64| within(what, time, -MAX_TIME, MAX_TIME).map(&reading);
        let since = time("the time at which a layer begins", self.at.unwrap_or(now))?;
        let source = match &self.content {
            Content::Nothing => Source::Nothing,
            Content::Clips(clips) => {
                let start = self.start.map_or(Ok(since), |start| time("a layer's start", start))?;
                Source::Clips(self.clips(clips, start)?)
            }
            Content::Turn(bone, keys) => {
                let keys = keys.iter().map(|&(time, turn)| (reading(time), turn.to_array()));
                Source::Turn {
                    bone: skeleton.find(bone)?,
                    turn: Curve::linear("a turn", keys)?.into(),
                    in_body_space: self.in_body_space,
                }
            }
        };
        let most = self.branch.as_ref().map_or(1.0, |_| GraphNode::MAX_WEIGHT);
        self.weight
            .iter()
            .try_for_each(|&(_, key)| within("a weight", key, 0.0, most).map(drop))?;
        let keys = self.weight.iter().map(|&(time, weight)| (reading(time), [weight]));
        let weight = match self.weight.is_empty() {
            true => Level::Steady(1.0),
            false => Curve::linear("a weight", keys)?.into(),
        };
        let (fade_in, mask) = (self.fade_in, self.factors(skeleton)?);
        let playing = Playing {
            slot,
            serial: 0,
            since,
            fade_in,
            weight,
            mask,
            source,
            guards: Arc::default(),
        };
        playing.check(skeleton).map(|()| playing)
    }

    fn clips(&self, clips: &[(Clip, f64)], start: f64) -> Result<Clips, Error> {
        count("the number of clips in a blend", clips.len(), 1, Self::MAX_CLIPS)?;
        let shared = clips.iter().map(|(clip, share)| {
            Ok((clip.clone(), Level::Steady(within("a share", *share, 0.0, f64::MAX)?)))
        });
        let mut clips = Clips {
            clips: shared.collect::<Result<_, Error>>()?,
            is_additive: self.is_additive,
            from_rest: self.from_rest,
            subtracts: self.subtracts,
            playhead: Playhead { time: start, clip_time: 0.0, speed: 0.0, looped: false },
            speed: self.speed,
            heading: heading(self.speed, 1.0),
            fade_out: self.fade_out,
            branch: self.branch.clone(),
            track: None,
        };
        let duration = clips.lead().duration();
        clips.playhead = Playhead {
            time: start,
            clip_time: self.clip_start.unwrap_or(if self.speed < 0.0 { duration } else { 0.0 }),
            speed: self.speed * clips.cadence(),
            looped: self.looped && duration > 0.0,
        };
        Ok(clips)
    }

    fn factors(&self, skeleton: &Skeleton) -> Result<Option<Arc<[f64]>>, Error> {
        let given = self.mask.iter().map(|(bone, factor)| Ok((skeleton.find(bone)?, *factor)));
        let given = given.collect::<Result<BTreeMap<_, _>, Error>>()?;
        let inherit = |above: &f64, bone| *given.get(&bone).unwrap_or(above);
        Ok((!given.is_empty()).then(|| skeleton.descend_all(0.0, inherit).into()))
    }
}
