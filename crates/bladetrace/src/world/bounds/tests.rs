//! The cheap bounds against the motion itself, sampled finely.

use glam::DVec3;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Extent, Look, LooseCapsule};
use crate::math::{VectorPath, eight, on_lanes};
use crate::shape::{Ball, Sleeve};
use crate::sweep::{Mover, cover};
use crate::{
    Body, Bone, Capsule, Channel, Clip, Collider, Cuboid, Interpolation, Layer, Path, Playback,
    Pose, Quat, Shape, Skeleton, Track, Vec3, World,
};

fn vector(size: f64) -> impl Strategy<Value = Vec3> {
    [-size..size, -size..size, -size..size].prop_map(Vec3::from)
}

/// A move, a turn, a change of scale and a duration, each of any size from none to large.
fn change() -> impl Strategy<Value = (Vec3, Quat, Vec3, f64)> {
    let share = || prop::sample::select(&[0.0, 0.0008, 0.03, 0.3, 1.0][..]);
    let travel = (vector(2.0), share()).prop_map(|(way, share)| way * share);
    let turn =
        (vector(1.0), share()).prop_map(|(axis, share)| Quat::from_axis_angle(axis, 3.1 * share));
    let growth = (vector(1.0), share(), any::<bool>())
        .prop_map(|(way, share, grows)| way * if grows { share } else { 0.0 });
    (travel, turn, growth, prop::sample::select(&[0.004, 0.016, 0.017, 0.2][..]))
}

fn shape() -> impl Strategy<Value = Shape> {
    prop_oneof![
        (vector(2.0), vector(0.4))
            .prop_map(|(a, way)| Capsule::new(a, a + way, 0.01).unwrap().into()),
        vector(1.0).prop_map(|center| Cuboid::new(center, [0.1, 0.5, 0.02]).unwrap().into()),
    ]
}

fn holds(Sleeve([a, b]): Sleeve, Ball { center, radius }: Ball) -> bool {
    let spare = |share: f64| {
        a.radius + share * (b.radius - a.radius) - a.center.lerp(b.center, share).distance(center)
    };
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..60 {
        let third = (high - low) / 3.0;
        if spare(low + third) < spare(high - third) { low += third } else { high -= third }
    }
    spare(low) >= radius - 1e-7
}

/// Whether both of an extent's tests find each outermost point of a ball.
fn is_in(extent: Extent, Ball { center, radius }: Ball) -> bool {
    DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).all(|way| {
        let point = Ball { center: center + radius * way, radius: 1e-7 };
        extent.overlaps(&Extent::around(&point.bounds()))
            && !extent.is_clear_of(&LooseCapsule::around(&Sleeve([point; 2])))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn extents_and_covers_hold_the_collider_all_through_each_step(
        shape in shape(),
        path in prop::sample::select(vec![Path::Screw, Path::Linear, Path::Curve, Path::Bezier { up: Vec3::ONE * 4.0 }]),
        home in prop_oneof![vector(1.0), vector(1e6)],
        bone in prop::option::of(vector(2.0)),
        changes in prop::collection::vec(change(), 6),
        from in 0.0..1.0,
    ) {
        let mut world = World::new();
        let (id, mut pose) = (world.add(Collider::hurtbox(shape.clone()).path(path)), Pose::at(home));
        world.set_pose(id, pose).unwrap();
        if let Some(bone) = bone {
            let nod = |time: f64| Pose::new(bone * (1.0 + 0.1 * time), Quat::from_axis_angle(bone, 9.0 * time));
            let track = Track::baker(shape.reach()).bake(0.3, nod).unwrap();
            world.play(id, &Playback::new(&track).looped(true)).unwrap();
        }
        for (travel, turn, growth, dt) in changes {
            pose = Pose { position: pose.position + travel, rotation: turn * pose.rotation, scale: pose.scale + growth };
            world.set_pose(id, pose).unwrap();
            let start = world.time();
            world.step(dt).unwrap();
            let (view, extent) = (world.store.view_at(0, 0), world.bounds.extent(0, 0..0));
            let late = start + from * dt;
            let covered = cover(&view, [late, world.time()]).unwrap();
            for time in (0..40).map(|i| start + dt * f64::from(i) / 39.001) {
                let cage = shape.cage().transformed(&view.span_at(time).transform_at(time));
                let mut balls = cage.corners().map(|center| Ball { center, radius: cage.radius });
                prop_assert!(balls.all(|ball| is_in(extent, ball)));
                prop_assert!(time < late || !covered.sleeve.is_clear_of_ball(cage.ball()));
                let is_held = |center: DVec3| holds(covered.sleeve, Ball { center, radius: cage.radius });
                prop_assert!(time < late || cage.corners().all(is_held));
                prop_assert!(time < late || !covered.sleeve.is_clear_of(&cage.sleeve(), 0.0));

            }
        }
    }

    #[test]
    fn a_body_is_in_its_extent_and_is_found_wherever_its_collider_goes(
        shape in shape(),
        path in prop::sample::select(vec![Path::Screw, Path::Linear, Path::Curve, Path::Bezier { up: Vec3::ONE * 4.0 }]),
        changes in prop::collection::vec([change(), change()], 6),
        (is_posed, is_layered, delay) in (any::<bool>(), any::<bool>(), prop::sample::select(&[0.0, 0.01][..])),
    ) {
        let arm = Skeleton::new([Bone::new("a", None, Pose::at(Vec3::Y)), Bone::new("b", 0, Pose::at(Vec3::X))]).unwrap();
        let mut world = World::builder().history(0.02).build().unwrap();
        let body = Body::new(&arm, 1).with("b", Collider::hurtbox(shape.clone())).path(path);
        let (id, mut poses) = (world.spawn(body.at(Pose::IDENTITY)).unwrap(), [Pose::IDENTITY; 2]);
        if is_layered {
            let turns = changes.iter().map(|change| change[1].1);
            let turn = Channel::rotation(0, Interpolation::Linear, [0.0, 0.02, 0.04, 0.1, 0.2, 0.3], turns);
            world.play_on(id, 0, Layer::new(&Clip::new(&arm, 0.3, [turn.unwrap()]).unwrap()).fade_in(0.1)).unwrap();
        }
        for changes in changes {
            for (pose, (travel, turn, growth, _)) in poses.iter_mut().zip(changes) {
                *pose = Pose { position: pose.position + travel, rotation: turn * pose.rotation, scale: pose.scale + growth };
            }
            let ([root, Pose { position: p, rotation: q, scale: s }], dt) = (poses, changes[0].3);
            world.set_root(id, root).unwrap();
            if is_posed {
                let bone = [p.x, p.y, p.z, q.x, q.y, q.z, q.w, s.x, s.y, s.z].map(|x| x as f32);
                world.set_bone_poses(id, &[bone; 2]).unwrap();
            }
            let times = [world.time(), world.time() + dt].map(|time| time - delay);
            world.step(dt).unwrap();
            let epochs = world.bounds.epochs(times, times[0] + delay, 0.02);
            let (view, extent) = (world.store.view_at(0, 0), world.bounds.extent(0, epochs));
            for time in (0..12).map(|i| times[0] + dt * f64::from(i) / 11.001).filter(|&time| time > 0.0) {
                for center in shape.cage().transformed(&view.span_at(time).transform_at(time)).corners() {
                    let (point, mut is_found) = (Ball { center, radius: 0.0 }, false);
                    let look = Look::within(Some(Sleeve([point; 2])), times.map(|time| time + delay), 1e-6);
                    let found = |_, [from, until]: [f64; 2]| is_found |= (from - 1e-9..until + 1e-9).contains(&(time + delay));
                    on_lanes!(VectorPath::Widest, simd => {
                        world.bounds.local(0).near(eight(simd), (&world.store, 0), (&[look], &shape, delay), |_| unreachable!(), |_| true, found)
                    });
                    prop_assert!(is_found && is_in(extent, point), "{is_found} at {time}");
                }
            }
        }
    }
}
