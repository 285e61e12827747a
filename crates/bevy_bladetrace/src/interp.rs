//! Components that move an entity's `Transform`, by the functions of [`bladetrace::interp`].
//!
//! They run in [`BladetraceSystems::Prepare`], so colliders follow them in the same frame.
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_bladetrace::interp::{Damp, Goal, MoveCompleted, MoveTo};
//!
//! fn open(mut commands: Commands, gate: Entity, camera: Entity) {
//!     commands.entity(camera).insert(Damp { goal: Goal::from(Vec3::new(0.0, 4.0, 6.0)), half_life: 0.2 });
//!     commands
//!         .entity(gate)
//!         .insert(MoveTo::new(Vec3::Y * 3.0, 1.5).ease_in().ease_out())
//!         .observe(|_: On<MoveCompleted>| info!("The gate is open"));
//! }
//! ```

use bevy::prelude::*;
use bladetrace::interp::{self, Move, damp, interp_constant_to, interp_to};
use bladetrace::{Error, Pose};

use crate::BladetraceSystems;
use crate::fault::Faults;

/// Where an entity is to go, relative to its parent. What is `None` is left alone.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Default)]
pub struct Goal {
    /// The translation to reach.
    pub translation: Option<Vec3>,
    /// The rotation to reach.
    pub rotation: Option<Quat>,
}

impl From<Vec3> for Goal {
    fn from(translation: Vec3) -> Self {
        Self { translation: Some(translation), rotation: None }
    }
}

impl From<Quat> for Goal {
    fn from(rotation: Quat) -> Self {
        Self { translation: None, rotation: Some(rotation) }
    }
}

impl From<Transform> for Goal {
    fn from(Transform { translation, rotation, .. }: Transform) -> Self {
        Self { translation: Some(translation), rotation: Some(rotation) }
    }
}

impl Goal {
    fn step(
        self,
        from: Transform,
        slide: impl FnOnce(Vec3, Vec3) -> Vec3,
        turn: impl FnOnce(Quat, Quat) -> Quat,
    ) -> Transform {
        let Transform { translation, rotation, scale } = from;
        let translation = self.translation.map_or(translation, |goal| slide(translation, goal));
        let rotation = self.rotation.map_or(rotation, |goal| turn(rotation, goal));
        Transform { translation, rotation, scale }
    }
}

/// Starts fast and slows near the goal, by [`interp_to`]. As in Unreal, it depends on the frame rate.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
#[require(Transform)]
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
pub struct Damp {
    /// Where to.
    pub goal: Goal,
    /// The seconds in which it covers half the remaining way.
    pub half_life: f32,
}

/// Reaches a goal in a given time, by [`interp::MoveTo`], turning along the shortest arc.
///
/// It then removes itself and sends [`MoveCompleted`]. Insert another to head somewhere else.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
#[require(Transform)]
#[must_use]
pub struct MoveTo {
    goal: Goal,
    seconds: f32,
    eases_in: bool,
    eases_out: bool,
    #[reflect(ignore)]
    run: Option<interp::MoveTo>,
}

/// A [`MoveTo`] has arrived or was stopped. It is a message, and an event for the entity.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveCompleted {
    /// The entity that moved.
    pub entity: Entity,
}

impl MoveTo {
    /// A move at a steady speed from wherever the entity is.
    pub fn new(goal: impl Into<Goal>, seconds: f32) -> Self {
        Self { goal: goal.into(), seconds, eases_in: false, eases_out: false, run: None }
    }

    /// The same move with a slow start.
    pub fn ease_in(self) -> Self {
        Self { eases_in: true, ..self }
    }

    /// The same move with a slow end.
    pub fn ease_out(self) -> Self {
        Self { eases_out: true, ..self }
    }

    /// Halts in place. It still completes.
    pub fn stop(&mut self) {
        self.redirect(interp::MoveTo::stop);
    }

    /// Heads back to where the move began, in the time that it has run so far.
    pub fn go_back(&mut self) {
        self.redirect(interp::MoveTo::go_back);
    }

    fn redirect(&mut self, change: fn(&mut interp::MoveTo)) {
        match &mut self.run {
            Some(run) => change(run),
            None => *self = Self::new(Goal::default(), 0.0),
        }
    }

    /// The next transform, and whether it is the last.
    fn advance(&mut self, from: Transform, dt: f64) -> Result<(Transform, bool), Error> {
        let run = match &mut self.run {
            Some(run) => run,
            None => {
                let to = self.goal.step(from, |_, goal| goal, |_, goal| goal);
                let request = Move::to(Pose::new(to.translation, to.rotation))
                    .over(self.seconds.into())
                    .ease_in(self.eases_in)
                    .ease_out(self.eases_out);
                let mut run = interp::MoveTo::new(Pose::new(from.translation, from.rotation))?;
                run.start(request.shortest_path(true))?;
                self.run.insert(run)
            }
        };
        let is_complete = run.update(dt)?;
        let Pose { position, rotation, .. } = run.pose();
        Ok((self.goal.step(from, |_, _| position.into(), |_, _| rotation.into()), is_complete))
    }
}

trait Chaser: Component {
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

pub(crate) fn plugin(app: &mut App) {
    let systems = (chase::<InterpTo>, chase::<InterpConstantTo>, chase::<Damp>, run_moves);
    app.add_message::<MoveCompleted>()
        .register_type::<(InterpTo, InterpConstantTo, Damp, MoveTo)>()
        .add_systems(PostUpdate, systems.chain().in_set(BladetraceSystems::Prepare));
}

fn chase<C: Chaser>(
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

fn run_moves(
    mut movers: Query<(Entity, &mut MoveTo, &mut Transform)>,
    time: Res<Time>,
    mut commands: Commands,
    mut faults: Faults,
) {
    for (entity, mut mover, mut transform) in &mut movers {
        match mover.advance(*transform, time.delta_secs_f64()) {
            Ok((next, is_complete)) => {
                transform.set_if_neq(next);
                if is_complete {
                    commands.entity(entity).try_remove::<MoveTo>();
                    crate::events::announce(&mut commands, MoveCompleted { entity });
                }
            }
            Err(error) => {
                commands.entity(entity).try_remove::<MoveTo>();
                faults.report(entity, error);
            }
        }
    }
}
