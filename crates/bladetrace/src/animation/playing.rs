//! One layer, as a function of its body's time.

use std::ops::Range;
use std::sync::Arc;

use super::clip::Clip;
use super::cursor::Cursor;
use super::curve::Curve;
use super::graph::GraphNode;
use super::level::Level;
use super::skeleton::Skeleton;
use crate::error::{Error, count, within};
use crate::math::Quat;
use crate::motion::{MAX_TIME, NEVER, Playhead, heading};
use crate::track::Track;

/// A layer that a body was given, with its bones found and its times on the body's clock.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Playing {
    pub slot: u32,
    /// It tells the layers of one body apart.
    pub serial: u64,
    /// When it begins to take over its slot, and how long that takes.
    pub since: f64,
    pub fade_in: f64,
    pub weight: Level,
    /// A factor for each bone.
    pub mask: Option<Arc<[f64]>>,
    pub source: Source,
    pub guards: Arc<[Guard]>,
}

/// A window in which a blocker parries or a hurtbox is invulnerable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Guard {
    /// In clip time.
    pub edges: [f64; 2],
    /// The bits of its id. With none, it is for every hurtbox.
    pub collider: Option<u64>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    Nothing,
    Clips(Clips),
    Turn { bone: usize, turn: Arc<Curve<4>>, in_body_space: bool },
}

/// Clips that run in step: each is always the same part of its way through.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Clips {
    /// Each with its share.
    pub clips: Arc<[(Clip, Level)]>,
    pub is_additive: bool,
    /// What it adds counts from the rest pose and not from its first; and whether that is taken away instead.
    pub from_rest: bool,
    pub subtracts: bool,
    /// In the time of the [lead](Self::lead).
    pub playhead: Playhead,
    /// As it was given. The playhead's also holds the [cadence](Self::cadence).
    pub speed: f64,
    pub heading: f64,
    /// In clip time.
    pub fade_out: Option<f64>,
    /// In a graph, the nodes from its root down.
    pub branch: Option<Arc<[GraphNode]>>,
    /// What its one clip was made from, on a free collider.
    pub track: Option<Track>,
}

impl Playing {
    /// The most clips in one blend.
    pub(crate) const MAX_CLIPS: usize = 32;

    pub(crate) fn check(&self, skeleton: &Skeleton) -> Result<(), Error> {
        let bones = skeleton.bones().len();
        within("the time at which a layer begins", self.since, -MAX_TIME, MAX_TIME)?;
        within("`fade_in`", self.fade_in, 0.0, MAX_TIME)?;
        self.weight.check("a weight", self.branch().map_or(1.0, |_| GraphNode::MAX_WEIGHT))?;
        if let (Some(branch), Some(clips)) = (self.branch(), self.clips()) {
            GraphNode::check(branch)?;
            within("a fade in a graph", self.fade_in + clips.fade_out.unwrap_or(0.0), 0.0, 0.0)?;
            count("the number of clips in a graph's layer", clips.clips.len(), 1, 1)?;
        }
        if let Some(mask) = &self.mask {
            count("the length of a mask", mask.len(), bones, bones)?;
            mask.iter().try_for_each(|&f| within("a mask's factor", f, 0.0, 1.0).map(drop))?;
        }
        let mut edges = self.guards.iter().flat_map(|guard| guard.edges);
        edges.try_for_each(|edge| within("a window's edge", edge, 0.0, MAX_TIME).map(drop))?;
        match &self.source {
            Source::Nothing => Ok(()),
            Source::Clips(clips) => clips.check(skeleton),
            Source::Turn { bone, .. } => skeleton.check_bone(*bone),
        }
    }

    pub(crate) fn clips(&self) -> Option<&Clips> {
        if let Source::Clips(clips) = &self.source { Some(clips) } else { None }
    }

    #[inline]
    pub(super) fn branch(&self) -> Option<&[GraphNode]> {
        self.clips()?.branch.as_deref()
    }

    pub(crate) fn factor(&self, bone: usize) -> f64 {
        self.mask.as_ref().map_or(1.0, |mask| mask[bone])
    }

    /// Whether it hides all that came before it in its slot.
    #[inline]
    pub(super) fn has_faded_in(&self, time: f64) -> bool {
        self.since + self.fade_in <= time
    }

    /// How far it has faded in, once it has begun.
    pub(super) fn faded(&self, time: f64) -> f64 {
        if self.has_faded_in(time) { 1.0 } else { (time - self.since) / self.fade_in }
    }

    /// The first stretch from `time` on in which it has begun and has a weight.
    pub(crate) fn weighted_from(&self, time: f64) -> [f64; 2] {
        self.weight.above_zero_from(time.max(self.since))
    }

    /// The seconds from `time` until a ramp ends, or a clip comes to one of its `times`.
    #[inline]
    pub(super) fn smooth_for(&self, time: f64, times: impl Fn(&Clip) -> &[f64]) -> f64 {
        let now = Cursor::at(time);
        let fade = now.seconds_to(&[self.since, self.since + self.fade_in]);
        let own = match &self.source {
            _ if time < self.since => return fade,
            _ if self.weight.line(time) == [0.0; 2] => f64::INFINITY,
            Source::Nothing => f64::INFINITY,
            Source::Clips(clips) => clips.smooth_for(time, times),
            Source::Turn { turn, .. } => now.seconds_to(turn.key_times()),
        };
        fade.min(own).min(now.seconds_to(self.weight.key_times()))
    }

    /// Whether it is in a guard at `time`, while it shows and before `until`; and the seconds until that may change.
    pub(super) fn is_in(
        &self,
        guard: &Guard,
        time: f64,
        [from, to]: [f64; 2],
        until: f64,
    ) -> (bool, f64) {
        let Some(clips) = self.clips() else {
            return (false, f64::INFINITY);
        };
        if !(from..to.min(until)).contains(&time) {
            return (false, if from > time && from < until { from - time } else { f64::INFINITY });
        }
        let (Playhead { speed, looped, .. }, duration) = (clips.playhead, clips.lead().duration());
        let ([start, end], mut clip_time) = (guard.edges, clips.playhead.unbounded_at(time));
        let edges =
            if looped { [0.0, end - start, duration] } else { [start, end.min(duration), NEVER] };
        if looped {
            clip_time = (clip_time - start).rem_euclid(duration);
        }
        let seconds = Cursor { anchor: clip_time, speed }.seconds_to(&edges);
        // On the very seam, nothing may lie ahead in this lap.
        let seconds = if looped && speed != 0.0 && !seconds.is_finite() { 0.0 } else { seconds };
        ((edges[0]..edges[1]).contains(&clip_time), seconds.min(to.min(until) - time))
    }

    /// Ramps the weight from what it is at the first time to `weight` at the second.
    pub(crate) fn ramp_weight(&mut self, weight: f64, [now, end]: [f64; 2]) -> Result<(), Error> {
        self.weight = self.weight.ramp("a weight", weight, [now, end])?;
        Ok(())
    }

    /// As [`Self::ramp_weight`], for the rotation of a turn.
    pub(crate) fn ramp_turn(&mut self, rotation: Quat, [now, end]: [f64; 2]) -> Result<(), Error> {
        let Source::Turn { turn, .. } = &mut self.source else { return Err(self.is_no("turn")) };
        let present = turn.rotation_at(Cursor::at(now)).to_array();
        *turn = Curve::linear("a turn", [(now, present), (end, rotation.to_array())])?.into();
        Ok(())
    }

    /// As [`Self::ramp_weight`], for the shares of a blend.
    pub(crate) fn ramp_shares(&mut self, shares: &[f64], times: [f64; 2]) -> Result<(), Error> {
        let own = self.clips_mut()?;
        count("the number of shares", shares.len(), own.clips.len(), own.clips.len())?;
        let ramped =
            own.clips.iter().zip(shares).map(|((clip, old), &share)| {
                Ok((clip.clone(), old.ramp("a share", share, times)?))
            });
        own.clips = ramped.collect::<Result<_, Error>>()?;
        own.set_speed(own.speed, times[0]);
        Ok(())
    }

    /// Goes on at another speed from the clip time that it has `now`.
    pub(crate) fn set_speed(&mut self, speed: f64, now: f64) -> Result<(), Error> {
        self.clips_mut().map(|clips| clips.set_speed(speed, now))
    }

    /// Jumps to a clip time `now`; in a loop, in the nearest lap.
    pub(crate) fn seek(&mut self, clip_time: f64, now: f64) -> Result<(), Error> {
        let clips = self.clips_mut()?;
        clips.playhead = clips.playhead.at_clip_time(clip_time, now, clips.lead().duration());
        Ok(())
    }

    pub(crate) fn clips_mut(&mut self) -> Result<&mut Clips, Error> {
        let error = self.is_no("clip");
        if let Source::Clips(clips) = &mut self.source { Ok(clips) } else { Err(error) }
    }

    fn is_no(&self, what: &'static str) -> Error {
        Error::NoSuchLayer { slot: self.slot, what }
    }
}

impl Clips {
    const MAX_SHARE: f64 = 1e6;

    fn check(&self, skeleton: &Skeleton) -> Result<(), Error> {
        count("the number of clips in a blend", self.clips.len(), 1, Playing::MAX_CLIPS)?;
        for (clip, share) in self.clips.iter() {
            share.check("a share", Self::MAX_SHARE)?;
            if clip.skeleton() != skeleton {
                return Err(Error::WrongSkeleton);
            }
        }
        let total = self.clips.iter().map(|(_, share)| share.line(NEVER)[0]).sum();
        within("the sum of the shares", total, 1e-6, f64::MAX)?;
        within("`fade_out`", self.fade_out.unwrap_or(0.0), 0.0, MAX_TIME)?;
        within("the speed", self.speed, f64::MIN, f64::MAX)?;
        self.playhead.check(self.lead().duration())
    }

    /// The clip whose time is the layer's: the first that is more than a pose.
    #[inline]
    pub(crate) fn lead(&self) -> &Clip {
        let mut clips = self.clips.iter().map(|(clip, _)| clip);
        clips.find(|clip| clip.duration() > 0.0).unwrap_or(&self.clips[0].0)
    }

    /// The windows of the clip whose share is or will be the greatest, in the time of the lead.
    pub(crate) fn windows(&self) -> impl Iterator<Item = (&str, Range<f64>)> {
        self.of_heaviest(Clip::windows)
    }

    /// The same for notifies.
    pub(crate) fn notifies(&self) -> impl Iterator<Item = (&str, Range<f64>)> {
        self.of_heaviest(Clip::notifies)
    }

    fn of_heaviest<'a, I: Iterator<Item = (&'a str, Range<f64>)>>(
        &'a self,
        marks: fn(&'a Clip) -> I,
    ) -> impl Iterator<Item = (&'a str, Range<f64>)> {
        let share = |own: &&(Clip, Level)| own.1.line(NEVER)[0];
        let all =
            self.clips.iter().filter(|own| own.0.duration() > 0.0 || self.lead().duration() == 0.0);
        let heaviest =
            all.rev().filter(|own| share(own) > 0.0).max_by(|a, b| share(a).total_cmp(&share(b)));
        heaviest.into_iter().flat_map(move |(clip, _)| {
            let (own, lead) = (clip.duration(), self.lead().duration());
            let scaled = move |time: f64| if own == lead { time } else { time / own * lead };
            marks(clip).map(move |(name, times)| (name, scaled(times.start)..scaled(times.end)))
        })
    }

    /// How much faster the lead runs, so that a lap lasts the mean of the clips by their last shares.
    pub(crate) fn cadence(&self) -> f64 {
        let (mut total, mut laps) = (0.0, 0.0);
        for (clip, share) in self.clips.iter().filter(|(clip, _)| clip.duration() > 0.0) {
            let [share, _] = share.line(NEVER);
            total += share;
            laps += share * (clip.duration() / self.lead().duration());
        }
        if laps > 0.0 { total / laps } else { 1.0 }
    }

    pub(crate) fn set_speed(&mut self, speed: f64, now: f64) {
        let duration = self.lead().duration();
        self.playhead = self.playhead.at_speed(speed * self.cadence(), now, self.heading, duration);
        (self.speed, self.heading) = (speed, heading(speed, self.heading));
    }

    /// When it comes to its end, unless it loops or stands still.
    pub(crate) fn end(&self) -> Option<f64> {
        let Playhead { speed, looped, .. } = self.playhead;
        (!looped && speed != 0.0).then(|| self.playhead.time_at(self.last_clip_time()))
    }

    fn last_clip_time(&self) -> f64 {
        if self.heading < 0.0 { 0.0 } else { self.lead().duration() }
    }

    /// When it begins to fade out, if it will.
    pub(super) fn fades_at(&self) -> Option<f64> {
        Some(self.end()? - self.fade_out? / self.playhead.speed.abs())
    }

    /// The clip time still to go at `time`, if it is to fade out, and over how much it does.
    fn fading(&self, time: f64) -> Option<(f64, f64)> {
        let to_go = (self.last_clip_time() - self.playhead.unbounded_at(time)) * self.heading;
        Some((to_go, self.fade_out.filter(|_| !self.playhead.looped)?))
    }

    /// What fading out leaves of its weight, and the slope of that.
    #[inline]
    pub(super) fn remainder(&self, time: f64) -> [f64; 2] {
        match self.fading(time) {
            Some((..=0.0, _)) => [0.0; 2],
            Some((to_go, fade)) if to_go <= fade => {
                [to_go / fade, -self.playhead.speed.abs() / fade]
            }
            _ => [1.0, 0.0],
        }
    }

    /// Where the lead is. It stands still while it is held at an end.
    #[inline]
    pub(super) fn cursor(&self, time: f64) -> Cursor {
        let (playhead, duration) = (&self.playhead, self.lead().duration());
        let (anchor, speed) = (playhead.clip_time_at(time, duration), playhead.speed);
        let (anchor, speed) = match (playhead.looped, anchor == self.last_clip_time()) {
            (true, true) if speed != 0.0 => (duration - anchor, speed),
            (false, at_end) if at_end || anchor != playhead.unbounded_at(time) => (anchor, 0.0),
            _ => (anchor, speed),
        };
        Cursor { anchor, speed }
    }

    /// Where a clip is when the lead is at `cursor`.
    #[inline]
    pub(super) fn in_step(&self, clip: &Clip, cursor: Cursor) -> Cursor {
        let (own, lead) = (clip.duration(), self.lead().duration());
        let scaled = |x: f64| if own == lead { x } else { x / lead * own };
        Cursor { anchor: scaled(cursor.anchor), speed: scaled(cursor.speed) }
    }

    #[inline]
    fn smooth_for(&self, time: f64, times: impl Fn(&Clip) -> &[f64]) -> f64 {
        if self.remainder(time) == [0.0; 2] {
            return f64::INFINITY;
        }
        let (cursor, speed) = (self.cursor(time), self.playhead.speed);
        let unwrapped = Cursor { anchor: self.playhead.unbounded_at(time), speed };
        let ends = [0.0, self.lead().duration()];
        let mut seconds = if self.playhead.looped { cursor } else { unwrapped }.seconds_to(&ends);
        if let Some((to_go, fade)) = self.fading(time).filter(|(to_go, fade)| to_go > fade) {
            seconds = seconds.min((to_go - fade) / speed.abs());
        }
        for (clip, share) in self.clips.iter() {
            seconds = seconds.min(Cursor::at(time).seconds_to(share.key_times()));
            if share.line(time) != [0.0; 2] {
                seconds = seconds.min(self.in_step(clip, cursor).seconds_to(times(clip)));
            }
        }
        seconds
    }
}
