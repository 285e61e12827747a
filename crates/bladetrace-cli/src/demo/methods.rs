//! Three ways to find the hits of the demo's attack.

use bladetrace::interp::bezier_steps;
use bladetrace::scene::{Actor, Scene};
use bladetrace::{
    Affine, Capsule, Collider, Contact, Drawing, Error, Outline, Path, Playback, Pose, Query,
    Shape, Sweep, Swing, Track, Vec3,
};

use super::fighter::{self, DURATION, Target, WINDOW};

/// What a method found, and where it had the blade.
pub struct Findings {
    /// The first contact with each target.
    pub contacts: Vec<Option<Contact>>,
    pub blades: Vec<Outline>,
}

#[derive(Clone, Copy)]
pub enum Method {
    Overlap,
    Recipe,
    Bladetrace,
}

impl Method {
    pub const ALL: [Self; 3] = [Self::Overlap, Self::Recipe, Self::Bladetrace];

    pub fn name(self) -> &'static str {
        match self {
            Self::Overlap => "Overlap once a frame",
            Self::Recipe => "Stepped Bézier recipe",
            Self::Bladetrace => "Bladetrace",
        }
    }

    pub fn run(self, targets: &[Target], fps: f64) -> Result<Findings, Error> {
        match self {
            Self::Overlap => overlaps(targets, fps, |_, now| Ok(vec![now])),
            Self::Recipe => overlaps(targets, fps, |before, now| {
                Ok(bezier_steps(before, now, Vec3::Y, 0.3)?.collect())
            }),
            Self::Bladetrace => sweep(targets, fps),
        }
    }
}

/// Tests, in each frame of the window, the poses that `between` makes of the last two.
fn overlaps(
    targets: &[Target],
    fps: f64,
    between: impl Fn(Pose, Pose) -> Result<Vec<Pose>, Error>,
) -> Result<Findings, Error> {
    // The recipe moves a capsule by its centre.
    let blade = fighter::blade()?;
    let middle = (blade.a() + blade.b()) * 0.5;
    let blade = Shape::from(Capsule::new(blade.a() - middle, blade.b() - middle, blade.radius())?);
    let pose_in =
        |frame: f64| (fighter::hand(frame / fps) * Affine::from(Pose::at(middle))).to_pose();

    let mut findings = Findings { contacts: vec![None; targets.len()], blades: Vec::new() };
    let [first, last] = [WINDOW.start, WINDOW.end].map(|time| (time * fps).round() as u32);
    for frame in (first..=last).map(f64::from) {
        let query = Query::new().during(frame / fps..frame / fps)?;
        for pose in between(pose_in((frame - 1.0).max(first.into())), pose_in(frame))? {
            findings.blades.extend(blade.outlines(pose));
            let weapon = Sweep::between(blade.clone(), pose, pose, Path::Linear)?;
            for (found, target) in findings.contacts.iter_mut().zip(targets) {
                let outcome =
                    query.first_contact(&weapon, &Sweep::along(target.shape, &target.motion));
                *found = found.or(outcome.contact().copied());
            }
        }
    }
    Ok(findings)
}

/// Steps a world in which the blade follows the baked animation.
fn sweep(targets: &[Target], fps: f64) -> Result<Findings, Error> {
    let mut scene = Scene::new();
    for target in targets {
        scene.add(Actor::new(Collider::hurtbox(target.shape)).moving(&target.motion));
    }
    let blade = Shape::from(fighter::blade()?);
    let track = Track::baker(blade.reach()).bake(DURATION, fighter::hand)?;
    let sword = scene.add(Actor::new(Collider::weapon(blade)).playing(Playback::new(&track)));
    scene.swings.push((sword, Swing::during(WINDOW)));

    let mut findings = Findings { contacts: vec![None; targets.len()], blades: Vec::new() };
    let mut replay = scene.replay(fps).start()?;
    while let Some(events) = replay.step()? {
        for hit in events.iter().filter_map(|event| event.strike()) {
            findings.contacts[hit.target.id.index()] = Some(hit.contact);
        }
        replay.world().draw(0.05, |drawing| {
            if let Drawing::Sweep { outline, .. } = drawing {
                findings.blades.push(outline);
            }
        });
    }
    Ok(findings)
}

/// Which targets the attack really touches: overlaps with the animation itself, 20,000 times a second.
pub fn truth(targets: &[Target]) -> Result<Vec<bool>, Error> {
    Ok(Method::Overlap.run(targets, 20_000.0)?.contacts.iter().map(Option::is_some).collect())
}
