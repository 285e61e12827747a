//! What the game does to its world, at a turn or at an event.

use bladetrace::*;

use crate::chooser::Chooser;
use crate::kit::KIT;
use crate::things::{AIM, ATTACK, WALK};
use crate::watched::{Watched, fail};
use crate::{getters, poses};

pub type Move = fn(&mut Watched, &mut Chooser);

/// So that a fight stays small. Only turns count them, so events can add a few more.
const MAX_BODIES: usize = 4;
const MAX_COLLIDERS: usize = 28;

/// Makes a table of moves, each with its weight and its name. One that is a single call is named after it.
macro_rules! moves {
    ($w:ident, $c:ident; $($weight:literal $name:ident $(($($argument:expr),*))?;)*) => {
        &[$(($weight, stringify!($name), moves!(@ $w, $c, $name $(($($argument),*))?))),*]
    };
    (@ $w:ident, $c:ident, $name:ident) => { $name };
    (@ $w:ident, $c:ident, $name:ident($($argument:expr),*)) => {
        |$w, $c| _ = call!($w, $name($($argument),*))
    };
}

pub const MOVES: &[(usize, &str, Move)] = moves! { w, c;
    6 add;
    2 spawn;
    2 attach;
    2 equip;
    3 launch;
    3 set_timer;
    3 probe;
    2 change;
    8 swing;
    9 play_on;
    6 hit_stop;
    2 shift_origin;
    2 give_poses;
    2 misstep;
    3 look;
    1 reject;
    3 remove(c.collider());
    1 despawn(c.body());
    1 grow(c.body(), &KIT.rigs[usize::from(c.chance(0.8))].skeleton);
    1 teleport(c.free_collider(), c.pose());
    1 teleport_body(c.body(), c.pose());
    2 set_motion(c.free_collider(), &c.motion(150.0));
    3 set_body_motion(c.body(), &c.motion(30.0));
    1 set_enabled(c.collider(), c.chance(0.5));
    2 set_enabled_at(c.collider(), c.time(), c.chance(0.5));
    1 set_body_enabled(c.body(), c.chance(0.6));
    2 set_body_enabled_at(c.body(), c.time(), c.chance(0.7));
    1 clear_bone_poses(c.body());
    3 set_side(c.body(), c.owner(), c.team());
    3 set_rate(c.body(), c.number_or(&[0.0, 1.0], 0.4..2.0));
    2 set_layer_weight(c.body(), c.slot(), c.weight(), c.ramp());
    1 set_layer_shares(c.body(), c.dice.pick(&[WALK, WALK, ATTACK]), &[c.weight(), c.weight()], c.ramp());
    1 set_layer_turn(c.body(), AIM, c.turn(), c.ramp());
    2 set_layer_speed(c.body(), c.slot(), c.speed());
    2 set_layer_time(c.body(), c.slot(), c.number(0.0..0.5));
    2 cancel(c.swing());
    2 set_swing_end(c.swing(), c.time());
    2 set_swing_delay(c.swing(), c.delay());
    2 set_view_delay(c.body(), c.delay());
    1 play(c.free_collider(), &c.playback());
    2 set_windows(c.on_a_track(), &[c.window(), c.window()][..c.dice.index(3)]);
    1 set_speed(c.on_a_track(), c.speed());
    1 set_clip_time(c.on_a_track(), c.number(0.0..0.6));
    1 stop_playing(c.on_a_track());
};

pub const OPENING: [Move; 7] = [spawn, spawn, spawn, add, add, add, swing];

/// A free collider, which stands, follows keys or plays a track. A weapon swings.
fn add(w: &mut Watched, c: &mut Chooser) {
    if c.roster.colliders.live.len() >= MAX_COLLIDERS {
        return;
    }
    let role = c.role();
    let owner = c.chance(0.5).then(|| c.owner());
    let id = call!(w, add(c.new_collider(role).owner(owner).team(c.team())));
    match c.dice.index(8) {
        0 => {}
        // A first pose only places it, so it is the same at every rate.
        1 if w.step_end.is_none() => _ = call!(w, set_pose(id, c.pose())),
        1..4 => _ = call!(w, teleport(id, c.pose())),
        _ => _ = call!(w, set_motion(id, &c.motion(150.0))),
    }
    let is_on_a_track = c.chance(0.4) && call!(w, play(id, &c.playback())).is_ok();
    if role == Role::Weapon && is_on_a_track {
        _ = call!(w, set_windows(id, &[c.window()]));
    } else if role == Role::Weapon {
        swing_with(w, c, id);
    }
}

fn spawn(w: &mut Watched, c: &mut Chooser) {
    if c.roster.bodies.live.len() >= MAX_BODIES {
        return;
    }
    let Ok(body) = call!(w, spawn(c.new_body())) else { return };
    let number = c.user();
    c.roster.bodies.new.insert(number, body);
    w.trace.say(|| {
        format!("    its colliders are {:?}", w.world.colliders_of(body).map(Vec::from_iter))
    });
    if c.chance(0.85) {
        _ = call!(w, set_body_motion(body, &c.motion(30.0)));
    }
    if c.chance(0.4) {
        _ = call!(w, set_view_delay(body, c.delay()));
    }
    for (slot, probability) in [(WALK, 0.5), (ATTACK, 0.95), (AIM, 0.3)] {
        if c.chance(probability) {
            _ = call!(w, play_on(body, slot, c.plain_layer(&KIT.rigs[0], slot)));
        }
    }
}

fn attach(w: &mut Watched, c: &mut Chooser) {
    let (role, body) = (c.role(), c.body());
    let name = if role == Role::Weapon { "sword/spike" } else { "plate" };
    let id = call!(w, attach(body, c.bone(), c.new_collider(role).name(name)));
    if let (Ok(id), Role::Weapon) = (id, role) {
        swing_with(w, c, id);
    }
}

fn equip(w: &mut Watched, c: &mut Chooser) {
    let item = Vec::from_iter((0..c.dice.pick(&[0, 1, 1, 1, 2])).map(|_| {
        let role = c.dice.pick(&[Role::Weapon, Role::Weapon, Role::Weapon, Role::Blocker]);
        c.new_collider(role).name(c.dice.pick(&["sword", "axe/head", "shield"]))
    }));
    _ = call!(w, equip(c.body(), c.bone(), item));
}

fn launch(w: &mut Watched, c: &mut Chooser) {
    _ = call!(w, launch(c.projectile()));
}

/// Few keys are not new, so that some replace or stop a timer.
fn set_timer(w: &mut Watched, c: &mut Chooser) {
    let key = if c.chance(0.3) { 100 + c.topic.generation } else { c.swing_user(false) };
    _ = call!(
        w,
        set_timer(c.chance(0.6).then(|| c.body()), key, c.chance(0.9).then(|| c.number(0.0..0.3)))
    );
}

fn probe(w: &mut Watched, c: &mut Chooser) {
    getters::probe(w, c);
}

/// It keeps the user value, by which the game knows the collider.
fn change(w: &mut Watched, c: &mut Chooser) {
    let id = c.collider();
    let mut new = w.world.collider(id).cloned().unwrap_or_else(|_| c.new_collider(Role::Hurtbox));
    let role = new.get_role();
    new = match c.dice.index(10) {
        0 => c.new_collider(Role::Blocker).user(new.get_user()),
        1..4 => new.owner(c.chance(0.8).then(|| c.owner())).team(c.team()),
        4..8 => new.shape(c.shape(role)),
        _ => c.with_options(new).dormant(c.chance(0.3)),
    };
    _ = call!(w, change(id, new));
}

fn swing(w: &mut Watched, c: &mut Chooser) {
    let weapon = c.weapon();
    swing_with(w, c, weapon);
}

fn swing_with(w: &mut Watched, c: &mut Chooser, weapon: ColliderId) {
    let swing = c.new_swing();
    let key = [swing.get_user(), w.world.collider(weapon).map_or(0, Collider::get_user)];
    if let Ok(id) = call!(w, swing(weapon, swing)) {
        c.roster.swings.new.insert(key, id);
    }
}

fn play_on(w: &mut Watched, c: &mut Chooser) {
    let (body, slot) = (c.body(), c.slot());
    _ = call!(w, play_on(body, slot, c.layer(&w.world, body, slot)));
}

/// For one collider, or for two alike.
fn hit_stop(w: &mut Watched, c: &mut Chooser) {
    let seconds = if c.chance(0.05) { 0.0 } else { c.number(0.01..0.15) };
    for _ in 0..c.dice.pick(&[1, 2]) {
        _ = call!(w, hit_stop(c.collider(), seconds));
    }
}

pub fn reject(w: &mut Watched, _: &mut Chooser) {
    _ = call!(w, reject());
}

fn shift_origin(w: &mut Watched, c: &mut Chooser) {
    let far = c.dice.pick(&[1.0, 300.0]);
    let origin = [c.number(-far..far), c.good(-far..far), 0.0];
    let answer = call!(w, shift_origin(origin));
    must_wait(w, "shift_origin", answer.is_ok());
    if answer.is_ok() {
        c.roster.middle = [0, 1, 2].map(|axis| c.roster.middle[axis] - origin[axis]);
    }
}

/// In a fight that must be the same at every rate, only where they are refused.
fn give_poses(w: &mut Watched, c: &mut Chooser) {
    if !w.run.is_posed && w.step_end.is_none() {
        return;
    }
    match c.dice.index(5) {
        // A first pose only places, so it need not wait.
        0 => _ = call!(w, set_pose(c.free_collider(), c.pose())),
        1 => _ = call!(w, set_root(c.body(), c.pose())),
        _ => {
            let (body, phase) = (c.body(), c.number(0.0..7.0));
            let answer = poses::bones(w, body, c.dice.index(3), phase);
            must_wait(w, "a call with bone poses", answer.is_ok());
        }
    }
}

/// A step that is out of range, or is asked for while another is under way.
fn misstep(w: &mut Watched, c: &mut Chooser) {
    let too_soon = if w.step_end.is_some() { 3.0 } else { f64::INFINITY };
    let seconds = c.dice.pick(&[f64::NAN, -0.1, 2.0 * World::MAX_STEP, too_soon, too_soon]);
    let (name, time) = (c.dice.pick(&["step", "step_to", "next_event"]), c.now + seconds);
    w.trace.call(name, &[if name == "step" { &seconds } else { &time }]);
    let answer = w.attempt(name, |world| match name {
        "step" => world.step(seconds).map(drop),
        "step_to" => world.step_to(time).map(drop),
        _ => world.next_event(time).map(drop),
    });
    must_wait(w, name, answer.is_ok());
    if answer.is_ok() {
        fail(format!("a bad step was accepted: {name}, {seconds} s on"));
    }
}

fn look(w: &mut Watched, c: &mut Chooser) {
    getters::look(w, c);
}

pub fn must_wait(w: &Watched, name: &str, is_accepted: bool) {
    if is_accepted && w.step_end.is_some() {
        fail(format!("a call that must wait for the step's end was accepted: {name}"));
    }
}
