//! A character with its fitted shapes over its meshes, as `audit` and `inspect` both show it.

mod films;

use std::collections::BTreeSet;

use bladetrace::{Affine, Shape, Vec3};
use bladetrace_assets::Error;
use bladetrace_assets::character::{Character, Moveset, Surface};
use glam::DVec3;

use super::{Ink, Mesh, Solid};

pub struct Outfit<'a> {
    character: &'a Character,
    moveset: &'a Moveset,
    /// Each has the solid of its own number.
    colliders: Vec<Fitted>,
    /// For each weapon, its colliders. The first has its tip.
    weapons: Vec<Vec<usize>>,
    blockers: Vec<usize>,
    hurtboxes: Vec<usize>,
    /// The meshes that it always has on.
    worn: Vec<usize>,
    pub solids: Vec<Solid>,
    pub meshes: Vec<Mesh>,
    tolerance: f64,
    /// How many share the page.
    films: usize,
}

struct Fitted {
    name: String,
    node: usize,
    /// Outside its windows.
    ink: Ink,
    meshes: Vec<usize>,
}

impl<'a> Outfit<'a> {
    pub fn new(
        character: &'a Character,
        moveset: &'a Moveset,
        tolerance: f64,
        films: usize,
    ) -> Result<Self, Error> {
        let (model, held) = (character.model(), character.held());
        let mut meshes = Mesh::skins(model);
        // A hand's spare weapons and props would all be in it at once.
        let hands: BTreeSet<_> = held
            .iter()
            .filter(|held| held.is_weapon || held.is_shield)
            .map(|held| held.bone)
            .collect();
        let worn = held.iter().filter(|held| !hands.contains(&held.bone));
        meshes.extend(worn.flat_map(|held| Mesh::rigid(model, held.node)));
        let (colliders, weapons, blockers, hurtboxes, solids) = Default::default();
        let worn = Vec::from_iter(0..meshes.len());
        let mut outfit = Self {
            character,
            moveset,
            colliders,
            weapons,
            blockers,
            hurtboxes,
            worn,
            solids,
            meshes,
            tolerance,
            films,
        };

        for weapon in &moveset.weapons {
            let mut meshes =
                Vec::from_iter(weapon.mesh().map(|mesh| placed(&weapon.name, weapon.node, mesh)));
            // A blade that was given in numbers is judged against whatever its bone holds.
            let placeholder = held
                .iter()
                .find(|held| meshes.is_empty() && held.is_weapon && held.bone == weapon.node);
            meshes.extend(placeholder.into_iter().flat_map(|held| Mesh::rigid(model, held.node)));
            let mut own =
                vec![outfit.add(&weapon.name, weapon.node, Ink::Idle, &weapon.shapes, meshes)];
            for part in &weapon.parts {
                let shapes: Vec<_> = part.capsules().map(Shape::from).collect();
                own.push(outfit.add(&weapon.name, part.node, Ink::Idle, &shapes, Vec::new()));
            }
            outfit.weapons.push(own);
        }
        // A part that the character file gave is a weapon of its own, which swings with the whole.
        for (part, weapon) in moveset.weapons.iter().enumerate() {
            let name = weapon.name.rsplit_once('/').map(|(whole, _)| whole);
            let whole = moveset.weapons.iter().position(|own| Some(&*own.name) == name);
            let colliders = outfit.weapons[part].clone();
            whole.into_iter().for_each(|whole| outfit.weapons[whole].extend(&colliders));
        }
        for blocker in &moveset.blockers {
            let meshes = Vec::from_iter(
                blocker.mesh().map(|mesh| placed(&blocker.name, blocker.node, mesh)),
            );
            let number =
                outfit.add(&blocker.name, blocker.node, Ink::Blocker, &blocker.shapes, meshes);
            outfit.blockers.push(number);
        }
        for hurtbox in character.hurtboxes()? {
            let number =
                outfit.add(&hurtbox.name, hurtbox.node, Ink::Hurtbox, &hurtbox.shapes, Vec::new());
            outfit.hurtboxes.push(number);
        }
        Ok(outfit)
    }

    pub fn up(&self) -> DVec3 {
        self.character.model().up().unwrap_or(Vec3::Y).into()
    }

    fn add(
        &mut self,
        name: &str,
        node: usize,
        ink: Ink,
        shapes: &[Shape],
        meshes: Vec<Mesh>,
    ) -> usize {
        let first = self.meshes.len();
        self.meshes.extend(meshes);
        self.solids.push(Solid {
            parts: shapes.iter().flat_map(|shape| Solid::new(shape).parts).collect(),
        });
        self.colliders.push(Fitted {
            name: name.to_owned(),
            node,
            ink,
            meshes: Vec::from_iter(first..self.meshes.len()),
        });
        self.colliders.len() - 1
    }
}

fn placed(name: &str, node: usize, (surface, place): (&Surface, Affine)) -> Mesh {
    let vertices =
        surface.vertices().map(|point| [(node, 1.0, place.transform_point(point).into())]);
    Mesh::new(name.to_owned(), vertices, surface.triangles().to_vec())
}
