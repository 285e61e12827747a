//! Components that move an entity's `Transform`, by the functions of [`bladetrace::interp`].
//!
//! They run in [`Prepare`](crate::BladetraceSystems::Prepare), so colliders follow them in the same frame.
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_bladetrace::interp::{Damp, MoveCompleted, MoveTo};
//!
//! fn open(mut commands: Commands, gate: Entity, camera: Entity) {
//!     commands.entity(camera).insert(Damp::new(Vec3::new(0.0, 4.0, 6.0), 0.2));
//!     commands
//!         .entity(gate)
//!         .insert(MoveTo::new(Vec3::Y * 3.0, 1.5).ease_in(true).ease_out(true))
//!         .observe(|_: On<MoveCompleted>| info!("The gate is open"));
//! }
//! ```

mod chase;
mod goal;
mod move_to;

use bevy::prelude::*;

use chase::chase;
pub use chase::{Damp, InterpConstantTo, InterpTo};
pub use goal::Goal;
pub use move_to::{MoveCompleted, MoveTo};

use crate::BladetraceSystems;

pub(crate) fn plugin(app: &mut App) {
    let systems = (chase::<InterpTo>, chase::<InterpConstantTo>, chase::<Damp>, move_to::run);
    app.add_message::<MoveCompleted>()
        .register_type::<(InterpTo, InterpConstantTo, Damp, MoveTo)>()
        .add_systems(PostUpdate, systems.chain().in_set(BladetraceSystems::Prepare));
}
