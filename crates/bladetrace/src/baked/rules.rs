//! The rules of a swing that belong to its clip, whoever plays it.

use crate::stored::stored;
use crate::world::Swing;

#[derive(Default)]
pub(super) struct StoredRules {
    rehit: Option<f64>,
    max_hits: Option<u32>,
    settle: f64,
    through_blockers: bool,
    through_clashes: bool,
    margin: f64,
    min_speed: f64,
    per_entry: bool,
}

stored!(struct StoredRules { rehit, max_hits, settle, through_blockers, through_clashes, margin since 3, min_speed since 3, per_entry since 3 });

impl From<&Swing> for StoredRules {
    fn from(swing: &Swing) -> Self {
        let Swing {
            rehit,
            max_hits,
            settle,
            through_blockers,
            through_clashes,
            margin,
            min_speed,
            per_entry,
            ..
        } = *swing;
        Self {
            rehit,
            max_hits,
            settle,
            through_blockers,
            through_clashes,
            margin,
            min_speed,
            per_entry,
        }
    }
}

impl From<StoredRules> for Swing {
    fn from(rules: StoredRules) -> Self {
        let StoredRules {
            rehit,
            max_hits,
            settle,
            through_blockers,
            through_clashes,
            margin,
            min_speed,
            per_entry,
        } = rules;
        Self {
            rehit,
            max_hits,
            settle,
            through_blockers,
            through_clashes,
            margin,
            min_speed,
            per_entry,
            ..Self::lasting(0.0)
        }
    }
}
