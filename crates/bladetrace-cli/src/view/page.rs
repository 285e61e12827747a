//! All that the pictures show. `page/types.d.ts` describes the same for the browser.

use serde::Serialize;

use super::{Film, Mesh, Point, Solid, Take, Variant};

#[derive(Serialize)]
pub struct Page {
    pub title: String,
    pub headline: String,
    /// They stand above the picture, and the notes below it.
    pub warnings: Vec<Warning>,
    pub notes: Vec<String>,
    /// The world's right, up and front.
    pub axes: [Point; 3],
    /// What a take is called here, such as "Swing".
    pub subject: &'static str,
    /// The three menus. Only the first must have an entry.
    pub takes: Vec<String>,
    /// Each with its name, and what it does.
    pub methods: Vec<[String; 2]>,
    pub rates: Vec<f64>,
    /// For each take, each method, each rate.
    pub places: Vec<Place>,
    /// What is shown first.
    pub choice: Choice,
    pub scores: Option<Scores>,
    pub solids: Vec<Solid>,
    pub meshes: Vec<Mesh>,
    /// Each is stored by itself, so the browser unpacks only what it shows.
    #[serde(skip)]
    pub films: Vec<Film>,
}

#[derive(Serialize)]
pub struct Warning {
    pub text: String,
    /// The one that shows what it is about.
    pub take: Option<usize>,
}

impl Warning {
    /// `clips` are the names of the clips that takes show, each with its take. A warning is about the one that it quotes first.
    pub fn new(text: String, clips: &[(String, usize)]) -> Self {
        let quoted =
            |(name, take): &(String, usize)| Some((text.find(&format!("{name:?}"))?, *take));
        Self { take: clips.iter().filter_map(quoted).min().map(|(_, take)| take), text }
    }
}

/// An entry of each menu.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Choice {
    pub take: usize,
    pub method: usize,
    pub rate: usize,
}

/// A film, one of its takes, and one of that take's variants.
pub type Place = [usize; 3];

/// An audit's figures.
#[derive(Serialize)]
pub struct Scores {
    pub total: Row,
    /// The first ones are the page's takes, in their order.
    pub attacks: Vec<Row>,
}

#[derive(Serialize)]
pub struct Row {
    pub name: String,
    pub hits: u64,
    /// For each method, each rate.
    pub cells: Vec<Cell>,
}

#[derive(Serialize)]
pub struct Cell {
    pub missed: u64,
    pub ghosts: u64,
    /// Missed plus ghost hits per 100 true hits, as the report prints them.
    pub wrong: String,
    /// The tip's error, likewise.
    pub stray: String,
}

impl Page {
    pub fn first_view(&self) -> (&Film, &Take, &Variant) {
        let Choice { take, method, rate } = self.choice;
        let row = take * self.methods.len().max(1) + method;
        let [film, take, variant] = self.places[row * self.rates.len().max(1) + rate];
        let film = &self.films[film];
        (film, &film.takes[take], &film.takes[take].variants[variant])
    }
}
