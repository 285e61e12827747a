//! The bodies as they are stored: each with its history, and nothing that is derived from that.

use super::body::{BodyState, Member};
use super::tables::{Slots, Store, Times};
use super::trail::{RootMove, Trail};
use crate::error::Error;
use crate::motion::{MAX_TIME, NEVER, Timeline};
use crate::stored::{Reader, Stored, Writer, stored};
use crate::track::Track;
use crate::world::terms::{BodyId, ColliderId};

stored!(enum RootMove { 0 Jump(pose), 1 Arrive(pose), 2 Follow(motion, lag), 3 SetOut(pose), 4 Travel(pose) });
stored!(struct Trail { moves, path });
stored!(struct Member { id, bone, collider, added, enabled });
stored!(struct Slots { empty, made });
stored!(struct Times { began, earlier, step, now } with { memory: 0.0 });

impl Stored for BodyState {
    fn write(&self, out: &mut Writer) {
        out.put(&self.id).put(&*self.members).put(&self.trail);
        match self.id {
            Some(_) => out
                .put(&(self.owner, self.team, self.view_delay, self.present_state))
                .put(&self.enabled)
                .put(&*self.rig),
            None => out.put(&self.rig.stacks).put(&self.flight),
        };
    }

    fn read(input: &mut Reader) -> Result<Self, Error> {
        let (id, members, trail): (Option<BodyId>, Vec<Member>, _) = input.take()?;
        let body = match (id, &members[..]) {
            (Some(_), _) => {
                let (owner, team, view_delay, present_state, enabled, rig) =
                    input.take::<(_, _, _, _, _, crate::animation::Rig)>()?;
                Self {
                    id,
                    owner,
                    team,
                    view_delay,
                    present_state,
                    flight: None,
                    travels: false,
                    trail,
                    rig: rig.into(),
                    enabled,
                    members: members.into(),
                }
            }
            (None, [member]) => {
                let (mut bare, stacks) =
                    (Self::free(&member.collider, Self::bare_rig()), input.take::<Timeline<_>>()?);
                if stacks.latest().is_some() {
                    bare.rig.edit().stacks = stacks;
                }
                Self { trail, members: members.into(), flight: input.take()?, ..bare }
            }
            _ => return Err(input.garbled()),
        };
        body.check(input).map(|()| body)
    }
}

impl BodyState {
    pub(crate) fn check(&self, input: &Reader) -> Result<(), Error> {
        let moves = &self.trail.moves;
        for (place, (time, own)) in moves.iter().enumerate() {
            let is_sound = match own {
                RootMove::Jump(pose)
                | RootMove::Arrive(pose)
                | RootMove::SetOut(pose)
                | RootMove::Travel(pose) => {
                    pose.check().is_ok() && (pose.rotation.glam().length() - 1.0).abs() < 1e-9
                }
                RootMove::Follow(_, lag) => (0.0..=2.0 * MAX_TIME).contains(lag),
            };
            let is_timely = match own {
                RootMove::Arrive(_) if *time == NEVER => place > 0 && place + 1 == moves.len(),
                RootMove::Arrive(_) if place > 0 && moves[place - 1].0 == -NEVER => false,
                _ => time.abs() <= 2.0 * MAX_TIME || (place, *time) == (0, -NEVER),
            };
            input.require(is_sound && is_timely, "a root's poses are unsound")?;
            matches!(own, RootMove::Arrive(_)).then(|| self.trail.check_path()).transpose()?;
        }
        input.require(
            !moves.is_empty() && moves.iter().is_sorted_by(|a, b| a.0 <= b.0),
            "a root's poses are out of order",
        )?;
        let is_own =
            |member: &Member| member.collider.owner == self.owner && member.added <= MAX_TIME;
        let is_sound = self.members.is_sorted_by(|a, b| a.id < b.id)
            && self
                .members
                .iter()
                .all(|member| is_own(member) && (self.id.is_some() || member.bone == Track::BONE));
        input.require(is_sound, "a body's colliders are unsound")?;
        self.members.iter().try_for_each(|member| self.rig.skeleton.check_bone(member.bone))?;
        self.rig.all_stacks().try_for_each(|stack| stack.check(&self.rig.skeleton))
    }
}

impl Store {
    pub(crate) fn write(&self, out: &mut Writer) {
        out.put(&self.times).put(&self.slots().len());
        self.slots().iter().for_each(|body| body.write(out));
        out.put(&self.body_slots);
        let Some(cast) = out.cast else { return self.collider_slots.write(out) };
        // In a recording each collider so far has an index of its own.
        let made = cast.partition_point(|own| {
            ColliderId::from_bits(own.0).serial() <= self.collider_slots.made
        });
        let is_gone =
            |&place: &u32| self.locate(ColliderId::from_bits(cast[place as usize].0)).is_err();
        out.put(&Slots { empty: (0..made as u32).filter(is_gone).collect(), made: made as u64 });
    }

    /// A store of bodies that have been checked, each by itself.
    pub(crate) fn restore(
        (times, bodies, body_slots, collider_slots): (Times, Vec<Option<BodyState>>, Slots, Slots),
        memory: f64,
        input: &Reader,
    ) -> Result<Self, Error> {
        let Times { began, earlier, step: [start, end], now, .. } = times;
        input.require(
            [-MAX_TIME, began, earlier, start, end, now, end, MAX_TIME].is_sorted(),
            "its steps are out of order",
        )?;
        let ids =
            bodies.iter().flatten().flat_map(|body| body.members.iter().map(|member| member.id));
        let filled = (0..).zip(&bodies).filter_map(|(slot, body)| Some((slot, body.as_ref()?.id)));
        let is_at_home =
            |(slot, id): (usize, Option<BodyId>)| id.is_none_or(|id| id.index() == slot);
        let is_sound = filled.clone().all(is_at_home)
            && body_slots.complete(filled.map(|(slot, _)| slot), Some(bodies.len()))
            && collider_slots.complete(ids.clone().map(ColliderId::index), None)
            && ids.clone().all(|id| (1..=collider_slots.made).contains(&id.serial()));
        input.require(is_sound, "its lists of bodies and colliders disagree")?;

        let mut store = Self::new(Times { memory, ..times });
        for (slot, mut body) in bodies.into_iter().enumerate() {
            let members = body.iter_mut().flat_map(|body| body.members.edit());
            members.for_each(|member| member.collider.share(&mut store.templates));
            store.replace(slot, body);
        }
        collider_slots.empty.iter().for_each(|&index| store.evict(index as usize));
        (store.body_slots, store.collider_slots.made) = (body_slots, collider_slots.made);
        Ok(store)
    }
}

impl Slots {
    /// Whether these and the empty ones are all the slots, each once.
    fn complete(&self, filled: impl Iterator<Item = usize>, count: Option<usize>) -> bool {
        let mut all: Vec<_> = filled.chain(self.empty.iter().map(|&slot| slot as usize)).collect();
        all.sort_unstable();
        self.made < 1 << 37 && all.iter().copied().eq(0..count.unwrap_or(all.len()))
    }
}
