//! One character in two files.

use bladetrace::Affine;
use bladetrace_assets::Model;

use crate::{gap, load, times, worst};

/// Calls `compare` with every joint's transform in both models, at `fps` through every clip.
fn errors(a: &Model, b: &Model, fps: f64, compare: impl Fn(&Affine, &Affine) -> f64) -> Vec<f64> {
    let joints = a.nodes().iter().enumerate().filter(|(_, node)| node.is_joint());
    let pairs: Vec<_> = joints.map(|(i, node)| (i, b.find_node(node.name()).unwrap())).collect();
    assert_eq!(a.clips().len(), b.clips().len());
    let mut errors = Vec::new();
    for clip in a.clips() {
        let twin = b.find_clip(clip.name()).unwrap();
        let frames = (clip.duration() * fps).round().max(1.0) as u32;
        for time in times(clip.duration(), frames) {
            let (ours, theirs) = (a.pose(clip, time), b.pose(twin, time));
            errors.extend(pairs.iter().map(|&(i, j)| compare(&ours[i], &theirs[j])));
        }
    }
    errors
}

#[test]
#[ignore = "needs ../shared"]
fn the_plain_and_the_meshopt_knight_agree() {
    let (plain, packed) = (load("kaykit/Knight.glb"), load("gltfpack/Knight.meshopt.glb"));
    let error = worst(errors(&plain, &packed, 30.0, |a, b| gap(a, b, 1.0)));
    println!("KayKit, plain and meshopt: {:.2} mm at 1 m from a joint", error * 1e3);
    assert!(error < 0.004);

    // gltfpack moves each mesh to a child node, whose transform undoes the quantisation.
    let sword = |model: &Model| -> Vec<_> {
        let (holder, rest) = (model.find_node("1H_Sword").unwrap(), model.rest_pose());
        let holds = |node: usize| node == holder || model.nodes()[node].parent() == Some(holder);
        let mesh = model.rigid_meshes().iter().find(|mesh| holds(mesh.node())).unwrap();
        mesh.vertices().iter().map(|&point| rest[mesh.node()].transform_point(point)).collect()
    };
    let (plain, packed) = (sword(&plain), sword(&packed));
    let nearest = |&from| plain.iter().map(|&to| (to - from).length()).fold(f64::MAX, f64::min);
    assert!(worst(packed.iter().map(nearest)) < 1e-3);
}

#[test]
#[ignore = "needs ../shared"]
fn the_fbx_and_the_glb_knight_agree() {
    let glb = load("quaternius/KnightCharacter.glb");
    let fbx = load("quaternius/KnightCharacter.fbx");
    let metres = fbx.metres_per_unit().unwrap();
    assert_eq!((metres, fbx.up()), (0.01, glb.up()));
    let compare = |glb: &Affine, fbx: &Affine| {
        // The bones have a scale of 100 in both files, so only positions change with the unit.
        let fbx = Affine { position: fbx.position * metres, ..*fbx };
        gap(glb, &fbx, 1.0 / glb.stretch())
    };
    let error = worst(errors(&glb, &fbx, 24.0, compare));
    println!("Quaternius, GLB and FBX: {:.3} mm at 1 m from a joint", error * 1e3);
    assert!(error < 1e-3);
}

#[test]
#[ignore = "needs ../shared"]
fn the_plain_and_the_quantised_draco_greenman_agree() {
    let [plain, packed] = ["greenman", "greenman.quantized-draco"].map(|name| {
        let model = load(format!("raylib/{name}.glb"));
        assert!(model.warnings().is_empty());
        let pose = model.pose(&model.clips()[0], 0.3);
        Vec::from_iter(model.skinned_meshes().iter().flat_map(|skin| skin.posed(&pose)))
    });
    for (some, others) in [(&plain, &packed), (&packed, &plain)] {
        let nearest =
            |&from| others.iter().map(|&to| (to - from).length()).fold(f64::MAX, f64::min);
        let error = worst(some.iter().map(nearest));
        println!("Greenman, plain and quantised Draco: {:.2} mm", error * 1e3);
        assert!(some.len() > 100 && error < 0.002);
    }
}
