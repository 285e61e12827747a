//! The skeletons of a scene's animation files, for the pictures.

use bladetrace::scene::{Cue, Scene};
use bladetrace::{Affine, Motion, Playback, Pose};
use bladetrace_assets::scene::{ClipSource, Loaded};

use crate::character::{Character, Options};
use crate::view::{self, Skeleton};

const MOST_SKELETONS: usize = 8;
/// For all skeletons together.
const MOST_POSES: f64 = 2400.0;

/// One skeleton playing one clip. The colliders on its bones each give an equal one.
struct Performance<'a> {
    source: &'a ClipSource,
    root: Option<&'a Motion>,
    playback: &'a Playback,
    end: f64,
}

pub fn all(loaded: &Loaded, [start, end]: [f64; 2]) -> Vec<Skeleton> {
    let mut performances = Vec::new();
    for index in 0..loaded.scene.actors.len() {
        let Some(performance) = Performance::of(loaded, index, end) else { continue };
        let has_room = performances.len() < MOST_SKELETONS;
        if has_room && performance.end >= start && !performances.contains(&performance) {
            performances.push(performance);
        }
    }
    let step = ((end - start) * performances.len() as f64 / MOST_POSES).max(1.0 / 120.0);
    performances.iter().map(|performance| performance.skeleton(start, step)).collect()
}

impl<'a> Performance<'a> {
    fn of(loaded: &'a Loaded, index: usize, end: f64) -> Option<Self> {
        let actor = &loaded.scene.actors[index];
        // After a change of motion, the file no longer says where the body is.
        let changes = actor.cues.iter().filter(|(_, cue)| !matches!(cue, Cue::Enable(_)));
        Some(Self {
            source: loaded.clip_source(Scene::id(index))?,
            root: actor.motion.as_ref(),
            playback: actor.playback.as_ref()?,
            end: changes.map(|(time, _)| *time).fold(end, f64::min),
        })
    }

    /// The playback, without the track of the collider's own bone.
    fn clock(&self) -> (f64, f64, f64, bool) {
        let play = self.playback;
        (
            play.get_start().unwrap_or(0.0),
            play.get_clip_start(),
            play.get_speed(),
            play.get_looped(),
        )
    }

    fn skeleton(&self, from: f64, step: f64) -> Skeleton {
        let (model, clip, scale) = (self.source.model(), self.source.clip(), self.source.scale());
        let options = Options { scale: Some(scale), ..Options::default() };
        let resize = Affine::from(Pose::IDENTITY.with_scale(scale));
        let root = |time| self.root.map_or(Affine::IDENTITY, |root| root.pose_at(time).into());
        let character = Character::new(model.clone(), &options);
        let mut skeleton = Skeleton::new(&character, root(from).stretch());
        let (start, clip_start, speed, looped) = self.clock();
        for time in view::times_over([from, self.end], step) {
            let clip_time = clip_start + (time - start) * speed;
            let wraps = looped && clip.duration() > 0.0;
            let clip_time = if wraps { clip_time.rem_euclid(clip.duration()) } else { clip_time };
            skeleton.place(time, root(time) * resize, &model.pose(clip, clip_time));
        }
        skeleton
    }
}

impl PartialEq for Performance<'_> {
    fn eq(&self, other: &Self) -> bool {
        let rest = |of: &Self| (of.source.scale(), of.root, of.clock(), of.end);
        std::ptr::eq(self.source.clip(), other.source.clip()) && rest(self) == rest(other)
    }
}
