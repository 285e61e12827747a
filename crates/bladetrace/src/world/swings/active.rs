//! One swing that is under way or still to come, and what it has touched.

use smallvec::SmallVec;

use super::timer::Timer;
use crate::world::store::{Member, Store};
use crate::world::terms::{ColliderId, EndReason, Moment, Party, Role, Strike, Swing, SwingId};

/// What a swing keeps a cooldown for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Subject {
    Owner(u64),
    Collider(ColliderId),
    /// An owner's hurtboxes of a group other than 0.
    Group(u64, u32),
    /// A target, for only one of the swing's parts.
    Pair(ColliderId, ColliderId),
}

impl Subject {
    /// A hurtbox stands for all of its owner's in its group.
    #[inline]
    pub(crate) fn of(member: &Member) -> Self {
        match (member.role(), member.collider.owner, member.collider.get_group()) {
            (Role::Hurtbox, Some(owner), 0) => Self::Owner(owner),
            (Role::Hurtbox, Some(owner), group) => Self::Group(owner, group),
            _ => Self::Collider(member.id),
        }
    }

    pub(crate) fn owner(self) -> Option<u64> {
        if let Self::Owner(owner) | Self::Group(owner, _) = self { Some(owner) } else { None }
    }
}

/// A hit that has yet to settle, or that the game is looking at.
#[derive(Clone, Debug)]
pub(super) struct PendingHit {
    pub subject: Subject,
    /// The hurtboxes that have left that owner since the first touch.
    pub heirs: Vec<ColliderId>,
    pub settles: Timer,
    /// The best contact so far, the priorities of its hurtbox and its weapon, and when it would allow another hit.
    pub strike: Strike,
    pub priority: i32,
    pub weapon_priority: i32,
    pub rehit: Timer,
}

impl PendingHit {
    pub(super) fn rank(&self) -> (i32, i32) {
        (self.weapon_priority, self.priority)
    }
}

/// A pass of a window that opens later in this step. Until then the game knows nothing of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Opening {
    pub layer: u64,
    pub window: usize,
    pub lap: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Active {
    /// An [`Opening`] gets its id when it starts.
    pub id: SwingId,
    pub weapon: Party,
    pub rules: Swing,
    pub start: Timer,
    pub end: Timer,
    /// Why it ends then, if nothing stops it sooner.
    pub(super) end_reason: EndReason,
    /// When the world was told of it.
    pub told: f64,
    pub has_started: bool,
    /// It has been ended, but has hits to report first.
    pub(super) is_closing: bool,
    pub is_over: bool,
    /// It is new or was changed since it was last searched.
    pub(super) is_dirty: bool,
    pub(super) opening: Option<Opening>,
    pub hits: u32,
    /// Until when each subject is passed through, sorted by subject.
    pub(super) cooldowns: SmallVec<[(Subject, Timer); 4]>,
    pub(super) pending: Vec<PendingHit>,
    /// The blockers that it was let out of. No hit passes through those.
    pub left: Vec<ColliderId>,
}

impl Active {
    pub(super) fn new(weapon: Party, rules: Swing, [start, end]: [Timer; 2], told: f64) -> Self {
        Self {
            id: SwingId::from_bits(0),
            weapon,
            rules,
            start,
            end,
            end_reason: EndReason::Finished,
            told,
            has_started: false,
            is_closing: false,
            is_over: false,
            is_dirty: true,
            opening: None,
            hits: 0,
            cooldowns: SmallVec::new(),
            pending: Vec::new(),
            left: Vec::new(),
        }
    }

    /// One that has been ended touches nothing more, not even in a past that is being caught up.
    #[inline]
    pub(crate) fn is_live_at(&self, time: f64) -> bool {
        !self.is_over && !self.is_closing && time < self.end.time
    }

    /// Whether the game can see and change it.
    pub(crate) fn is_listed(&self) -> bool {
        !self.is_over && !self.is_closing && self.opening.is_none()
    }

    /// Orders the swings of one weapon, in the same way at any frame rate.
    pub(crate) fn seniority(&self) -> u64 {
        self.opening.map_or(self.id.to_bits(), |own| 1 << 63 | own.layer << 20 | own.window as u64)
    }

    /// The weapon and the other parts, each once.
    #[inline]
    pub(crate) fn parts(&self) -> impl Iterator<Item = ColliderId> {
        self.rules.all_parts(self.weapon.id)
    }

    /// Its own view delay, or its body's.
    #[inline]
    pub(crate) fn delay(&self, store: &Store) -> f64 {
        self.rules
            .own_delay()
            .unwrap_or_else(|| store.view(self.weapon.id).map_or(0.0, |view| view.body.view_delay))
    }

    pub(crate) fn moment(&self, time: f64) -> Moment {
        Moment { time, swing: self.id, swing_user: self.rules.user, weapon: self.weapon }
    }

    /// When each of its pending hits settles, and on what.
    pub(crate) fn settling(&self) -> impl Iterator<Item = (f64, ColliderId)> {
        self.pending.iter().map(|hit| (hit.settles.time.min(self.end.time), hit.strike.target.id))
    }

    /// The time from which one of its parts can touch a collider.
    #[inline]
    pub(crate) fn free_from(&self, part: ColliderId, target: &Member) -> f64 {
        let subjects =
            [Subject::of(target), Subject::Collider(target.id), Subject::Pair(part, target.id)];
        subjects.into_iter().map(|subject| self.cooldown(subject)).fold(f64::MIN, f64::max)
    }

    /// Until when a subject is passed through.
    #[inline]
    pub(crate) fn cooldown(&self, subject: Subject) -> f64 {
        self.find(subject).map_or(f64::MIN, |i| self.cooldowns[i].1.time)
    }

    /// What it passes through at a time.
    pub(crate) fn spent(&self, time: f64) -> impl Iterator<Item = Subject> {
        self.cooldowns.iter().filter(move |(_, until)| until.time > time).map(|own| own.0)
    }

    pub(super) fn cool_down(&mut self, subject: Subject, until: Timer) {
        match self.find(subject) {
            Ok(i) if self.cooldowns[i].1.time > until.time => {}
            Ok(i) => self.cooldowns[i].1 = until,
            Err(i) => self.cooldowns.insert(i, (subject, until)),
        }
    }

    /// Has it pass through what its rules ignore.
    pub(super) fn ignore(&mut self, store: &Store) {
        for &(target, until) in self.rules.ignored.clone().iter() {
            if let Ok(view) = store.view(target) {
                let is_along = |own: &&Member| {
                    own.id == target
                        || Subject::of(own)
                            .owner()
                            .is_some_and(|owner| Some(owner) == Subject::of(view.member).owner())
                };
                for member in view.body.members.iter().filter(is_along) {
                    self.cool_down(Subject::of(member), Timer::fixed(until));
                }
            }
        }
    }

    #[inline]
    pub(super) fn find(&self, subject: Subject) -> Result<usize, usize> {
        self.cooldowns.binary_search_by_key(&subject, |&(subject, _)| subject)
    }
}
