//! The body and what it holds, as flat-shaded tubes. Lengths in the tables are centimetres.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec2, Vec3};

use crate::rig::{ARM_L, ARM_R, CHEST, HEAD, HIPS, LEG_L, LEG_R, SPINE, metres, place};

/// A name, a linear colour, and how metallic it is.
pub type Material = (&'static str, [f64; 3], f64);

const CLOTH: Material = ("Cloth", [0.04, 0.14, 0.45], 0.0);
const WOOL: Material = ("Wool", [0.05, 0.055, 0.07], 0.0);
const SKIN: Material = ("Skin", [0.75, 0.45, 0.3], 0.0);
const LEATHER: Material = ("Leather", [0.18, 0.08, 0.03], 0.0);
const STEEL: Material = ("Steel", [0.55, 0.58, 0.62], 0.3);
const BRASS: Material = ("Brass", [0.8, 0.52, 0.1], 0.3);

pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// The two bones that move it in equal parts, which may be the same.
    pub bones: [usize; 2],
}

pub struct Primitive {
    pub material: Material,
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u16>,
}

#[derive(Default)]
pub struct Mesh {
    pub primitives: Vec<Primitive>,
    pub skinned: bool,
}

/// A tube's section: its y, its radii along x and z, and its centre's z; then its bones.
type Ring = ([f32; 4], [usize; 2]);

impl Mesh {
    /// Adds a tube with closed ends through rising rings, moved by `at`.
    fn tube(&mut self, material: Material, sides: u8, at: Affine3A, rings: &[Ring]) {
        let corner = |&([y, wide, deep, z], bones): &Ring, side: u8| {
            let way = Vec2::from_angle(TAU * f32::from(side % sides) / f32::from(sides));
            (at.transform_point3(metres(wide * way.y, y, z + deep * way.x)), bones)
        };
        for (low, high) in rings.iter().zip(&rings[1..]) {
            for side in 0..sides {
                let corners = [(low, side), (low, side + 1), (high, side + 1), (high, side)];
                self.face(material, corners.map(|(ring, side)| corner(ring, side)).into());
            }
        }
        self.face(material, (0..sides).rev().map(|side| corner(&rings[0], side)).collect());
        self.face(material, (0..sides).map(|side| corner(&rings[rings.len() - 1], side)).collect());
    }

    /// Adds a tube that moves with one bone.
    fn rigid(&mut self, material: Material, sides: u8, at: Affine3A, bone: usize, of: &[[f32; 4]]) {
        let rings: Vec<_> = of.iter().map(|&ring| (ring, [bone; 2])).collect();
        self.tube(material, sides, at, &rings);
    }

    /// Adds a convex polygon, unless it has shrunk to a line.
    fn face(&mut self, material: Material, mut corners: Vec<(Vec3, [usize; 2])>) {
        corners.dedup();
        if corners.first() == corners.last() {
            corners.pop();
        }
        let [(a, _), (b, _), (c, _), ..] = corners[..] else { return };
        let Some(normal) = (b - a).cross(c - a).try_normalize() else { return };
        let known = self.primitives.iter().position(|primitive| primitive.material == material);
        let index = known.unwrap_or_else(|| {
            self.primitives.push(Primitive { material, vertices: vec![], indices: vec![] });
            self.primitives.len() - 1
        });
        let Primitive { vertices, indices, .. } = &mut self.primitives[index];
        let first = vertices.len() as u16;
        indices.extend((2..corners.len() as u16).flat_map(|n| [first, first + n - 1, first + n]));
        vertices.extend(corners.iter().map(|&(position, bones)| Vertex {
            position,
            normal,
            bones,
        }));
    }
}

const HERE: Affine3A = Affine3A::IDENTITY;

fn across(x: f32) -> Affine3A {
    Affine3A::from_translation(Vec3::X * x)
}

#[rustfmt::skip]
pub fn body() -> Mesh {
    let mut mesh = Mesh { skinned: true, ..Mesh::default() };
    mesh.tube(CLOTH, 8, HERE, &[
        ([89., 20., 13., 0.], [HIPS; 2]), ([103., 15., 11., 0.], [HIPS, SPINE]),
        ([118., 17., 12.5, 0.5], [SPINE, CHEST]), ([134., 21., 14.5, 1.], [CHEST; 2]),
        ([145., 20., 10., 0.], [CHEST; 2]), ([149., 7., 6., 0.], [CHEST; 2])]);
    mesh.tube(LEATHER, 8, HERE, &[
        ([99., 17., 12.6, 0.], [HIPS, SPINE]), ([105., 16., 12., 0.], [HIPS, SPINE])]);
    mesh.rigid(BRASS, 4, HERE, CHEST, &[[121., 0., 0., 14.], [131., 6., 2., 15.], [140., 0., 0., 14.]]);
    mesh.tube(SKIN, 8, HERE, &[
        ([147., 5.5, 5.5, 0.], [CHEST; 2]), ([151., 5.5, 6., 1.], [HEAD; 2]),
        ([154., 8., 9.5, 1.5], [HEAD; 2]), ([166., 9.5, 10.5, 1.], [HEAD; 2])]);
    // The helmet and its nose guard.
    mesh.rigid(STEEL, 8, HERE, HEAD, &[
        [164., 13., 14., 1.], [166., 10.5, 11.5, 1.], [172., 8., 9., 1.], [176., 0., 0., 1.]]);
    mesh.rigid(STEEL, 4, HERE, HEAD, &[[157., 1., 1., 12.], [164., 1.6, 1.2, 12.]]);
    for (arm, leg, side) in [(ARM_L, LEG_L, 1.0), (ARM_R, LEG_R, -1.0)] {
        mesh.rigid(WOOL, 4, across(0.04 * side), HEAD, &[[160., 1.3, 1., 9.6], [162., 1.3, 1., 9.8]]);
        let at = across(place(arm).x);
        mesh.rigid(STEEL, 6, at, arm, &[[133., 8.5, 8.5, 0.], [143., 8.5, 8.5, 0.], [148., 4., 4., 0.]]);
        mesh.tube(WOOL, 6, at, &[
            ([105., 4.8, 4.8, 0.], [arm + 1; 2]), ([113., 5., 5.5, 0.], [arm, arm + 1]),
            ([121., 5.6, 5.8, 0.], [arm; 2]), ([137., 6.2, 6.2, 0.], [arm; 2])]);
        mesh.rigid(LEATHER, 6, at, arm + 1, &[[86., 3.6, 3.6, 0.], [106., 6., 6., 0.]]);
        mesh.rigid(SKIN, 6, at, arm + 2, &[[76.5, 3.5, 4.5, 0.], [82., 4.8, 5.5, 0.], [89., 2.8, 3., 0.]]);
        let at = across(place(leg).x);
        mesh.tube(WOOL, 6, at, &[
            ([40., 6., 6., 0.], [leg + 1; 2]), ([50., 6.6, 7.2, 0.], [leg, leg + 1]),
            ([60., 7.6, 8., 0.], [leg; 2]), ([78., 8.4, 8.8, 0.], [leg; 2])]);
        mesh.tube(CLOTH, 6, at, &[([74., 11.5, 11., 0.], [leg; 2]), ([96., 9., 9., 0.], [leg, HIPS])]);
        mesh.tube(LEATHER, 6, at, &[
            ([0., 6.2, 13., 5.], [leg + 2; 2]), ([4.5, 6.2, 12.5, 5.], [leg + 2; 2]),
            ([11., 5., 5.8, 0.], [leg + 1, leg + 2]), ([41., 7.4, 7.6, 0.], [leg + 1; 2])]);
    }
    mesh
}

/// Its blade is along +Y, with edges at ±Z.
#[rustfmt::skip]
pub fn sword() -> Mesh {
    let mut mesh = Mesh::default();
    mesh.rigid(BRASS, 4, HERE, 0, &[[-13., 0., 0., 0.], [-10., 2.5, 3.2, 0.], [-7., 1., 1., 0.]]);
    mesh.rigid(LEATHER, 4, HERE, 0, &[[-8., 1.6, 1.9, 0.], [7., 1.6, 1.9, 0.]]);
    mesh.rigid(BRASS, 4, HERE, 0, &[[6.5, 2., 9., 0.], [9., 2., 11., 0.]]);
    mesh.rigid(STEEL, 4, HERE, 0, &[[9., 0.9, 3.2, 0.], [72., 0.7, 2.5, 0.], [82., 0., 0., 0.]]);
    mesh
}

/// Its face is towards +X, over the back of the left hand.
#[rustfmt::skip]
pub fn shield() -> Mesh {
    let mut mesh = Mesh::default();
    let at = Affine3A::from_rotation_z(-TAU / 4.0);
    mesh.rigid(LEATHER, 12, at, 0, &[[5., 30., 30., 0.], [7.5, 30., 30., 0.]]);
    mesh.rigid(CLOTH, 12, at, 0, &[[7.5, 27., 27., 0.], [9.5, 8., 8., 0.]]);
    mesh.rigid(BRASS, 6, at, 0, &[[9., 8., 8., 0.], [12., 5., 5., 0.], [13., 0., 0., 0.]]);
    mesh
}

/// Its haft is along +Y, with the edge at +Z.
#[rustfmt::skip]
pub fn axe() -> Mesh {
    let mut mesh = Mesh::default();
    mesh.rigid(LEATHER, 6, HERE, 0, &[[-10., 2., 2.4, 0.], [-6., 1.5, 1.8, 0.], [57., 1.5, 1.9, 0.]]);
    // The head is a tube from its poll to its edge, along +Z.
    let at = Affine3A::from_translation(Vec3::Y * 0.5) * Affine3A::from_rotation_x(TAU / 4.0);
    mesh.rigid(STEEL, 6, at, 0, &[
        [-5., 2., 4., 0.], [0., 2.8, 5., 0.], [6., 1.6, 4., 0.], [15., 0.7, 11.5, 1.5], [19., 0., 9., 1.5]]);
    mesh
}
