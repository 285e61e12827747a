//! The contact that queries and events share.

use bladetrace::Contact;

use crate::math::{BltBool, BltVec3};

/// Where and how a weapon first touches a target. Its time is in the struct around it, and so will
/// any later field be.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct BltContact {
    /// On the target's surface. Under lag compensation, that of the past target.
    pub point: BltVec3,
    /// The target's unit outward normal there.
    pub normal: BltVec3,
    /// The velocity of the weapon's touching point, less that of the target's.
    pub relative_velocity: BltVec3,
    /// The speed along the normal; positive when they approach.
    pub closing_speed: f64,
    /// Where on the weapon: from 0 at a capsule's `a` to 1 at its `b`, or along a box's longest axis.
    pub along: f64,
    /// How far the weapon must move along the normal to be clear. It is 0 unless `started_inside`.
    pub depth: f64,
    /// They already overlapped when contact began to count, or one jumped into the other.
    pub started_inside: BltBool,
    pub reserved: u32,
}

impl From<Contact> for BltContact {
    fn from(contact: Contact) -> Self {
        Self {
            point: contact.point.into(),
            normal: contact.normal.into(),
            relative_velocity: contact.relative_velocity.into(),
            closing_speed: contact.closing_speed,
            along: contact.along,
            depth: contact.depth,
            started_inside: contact.started_inside.into(),
            reserved: 0,
        }
    }
}
