use crate::error::{Error, within};
use crate::math::MAX_LENGTH;
use crate::{Motion, Path, Pose, Vec3};

/// A teleport or a spacing in the wrong unit is refused, so that it cannot stall a frame.
const MAX_STEPS: f64 = 100_000.0;

/// The poses at which the Unreal recipe tests a weapon for overlaps between two frames.
///
/// They lie on [`Path::Bezier`] at i/N for i from 0 to N, where N is the distance between the two
/// positions over `spacing` (30 cm in the original), rounded up. N is at least 1, so a weapon that
/// stands still or only turns gives its two poses. The origin is a position like any other.
///
/// This is for ports that must behave as before. Overlaps at steps miss what lies between them,
/// above all at the tip; a [`World`](crate::World) does not.
///
/// ```
/// use bladetrace::{Pose, Vec3, interp::bezier_steps};
///
/// let steps = bezier_steps(Pose::IDENTITY, Pose::at([60.0, 0.0, 0.0]), Vec3::Z, 30.0)?;
/// let positions: Vec<_> = steps.map(|pose| pose.position.to_array()).collect();
/// assert_eq!(positions, [[0.0, 0.0, 0.0], [30.0, -15.0, 0.0], [60.0, 0.0, 0.0]]);
/// # Ok::<(), bladetrace::Error>(())
/// ```
///
/// # Errors
///
/// If a pose or `up` is not valid, `spacing` is not positive, or N would be above 100,000.
pub fn bezier_steps(
    from: Pose,
    to: Pose,
    up: impl Into<Vec3>,
    spacing: f64,
) -> Result<impl ExactSizeIterator<Item = Pose> + Clone, Error> {
    let path = Path::Bezier { up: up.into() };
    Motion::between(from, to, path)?;
    // A motion jumps where a scale changes its sign. The recipe does not.
    let motion = Motion::between(from, Pose { scale: from.scale, ..to }, path)?;
    let spacing = within("the spacing", spacing, 1e-9, MAX_LENGTH)?;
    let steps = ((to.position - from.position).length() / spacing).ceil().max(1.0);
    let steps = within("the number of steps", steps, 1.0, MAX_STEPS)?;
    let pose =
        move |u: f64| Pose { scale: from.scale * (1.0 - u) + to.scale * u, ..motion.pose_at(u) };
    Ok((0..steps as u32 + 1).map(move |step| pose(f64::from(step) / steps)))
}
