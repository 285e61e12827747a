//! The meshes and bones of a scene's bodies, and of the animation files that free colliders follow.

use std::collections::BTreeSet;
use std::ops::Range;

use bladetrace::scene::{Actor, Cue, Direction, Scene};
use bladetrace::{Affine, Pose};
use bladetrace_assets::Model;
use bladetrace_assets::scene::{ClipSource, Loaded};

use super::Set;
use super::playthrough::Playthrough;
use crate::run::name_of;
use crate::view::{Figure, Mesh, Sampler, Steps};

/// Of each of the two kinds.
pub const MOST_FIGURES: usize = 16;
/// So many bones with colliders tell which of a skeleton's bones are the body.
const WHOLE_BODY: usize = 8;

/// Who is drawn, and in what. A file's rigid meshes are left out, as they hold all its spare weapons.
pub struct Wardrobe {
    pub meshes: Vec<Mesh>,
    /// Performers, those that swing or are struck first, each with its meshes.
    bodies: Vec<(usize, Range<usize>)>,
    /// One actor for each skeleton that plays a clip.
    followers: Vec<(usize, Range<usize>)>,
    /// In all their skeletons.
    pub bones: usize,
}

impl Wardrobe {
    pub fn new<'a>(loaded: &'a Loaded, truth: &Playthrough) -> Self {
        let (scene, mut meshes, mut known) =
            (&loaded.scene, Vec::new(), Vec::<(&Model, Range<usize>)>::new());
        let mut dress = |model: Option<&'a Model>| {
            let Some(model) = model else { return 0..0 };
            if let Some((_, range)) = known.iter().find(|(other, _)| std::ptr::eq(*other, model)) {
                return range.clone();
            }
            let first = meshes.len();
            meshes.extend(Mesh::skins(model));
            known.push((model, first..meshes.len()));
            first..meshes.len()
        };
        let struck = truth.events.iter().filter_map(|event| Some(event.strike()?.target.id));
        let involved = scene.swings.iter().map(|(weapon, _)| *weapon).chain(struck);
        let involved = involved.filter_map(|id| Some(scene.actors[id.index()].bone.as_ref()?.0));
        let bodies = first_distinct(involved.chain(0..scene.performers.len()), |a, b| a == b);
        let bodies: Vec<_> =
            bodies.into_iter().map(|body| (body, dress(loaded.model_of(body)))).collect();
        let followers = (0..scene.actors.len())
            .filter_map(|actor| Some((actor, Performance::of(loaded, actor)?)));
        let followers = first_distinct(followers, |a, b| a.1 == b.1);
        let bones = bodies.iter().map(|(body, _)| scene.performers[*body].skeleton());
        let bones =
            bones.chain(followers.iter().map(|(_, played)| played.source.model().skeleton()));
        let bones = bones.map(|skeleton| skeleton.bones().len()).sum();
        let followers = followers
            .into_iter()
            .map(|(actor, played)| (actor, dress(Some(played.source.model()))));
        Self { followers: followers.collect(), bodies, bones, meshes }
    }
}

fn first_distinct<T>(all: impl Iterator<Item = T>, is_same: impl Fn(&T, &T) -> bool) -> Vec<T> {
    let mut kept = Vec::new();
    for next in all {
        if kept.len() < MOST_FIGURES && !kept.iter().any(|known| is_same(known, &next)) {
            kept.push(next);
        }
    }
    kept
}

pub fn all(set: &Set, play: &Playthrough, sampler: Sampler) -> Vec<Figure> {
    let (scene, wardrobe, times) = (play.scene, &set.wardrobe, sampler.first_times());
    let meshes = |range: &Range<usize>| range.clone().map(|index| (index, &wardrobe.meshes[index]));
    // One that has been killed or removed goes with its colliders. Invulnerable frames leave it its weapon.
    let is_there = |actors: &[usize], time| {
        actors.is_empty() || actors.iter().any(|&actor| play.recall(Scene::id(actor), time, None).1)
    };
    let actors = |is_own: &dyn Fn(usize) -> bool| {
        (0..scene.actors.len()).filter(|&actor| is_own(actor)).collect::<Vec<_>>()
    };
    let bodies = wardrobe.bodies.iter().filter_map(|(body, worn)| {
        let (id, name) = (play.replay.body_id(*body)?, set.loaded.name_of(*body)?.to_owned());
        let motion =
            |bone, time| play.world().bone_at(id, bone, play.within(time)).unwrap_or_default();
        let own =
            actors(&|actor| scene.actors[actor].bone.as_ref().is_some_and(|bone| bone.0 == *body));
        let skeleton = scene.performers[*body].skeleton();
        let mut figure = Figure::new(name, skeleton, meshes(worn), sampler, motion);
        let carriers = own
            .iter()
            .filter_map(|&actor| skeleton.find(&scene.actors[actor].bone.as_ref()?.1).ok());
        let carriers: BTreeSet<_> = carriers.collect();
        if worn.is_empty() && carriers.len() >= WHOLE_BODY {
            figure.trim(skeleton, &carriers);
        }
        Some(Figure { shown: Steps::of(&times, |time| is_there(&own, time)), ..figure })
    });
    let followers = wardrobe.followers.iter().filter_map(|(actor, worn)| {
        let played = Performance::of(set.loaded, *actor)?;
        let name = format!("the character with {}", name_of(scene, Scene::id(*actor)));
        let own = actors(&|other| {
            Performance::of(set.loaded, other).is_some_and(|other| other == played)
        });
        // After a change of motion or a hit-stop, the file no longer says where the character is.
        let changes = played
            .actor
            .cues
            .iter()
            .filter(|(_, cue)| !matches!(cue, Cue::Enable(_)))
            .map(|cue| cue.0);
        let stops = scene
            .directions
            .iter()
            .filter(|(_, direction)| matches!(direction, Direction::HitStop(_)));
        let stopped = stops
            .filter_map(|(swing, _)| play.stints.get(*swing))
            .filter(|stint| own.contains(&stint.parts[0].index()));
        let until = changes
            .chain(stopped.filter_map(|stint| Some(stint.events.first()?.time() + 1e-6)))
            .fold(f64::INFINITY, f64::min);
        let motion = |node, time| played.node_at(node, time);
        let figure =
            Figure::new(name, played.source.model().skeleton(), meshes(worn), sampler, motion);
        Some(Figure {
            shown: Steps::of(&times, |time| time < until && is_there(&own, time)),
            ..figure
        })
    });
    bodies.chain(followers).collect()
}

/// One skeleton playing one clip. The colliders on its bones each give an equal one.
struct Performance<'a> {
    source: &'a ClipSource,
    actor: &'a Actor,
    /// Its start, clip start and speed.
    clock: [f64; 3],
    is_looped: bool,
}

impl<'a> Performance<'a> {
    fn of(loaded: &'a Loaded, index: usize) -> Option<Self> {
        let actor = &loaded.scene.actors[index];
        let (source, play) = (loaded.clip_source(Scene::id(index))?, actor.playback.as_ref()?);
        let clock = [play.get_start().unwrap_or(0.0), play.get_clip_start(), play.get_speed()];
        Some(Self { source, actor, clock, is_looped: play.get_looped() })
    }

    fn node_at(&self, node: usize, time: f64) -> Affine {
        let ([start, clip_start, speed], clip) = (self.clock, self.source.clip());
        let clip_time = clip_start + (time - start) * speed;
        let wraps = self.is_looped && clip.duration() > 0.0;
        let clip_time = if wraps { clip_time.rem_euclid(clip.duration()) } else { clip_time };
        let root =
            self.actor.motion.as_ref().map_or(Affine::IDENTITY, |root| root.pose_at(time).into());
        let resize = Affine::from(Pose::IDENTITY.with_scale(self.source.scale()));
        root * resize * clip.animation().sample(node, clip_time).unwrap_or_default()
    }
}

impl PartialEq for Performance<'_> {
    fn eq(&self, other: &Self) -> bool {
        let rest = |of: &Self| (of.source.scale(), &of.actor.motion, of.clock, of.is_looped);
        std::ptr::eq(self.source.clip(), other.source.clip()) && rest(self) == rest(other)
    }
}
