//! The fits that a character has had made, so that a correction does not wait for them again.

use std::sync::{Mutex, PoisonError};

use bladetrace::Affine;
use bladetrace_fit::{Fit, Surface};

use super::{Blocker, Weapon};

#[derive(Default)]
pub(crate) struct Fits {
    weapons: Mutex<Vec<Made>>,
    shields: Mutex<Vec<Made>>,
}

struct Made {
    surface: Surface,
    place: Affine,
    fit: Option<Fit>,
}

impl Fits {
    pub fn weapon(&self, weapon: Weapon) -> Weapon {
        weapon.fitted_by(recalling(&self.weapons, bladetrace_fit::weapon))
    }

    pub fn shield(&self, shield: Weapon) -> Blocker {
        shield.fitted_by(recalling(&self.shields, bladetrace_fit::shield)).into_blocker()
    }
}

fn recalling(
    made: &Mutex<Vec<Made>>,
    fitter: fn(&Surface, Affine) -> Option<Fit>,
) -> impl FnOnce(&Surface, Affine) -> Option<Fit> {
    move |surface, place| {
        let all = || made.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(own) = all().iter().find(|own| own.place == place && own.surface == *surface) {
            return own.fit.clone();
        }
        // The lock is not held meanwhile, so that meshes are fitted side by side.
        let fit = fitter(surface, place);
        all().push(Made { surface: surface.clone(), place, fit: fit.clone() });
        fit
    }
}
