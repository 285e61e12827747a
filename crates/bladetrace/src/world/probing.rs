//! Answers a probe at one instant: the bodies near it, their limbs, and then the solver.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use glam::{DAffine3, DVec3};
use smallvec::SmallVec;

use super::bounds::{BodyBounds, Extent, Local, Look, LooseCapsule, PROBE};
use super::store::{BodyState, Store, View};
use super::swings::Subject;
use super::terms::{
    Collider, ColliderId, EndReason, Explanation, Probe, Role, Rule, Settings, Touch,
};
use crate::math::{Vec3, eight, on_lanes};
use crate::motion::instant_at;
use crate::shape::{Ball, Shape, Sleeve, Sphere};
use crate::sweep::{Cast, Contact, Mover, Outcome};

/// Where a probe finds its targets.
#[derive(Clone, Copy)]
pub(super) enum Targets<'a> {
    /// In the world as it is now.
    Present(&'a Store, &'a BodyBounds),
    /// Among these, at any time that they remember.
    Listed(&'a [View<'a>]),
}

/// A probe that has been checked, and has the filters and the delay of its body.
pub(super) struct Prober<'a> {
    pub probe: &'a Probe,
    pub filter: Collider,
    pub ignored: SmallVec<[(ColliderId, Option<u64>); 4]>,
    pub time: f64,
    pub delay: f64,
    /// From the present to where its view frame was, which is where targets are searched.
    pub back: DAffine3,
    pub settings: &'a Settings,
    pub targets: Targets<'a>,
}

/// A target that a cast touches.
#[derive(Clone, Copy)]
struct Found<'a> {
    target: View<'a>,
    placed: DAffine3,
    /// Its time is the share of the way.
    contact: Contact,
}

type Finds<'a> = SmallVec<[Found<'a>; 4]>;

impl<'a> Prober<'a> {
    pub(super) fn answer(&self) -> Vec<Touch> {
        self.rule(&mut |_, _| {})
    }

    pub(super) fn explain(&self, target: View) -> Explanation {
        let (time, id, mut dropped) = (self.time, target.member.id, None);
        let answer = self.rule(&mut |own, rule| dropped = dropped.or((own == id).then_some(rule)));
        let (target, cast) = (target.delayed(self.delay), self.cast());
        let placed = target.transform_at(self.instant());
        if answer.iter().any(|touch| touch.target.id == id) {
            return Explanation::Struck { time };
        } else if cast.first_contact(target.shape(), &placed) == Outcome::Miss {
            return Explanation::Missed { distance: cast.distance(target.shape(), &placed), time };
        }
        let is_there = matches!(self.targets, Targets::Listed(all) if all.iter().any(|own| own.member.id == id));
        let is_off = !is_there
            || !target.span_at(self.instant()).is_present
            || target.is_nothing(&placed, self.instant());
        let rule = self.passes_through(&target).or(is_off.then_some(Rule::Disabled)).or(dropped);
        Explanation::Dropped { rule: rule.unwrap_or(Rule::NotStopped), time }
    }

    /// Goes through what it touches in order, and tells `dropped` of each that does not count.
    fn rule(&self, dropped: &mut dyn FnMut(ColliderId, Rule)) -> Vec<Touch> {
        let Probe { to, max_hits, through_blockers, line_from, .. } = *self.probe;
        let (cast, most) = (self.cast(), max_hits.map_or(usize::MAX, |most| most as usize));
        let center = cast.piece.at(0.0).0.ball().center;
        let ends = |own: &Found| match own.target.member.role() {
            Role::Blocker => !through_blockers,
            _ if to.is_none() => self.obstacle(own).is_none(),
            _ => most == 1 && line_from.is_none(),
        };
        let mut finds = self.find(&cast, &|role| to.is_some() || role == Role::Hurtbox, &ends);
        let priority = |own: &Found| -i64::from(own.target.collider().get_priority());
        finds.sort_by(|a, b| {
            let rank = |own: &Found| (own.target.member.role() == Role::Hurtbox, priority(own));
            let nearness = |own: &Found| {
                own.target.cage().transformed(&own.placed).ball().center.distance(center)
            };
            let by_rank = a.contact.time.total_cmp(&b.contact.time).then(rank(a).cmp(&rank(b)));
            by_rank
                .then_with(|| nearness(a).total_cmp(&nearness(b)))
                .then(a.target.member.id.cmp(&b.target.member.id))
        });

        let (mut touches, mut hit, mut end) = (Vec::new(), BTreeMap::new(), None);
        for own in &finds {
            let (member, is_hurtbox) =
                (own.target.member, own.target.member.role() == Role::Hurtbox);
            let earlier = || hit.get(&Subject::of(member)).copied().map(Rule::AlreadyHit);
            let obstacle = || is_hurtbox.then(|| self.obstacle(own)).flatten();
            if let Some(rule) = end.or_else(earlier).or_else(|| obstacle().map(Rule::LineBlocked)) {
                dropped(member.id, rule);
                continue;
            }
            touches.push(if to.is_some() {
                self.touch(own, own.contact.time * cast.piece.vectors[0].velocity.length())
            } else {
                self.nearest(own, center)
            });
            hit.extend(is_hurtbox.then_some((Subject::of(member), member.id)));
            end = match is_hurtbox {
                true if to.is_some() && hit.len() == most => {
                    Some(Rule::SwingOver(EndReason::MaxHits))
                }
                false if !through_blockers => Some(Rule::LineBlocked(member.id)),
                _ => None,
            };
        }
        if to.is_none() {
            touches.sort_by(|a, b| a.distance.total_cmp(&b.distance));
            touches
                .drain(most.min(touches.len())..)
                .for_each(|own| dropped(own.target.id, Rule::SwingOver(EndReason::MaxHits)));
        }
        touches
    }

    /// The time at which targets are placed.
    fn instant(&self) -> f64 {
        self.time + 0.5 * PROBE * instant_at(self.time)
    }

    fn cast(&self) -> Cast<'a> {
        let Probe { collider, from, to, .. } = self.probe;
        let way =
            self.back.transform_vector3(to.map_or(DVec3::ZERO, |to| (to - from.position).glam()));
        Cast::new(
            collider.get_shape(),
            &(self.back * from.normalized().matrix()),
            way,
            self.settings.tolerance,
        )
    }

    fn ray(&self, from: DVec3, to: DVec3) -> Cast<'static> {
        const POINT: &Shape = &Shape::Sphere(Sphere::POINT);
        Cast::new(POINT, &DAffine3::from_translation(from), to - from, self.settings.tolerance)
    }

    fn passes_through(&self, target: &View) -> Option<Rule> {
        let (own, role) = (target.collider(), target.member.role());
        let is_ignored = |&(id, owner): &(_, Option<u64>)| {
            id == target.member.id
                || (owner.is_some() && owner == Subject::of(target.member).owner())
        };
        (self.filter.passes_through(own))
            .or((role == Role::Weapon).then_some(Rule::NotSwinging))
            .or(self.ignored.iter().any(is_ignored).then_some(Rule::Ignored))
            .or((role == Role::Blocker && !self.filter.get_stopped_by().covers(own))
                .then_some(Rule::NotStopped))
    }

    /// All of the wanted roles that a cast touches, in any order. It may leave out what lies beyond one that `ends` it
    /// or, in an area, what that one outranks.
    fn find(
        &self,
        cast: &Cast,
        is_wanted: &dyn Fn(Role) -> bool,
        ends: &dyn Fn(&Found) -> bool,
    ) -> Finds<'a> {
        let (mut finds, tolerance) = (Finds::new(), self.settings.tolerance.get());
        let is_open = |target: &View| {
            is_wanted(target.member.role()) && self.passes_through(target).is_none()
        };
        let (store, bounds) = match self.targets {
            Targets::Present(store, bounds) => (store, bounds),
            Targets::Listed(all) => {
                return all
                    .iter()
                    .filter(|own| is_open(own))
                    .filter_map(|&own| self.meet(cast, own))
                    .collect();
            }
        };
        let (start, way) = (cast.piece.at(0.0).0, cast.piece.vectors[0].velocity);
        let ball = start.ball();
        let sleeve = if way == DVec3::ZERO {
            start.sleeve()
        } else {
            Sleeve([ball, Ball { center: ball.center + way, ..ball }])
        };
        let sleeve = Sleeve(sleeve.0.map(|own| Ball { radius: own.radius + tolerance, ..own }));

        // Each with a share of the way before which it cannot be touched.
        let mut near = SmallVec::<[(f64, usize, Option<Box<Local>>); 16]>::new();
        let line = (Extent::around(&sleeve.bounds()), LooseCapsule::around(&sleeve));
        bounds.each_near(
            store,
            line,
            [self.settings.history, self.delay],
            |slot, extent, fresh| {
                let [low, high] = extent.corners().map(|corner| corner.as_dvec3() - ball.center);
                let ahead =
                    (low * way).min(high * way).element_sum() - sleeve.0[0].radius * way.length();
                near.push((
                    ahead / way.length_squared().max(f64::MIN_POSITIVE),
                    slot,
                    fresh.map(Box::new),
                ));
            },
        );
        near.sort_by(|a, b| a.0.total_cmp(&b.0));

        let mut last = 1.0;
        for (entry, slot, fresh) in near {
            if entry > last {
                break;
            }
            let local = fresh.as_deref().unwrap_or_else(|| bounds.local(slot));
            let is_foe = |body: &BodyState| {
                local.ball(body).is_some() && !self.filter.shares_side(body.owner, body.team)
            };
            if !store.slots()[slot].as_ref().is_some_and(is_foe) {
                continue;
            }
            // Only the part of a long line that can be near the body is looked at, since f32 is coarse along the rest.
            let look = Look::within(
                Some(Sleeve([
                    Ball { center: sleeve.0[0].center + way * entry.max(0.0), ..sleeve.0[0] },
                    sleeve.0[1],
                ])),
                [self.time, self.time + PROBE * instant_at(self.time)],
                0.0,
            );
            let mut places = SmallVec::<[usize; 16]>::new();
            on_lanes!(self.settings.vector_path, simd => local.near(
                eight(simd), (store, slot), (std::slice::from_ref(&look), &Shape::Sphere(Sphere::POINT), self.delay),
                |_| look.clone(), |place| is_open(&store.view_at(slot, place)), |place, _| places.push(place),
            ));
            let rank = |place: usize| store.view_at(slot, place).collider().get_priority();
            places.sort_unstable_by_key(|&place| Reverse(rank(place)));
            let mut settled = SmallVec::<[(Subject, _); 2]>::new();
            for place in places {
                let target = store.view_at(slot, place);
                let (subject, rank) = (Subject::of(target.member), rank(place));
                let best = settled.iter().find(|own| own.0 == subject).map(|own| own.1);
                let Some(found) =
                    best.is_none_or(|best| best == rank).then(|| self.meet(cast, target)).flatten()
                else {
                    continue;
                };
                if best.is_none() && ends(&found) {
                    last = found.contact.time.min(last);
                    settled.extend(
                        (way == DVec3::ZERO && target.member.role() == Role::Hurtbox)
                            .then_some((subject, rank)),
                    );
                }
                finds.push(found);
            }
        }
        finds
    }

    fn meet(&self, cast: &Cast, target: View<'a>) -> Option<Found<'a>> {
        let (target, time, way) =
            (target.delayed(self.delay), self.instant(), cast.piece.vectors[0].velocity);
        let span = target.loose_span_at(time);
        let placed = span.is_present.then(|| span.transform_at(time))?;
        let outcome = if self.probe.to.is_none() && way == DVec3::ZERO {
            cast.overlap(target.shape(), &placed)
        } else {
            cast.first_contact(target.shape(), &placed)
        };
        let contact = match outcome {
            Outcome::Miss => return None,
            Outcome::Contact(contact) => contact,
            // It is never called a miss.
            Outcome::Unresolved { clear_until } => cast.stopped_at(clear_until),
        };
        let is_faced = || target.member.role() != Role::Blocker || target.faces(time, |_, _| -way);
        (!target.is_nothing(&placed, time) && is_faced()).then_some(Found {
            target,
            placed,
            contact,
        })
    }

    /// A blocker between the point of a clear line and the centre of a hurtbox. One that the point is on or in does not count.
    fn obstacle(&self, hurtbox: &Found) -> Option<ColliderId> {
        let from = self.back.transform_point3(self.probe.line_from?.glam());
        let (to, tolerance) = (
            hurtbox.target.cage().transformed(&hurtbox.placed).ball().center,
            self.settings.tolerance.get(),
        );
        let is_between = |own: &&Found| {
            // Seen from the hurtbox, the first triangle of a level is a wall before the floor that the point is on.
            let back = self.ray(to, from).first_contact(own.target.shape(), &own.placed);
            let is_beyond = |far: &Contact| {
                (far.point.glam() - from).dot(far.normal.glam()).abs() > 4.0 * tolerance
            };
            let holds_it = own.contact.time == 0.0 && !matches!(own.target.shape(), Shape::Mesh(_));
            !holds_it && back.contact().is_none_or(is_beyond)
        };
        let finds = self.find(&self.ray(from, to), &|role| role == Role::Blocker, &|_| false);
        finds.iter().filter(is_between).map(|own| own.target.member.id).min()
    }

    /// A hurtbox in an area, where a line from the area's centre to its own meets it.
    fn nearest(&self, own: &Found, center: DVec3) -> Touch {
        let to = own.target.cage().transformed(&own.placed).ball().center;
        let outcome = self.ray(center, to).first_contact(own.target.shape(), &own.placed);
        match outcome.contact() {
            Some(&contact) => {
                self.touch(&Found { contact, ..*own }, contact.time * center.distance(to))
            }
            None => self.touch(own, own.contact.point.glam().distance(center)),
        }
    }

    fn touch(&self, &Found { target, placed, contact }: &Found, distance: f64) -> Touch {
        let (forward, local) =
            (self.back.inverse(), placed.inverse().transform_point3(contact.point.glam()));
        Touch {
            target: target.member.party(),
            role: target.member.role(),
            distance,
            point: Vec3::of(forward.transform_point3(contact.point.glam())),
            normal: Vec3::of(forward.transform_vector3(contact.normal.glam())),
            local_point: if local.is_finite() { Vec3::of(local) } else { Vec3::ZERO },
            triangle: contact.triangle,
            target_shape: contact.target_shape,
            is_parry: target.is_parrying(self.instant()),
        }
    }
}
