//! The skeletons, clips, tracks and shapes that all fights share.

use std::sync::LazyLock;

use bladetrace::*;

pub static KIT: LazyLock<Kit> = LazyLock::new(|| Kit::new().expect("valid assets"));

/// The bones, in order. Only a skeleton that has grown has the last.
pub const BONES: [&str; 4] = ["hips", "spine", "arm", "hand"];
/// No fight has a finer tolerance, so the tracks serve them all.
pub const FINEST: f64 = 2.5e-6;

pub struct Kit {
    /// As spawned, and grown.
    pub rigs: [Rig; 2],
    pub tracks: [Track; 2],
    /// Too coarse for any fight.
    pub coarse_track: Track,
    pub rock: Hull,
    pub wall: Mesh,
    pub shared: SharedAssets,
}

pub struct Rig {
    pub skeleton: Skeleton,
    pub attacks: [Clip; 3],
    pub walks: [Clip; 2],
    pub flinch: Clip,
}

pub fn about_z(degrees: f64) -> Quat {
    Quat::from_axis_angle(Vec3::Z, degrees.to_radians())
}

impl Rig {
    fn new(bones: usize) -> Result<Self, Error> {
        use Interpolation::{Linear, Step};
        let bone = |i: usize| {
            Bone::new(BONES[i], i.checked_sub(1), Pose::at([[0.0, 0.0, 0.3, 0.4][i], 0.0, 0.0]))
        };
        let skeleton = Skeleton::new((0..bones).map(bone))?;
        let turn = |bone, times: [f64; 3], degrees: [f64; 3]| {
            Channel::rotation(bone, Linear, times, degrees.map(about_z))
        };
        // Its window ends at the seam, where it jumps.
        let slice = Clip::new(&skeleton, 0.5, [turn(2, [0.0, 0.21, 0.5], [-80.0, -25.0, 80.0])?])?
            .window("sword", 0.083..0.5)?
            .window("shield", 0.137..0.291)?
            .notify_span("cancel", 0.173..0.419)?;
        let double = [
            turn(2, [0.0, 0.31, 0.67], [70.0, -65.0, 70.0])?,
            turn(1, [0.0, 0.4, 0.67], [9.0, -14.0, 9.0])?,
        ];
        let double = Clip::new(&skeleton, 0.67, double)?
            .window("sword", 0.041..0.283)?
            .window("@arm", 0.359..0.631)?
            .notify("cry", 0.113)?
            .window(Clip::ALL_HURTBOXES, 0.223..0.307)?;
        let reach = [0.0, 0.55, 0.1].map(|x| Vec3::new(x, 0.03, 0.0));
        let thrust = [
            Channel::translation(2, Linear, [0.0, 0.19, 0.37], reach)?,
            Channel::rotation(1, Step, [0.0, 0.227], [-8.0, 17.0].map(about_z))?,
            Channel::translation(
                0,
                Linear,
                [0.0, 0.17, 0.37],
                [0.0, 0.21, 0.08].map(|x| Vec3::new(x, 0.0, 0.0)),
            )?,
            Channel::scale(2, Linear, [0.0, 0.37], [[0.8; 3], [1.1; 3]])?,
        ];
        let thrust = Clip::new(&skeleton, 0.37, thrust)?
            .with_root_motion("hips", None)?
            .window("sword", 0.0..0.311)?;
        let walk = |lap: f64, sway: f64| {
            Clip::new(&skeleton, lap, [turn(0, [0.0, 0.5 * lap, lap], [-sway, sway, -sway])?])
        };
        let flinch = Clip::new(&skeleton, 0.23, [turn(1, [0.0, 0.07, 0.23], [0.0, 35.0, 5.0])?])?;
        let walks = [
            walk(0.83, 7.0)?.notify("step", 0.347)?,
            walk(0.59, 16.0)?.with_root_motion("hips", None)?.notify("step", 0.211)?,
        ];
        Ok(Self { attacks: [slice, double, thrust], walks, flinch, skeleton })
    }

    pub fn clips(&self) -> impl Iterator<Item = (&'static str, &Clip)> {
        let clips = self.attacks.iter().chain(&self.walks).chain([&self.flinch]);
        ["slice", "double", "thrust", "walk", "run", "flinch"].into_iter().zip(clips)
    }
}

impl Kit {
    fn new() -> Result<Self, Error> {
        let rigs = [Rig::new(3)?, Rig::new(4)?];
        let chop = |time: f64| Pose::new([0.2, 0.0, 0.0], about_z(300.0 * time - 70.0));
        let stab = |time: f64| Pose::at([9.0 * time * (0.61 - time), 0.1 * time, 0.0]);
        let fine = || Track::baker(1.5).tolerance(FINEST);
        let tracks = [fine().bake(0.47, chop)?, fine().bake(0.61, stab)?];
        let coarse_track = Track::baker(1.5).tolerance(0.5).bake(0.47, chop)?;
        let points = [[-0.1, -0.1, 0.0], [0.15, -0.05, 0.1], [0.0, 0.2, 0.05], [0.05, 0.0, -0.2]];
        let rock = Hull::new(points, 0.02)?;
        let corners = [[0.0, -0.3, -0.4], [0.1, 0.3, -0.4], [0.0, 0.3, 0.4], [0.1, -0.3, 0.4]];
        let wall = Mesh::new(corners, [[0, 1, 2], [0, 2, 3]])?;
        // Some are left out, so that a saved world has assets of both kinds.
        let shared = SharedAssets::new().track(&tracks[0]).shape(wall.clone());
        let shared = rigs[0].attacks.iter().fold(shared, SharedAssets::clip);
        Ok(Self { rigs, tracks, coarse_track, rock, wall, shared })
    }
}
