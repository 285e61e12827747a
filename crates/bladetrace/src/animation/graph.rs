//! A layer's place in a blend graph.

use crate::error::{Error, count, within};

/// A node of a blend graph, above the clips. See [`Layer::in_graph`](crate::Layer::in_graph).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GraphNode {
    pub(crate) id: u32,
    pub(crate) weight: f64,
    pub(crate) is_sum: bool,
    pub(crate) is_filled: bool,
}

impl GraphNode {
    pub(crate) const MAX_WEIGHT: f64 = 1e6;
    const MAX_DEPTH: usize = 64;

    /// A node that mixes its children by their shares of their total weight. `id` tells it from its
    /// siblings, and `weight` is its own among them.
    pub fn blend(id: u32, weight: f64) -> Self {
        Self { id, weight, is_sum: false, is_filled: false }
    }

    /// As [`Self::blend`], but what the weights lack of 1 is filled with the rest pose, as in three.js.
    pub fn filled(id: u32, weight: f64) -> Self {
        Self { is_filled: true, ..Self::blend(id, weight) }
    }

    /// As [`Self::blend`], but it adds up its children, each by its weight or by 1 if that is less.
    pub fn sum(id: u32, weight: f64) -> Self {
        Self { id, weight, is_sum: true, is_filled: false }
    }

    pub(super) fn check(branch: &[Self]) -> Result<(), Error> {
        count("the number of nodes above a clip", branch.len(), 1, Self::MAX_DEPTH)?;
        let check = |node: &Self| within("a node's weight", node.weight, 0.0, Self::MAX_WEIGHT);
        branch.iter().try_for_each(|node| check(node).map(drop))
    }

    /// Names the term that a slot is in, of the lowest sum above it.
    pub(super) fn term(branch: &[Self], slot: u32) -> Option<u64> {
        let sum = branch.iter().rposition(|node| node.is_sum)?;
        Some(branch.get(sum + 1).map_or(slot.into(), |node| 1 << 32 | u64::from(node.id)))
    }
}
