//! Layers and playbacks, as `web/src/types.ts` has them.

use bladetrace::{Clip, ColliderId, GraphNode, Layer, Playback, Quat};
use serde::Deserialize;

use crate::call::Fault;
use crate::geometry::Rotation;
use crate::objects::Handle;
use crate::terms::{SwingData, given};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "a turn")]
struct TurnData {
    bone: String,
    rotation: Option<Rotation>,
    keys: Option<Vec<(f64, Rotation)>>,
    in_body_space: Option<bool>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum NodeKind {
    Blend,
    Filled,
    Sum,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a node of a graph")]
struct NodeData {
    r#type: NodeKind,
    id: u32,
    weight: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "a layer")]
pub struct LayerData {
    clip: Option<Handle>,
    blend: Option<Vec<(Handle, f64)>>,
    turn: Option<TurnData>,
    at: Option<f64>,
    start: Option<f64>,
    fade_in: Option<f64>,
    fade_out: Option<f64>,
    clip_start: Option<f64>,
    speed: Option<f64>,
    r#loop: Option<bool>,
    additive: Option<bool>,
    additive_from_rest: Option<bool>,
    weight: Option<Vec<(f64, f64)>>,
    mask: Option<Vec<(String, f64)>>,
    windows: Option<bool>,
    own_windows: Option<Vec<(ColliderId, SwingData)>>,
    baked_rules: Option<SwingData>,
    rules: Option<SwingData>,
    continues: Option<bool>,
    graph: Option<Vec<NodeData>>,
}

impl LayerData {
    pub fn layer(self) -> Result<Layer, Fault> {
        let own = match (self.clip, self.blend, self.turn) {
            (None, None, None) => Layer::empty(),
            (Some(clip), None, None) => Layer::new(&clip.get()?),
            (None, Some(clips), None) => {
                let clips = clips.into_iter().map(|(clip, share)| Ok((clip.get()?, share)));
                let clips = clips.collect::<Result<Vec<(Clip, f64)>, Fault>>()?;
                Layer::blend(clips.iter().map(|(clip, share)| (clip, *share)))
            }
            (None, None, Some(turn)) => turn.layer()?,
            _ => return Err(Fault("a layer has only one of `clip`, `blend` and `turn`".into())),
        };
        let own = given(own, self.at, Layer::at);
        let own = given(own, self.start, Layer::start);
        let own = given(own, self.fade_in, Layer::fade_in);
        let own = given(own, self.fade_out, Layer::fade_out);
        let own = given(own, self.clip_start, Layer::clip_start);
        let own = given(own, self.speed, Layer::speed);
        let own = given(own, self.r#loop, Layer::looped);
        let own = given(own, self.additive, Layer::additive);
        let own =
            if self.additive_from_rest == Some(true) { own.additive_from_rest() } else { own };
        let own = given(own, self.weight, Layer::weights);
        let own = given(own, self.windows, Layer::windows);
        let own = given(own, self.continues, Layer::continues);
        let mut own =
            given(own, self.graph, |own, all| own.in_graph(all.iter().map(NodeData::node)));
        for rules in [self.baked_rules, self.rules].into_iter().flatten() {
            own = own.rules(rules.rules()?);
        }
        for (collider, window) in self.own_windows.into_iter().flatten() {
            own = own.window(collider, window.swing()?);
        }
        Ok(self.mask.into_iter().flatten().fold(own, |own, (bone, factor)| own.mask(bone, factor)))
    }
}

impl TurnData {
    fn layer(self) -> Result<Layer, Fault> {
        let own = match (self.rotation, self.keys) {
            (Some(rotation), None) => Layer::turn(self.bone, rotation),
            (None, Some(keys)) => {
                Layer::turning(self.bone, keys.into_iter().map(|(at, to)| (at, Quat::from(to))))
            }
            _ => return Err(Fault("a turn has one of `rotation` and `keys`".into())),
        };
        Ok(given(own, self.in_body_space, Layer::in_body_space))
    }
}

impl NodeData {
    fn node(&self) -> GraphNode {
        let node = match self.r#type {
            NodeKind::Blend => GraphNode::blend,
            NodeKind::Filled => GraphNode::filled,
            NodeKind::Sum => GraphNode::sum,
        };
        node(self.id, self.weight.unwrap_or(1.0))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "a playback")]
pub struct PlaybackData {
    track: Handle,
    start: Option<f64>,
    clip_start: Option<f64>,
    speed: Option<f64>,
    r#loop: Option<bool>,
}

impl PlaybackData {
    pub fn playback(self) -> Result<Playback, Fault> {
        let own = Playback::new(&self.track.get()?).start(self.start).clip_start(self.clip_start);
        Ok(given(given(own, self.speed, Playback::speed), self.r#loop, Playback::looped))
    }
}
