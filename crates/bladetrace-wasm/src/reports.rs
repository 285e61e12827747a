//! Answers and drawings, as `web/src/types.ts` has them.

use bladetrace::{
    BodyId, ColliderId, Contact, Drawing, EndReason, Explanation, LiveSwing, Outline, Party,
    Recollection, Rule, SwingId, Touch, World,
};
use serde::Serialize;

use crate::call::Fault;
use crate::geometry::{Point, columns};
use crate::terms::{RoleData, SwingData};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ContactData {
    time: f64,
    point: Point,
    normal: Point,
    closing_speed: f64,
    relative_velocity: Point,
    along: f64,
    started_inside: bool,
    depth: f64,
    triangle: Option<u32>,
    weapon_shape: u16,
    target_shape: u16,
}

impl From<Contact> for ContactData {
    fn from(contact: Contact) -> Self {
        let Contact { time, closing_speed, along, started_inside, depth, triangle, .. } = contact;
        Self {
            time,
            point: contact.point.into(),
            normal: contact.normal.into(),
            closing_speed,
            relative_velocity: contact.relative_velocity.into(),
            along,
            started_inside,
            depth,
            triangle,
            weapon_shape: contact.weapon_shape,
            target_shape: contact.target_shape,
        }
    }
}

#[derive(Serialize)]
pub struct PartyData<'a> {
    id: ColliderId,
    body: Option<BodyId>,
    owner: Option<u64>,
    name: Option<&'a str>,
    user: u64,
}

impl<'a> PartyData<'a> {
    fn of(world: &'a World, Party { id, owner, user, .. }: Party) -> Self {
        let name = world.collider(id).ok().and_then(|collider| collider.get_name());
        Self { id, body: world.body_of(id).ok().flatten(), owner, name, user }
    }
}

pub fn unknown(what: &str) -> Fault {
    Fault(format!("the package does not know this kind of {what}"))
}

pub fn word(reason: EndReason) -> &'static str {
    match reason {
        EndReason::Finished => "finished",
        EndReason::Blocked => "blocked",
        EndReason::Clashed => "clashed",
        EndReason::MaxHits => "maxHits",
        EndReason::Removed => "removed",
        _ => "cancelled",
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TouchData<'a> {
    target: PartyData<'a>,
    role: RoleData,
    distance: f64,
    point: Point,
    normal: Point,
    local_point: Point,
    triangle: Option<u32>,
    target_shape: u16,
    is_parry: bool,
}

impl<'a> TouchData<'a> {
    pub fn of(world: &'a World, touch: &Touch) -> Self {
        let Touch { distance, triangle, target_shape, is_parry, .. } = *touch;
        let [point, normal, local_point] =
            [touch.point, touch.normal, touch.local_point].map(Into::into);
        let (target, role) = (PartyData::of(world, touch.target), touch.role.into());
        Self {
            target,
            role,
            distance,
            point,
            normal,
            local_point,
            triangle,
            target_shape,
            is_parry,
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LiveSwingData<'a> {
    id: SwingId,
    weapon: PartyData<'a>,
    start: f64,
    end: f64,
    rules: SwingData,
    view_delay: f64,
    hits: u32,
    spent_owners: Vec<u64>,
    spent_colliders: Vec<ColliderId>,
}

impl<'a> LiveSwingData<'a> {
    pub fn of(world: &'a World, swing: &LiveSwing) -> Self {
        Self {
            id: swing.id(),
            weapon: PartyData::of(world, swing.weapon()),
            start: swing.times().start,
            end: swing.times().end.min(f64::MAX),
            rules: SwingData::of(swing.rules()),
            view_delay: swing.view_delay(),
            hits: swing.hits(),
            spent_owners: swing.spent_owners().collect(),
            spent_colliders: swing.spent_colliders().collect(),
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum ExplanationData {
    Struck {
        time: f64,
    },
    Missed {
        time: f64,
        distance: f64,
    },
    Dropped {
        time: f64,
        rule: &'static str,
        reason: Option<&'static str>,
        collider: Option<ColliderId>,
    },
}

impl ExplanationData {
    pub fn of(explanation: Explanation) -> Result<Self, Fault> {
        let (rule, time) = match explanation {
            Explanation::Struck { time, .. } => return Ok(Self::Struck { time }),
            Explanation::Missed { time, distance, .. } => {
                return Ok(Self::Missed { time, distance });
            }
            Explanation::Dropped { rule, time, .. } => (rule, time),
            _ => return Err(unknown("explanation")),
        };
        let reason = if let Rule::SwingOver(why) = rule { Some(word(why)) } else { None };
        let (rule, collider) = match rule {
            Rule::SameOwner => ("sameOwner", None),
            Rule::SameTeam => ("sameTeam", None),
            Rule::Layers => ("layers", None),
            Rule::SwingOver(_) => ("swingOver", None),
            Rule::Disabled => ("disabled", None),
            Rule::NotSwinging => ("notSwinging", None),
            Rule::Ignored => ("ignored", None),
            Rule::AlreadyHit(id) => ("alreadyHit", Some(id)),
            Rule::LineBlocked(id) => ("lineBlocked", Some(id)),
            Rule::Rejected => ("rejected", None),
            Rule::NotStopped => ("notStopped", None),
            Rule::TooSlow => ("tooSlow", None),
            Rule::Outranked(id) => ("outranked", Some(id)),
            _ => return Err(unknown("rule")),
        };
        Ok(Self::Dropped { time, rule, reason, collider })
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RecollectionData {
    transform: [f64; 16],
    is_enabled: bool,
    delay: f64,
}

impl From<Recollection> for RecollectionData {
    fn from(Recollection { transform, is_enabled, delay, .. }: Recollection) -> Self {
        Self { transform: columns(transform), is_enabled, delay }
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum OutlineData {
    Capsule { a: Point, b: Point, radius: f64 },
    Box { corners: [Point; 8] },
    Triangle { corners: [Point; 3] },
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum DrawingData {
    Sweep { id: ColliderId, time: f64, outline: OutlineData },
    Collider { id: ColliderId, role: RoleData, outline: OutlineData },
    Contact { role: RoleData, point: Point, normal: Point },
}

impl DrawingData {
    pub fn of(drawing: Drawing) -> Option<Self> {
        let data = |outline| match outline {
            Outline::Capsule { a, b, radius } => {
                Some(OutlineData::Capsule { a: a.into(), b: b.into(), radius })
            }
            Outline::Cuboid(own) => Some(OutlineData::Box { corners: own.map(Into::into) }),
            Outline::Triangle(own) => Some(OutlineData::Triangle { corners: own.map(Into::into) }),
            _ => None,
        };
        Some(match drawing {
            Drawing::Sweep { id, time, outline, .. } => {
                Self::Sweep { id, time, outline: data(outline)? }
            }
            Drawing::Collider { id, role, outline, .. } => {
                Self::Collider { id, role: role.into(), outline: data(outline)? }
            }
            Drawing::Contact { role, point, normal, .. } => {
                Self::Contact { role: role.into(), point: point.into(), normal: normal.into() }
            }
            _ => return None,
        })
    }
}
