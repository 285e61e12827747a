//! A character as one baked file.

use std::collections::BTreeSet;

use bladetrace::{Baked, BakedCollider, Compound, Role, Shape, World};

use super::arms::Weapon;
use super::clips::Entries;
use super::sheet::is_pattern;
use super::{Character, Hurtbox, Moveset, names};
use crate::Error;

impl Character {
    /// Bakes a moveset and hurtboxes of this character, for a world of this tolerance.
    ///
    /// The clips are those with windows, those that the character file names, and `also`.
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
            let bones = self.bones().into_iter().map(|(node, _)| node);
            let skeleton = self.skeleton()?.pruned(bones.chain(nodes)).map_err(Error::invalid)?;
            let mut baked =
                Baked::with_skeleton(tolerance, &skeleton, colliders).map_err(Error::invalid)?;
            let is_named =
                |(_, entries): &(usize, Entries)| entries.iter().any(|own| !is_pattern(own.0));
            let named = self.clip_entries()?.into_iter().filter(is_named).map(|(clip, _)| clip);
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
                add_clip(&mut baked, &self.clip_label(clip), animation, moveset, clip)
                    .map_err(locate)?;
            }
            try_out(&baked)?;
            Ok(baked)
        };
        bake().map_err(|error| error.in_file(self.file()))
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
                let shape = if let [only] = shapes {
                    only.clone()
                } else {
                    Compound::new(shapes.iter().cloned())?.into()
                };
                let mut collider = BakedCollider::new(name, self.node_label(node), role, shape);
                collider.present_state = self.sheet.present_state;
                set(&mut collider);
                nodes.push(node);
                colliders.push(collider);
                Ok::<_, bladetrace::Error>(())
            };
        let arm = |own: &Weapon, baked: &mut BakedCollider| {
            (baked.stopped_by, baked.clashes) = (own.stopped_by, own.clashes)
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
                baked.priority = own.priority
            })?;
        }
        for own in &moveset.blockers {
            let arc = self.sheet.shields.get(&own.name).and_then(|entry| entry.arc);
            let set =
                |baked: &mut BakedCollider| baked.arc = arc.map_or(baked.arc, f64::to_radians);
            add(&own.name, own.node, Role::Blocker, &own.shapes, &set)?;
        }
        // Windows name the weapons and the blockers, so it is a hurtbox that gives way.
        let mut by_right: Vec<_> = colliders.iter_mut().collect();
        by_right.sort_by_key(|own| own.role == Role::Hurtbox);
        names::make_distinct(by_right.into_iter().map(|own| &mut own.name));
        Ok((nodes, colliders))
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
