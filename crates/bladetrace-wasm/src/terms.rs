//! Colliders, bodies, swings and layers, as `web/src/types.ts` has them.

use bladetrace::{Body, Collider, ColliderId, Layer, Mix, Role, StoppedBy, Swing};
use serde::{Deserialize, Serialize};

use crate::call::Fault;
use crate::geometry::{PathData, PoseData, Rotation, ShapeData};
use crate::objects::{Handle, Objects};

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum RoleData {
    Weapon,
    Hurtbox,
    Blocker,
}

impl From<Role> for RoleData {
    fn from(role: Role) -> Self {
        match role {
            Role::Weapon => Self::Weapon,
            Role::Hurtbox => Self::Hurtbox,
            _ => Self::Blocker,
        }
    }
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
enum StoppedByData {
    AllBlockers,
    OwnedBlockers,
    Nothing,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "a collider")]
pub struct ColliderData {
    role: RoleData,
    shape: ShapeData,
    pub bone: Option<String>,
    name: Option<String>,
    owner: Option<u64>,
    team: Option<u32>,
    layers: Option<i64>,
    meets: Option<i64>,
    user: Option<u64>,
    path: Option<PathData>,
    priority: Option<i32>,
    stopped_by: Option<StoppedByData>,
    present_state: Option<bool>,
    dormant: Option<bool>,
    clashes: Option<bool>,
    arc: Option<f64>,
}

/// Calls a builder's method if there is a value for it, so that each default is the core's.
fn given<B, T>(builder: B, value: Option<T>, set: impl FnOnce(B, T) -> B) -> B {
    match value {
        Some(value) => set(builder, value),
        None => builder,
    }
}

/// JavaScript's bitwise operators give signed numbers, as in `~2`.
fn bits(number: i64) -> Result<u32, Fault> {
    let bits = u32::try_from(number).or(i32::try_from(number).map(i32::cast_unsigned));
    bits.map_err(|_| Fault(format!("the collision layers {number} do not fit in 32 bits")))
}

impl ColliderData {
    pub fn collider(&self) -> Result<Collider, Fault> {
        let role = match self.role {
            RoleData::Weapon => Role::Weapon,
            RoleData::Hurtbox => Role::Hurtbox,
            RoleData::Blocker => Role::Blocker,
        };
        let stopped_by = self.stopped_by.map(|data| match data {
            StoppedByData::AllBlockers => StoppedBy::AllBlockers,
            StoppedByData::OwnedBlockers => StoppedBy::OwnedBlockers,
            StoppedByData::Nothing => StoppedBy::Nothing,
        });
        let own = Collider::new(role, self.shape.shape()?).owner(self.owner).team(self.team);
        let own = given(own, self.name.as_deref(), Collider::name);
        let own = given(own, self.layers.map(bits).transpose()?, Collider::layers);
        let own = given(own, self.meets.map(bits).transpose()?, Collider::meets);
        let own = given(own, self.user, Collider::user);
        let own = given(own, self.path.map(Into::into), Collider::path);
        let own = given(own, self.priority, Collider::priority);
        let own = given(own, stopped_by, Collider::stopped_by);
        let own = given(own, self.present_state, Collider::present_state);
        let own = given(own, self.clashes, Collider::clashes);
        let own = given(own, self.arc, Collider::arc);
        Ok(given(own, self.dormant, Collider::dormant))
    }

    pub fn on_bone(&self) -> Result<(&str, Collider), Fault> {
        let bone = self.bone.as_deref().ok_or_else(|| Fault("missing field `bone`".into()))?;
        Ok((bone, self.collider()?))
    }

    /// All but its bone and its path, which belong to its body.
    pub fn of(collider: &Collider) -> Result<Self, Fault> {
        Ok(Self {
            role: collider.get_role().into(),
            shape: ShapeData::of(collider.get_shape())?,
            bone: None,
            name: collider.get_name().map(Into::into),
            owner: collider.get_owner(),
            team: collider.get_team(),
            layers: Some(collider.get_layers().into()),
            meets: Some(collider.get_meets().into()),
            user: Some(collider.get_user()),
            path: None,
            priority: Some(collider.get_priority()),
            stopped_by: Some(match collider.get_stopped_by() {
                StoppedBy::AllBlockers => StoppedByData::AllBlockers,
                StoppedBy::OwnedBlockers => StoppedByData::OwnedBlockers,
                _ => StoppedByData::Nothing,
            }),
            present_state: Some(collider.get_present_state()),
            dormant: Some(collider.get_dormant()),
            clashes: Some(collider.get_clashes()),
            arc: Some(collider.get_arc()),
        })
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum MixData {
    Slerp,
    Nlerp,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a body's options")]
pub struct BodyData {
    pub owner: u64,
    team: Option<u32>,
    equip: Option<Vec<String>>,
    pose: Option<PoseData>,
    mix: Option<MixData>,
    path: Option<PathData>,
}

impl BodyData {
    pub fn apply(self, body: Body) -> Body {
        let mix = self.mix.map(|mix| match mix {
            MixData::Slerp => Mix::Slerp,
            MixData::Nlerp => Mix::Nlerp,
        });
        let body = given(body.team(self.team), self.equip, Body::equip);
        let body = given(body, self.pose.map(Into::into), Body::at);
        given(given(body, mix, Body::mix), self.path.map(Into::into), Body::path)
    }
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "a swing's rules")]
pub struct RulesData {
    rehit: Option<f64>,
    max_hits: Option<u32>,
    settle: Option<f64>,
    through_blockers: Option<bool>,
    through_clashes: Option<bool>,
    view_delay: Option<f64>,
    view_frame: Option<ColliderId>,
    line_from: Option<ColliderId>,
    parts: Option<Vec<ColliderId>>,
    user: Option<u64>,
}

impl RulesData {
    pub fn apply(self, swing: Swing) -> Swing {
        let own = swing.rehit(self.rehit).max_hits(self.max_hits);
        let own = own.view_frame(self.view_frame).line_from(self.line_from);
        let own = given(own, self.settle, Swing::settle);
        let own = given(own, self.through_blockers, Swing::through_blockers);
        let own = given(own, self.through_clashes, Swing::through_clashes);
        let own = given(own, self.view_delay, Swing::view_delay);
        given(given(own, self.parts, Swing::parts), self.user, Swing::user)
    }

    /// Those that a baked file keeps.
    pub fn of(swing: &Swing) -> Self {
        Self {
            rehit: swing.get_rehit(),
            max_hits: swing.get_max_hits(),
            settle: Some(swing.get_settle()),
            through_blockers: Some(swing.get_through_blockers()),
            through_clashes: Some(swing.get_through_clashes()),
            view_delay: None,
            view_frame: None,
            line_from: None,
            parts: None,
            user: None,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a turn")]
struct TurnData {
    bone: String,
    rotation: Rotation,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "a layer")]
pub struct LayerData {
    clip: Option<Handle>,
    blend: Option<Vec<(Handle, f64)>>,
    turn: Option<TurnData>,
    at: Option<f64>,
    fade_in: Option<f64>,
    fade_out: Option<f64>,
    clip_start: Option<f64>,
    speed: Option<f64>,
    r#loop: Option<bool>,
    additive: Option<bool>,
    weight: Option<Vec<(f64, f64)>>,
    mask: Option<Vec<(String, f64)>>,
    windows: Option<bool>,
    rules: Option<RulesData>,
}

impl LayerData {
    pub fn layer(self, objects: &Objects) -> Result<Layer, Fault> {
        let own = match (self.clip, self.blend, self.turn) {
            (None, None, None) => Layer::empty(),
            (Some(clip), None, None) => Layer::new(objects.clip(clip)?),
            (None, Some(clips), None) => {
                let clips = clips.into_iter().map(|(clip, share)| Ok((objects.clip(clip)?, share)));
                Layer::blend(clips.collect::<Result<Vec<_>, Fault>>()?)
            }
            (None, None, Some(turn)) => Layer::turn(turn.bone, turn.rotation),
            _ => return Err(Fault("a layer has only one of `clip`, `blend` and `turn`".into())),
        };
        let own = given(own, self.at, Layer::at);
        let own = given(own, self.fade_in, Layer::fade_in);
        let own = given(own, self.fade_out, Layer::fade_out);
        let own = given(own, self.clip_start, Layer::clip_start);
        let own = given(own, self.speed, Layer::speed);
        let own = given(own, self.r#loop, Layer::looped);
        let own = given(own, self.additive, Layer::additive);
        let own = given(own, self.weight, Layer::weights);
        let own = given(own, self.windows, Layer::windows);
        let own = given(own, self.rules.map(|own| own.apply(Swing::lasting(0.0))), Layer::rules);
        Ok(self.mask.into_iter().flatten().fold(own, |own, (bone, factor)| own.mask(bone, factor)))
    }
}
