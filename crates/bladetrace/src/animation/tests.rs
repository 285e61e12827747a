//! The bounds on a rig against its motion, sampled finely. `lab` checks the motion itself.

use glam::DVec3;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::math::{Pose, Quat, Vec3, VectorPath, eight, on_lanes};
use crate::motion::{Path, Slices};
use crate::shape::{Ball, Sleeve, Sleeves};
use crate::world::Layer;

const BONES: usize = 3;
const STEP: f64 = 0.25;

fn vector(size: f64) -> impl Strategy<Value = Vec3> {
    [-size..size, -size..size, -size..size].prop_map(Vec3::from)
}

fn pose() -> impl Strategy<Value = Pose> {
    (vector(0.5), vector(1.0), 0.0..3.1, vector(0.4), any::<bool>()).prop_map(
        |(at, axis, angle, by, grows)| {
            let scale = Vec3::ONE + by * f64::from(grows);
            Pose { scale, ..Pose::new(at, Quat::from_axis_angle(axis, angle)) }
        },
    )
}

fn clip(skeleton: &Skeleton, poses: &[Pose], how: Interpolation) -> Clip {
    let count = if how == Interpolation::Cubic { 9 } else { 3 };
    let times = [0.0, 0.3, 0.7];
    let channels = (0..BONES).flat_map(|bone| {
        let keys = &poses[bone..bone + count];
        [
            Channel::translation(bone, how, times, keys.iter().map(|key| key.position)),
            Channel::rotation(bone, how, times, keys.iter().map(|key| key.rotation)),
            Channel::scale(bone, how, times, keys.iter().map(|key| key.scale)),
        ]
    });
    Clip::new(skeleton, 0.7, channels.map(Result::unwrap)).unwrap()
}

fn holds(outer: Ball, inner: Ball, bone: &glam::DAffine3) -> bool {
    let radius = inner.radius * crate::Affine::of(*bone).stretch();
    outer.center.distance(bone.transform_point3(inner.center)) + radius <= outer.radius + 1e-6
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn balls_hold_a_bone_through_each_excerpt_and_each_step(
        poses in prop::collection::vec(pose(), 48),
        ways in prop::collection::vec(prop::sample::select(&[ScaleInheritance::Full, ScaleInheritance::PerAxis, ScaleInheritance::SkipParent][..]), BONES),
        how in prop::sample::select(&[Interpolation::Step, Interpolation::Linear, Interpolation::Cubic][..]),
        mix in prop::sample::select(&[Mix::Slerp, Mix::Nlerp][..]),
        (layers, is_additive, is_posed) in (0..=3_usize, any::<bool>(), any::<bool>()),
        center in vector(1.0),
        // Gentle motions have tight bounds, which a mistake is likelier to break.
        vigour in prop::sample::select(&[1.0, 0.1, 0.02][..]),
    ) {
        let calmed = |pose: &Pose| Pose {
            rotation: Quat::of(glam::DQuat::IDENTITY.slerp(pose.rotation.glam(), vigour)),
            scale: Vec3::ONE + (pose.scale - Vec3::ONE) * vigour,
            position: Vec3::Y + pose.position * vigour,
        };
        let poses: Vec<_> = poses.iter().map(calmed).collect();
        let bones = (0..BONES).map(|i| Bone::new(i.to_string(), i.checked_sub(1), poses[i]).scale_inheritance(ways[i]));
        let skeleton = Skeleton::new(bones).unwrap();
        let (first, second) = (clip(&skeleton, &poses[3..], Interpolation::Linear), clip(&skeleton, &poses[14..], how));
        let all = [
            Layer::new(&first).looped(true).speed(-1.3),
            Layer::blend([(&second, 1.0), (&first, 0.5)]).additive(is_additive).fade_in(0.6).fade_out(0.2),
            Layer::turning("1", [(0.1, poses[30].rotation), (0.5, poses[31].rotation)]).weights([(0.0, 1.0), (1.0, 0.2)]),
        ];
        let (mut rig, mut stack) = (Rig::new(&skeleton, mix, Path::Curve), Stack::default());
        for (slot, layer) in (0..).zip(&all[..layers]) {
            stack.push(layer.begin(&skeleton, (slot, 0.0), |time| time).unwrap(), 0.0);
        }
        let (bone, inner) = (BONES - 1, Ball { center: center.glam(), radius: 0.1 });
        rig.stacks.set(0.0, stack);
        let load = Load { bone, place: 0, is_target: true, is_separate: false, sleeve: Sleeve([inner; 2]), reach: inner.reach() };
        let reach = Reaches::default().get(&skeleton, rig.all_stacks(), [load].into());
        for (step, real) in poses[32..].chunks(BONES).take(4).enumerate() {
            let (mut time, end) = (STEP * step as f64, STEP * (step + 1) as f64);
            if is_posed {
                rig.set_poses(real.iter().map(|pose| Correction::new(pose.matrix(), None)).collect(), time);
            }
            rig.advance([time, end], 0.0);
            let whole = rig.bounds(&reach, [time, end]);
            while time < end {
                let (excerpt, until) = rig.excerpt_at(bone, time, false);
                let (loose, unbroken) = rig.excerpt_at(bone, time, true);
                let (until, point) = (until.min(end), Ball { center: DVec3::ZERO, radius: 0.0 });
                let ([own, _], sampler) = (excerpt.balls([inner, point], [time, until]), excerpt.sampler());
                let eighth = (unbroken.min(end) - time) / 8.0;
                let eighths = on_lanes!(VectorPath::Widest, simd => {
                    let (like, inner) = (eight(simd), Sleeve([inner; 2]));
                    let placed = *loose.poser(time, &Slices::over(like, 8.0 * eighth)).mix([bone]).place(bone);
                    Sleeves::all(like, &inner).placed(&placed).checked().store()
                });
                for share in (0..32).map(|i| f64::from(i) / 3.9) {
                    let at = time + share * eighth;
                    let [placed] = rig.excerpt_at(bone, at, false).0.sampler().at(at, [0.0]);
                    prop_assert!(eighth < 1e-6 || holds(eighths.get(share as usize).0[0], inner, &placed), "at {at}");
                }
                let [across_keys, _] = loose.balls([inner, point], [time, unbroken.min(end)]);
                for placed in sampler.at(time, [0.0, 0.1, 0.3, 0.5, 0.8, 1.0].map(|u| (until - time) * u)) {
                    prop_assert!(holds(own, inner, &placed) && holds(across_keys, inner, &placed), "at {time}");
                    let rim = Ball { center: placed.transform_point3(inner.center + DVec3::X * 0.099), radius: 0.0 };
                    prop_assert!(whole.overlaps(&rim.bounds()), "at {time}");

                }
                time = until;
            }
        }
    }
}
