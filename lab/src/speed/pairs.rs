//! Single pairs and batches, beside parry's two swept queries.

use std::hint::black_box;

use anyhow::ensure;
use bladetrace::{Outcome, Path, Query, Sweep, VectorPath};
use lab::reference::Rigid;
use parry3d::math::{Pose, Vector};
use parry3d::query::{self, NonlinearRigidMotion, SweepToiStatus, ToiProxy};
use parry3d::shape::Capsule;

use super::workload::{self, Moving, SWINGS, TARGETS_PER_SWING, TOLERANCE};
use super::{Report, timed};

const ROUNDS: usize = 11;
/// parry stops at an overlap of about this much, so it is within our tolerance too.
pub const SLOP: f32 = 0.5 * TOLERANCE as f32;

pub fn parry_pose(pose: &Rigid) -> Pose {
    Pose::from_parts(pose.position.as_vec3(), pose.rotation.as_quat())
}

pub fn parry_capsule(capsule: &bladetrace::Capsule) -> Capsule {
    Capsule::new(capsule.a().into(), capsule.b().into(), capsule.radius() as f32)
}

fn ours(moving: &Moving) -> Sweep {
    Sweep::between(moving.capsule, moving.from.into(), moving.to.into(), Path::Linear)
        .expect("valid poses")
}

fn linear(moving: &Moving) -> (ToiProxy<'static>, query::Sweep) {
    let Capsule { segment, radius } = parry_capsule(&moving.capsule);
    let sweep =
        query::Sweep::from_poses(&parry_pose(&moving.from), &parry_pose(&moving.to), Vector::ZERO);
    (ToiProxy::from_array([segment.a, segment.b], radius), sweep)
}

fn nonlinear(moving: &Moving) -> (Capsule, NonlinearRigidMotion) {
    let Moving { from, to, .. } = moving;
    let spin = (to.rotation * from.rotation.inverse()).normalize().to_scaled_axis().as_vec3();
    let travel = (to.position - from.position).as_vec3();
    (
        parry_capsule(&moving.capsule),
        NonlinearRigidMotion::new(parry_pose(from), Vector::ZERO, travel, spin),
    )
}

fn time_of_impact(a: &(ToiProxy, query::Sweep), b: &(ToiProxy, query::Sweep)) -> bool {
    let output = query::sweep_time_of_impact(&a.0, &a.1, &b.0, &b.1, 1.0, SLOP);
    black_box(&output).status != SweepToiStatus::Separated
}

fn is_hit(outcome: &Outcome) -> bool {
    black_box(outcome).contact().is_some()
}

/// Pushes one verdict for each pair.
type Method = Box<dyn FnMut(&mut Vec<bool>)>;

/// A method whose inputs are built before the clock starts.
fn prepared<T: 'static>(
    swings: &[workload::Swing],
    prepare: impl Fn(&Moving) -> T,
    mut solve: impl FnMut(&T, &[T], &mut Vec<bool>) + 'static,
) -> Method {
    let inputs: Vec<(T, Vec<T>)> = swings
        .iter()
        .map(|swing| (prepare(&swing.blade), swing.targets.iter().map(&prepare).collect()))
        .collect();
    Box::new(move |verdicts| {
        inputs.iter().for_each(|(blade, targets)| solve(blade, targets, verdicts))
    })
}

fn each<T>(solve: impl Fn(&T, &T) -> bool) -> impl FnMut(&T, &[T], &mut Vec<bool>) {
    move |blade, targets, verdicts| {
        verdicts.extend(targets.iter().map(|target| solve(black_box(blade), target)))
    }
}

fn methods(swings: &[workload::Swing]) -> Vec<(String, Method)> {
    let query = Query::new();
    let cast = |a: &(Capsule, NonlinearRigidMotion), b: &(Capsule, NonlinearRigidMotion)| {
        matches!(
            black_box(query::cast_shapes_nonlinear(&a.1, &a.0, &b.1, &b.0, 0.0, 1.0, true)),
            Ok(Some(_))
        )
    };
    let batched = |path: VectorPath| {
        let mut outcomes = Vec::with_capacity(TARGETS_PER_SWING);
        let method = prepared(swings, ours, move |blade, targets, verdicts| {
            query.vector_path(path).first_contacts(blade, targets, &mut outcomes);
            verdicts.extend(outcomes.iter().map(is_hit));
        });
        (format!("Bladetrace, batched, {}", path.name()), method)
    };
    let single = move |a: &Sweep, b: &Sweep| is_hit(&query.first_contact(a, b));
    let from_poses = each(move |a: &Moving, b: &Moving| single(&ours(a), &ours(b)));
    let parry_from_poses = each(|a: &Moving, b: &Moving| time_of_impact(&linear(a), &linear(b)));
    vec![
        ("parry sweep_time_of_impact".to_owned(), prepared(swings, linear, each(time_of_impact))),
        ("Bladetrace, single".to_owned(), prepared(swings, ours, each(single))),
        batched(VectorPath::Widest),
        batched(VectorPath::Baseline),
        ("parry cast_shapes_nonlinear".to_owned(), prepared(swings, nonlinear, each(cast))),
        (
            "parry sweep_time_of_impact, from poses".to_owned(),
            prepared(swings, |&m| m, parry_from_poses),
        ),
        ("Bladetrace, single, from poses".to_owned(), prepared(swings, |&m| m, from_poses)),
    ]
}

pub fn measure(report: &mut Report) -> anyhow::Result<()> {
    let swings = workload::swings();
    let truth: Vec<_> = swings.iter().flat_map(|swing| swing.truth.iter().copied()).collect();
    let mut methods = methods(&swings);
    let mut results: Vec<_> =
        methods.iter().map(|_| (f64::INFINITY, 0, Vec::with_capacity(truth.len()))).collect();
    // The methods take turns, so that a change in the machine's speed touches them all. Each runs
    // twice in a row, so that its best time has its data in the cache, as a game's would be.
    for _ in 0..ROUNDS {
        for ((_, method), (best, allocations, verdicts)) in methods.iter_mut().zip(&mut results) {
            for _ in 0..2 {
                verdicts.clear();
                let (seconds, allocated) = timed(|| method(verdicts));
                (*best, *allocations) = (best.min(seconds), *allocations + allocated);
            }
        }
    }
    let touched =
        100 * truth.iter().filter(|&&verdict| verdict == Some(true)).count() / truth.len();
    report.lines.push(format!("{SWINGS} swings against {TARGETS_PER_SWING} still capsules each, {touched}% of them touched"));
    let heading = format!(
        "{:<42}{:>8}{:>8}{:>10}{:>8}{:>13}",
        "method", "missed", "false", "ns/pair", "speed", "allocations"
    );
    report.lines.push(heading);
    for ((name, _), (seconds, allocations, verdicts)) in methods.iter().zip(&results) {
        let wrong = |real: bool| {
            verdicts
                .iter()
                .zip(&truth)
                .filter(|&(&found, &is)| is == Some(real) && found != real)
                .count()
        };
        let (missed, ghosts) = (wrong(true), wrong(false));
        let (each, speed) = (seconds * 1e9 / truth.len() as f64, results[0].0 / seconds);
        report.lines.push(format!(
            "{name:<42}{missed:>8}{ghosts:>8}{each:>10.1}{speed:>7.2}×{allocations:>13}"
        ));
        ensure!(
            name.starts_with("parry") || missed + ghosts + allocations == 0,
            "{}",
            report.lines.join("\n")
        );
    }
    report.ratios.insert("single".into(), (results[0].0 / results[1].0).into());
    report.ratios.insert("batch".into(), (results[0].0 / results[2].0).into());
    Ok(())
}
