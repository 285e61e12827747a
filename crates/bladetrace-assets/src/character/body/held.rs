//! Which of a character's meshes are flesh, and which are weapons, shields and other things it holds.

use std::collections::{BTreeMap, BTreeSet};

use bladetrace::Vec3;
use bladetrace_fit::{Anatomy, Surface};
use glam::DVec3;

use super::islands;
use super::overhang::{self, Flesh};
use super::rig::{self, Rig};
use crate::character::names::{self, Words};
use crate::{Model, SkinnedMesh};

/// What reaches farther from a hand than this share of the character's size is no part of the hand.
const HAND_REACH: f64 = 0.15;

/// A mesh that moves with one bone: a rigid one, or a loose piece of a skin.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Held {
    /// The name of its node; or of its bone, for a piece of a larger skin.
    pub name: String,
    /// The node that holds the mesh.
    pub node: usize,
    /// The bone.
    pub bone: usize,
    /// How many vertices it has.
    pub vertex_count: usize,
    /// Whether it is in a hand, and either named or shaped like a weapon.
    pub is_weapon: bool,
    /// Whether it is named like a shield, or is in a hand and shaped like one.
    pub is_shield: bool,
    /// Whether it was one with the flesh.
    pub(crate) is_cut_out: bool,
    /// The node that moves it: its own if that has keys, and else the bone.
    pub(crate) mover: usize,
    /// In the mover's space.
    pub(crate) surface: Surface,
}

/// Gives what is held, and hands the flesh to `anatomy`.
pub(super) fn sort_meshes(model: &Model, rig: &Rig, anatomy: &mut Anatomy) -> Vec<Held> {
    let mut has_skin = vec![false; rig.rest.len()];
    let (mut held, mut body, rest) = (Vec::new(), Vec::new(), model.rest_pose());
    for skin in model.skinned_meshes() {
        let points = skin.posed(&rest);
        let (pieces, flesh) = skinned(model, rig, skin, &points);
        let is_flesh = !flesh.is_empty() || skin.triangles().is_empty();
        if is_flesh && !is_gear(&rig.words[skin.node()])
            || pieces.is_empty() && model.skinned_meshes().len() == 1
        {
            body.push(Flesh { skin, points, triangles: flesh });
        }
        held.extend(pieces);
    }
    if let Some((hand, triangles)) = overhang::cut(rig, &mut body) {
        held.extend(cut_out(model, rig, hand, body.iter().zip(triangles)));
    }
    for Flesh { skin, points, triangles } in body {
        let joint = |vertex: usize| skin.vertices()[vertex].joint;
        triangles.as_flattened().iter().for_each(|&vertex| has_skin[joint(vertex as usize)] = true);
        anatomy.add_flesh(&Surface::new(points, triangles), joint);
    }
    let is_skinned = has_skin.contains(&true);
    for mut mesh in rigid(model, rig) {
        let words = &rig.words[mesh.node];
        // In a skinned character, a rigid mesh in a hand is never the hand.
        let is_carried = rig.is_socket(mesh.bone)
            || rig.is_in_hand(mesh.bone) && is_skinned && !words.has(names::GLOVE);
        if mesh.is_weapon || mesh.is_shield {
            mesh.follow_own_keys(model, rig);
        } else if !has_skin[mesh.bone] && !is_carried && !is_gear(words) {
            let mut placed = Surface::default();
            placed.add(&mesh.surface, rest[mesh.bone]);
            anatomy.add_flesh(&placed, |_| mesh.bone);
        }
        held.push(mesh);
    }
    held
}

/// "Sword_Knight_Body" is a body.
fn is_gear(words: &Words) -> bool {
    let lists = [names::WEAPON, names::SHIELD, names::PROP, names::CLOTH];
    lists.iter().any(|list| words.has(list)) && !words.has(names::TRUNK)
}

fn rigid(model: &Model, rig: &Rig) -> Vec<Held> {
    let mut parts = BTreeMap::<_, Surface>::new();
    for mesh in rig::rigid_meshes(model) {
        let Some(bone) = rig.lineage(mesh.node()).find(|&node| rig.is_bone[node]) else { continue };
        // Optimisers move a mesh to a child with no name.
        let named = rig.lineage(mesh.node()).find(|&node| !model.nodes()[node].name().is_empty());
        let part = parts.entry((named.unwrap_or(mesh.node()), bone)).or_default();
        part.add(&rig::surface(mesh), rig.between(mesh.node(), bone).into());
    }
    parts
        .into_iter()
        .map(|((node, bone), surface)| Held::new(model, rig, [node, node, bone], surface))
        .collect()
}

/// The things that are held within a skin, and the triangles that are left for flesh.
fn skinned(
    model: &Model,
    rig: &Rig,
    skin: &SkinnedMesh,
    points: &[Vec3],
) -> (Vec<Held>, Vec<[u32; 3]>) {
    let (mut flesh, mut loose) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for (bone, triangles) in islands::of(skin, points) {
        // An arm of one bone is long, loose and rigid too.
        let is_hand = |bone: usize| {
            rig.is_in_hand(bone)
                && (rig.words[bone].has("hand")
                    || !rig.parents[bone].is_some_and(|up| rig.is_trunk(up)))
        };
        match bone.filter(|&bone| {
            is_hand(bone) || rig.is_socket(bone) || is_gear(&rig.words[skin.node()])
        }) {
            Some(bone) => loose.entry(bone).or_default().push(triangles),
            None => flesh.extend(triangles),
        }
    }
    let is_whole = flesh.is_empty() && loose.len() == 1;
    let bends_with: BTreeSet<_> =
        flesh.as_flattened().iter().map(|&at| skin.vertices()[at as usize].joint).collect();
    let mut held = Vec::new();
    for (bone, mut islands) in loose {
        let is_near = |&at: &u32| {
            DVec3::from(points[at as usize]).distance(rig.joint(bone)) < HAND_REACH * rig.size
        };
        let is_carried = is_gear(&rig.words[bone]) && !rig.words[bone].has(names::GLOVE);
        let is_apart = rig.is_socket(bone)
            || is_carried
            || is_whole && !rig.words[skin.node()].has(names::GLOVE);
        if !is_apart && !bends_with.contains(&bone) {
            // The hand itself is one of the pieces.
            flesh.extend(
                islands
                    .extract_if(.., |island| island.as_flattened().iter().all(is_near))
                    .flatten(),
            );
        }
        let triangles = islands.concat();
        let surface = surface_of(&triangles, |at| skin.vertices()[at].position);
        let piece = Held::new(
            model,
            rig,
            [if is_whole { skin.node() } else { bone }, skin.node(), bone],
            surface,
        );
        match !triangles.is_empty() && (is_apart || piece.is_weapon || piece.is_shield) {
            true => held.push(piece),
            false => flesh.extend(triangles),
        }
    }
    (held, flesh)
}

/// Some of a skin's triangles, with only their own vertices.
fn surface_of(triangles: &[[u32; 3]], point: impl Fn(usize) -> Vec3) -> Surface {
    let used = Vec::from_iter(BTreeSet::from_iter(triangles.as_flattened().iter().copied()));
    let renumbered = |at: u32| used.partition_point(|&own| own < at) as u32;
    Surface::new(
        used.iter().map(|&at| point(at as usize)),
        triangles.iter().map(|corners| corners.map(renumbered)),
    )
}

/// What overhangs a hand, as one thing that it holds.
fn cut_out<'a>(
    model: &Model,
    rig: &Rig,
    hand: usize,
    pieces: impl Iterator<Item = (&'a Flesh<'a>, Vec<[u32; 3]>)>,
) -> Option<Held> {
    let (mut surface, mut node) = (Surface::default(), None);
    for (flesh, triangles) in pieces.filter(|own| !own.1.is_empty()) {
        surface
            .add(&surface_of(&triangles, |at| flesh.points[at]), rig.rest[hand].inverse().into());
        node = Some(flesh.skin.node());
    }
    let held = Held::new(model, rig, [hand, node?, hand], surface);
    Some(Held { is_weapon: !held.is_shield, is_cut_out: true, ..held })
}

/// Whether the hand is behind the middle of something, as it is not of an axe.
fn is_centred(surface: &Surface, width: f64) -> bool {
    let [low, high] =
        [DVec3::min, DVec3::max].map(|pick| surface.vertices().map(DVec3::from).reduce(pick));
    low.zip(high).is_some_and(|(low, high)| low.midpoint(high).length() < 0.3 * width)
}

impl Held {
    /// `named` is the node whose name tells what it is. The surface is in the bone's space.
    fn new(model: &Model, rig: &Rig, [named, node, bone]: [usize; 3], surface: Surface) -> Self {
        let (words, size) = (&rig.words[named], rig.size / rig.stretch(bone));
        let is_long = surface.blade().is_some_and(|blade| {
            let reach = blade.b().length() + blade.radius();
            // An axe or a scythe is broad, but far longer than a hand.
            reach > 0.3 * size || reach > (4.0 * blade.radius()).max(HAND_REACH * size)
        });
        let mut sides = rig::sides(surface.vertices().map(Into::into)).to_array();
        sides.sort_by(f64::total_cmp);
        let is_broad = sides[1] > (0.2 * size).max(0.55 * sides[2])
            && sides[0] < 0.45 * sides[1]
            && is_centred(&surface, sides[1]);
        let is_held = rig.is_in_hand(bone) || rig.is_socket(bone);
        let is_other = is_gear(words) && !words.has(names::WEAPON)
            || words.has(names::PROP)
            || named != bone && words.has(names::GLOVE) && !words.has(names::WEAPON);
        // A rigid arm that ends a chain is long too.
        let is_own_bone = named == bone && named == node && !rig.is_socket(bone);
        let is_named = words.has(names::WEAPON) && surface.blade().is_some();
        let is_weapon = is_held && !is_other && (is_named || is_long && !is_broad && !is_own_bone);
        let is_stowed = !is_held && rig.is_trunk(bone);
        let is_shield = words.has(names::SHIELD) && !is_stowed
            || is_held && is_broad && !is_other && !is_weapon;
        let mut name = model.node_label(named).unwrap_or_default();
        if named != node && !rig.is_socket(bone) {
            name += if is_shield { " shield" } else { " weapon" };
        }
        let vertex_count = surface.vertices().len();
        Self {
            name,
            node,
            bone,
            vertex_count,
            is_weapon: is_weapon && !is_shield,
            is_shield,
            is_cut_out: false,
            mover: bone,
            surface,
        }
    }

    /// If some clip moves the mesh's own node against its bone, that node carries it.
    pub(crate) fn follow_own_keys(&mut self, model: &Model, rig: &Rig) {
        if self.node == self.mover || !rig.is_within(self.node, self.bone) {
            return;
        }
        let at_rest = rig.between(self.node, self.bone);
        let probes = DVec3::AXES.map(|axis| axis * (rig.size / rig.stretch(self.node)));
        let moves = |clip: &crate::Clip| {
            let [Ok(own), Ok(bone)] =
                [self.node, self.bone].map(|node| model.node_motion(clip, node))
            else {
                return false;
            };
            let keys = own.key_times();
            keys.iter().step_by(1 + keys.len() / 64).chain(&[0.0, clip.duration()]).any(|&time| {
                let (own, bone) = (own.sample(time), bone.sample(time));
                let strays = |p: &DVec3| {
                    (own.transform_point(*p) - bone.transform_point(at_rest.transform_point3(*p)))
                        .length()
                };
                probes.iter().any(|probe| strays(probe) > 1e-3 * rig.size)
            })
        };
        if at_rest.inverse().is_finite() && model.clips().iter().any(moves) {
            let mut surface = Surface::default();
            surface.add(&self.surface, at_rest.inverse().into());
            (self.mover, self.surface) = (self.node, surface);
        }
    }
}
