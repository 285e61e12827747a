//! Debug drawing, into Bevy's buffer of lines.

use bevy::gizmos::GizmoPlugin;
use bevy::prelude::*;
use bevy_bladetrace::prelude::*;

use crate::stage::*;

#[test]
fn a_sweep_lies_along_the_arc_and_lingers_for_a_second() {
    let mut stage = Stage::with(5.0, default(), |app| {
        app.add_plugins((bevy::mesh::MeshPlugin, GizmoPlugin, BladetraceGizmosPlugin));
    });
    stage.slasher(Swing::during(0.0..0.2));
    let is_drawn = |stage: &Stage| {
        let assets = stage.world().resource::<Assets<GizmoAsset>>();
        let mut points = assets.iter().flat_map(|(_, lines)| &lines.buffer().strip_positions);
        points.any(|point| point.distance(1.5 * on_circle(1.0)) < 0.15)
    };
    stage.run_to(1.0);
    assert!(is_drawn(&stage));
    stage.run_to(1.8);
    assert!(!is_drawn(&stage));
}
