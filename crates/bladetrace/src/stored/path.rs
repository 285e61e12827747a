//! A path, as it is stored.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(crate) enum Path {
    Screw,
    Linear,
    Bezier { up: [f64; 3] },
    Curve,
}

impl From<crate::Path> for Path {
    fn from(path: crate::Path) -> Self {
        match path {
            crate::Path::Screw => Self::Screw,
            crate::Path::Linear => Self::Linear,
            crate::Path::Bezier { up } => Self::Bezier { up: up.into() },
            crate::Path::Curve => Self::Curve,
        }
    }
}

impl Path {
    pub(crate) fn unchecked(self) -> crate::Path {
        match self {
            Self::Screw => crate::Path::Screw,
            Self::Linear => crate::Path::Linear,
            Self::Bezier { up } => crate::Path::Bezier { up: up.into() },
            Self::Curve => crate::Path::Curve,
        }
    }
}
