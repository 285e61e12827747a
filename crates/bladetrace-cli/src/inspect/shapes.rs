//! Shapes and their fit, as reports give them.

use bladetrace::Shape;
use bladetrace_assets::character;
use serde::Serialize;
use serde_json::{Value, json};

/// Convex shapes. Their JSON is a list, of which each can be pasted into a scene.
#[derive(Default)]
pub struct Shapes(Vec<Shape>);

#[derive(Serialize)]
pub struct Fit {
    /// In world units.
    pub length: f64,
    pub stand_out: f64,
    pub coverage: f64,
}

impl Shapes {
    pub fn new(shapes: &[Shape]) -> Self {
        match shapes {
            [Shape::Compound(whole)] => Self(whole.shapes().to_vec()),
            _ => Self(shapes.to_vec()),
        }
    }

    pub fn all(&self) -> &[Shape] {
        &self.0
    }

    /// Such as "2 hulls, 1 box".
    pub fn describe(&self) -> String {
        let kind = |shape| json_of(shape)["type"].as_str().unwrap_or_default().to_owned();
        let mut kinds: Vec<_> = self.0.iter().map(kind).collect();
        kinds.sort();
        let counted = kinds.chunk_by(|a, b| a == b).map(|alike| match (alike.len(), &*alike[0]) {
            (1, kind) => format!("1 {kind}"),
            (count, "box") => format!("{count} boxes"),
            (count, kind) => format!("{count} {kind}s"),
        });
        counted.collect::<Vec<_>>().join(", ")
    }
}

impl Serialize for Shapes {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0.iter().map(json_of))
    }
}

impl Fit {
    /// `scale` is the world units in one of the bone's.
    pub fn new(fit: &character::Fit, scale: f64) -> Self {
        Self { length: fit.length * scale, stand_out: fit.stand_out, coverage: fit.coverage }
    }

    /// The cells for "stands out" and "covers".
    pub fn cells(fit: Option<&Self>) -> [String; 2] {
        fit.map_or_else(Default::default, |fit| [fit.stand_out, fit.coverage].map(percent))
    }
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

fn json_of(shape: &Shape) -> Value {
    let points = |points: &[bladetrace::Vec3]| Vec::from_iter(points.iter().map(|p| p.to_array()));
    match shape {
        Shape::Sphere(own) => {
            json!({"type": "sphere", "center": own.center().to_array(), "radius": own.radius()})
        }
        Shape::Capsule(own) => {
            json!({"type": "capsule", "a": own.a().to_array(), "b": own.b().to_array(), "radius": own.radius()})
        }
        Shape::Cuboid(own) => {
            let [center, half] = [own.center(), own.half_extents()].map(|v| v.to_array());
            json!({"type": "box", "center": center, "half_extents": half, "rotation": own.rotation().to_array()})
        }
        Shape::Hull(own) => {
            json!({"type": "hull", "vertices": points(own.vertices()), "radius": own.radius()})
        }
        Shape::Mesh(own) => {
            json!({"type": "mesh", "vertices": points(own.vertices()), "triangles": own.triangles()})
        }
        _ => json!({"type": "unknown"}),
    }
}
