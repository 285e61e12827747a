//! The two colliders of one pair, each as the other meets it.

use super::candidates::{Candidates, Kind, Pair};
use super::part::{Part, Stage};
use super::wielded::Wielded;
use crate::math::{Affine, Pose, Vec3};
use crate::motion::{Leg, instant_at};
use crate::shape::{Capsule, Shape};
use crate::sweep::{Contact, Mover, Outcome, Span, cover, first_contact};
use crate::tolerance::Tolerance;
use crate::world::store::View;
use crate::world::swings::Active;
use crate::world::terms::{ColliderId, Role, Strike};

/// A search this long, in instants, is of one moment but still has speeds.
const GLANCE: f64 = 1000.0;

pub(super) struct Sides<'a> {
    stage: Stage<'a>,
    candidates: &'a Candidates,
    pair: Pair,
    pub part: &'a Part,
    pub rival: Option<&'a Part>,
    pub target: View<'a>,
}

impl<'a> Sides<'a> {
    /// The pair must not be stale.
    #[inline]
    pub(super) fn new(stage: Stage<'a>, candidates: &'a Candidates, index: usize) -> Self {
        let (pair, part, rival) =
            (candidates.pairs[index], candidates.part(index), candidates.rival(index));
        let target = stage.view(rival.map_or(pair.other as usize, |rival| rival.id.index()));
        let is_rewound = matches!(pair.kind, Kind::Target | Kind::ClashWithPastOther);
        Self {
            stage,
            candidates,
            pair,
            part,
            rival,
            target: target.delayed(if is_rewound { part.delay } else { 0.0 }),
        }
    }

    /// The part's weapon and the target. Whichever looks back is carried by its view frame.
    fn movers(&self) -> [Wielded<'a>; 2] {
        let (plain, weapon) =
            (|view| Wielded::new(view, None, 0.0), self.stage.view(self.part.id.index()));
        match (self.pair.kind, self.rival) {
            (Kind::ClashWithPastPart, Some(rival)) => {
                [plain(weapon.delayed(rival.delay)), rival.wielded(self.stage)]
            }
            (Kind::Clash, _) => [plain(weapon), plain(self.target)],
            _ => [self.part.wielded(self.stage), plain(self.target)],
        }
    }

    /// When both are there to be searched. A late swing meets other weapons only in the stretch itself.
    fn times(&self) -> [f64; 2] {
        let ([start, end], earliest) = (self.part.times, self.candidates.times[0]);
        self.rival
            .map_or([start, end], |r| [start.max(r.times[0]).max(earliest), end.min(r.times[1])])
    }

    fn search(&self, [from, until]: [f64; 2], tolerance: Tolerance) -> Outcome {
        let ([weapon, target], [start, end]) = (self.movers(), self.times());
        match [start.max(from), end.min(until)] {
            [start, end] if start < end => first_contact(&weapon, &target, [start, end], tolerance),
            _ => Outcome::Miss,
        }
    }

    /// Their first contact at or after `time`.
    pub(super) fn search_from(&self, time: f64) -> Outcome {
        self.search([time, f64::MAX], self.stage.settings.tolerance)
    }

    /// A contact, if they are as good as touching at a time.
    pub(super) fn within_tolerance_at(&self, time: f64) -> Outcome {
        self.search(
            [time, time + GLANCE * instant_at(time)],
            self.stage.settings.tolerance.lenient(),
        )
    }

    /// The same, at the last time that is searched.
    pub(super) fn at_the_end(&self) -> Outcome {
        let end = self.times()[1];
        let look = |instants| {
            self.within_tolerance_at(end - instants * instant_at(end)).contact().copied()
        };
        // A fast weapon crosses a fine tolerance within a whole glance.
        look(GLANCE).or_else(|| look(GLANCE / 32.0)).map_or(Outcome::Miss, Outcome::Contact)
    }

    pub(super) fn can_meet(&self) -> bool {
        self.stage.collider(self.part.id.index()).passes_through(self.target.collider()).is_none()
    }

    pub(super) fn may_touch(&self) -> bool {
        self.rival.is_some() || may_touch(self.stage, self.part, self.pair.other as usize)
    }

    /// What a contact that was found comes to, for the part's swing.
    pub(super) fn strike(&self, swing: &Active, found: Contact) -> Strike {
        let (movers, time) = (self.movers(), found.time.max(self.times()[0]));
        let [weapon, target] =
            movers.each_ref().map(|mover| mover.span_at(time).transform_at(time));
        let local_point = target.inverse().transform_point3(found.point.glam());
        let turn = Affine::of(weapon).to_pose().rotation.glam().conjugate();
        Strike {
            swing: swing.id,
            swing_user: swing.rules.user,
            weapon: self.stage.view(self.part.id.index()).party(),
            target: self.target.party(),
            contact: movers[1].forward(movers[0].forward(found)),
            local_point: if local_point.is_finite() { Vec3::of(local_point) } else { Vec3::ZERO },
            local_velocity: Vec3::of(turn * found.relative_velocity.glam()),
        }
    }

    /// A blocker between the attacker and the weapon's touching point, if the swing minds.
    pub(super) fn obstacle(&self, swing: &Active, found: &Contact) -> Option<ColliderId> {
        let (Self { stage, candidates, part, .. }, time) = (self, found.time);
        let attacker = stage.view(swing.rules.line_from?.index());
        let from = part.wielded(*stage).back(time) * attacker.span_at(time).transform_at(time);
        let from = from.transform_point3(attacker.cage().ball().center);
        let line =
            Line(Capsule::line(from, (found.point - found.normal * found.depth).glam()).into());
        let others = candidates
            .pairs_of(self.pair.part as usize)
            .map(|pair| Self::new(*stage, candidates, pair));
        let in_the_way = others.filter(|other| {
            other.target.collider().get_role() == Role::Blocker
                && other.can_meet()
                && first_contact(&line, &other.target, [time; 2], stage.settings.tolerance)
                    != Outcome::Miss
        });
        in_the_way.map(|other| other.target.member.id).min()
    }
}

/// Whether a part can meet the hurtbox or blocker in a slot, and its sleeve comes near that one's.
#[inline]
pub(super) fn may_touch(stage: Stage, part: &Part, slot: usize) -> bool {
    let is_near = || {
        cover(&stage.view(slot).delayed(part.delay), part.times).is_some_and(|cover| {
            !part.sleeve.is_clear_of(&cover.sleeve, stage.settings.tolerance.get())
        })
    };
    stage.collider(part.id.index()).passes_through(stage.collider(slot)).is_none() && is_near()
}

struct Line(Shape);

impl Mover for Line {
    fn shape(&self) -> &Shape {
        &self.0
    }

    fn span_at(&self, _: f64) -> Span<'_> {
        Span::new(Leg::held(Pose::IDENTITY), f64::INFINITY)
    }
}
