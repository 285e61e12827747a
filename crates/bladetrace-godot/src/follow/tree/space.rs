//! Blend spaces of one and two dimensions.

use godot::prelude::*;

use super::{Flow, Share};

pub struct Space {
    node: Variant,
    points: Vec<Vector2>,
    /// A plane's. Godot finds them when the tree first runs.
    triangles: Option<Vec<[usize; 3]>>,
    position: StringName,
    /// In a discrete mode.
    closest: Option<StringName>,
}

/// A place on a line counts as one in a plane.
fn place(value: Variant) -> Vector2 {
    value.try_to().unwrap_or_else(|_| Vector2::new(value.try_to_relaxed().unwrap_or(0.0), 0.0))
}

impl Space {
    pub fn new(node: &Variant, is_plane: bool, parameter: impl Fn(&str) -> StringName) -> Self {
        let points = 0..call!(node, "get_blend_point_count").to::<i32>();
        Self {
            node: node.clone(),
            points: points.map(|at| place(call!(node, "get_blend_point_position", at))).collect(),
            triangles: is_plane.then(Vec::new),
            position: parameter("blend_position"),
            closest: (get!(node, "blend_mode").to::<i32>() != 0).then(|| parameter("closest")),
        }
    }

    /// In the order of the points.
    pub(super) fn shares(&mut self, flow: Flow) -> Vec<Share> {
        if let Some(closest) = &self.closest {
            return vec![Share::new(flow.parameter::<i32>(closest).max(0) as usize, 1.0)];
        }
        let at = place(call!(flow.rig.mixer, "get", self.position));
        let mut shares = match &mut self.triangles {
            None => on_line(&self.points, at.x),
            Some(triangles) => {
                if triangles.is_empty() {
                    let corner = |index: i32, corner: i32| {
                        call!(self.node, "get_triangle_point", index, corner).to::<u32>() as usize
                    };
                    let all = 0..call!(self.node, "get_triangle_count").to();
                    triangles.extend(all.map(|index| [0, 1, 2].map(|own| corner(index, own))));
                    triangles.retain(|own| own.iter().all(|&corner| corner < self.points.len()));
                }
                in_plane(&self.points, triangles, at)
            }
        };
        shares.sort_by_key(|share| share.input);
        shares
    }
}

fn on_line(points: &[Vector2], at: f32) -> Vec<Share> {
    let nearest = |is_below: bool| {
        let side =
            points.iter().map(|own| own.x).enumerate().filter(|own| (own.1 <= at) == is_below);
        side.min_by(|a, b| (a.1 - at).abs().total_cmp(&(b.1 - at).abs()))
    };
    match (nearest(true), nearest(false)) {
        (Some((low, from)), Some((high, to))) => between([low, high], (at - from) / (to - from)),
        (low, high) => Vec::from_iter(low.or(high).map(|own| Share::new(own.0, 1.0))),
    }
}

/// By the triangle that holds the place, or else by the nearest edge.
fn in_plane(points: &[Vector2], triangles: &[[usize; 3]], at: Vector2) -> Vec<Share> {
    for triangle in triangles {
        let [a, b, c] = triangle.map(|corner| points[corner] - at);
        let areas = [b.cross(c), c.cross(a), a.cross(b)];
        let weights = areas.map(|area| f64::from(area / areas.iter().sum::<f32>()));
        if weights.iter().all(|weight| (0.0..=1.0).contains(weight)) {
            return (0..3).map(|corner| Share::new(triangle[corner], weights[corner])).collect();
        }
    }
    let edges = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).map(|edge| {
        let [from, to] = edge.map(|corner| points[corner]);
        let along = (at - from).dot(to - from) / from.distance_squared_to(to).max(1e-20);
        let along = along.clamp(0.0, 1.0);
        (edge, along, from.lerp(to, along).distance_to(at))
    });
    edges.min_by(|a, b| a.2.total_cmp(&b.2)).map_or_else(Vec::new, |own| between(own.0, own.1))
}

fn between([from, to]: [usize; 2], along: f32) -> Vec<Share> {
    vec![Share::new(from, 1.0 - f64::from(along)), Share::new(to, along.into())]
}
