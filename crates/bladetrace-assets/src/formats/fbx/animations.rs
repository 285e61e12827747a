//! FBX takes, with their layers, pivots and Euler curves baked by ufbx to linear keys.

use std::collections::BTreeMap;

use super::{allocator, explain, index, quaternion, vector};
use crate::error::Error;
use crate::limits::Budget;
use crate::model::{Clip, Curve, Interpolation, NodeCurves};

/// Samples a second between sparse keys. Keys on every frame stay as they are.
const RESAMPLE_RATE: f64 = 480.0;
/// Keeps that rate for keys up to eight seconds apart.
const MAX_SAMPLES_PER_KEY: usize = 4096;

pub(super) fn read(scene: &ufbx::Scene, budget: &mut Budget) -> Result<Vec<Clip>, Error> {
    let mut clips = Vec::new();
    for take in &scene.anim_stacks {
        let locate = |error: Error| error.at(format_args!("take {:?}", &*take.element.name));
        clips.extend(clip(scene, take, budget).map_err(locate)?);
    }
    Ok(clips)
}

/// Exporters write an empty take into a file with no animation. That is no clip.
fn clip(
    scene: &ufbx::Scene,
    take: &ufbx::AnimStack,
    budget: &mut Budget,
) -> Result<Option<Clip>, Error> {
    let options = ufbx::BakeOpts {
        temp_allocator: allocator(budget),
        result_allocator: allocator(budget),
        resample_rate: RESAMPLE_RATE,
        max_keyframe_segments: MAX_SAMPLES_PER_KEY,
        step_handling: ufbx::BakeStepHandling::IdenticalTime,
        key_reduction_enabled: true,
        key_reduction_threshold: 1e-9,
        ..Default::default()
    };
    let baked = ufbx::bake_anim(scene, &take.anim, options).map_err(explain)?;
    // ufbx can trim the start itself, but not of a take that begins before time 0.
    let (start, end) = if baked.playback_duration > 0.0 {
        (baked.playback_time_begin, baked.playback_time_end)
    } else {
        (baked.key_time_min, baked.key_time_max)
    };
    let mut curves = BTreeMap::new();
    for node in baked.nodes.iter() {
        let Some(index) = index(node.typed_id) else { continue };
        let name = &*scene.nodes[node.typed_id as usize].element.name;
        let locate = |error: Error| error.at(format_args!("node {name:?}"));
        curves.insert(index, node_curves(node, start, budget).map_err(locate)?);
    }
    if curves.is_empty() {
        return Ok(None);
    }
    Clip::new(&*take.element.name, end - start, curves).map(Some)
}

fn node_curves(
    node: &ufbx::BakedNode,
    start: f64,
    budget: &mut Budget,
) -> Result<NodeCurves, Error> {
    let vector_key = |key: &ufbx::BakedVec3| (key.time - start, vector(key.value).to_array());
    let rotation_key = |key: &ufbx::BakedQuat| (key.time - start, quaternion(key.value).to_array());
    Ok(NodeCurves {
        translation: curve(node.translation_keys.iter().map(vector_key), budget)?,
        rotation: curve(node.rotation_keys.iter().map(rotation_key), budget)?,
        scale: curve(node.scale_keys.iter().map(vector_key), budget)?,
    })
}

fn curve<const N: usize>(
    keys: impl ExactSizeIterator<Item = (f64, [f64; N])>,
    budget: &mut Budget,
) -> Result<Option<Curve<N>>, Error> {
    if keys.len() == 0 {
        return Ok(None);
    }
    budget.spend::<(f64, [f64; N])>(keys.len())?;
    let (times, values): (Vec<f64>, _) = keys.unzip();
    Curve::new(times.into(), values, Interpolation::Linear).map(Some)
}
