//! Debug drawing.

use std::collections::VecDeque;

use bevy::color::palettes::tailwind::{AMBER_300, GREEN_400, RED_500, SKY_400, SLATE_300};
use bevy::prelude::*;
use bladetrace::{Drawing, Outline, Role};

use crate::{BladetraceSystems, Combat};

/// Draws swept paths, colliders and contacts. [`BladetraceGizmos`] has the settings.
#[derive(Clone, Copy, Debug, Default)]
pub struct BladetraceGizmosPlugin;

/// What is drawn. Change it through Bevy's `GizmoConfigStore`; a colour of `None` hides its kind.
#[derive(GizmoConfigGroup, Reflect, Clone, Debug)]
#[reflect(Default)]
#[non_exhaustive]
pub struct BladetraceGizmos {
    /// How long sweeps and contacts stay, in seconds of virtual time; 1 by default.
    pub linger: f64,
    /// About how far apart the outlines along a sweep are; 0.15 by default.
    pub spacing: f64,
    /// The length of a contact's normal; 0.3 by default.
    pub normal_length: f32,
    /// A swinging weapon along its path.
    pub sweeps: Option<Color>,
    /// Hits, blocks and clashes, with their normals.
    pub contacts: Option<Color>,
    /// Weapons as they are now.
    pub weapons: Option<Color>,
    /// Hurtboxes.
    pub hurtboxes: Option<Color>,
    /// Blockers.
    pub blockers: Option<Color>,
}

impl Default for BladetraceGizmos {
    fn default() -> Self {
        Self {
            linger: 1.0,
            spacing: 0.15,
            normal_length: 0.3,
            sweeps: Some(AMBER_300.into()),
            contacts: Some(RED_500.into()),
            weapons: Some(SLATE_300.into()),
            hurtboxes: Some(GREEN_400.into()),
            blockers: Some(SKY_400.into()),
        }
    }
}

impl Plugin for BladetraceGizmosPlugin {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<BladetraceGizmos>()
            .add_systems(PostUpdate, draw.after(BladetraceSystems::Detect));
    }
}

fn draw(
    combat: Res<Combat>,
    time: Res<Time>,
    mut gizmos: Gizmos<BladetraceGizmos>,
    mut lingering: Local<VecDeque<(f64, Drawing)>>,
) {
    if !gizmos.config.enabled {
        return lingering.clear();
    }
    let (style, now) = (gizmos.config_ext, combat.world().time());
    while lingering.pop_front_if(|(since, _)| now - *since > style.linger).is_some() {}
    combat.world().draw(style.spacing, |drawing| match drawing {
        Drawing::Collider { role, outline, .. } => {
            let color = match role {
                Role::Weapon => style.weapons,
                Role::Blocker => style.blockers,
                _ => style.hurtboxes,
            };
            if let Some(color) = color {
                draw_outline(&mut gizmos, outline, color);
            }
        }
        // While time stands still, the last step is handed out again.
        _ if time.delta().is_zero() => {}
        _ => lingering.push_back((now, drawing)),
    });
    for &(since, drawing) in lingering.iter() {
        let age = ((now - since) / style.linger).max(0.0) as f32;
        let faded = |color: Color| color.with_alpha(color.alpha() * (1.0 - age * age));
        match (drawing, style.sweeps, style.contacts) {
            (Drawing::Sweep { outline, .. }, Some(color), _) => {
                draw_outline(&mut gizmos, outline, faded(color));
            }
            (Drawing::Contact { point, normal, .. }, _, Some(color)) => {
                let (point, length) = (Vec3::from(point), style.normal_length);
                gizmos.sphere(point, length / 6.0, faded(color));
                gizmos.arrow(point, point + Vec3::from(normal) * length, faded(color));
            }
            _ => {}
        }
    }
}

fn draw_outline(gizmos: &mut Gizmos<BladetraceGizmos>, outline: Outline, color: Color) {
    match outline {
        Outline::Capsule { a, b, radius } => {
            draw_capsule(gizmos, [a.into(), b.into()], radius as f32, color);
        }
        Outline::Cuboid(corners) => {
            for (corner, bit) in (0..8).flat_map(|corner| [1, 2, 4].map(|bit| (corner, bit))) {
                if corner & bit == 0 {
                    gizmos.line(corners[corner].into(), corners[corner | bit].into(), color);
                }
            }
        }
        Outline::Triangle(corners) => gizmos.lineloop(corners.map(Vec3::from), color),
        _ => {}
    }
}

/// Two outlines through the axis and a ring at each end, so that a dense sweep stays legible.
fn draw_capsule(
    gizmos: &mut Gizmos<BladetraceGizmos>,
    [a, b]: [Vec3; 2],
    radius: f32,
    color: Color,
) {
    const STEPS: u8 = 8;
    let axis = (b - a).normalize_or(Vec3::Y);
    let (x, y) = axis.any_orthonormal_pair();
    let half_circle = |center: Vec3, from: Vec3, through: Vec3| {
        (0..=STEPS).map(move |step| {
            let (sin, cos) =
                ops::sin_cos(std::f32::consts::PI * f32::from(step) / f32::from(STEPS));
            center + radius * (cos * from + sin * through)
        })
    };
    for (side, end) in [(x, a), (y, b)] {
        gizmos.lineloop(half_circle(b, side, axis).chain(half_circle(a, -side, -axis)), color);
        gizmos.linestrip(half_circle(end, x, y).chain(half_circle(end, -x, -y)), color);
    }
}
