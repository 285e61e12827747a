//! What came of a swing, in words and figures.

use std::collections::{BTreeMap, VecDeque};

use bladetrace::{ColliderId, Contact, Event, Shape};

use super::doubles::{Doubles, milliseconds};
use super::playthrough::{Playthrough, Stint};
use crate::run::explain::Account;
use crate::run::name_of;
use crate::run::report::{Touch, row};
use crate::table::vector;
use crate::view::{Ink, Outcome, counted};

/// Of one swing. A held blade that hits again and again can have any number.
pub const MOST_CONTACTS: usize = 1000;

const CONTACTS: &str = "Contacts";
const DROPPED: &str = "Touched, but did not count";
const MISSES: &str = "Misses, nearest first";
const OWN: &str = "The attacker's own";

/// Such as "2 hits, 1 block". A kill is not counted as a hit too.
pub fn tally(play: &Playthrough, events: &[Event]) -> String {
    let count = |is: fn(&&Event) -> bool| events.iter().filter(is).count();
    let kills = events.iter().filter(|event| play.is_kill(event)).count();
    let counts = [
        (count(|event| matches!(event, Event::Hit(_))) - kills, "hit", "hits"),
        (kills, "kill", "kills"),
        (count(|event| matches!(event, Event::Blocked(_))), "block", "blocks"),
        (count(|event| matches!(event, Event::Clash(_))), "clash", "clashes"),
        (count(|event| matches!(event, Event::Unresolved(..))), "unresolved", "unresolved"),
    ];
    let some = counts.into_iter().filter(|count| count.0 > 0);
    let words: Vec<_> = some.map(|(count, one, many)| counted(count, one, many)).collect();
    if words.is_empty() { "no contact".to_owned() } else { words.join(", ") }
}

/// Tells of one swing in one replay.
pub struct Narrator<'a> {
    pub play: &'a Playthrough<'a>,
    pub stint: &'a Stint,
    pub doubles: &'a Doubles<'a>,
}

impl Narrator<'_> {
    /// Contacts and dropped touches in time order, and then the misses. A method's contacts are
    /// judged against the `truth`: each is paired with the earliest true one of its kind and target.
    pub fn outcomes(&self, truth: Option<&Narrator>) -> Vec<Outcome> {
        let key = |stint: &Stint, event: &Event| {
            (
                row(self.play.scene, event).map(|row| row.kind),
                stint.opponent(event).map(ColliderId::index),
            )
        };
        let mut unmatched = BTreeMap::<_, VecDeque<_>>::new();
        if let Some(Narrator { stint, .. }) = truth {
            stint
                .events
                .iter()
                .for_each(|event| unmatched.entry(key(stint, event)).or_default().push_back(event));
        }
        let mut outcomes = Vec::new();
        for event in &self.stint.events {
            let Some(mut outcome) = self.contact(event) else { continue };
            match unmatched.get_mut(&key(self.stint, event)).and_then(VecDeque::pop_front) {
                Some(real) => outcome.figures.push(("True time", format!("{:.5} s", real.time()))),
                None if truth.is_some() && event.strike().is_some() => {
                    (outcome.ink, outcome.verdict) = (Ink::Ghost, format!("ghost {}", noun(event)));
                    outcome.reason = "The scene's own motion has no such contact.".to_owned();
                }
                None => {}
            }
            outcomes.push(outcome);
        }
        for event in unmatched.into_values().flatten() {
            let Some(outcome) = truth.and_then(|truth| truth.contact(event)) else { continue };
            let reason =
                "The scene's own motion has this contact, and the method does not.".to_owned();
            outcomes.push(Outcome {
                ink: Ink::Missed,
                verdict: format!("missed {}", noun(event)),
                reason,
                ..outcome
            });
        }
        outcomes.sort_by(|a, b| a.time.total_cmp(&b.time));
        outcomes.truncate(MOST_CONTACTS);

        let mut accounts: Vec<_> = self.stint.accounts.iter().collect();
        let rank = |(target, account): &(ColliderId, Account)| {
            (
                self.is_own(*target),
                account.distance.is_some(),
                account.distance.unwrap_or(account.time),
            )
        };
        accounts.sort_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal));
        outcomes
            .extend(accounts.into_iter().map(|(target, account)| self.unstruck(*target, account)));
        outcomes
    }

    pub fn summary(&self, outcomes: &[Outcome]) -> String {
        let count = |ink| outcomes.iter().filter(|outcome| outcome.ink == ink).count();
        let mut words = vec![tally(self.play, &self.stint.events)];
        for (ink, one, many) in [
            (Ink::Missed, "missed by the method", "missed by the method"),
            (Ink::Ghost, "of them a ghost", "of them ghosts"),
        ] {
            words.extend((count(ink) > 0).then(|| counted(count(ink), one, many)));
        }
        let ending = match (self.stint.reason, self.stint.early_end()) {
            (None, _) => " The swing never began.".to_owned(),
            (_, Some(how)) => format!(" The swing was {how} at {:.4} s.", self.stint.live[1]),
            _ => String::new(),
        };
        format!("{}.{ending}", capital(&words.join("; ")))
    }

    fn contact(&self, event: &Event) -> Option<Outcome> {
        let (row, target) = (row(self.play.scene, event)?, self.stint.opponent(event)?);
        let weapon = event.strike().map(|strike| strike.weapon.id).filter(|&id| id != target);
        let (ink, kind) = match event {
            _ if self.play.is_kill(event) => (Ink::Killed, "kill"),
            Event::Hit(_) => (Ink::Hit, row.kind),
            _ => (Ink::Stopped, row.kind),
        };
        let mut outcome = self.outcome(row.time, (ink, CONTACTS, kind), weapon, target);
        let Some(Touch {
            point,
            normal,
            closing_speed,
            relative_velocity,
            along,
            started_inside,
            depth,
            is_parry,
            ..
        }) = row.touch
        else {
            outcome.reason =
                "The search ran out of budget here, so a contact may be lacking.".to_owned();
            return Some(outcome);
        };
        (outcome.points, outcome.normal) = (vec![point], Some(normal));
        let ends_it = row.time == self.stint.live[1] && self.stint.early_end().is_some();
        let stops = self.play.hit_stops_after(self.stint, event);
        let mut sentences = Vec::from_iter((ink == Ink::Killed).then(|| {
            "The swing is lethal: all the victim's colliders are disabled, and its swings end."
                .to_owned()
        }));
        sentences.extend(ends_it.then(|| "It ended the swing.".to_owned()));
        for (who, [start, end]) in &stops {
            let length = milliseconds(end - start);
            sentences.push(format!("A hit-stop holds the {who} for {length}, until {end:.4} s."));
        }
        if !stops.is_empty() {
            outcome.verdict += ", hit-stop";
        }
        outcome.reason = sentences.join(" ");
        outcome.figures.extend([
            ("Point", vector(point.into())),
            ("Normal", vector(normal.into())),
            ("Closing speed", format!("{closing_speed:.2}")),
            ("Relative velocity", vector(relative_velocity.into())),
            ("Along the weapon", format!("{along:.2}")),
        ]);
        outcome
            .figures
            .extend(started_inside.then(|| ("Started inside", format!("{depth:.3} deep"))));
        outcome.figures.extend(is_parry.then(|| ("Parry", "yes".to_owned())));
        if let Some(strike) = event.strike() {
            let Contact { weapon_shape, target_shape, .. } = strike.contact;
            for (name, id, shape) in [
                ("Weapon's shape", strike.weapon.id, weapon_shape),
                ("Target's shape", strike.target.id, target_shape),
            ] {
                let is_compound = matches!(
                    self.play.scene.actors[id.index()].collider.get_shape(),
                    Shape::Compound(_)
                );
                outcome.figures.extend(is_compound.then(|| (name, shape.to_string())));
            }
        }
        let triangle = event.strike().and_then(|strike| strike.contact.triangle);
        outcome.figures.extend(triangle.map(|triangle| ("Triangle", triangle.to_string())));
        Some(outcome)
    }

    fn unstruck(&self, target: ColliderId, account: &Account) -> Outcome {
        let (ink, group, verdict) = match account.rule {
            Some(rule) => (Ink::Dropped, DROPPED, format!("dropped: {rule}")),
            None => (Ink::Gap, MISSES, account.words.clone()),
        };
        let group = if self.is_own(target) { OWN } else { group };
        let mut outcome = self.outcome(account.time, (ink, group, &verdict), None, target);
        let ends = self
            .stint
            .id
            .and_then(|id| self.play.world().closest_points(id, target, account.time).ok());
        // A touch has only the target's end.
        outcome.points =
            ends.into_iter().flatten().skip(usize::from(ink != Ink::Gap)).map(Into::into).collect();
        outcome.reason = match self.stint.early_end().filter(|_| account.time > self.stint.live[1])
        {
            _ if ink == Ink::Dropped => format!("{}.", capital(&account.words)),
            Some(how) => format!("They came no closer than this, and by then the swing was {how}."),
            None => "They came no closer than this during the swing.".to_owned(),
        };
        if let Some(kill) = self.play.killed(target, account.time) {
            let by = name_of(self.play.scene, kill.weapon);
            outcome.reason += &format!(" The target was killed at {:.4} s, by {by}.", kill.time);
        }
        outcome
            .figures
            .extend(account.distance.map(|distance| ("Distance", format!("{distance:.4}"))));
        outcome.figures.extend(account.rule.map(|rule| ("Rule", rule.to_owned())));
        outcome.figures.extend(ends.map(|[_, point]| ("Point", vector(point))));
        outcome
    }

    fn outcome(
        &self,
        time: f64,
        (ink, group, verdict): (Ink, &'static str, &str),
        weapon: Option<ColliderId>,
        target: ColliderId,
    ) -> Outcome {
        let (scene, weapon) = (self.play.scene, weapon.unwrap_or(self.stint.parts[0]));
        let mut outcome =
            Outcome::new(time, ink, group, verdict.to_owned(), name_of(scene, target));
        outcome.figures.push(("Weapon", name_of(scene, weapon)));
        // In a clash, it may be the other swing that met this one's weapon in the past.
        let is_rival = |other: &&Stint| {
            other.parts.contains(&target)
                && other.meetings().any(|meeting| meeting == (weapon, time))
        };
        let rival = (group == CONTACTS).then(|| self.play.stints.iter().find(is_rival)).flatten();
        outcome.weapon = Some(self.doubles.number(self.play, weapon, rival));
        outcome.target = Some(self.doubles.number(self.play, target, Some(self.stint)));
        for (what, id, seen_by) in [("target", target, Some(self.stint)), ("weapon", weapon, rival)]
        {
            let delay = self.play.delay(id, time, seen_by.and_then(|stint| stint.id));
            let seen =
                format!("{}, so the {what} is as at {:.4} s", milliseconds(delay), time - delay);
            outcome.figures.extend((delay > 0.0).then_some(("View delay", seen)));
        }
        outcome
    }

    fn is_own(&self, target: ColliderId) -> bool {
        self.play.share_owner(target, self.stint.parts[0])
    }
}

/// Whether an outcome is worth showing first.
pub fn is_telling(outcome: &Outcome) -> bool {
    outcome.group != OWN
}

fn noun(event: &Event) -> &'static str {
    match event {
        Event::Blocked(_) => "block",
        Event::Clash(_) => "clash",
        _ => "hit",
    }
}

fn capital(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
