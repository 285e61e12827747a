//! Checks that every node of a file can be placed.

use super::{Clip, Node};
use crate::error::{Error, ErrorKind};
use crate::limits::{MAX_DEPTH, MAX_NODES, MAX_SCALE, too_many};

/// Orders the nodes so that each follows its parent, and refuses any that cannot be placed.
pub(super) fn parents_first(nodes: &[Node]) -> Result<Vec<usize>, Error> {
    if nodes.len() > MAX_NODES {
        return Err(too_many("nodes", MAX_NODES));
    }
    let mut order = Vec::with_capacity(nodes.len());
    let mut depths = vec![0; nodes.len()];
    let mut seen = vec![false; nodes.len()];
    let mut unplaced = Vec::new();
    for (start, node) in nodes.iter().enumerate() {
        if !node.rest.is_finite() {
            let cause = "its transform is not finite, or its rotation has no length";
            return Err(Error::invalid(cause).at(place(nodes, start)));
        }
        let mut next = Some(start);
        while let Some(index) = next.filter(|&index| depths[index] == 0) {
            if std::mem::replace(&mut seen[index], true) {
                let cause = "the nodes form a cycle: it is its own ancestor";
                return Err(Error::invalid(cause).at(place(nodes, index)));
            }
            unplaced.push(index);
            next = nodes[index].parent;
        }
        while let Some(index) = unplaced.pop() {
            depths[index] = 1 + nodes[index].parent.map_or(0, |parent| depths[parent]);
            if depths[index] > MAX_DEPTH {
                return Err(too_many("levels of nodes", MAX_DEPTH).at(place(nodes, index)));
            }
            order.push(index);
        }
    }
    Ok(order)
}

/// Refuses scales that could multiply down the hierarchy until poses overflow.
pub(super) fn check_scales(nodes: &[Node], order: &[usize], clips: &[Clip]) -> Result<(), Error> {
    let at_rest = |node: &Node| node.rest.trs().scale.abs().max_element();
    let mut scales: Vec<f64> = nodes.iter().map(at_rest).collect();
    for (index, scale) in clips.iter().flat_map(Clip::scales) {
        scales[index] = scales[index].max(scale);
    }
    for &index in order {
        scales[index] *= nodes[index].parent.map_or(1.0, |parent| scales[parent]);
        if scales[index] > MAX_SCALE {
            let cause = format!("with its ancestors, its scale passes the limit of {MAX_SCALE:e}");
            return Err(Error::new(ErrorKind::TooLarge, cause).at(place(nodes, index)));
        }
    }
    Ok(())
}

fn place(nodes: &[Node], index: usize) -> String {
    format!("node {index} {:?}", nodes[index].name)
}
