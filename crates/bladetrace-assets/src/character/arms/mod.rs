//! What a character strikes and blocks with.

mod armoury;
mod fits;
mod limb;
mod ranking;
mod sockets;
mod striker;
mod weapon_file;

use std::path::PathBuf;
use std::sync::Arc;

use bladetrace::{Affine, Capsule, Outline, Shape, StoppedBy, Vec3};
use bladetrace_fit::{Fit, Limb, Surface};

pub(super) use armoury::Armoury;
pub(super) use fits::Fits;
pub(super) use striker::Strikers;
pub(super) use weapon_file::WeaponFile;

/// Shapes on a bone that strike.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Weapon {
    /// No other weapon of the moveset has it.
    pub name: String,
    /// The bone's index among the model's nodes.
    pub node: usize,
    /// What is baked.
    pub shapes: Vec<Shape>,
    /// One capsule that stands for the shapes, from the hilt `a` to the tip `b`.
    pub blade: Capsule,
    /// The rest of a tail or a head, on other bones.
    pub parts: Vec<Limb>,
    /// How well the shapes fit the mesh, if they were fitted to one.
    pub fit: Option<Fit>,
    /// What ends its swings.
    pub stopped_by: StoppedBy,
    /// Whether it clashes with other weapons. Bare flesh does not.
    pub clashes: bool,
    /// Its [margin](bladetrace::Collider::margin).
    pub margin: f64,
    /// Its [priority](bladetrace::Collider::priority) among the parts of one weapon.
    pub priority: i32,
    /// The point whose speed is measured.
    pub(super) tip: Vec3,
    pub(super) origin: Origin,
    /// For a part of the body, its first bone.
    pub(super) limb: Option<usize>,
    /// Its mesh, with its grip at the origin, and its place on the bone.
    mesh: Option<Arc<(Surface, Affine)>>,
}

/// Where a weapon's shapes come from.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Origin {
    /// The held mesh of this name.
    Mesh(String),
    File(PathBuf),
    Limb,
    Flag,
    Sheet,
    Placeholder,
}

/// A shield, or a weapon while it parries.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blocker {
    /// No other blocker of the moveset has it.
    pub name: String,
    /// The bone's index among the model's nodes.
    pub node: usize,
    /// What is baked.
    pub shapes: Vec<Shape>,
    /// How well the shapes fit the mesh, if they were fitted to one.
    pub fit: Option<Fit>,
    /// Whether it is there only while it parries.
    pub dormant: bool,
    pub(super) mesh: Option<Arc<(Surface, Affine)>>,
}

impl Weapon {
    fn new(name: impl Into<String>, node: usize, blade: Capsule, origin: Origin) -> Self {
        let (shapes, parts, stopped_by) = (vec![blade.into()], Vec::new(), StoppedBy::default());
        let (name, tip) = (name.into(), blade.b());
        Self {
            name,
            node,
            shapes,
            blade,
            parts,
            fit: None,
            stopped_by,
            clashes: true,
            margin: 0.0,
            priority: 0,
            tip,
            origin,
            limb: None,
            mesh: None,
        }
    }

    /// It has only its blade until it is [fitted](Self::fitted), which takes longer.
    fn of_mesh(
        name: &str,
        node: usize,
        surface: &Surface,
        place: Affine,
        origin: Origin,
    ) -> Option<Self> {
        let blade = surface.blade()?;
        let [a, b] = [blade.a(), blade.b()].map(|end| place.transform_point(end));
        let mut weapon = Self::new(
            name,
            node,
            Capsule::new(a, b, blade.radius() * place.stretch()).ok()?,
            origin,
        );
        if !surface.triangles().is_empty() {
            weapon.tip = place.transform_point(blade.b() + surface.pointing()? * blade.radius());
            weapon.mesh = Some(Arc::new((surface.clone(), place)));
        }
        Some(weapon)
    }

    /// Where its shapes come from, as a phrase for people.
    pub fn origin(&self) -> &'static str {
        match &self.origin {
            Origin::Mesh(_) => "fitted to its mesh",
            Origin::File(_) => "fitted to its file",
            Origin::Limb => "a part of the body",
            Origin::Flag => "given by --blade",
            Origin::Sheet => "given by the character file",
            Origin::Placeholder => {
                "a placeholder, as the bone holds no weapon; see --weapon-file, --blade"
            }
        }
    }

    /// Whether it is a made-up blade for a hand that holds none.
    pub fn is_placeholder(&self) -> bool {
        self.origin == Origin::Placeholder
    }

    /// The point whose speed times its windows, in the bone's space.
    pub fn tip(&self) -> Vec3 {
        self.tip
    }

    /// The mesh that it was held or loaded as, and that mesh's place on the bone.
    pub fn mesh(&self) -> Option<(&Surface, Affine)> {
        self.mesh.as_deref().map(|(surface, place)| (surface, *place))
    }

    pub(super) fn fitted(self) -> Self {
        self.fitted_by(bladetrace_fit::weapon)
    }

    fn fitted_by(mut self, fitter: impl FnOnce(&Surface, Affine) -> Option<Fit>) -> Self {
        let unfitted = self.mesh().filter(|_| self.fit.is_none() && self.origin != Origin::Sheet);
        if let Some(fit) = unfitted.and_then(|(surface, place)| fitter(surface, place)) {
            (self.shapes, self.fit) = (fit.shapes.clone(), Some(fit));
        }
        self
    }

    fn with_shapes(self, shapes: &[Shape]) -> Self {
        let (blade, shapes, origin) = (capsule_for(shapes), shapes.to_vec(), Origin::Sheet);
        Self { blade, tip: blade.b(), shapes, origin, parts: Vec::new(), ..self }
    }

    pub(super) fn into_blocker(self) -> Blocker {
        let Self { name, node, shapes, fit, mesh, .. } = self.fitted_by(bladetrace_fit::shield);
        Blocker { name, node, shapes, fit, dormant: false, mesh }
    }
}

impl Blocker {
    /// As [`Weapon::mesh`].
    pub fn mesh(&self) -> Option<(&Surface, Affine)> {
        self.mesh.as_deref().map(|(surface, place)| (surface, *place))
    }
}

/// One capsule that stands for some shapes, of which there is at least one.
pub(super) fn capsule_for(shapes: &[Shape]) -> Capsule {
    let outlines: Vec<_> =
        shapes.iter().flat_map(|shape| shape.outlines(Affine::IDENTITY)).collect();
    let corners = |outline: &Outline| match *outline {
        Outline::Capsule { a, b, radius } => {
            let around = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| [axis * radius, axis * -radius]);
            around.as_flattened().iter().flat_map(|&out| [a + out, b + out]).collect()
        }
        Outline::Cuboid(corners) => corners.to_vec(),
        Outline::Triangle(corners) => corners.to_vec(),
        _ => Vec::new(),
    };
    let points: Vec<_> = outlines.iter().flat_map(corners).collect();
    let capsule = match outlines[..] {
        [Outline::Capsule { a, b, radius }] => Capsule::new(a, b, radius).ok(),
        _ => Surface::new(points.iter().copied(), []).blade(),
    };
    let place = points.first().copied().unwrap_or_default();
    capsule.or(Capsule::new(place, place, 0.0).ok()).expect("a shape's points are within range")
}
