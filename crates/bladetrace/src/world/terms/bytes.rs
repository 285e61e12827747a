//! A game's terms, as they are stored.

use super::body::Body;
use super::collider::{Collider, Role, StoppedBy};
use super::event::{EndReason, Moment, Party, Strike};
use super::ids::{BodyId, ColliderId, SwingId};
use super::layer::{Content, Layer};
use super::probe::Probe;
use super::projectile::{Missile, Projectile};
use super::swing::{Given, Swing};
use crate::error::Error;
use crate::math::Vec3;
use crate::stored::{Reader, Stored, Writer, stored};
use crate::sweep::Contact;

stored!(BodyId as u64, |id| id.to_bits(), |bits| Ok(Self::from_bits(bits)));
stored!(SwingId as u64, |id| id.to_bits(), |bits| Ok(Self::from_bits(bits)));
stored!(enum Role { 0 Weapon, 1 Hurtbox, 2 Blocker });
stored!(enum StoppedBy { 0 AllBlockers, 1 OwnedBlockers, 2 Nothing });
stored!(enum EndReason { 0 Finished, 1 Blocked, 2 Clashed, 3 MaxHits, 4 Cancelled, 5 Removed });
stored!(enum Content { 0 Nothing, 1 Clips(clips), 2 Turn(bone, keys) });
stored!(struct Party { id, owner, user });
stored!(struct Moment { time, swing, swing_user, weapon });
stored!(struct Body { skeleton, owner, team, root, mix, path, colliders, equipment, present_state });
stored!(struct Swing {
    start, end, rehit, max_hits, view_delay, through_blockers, through_clashes, line_from, parts, ignored,
    user, settle since 2, view_frame since 2, keeps_world_time since 3, has_own_delay since 3,
    margin since 3, min_speed since 3, per_entry since 3
} with { given: Given::default() });
stored!(struct Layer {
    content, at, start, clip_start, speed, looped, is_additive, fade_in, fade_out, weight, mask,
    has_windows, rules, own_windows, continues, branch, in_body_space, holders, from_rest, subtracts,
    moves_from });
stored!(struct Probe { collider, from, to, by, view_delay, view_frame, max_hits, through_blockers, line_from, ignored });
stored!(enum Missile { 0 New(collider, pose), 1 Thrown(id) });
stored!(struct Projectile { missile, velocity, gravity, spin, at, lifetime, by, rules });

impl Stored for ColliderId {
    fn write(&self, out: &mut Writer) {
        out.numbered(self.to_bits()).write(out);
    }

    fn read(input: &mut Reader) -> Result<Self, Error> {
        input.take().map(Self::from_bits)
    }
}

impl Stored for Collider {
    fn write(&self, out: &mut Writer) {
        out.put(self.get_shape()).put(&(self.get_role(), self.owner, self.get_team()));
        out.put(&(
            self.get_layers(),
            self.get_meets(),
            self.user,
            self.get_name().map(String::from),
        ));
        out.put(&(self.get_path(), self.get_priority(), self.get_stopped_by()));
        out.put(&(
            self.get_present_state(),
            self.get_dormant(),
            self.get_clashes(),
            self.get_arc(),
            self.get_margin(),
            self.get_group(),
        ));
    }

    fn read(input: &mut Reader) -> Result<Self, Error> {
        let (shape, role, owner, team): (crate::Shape, _, Option<_>, Option<_>) = input.take()?;
        let own = Self::new(role, shape).owner(owner).team(team);
        let own = own.layers(input.take()?).meets(input.take()?).user(input.take()?);
        let own =
            input.take::<Option<String>>()?.into_iter().fold(own, Self::name).path(input.take()?);
        let (priority, stopped_by, present_state, dormant) = input.since(2)?;
        let own = if input.version > 2 {
            own.clashes(input.take()?).arc(input.take()?).margin(input.take()?).group(input.take()?)
        } else {
            own
        };
        Ok(own
            .priority(priority)
            .stopped_by(stopped_by)
            .present_state(present_state)
            .dormant(dormant))
    }
}

// It is a hit, and the swing that holds it knows its own id and user value.
stored!(
    Strike as ([Party; 2], [f64; 4], [Vec3; 5], bool, Option<u32>, [u16; 2]),
    |&Self { weapon, target, contact: c, local_point, local_velocity, .. }| (
        [weapon, target],
        [c.time, c.closing_speed, c.along, c.depth],
        [c.point, c.normal, c.relative_velocity, local_point, local_velocity],
        c.started_inside,
        c.triangle,
        [c.weapon_shape, c.target_shape],
    ),
    |(
        [weapon, target],
        numbers,
        vectors,
        started_inside,
        triangle,
        [weapon_shape, target_shape],
    )| {
        let [time, closing_speed, along, depth] = numbers;
        let [point, normal, relative_velocity, local_point, local_velocity] = vectors;
        let contact = Contact {
            time,
            point,
            normal,
            closing_speed,
            relative_velocity,
            along,
            started_inside,
            depth,
            triangle,
            weapon_shape,
            target_shape,
        };
        let swing = SwingId::from_bits(0);
        Ok(Self {
            swing,
            swing_user: 0,
            weapon,
            target,
            contact,
            local_point,
            local_velocity,
            is_parry: false,
        })
    }
);
