//! Points, poses and shapes, as `web/src/types.ts` has them.

use bladetrace::{
    Affine, Capsule, Compound, Cuboid, Hull, Key, Mesh, Motion, Path, Pose, Quat, Shape, Sphere,
    Vec3,
};
use serde::{Deserialize, Serialize};

use crate::call::{Fault, groups};

/// It is also read from an array, as every struct is.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(expecting = "a vector of x, y and z")]
pub struct Point {
    x: f64,
    y: f64,
    z: f64,
}

impl From<Point> for Vec3 {
    fn from(Point { x, y, z }: Point) -> Self {
        Self { x, y, z }
    }
}

impl From<Vec3> for Point {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(expecting = "a quaternion of x, y, z and w")]
pub struct Rotation {
    x: f64,
    y: f64,
    z: f64,
    w: f64,
}

impl From<Rotation> for Quat {
    fn from(Rotation { x, y, z, w }: Rotation) -> Self {
        Self { x, y, z, w }
    }
}

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a pose")]
pub struct PoseData {
    position: Option<Point>,
    rotation: Option<Rotation>,
    scale: Option<Point>,
}

impl From<Pose> for PoseData {
    fn from(Pose { position, rotation: Quat { x, y, z, w }, scale }: Pose) -> Self {
        let rotation = Some(Rotation { x, y, z, w });
        Self { position: Some(position.into()), rotation, scale: Some(scale.into()) }
    }
}

impl From<PoseData> for Pose {
    fn from(data: PoseData) -> Self {
        Self {
            position: data.position.map_or(Vec3::ZERO, Into::into),
            rotation: data.rotation.map_or(Quat::IDENTITY, Into::into),
            scale: data.scale.map_or(Vec3::ONE, Into::into),
        }
    }
}

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum PathData {
    #[default]
    Curve,
    Screw,
    Linear,
    Bezier(Point),
}

impl From<PathData> for Path {
    fn from(data: PathData) -> Self {
        match data {
            PathData::Curve => Self::Curve,
            PathData::Screw => Self::Screw,
            PathData::Linear => Self::Linear,
            PathData::Bezier(up) => Self::Bezier { up: up.into() },
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a key")]
struct KeyData {
    time: f64,
    pose: PoseData,
    teleport: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a motion")]
pub struct MotionData {
    keys: Vec<KeyData>,
    path: Option<PathData>,
}

impl MotionData {
    pub fn motion(self) -> Result<Motion, Fault> {
        let key = |own: KeyData| match own.teleport {
            Some(true) => Key::teleport(own.time, own.pose.into()),
            _ => Key::new(own.time, own.pose.into()),
        };
        Ok(Motion::new(self.keys.into_iter().map(key), self.path.unwrap_or_default().into())?)
    }
}

/// A column-major 4×4 matrix.
pub fn columns(Affine { axes: [x, y, z], position: at }: Affine) -> [f64; 16] {
    [x.x, x.y, x.z, 0.0, y.x, y.y, y.z, 0.0, z.x, z.y, z.z, 0.0, at.x, at.y, at.z, 1.0]
}

#[derive(Deserialize, Serialize)]
#[serde(tag = "type", deny_unknown_fields, expecting = "a shape")]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ShapeData {
    Sphere { center: Option<Point>, radius: f64 },
    Capsule { a: Point, b: Point, radius: f64 },
    Box { center: Option<Point>, half_extents: Point, rotation: Option<Rotation> },
    Hull { vertices: Vec<f64>, radius: Option<f64> },
    Mesh { vertices: Vec<f64>, indices: Vec<u32> },
    Compound { shapes: Vec<ShapeData> },
}

pub fn points(flat: &[f64]) -> Result<Vec<Vec3>, Fault> {
    Ok(groups::<_, 3>("the vertices", flat)?.iter().map(|&point| point.into()).collect())
}

pub fn triangles(flat: &[u32]) -> Result<Vec<[u32; 3]>, Fault> {
    Ok(groups("the triangles", flat)?.to_vec())
}

impl ShapeData {
    pub fn shape(&self) -> Result<Shape, Fault> {
        let or_origin = |center: &Option<Point>| center.map_or(Vec3::ZERO, Into::into);
        Ok(match self {
            Self::Sphere { center, radius } => Sphere::new(or_origin(center), *radius)?.into(),
            &Self::Capsule { a, b, radius } => Capsule::new(a, b, radius)?.into(),
            Self::Box { center, half_extents, rotation } => {
                let upright = Cuboid::new(or_origin(center), *half_extents)?;
                rotation.map_or(Ok(upright), |rotation| upright.with_rotation(rotation))?.into()
            }
            Self::Hull { vertices, radius } => {
                Hull::new(points(vertices)?, radius.unwrap_or(0.0))?.into()
            }
            Self::Mesh { vertices, indices } => {
                Mesh::new(points(vertices)?, triangles(indices)?)?.into()
            }
            Self::Compound { shapes } => {
                let shapes = shapes.iter().map(Self::shape).collect::<Result<Vec<_>, _>>()?;
                Compound::new(shapes)?.into()
            }
        })
    }

    pub fn of(shape: &Shape) -> Result<Self, Fault> {
        let flat = |vertices: &[Vec3]| vertices.iter().flat_map(|point| point.to_array()).collect();
        Ok(match shape {
            Shape::Sphere(own) => {
                Self::Sphere { center: Some(own.center().into()), radius: own.radius() }
            }
            Shape::Capsule(own) => {
                Self::Capsule { a: own.a().into(), b: own.b().into(), radius: own.radius() }
            }
            Shape::Cuboid(own) => {
                let Quat { x, y, z, w } = own.rotation();
                Self::Box {
                    center: Some(own.center().into()),
                    half_extents: own.half_extents().into(),
                    rotation: Some(Rotation { x, y, z, w }),
                }
            }
            Shape::Hull(own) => {
                Self::Hull { vertices: flat(own.vertices()), radius: Some(own.radius()) }
            }
            Shape::Mesh(own) => Self::Mesh {
                vertices: flat(own.vertices()),
                indices: own.triangles().as_flattened().to_vec(),
            },
            Shape::Compound(own) => Self::Compound {
                shapes: own.shapes().iter().map(Self::of).collect::<Result<_, _>>()?,
            },
            _ => return Err(Fault("the package does not know this kind of shape".into())),
        })
    }
}
