use bladetrace_assets::ErrorKind::{Invalid, TooLarge};

use crate::assert_refused;
use crate::bvh::{ARM, read};

#[test]
fn a_fault_is_named_with_its_line() {
    for (good, bad, message) in [
        ("HIERARCHY", "SKELETON", r#"arm.bvh: line 1: expected HIERARCHY, found "SKELETON""#),
        ("Xposition", "Wposition", "line 5: expected a channel such as"),
        ("Yposition", "Xposition", "line 5: expected a channel that is not yet listed"),
        ("CHANNELS 3", "CHANNELS 99999999999", "line 10: expected a channel such as"),
        ("OFFSET 2 0 0", "", "line 14: expected OFFSET"),
        ("OFFSET 2 0 0", "OFFSET 2,5 0 0", "line 8: expected a number with a decimal point"),
        ("MOTION", "}", "line 16: expected ROOT or MOTION"),
        ("Frames: 3", "Frames: -3", "line 17: expected the number of frames"),
        ("Frames: 3", "Frames: 4000000000", "line 17: 4000000000 frames of 9 numbers cannot fit"),
        ("Time: 0.5", "Time: 0", "line 18: Frame Time must be above 0"),
        ("0 0 4", "0 0 nan", "line 20: expected a finite number"),
        ("0 0 4", "0 4", "line 20: frame 1 has 8 numbers, but the joints have 9 channels"),
        ("0 0 4", "0 0 0 4", "line 20: frame 1 has 10 numbers"),
    ] {
        for end in ["\n", "\r\n", "\r"] {
            let lines: Vec<_> = ARM.lines().map(|line| line.replace(good, bad)).collect();
            assert_refused(read(&lines.join(end)), Invalid, message);
        }
    }
}

#[test]
fn a_cut_is_refused_unless_it_leaves_whole_rows_or_a_whole_skeleton() {
    let text = ARM.trim_end();
    let mut warned = Vec::new();
    for kept in (1..text.len()).map(|length| &text[..length]) {
        match read(kept) {
            Ok(model) => warned.push((kept.trim_end().lines().count(), model.warnings().len())),
            Err(error) => assert_eq!(error.kind(), Invalid, "{error}"),
        }
    }
    warned.dedup();
    assert_eq!(warned, [(15, 1), (19, 1), (20, 1)]);
}

#[test]
fn limits_are_enforced() {
    let deep = format!("HIERARCHY ROOT a {{{}", " JOINT b {".repeat(100_000));
    assert_refused(read(&deep), TooLarge, "more than 1000 levels of nodes");
    let wide = format!("HIERARCHY{}", " ROOT a { OFFSET 0 0 0 }".repeat(100_001));
    assert_refused(read(&wide), TooLarge, "more than 100000 nodes");
    let slow = ARM.replace("Time: 0.5", "Time: 1e9");
    assert_refused(read(&slow), TooLarge, "more than 86400 seconds in a clip");
}

#[test]
fn scales_cannot_multiply_until_poses_overflow() {
    let joints = " JOINT b { OFFSET 1 0 0 CHANNELS 1 Xscale".repeat(30);
    let (ends, row) = (" }".repeat(31), " 1e15".repeat(30));
    let motion = format!("MOTION Frames: 1 Frame Time: 1\n{row}");
    let text = format!("HIERARCHY ROOT a {{ OFFSET 0 0 0{joints}{ends} {motion}");
    assert_refused(read(&text), TooLarge, r#"node 7 "b": with its ancestors, its scale passes"#);
}
