//! Geometry for debug pictures, as plain data.

use super::world::World;
use crate::math::{Affine, Vec3};
use crate::shape::Outline;
use crate::sweep::{Mover, each_piece};
use crate::world::store::View;
use crate::world::terms::{ColliderId, Event, Role};

/// The most outlines of one weapon in one step, whatever the spacing.
const MAX_OUTLINES: f64 = 1024.0;

/// Something to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Drawing {
    /// A swinging weapon somewhere along its path.
    #[non_exhaustive]
    Sweep {
        /// The weapon.
        id: ColliderId,
        /// When it was there.
        time: f64,
        /// Its shape then.
        outline: Outline,
    },
    /// An enabled collider as it is now. A mesh gives one of these for each triangle.
    #[non_exhaustive]
    Collider {
        /// The collider.
        id: ColliderId,
        /// Its role.
        role: Role,
        /// Its shape.
        outline: Outline,
    },
    /// A hit, a block or a clash.
    #[non_exhaustive]
    Contact {
        /// The role of what was touched.
        role: Role,
        /// Where.
        point: Vec3,
        /// The target's outward normal there.
        normal: Vec3,
    },
}

impl World {
    /// Hands `draw` the last step: each swinging weapon about every `spacing` along its true path,
    /// the contacts, and every collider. Call it before setting the next poses.
    pub fn draw(&self, spacing: f64, mut draw: impl FnMut(Drawing)) {
        let end = self.time();
        for &(id, times) in self.progress.swept().iter().filter(|(_, times)| times[0] < times[1]) {
            if let Ok(view) = self.store.view(id) {
                self.draw_sweep(id, &view, times, spacing, &mut draw);
            }
        }
        for event in &self.events {
            let (role, strike) = match event {
                Event::Hit(strike) => (Role::Hurtbox, strike),
                Event::Blocked(strike) => (Role::Blocker, strike),
                Event::Clash(strike) => (Role::Weapon, strike),
                _ => continue,
            };
            draw(Drawing::Contact {
                role,
                point: strike.contact.point,
                normal: strike.contact.normal,
            });
        }
        for view in self.colliders().flat_map(|id| self.store.view(id)) {
            let (id, span, role) = (view.member.id, view.span_at(end), view.member.role());
            if span.is_present {
                let outlines = view.shape().outlines(Affine::of(span.transform_at(end)));
                outlines.for_each(|outline| draw(Drawing::Collider { id, role, outline }));
            }
        }
    }

    fn draw_sweep(
        &self,
        id: ColliderId,
        view: &View,
        times: [f64; 2],
        spacing: f64,
        draw: &mut impl FnMut(Drawing),
    ) {
        let mut to_next = 0.0;
        // A path that outran the budget is drawn as far as it was followed.
        let _ = each_piece(view, times, self.settings.tolerance, None, |piece| {
            let share = (piece.end - piece.start) / (times[1] - times[0]);
            let outlines = (piece.excursion() / spacing).max(0.0).min(MAX_OUTLINES * share);
            while to_next <= outlines {
                let time = piece.start + (piece.end - piece.start) * (to_next / outlines).max(0.0);
                let transform = Affine::of(view.span_at(time).transform_at(time));
                view.shape()
                    .outlines(transform)
                    .for_each(|outline| draw(Drawing::Sweep { id, time, outline }));
                to_next += 1.0;
            }
            to_next -= outlines;
            true
        });
    }
}
