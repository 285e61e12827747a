//! The plugin, and the order of its systems.

use bevy::animation::transition::advance_transitions;
use bevy::animation::{advance_animations, animate_targets};
use bevy::app::AnimationSystems;
use bevy::asset::AssetEventSystems;
use bevy::prelude::*;

use crate::follow::{character, holds, library, loose, poses, root, snapshot};
use crate::{Combat, Fault, HitWindows};
use crate::{baked, bone, combat, detect, events, interp, orders, register, skeleton};

/// Finds hits once a frame, on virtual time.
///
/// It needs only Bevy's time and transform plugins. Add it after `AssetPlugin`, if there is one.
///
/// # Panics
///
/// When it is added, if a setting is out of range.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct BladetracePlugin {
    world: bladetrace::WorldBuilder,
    history: f64,
    teleport_speed: f32,
}

impl Default for BladetracePlugin {
    fn default() -> Self {
        Self { world: bladetrace::World::builder(), history: 0.0, teleport_speed: 150.0 }
    }
}

impl BladetracePlugin {
    /// How far off a contact may be, in world units; 0.001 by default.
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { world: self.world.tolerance(tolerance), ..self }
    }

    /// How many seconds of past motion to keep: the longest [`ViewDelay`](crate::ViewDelay).
    /// None by default.
    pub fn history(self, seconds: f64) -> Self {
        Self { world: self.world.history(seconds), history: seconds, ..self }
    }

    /// How many seconds to keep for [`bladetrace::World::explain`]. None by default.
    pub fn record(self, seconds: f64) -> Self {
        Self { world: self.world.record(seconds), ..self }
    }

    /// A character or a loose collider that outruns this has teleported, and is not swept. It is
    /// in units a second, 150 by default, and may be infinite. See also [`crate::Teleport`].
    pub fn teleport_speed(self, teleport_speed: f32) -> Self {
        Self { teleport_speed, ..self }
    }
}

/// The plugin's work, in order. All of it is in `PostUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BladetraceSystems {
    /// Attaches things to bones and runs the [`interp`] components. It comes before Bevy animates.
    Prepare,
    /// Reads the frame's final poses. It comes after transforms are propagated.
    Follow,
    /// Finds the frame's contacts, writes the messages and triggers the observers. A system that
    /// runs after this reads them in the same frame.
    Detect,
}

impl Plugin for BladetracePlugin {
    fn build(&self, app: &mut App) {
        use BladetraceSystems::{Detect, Follow, Prepare};
        let world = self.world.build().unwrap_or_else(|error| panic!("BladetracePlugin: {error}"));
        assert!(self.teleport_speed > 0.0, "BladetracePlugin: the teleport speed must be positive");

        let prepare = (combat::begin_frame, baked::spawn_parts, bone::attach, skeleton::fit_out);
        let prepare = (prepare.chain(), holds::plan, poses::look::<{ poses::BEFORE }>);
        let follow = (
            (register::note_edits, register::refresh::<false>).chain(),
            (register::note_teleports, library::forget_changed, poses::look::<{ poses::AFTER }>)
                .chain(),
            (orders::obey, character::follow, loose::follow).chain(),
        );
        app.insert_resource(Combat::new(world, self.history, self.teleport_speed.into()))
            .init_resource::<character::Characters>()
            .init_resource::<loose::LooseColliders>()
            .init_resource::<library::Library>()
            .init_resource::<snapshot::Snapshots>()
            .init_resource::<root::TickStart>()
            .init_resource::<poses::Touches>()
            .init_resource::<HitWindows>()
            .init_resource::<orders::Orders>()
            .add_message::<Fault>()
            .add_observer(orders::note_hit_stop)
            .add_observer(orders::note_launch)
            .add_systems(FixedFirst, root::begin_tick)
            .add_systems(FixedLast, root::end_tick)
            .add_plugins((register::plugin, events::plugin, baked::plugin, interp::plugin))
            .configure_sets(
                PostUpdate,
                (
                    Prepare.before(AnimationSystems).before(TransformSystems::Propagate),
                    Follow
                        .after(AnimationSystems)
                        .after(TransformSystems::Propagate)
                        .after(AssetEventSystems),
                    Detect.after(Follow),
                ),
            )
            .add_systems(
                PostUpdate,
                (
                    prepare.chain().in_set(Prepare),
                    follow.chain().in_set(Follow),
                    (
                        snapshot::before.before(advance_transitions),
                        snapshot::after
                            .after(snapshot::before)
                            .after(advance_animations)
                            .before(animate_targets),
                        poses::note_animation.after(animate_targets),
                    )
                        .in_set(AnimationSystems),
                    (detect::detect, holds::rewind, baked::move_roots).chain().in_set(Detect),
                ),
            );
        #[cfg(feature = "fit")]
        app.register_type::<crate::FittedShape>()
            .add_systems(PostUpdate, crate::fit::fit_shapes.in_set(Prepare));
        #[cfg(feature = "avian")]
        app.add_systems(PostUpdate, crate::avian::copy_shapes.in_set(Prepare));
    }
}
