//! Looks: colliders at eight instants of a short time, each with how far it can stray from there.
//!
//! A slice of that time is clear if a plane parts two such sleeves. That needs no cut at keys and no fit,
//! and it is a proof. The solver gets only the slices that are left in doubt.

use glam::DVec3;
use smallvec::SmallVec;

use crate::animation::Load;
use crate::math::{Eight, Placement};
use crate::motion::{Cut, Cuts};
use crate::shape::{Ball, Form, Sleeve, SleeveRows, Sleeves};
use crate::world::store::{BodyState, View};

/// A weapon, grown by the tolerance.
#[derive(Clone, Debug)]
pub(crate) struct Look {
    pub times: [f64; 2],
    /// Its f32 numbers are about this point.
    origin: DVec3,
    rows: SleeveRows,
}

/// Some of a body's targets, each with a bit for each slice in which it may be touched.
pub(super) type Doubts<'a> = SmallVec<[(&'a Load, u8); 16]>;

impl Look {
    /// A longer time is looked at in parts, so a low tick rate leaves no more in doubt.
    pub(crate) const LONGEST: f64 = 1.0 / 28.0;

    /// The times of the looks that cover a longer one.
    pub(crate) fn split([start, end]: [f64; 2]) -> impl Iterator<Item = [f64; 2]> {
        let count = ((end - start) / Self::LONGEST) as u32 + 1;
        let edge = move |i| {
            if i == count { end } else { start + (end - start) * f64::from(i) / f64::from(count) }
        };
        (0..count).map(move |i| [edge(i), edge(i + 1)])
    }

    #[inline(always)]
    pub(crate) fn at<R: Eight>(like: R, view: View, times: [f64; 2], margin: f64) -> Self {
        let (body, inner) = (view.body, Sleeves::all(like, &view.collider().get_shape().sleeve()));
        let (mut cuts, mut whole, mut origin) =
            (Cuts::new(like, times, view.began()), inner, DVec3::ZERO);
        while let Some(time) = cuts.next() {
            let (leg, leg_end) = body.trail.leg_at(time);
            let excerpt = (!body.is_rigid()).then(|| body.rig.excerpt_at(0, time, true));
            let cut = cuts.until(excerpt.as_ref().map_or(leg_end, |own| own.1.min(leg_end)));
            if cut.is_first {
                origin = leg.from.position.glam();
            }
            let mut own = inner;
            if let Some((excerpt, _)) = &excerpt {
                let bone = view.member.bone;
                own = own.placed(excerpt.poser(time, &cut.slices).mix([bone]).place(bone));
            }
            whole =
                joined(whole, own.placed(&leg.poses(origin, time, &cut.slices).placement()), &cut);
        }
        let whole = if cuts.has_given_up() { Sleeves::everywhere(like) } else { whole };
        Self {
            times,
            origin,
            rows: whole.offset(like.vector(DVec3::ZERO), like.all(margin)).store(),
        }
    }

    /// Of something that stays in a sleeve. One that is absent is left to the solver, as a point.
    pub(crate) fn within(sleeve: Option<Sleeve>, times: [f64; 2], margin: f64) -> Self {
        let mut balls = sleeve.map_or([Ball { center: DVec3::ZERO, radius: 0.0 }; 2], |own| own.0);
        let (origin, mut rows) = (balls[0].center, SleeveRows::default());
        for ball in &mut balls {
            ball.center -= origin;
            ball.radius = ((ball.radius + margin) * 1.0001 + 1e-4 * ball.center.length()).min(1e30);
        }
        (0..8).for_each(|lane| rows.set(lane, &Sleeve(balls)));
        Self { times, origin, rows }
    }

    /// Holds it throughout.
    #[inline(always)]
    pub(crate) fn sleeve<R: Eight>(&self, like: R) -> Sleeve {
        let mut sleeve = self.rows.load(like).around();
        sleeve.0.iter_mut().for_each(|ball| ball.center += self.origin);
        sleeve
    }

    /// From the start of the first of some slices to the end of the last, if there are any.
    pub(crate) fn times_of(&self, slices: u8) -> Option<[f64; 2]> {
        let [start, end] = self.times;
        let edge =
            |i: u32| if i == 8 { end } else { start + (end - start) * (0.125 * f64::from(i)) };
        (slices != 0).then(|| [edge(slices.trailing_zeros()), edge(8 - slices.leading_zeros())])
    }

    /// The slices in which it may touch another of the same times.
    #[inline(always)]
    pub(crate) fn doubt_of<R: Eight>(&self, like: R, other: &Self) -> u8 {
        let way = other.origin - self.origin;
        let others = other.rows.load(like).offset(like.vector(way), like.all(1e-6 * way.length()));
        !R::bits(self.rows.load(like).are_clear_of(&others))
    }

    /// In the space of a body's root as that was `delay` before. See [`MovingPose::enter`](crate::motion::MovingPose::enter).
    #[inline(always)]
    pub(super) fn entering<R: Eight>(&self, like: R, body: Seen, radius: f64) -> Sleeves<R> {
        let (own, mut cuts) = (self.rows.load(like), body.cuts(like, self.times));
        let mut whole = own;
        while let Some(time) = cuts.next() {
            let (leg, end) = body.state.trail.leg_at(time);
            let cut = cuts.until(end);
            let inside = leg.poses(self.origin, time, &cut.slices).enter(own.0, like.all(radius));
            whole = joined(whole, Sleeves(inside), &cut);
        }
        if cuts.has_given_up() { Sleeves::everywhere(like) } else { whole }
    }

    /// Sets the bits of the slices in which it may touch each of some targets.
    #[inline(always)]
    pub(super) fn meet<R: Eight>(&self, like: R, body: Seen, doubts: &mut Doubts) {
        let (own, mut cuts, state) =
            (self.rows.load(like), body.cuts(like, self.times), body.state);
        while let Some(time) = cuts.next() {
            let (leg, leg_end) = state.trail.leg_at(time);
            let excerpt = (!state.is_rigid()).then(|| state.rig.excerpt_at(0, time, true));
            let cut = cuts.until(excerpt.as_ref().map_or(leg_end, |own| own.1.min(leg_end)));
            let (root, touched) =
                (leg.poses(self.origin, time, &cut.slices).placement(), R::bits(cut.touched));
            let Some((excerpt, _)) = &excerpt else {
                doubts[0].1 |= touched & doubt_of(&own, doubts[0].0, state, &root);
                continue;
            };
            let poser = &mut excerpt.poser(time, &cut.slices);
            poser.mix(doubts.iter().map(|(load, _)| load.bone));
            for (load, doubt) in doubts.iter_mut() {
                *doubt |=
                    touched & doubt_of(&own, load, state, &root.after(poser.place(load.bone)));
            }
        }
        if cuts.has_given_up() {
            doubts.iter_mut().for_each(|(_, doubt)| *doubt = u8::MAX);
        }
    }
}

#[inline(always)]
fn doubt_of<R: Eight>(
    weapon: &Sleeves<R>,
    load: &Load,
    body: &BodyState,
    placed: &Placement<R>,
) -> u8 {
    let target = Sleeves::all(placed.origin.slack, &load.sleeve).placed(placed);
    let doubt = !R::bits(weapon.are_clear_of(&target));
    if doubt == 0 {
        return 0;
    }
    // A sleeve is a poor fit for a shield or a floor.
    match body.members[load.place].collider.get_shape().cage() {
        cage if cage.form == Form::Block => {
            doubt & !R::bits(weapon.are_clear_of_block(&cage, placed))
        }
        _ => doubt,
    }
}

/// What the earlier cuts gave, with one more.
#[inline(always)]
fn joined<R: Eight>(so_far: Sleeves<R>, new: Sleeves<R>, cut: &Cut<R>) -> Sleeves<R> {
    let new = new.checked();
    if cut.is_first {
        return new;
    }
    Sleeves::select(cut.begun, new, Sleeves::select(cut.touched, so_far.holding(&new), so_far))
}

/// A body as a swing sees it.
#[derive(Clone, Copy)]
pub(crate) struct Seen<'a> {
    pub state: &'a BodyState,
    pub delay: f64,
    /// Before the world began, everything stood as it did then.
    pub began: f64,
}

impl Seen<'_> {
    #[inline(always)]
    fn cuts<R: Eight>(&self, like: R, times: [f64; 2]) -> Cuts<R> {
        Cuts::new(like, times.map(|time| time - self.delay), self.began)
    }
}
