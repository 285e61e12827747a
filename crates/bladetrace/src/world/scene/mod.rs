//! A fight as plain data: what a scene file holds and what a recorder produces.
//!
//! ```
//! use bladetrace::scene::{Actor, Scene};
//! use bladetrace::{Collider, Motion, Path, Pose, Sphere, Swing};
//!
//! let throw = Motion::between(Pose::at([0.0, 0.0, 0.0]), Pose::at([40.0, 0.0, 0.0]), Path::Linear)?;
//! let mut scene = Scene::new();
//! let stone = scene.add(Actor::new(Collider::weapon(Sphere::new([0.0; 3], 0.05)?)).moving(&throw));
//! scene.add(Actor::new(Collider::hurtbox(Sphere::new([10.2, 0.0, 0.0], 0.15)?)));
//! scene.swings.push((stone, Swing::during(0.0..1.0)));
//!
//! for fps in [3.0, 144.0] {
//!     let events = scene.run(fps)?;
//!     let hit = events.iter().find_map(|event| event.strike()).expect("a hit");
//!     assert!((hit.contact.time - 0.25).abs() < 1e-4);
//! }
//! # Ok::<(), bladetrace::Error>(())
//! ```

mod builder;
mod cast;
mod director;
mod orders;
mod performer;
mod recording;
mod replay;

pub use builder::ReplayBuilder;
pub use cast::{Actor, Alarm, Cue, Direction, Scene};
pub use performer::Performer;
pub use replay::Replay;
