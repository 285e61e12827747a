//! A swing's timeline: those who take part, each with its layers, windows, hit-stops, guards and death.

use std::collections::{BTreeMap, BTreeSet};

use bladetrace::scene::Scene;
use bladetrace::{ColliderId, Role};

use super::Set;
use super::playthrough::{Playthrough, Stint};
use super::things::Cast;
use crate::run::name_of;
use crate::view::{Curve, Ink, Lane, Span, Thing, times_over};

/// Bodies and free colliders.
const MOST_PARTIES: usize = 6;

/// `involved` are the colliders that matter, the most first.
pub fn of(
    set: &Set,
    play: &Playthrough,
    shown: [f64; 2],
    involved: &[ColliderId],
    (cast, things): (&Cast, &[Thing]),
) -> Vec<Lane> {
    let body_of =
        |id: ColliderId| play.scene.actors[id.index()].bone.as_ref().map(|(body, _)| *body);
    let (mut lanes, mut known, mut parties) = (Vec::new(), BTreeSet::new(), 0);
    for &id in involved.iter().filter(|&&id| known.insert(body_of(id).ok_or(id.index()))) {
        let (before, body) = (lanes.len(), body_of(id));
        lanes.extend(body.into_iter().flat_map(|body| layers(set, play, body, shown)));
        let all = (0..play.scene.actors.len()).map(Scene::id);
        let members: Vec<_> = if body.is_some() {
            all.filter(|&other| body_of(other) == body).collect()
        } else {
            vec![id]
        };
        lanes.extend(members.iter().filter_map(|&weapon| windows(play, weapon, shown)));
        let name = body.and_then(|body| set.loaded.name_of(body));
        lanes.extend(hit_stops(play, name, id, shown));
        let members =
            members.into_iter().filter(|&id| cast.has(id)).map(|id| (id, &things[cast.number(id)]));
        lanes.extend(guards(play.scene, name, members.clone(), shown));
        if let Some(death) = deaths(play, name, members, shown) {
            // Free colliders with one owner die together.
            let is_same = |lane: &&mut Lane| {
                lane.spans.iter().map(|own| &own.label).eq(death.spans.iter().map(|own| &own.label))
            };
            match lanes.iter_mut().find(is_same) {
                Some(lane) => lane.name += &format!(", {}", death.name),
                None => lanes.push(death),
            }
        }
        parties += usize::from(lanes.len() > before);
        if parties == MOST_PARTIES {
            break;
        }
    }
    lanes
}

fn layers(set: &Set, play: &Playthrough, body: usize, shown: [f64; 2]) -> Vec<Lane> {
    let Some(id) = play.replay.body_id(body) else { return Vec::new() };
    let times = times_over(shown, ((shown[1] - shown[0]) / 400.0).max(1e-4));
    let mut slots = BTreeMap::<_, Vec<_>>::new();
    for (index, &time) in times.iter().enumerate() {
        for (slot, weight) in play.world().recall_layers(id, time).unwrap_or_default() {
            slots.entry(slot).or_insert_with(|| times.iter().map(|&time| [time, 0.0]).collect())
                [index][1] = weight;
        }
    }
    let lane = |(slot, weights): (u32, Vec<_>)| {
        let title = set
            .loaded
            .layer_title(body, slot)
            .map_or_else(|| format!("slot {slot}"), str::to_owned);
        let name = format!("{}: {title}", set.loaded.name_of(body).unwrap_or_default());
        Lane { name, spans: Vec::new(), curve: Some(Curve::new("weight", 1.0, &weights)) }
    };
    slots.into_iter().map(lane).collect()
}

fn windows(play: &Playthrough, weapon: ColliderId, [start, end]: [f64; 2]) -> Option<Lane> {
    let is_shown = |stint: &&Stint| {
        stint.parts[0] == weapon && stint.live[0] <= end && start <= stint.planned_end
    };
    let mut spans = Vec::new();
    for stint in play.stints.iter().filter(is_shown) {
        spans.extend(
            stint
                .reason
                .map(|_| Span::new(stint.live, Ink::Truth, &format!("swing {},", stint.index))),
        );
        let rest = stint.early_end().or(stint.reason.is_none().then_some("never began"));
        spans.extend(rest.map(|how| Span {
            times: [stint.live[1], stint.planned_end],
            ink: Ink::Ended,
            label: how.to_owned(),
        }));
    }
    spans.sort_by(|a, b| a.times[0].total_cmp(&b.times[0]));
    (!spans.is_empty()).then(|| Lane { name: name_of(play.scene, weapon), spans, curve: None })
}

fn hit_stops(
    play: &Playthrough,
    body: Option<&str>,
    id: ColliderId,
    shown: [f64; 2],
) -> Option<Lane> {
    let spans = play.hit_stops(id, shown).into_iter();
    let spans: Vec<_> = spans.map(|times| Span::new(times, Ink::Held, "hit-stop")).collect();
    let name = body.map_or_else(|| name_of(play.scene, id), str::to_owned);
    (!spans.is_empty()).then_some(Lane { name, spans, curve: None })
}

/// A body dies as one, so any of its colliders tells when.
fn deaths<'a>(
    play: &Playthrough,
    body: Option<&str>,
    mut members: impl Iterator<Item = (ColliderId, &'a Thing)>,
    shown: [f64; 2],
) -> Option<Lane> {
    members.find_map(|(id, thing)| {
        let span = |times: [f64; 2]| {
            let kill = play.killed(id, times[0].midpoint(times[1]))?;
            let by = name_of(play.scene, kill.weapon);
            let label = format!("killed at {:.3} s, by {by}", kill.time);
            Some(Span { times, ink: Ink::Killed, label })
        };
        let spans: Vec<_> =
            thing.ink.spans(Ink::Killed, shown).into_iter().filter_map(span).collect();
        let name = body.unwrap_or(&thing.name).to_owned();
        (!spans.is_empty()).then_some(Lane { name, spans, curve: None })
    })
}

/// An ink, the stretches that have it, and the names of those that share them.
type Group<'a> = (Ink, Vec<[f64; 2]>, Vec<&'a str>);

/// When blockers are up and the rest is disabled. Colliders that go together share a lane.
fn guards<'a>(
    scene: &Scene,
    body: Option<&str>,
    members: impl Iterator<Item = (ColliderId, &'a Thing)>,
    shown: [f64; 2],
) -> Vec<Lane> {
    let mut groups: Vec<Group> = Vec::new();
    for (id, thing) in
        members.filter(|(_, thing)| !thing.ink.spans(Ink::Disabled, shown).is_empty())
    {
        let up = thing.ink.spans(Ink::Blocker, shown);
        let (ink, spans) = match scene.actors[id.index()].collider.get_role() {
            Role::Blocker if !up.is_empty() => (Ink::Blocker, up),
            _ => (Ink::Disabled, thing.ink.spans(Ink::Disabled, shown)),
        };
        let is_alike = |other: &[[f64; 2]]| {
            other.len() == spans.len()
                && other
                    .as_flattened()
                    .iter()
                    .zip(spans.as_flattened())
                    .all(|(a, b)| (a - b).abs() < 1e-6)
        };
        match groups.iter_mut().find(|group| group.0 == ink && is_alike(&group.1)) {
            Some(group) => group.2.push(&thing.name),
            None => groups.push((ink, spans, vec![&thing.name])),
        }
    }
    let lane = |(ink, spans, names): Group| Lane {
        name: match (body, &names[..]) {
            (Some(body), [_, _, ..]) => format!("{body}: {} colliders", names.len()),
            _ => names.join(", "),
        },
        spans: spans
            .into_iter()
            .map(|times| {
                Span::new(times, ink, if ink == Ink::Blocker { "blocks" } else { "disabled" })
            })
            .collect(),
        curve: None,
    };
    groups.into_iter().map(lane).collect()
}
