//! The floor, some dummies and a wall.

use bevy::color::palettes::tailwind::*;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_bladetrace::prelude::*;

use crate::figure::Workshop;

/// It sways about its foot, out of step with the others by this angle.
#[derive(Component)]
struct Dummy(f32);

/// What the chosen method hit, which glows until this time.
#[derive(Component)]
pub struct Glow(pub f32);

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(SLATE_900.into()))
        .insert_resource(GlobalAmbientLight { brightness: 350.0, ..default() })
        .add_systems(Startup, build)
        .add_systems(Update, (sway, glow));
}

fn build(mut workshop: Workshop, mut gizmos: ResMut<GizmoConfigStore>) {
    let (config, style) = gizmos.config_mut::<BladetraceGizmos>();
    (config.line.width, style.spacing) = (1.5, 0.25);

    let eye = Transform::from_xyz(0.6, 3.2, 5.6).looking_at(vec3(0.0, 1.0, 0.0), Vec3::Y);
    workshop.commands.spawn((Camera3d::default(), Tonemapping::None, eye));
    let sun = DirectionalLight { illuminance: 2500.0, shadow_maps_enabled: true, ..default() };
    workshop
        .commands
        .spawn((sun, Transform::from_xyz(1.0, 4.0, 2.0).looking_at(Vec3::ZERO, Vec3::Y)));
    let floor = workshop.look(Cylinder::new(4.6, 0.02).mesh().resolution(96), SLATE_700.into());
    workshop.commands.spawn(floor);

    let slab = Cuboid::new(0.2, 1.8, 2.4);
    let wall = (workshop.look(slab, STONE_500.into()), Transform::from_xyz(-3.2, 0.9, -1.6));
    workshop.commands.spawn((Blocker, HitShape::from(slab), wall));

    for angle in [2.0, 2.6, 3.2, 3.9] {
        let foot = vec3(1.2, 0.0, -1.8) + Quat::from_rotation_y(angle) * Vec3::Z * 1.35;
        let post = workshop.limb([Vec3::Y * 0.05, Vec3::Y * 1.45], 0.06, ORANGE_300.into());
        workshop.commands.spawn((
            Hurtbox,
            post,
            Dummy(4.0 * angle),
            Transform::from_translation(foot),
        ));
    }
}

fn sway(mut dummies: Query<(&Dummy, &mut Transform)>, time: Res<Time>) {
    for (Dummy(phase), mut place) in &mut dummies {
        let (heading, ..) = place.rotation.to_euler(EulerRot::YXZ);
        let lean = 0.15 * ops::sin(2.5 * time.elapsed_secs() + phase);
        place.rotation = Quat::from_euler(EulerRot::YXZ, heading, 0.0, lean);
    }
}

fn glow(
    glowing: Query<(Entity, &Glow, &MeshMaterial3d<StandardMaterial>)>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    time: Res<Time>,
    mut commands: Commands,
) {
    for (entity, Glow(until), material) in &glowing {
        let left = (until - time.elapsed_secs()).max(0.0);
        if let Some(mut material) = materials.get_mut(material) {
            material.emissive = LinearRgba::RED * 2.0 * left;
        }
        if left == 0.0 {
            commands.entity(entity).remove::<Glow>();
        }
    }
}
