//! A shape that moves along a line, against one that stands still.

use glam::{DAffine3, DVec3};

use super::approach::least_margin;
use super::contact::{Contact, Outcome};
use super::pair::{self, Side};
use crate::math::Vec3;
use crate::motion::Piece;
use crate::shape::Shape;
use crate::tolerance::Tolerance;

/// A contact's time is the share of the way that it has gone.
pub(crate) struct Cast<'a> {
    shape: &'a Shape,
    pub piece: Piece,
    tolerance: Tolerance,
}

impl<'a> Cast<'a> {
    pub(crate) fn new(shape: &'a Shape, from: &DAffine3, way: DVec3, tolerance: Tolerance) -> Self {
        let mut piece = Piece::still(&shape.cage().transformed(from), 0.0, 1.0);
        piece.vectors[0].velocity = way;
        Self { shape, piece, tolerance }
    }

    pub(crate) fn first_contact(&self, target: &Shape, placed: &DAffine3) -> Outcome {
        let other = Piece::still(&target.cage().transformed(placed), 0.0, 1.0);
        let sides =
            [Side { piece: &self.piece, shape: self.shape }, Side { piece: &other, shape: target }];
        pair::search(sides, self.tolerance)
    }

    /// The same for one that stands still, without the search for a way out of the whole compound.
    pub(crate) fn overlap(&self, target: &Shape, placed: &DAffine3) -> Outcome {
        let Shape::Compound(compound) = target else { return self.first_contact(target, placed) };
        let mut parts = (0..).zip(compound.shapes()).map(|(number, part)| {
            match self.first_contact(part, placed) {
                Outcome::Contact(contact) => {
                    Outcome::Contact(Contact { target_shape: number, ..contact })
                }
                other => other,
            }
        });
        parts.find(|own| *own != Outcome::Miss).unwrap_or(Outcome::Miss)
    }

    /// A contact with nothing in particular, at a share of the way.
    pub(crate) fn stopped_at(&self, share: f64) -> Contact {
        let (point, normal) = (
            self.piece.at(share).0.ball().center,
            -self.piece.vectors[0].velocity.normalize_or(DVec3::X),
        );
        Contact {
            time: share,
            point: Vec3::of(point),
            normal: Vec3::of(normal),
            closing_speed: 0.0,
            relative_velocity: Vec3::ZERO,
            along: 0.0,
            started_inside: false,
            depth: 0.0,
            triangle: None,
            weapon_shape: 0,
            target_shape: 0,
        }
    }

    /// How close it comes, within the tolerance.
    pub(crate) fn distance(&self, target: &Shape, placed: &DAffine3) -> f64 {
        let within = |margin| {
            let mut thick = Self { piece: self.piece.clone(), ..*self };
            thick.piece.thicken(margin);
            thick.first_contact(target, placed).time().map(|time| (time, None))
        };
        least_margin(within, 0.0, self.tolerance).distance
    }
}
