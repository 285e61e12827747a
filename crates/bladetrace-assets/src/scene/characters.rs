//! A scene's characters: each is a baked body that plays one clip, with its hit windows and no others.

use bladetrace::scene::{Actor, Performer, Scene};
use bladetrace::{Layer, Mix, Role};

use super::bodies::Read;
use super::files::Files;
use super::read::check_brought;
use super::source::baked_clip;
use super::{keys, schema};
use crate::error::Error;

pub(super) const ENDLESS: &str =
    "a looped or frozen attack never ends; set `windows` to false and list `swings`";

pub(super) fn read(json: &schema::Character, files: &mut Files) -> Result<Read, Error> {
    let baked = files.baked(&json.file)?;
    let clip = baked_clip(&baked, json.clip.as_deref())?;
    let (start, clip_start) = (json.start.unwrap_or(0.0), json.clip_start.unwrap_or(0.0));
    let speed = json.speed.unwrap_or(1.0);
    let layer = Layer::new(clip.animation()).start(start).clip_start(clip_start).speed(speed);
    let layers = [(0, layer.looped(json.looped))];
    let mut performer =
        Performer::new(baked.skeleton(), 0, Mix::Slerp, layers).map_err(Error::invalid)?;
    performer.motion = keys::root(json.root.as_ref())?;

    let mut brought = Scene::new();
    for own in baked.colliders() {
        let id = brought.add(Actor::new(own.collider().dormant(false)).on(0, &own.bone));
        let is_own = |name: &str| {
            own.name.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        let swings = own.role == Role::Weapon && json.windows != Some(false);
        for (_, window) in clip.animation().windows().filter(|(name, _)| swings && is_own(name)) {
            if json.looped || speed == 0.0 {
                return Err(Error::invalid(ENDLESS));
            }
            let [a, b] = [window.start, window.end.min(clip.duration())]
                .map(|edge| start + (edge - clip_start) / speed);
            let times = a.min(b).max(start)..a.max(b);
            if !times.is_empty() {
                check_brought(brought.swings.len())?;
                brought.swings.push((id, clip.rules().clone().times(times)));
            }
        }
    }
    Ok(Read { performer, source: None, brought })
}
