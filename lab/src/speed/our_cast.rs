//! A battle of [`Character`]s in a `World`, with the default mix and path, at any tick rate.

use bladetrace::{Body, BodyId, Collider, Error, Event, Layer, Swing, World};

use super::army::{Army, CYCLE, FRAME};
use super::battle::{Battle, Hit};
use super::cast::{Character, floor};
use super::moves::{self, Moves};

pub struct OurCast {
    world: World,
    bodies: Vec<BodyId>,
    attacks: Vec<Layer>,
    /// The frames in a tick.
    stride: usize,
}

impl OurCast {
    pub fn new(army: &Army, cast: &[Character], stride: usize) -> Result<Self, Error> {
        let (mut world, mut bodies) =
            (World::builder().history(moves::HISTORY).build()?, Vec::new());
        world.add(Collider::blocker(floor(-4.0, 2 * army.len().isqrt() as u32 + 12, 1.0)));
        for (fighter, own) in (0..army.len()).zip(cast.iter().cycle()) {
            let body = Body::new(&own.skeleton, fighter as u64).at(army.root(fighter, 0).into());
            let body =
                own.carried.iter().fold(body, |body, (bone, own)| body.with(bone, own.clone()));
            let (body, [walk, run]) = (world.spawn(body)?, &own.legs);
            let stride =
                Moves::first_stride(fighter) + army.phase(fighter, 0) as f64 * FRAME / moves::LAP;
            let legs = Layer::blend([(walk, 0.5), (run, 0.5)])
                .looped(true)
                .clip_start(stride.fract() * walk.duration());
            world.play_on(
                body,
                0,
                legs.speed(0.5 * (walk.duration() + run.duration()) / moves::LAP),
            )?;
            world.set_view_delay(body, moves::LAG as f64 * FRAME)?;
            bodies.push(body);
        }
        // The peer looks only for hits. We find blocks and clashes too, but they must not end the swing.
        let rules = Swing::lasting(0.0).through_blockers(true).through_clashes(true);
        let attack = |own: &Character| {
            let layer = Layer::new(&own.attack).mask(&own.spine, 1.0).rules(rules.clone());
            layer.fade_in(moves::FADE_IN).fade_out(moves::FADE_OUT)
        };
        Ok(Self { world, bodies, attacks: cast.iter().map(attack).collect(), stride })
    }
}

impl Battle for OurCast {
    fn step(&mut self, army: &Army, frame: usize, hits: &mut Vec<Hit>) {
        if !frame.is_multiple_of(self.stride) {
            return;
        }
        for (fighter, &body) in self.bodies.iter().enumerate() {
            self.world
                .set_root(body, army.root(fighter, frame + self.stride).into())
                .expect("a valid pose");
            let wait = (CYCLE - army.phase(fighter, frame)) % CYCLE;
            if wait < self.stride {
                let attack = self.attacks[fighter % self.attacks.len()].clone();
                self.world
                    .play_on(body, 1, attack.at((frame + wait) as f64 * FRAME))
                    .expect("a valid layer");
            }
        }
        for event in self.world.step_to((frame + self.stride) as f64 * FRAME).expect("a valid step")
        {
            if let Event::Hit(hit) = event {
                hits.push([hit.weapon, hit.target].map(|party| party.owner.unwrap_or(0) as usize));
            }
        }
    }
}
