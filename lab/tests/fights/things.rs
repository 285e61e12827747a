//! Random poses, motions, colliders, bodies, swings and layers. All keep near the arena's middle, so
//! that much touches.

use bladetrace::*;

use crate::chooser::Chooser;
use crate::kit::{BONES, KIT, Rig, about_z};

pub const WALK: u32 = 0;
pub const ATTACK: u32 = 1;
pub const FLINCH: u32 = 2;
pub const AIM: u32 = 3;

/// Sets an option now and then: `maybe!(chooser, 0.2, layer.speed(2.0))`.
macro_rules! maybe {
    ($chooser:ident, $probability:expr, $thing:ident.$option:ident($($argument:expr),*)) => {
        if $chooser.chance($probability) {
            $thing = $thing.$option($($argument),*);
        }
    };
}

pub fn rig_of(world: &World, body: BodyId) -> &'static Rig {
    &KIT.rigs[usize::from(world.bone_at(body, BONES.len() - 1, world.time()).is_ok())]
}

impl Chooser<'_> {
    /// About this far round the arena, and facing its middle.
    pub fn stance(&mut self, degrees: f64) -> Pose {
        let facing = about_z(degrees + self.good(-25.0..25.0));
        let place = facing * Vec3::new(-self.good(0.45..1.05), 0.0, self.good(-0.08..0.08));
        Pose::new(place + Vec3::from(self.roster.middle), facing)
    }

    pub fn pose(&mut self) -> Pose {
        let degrees = self.good(0.0..360.0);
        let mut pose = self.stance(degrees);
        maybe!(self, 0.1, pose.with_scale(self.good(0.7..1.3)));
        pose.position.x += self.spoil(0.0);
        if self.blunders(0.02) {
            pose.rotation = Quat::from_xyzw(0.0, 0.0, 0.0, 0.0);
        }
        pose
    }

    pub fn path(&mut self) -> Path {
        self.dice.pick(&[Path::Linear, Path::Screw, Path::Curve])
    }

    /// Its keys may begin in the past. With a wide `stride`, in degrees, it crosses the arena.
    pub fn motion(&mut self, stride: f64) -> Motion {
        let (mut time, mut degrees, mut keys) =
            (self.good_time(), self.good(0.0..360.0), Vec::new());
        for _ in 0..self.dice.pick(&[1, 2, 4, 6, 6]) {
            let key = if self.chance(0.07) { Key::teleport } else { Key::new };
            keys.push(key(time, self.stance(degrees)));
            time += self.good(0.15..0.5);
            degrees += self.good(-stride..stride);
        }
        Motion::new(keys, self.path()).expect("valid keys")
    }

    /// No two weapons are alike, or they would tie at every contact.
    pub fn shape(&mut self, role: Role) -> Shape {
        let (centre, radius) = (self.dice.in_ball(0.2), self.good(0.08..0.22));
        let (z, length) = (self.good(-0.1..0.1), self.good(0.6..1.0));
        let (grip, edge) = ([self.good(-0.05..0.1), 0.0, z], self.good(0.02..0.04));
        let shape = match (role, self.dice.index(16)) {
            (Role::Weapon, 0) => {
                let haft = Capsule::new(grip, [length, 0.0, z], edge);
                let head = Capsule::new([length, 0.0, z], [length, radius, 0.0], 0.04);
                Compound::new([haft, head].into_iter().flatten()).map(Shape::from)
            }
            (Role::Hurtbox, 0) => Ok(KIT.rock.clone().into()),
            (Role::Blocker, 0..2) => Ok(KIT.wall.clone().into()),
            (_, 2) => Cuboid::new(centre, [radius, 0.1, 0.15]).map(Shape::from),
            (Role::Weapon, 6..) => Capsule::new(grip, [length, 0.0, z], edge).map(Shape::from),
            (Role::Hurtbox, 8..) => {
                Capsule::new([z, 0.0, -0.4], [0.0, z, 0.4], radius).map(Shape::from)
            }
            _ => Sphere::new(centre, radius).map(Shape::from),
        };
        shape.expect("a valid shape")
    }

    pub fn role(&mut self) -> Role {
        self.dice.pick(&[Role::Weapon, Role::Weapon, Role::Hurtbox, Role::Hurtbox, Role::Blocker])
    }

    pub fn new_collider(&mut self, role: Role) -> Collider {
        let collider = Collider::new(role, self.shape(role)).user(self.user()).path(self.path());
        self.with_options(collider)
    }

    pub fn with_options(&mut self, mut collider: Collider) -> Collider {
        let stoppers = [StoppedBy::AllBlockers, StoppedBy::OwnedBlockers, StoppedBy::Nothing];
        maybe!(self, 0.4, collider.priority(self.dice.pick(&[-1, 0, 1, 2])));
        maybe!(self, 0.15, collider.margin(self.good(0.0..0.1)));
        maybe!(self, 0.2, collider.group(self.dice.pick(&[1, 2])));
        maybe!(self, 0.3, collider.present_state(self.chance(0.8)));
        maybe!(self, 0.2, collider.stopped_by(self.dice.pick(&stoppers)));
        maybe!(self, 0.1, collider.layers(self.dice.pick(&[1, 2, 3])));
        maybe!(self, 0.1, collider.meets(self.dice.pick(&[1, 2, 3])));
        collider
    }

    pub fn new_body(&mut self) -> Body {
        let mut body = Body::new(&KIT.rigs[0].skeleton, self.owner()).team(self.team());
        maybe!(self, 0.3, body.mix(Mix::Nlerp));
        maybe!(self, 0.5, body.path(self.path()));
        maybe!(self, 0.8, body.at(self.pose()));
        if self.blunders(0.05) {
            return body;
        }
        let shield = Sphere::new([0.4, self.good(-0.3..0.3), 0.0], 0.13).expect("a valid shape");
        let shield = self.new_collider(Role::Blocker).shape(shield).name("shield");
        body = body
            .with("arm", self.new_collider(Role::Weapon).name("sword/blade"))
            .with("spine", shield.dormant(self.chance(0.7)))
            .with("hips", self.new_collider(Role::Hurtbox));
        maybe!(self, 0.8, body.with(self.bone(), self.new_collider(Role::Hurtbox)));
        maybe!(self, 0.15, body.with("arm", self.new_collider(Role::Weapon).name("sword/hilt")));
        maybe!(self, 0.1, body.equip(["sword"]));
        body
    }

    /// One that a body may lack, now and then.
    pub fn bone(&mut self) -> &'static str {
        if self.blunders(0.1) { BONES[3] } else { self.dice.pick(&BONES[..3]) }
    }

    /// A swing's options, without its times.
    pub fn rules(&mut self, mut swing: Swing) -> Swing {
        maybe!(self, 0.25, swing.settle(self.number(0.01..0.12)));
        maybe!(self, 0.25, swing.rehit(self.number(0.06..0.3)));
        maybe!(self, 0.15, swing.margin(self.number(0.0..0.1)));
        maybe!(self, 0.1, swing.min_speed(self.number(0.5..4.0)));
        maybe!(self, 0.15, swing.per_entry(true));
        maybe!(self, 0.2, swing.max_hits(self.dice.pick(&[1, 1, 2, 3])));
        maybe!(self, 0.6, swing.through_clashes(true));
        maybe!(self, 0.4, swing.through_blockers(true));
        maybe!(self, 0.25, swing.view_delay(self.delay()));
        if !self.is_careful {
            maybe!(self, 0.07, swing.view_frame(self.collider()));
            maybe!(self, 0.15, swing.line_from(self.collider()));
            maybe!(self, 0.12, swing.parts([self.weapon()]));
            maybe!(self, 0.15, swing.ignored([(self.collider(), self.time() + 0.3137)]));
        }
        let hides_contacts = swing.get_settle() > 0.0
            || swing.get_min_speed() > 0.0
            || swing.get_per_entry()
            || swing.get_line_from().is_some();
        swing.user(self.swing_user(hides_contacts))
    }

    pub fn new_swing(&mut self) -> Swing {
        let seconds = match self.dice.index(20) {
            0 => 0.0,
            1 => f64::INFINITY,
            _ => self.number(0.03..0.6),
        };
        let start = self.chance(0.6).then(|| self.time());
        self.rules(start.map_or(Swing::lasting(seconds), |at| Swing::during(at..at + seconds)))
    }

    /// It crosses the arena.
    pub fn projectile(&mut self) -> Projectile {
        let from = self.pose();
        let velocity = (Vec3::from(self.roster.middle) - from.position) * self.number(2.0..12.0);
        let mut projectile = match self.chance(0.3) {
            true => Projectile::thrown(self.weapon(), velocity),
            false => Projectile::new(self.new_collider(Role::Weapon), from, velocity),
        };
        maybe!(self, 0.5, projectile.gravity([0.0, self.number(-10.0..10.0), 0.0]));
        maybe!(self, 0.5, projectile.spin([0.0, 1.0, self.number(-20.0..20.0)]));
        maybe!(self, 0.4, projectile.at(self.time()));
        maybe!(self, 0.4, projectile.by(self.body()));
        projectile.lifetime(self.number(0.1..0.6)).rules(self.rules(Swing::lasting(0.0)))
    }

    pub fn probe(&mut self) -> Probe {
        let (from, to) = (self.pose(), self.stance(77.0).position);
        let mut probe = match self.dice.index(3) {
            0 => Probe::ray(from.position + (from.position - to) * self.good(0.0..9.0), to),
            1 => Probe::cast(self.shape(Role::Hurtbox), from, to),
            _ => Probe::overlap(self.shape(Role::Weapon), from),
        };
        maybe!(self, 0.3, probe.by(self.body()));
        maybe!(self, 0.5, probe.view_delay(self.delay()));
        maybe!(self, 0.1, probe.view_frame(self.collider()));
        maybe!(self, 0.3, probe.max_hits(self.dice.pick(&[1, 1, 2])));
        maybe!(self, 0.5, probe.through_blockers(true));
        maybe!(self, 0.2, probe.line_from(self.pose().position));
        maybe!(self, 0.1, probe.ignored([self.collider()]));
        probe
    }

    /// In clip time. In a loop it may cross the seam.
    pub fn window(&mut self) -> Swing {
        let start = self.number(0.0..0.3);
        let end = start + self.good(0.05..0.25);
        self.rules(Swing::during(start..end))
    }

    pub fn speed(&mut self) -> f64 {
        let sign = self.dice.pick(&[1.0, 1.0, 1.0, -1.0]);
        if self.blunders(0.15) { 0.0 } else { sign * self.number(0.5..1.8) }
    }

    pub fn playback(&mut self) -> Playback {
        let track = &KIT.tracks[self.dice.index(2)];
        let mut playback =
            Playback::new(if self.blunders(0.04) { &KIT.coarse_track } else { track });
        maybe!(self, 0.7, playback.looped(true));
        maybe!(self, 0.5, playback.speed(self.speed()));
        maybe!(self, 0.3, playback.start(self.time()));
        maybe!(self, 0.2, playback.clip_start(self.number(0.0..0.4)));
        playback
    }

    pub fn slot(&mut self) -> u32 {
        self.dice.pick(&[WALK, ATTACK, ATTACK, ATTACK, ATTACK, FLINCH, AIM])
    }

    pub fn turn(&mut self) -> Quat {
        about_z(self.number(-30.0..30.0))
    }

    /// What a slot is for, with a user value for its swings and its end.
    pub fn plain_layer(&mut self, rig: &Rig, slot: u32) -> Layer {
        let layer = match slot {
            WALK => Layer::blend(rig.walks.iter().map(|clip| (clip, self.number(0.1..1.0))))
                .looped(true),
            FLINCH => Layer::new(&rig.flinch).additive(true),
            AIM if self.chance(0.5) => {
                Layer::turn("spine", Quat::from_axis_angle([0.3, 0.2, 1.0], self.number(-0.5..0.5)))
                    .in_body_space(self.chance(0.5))
            }
            AIM => {
                let start = self.time();
                Layer::turning(self.bone(), [start, start + 0.271].map(|time| (time, self.turn())))
            }
            _ => {
                let clip = &rig.attacks[self.dice.index(3)];
                let mut layer = match self.chance(0.1) {
                    true => Layer::blend([(clip, 1.0), (&rig.walks[0], self.number(0.0..0.5))]),
                    false => Layer::new(clip),
                };
                maybe!(self, 0.6, layer.mask("spine", self.number_or(&[1.0], 0.6..1.0)));
                layer.looped(self.chance(0.6) || self.is_careful).speed(self.good(0.7..1.4))
            }
        };
        layer.rules(self.rules(Swing::lasting(0.0)))
    }

    pub fn layer(&mut self, world: &World, body: BodyId, slot: u32) -> Layer {
        let rig = if self.blunders(0.03) { &KIT.rigs[1] } else { rig_of(world, body) };
        let mut layer =
            if self.chance(0.05) { Layer::empty() } else { self.plain_layer(rig, slot) };
        if self.chance(0.15) {
            // It goes on from where the slot's clip is, or from anywhere. At a seam, rounding
            // decides which end the clip is at, so that is not used.
            let time = world.layer_time(body, slot).ok().filter(|time| (0.01..0.35).contains(time));
            layer = layer.continues(true).clip_start(time.unwrap_or_else(|| self.good(0.0..0.3)));
        } else {
            maybe!(self, 0.6, layer.at(self.time()));
            maybe!(self, 0.1, layer.start(self.time()));
            maybe!(self, 0.15, layer.clip_start(self.number(0.0..0.3)));
        }
        if self.chance(0.05) {
            return layer.in_graph([self.dice.pick(&[GraphNode::blend, GraphNode::sum])(1, 1.0)]);
        }
        let (start, own) = (self.good_time(), self.collider_that(|known| known.body == Some(body)));
        maybe!(self, 0.5, layer.fade_in(self.number(0.02..0.2)));
        maybe!(self, 0.3, layer.fade_out(self.number(0.02..0.15)));
        maybe!(self, 0.25, layer.speed(self.speed()));
        maybe!(self, 0.15, layer.weight(self.weight()));
        maybe!(self, 0.1, layer.weights([start, start + 0.193].map(|time| (time, self.weight()))));
        maybe!(self, 0.05, layer.windows(false));
        maybe!(self, 0.15, layer.window(own, self.window()));
        layer
    }

    pub fn weight(&mut self) -> f64 {
        self.number_or(&[0.0, 1.0], 0.2..1.0)
    }

    pub fn ramp(&mut self) -> f64 {
        self.number_or(&[0.0], 0.02..0.3)
    }
}
