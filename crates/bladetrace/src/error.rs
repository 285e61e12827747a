//! What can be wrong with an input.

use std::fmt;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN or infinite.
    #[error("{what} is not a finite number")]
    NotFinite {
        /// The input at fault.
        what: &'static str,
    },
    /// A number lies outside its limits.
    #[error("{what} is {}, but must be {}", short(*value), limits(*min, *max))]
    OutOfRange {
        /// The input at fault.
        what: &'static str,
        /// Its value.
        value: f64,
        /// The least that is allowed.
        min: f64,
        /// The most that is allowed.
        max: f64,
    },
    /// A quaternion is too short to describe a rotation.
    #[error("the rotation has no length; no rotation at all is [0, 0, 0, 1]")]
    ZeroRotation,
    /// A motion has no keys.
    #[error("a motion needs at least one key")]
    NoKeys,
    /// A key is not later than the one before.
    #[error("key {index} is not later than the one before; only a teleport may share its time")]
    KeyOutOfOrder {
        /// The key's place, from 0.
        index: usize,
    },
    /// A triangle names a vertex that the mesh does not have.
    #[error("triangle {triangle} names vertex {index}, which the mesh does not have")]
    NoSuchVertex {
        /// The triangle's place, from 0.
        triangle: usize,
        /// The index that it holds.
        index: u32,
    },
    /// The function being baked gave a transform that is not finite or is out of range.
    #[error("the transform at {time} s is not finite, or is out of range")]
    BadSample {
        /// The clip time.
        time: f64,
    },
    /// The function being baked needs too many segments.
    #[error("the motion near {time} s is too rough to bake at this tolerance")]
    TooRoughToBake {
        /// The clip time at which baking gave up.
        time: f64,
    },
    /// A track was baked too coarsely for this shape, scale or tolerance.
    #[error(
        "the track is too coarse here; bake it for a reach of {reach} and a tolerance of {tolerance}"
    )]
    TrackTooCoarse {
        /// The reach that would serve.
        reach: f64,
        /// The tolerance that would serve.
        tolerance: f64,
    },
    /// The id is of a collider that was removed, or never existed.
    #[error("the collider is not in this world; it may have been removed")]
    StaleCollider,
    /// A hurtbox or a blocker was to swing or fly, or a hurtbox to be held.
    #[error("only a weapon can swing or fly, and only a weapon or a blocker can be held")]
    NotAWeapon,
    /// The collider is on no track.
    #[error("the collider plays no track")]
    NotPlaying,
    /// A swing looks back farther than the world remembers, or is heard of too late.
    #[error("looking back {} s, by a view delay or for a late attack, is beyond the world's history of {history} s", short(*delay))]
    HistoryTooShort {
        /// The swing's view delay, and how late it is.
        delay: f64,
        /// The world's history.
        history: f64,
    },
    /// The world does not record, or the swing lies outside its recording.
    #[error("that is not recorded; build the world with `record`, and ask within that time")]
    NotRecorded,
    /// A recording was asked to be [sampled](crate::scene::ReplayBuilder::sampled).
    #[error("a recording is played in the game's own frames, and cannot be sampled at others")]
    AlreadySampled,
    /// Two bones of a skeleton, or two colliders or clips of a [`Baked`](crate::Baked) file, share a name.
    #[error("{what} {index} has the name of an earlier one")]
    DuplicateName {
        /// What is named.
        what: &'static str,
        /// The later one's place, from 0.
        index: usize,
    },
    /// Stored data is damaged.
    #[error("the {what} is damaged: {cause}")]
    Corrupt {
        /// What was being read.
        what: &'static str,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// Stored data is of a format version that this release does not know.
    #[error("the {what} has format version {version}, which this release does not know")]
    UnknownVersion {
        /// What was being read.
        what: &'static str,
        /// The version that it states.
        version: u32,
    },
    /// A bone is its own ancestor.
    #[error("the bones form a cycle: bone {index} is its own ancestor")]
    BoneCycle {
        /// The bone's place, from 0.
        index: usize,
    },
    /// A bone cannot be placed.
    #[error("bone {index} {cause}")]
    BadBone {
        /// The bone's place, from 0.
        index: usize,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// A key of a channel, a weight or a turn cannot be used.
    #[error("key {index} of {what} {cause}")]
    BadKey {
        /// What is keyed.
        what: &'static str,
        /// The key's place, from 0.
        index: usize,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// No bone, clip or collider has the name that was asked for.
    #[error("no {what} is named {name:?}")]
    UnknownName {
        /// What was looked for.
        what: &'static str,
        /// The name.
        name: Name,
    },
    /// A clip was made for another skeleton than the one that is to play it.
    #[error("the clip is for another skeleton; `Clip::for_skeleton` matches bones by name")]
    WrongSkeleton,
    /// The id is of a body that was removed, or never existed.
    #[error("the body is not in this world; it may have been removed")]
    StaleBody,
    /// A collider on a bone was asked to move by itself.
    #[error("the collider is on a body, and moves only with that")]
    OnABody,
    /// A clip's windows would open for no weapon or blocker.
    #[error(
        "the clip has a window for {weapon:?}, which the body does not carry; `Layer::windows(false)` plays it anyway"
    )]
    Unarmed {
        /// The name that a window has.
        weapon: Name,
    },
    /// A slot holds no layer of the kind that the call changes.
    #[error("slot {slot} plays no {what}")]
    NoSuchLayer {
        /// The slot.
        slot: u32,
        /// The kind of layer that was needed.
        what: &'static str,
    },
    /// The call must wait until [`World::next_event`](crate::World::next_event) has finished its step.
    #[error("a step to {end} s is under way; take its events until there are none left")]
    StepUnderWay {
        /// Where the step ends.
        end: f64,
    },
    /// The world does not stand at a hit, a block or a clash.
    #[error("only the contact that `next_event` has just given can be rejected")]
    NothingToReject,
    /// The id is of a swing that is over, or never existed.
    #[error("the swing is over")]
    SwingOver,
    /// A change in place would give a collider another role, or one on a body a side of its own.
    #[error("a collider cannot change its {what} in place")]
    Unchangeable {
        /// What differs.
        what: &'static str,
    },
    /// A world was saved without other [assets](crate::SharedAssets) than it is loaded with.
    #[error("the world was saved without shared assets that differ from those given")]
    WrongAssets,
    /// A compound was given a mesh or another compound.
    #[error("shape {index} of the compound is not a sphere, a capsule, a box or a hull")]
    NotConvex {
        /// The shape's place, from 0.
        index: usize,
    },
}

/// A name of at most 39 bytes, so that errors and events stay `Copy`. In an [`Error`], a longer one is cut.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "String", into = "String"))]
pub struct Name {
    bytes: [u8; Self::MAX_BYTES],
    length: u8,
}

impl Name {
    /// The longest name, in bytes of UTF-8.
    pub const MAX_BYTES: usize = 39;

    pub(crate) fn new(name: &str) -> Self {
        let mut bytes = [0; Self::MAX_BYTES];
        let length = name.floor_char_boundary(bytes.len());
        bytes[..length].copy_from_slice(&name.as_bytes()[..length]);
        Self { bytes, length: length as u8 }
    }

    /// The name, or its beginning.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length.into()]).unwrap_or_default()
    }
}

impl From<String> for Name {
    fn from(name: String) -> Self {
        Self::new(&name)
    }
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        name.as_str().into()
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

fn limits(min: f64, max: f64) -> String {
    match max {
        _ if min == max => short(min),
        f64::MAX => format!("at least {}", short(min)),
        _ => format!("from {} to {}", short(min), short(max)),
    }
}

/// With an exponent if it is huge or tiny, where plain digits could fill a screen.
fn short(number: f64) -> String {
    let is_plain = number == 0.0 || (1e-9..1e16).contains(&number.abs());
    if is_plain { number.to_string() } else { format!("{number:e}") }
}

pub(crate) fn unknown(what: &'static str, name: &str) -> Error {
    Error::UnknownName { what, name: Name::new(name) }
}

/// Refuses a count outside `min..=max`.
pub(crate) fn count(what: &'static str, count: usize, min: usize, max: usize) -> Result<(), Error> {
    within(what, count as f64, min as f64, max as f64).map(drop)
}

/// Passes `value` on if it is finite and within `min..=max`.
#[inline]
pub(crate) fn within(what: &'static str, value: f64, min: f64, max: f64) -> Result<f64, Error> {
    if (min..=max).contains(&value) {
        Ok(value)
    } else if value.is_finite() {
        Err(Error::OutOfRange { what, value, min, max })
    } else {
        Err(Error::NotFinite { what })
    }
}
