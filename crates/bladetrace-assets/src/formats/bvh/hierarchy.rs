//! The `HIERARCHY` section.

use bladetrace::Pose;
use glam::DVec3;

use super::words::Words;
use crate::contents::{Node, Rest};
use crate::error::Error;
use crate::limits::{MAX_DEPTH, MAX_NODES, too_many};

#[derive(Default)]
pub(super) struct Skeleton {
    pub nodes: Vec<Node>,
    /// The nodes that have channels, in the order of a row's numbers.
    pub joints: Vec<Joint>,
}

pub(super) struct Joint {
    pub node: usize,
    pub is_root: bool,
    pub offset: DVec3,
    pub channels: Vec<Channel>,
}

/// What one number of a row drives, and on which axis.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Channel {
    Position(usize),
    Rotation(usize),
    Scale(usize),
}

/// A node whose closing brace is still to come.
struct Open {
    node: usize,
    offset: Option<DVec3>,
    joint: Option<usize>,
}

/// Reads up to the brace that closes the last root.
pub(super) fn read(words: &mut Words) -> Result<Skeleton, Error> {
    words.expect("HIERARCHY")?;
    let mut skeleton = Skeleton::default();
    let mut open: Vec<Open> = Vec::new();
    loop {
        let word = words.next();
        let keyword = word.map(str::to_ascii_uppercase);
        let parent = open.last().map(|parent| parent.node);
        let in_joint = parent.is_some_and(|node| skeleton.nodes[node].is_joint);
        match (keyword.as_deref(), open.last_mut()) {
            (Some("ROOT"), None) => open.push(skeleton.open(words, None, true)?),
            (Some("JOINT"), _) if in_joint => open.push(skeleton.open(words, parent, true)?),
            (Some("END"), _) if in_joint => open.push(skeleton.open(words, parent, false)?),
            (Some("OFFSET"), Some(Open { offset: offset @ None, .. })) => {
                *offset = Some(DVec3::new(words.number()?, words.number()?, words.number()?));
            }
            (Some("CHANNELS"), Some(Open { node, joint: joint @ None, .. })) => {
                *joint = Some(skeleton.joints.len());
                let channels = channels(words)?;
                let is_root = skeleton.nodes[*node].parent.is_none();
                skeleton.joints.push(Joint { node: *node, is_root, offset: DVec3::ZERO, channels });
            }
            (Some("}"), Some(&mut Open { node, offset, joint })) => {
                let offset = offset.ok_or_else(|| words.unexpected("OFFSET", word))?;
                skeleton.nodes[node].rest = Rest::Pose(Pose::at(offset));
                if let Some(joint) = joint {
                    skeleton.joints[joint].offset = offset;
                }
                open.pop();
                let is_last = |next: &str| next.eq_ignore_ascii_case("MOTION");
                if open.is_empty() && words.clone().next().is_none_or(is_last) {
                    return Ok(skeleton);
                }
            }
            (_, None) if skeleton.nodes.is_empty() => return Err(words.unexpected("ROOT", word)),
            (_, None) => return Err(words.unexpected("ROOT or MOTION", word)),
            (_, Some(_)) => {
                let expected = "one OFFSET, one CHANNELS, JOINT, End Site or }";
                return Err(words.unexpected(expected, word));
            }
        }
        if open.len() > MAX_DEPTH {
            return Err(words.locate(too_many("levels of nodes", MAX_DEPTH)));
        }
    }
}

impl Skeleton {
    /// Reads a node's name and its opening brace.
    fn open(
        &mut self,
        words: &mut Words,
        parent: Option<usize>,
        is_joint: bool,
    ) -> Result<Open, Error> {
        const MAX_NAME_BYTES: usize = 1_000;
        let node = self.nodes.len();
        if node == MAX_NODES {
            return Err(words.locate(too_many("nodes", MAX_NODES)));
        }
        let written = words.name();
        if written.len() > MAX_NAME_BYTES {
            return Err(words.locate(too_many("bytes in a name", MAX_NAME_BYTES)));
        }
        let name = match parent {
            Some(parent) if !is_joint => format!("{}_end", self.nodes[parent].name),
            _ => written.to_owned(),
        };
        words.expect("{")?;
        let rest = Rest::Pose(Pose::IDENTITY);
        self.nodes.push(Node { is_joint, ..Node::new(name, parent, rest) });
        Ok(Open { node, offset: None, joint: None })
    }
}

fn channels(words: &mut Words) -> Result<Vec<Channel>, Error> {
    let mut channels = Vec::new();
    for _ in 0..words.count("the number of channels")? {
        let word = words.next();
        let unknown = || words.unexpected("a channel such as Xposition or Zrotation", word);
        let channel = word.and_then(channel).ok_or_else(unknown)?;
        // An axis may turn twice, as in Z X Z.
        let allowed = if matches!(channel, Channel::Rotation(_)) { 2 } else { 1 };
        if channels.iter().filter(|&&listed| listed == channel).count() == allowed {
            return Err(words.unexpected("a channel that is not yet listed", word));
        }
        channels.push(channel);
    }
    Ok(channels)
}

fn channel(word: &str) -> Option<Channel> {
    let word = word.to_ascii_lowercase();
    let (axis, property) = word.split_at_checked(1)?;
    let axis = "xyz".find(axis)?;
    match property {
        "position" => Some(Channel::Position(axis)),
        "rotation" => Some(Channel::Rotation(axis)),
        "scale" => Some(Channel::Scale(axis)),
        _ => None,
    }
}
