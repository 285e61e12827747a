//! Godot's `Shape3D` resources as our shapes, and back.

use std::f32::consts::TAU;

use bladetrace::{Affine, Capsule, Cuboid, Hull, Mesh, Outline, Pose, Shape, Sphere, Vec3};
use godot::prelude::*;

use crate::engine::{Fault, affine, instantiate, transform, vec3, vector3};

/// A cylinder is a prism with so many sides, and a drawn circle has as many.
const SIDES: usize = 24;
/// How far a `WorldBoundaryShape3D` reaches.
const HORIZON: f32 = 2000.0;
/// The fitter may give a line, which Godot's physics would refuse.
const THINNEST: f64 = 0.001;

/// A resource's shape at a place.
pub fn read(resource: &Gd<Resource>, place: Transform3D) -> Result<Shape, Fault> {
    let (at, stretch) = (|point: Vector3| vec3(place * point), affine(place).stretch());
    let radius = || get!(resource, "radius").to::<f32>();
    let half_height = || get!(resource, "height").to::<f32>() / 2.0;
    Ok(match resource.get_class().to_string().as_str() {
        "SphereShape3D" => Sphere::new(at(Vector3::ZERO), f64::from(radius()) * stretch)?.into(),
        "CapsuleShape3D" => {
            let end = Vector3::UP * (half_height() - radius()).max(0.0);
            Capsule::new(at(-end), at(end), f64::from(radius()) * stretch)?.into()
        }
        "BoxShape3D" => {
            let pose = affine(place).to_pose();
            let half = get!(resource, "size").to::<Vector3>() * vector3(pose.scale).abs() / 2.0;
            Cuboid::new(pose.position, vec3(half))?.with_rotation(pose.rotation)?.into()
        }
        "CylinderShape3D" => {
            let up = Vector3::UP * half_height();
            let rim = circle(Vector3::RIGHT * radius(), Vector3::BACK * radius()).take(SIDES);
            Hull::new(rim.flat_map(|point| [at(point - up), at(point + up)]), 0.0)?.into()
        }
        "ConvexPolygonShape3D" => {
            let points = get!(resource, "points").to::<PackedVector3Array>();
            Hull::new(points.as_slice().iter().copied().map(at), 0.0)?.into()
        }
        "ConcavePolygonShape3D" => {
            let corners = call!(resource, "get_faces").to::<PackedVector3Array>();
            let faces = (0..corners.len() as u32 / 3).map(|face| [0, 1, 2].map(|i| 3 * face + i));
            Mesh::new(corners.as_slice().iter().copied().map(at), faces)?.into()
        }
        "HeightMapShape3D" => height_map(resource, at)?.into(),
        "WorldBoundaryShape3D" => {
            let plane = get!(resource, "plane").to::<Plane>();
            let [u, v] = across(plane.normal).map(|axis| axis * HORIZON);
            let corners = [u, v, -u, -v].map(|corner| at(plane.normal * plane.d + corner));
            Mesh::new(corners, [[0, 1, 2], [0, 2, 3]])?.into()
        }
        other => return Err(format!("a {other} is not supported").into()),
    })
}

fn height_map(resource: &Gd<Resource>, at: impl Fn(Vector3) -> Vec3) -> Result<Mesh, Fault> {
    let (width, depth) = (get!(resource, "map_width").to(), get!(resource, "map_depth").to());
    let heights = get!(resource, "map_data").to::<PackedFloat32Array>();
    let heights = heights.as_slice();
    let centred = |index: u32, count: u32| index as f32 - (count - 1) as f32 / 2.0;
    let points = (0..).zip(heights).map(|(index, &height)| {
        let height = if height.is_finite() { height } else { 0.0 };
        at(Vector3::new(centred(index % width, width), height, centred(index / width, depth)))
    });
    let cells = (0..depth - 1).flat_map(|z| (0..width - 1).map(move |x| z * width + x));
    let faces = cells.flat_map(|a| [[a, a + 1, a + width], [a + 1, a + width + 1, a + width]]);
    // A height that is no number makes a hole.
    let is_solid = |face: &[u32; 3]| face.iter().all(|&index| heights[index as usize].is_finite());
    Ok(Mesh::new(points, faces.filter(is_solid))?)
}

/// A resource and its place for each part of a fitted shape.
pub fn write(shape: &Shape) -> Vec<(Gd<Resource>, Transform3D)> {
    let (resource, place) = match shape {
        Shape::Compound(parts) => return parts.shapes().iter().flat_map(write).collect(),
        Shape::Sphere(sphere) => {
            let resource = instantiate("SphereShape3D");
            set!(resource, "radius", sphere.radius());
            (resource, Transform3D::IDENTITY.translated(vector3(sphere.center())))
        }
        Shape::Capsule(capsule) => {
            let resource = instantiate("CapsuleShape3D");
            let [a, b] = [capsule.a(), capsule.b()].map(vector3);
            let radius = capsule.radius().max(THINNEST);
            set!(resource, "radius", radius);
            set!(resource, "height", f64::from(a.distance_to(b)) + 2.0 * radius);
            let up = (b - a).try_normalized().unwrap_or(Vector3::UP);
            let [z, x] = across(up);
            (resource, Transform3D::from_cols(x, up, z, (a + b) / 2.0))
        }
        Shape::Cuboid(cuboid) => {
            let resource = instantiate("BoxShape3D");
            set!(resource, "size", vector3(cuboid.half_extents()) * 2.0);
            (resource, transform(Pose::new(cuboid.center(), cuboid.rotation()).into()))
        }
        Shape::Hull(hull) => {
            // Godot's hulls have no radius, so the corners move out by it.
            let corners = Vec::from_iter(hull.vertices().iter().copied().map(vector3));
            let middle = corners.iter().sum::<Vector3>() / corners.len() as f32;
            let out = |at: Vector3| at + (at - middle).normalized_or_zero() * hull.radius() as f32;
            let resource = instantiate("ConvexPolygonShape3D");
            set!(resource, "points", PackedVector3Array::from_iter(corners.into_iter().map(out)));
            (resource, Transform3D::IDENTITY)
        }
        _ => return Vec::new(),
    };
    vec![(resource.to(), place)]
}

/// The ends of the lines that show a shape.
pub fn lines(shape: &Shape, place: Affine) -> impl Iterator<Item = Vector3> {
    shape.outlines(place).flat_map(outline_lines)
}

pub fn outline_lines(outline: Outline) -> Vec<Vector3> {
    match outline {
        Outline::Capsule { a, b, radius } => {
            let (a, b, radius) = (vector3(a), vector3(b), radius as f32);
            let along = (b - a).try_normalized().unwrap_or(Vector3::UP);
            let ([u, v], along) = (across(along).map(|axis| axis * radius), along * radius);
            let mut lines = Vec::from_iter([u, v, -u, -v].into_iter().flat_map(|x| [a + x, b + x]));
            for (end, out) in [(a, -along), (b, along)] {
                for (x, y, sides) in [(u, v, SIDES), (u, out, SIDES / 2), (v, out, SIDES / 2)] {
                    let arc = Vec::from_iter(circle(x, y).take(sides + 1).map(|point| end + point));
                    lines.extend(arc.windows(2).flatten());
                }
            }
            lines
        }
        Outline::Cuboid(corners) => {
            let edges = (0..8).flat_map(|from| [1, 2, 4].map(|bit| [from, from | bit]));
            edges.filter(|[a, b]| a != b).flatten().map(|at| vector3(corners[at])).collect()
        }
        Outline::Triangle([a, b, c]) => [a, b, b, c, c, a].map(vector3).into(),
        _ => Vec::new(),
    }
}

fn circle(x: Vector3, y: Vector3) -> impl Iterator<Item = Vector3> {
    let angles = (0..).map(|side| TAU * side as f32 / SIDES as f32);
    angles.map(move |angle| x * angle.cos() + y * angle.sin())
}

/// Two axes that make a right-handed basis after a unit vector.
fn across(axis: Vector3) -> [Vector3; 2] {
    let other = if axis.x.abs() < 0.9 { Vector3::RIGHT } else { Vector3::UP };
    let first = other.cross(axis).normalized_or_zero();
    [first, axis.cross(first)]
}
