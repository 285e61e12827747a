//! Root motion in a trail. It moves the root whenever the game does not: outside the steps for which that gives a
//! pose, and after its keys.

use super::trail::{RootMove, Trail};
use crate::animation::Rig;
use crate::motion::NEVER;

/// When a move is over.
fn end_of((time, own): &(f64, RootMove)) -> f64 {
    if let RootMove::Follow(motion, lag) = own { time.max(motion.times()[1] + lag) } else { *time }
}

impl Trail {
    /// Adds strides after its last move, from the first time until they pass the second. It says whether more will come.
    #[inline(never)]
    pub(super) fn travel(&mut self, rig: &Rig, [since, until]: [f64; 2], horizon: f64) -> bool {
        let aim = self.take_aim();
        let mut time = since.max(end_of(&self.moves[self.moves.len() - 1]));
        while time < until {
            let (end, stride) = rig.stride_from(time);
            if let Some(stride) = stride {
                self.forget(horizon);
                let from = self.pose_at(time);
                let to = (from * stride).normalized();
                if !matches!(self.moves.back(), Some((last, RootMove::Travel(_))) if *last == time)
                {
                    self.moves.push_back((time, RootMove::SetOut(from)));
                }
                // It stops at the edge of the world.
                self.moves.push_back((end, RootMove::Travel(to.check().map_or(from, |()| to))));
            }
            time = end;
        }
        aim.into_iter().for_each(|aim| self.aim(aim));
        time < NEVER
    }

    /// Takes back the root motion from a time on, or from the last of the game's own moves.
    pub(super) fn rewind(&mut self, since: f64) {
        let (aim, is_own) = (self.take_aim(), |own: &&(f64, RootMove)| {
            !matches!(own.1, RootMove::SetOut(_) | RootMove::Travel(_))
        });
        let time = self.moves.iter().rev().find(is_own).map_or(since, |own| since.max(end_of(own)));
        self.cut_travel(time);
        self.moves.truncate(self.made_by(time));
        aim.into_iter().for_each(|aim| self.aim(aim));
    }

    /// Has a stride that is under way end where it is at a time. What follows is left to be dropped.
    pub(super) fn cut_travel(&mut self, time: f64) {
        let made = self.made_by(time);
        if self.moves[made - 1].0 < time
            && matches!(self.moves.get(made), Some((_, RootMove::Travel(_))))
        {
            self.moves[made] = (time, RootMove::Travel(self.pose_at(time)));
        }
    }

    /// The velocity of a root that was posed for the step which `now` is in, or ends.
    pub(crate) fn posed_velocity(&self, now: f64) -> Option<crate::Vec3> {
        let mut moves = self.moves.iter().rev().skip_while(|own| own.0 == NEVER);
        let ((end, RootMove::Arrive(to)), (start, from)) = (moves.next()?, moves.next()?) else {
            return None;
        };
        let way = to.position - from.pose()?.position;
        (*start <= now && now <= *end).then(|| way * (end - start).recip())
    }

    /// Has such a root go on in a straight line, until a time. It must have no aim.
    pub(super) fn coast(&mut self, [now, until]: [f64; 2]) {
        if let (Some(velocity), Some(&(end, RootMove::Arrive(mut pose)))) =
            (self.posed_velocity(now), self.moves.back())
        {
            pose.position = pose.position + velocity * (until - end);
            self.moves.extend(
                (end < until && pose.check().is_ok()).then_some((until, RootMove::Travel(pose))),
            );
        }
    }
}
