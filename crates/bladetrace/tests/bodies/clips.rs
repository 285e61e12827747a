use super::*;

fn walk() -> Clip {
    let steps = [[1.0, 0.0, 0.0], [1.0, 0.5, 2.0], [3.0, 0.0, 4.0]];
    let channels = [
        Channel::translation(0, Interpolation::Linear, [0.0, 0.5, 1.0], steps),
        Channel::rotation(0, Interpolation::Linear, [0.0, 1.0], [0.0, 90.0].map(about_z)),
    ];
    Clip::new(&skeleton(), 1.0, channels.map(Result::unwrap)).unwrap()
}

#[test]
fn root_motion_is_taken_out_over_the_ground_or_altogether() {
    let over_ground = walk().without_root_motion("hips", Some(Vec3::Y * 3.0)).unwrap();
    assert_near(over_ground.sample(0, 0.5).unwrap().position, [1.0, 0.5, 0.0]);
    assert_near(over_ground.sample(HAND, 1.0).unwrap().position, [1.0, 1.0, 0.0]);
    let held = walk().without_root_motion("hips", None).unwrap();
    assert_near(held.sample(HAND, 0.5).unwrap().position, [2.0, 0.0, 0.0]);
}

#[test]
fn up_is_the_bodys_also_under_a_turned_parent() {
    let lying = Pose::new(Vec3::ZERO, Quat::from_axis_angle(Vec3::X, -std::f64::consts::FRAC_PI_2));
    let skeleton =
        Skeleton::new([Bone::new("hips", 1, Pose::IDENTITY), Bone::new("rig", None, lying)])
            .unwrap();
    let stride =
        Channel::translation(0, Interpolation::Linear, [0.0, 1.0], [Vec3::ZERO, Vec3::ONE]);
    let clip = Clip::new(&skeleton, 1.0, [stride.unwrap()]).unwrap();
    let in_place = clip.without_root_motion("hips", Some(Vec3::Y)).unwrap();
    assert_near(in_place.sample(0, 1.0).unwrap().position, Vec3::Y);
}

#[test]
fn root_motion_that_is_left_in_jumps_at_the_seam_and_is_not_swept_back() {
    let slide = Channel::translation(0, Interpolation::Linear, [0.0, 1.0], [Vec3::ZERO, Vec3::Y]);
    let clip = Clip::new(&skeleton(), 1.0, [slide.unwrap()]).unwrap();
    let (mut world, body) = arena(World::builder(), &[]);
    world.add(Collider::hurtbox(Sphere::new([1.5, 0.5, 0.0], 0.002).unwrap()));
    world.play_on(body, LEGS, Layer::new(&clip).looped(true)).unwrap();
    world.swing(world.find_collider(body, "sword").unwrap(), Swing::during(0.8..1.6)).unwrap();
    assert_tells(&mut world, 2.0, "start 0.80, hit 0 1.50, Finished 1.60");
}

#[test]
fn a_clip_moves_over_to_a_pruned_and_scaled_skeleton_by_name() {
    let arm = skeleton().pruned([HAND]).unwrap().scaled(100.0).unwrap();
    assert_eq!(arm.bones().iter().map(Bone::name).collect::<Vec<_>>(), ["hips", "spine", "hand"]);
    let moved = cut().for_skeleton(&arm).unwrap();
    assert_near(moved.sample(HAND, 0.9).unwrap().position, [0.0, 100.0, 0.0]);
    assert!(moved.windows().eq([("sword", 0.2..0.8)]));
}

#[test]
fn a_matrix_keeps_its_shear() {
    let sheared =
        Affine { axes: [Vec3::X, Vec3::new(0.5, 2.0, 0.0), Vec3::ZERO], position: Vec3::Z };
    let rest = Skeleton::new([Bone::from_matrix("only", None, sheared)]).unwrap().rest_pose();
    assert_near(rest[0].transform_point([1.0; 3]), [1.5, 2.0, 1.0]);
}
