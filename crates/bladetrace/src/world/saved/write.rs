//! From a world to its saved form.

use super::format;
use crate::math::Pose;
use crate::motion::Path;
use crate::stored::TrackTable;
use crate::track::{Clock, Play};
use crate::world::active::{Active, Subject};
use crate::world::journal::{Note, Record};
use crate::world::store::Member;
use crate::world::trail::{Compact, Place, Trail};
use crate::world::windows::Window;
use crate::world::{Collider, ColliderId, EndReason, Moment, Party, Swing, SwingId, World};

pub(super) fn world(world: &World) -> format::World {
    let World { settings, ticks, store, swings, journal, .. } = world;
    let mut tracks = TrackTable::default();
    let slots =
        store.slots.iter().zip(&store.members).enumerate().map(|(index, (slot, inside))| {
            let is_filled = slot.id != ColliderId::NONE;
            is_filled
                .then(|| member(slot.id, inside, slot.is_placed, store.trail(index), &mut tracks))
        });
    let slots = slots.collect();
    let departed = journal.departed.iter().map(|gone| {
        (member(gone.id, &gone.member, true, Trail::of(&gone.trail), &mut tracks), gone.time)
    });
    let departed = departed.collect();
    format::World {
        tolerance: settings.tolerance.get(),
        history: settings.history,
        record: settings.record,
        step_starts: ticks.starts.iter().copied().collect(),
        first_step: ticks.first,
        oldest_needed_step: ticks.oldest,
        tracks: tracks.in_order(),
        slots,
        free_slots: store.free.clone(),
        colliders_added: store.added,
        swings: swings.list.iter().filter(|swing| !swing.is_over).map(active).collect(),
        swings_begun: swings.begun,
        unreported: swings.unreported.iter().map(interruption).collect(),
        records: journal.records.iter().map(record).collect(),
        departed,
    }
}

fn member(
    id: ColliderId,
    member: &Member,
    is_placed: bool,
    trail: Trail,
    tracks: &mut TrackTable,
) -> format::Member {
    let extras = member.extras.as_deref();
    let mut play = |Play { track, clock }: &Play| {
        let Clock { time, clip_time, speed, looped } = *clock;
        format::Play { track: tracks.place(track), time, clip_time, speed, looped }
    };
    let plays = extras.into_iter().flat_map(|extras| &extras.plays.0);
    format::Member {
        id: id.to_bits(),
        collider: collider(&member.collider),
        is_placed,
        trail: trail.iter().map(|entry| (entry.stamp, place(&entry.place))).collect(),
        enabled: extras.into_iter().flat_map(|extras| &extras.enabled.0).copied().collect(),
        plays: plays.map(|(step, playing)| (*step, playing.as_ref().map(&mut play))).collect(),
        heads_backwards: extras.is_some_and(|extras| extras.heading < 0.0),
        windows: extras.into_iter().flat_map(|extras| &extras.windows).map(window).collect(),
    }
}

fn collider(collider: &Collider) -> format::Collider {
    let Collider { ref shape, role, owner, team, layers, meets, user, ref name, path: way } =
        *collider;
    let (shape, role, name) = (shape.into(), role.number(), name.as_deref().map(Box::from));
    format::Collider { shape, role, owner, team, layers, meets, user, name, path: path(way) }
}

fn path(path: Path) -> format::Path {
    match path {
        Path::Screw => format::Path::Screw,
        Path::Linear => format::Path::Linear,
        Path::Bezier { up } => format::Path::Bezier { up: up.into() },
        Path::Curve => format::Path::Curve,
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
            path: path(motion.path()),
            keys: motion
                .keys()
                .iter()
                .map(|key| (key.time, pose(&key.pose), key.teleport))
                .collect(),
        },
    }
}

fn window(window: &Window) -> format::Window {
    let pass = window.pass.map(|pass| (pass.lap, pass.swing.to_bits(), pass.exit));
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
    let Active { id, weapon, ref rules, start, end, has_started, hits, ref cooldowns, is_over: _ } =
        *active;
    let (id, weapon, rules) = (id.to_bits(), party(weapon), swing(rules));
    let cooldowns = cooldowns.iter().map(|&(whom, until)| (subject(whom), until)).collect();
    format::Active { id, weapon, rules, start, end, has_started, hits, cooldowns }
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
    let note = |&Note { time, target, subject: whom, until, is_hit, obstacle }: &Note| {
        let (target, obstacle) = (target.to_bits(), obstacle.map(ColliderId::to_bits));
        format::Note { time, target, subject: subject(whom), until, is_hit, obstacle }
    };
    format::Record {
        swing: id.to_bits(),
        weapon: record.weapon.to_bits(),
        rules: swing(&record.rules),
        start: record.start,
        ending: record.ending.map(|ending| (ending.time, reason(ending.reason), ending.planned)),
        notes: record.notes.iter().map(note).collect(),
        forgotten_hits: record.forgotten_hits,
    }
}
