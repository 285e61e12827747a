//! The values that the glTF Asset Generator's sources and tables give for its files.

use bladetrace::{Affine, Pose, Quat, Vec3};

use crate::{gap, load};

fn check(name: &str, expected: &[(f64, Affine)], tolerance: f64) {
    let (group, _) = name.rsplit_once('_').unwrap();
    let model = load(format!("khronos-generator/{group}/{name}.gltf"));
    for (time, expected) in expected {
        let found = model.pose(&model.clips()[0], *time)[0];
        assert!(gap(&found, expected, 1.0) < tolerance, "{name} at {time}: {found:?}");
    }
}

fn at_x(x: f64) -> Affine {
    Affine { position: Vec3::X * x, ..Affine::IDENTITY }
}

fn yaw(degrees: f64) -> Affine {
    Pose { rotation: Quat::from_axis_angle(Vec3::Y, degrees.to_radians()), ..Pose::IDENTITY }.into()
}

#[test]
#[ignore = "needs ../shared"]
fn each_interpolation_has_its_documented_values() {
    let scaled = |scale: f64| Affine::from(Pose::IDENTITY.with_scale(scale));
    let turns = [(0.0, yaw(90.0)), (0.25, yaw(67.5)), (2.0, yaw(-90.0)), (3.5, yaw(45.0))];
    check("Animation_Node_00", &[(0.25, at_x(-0.05)), (1.0, at_x(0.1)), (2.0, at_x(-0.1))], 1e-6);
    check("Animation_Node_01", &turns, 1e-6);
    check("Animation_Node_02", &[(0.25, scaled(0.9)), (1.0, scaled(1.2))], 1e-6);
    check("Animation_Node_03", &[(0.99, at_x(-0.1)), (1.0, at_x(0.0)), (2.5, at_x(0.1))], 1e-6);
    // With level tangents, a quarter of the time covers 5/32 of the way.
    check("Animation_Node_04", &[(0.25, at_x(-0.1 + 0.2 * 5.0 / 32.0)), (1.0, at_x(0.1))], 1e-6);
    check("Animation_Node_05", &[(0.5, yaw(45.0)), (2.0, yaw(-90.0)), (2.5, yaw(-45.0))], 1e-6);
    // The same turns as floats, bytes and shorts.
    check("Animation_SamplerType_00", &turns, 1e-6);
    check("Animation_SamplerType_01", &turns, 1e-2);
    check("Animation_SamplerType_02", &turns, 1e-4);
}

#[test]
#[ignore = "needs ../shared"]
fn a_matrix_and_its_parts_place_a_node_alike() {
    let axes = [Vec3::X * -1.2, Vec3::Y * 1.2, Vec3::Z * -1.2];
    let expected = Affine { axes, position: Vec3::new(-2.0, 2.0, -2.0) };
    for number in ["07", "08"] {
        let model = load(format!("khronos-generator/Node_Attribute/Node_Attribute_{number}.gltf"));
        let (pose, node) = (model.rest_pose(), model.find_node("Node1").unwrap());
        assert!(gap(&pose[node], &expected, 1.0) < 1e-6, "{:?}", pose[node]);
    }
}
