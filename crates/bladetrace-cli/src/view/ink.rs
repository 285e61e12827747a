//! Every way in which something is drawn. The legends are made from this table too.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ink {
    Weapon,
    Idle,
    Held,
    Hurtbox,
    Blocker,
    Disabled,
    Seen,
    Truth,
    Method,
    Frame,
    Ended,
    Hit,
    Killed,
    Stopped,
    Dropped,
    Gap,
    Missed,
    Ghost,
    Mesh,
    Bone,
    Ground,
    Dummy,
}

#[derive(Serialize)]
pub struct Style {
    pub ink: Ink,
    pub label: &'static str,
    /// Of the outline, which is opaque. On white it has a contrast of 4.5, or 3 if it is never text.
    pub colour: &'static str,
    /// The opacity of the inside.
    pub fill: f64,
    pub pattern: Pattern,
}

/// What tells inks apart without their colours.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Pattern {
    Plain,
    Dashed,
    Dotted,
    Hatched,
}

const fn style(
    ink: Ink,
    label: &'static str,
    colour: &'static str,
    fill: f64,
    pattern: Pattern,
) -> Style {
    Style { ink, label, colour, fill, pattern }
}

/// In the order of [`Ink`].
pub const STYLES: [Style; 22] = {
    use Pattern::*;
    [
        style(Ink::Weapon, "swinging weapon", "#1f2933", 0.22, Plain),
        style(Ink::Idle, "weapon, not swinging", "#3e4c59", 0.0, Plain),
        style(Ink::Held, "weapon in a hit-stop", "#0369a1", 0.3, Dotted),
        style(Ink::Hurtbox, "hurtbox", "#0e7490", 0.07, Plain),
        style(Ink::Blocker, "blocker", "#7c4a1e", 0.06, Hatched),
        style(Ink::Disabled, "disabled", "#68717f", 0.0, Dotted),
        style(Ink::Seen, "as the attacker saw it", "#4f46e5", 0.07, Dashed),
        style(Ink::Truth, "true sweep", "#8a6700", 0.13, Plain),
        style(Ink::Method, "method's sweep", "#1d63c4", 0.16, Plain),
        style(Ink::Frame, "blade in each frame", "#123f80", 0.0, Plain),
        style(Ink::Ended, "path after the swing ended", "#68717f", 0.0, Dashed),
        style(Ink::Hit, "hit", "#15803d", 0.35, Plain),
        style(Ink::Killed, "killed", "#881337", 0.35, Plain),
        style(Ink::Stopped, "block or clash", "#9a3412", 0.35, Plain),
        style(Ink::Dropped, "touched, did not count", "#8626c9", 0.16, Plain),
        style(Ink::Gap, "gap of a miss", "#be185d", 0.0, Plain),
        style(Ink::Missed, "missed hit", "#d1242f", 0.22, Plain),
        style(Ink::Ghost, "ghost hit", "#b45309", 0.22, Dashed),
        style(Ink::Mesh, "mesh", "#7b8494", 0.45, Plain),
        style(Ink::Bone, "skeleton", "#52606d", 0.0, Plain),
        style(Ink::Ground, "ground", "#88929f", 0.0, Dotted),
        style(Ink::Dummy, "dummy", "#6d28d9", 0.07, Plain),
    ]
};

impl Ink {
    pub fn style(self) -> &'static Style {
        &STYLES[self as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_ink_has_its_own_style() {
        assert!(STYLES.iter().all(|style| style.ink.style().label == style.label));
    }
}
