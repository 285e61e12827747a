use bladetrace::Vec3;
use bladetrace_assets::ErrorKind::Invalid;
use bladetrace_assets::{Error, Model};

use crate::{assert_near, assert_refused, point};

/// A hand that turns once about Z between two keys, in a take from second -1 to second 2.
const ARM: &str = include_str!("arm.fbx");
const X: [f64; 3] = [1.0, 0.0, 0.0];

fn read(text: &str) -> Result<Model, Error> {
    Model::from_bytes("arm.fbx", text.as_bytes())
}

#[test]
fn a_take_starts_at_0_and_turns_the_whole_way_between_two_keys() {
    let model = read(ARM).unwrap();
    assert_eq!((model.clips()[0].name(), model.clips()[0].duration()), ("Attack", 3.0));
    assert_near(point(&model, "hand", 0.0, X), [4.0, 0.0, 0.0]);
    assert_near(point(&model, "hand", 0.5, X), [2.0, 3.0, 0.0]);
    assert_near(point(&model, "hand", 1.5, X), [2.0, -3.0, 0.0]);
}

#[test]
fn a_sparse_curve_is_exact_on_every_frame_at_any_rate() {
    // FBX's time modes: film, PAL, 100 Hz, and NTSC at its three rates.
    let ntsc = [(13, 24.0), (9, 30.0), (17, 60.0)].map(|(mode, rate)| (mode, rate / 1.001));
    for (mode, rate) in [(11, 24.0), (10, 25.0), (2, 100.0)].into_iter().chain(ntsc) {
        let setting = format!("P: \"TimeMode\", \"enum\", \"\", \"\",{mode}\nP: \"UpAxis\"");
        // A cubic curve with level tangents.
        let text = ARM.replace(r#"P: "UpAxis""#, &setting).replace("a: 4", "a: 1032");
        let model = read(&text).unwrap();
        let scene = ufbx::load_memory(text.as_bytes(), Default::default()).unwrap();
        for frame in 0..20 {
            let time = f64::from(frame) / rate;
            let angle = ufbx::evaluate_curve(&scene.anim_curves[0], time, 0.0).to_radians();
            let expected = Vec3::new(2.0 + 2.0 * angle.cos(), 3.0 * angle.sin(), 0.0);
            let error = (point(&model, "hand", 1.0 + time, X) - expected).length();
            assert!(error < 1e-8, "frame {frame} at {rate} Hz is off by {error}");
        }
    }
}

#[test]
fn the_unit_and_the_up_axis_are_reported() {
    let model = read(ARM).unwrap();
    assert!((model.metres_per_unit().unwrap() - 0.0254).abs() < 1e-9);
    assert_eq!(model.up(), Some(Vec3::Z));
}

#[test]
fn scale_is_inherited_in_three_ways() {
    for (way, y) in [(0, 2.0), (1, 3.0), (2, 1.0)] {
        let text = ARM.replace(r#""enum", "", "",1"#, &format!(r#""enum", "", "",{way}"#));
        assert_near(point(&read(&text).unwrap(), "hand", 0.5, X), [2.0, y, 0.0]);
    }
}

#[test]
fn a_constant_key_is_a_jump() {
    let model = read(&ARM.replace("a: 4", "a: 2").replace("0,360", "0,90")).unwrap();
    assert_eq!(crate::motion(&model, "hand").jump_times(), [2.0]);
    assert_near(point(&model, "hand", 1.9999, X), [4.0, 0.0, 0.0]);
    assert_near(point(&model, "hand", 2.0, X), [2.0, 3.0, 0.0]);
}

#[test]
fn a_file_cut_at_any_byte_is_refused() {
    for length in 1..ARM.trim_end().len() {
        assert_refused(read(&ARM[..length]), Invalid, "cut short");
    }
}

#[test]
fn a_cycle_among_nodes_is_refused() {
    assert_refused(read(&ARM.replace(r#""OO",1,0"#, r#""OO",1,2"#)), Invalid, "cycle");
}

#[test]
fn a_changed_byte_gives_an_error_or_finite_poses() {
    for index in 0..ARM.len() {
        let mut bytes = ARM.as_bytes().to_vec();
        bytes[index] = b'9';
        let Ok(model) = Model::from_bytes("arm.fbx", &bytes) else { continue };
        for placed in model.clips().iter().flat_map(|clip| model.pose(clip, 0.3)) {
            assert!(placed.transform_point(X).length().is_finite(), "byte {index}");
        }
    }
}

#[test]
fn a_curve_that_repeats_within_its_take_gets_a_warning() {
    let warnings = |side: &str| {
        let repeats = format!("{side}-Extrapolation: {{\nType: R\nRepetition: -1\n}}\n; Linear");
        let text = include_str!("arm.fbx").replace("; Linear", &repeats);
        Model::from_bytes("arm.fbx", text.as_bytes()).unwrap().warnings().to_vec()
    };
    assert!(warnings("Post")[0].starts_with(r#"take "Attack": a curve of "hand" repeats"#));
    // The take begins at the first key.
    assert!(warnings("Pre").is_empty());
}
