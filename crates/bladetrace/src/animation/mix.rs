//! How two rotations are blended.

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
