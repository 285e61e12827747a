//! From one rotation to another, on the short arc.

use glam::{DQuat, DVec4};

/// How a body blends two rotations. Both ways take the short arc.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mix {
    /// At a steady rate, as Bevy, three.js and Godot do.
    #[default]
    Slerp,
    /// Along the chord and then normalised, as Unreal and ozz do.
    Nlerp,
}

impl Mix {
    /// Blends two unit rotations.
    #[inline]
    pub(super) fn between(self, from: DQuat, to: DQuat, share: f64) -> DQuat {
        let cos = from.dot(to);
        let (from, to) = (DVec4::from(from), DVec4::from(if cos < 0.0 { -to } else { to }));
        DQuat::from_vec4(match self {
            Self::Slerp => {
                let [a, b] = sine_ratios([1.0 - share, share], cos.abs());
                a * from + b * to
            }
            Self::Nlerp => (from + (to - from) * share).normalize(),
        })
    }
}

/// `sin(u·φ) / sin φ` for each u, by its power series in `cos φ − 1`.
///
/// Each term is at most half of the one before, and neighbouring keys need about five. So it is
/// quicker than trigonometry, and needs no special case where the rotations are equal.
#[inline]
fn sine_ratios(shares: [f64; 2], cos: f64) -> [f64; 2] {
    let (mut terms, mut sums, mut n) = (shares, shares, 1.0);
    while terms[0].abs() + terms[1].abs() > 1e-15 {
        let factor = (cos - 1.0) / (n * (2.0 * n + 1.0));
        for i in 0..2 {
            terms[i] *= (shares[i] * shares[i] - n * n) * factor;
            sums[i] += terms[i];
        }
        n += 1.0;
    }
    sums
}

/// At least the angle of the turn between two unit rotations: `4·tan(θ/4)`.
#[inline]
pub(super) fn angle_bound(from: DQuat, to: DQuat) -> f64 {
    let to = if from.dot(to) < 0.0 { -to } else { to };
    4.0 * ((to - from).length_squared() / (to + from).length_squared()).sqrt()
}
