//! What a scene's probes touched.

use bladetrace::scene::{Replay, Scene};
use bladetrace::{Role, Touch};
use serde::Serialize;

use super::name_of;
use super::report::word;
use crate::table::{Table, vector};

#[derive(Serialize)]
pub struct Answer {
    time: f64,
    touches: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    kind: &'static str,
    target: String,
    distance: f64,
    point: [f64; 3],
    normal: [f64; 3],
    local_point: [f64; 3],
    #[serde(skip_serializing_if = "Option::is_none")]
    triangle: Option<u32>,
    target_shape: u16,
    is_parry: bool,
}

/// In the order of the scene's list.
pub fn all(scene: &Scene, replay: &Replay) -> Vec<Answer> {
    let row = |touch: &Touch| Row {
        kind: if touch.role == Role::Hurtbox { "hit" } else { "blocked" },
        target: name_of(scene, touch.target.id),
        distance: touch.distance,
        point: touch.point.into(),
        normal: touch.normal.into(),
        local_point: touch.local_point.into(),
        triangle: touch.triangle,
        target_shape: touch.target_shape,
        is_parry: touch.is_parry,
    };
    let answer = |(place, &(time, _))| Answer {
        time,
        touches: replay.answer(place).unwrap_or_default().iter().map(row).collect(),
    };
    scene.probes.iter().enumerate().map(answer).collect()
}

pub fn table(answers: &[Answer]) -> Table {
    let mut table =
        Table::new(&[">probe", ">time", "answer", "target", ">distance", ">point", ">normal"]);
    for (place, Answer { time, touches }) in answers.iter().enumerate() {
        let head = [place.to_string(), format!("{time:.5}")];
        if touches.is_empty() {
            table.row(head.iter().map(String::as_str).chain(["nothing"]));
        }
        for own in touches {
            let what = [
                word(own.kind, own.is_parry).to_owned(),
                own.target.clone(),
                format!("{:.4}", own.distance),
            ];
            table.row(
                head.iter().chain(&what).chain(&[own.point, own.normal].map(|v| vector(v.into()))),
            );
        }
    }
    table
}
