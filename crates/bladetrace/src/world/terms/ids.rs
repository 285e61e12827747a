//! Handles for what is in a world.

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub struct $name(u64);

        impl $name {
            /// The id as a number, which is never 0.
            #[inline]
            pub fn to_bits(self) -> u64 {
                self.0
            }

            /// The id that [`Self::to_bits`] gave this number. Any other number makes a stale id.
            #[inline]
            pub fn from_bits(bits: u64) -> Self {
                Self(bits)
            }
        }
    };
}

id! {
    /// Names a collider in its world. It is never reused, and ids sort in the order of adding.
    ColliderId
}

id! {
    /// Names a body in its world. It is never reused, and ids sort in the order of spawning.
    BodyId
}

id! {
    /// Names one swing in its world. It is never reused.
    SwingId
}

/// A collider's or a body's id is a serial number above the number of its slot.
const SLOT_BITS: u32 = 26;
const SLOT_MASK: u64 = (1 << SLOT_BITS) - 1;

impl ColliderId {
    /// Serial numbers begin at 1, so no collider has this id.
    pub(crate) const NONE: Self = Self(0);

    pub(crate) fn new(serial: u64, slot: usize) -> Self {
        Self(serial << SLOT_BITS | slot as u64)
    }

    pub(crate) fn serial(self) -> u64 {
        self.0 >> SLOT_BITS
    }

    /// A small number that no other living collider has, for indexing tables of your own.
    #[inline]
    pub fn index(self) -> usize {
        (self.0 & SLOT_MASK) as usize
    }
}

impl BodyId {
    pub(crate) fn new(serial: u64, slot: usize) -> Self {
        Self(serial << SLOT_BITS | slot as u64)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        (self.0 & SLOT_MASK) as usize
    }
}
