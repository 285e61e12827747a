//! Weapons that fly.

use bevy::prelude::*;
use bladetrace::{ColliderId, Compound, Error, Pose, Role, Rules, Shape};

use crate::bone::{Attached, Waiting};
use crate::follow::library::{pose, transform};
use crate::register::{Hierarchy, Registry};
use crate::{Combat, FaultCause, OnBone, OwnedBy};

/// Launches the [`Weapon`](crate::Weapon) on this entity, with its parts, from where it is: a new arrow, or an axe
/// out of a hand. From an observer of the plugin's events, it leaves at that event's instant.
///
/// It leaves its parent, keeps its owner, and flies on a parabola while the plugin writes its `Transform`. It is
/// spent at its first hit, block or clash. Insert another to send it on a new way, or remove this to stop it.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component)]
#[component(immutable)]
#[require(Transform)]
#[must_use]
pub struct Projectile {
    velocity: Vec3,
    gravity: Vec3,
    spin: Vec3,
    lifetime: f64,
    is_kept: bool,
    #[reflect(ignore)]
    rules: Rules,
}

impl Projectile {
    /// With this velocity in the world.
    pub fn new(velocity: Vec3) -> Self {
        let (gravity, spin, is_kept, rules) = default();
        Self { velocity, gravity, spin, lifetime: 10.0, is_kept, rules }
    }

    /// Its acceleration; none by default.
    pub fn gravity(self, gravity: Vec3) -> Self {
        Self { gravity, ..self }
    }

    /// The axis about which it turns in the world, as long as its radians a second.
    pub fn spin(self, spin: Vec3) -> Self {
        Self { spin, ..self }
    }

    /// The seconds after which it is spent; 10 by default.
    pub fn lifetime(self, seconds: f64) -> Self {
        Self { lifetime: seconds, ..self }
    }

    /// Whether the entity stays where it is spent, as a weapon at rest. By default it is despawned.
    pub fn kept(self, is_kept: bool) -> Self {
        Self { is_kept, ..self }
    }

    /// Sets some rules for its swing. With `max_hits(None)` it pierces.
    pub fn rules(self, rules: impl Into<Rules>) -> Self {
        Self { rules: rules.into(), ..self }
    }
}

pub(crate) fn launch(
    entity: Entity,
    registry: &mut Registry,
    hierarchy: &Hierarchy,
) -> Result<(), FaultCause> {
    let Ok(own) = hierarchy.projectiles.get(entity) else { return Ok(()) };
    let mut weapon = match hierarchy.collider(entity)? {
        Some(weapon) if weapon.get_role() == Role::Weapon => weapon,
        // It is launched once its file has loaded.
        None if hierarchy.items.contains(entity) => return Ok(()),
        _ => return Err(Error::NotAWeapon.into()),
    };
    let (mut shapes, mut parts) = (Vec::new(), Vec::new());
    for part in hierarchy.downward(entity) {
        let Some(collider) = hierarchy.collider(part)?.filter(|own| own.get_role() == Role::Weapon)
        else {
            continue;
        };
        match collider.get_shape().placed(pose(hierarchy.relative(part, Some(entity))))? {
            Shape::Compound(compound) => shapes.extend_from_slice(compound.shapes()),
            shape => shapes.push(shape),
        }
        parts.push(part);
    }
    if parts.len() > 1 {
        weapon = weapon.shape(Compound::new(shapes)?);
    }

    // Only the world knows where a bone or a projectile is at this instant.
    let is_traced =
        registry.character(entity).is_some() || registry.combat.flights.contains(&entity);
    let (id, world) =
        (registry.combat.collider(entity).filter(|_| is_traced), &registry.combat.world);
    let mount = hierarchy.place(entity).mount;
    let from = match id {
        Some(id) => {
            world.transform_at(id, world.time())?.to_pose()
                * mount.as_ref().and_then(|own| own.offset).unwrap_or(Pose::IDENTITY)
        }
        None => pose(hierarchy.relative(entity, None)),
    };
    let flight =
        match id.filter(|_| mount.is_some_and(|own| own.offset.is_none()) && parts.len() == 1) {
            Some(id) => bladetrace::Projectile::thrown(id, own.velocity),
            None => bladetrace::Projectile::new(weapon, from, own.velocity),
        };
    let delay = hierarchy
        .sides
        .delay(entity, &registry.combat)
        .map_or(Rules::new(), |delay| Rules::new().view_delay(delay));
    let flight = flight.gravity(own.gravity).spin(own.spin).lifetime(own.lifetime);
    let id = registry.combat.world.launch(flight.rules(delay).rules(own.rules.clone()))?;

    // A baked weapon's other parts have gone along.
    for part in registry.orphans(entity).into_iter().filter(|&part| part != entity) {
        registry.commands.entity(part).try_despawn();
    }
    parts.into_iter().for_each(|part| _ = registry.remove(part));
    registry.combat.ids.insert(entity, id);
    registry.combat.flights.insert(entity);
    let (owner, mut commands) = (hierarchy.sides.owner(entity), registry.commands.entity(entity));
    commands.try_remove::<(ChildOf, OnBone, Attached, Waiting)>().try_insert(transform(from));
    commands.try_insert_if(OwnedBy(owner), || owner != entity);
    Ok(())
}

/// Puts a projectile's entity where it is at a time.
fn show(world: &mut World, entity: Entity, time: f64) -> Option<()> {
    let combat = world.resource::<Combat>();
    let place =
        transform(combat.world.transform_at(combat.collider(entity)?, time).ok()?.to_pose());
    world.get_entity_mut(entity).ok()?.insert((place, GlobalTransform::from(place)));
    Some(())
}

pub(crate) fn show_all(world: &mut World) {
    let Combat { flights, end, .. } = world.resource();
    for (entity, end) in Vec::from_iter(flights.iter().map(|&entity| (entity, *end))) {
        show(world, entity, end);
    }
}

/// If a swing that has ended was a flight, takes its entity out of that. It says whether that is to be despawned.
pub(crate) fn land(world: &mut World, entity: Entity, id: ColliderId, time: f64) -> Option<bool> {
    let combat = world.resource::<Combat>();
    (combat.flights.contains(&entity) && combat.collider(entity) == Some(id)).then_some(())?;
    show(world, entity, time);
    let mut combat = world.resource_mut::<Combat>();
    combat.flights.swap_remove(&entity);
    combat.ids.remove(&entity);
    Some(!world.get_entity_mut(entity).ok()?.take::<Projectile>()?.is_kept)
}
