//! Poses for each step, as an engine gives them.

use bladetrace::{BodyId, Error, Pose, Vec3};

use crate::kit::about_z;
use crate::roster::Roster;
use crate::things::rig_of;
use crate::watched::Watched;

/// Poses about a third of the bodies and of the free colliders for the step that ends at `end`.
pub fn for_step(w: &mut Watched, roster: &Roster, end: f64) {
    let pose = |number: u64, pace: f64| {
        let facing = about_z((number % 360) as f64 + pace * (2.0 * end).sin());
        let place = facing * Vec3::new(0.25 * (5.0 * end).sin() - 0.7, 0.0, 0.0);
        Pose::new(place + Vec3::from(roster.middle), facing)
    };
    for (&number, &body) in &roster.bodies.live {
        if number % 3 == 0 {
            _ = call!(w, set_root(body, pose(number, 20.0)));
        }
        if number % 4 == 0 {
            _ = bones(w, body, number as usize / 4 % 3, 7.0 * end + number as f64);
        }
    }
    for (&user, known) in &roster.colliders.live {
        if user % 3 == 0 && known.body.is_none() {
            _ = call!(w, set_pose(known.id, pose(user, 90.0)));
        }
    }
}

/// Gives final poses in one of the three forms. A phase that is not finite makes bad ones.
pub fn bones(w: &mut Watched, body: BodyId, form: usize, phase: f64) -> Result<(), Error> {
    let bones = rig_of(&w.world, body).skeleton.bones().iter().enumerate();
    let bones = bones
        .map(|(i, bone)| (bone.rest().position.x as f32, (0.5 * i as f64 * phase.sin()) as f32));
    let pose = |(x, angle): (f32, f32)| {
        let (sin, cos) = (0.5 * angle).sin_cos();
        [x, 0.0, 0.0, 0.0, 0.0, sin, cos, 1.0, 1.0, 1.0]
    };
    let matrix = |(x, angle): (f32, f32)| {
        let (sin, cos) = angle.sin_cos();
        let sheared = [0.1 * cos - sin, cos + 0.1 * sin, 0.0, 0.0];
        let columns = [[cos, sin, 0.0, 0.0], sheared, [0.0, 0.0, 1.0, 0.0], [x, 0.0, 0.0, 1.0]];
        std::array::from_fn(|i| columns[i / 4][i % 4])
    };
    match form {
        0 => call!(w, set_bone_poses(body, &Vec::from_iter(bones.map(pose)))),
        1 => call!(w, set_local_bone_poses(body, &Vec::from_iter(bones.map(pose)))),
        _ => call!(w, set_bone_matrices(body, &Vec::<[f32; 16]>::from_iter(bones.map(matrix)))),
    }
}
