//! Watches a mixer, and holds it in a hit-stop.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::node::ProcessMode;
use godot::prelude::*;

use super::Voice;
use super::player::Player;
use super::rig::Rig;
use super::tree::Tree;
use crate::engine::{Connection, Fault};

/// One of Godot's two loops, by the number that a mixer's `callback_mode_process` has for it.
#[derive(Clone, Copy, PartialEq)]
pub enum Clock {
    Physics = 0,
    Idle = 1,
}

/// The frame that Godot is in.
#[derive(Clone, Copy)]
pub struct Frame {
    pub serial: u64,
    pub clock: Clock,
    pub seconds: f64,
}

thread_local! {
    pub static FRAME: Cell<Frame> = const { Cell::new(Frame { serial: 0, clock: Clock::Idle, seconds: 0.0 }) };
}

enum Source {
    Player(Player),
    Tree(Tree),
}

/// What the mixer's signals write to.
struct Watch {
    rig: Rig,
    source: Source,
    /// There is none if the game advances it.
    clock: Option<Clock>,
    /// The last frame in which it ran, and for how long it has since the last step, if it has posed the skeleton at all.
    serial: u64,
    seconds: Option<f64>,
    /// In place of the frame's seconds, in a hit-stop.
    allowance: Option<f64>,
    blend: Result<Vec<Voice>, Fault>,
    is_stale: bool,
    /// It has posed the skeleton since we began to watch.
    has_applied: bool,
}

impl Watch {
    fn observe(&mut self) {
        let frame = FRAME.get();
        let is_own = self.allowance.is_some() || self.clock.is_none_or(|own| own == frame.clock);
        let seconds = if is_own { self.allowance.unwrap_or(frame.seconds) } else { 0.0 };
        let is_first = is_own && std::mem::replace(&mut self.serial, frame.serial) != frame.serial;
        *self.seconds.get_or_insert(0.0) += if is_first { seconds } else { 0.0 };
        match &mut self.source {
            _ if !self.rig.node().is_instance_valid() => {}
            Source::Player(player) => player.observe(&self.rig),
            Source::Tree(tree) => {
                if std::mem::take(&mut self.is_stale) {
                    *tree = Tree::new(&self.rig);
                }
                self.blend = tree.voices(&self.rig, seconds);
            }
        }
    }
}

pub struct Mixer {
    pub node: Gd<Node>,
    watch: Rc<RefCell<Watch>>,
    _connections: Vec<Connection>,
    /// A tree's root, with the connection to its changes.
    root: Option<(Variant, Option<Connection>)>,
    is_normalized: bool,
    /// In a hit-stop, the process mode to give back.
    held: Option<ProcessMode>,
    voices: Vec<Voice>,
    /// Whether the skeleton shows what the voices say. A game may begin the next clip as one ends.
    pub is_shown: bool,
}

/// The loop in which a mixer runs by itself.
pub fn clock_of(mixer: &Gd<Node>) -> Option<Clock> {
    let mode = call!(mixer, "get_callback_mode_process").to::<i32>();
    [Clock::Physics, Clock::Idle].into_iter().find(|&clock| clock as i32 == mode)
}

impl Mixer {
    pub fn new(rig: Rig) -> Self {
        let node = rig.mixer.clone();
        let is_tree = node.is_class("AnimationTree");
        let source =
            if is_tree { Source::Tree(Tree::new(&rig)) } else { Source::Player(Player::default()) };
        let (clock, blend) = (clock_of(&node), Ok(Vec::new()));
        let mut watch = Watch {
            rig,
            source,
            clock,
            serial: u64::MAX,
            seconds: None,
            allowance: None,
            blend,
            is_stale: false,
            has_applied: false,
        };
        if if is_tree { get!(node, "active") } else { call!(node, "is_playing") }.to() {
            watch.observe();
        }
        let watch = Rc::new(RefCell::new(watch));
        let on = |signal, handle: fn(&mut Watch, &[&Variant])| {
            let watch = watch.clone();
            Connection::new(&node, signal, move |arguments| {
                handle(&mut watch.borrow_mut(), arguments)
            })
        };
        let mut connections = vec![on("mixer_applied", |watch, _| {
            watch.has_applied = true;
            watch.observe();
        })];
        if !is_tree {
            connections.push(on("animation_started", |watch, _| {
                if let Source::Player(player) = &mut watch.source {
                    player.is_asked = true;
                }
            }));
            connections.push(on("animation_finished", |watch, name| {
                if let Source::Player(player) = &mut watch.source {
                    player.finished = Some(name[0].to());
                }
            }));
        }
        let mut mixer = Self {
            is_normalized: !get!(node, "deterministic").to::<bool>(),
            root: is_tree.then(|| (Variant::nil(), None)),
            node,
            watch,
            _connections: connections,
            held: None,
            voices: Vec::new(),
            is_shown: false,
        };
        mixer.watch_root();
        mixer.watch.borrow_mut().is_stale = false;
        mixer
    }

    pub fn clock(&self) -> Option<Clock> {
        self.watch.borrow().clock
    }

    pub fn has_run(&self) -> bool {
        self.watch.borrow().seconds.is_some()
    }

    /// Whether a tree has a node whose blend is not known.
    pub fn is_opaque(&self) -> bool {
        matches!(&self.watch.borrow().source, Source::Tree(tree) if !tree.unknown.is_empty())
    }

    pub fn voices(&self) -> &[Voice] {
        &self.voices
    }

    /// Brings the voices up to the end of a step of some seconds.
    pub fn update(&mut self, step: f64) -> Result<(), Fault> {
        self.watch_root();
        let watch = &mut *self.watch.borrow_mut();
        let allowance = watch.allowance.take();
        watch.clock = clock_of(&self.node);
        let Some(seconds) = watch.seconds.take() else {
            for voice in &mut self.voices {
                (voice.speed, voice.is_starting) = (0.0, false);
            }
            return Ok(());
        };
        (self.is_shown, self.voices) = match &mut watch.source {
            Source::Player(player) => {
                (player.finished.is_none(), player.voices(&watch.rig, seconds, self.is_normalized)?)
            }
            Source::Tree(_) => {
                let voices = std::mem::replace(&mut watch.blend, Ok(Vec::new()))?;
                (true, voices)
            }
        };
        self.is_shown &= watch.has_applied;
        // A mixer in the other loop has run for more or less than the step.
        let pace = if allowance.is_none() && step > 0.0 { seconds / step } else { 1.0 };
        self.voices.iter_mut().for_each(|voice| voice.speed *= pace);
        for bone in 0..watch.rig.skeleton().bones().len() {
            let keyed = self.voices.iter().filter(|voice| voice.motion.is_keyed[bone]);
            let total =
                if self.is_normalized { keyed.map(|own| own.weights[bone]).sum() } else { 1.0 };
            for Voice { motion, weights, .. } in &mut self.voices {
                let weight = weights[bone] / total;
                let counts = motion.is_keyed[bone] && total.abs() > 9e-6 && weight.abs() > 2e-5;
                weights[bone] = if counts { weight } else { 0.0 };
            }
        }
        self.voices.retain(|voice| voice.weights.iter().any(|&weight| weight != 0.0));
        Ok(())
    }

    /// Has a tree read anew when it gets another root or another structure.
    fn watch_root(&mut self) {
        let Some((known, connection)) = &mut self.root else { return };
        let root = call!(self.node, "get_tree_root");
        if root != *known {
            let watch = self.watch.clone();
            watch.borrow_mut().is_stale = true;
            *connection = root.try_to::<Gd<Resource>>().ok().map(|root| {
                Connection::new(&root, "tree_changed", move |_| {
                    // Reading a blend space's triangles can raise this.
                    watch.try_borrow_mut().into_iter().for_each(|mut own| own.is_stale = true);
                })
            });
            *known = root;
        }
    }

    /// Stops it from running by itself. Its other switches would all restart a tree.
    pub fn hold(&mut self) {
        if self.held.is_none() && self.clock().is_some() {
            self.held = Some(self.node.get_process_mode());
            self.node.set_process_mode(ProcessMode::DISABLED);
        }
    }

    /// Notes for how long it may run in this frame, and says whether it is for us to advance it.
    pub fn allow(&mut self, seconds: f64) -> bool {
        self.watch.borrow_mut().allowance = Some(seconds);
        let is_running = || self.root.is_some() || call!(self.node, "is_playing").to();
        self.held.is_some() && get!(self.node, "active").to() && is_running()
    }

    pub fn release(&mut self) {
        if let Some(mode) = self.held.take().filter(|_| self.node.is_instance_valid()) {
            self.node.set_process_mode(mode);
        }
    }
}

impl Drop for Mixer {
    fn drop(&mut self) {
        self.release();
    }
}
