//! One weapon of one swing, and the colliders that it comes near.

use super::wielded::Wielded;
use crate::motion::instant_at;
use crate::shape::{Bounds, Sleeve};
use crate::sweep::{Cover, cover};
use crate::world::bounds::{BodyBounds, Extent};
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
    /// Its swing needs a clear line, so blockers count that it does not come near.
    has_line: bool,
    /// Its targets are in the past.
    pub looks_back: bool,
    /// Rivals meet it elsewhere than its sleeve shows.
    pub is_displaced: bool,
    /// Its weapon is also in another swing.
    pub has_twin: bool,
    /// A change has overtaken it, and another part stands for it.
    pub is_stale: bool,
    /// Its whole curved sweep.
    pub sleeve: Sleeve,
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
            let Some(own) = cover(&wielded(view), times) else { continue };
            let is_remembered = view.collider().get_present_state() && history > 0.0;
            let is_displaced = is_remembered || wielded(view).is_framed();
            let since = if is_remembered { times[0] - history } else { times[0] };
            let seen = is_displaced.then(|| cover(&view.even_if_disabled(), [since, times[1]]));
            let bounds = own.bounds.union(line).union(bounds_of(seen.flatten()));
            parts.push(Self {
                swing: index,
                id: view.member.id,
                times,
                is_first: from <= start,
                delay,
                frame: frame.map(|frame| frame.member.id),
                owner: view.body.owner,
                has_line: origin.is_some(),
                looks_back: delay > 0.0 || times[0] < now,
                is_displaced,
                has_twin: false,
                is_stale: false,
                sleeve: own.sleeve,
                extent: Extent::around(&bounds.grown(tolerance.get())),
                last_pair: None,
            });
        }
    }

    #[inline]
    pub(super) fn wielded<'a>(&self, stage: Stage<'a>) -> Wielded<'a> {
        Wielded::new(stage.view(self.id), self.frame.map(|id| stage.view(id)), self.delay)
    }

    /// Visits the place of each hurtbox or blocker of the body in a slot that it may touch, some more than once.
    #[inline(always)]
    pub(super) fn meet(&self, stage: Stage, slot: usize, visit: impl FnMut(usize)) {
        let (extent, margin) =
            (stage.bounds.extent(slot, self.looks_back), stage.settings.tolerance.get());
        if !extent.overlaps(&self.extent)
            || (!self.has_line && self.sleeve.is_clear_of_box(&extent.bounds(), margin))
        {
            return;
        }
        let Some(body) = stage.store.slots()[slot]
            .as_ref()
            .filter(|body| self.owner.is_none() || self.owner != body.owner)
        else {
            return;
        };
        let is_spent =
            |owner| stage.swings[self.swing].cooldown(Subject::Owner(owner)) >= self.times[1];
        let is_spent = body.owner.is_some_and(is_spent);
        if !(is_spent || self.has_line) {
            let times = self.times.map(|time| time - self.delay);
            stage.bounds.near((stage.store, slot), (&self.sleeve, margin), times, visit);
        } else if !is_spent || stage.bounds.has_blockers(slot) {
            let is_open = |&place: &usize| match body.members[place].role() {
                Role::Weapon => false,
                Role::Hurtbox => !is_spent,
                Role::Blocker => true,
            };
            (0..body.members.len()).filter(is_open).for_each(visit);
        }
    }

    /// Whether a hurtbox or a blocker can matter to it.
    #[inline]
    pub(super) fn minds(&self, stage: Stage, target: View) -> bool {
        let is_near =
            |cover: Cover| !self.sleeve.is_clear_of(&cover.sleeve, stage.settings.tolerance.get());
        stage.view(self.id).collider().passes_through(target.collider()).is_none()
            && ((self.has_line && target.member.role() == Role::Blocker)
                || cover(&target.delayed(self.delay), self.times).is_some_and(is_near))
    }
}
