//! What a recording world keeps: a state, and the calls since, each with its instant.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::world::World;
use crate::animation::{Skeleton, Stack};
use crate::error::Error;
use crate::math::{Pose, Quat, Vec3};
use crate::motion::Motion;
use crate::stored::stored;
use crate::track::Playback;
use crate::world::terms::{
    Body, BodyId, Collider, ColliderId, Event, Layer, Probe, Projectile, Swing, SwingId,
};

/// Lists each call once: its number in files, what it takes, and how it is made.
macro_rules! calls {
    ($world:ident; $($(#[$doc:meta])* $tag:literal $name:ident($($item:ident: $type:ty),*) => $make:expr;)*) => {
        /// A call that changed a world.
        #[derive(Clone, Debug)]
        pub(in crate::world) enum Call {
            $($(#[$doc])* $name($($type),*),)*
        }

        impl Call {
            #[allow(unused_variables, reason = "a replay acts on the first few itself")]
            pub(in crate::world) fn make(self, $world: &mut World) -> Result<(), Error> {
                match self {
                    $(Self::$name($($item),*) => _ = $make,)*
                }
                Ok(())
            }
        }

        stored!(enum Call { $($tag $name($($item),*)),* });
    };
}

calls! { world;
    0 BeginStep(end: f64) => ();
    /// The world gave an event of this swing and this target, or of none.
    1 Event(swing: SwingId, target: ColliderId) => ();
    2 EndStep() => ();
    3 Reject() => world.reject()?;
    4 Add(collider: Collider) => world.add(collider);
    5 Remove(id: ColliderId) => world.remove(id)?;
    6 Change(id: ColliderId, collider: Collider) => world.change(id, collider)?;
    7 SetPose(id: ColliderId, pose: Pose) => world.set_pose(id, pose)?;
    8 Teleport(id: ColliderId, pose: Pose) => world.teleport(id, pose)?;
    9 SetMotion(id: ColliderId, motion: Motion) => world.set_motion(id, &motion)?;
    10 SetEnabled(id: ColliderId, time: f64, is_on: bool) => world.set_enabled_at(id, time, is_on)?;
    11 HitStop(id: ColliderId, seconds: f64) => world.hit_stop(id, seconds)?;
    12 Play(id: ColliderId, playback: Playback) => world.play(id, &playback)?;
    13 SetWindows(id: ColliderId, windows: Vec<Swing>) => world.set_windows(id, &windows)?;
    14 SetSpeed(id: ColliderId, speed: f64) => world.set_speed(id, speed)?;
    15 SetClipTime(id: ColliderId, time: f64) => world.set_clip_time(id, time)?;
    16 StopPlaying(id: ColliderId) => world.stop_playing(id)?;
    17 Spawn(body: Box<Body>) => world.spawn(*body)?;
    18 Despawn(body: BodyId) => world.despawn(body)?;
    19 Attach(body: BodyId, bone: String, collider: Collider) => world.attach(body, &bone, collider)?;
    20 Grow(body: BodyId, skeleton: Skeleton) => world.grow(body, &skeleton)?;
    21 SetSide(body: BodyId, owner: u64, team: Option<u32>) => world.set_side(body, owner, team)?;
    22 SetRoot(body: BodyId, pose: Pose) => world.set_root(body, pose)?;
    23 TeleportBody(body: BodyId, pose: Pose) => world.teleport_body(body, pose)?;
    24 SetBodyMotion(body: BodyId, motion: Motion) => world.set_body_motion(body, &motion)?;
    25 SetBodyEnabled(body: BodyId, time: f64, is_on: bool) => world.set_body_enabled_at(body, time, is_on)?;
    26 SetBonePoses(body: BodyId, bones: Vec<[f32; 10]>) => world.set_bone_poses(body, &bones)?;
    27 SetLocalBonePoses(body: BodyId, bones: Vec<[f32; 10]>) => world.set_local_bone_poses(body, &bones)?;
    28 SetBoneMatrices(body: BodyId, bones: Vec<[f32; 16]>) => world.set_bone_matrices(body, &bones)?;
    29 ClearBonePoses(body: BodyId) => world.clear_bone_poses(body)?;
    30 PlayOn(body: BodyId, slot: u32, layer: Box<Layer>) => world.play_on(body, slot, *layer)?;
    31 SetRate(body: BodyId, rate: f64) => world.set_rate(body, rate)?;
    32 SetLayerWeight(body: BodyId, slot: u32, to: f64, ramp: f64) => world.set_layer_weight(body, slot, to, ramp)?;
    33 SetLayerShares(body: BodyId, slot: u32, to: Vec<f64>, ramp: f64) => world.set_layer_shares(body, slot, &to, ramp)?;
    34 SetLayerTurn(body: BodyId, slot: u32, to: Quat, ramp: f64) => world.set_layer_turn(body, slot, to, ramp)?;
    35 SetLayerSpeed(body: BodyId, slot: u32, speed: f64) => world.set_layer_speed(body, slot, speed)?;
    36 SetLayerTime(body: BodyId, slot: u32, time: f64) => world.set_layer_time(body, slot, time)?;
    37 SetViewDelay(body: BodyId, seconds: f64) => world.set_view_delay(body, seconds)?;
    38 Swing(weapon: ColliderId, swing: Box<Swing>) => world.swing(weapon, *swing)?;
    39 Cancel(swing: SwingId) => world.cancel(swing);
    40 SetSwingEnd(swing: SwingId, end: f64) => world.set_swing_end(swing, end)?;
    41 SetSwingDelay(swing: SwingId, seconds: f64) => world.set_swing_delay(swing, seconds)?;
    42 ShiftOrigin(origin: Vec3) => world.shift_origin(origin)?;
    /// A scene's motions hold only from their cue, whatever the times of their keys.
    43 Follow(id: ColliderId, motion: Motion) => world.follow(id, motion)?;
    44 FollowBody(body: BodyId, motion: Motion) => world.follow_body(body, motion)?;
    /// A scene's `parts` hold what came of the calls that played layers.
    45 SetStack(body: BodyId, stack: Stack) => world.set_stack(body, stack)?;
    46 Equip(body: BodyId, socket: String, item: Vec<Collider>) => world.equip(body, &socket, item)?;
    47 Launch(projectile: Box<Projectile>) => world.launch(*projectile)?;
    48 SetTimer(body: Option<BodyId>, key: u64, seconds: Option<f64>) => world.set_timer(body, key, seconds)?;
    49 Probe(probe: Box<Probe>) => world.probe(&probe)?;
}

impl Call {
    pub(in crate::world) fn of_event(event: &Event) -> (SwingId, ColliderId) {
        match *event {
            Event::Hit(own) | Event::Blocked(own) | Event::Clash(own) => (own.swing, own.target.id),
            Event::Unresolved(moment, target) => (moment.swing, target.id),
            Event::SwingStarted(moment) | Event::SwingEnded(moment, _) => {
                (moment.swing, ColliderId::NONE)
            }
            Event::ClipEnded(_)
            | Event::Notify(_)
            | Event::NotifyBegan(_)
            | Event::NotifyEnded(_)
            | Event::Timeout(_) => (SwingId::from_bits(0), ColliderId::NONE),
        }
    }
}

/// A world between two steps, and the calls of each step since, which clones share.
pub(in crate::world) type Chapter = (Arc<World>, Vec<Arc<[(f64, Call)]>>);

#[derive(Debug, Default)]
pub(in crate::world) struct Log {
    /// The first begins at least as long ago as the world records. A world that does not has none.
    pub chapters: VecDeque<Chapter>,
    /// Those since the last step. A probe adds to them through a shared world.
    pub calls: Mutex<Vec<(f64, Call)>>,
}

impl Log {
    pub(in crate::world) fn calls(&self) -> MutexGuard<'_, Vec<(f64, Call)>> {
        self.calls.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for Log {
    fn clone(&self) -> Self {
        Self { chapters: self.chapters.clone(), calls: self.calls().clone().into() }
    }
}

impl World {
    /// Every call that changes the world says so here, once it has succeeded.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn note(&mut self, call: impl FnOnce() -> Call) {
        if let Some(step) = &mut self.step {
            step.has_reacted = true;
        }
        self.log(call);
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn log(&self, call: impl FnOnce() -> Call) {
        if self.settings.record > 0.0 {
            self.log.calls().push((self.store.times().now, call()));
        }
    }

    /// Has it keep so many seconds from now on, beginning with the state that it is in.
    pub(in crate::world) fn record(&mut self, seconds: f64) {
        if seconds > 0.0 {
            self.begin_chapter(false);
            self.settings.record = seconds;
            self.store.remember(self.settings.memory());
            self.swings.journal_mut().turn_on();
        }
    }

    /// Files the calls of the step that has just ended, and forgets what is too old.
    pub(super) fn end_log(&mut self) {
        let (Log { chapters, calls }, now) = (&mut self.log, self.store.times().now);
        let calls = calls.get_mut().unwrap_or_else(PoisonError::into_inner);
        let horizon = now - self.settings.record;
        if let Some((state, steps)) = chapters.back_mut() {
            steps.push(calls.drain(..).collect());
            if state.time() <= horizon {
                self.begin_chapter(true);
            }
        }
        while self.log.chapters.get(1).is_some_and(|(state, _)| state.time() <= horizon) {
            self.log.chapters.pop_front();
        }
        // A recording names every collider that its first state or its calls do.
        let first = self.log.chapters.front().map_or(horizon, |(state, _)| state.time());
        self.swings.forget(horizon, horizon.min(first));
    }

    fn begin_chapter(&mut self, is_trimmed: bool) {
        let log = std::mem::take(&mut self.log);
        let mut state = self.clone();
        state.settings.record = 0.0;
        if is_trimmed {
            state.store.remember(state.settings.memory());
            state.swings.forget(state.time(), f64::INFINITY);
        }
        self.log = log;
        self.log.chapters.push_back((Arc::new(state), Vec::new()));
    }
}
