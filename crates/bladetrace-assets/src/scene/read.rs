//! From a scene's JSON to the core's values.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use bladetrace::scene::{Actor, Scene};
use bladetrace::{ColliderId, Swing, World};

use super::bodies::{Bodies, Read};
use super::colliders::{Groups, actor};
use super::files::Files;
use super::loaded::Loaded;
use super::motions::Library;
use super::source::Source;
use super::swings::{self, Ids};
use super::{characters, schema};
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
    for (index, json) in json.swings.iter().enumerate() {
        reader.listed_swing(json).map_err(|error| error.at(format!("swings[{index}]")))?;
    }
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

struct Reader<'a> {
    scene: Scene,
    /// A world of its own finds what is wrong with a swing while its place in the file is known.
    checker: World,
    library: Library<'a>,
    groups: Groups<'a>,
    ids: Ids,
    /// Each with its place among the performers.
    bodies: HashMap<&'a str, (usize, Read)>,
    brought: usize,
}

impl<'a> Reader<'a> {
    fn new(json: &schema::Scene, folder: &'a Path) -> Result<Self, Error> {
        let mut scene = Scene::new();
        scene.tolerance = json.tolerance.unwrap_or(scene.tolerance);
        scene.begins = json.begins;
        let checker =
            World::builder().tolerance(scene.tolerance).history(World::MAX_HISTORY).build();
        let checker = checker.map_err(|error| Error::invalid(error).at("tolerance"))?;
        let library = Library::new(Files::new(folder), scene.tolerance, &json.tracks)?;
        let (groups, ids, bodies) = Default::default();
        Ok(Self { scene, checker, library, groups, ids, bodies, brought: 0 })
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
            let unknown = || names::unknown("body", &on.body, self.bodies.keys().copied());
            let (place, body) = self.bodies.get(&*on.body).ok_or_else(|| unknown().at("motion"))?;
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
            let parts: Vec<_> = swing.get_parts().iter().map(moved).collect();
            self.swing(moved(&weapon), swing.parts(parts))
        })
    }

    fn add(&mut self, actor: Actor) -> Result<ColliderId, Error> {
        let name = actor.collider.get_name().unwrap_or_default().to_owned();
        self.checker.add(actor.collider.clone());
        let id = self.scene.add(actor);
        let cause = || format!("an earlier collider is also named {name:?}");
        let earlier = self.ids.insert(name.clone(), id);
        earlier.map_or(Ok(id), |_| Err(Error::new(ErrorKind::Ambiguous, cause())))
    }

    fn listed_swing(&mut self, json: &schema::Swing) -> Result<(), Error> {
        let (weapon, swing) = swings::swing(json, &self.ids)?;
        swings::check_presence(json, &self.ids, &self.scene)?;
        let (place, directions) = (self.scene.swings.len(), swings::directions(json, &self.ids)?);
        self.scene.directions.extend(directions.into_iter().map(|direction| (place, direction)));
        self.swing(weapon, swing)
    }

    fn swing(&mut self, weapon: ColliderId, swing: Swing) -> Result<(), Error> {
        self.checker.swing(weapon, swing.clone()).map_err(Error::invalid)?;
        self.scene.swings.push((weapon, swing));
        Ok(())
    }
}

pub(super) fn check_brought(count: usize) -> Result<(), Error> {
    match count {
        ..=MAX_BROUGHT => Ok(()),
        _ => Err(too_many("colliders and swings in a scene's characters and bodies", MAX_BROUGHT)),
    }
}
