//! A fighter made of primitives, and its clips. It faces +Z.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::animation::{AnimatedBy, AnimationTargetId, animated_field};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_bladetrace::Parry;
use bevy_bladetrace::prelude::*;

/// The chest's turn, the sword arm's turn and drop, the elbow's turn, the wrist's drop, the shield
/// arm's drop, and the stride.
type Stance = [f32; 7];
type Turn = fn(Stance) -> Quat;

const GUARD: Stance = [0.0, -0.3, 0.9, 0.7, -0.5, 0.0, 0.0];
const BREATHING: Stance = [0.1, -0.3, 0.8, 0.7, -0.5, -0.1, 0.0];
const WOUND_UP: Stance = [-0.8, -1.1, -0.2, -0.3, 1.1, -0.3, 0.0];
const FOLLOWED_THROUGH: Stance = [0.9, 0.8, 0.25, 0.3, FRAC_PI_2, 0.4, 0.0];
const BARRING: Stance = [-0.2, -0.6, 1.0, 0.0, -0.6, -1.5, 0.0];

/// The bones that clips turn. The first five are the upper body.
const TURNS: [(&str, Turn); 10] = [
    ("chest", |s| Quat::from_rotation_y(s[0])),
    ("arm", |s| Quat::from_rotation_y(s[1]) * Quat::from_rotation_x(s[2])),
    ("forearm", |s| Quat::from_rotation_y(s[3])),
    ("hand", |s| Quat::from_rotation_x(s[4])),
    ("left arm", |s| Quat::from_rotation_x(s[5])),
    ("hips", |s| Quat::from_rotation_y(0.2 * s[6]) * Quat::from_rotation_x(0.15 * s[6].abs())),
    ("left leg", |s| Quat::from_rotation_x(0.8 * s[6] - 0.3 * s[6].abs())),
    ("right leg", |s| Quat::from_rotation_x(-0.8 * s[6] - 0.3 * s[6].abs())),
    ("left shin", |s| Quat::from_rotation_x(0.2 * s[6] + 0.7 * s[6].abs())),
    ("right shin", |s| Quat::from_rotation_x(-0.2 * s[6] + 0.7 * s[6].abs())),
];

/// Each with whether it is of the upper body.
pub fn bones() -> impl Iterator<Item = (AnimationTargetId, bool)> {
    (0..).zip(TURNS).map(|(i, (bone, _))| (AnimationTargetId::from_iter([bone]), i < 5))
}

/// To idle, to attack, to parry and to run.
pub fn clips() -> Result<[AnimationClip; 4]> {
    let (through, striding) = (FOLLOWED_THROUGH, |stride| [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, stride]);
    Ok([
        clip(&[(0.0, GUARD), (1.0, BREATHING), (2.0, GUARD)])?,
        clip(&[(0.0, GUARD), (0.22, WOUND_UP), (0.44, through), (0.55, through), (0.9, GUARD)])?,
        clip(&[(0.0, GUARD), (0.15, BARRING), (0.5, BARRING), (0.8, GUARD)])?,
        clip(&[(0.0, striding(1.0)), (0.3, striding(-1.0)), (0.6, striding(1.0))])?,
    ])
}

/// A clip that eases from stance to stance.
fn clip(stances: &[(f32, Stance)]) -> Result<AnimationClip> {
    let mut clip = AnimationClip::default();
    for (bone, turn) in TURNS {
        let keys = stances.array_windows().flat_map(|&[(start, from), (end, to)]| {
            (1..=8_u8).map(move |key| {
                let share = f32::from(key) / 8.0;
                let eased = SmoothStepCurve.sample_clamped(share);
                (start.lerp(end, share), turn(std::array::from_fn(|i| from[i].lerp(to[i], eased))))
            })
        });
        let curve =
            AnimatableKeyframeCurve::new([(0.0, turn(stances[0].1))].into_iter().chain(keys))?;
        let curve = AnimatableCurve::new(animated_field!(Transform::rotation), curve);
        clip.add_curve_to_target(AnimationTargetId::from_iter([bone]), curve);
    }
    Ok(clip)
}

/// Makes things that look like their shapes.
#[derive(SystemParam)]
pub struct Workshop<'w, 's> {
    pub commands: Commands<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
}

impl Workshop<'_, '_> {
    pub fn look<M: Into<Mesh>>(&mut self, mesh: M, color: Color) -> impl Bundle + use<M> {
        let material =
            StandardMaterial { base_color: color, perceptual_roughness: 0.8, ..default() };
        (Mesh3d(self.meshes.add(mesh.into())), MeshMaterial3d(self.materials.add(material)))
    }

    pub fn limb(&mut self, [a, b]: [Vec3; 2], radius: f32, color: Color) -> impl Bundle + use<> {
        let turn = Quat::from_rotation_arc(Vec3::Y, (b - a).normalize_or(Vec3::Y));
        let mesh = Mesh::from(Capsule3d::new(radius, a.distance(b))).rotated_by(turn);
        (HitShape::capsule(a, b, radius), self.look(mesh.translated_by(a.midpoint(b)), color))
    }

    /// Builds a body below `root`, which is its animation player, and gives its sword and its shield.
    pub fn figure(&mut self, root: Entity, color: Color) -> [Entity; 2] {
        let (o, y, z) = (Vec3::ZERO, Vec3::Y, Vec3::Z);
        let mut bone = |name: &'static str, parent, at: Vec3, ends, radius| {
            let limb = self.limb(ends, radius, color);
            let joint = (AnimationTargetId::from_iter([name]), AnimatedBy(root), Name::new(name));
            let place = (Transform::from_translation(at), ChildOf(parent));
            self.commands.spawn((Hurtbox, limb, joint, place)).id()
        };
        let hips = bone("hips", root, y * 0.85, [o, y * 0.02], 0.17);
        for (thigh, shin, x) in
            [("left leg", "left shin", 0.11), ("right leg", "right shin", -0.11)]
        {
            let thigh = bone(thigh, hips, vec3(x, -0.05, 0.0), [o, y * -0.36], 0.09);
            bone(shin, thigh, y * -0.36, [o, y * -0.36], 0.075);
        }
        let chest = bone("chest", hips, y * 0.1, [y * 0.1, y * 0.33], 0.2);
        bone("head", chest, y * 0.66, [o, y * 0.03], 0.13);
        let left =
            bone("left arm", chest, vec3(0.26, 0.38, 0.0), [o, vec3(0.08, -0.48, 0.1)], 0.06);
        let arm = bone("arm", chest, vec3(-0.26, 0.38, 0.0), [o, z * 0.28], 0.06);
        let forearm = bone("forearm", arm, z * 0.28, [o, z * 0.26], 0.055);
        let hand = bone("hand", forearm, z * 0.28, [o, y * 0.03], 0.06);
        let blade = self.limb([y * 0.1, y * 1.15], 0.025, Color::WHITE);
        let rim = (0..12_u8).map(|i| Quat::from_rotation_y(TAU * f32::from(i) / 12.0) * z * 0.33);
        let disc = self.look(Cylinder::new(0.33, 0.04).mesh().resolution(12), color.darker(0.1));
        let grip =
            Transform::from_xyz(0.16, -0.36, 0.1).with_rotation(Quat::from_rotation_z(FRAC_PI_2));
        let shield = (Parry, HitShape::hull(rim.collect(), 0.02), disc, grip, ChildOf(left));
        [self.commands.spawn((Weapon, blade, ChildOf(hand))).id(), self.commands.spawn(shield).id()]
    }
}
