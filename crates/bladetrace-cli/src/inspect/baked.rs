//! What a baked file holds, as `inspect` and `bake` report it.

use std::io::{Read, Write};
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use bladetrace::{Baked, BakedClip, Role, Swing};
use serde::Serialize;

use super::shapes::{Fit, Shapes};
use super::text::section;
use crate::character::show_times;

#[derive(Serialize)]
pub struct Contents {
    pub file: String,
    pub bytes: usize,
    format_version: u32,
    tolerance: f64,
    bones: Vec<Bone>,
    pub weapons: Vec<Collider>,
    pub hurtboxes: Vec<Collider>,
    pub blockers: Vec<Collider>,
    pub clips: Vec<Clip>,
}

#[derive(Serialize)]
struct Bone {
    name: String,
    parent: Option<String>,
}

#[derive(Serialize)]
pub struct Collider {
    pub name: String,
    bone: String,
    shapes: Shapes,
    priority: i32,
    /// Only `bake` knows it.
    pub fit: Option<Fit>,
}

#[derive(Serialize)]
pub struct Clip {
    name: String,
    duration: f64,
    windows: Vec<Window>,
    rules: Rules,
}

#[derive(Serialize)]
struct Window {
    collider: String,
    kind: &'static str,
    #[serde(flatten)]
    times: Range<f64>,
}

#[derive(Serialize)]
pub struct Rules {
    rehit: Option<f64>,
    max_hits: Option<u32>,
    settle: f64,
    through_blockers: bool,
    through_clashes: bool,
}

/// Whether a file is named like a baked one, or begins like one.
pub fn is_baked(file: &Path) -> bool {
    let mut start = [0; 6];
    let read =
        |start: &mut [u8]| std::fs::File::open(file).and_then(|mut file| file.read_exact(start));
    let is_named = file.extension().is_some_and(|end| end.eq_ignore_ascii_case("baked"));
    file.is_file() && (is_named || read(&mut start).is_ok() && start == *b"BLADES")
}

impl Contents {
    pub fn load(file: &Path) -> Result<Self> {
        let read = || {
            let mut bytes = Vec::new();
            std::fs::File::open(file)?.take(Baked::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            anyhow::Ok(Self::new(file, &Baked::from_bytes(&bytes)?, &bytes))
        };
        read().with_context(|| file.display().to_string())
    }

    pub fn new(file: &Path, baked: &Baked, bytes: &[u8]) -> Self {
        let colliders = |role: Role| {
            let own = baked.colliders().iter().filter(|own| own.role == role);
            Vec::from_iter(own.map(|own| Collider {
                name: own.name.clone(),
                bone: own.bone.clone(),
                shapes: Shapes::new(std::slice::from_ref(&own.shape)),
                priority: own.priority,
                fit: None,
            }))
        };
        let bones = baked.skeleton().bones();
        let bone = |own: &bladetrace::Bone| Bone {
            name: own.name().to_owned(),
            parent: own.parent().map(|parent| bones[parent].name().to_owned()),
        };
        let clip = |own: &BakedClip| Clip {
            name: own.name().to_owned(),
            duration: own.duration(),
            windows: windows(baked, own),
            rules: own.rules().into(),
        };
        Self {
            file: file.display().to_string(),
            bytes: bytes.len(),
            format_version: bytes[8..].first_chunk().copied().map_or(0, u32::from_le_bytes),
            tolerance: baked.tolerance(),
            bones: bones.iter().map(bone).collect(),
            weapons: colliders(Role::Weapon),
            hurtboxes: colliders(Role::Hurtbox),
            blockers: colliders(Role::Blocker),
            clips: baked.clips().iter().map(clip).collect(),
        }
    }

    pub fn print(&self, out: &mut dyn Write) -> std::io::Result<()> {
        let (version, tolerance, bones) = (self.format_version, self.tolerance, self.bones.len());
        writeln!(out, "{}", crate::terminal::printable(&self.file))?;
        writeln!(
            out,
            "  A baked file of version {version}, with {bones} bones, for a tolerance of {tolerance}"
        )?;
        let rows = self
            .hurtboxes
            .iter()
            .map(|own| [own.name.clone(), own.shapes.describe(), own.priority.to_string()]);
        section(out, "Hurtboxes", ["name", "shapes", ">priority"], rows)?;
        self.print_moves(out)
    }

    /// The weapons, the blockers and the clips.
    pub fn print_moves(&self, out: &mut dyn Write) -> std::io::Result<()> {
        for (title, colliders) in [("Weapons", &self.weapons), ("Blockers", &self.blockers)] {
            let rows = colliders.iter().map(|own| {
                let [stand_out, coverage] = Fit::cells(own.fit.as_ref());
                [own.name.clone(), own.bone.clone(), own.shapes.describe(), stand_out, coverage]
            });
            let has_fit = colliders.iter().any(|own| own.fit.is_some());
            let [stands_out, covers] = if has_fit { [">stands out", ">covers"] } else { [""; 2] };
            section(out, title, ["name", "bone", "shapes", stands_out, covers], rows)?;
        }
        let mut table = crate::table::Table::new(&["name", ">seconds", "", "collider", "windows"]);
        for clip in &self.clips {
            let head = [clip.name.clone(), format!("{:.3}", clip.duration)];
            if clip.windows.is_empty() {
                table.row(&head);
            }
            for own in clip.windows.chunk_by(|a, b| a.collider == b.collider) {
                let times =
                    show_times(&Vec::from_iter(own.iter().map(|window| window.times.clone())));
                table.row(head.iter().chain(&[
                    own[0].kind.to_owned(),
                    own[0].collider.clone(),
                    times,
                ]));
            }
        }
        writeln!(out, "\nClips ({})\n{table}", self.clips.len())
    }
}

fn windows(baked: &Baked, clip: &BakedClip) -> Vec<Window> {
    let window = |(collider, times): (&str, Range<f64>)| {
        let is_named = |name: &str| {
            name.strip_prefix(collider).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        let kind =
            match baked.colliders().iter().find(|own| is_named(&own.name)).map(|own| own.role) {
                Some(Role::Weapon) => "hit",
                Some(Role::Blocker) => "parry",
                _ => "invulnerable",
            };
        Window { collider: collider.to_owned(), kind, times }
    };
    clip.animation().windows().map(window).collect()
}

impl From<&Swing> for Rules {
    fn from(swing: &Swing) -> Self {
        Self {
            rehit: swing.get_rehit(),
            max_hits: swing.get_max_hits(),
            settle: swing.get_settle(),
            through_blockers: swing.get_through_blockers(),
            through_clashes: swing.get_through_clashes(),
        }
    }
}
