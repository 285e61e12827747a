//! Where an attack's weapon and windows come from, and what speaks against a guess.

/// Where a weapon or a window comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// By a flag or the character file.
    Given,
    /// By the clip's markers.
    Marked,
    /// From names and motion.
    Guessed,
}

/// What a [`Doubt`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// Whether the clip is an attack at all.
    Clip,
    /// What strikes.
    Weapon,
    /// When it strikes.
    Window,
}

/// A reason to look at a guess. Giving or marking what it is about ends it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Doubt {
    /// Which guess may be wrong.
    pub about: Topic,
    /// A clause for people, which does not name the clip. Its wording may change.
    pub reason: String,
}

impl Basis {
    /// `given`, `marked` or `guessed`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Given => "given",
            Self::Marked => "marked",
            Self::Guessed => "guessed",
        }
    }
}

impl Topic {
    /// `clip`, `weapon` or `window`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Clip => "clip",
            Self::Weapon => "weapon",
            Self::Window => "window",
        }
    }

    pub(in crate::character) fn doubt(self, reason: impl Into<String>) -> Doubt {
        Doubt { about: self, reason: reason.into() }
    }
}
