//! What the plugin could not do.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

/// Something about an entity that the plugin could not use. It is also logged as a warning.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fault {
    /// The entity at fault.
    pub entity: Entity,
    /// What is wrong.
    pub cause: FaultCause,
}

/// The cause of a [`Fault`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum FaultCause {
    /// A shape, a pose, a swing, a move or a setting was refused.
    #[error(transparent)]
    Refused(#[from] bladetrace::Error),
    /// A weapon, a hurtbox or a blocker has no shape.
    #[error("it has no `HitShape`, so nothing can touch it")]
    NoShape,
    /// An entity has more than one of `Weapon`, `Hurtbox` and `Blocker`.
    #[error("it has more than one of `Weapon`, `Hurtbox` and `Blocker`; give each its own entity")]
    SeveralRoles,
    /// An Avian collider is of a kind that has no surface here.
    #[error("its Avian collider cannot be used: {0}")]
    UnsupportedCollider(String),
    /// A skeleton has loaded, and lacks the bone that an [`OnBone`](crate::OnBone) names.
    #[error("the skeleton has no bone called {0:?}")]
    NoSuchBone(String),
    /// A baked file lacks the clip that a [`BakedPlayer`](crate::BakedPlayer) names.
    #[error("the baked file has no clip called {0:?}")]
    NoSuchClip(String),
    /// A clip could not be sampled for this character.
    #[error("its clip cannot be baked, so its path between frames is guessed: {0}")]
    NotBaked(bladetrace::Error),
    /// A `FittedShape` found no triangles to fit.
    #[error("its meshes have no triangles that can be read, so no shape fits them")]
    NotFitted,
    /// A private field of Bevy's, which transitions and hit-stops need, is not as the plugin knows it.
    #[error("this version of Bevy's animation cannot be followed: {0}")]
    Reflection(String),
    /// A search ran out of budget, so this weapon may lack a contact in the rest of the frame.
    #[error("its swing is certain only up to {time} s, where a search ran out of budget")]
    #[non_exhaustive]
    Unresolved {
        /// In virtual time.
        time: f64,
    },
}

impl From<bevy::reflect::ReflectPathError<'_>> for FaultCause {
    fn from(error: bevy::reflect::ReflectPathError) -> Self {
        Self::Reflection(error.to_string())
    }
}

#[derive(SystemParam)]
pub(crate) struct Faults<'w, 's> {
    messages: MessageWriter<'w, Fault>,
    names: Query<'w, 's, &'static Name>,
}

impl Faults<'_, '_> {
    pub(crate) fn report(&mut self, entity: Entity, cause: impl Into<FaultCause>) {
        let cause = cause.into();
        match self.names.get(entity) {
            Ok(name) => warn!("{name} ({entity}): {cause}"),
            Err(_) => warn!("{entity}: {cause}"),
        }
        self.messages.write(Fault { entity, cause });
    }
}
