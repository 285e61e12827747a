//! FBX takes, with their layers, pivots and Euler curves baked by ufbx to linear keys.

use bladetrace::Channel;
use bladetrace::Interpolation::Linear;

use super::{allocator, explain, index, quaternion, user_properties, vector};
use crate::contents::{Markers, Take};
use crate::error::Error;
use crate::formats::properties;
use crate::limits::Budget;

/// Roughly the samples a second between sparse keys. Keys on every frame stay as they are.
const RESAMPLE_RATE: f64 = 480.0;
/// Keeps that rate for keys up to about eight seconds apart.
const MAX_SAMPLES_PER_KEY: usize = 4096;

pub(super) fn read(scene: &ufbx::Scene, budget: &mut Budget) -> Result<Vec<Take>, Error> {
    let mut clips = Vec::new();
    for take in &scene.anim_stacks {
        let locate = |error: Error| error.at(format_args!("take {:?}", &*take.element.name));
        clips.extend(clip(scene, take, budget).map_err(locate)?);
    }
    Ok(clips)
}

/// A warning for each take with a curve that is set to go on past its keys within the take.
pub(super) fn repetitions(scene: &ufbx::Scene) -> impl Iterator<Item = String> {
    let goes_on = |beyond: &ufbx::Extrapolation| {
        beyond.mode != ufbx::ExtrapolationMode::Constant && beyond.repeat_count != 0
    };
    scene.anim_stacks.iter().filter_map(move |take| {
        let is_cut = |curve: &ufbx::AnimCurve| {
            curve.min_value < curve.max_value
                && (goes_on(&curve.pre_extrapolation) && curve.min_time > take.time_begin
                    || goes_on(&curve.post_extrapolation) && curve.max_time < take.time_end)
        };
        let mut properties = take.layers.iter().flat_map(|layer| layer.anim_props.iter());
        let cut = properties.find(|property| {
            property.element.type_ == ufbx::ElementType::Node
                && property.anim_value.curves.iter().flatten().any(|curve| is_cut(curve))
        })?;
        Some(format!(
            "take {:?}: a curve of {:?} repeats or goes on past its keys, which is not followed \
             rightly; bake the animation on export",
            &*take.element.name, &*cut.element.name
        ))
    })
}

/// NTSC's rates are stated rounded: 29.97 stands for 30 / 1.001.
fn frame_rate(scene: &ufbx::Scene) -> Option<f64> {
    let stated = Some(scene.settings.frames_per_second).filter(|fps| (1.0..=1e6).contains(fps))?;
    let ntsc = (stated * 1.001).round() / 1.001;
    Some(if (ntsc / stated - 1.0).abs() < 1e-5 { ntsc } else { stated })
}

/// A whole number of samples for each frame, so that every pose that the animator saw is exact.
fn resample_rate(fps: Option<f64>) -> f64 {
    let fps = fps.filter(|&fps| fps <= RESAMPLE_RATE);
    fps.map_or(RESAMPLE_RATE, |fps| fps * (RESAMPLE_RATE / fps).round())
}

/// Exporters write an empty take into a file with no animation. That is no clip.
fn clip(
    scene: &ufbx::Scene,
    take: &ufbx::AnimStack,
    budget: &mut Budget,
) -> Result<Option<Take>, Error> {
    let options = ufbx::BakeOpts {
        temp_allocator: allocator(budget),
        result_allocator: allocator(budget),
        resample_rate: resample_rate(frame_rate(scene)),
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
    let (mut channels, mut is_empty) = (Vec::new(), true);
    for node in baked.nodes.iter() {
        let Some(index) = index(node.typed_id) else { continue };
        let name = &*scene.nodes[node.typed_id as usize].element.name;
        let locate = |error: Error| error.at(format_args!("node {name:?}"));
        channels.extend(node_channels(index, node, start, budget).map_err(locate)?);
        is_empty = false;
    }
    if is_empty {
        return Ok(None);
    }
    let all = properties::markers(&user_properties(&take.element));
    let markers = Markers { all, fps: frame_rate(scene), origin: -start, start: 0.0 };
    Ok(Some(Take { markers, ..Take::new(&take.element.name, end - start, channels)? }))
}

fn node_channels(
    index: usize,
    node: &ufbx::BakedNode,
    start: f64,
    budget: &mut Budget,
) -> Result<Vec<Channel>, Error> {
    let (moves, turns, scales) = (&node.translation_keys, &node.rotation_keys, &node.scale_keys);
    budget.spend::<[f64; 4]>(moves.len() + scales.len())?;
    budget.spend::<[f64; 5]>(turns.len())?;
    let vectors = |keys: &[ufbx::BakedVec3]| -> (Vec<_>, Vec<_>) {
        keys.iter().map(|key| (key.time - start, vector(key.value))).unzip()
    };
    let turns: (Vec<_>, Vec<_>) =
        turns.iter().map(|key| (key.time - start, quaternion(key.value))).unzip();
    let (moves, scales) = (vectors(moves), vectors(scales));
    let channels = [
        (!moves.0.is_empty()).then(|| Channel::translation(index, Linear, moves.0, moves.1)),
        (!turns.0.is_empty()).then(|| Channel::rotation(index, Linear, turns.0, turns.1)),
        (!scales.0.is_empty()).then(|| Channel::scale(index, Linear, scales.0, scales.1)),
    ];
    channels.into_iter().flatten().collect::<Result<_, _>>().map_err(Error::invalid)
}
