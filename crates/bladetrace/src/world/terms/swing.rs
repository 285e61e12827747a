//! When a weapon is live, and by which rules.

use std::ops::Range;
use std::sync::Arc;

use super::ids::ColliderId;
use super::rules::Rules;
use crate::error::{Error, within};
use crate::math::MAX_LENGTH;
use crate::motion::{GLANCE, MAX_TIME, NEVER, instant_at};

/// A time in which a weapon is live, with its rules.
///
/// By default a swing hits each owner once, and ends at a blocker or a clash.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Swing {
    pub(crate) start: Option<f64>,
    /// With no `start`, how long it lasts.
    pub(crate) end: f64,
    pub(crate) rehit: Option<f64>,
    pub(crate) max_hits: Option<u32>,
    pub(crate) view_delay: f64,
    pub(crate) through_blockers: bool,
    pub(crate) through_clashes: bool,
    pub(crate) line_from: Option<ColliderId>,
    pub(crate) parts: Arc<[ColliderId]>,
    pub(crate) ignored: Arc<[(ColliderId, f64)]>,
    pub(crate) user: u64,
    pub(crate) settle: f64,
    pub(crate) view_frame: Option<ColliderId>,
    pub(crate) margin: f64,
    pub(crate) min_speed: f64,
    pub(crate) per_entry: bool,
    /// Its times allow for its body's clock already, as those in a scene with `parts` may.
    pub(crate) keeps_world_time: bool,
    /// Its view delay counts even if it is 0.
    pub(crate) has_own_delay: bool,
    pub(crate) given: Given,
}

/// Which rules were set, even to their defaults: a bit each. It only matters to [`Swing::rules`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Given(u16);

impl std::fmt::Debug for Given {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("..")
    }
}

impl PartialEq for Given {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// The rules, each with its bit.
macro_rules! rules {
    ($($bit:literal $rule:ident),*) => {
        #[allow(non_upper_case_globals, reason = "each is named as its rule")]
        impl Given {
            $(const $rule: u16 = 1 << $bit;)*
        }

        impl Swing {
            /// Takes on those rules that were set, and keeps its times and its other rules.
            pub fn rules(mut self, rules: impl Into<Rules>) -> Self {
                let (Rules(new), default) = (rules.into(), Self::lasting(0.0));
                if new.own_delay().is_some() {
                    self.has_own_delay = new.has_own_delay;
                }
                $(if new.given.0 & Given::$rule != 0 || new.$rule != default.$rule {
                    self.$rule = new.$rule;
                })*
                self.with(new.given.0)
            }
        }
    };
}

rules!(
    0 rehit, 1 max_hits, 2 view_delay, 3 view_frame, 4 settle, 5 through_blockers, 6 through_clashes,
    7 line_from, 8 parts, 9 ignored, 10 user,
    11 margin, 12 min_speed, 13 per_entry
);

impl Swing {
    /// A swing that begins at once. One of no length hits what it overlaps at that instant. If it lasts for ever,
    /// end it by [cancelling](crate::World::cancel).
    pub fn lasting(seconds: f64) -> Self {
        Self {
            start: None,
            end: seconds,
            rehit: None,
            max_hits: None,
            view_delay: 0.0,
            through_blockers: false,
            through_clashes: false,
            line_from: None,
            parts: Arc::default(),
            ignored: Arc::default(),
            user: 0,
            settle: 0.0,
            view_frame: None,
            margin: 0.0,
            min_speed: 0.0,
            per_entry: false,
            keeps_world_time: false,
            has_own_delay: false,
            given: Given::default(),
        }
    }

    /// A swing between two times, wherever the steps fall. They are world times, or clip times for
    /// a [window](crate::World::set_windows). The end may be infinite.
    pub fn during(times: Range<f64>) -> Self {
        Self::lasting(0.0).times(times)
    }

    /// The same rules between two other times.
    pub fn times(self, times: Range<f64>) -> Self {
        Self { start: Some(times.start), end: times.end, ..self }
    }

    /// The seconds after a hit from which that owner can be hit again; at least 0.001. They run on the
    /// clock of the weapon's body, so a hit-stop holds them.
    pub fn rehit(self, seconds: impl Into<Option<f64>>) -> Self {
        Self { rehit: seconds.into(), ..self }.with(Given::rehit)
    }

    /// Whether an owner can be hit again once the weapon has been out of all its hurtboxes, as a hand-held
    /// sword in VR needs. That is looked at 256 times a second, and not before a [`rehit`](Self::rehit) is over.
    pub fn per_entry(self, per_entry: bool) -> Self {
        Self { per_entry, ..self }.with(Given::per_entry)
    }

    /// A touch is a hit only while the weapon moves at least this fast there, relative to the hurtbox.
    pub fn min_speed(self, speed: f64) -> Self {
        Self { min_speed: speed, ..self }.with(Given::min_speed)
    }

    /// Forgives a near miss by this much, on top of the [weapon's own margin](crate::Collider::margin).
    pub fn margin(self, margin: f64) -> Self {
        Self { margin, ..self }.with(Given::margin)
    }

    /// Ends the swing after this many hits.
    pub fn max_hits(self, hits: impl Into<Option<u32>>) -> Self {
        Self { max_hits: hits.into(), ..self }.with(Given::max_hits)
    }

    /// Lag compensation: hurtboxes and blockers are met as they were this many seconds earlier.
    /// Without one, it has that of its [body](crate::World::set_view_delay); with 0, it sees the present. It cannot
    /// exceed the world's [history](crate::WorldBuilder::history).
    pub fn view_delay(self, seconds: f64) -> Self {
        Self { view_delay: seconds, has_own_delay: true, ..self }.with(Given::view_delay)
    }

    /// A lift or a ship, whose scale is steady. What lag compensation finds in the past is carried
    /// along with it, to where it would be now.
    pub fn view_frame(self, frame: impl Into<Option<ColliderId>>) -> Self {
        Self { view_frame: frame.into(), ..self }.with(Given::view_frame)
    }

    /// After first touching an owner, watches it for this long or until the swing ends. Only then
    /// comes one hit, with its own earlier time: on the hurtbox of highest
    /// [priority](crate::Collider::priority), the earliest among equals.
    ///
    /// A touch that none of the owner's hurtboxes outranks is a hit at once. A block by that owner
    /// drops one that is still waiting. Weapon parts of different priorities wait for 1/30 s, unless this is set.
    pub fn settle(self, seconds: f64) -> Self {
        Self { settle: seconds, ..self }.with(Given::settle)
    }

    /// Whether the swing carries on through blockers. Each is reported once.
    pub fn through_blockers(self, carries_on: bool) -> Self {
        Self { through_blockers: carries_on, ..self }.with(Given::through_blockers)
    }

    /// Whether the swing carries on through clashes. Each opposing weapon is reported once.
    pub fn through_clashes(self, carries_on: bool) -> Self {
        Self { through_clashes: carries_on, ..self }.with(Given::through_clashes)
    }

    /// Counts a hit only while no blocker lies between this collider's centre and the contact.
    pub fn line_from(self, attacker: impl Into<Option<ColliderId>>) -> Self {
        Self { line_from: attacker.into(), ..self }.with(Given::line_from)
    }

    /// More weapons that swing along and share the hit list: an axe's head, a second dagger.
    pub fn parts(self, weapons: impl IntoIterator<Item = ColliderId>) -> Self {
        Self { parts: shared(weapons), ..self }.with(Given::parts)
    }

    /// What to pass through, each until a world time, which may be infinite.
    /// A hurtbox stands for its whole owner.
    pub fn ignored(self, targets: impl IntoIterator<Item = (ColliderId, f64)>) -> Self {
        let finite = |(target, until): (_, f64)| (target, until.clamp(-NEVER, NEVER));
        Self { ignored: shared(targets.into_iter().map(finite)), ..self }.with(Given::ignored)
    }

    /// A value of yours, which events hand back; 0 by default.
    pub fn user(self, user: u64) -> Self {
        Self { user, ..self }.with(Given::user)
    }

    /// When it is live. One that [begins at once](Self::begins_at_once) counts from 0.
    pub fn get_times(&self) -> Range<f64> {
        self.start.unwrap_or(0.0)..self.end
    }

    /// Whether it was given only a [length](Self::lasting), and no times.
    pub fn begins_at_once(&self) -> bool {
        self.start.is_none()
    }

    /// What [`Self::rehit`] set.
    pub fn get_rehit(&self) -> Option<f64> {
        self.rehit
    }

    /// What [`Self::per_entry`] set.
    pub fn get_per_entry(&self) -> bool {
        self.per_entry
    }

    /// What [`Self::min_speed`] set.
    pub fn get_min_speed(&self) -> f64 {
        self.min_speed
    }

    /// What [`Self::margin`] set.
    pub fn get_margin(&self) -> f64 {
        self.margin
    }

    /// What [`Self::max_hits`] set.
    pub fn get_max_hits(&self) -> Option<u32> {
        self.max_hits
    }

    /// What [`Self::view_delay`] set.
    pub fn get_view_delay(&self) -> f64 {
        self.view_delay
    }

    /// What [`Self::view_frame`] set.
    pub fn get_view_frame(&self) -> Option<ColliderId> {
        self.view_frame
    }

    /// What [`Self::settle`] set.
    pub fn get_settle(&self) -> f64 {
        self.settle
    }

    /// What [`Self::through_blockers`] set.
    pub fn get_through_blockers(&self) -> bool {
        self.through_blockers
    }

    /// What [`Self::through_clashes`] set.
    pub fn get_through_clashes(&self) -> bool {
        self.through_clashes
    }

    /// What [`Self::line_from`] set.
    pub fn get_line_from(&self) -> Option<ColliderId> {
        self.line_from
    }

    /// What [`Self::parts`] set.
    pub fn get_parts(&self) -> &[ColliderId] {
        &self.parts
    }

    /// What [`Self::ignored`] set, with `f64::MAX` for an infinite time.
    pub fn get_ignored(&self) -> &[(ColliderId, f64)] {
        &self.ignored
    }

    /// What [`Self::user`] set.
    pub fn get_user(&self) -> u64 {
        self.user
    }

    fn with(self, rules: u16) -> Self {
        Self { given: Given(self.given.0 | rules), ..self }
    }

    /// Its view delay, unless it takes its body's.
    #[inline]
    pub(crate) fn own_delay(&self) -> Option<f64> {
        (self.has_own_delay || self.view_delay != 0.0).then_some(self.view_delay)
    }

    /// When one that is live between two times ends. One of no length gets the shortest that can be searched.
    pub(crate) fn end_of([start, end]: [f64; 2]) -> f64 {
        if start == end { start + GLANCE * instant_at(start) } else { end }
    }

    /// The weapon that it is asked of and the other parts, each once.
    #[inline]
    pub(crate) fn all_parts(&self, weapon: ColliderId) -> impl Iterator<Item = ColliderId> {
        let is_new = move |&(i, part): &(usize, &ColliderId)| {
            *part != weapon && !self.parts[..i].contains(part)
        };
        let others = self.parts.iter().enumerate().filter(is_new).map(|(_, &part)| part);
        std::iter::once(weapon).chain(others)
    }

    /// Checks the numbers, and gives the start and end for a swing that is asked for at `now`.
    pub(crate) fn checked_times(&self, now: f64) -> Result<[f64; 2], Error> {
        // A NaN stays one, to be refused.
        let end = self.end.clamp(f64::MIN, NEVER);
        let times = match self.start {
            Some(start) => {
                within("the swing's start", start, -MAX_TIME, MAX_TIME)?;
                [start, within("the swing's end", end, start, NEVER)?]
            }
            None => [now, now + within("the swing's duration", end, 0.0, NEVER)?],
        };
        within("`rehit`", self.rehit.unwrap_or(1.0), 0.001, MAX_TIME)?;
        within("`max_hits`", self.max_hits.unwrap_or(1).into(), 1.0, u32::MAX.into())?;
        within("`view_delay`", self.view_delay, 0.0, MAX_TIME)?;
        within("`settle`", self.settle, 0.0, MAX_TIME)?;
        within("`margin`", self.margin, 0.0, MAX_LENGTH)?;
        within("`min_speed`", self.min_speed, 0.0, f64::MAX)?;
        for &(_, until) in self.ignored.iter() {
            within("the time until which a target is ignored", until, f64::MIN, NEVER)?;
        }
        Ok(times)
    }
}

/// An empty list allocates nothing.
fn shared<T>(items: impl IntoIterator<Item = T>) -> Arc<[T]> {
    let mut items = items.into_iter().peekable();
    if items.peek().is_some() { items.collect() } else { Arc::default() }
}
