//! Where the camera starts.

use glam::DVec3;
use serde::Serialize;

use super::{Point, Ribbon, Skeleton};

/// An orthographic view, as `page/camera.js` continues it.
#[derive(Serialize)]
pub struct Framing {
    /// The world's right, up and front.
    axes: [Point; 3],
    centre: Point,
    /// Half the height of the view.
    pub radius: f64,
    /// How far the ground is above the centre, so not more than 0.
    floor: f64,
    yaw: f64,
    pitch: f64,
}

impl Framing {
    /// Holds the sweeps, the skeletons and `others`, and faces the plane of the longest sweep.
    pub fn new(up: DVec3, truth: &[Ribbon], skeletons: &[Skeleton], others: &[DVec3]) -> Self {
        let swept = truth.iter().flat_map(|ribbon| ribbon.blades.iter().flatten().copied());
        let bones = skeletons.iter().flat_map(Skeleton::points);
        let points: Vec<_> =
            swept.chain(bones).map(DVec3::from).chain(others.iter().copied()).collect();
        let corner = |pick| points.iter().copied().reduce(pick).unwrap_or_default();
        let centre = corner(DVec3::min as fn(_, _) -> _).midpoint(corner(DVec3::max));
        let radius = points.iter().map(|point| point.distance(centre)).fold(0.0, f64::max);
        let floor = points.iter().map(|&point| (point - centre).dot(up)).fold(0.0, f64::min);

        let right = if up.x.abs() < 0.9 { DVec3::X } else { DVec3::Y }.reject_from(up).normalize();
        let front = right.cross(up);
        let normal = truth.iter().map(plane).max_by(|a, b| a.length().total_cmp(&b.length()));
        let normal = normal.unwrap_or_default().normalize_or(front);
        let normal = normal * normal.dot(up).signum();
        Self {
            axes: [right, up, front].map(Point::from),
            centre: centre.into(),
            radius: if radius > 0.0 { 1.1 * radius } else { 1.0 },
            floor,
            // A little to one side and never from straight above, so that depth shows.
            yaw: libm::atan2(normal.dot(right), normal.dot(front)) + 0.3,
            pitch: libm::asin(normal.dot(up).clamp(0.3, 0.7)),
        }
    }

    /// How far a point is to the right of the centre, above it, and towards the eye.
    pub fn project(&self, point: DVec3) -> DVec3 {
        let [x, y, z] = self.axes.map(|axis| (point - DVec3::from(self.centre)).dot(axis.into()));
        let [(sin_yaw, cos_yaw), (sin_pitch, cos_pitch)] = [self.yaw, self.pitch].map(libm::sincos);
        let ahead = x * sin_yaw + z * cos_yaw;
        DVec3::new(
            x * cos_yaw - z * sin_yaw,
            y * cos_pitch - ahead * sin_pitch,
            y * sin_pitch + ahead * cos_pitch,
        )
    }
}

/// The normal of a sweep, as long as the sweep is large.
fn plane(ribbon: &Ribbon) -> DVec3 {
    let area = |pair: &[[Point; 2]]| {
        let [hilt, tip, next] = [pair[0][0], pair[0][1], pair[1][1]].map(DVec3::from);
        (tip - hilt).cross(next - tip)
    };
    ribbon
        .blades
        .windows(2)
        .map(area)
        .fold(DVec3::ZERO, |sum, area| sum + area * sum.dot(area).signum())
}
