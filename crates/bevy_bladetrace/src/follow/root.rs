//! The way of a character's root, or of a loose collider, through the frame.
//!
//! One that moves in `FixedUpdate` stands still in some frames and leaps in others. So each tick's move is spread over
//! the length of a tick, from that tick on, as interpolation shows it. That way is the same at any frame rate.

use bevy::ecs::change_detection::Tick;
use bevy::ecs::system::SystemChangeTick;
use bevy::math::DQuat;
use bevy::prelude::*;
use bladetrace::{BodyId, Error, Key, Motion, Path, Pose, World};

use super::character::Characters;
use super::loose::LooseColliders;
use crate::Combat;

/// Times this close are the same.
const INSTANT: f64 = 1e-7;
/// Root motion that is added to the game's own move is straight for this long.
const STRIDE: f64 = 1.0 / 240.0;

#[derive(Default)]
pub(crate) struct Root {
    pub entity: Option<Entity>,
    /// Where the game had it at the end of the last frame. With none, it is not swept from there.
    pub last: Option<Pose>,
    pub held_until: Option<f64>,
    /// Where fixed ticks take it, from the frame's start on.
    pub ticks: Vec<Key>,
    /// The game's move in this frame, while root motion is added to it.
    pub beside: Option<Motion>,
}

pub(super) enum Way {
    Still,
    Jump,
    /// From this pose.
    Straight(Pose),
    Along(Motion),
}

/// The turn that takes one pose's rotation to another's.
fn turn(from: Pose, to: Pose) -> bladetrace::Quat {
    (DQuat::from(to.rotation) * DQuat::from(from.rotation).inverse()).normalize().into()
}

/// A pose, moved and turned as `from` is to `to`.
pub(crate) fn shifted(pose: Pose, from: Pose, to: Pose) -> Pose {
    let rotation = DQuat::from(turn(from, to) * pose.rotation).normalize().into();
    Pose { position: pose.position + (to.position - from.position), rotation, ..pose }
}

fn line(times: [f64; 2], poses: [Pose; 2]) -> Result<Motion, Error> {
    let end = times[1].max(times[0] + INSTANT);
    Motion::new([Key::new(times[0], poses[0]), Key::new(end, poses[1])], Path::Linear)
}

impl Root {
    /// How it gets to where the game has it now.
    pub(super) fn way_to(&mut self, pose: Pose, combat: &Combat) -> Result<Way, Error> {
        let (now, end) = (combat.world.time(), combat.end);
        let Some(last) = self.last.replace(pose).filter(|&last| !combat.is_jump(last, pose)) else {
            self.ticks.clear();
            return Ok(Way::Jump);
        };
        let Some(newest) = self.ticks.last().filter(|key| key.time > now).map(|key| key.pose)
        else {
            self.ticks.clear();
            return Ok(if last == pose { Way::Still } else { Way::Straight(last) });
        };
        // A game may walk in its ticks and look around in each frame, or interpolate by itself.
        let slides =
            (newest.position - pose.position).length() <= 1e-6 * (1.0 + pose.position.length());
        let turns = DQuat::from(turn(newest, pose)).xyz().length() <= 1e-6;
        // Keys would not wait for a hit-stop, as a pose does.
        if !(slides || turns) || self.held_until.is_some_and(|until| until > now) {
            self.ticks.clear();
            return Ok(Way::Straight(last));
        }
        self.ticks.drain(..self.ticks.partition_point(|key| key.time <= now).saturating_sub(1));
        let (ticked, straight) =
            (Motion::new(self.ticks.clone(), Path::Linear)?, line([now, end], [last, pose])?);
        let between =
            self.ticks.iter().map(|key| key.time).filter(|&time| now < time && time < end);
        let keys = [now].into_iter().chain(between).chain([end.max(now + INSTANT)]).map(|time| {
            let [own, other] = [&ticked, &straight].map(|motion| motion.pose_at(time));
            let position = if slides { own.position } else { other.position };
            Key::new(
                time,
                Pose {
                    position,
                    rotation: if turns { own.rotation } else { other.rotation },
                    ..other
                },
            )
        });
        Ok(Way::Along(Motion::new(keys, Path::Linear)?))
    }

    /// Moves a body's root. If its clips `may_travel`, the game's move is kept for [`Self::travel`].
    pub(super) fn go(
        &mut self,
        way: Way,
        body: BodyId,
        may_travel: bool,
        combat: &mut Combat,
    ) -> Result<(), Error> {
        let (pose, times) = (self.last.unwrap_or_default(), [combat.world.time(), combat.end]);
        self.beside = None;
        let motion = match way {
            Way::Still => return Ok(()),
            Way::Jump => return combat.world.teleport_body(body, pose),
            Way::Straight(last) => {
                self.beside = may_travel.then(|| line(times, [last, pose])).transpose()?;
                return combat.world.set_root(body, pose);
            }
            Way::Along(motion) => motion,
        };
        combat.world.set_body_motion(body, self.beside.insert(motion))
    }

    /// Has a body whose clips travel make the game's move for the rest of the frame, with theirs on top if `is_added`.
    pub(super) fn travel(
        &self,
        body: BodyId,
        is_added: bool,
        world: &mut World,
        end: f64,
    ) -> Result<(), Error> {
        let (now, start) = (world.time(), world.root(body)?);
        let Some(game) = &self.beside else {
            // Left alone, the world makes the clips' move.
            return if is_added {
                Ok(())
            } else {
                world.set_body_motion(body, &line([now, end], [start; 2])?)
            };
        };
        let strides = ((end - now) / STRIDE).ceil().clamp(1.0, 64.0);
        let (mut keys, mut gone, mut so_far) =
            (vec![Key::new(now, start)], bladetrace::Vec3::ZERO, Pose::IDENTITY);
        for share in (1..=strides as u32).map(|stride| f64::from(stride) / strides) {
            let seconds = share * (end - now).max(INSTANT);
            let own = game.pose_at(now + seconds);
            let carried = Pose { scale: own.scale, ..shifted(start, game.pose_at(now), own) };
            let clips = if is_added { world.root_motion(body, seconds)? } else { so_far };
            gone = gone
                + (carried.transform_point(clips.position - so_far.position) - carried.position);
            so_far = clips;
            let (position, rotation) = (carried.position + gone, carried.rotation * clips.rotation);
            keys.push(Key::new(now + seconds, Pose { position, rotation, ..carried }));
        }
        world.set_body_motion(body, &Motion::new(keys, Path::Linear)?)
    }
}

/// When the present fixed tick began.
#[derive(Resource, Default)]
pub(crate) struct TickStart(Tick);

pub(crate) fn begin_tick(mut start: ResMut<TickStart>, ticks: SystemChangeTick) {
    start.0 = ticks.this_run();
}

/// Notes the roots that a fixed tick has moved.
pub(crate) fn end_tick(
    (mut characters, mut loose, combat): (ResMut<Characters>, ResMut<LooseColliders>, Res<Combat>),
    (frame, fixed, start): (Res<Time<Virtual>>, Res<Time<Fixed>>, Res<TickStart>),
    (transforms, parents, ticks): (Query<Ref<Transform>>, Query<&ChildOf>, SystemChangeTick),
    places: TransformHelper,
) {
    let time = combat.world.time() + frame.delta_secs_f64() - fixed.overstep().as_secs_f64();
    let is_moved =
        |own: Ref<Transform>| own.last_changed().is_newer_than(start.0, ticks.this_run());
    let roots = characters.values_mut().map(|own| &mut own.state.root);
    for root in roots.chain(loose.values_mut().map(|own| &mut own.root)) {
        let Some((entity, last)) = root.entity.zip(root.last) else { continue };
        if !transforms
            .iter_many([entity].into_iter().chain(parents.iter_ancestors(entity)))
            .any(is_moved)
        {
            continue;
        }
        let Ok(Ok(pose)) =
            places.compute_global_transform(entity).map(|place| Combat::pose(&place))
        else {
            continue;
        };
        let before = root.ticks.last().map_or(Key::new(f64::MIN, last), |&key| key);
        let arrival = time + fixed.timestep().as_secs_f64();
        if before.pose != pose && before.time < arrival {
            root.ticks
                .extend((before.time < time - INSTANT).then_some(Key::new(time, before.pose)));
            root.ticks.push(Key::new(arrival, pose));
        }
    }
}
