//! Colliders, bodies and swings, as `web/src/types.ts` has them.

use bladetrace::{Body, Collider, ColliderId, Mix, Role, Rules, StoppedBy, Swing};
use serde::{Deserialize, Serialize};

use crate::call::Fault;
use crate::geometry::{PathData, PoseData, ShapeData};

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
pub enum StoppedByData {
    AllBlockers,
    OwnedBlockers,
    Nothing,
}

impl From<StoppedByData> for StoppedBy {
    fn from(data: StoppedByData) -> Self {
        match data {
            StoppedByData::AllBlockers => Self::AllBlockers,
            StoppedByData::OwnedBlockers => Self::OwnedBlockers,
            StoppedByData::Nothing => Self::Nothing,
        }
    }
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
    margin: Option<f64>,
    group: Option<u32>,
}

/// Calls a builder's method if there is a value for it, so that each default is the core's.
pub fn given<B, T>(builder: B, value: Option<T>, set: impl FnOnce(B, T) -> B) -> B {
    match value {
        Some(value) => set(builder, value),
        None => builder,
    }
}

/// JavaScript's bitwise operators give signed numbers, as in `~2`.
pub fn bits(number: i64) -> Result<u32, Fault> {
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
        let own = Collider::new(role, self.shape.shape()?).owner(self.owner).team(self.team);
        let own = given(own, self.name.as_deref(), Collider::name);
        let own = given(own, self.layers.map(bits).transpose()?, Collider::layers);
        let own = given(own, self.meets.map(bits).transpose()?, Collider::meets);
        let own = given(own, self.user, Collider::user);
        let own = given(own, self.path.map(Into::into), Collider::path);
        let own = given(own, self.priority, Collider::priority);
        let own = given(own, self.stopped_by.map(Into::into), Collider::stopped_by);
        let own = given(own, self.present_state, Collider::present_state);
        let own = given(own, self.clashes, Collider::clashes);
        let own = given(own, self.arc, Collider::arc);
        let own = given(own, self.margin, Collider::margin);
        let own = given(own, self.group, Collider::group);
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
            margin: Some(collider.get_margin()),
            group: Some(collider.get_group()),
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
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "a body's options")]
pub struct BodyData {
    pub owner: u64,
    team: Option<u32>,
    equip: Option<Vec<String>>,
    pose: Option<PoseData>,
    mix: Option<MixData>,
    present_state: Option<bool>,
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
        let body = given(body, self.present_state, Body::present_state);
        given(given(body, mix, Body::mix), self.path.map(Into::into), Body::path)
    }
}

/// A swing or, with no times, only its rules.
#[derive(Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[serde(expecting = "a swing, such as { duration }, or its rules")]
pub struct SwingData {
    start: Option<f64>,
    duration: Option<f64>,
    rehit: Option<f64>,
    per_entry: Option<bool>,
    max_hits: Option<f64>,
    settle: Option<f64>,
    margin: Option<f64>,
    min_speed: Option<f64>,
    through_blockers: Option<bool>,
    through_clashes: Option<bool>,
    view_delay: Option<f64>,
    view_frame: Option<ColliderId>,
    line_from: Option<ColliderId>,
    parts: Option<Vec<ColliderId>>,
    ignored: Option<Vec<(ColliderId, f64)>>,
    user: Option<u64>,
}

impl SwingData {
    pub fn swing(self) -> Result<Swing, Fault> {
        let lacking = || Fault("it needs a swing, such as { duration }".into());
        let duration = self.duration.ok_or_else(lacking)?;
        let during = |start: f64| Swing::during(start..start + duration);
        let times = self.start.map_or(Swing::lasting(duration), during);
        self.apply(times)
    }

    pub fn rules(self) -> Result<Rules, Fault> {
        match self.start.or(self.duration) {
            Some(_) => Err(Fault("rules have no `start` or `duration`".into())),
            None => self.apply(Swing::lasting(0.0)).map(Into::into),
        }
    }

    fn apply(self, own: Swing) -> Result<Swing, Fault> {
        // Infinity, which comes as the largest number, lifts a limit.
        let [rehit, max_hits] = [self.rehit, self.max_hits]
            .map(|limit| limit.map(|own| Some(own).filter(|&own| own < f64::MAX)));
        if let Some(hits) = max_hits.flatten().filter(|&own| f64::from(own as u32) != own) {
            return Err(Fault(format!("`maxHits` is {hits}, but must be a whole number")));
        }
        let own = given(own, rehit, Swing::rehit);
        let own = given(own, max_hits.map(|own| own.map(|own| own as u32)), Swing::max_hits);
        let own = given(own, self.per_entry, Swing::per_entry);
        let own = given(own, self.settle, Swing::settle);
        let own = given(own, self.margin, Swing::margin);
        let own = given(own, self.min_speed, Swing::min_speed);
        let own = given(own, self.through_blockers, Swing::through_blockers);
        let own = given(own, self.through_clashes, Swing::through_clashes);
        let own = given(own, self.view_delay, Swing::view_delay);
        let own = given(own, self.view_frame, Swing::view_frame);
        let own = given(own, self.line_from, Swing::line_from);
        let own = given(own, self.ignored, Swing::ignored);
        Ok(given(given(own, self.parts, Swing::parts), self.user, Swing::user))
    }

    /// Its rules, where they are not the default.
    pub fn of(swing: &Swing) -> Self {
        fn set<T: Default + PartialEq>(value: T) -> Option<T> {
            Some(value).filter(|own| *own != T::default())
        }
        Self {
            rehit: swing.get_rehit(),
            per_entry: set(swing.get_per_entry()),
            max_hits: swing.get_max_hits().map(Into::into),
            settle: set(swing.get_settle()),
            margin: set(swing.get_margin()),
            min_speed: set(swing.get_min_speed()),
            through_blockers: set(swing.get_through_blockers()),
            through_clashes: set(swing.get_through_clashes()),
            view_delay: set(swing.get_view_delay()),
            view_frame: swing.get_view_frame(),
            line_from: swing.get_line_from(),
            parts: set(swing.get_parts().to_vec()),
            ignored: set(swing.get_ignored().to_vec()),
            user: set(swing.get_user()),
            ..Self::default()
        }
    }
}
