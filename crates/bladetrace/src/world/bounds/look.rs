//! Looks: colliders at eight instants of a short time, each with how far it can stray from there.
//!
//! A slice of that time is clear if a plane parts two such sleeves. That needs no cut at keys and no fit,
//! and it is a proof. The solver gets only the slices that are left in doubt.

use glam::DVec3;
use smallvec::SmallVec;

use crate::animation::Load;
use crate::math::{Eight, Placement, PlacementRows};
use crate::motion::Cuts;
use crate::shape::{Ball, Blocks, Form, Shape, Sleeve, SleeveRows, Sleeves};
use crate::world::store::{BodyState, View};

/// A look is sharp if the weapon's slack is at most this share of its distance from the root.
const SHARP: f32 = 0.02;

/// A weapon, grown by the tolerance.
#[derive(Clone, Debug)]
pub(crate) struct Look {
    pub times: [f64; 2],
    /// A look of this many seconds would be [sharp](SHARP). It is at least a slice.
    pub(super) sharp: f64,
    /// Its f32 numbers are about this point.
    origin: DVec3,
    rows: SleeveRows,
    /// Of its bone, if it has a shape that a sleeve fits poorly.
    placement: Option<PlacementRows>,
}

/// Some of a body's targets, each with a bit for each slice in which it may be touched.
pub(super) type Doubts<'a> = SmallVec<[(&'a Load, u8); 16]>;

impl Look {
    /// A longer time is looked at in parts, so a low tick rate leaves no more in doubt.
    pub(crate) const LONGEST: f64 = 1.0 / 28.0;

    /// The times of the looks, each shorter than `longest`, that cover a longer one.
    pub(crate) fn split([start, end]: [f64; 2], longest: f64) -> impl Iterator<Item = [f64; 2]> {
        let count = ((end - start) / longest) as u32 + 1;
        let edge = move |i| {
            if i == count { end } else { start + (end - start) * f64::from(i) / f64::from(count) }
        };
        (0..count).map(move |i| [edge(i), edge(i + 1)])
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn at<R: Eight>(like: R, view: View, times: [f64; 2], margin: f64) -> Self {
        let (body, bone, cage) = (view.body, view.member.bone, view.collider().get_shape().cage());
        let (mut cuts, mut whole, mut origin) =
            (Cuts::new(like, times, view.began()), Placement::even(like, 1.0), DVec3::ZERO);
        let is_rigid = body.is_rigid_from(times[0]);
        while let Some(time) = cuts.next() {
            let (leg, leg_end) = body.trail.leg_at(time);
            let excerpt = (!is_rigid).then(|| body.rig.excerpt_at(0, time, true));
            let cut = cuts.until(excerpt.as_ref().map_or(leg_end, |own| own.1.min(leg_end)));
            origin = if cut.is_first { leg.from.position.glam() } else { origin };
            let mut own = leg.poses(origin, time, &cut.slices).placement();
            if let Some((excerpt, _)) = &excerpt {
                own = own.after(excerpt.poser(time, &cut.slices).mix([bone]).place(bone));
            }
            if cut.is_first { whole = own } else { whole.join(&own, cut.begun, cut.touched) }
        }
        whole.origin.slack =
            whole.origin.slack + like.all(if cuts.has_given_up() { f64::INFINITY } else { margin });
        let sleeves = Sleeves::all(like, &cage.sleeve()).placed(&whole).checked();
        let mut look =
            Self { times, sharp: f64::INFINITY, origin, rows: sleeves.store(), placement: None };
        if !is_rigid {
            let tip = sleeves.0[1];
            let slack = (tip.slack - whole.axes.size * like.all(cage.sleeve().0[1].radius)).most();
            let share = SHARP * (tip.value.length() + tip.slack).most() / slack;
            look.sharp = (times[1] - times[0]) * f64::from(share.max(0.126));
        }
        if cage.form == Form::Block {
            look.placement = Some(whole.store());
        }
        look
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
        Self { times, sharp: f64::INFINITY, origin, rows, placement: None }
    }

    /// Holds it throughout.
    #[cfg_attr(not(unoptimized), inline(always))]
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
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn doubt_of<R: Eight>(&self, like: R, other: &Self) -> u8 {
        let way = other.origin - self.origin;
        let others = other.rows.load(like).offset(like.vector(way), like.all(1e-6 * way.length()));
        !R::bits(self.rows.load(like).are_clear_of(&others))
    }

    /// In the space of a body's root as that was `delay` before. See [`MovingPose::enter`](crate::motion::MovingPose::enter).
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn entering<R: Eight>(&self, like: R, body: Seen, radius: f64) -> Sleeves<R> {
        let (own, mut cuts) = (self.rows.load(like), body.cuts(like, self.times));
        let mut whole = own;
        while let Some(time) = cuts.next() {
            let (leg, end) = body.state.trail.leg_at(time);
            let cut = cuts.until(end);
            let inside = leg.poses(self.origin, time, &cut.slices).enter(own.0, like.all(radius));
            let new = Sleeves(inside).checked();
            whole = if cut.is_first {
                new
            } else {
                Sleeves::select(
                    cut.begun,
                    new,
                    Sleeves::select(cut.touched, whole.holding(&new), whole),
                )
            };
        }
        if cuts.has_given_up() { Sleeves::everywhere(like) } else { whole }
    }

    /// Sets the bits of the slices in which it may touch each of some targets.
    #[inline(never)]
    pub(super) fn meet<R: Eight>(&self, like: R, weapon: &Shape, body: Seen, doubts: &mut Doubts) {
        like.vectorize(
            #[cfg_attr(not(unoptimized), inline(always))]
            || self.meet_on_lanes(like, weapon, body, doubts),
        );
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn meet_on_lanes<R: Eight>(&self, like: R, weapon: &Shape, body: Seen, doubts: &mut Doubts) {
        let (mut cuts, state) = (body.cuts(like, self.times), body.state);
        while let Some(time) = cuts.next() {
            let (leg, leg_end) = state.trail.leg_at(time);
            let excerpt = (!state.is_rigid_from(time))
                .then(|| state.rig.excerpt_at(0, time + body.lead, true));
            let end =
                excerpt.as_ref().map_or(leg_end, |own| (own.1 - body.lead).max(time.next_up()));
            let cut = cuts.until(end.min(leg_end));
            let (root, touched) =
                (leg.poses(self.origin, time, &cut.slices).placement(), R::bits(cut.touched));
            let Some((excerpt, _)) = &excerpt else {
                for (load, doubt) in doubts.iter_mut() {
                    *doubt |= self.doubt_of_target(weapon, (load, state, &root), touched);
                }
                continue;
            };
            let poser = &mut excerpt.poser(time + body.lead, &cut.slices);
            poser.mix(doubts.iter().map(|(load, _)| load.bone));
            for (load, doubt) in doubts.iter_mut() {
                *doubt |= self.doubt_of_target(
                    weapon,
                    (load, state, &root.after(poser.place(load.bone))),
                    touched,
                );
            }
        }
        // The cuts stand still before the world began, and a present pose does not.
        if cuts.has_given_up() || (body.lead > 0.0 && self.times[0] - body.delay < body.began) {
            doubts.iter_mut().for_each(|(_, doubt)| *doubt = u8::MAX);
        }
    }

    /// Those of some slices in which it may touch a target that is so placed.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn doubt_of_target<R: Eight>(
        &self,
        weapon: &Shape,
        (load, body, placed): (&Load, &BodyState, &Placement<R>),
        slices: u8,
    ) -> u8 {
        let like = placed.origin.slack;
        let target = Sleeves::all(like, &load.sleeve).placed(placed);
        match slices & !R::bits(self.rows.load(like).are_clear_of(&target)) {
            0 => 0,
            doubt => self.doubt_of_blocks(
                [weapon, body.members[load.place].collider.get_shape()],
                placed,
                doubt,
            ),
        }
    }

    /// A sleeve is a poor fit for an axe, a shield or a floor. So this tries the block of each of their shapes.
    #[inline(never)]
    fn doubt_of_blocks<R: Eight>(
        &self,
        [weapon, target]: [&Shape; 2],
        placed: &Placement<R>,
        doubt: u8,
    ) -> u8 {
        let (like, cage) = (placed.origin.slack, target.cage());
        if self.placement.is_none() && cage.form != Form::Block {
            return doubt;
        }
        like.vectorize(
            #[cfg_attr(not(unoptimized), inline(always))]
            || {
                let (whole, mut left) = (Blocks::placed(&cage, placed), 0);
                for shape in weapon.convex_parts() {
                    let own = match &self.placement {
                        Some(placement) => Blocks::placed(&shape.cage(), &placement.load(like)),
                        None => Blocks::around(self.rows.load(like)),
                    };
                    let open = own.may_touch(&whole, doubt & !left);
                    let Shape::Compound(compound) = target else {
                        left |= open;
                        continue;
                    };
                    for shape in compound.shapes() {
                        if open & !left != 0 {
                            left |=
                                own.may_touch(&Blocks::placed(&shape.cage(), placed), open & !left);
                        }
                    }
                }
                left
            },
        )
    }
}

/// A body as a swing sees it.
#[derive(Clone, Copy)]
pub(crate) struct Seen<'a> {
    pub state: &'a BodyState,
    pub delay: f64,
    /// Its pose is this much later than its root.
    pub lead: f64,
    /// Before the world began, everything stood as it did then.
    pub began: f64,
}

impl Seen<'_> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn cuts<R: Eight>(&self, like: R, times: [f64; 2]) -> Cuts<R> {
        Cuts::new(like, times.map(|time| time - self.delay), self.began)
    }
}
