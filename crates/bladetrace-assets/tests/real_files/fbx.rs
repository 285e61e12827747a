use bladetrace::{Affine, Vec3};
use bladetrace_assets::Model;

use crate::{data, files, gap, load, worst};

/// A file, a take, its frame rate, and each `.obj` with its frame, counted from the take's start.
type Snapshots = (&'static str, &'static str, f64, &'static [(&'static str, f64)]);

const BLENDER_SPIN: &[(&str, f64)] = &[("blender_279_sausage_spin_15", 15.0)];
const BLENDER_WIGGLE: &[(&str, f64)] = &[("blender_279_sausage_wiggle_20", 20.0)];
const CUBE: &[(&str, f64)] = &[("max2009_cube_anim_15", 15.0), ("max2009_cube_anim_45", 45.0)];
const PIVOTS: &[(&str, f64)] = &[("maya_child_pivots_6", 6.0), ("maya_child_pivots_12", 12.0)];
const WIGGLE: &[(&str, f64)] =
    &[("maya_game_sausage_wiggle_10", 9.0), ("maya_game_sausage_wiggle_18", 17.0)];
const SPIN: &[(&str, f64)] =
    &[("maya_game_sausage_spin_7", 7.0), ("maya_game_sausage_spin_15", 15.0)];
const DEFORM: &[(&str, f64)] =
    &[("maya_game_sausage_deform_8", 8.0), ("maya_game_sausage_deform_15", 15.0)];
const KENNEY: &[(&str, f64)] =
    &[("maya_kenney_character_4", 4.0), ("maya_kenney_character_9", 9.0)];
const OFFSETS: &[(&str, f64)] = &[("maya_pivot_offset_8", 7.0), ("maya_pivot_offset_12", 11.0)];
const SCALED: &[(&str, f64)] =
    &[("motionbuilder_sausage_rrss_12", 12.0), ("motionbuilder_sausage_rrss_24", 24.0)];

const ANIMATED: &[Snapshots] = &[
    // This take starts one frame before time 0.
    ("blender_279_sausage_6100_ascii", "Spin", 24.0, &[("blender_279_sausage_spin_15", 16.0)]),
    ("blender_279_sausage_7400_binary", "Skeleton|Spin", 24.0, BLENDER_SPIN),
    ("blender_279_sausage_7400_binary", "Skeleton|Wiggle", 24.0, BLENDER_WIGGLE),
    ("max2009_cube_anim_6100_ascii", "#0", 30.0, CUBE),
    ("max2009_cube_anim_6100_binary", "#0", 30.0, CUBE),
    ("maya_child_pivots_6100_ascii", "#0", 24.0, PIVOTS),
    ("maya_child_pivots_7700_ascii", "#0", 24.0, PIVOTS),
    ("maya_game_sausage_6100_ascii_combined", "spin", 24.0, SPIN),
    ("maya_game_sausage_7500_ascii_combined", "wiggle", 24.0, WIGGLE),
    ("maya_game_sausage_7500_binary_combined", "deform", 24.0, DEFORM),
    ("maya_game_sausage_7500_binary_deform", "#0", 24.0, DEFORM),
    ("maya_game_sausage_7500_binary_spin", "#0", 24.0, SPIN),
    ("maya_game_sausage_7500_binary_wiggle", "#0", 24.0, WIGGLE),
    ("maya_kenney_character_7700_binary", "#0", 24.0, KENNEY),
    ("maya_pivot_offset_7700_binary", "#0", 24.0, OFFSETS),
    ("motionbuilder_sausage_rrss_7700_binary", "#0", 24.0, SCALED),
];

#[test]
#[ignore = "needs ../shared"]
fn meshes_are_where_the_authoring_tool_had_them() {
    let mut errors = Vec::new();
    for &(file, take, fps, snapshots) in ANIMATED {
        let model = load(format!("ufbx/{file}.fbx"));
        let clip = model.find_clip(take).unwrap();
        for (snapshot, frame) in snapshots {
            errors.push(snapshot_error(file, &model.pose(clip, frame / fps), snapshot));
        }
    }
    for (file, snapshot) in [
        ("maya_rotation_order_7500_ascii", "maya_rotation_order"),
        ("maya_rotation_order_7500_binary", "maya_rotation_order"),
        ("maya_child_pivots_7700_ascii", "maya_child_pivots"),
        ("maya_pivot_offset_7700_binary", "maya_pivot_offset"),
    ] {
        let model = load(format!("ufbx/{file}.fbx"));
        errors.push(snapshot_error(file, &model.rest_pose(), snapshot));
    }
    println!("{} snapshots: within {:.1e} of their size", errors.len(), worst(errors.clone()));
    assert!(worst(errors.clone()) < 1e-6, "{errors:?}");
}

/// The worst distance of a vertex from the snapshot's, as a share of the snapshot's size.
///
/// Skins are blended here with the file's weights, since a `Model` keeps only the greatest.
fn snapshot_error(file: &str, pose: &[Affine], snapshot: &str) -> f64 {
    let text = std::fs::read_to_string(data().join(format!("ufbx/{snapshot}.obj"))).unwrap();
    let point = |line: &str| {
        let numbers: Vec<f64> = line.split_whitespace().map(|x| x.parse().unwrap()).collect();
        Vec3::new(numbers[0], numbers[1], numbers[2])
    };
    let expected: Vec<Vec3> =
        text.lines().filter_map(|line| line.strip_prefix("v ")).map(point).collect();

    let path = data().join(format!("ufbx/{file}.fbx"));
    let (model, scene) = (load(&path), ufbx_scene(&path));
    let mut found = Vec::new();
    for mesh in model.rigid_meshes() {
        found.extend(mesh.vertices().iter().map(|&point| pose[mesh.node()].transform_point(point)));
    }
    for skin in model.skinned_meshes() {
        let mesh = scene.nodes[skin.node() + 1].mesh.as_ref().unwrap();
        let mut sums = vec![(Vec3::ZERO, 0.0); mesh.vertices.len()];
        for cluster in &mesh.skin_deformers[0].clusters {
            let joint = pose[cluster.bone_node.as_ref().unwrap().element.typed_id as usize - 1];
            let to_model = joint * affine(&cluster.geometry_to_bone);
            for (&vertex, &weight) in cluster.vertices.iter().zip(cluster.weights.iter()) {
                let (sum, total) = &mut sums[vertex as usize];
                let point = to_model.transform_point(vector(mesh.vertices[vertex as usize]));
                (*sum, *total) = (*sum + point * weight, *total + weight);
            }
        }
        found.extend(sums.into_iter().map(|(sum, total)| sum * (1.0 / total)));
    }
    assert_eq!(found.len(), expected.len(), "{file}");
    let nearest = |&from: &Vec3| {
        expected.iter().map(|&to| (to - from).length()).fold(f64::INFINITY, f64::min)
    };
    worst(found.iter().map(nearest)) / worst(expected.iter().map(|p| p.length()))
}

#[test]
#[ignore = "needs ../shared"]
fn skin_vertices_rest_where_ufbx_puts_them() {
    let path = data().join("quaternius/KnightCharacter.fbx");
    let (model, scene) = (load(&path), ufbx_scene(&path));
    let (rest, skin) = (model.rest_pose(), &model.skinned_meshes()[0]);
    let mesh = scene.nodes[skin.node() + 1].mesh.as_ref().unwrap();
    assert_eq!(skin.vertices().len(), mesh.vertices.len());
    let rigid = skin.vertices().iter().enumerate().filter(|(_, vertex)| vertex.weight == 1.0);
    let errors = rigid.map(|(index, vertex)| {
        let matrix = mesh.skin_deformers[0].get_skin_vertex_matrix(index, &Default::default());
        let theirs = affine(&matrix).transform_point(vector(mesh.vertices[index]));
        (rest[vertex.joint].transform_point(vertex.position) - theirs).length()
    });
    assert!(worst(errors) < 1e-6);
}

/// This checks our resampling, our start times and our rules for inherited scale.
#[test]
#[ignore = "needs ../shared"]
fn poses_follow_the_curves_as_ufbx_evaluates_them() {
    let mut errors = Vec::new();
    for file in files(&data(), &["fbx"]) {
        let (model, scene) = (load(&file), ufbx_scene(&file));
        if !model.clips().is_empty() {
            // Just after each frame, so that rounding cannot choose the side of a jump.
            let error = curve_error(&model, &scene, 1e-9);
            assert!(error < 1e-8, "{}: {error:.1e} of its size", file.display());
            errors.push(error);
        }
    }
    println!("{} animated files: within {:.1e} of their size", errors.len(), worst(errors));
}

/// Only sparse keys: between keys on every frame we slerp, where ufbx blends Euler angles.
#[test]
#[ignore = "needs ../shared"]
fn sparse_curves_are_followed_between_frames() {
    let names = [
        "max2009_cube_anim_6100_binary",
        "maya_anim_interpolation_7700_binary",
        "maya_anim_layers_7500_binary",
        "maya_anim_no_inherit_scale_7700_ascii",
        "maya_anim_pivot_rotate_7700_ascii",
        "maya_child_pivots_7700_ascii",
        "maya_transform_animation_7500_binary",
    ];
    let files = names.map(|name| data().join(format!("ufbx/{name}.fbx")));
    let errors = files.map(|file| curve_error(&load(&file), &ufbx_scene(&file), 0.47));
    println!("between frames: within {:.1e} of their size", worst(errors));
    assert!(worst(errors) < 1e-3, "{errors:?}");
}

/// Compares every node at `phase` of the way through each frame.
fn curve_error(model: &Model, scene: &ufbx::Scene, phase: f64) -> f64 {
    let (mut size, mut errors) = (1.0_f64, Vec::new());
    for clip in model.clips() {
        let take = scene.find_anim_stack(clip.name()).unwrap();
        let fps = scene.settings.frames_per_second;
        let times = frames(take, fps).map(|frame| frame + phase / fps);
        for time in times.take_while(|&time| time < clip.duration()) {
            let at = take.time_begin + time;
            let theirs = ufbx::evaluate_scene(scene, &take.anim, at, Default::default()).unwrap();
            for (ours, node) in model.pose(clip, time).iter().zip(theirs.nodes.iter().skip(1)) {
                let theirs = affine(&node.node_to_world);
                size = size.max(theirs.position.length() + theirs.stretch());
                errors.push(gap(ours, &theirs, 1.0));
            }
        }
    }
    worst(errors) / size
}

/// When each frame begins, counted from the take's start.
///
/// A file states its rate only roughly: 29.97 stands for 30 / 1.001, which exporters round in their
/// own ways. So each frame is counted from the one before, and is at its keys if it has any.
fn frames(take: &ufbx::AnimStack, fps: f64) -> impl Iterator<Item = f64> {
    let values = take.layers.iter().flat_map(|layer| layer.anim_values.iter());
    let curves = values.flat_map(|value| value.curves.iter().flatten());
    let keys = curves.flat_map(|curve| curve.keyframes.iter());
    let mut keys: Vec<_> = keys.map(|key| key.time - take.time_begin).collect();
    keys.sort_by(f64::total_cmp);
    let slack = 0.01 / fps;
    std::iter::successors(Some(0.0), move |frame| {
        let stated = frame + 1.0 / fps;
        let key = keys.get(keys.partition_point(|&key| key < stated - slack));
        Some(key.copied().filter(|&key| key < stated + slack).unwrap_or(stated))
    })
}

fn ufbx_scene(path: &std::path::Path) -> ufbx::SceneRoot {
    ufbx::load_memory(&std::fs::read(path).unwrap(), Default::default()).unwrap()
}

fn vector(v: ufbx::Vec3) -> Vec3 {
    Vec3::new(v.x, v.y, v.z)
}

fn affine(m: &ufbx::Matrix) -> Affine {
    let axes = [[m.m00, m.m10, m.m20], [m.m01, m.m11, m.m21], [m.m02, m.m12, m.m22]];
    Affine { axes: axes.map(Vec3::from), position: Vec3::new(m.m03, m.m13, m.m23) }
}
