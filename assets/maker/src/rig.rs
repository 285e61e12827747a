//! The skeleton, and how a pose bends it. The squire faces +Z, with its left at +X.

use glam::{EulerRot, Mat3, Quat, Vec3};

pub const ROOT: usize = 0;
pub const HIPS: usize = 1;
pub const SPINE: usize = 2;
pub const CHEST: usize = 3;
pub const HEAD: usize = 4;
// A limb's other bones follow its first.
pub const ARM_L: usize = 5;
pub const ARM_R: usize = 9;
pub const LEG_L: usize = 13;
pub const LEG_R: usize = 16;

/// Each bone's name, parent, and place in centimetres at rest, with the arms hanging.
pub const BONES: [(&str, Option<usize>, [i16; 3]); 19] = [
    ("root", None, [0, 0, 0]),
    ("hips", Some(ROOT), [0, 96, 0]),
    ("spine", Some(HIPS), [0, 106, 0]),
    ("chest", Some(SPINE), [0, 122, 0]),
    ("head", Some(CHEST), [0, 149, 0]),
    ("upper_arm.l", Some(CHEST), [23, 141, 0]),
    ("forearm.l", Some(ARM_L), [23, 113, 0]),
    ("hand.l", Some(ARM_L + 1), [23, 87, 0]),
    ("socket.l", Some(ARM_L + 2), [23, 81, 0]),
    ("upper_arm.r", Some(CHEST), [-23, 141, 0]),
    ("forearm.r", Some(ARM_R), [-23, 113, 0]),
    ("hand.r", Some(ARM_R + 1), [-23, 87, 0]),
    ("socket.r", Some(ARM_R + 2), [-23, 81, 0]),
    ("thigh.l", Some(HIPS), [9, 92, 0]),
    ("shin.l", Some(LEG_L), [9, 50, 0]),
    ("foot.l", Some(LEG_L + 1), [9, 8, 0]),
    ("thigh.r", Some(HIPS), [-9, 92, 0]),
    ("shin.r", Some(LEG_R), [-9, 50, 0]),
    ("foot.r", Some(LEG_R + 1), [-9, 8, 0]),
];

/// Centimetres and degrees. Yaw is to the left, and pitch is upwards.
pub struct Pose {
    /// The root's x and z.
    pub root: [f32; 2],
    /// The hips' height and z over the root; the hips' yaw, the chest's, and the lean forwards.
    pub body: [f32; 5],
    /// The right wrist from its shoulder; the blade's yaw, pitch and roll, which is 0 edge down.
    pub sword: [f32; 6],
    /// The left wrist from its shoulder; the yaw and pitch of the shield's face.
    pub shield: [f32; 5],
    /// Left and right: x, height over the floor and z, whatever the root does; the heel's lift.
    pub feet: [[f32; 4]; 2],
}

/// A bone's translation and rotation.
pub type Transform = (Vec3, Quat);

pub fn metres(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z) / 100.0
}

/// Where a bone is at rest, in the model's space.
pub fn place(bone: usize) -> Vec3 {
    let [x, y, z] = BONES[bone].2.map(f32::from);
    metres(x, y, z)
}

/// A bone at rest, in its parent's space. Only sockets are turned: +Y to the thumb's side, and +Z
/// to the knuckles.
pub fn rest(bone: usize) -> Transform {
    let (name, parent, _) = BONES[bone];
    let rotation = if name.starts_with("socket") { turn(0.0, -90.0, 0.0) } else { Quat::IDENTITY };
    (place(bone) - parent.map_or(Vec3::ZERO, place), rotation)
}

fn turn(yaw: f32, pitch: f32, roll: f32) -> Quat {
    Quat::from_euler(EulerRot::YXZ, yaw.to_radians(), -pitch.to_radians(), roll.to_radians())
}

/// The rotation that has this Y axis, and its X axis as near to `x` as can be.
fn frame(x: Vec3, y: Vec3) -> Quat {
    let y = y.normalize();
    let x = x.reject_from(y).normalize();
    Quat::from_mat3(&Mat3::from_cols(x, y, x.cross(y)))
}

/// Turns a limb's two long bones so that it ends at `reach` from its start, or as near as it can,
/// with its joint towards `pole`. `bend` is 1 for a knee and -1 for an elbow.
fn limb(first: usize, reach: Vec3, pole: Vec3, bend: f32) -> [Quat; 2] {
    let [upper, lower] = [1, 2].map(|next| rest(first + next).0.length());
    let span = reach.length().min(0.995 * (upper + lower));
    let aim = reach.normalize();
    let out = pole.reject_from(aim).normalize();
    let along = (span * span + upper * upper - lower * lower) / (2.0 * span);
    let joint = aim * along + out * (upper * upper - along * along).sqrt();
    let hinge = out.cross(aim) * bend;
    [frame(hinge, -joint), frame(hinge, joint - aim * span)]
}

/// Every bone in its parent's space.
pub fn solve(pose: &Pose) -> [Transform; BONES.len()] {
    // Rotations in the model's space.
    let mut turns = [Quat::IDENTITY; BONES.len()];
    let [height, forward, hips_yaw, chest_yaw, lean] = pose.body;
    let trunk = |yaw, share: f32| turn(0.0, -lean * share, 0.0) * turn(yaw, 0.0, 0.0);
    turns[HIPS] = trunk(hips_yaw, 0.4);
    turns[SPINE] = trunk((hips_yaw + chest_yaw) / 2.0, 0.8);
    turns[CHEST] = trunk(chest_yaw, 1.0);
    turns[HEAD] = trunk(chest_yaw * 0.15, 0.35);

    for (arm, side, wrist) in [(ARM_L, 1.0, &pose.shield[..]), (ARM_R, -1.0, &pose.sword[..])] {
        let reach = metres(wrist[0], wrist[1], wrist[2]);
        // An arm that points ahead has its elbow down and out. The rest follows from that.
        let swing = Quat::from_rotation_arc(turns[CHEST] * Vec3::Z, reach.normalize());
        let pole = swing * turns[CHEST] * Vec3::new(0.5 * side, -1.0, 0.0);
        turns[arm..arm + 2].copy_from_slice(&limb(arm, reach, pole, -1.0));
    }
    let [.., yaw, pitch, roll] = pose.sword;
    turns[ARM_R + 2] = turn(yaw, pitch, roll);
    let [.., yaw, pitch] = pose.shield;
    let face = turn(yaw, pitch, 0.0) * Vec3::Z;
    turns[ARM_L + 2] = frame(face, (turns[ARM_L + 1] * Vec3::Y).reject_from(face));

    let root = metres(pose.root[0], 0.0, pose.root[1]);
    let hips = metres(0.0, height, forward);
    for (leg, side, [x, y, z, heel]) in [(LEG_L, 1.0, pose.feet[0]), (LEG_R, -1.0, pose.feet[1])] {
        let (flat, foot) = (turn(10.0 * side, 0.0, 0.0), turn(10.0 * side, -heel, 0.0));
        // The foot rolls about the tip of its sole.
        let toe = metres(0.0, -8.0, 18.0);
        let ankle = metres(x, y + 8.0, z) + flat * toe - foot * toe;
        let reach = ankle - (root + hips + turns[HIPS] * rest(leg).0);
        let pole = (flat * Vec3::X).cross(-reach);
        turns[leg..leg + 2].copy_from_slice(&limb(leg, reach, pole, 1.0));
        turns[leg + 2] = foot;
    }

    std::array::from_fn(|bone| match BONES[bone] {
        (_, None, _) => (root, Quat::IDENTITY),
        (name, ..) if name.starts_with("socket") => rest(bone),
        (_, Some(parent), _) => {
            let translation = if bone == HIPS { hips } else { rest(bone).0 };
            (translation, (turns[parent].inverse() * turns[bone]).normalize())
        }
    })
}
