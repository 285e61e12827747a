use bladetrace_assets::ErrorKind::{Ambiguous, NotFound};
use serde_json::json;

use crate::assert_refused;
use crate::fixture::Gltf;

#[test]
fn nodes_that_share_a_name_can_be_told_apart() {
    let nodes = json!([
        {"name": "Arm.L", "children": [1]},
        {"name": "Hand"},
        {"name": "Arm.R", "children": [3, 4, 5]},
        {"name": "Hand"},
        {"name": "a/b"},
        {"name": "a/b"},
        {},
        {"name": "#0"},
    ]);
    let model = Gltf::new(nodes).read().unwrap();
    let choices = r#"2 nodes are named "Hand"; choose one of "Arm.L/Hand", "Arm.R/Hand""#;
    assert_refused(model.find_node("Hand"), Ambiguous, choices);
    let labels = ["Arm.L", "Arm.L/Hand", "Arm.R", "Arm.R/Hand", "#4", "#5", "#6", "#7"];
    for (node, label) in labels.into_iter().enumerate() {
        assert_eq!(model.node_label(node).unwrap(), label);
        assert_eq!(model.find_node(label).unwrap(), node);
    }
    assert_eq!(model.find_node("/Arm.R/Hand").unwrap(), 3);
    assert_eq!(model.node_label(labels.len()), None);
    assert_refused(model.find_node("Arm.R/a/b"), Ambiguous, r##""#4", "#5""##);
    assert_refused(model.find_node("/Hand"), NotFound, r#"nearest: "Hand""#);
}

#[test]
fn an_unknown_bone_gets_the_nearest_names() {
    let names = ["Head", "mixamorig:RightHand", "RightFoot", "handslot.r"];
    let model = Gltf::new(names.iter().map(|name| json!({"name": name})).collect()).read().unwrap();
    let nearest = r#"a.gltf: no bone is named "righthand"; nearest: "mixamorig:RightHand""#;
    assert_refused(model.find_node("righthand"), NotFound, nearest);
    assert_refused(model.find_node("handsolt_R"), NotFound, r#"nearest: "handslot.r""#);
    assert_refused(model.find_clip(None), NotFound, "the file has no animation");
}

#[test]
fn a_clip_is_found_by_name_or_number() {
    let mut file = Gltf::sliding();
    let clip = |name: Option<&str>| {
        let mut clip = file.json["animations"][0].clone();
        clip["name"] = json!(name);
        clip
    };
    file.json["animations"] = [Some("Idle"), Some("Chop"), Some("Idle"), None].map(clip).into();
    let model = file.read().unwrap();
    assert!(std::ptr::eq(model.find_clip("#2").unwrap(), &model.clips()[2]));
    assert_eq!(model.clips()[3].name(), "#3");
    assert_refused(model.node_motion(&model.clips()[0], 99), NotFound, "there is no node 99");
    assert_refused(model.find_clip("chopp"), NotFound, r#"nearest: "Chop""#);
    assert_refused(model.find_clip("Idle"), Ambiguous, r##"choose one of "#0", "#2""##);
    assert_refused(model.find_clip(None), Ambiguous, "4 clips are in the file");
}
