//! Finding the colliders that a clip's windows name.

use std::sync::Arc;

use smallvec::SmallVec;

use super::world::World;
use crate::animation::{Clip, Clips, Guard, Holder, Playing};
use crate::error::{Error, Name};
use crate::world::store::{BodyState, Member};
use crate::world::swings::{Casting, Window};
use crate::world::terms::{Layer, Role};

/// The colliders that a window names: by their own name, by their hand, or as what is now held in place of that.
fn named<'a>(
    body: &'a BodyState,
    name: &str,
    (clips, holders): (&Clips, &[Holder]),
) -> SmallVec<[&'a Member; 4]> {
    let called = |name: &str| {
        SmallVec::from_iter(body.members.iter().filter(|own| own.collider.is_part_of(name)))
    };
    let (own, skeleton) = (called(name), &body.rig.skeleton);
    if !own.is_empty() {
        return own;
    }
    let held = |bone: Option<usize>, is_weapon: bool| -> SmallVec<[&'a Member; 4]> {
        let all = bone.into_iter().flat_map(|bone| body.held_by(bone));
        SmallVec::from_iter(all.filter(|own| (own.role() == Role::Weapon) == is_weapon))
    };
    if let Some(bone) = name.strip_prefix('@').and_then(|bone| skeleton.find(bone).ok()) {
        // A fist strikes only while it is empty.
        let (flesh, items) =
            held(Some(bone), true).into_iter().partition(|own| own.collider.is_flesh());
        return [items, held(Some(bone), false)]
            .into_iter()
            .find(|own| !own.is_empty())
            .unwrap_or(flesh);
    }
    let hand = |name: &str| {
        let holder = holders.iter().find(|own| own.name == name)?;
        Some((skeleton.socket_of(skeleton.find(&holder.bone).ok()?), holder.is_weapon))
    };
    let Some((bone, is_weapon)) = hand(name) else { return own };
    // Of several names for one hand, an item answers to its own, or else to the first.
    let mut rivals = holders.iter().map(|own| own.name.as_str()).filter(|&other| {
        hand(other) == Some((bone, is_weapon)) && clips.windows().any(|own| own.0 == other)
    });
    let is_free =
        rivals.clone().next() == Some(name) && rivals.all(|other| called(other).is_empty());
    held(is_free.then_some(bone), is_weapon)
        .into_iter()
        .filter(|own| !own.collider.is_flesh())
        .collect()
}

impl World {
    /// Refuses a clip that names what the body lacks, unless it has something else to swing. To parry
    /// with another shield is enough only where the name cannot be a misspelt weapon's.
    pub(super) fn check_armed(
        &self,
        index: usize,
        layer: &Layer,
        playing: &Playing,
    ) -> Result<(), Error> {
        let Some(clips) = playing.clips().filter(|_| layer.has_windows) else { return Ok(()) };
        let named = |name: &str| named(self.store.body(index), name, (clips, &layer.holders));
        let has = |name: &str, role| named(name).iter().any(|own| own.role() == role);
        if clips.windows().any(|(name, _)| has(name, Role::Weapon)) {
            return Ok(());
        }
        let parries: Vec<_> =
            clips.windows().filter(|(name, _)| has(name, Role::Blocker)).map(|own| own.1).collect();
        let is_excused = |times: &_| {
            parries.contains(times) || !(layer.holders.is_empty() || parries.is_empty())
        };
        let lacking = clips.windows().find(|(name, times)| {
            *name != Clip::ALL_HURTBOXES && named(name).is_empty() && !is_excused(times)
        });
        lacking.map_or(Ok(()), |(name, _)| Err(Error::Unarmed { weapon: Name::new(name) }))
    }

    /// A layer's hit windows and guards, for the colliders that the body carries and the mask lets it move.
    pub(super) fn windows_of(
        &self,
        index: usize,
        casting: &Casting,
        playing: &Playing,
    ) -> Result<(Vec<Window>, Vec<Guard>), Error> {
        let (mut windows, mut guards) = (Vec::new(), Vec::new());
        let Some(clips) = playing.clips() else { return Ok((windows, guards)) };
        let is_weapon = |member: &&Member| member.role() == Role::Weapon;
        let is_moved = |member: &&Member| playing.factor(member.bone) > 0.0;
        for (name, times) in clips.windows() {
            let (edges, named) = (
                [times.start, times.end],
                named(self.store.body(index), name, (clips, &casting.holders)),
            );
            let named = named.iter().copied();
            if name == Clip::ALL_HURTBOXES {
                guards.push(Guard { edges, collider: None });
            } else if !named.clone().any(|member| is_weapon(&member)) {
                guards.extend(
                    named.filter(is_moved).map(|m| Guard { edges, collider: Some(m.id.to_bits()) }),
                );
            } else {
                let mut parts = named.filter(is_weapon).filter(is_moved);
                let Some(weapon) = parts.next().filter(|_| casting.has_windows) else { continue };
                let parts =
                    parts.map(|member| member.id).chain(casting.rules.parts.iter().copied());
                let rules = casting.rules.clone().times(times).parts(parts);
                self.check_swing(weapon.id, &rules)?;
                windows.push(Window::new((weapon.id, weapon.bone), &rules, clips)?);
            }
        }
        for (id, window) in &casting.own_windows {
            let member = self.store.view(*id)?.member;
            if self.store.locate(*id)?.0 != index {
                return Err(Error::StaleCollider);
            }
            let own = Window::new((*id, member.bone), window, clips)?;
            if !is_moved(&member) {
                continue;
            } else if is_weapon(&member) {
                self.check_swing(*id, window)?;
                windows.push(own);
            } else {
                guards.push(Guard { edges: own.period.edges, collider: Some(id.to_bits()) });
            }
        }
        Ok((windows, guards))
    }

    /// Finds the windows of all that a body plays or has queued anew, after its colliders or a blend's shares changed.
    pub(super) fn recast(&mut self, index: usize) {
        let (mut stack, times) =
            (self.store.body(index).rig.stack().clone(), [self.time(), self.now()]);
        for (serial, casting) in self.windows.castings(index) {
            let Some(place) = stack.layers.iter().position(|layer| layer.serial == serial) else {
                continue;
            };
            let (mut casting, is_there) =
                (Casting::clone(&casting), |id: &_| self.store.locate(*id).is_ok());
            casting.own_windows.retain(|(id, _)| is_there(id));
            casting.rules.parts = casting.rules.parts.iter().copied().filter(is_there).collect();
            casting.rules.ignored =
                casting.rules.ignored.iter().copied().filter(|own| is_there(&own.0)).collect();
            // Rules that need a collider which is gone open nothing in any case.
            let Ok((windows, guards)) = self.windows_of(index, &casting, &stack.layers[place])
            else {
                continue;
            };
            if *stack.layers[place].guards != guards {
                Arc::make_mut(&mut stack.layers)[place].guards = guards.into();
                self.store.set_stack(index, stack.clone());
            }
            self.windows.recast(
                (index, serial),
                (windows, stack.layers[place].clips()),
                &mut self.swings,
                times,
            );
        }
        self.retime(index, None);
    }
}
