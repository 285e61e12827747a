use bladetrace::Vec3;

use crate::{load, worst};

#[test]
#[ignore = "needs ../shared"]
fn poses_agree_with_three_js() {
    let rows = include_str!("three-js.tsv").lines().filter(|row| !row.starts_with('#'));
    let rows: Vec<Vec<&str>> = rows.map(|row| row.split('\t').collect()).collect();
    let mut errors = Vec::new();
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let model = load(rows[0][0]);
        for row in rows {
            let [time, x, y, z] = [3, 4, 5, 6].map(|column| row[column].parse::<f64>().unwrap());
            let (clip, node) = (model.find_clip(row[1]).unwrap(), model.find_node(row[2]).unwrap());
            let (bone, expected) = (model.node_motion(clip, node), Vec3::new(x, y, z));
            let found = bone.unwrap().sample(time).transform_point([0.1, 0.2, 0.3]);
            errors.push((found - expected).length() / expected.length().max(1.0));
            assert!(worst(errors.clone()) < 1e-4, "{row:?}: {found:?}");
        }
    }
    println!("{} points from three.js: within {:.1e}", errors.len(), worst(errors.clone()));
}
