//! A character as one baked file.

use std::collections::BTreeSet;

use bladetrace::{Baked, BakedCollider, Compound, Role, Shape, Skeleton, World};

use super::arms::Weapon;
use super::clips::Entries;
use super::sheet::is_pattern;
use super::{Character, Hurtbox, Moveset, names};
use crate::Error;

impl Character {
    /// Bakes a moveset and hurtboxes of this character, for a world of this tolerance.
    ///
    /// The clips are those with windows, those that the character file names, and `also`. Each has its notifies
    /// and its root motion.
    pub fn bake(
        &self,
        moveset: &Moveset,
        hurtboxes: &[Hurtbox],
        also: &[usize],
        tolerance: f64,
    ) -> Result<Baked, Error> {
        let bake = || {
            self.check_flesh(hurtboxes)?;
            let (nodes, colliders) = self.colliders(moveset, hurtboxes).map_err(Error::invalid)?;
            if colliders.is_empty() {
                return Err(Error::invalid("there is no limb to fit a hurtbox to"));
            }
            let skeleton = self.baked_skeleton(moveset, &nodes)?;
            // Without hurtboxes, the same bone must travel as with them.
            let limbs = self.limbs().iter().filter(|_| hurtboxes.is_empty()).map(|limb| limb.node);
            let carriers = self.carriers(&Vec::from_iter(nodes.into_iter().chain(limbs)));
            let mut baked =
                Baked::with_skeleton(tolerance, &skeleton, colliders).map_err(Error::invalid)?;
            let (entries, none) = (self.clip_entries()?, Entries::new());
            let is_named =
                |(_, entries): &(_, &Entries)| entries.iter().any(|own| !is_pattern(own.0));
            let named = entries.iter().filter(is_named).map(|(&clip, _)| clip);
            let listed = self
                .find_clips(&self.sheet.also)
                .map_err(|error| self.sheet.fault(&["also"], error))?;
            let windowed = moveset
                .attacks
                .iter()
                .map(|own| own.clip)
                .chain(moveset.guards.iter().map(|own| own.clip));
            let clips = windowed.chain(also.iter().copied()).chain(listed).chain(named);
            for clip in BTreeSet::from_iter(clips) {
                let locate = |error| {
                    Error::invalid(error).at(format_args!("clip {:?}", self.clip_label(clip)))
                };
                let Some(own) = self.model.clips().get(clip) else {
                    return Err(Error::invalid(format!("there is no clip #{clip}")));
                };
                let animation = own.animation().for_skeleton(&skeleton).map_err(locate)?;
                let entries = entries.get(&clip).unwrap_or(&none);
                let mut animation = self.travelling(animation, entries, &carriers)?;
                // The moveset has the warnings.
                for (name, times) in self.notifies(clip, entries, &mut Vec::new())? {
                    animation = animation.notify_span(&name, times).map_err(locate)?;
                }
                add_clip(&mut baked, &self.clip_label(clip), animation, moveset, clip)
                    .map_err(locate)?;
            }
            try_out(&baked)?;
            Ok(baked)
        };
        bake().map_err(|error| error.in_file(self.file()))
    }

    /// The bones, the sockets, and the nodes that have colliders.
    fn baked_skeleton(&self, moveset: &Moveset, nodes: &[usize]) -> Result<Skeleton, Error> {
        let (sockets, bones) = (self.sockets(moveset), self.bones().into_iter().map(|own| own.0));
        let pruned = self.skeleton()?.pruned(bones.chain(nodes.iter().chain(&sockets).copied()));
        let with_socket =
            |all: Skeleton, &node: &usize| all.with_socket(&self.node_label(node), self.grip(node));
        pruned.and_then(|all| sockets.iter().try_fold(all, with_socket)).map_err(Error::invalid)
    }

    /// The weapons in the moveset's order, and then their parts, the hurtboxes and the blockers; each with its node.
    fn colliders(
        &self,
        moveset: &Moveset,
        hurtboxes: &[Hurtbox],
    ) -> Result<(Vec<usize>, Vec<BakedCollider>), bladetrace::Error> {
        let (mut nodes, mut colliders) = (Vec::new(), Vec::new());
        let mut add =
            |name: &str, node: usize, role, shapes: &[Shape], set: &dyn Fn(&mut BakedCollider)| {
                let shape = as_one(shapes)?;
                let mut collider = BakedCollider::new(name, self.node_label(node), role, shape);
                collider.present_state = self.sheet.present_state;
                set(&mut collider);
                nodes.push(node);
                colliders.push(collider);
                Ok::<_, bladetrace::Error>(())
            };
        let arm = |own: &Weapon, baked: &mut BakedCollider| {
            (baked.stopped_by, baked.clashes) = (own.stopped_by, own.clashes);
            (baked.margin, baked.priority) = (own.margin, own.priority);
        };
        for own in &moveset.weapons {
            add(&own.name, own.node, Role::Weapon, &own.shapes, &|baked| arm(own, baked))?;
        }
        for (own, part) in
            moveset.weapons.iter().flat_map(|own| own.parts.iter().map(move |part| (own, part)))
        {
            let (name, shapes) = (
                format!("{}/{}", own.name, self.node_label(part.node)),
                part.capsules().map(Shape::from),
            );
            add(&name, part.node, Role::Weapon, &Vec::from_iter(shapes), &|baked| arm(own, baked))?;
        }
        for own in hurtboxes {
            add(&own.name, own.node, Role::Hurtbox, &own.shapes, &|baked| {
                (baked.priority, baked.group) = (own.priority, own.group)
            })?;
        }
        for own in &moveset.blockers {
            let arc = self.sheet.shields.get(&own.name).and_then(|entry| entry.arc);
            let set = |baked: &mut BakedCollider| {
                (baked.arc, baked.dormant) = (arc.map_or(baked.arc, f64::to_radians), own.dormant)
            };
            add(&own.name, own.node, Role::Blocker, &own.shapes, &set)?;
        }
        // Windows name the weapons and the blockers, so it is a hurtbox that gives way.
        let mut by_right: Vec<_> = colliders.iter_mut().collect();
        by_right.sort_by_key(|own| own.role == Role::Hurtbox);
        names::make_distinct(by_right.into_iter().map(|own| &mut own.name));
        Ok((nodes, colliders))
    }
}

pub(super) fn as_one(shapes: &[Shape]) -> Result<Shape, bladetrace::Error> {
    match shapes {
        [only] => Ok(only.clone()),
        _ => Compound::new(shapes.iter().cloned()).map(Shape::from),
    }
}

fn add_clip(
    baked: &mut Baked,
    name: &str,
    mut animation: bladetrace::Clip,
    moveset: &Moveset,
    clip: usize,
) -> Result<(), bladetrace::Error> {
    let attacks = || moveset.attacks.iter().filter(|attack| attack.clip == clip);
    let hits =
        attacks().filter_map(|own| Some((&moveset.weapons.get(own.weapon)?.name, &own.windows)));
    let guards = moveset.guards.iter().filter(|own| own.clip == clip);
    // Hurtboxes may have been left out.
    let guards = guards.filter(|own| {
        own.collider == bladetrace::Clip::ALL_HURTBOXES
            || baked.collider_index(&own.collider).is_some()
    });
    for (collider, windows) in hits.chain(guards.map(|own| (&own.collider, &own.windows))) {
        animation =
            windows.iter().try_fold(animation, |clip, at| clip.window(collider, at.clone()))?;
    }
    baked.add_animation(name, &animation)?;
    attacks().next().map_or(Ok(()), |attack| baked.set_rules(name, &attack.rules))
}

/// A world of its own refuses now what a game's would in the middle of a match.
fn try_out(baked: &Baked) -> Result<(), Error> {
    let mut world = World::new();
    let body = baked.body(0).and_then(|body| world.spawn(body)).map_err(Error::invalid)?;
    baked.clips().iter().try_for_each(|clip| {
        let played = baked.layer(clip.name()).and_then(|layer| world.play_on(body, 0, layer));
        played.map_err(|error| Error::invalid(error).at(format_args!("clip {:?}", clip.name())))
    })
}
