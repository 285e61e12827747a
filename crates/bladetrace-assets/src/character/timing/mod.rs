//! Hit windows from the motion of a weapon's tip.

mod checks;
mod gait;
mod jumps;
mod path;
mod reach;
mod strikes;
mod stroke;

use std::ops::Range;

use glam::DVec3;

use super::body::Kind;
use super::{Character, Weapon, names};
use crate::{Error, NodeMotion};
use path::Path;
use reach::Reach;
use stroke::{Stance, Stroke};

/// A stroke reaches this share of the clip's greatest speed...
const STROKE: f64 = 0.35;
/// ...and joins its neighbour if both reach this share.
const FAST: f64 = 0.5;
/// If none of those is a blow, a stroke needs only this share of that speed.
const SLOW: f64 = 0.4;
/// A wind-up begins, and a recovery ends, within this many seconds of the clip's own ends.
const MARGIN: f64 = 0.1;
/// A foot is off the ground from this share of the character's stature on.
const LIFT: f64 = 0.12;
/// Slower than this many times the character's size in a second, a blade is at rest.
const SLOWEST: f64 = 0.25;
/// A stroke shorter than this share of the size is only a twitch.
const TWITCH: f64 = 0.2;
/// One shorter than this share is only a neighbour's speed, smoothed into a time of rest.
const BLUR: f64 = 0.001;
/// Two reaches differ if they are this share of the size apart.
const FARTHER: f64 = 0.15;
/// A longer clip is a performance, in which the character may face anywhere.
const LONGEST_MOVE: f64 = 5.0;

/// One weapon in one clip.
pub(super) struct Timing {
    pub motion: NodeMotion,
    pub jumps: Vec<Range<f64>>,
    pub peak_speed: f64,
    /// In order.
    pub strokes: Vec<Stroke>,
    /// Whether it is a kick at a foe behind. The strokes are then measured that way.
    pub is_backwards: bool,
    reach: Reach,
    /// The height from which a foot is off the ground.
    lift: f64,
    usual_speed: f64,
    /// The character's.
    size: f64,
}

impl Character {
    pub(super) fn timing(&self, clip: usize, weapon: &Weapon) -> Result<Timing, Error> {
        let (motion, size) = (self.motion(clip, weapon.node)?, self.size());
        let tip = |time: f64| DVec3::from(motion.sample(time).transform_point(weapon.tip));
        let mut jumps = jumps::find(&motion, weapon.tip, size);
        if self.options.keep_leaps || self.sheet.keep_leaps {
            jumps.retain(Range::is_empty);
        }
        let clear = jumps::without(0.0..motion.duration(), &jumps);
        let paths: Vec<_> = clear.into_iter().map(|times| Path::measure(&tip, times)).collect();
        let mut speeds: Vec<_> =
            paths.iter().flat_map(|path| path.smooth.iter().copied()).collect();
        speeds.sort_by(f64::total_cmp);
        let least =
            [STROKE, FAST].map(|share| (share * speeds.last().unwrap_or(&0.0)).max(SLOWEST * size));
        let home = paths.iter().flat_map(Path::places).next().unwrap_or_default().1;
        let (facing, whole) = (self.stance(clip, home)?, 0.0..motion.duration());
        let lift = LIFT * self.rig.stature() * self.scale;
        let is_backwards = self.is_leg(weapon.node)
            && facing(&whole).is_move
            && Reach::measure(&paths, &facing(&whole), self.rig.up).is_backwards(lift);
        let stance = |times: &Range<f64>| {
            let own = facing(times);
            Stance { ahead: if is_backwards { -own.ahead } else { own.ahead }, ..own }
        };
        let reach = Reach::measure(&paths, &stance(&whole), self.rig.up);
        let strokes_from = |least| {
            let all = paths.iter().flat_map(|path| path.strokes(least, self.rig.up, &stance));
            Vec::from_iter(all.filter(|stroke| stroke.way > BLUR * size))
        };
        let mut strokes = strokes_from(least);
        let farthest = reach.foremost().front - FARTHER * size;
        let is_blow = |stroke: &Stroke| {
            stroke.could_strike() && (stroke.front > farthest || reach.first().front > farthest)
        };
        if stance(&whole).is_move && !strokes.iter().any(is_blow) {
            // All that is fast goes away from the foe or falls short, so the blow is slow.
            let slower = strokes_from([(SLOW * least[0]).max(SLOWEST * size), least[1]]);
            strokes = if slower.iter().any(is_blow) { slower } else { strokes };
        }
        let words = self.clip_words(clip);
        let rises = words.says(names::RISING) && !words.says(names::FALLING);
        strikes::mark(&mut strokes, motion.duration(), rises, FARTHER * size);
        let peak_speed = paths.iter().map(|path| path.peak_speed).fold(0.0, f64::max);
        let usual_speed = speeds.get(speeds.len() / 2).copied().unwrap_or(0.0);
        Ok(Timing {
            motion,
            jumps,
            peak_speed,
            strokes,
            is_backwards,
            reach,
            lift,
            usual_speed,
            size,
        })
    }

    /// Whether a node is in a foot, or in the leg above one.
    fn is_leg(&self, node: usize) -> bool {
        let rig = &self.rig;
        let is_along = |foot: usize| rig.is_within(node, foot) || rig.is_within(foot, node);
        !rig.is_trunk(node) && rig.ends_of(Kind::Foot).any(is_along)
    }

    /// The lowest bone that carries the head and the feet.
    fn hips(&self) -> Option<usize> {
        let rig = &self.rig;
        let mut trunk = rig.ends_of(Kind::Head).take(1).flat_map(|head| rig.lineage(head));
        trunk.find(|&node| rig.ends_of(Kind::Foot).all(|foot| rig.is_within(foot, node)))
    }

    /// Gives the stance for the time of a stroke. `home` is where the tip begins.
    fn stance(&self, clip: usize, home: DVec3) -> Result<impl Fn(&Range<f64>) -> Stance, Error> {
        let rig = &self.rig;
        let hips = self
            .hips()
            .map(|node| self.motion(clip, node).map(|motion| (node, motion)))
            .transpose()?;
        let is_move = self.model.clips()[clip].duration() < LONGEST_MOVE;
        Ok(move |times: &Range<f64>| {
            let Some((node, hips)) = &hips else {
                let (hips, velocity) = Default::default();
                return Stance { ahead: rig.forward, is_move, hips, velocity, home };
            };
            let Range { start, end } = if is_move { 0.0..hips.duration() } else { times.clone() };
            let (from, to) = (glam::DAffine3::from(hips.sample(start)), hips.sample(end));
            let facing = from.matrix3 * rig.rest[*node].matrix3.inverse() * rig.forward;
            let facing = facing.reject_from_normalized(rig.up).normalize_or(rig.forward);
            // A fighter stands side-on, but a game's move is made for a foe straight ahead.
            let ahead = if is_move && facing.dot(rig.forward) > 0.0 { rig.forward } else { facing };
            let velocity = (DVec3::from(to.position) - from.translation) / (end - start);
            Stance {
                ahead,
                is_move,
                hips: from.translation + velocity * (times.start - start),
                velocity,
                home: home + velocity * times.start,
            }
        })
    }
}

impl Timing {
    fn strikes(&self) -> impl Iterator<Item = &Stroke> {
        self.strokes.iter().filter(|stroke| stroke.strikes)
    }

    /// The windows that the motion suggests.
    pub fn windows(&self) -> Vec<Range<f64>> {
        /// In seconds. What is over sooner is a jerk within a blow, and no second blow.
        const BRIEF: f64 = 0.1;
        let mut windows = Vec::<Range<f64>>::new();
        for Range { start, end } in self.strikes().map(|stroke| stroke.times.clone()) {
            match windows.last_mut() {
                Some(last)
                    if last.end == start
                        && (end - start).min(start - last.start) < BRIEF
                        && !self.jumps.contains(&(start..start)) =>
                {
                    last.end = end
                }
                _ => windows.push(start..end),
            }
        }
        windows
    }

    /// Given windows, cut at the jumps.
    pub fn clear_of_jumps(&self, windows: &[Range<f64>]) -> Vec<Range<f64>> {
        windows.iter().flat_map(|window| jumps::without(window.clone(), &self.jumps)).collect()
    }

    /// The hardest strike.
    pub fn main(&self) -> Option<&Stroke> {
        self.strikes().max_by(|a, b| a.force().total_cmp(&b.force()))
    }

    /// How much this looks like the part that strikes, to compare with other parts. A twitch
    /// counts for little, and so does a return to the first pose.
    pub fn force(&self) -> f64 {
        let Some(main) = self.main() else { return 0.0 };
        let is_return = main.times.end > self.motion.duration() - 2.0 * MARGIN
            && self.strokes[0].times.end <= main.times.start;
        main.force()
            * (main.way / (TWITCH * self.size)).min(1.0)
            * if is_return { 0.4 } else { 1.0 }
    }

    /// Whether the main strike is more than the sway of someone at ease.
    pub fn is_brisk(&self) -> bool {
        self.force() > 0.7 * self.size
    }

    /// Whether the main strike is fast for a character of this size, and far faster than the rest of the clip.
    pub fn is_sudden(&self) -> bool {
        self.main().is_some_and(|main| {
            self.force() > 1.5 * self.size && main.speed > 3.0 * self.usual_speed
        })
    }

    /// Whether the tip is on the ground where the main strike gets farthest.
    pub fn is_grounded(&self) -> bool {
        self.main().is_some_and(|main| main.height < self.reach.floor() + self.lift)
    }
}
