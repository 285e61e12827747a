//! A transform as the positions, rotations and scales that a clip can key.

use std::ops::{Add, Mul, Sub};

use glam::{DAffine3, DMat3, DQuat, DVec3};

/// Jacobi's method needs four or five from a cold start.
const SWEEPS: usize = 8;

/// The matrix is `rotation · axes · scale · axes⁻¹`. Without shear, `axes` is the identity.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Factors {
    pub position: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
    pub axes: DQuat,
}

impl Factors {
    pub(super) const IDENTITY: Self = Self {
        position: DVec3::ZERO,
        rotation: DQuat::IDENTITY,
        scale: DVec3::ONE,
        axes: DQuat::IDENTITY,
    };

    pub(super) fn transform(&self) -> DAffine3 {
        let [rotation, axes] = [self.rotation, self.axes].map(|q| DMat3::from_quat(q.normalize()));
        let matrix = (rotation * axes).mul_diagonal_scale(self.scale) * axes.transpose();
        DAffine3::from_mat3_translation(matrix, self.position)
    }

    /// The weighted sum of four, whose weights add up to `total`. What is the same in all stays exact.
    pub(super) fn weighed(all: &[Self; 4], weights: [f64; 4], total: f64) -> Self {
        fn sum<T>([a, b, c, d]: [T; 4], [_, wb, wc, wd]: [f64; 4], total: f64) -> T
        where
            T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f64, Output = T>,
        {
            a * total + (b - a) * wb + (c - a) * wc + (d - a) * wd
        }
        Self {
            position: sum(all.map(|own| own.position), weights, total),
            rotation: sum(all.map(|own| own.rotation), weights, total),
            scale: sum(all.map(|own| own.scale), weights, total),
            axes: sum(all.map(|own| own.axes), weights, total),
        }
    }
}

/// What a track's matrices hold besides a rotation.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Deformation {
    /// The axes keep these lengths.
    Rigid(DVec3),
    Scaled,
    Sheared,
}

impl Deformation {
    /// The simplest that explains some matrices, whose numbers were rounded to multiples of `step`.
    pub(super) fn of(matrices: impl Iterator<Item = DMat3> + Clone, step: f64) -> Self {
        let is_sheared = |matrix: DMat3| {
            [(0, 1), (1, 2), (2, 0)].into_iter().any(|(i, j)| {
                let (a, b) = (matrix.col(i), matrix.col(j));
                a.dot(b).abs() > 0.9 * step * (a.length() + b.length())
            })
        };
        let first = matrices.clone().next().map_or(DVec3::ONE, lengths);
        if matrices.clone().any(is_sheared) {
            Self::Sheared
        } else if matrices.map(lengths).all(|own| own.abs_diff_eq(first, 1.75 * step)) {
            Self::Rigid(first)
        } else {
            Self::Scaled
        }
    }

    /// The factors of the nearest transform of this kind. A mirror, with a `sign` of −1, has
    /// negative scales.
    ///
    /// Rotations go on from those of `near`, and stay as they are where only `noise` would turn them.
    pub(super) fn factors(self, of: DAffine3, sign: f64, near: &Factors, noise: f64) -> Factors {
        // With no shear to take up the rest, a longer axis has more say in the rotation.
        let say = lengths(of.matrix3) / lengths(of.matrix3).max_element().max(f64::MIN_POSITIVE);
        let say = if self == Self::Sheared { DVec3::ONE } else { say };
        let matrix = of.matrix3.mul_diagonal_scale(sign * say);
        let (mut left, mut right) = (near.rotation * near.axes, near.axes);
        let between = |left: DQuat, matrix: DMat3, right: DQuat| {
            DMat3::from_quat(left.conjugate()) * matrix * DMat3::from_quat(right)
        };
        for axis in (0..3).cycle().take(3 * SWEEPS) {
            let (i, j) = ((axis + 1) % 3, (axis + 2) % 3);
            let about = |radians: f64| {
                let (sin, cos) = libm::sincos(0.5 * radians);
                DQuat::from_vec4((DVec3::AXES[axis] * sin).extend(cos))
            };
            // First make the plane's four numbers symmetric, and then diagonal.
            let m = between(left, matrix, right).to_cols_array_2d();
            let (skew, trace) = (m[i][j] - m[j][i], m[i][i] + m[j][j]);
            if libm::hypot(skew, trace) > noise * say[i].max(say[j]) {
                left = (left * about(libm::atan2(skew, trace))).normalize();
            }
            let m = between(left, matrix, right).to_cols_array_2d();
            let (shear, gap) = (m[i][j] + m[j][i], m[i][i] - m[j][j]);
            if self == Self::Sheared && libm::hypot(shear, gap) > noise {
                let turn = about(0.5 * libm::atan2(shear * gap.signum(), gap.abs()));
                (left, right) = ((left * turn).normalize(), (right * turn).normalize());
            }
        }
        let scale = match self {
            Self::Rigid(lengths) => sign * lengths,
            _ => between(left, of.matrix3, right).diagonal(),
        };
        Factors { position: of.translation, rotation: left * right.conjugate(), scale, axes: right }
    }
}

fn lengths(matrix: DMat3) -> DVec3 {
    DVec3::new(matrix.x_axis.length(), matrix.y_axis.length(), matrix.z_axis.length())
}
