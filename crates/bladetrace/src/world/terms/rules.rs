//! The rules of a swing, without its times.

use super::ids::ColliderId;
use super::swing::Swing;

/// Some rules for a [layer](crate::Layer::rules) or a [swing](Swing::rules). Only those that you set count,
/// so a damage value does not undo what a clip was baked with.
///
/// ```
/// use bladetrace::{Rules, Swing};
///
/// let whirl = Swing::lasting(2.0).rehit(0.3).rules(Rules::new().user(25));
/// assert_eq!((whirl.get_rehit(), whirl.get_user()), (Some(0.3), 25));
/// assert_eq!(whirl.rules(Rules::new().rehit(None)).get_rehit(), None);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Rules(pub(super) Swing);

macro_rules! setters {
    ($($name:ident: $type:ty),*) => {$(
        #[doc = concat!("As [`Swing::", stringify!($name), "`].")]
        pub fn $name(self, $name: $type) -> Self {
            Self(self.0.$name($name))
        }
    )*};
}

impl Rules {
    /// None yet.
    pub fn new() -> Self {
        Self(Swing::lasting(0.0))
    }

    setters!(
        rehit: impl Into<Option<f64>>,
        max_hits: impl Into<Option<u32>>,
        view_delay: f64,
        view_frame: impl Into<Option<ColliderId>>,
        settle: f64,
        margin: f64,
        min_speed: f64,
        per_entry: bool,
        through_blockers: bool,
        through_clashes: bool,
        line_from: impl Into<Option<ColliderId>>,
        parts: impl IntoIterator<Item = ColliderId>,
        ignored: impl IntoIterator<Item = (ColliderId, f64)>,
        user: u64
    );
}

impl Default for Rules {
    fn default() -> Self {
        Self::new()
    }
}

/// Those that were set on a swing.
impl From<Swing> for Rules {
    fn from(swing: Swing) -> Self {
        Self(swing)
    }
}
