//! Asks a world everything. No choice depends on the answers, but a copy must give the same.

use bladetrace::*;

use crate::chooser::Chooser;
use crate::kit::KIT;
use crate::moves::must_wait;
use crate::plan::digest;
use crate::watched::{Watched, fail};

/// Calls a getter that can refuse, and keeps its answer or what a function makes of that.
macro_rules! ask {
    ($w:ident, $method:ident($($argument:expr),*) $(, $read:expr)?) => {{
        $w.trace.call(stringify!($method), &[$(&$argument),*]);
        let answer = $w.world.$method($($argument),*)$(.map($read))?;
        $w.trace.answer(&answer);
        let (is_accepted, text) = (answer.is_ok(), format!("{answer:?}"));
        $w.saw(stringify!($method), is_accepted, text);
        is_accepted
    }};
}

pub fn look(w: &mut Watched, c: &mut Chooser) {
    present(w, c);
    c.dice.pick(&[past, past, future, picture, saved])(w, c);
}

/// Its bounds must hide nothing: an explanation looks at every collider, and has to agree.
pub fn probe(w: &mut Watched, c: &mut Chooser) {
    let probe = c.probe();
    ask!(w, probe(&probe));
    let Ok(touches) = w.world.probe(&probe) else { return };
    for id in w.world.colliders() {
        let why = w.world.explain_probe(&probe, w.world.time(), id);
        if matches!(why, Ok(Explanation::Struck { .. }))
            != touches.iter().any(|own| own.target.id == id)
        {
            fail(format!(
                "a probe and its explanation differ: {id:?} is {why:?}, against {touches:?}"
            ));
        }
    }
}

fn present(w: &mut Watched, c: &mut Chooser) {
    let (id, weapon, player) = (c.collider(), c.weapon(), c.on_a_track());
    let (body, slot, name) = (c.body(), c.slot(), c.dice.pick(&["shield", "sword/blade", ""]));
    ask!(w, collider(id), Collider::get_user);
    ask!(w, body_of(id));
    ask!(w, colliders_of(body), Vec::from_iter);
    ask!(w, find_collider(body, name));
    ask!(w, rate(body));
    ask!(w, root(body));
    ask!(w, root_motion(body, 0.1371));
    ask!(w, open_notifies(body), Vec::from_iter);
    ask!(w, layer_speed(body, slot));
    ask!(w, layer_time(body, slot));
    ask!(w, next_window(weapon));
    ask!(w, speed(player));
    ask!(w, clip_time(player));
    let swings = w.world.swings().map(|swing| {
        let spent = (Vec::from_iter(swing.spent_owners()), Vec::from_iter(swing.spent_colliders()));
        let rules = (swing.rules(), swing.view_delay());
        (swing.id(), swing.weapon(), swing.times(), swing.hits(), rules, spent)
    });
    let answers = [
        ("swings", format!("{:?}", Vec::from_iter(swings))),
        ("bodies", format!("{:?}", Vec::from_iter(w.world.bodies()))),
        ("colliders", format!("{:?}", Vec::from_iter(w.world.colliders()))),
        ("time", w.world.time().to_string()),
        ("tolerance", w.world.tolerance().to_string()),
    ];
    answers.into_iter().for_each(|(name, answer)| w.saw(name, true, answer));
}

fn past(w: &mut Watched, c: &mut Chooser) {
    let (id, body, swing, bone) = (c.collider(), c.body(), c.swing(), c.dice.index(4));
    let (time, seen_by) = (c.now - c.number_or(&[0.0], -0.05..0.5), c.chance(0.5).then_some(swing));
    ask!(w, transform_at(id, time));
    ask!(w, bone_at(body, bone, time));
    ask!(w, recall(id, time, seen_by));
    ask!(w, recall_layers(body, time));
    ask!(w, closest_points(swing, id, time));
    ask!(w, explain(swing, id));
    let probe = c.probe();
    ask!(w, explain_probe(&probe, time, id));
}

fn future(w: &mut Watched, c: &mut Chooser) {
    let (body, slot, seconds) = (c.body(), c.slot(), c.number(0.0..0.4));
    let layer = c.layer(&w.world, body, slot);
    ask!(w, forecast(body, slot, layer.clone(), seconds));
}

/// A restored world has no last step to draw, so the picture is not compared.
fn picture(w: &mut Watched, c: &mut Chooser) {
    let spacing = c.number(0.1..1.0);
    w.trace.call("draw", &[&spacing]);
    w.world.draw(spacing, |drawing| _ = std::hint::black_box(drawing));
    w.count("draw", true);
}

fn saved(w: &mut Watched, c: &mut Chooser) {
    ask!(w, recording(), drop);
    let is_saved = ask!(w, to_bytes(), digest);
    must_wait(w, "to_bytes", is_saved);
    w.trace.call("to_bytes_without", &[]);
    let bytes = w.world.to_bytes_without(&KIT.shared);
    w.count("to_bytes_without", bytes.is_ok());
    let Ok(mut bytes) = bytes else { return };
    let place = c.dice.index(bytes.len());
    bytes.truncate(place);
    let loaded = [World::from_bytes(&bytes), World::from_bytes_with(&bytes, &KIT.shared)];
    for (name, world) in ["from_bytes", "from_bytes_with"].into_iter().zip(loaded) {
        w.count(name, world.is_ok());
        if world.is_ok() {
            fail(format!("a world that is cut short was loaded: {name}, with {place} bytes"));
        }
    }
}
