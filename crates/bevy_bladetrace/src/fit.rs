//! Weapons and shields that are fitted to their meshes.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bladetrace::Affine;
use bladetrace_fit::Surface;

use crate::fault::Faults;
use crate::register::Hierarchy;
use crate::skeleton::surface;
use crate::{FaultCause, HitShape, Weapon};

/// Gives a [`Weapon`] or a [`Blocker`](crate::Blocker) the [`HitShape`] that `bladetrace bake` would, from the meshes
/// on and below its entity, once they have loaded. This component is then removed.
///
/// A weapon is taken to be held at the entity's origin. A fit takes several frames' time, once for all entities with
/// the same meshes.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
pub struct FittedShape;

/// Whether it is a weapon, and its meshes with their places.
type Likeness = (bool, Vec<(AssetId<Mesh>, [u32; 12])>);

pub(crate) fn fit_shapes(
    (unfitted, worn): (Query<(Entity, Has<Weapon>), With<FittedShape>>, Query<(Entity, &Mesh3d)>),
    (meshes, mut changes): (Option<Res<Assets<Mesh>>>, Option<MessageReader<AssetEvent<Mesh>>>),
    (hierarchy, mut commands, mut faults): (Hierarchy, Commands, Faults),
    mut fitted: Local<HashMap<Likeness, Option<HitShape>>>,
) {
    for change in changes.iter_mut().flat_map(|reader| reader.read()) {
        if let AssetEvent::Modified { id } | AssetEvent::Removed { id } = change {
            fitted.retain(|(_, worn), _| worn.iter().all(|(mesh, _)| mesh != id));
        }
    }
    for (entity, is_weapon) in &unfitted {
        let loaded = worn.iter_many(hierarchy.downward(entity)).map(|(own, mesh)| {
            Some((
                mesh.id(),
                meshes.as_ref()?.get(mesh)?,
                hierarchy.relative(own, Some(entity)).compute_affine(),
            ))
        });
        let Some(loaded) = loaded.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty()) else {
            continue;
        };
        let likeness =
            loaded.iter().map(|(id, _, place)| (*id, place.to_cols_array().map(f32::to_bits)));
        let shape = fitted.entry((is_weapon, likeness.collect())).or_insert_with(|| {
            let mut whole = Surface::default();
            for (_, mesh, place) in &loaded {
                whole.add(&surface(mesh)?, (*place).into());
            }
            let fitter = if is_weapon { bladetrace_fit::weapon } else { bladetrace_fit::shield };
            let shapes = fitter(&whole, Affine::IDENTITY)?.shapes;
            Some(HitShape::compound(shapes.iter().map(HitShape::of_convex).collect::<Option<_>>()?))
        });
        match shape {
            Some(shape) => _ = commands.entity(entity).insert(shape.clone()),
            None => faults.report(entity, FaultCause::NotFitted),
        }
        commands.entity(entity).remove::<FittedShape>();
    }
}

impl HitShape {
    fn of_convex(shape: &bladetrace::Shape) -> Option<Self> {
        use bladetrace::Shape::{Capsule, Cuboid, Hull, Sphere};
        Some(match shape {
            Sphere(own) => Self::sphere(own.center().into(), own.radius() as f32),
            Capsule(own) => Self::capsule(own.a().into(), own.b().into(), own.radius() as f32),
            Cuboid(own) => {
                Self::cuboid(own.center().into(), own.half_extents().into(), own.rotation().into())
            }
            Hull(own) => Self::hull(
                own.vertices().iter().map(|&at| at.into()).collect(),
                own.radius() as f32,
            ),
            _ => return None,
        })
    }
}
