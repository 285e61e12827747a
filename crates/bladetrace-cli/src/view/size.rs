//! How large a shape is, in words.

use bladetrace::{Shape, Vec3};
use glam::DVec3;

/// The kind and the size of each of a shape's parts. `scale` is the world units in one of its own.
pub fn sizes(shape: &Shape, scale: f64) -> Vec<(&'static str, String)> {
    let length = |own: f64| format!("{:.3}", own * scale);
    let sides = |own: DVec3| own.to_array().map(length).join(" × ");
    let extent = |points: &[Vec3]| {
        let corner = |pick: fn(DVec3, DVec3) -> DVec3| {
            points.iter().copied().map(DVec3::from).reduce(pick).unwrap_or_default()
        };
        corner(DVec3::max) - corner(DVec3::min)
    };
    vec![match shape {
        Shape::Compound(own) => {
            return own.shapes().iter().flat_map(|part| sizes(part, scale)).collect();
        }
        Shape::Sphere(own) => ("Sphere", format!("radius {}", length(own.radius()))),
        Shape::Capsule(own) => {
            let whole = (own.b() - own.a()).length() + 2.0 * own.radius();
            ("Capsule", format!("radius {}, {} end to end", length(own.radius()), length(whole)))
        }
        Shape::Cuboid(own) => ("Box", sides(2.0 * DVec3::from(own.half_extents()))),
        Shape::Hull(own) => ("Hull", sides(extent(own.vertices()) + 2.0 * own.radius())),
        Shape::Mesh(own) => ("Mesh", sides(extent(own.vertices()))),
        _ => return Vec::new(),
    }]
}
