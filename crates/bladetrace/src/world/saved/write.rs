//! From a world to its saved form.

use super::format;
use super::versions::{Added, When};
use crate::math::Pose;
use crate::motion::Playhead;
use crate::stored::{Rig, SharedAssets, Shelves, Table};
use crate::world::calls::World;
use crate::world::store::Play;
use crate::world::store::{BodyState, Bones, Compact, Figure, Member, Place, Trail};
use crate::world::swings::{Active, Home, Note, Player, Record, Schedule, Subject, Watch, Window};
use crate::world::terms::{Collider, ColliderId, EndReason, Moment, Party, Strike, Swing, SwingId};

pub(super) fn world(world: &World, shared: &SharedAssets) -> (format::World, format::Bodies) {
    let World { settings, ticks, store, swings, journal, .. } = world;
    let mut writer =
        Writer { world, tracks: shared.track_table.lend(), shelves: shared.shelves.lend() };
    let slots = store.members().map(|slot| slot.map(|member| writer.living(member))).collect();
    let departed = journal.departed.iter().map(|gone| match &gone.home {
        Home::Own(own) => (writer.free(&gone.member, &own.state, Trail::of(&own.trail)), gone.time),
        Home::On(_) => (member(&gone.member), gone.time),
    });
    let (departed, bodies) = (departed.collect(), writer.bodies());
    let mut world = format::World {
        tolerance: settings.tolerance.get(),
        history: settings.history,
        record: settings.record,
        step_starts: ticks.starts.iter().copied().collect(),
        first_step: ticks.first,
        oldest_needed_step: ticks.oldest,
        tracks: writer.tracks.in_order(),
        slots,
        free_slots: store.allotments()[0].free.clone(),
        colliders_added: store.allotments()[0].made,
        swings: swings.list.iter().filter(|swing| !swing.is_over).map(active).collect(),
        swings_begun: swings.begun,
        unreported: swings.unreported.iter().map(interruption).collect(),
        records: journal.records.iter().map(record).collect(),
        departed,
    };
    let mut bodies =
        format::Bodies { library: writer.shelves.finish(), shared: shared.checksum(), ..bodies };
    world.shapes(&mut bodies).for_each(|shape| shared.lend(shape));
    (world, bodies)
}

struct Writer<'a> {
    world: &'a World,
    tracks: Table,
    shelves: Shelves,
}

impl Writer<'_> {
    fn living(&mut self, own: &Member) -> format::Member {
        let (store, body) = (&self.world.store, own.body as usize);
        if store.body(body).figure().is_some() {
            return member(own);
        }
        let windows = self.world.windows.find(Player::Track(own.id)).into_iter();
        format::Member {
            is_placed: store.is_placed(body),
            windows: windows.flat_map(|schedule| &schedule.windows).map(window).collect(),
            ..self.free(own, store.body(body), store.trail(body))
        }
    }

    fn free(&mut self, own: &Member, body: &BodyState, poses: Trail) -> format::Member {
        let mut play = |Play { track, playhead, .. }: &Play| {
            let Playhead { time, clip_time, speed, looped } = *playhead;
            format::Play { track: self.tracks.place_track(track), time, clip_time, speed, looped }
        };
        let plays = body.tracks().into_iter().flat_map(|tracks| tracks.plays.iter());
        format::Member {
            trail: trail(poses),
            detours: Added(detours(body)),
            plays: plays
                .map(|(time, playing)| (When::Time(*time), playing.as_ref().map(&mut play)))
                .collect(),
            heads_backwards: body.tracks().is_some_and(|tracks| tracks.heading < 0.0),
            ..member(own)
        }
    }

    /// All but the library.
    fn bodies(&mut self) -> format::Bodies {
        let World { store, windows, journal, .. } = self.world;
        let slots = store.bodies().enumerate().map(|(index, slot)| match &slot?.bones {
            Bones::One { member, .. } => Some(format::Body::Free(*member)),
            Bones::Many(figure) => Some(format::Body::Figure(Box::new(format::Figure {
                is_placed: store.is_placed(index),
                members: store.members_of(index).map(|m| (m.id.index() as u32, m.bone)).collect(),
                ..self.figure(figure, slot?, store.trail(index))
            }))),
        });
        let slots = slots.collect();
        let despawned = journal.despawned.iter().filter_map(|(time, gone)| {
            Some((self.figure(gone.state.figure()?, &gone.state, Trail::of(&gone.trail)), *time))
        });
        let departed_from =
            (0..).zip(&journal.departed).filter_map(|(place, gone)| match gone.home {
                Home::On(body) => Some((place, body.to_bits(), gone.member.bone)),
                Home::Own(_) => None,
            });
        let mut schedules: Vec<_> = windows.schedules().collect();
        schedules.sort_unstable_by_key(|schedule| schedule.player);
        format::Bodies {
            slots,
            free_slots: store.allotments()[1].free.clone(),
            spawned: store.allotments()[1].made,
            despawned: despawned.collect(),
            departed_from: departed_from.collect(),
            schedules: schedules.into_iter().filter_map(schedule).collect(),
            changes: journal
                .changes
                .iter()
                .map(|(time, id, old)| (*time, id.to_bits(), collider(old)))
                .collect(),
            ..format::Bodies::default()
        }
    }

    /// With no colliders.
    fn figure(&mut self, figure: &Figure, body: &BodyState, poses: Trail) -> format::Figure {
        format::Figure {
            id: figure.id.to_bits(),
            owner: body.owner,
            team: figure.team,
            view_delay: figure.view_delay,
            detours: detours(body),
            is_placed: true,
            trail: trail(poses),
            enabled: figure.enabled.iter().copied().collect(),
            rig: Rig::of(&figure.rig, &mut self.shelves),
            members: Vec::new(),
        }
    }
}

/// Without its body.
fn member(member: &Member) -> format::Member {
    format::Member {
        id: member.id.to_bits(),
        collider: collider(&member.collider),
        is_placed: true,
        trail: Vec::new(),
        enabled: member
            .enabled
            .iter()
            .flat_map(|enabled| enabled.iter())
            .map(|&(time, on)| (When::Time(time), on))
            .collect(),
        plays: Vec::new(),
        heads_backwards: false,
        windows: Vec::new(),
        detours: Added(None),
    }
}

fn detours(body: &BodyState) -> Option<format::Detours> {
    let detours = body.detours.as_ref()?;
    let motions = detours
        .motions
        .iter()
        .map(|(time, motion)| (*time, motion.clone().map(|m| place(&Place::Motion(m)))));
    Some((detours.held_until, motions.collect()))
}

fn trail(trail: Trail) -> format::Trail {
    trail.iter().map(|entry| (entry.stamp, place(&entry.place))).collect()
}

/// A track's windows are kept with its collider.
fn schedule(schedule: &Schedule) -> Option<format::Schedule> {
    let Schedule {
        player: Player::Layer(body, layer),
        ref windows,
        end_user,
        ends_at,
        late_from,
        ..
    } = *schedule
    else {
        return None;
    };
    let windows = windows.iter().map(|own| (own.weapon.to_bits(), window(own))).collect();
    Some(format::Schedule {
        body: body.to_bits(),
        layer,
        windows,
        end_user,
        has_ended: ends_at.is_some(),
        late_from,
    })
}

fn collider(collider: &Collider) -> format::Collider {
    format::Collider {
        shape: collider.get_shape().into(),
        role: collider.get_role().number(),
        owner: collider.get_owner(),
        team: collider.get_team(),
        layers: collider.get_layers(),
        meets: collider.get_meets(),
        user: collider.get_user(),
        name: collider.get_name().map(Box::from),
        path: collider.get_path().into(),
        conduct: Added((
            collider.get_priority(),
            collider.get_stopped_by() as u8,
            collider.get_present_state(),
            collider.get_dormant(),
        )),
    }
}

fn place(place: &Place) -> format::Place {
    let pose = |pose: &Pose| (pose.position.into(), pose.rotation.into(), pose.scale.into());
    match place {
        &Place::Compact(Compact { position, rotation, scale }) => {
            format::Place::Compact { position, rotation, scale }
        }
        Place::Exact(exact) => format::Place::Exact(pose(exact)),
        Place::Motion(motion) => format::Place::Motion {
            path: motion.path().into(),
            keys: motion
                .keys()
                .iter()
                .map(|key| (key.time, pose(&key.pose), key.teleport))
                .collect(),
        },
    }
}

fn window(window: &Window) -> format::Window {
    let pass = window.passes.last().map(|pass| (pass.lap, pass.swing.to_bits(), pass.exit));
    format::Window { rules: swing(&window.rules), pass }
}

fn swing(swing: &Swing) -> format::Swing {
    format::Swing {
        start: swing.start,
        end: swing.end,
        rehit: swing.rehit,
        max_hits: swing.max_hits,
        view_delay: swing.view_delay,
        through_blockers: swing.through_blockers,
        through_clashes: swing.through_clashes,
        line_from: swing.line_from.map(ColliderId::to_bits),
        parts: swing.parts.iter().map(|id| id.to_bits()).collect(),
        ignored: swing.ignored.iter().map(|&(id, until)| (id.to_bits(), until)).collect(),
        user: swing.user,
        settle: Added(swing.settle),
        view_frame: Added(swing.view_frame.map(ColliderId::to_bits)),
    }
}

fn party(Party { id, owner, user }: Party) -> format::Party {
    format::Party { id: id.to_bits(), owner, user }
}

fn subject(subject: Subject) -> format::Subject {
    match subject {
        Subject::Owner(owner) => format::Subject::Owner(owner),
        Subject::Collider(id) => format::Subject::Collider(id.to_bits()),
    }
}

fn active(active: &Active) -> format::Active {
    let Active { id, weapon, ref rules, start, end, has_started, hits, ref cooldowns, .. } =
        *active;
    let (id, weapon, rules) = (id.to_bits(), party(weapon), swing(rules));
    let cooldowns = cooldowns.iter().map(|&(whom, until)| (subject(whom), until)).collect();
    format::Active {
        id,
        weapon,
        rules,
        start,
        end,
        has_started,
        hits,
        cooldowns,
        end_reason: Added(reason(active.end_reason)),
        is_closing: Added(active.is_closing),
        told: Added(active.told),
        watches: Added(active.watches.iter().map(watch).collect()),
    }
}

fn watch(&Watch { subject: whom, until, strike, priority }: &Watch) -> format::Watch {
    let Strike { weapon, target, contact: c, local_point, local_velocity, .. } = strike;
    format::Watch {
        subject: subject(whom),
        until,
        priority,
        parties: [weapon, target].map(party),
        numbers: [c.time, c.closing_speed, c.along, c.depth],
        vectors: [c.point, c.normal, c.relative_velocity, local_point, local_velocity]
            .map(Into::into),
        started_inside: c.started_inside,
        triangle: c.triangle,
        shapes: [c.weapon_shape, c.target_shape],
    }
}

fn reason(reason: EndReason) -> format::EndReason {
    match reason {
        EndReason::Finished => format::EndReason::Finished,
        EndReason::Blocked => format::EndReason::Blocked,
        EndReason::Clashed => format::EndReason::Clashed,
        EndReason::MaxHits => format::EndReason::MaxHits,
        EndReason::Cancelled => format::EndReason::Cancelled,
        EndReason::Removed => format::EndReason::Removed,
    }
}

fn interruption(&(moment, why): &(Moment, EndReason)) -> format::Interruption {
    let Moment { time, swing, swing_user, weapon } = moment;
    format::Interruption {
        time,
        swing: swing.to_bits(),
        swing_user,
        weapon: party(weapon),
        reason: reason(why),
    }
}

fn record((id, record): (&SwingId, &Record)) -> format::Record {
    let note = |&Note { time, target, subject: whom, until, is_hit, obstacle, reaction }: &Note| {
        let reaction = Added(reaction.map(|reaction| (reaction.time, reaction.rejects)));
        let (target, obstacle) = (target.to_bits(), obstacle.map(ColliderId::to_bits));
        format::Note { time, target, subject: subject(whom), until, is_hit, obstacle, reaction }
    };
    format::Record {
        swing: id.to_bits(),
        weapon: record.weapon.to_bits(),
        rules: swing(&record.rules),
        start: record.start,
        told: Added(record.told),
        delays: Added(record.delays.iter().copied().collect()),
        ending: record.ending.map(|ending| (ending.time, reason(ending.reason), ending.planned)),
        notes: record.notes.iter().map(note).collect(),
        forgotten_hits: record.forgotten_hits,
    }
}
