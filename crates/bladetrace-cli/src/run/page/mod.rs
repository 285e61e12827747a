//! A scene as a page: each swing with all that came of it, and what a game that sees only frames
//! would make of the same.

mod doubles;
mod figures;
mod lanes;
mod outcomes;
mod playthrough;
mod reactions;
mod take;
mod things;

use anyhow::Result;
use bladetrace::Vec3;
use bladetrace_assets::scene::Loaded;
use rayon::prelude::*;

use super::{Args, PathName};
use crate::view::{self, Choice, Film, Page, Sampler, Warning, counted};
use figures::Wardrobe;
use outcomes::MOST_CONTACTS;
use playthrough::{MOST_SWINGS, Playthrough};
use things::{Cast, Shapes};

const METHODS: [(Option<PathName>, &str, &str); 5] = [
    (None, "exact", "The scene's own motion"),
    (Some(PathName::Curve), "curve", "Poses at frame times, on a curve path"),
    (Some(PathName::Screw), "screw", "Poses at frame times, on a screw path"),
    (Some(PathName::Linear), "linear", "Poses at frame times, on a linear path"),
    (Some(PathName::Bezier), "bezier", "Poses at frame times, on a Bézier path"),
];
/// These are offered beside `--fps`.
const OTHER_RATES: [f64; 3] = [10.0, 30.0, 60.0];
/// Beyond this much [work](Playthrough::work), only the replay that was asked for is compared.
const MOST_WORK: f64 = 100_000.0;
/// For all the tracks of one film.
const MOST_SAMPLES: usize = 400_000;

/// What all of a scene's films share.
struct Set<'a> {
    loaded: &'a Loaded,
    up: Vec3,
    shapes: Shapes,
    wardrobe: Wardrobe,
    /// The scene on its own motion.
    truth: Playthrough<'a>,
}

pub fn build(loaded: &Loaded, title: String, up: Vec3, args: &Args) -> Result<Page> {
    let scene = &loaded.scene;
    let shapes = Shapes::new(scene);
    let truth = Playthrough::new(scene, &shapes, scene.replay(args.fps))?;
    // A recording has the game's own frames, so there is nothing to compare.
    let is_light = truth.work() <= MOST_WORK && scene.recording_bytes().is_none();
    let mut methods = METHODS.to_vec();
    methods.retain(|(path, ..)| is_light || path.is_none() || *path == args.sampled);
    let mut rates = vec![args.fps];
    rates.extend(OTHER_RATES.into_iter().filter(|_| is_light));
    rates.sort_by(f64::total_cmp);
    rates.dedup();

    let set = Set { loaded, up, shapes, wardrobe: Wardrobe::new(loaded, &truth), truth };
    let paths = methods.iter().filter_map(|(path, ..)| Some((*path)?.path(up)));
    let replays =
        paths.flat_map(|path| rates.iter().map(move |&fps| scene.replay(fps).sampled(path)));
    let sampled = replays.collect::<Vec<_>>().into_par_iter();
    let sampled: Vec<_> = sampled
        .map(|replay| Ok(film(&set, &Playthrough::new(scene, &set.shapes, replay)?)))
        .collect();
    let films = [Ok(film(&set, &set.truth))].into_iter().chain(sampled).collect::<Result<_>>()?;

    let stints = &set.truth.stints;
    let mut takes: Vec<_> = stints.iter().map(|stint| stint.title(&set.truth)).collect();
    takes.extend(stints.is_empty().then(|| "None".to_owned()));
    // The scene's own motion gives the same at every rate, so it has one film.
    let films_of_take =
        || std::iter::repeat_n(0, rates.len()).chain(1..=(methods.len() - 1) * rates.len());
    let places = (0..takes.len())
        .flat_map(|take| films_of_take().map(move |film| [film, take, 0]))
        .collect();
    let choice = Choice {
        take: stints.iter().position(|stint| !stint.events.is_empty()).unwrap_or(0),
        method: methods.iter().position(|(path, ..)| *path == args.sampled).unwrap_or(0),
        rate: rates.iter().position(|&fps| fps == args.fps).unwrap_or(0),
    };
    Ok(Page {
        title,
        headline: headline(&set.truth),
        warnings: loaded.warnings.iter().map(|text| Warning::new(text.clone(), &[])).collect(),
        notes: notes(&set, is_light),
        axes: view::axes(up.into()),
        subject: "Swing",
        takes,
        methods: methods.iter().map(|&(_, name, what)| [name, what].map(str::to_owned)).collect(),
        rates,
        places,
        choice,
        scores: None,
        solids: set.shapes.solids,
        meshes: set.wardrobe.meshes,
        films,
    })
}

fn film(set: &Set, play: &Playthrough) -> Film {
    let (spans, cast) = (play.spans(), Cast::new(set, play));
    let most = (MOST_SAMPLES / (cast.movers(play.scene) + set.wardrobe.bones).max(1)).max(64);
    let sampler = Sampler { spans: &spans, tolerance: play.scene.tolerance, most };
    let things = cast.things(set, play, sampler);
    let figures = figures::all(set, play, sampler);
    let takes = take::all(set, play, &cast, (&things, &figures), sampler);
    Film { things, figures, takes }
}

fn headline(play @ Playthrough { scene, events, .. }: &Playthrough) -> String {
    let swings = counted(scene.swings.len(), "swing", "swings");
    let colliders = counted(scene.actors.len(), "collider", "colliders");
    format!("{swings} among {colliders}: {}.", outcomes::tally(play, events))
}

fn notes(set: &Set, is_light: bool) -> Vec<String> {
    let scene = &set.loaded.scene;
    let explained = playthrough::most_explained(scene);
    let notes = [
        (true, "Distances are in the scene's units, and times in seconds.".to_owned()),
        (scene.recording_bytes().is_none(), "The method \"exact\" is the scene's own motion, which gives the same at every frame rate. The others see only the poses at frame times, and are judged against it.".to_owned()),
        (!is_light && scene.recording_bytes().is_none(), "This scene is large, so it is compared only with what --sampled and --fps ask for.".to_owned()),
        (!scene.probes.is_empty() || scene.actors.iter().any(|actor| actor.launch.is_some()), "Only swings have their outcomes listed; --explain prints those of projectiles and probes.".to_owned()),
        (scene.swings.len() > MOST_SWINGS, format!("Only the first {MOST_SWINGS} swings are shown.")),
        (set.truth.stints.iter().any(|stint| stint.events.len() > MOST_CONTACTS), format!("A swing lists only its first {MOST_CONTACTS} contacts.")),
        (scene.actors.len() > explained + 1, format!("Each swing lists its contacts and the {explained} nearest colliders; --explain prints all.")),
        (scene.actors.len() > things::MOST_BYSTANDERS, "Only the colliders that some swing lists are drawn.".to_owned()),
        (scene.performers.len() > figures::MOST_FIGURES, format!("Only {} bodies have their meshes or bones drawn.", figures::MOST_FIGURES)),
    ];
    notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect()
}
