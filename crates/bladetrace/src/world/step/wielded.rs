//! A swinging weapon, as its hurtboxes and blockers meet it.
//!
//! With a view frame F and a delay d, a target that was at X(t − d) is met at F(t)·F(t − d)⁻¹·X(t − d).
//! It comes to the same, and leaves the targets alone, to take the weapon back by F(t − d)·F(t)⁻¹.

use glam::DAffine3;

use crate::math::{MAX_LENGTH, Vec3, lengthening};
use crate::motion::Leg;
use crate::shape::{Ball, Shape, Sleeve};
use crate::sweep::{Contact, Mover, Product, Span, Transform, samples};
use crate::world::store::View;
use crate::world::terms::{Collider, Role, Swing};

#[derive(Clone, Copy)]
pub(crate) struct Wielded<'a> {
    weapon: View<'a>,
    frame: Option<ViewFrame<'a>>,
    margin: f64,
}

#[derive(Clone, Copy)]
struct ViewFrame<'a> {
    now: View<'a>,
    then: View<'a>,
}

impl<'a> Wielded<'a> {
    #[inline]
    pub(crate) fn new(weapon: View<'a>, frame: Option<View<'a>>, delay: f64) -> Self {
        let frame = frame.filter(|_| delay > 0.0).map(View::even_if_disabled);
        Self {
            weapon,
            frame: frame.map(|now| ViewFrame { now, then: now.delayed(delay) }),
            margin: 0.0,
        }
    }

    /// With the margins of the weapon and of its swing.
    #[inline]
    pub(super) fn forgiving(self, rules: &Swing) -> Self {
        // A swing's weapon has been checked, unless it comes from a forged file.
        let own = self.weapon.collider().get_margin();
        Self {
            margin: rules.margin + if (0.0..=MAX_LENGTH).contains(&own) { own } else { 0.0 },
            ..self
        }
    }

    /// As a target meets it. A shield gets the margin too, or that would reach past it.
    #[inline]
    pub(crate) fn against(self, target: &Collider, rules: &Swing) -> Self {
        match target.get_role() {
            Role::Hurtbox => self.forgiving(rules),
            Role::Blocker if target.get_owner().is_some() => self.forgiving(rules),
            _ => self,
        }
    }

    #[inline]
    pub(super) fn is_framed(&self) -> bool {
        self.frame.is_some()
    }

    /// The weapon, unless a view frame carries it.
    #[inline]
    pub(super) fn unframed(&self) -> Option<View<'a>> {
        self.frame.is_none().then_some(self.weapon)
    }

    /// From the present to the place in which targets are searched.
    pub(super) fn back(&self, time: f64) -> DAffine3 {
        let at = |view: View| view.span_at(time).transform_at(time);
        self.frame
            .map_or(DAffine3::IDENTITY, |ViewFrame { now, then }| at(then) * at(now).inverse())
    }

    /// A contact that was found there, in the present.
    pub(super) fn forward(&self, contact: Contact) -> Contact {
        if !self.is_framed() {
            return contact;
        }
        let forward = self.back(contact.time).inverse();
        let turned = |vector: Vec3| Vec3::of(forward.transform_vector3(vector.glam()));
        Contact {
            point: Vec3::of(forward.transform_point3(contact.point.glam())),
            normal: turned(contact.normal),
            relative_velocity: turned(contact.relative_velocity),
            ..contact
        }
    }

    /// The frame then, the frame now, and the weapon.
    fn spans(&self, time: f64) -> [Span<'_>; 3] {
        let [then, now] = self.frame.as_ref().map_or([&self.weapon; 2], |f| [&f.then, &f.now]);
        [then, now, &self.weapon].map(|view| view.span_at(time))
    }
}

impl Mover for Wielded<'_> {
    #[inline]
    fn shape(&self) -> &Shape {
        self.weapon.shape()
    }

    #[inline]
    fn margin(&self) -> f64 {
        self.margin
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn only_leg(&self, times: [f64; 2]) -> Option<Leg> {
        if self.is_framed() { None } else { self.weapon.only_leg(times) }
    }

    #[inline]
    fn loose_span_at(&self, time: f64) -> Span<'_> {
        if self.is_framed() { self.span_at(time) } else { self.weapon.loose_span_at(time) }
    }

    #[inline]
    fn span_at(&self, time: f64) -> Span<'_> {
        if !self.is_framed() {
            return self.weapon.span_at(time);
        }
        let [then, now, weapon] = self.spans(time);
        Span::of_product(self, [time, then.end.min(now.end).min(weapon.end)], weapon.is_present)
    }
}

impl Product for Wielded<'_> {
    fn balls(&self, from: f64, inner: [Ball; 2], [start, end]: [f64; 2]) -> [Ball; 2] {
        let [then, now, weapon] = self.spans(from);
        let (world, inverse) =
            (weapon.sleeve(Sleeve(inner), start, end).0, now.transform_at(start).inverse());
        let fixed =
            world.map(|ball| Ball { center: inverse.transform_point3(ball.center), radius: 0.0 });
        // Aboard, the weapon strays from a fixed point by at most its own way and that point's.
        let strays = now.sleeve(Sleeve(fixed), start, end).0;
        let aboard = [0, 1].map(|i| {
            let stray =
                world[i].radius + strays[i].radius + strays[i].center.distance(world[i].center);
            Ball { radius: stray * lengthening(&inverse.matrix3), ..fixed[i] }
        });
        then.sleeve(Sleeve(aboard), start, end).0
    }

    fn with_transform(&self, from: f64, work: &mut dyn FnMut(Transform, f64)) {
        let [then, now, weapon] = self.spans(from);
        then.with_transform(&mut |then, a| {
            now.with_transform(&mut |now, b| {
                weapon.with_transform(&mut |weapon, c| {
                    let at: Transform = &|time, later, each| {
                        let [then, now] = [then, now].map(|frame| samples(frame, time, later));
                        weapon(time, later, each);
                        (0..each.len())
                            .for_each(|i| each[i] = then[i] * now[i].inverse() * each[i]);
                    };
                    work(at, a + b + c);
                });
            });
        });
    }
}
