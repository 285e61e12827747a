//! Runs of neighbouring targets that have one owner. The broad phase looks each run up once.

use std::ops::Range;

use super::Role;
use super::store::Member;

/// How a slot stands to the one before it.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Link {
    NoTarget,
    Begins,
    Continues,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Runs {
    /// A byte a slot, so that listing the runs again reads little.
    links: Vec<Link>,
    list: Vec<(Range<u32>, Option<u64>)>,
    is_stale: bool,
}

impl Runs {
    /// Notes that a slot was filled or freed.
    pub(super) fn change(&mut self, index: usize, members: &[Member]) {
        self.links.resize(members.len(), Link::NoTarget);
        let target = |i: usize| Some(&members.get(i)?.collider).filter(|c| c.role != Role::Weapon);
        for (i, link) in self.links.iter_mut().enumerate().skip(index).take(2) {
            let owner_before = target(i.wrapping_sub(1)).and_then(|collider| collider.owner);
            *link = match target(i) {
                None => Link::NoTarget,
                Some(collider) if owner_before.is_some() && collider.owner == owner_before => {
                    Link::Continues
                }
                Some(_) => Link::Begins,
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
        for (index, link) in (0..).zip(&self.links) {
            match (link, self.list.last_mut()) {
                (Link::NoTarget, _) => {}
                (Link::Continues, Some((run, _))) => run.end += 1,
                _ => self.list.push((index..index + 1, members[index as usize].collider.owner)),
            }
        }
    }

    /// The slots and the owner of each run.
    pub(super) fn list(&self) -> impl Iterator<Item = (Range<usize>, Option<u64>)> {
        self.list.iter().map(|(run, owner)| (run.start as usize..run.end as usize, *owner))
    }
}
