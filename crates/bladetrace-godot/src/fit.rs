//! Hands a character to the fitter and the guesser of `bladetrace bake`, and makes nodes and resources of what they find.

use std::ops::Range;

use bladetrace::{Baked, BakedCollider, Bone, Clip, Role, Skeleton, StoppedBy, Vec3};
use bladetrace_assets::Model;
use bladetrace_assets::character::{Character, Moveset};
use godot::classes::FileAccess;
use godot::prelude::*;

use crate::engine::{Fault, below, lineage, pose, vec3};
use crate::follow::rig::{self, Rig};
use crate::follow::windows;
use crate::nodes::collider::{BladetraceCollider3D, ColliderRole};
use crate::nodes::shape::BladetraceShape3D;
use crate::nodes::window::{BladetraceWindow, WindowKind};
use crate::shapes;

/// The places of a mesh's arrays, from `Mesh.ArrayType`.
const VERTICES: usize = 0;
const BONES: usize = 10;
const WEIGHTS: usize = 11;
const INDICES: usize = 12;

/// The paths in what it gives are for children of `body`.
pub fn guess(rig: &Rig, body: &Gd<Node>) -> Result<VarDictionary, Fault> {
    let (model, meshes) = model(rig)?;
    let joints = rig.skeleton().bones().len();
    let character = Character::new(model, 1.0);
    let mut notes = character.warnings();
    let moveset = character.moveset().unwrap_or_else(|_| {
        notes.push(
            "No attack was found. Put hit_start and hit_end markers in one, and fit again.".into(),
        );
        Moveset::default()
    });
    notes.extend(moveset.warnings.iter().cloned());
    let all = Vec::from_iter(0..character.model().clips().len());
    let baked = character.bake(&moveset, &character.hurtboxes()?, &all, 0.001)?;

    let colliders = baked.colliders().iter().map(|own| {
        let mut node = collider(own);
        let held =
            character.held().iter().find(|held| own.role != Role::Hurtbox && held.name == own.name);
        if let Some(mesh) = held.and_then(|held| meshes.get(held.node.checked_sub(joints)?)) {
            node.bind_mut().shown_with = NodePath::from(&format!("../{}", body.get_path_to(mesh)));
        }
        node
    });
    Ok(vdict! {
        "colliders" => &Array::from_iter(colliders),
        "windows" => &listed(rig, &baked)?,
        "notes" => &PackedStringArray::from_iter(notes.iter().map(GString::from)),
    })
}

/// It has a node for each bone, and then one for each of the meshes.
fn model(rig: &Rig) -> Result<(Model, Vec<Gd<Node3D>>), Fault> {
    let (skeleton, mut bones) = (rig.node(), rig::bones(rig.node()));
    let (joints, mut meshes) = (bones.len(), Vec::new());
    let top = skeleton.get_parent().unwrap_or_else(|| skeleton.clone().upcast());
    for mesh in below(&top, "MeshInstance3D").into_iter().map(Gd::cast::<Node3D>) {
        let Some((parent, place)) = carrier(rig, &mesh).filter(|_| get!(mesh, "mesh").booleanize())
        else {
            continue;
        };
        let mut name = mesh.get_name().to_string();
        while bones.iter().any(|bone| bone.name() == name) {
            name.push('_');
        }
        bones.push(Bone::new(name, parent, pose(place)));
        meshes.push(mesh);
    }
    let up = skeleton.get_global_basis().inverse() * Vector3::UP;
    let mut model =
        Model::of_skeleton(&Skeleton::new(bones)?, joints, vec3(up.normalized_or_zero()));
    for (node, mesh) in (joints..).zip(&meshes) {
        add_mesh(&mut model, rig, node, mesh)?;
    }
    let source = source(skeleton);
    for name in rig.names().iter().filter(|&own| own != name!("RESET")) {
        let (animation, name) = (rig.animation(name)?, name.to_string());
        let mut markers = windows::markers(&animation);
        if markers.is_empty() {
            let plain = name.rsplit('/').next();
            let own = source.iter().flat_map(Model::clips).find(|clip| Some(clip.name()) == plain);
            markers.extend(
                own.into_iter().flat_map(|own| own.markers()).map(|own| (own.0.to_owned(), own.1)),
            );
        }
        model.add_animation(
            &name,
            get!(animation, "length").to(),
            rig.channels(&animation)?,
            markers,
        )?;
    }
    Ok((model, meshes))
}

/// The file that the character was imported from. Godot drops its markers.
fn source(skeleton: &Gd<Node3D>) -> Option<Model> {
    let files = lineage(skeleton).map(|node| node.get_scene_file_path());
    let mut models =
        files.filter(|file| ["glb", "fbx"].contains(&file.get_extension().to_string().as_str()));
    let file = models.next().filter(|file| FileAccess::file_exists(file))?;
    Model::from_bytes(file.to_string(), FileAccess::get_file_as_bytes(&file).as_slice()).ok()
}

/// The bone that a mesh is attached to and its place there, or no bone for a skin. Any other mesh is not the character's.
fn carrier(rig: &Rig, mesh: &Gd<Node3D>) -> Option<(Option<usize>, Transform3D)> {
    let mut place = Transform3D::IDENTITY;
    for node in lineage(mesh).take_while(|node| node.instance_id() != rig.node().instance_id()) {
        if node.is_class("BoneAttachment3D") {
            return Some((
                Some(rig.skeleton().find(&get!(node, "bone_name").to_string()).ok()?),
                place,
            ));
        }
        place = node.try_cast::<Node3D>().map_or(place, |own| own.get_transform() * place);
    }
    let skeleton = mesh.get_node_or_null(&get!(mesh, "skeleton").to::<NodePath>())?;
    (skeleton.instance_id() == rig.node().instance_id()).then_some((None, Transform3D::IDENTITY))
}

fn add_mesh(model: &mut Model, rig: &Rig, node: usize, instance: &Gd<Node3D>) -> Result<(), Fault> {
    let (mesh, is_rigid) = (get!(instance, "mesh"), model.nodes()[node].parent().is_some());
    let binds = if is_rigid { Vec::new() } else { binds(rig, instance) };
    for surface in 0..call!(mesh, "get_surface_count").to::<i32>() {
        let arrays = call!(mesh, "surface_get_arrays", surface).to::<VarArray>();
        let Some(Ok(points)) = arrays.get(VERTICES).map(|own| own.try_to::<PackedVector3Array>())
        else {
            continue;
        };
        let corners = match arrays.at(INDICES).try_to::<PackedInt32Array>() {
            Ok(indices) => Vec::from_iter(indices.as_slice().iter().map(|&index| index as u32)),
            Err(_) => Vec::from_iter(0..points.len() as u32),
        };
        // Godot's faces go clockwise.
        let triangles = Vec::from_iter(corners.chunks_exact(3).map(|own| [own[0], own[2], own[1]]));
        if is_rigid {
            let points = Vec::from_iter(points.as_slice().iter().copied().map(vec3));
            model.add_rigid_mesh(node, &points, &triangles)?;
            continue;
        }
        let bones = arrays.at(BONES).try_to::<PackedInt32Array>().unwrap_or_default();
        let weights = arrays.at(WEIGHTS).try_to::<PackedFloat32Array>().unwrap_or_default();
        let each = (bones.len() / points.len().max(1)).max(1);
        let pulls = bones.as_slice().chunks(each).zip(weights.as_slice().chunks(each));
        let vertices = points.as_slice().iter().zip(pulls).map(|(&point, (bones, weights))| {
            let pull = |(&bind, &weight): (&i32, &f32)| -> Option<(usize, f64, Vec3)> {
                let (bone, to_bone) = (*binds.get(bind as usize)?)?;
                Some((bone, weight.into(), vec3(to_bone * point)))
            };
            bones.iter().zip(weights).filter_map(pull).collect()
        });
        if !bones.is_empty() {
            model.add_skinned_mesh(node, vertices.collect(), &triangles)?;
        }
    }
    Ok(())
}

/// Each joint of a mesh's skin: its bone, and the way from the mesh to that.
fn binds(rig: &Rig, instance: &Gd<Node3D>) -> Vec<Option<(usize, Transform3D)>> {
    let skin = Some(get!(instance, "skin")).filter(Variant::booleanize);
    let skin = skin.unwrap_or_else(|| call!(rig.node(), "create_skin_from_rest_transforms"));
    let bind = |index: i32| {
        let named = rig.skeleton().find(&call!(skin, "get_bind_name", index).to_string()).ok();
        let bone =
            named.or(usize::try_from(call!(skin, "get_bind_bone", index).to::<i32>()).ok())?;
        Some((bone, call!(skin, "get_bind_pose", index).to()))
    };
    (0..call!(skin, "get_bind_count").to()).map(bind).collect()
}

fn node_name(name: &str) -> GString {
    GString::from(name).validate_node_name()
}

fn collider(baked: &BakedCollider) -> Gd<BladetraceCollider3D> {
    let mut node = BladetraceCollider3D::new_alloc();
    node.set_name(&node_name(&baked.name).to_string());
    for (index, (shape, place)) in (1..).zip(shapes::write(&baked.shape)) {
        let mut child = BladetraceShape3D::new_alloc();
        child.set_name(&format!("Shape{index}"));
        child.set_transform(place);
        child.bind_mut().set_shape(Some(shape));
        node.add_child(&child);
    }
    let mut own = node.bind_mut();
    own.role = match baked.role {
        Role::Weapon => ColliderRole::Weapon,
        Role::Hurtbox => ColliderRole::Hurtbox,
        _ => ColliderRole::Blocker,
    };
    (own.bone, own.priority, own.margin) =
        (GString::from(&baked.bone), baked.priority, baked.margin);
    (own.clashes, own.dormant) = (baked.clashes, baked.dormant);
    own.ignores_level = baked.stopped_by != StoppedBy::AllBlockers;
    drop(own);
    node
}

/// The windows and notifies that the animations' own markers do not give already.
fn listed(rig: &Rig, baked: &Baked) -> Result<Array<Gd<BladetraceWindow>>, Fault> {
    let mut list = Array::new();
    for clip in baked.clips() {
        let marked = windows::marked(&rig.animation(&clip.name().into())?)?;
        let windows = clip.animation().windows().map(|(name, times)| {
            let collider = baked.collider_index(name).map(|index| baked.colliders()[index].role);
            let has_parts =
                baked.colliders().iter().any(|own| own.name.starts_with(&format!("{name}/")));
            let pattern = format!("{}{}", node_name(name), if has_parts { "*" } else { "" });
            match collider {
                _ if name == Clip::ALL_HURTBOXES => {
                    (WindowKind::Invulnerable, String::new(), times)
                }
                Some(Role::Hurtbox) => (WindowKind::Invulnerable, pattern, times),
                Some(Role::Blocker) => (WindowKind::Parry, pattern, times),
                _ => (WindowKind::Hit, pattern, times),
            }
        });
        let notifies = clip
            .animation()
            .notifies()
            .map(|(name, times)| (WindowKind::Notify, name.to_owned(), times));
        for (kind, name, Range { start, end }) in windows.chain(notifies) {
            let mut window = BladetraceWindow::new_gd();
            window.set_name(&format!("{}: {kind:?} {name}", clip.name()));
            let mut own = window.bind_mut();
            (own.animation, own.kind, own.collider) =
                (clip.name().into(), kind, GString::from(&name));
            (own.start, own.end) = (start, end);
            drop(own);
            list.extend(marked.iter().all(|mark| mark.kind != kind).then_some(window));
        }
    }
    Ok(list)
}
