//! Any bytes give an error, or a model whose poses are numbers and whose nodes can be named.

#![no_main]

use bladetrace_assets::Model;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(model) = Model::from_bytes("fuzz.bvh", bytes) else { return };
    let last = model.nodes().len() - 1;
    assert_eq!(model.find_node(&model.node_label(last).unwrap()).unwrap(), last);
    for clip in model.clips() {
        let motion = model.node_motion(clip, last).unwrap();
        assert!(motion.jump_times().is_empty());
        for time in [0.0, 0.37, 1.0].map(|share| share * clip.duration()) {
            let placed = motion.sample(time);
            assert!(placed.position.to_array().iter().all(|x| x.is_finite()));
            assert_eq!(model.pose(clip, time)[last].position, placed.position);
        }
    }
});
