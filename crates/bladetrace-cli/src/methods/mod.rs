//! The ways to find a stroke's hits, ours and the usual ones, as `demo` and `audit` compare them.

mod act;
mod blade;
mod frames;
mod rivals;
mod world;

use std::ops::Range;

use bladetrace::{Affine, Capsule, Error, Motion, Path, Track, Vec3};
use clap::ValueEnum;
use glam::DVec3;

pub use act::Act;
pub use blade::{Placed, nearest};
pub use frames::Frames;
use world::Told;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// One overlap test in each frame
    Overlap,
    /// Straight sphere traces from points on the blade
    Traces,
    /// The Unreal recipe: overlaps every 30 cm along a Bézier
    Recipe,
    /// One pose a frame, interpolated by Path::Bezier
    Bezier,
    /// One pose a frame, interpolated by Path::Linear
    Linear,
    /// One pose a frame, interpolated by Path::Screw
    Screw,
    /// One pose a frame, interpolated by Path::Curve
    Curve,
    /// The attack's clip alone, as a baked track
    Track,
    /// The attack's clip alone on a body, corrected by each frame's final pose
    Corrected,
    /// A body that plays all the layers
    Body,
}

/// A blade on a bone, and a time in which it is live.
pub struct Stroke<'a> {
    /// In the bone's space.
    pub blade: Capsule,
    pub bone: &'a (dyn Fn(f64) -> Affine + Sync),
    /// The layers that move the bone so.
    pub act: &'a Act,
    /// The attack's clip alone, baked.
    pub track: &'a Track,
    pub window: Range<f64>,
    pub up: Vec3,
    /// The length of a metre in world units.
    pub metre: f64,
    /// How many points are traced. By default there are enough to cover the blade.
    pub trace_points: Option<u32>,
}

impl Stroke<'_> {
    /// Where the blade really is.
    pub fn blade_at(&self, time: f64) -> Placed {
        Placed::new(&self.blade, (self.bone)(time), time)
    }

    /// Whether the window holds a time. A frame that is meant to fall on an edge counts.
    pub fn is_live(&self, time: f64) -> bool {
        (self.window.start - 1e-9..=self.window.end + 1e-9).contains(&time)
    }
}

#[derive(Clone)]
pub struct Target {
    pub shape: Capsule,
    /// With none, the shape is in world space.
    pub motion: Option<Motion>,
}

impl Target {
    pub fn at(&self, time: f64) -> Placed {
        let pose = self.motion.as_ref().map(|motion| motion.pose_at(time).into());
        Placed::new(&self.shape, pose.unwrap_or_default(), time)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub time: f64,
    pub point: DVec3,
}

/// What a method found, and where it had the blade.
pub struct Findings {
    /// The first contact with each target.
    pub touches: Vec<Option<Touch>>,
    /// From the frame before the window to the one after it. A stepped method gives the poses that
    /// it knows, and any other gives one for each of [`Frames::truth`].
    pub blades: Vec<Placed>,
}

impl Method {
    /// As `--method` takes it.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Overlap => "Overlap once a frame",
            Self::Traces => "Straight traces",
            Self::Recipe => "Stepped Bézier recipe",
            Self::Bezier => "Bladetrace, Bézier path",
            Self::Linear => "Bladetrace, linear path",
            Self::Screw => "Bladetrace, screw path",
            Self::Curve => "Bladetrace, curve path",
            Self::Track => "Bladetrace, track",
            Self::Corrected => "Bladetrace, corrected clip",
            Self::Body => "Bladetrace, body",
        }
    }

    /// Whether it tests single poses, and nothing between them.
    pub fn is_stepped(self) -> bool {
        matches!(self, Self::Overlap | Self::Recipe)
    }

    /// The path, if this is one of ours for live poses.
    pub fn path(self, up: Vec3) -> Option<Path> {
        match self {
            Self::Bezier => Some(Path::Bezier { up }),
            Self::Linear => Some(Path::Linear),
            Self::Screw => Some(Path::Screw),
            Self::Curve => Some(Path::Curve),
            _ => None,
        }
    }

    /// The method for live poses on a path.
    pub fn of_path(path: Path) -> Option<Self> {
        let up = if let Path::Bezier { up } = path { up } else { Vec3::Y };
        Self::value_variants().iter().copied().find(|method| method.path(up) == Some(path))
    }

    pub fn run(
        self,
        stroke: &Stroke,
        frames: &Frames,
        targets: &[Target],
    ) -> Result<Findings, Error> {
        match self {
            Self::Overlap => Ok(rivals::overlap(stroke, frames, targets)),
            Self::Traces => Ok(rivals::traces(stroke, frames, targets)),
            Self::Recipe => rivals::recipe(stroke, frames, targets),
            Self::Corrected => world::sweep(stroke, frames, targets, Told::ClipAndPoses),
            Self::Body => world::sweep(stroke, frames, targets, Told::Layers),
            _ => world::sweep(
                stroke,
                frames,
                targets,
                self.path(stroke.up).map_or(Told::Track, Told::Poses),
            ),
        }
    }
}
