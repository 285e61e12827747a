//! What a body plays.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr::null;

use bladetrace::{ColliderId, GraphNode, Layer, Quat};

use crate::baked::BltBaked;
use crate::clip::BltClip;
use crate::math::{BLT_AUTO, BltBool, BltQuat, unless_auto};
use crate::pointers::{choose, convert_all, given, slice, text};
use crate::sized::{read, size_prefixed};
use crate::status::Result;
use crate::world::{BltColliderId, BltSwing, swing_of};

/// What a layer plays, and so which of its fields say so.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum BltLayerKind {
    /// Nothing. It clears a slot: at once, with a `fade_in`, or later.
    BLT_LAYER_EMPTY = 0,
    /// `clip`.
    BLT_LAYER_CLIP = 1,
    /// The clip of `baked` with this `name`, with its rules.
    BLT_LAYER_BAKED = 2,
    /// `shares` of clips, as in a blend space. They run in step, and the windows are those of the
    /// heaviest.
    BLT_LAYER_BLEND = 3,
    /// `turn` or `turn_keys`, of the bone with this `name`, in its parent's space: an aim.
    BLT_LAYER_TURN = 4,
}

/// A clip in a blend.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltShare {
    /// It must be set.
    pub clip: *const BltClip,
    /// How much of it there is. The amounts need not add up to 1.
    pub amount: f64,
}

/// A turn at a time.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltTurnKey {
    /// In world time.
    pub time: f64,
    /// The turn then.
    pub rotation: BltQuat,
}

/// A weight at a time.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltWeightKey {
    /// In world time.
    pub time: f64,
    /// From 0 to 1.
    pub weight: f64,
}

/// A factor for a layer's weight at a bone and all below it, down to the next bone that has one.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltMask {
    /// The bone's name.
    pub bone: *const c_char,
    /// From 0 to 1.
    pub factor: f64,
}

/// A window of a layer's own, beside those of its clip.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltLayerWindow {
    /// One of the body's. The window is parry frames for a blocker, and i-frames for a hurtbox.
    pub collider: BltColliderId,
    /// Its clip times and its rules.
    pub swing: *const BltSwing,
}

/// How a node of a blend graph combines its children.
#[repr(u32)]
#[derive(Clone, Copy)]
#[expect(dead_code, reason = "only C makes these")]
pub enum BltNodeKind {
    /// It mixes them by their shares of their total weight.
    BLT_NODE_BLEND = 0,
    /// The same, but what the weights lack of 1 is filled with the rest pose.
    BLT_NODE_FILLED = 1,
    /// It adds them up, each by its weight or by 1 if that is less.
    BLT_NODE_SUM = 2,
}

/// A node of a blend graph, above the clips.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltGraphNode {
    /// How it combines its children.
    pub kind: MaybeUninit<BltNodeKind>,
    /// It tells the node from its siblings.
    pub id: u32,
    /// Its weight among them.
    pub weight: f64,
}

/// Something to play in one of a body's slots. Start from `blt_clip_layer()`, `blt_baked_layer()`,
/// `blt_blend_layer()`, `blt_turn_layer()` or `blt_default_layer()`, which is empty.
///
/// Times are the world's when the layer is played. From then on they run on the body's clock.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltLayer {
    pub size: u32,
    /// What it plays.
    pub kind: MaybeUninit<BltLayerKind>,
    /// For `BLT_LAYER_CLIP`.
    pub clip: *const BltClip,
    /// For `BLT_LAYER_BAKED`.
    pub baked: *const BltBaked,
    /// Of the baked clip, or of the bone that turns.
    pub name: *const c_char,
    /// For `BLT_LAYER_BLEND`.
    pub shares: *const BltShare,
    /// How many `shares` there are, up to 32.
    pub share_count: usize,
    /// For `BLT_LAYER_TURN`.
    pub turn: BltQuat,
    /// Optional: in place of `turn`, slerped between these and held outside them.
    pub turn_keys: *const BltTurnKey,
    /// How many `turn_keys` there are.
    pub turn_key_count: usize,
    /// When it begins to take over its slot. `BLT_AUTO`, the default, is now. A time in the past is
    /// caught up, as far as the world's history reaches.
    pub at: f64,
    /// When the clip time is `clip_start`. `BLT_AUTO`, the default, is when it begins.
    pub start: f64,
    /// `BLT_AUTO`, the default, is the clip's beginning, or its end for a negative speed.
    pub clip_start: f64,
    /// Clip seconds per second; 1 by default. Zero freezes, and less plays backwards.
    pub speed: f64,
    /// The seconds over which it cross-fades from what its slot held.
    pub fade_in: f64,
    /// It fades away over this much clip time before its end. With `BLT_AUTO`, the default, it holds
    /// its last pose.
    pub fade_out: f64,
    /// How much it counts against the slots before, from 0 to 1; 1 by default.
    pub weight: f64,
    /// Optional: in place of `weight`, linear between these and held outside them.
    pub weight_keys: *const BltWeightKey,
    /// How many `weight_keys` there are.
    pub weight_key_count: usize,
    /// Optional: the bones that it moves. Those above the entries have a factor of 0.
    pub masks: *const BltMask,
    /// How many `masks` there are.
    pub mask_count: usize,
    /// Optional: the rules for the swings of its windows. They replace a baked clip's, unless they come
    /// from `blt_rules()`. Their times are not read. Their `user` also comes back with the clip's
    /// notifies and its end.
    pub rules: *const BltSwing,
    /// Whether the clip repeats. If its end and its beginning differ, that jump is not swept.
    pub looped: BltBool,
    /// Whether the clip's change since its first pose is added to the slots before: a flinch.
    pub additive: BltBool,
    /// Whether the clip's windows swing weapons; true by default. Parry frames and i-frames always count.
    pub windows: BltBool,
    /// For `BLT_LAYER_TURN`: about the body's axes, however the bone's parent is twisted.
    pub in_body_space: BltBool,
    /// With `additive`: the clip's change is from the rest pose, and not from its first.
    pub from_rest: BltBool,
    /// It carries on the clip that its slot plays. A window that both have keeps its hit list.
    pub continues: BltBool,
    /// Optional: windows beside the clip's.
    pub own_windows: *const BltLayerWindow,
    /// How many `own_windows` there are.
    pub own_window_count: usize,
    /// Optional: makes its clip a leaf of a blend graph, below these nodes from the root down. Such
    /// layers in neighbouring slots are one graph, and their weights count among their siblings.
    pub nodes: *const BltGraphNode,
    /// How many `nodes` there are.
    pub node_count: usize,
}
size_prefixed!(BltLayer);

impl Default for BltLayer {
    fn default() -> Self {
        Self {
            size: 0,
            kind: MaybeUninit::new(BltLayerKind::BLT_LAYER_EMPTY),
            clip: null(),
            baked: null(),
            name: null(),
            shares: null(),
            share_count: 0,
            turn: Quat::IDENTITY.into(),
            turn_keys: null(),
            turn_key_count: 0,
            at: BLT_AUTO,
            start: BLT_AUTO,
            clip_start: BLT_AUTO,
            speed: 1.0,
            fade_in: 0.0,
            fade_out: BLT_AUTO,
            weight: 1.0,
            weight_keys: null(),
            weight_key_count: 0,
            masks: null(),
            mask_count: 0,
            rules: null(),
            looped: 0,
            additive: 0,
            windows: 1,
            in_body_space: 0,
            from_rest: 0,
            continues: 0,
            own_windows: null(),
            own_window_count: 0,
            nodes: null(),
            node_count: 0,
        }
    }
}

unsafe fn content_of(from: &BltLayer) -> Result<Layer> {
    use BltLayerKind::*;
    let kinds = [BLT_LAYER_EMPTY, BLT_LAYER_CLIP, BLT_LAYER_BAKED, BLT_LAYER_BLEND, BLT_LAYER_TURN];
    let clip =
        |clip: *const BltClip| given(unsafe { clip.as_ref() }, "clip").map(|clip| &clip.clip);
    let name = || unsafe { text(from.name, "name") };
    Ok(match unsafe { choose(from.kind, "BltLayerKind", &kinds) }? {
        BLT_LAYER_EMPTY => Layer::empty(),
        BLT_LAYER_CLIP => Layer::new(clip(from.clip)?),
        BLT_LAYER_BAKED => given(unsafe { from.baked.as_ref() }, "baked")?.baked.layer(name()?)?,
        BLT_LAYER_BLEND => {
            let share = |share: &BltShare| Ok((clip(share.clip)?, share.amount));
            Layer::blend(unsafe { convert_all(from.shares, from.share_count, "shares", share) }?)
        }
        BLT_LAYER_TURN => match unsafe { slice(from.turn_keys, from.turn_key_count, "turn_keys") }?
        {
            [] => Layer::turn(name()?, from.turn),
            keys => Layer::turning(name()?, keys.iter().map(|key| (key.time, key.rotation.into()))),
        },
    })
}

pub unsafe fn layer_of(layer: *const BltLayer) -> Result<Layer> {
    let from = unsafe { read(layer) }?;
    let mut layer = unsafe { content_of(&from) }?
        .speed(from.speed)
        .fade_in(from.fade_in)
        .looped(from.looped != 0)
        .additive(from.additive != 0)
        .in_body_space(from.in_body_space != 0)
        .continues(from.continues != 0)
        .windows(from.windows != 0);
    if from.additive != 0 && from.from_rest != 0 {
        layer = layer.additive_from_rest();
    }
    let times = [from.at, from.start, from.clip_start, from.fade_out];
    let setters = [Layer::at, Layer::start, Layer::clip_start, Layer::fade_out];
    for (time, set) in times.into_iter().zip(setters) {
        if let Some(time) = unless_auto(time) {
            layer = set(layer, time);
        }
    }
    layer = match unsafe { slice(from.weight_keys, from.weight_key_count, "weight_keys") }? {
        [] => layer.weight(from.weight),
        keys => layer.weights(keys.iter().map(|key| (key.time, key.weight))),
    };
    let mask = |mask: &BltMask| Ok((unsafe { text(mask.bone, "bone") }?, mask.factor));
    for (bone, factor) in unsafe { convert_all(from.masks, from.mask_count, "masks", mask) }? {
        layer = layer.mask(bone, factor);
    }
    let window = |own: &BltLayerWindow| Ok((own.collider, unsafe { swing_of(read(own.swing)?) }?));
    let (windows, count) = (from.own_windows, from.own_window_count);
    for (collider, swing) in unsafe { convert_all(windows, count, "own_windows", window) }? {
        layer = layer.window(ColliderId::from_bits(collider), swing);
    }
    let kinds = [GraphNode::blend, GraphNode::filled, GraphNode::sum];
    let node = |node: &BltGraphNode| {
        Ok(unsafe { choose(node.kind, "BltNodeKind", &kinds) }?(node.id, node.weight))
    };
    if from.node_count > 0 {
        layer = layer.in_graph(unsafe { convert_all(from.nodes, from.node_count, "nodes", node) }?);
    }
    Ok(if from.rules.is_null() {
        layer
    } else {
        layer.rules(unsafe { swing_of(read(from.rules)?) }?)
    })
}
