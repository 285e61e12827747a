//! The rules, restated plainly: no steps, no broad phase, and every pair asked again after each event.

use std::collections::HashMap;

use bladetrace::scene::Scene;
use bladetrace::{
    Capsule, Collider, ColliderId, Contact, Motion, Query, Role, Shape, Sweep, Swing, Vec3,
};

use crate::brawl::Touch;

#[derive(Default)]
struct State {
    is_over: bool,
    hits: u32,
    owners_spared_until: HashMap<Option<u64>, f64>,
    passed: Vec<ColliderId>,
    /// The blockers that it was leaving.
    left: Vec<ColliderId>,
    waived_until: HashMap<ColliderId, f64>,
}

fn parts((weapon, swing): &(ColliderId, Swing)) -> Vec<ColliderId> {
    [&[*weapon], swing.get_parts()].concat()
}

fn meet(a: &Collider, b: &Collider) -> bool {
    a.get_owner() != b.get_owner()
        && (a.get_team().is_none() || a.get_team() != b.get_team())
        && a.get_meets() & b.get_layers() != 0
        && b.get_meets() & a.get_layers() != 0
}

fn sweep(scene: &Scene, id: ColliderId, delay: f64) -> Sweep {
    let (actor, motion) =
        (&scene.actors[id.index()], scene.actors[id.index()].motion.as_ref().unwrap());
    let keys = motion.keys().iter().copied().map(|mut key| {
        key.time += delay;
        key
    });
    Sweep::along(actor.collider.get_shape().clone(), &Motion::new(keys, motion.path()).unwrap())
}

fn middle(scene: &Scene, weapon: ColliderId, time: f64) -> Vec3 {
    let actor = &scene.actors[weapon.index()];
    let Shape::Capsule(blade) = actor.collider.get_shape() else { panic!("a weapon is a capsule") };
    actor.motion.as_ref().unwrap().pose_at(time).transform_point((blade.a() + blade.b()) * 0.5)
}

/// A swing, its part, the target, and the target's swing in a clash.
type Pair = (usize, ColliderId, ColliderId, Option<usize>);

fn pairs(scene: &Scene) -> Vec<Pair> {
    let collider = |id: ColliderId| &scene.actors[id.index()].collider;
    let mut pairs = Vec::new();
    for (index, swing) in scene.swings.iter().enumerate() {
        for part in parts(swing) {
            for target in (0..scene.actors.len())
                .map(Scene::id)
                .filter(|&id| meet(collider(part), collider(id)))
            {
                if collider(target).get_role() != Role::Weapon {
                    pairs.push((index, part, target, None));
                } else if part < target {
                    let rivals = (0..scene.swings.len())
                        .filter(|&i| parts(&scene.swings[i]).contains(&target));
                    pairs.extend(rivals.map(|rival| (index, part, target, Some(rival))));
                }
            }
        }
    }
    pairs
}

/// Each event, with the time of the contact that was next in line when it won.
pub fn events(scene: &Scene) -> Vec<(Touch, f64)> {
    let collider = |id: ColliderId| &scene.actors[id.index()].collider;
    let mut states: Vec<State> = scene.swings.iter().map(|_| State::default()).collect();
    let (pairs, mut events, mut now) = (pairs(scene), Vec::new(), 0.0_f64);
    // An answer holds until its pair's earliest time passes it.
    let mut answers: Vec<Option<Option<Contact>>> = vec![None; pairs.len()];
    loop {
        let mut due = Vec::new();
        for (&(index, part, target, rival), answer) in pairs.iter().zip(&mut answers) {
            let (state, swing, other) =
                (&states[index], &scene.swings[index].1, &scene.swings[rival.unwrap_or(index)].1);
            let has_passed = state.passed.contains(&target)
                && rival.is_none_or(|i| states[i].passed.contains(&part));
            let role = collider(target).get_role();
            let spared = state
                .owners_spared_until
                .get(&collider(target).get_owner())
                .filter(|_| role == Role::Hurtbox);
            let start = now
                .max(swing.get_times().start)
                .max(other.get_times().start)
                .max(*spared.unwrap_or(&0.0))
                .max(*state.waived_until.get(&target).unwrap_or(&0.0));
            let end = swing.get_times().end.min(other.get_times().end);
            if state.is_over
                || rival.is_some_and(|i| states[i].is_over)
                || has_passed
                || start >= end
            {
                continue;
            }
            if answer.is_none_or(|found| found.is_some_and(|found| found.time < start)) {
                let delay = if rival.is_some() { 0.0 } else { swing.get_view_delay() };
                let query = Query::new().during(start..end).unwrap();
                let outcome =
                    query.first_contact(&sweep(scene, part, 0.0), &sweep(scene, target, delay));
                *answer = Some(outcome.contact().copied());
            }
            due.extend(answer.flatten().map(|found| {
                ((found.time, role == Role::Hurtbox, part, target, index, rival), found)
            }));
        }
        due.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap());
        let Some(&((time, is_hit, part, target, index, rival), found)) = due.first() else {
            return events;
        };
        let (state, swing) = (&mut states[index], &scene.swings[index].1);
        let (middle, point) = (middle(scene, part, time), found.point - found.normal * found.depth);
        let is_leaving = collider(target).get_role() == Role::Blocker
            && found.closing_speed < -0.05
            && (middle - found.point).dot(found.normal) > 0.0;
        let is_crossed = |&blocker: &ColliderId| {
            let line = Sweep::still(Capsule::new(middle, point, 0.0).unwrap());
            let query = Query::new().during(time..time).unwrap();
            query
                .first_contact(&line, &sweep(scene, blocker, swing.get_view_delay()))
                .contact()
                .is_some()
        };
        if is_leaving || (is_hit && state.left.iter().any(is_crossed)) {
            state.left.extend((is_leaving && !swing.get_through_blockers()).then_some(target));
            state.waived_until.insert(target, ((256.0 * time).floor() + 1.0) / 256.0);
            continue;
        }
        let next_in_line =
            due.iter().map(|due| due.0.0).find(|&next| next > time).unwrap_or(f64::INFINITY);
        events.push((((collider(target).get_role(), part, target), time), next_in_line));
        now = time;
        if is_hit {
            state.hits += 1;
            state.owners_spared_until.insert(
                collider(target).get_owner(),
                time + swing.get_rehit().unwrap_or(f64::INFINITY),
            );
            state.is_over = swing.get_max_hits() == Some(state.hits);
            continue;
        }
        state.passed.push(target);
        state.is_over = !if rival.is_some() {
            swing.get_through_clashes()
        } else {
            swing.get_through_blockers()
        };
        if let Some(rival) = rival {
            states[rival].passed.push(part);
            states[rival].is_over = !scene.swings[rival].1.get_through_clashes();
        }
    }
}
