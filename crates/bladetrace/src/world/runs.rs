//! Runs of neighbouring targets that have one owner and one role. The broad phase looks each run up once.

use std::ops::Range;

use super::store::Member;
use super::{Collider, Role};

/// How a slot stands to the one before it.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Link {
    NoTarget,
    Begins,
    Continues,
}

#[derive(Clone, Debug)]
pub(super) struct Run {
    pub slots: Range<usize>,
    pub owner: Option<u64>,
    pub role: Role,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Runs {
    /// A byte a slot, so that listing the runs again reads little.
    links: Vec<Link>,
    list: Vec<Run>,
    is_stale: bool,
}

impl Runs {
    /// Notes that a slot was filled or freed.
    pub(super) fn change(&mut self, index: usize, members: &[Member]) {
        self.links.resize(members.len(), Link::NoTarget);
        let target = |i: usize| Some(&members.get(i)?.collider).filter(|c| c.role != Role::Weapon);
        for (i, link) in self.links.iter_mut().enumerate().skip(index).take(2) {
            let is_kin = |a: &Collider, b: &Collider| {
                a.owner.is_some() && (a.owner, a.role) == (b.owner, b.role)
            };
            *link = match (target(i.wrapping_sub(1)), target(i)) {
                (_, None) => Link::NoTarget,
                (Some(before), Some(collider)) if is_kin(before, collider) => Link::Continues,
                _ => Link::Begins,
            };
        }
        self.is_stale = true;
    }

    /// Brings [`Self::list`] up to date.
    pub(super) fn update(&mut self, members: &[Member]) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        self.list.clear();
        for (index, link) in self.links.iter().enumerate() {
            match (link, self.list.last_mut()) {
                (Link::NoTarget, _) => {}
                (Link::Continues, Some(run)) => run.slots.end += 1,
                _ => {
                    let Collider { owner, role, .. } = members[index].collider;
                    self.list.push(Run { slots: index..index + 1, owner, role });
                }
            }
        }
    }

    pub(super) fn list(&self) -> &[Run] {
        &self.list
    }
}
