//! The four paths, from their definitions: matrix logarithms by series, and glam's own turns.

use bladetrace::{Path, Pose};
use glam::{DAffine3, DMat4, DQuat, DVec3};

#[derive(Clone, Copy, Debug)]
pub struct Rigid {
    pub position: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
}

impl Rigid {
    pub fn new(position: DVec3, rotation: DQuat) -> Self {
        Self { position, rotation, scale: DVec3::ONE }
    }

    pub fn matrix(&self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }

    /// Where a child is that has this parent. The parent must not be scaled.
    pub fn carrying(&self, child: &Self) -> Self {
        Self::new(self.position + self.rotation * child.position, self.rotation * child.rotation)
    }

    /// After a turn about `pivot` and then a move.
    pub fn swung(&self, pivot: DVec3, turn: DQuat, travel: DVec3) -> Self {
        Self {
            position: pivot + turn * (self.position - pivot) + travel,
            rotation: turn * self.rotation,
            ..*self
        }
    }
}

impl From<Rigid> for Pose {
    fn from(Rigid { position, rotation, scale }: Rigid) -> Self {
        Self { position: position.into(), rotation: rotation.into(), scale: scale.into() }
    }
}

fn exp(matrix: DMat4) -> DMat4 {
    let small = matrix / 16.0;
    let series =
        (1..=9).rev().fold(DMat4::IDENTITY, |sum, n| DMat4::IDENTITY + small * sum / f64::from(n));
    (0..4).fold(series, |root, _| root * root)
}

/// The twist from one pose to another, as a matrix in the space of the first.
fn twist(from: &Rigid, to: &Rigid) -> DMat4 {
    let turn = from.rotation.inverse() * to.rotation;
    let spin = short(turn);
    let with_velocity = |v: DVec3| {
        let [x, y, z] = DVec3::AXES.map(|axis| spin.cross(axis).extend(0.0));
        DMat4::from_cols(x, y, z, v.extend(0.0))
    };
    // The displacement is linear in the velocity, so three trials give the matrix to invert.
    let [x, y, z] = DVec3::AXES.map(|axis| exp(with_velocity(axis)).w_axis.truncate());
    let travel = from.rotation.inverse() * (to.position - from.position);
    with_velocity(glam::DMat3::from_cols(x, y, z).inverse() * travel)
}

pub(super) fn short(turn: DQuat) -> DVec3 {
    let turn = if turn.w < 0.0 { -turn } else { turn };
    turn.xyz().normalize_or_zero() * 2.0 * turn.xyz().length().atan2(turn.w)
}

/// How much of its bend a curve keeps: no more than the leg itself, by its travel unless it turns
/// briskly, and by its turn if it did.
fn bend_share([before, from, to]: [&Rigid; 3]) -> f64 {
    let chord = |a: &Rigid, b: &Rigid| {
        let spin = short(b.rotation * a.rotation.inverse());
        spin.normalize_or_zero() * 2.0 * (0.5 * spin.length()).sin()
    };
    let kept = |now: DVec3, earlier: DVec3| (now.length() / (0.5 * now.distance(earlier))).min(1.0);
    let (turn, earlier) = (chord(from, to), chord(before, from));
    let by_travel = kept(to.position - from.position, from.position - before.position);
    let shares =
        [(turn.length() < 0.05, by_travel), (earlier.length() >= 0.05, kept(turn, earlier))];
    shares.into_iter().filter(|own| own.0).fold(1.0, |least, own| own.1.min(least))
}

/// The transform as u goes from 0 to 1. `before` lies one equal step before `from`.
pub fn pose_between(
    [before, from, to]: [Rigid; 3],
    path: Path,
) -> impl Fn(f64) -> DAffine3 + Send + Sync {
    let (this, earlier) = (twist(&from, &to), twist(&before, &from));
    let (spin, travel) =
        (short(to.rotation * from.rotation.inverse()), to.position - from.position);
    let share = bend_share([&before, &from, &to]);
    move |u| {
        let (rotation, middle) =
            (DQuat::from_scaled_axis(u * spin) * from.rotation, from.position + 0.5 * travel);
        let start = DAffine3::from_rotation_translation(from.rotation, from.position);
        let rigid = match path {
            Path::Linear => {
                DAffine3::from_rotation_translation(rotation, from.position + u * travel)
            }
            Path::Bezier { up } => {
                let control = middle + 0.5 * travel.cross(up.into());
                let position = from.position.lerp(control, u).lerp(control.lerp(to.position, u), u);
                DAffine3::from_rotation_translation(rotation, position)
            }
            Path::Curve => {
                start
                    * DAffine3::from_mat4(exp(
                        this * u + (this - earlier) * (0.5 * share * u * (u - 1.0))
                    ))
            }
            _ => start * DAffine3::from_mat4(exp(this * u)),
        };
        rigid * DAffine3::from_scale(from.scale.lerp(to.scale, u))
    }
}
