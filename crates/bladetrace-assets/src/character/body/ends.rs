//! A rig's hands, feet, head and tail, by their names or else by their places; and where it faces.

use glam::DVec3;

use super::rig::{Rig, nearest_axis};
use crate::Model;
use crate::character::names::{self, Side};

/// A twig is a bone whose chains of bones are shorter than this share of the size, as a hand's are.
const TWIG: f64 = 0.14;
/// A limb's end is at least this share of the size to one side.
const OFF_CENTRE: f64 = 0.025;
/// A foot comes within this share of the size of the ground.
const GROUNDED: f64 = 0.08;
/// Larger rigs are known by their names alone.
const MOST_TWIGS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Hand,
    Foot,
    Head,
    Tail,
    /// The end of a chain in a rig that has none of the others.
    Other,
}

/// A part that can strike: a bone with all below it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct End {
    pub kind: Kind,
    pub node: usize,
    pub side: Option<Side>,
}

/// The last few bones of a chain.
#[derive(Clone, Copy)]
struct Twig {
    node: usize,
    middle: DVec3,
    /// The length of the chain down to its tip, from the last fork.
    chain: f64,
    /// The height of its lowest joint or vertex.
    lowest: f64,
}

/// Fills in the rig's ends and its directions.
pub(super) fn find(model: &Model, rig: &mut Rig) {
    let named = [
        (Kind::Hand, called(rig, &names::HANDS)),
        (Kind::Foot, called(rig, &names::FEET)),
        (Kind::Head, called(rig, &["head skull"])),
        (Kind::Tail, called(rig, &["tail"])),
    ];
    if let (None, Some(&foot), Some(&head)) = (model.up(), named[1].1.first(), named[2].1.first()) {
        rig.up = nearest_axis(rig.joint(head) - rig.joint(foot));
    }
    let twigs = twigs(model, rig);
    let (across, centre) = symmetry(rig, &twigs, named[2].1.first().zip(named[3].1.first()));
    let aside =
        |point: DVec3| Some(point.dot(across) - centre).filter(|x| x.abs() > OFF_CENTRE * rig.size);
    // A rig that names two kinds is taken at its word about the others.
    let mut found: Vec<_> =
        named.iter().flat_map(|(kind, nodes)| nodes.iter().map(|&n| (*kind, n))).collect();
    let is_named = named.iter().filter(|(_, nodes)| !nodes.is_empty()).count() >= 2;
    for (kind, node) in by_place(rig, &twigs, aside) {
        let is_known =
            found.iter().any(|end| rig.is_within(node, end.1) || rig.is_within(end.1, node));
        let is_lacking = named.iter().any(|(known, nodes)| *known == kind && nodes.is_empty());
        if is_lacking && !is_known && (!is_named || kind == Kind::Head) {
            found.push((kind, node));
        }
    }
    // A mouth may be on the body, where a creature is all head.
    let is_apart =
        |&node: &usize| !found.iter().any(|end| end.0 == Kind::Head && rig.is_within(node, end.1));
    let mouths: Vec<_> = called(rig, &[names::MOUTH]).into_iter().filter(is_apart).collect();
    found.extend(mouths.into_iter().map(|node| (Kind::Head, node)));
    if found.is_empty() {
        found.extend(twigs.iter().map(|twig| (Kind::Other, fork(rig, twig.node))));
    }
    let forward = facing(model, rig, &found, across.cross(rig.up));
    let left = rig.up.cross(forward).dot(across);
    let end = |(kind, node)| {
        let side =
            aside(rig.joint(node)).map(|x| if x * left > 0.0 { Side::Left } else { Side::Right });
        let node = if kind == Kind::Tail { outer_half(rig, node) } else { node };
        End { kind, node, side: side.filter(|_| matches!(kind, Kind::Hand | Kind::Foot)) }
    };
    (rig.ends, rig.forward) = (found.into_iter().take(MOST_TWIGS).map(end).collect(), forward);
}

/// The bones that have the best of these names: the first of each chain, or the last of an arm or a leg.
fn called(rig: &Rig, ranks: &[&str]) -> Vec<usize> {
    let called = |(rank, list): (usize, &&str)| -> Vec<usize> {
        let fits = |node: usize| {
            let words = &rig.words[node];
            let is_other = words.has(names::CONTROL)
                || words.has(names::TIP)
                || words.has(names::HAIR)
                || rig.is_finger(node);
            rig.is_bone[node] && words.has(list) && !is_other
        };
        let is_chosen = |node: usize| match rank {
            0 => !rig.lineage(node).skip(1).any(fits),
            _ => !rig.children[node].iter().any(|&child| fits(child)),
        };
        (0..rig.rest.len()).filter(|&node| fits(node) && is_chosen(node)).collect()
    };
    ranks.iter().enumerate().map(called).find(|found| !found.is_empty()).unwrap_or_default()
}

fn twigs(model: &Model, rig: &Rig) -> Vec<Twig> {
    let mut lowest: Vec<_> = rig.rest.iter().map(|rest| rest.translation.dot(rig.up)).collect();
    // With a skin, only the bones that move some of it are the body.
    let mut is_body: Vec<_> = rig.words.iter().map(|words| !words.has(names::CONTROL)).collect();
    if !model.skinned_meshes().is_empty() {
        is_body.fill(false);
        model.rigid_meshes().iter().for_each(|mesh| is_body[mesh.node()] = true);
    }
    for vertex in model.skinned_meshes().iter().flat_map(|skin| skin.vertices()) {
        let height = rig.rest[vertex.joint].transform_point3(vertex.position.into()).dot(rig.up);
        (is_body[vertex.joint], lowest[vertex.joint]) = (true, height.min(lowest[vertex.joint]));
    }
    let (mut reach, mut branches) = (vec![0.0_f64; lowest.len()], vec![0; lowest.len()]);
    for &node in rig.order.iter().rev() {
        let Some(parent) = rig.parents[node].filter(|_| is_body[node]) else { continue };
        is_body[parent] = true;
        if rig.is_bone[node] {
            reach[parent] =
                reach[parent].max(reach[node] + rig.joint(node).distance(rig.joint(parent)));
            lowest[parent] = lowest[parent].min(lowest[node]);
            branches[parent] += 1;
        }
    }
    let is_short =
        |node: usize| is_body[node] && rig.is_bone[node] && reach[node] < TWIG * rig.size;
    let twig = |node: usize| {
        let bones: Vec<_> = rig.subtree(node).into_iter().filter(|&bone| is_short(bone)).collect();
        let above = rig.lineage(node).skip(1).take_while(|&above| rig.is_bone[above]);
        let start = above.fold((node, false), |(last, is_past), above| match is_past {
            true => (last, true),
            false => (above, branches[above] > 1),
        });
        Twig {
            node,
            middle: bones.iter().map(|&bone| rig.joint(bone)).sum::<DVec3>() / bones.len() as f64,
            chain: reach[node] + rig.joint(node).distance(rig.joint(start.0)),
            lowest: lowest[node],
        }
    };
    let tops = rig
        .order
        .iter()
        .filter(|&&node| is_short(node) && !rig.parents[node].is_some_and(is_short));
    tops.take(MOST_TWIGS).map(|&node| twig(node)).collect()
}

/// From the middle of the bones that are named right to that of those named left, or nowhere.
fn leftward(rig: &Rig) -> DVec3 {
    let middle = |side: Side| {
        let is_named = |&node: &usize| rig.is_bone[node] && rig.words[node].side() == Some(side);
        let joints =
            Vec::from_iter((0..rig.rest.len()).filter(is_named).map(|node| rig.joint(node)));
        (!joints.is_empty()).then(|| joints.iter().sum::<DVec3>() / joints.len() as f64)
    };
    middle(Side::Left).zip(middle(Side::Right)).map_or(DVec3::ZERO, |(left, right)| left - right)
}

/// The level axis from side to side, and the mirror's place on it. The names of left and right decide,
/// or else the most twigs with a twin, or else the line from the head to the tail.
fn symmetry(rig: &Rig, twigs: &[Twig], head_and_tail: Option<(&usize, &usize)>) -> (DVec3, f64) {
    let named = leftward(rig);
    let length =
        head_and_tail.map_or(DVec3::ZERO, |(&head, &tail)| rig.joint(head) - rig.joint(tail));
    let mirror = |axis: DVec3| {
        // A snout and a tail's tip are in line too, but are not built alike.
        let is_twin = |a: &Twig, b: &Twig| {
            (a.middle - b.middle).dot(axis) > 2.0 * OFF_CENTRE * rig.size
                && (a.middle - b.middle).reject_from(axis).length() < 0.05 * rig.size
                && (a.chain - b.chain).abs() <= 0.1 * a.chain
        };
        let pairs = twigs.iter().flat_map(|a| {
            twigs.iter().filter(move |b| is_twin(a, b)).map(move |b| a.middle.midpoint(b.middle))
        });
        let middles: Vec<_> = pairs.map(|middle| middle.dot(axis)).collect();
        let root = rig
            .order
            .iter()
            .find(|&&node| rig.is_bone[node])
            .map(|&node| rig.joint(node).dot(axis));
        let runs =
            |line: DVec3| line.dot(axis).abs() > (0.8 * line.length()).max(OFF_CENTRE * rig.size);
        let evidence = (runs(named), middles.len(), !runs(length));
        (evidence, axis, middles.get(middles.len() / 2).copied().or(root).unwrap_or(0.0))
    };
    let level = DVec3::AXES.into_iter().rev().filter(|axis| axis.dot(rig.up).abs() < 0.5);
    level
        .map(mirror)
        .max_by_key(|found| found.0)
        .map_or((DVec3::X, 0.0), |found| (found.1, found.2))
}

/// Feet are beside the middle and on the ground. Hands end the longest other chain on each side.
/// In the middle, the head is the highest end, and a tail is a long chain besides.
fn by_place(rig: &Rig, twigs: &[Twig], aside: impl Fn(DVec3) -> Option<f64>) -> Vec<(Kind, usize)> {
    let ground = twigs.iter().map(|twig| twig.lowest).fold(f64::MAX, f64::min);
    let (central, limbs): (Vec<Twig>, Vec<_>) =
        twigs.iter().partition(|twig| aside(twig.middle).is_none());
    let (feet, raised): (Vec<Twig>, Vec<_>) =
        limbs.iter().partition(|t| t.lowest < ground + GROUNDED * rig.size);
    if feet.len() < 2 {
        return Vec::new();
    }
    let longest = |twigs: &mut dyn Iterator<Item = &Twig>| {
        twigs.max_by(|a, b| a.chain.total_cmp(&b.chain)).copied()
    };
    let on_side = |sign: f64| {
        longest(&mut raised.iter().filter(|t| aside(t.middle).is_some_and(|x| x * sign > 0.0)))
    };
    let head = central.iter().max_by(|a, b| a.middle.dot(rig.up).total_cmp(&b.middle.dot(rig.up)));
    let others = &mut central.iter().filter(|twig| Some(twig.node) != head.map(|head| head.node));
    let tail = longest(others).filter(|twig| twig.chain > 0.25 * rig.size).and_then(|twig| {
        let is_in_tail = |&node: &usize| rig.joint(node).distance(twig.middle) < 0.9 * twig.chain;
        rig.lineage(twig.node).take_while(is_in_tail).last()
    });
    let hands =
        [-1.0, 1.0].into_iter().filter_map(on_side).map(|twig| (Kind::Hand, fork(rig, twig.node)));
    let feet = feet.iter().map(|twig| (Kind::Foot, twig.node));
    let head = head.map(|twig| (Kind::Head, fork(rig, twig.node)));
    hands.chain(feet).chain(head).chain(tail.map(|node| (Kind::Tail, node))).collect()
}

/// The first bone of a twig that forks, as a hand does into fingers, or else its last but one.
fn fork(rig: &Rig, mut node: usize) -> usize {
    let bones = |node: usize| {
        Vec::from_iter(rig.children[node].iter().copied().filter(|&at| rig.is_bone[at]))
    };
    while let [only] = bones(node)[..]
        && !bones(only).is_empty()
    {
        node = only;
    }
    node
}

/// The bone from which on a tail strikes.
fn outer_half(rig: &Rig, start: usize) -> usize {
    let out = |node: usize| rig.joint(node).distance(rig.joint(start));
    let bones = rig.subtree(start).into_iter().filter(|&node| rig.is_bone[node]);
    let tip = bones.max_by(|&a, &b| out(a).total_cmp(&out(b))).unwrap_or(start);
    rig.lineage(tip).find(|&node| out(node) <= 0.45 * out(tip)).unwrap_or(start)
}

/// Toes and a snout point forwards, and a tail backwards; but a rig may rest in any pose. So they must
/// agree with the bones that are named left and right, if there are any, or else it is glTF's +Z.
fn facing(model: &Model, rig: &Rig, ends: &[(Kind, usize)], axis: DVec3) -> DVec3 {
    let mut bulk: Vec<_> = rig.rest.iter().map(|rest| (rest.translation, 1.0)).collect();
    for vertex in model.skinned_meshes().iter().flat_map(|skin| skin.vertices()) {
        let (sum, count) = &mut bulk[vertex.joint];
        (*sum, *count) =
            (*sum + rig.rest[vertex.joint].transform_point3(vertex.position.into()), *count + 1.0);
    }
    let lean = |&(kind, node): &(Kind, usize)| {
        let parts = if kind == Kind::Head { rig.head(node, ends) } else { rig.subtree(node) };
        let parts = parts.into_iter().map(|node| bulk[node]);
        let (sum, count) =
            parts.fold((DVec3::ZERO, 0.0), |all, own| (all.0 + own.0, all.1 + own.1));
        let lean = (sum / count - rig.joint(node)).dot(axis);
        match kind {
            Kind::Foot | Kind::Head => lean,
            Kind::Tail => -lean,
            Kind::Hand | Kind::Other => 0.0,
        }
    };
    let lean: f64 = ends.iter().map(lean).sum();
    let usual = DVec3::new(0.5, -0.75, 1.0).dot(axis);
    let named = leftward(rig).dot(rig.up.cross(axis));
    let vote = |length: f64| if length.abs() > 0.02 * rig.size { length.signum() } else { 0.0 };
    let is_trusted = vote(lean) != 0.0 && vote(named) != -vote(lean);
    axis * if is_trusted { vote(lean) } else { usual.signum() }
}
