//! The brute-force reference and the cases that Bladetrace is checked on.

pub mod contract;
pub mod random;
pub mod reference;
