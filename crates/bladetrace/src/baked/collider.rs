//! One collider of a baked character.

use crate::shape::Shape;
use crate::world::{Collider, Role, StoppedBy};

/// A shape on a bone.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BakedCollider {
    /// Its name, which no other collider in the file has.
    pub name: String,
    /// The bone that carries it.
    pub bone: String,
    /// Its role.
    pub role: Role,
    /// Its shape, in the bone's space.
    pub shape: Shape,
    /// Its [priority](Collider::priority).
    pub priority: i32,
    /// What a weapon is [stopped by](Collider::stopped_by).
    pub stopped_by: StoppedBy,
    /// Whether a weapon [clashes](Collider::clashes).
    pub clashes: bool,
    /// A blocker's [arc](Collider::arc).
    pub arc: f64,
    /// Whether it is met in its [present state](Collider::present_state).
    pub present_state: bool,
    /// Whether a blocker is [dormant](Collider::dormant).
    pub dormant: bool,
    /// A weapon's [margin](Collider::margin).
    pub margin: f64,
    /// A hurtbox's [group](Collider::group).
    pub group: u32,
}

impl BakedCollider {
    /// A collider called `name` on `bone`.
    pub fn new(
        name: impl Into<String>,
        bone: impl Into<String>,
        role: Role,
        shape: impl Into<Shape>,
    ) -> Self {
        Self {
            name: name.into(),
            bone: bone.into(),
            role,
            shape: shape.into(),
            priority: 0,
            stopped_by: StoppedBy::default(),
            clashes: true,
            arc: Collider::FRONT,
            present_state: false,
            dormant: false,
            margin: 0.0,
            group: 0,
        }
    }

    /// A collider with all of these but the bone, to give an owner and add to a world.
    pub fn collider(&self) -> Collider {
        Collider::new(self.role, self.shape.clone())
            .name(self.name.as_str())
            .priority(self.priority)
            .stopped_by(self.stopped_by)
            .clashes(self.clashes)
            .arc(self.arc)
            .present_state(self.present_state)
            .dormant(self.dormant)
            .margin(self.margin)
            .group(self.group)
    }
}
