//! The two colliders of one pair, each as the other meets it.

use glam::DAffine3;

use super::candidates::{Candidates, Pair, PairKind};
use super::part::{Part, Stage};
use super::wielded::Wielded;
use crate::math::{Affine, Vec3};
use crate::motion::{GLANCE, NEVER, instant_at};

use crate::sweep::{Contact, Mover, Outcome, first_contact_by_pieces};
use crate::tolerance::Tolerance;
use crate::world::bounds::Look;
use crate::world::store::View;
use crate::world::swings::{Active, Subject};
use crate::world::terms::{Role, Strike};

pub(super) struct Sides<'a> {
    pub stage: Stage<'a>,
    pub candidates: &'a Candidates,
    pub pair: Pair,
    pub part: &'a Part,
    pub rival: Option<&'a Part>,
    pub target: View<'a>,
}

impl<'a> Sides<'a> {
    /// The pair must not be stale.
    #[inline]
    pub(super) fn new(stage: Stage<'a>, candidates: &'a Candidates, pair: Pair) -> Self {
        let part = &candidates.parts[pair.part as usize];
        let rival = pair.kind.is_clash().then(|| &candidates.parts[pair.other as usize]);
        let is_rewound =
            matches!(pair.kind, PairKind::Hit | PairKind::Block | PairKind::ClashWithPastOther);
        let target = stage.view(pair.target).delayed(if is_rewound { part.delay } else { 0.0 });
        Self { stage, candidates, pair, part, rival, target }
    }

    pub(super) fn swing(&self) -> &'a Active {
        &self.stage.swings[self.part.swing]
    }

    /// The time from which a contact that is found at `time` counts, if it ever does.
    pub(super) fn free_from(&self, time: f64) -> f64 {
        let (swing, rival) =
            (self.swing(), self.rival.map(|rival| &self.stage.swings[rival.swing]));
        let (weapon, target) = (self.stage.view(self.part.id).member, self.target.member);
        let is_passed = target.role() == Role::Blocker
            && !weapon.collider.get_stopped_by().covers(&target.collider);
        if is_passed
            || !swing.is_live_at(time)
            || rival.is_some_and(|rival| !rival.is_live_at(time))
        {
            return NEVER;
        }
        // A new swing of either weapon is a new clash.
        swing
            .free_from(weapon.id, target)
            .min(rival.map_or(NEVER, |rival| rival.free_from(target.id, weapon)))
    }

    /// Whether a swing that hits once for each entry looks, at this time, whether its weapon is still in the target's owner.
    pub(super) fn looks_inside(&self, time: f64) -> bool {
        let since = || time - self.swing().cooldown(Subject::of(self.target.member));
        self.swing().rules.per_entry
            && self.pair.kind == PairKind::Hit
            && since() <= GLANCE * instant_at(time)
    }

    /// The part's weapon and the target. Whichever looks back is carried by its view frame.
    pub(super) fn movers(&self) -> [Wielded<'a>; 2] {
        let (plain, weapon) = (|view| Wielded::new(view, None, 0.0), self.stage.view(self.part.id));
        match (self.pair.kind, self.rival) {
            (PairKind::ClashWithPastPart, Some(rival)) => {
                [plain(weapon.delayed(rival.delay)), rival.wielded(self.stage)]
            }
            (PairKind::Clash, _) => [plain(weapon), plain(self.target)],
            _ => [
                self.part.wielded(self.stage).against(self.target.collider(), &self.swing().rules),
                plain(self.target),
            ],
        }
    }

    fn search(&self, [from, until]: [f64; 2], tolerance: Tolerance) -> Outcome {
        let ([weapon, target], [start, end]) = (self.movers(), self.pair.doubt);
        match [start.max(from), end.min(until)] {
            [start, end] if start < end => first_contact_by_pieces(
                &weapon,
                &target,
                [start, end],
                tolerance,
                end - start < Look::LONGEST,
            ),
            _ => Outcome::Miss,
        }
    }

    /// Their first contact at or after `time`.
    pub(super) fn search_from(&self, time: f64) -> Outcome {
        // A blade that rests on the skin must not come and go with the rounding.
        match self.looks_inside(time).then(|| self.within_tolerance_at(time)) {
            Some(Outcome::Contact(found)) => Outcome::Contact(Contact { time, ..found }),
            _ => self.search([time, f64::MAX], self.stage.settings.tolerance),
        }
    }

    /// A contact, if they are as good as touching at a time.
    pub(super) fn within_tolerance_at(&self, time: f64) -> Outcome {
        self.search(
            [time, time + GLANCE * instant_at(time)],
            self.stage.settings.tolerance.lenient(),
        )
    }

    /// Of the weapon and the target, at a contact that was found.
    pub(super) fn transforms(&self, found: &Contact) -> [DAffine3; 2] {
        let time = found.time.max(self.pair.doubt[0]);
        self.movers().each_ref().map(|mover| mover.loose_span_at(time).transform_at(time))
    }

    /// What such a contact comes to, for the part's swing.
    pub(super) fn strike(&self, found: Contact, [weapon, target]: [DAffine3; 2]) -> Strike {
        let (swing, movers) = (self.swing(), self.movers());
        let local_point = target.inverse().transform_point3(found.point.glam());
        let turn = Affine::of(weapon).to_pose().rotation.glam().conjugate();
        Strike {
            swing: swing.id,
            swing_user: swing.rules.user,
            weapon: self.stage.view(self.part.id).member.party(),
            target: self.target.member.party(),
            contact: movers[1].forward(movers[0].forward(found)),
            local_point: if local_point.is_finite() { Vec3::of(local_point) } else { Vec3::ZERO },
            local_velocity: Vec3::of(turn * found.relative_velocity.glam()),
            is_parry: self.target.is_parrying(found.time),
        }
    }
}
