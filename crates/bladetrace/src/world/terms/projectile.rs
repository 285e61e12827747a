//! Something that flies, before it is launched.

use super::collider::Collider;
use super::ids::{BodyId, ColliderId};
use super::rules::Rules;
use super::swing::Swing;
use crate::animation::{Channel, Clip, Interpolation, Skeleton};
use crate::error::{Error, within};
use crate::math::{MAX_LENGTH, Pose, Quat, Vec3};
use crate::track::Track;

/// The most turns in one flight. Each takes three keys.
const MAX_TURNS: f64 = 10_000.0;

/// A weapon to be [launched](crate::World::launch). It flies on a parabola, and spins about its own centre.
///
/// By default it is spent at its first hit, block or clash, or after ten seconds.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Projectile {
    pub(crate) missile: Missile,
    pub(super) velocity: Vec3,
    pub(super) gravity: Vec3,
    pub(super) spin: Vec3,
    pub(crate) at: Option<f64>,
    pub(crate) lifetime: f64,
    pub(crate) by: Option<BodyId>,
    pub(crate) rules: Swing,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Missile {
    New(Collider, Pose),
    Thrown(ColliderId),
}

impl Projectile {
    /// The longest flight, in seconds.
    pub const MAX_LIFETIME: f64 = 3600.0;

    /// A new weapon, which leaves from a pose with a velocity.
    pub fn new(weapon: Collider, from: Pose, velocity: impl Into<Vec3>) -> Self {
        Self::of(Missile::New(weapon, from), velocity.into())
    }

    /// A weapon of the world, which leaves from where it is, [`by`](Self::by) its body. It is removed, and flies as
    /// a new collider. The other parts on its bone go along.
    pub fn thrown(weapon: ColliderId, velocity: impl Into<Vec3>) -> Self {
        Self::of(Missile::Thrown(weapon), velocity.into())
    }

    fn of(missile: Missile, velocity: Vec3) -> Self {
        let rules = Swing::lasting(0.0).max_hits(1);
        Self {
            missile,
            velocity,
            gravity: Vec3::ZERO,
            spin: Vec3::ZERO,
            at: None,
            lifetime: 10.0,
            by: None,
            rules,
        }
    }

    /// Its acceleration; none by default, since no axis is up.
    pub fn gravity(self, gravity: impl Into<Vec3>) -> Self {
        Self { gravity: gravity.into(), ..self }
    }

    /// The axis about which it turns in the world, as long as its radians a second.
    pub fn spin(self, spin: impl Into<Vec3>) -> Self {
        Self { spin: spin.into(), ..self }
    }

    /// When it leaves; now by default. A time in the past is caught up, as [a swing's](crate::World::swing) is. One that is
    /// thrown cannot leave later than now.
    pub fn at(self, time: f64) -> Self {
        Self { at: Some(time), ..self }
    }

    /// The seconds after which it is spent.
    pub fn lifetime(self, seconds: f64) -> Self {
        Self { lifetime: seconds, ..self }
    }

    /// Who shoots it. It takes the owner, the team and the [view delay](crate::World::set_view_delay) that this
    /// body has now, unless it has a delay of its own.
    pub fn by(self, body: BodyId) -> Self {
        Self { by: Some(body), ..self }
    }

    /// Sets some rules for its swing. With `max_hits(None)` it pierces.
    pub fn rules(self, rules: impl Into<Rules>) -> Self {
        Self { rules: self.rules.rules(rules), ..self }
    }

    /// Where its root stays, and its flight as a clip of a free collider's skeleton. A cubic holds a parabola exactly,
    /// and slerp a steady spin.
    pub(crate) fn flight(
        &self,
        weapon: &Collider,
        from: Pose,
        skeleton: &Skeleton,
    ) -> Result<(Pose, Clip), Error> {
        from.check()?;
        let (from, seconds) = (
            from.normalized(),
            within("a projectile's lifetime", self.lifetime, 1e-6, Self::MAX_LIFETIME)?,
        );
        let (velocity, gravity) = (
            self.velocity.within("the velocity", MAX_LENGTH)?,
            self.gravity.within("the gravity", MAX_LENGTH)?,
        );
        let radians = self.spin.within("the spin", MAX_LENGTH)?.length() * seconds;
        let turns = within(
            "the number of a projectile's turns",
            radians / std::f64::consts::TAU,
            0.0,
            MAX_TURNS,
        )?;

        let center = Vec3::of(weapon.get_shape().cage().ball().center * from.scale.glam());
        let (root, end) = (
            from.position + from.rotation * center,
            (velocity + gravity * (0.5 * seconds)) * seconds,
        );
        [root, root + end]
            .iter()
            .try_for_each(|own| own.within("a projectile's position", MAX_LENGTH).map(drop))?;
        let arrival = velocity + gravity * seconds;
        let way = [velocity, Vec3::ZERO, velocity, arrival, end, arrival];

        let keys = (3.0 * turns).ceil().max(1.0);
        let shares = (0..=keys as u32).map(|key| f64::from(key) / keys);
        let rotations = shares
            .clone()
            .map(|share| Quat::from_axis_angle(self.spin, radians * share) * from.rotation);
        let channels = [
            Channel::translation(0, Interpolation::Cubic, [0.0, seconds], way)?,
            Channel::rotation(
                0,
                Interpolation::Linear,
                Vec::from_iter(shares.map(|share| share * seconds)),
                rotations,
            )?,
            Channel::translation(Track::BONE, Interpolation::Linear, [0.0], [-center])?,
            Channel::scale(Track::BONE, Interpolation::Linear, [0.0], [from.scale])?,
        ];
        Ok((Pose::at(root), Clip::new(skeleton, seconds, channels)?))
    }
}
