//! What a game sees of a stroke: the bone, once a frame.

use bladetrace::Affine;

use super::{Placed, Stroke};

/// Paths are compared at least this often, in seconds...
const LOOK_EVERY: f64 = 0.002;
/// ...and at least this many times in a frame.
const FEWEST_LOOKS: f64 = 4.0;

#[derive(Clone, Copy)]
pub struct Frame {
    pub time: f64,
    pub bone: Affine,
}

pub struct Frames {
    /// The frame before the first, which a curve bends by.
    pub lead: Frame,
    /// From the last one that is not after the window's start to the first that is not before its end.
    pub all: Vec<Frame>,
    /// The true blade at every frame, and at even times between.
    pub truth: Vec<Placed>,
    /// How many of those there are to a frame.
    pub looks: usize,
}

impl Frames {
    /// The window opens `phase` of a frame after a frame, from 0 up to 1.
    pub fn new(stroke: &Stroke, fps: f64, phase: f64) -> Self {
        let time = |frame: f64| stroke.window.start + (frame - phase) / fps;
        let frame = |number: f64| Frame { time: time(number), bone: (stroke.bone)(time(number)) };
        let length = (stroke.window.end - stroke.window.start) * fps + phase;
        let last = (length - 1e-9).ceil().max(1.0) as usize;
        let looks = (1.0 / (fps * LOOK_EVERY)).ceil().max(FEWEST_LOOKS) as usize;
        let look = |number: usize| stroke.blade_at(time(number as f64 / looks as f64));
        Self {
            lead: frame(-1.0),
            all: (0..=last).map(|number| frame(number as f64)).collect(),
            truth: (0..=last * looks).map(look).collect(),
            looks,
        }
    }

    /// The blade in each frame.
    pub fn blades(&self) -> Vec<Placed> {
        self.truth.iter().step_by(self.looks).copied().collect()
    }
}
