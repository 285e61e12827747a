//! Characters as data, for the battles that both we and the general peer can fight.

use std::ops::Range;

use anyhow::Context;
use bladetrace::{Baked, Clip, Collider, Mesh, Role, Skeleton};

use super::army::FRAME;
use super::moves::{self, Moves};
use super::our_animated::{clip, skeleton};

/// It blends a walk and a run by halves, and attacks from its spine up once in each cycle.
pub struct Character {
    pub skeleton: Skeleton,
    /// Each collider after its bone's name. One is a weapon.
    pub carried: Vec<(String, Collider)>,
    pub legs: [Clip; 2],
    /// It has one window.
    pub attack: Clip,
    pub spine: String,
}

impl Character {
    /// The fighter of the animated battle.
    pub fn of_capsules() -> anyhow::Result<Self> {
        let (moves, skeleton) = (Moves::new(), skeleton()?);
        let [walk, run, cut] =
            [&moves.walk, &moves.run, &moves.attack].map(|take| clip(&skeleton, take));
        let window = moves::WINDOW.start as f64 * FRAME..moves::WINDOW.end as f64 * FRAME;
        let hurtboxes = moves.hurtboxes.iter().map(|&(joint, own)| (joint, Collider::hurtbox(own)));
        let all = hurtboxes.chain([(moves::GRIP, Collider::weapon(moves.sword).name("sword"))]);
        Ok(Self {
            carried: all.map(|(joint, own)| (joint.to_string(), own)).collect(),
            legs: [walk, run],
            attack: cut.window("sword", window)?,
            spine: moves::SPINE.to_string(),
            skeleton,
        })
    }

    /// Knights with a sword and barbarians with an axe, each with a shield and one of three attacks.
    pub fn of_kaykit([knight, barbarian]: &[Baked; 2]) -> anyhow::Result<Vec<Self>> {
        let gear = [
            (knight, ["1H_Sword", "Round_Shield"]),
            (barbarian, ["1H_Axe", "Barbarian_Round_Shield"]),
        ];
        let mut cast = Vec::new();
        for attack in ["Chop", "Slice_Diagonal", "Slice_Horizontal"] {
            for (baked, gear) in gear {
                let clip =
                    |name: &str| baked.animation(name).cloned().context("bake it with .ci/speed");
                let is_carried = |(_, own): &(&str, Collider)| {
                    own.get_role() == Role::Hurtbox
                        || own.get_name().is_some_and(|name| gear.contains(&name))
                };
                let attack = clip(&format!("1H_Melee_Attack_{attack}"))?;
                cast.push(Self {
                    skeleton: attack.skeleton().clone(),
                    carried: baked
                        .carried()
                        .filter(is_carried)
                        .map(|(bone, own)| (bone.into(), own))
                        .collect(),
                    legs: [clip("Walking_A")?, clip("Running_A")?],
                    attack,
                    spine: "spine".into(),
                });
            }
        }
        Ok(cast)
    }

    pub fn window(&self) -> Range<f64> {
        self.attack.windows().next().expect("an attack has a window").1
    }
}

/// Rolling ground just under y = 0, in square cells, from a corner on.
pub fn floor(corner: f64, cells: u32, cell: f64) -> Mesh {
    let side = cells + 1;
    let points = (0..side * side).map(|i| {
        let [x, z] = [i % side, i / side].map(|step| corner + f64::from(step) * cell);
        [x, 0.02 * (x.sin() * z.cos() - 1.0), z]
    });
    let corners = (0..cells * cells).map(|i| i / cells * side + i % cells);
    let triangles = corners.flat_map(|i| [[i, i + side, i + 1], [i + 1, i + side, i + side + 1]]);
    Mesh::new(points, triangles).expect("a valid mesh")
}
