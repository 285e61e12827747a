//! Where a body's root is, as a function of time.

use std::collections::VecDeque;

use crate::copying::clone_in_place;
use crate::error::Error;
use crate::math::{Pose, Vec3};
use crate::motion::{Leg, Motion, NEVER, Path, released};
use crate::prefetch::prefetch;

/// What a root does at a time. Its rotations are units.
#[derive(Clone, Debug)]
pub(crate) enum RootMove {
    /// It is put here.
    Jump(Pose),
    /// It arrives here, along its path from the pose before. At [`NEVER`], it will at the next step's end.
    Arrive(Pose),
    /// It begins to follow keys, which hit-stops have made so many seconds late.
    Follow(Motion, f64),
    /// Root motion sets out from here.
    SetOut(Pose),
    /// Root motion brings it here, in a straight line from the pose before.
    Travel(Pose),
}

impl RootMove {
    #[inline]
    pub(super) fn pose(&self) -> Option<&Pose> {
        match self {
            Self::Jump(pose) | Self::Arrive(pose) | Self::SetOut(pose) | Self::Travel(pose) => {
                Some(pose)
            }
            Self::Follow(..) => None,
        }
    }
}

/// A root's moves, in time order. There is at least one, which also holds before its time.
#[derive(Debug)]
pub(crate) struct Trail {
    pub(super) moves: VecDeque<(f64, RootMove)>,
    pub(super) path: Path,
}
clone_in_place!(Trail { moves, path });

impl Trail {
    /// At the origin.
    pub(crate) fn new(path: Path) -> Self {
        let mut moves = VecDeque::with_capacity(3 + usize::from(path == Path::Curve));
        moves.push_back((-NEVER, RootMove::Jump(Pose::IDENTITY)));
        Self { moves, path }
    }

    #[inline]
    pub(crate) fn check_path(&self) -> Result<(), Error> {
        self.path.check()
    }

    /// Whether it has been given a pose or a motion.
    #[inline]
    pub(crate) fn is_placed(&self) -> bool {
        self.moves.len() > 1 || self.moves[0].0 > -NEVER
    }

    /// The moves that come after `time`.
    pub(crate) fn after(&self, time: f64) -> impl Iterator<Item = &(f64, RootMove)> {
        self.moves.range(self.made_by(time)..)
    }

    /// The leg under way at `time`, and a later time at which it ends.
    #[inline]
    pub(crate) fn leg_at(&self, time: f64) -> (Leg, f64) {
        let made = self.made_by(time);
        let ((since, last), next) = (&self.moves[made - 1], self.moves.get(made));
        let until = next.map_or(NEVER, |next| next.0);
        match (last, next) {
            (RootMove::Follow(motion, lag), _) => {
                let (leg, end) = motion.leg_at(time - lag);
                (Leg { start: leg.start + lag, ..leg }, (end + lag).max(time.next_up()).min(until))
            }
            (
                RootMove::Jump(from)
                | RootMove::Arrive(from)
                | RootMove::SetOut(from)
                | RootMove::Travel(from),
                next,
            ) => match next {
                Some((..NEVER, RootMove::Arrive(to))) => {
                    let mut leg = Leg::new(*since, until, *from, *to, self.path);
                    if let (Path::Curve, Some((earlier, before))) =
                        (self.path, self.origin_of(made - 1))
                    {
                        leg.bend_by(*before, since - earlier);
                    }
                    (leg, until)
                }
                Some((_, RootMove::Travel(to))) => {
                    (Leg::new(*since, until, *from, *to, Path::Linear), until)
                }
                _ => (Leg::held(*from), until),
            },
        }
    }

    pub(crate) fn pose_at(&self, time: f64) -> Pose {
        self.leg_at(time).0.pose_at(time)
    }

    /// The pose that it was given last or, on keys, has `now`.
    pub(crate) fn newest_pose(&self, now: f64) -> Pose {
        self.moves[self.moves.len() - 1].1.pose().copied().unwrap_or_else(|| self.pose_at(now))
    }

    /// What [`Self::depart`] and [`Self::forget`] do for a root that was posed in the last step too, as most are.
    /// `visit` gets the end, the start and the pose before of the new leg. Any other root is left as it was.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn stride(
        &mut self,
        [start, end]: [f64; 2],
        horizon: f64,
        visit: impl FnOnce([&Pose; 3]),
    ) -> bool {
        let mut moves = self.moves.iter_mut().rev();
        match (moves.next(), moves.next()) {
            (
                Some((arrival @ NEVER, RootMove::Arrive(to))),
                Some((departure, RootMove::Arrive(from))),
            ) if *departure == start => {
                let before = matches!(self.path, Path::Curve).then(|| moves.next()?.1.pose());
                visit([to, from, before.flatten().unwrap_or(from)]);
                *arrival = end;
            }
            _ => return false,
        }
        self.forget(horizon);
        true
    }

    /// Starts loading the moves that a step reads. A long history is not in the cache.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn prefetch(&self) {
        if self.moves.len() > 8 {
            for place in [0, 2, 3, self.moves.len() - 3, self.moves.len() - 2, self.moves.len() - 1]
            {
                prefetch(&raw const self.moves[place].0);
            }
        }
    }

    /// Whether it moves, or will, at some time after this one.
    pub(crate) fn moves_after(&self, time: f64) -> bool {
        match &self.moves[self.moves.len() - 1] {
            (_, RootMove::Follow(motion, lag)) if motion.times()[1] + lag >= time => true,
            (last, _) => *last >= time,
        }
    }

    /// Whether its keys teleport after `start` and no later than `end`.
    pub(crate) fn teleports_in(&self, [start, end]: [f64; 2]) -> bool {
        matches!(&self.moves[self.made_by(start) - 1].1,
            RootMove::Follow(motion, lag) if motion.teleports_in(start - lag, end - lag))
    }

    /// Replaces all that it does from `time` on. What it did until then stays as it was.
    pub(crate) fn set(&mut self, time: f64, new: RootMove) {
        self.cut_travel(time);
        let made = self.made_by(time);
        let is_cut_short = matches!(self.moves.get(made), Some((..NEVER, RootMove::Arrive(_))));
        let since = self.moves[made - 1].0;
        let rest = (is_cut_short && since < time).then(|| self.onward(time));
        self.moves.truncate(made);
        self.moves.extend(rest.map(|rest| (since, rest)));
        // An arrival ends the leg before it, but anything else at this very time never shows.
        self.moves.pop_back_if(|(since, old)| {
            *since == time && !matches!(old, RootMove::Arrive(_) | RootMove::Travel(_))
        });
        self.moves.push_back((time, new));
    }

    /// Adds later moves. It jumps to the first, unless that is still to be aimed for.
    pub(crate) fn append(&mut self, moves: impl Iterator<Item = (f64, RootMove)>) {
        self.moves.extend(moves.enumerate().map(|(place, own)| match own {
            (time @ ..NEVER, RootMove::Arrive(pose)) if place == 0 => (time, RootMove::Jump(pose)),
            own => own,
        }));
    }

    /// A move that carries on what it does at `time`, for as far as its way is known.
    pub(crate) fn onward(&self, time: f64) -> RootMove {
        match (&self.moves[self.made_by(time) - 1].1, self.leg_at(time).0) {
            (follow @ RootMove::Follow(..), _) => follow.clone(),
            (_, leg) if leg.duration.is_finite() => RootMove::Follow(Motion::of_leg(&leg), 0.0),
            (_, leg) => RootMove::Jump(leg.from),
        }
    }

    /// Takes the pose for the end of the next step.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn aim(&mut self, pose: Pose) {
        if self.moves.back().is_some_and(|last| last.0 == NEVER) {
            self.moves.pop_back();
        } else if self.moves.len() == self.moves.capacity() {
            // A history has a steady length, so doubling would waste up to half.
            self.moves.reserve_exact(1 + self.moves.len() / 8);
        }
        self.moves.push_back((NEVER, RootMove::Arrive(pose)));
    }

    #[inline]
    pub(super) fn take_aim(&mut self) -> Option<Pose> {
        self.moves.pop_back_if(|(time, _)| *time == NEVER)?.1.pose().copied()
    }

    /// Sets out for the pose that it was given for this step, if there is one, and says so. The step
    /// before began at `earlier`.
    #[inline]
    pub(crate) fn depart(&mut self, earlier: f64, step: [f64; 2], held_until: f64) -> bool {
        let [leaves, arrives] = released(step, held_until);
        let mut moves = self.moves.iter().rev();
        match (moves.next(), moves.next()) {
            (Some((NEVER, _)), Some((time, last))) if *time == leaves && last.pose().is_some() => {}
            (Some((NEVER, _)), Some(_)) => self.stand_until(earlier, [step[0], leaves]),
            _ => return false,
        }
        let last = self.moves.len() - 1;
        self.moves[last].0 = arrives;
        true
    }

    /// Puts a pose before the one that it aims for, at the time of leaving.
    #[cold]
    fn stand_until(&mut self, earlier: f64, [start, leaves]: [f64; 2]) {
        let (aim, here) = (self.take_aim(), self.pose_at(start));
        let (time, last) = &self.moves[self.moves.len() - 1];
        if *time <= earlier && earlier < start && last.pose().is_some() {
            // A curve is bent by the step in which it stood.
            self.set(earlier, RootMove::Jump(here));
            self.moves.push_back((start, RootMove::Arrive(here)));
        } else {
            self.set(start, RootMove::Jump(here));
        }
        self.moves.extend((leaves > start).then_some((leaves, RootMove::Jump(here))));
        self.moves.extend(aim.map(|aim| (NEVER, RootMove::Arrive(aim))));
    }

    /// Stands still from `now` until a time, and then goes on. An earlier hit-stop ends at `resumes`.
    pub(super) fn hold(&mut self, [now, until]: [f64; 2], resumes: f64) {
        // Keys that it was given in a hit-stop run at once.
        let is_following = self.moves[self.made_by(now) - 1].1.pose().is_none();
        let (aim, resumes) = (self.take_aim(), if is_following { now } else { resumes });
        if self.moves_after(now) {
            let onward = self.onward(resumes);
            self.set(now, RootMove::Jump(self.pose_at(now)));
            if let RootMove::Follow(motion, lag) = onward {
                self.set(until, RootMove::Follow(motion, lag + (until - resumes)));
            }
        }
        self.moves.extend(aim.map(|aim| (NEVER, RootMove::Arrive(aim))));
    }

    /// Drops what nothing from `horizon` on depends on. A curve needs the pose before its start.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn forget(&mut self, horizon: f64) {
        let start = 1 + usize::from(matches!(self.path, Path::Curve));
        while self.moves.get(start).is_some_and(|&(time, _)| time <= horizon) {
            self.moves.pop_front();
        }
    }

    /// The same moves, elsewhere.
    pub(super) fn moved(&self, offset: Vec3) -> Result<Self, Error> {
        let mut trail = self.clone();
        for (_, own) in &mut trail.moves {
            match own {
                RootMove::Jump(pose)
                | RootMove::Arrive(pose)
                | RootMove::SetOut(pose)
                | RootMove::Travel(pose) => {
                    pose.position = pose.position + offset;
                    pose.check()?;
                }
                RootMove::Follow(motion, _) => *motion = motion.moved(offset)?,
            }
        }
        Ok(trail)
    }

    /// When and where the leg began that arrives at this place in the list.
    #[inline]
    fn origin_of(&self, place: usize) -> Option<(f64, &Pose)> {
        let (time, from) = self.moves.get(place.checked_sub(1)?)?;
        matches!(self.moves[place].1, RootMove::Arrive(_)).then_some((*time, from.pose()?))
    }

    /// How many moves have been made by a time: at least one.
    #[inline]
    pub(super) fn made_by(&self, time: f64) -> usize {
        let last = self.moves.len() - 1;
        let [before, newest] = [last.saturating_sub(1), last].map(|place| self.moves[place].0);
        if before <= time {
            return (last + usize::from(newest <= time)).max(1);
        }
        // Most steps are equally long, and each try of a search would miss the cache.
        let guess = last.saturating_sub(((newest - time) / (newest - before)) as usize);
        match guess > 0 && self.moves[guess - 1].0 <= time && time < self.moves[guess].0 {
            true => guess,
            false => self.moves.partition_point(|&(since, _)| since <= time).max(1),
        }
    }
}
