//! Shapes from meshes, against those that `bladetrace bake` gave the same meshes.

use bevy::gltf::GltfPlugin;
use bevy::prelude::*;
use bevy::world_serialization::WorldSerializationPlugin;
use bevy_bladetrace::bladetrace::{Baked, Pose, Shape};
use bevy_bladetrace::prelude::*;
use bevy_bladetrace::{Combat, FittedShape};

use crate::stage::*;

/// How far each convex part reaches along some directions.
fn reaches(shape: &Shape) -> Vec<f64> {
    let (points, radius) = match shape {
        Shape::Compound(own) => return own.shapes().iter().flat_map(reaches).collect(),
        Shape::Hull(own) => (own.vertices().to_vec(), own.radius()),
        Shape::Capsule(own) => (vec![own.a(), own.b()], own.radius()),
        Shape::Cuboid(own) => {
            let signs = (0..8).map(|i| IVec3::new(i & 1, i >> 1 & 1, i >> 2).as_vec3() * 2.0 - 1.0);
            let corner = |sign: Vec3| {
                Pose::new(own.center(), own.rotation())
                    .transform_point(sign * Vec3::from(own.half_extents()))
            };
            (signs.map(corner).collect(), 0.0)
        }
        other => panic!("{other:?}"),
    };
    let ways = (0..27).map(|i| IVec3::new(i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1).as_vec3());
    ways.map(|way| {
        radius + points.iter().map(|&at| f64::from(way.dot(at.into()))).fold(f64::MIN, f64::max)
    })
    .collect()
}

#[test]
fn a_weapon_and_a_shield_get_the_shapes_that_bake_gives() {
    let mut stage = Stage::with(30.0, default(), |app| {
        app.add_plugins((
            ImagePlugin::default(),
            bevy::mesh::MeshPlugin,
            WorldSerializationPlugin,
            GltfPlugin::default(),
        ));
    });
    let assets =
        std::fs::canonicalize(concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets")).unwrap();
    for (file, name) in [("axe", None), ("squire", Some("Sword")), ("squire", Some("Shield"))] {
        let path = GltfAssetLabel::Scene(0).from_asset(assets.join(format!("{file}.glb")));
        let scene = WorldAssetRoot(stage.world().resource::<AssetServer>().load(path));
        let mut entity = stage.spawn((scene, Transform::default()));
        if let Some(name) = name {
            let find = |world: &mut World| {
                let mut all = world.query_filtered::<(Entity, &Name), Without<Mesh3d>>();
                all.iter(world).find(|own| own.1.as_str() == name).map(|own| own.0)
            };
            stage.wait_until(|world| find(world).is_some());
            entity = find(stage.world_mut()).unwrap();
        }
        match name {
            Some("Shield") => stage.entity(entity).insert((Blocker, FittedShape)),
            _ => stage.entity(entity).insert((Weapon, FittedShape)),
        };
        stage.wait_until(|world| world.resource::<Combat>().collider(entity).is_some());
        let baked =
            Baked::from_bytes(&std::fs::read(assets.join(format!("{file}.baked"))).unwrap())
                .unwrap();
        let expected = reaches(
            &baked.colliders()[name.map_or(0, |name| baked.collider_index(name).unwrap())].shape,
        );
        let combat = stage.world().resource::<Combat>();
        let found =
            reaches(combat.world().collider(combat.collider(entity).unwrap()).unwrap().get_shape());
        assert_times(&found, &expected);
    }
    assert_eq!(stage.faults(), []);
}
