//! Shapes from Avian's colliders.

use avian3d::parry::shape::TypedShape;
use avian3d::prelude::Collider;
use bevy::prelude::*;

use crate::fault::Faults;
use crate::{Blocker, FaultCause, HitShape, Hurtbox, Weapon};

/// How far the box that stands for a half-space reaches.
const HALF_SPACE_REACH: f32 = 1000.0;
/// How many sides a cylinder, a cone or a squashed ball gets.
const SIDES: u32 = 48;

/// Its `HitShape` is a copy of its Avian collider.
#[derive(Component)]
pub(crate) struct Copied;

/// The collider before scaling, which the entity's transform brings.
fn shape_of(collider: &Collider) -> Result<HitShape, FaultCause> {
    // A radius cannot follow two scales, so a squashed ball becomes triangles, as it does in Avian.
    let scale = collider.scale().abs();
    let is_round = scale.max_element() <= 1.001 * scale.min_element();
    let centered_box = |half_extents| HitShape::cuboid(Vec3::ZERO, half_extents, Quat::IDENTITY);
    Ok(match collider.shape().as_typed_shape() {
        TypedShape::Ball(ball) if is_round => HitShape::sphere(Vec3::ZERO, ball.radius),
        TypedShape::Capsule(capsule) if is_round => {
            HitShape::capsule(capsule.segment.a, capsule.segment.b, capsule.radius)
        }
        TypedShape::Segment(segment) => HitShape::capsule(segment.a, segment.b, 0.0),
        TypedShape::Cuboid(cuboid) => centered_box(cuboid.half_extents),
        TypedShape::RoundCuboid(round) => {
            centered_box(round.inner_shape.half_extents + round.border_radius)
        }
        TypedShape::HalfSpace(half_space) => HitShape::cuboid(
            -half_space.normal * HALF_SPACE_REACH,
            Vec3::splat(HALF_SPACE_REACH),
            Quat::from_rotation_arc(Vec3::Y, half_space.normal),
        ),
        _ => {
            let mesh = Collider::from(collider.shape().clone())
                .trimesh_builder()
                .fallback_subdivisions(SIDES)
                .fail_on_compound_error(true)
                .build()
                .map_err(|error| FaultCause::UnsupportedCollider(error.to_string()))?;
            HitShape::mesh(mesh.vertices, mesh.indices)
        }
    })
}

pub(crate) fn copy_shapes(
    marked: Query<
        (Entity, &Collider, Option<&HitShape>),
        (
            Or<(With<Weapon>, With<Hurtbox>, With<Blocker>)>,
            Or<(Without<HitShape>, With<Copied>)>,
            Or<(Changed<Collider>, Added<Weapon>, Added<Hurtbox>, Added<Blocker>)>,
        ),
    >,
    bare: Query<Entity, (With<Copied>, Without<Collider>)>,
    mut commands: Commands,
    mut faults: Faults,
) {
    for (entity, collider, old) in &marked {
        match shape_of(collider) {
            Ok(shape) if Some(&shape) == old => {}
            Ok(shape) => _ = commands.entity(entity).insert((shape, Copied)),
            Err(cause) => {
                commands.entity(entity).remove::<(HitShape, Copied)>();
                faults.report(entity, cause);
            }
        }
    }
    for entity in &bare {
        commands.entity(entity).remove::<(HitShape, Copied)>();
    }
}
