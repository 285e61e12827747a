//! From a file's nodes to a skeleton, with faults told in the file's own terms.

use bladetrace::{Bone, Channel, Skeleton};

use crate::contents::{Node, Rest, Take};
use crate::error::{Error, ErrorKind};
use crate::limits::{MAX_SCALE, too_many};

/// A bone for each node, named by `label`.
pub(super) fn of(nodes: &[Node], label: impl Fn(usize) -> String) -> Result<Skeleton, Error> {
    if nodes.len() > Skeleton::MAX_BONES {
        return Err(too_many("nodes", Skeleton::MAX_BONES));
    }
    let bones = nodes.iter().enumerate().map(|(index, node)| {
        let bone = match node.rest {
            Rest::Pose(pose) => Bone::new(label(index), node.parent, pose),
            Rest::Matrix(matrix) => Bone::from_matrix(label(index), node.parent, matrix),
        };
        bone.scale_inheritance(node.inheritance)
    });
    Skeleton::new(bones).map_err(|error| match error {
        bladetrace::Error::BoneCycle { index } => {
            Error::invalid("the nodes form a cycle: it is its own ancestor").at(place(nodes, index))
        }
        bladetrace::Error::BadBone { index, .. } => {
            Error::invalid("its transform is not finite, or its rotation has no length")
                .at(place(nodes, index))
        }
        bladetrace::Error::OutOfRange { .. } => too_many("levels of nodes", Skeleton::MAX_DEPTH),
        other => Error::invalid(other),
    })
}

/// Refuses scales that could multiply down the hierarchy until poses overflow. The nodes must form
/// a skeleton.
pub(super) fn check_scales(nodes: &[Node], takes: &[Take]) -> Result<(), Error> {
    let at_rest = |node: &Node| match node.rest {
        Rest::Pose(pose) => {
            pose.scale.to_array().into_iter().fold(0.0, |most, x| x.abs().max(most))
        }
        Rest::Matrix(matrix) => matrix.stretch(),
    };
    let mut scales: Vec<f64> = nodes.iter().map(at_rest).collect();
    let channels = takes.iter().flat_map(|take| &take.channels);
    for (index, scale) in channels.filter_map(Channel::largest_scale) {
        scales[index] = scales[index].max(scale);
    }
    let mut is_total = vec![false; nodes.len()];
    for start in 0..nodes.len() {
        let lineage = std::iter::successors(Some(start), |&node| nodes[node].parent);
        let open: Vec<_> = lineage.take_while(|&node| !is_total[node]).collect();
        for index in open.into_iter().rev() {
            scales[index] *= nodes[index].parent.map_or(1.0, |parent| scales[parent]);
            is_total[index] = true;
            if scales[index] > MAX_SCALE {
                let cause =
                    format!("with its ancestors, its scale passes the limit of {MAX_SCALE:e}");
                return Err(Error::new(ErrorKind::TooLarge, cause).at(place(nodes, index)));
            }
        }
    }
    Ok(())
}

fn place(nodes: &[Node], index: usize) -> String {
    format!("node {index} {:?}", nodes[index].name)
}
