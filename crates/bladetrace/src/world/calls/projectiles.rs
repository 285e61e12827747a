//! Launching projectiles, and removing those that are spent.

use super::log::Call;
use super::world::World;
use crate::animation::Stack;
use crate::error::{Error, within};
use crate::math::{Affine, Pose};
use crate::motion::MAX_TIME;
use crate::shape::Compound;
use crate::world::store::Member;
use crate::world::swings::Timer;
use crate::world::terms::{Collider, ColliderId, Layer, Missile, Projectile, Role, SwingId};

impl World {
    /// Adds a weapon that flies and swings. It is removed right after that swing's
    /// [end](crate::Event::SwingEnded), and is otherwise a free collider like any other.
    pub fn launch(&mut self, projectile: Projectile) -> Result<ColliderId, Error> {
        let (now, start) = (
            self.now(),
            within(
                "the time of a launch",
                projectile.at.unwrap_or(self.now()),
                -MAX_TIME,
                MAX_TIME,
            )?,
        );
        let (mut weapon, from, thrown) = match &projectile.missile {
            Missile::New(weapon, from) => (weapon.clone(), *from, Vec::new()),
            Missile::Thrown(id) => self.take_up(
                *id,
                within(
                    "the time of a throw",
                    start,
                    self.earliest_start(0.0).min(start.max(self.time())),
                    now,
                )?,
            )?,
        };
        let holder =
            thrown.first().map(|&id| self.store.view(id)).transpose()?.map(|view| view.body);
        let shooter = projectile
            .by
            .map(|body| self.store.slot(body))
            .transpose()?
            .map(|slot| self.store.body(slot));
        let mut rules = projectile.rules.clone().times(start..start + projectile.lifetime);
        if let Some(body) = shooter.or(holder.filter(|body| body.id.is_some())) {
            weapon = weapon.owner(body.owner).team(body.team);
            rules = rules.clone().view_delay(rules.own_delay().unwrap_or(body.view_delay));
        }
        if weapon.get_role() != Role::Weapon {
            return Err(Error::NotAWeapon);
        } else if rules
            .parts
            .iter()
            .chain(&rules.line_from)
            .chain(&rules.view_frame)
            .any(|id| thrown.contains(id))
        {
            return Err(Error::StaleCollider);
        }
        let (root, clip) = projectile.flight(&weapon, from, self.store.free_skeleton())?;
        let (mut stack, times) = (Stack::default(), rules.checked_times(now)?);
        weapon.check().and(self.check_rules(&rules))?;
        let times = self.reachable(times, rules.view_delay)?;
        stack.push(
            Layer::new(&clip).at(-MAX_TIME).start(start).begin(
                clip.skeleton(),
                (0, now),
                |time| time,
            )?,
            now,
        );

        thrown.into_iter().for_each(|id| _ = self.take_off(id));
        let id = self.store.add_flying(
            weapon,
            (root, stack),
            times[0].min(now),
            self.swings.upcoming_id(),
        );
        let view = self.store.view(id)?;
        let timers = times.map(|time| Timer::at(&view.body.rig, time, now));
        self.swings.add(&self.store, view.member.party(), rules.times(times[0]..times[1]), timers);
        self.drop_unlaunched();
        self.note(|| Call::Launch(projectile.into()));
        Ok(id)
    }

    /// A weapon with its parts on the same bone as one collider, where it is at a time, and those parts. The
    /// blocker through which a baked weapon parries is among them.
    fn take_up(
        &self,
        id: ColliderId,
        time: f64,
    ) -> Result<(Collider, Pose, Vec<ColliderId>), Error> {
        let view = self.store.view(id)?;
        let (own, name) = (view.collider(), view.collider().get_name().unwrap_or_default());
        let whole = name.rsplit_once('/').map_or(name, |(whole, _)| whole);
        let parts = view.body.members.iter().filter(|other| {
            other.id == id
                || (other.bone == view.member.bone
                    && other.role() == Role::Weapon
                    && !whole.is_empty()
                    && other.collider.is_part_of(whole))
        });
        let is_its_guard = |other: &&Member| {
            other.role() == Role::Blocker
                && other.collider.get_name().and_then(|own| own.strip_suffix(" parry"))
                    == Some(whole)
        };
        let shapes =
            parts.clone().flat_map(|part| part.collider.get_shape().convex_parts()).cloned();
        let weapon = if parts.clone().count() > 1 {
            own.clone().shape(Compound::new(shapes)?).name(whole)
        } else {
            own.clone()
        };
        Ok((
            weapon,
            Affine::of(view.transform_at(time)).to_pose(),
            parts
                .chain(view.body.members.iter().filter(is_its_guard))
                .map(|part| part.id)
                .collect(),
        ))
    }

    /// Removes a weapon if it is a projectile, and this was its flight.
    pub(super) fn spend(&mut self, weapon: ColliderId, swing: SwingId) -> bool {
        let is_spent = self.store.view(weapon).is_ok_and(|view| view.body.flight == Some(swing));
        is_spent && self.take_off(weapon).is_ok()
    }

    /// Removes the projectiles whose swings were ended before they began, and so give no event.
    pub(super) fn drop_unlaunched(&mut self) {
        let ended = self.swings.all().iter().filter(|swing| swing.is_over && !swing.has_started);
        for (weapon, swing) in Vec::from_iter(ended.map(|swing| (swing.weapon.id, swing.id))) {
            self.spend(weapon, swing);
        }
    }
}
