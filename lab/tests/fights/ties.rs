//! Looks for evidence that a first difference is one of the guarantee's near-ties, or a graze.

use bladetrace::{ColliderId, Path, Query, Strike, Sweep, World};

use crate::game::play;
use crate::kit::FINEST;
use crate::plan::Run;
use crate::rates::{Difference, Doubt, INSTANT, first_difference};
use crate::trace::Trace;
use crate::watched::Watched;

/// For how many seconds a contact is followed: longer than a hit-stop.
const HORIZON: f64 = 0.3;
/// As factors.
const OTHER_TOLERANCES: [f64; 7] = [0.25, 0.4, 0.6, 1.7, 2.5, 4.0, 7.0];

/// Near-ties for which no evidence is found below, but whose traces show them. A change to the random moves
/// gives these seeds other fights, so empty the list then.
const READ: [(&str, &[u64]); 3] = [
    (
        "a contact that a reaction begins or ends within nanoseconds",
        &[621, 678, 1505, 3669, 6232, 10665, 11970],
    ),
    ("the order of two events at one instant", &[2113, 7242, 18618]),
    ("a call on a layer at the instant of its end", &[9250]),
];

pub fn excuse(runs: [&Watched; 2], difference: &Difference) -> Option<&'static str> {
    let read = READ.into_iter().find(|(_, seeds)| seeds.contains(&runs[0].run.seed));
    evidence(runs, difference).or(read.map(|(excuse, _)| excuse))
}

fn evidence(runs: [&Watched; 2], difference: &Difference) -> Option<&'static str> {
    let Difference { places, doubt, follows_a_tie, .. } = *difference;
    let entries = [0, 1].map(|side| &runs[side].log[places[side]]);
    // A fault shows at any tolerance, and a near-tie comes and goes with it.
    let agree = |factor: f64| {
        let tolerance = (factor * runs[0].run.tolerance).max(FINEST);
        agree_at(tolerance, runs, entries[0].now.max(entries[1].now))
    };
    let is_fickle = || OTHER_TOLERANCES.into_iter().any(agree);
    if follows_a_tie && is_fickle() {
        return Some("a reaction to a near-tie");
    }
    let [a, b] = entries;
    let is_twin = (a.label.kind, a.label.parties) == (b.label.kind, b.label.parties)
        && a.label.cause != b.label.cause;
    if is_twin && a.label.kind == "Clash" && (a.time() - b.time()).abs() <= doubt.seconds() {
        return Some("the order of one weapon's swings in one clash");
    }
    if entries[0].label == entries[1].label && entries[0].calls != entries[1].calls {
        return None;
    }
    for side in [0, 1] {
        let (own, other) = (entries[side], entries[1 - side]);
        // The other run may yet come to what this one has later.
        if own.now > other.now + doubt.seconds_of(own) {
            continue;
        }
        let certain_after = match follow(runs[side], places[side], doubt) {
            Some(Fate::Graze) => return Some("a graze"),
            Some(Fate::CutShort) => return Some("a contact at the end of a guard"),
            Some(Fate::CertainAfter(seconds)) => seconds,
            None => 0.0,
        };
        let seconds = doubt.seconds_of(own).max(certain_after + doubt.seconds());
        let is_close = |time: f64| (time - own.time()).abs() <= seconds;
        let is_contact = other.event.is_some_and(|event| event.strike().is_some());
        let is_tie = if own.label == other.label {
            // The same contact, later than its speed explains, but before it was certain.
            doubt.is_searched(own)
                && is_close(other.time())
                && other.time() - own.time() > doubt.seconds_of(own)
        } else if doubt.is_searched(own) {
            let is_twin = is_contact && own.label.parties == other.label.parties;
            !is_twin && (is_close(other.now) || (is_contact && is_close(other.time())))
        } else {
            // Both were timed from earlier contacts, and this run has the other just after its own.
            let later = runs[side].log[places[side]..].iter();
            let mut near = later.take_while(|entry| entry.now - own.now <= doubt.seconds());
            near.any(|entry| entry.label == other.label && entry.now - own.now > INSTANT)
        };
        if is_tie && (own.label == other.label || is_fickle()) {
            return Some(match is_contact {
                true if own.label == other.label => "a graze",
                true => "two contacts in a near-tie",
                false => "a near-tie with a start, an end or a turn",
            });
        }
    }
    // The reaction to a contact may end it, just as another swing of that weapon makes it too.
    let repeats = |side: usize| {
        let own = entries[side];
        runs[side].log[..places[side]].iter().any(|earlier| {
            (earlier.label.kind, earlier.label.parties) == (own.label.kind, own.label.parties)
                && own.event.is_some_and(|event| event.strike().is_some())
                && (earlier.time() - own.time()).abs() <= doubt.seconds()
        })
    };
    if (repeats(0) || repeats(1)) && is_fickle() {
        return Some("a second swing's contact at the instant of a reaction");
    }
    // Some cannot be followed, such as a contact that gives no event, or a late swing's at the instant of
    // a reaction. These need two more runs that agree.
    let agreeing = OTHER_TOLERANCES.into_iter().filter(|&factor| agree(factor));
    (agreeing.take(2).count() == 2).then_some("a tie that other tolerances do not have")
}

enum Fate {
    /// The shapes never overlap by more than the doubt.
    Graze,
    /// One of them is disabled, or jumps away, before the contact is beyond doubt.
    CutShort,
    CertainAfter(f64),
}

/// What would have come of a contact if the game had left it alone.
fn follow(watched: &Watched, place: usize, doubt: Doubt) -> Option<Fate> {
    let entry = &watched.log[place];
    let Strike { swing, weapon, target, contact, .. } = *entry.event?.strike()?;
    let run = Run { record: 9.0, halt_at: Some(place), ..watched.run };
    let Watched { mut world, step_end, log, .. } = play(run, Trace::new(false)).watched;
    if log.get(place)?.event != entry.event {
        return None;
    }
    world.step_to(step_end?).ok()?;
    world.step(HORIZON).ok()?;
    let still = |world: &World, id: ColliderId, time, seen_by| {
        let seen = world.recall(id, time, seen_by).ok()?;
        let (shape, pose) =
            (world.collider(id).ok()?.get_shape().clone(), seen.transform.to_pose());
        Some((Sweep::between(shape, pose, pose, Path::Linear).ok()?, seen.is_enabled))
    };
    // A query stops at a gap of a quarter of its tolerance.
    let query = Query::new().tolerance(4.0 * doubt.distance()).ok()?;
    let (mut certain_after, mut was_enabled) = (None, None);
    for after in std::iter::successors(Some(1e-8), |after| Some(after * 1.5))
        .take_while(|&after| after < HORIZON)
    {
        if certain_after.is_some_and(|certain| after > certain + doubt.seconds()) {
            break;
        }
        let time = contact.time + after;
        let (a, b) =
            (still(&world, weapon.id, time, None)?, still(&world, target.id, time, Some(swing))?);
        let depth = query.first_contact(&a.0, &b.0).contact().map(|contact| contact.depth);
        // What does not touch at first is not what the swing met, and proves nothing.
        let is_enabled = *was_enabled.get_or_insert([a.1, b.1]) == [a.1, b.1];
        match (depth, certain_after) {
            (None, _) if after == 1e-8 => return None,
            (None, None) => return Some(Fate::Graze),
            (Some(depth), _) if is_enabled => {
                certain_after = certain_after.or((depth > doubt.distance()).then_some(after));
            }
            (_, Some(_)) if after <= INSTANT => return None,
            _ => return Some(Fate::CutShort),
        }
    }
    Some(certain_after.map_or(Fate::Graze, Fate::CertainAfter))
}

/// Whether both rates give the same at this tolerance, until past a time.
fn agree_at(tolerance: f64, runs: [&Watched; 2], until: f64) -> bool {
    let [a, b] = runs.map(|watched| play(Run { tolerance, ..watched.run }, Trace::new(false)));
    let is_later = |difference: Difference| a.watched.log[difference.places[0]].now > until + 0.01;
    a.fault.is_none()
        && b.fault.is_none()
        && first_difference([&a.watched, &b.watched]).is_none_or(is_later)
}
