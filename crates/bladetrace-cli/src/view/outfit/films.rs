//! An outfit in a clip, at rest, and piece by piece.

use std::ops::Range;

use bladetrace::{Affine, Vec3};
use bladetrace_assets::character::{Attack, Guard};
use glam::DVec3;

use super::{Fitted, Outfit};
use crate::view::{
    Curve, Figure, Film, Framing, Ink, Lane, Sampler, Span, Steps, Sweep, Take, Thing, Variant,
    times_over,
};

/// For all the tracks of a page.
const MOST_SAMPLES: usize = 1_500_000;
/// The tip's speed is measured over this many seconds, as it is for the windows.
const SPEED_STEP: f64 = 1.0 / 120.0;
const MOST_SPEEDS: f64 = 20_000.0;

/// Where a node is at a time.
type Motion<'a> = &'a dyn Fn(usize, f64) -> Affine;

impl Outfit<'_> {
    /// A whole clip with its attacks, of which there may be none. The first one's weapon is thing 0.
    pub fn clip(
        &self,
        clip: usize,
        attacks: &[&Attack],
        motion: Motion,
        variants: Vec<Variant>,
    ) -> Film {
        let duration = self.character.model().clips()[clip].duration();
        let guards: Vec<_> =
            self.moveset.guards.iter().filter(|guard| guard.clip == clip).collect();
        let is_guard = |guard: &Guard, number: usize| {
            let Fitted { name, ink, .. } = &self.colliders[number];
            *ink == (if guard.is_parry { Ink::Blocker } else { Ink::Hurtbox })
                && [name, "*"].contains(&&*guard.collider)
        };
        // Several shields are a choice, of which a fighter carries one.
        let is_carried = |&number: &usize| {
            let mut parries = self.moveset.guards.iter().filter(|guard| is_guard(guard, number));
            parries.clone().any(|guard| guard.clip == clip)
                || self.blockers.len() == 1 && parries.next().is_none()
        };
        let weapons = attacks.iter().flat_map(|attack| self.weapons[attack.weapon].iter().copied());
        let shown: Vec<_> = weapons
            .chain(self.blockers.iter().copied().filter(is_carried))
            .chain(self.hurtboxes.clone())
            .collect();
        let mut film = self.film(&shown, &self.worn, [0.0, duration], motion);

        let (mut sweeps, mut lanes, mut blades, mut thing) =
            (Vec::new(), Vec::new(), Vec::new(), 0);
        for attack in attacks {
            let (weapon, windows) = (&self.moveset.weapons[attack.weapon], edges(&attack.windows));
            let (count, spine) =
                (self.weapons[attack.weapon].len(), [weapon.blade.a(), weapon.blade.b()]);
            for part in film.things[thing..thing + count]
                .iter_mut()
                .filter(|part| part.ink.at(0.0) == Ink::Idle)
            {
                part.ink = during(&windows, Ink::Weapon, Ink::Idle);
            }
            for &times in &windows {
                sweeps.push(Sweep { thing, times, ink: Ink::Truth, tip: spine[1].into() });
                let places = times_over(times, (times[1] - times[0]) / 16.0)
                    .into_iter()
                    .map(|time| motion(weapon.node, time));
                blades.extend(places.map(|at| spine.map(|end| at.transform_point(end).into())));
                for (thing, &part) in (thing..).zip(&self.weapons[attack.weapon]).skip(1) {
                    let tip = self.solids[part].spine()[1].into();
                    sweeps.push(Sweep { thing, times, ink: Ink::Truth, tip });
                }
            }
            let speed = tip_speed(attack, duration, |time| {
                motion(weapon.node, time).transform_point(weapon.tip())
            });
            lanes.push(Lane {
                curve: Some(speed),
                ..lane(&weapon.name, &windows, Ink::Truth, "hit window")
            });
            thing += count;
        }
        for guard in guards {
            let windows = edges(&guard.windows);
            let (inside, outside, what) = match guard.is_parry {
                true => (Ink::Blocker, Ink::Disabled, "parries"),
                false => (Ink::Disabled, Ink::Hurtbox, "invulnerable"),
            };
            for (thing, _) in
                film.things.iter_mut().zip(&shown).filter(|(_, number)| is_guard(guard, **number))
            {
                thing.ink = during(&windows, inside, outside);
            }
            lanes.push(lane(
                if guard.collider == "*" { "all hurtboxes" } else { &guard.collider },
                &windows,
                inside,
                what,
            ));
        }

        let moment = attacks
            .first()
            .and_then(|attack| attack.windows.last())
            .map_or(0.0, |window| window.end);
        let times = sweeps.iter().map(|sweep| sweep.times[0]).chain([moment]);
        let mut extent: Vec<_> = times.flat_map(|time| self.extremes(&film, time)).collect();
        extent.extend(self.vertices(&film, moment));
        let framing = Framing::new(self.up(), &blades, &extent);
        film.takes.push(Take {
            times: [0.0, duration],
            moment,
            framing,
            lanes,
            things: Vec::new(),
            sweeps,
            variants,
        });
        film
    }

    /// The body in a pose. Its things are the hurtboxes, in their order.
    pub fn body(&self, pose: &[Affine], variant: Variant) -> Film {
        let film = self.film(&self.hurtboxes, &self.worn, [0.0; 2], &|node, _| pose[node]);
        let extent = [self.extremes(&film, 0.0), self.vertices(&film, 0.0)].concat();
        still(film, Framing::new(self.up(), &[], &extent), variant)
    }

    /// A weapon or, numbered after those, a blocker. It is alone unless it has no mesh of its own.
    pub fn close_up(&self, piece: usize, pose: &[Affine], variant: Variant) -> Film {
        let shown = self
            .weapons
            .get(piece)
            .cloned()
            .unwrap_or_else(|| vec![self.blockers[piece - self.weapons.len()]]);
        let is_alone = !self.colliders[shown[0]].meshes.is_empty();
        let mut film =
            self.film(&shown, if is_alone { &[] } else { &self.worn }, [0.0; 2], &|node, _| {
                pose[node]
            });
        let mut points = self.extremes(&film, 0.0);
        if is_alone {
            film.figures[0].bones.clear();
            points.extend(self.vertices(&film, 0.0));
        }
        let framing = Framing::flat_on(self.up(), &points);
        still(film, framing, variant)
    }

    /// It has no take yet.
    fn film(&self, shown: &[usize], worn: &[usize], times: [f64; 2], motion: Motion) -> Film {
        let skeleton = self.character.model().skeleton();
        let most = (MOST_SAMPLES / (self.films * skeleton.bones().len()).max(1)).max(64);
        let sampler = Sampler { spans: &[times], tolerance: self.tolerance, most };
        let thing = |&number: &usize| {
            let Fitted { name, node, ink, .. } = &self.colliders[number];
            let (role, sampler) = match ink {
                Ink::Hurtbox => ("hurtbox", sampler.slack()),
                Ink::Blocker => ("blocker", sampler.slack()),
                _ => ("weapon", Sampler { most: 16 * most, ..sampler }),
            };
            Thing {
                name: name.clone(),
                role,
                place: format!(" on {}", self.character.node_label(*node)),
                solid: Steps::always(number),
                ink: Steps::always(*ink),
                track: sampler.track(self.solids[number].reach(), &[], |time| motion(*node, time)),
                twin: None,
            }
        };
        let meshes =
            worn.iter().chain(shown.iter().flat_map(|&number| &self.colliders[number].meshes));
        let meshes = meshes.map(|&index| (index, &self.meshes[index]));
        let name =
            self.character.file().file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let figures = vec![Figure::new(name, skeleton, meshes, sampler, motion)];
        Film { things: shown.iter().map(thing).collect(), figures, takes: Vec::new() }
    }

    fn extremes(&self, film: &Film, time: f64) -> Vec<DVec3> {
        let extremes =
            |thing: &Thing| self.solids[thing.solid.at(time)].extremes(thing.track.at(time));
        film.things.iter().flat_map(extremes).collect()
    }

    fn vertices(&self, film: &Film, time: f64) -> Vec<DVec3> {
        let (figure, pose) = (&film.figures[0], film.figures[0].pose(time));
        figure.meshes.iter().flat_map(|&mesh| self.meshes[mesh].vertices(&pose)).collect()
    }
}

fn still(film: Film, framing: Framing, variant: Variant) -> Film {
    let (lanes, things, sweeps) = Default::default();
    let take = Take {
        times: [0.0; 2],
        moment: 0.0,
        framing,
        lanes,
        things,
        sweeps,
        variants: vec![variant],
    };
    Film { takes: vec![take], ..film }
}

fn edges(windows: &[Range<f64>]) -> Vec<[f64; 2]> {
    windows.iter().map(|window| [window.start, window.end]).collect()
}

/// A window's last instant is still inside it.
fn during(windows: &[[f64; 2]], inside: Ink, outside: Ink) -> Steps<Ink> {
    let changes = windows.iter().flat_map(|&[start, end]| [(start, inside), (end + 2e-9, outside)]);
    Steps([(0.0, outside)].into_iter().chain(changes).collect())
}

fn lane(name: &str, windows: &[[f64; 2]], ink: Ink, what: &str) -> Lane {
    Lane {
        name: name.to_owned(),
        spans: windows.iter().map(|&times| Span::new(times, ink, what)).collect(),
        curve: None,
    }
}

/// A jump has no speed, so the curve steps over it.
fn tip_speed(attack: &Attack, duration: f64, tip: impl Fn(f64) -> Vec3) -> Curve {
    let times = times_over([0.0, duration], SPEED_STEP.max(duration / MOST_SPEEDS));
    let is_smooth = |step: &&[f64]| {
        let next = attack.jumps.get(attack.jumps.partition_point(|jump| jump.end < step[0]));
        step[0] < step[1] && next.is_none_or(|jump| jump.start > step[1])
    };
    let speed = |step: &[f64]| {
        [step[0].midpoint(step[1]), (tip(step[1]) - tip(step[0])).length() / (step[1] - step[0])]
    };
    let mut speeds: Vec<_> = times.windows(2).filter(is_smooth).map(speed).collect();
    speeds.extend(speeds.is_empty().then_some([0.0; 2]));
    Curve::new("tip speed", speeds.iter().map(|[_, speed]| *speed).fold(0.0, f64::max), &speeds)
}
