//! A club that is one with the skin: flesh that reaches far beyond where the other hand's ends.

use bladetrace::Vec3;
use glam::DVec3;

use super::{Kind, Rig};
use crate::SkinnedMesh;

/// It reaches this many times as far from its wrist as the other hand does...
const TIMES: f64 = 1.7;
/// ...and farther by this share of the character's size.
const EXCESS: f64 = 0.15;

/// The triangles of a skin that are taken for flesh.
pub(super) struct Flesh<'a> {
    pub skin: &'a SkinnedMesh,
    /// The skin's vertices at rest.
    pub points: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Flesh<'_> {
    /// How far a triangle gets from a hand's joint, if that hand moves all of it.
    fn reach(&self, rig: &Rig, is_in: &[bool], hand: usize, triangle: [u32; 3]) -> Option<f64> {
        let out = |at: u32| DVec3::from(self.points[at as usize]).distance(rig.joint(hand));
        let is_moved = triangle.iter().all(|&at| is_in[self.skin.vertices()[at as usize].joint]);
        is_moved.then(|| triangle.map(out).into_iter().fold(0.0, f64::max))
    }
}

/// Takes the overhang out of the flesh. It gives its hand, and its triangles in each skin.
pub(super) fn cut(rig: &Rig, flesh: &mut [Flesh]) -> Option<(usize, Vec<Vec<[u32; 3]>>)> {
    let hands = rig.ends_of(Kind::Hand).take(16).map(|hand| {
        let mut is_in = vec![false; rig.rest.len()];
        rig.subtree(hand).into_iter().for_each(|node| is_in[node] = true);
        let reaches = flesh.iter().flat_map(|own| {
            own.triangles.iter().filter_map(|&triangle| own.reach(rig, &is_in, hand, triangle))
        });
        (reaches.fold(0.0, f64::max), hand, is_in)
    });
    let mut hands = Vec::from_iter(hands);
    hands.sort_by(|a, b| b.0.total_cmp(&a.0));
    let [(reach, hand, ref is_in), (usual, ..), ..] = hands[..] else { return None };
    let is_long = usual > 0.0 && reach > (TIMES * usual).max(usual + EXCESS * rig.size);
    let beyond = |own: &mut Flesh| {
        let is_beyond = |&triangle: &[u32; 3]| {
            own.reach(rig, is_in, hand, triangle).is_some_and(|out| out > 1.2 * usual)
        };
        let (beyond, rest): (Vec<_>, _) = own.triangles.iter().copied().partition(is_beyond);
        own.triangles = rest;
        beyond
    };
    is_long.then(|| (hand, flesh.iter_mut().map(beyond).collect()))
}
