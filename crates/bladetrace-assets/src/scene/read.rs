//! From a scene's JSON to the core's values.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use bladetrace::scene::{Actor, Alarm, Scene};
use bladetrace::{ColliderId, Swing, World};

use super::bodies::{Bodies, Read};
use super::colliders::{Groups, actor};
use super::files::Files;
use super::loaded::Loaded;
use super::motions::Library;
use super::projectiles::{self, Throws};
use super::source::Source;
use super::swings::{self, Ids};
use super::{characters, probes, schema};
use crate::error::{Error, ErrorKind};
use crate::limits::too_many;
use crate::names;

/// The most colliders and swings that a scene's characters and bodies may bring, in all.
const MAX_BROUGHT: usize = 1 << 20;

pub(super) fn scene(json: schema::Scene, folder: &Path) -> Result<Loaded, Error> {
    let colliders = match &json.colliders {
        None if json.bodies.is_empty() => return Err(Error::invalid("missing field `colliders`")),
        colliders => colliders.as_deref().unwrap_or_default(),
    };
    let mut reader = Reader::new(&json, folder)?;
    let mut bodies = Bodies::new(json.parts.as_deref())?;
    each("bodies", &json.bodies, |json| &json.name, |json| reader.body(json, &mut bodies))?;
    each("colliders", colliders, |json| &json.name, |json| reader.collider(json))?;
    each("characters", &json.characters, |json| &json.name, |json| reader.character(json))?;
    each("bodies", &json.bodies, |json| &json.name, |json| reader.equip(&json.name))?;
    numbered("swings", json.swings.iter().enumerate(), |json| reader.listed_swing(json))?;
    numbered("probes", json.probes.iter().enumerate(), |json| reader.probe(json))?;
    numbered("timers", json.timers.iter().enumerate(), |json| reader.timer(json))?;
    let mut launches = Vec::from_iter(json.projectiles.iter().enumerate());
    launches.sort_by(|a, b| a.1.time.total_cmp(&b.1.time));
    numbered("projectiles", launches, |json| reader.projectile(json))?;
    let mut sources = BTreeMap::new();
    for (index, json) in colliders.iter().enumerate() {
        if let Some(schema::Motion::Clip(json)) = &json.motion {
            sources.insert(index, reader.library.source(json)?);
        }
    }
    let models = reader.bodies.into_values().filter_map(|(place, read)| match read.source? {
        Source::Model(model) => Some((place, model)),
        Source::Baked(_) => None,
    });
    let (scene, warnings) = (reader.scene, reader.library.files.warnings);
    let titles = json
        .bodies
        .iter()
        .map(|body| (body.name.clone(), body.layers.iter().map(super::layers::title).collect()));
    let titles = titles.chain(
        json.characters.iter().map(|own| (own.name.clone(), Vec::from_iter(own.clip.clone()))),
    );
    Ok(Loaded { scene, sources, models: models.collect(), titles: titles.collect(), warnings })
}

/// Reads a list of named things, and says which one is at fault.
fn each<'a, T>(
    list: &str,
    items: &'a [T],
    name: impl Fn(&T) -> &String,
    mut read: impl FnMut(&'a T) -> Result<(), Error>,
) -> Result<(), Error> {
    items.iter().enumerate().try_for_each(|(index, item)| {
        read(item).map_err(|error| error.at(format!("{list}[{index}] ({:?})", name(item))))
    })
}

/// The same for things that are known by their places.
fn numbered<T>(
    list: &str,
    items: impl IntoIterator<Item = (usize, T)>,
    mut read: impl FnMut(T) -> Result<(), Error>,
) -> Result<(), Error> {
    items.into_iter().try_for_each(|(index, item)| {
        read(item).map_err(|error| error.at(format!("{list}[{index}]")))
    })
}

struct Reader<'a> {
    scene: Scene,
    /// A world of its own finds what is wrong with a swing while its place in the file is known.
    checker: World,
    library: Library<'a>,
    groups: Groups<'a>,
    ids: Ids,
    throws: Throws<'a>,
    /// Each with its place among the performers.
    bodies: HashMap<&'a str, (usize, Read)>,
    brought: usize,
}

impl<'a> Reader<'a> {
    fn new(json: &'a schema::Scene, folder: &'a Path) -> Result<Self, Error> {
        let mut scene = Scene::new();
        scene.tolerance = json.tolerance.unwrap_or(scene.tolerance);
        scene.begins = json.begins;
        let checker =
            World::builder().tolerance(scene.tolerance).history(World::MAX_HISTORY).build();
        let checker = checker.map_err(|error| Error::invalid(error).at("tolerance"))?;
        let library = Library::new(Files::new(folder), scene.tolerance, &json.tracks)?;
        let (groups, ids, bodies) = Default::default();
        let throws = Throws::new(&json.projectiles);
        Ok(Self { scene, checker, library, groups, ids, throws, bodies, brought: 0 })
    }

    fn body(&mut self, json: &'a schema::Body, bodies: &mut Bodies<'a>) -> Result<(), Error> {
        let mut read = bodies.read(json, &mut self.library.files)?;
        let place = self.cast(&mut read, json.owner.as_ref().unwrap_or(&json.name), &json.team)?;
        match self.bodies.insert(&json.name, (place, read)) {
            Some((first, _)) => {
                Err(Error::new(ErrorKind::Ambiguous, format!("bodies[{first}] has the same name")))
            }
            None => Ok(()),
        }
    }

    fn find_body(&self, name: &str) -> Result<&(usize, Read), Error> {
        self.bodies
            .get(name)
            .ok_or_else(|| names::unknown("body", name, self.bodies.keys().copied()))
    }

    /// Gives a performer its side, and its place in the scene.
    fn cast(
        &mut self,
        read: &mut Read,
        owner: &'a str,
        team: &'a Option<String>,
    ) -> Result<usize, Error> {
        self.brought += read.brought.actors.len() + read.brought.swings.len();
        check_brought(self.brought)?;
        read.performer.owner = self.groups.number(Some(owner)).map_or(0, u64::from);
        read.performer.team = self.groups.number(team.as_deref());
        self.scene.performers.push(read.performer.clone());
        Ok(self.scene.performers.len() - 1)
    }

    fn collider(&mut self, json: &'a schema::Collider) -> Result<(), Error> {
        let mut actor = actor(json, &mut self.groups, &mut self.library)?;
        if let Some(schema::Motion::Bone(on)) = &json.motion {
            let (place, body) = self.find_body(&on.body).map_err(|error| error.at("motion"))?;
            let (own, performer) = (&actor.collider, &body.performer);
            if own.get_owner().is_some_and(|owner| owner != performer.owner)
                || own.get_team().is_some_and(|team| Some(team) != performer.team)
            {
                return Err(Error::invalid(
                    "it takes its body's `owner` and `team`, and names others",
                ));
            } else if json
                .changes
                .iter()
                .any(|change| change.motion.is_some() || change.stop_playing)
            {
                return Err(Error::invalid("it is on a bone, so `changes` cannot move it"));
            }
            actor.collider = actor.collider.owner(performer.owner).team(performer.team);
            actor = actor.on(*place, body.bone(&on.bone).map_err(|error| error.at("motion"))?);
        }
        match self.ids.get(&json.name) {
            Some(first) => {
                let cause = format!("colliders[{}] has the same name", first.index());
                Err(Error::new(ErrorKind::Ambiguous, cause))
            }
            None => self.add(actor).map(drop),
        }
    }

    fn character(&mut self, json: &'a schema::Character) -> Result<(), Error> {
        let mut read = characters::read(json, &mut self.library.files)?;
        let place = self.cast(&mut read, &json.name, &json.team)?;
        self.bring(&json.name, place, read.brought)
    }

    fn equip(&mut self, body: &str) -> Result<(), Error> {
        let Some((place, read)) = self.bodies.get_mut(body) else { return Ok(()) };
        let (place, brought) = (*place, std::mem::take(&mut read.brought));
        self.bring(body, place, brought)
    }

    /// Adds the colliders and swings of the baked file of the performer at a place.
    fn bring(&mut self, body: &str, place: usize, brought: Scene) -> Result<(), Error> {
        let performer = &self.scene.performers[place];
        let (owner, team, first) = (performer.owner, performer.team, self.scene.actors.len());
        for Actor { collider, bone, cues, .. } in brought.actors {
            let name = format!("{body}/{}", collider.get_name().unwrap_or_default());
            let mut actor = Actor::new(collider.name(name).owner(owner).team(team));
            actor.cues = cues;
            self.add(actor.on(place, bone.unwrap_or_default().1))?;
        }
        let moved = |id: &ColliderId| Scene::id(first + id.index());
        brought.swings.into_iter().try_for_each(|(weapon, swing)| {
            let name = self.scene.actors[moved(&weapon).index()].collider.get_name();
            let thrown = self.throws.time_of(name.unwrap_or_default());
            if thrown.is_some_and(|time| time <= swing.get_times().start) {
                return Ok(());
            }
            let parts: Vec<_> = swing.get_parts().iter().map(moved).collect();
            self.swing(moved(&weapon), swing.parts(parts))
        })
    }

    fn add(&mut self, actor: Actor) -> Result<ColliderId, Error> {
        let name = actor.collider.get_name().unwrap_or_default().to_owned();
        if actor.launch.is_none() {
            self.checker.add(actor.collider.clone());
        }
        let id = self.scene.add(actor);
        let cause = || format!("an earlier collider is also named {name:?}");
        let earlier = self.ids.insert(name.clone(), id);
        earlier.map_or(Ok(id), |_| Err(Error::new(ErrorKind::Ambiguous, cause())))
    }

    fn listed_swing(&mut self, json: &schema::Swing) -> Result<(), Error> {
        let (weapon, swing) = swings::swing(json, &self.ids)?;
        let needed = [&json.weapon].into_iter().chain(&json.parts).chain(&json.line_from);
        let start = json.start.max(json.told.unwrap_or(json.start));
        swings::check_presence(needed, start, (&self.ids, &self.scene, &self.throws))?;
        let (place, directions) = (self.scene.swings.len(), swings::directions(json, &self.ids)?);
        self.scene.directions.extend(directions.into_iter().map(|direction| (place, direction)));
        self.swing(weapon, swing)
    }

    fn swing(&mut self, weapon: ColliderId, swing: Swing) -> Result<(), Error> {
        self.checker.swing(weapon, swing.clone()).map_err(Error::invalid)?;
        self.scene.swings.push((weapon, swing));
        Ok(())
    }

    fn probe(&mut self, json: &'a schema::Probe) -> Result<(), Error> {
        let by = json.by.as_ref().map(|name| self.find_body(name).map_err(|error| error.at("by")));
        let side = by.transpose()?.map(|(_, body)| (body.performer.owner, body.performer.team));
        let owner = self.groups.number(json.owner.as_deref()).map(u64::from);
        let probe = probes::probe(json, &self.ids)?
            .owner(owner.or(side.map(|side| side.0)))
            .team(self.groups.number(json.team.as_deref()).or(side.and_then(|side| side.1)));
        swings::check_presence(
            &json.view_frame,
            json.time,
            (&self.ids, &self.scene, &self.throws),
        )?;
        self.checker.probe(&probe).map_err(Error::invalid)?;
        self.scene.probes.push((json.time, probe));
        Ok(())
    }

    fn timer(&mut self, json: &schema::Timer) -> Result<(), Error> {
        let &schema::Timer { time, seconds, key, ref body } = json;
        let body = body.as_ref().map(|name| self.find_body(name).map_err(|error| error.at("body")));
        let performer = body.transpose()?.map(|own| own.0);
        self.checker.set_timer(None, 0, seconds).map_err(Error::invalid)?;
        self.scene.timers.push(Alarm { time, performer, key, seconds });
        Ok(())
    }

    fn projectile(&mut self, json: &'a schema::Projectile) -> Result<(), Error> {
        let (mut actor, launch) =
            projectiles::actor(json, &mut self.groups, (&self.ids, &self.scene))?;
        swings::check_presence(
            &json.view_frame,
            json.time,
            (&self.ids, &self.scene, &self.throws),
        )?;
        swings::check_presence(
            &json.thrown,
            json.time,
            (&self.ids, &self.scene, &Throws::default()),
        )?;
        actor.launch = Some(launch.clone());
        self.add(actor)?;
        self.checker.launch(launch.at(0.0)).map(drop).map_err(Error::invalid)
    }
}

pub(super) fn check_brought(count: usize) -> Result<(), Error> {
    match count {
        ..=MAX_BROUGHT => Ok(()),
        _ => Err(too_many("colliders and swings in a scene's characters and bodies", MAX_BROUGHT)),
    }
}
