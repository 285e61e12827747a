//! An app, and a fighter whose hits can be worked out by hand.
//!
//! The fighter's arm turns about Y, and its blade lies along the arm's X from 0.5 to 1.5.

use std::time::Duration;

use bevy::animation::{AnimatedBy, AnimationTargetId, animated_field};
use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_bladetrace::prelude::*;
use bevy_bladetrace::{Combat, Fault, FaultCause, HitStop};

pub const RATES: [f64; 3] = [5.0, 30.0, 240.0];
/// How many radians before its centre the blade touches a ball.
pub const LEAD: f64 = 0.060_036;

#[derive(Resource, Deref, DerefMut)]
pub struct Log<M>(pub Vec<M>);

#[derive(Deref, DerefMut)]
pub struct Stage {
    #[deref]
    pub app: App,
    pub fps: f64,
}

#[derive(Clone, Copy)]
pub struct Swordsman {
    pub root: Entity,
    pub arm: Entity,
    pub blade: Entity,
}

pub fn bone(name: &str) -> AnimationTargetId {
    AnimationTargetId::from_iter([name])
}

pub fn blade() -> HitShape {
    HitShape::capsule(Vec3::X * 0.5, Vec3::X * 1.5, 0.01)
}

pub fn on_circle(angle: f32) -> Vec3 {
    Quat::from_rotation_y(angle) * Vec3::X
}

/// A clip in which the arm's angle is a function of time, keyed 120 times a second.
pub fn turning(duration: f32, angle: impl Fn(f32) -> f32) -> AnimationClip {
    let times = (0..=(duration * 120.0).round() as u16).map(|key| f32::from(key) / 120.0);
    let keys = times.map(|time| (time, Quat::from_rotation_y(angle(time))));
    let curve = AnimatableKeyframeCurve::new(keys).unwrap();
    let mut clip = AnimationClip::default();
    let curve = AnimatableCurve::new(animated_field!(Transform::rotation), curve);
    clip.add_curve_to_target(bone("arm"), curve);
    clip
}

/// Five radians in half a second, at a steady speed.
pub fn slash() -> AnimationClip {
    turning(0.5, |time| 10.0 * time)
}

/// When [`slash`] touches the ball at an angle.
pub fn slash_time(angle: f64) -> f64 {
    (angle - LEAD) / 10.0
}

#[track_caller]
pub fn assert_times(found: &[f64], expected: &[f64]) {
    let is_close = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 3e-4);
    assert!(found.len() == expected.len() && is_close, "{found:?} is not {expected:?}");
}

impl Stage {
    pub fn new(fps: f64) -> Self {
        Self::with(fps, BladetracePlugin::default(), |_| {})
    }

    pub fn with(fps: f64, plugin: BladetracePlugin, more: impl FnOnce(&mut App)) -> Self {
        let assets = AssetPlugin { file_path: env!("CARGO_MANIFEST_DIR").into(), ..default() };
        let assets =
            AssetPlugin { unapproved_path_mode: bevy::asset::UnapprovedPathMode::Allow, ..assets };
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, assets))
            .add_plugins((AnimationPlugin, plugin));
        more(&mut app);
        app.finish();
        let mut stage = Self { app, fps };
        stage.log::<Hit>().log::<Blocked>().log::<Clash>().log::<Fault>();
        stage.log::<SwingStarted>().log::<SwingEnded>();
        stage.advance(0.0);
        stage
    }

    /// Keeps the messages of one kind, as read in the frame that they are written in.
    pub fn log<M: Message + Clone>(&mut self) -> &mut Self {
        let keep = |mut new: MessageReader<M>, mut log: ResMut<Log<M>>| {
            log.extend(new.read().cloned());
        };
        self.insert_resource(Log::<M>(Vec::new()))
            .add_systems(PostUpdate, keep.after(BladetraceSystems::Detect));
        self
    }

    pub fn all<M: Message>(&self) -> &[M] {
        self.world().resource::<Log<M>>()
    }

    pub fn hit_times(&self) -> Vec<f64> {
        assert_eq!(self.faults(), []);
        self.all::<Hit>().iter().map(|hit| hit.contact.time).collect()
    }

    pub fn faults(&self) -> Vec<FaultCause> {
        self.all::<Fault>().iter().map(|fault| fault.cause.clone()).collect()
    }

    pub fn now(&self) -> f64 {
        self.world().resource::<Combat>().world().time()
    }

    pub fn advance(&mut self, seconds: f64) {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(seconds)));
        self.update();
    }

    /// Runs to a time, with `before` told the time at which each frame will end.
    pub fn drive_to(&mut self, time: f64, mut before: impl FnMut(&mut Self, f32)) {
        while self.now() < time - 1e-6 {
            let dt = self.fps.recip().min(time - self.now());
            let end = self.now() + dt;
            before(self, end as f32);
            self.advance(dt);
        }
    }

    pub fn run_to(&mut self, time: f64) {
        self.drive_to(time, |_, _| {});
    }

    /// Waits for assets, with time standing still.
    pub fn wait_until(&mut self, is_done: impl Fn(&mut World) -> bool) {
        for _ in 0..20_000 {
            self.advance(0.0);
            if is_done(self.world_mut()) {
                return;
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        panic!("it never loaded");
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world_mut().entity_mut(entity)
    }

    pub fn get<C: Component<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, C> {
        self.world_mut().get_mut(entity).unwrap()
    }

    pub fn add<A: Asset>(&mut self, asset: A) -> Handle<A> {
        self.world_mut().resource_mut::<Assets<A>>().add(asset)
    }

    pub fn windows(&mut self) -> Mut<'_, HitWindows> {
        self.world_mut().resource_mut()
    }

    /// A clip with one window.
    pub fn attack(&mut self, clip: AnimationClip, window: Swing) -> Handle<AnimationClip> {
        let clip = self.add(clip);
        self.windows().add(&clip, window);
        clip
    }

    pub fn ball(&mut self, angle: f32) -> Entity {
        self.spawn((
            Hurtbox,
            HitShape::sphere(Vec3::ZERO, 0.05),
            Transform::from_translation(on_circle(angle)),
        ))
    }

    /// A fighter whose graph has these clips as its nodes 1, 2 and so on.
    pub fn swordsman(&mut self, clips: &[&Handle<AnimationClip>]) -> Swordsman {
        let graph = self.add(AnimationGraph::from_clips(clips.iter().copied().cloned()).0);
        let player = (AnimationPlayer::default(), AnimationGraphHandle(graph));
        let root = self.spawn((Owner::default(), Transform::default(), player));
        let arm = (Name::new("arm"), Transform::default(), bone("arm"), AnimatedBy(root));
        let arm = self.spawn((arm, ChildOf(root)));
        Swordsman { root, arm, blade: self.spawn((Weapon, blade(), ChildOf(arm))) }
    }

    /// A fighter who has just begun a [`slash`] with this window.
    pub fn slasher(&mut self, window: Swing) -> Swordsman {
        let clip = self.attack(slash(), window);
        let fighter = self.swordsman(&[&clip]);
        self.player(fighter).play(1.into());
        fighter
    }

    pub fn player(&mut self, fighter: Swordsman) -> Mut<'_, AnimationPlayer> {
        self.get(fighter.root)
    }

    pub fn freeze_attackers(&mut self, seconds: f64) {
        self.add_observer(move |hit: On<Hit>, mut commands: Commands| {
            commands.entity(hit.attacker).insert(HitStop(seconds));
        });
    }

    pub fn fade(&mut self, player: Entity, node: u32, seconds: f64) {
        let mut transitions =
            self.entity(player).take::<AnimationTransitions>().unwrap_or_default();
        transitions.play(&mut self.get(player), node.into(), Duration::from_secs_f64(seconds));
        self.entity(player).insert(transitions);
    }
}

/// Runs a scene at each frame rate, and checks the times of its hits.
#[track_caller]
pub fn assert_hits(expected: &[f64], scene: impl Fn(&mut Stage)) {
    for fps in RATES {
        println!("at {fps} fps");
        let mut stage = Stage::new(fps);
        scene(&mut stage);
        assert_times(&stage.hit_times(), expected);
    }
}
