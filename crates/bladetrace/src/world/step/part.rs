//! One weapon of one swing, and the colliders that it comes near.

use std::ops::Range;

use smallvec::SmallVec;

use super::wielded::Wielded;
use crate::math::{Eight, eight, on_lanes};
use crate::motion::instant_at;
use crate::shape::{Bounds, Sleeve};
use crate::sweep::{Cover, Mover, cover};
use crate::world::bounds::{BodyBounds, Extent, Look, LooseCapsule};
use crate::world::store::{Store, View};
use crate::world::swings::{Active, Subject};
use crate::world::terms::{ColliderId, Role, Settings};

/// What searches read.
#[derive(Clone, Copy)]
pub(super) struct Stage<'a> {
    pub store: &'a Store,
    pub bounds: &'a BodyBounds,
    pub swings: &'a [Active],
    pub settings: &'a Settings,
}

impl<'a> Stage<'a> {
    #[inline]
    pub(super) fn view(&self, id: ColliderId) -> View<'a> {
        self.store.view(id).expect("a pair is stale once its collider is gone")
    }

    /// Where in the history the targets are that a swing sees between two times.
    #[inline]
    pub(super) fn epochs(&self, times: [f64; 2], delay: f64) -> Range<usize> {
        self.bounds.epochs(
            times.map(|time| time - delay),
            self.store.times().now,
            self.settings.history,
        )
    }

    /// A look at a weapon, and a sleeve around that.
    #[inline(never)]
    pub(super) fn look(&self, weapon: Wielded, times: [f64; 2]) -> (Look, Sleeve) {
        let margin = self.settings.tolerance.get() + weapon.margin();
        on_lanes!(self.settings.vector_path, simd => {
            let look = match weapon.unframed() {
                Some(view) => Look::at(eight(simd), view, times, margin),
                None => Look::within(cover(&weapon, times).map(|own| own.sleeve), times, margin),
            };
            let sleeve = look.sleeve(eight(simd));
            (look, sleeve)
        })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Part {
    /// Its place in the list of swings.
    pub swing: usize,
    pub id: ColliderId,
    /// When it is searched. That begins in the past if the swing was heard of late.
    pub times: [f64; 2],
    /// Those times begin with the swing.
    pub is_first: bool,
    pub delay: f64,
    frame: Option<ColliderId>,
    owner: Option<u64>,
    team: Option<u32>,
    /// Its swing needs a clear line, so blockers count that it does not come near.
    has_line: bool,
    /// Where in the history its targets are.
    pub epochs: Range<usize>,
    /// Rivals meet it elsewhere than its sleeve shows.
    pub is_displaced: bool,
    /// Its weapon is also in another swing.
    pub has_twin: bool,
    /// A change has overtaken it, and another part stands for it.
    pub is_stale: bool,
    /// At its weapon, one after another through its times.
    pub looks: SmallVec<[Look; 1]>,
    /// Holds those.
    pub sleeve: Sleeve,
    capsule: LooseCapsule,
    /// The same, the start of its clear line, and wherever rivals meet it.
    pub extent: Extent,
    /// The place of the newest pair that it is in.
    pub last_pair: Option<u32>,
}

impl Part {
    /// Adds the parts of the swing at a place in the list, if it is live between two times.
    pub(super) fn cover(
        stage: Stage,
        index: usize,
        [from, until]: [f64; 2],
        parts: &mut Vec<Self>,
    ) {
        let (swing, Settings { history, tolerance, .. }) = (&stage.swings[index], *stage.settings);
        let ([start, end], delay, now) =
            ([swing.start.time, swing.end.time], swing.delay(stage.store), stage.store.times().now);
        // A swing that begins or ends on a jump, such as a loop's seam, does not see across it.
        let margin = |edge: f64| (2.0 * instant_at(edge)).min(0.25 * (end - start));
        let from = from.max(now - (history - delay));
        let times = [from.max(start + margin(start)), until.min(end - margin(end.min(until)))];
        if swing.is_over || times[0] >= times[1] {
            return;
        }
        let living = |id: Option<ColliderId>| stage.store.view(id?).ok();
        let frame = living(swing.rules.view_frame);
        let wielded = |view| Wielded::new(view, frame, delay);
        let origin = living(swing.rules.line_from).map(View::even_if_disabled);
        let bounds_of = |cover: Option<Cover>| cover.map_or(Bounds::EMPTY, |cover| cover.bounds);
        let line = bounds_of(origin.and_then(|origin| cover(&wielded(origin), times)));
        for view in swing.parts().filter_map(|id| living(Some(id))) {
            if !view.may_be_enabled(times) {
                continue;
            }
            let (mut looks, mut around) = (SmallVec::new(), None::<(Sleeve, Bounds)>);
            for times in Look::split(times, Look::LONGEST) {
                let (look, own) = stage.look(wielded(view).forgiving(&swing.rules), times);
                around = Some(around.map_or((own, own.bounds()), |all| {
                    (all.0.union(own), all.1.union(own.bounds()))
                }));
                looks.push(look);
            }
            let Some((sleeve, bounds)) = around else { continue };
            let is_remembered = view.collider().get_present_state() && history > 0.0;
            let is_displaced = is_remembered || wielded(view).is_framed();
            let back = if is_remembered { history } else { 0.0 };
            let seen = if is_displaced { view.seen_within(back, times) } else { Bounds::EMPTY };
            let bounds = bounds.union(line).union(seen);
            parts.push(Self {
                swing: index,
                id: view.member.id,
                times,
                is_first: from <= start,
                delay,
                frame: frame.map(|frame| frame.member.id),
                owner: view.body.owner,
                team: view.body.team,
                has_line: origin.is_some(),
                epochs: stage.epochs(times, delay),
                is_displaced,
                has_twin: false,
                is_stale: false,
                looks,
                sleeve,
                capsule: LooseCapsule::around(&sleeve),
                extent: Extent::around(&bounds.grown(tolerance.get())),
                last_pair: None,
            });
        }
    }

    #[inline]
    pub(super) fn wielded<'a>(&self, stage: Stage<'a>) -> Wielded<'a> {
        Wielded::new(stage.view(self.id), self.frame.map(|id| stage.view(id)), self.delay)
    }

    /// Visits the place of each hurtbox or blocker of the body in a slot that it may touch, with some
    /// times between which it may. One can come several times, in time order.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn meet(&self, stage: Stage, slot: usize, visit: &mut dyn FnMut(usize, [f64; 2])) {
        let extent = stage.bounds.extent(slot, self.epochs.clone());
        if extent.overlaps(&self.extent) && (self.has_line || !extent.is_clear_of(&self.capsule)) {
            on_lanes!(stage.settings.vector_path, simd => self.meet_near(eight(simd), stage, slot, visit));
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn meet_near<R: Eight>(
        &self,
        like: R,
        stage: Stage,
        slot: usize,
        visit: &mut dyn FnMut(usize, [f64; 2]),
    ) {
        let Some(body) = &stage.store.slots()[slot] else { return };
        if (self.owner.is_some() && self.owner == body.owner)
            || (self.team.is_some() && self.team == body.team)
        {
            return;
        }
        let is_spent =
            |owner| stage.swings[self.swing].cooldown(Subject::Owner(owner)) >= self.times[1];
        let is_spent = body.owner.is_some_and(is_spent);
        if is_spent && !stage.bounds.outlasts_a_hit(slot) {
            return;
        }
        let weapon = stage.view(self.id).collider();
        let is_open = |place: usize, role: Role| {
            let target = stage.store.view_at(slot, place).delayed(self.delay);
            target.member.role() == role
                && weapon.passes_through(target.collider()).is_none()
                && target.may_be_enabled(self.times)
        };
        if self.has_line {
            let blockers = (0..body.members.len()).filter(|&place| is_open(place, Role::Blocker));
            blockers.for_each(|place| visit(place, self.times));
        }
        let is_plain = |place: usize| body.members[place].collider.get_group() == 0;
        let is_wanted = |place| {
            (!(is_spent && is_plain(place)) && is_open(place, Role::Hurtbox))
                || (!self.has_line && is_open(place, Role::Blocker))
        };
        stage.bounds.local(slot).near(
            like,
            (stage.store, slot),
            (&self.looks, weapon.get_shape(), self.delay),
            |times| {
                stage.look(self.wielded(stage).forgiving(&stage.swings[self.swing].rules), times).0
            },
            is_wanted,
            visit,
        );
    }

    /// The times between which it may touch another part, where both are as they stand.
    pub(super) fn doubt_of(&self, stage: Stage, other: &Self) -> Option<[f64; 2]> {
        let common = [self.times[0].max(other.times[0]), self.times[1].min(other.times[1])];
        let each = Look::split(common, Look::LONGEST).filter(|_| common[0] < common[1]).filter_map(
            |times| {
                let [a, b] = [self, other].map(|part| {
                    match part.looks.iter().find(|look| look.times == times) {
                        Some(look) => look.clone(),
                        None => stage.look(part.wielded(stage), times).0,
                    }
                });
                a.times_of(
                    on_lanes!(stage.settings.vector_path, simd => a.doubt_of(eight(simd), &b)),
                )
            },
        );
        each.reduce(|[start, _], [_, end]| [start, end])
    }
}
