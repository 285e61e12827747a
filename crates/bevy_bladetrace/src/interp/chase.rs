//! Components that chase a goal for as long as they are there.

use bevy::prelude::*;
use bladetrace::Error;
use bladetrace::interp::{damp, interp_constant_to, interp_to};

use super::Goal;
use crate::fault::Faults;

/// Starts fast and slows near the goal, by [`interp_to`]. As in Unreal, it depends on the frame rate.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
#[require(Transform)]
#[non_exhaustive]
pub struct InterpTo {
    /// Where to.
    pub goal: Goal,
    /// The share of the remaining way that it would cover in a second.
    pub speed: f32,
}

/// Moves at a steady speed, by [`interp_constant_to`].
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
#[require(Transform)]
#[non_exhaustive]
pub struct InterpConstantTo {
    /// Where to.
    pub goal: Goal,
    /// In units a second.
    pub speed: f32,
    /// In radians a second.
    pub turn_speed: f32,
}

/// Starts fast and slows near the goal, by [`damp`]: the same at any frame rate.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
#[require(Transform)]
#[non_exhaustive]
pub struct Damp {
    /// Where to.
    pub goal: Goal,
    /// The seconds in which it covers half the remaining way.
    pub half_life: f32,
}

impl InterpTo {
    /// Chases a goal.
    pub fn new(goal: impl Into<Goal>, speed: f32) -> Self {
        Self { goal: goal.into(), speed }
    }
}

impl InterpConstantTo {
    /// Chases a goal.
    pub fn new(goal: impl Into<Goal>, speed: f32, turn_speed: f32) -> Self {
        Self { goal: goal.into(), speed, turn_speed }
    }
}

impl Damp {
    /// Chases a goal.
    pub fn new(goal: impl Into<Goal>, half_life: f32) -> Self {
        Self { goal: goal.into(), half_life }
    }
}

pub(super) trait Chaser: Component {
    fn step(&self, from: Transform, dt: f64) -> Transform;
}

impl Chaser for InterpTo {
    fn step(&self, from: Transform, dt: f64) -> Transform {
        let Self { goal, speed } = *self;
        goal.step(from, |a, b| interp_to(a, b, dt, speed), |a, b| interp_to(a, b, dt, speed))
    }
}

impl Chaser for InterpConstantTo {
    fn step(&self, from: Transform, dt: f64) -> Transform {
        let slide = |a, b| interp_constant_to(a, b, dt, self.speed);
        self.goal.step(from, slide, |a, b| interp_constant_to(a, b, dt, self.turn_speed))
    }
}

impl Chaser for Damp {
    fn step(&self, from: Transform, dt: f64) -> Transform {
        let Self { goal, half_life } = *self;
        goal.step(from, |a, b| damp(a, b, dt, half_life), |a, b| damp(a, b, dt, half_life))
    }
}

pub(super) fn chase<C: Chaser>(
    mut chasers: Query<(Entity, Ref<C>, &mut Transform)>,
    time: Res<Time>,
    mut faults: Faults,
) {
    for (entity, chaser, mut transform) in &mut chasers {
        let next = chaser.step(*transform, time.delta_secs_f64());
        if next.is_finite() {
            transform.set_if_neq(next);
        } else if chaser.is_changed() {
            faults.report(entity, Error::NotFinite { what: "the goal or the speed" });
        }
    }
}
