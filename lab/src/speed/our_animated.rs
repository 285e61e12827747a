//! The animated battle in a `World`.

use bladetrace::{
    Body, BodyId, Bone, Channel, Clip, Collider, Interpolation, Layer, Mix, Path, Pose, Skeleton,
    World,
};

use super::army::{Army, FRAME};
use super::battle::{Battle, Hit};
use super::moves::{self, Moves, Take};
use super::our_battle::{step, swing};

pub struct OurAnimated {
    pub world: World,
    bodies: Vec<BodyId>,
    attack: Layer,
}

pub fn skeleton() -> Result<Skeleton, bladetrace::Error> {
    let joints = moves::SKELETON.into_iter().enumerate();
    Skeleton::new(joints.map(|(i, (up, at))| Bone::new(i.to_string(), up, Pose::at(at))))
}

pub fn clip(skeleton: &Skeleton, take: &Take) -> Clip {
    let last = (take.keys.len() - 1) as f64;
    let times: Vec<_> = (0..take.keys.len()).map(|key| take.duration * key as f64 / last).collect();
    let (linear, keys) = (Interpolation::Linear, take.keys.iter());
    let turns = (0..moves::JOINTS)
        .map(|i| Channel::rotation(i, linear, &times[..], keys.clone().map(|key| key.0[i])));
    let hips = Channel::translation(moves::HIPS, linear, &times[..], keys.clone().map(|key| key.1));
    let channels = turns.chain([hips]).map(|channel| channel.expect("valid keys"));
    Clip::new(skeleton, take.duration, channels).expect("a valid clip")
}

impl OurAnimated {
    pub fn new(army: &Army) -> Result<Self, bladetrace::Error> {
        let (moves, skeleton) = (Moves::new(), skeleton()?);
        let [walk, run, cut] =
            [&moves.walk, &moves.run, &moves.attack].map(|take| clip(&skeleton, take));
        let window = moves::WINDOW.start as f64 * FRAME..moves::WINDOW.end as f64 * FRAME;
        let attack = Layer::new(&cut.window("sword", window)?)
            .mask(moves::SPINE.to_string(), 1.0)
            .fade_in(moves::FADE_IN)
            .fade_out(moves::FADE_OUT)
            .rules(swing().view_delay(moves::LAG as f64 * FRAME));
        let legs =
            Layer::blend([(&walk, 1.0 - moves::RUN_SHARE), (&run, moves::RUN_SHARE)]).looped(true);

        let (mut world, mut bodies) =
            (World::builder().history(moves::HISTORY).build()?, Vec::new());
        for fighter in 0..army.len() {
            let body = Body::new(&skeleton, fighter as u64).mix(Mix::Nlerp).path(Path::Linear);
            let body = moves.hurtboxes.iter().fold(body, |body, &(joint, capsule)| {
                body.with(joint.to_string(), Collider::hurtbox(capsule))
            });
            let sword = Collider::weapon(moves.sword).name("sword");
            let body = body.with(moves::GRIP.to_string(), sword).at(army.root(fighter, 0).into());
            let body = world.spawn(body)?;
            let stride = moves.playheads(fighter, army.phase(fighter, 0) as f64).stride;
            world.play_on(body, 0, legs.clone().clip_start(stride * walk.duration()))?;
            bodies.push(body);
        }
        Ok(Self { world, bodies, attack })
    }
}

impl Battle for OurAnimated {
    fn step(&mut self, army: &Army, frame: usize, hits: &mut Vec<Hit>) {
        for (fighter, &body) in self.bodies.iter().enumerate() {
            self.world.set_root(body, army.root(fighter, frame + 1).into()).expect("a valid pose");
            if army.phase(fighter, frame) == 0 {
                self.world.play_on(body, 1, self.attack.clone()).expect("a valid layer");
            }
        }
        step(&mut self.world, hits);
    }
}
