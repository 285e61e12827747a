//! One convex element of a shape: what the solver measures distances between.

use glam::DVec3;

use super::{Bounds, Cage, Form, Polytope, Shape};

/// A block's corners in fractions of its edges. Those of a segment and a triangle come first.
const CORNERS: [DVec3; 8] = [
    DVec3::new(0.0, 0.0, 0.0),
    DVec3::new(1.0, 0.0, 0.0),
    DVec3::new(0.0, 1.0, 0.0),
    DVec3::new(1.0, 1.0, 0.0),
    DVec3::new(0.0, 0.0, 1.0),
    DVec3::new(1.0, 0.0, 1.0),
    DVec3::new(0.0, 1.0, 1.0),
    DVec3::new(1.0, 1.0, 1.0),
];

/// A cage, or the hull inside it.
#[derive(Clone, Copy)]
pub(crate) struct Convex<'a> {
    pub cage: Cage,
    pub polytope: Option<&'a Polytope>,
}

impl Convex<'_> {
    /// In fractions of the cage's edges.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn corner(&self, corner: u8) -> DVec3 {
        match self.polytope {
            Some(polytope) => polytope.corners.get(corner),
            None => CORNERS[usize::from(corner % 8)],
        }
    }

    /// The corner at which something is greatest, given what that gains along each of the cage's edges.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn highest(&self, gains: DVec3) -> u8 {
        if let Some(polytope) = self.polytope {
            return polytope.corners.highest(gains);
        }
        let rising = gains.cmpgt(DVec3::ZERO).bitmask() as u8;
        match self.cage.form {
            Form::Segment => rising & 1,
            Form::Triangle => rising & if gains.y < gains.x { 1 } else { 2 },
            Form::Block => rising,
        }
    }

    /// The corner that lies farthest along a direction.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn support(&self, direction: DVec3) -> u8 {
        let [_, x, y, z] = self.cage.vectors;
        self.highest(DVec3::new(x.dot(direction), y.dot(direction), z.dot(direction)))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn point(&self, corner: u8) -> DVec3 {
        self.cage.point(self.corner(corner))
    }

    /// How far this core lies beyond another's along a unit direction.
    pub(crate) fn distance_along(&self, other: &Self, direction: DVec3) -> f64 {
        (self.point(self.support(-direction)) - other.point(other.support(direction)))
            .dot(direction)
    }

    pub(crate) fn moved(mut self, offset: DVec3) -> Self {
        self.cage.vectors[0] += offset;
        self
    }
}

/// A convex shape, one of a compound's shapes, or one of a mesh's triangles.
#[derive(Clone, Copy)]
pub(crate) struct Element<'a> {
    /// Its cage within the whole shape's, unless they are the same. See [`Cage::carrying`].
    pub inner: Option<Cage>,
    pub polytope: Option<&'a Polytope>,
    pub shape: u16,
    pub triangle: Option<u32>,
}

impl<'a> Element<'a> {
    /// Where it is when the whole shape's cage lies at `placed`.
    pub(crate) fn within(&self, placed: &Cage) -> Convex<'a> {
        let cage = self.inner.as_ref().map_or(*placed, |inner| placed.carrying(inner));
        Convex { cage, polytope: self.polytope }
    }
}

impl Shape {
    /// A compound's shapes, or else itself.
    #[inline]
    pub(crate) fn convex_parts(&self) -> &[Self] {
        if let Self::Compound(compound) = self {
            compound.shapes()
        } else {
            std::slice::from_ref(self)
        }
    }

    #[inline]
    pub(crate) fn polytope(&self) -> Option<&Polytope> {
        if let Self::Hull(hull) = self { Some(hull.polytope()) } else { None }
    }

    #[inline]
    pub(crate) fn is_convex(&self) -> bool {
        !matches!(self, Self::Mesh(_) | Self::Compound(_))
    }

    /// Visits the elements until `visit` says to stop, and says whether it did. Of a mesh, it visits only
    /// those that may be within the region which `near` gives, together with where the mesh's cage lies.
    #[inline]
    pub(crate) fn any_element<'a>(
        &'a self,
        near: impl FnOnce() -> (Cage, Region),
        visit: &mut dyn FnMut(Element<'a>) -> bool,
    ) -> bool {
        let whole = Element { inner: None, polytope: self.polytope(), shape: 0, triangle: None };
        match self {
            Self::Compound(compound) => compound.elements().any(visit),
            Self::Mesh(mesh) => {
                let (placed, region) = near();
                mesh.any_near(&placed, &region, |triangle, corners| {
                    visit(Element {
                        inner: Some(Cage::triangle(corners)),
                        triangle: Some(triangle),
                        ..whole
                    })
                })
            }
            _ => visit(whole),
        }
    }
}

/// What lies within a box, and within a margin of a cage.
#[derive(Clone, Copy)]
pub(crate) struct Region {
    pub bounds: Bounds,
    /// Directions across the cage, each with the least and the greatest height along it.
    pub slabs: [(DVec3, [f64; 2]); 3],
}

impl Region {
    pub(crate) fn new(bounds: Bounds, cage: &Cage, margin: f64) -> Self {
        let [base, x, y, z] = cage.vectors;
        let normals = match (cage.form, x.try_normalize()) {
            (Form::Segment, Some(along)) => {
                let (right, up) = along.any_orthonormal_pair();
                [along, right, up]
            }
            _ => [y.cross(z), z.cross(x), x.cross(y)],
        };
        let slabs = normals.map(|normal| {
            let (gains, spare) = (
                DVec3::new(normal.dot(x), normal.dot(y), normal.dot(z)),
                (margin + cage.radius) * normal.length(),
            );
            (
                normal,
                [
                    gains.min(DVec3::ZERO).element_sum() - spare,
                    gains.max(DVec3::ZERO).element_sum() + spare,
                ]
                .map(|own| normal.dot(base) + own),
            )
        });
        Self { bounds, slabs }
    }
}
