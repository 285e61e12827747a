//! The brute-force reference and the cases that Bladetrace is checked on.

pub mod contract;
pub mod random;
pub mod reference;

// The manual's examples are compiled and run from here.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../docs/getting-started.md")]
    struct GettingStarted;
    #[doc = include_str!("../../docs/bodies.md")]
    struct Bodies;
    #[doc = include_str!("../../docs/combat.md")]
    struct Combat;
    #[doc = include_str!("../../docs/reactions.md")]
    struct Reactions;
    #[doc = include_str!("../../docs/moves.md")]
    struct Moves;
    #[doc = include_str!("../../docs/ranged.md")]
    struct Ranged;
    #[doc = include_str!("../../docs/netcode.md")]
    struct Netcode;
    #[doc = include_str!("../../docs/tracks.md")]
    struct Tracks;
    #[doc = include_str!("../../docs/debugging.md")]
    struct Debugging;
    #[doc = include_str!("../../docs/engines.md")]
    struct Engines;
    #[doc = include_str!("../../docs/unreal.md")]
    struct Unreal;
    #[doc = include_str!("../../docs/characters.md")]
    struct Characters;
    #[doc = include_str!("../../docs/internals/proof.md")]
    struct Proof;
}
