//! What a clip has besides its keys: windows, notifies and root motion.

use std::ops::Range;
use std::sync::Arc;

use super::clip::Clip;
use super::root_motion::RootMotion;
use crate::error::{Error, Name, count, within};

#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    windows: Vec<(String, Range<f64>)>,
    notifies: Vec<(Name, Range<f64>)>,
    pub root_motion: Option<Arc<RootMotion>>,
    /// They come from a baked character's colliders, and are no part of the clip as it is stored.
    holders: Arc<[Holder]>,
}

impl PartialEq for Marks {
    fn eq(&self, other: &Self) -> bool {
        (&self.windows, &self.notifies, &self.root_motion)
            == (&other.windows, &other.notifies, &other.root_motion)
    }
}

/// The bone that held the weapon or the blocker which a window names.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Holder {
    pub name: String,
    pub bone: String,
    pub is_weapon: bool,
}

impl Clip {
    /// The most windows in a clip, and the most notifies.
    pub const MAX_WINDOWS: usize = 1 << 16;
    /// The name for a [window](Self::window) in which the whole body is invulnerable.
    pub const ALL_HURTBOXES: &str = "*";

    /// Adds a window, in clip time, for the collider with this name on whatever body plays the clip.
    /// In a loop, it may end past the duration and so cross the seam.
    ///
    /// In it a weapon swings, a blocker [parries](crate::Strike::is_parry), and a hurtbox is invulnerable.
    /// `@` and a bone's name stands for whatever that bone [holds](crate::World::equip), and
    /// [`Self::ALL_HURTBOXES`] for every hurtbox.
    pub fn window(mut self, name: impl Into<String>, times: Range<f64>) -> Result<Self, Error> {
        count("the number of windows", self.marks.windows.len() + 1, 0, Self::MAX_WINDOWS)?;
        within("the window's start", times.start, 0.0, self.duration())?;
        within("the window's end", times.end, times.start, times.start + self.duration())?;
        Arc::make_mut(&mut self.marks).windows.push((name.into(), times));
        Ok(self)
    }

    /// Adds a named instant, such as a footstep. A body that plays through it gives [`Event::Notify`](crate::Event::Notify).
    #[doc(alias("AnimNotify", "event", "marker"))]
    pub fn notify(self, name: &str, time: f64) -> Result<Self, Error> {
        self.notify_span(name, time..time)
    }

    /// Adds a named span, such as the time in which a combo can be cancelled. It gives
    /// [`NotifyBegan`](crate::Event::NotifyBegan) and `NotifyEnded`. One of no length is an [instant](Self::notify).
    #[doc(alias = "AnimNotifyState")]
    pub fn notify_span(mut self, name: &str, times: Range<f64>) -> Result<Self, Error> {
        count("the number of notifies", self.marks.notifies.len() + 1, 0, Self::MAX_WINDOWS)?;
        count("the length of a notify's name", name.len(), 1, Name::MAX_BYTES)?;
        within("the notify's start", times.start, 0.0, self.duration())?;
        within("the notify's end", times.end, times.start, times.start + self.duration())?;
        Arc::make_mut(&mut self.marks).notifies.push((Name::new(name), times));
        Ok(self)
    }

    /// Each window's name and times, in the order of adding.
    pub fn windows(&self) -> impl Iterator<Item = (&str, Range<f64>)> {
        self.marks.windows.iter().map(|(name, times)| (name.as_str(), times.clone()))
    }

    /// Each notify's name and times, in the order of adding.
    pub fn notifies(&self) -> impl Iterator<Item = (&str, Range<f64>)> {
        self.marks.notifies.iter().map(|(name, times)| (name.as_str(), times.clone()))
    }

    pub(crate) fn holders(&self) -> &Arc<[Holder]> {
        &self.marks.holders
    }

    pub(crate) fn with_holders(mut self, holders: Vec<Holder>) -> Self {
        if *self.marks.holders != holders {
            Arc::make_mut(&mut self.marks).holders = holders.into();
        }
        self
    }
}
