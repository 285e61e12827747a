//! What a baked file holds, as `inspect` and `bake` report it.

use std::io::{Read, Write};
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use bladetrace::{Baked, BakedClip, Pose, Quat, Role, Swing, Vec3};
use serde::Serialize;

use super::shapes::{Fit, Shapes};
use super::text::section;
use crate::character::show_times;
use crate::table::vector;

#[derive(Serialize)]
pub struct Contents {
    pub file: String,
    pub bytes: usize,
    format_version: u32,
    tolerance: f64,
    bones: Vec<Bone>,
    sockets: Vec<Socket>,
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

/// A bone, and where an item lies on it.
#[derive(Serialize)]
struct Socket {
    bone: String,
    #[serde(flatten)]
    grip: Placement,
    scale: f64,
}

#[derive(Serialize)]
struct Placement {
    position: [f64; 3],
    rotation: [f64; 4],
}

#[derive(Serialize)]
pub struct Collider {
    pub name: String,
    bone: String,
    shapes: Shapes,
    priority: i32,
    margin: f64,
    group: u32,
    dormant: bool,
    /// Only `bake` knows it.
    pub fit: Option<Fit>,
}

#[derive(Serialize)]
pub struct Clip {
    name: String,
    duration: f64,
    windows: Vec<Window>,
    notifies: Vec<Notify>,
    /// Where it leaves the root.
    root_motion: Option<Placement>,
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
struct Notify {
    name: String,
    #[serde(flatten)]
    times: Range<f64>,
}

#[derive(Serialize)]
pub struct Rules {
    rehit: Option<f64>,
    max_hits: Option<u32>,
    settle: f64,
    margin: f64,
    min_speed: f64,
    per_entry: bool,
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
                margin: own.margin,
                group: own.group,
                dormant: own.dormant,
                fit: None,
            }))
        };
        let bones = baked.skeleton().bones();
        let bone = |own: &bladetrace::Bone| Bone {
            name: own.name().to_owned(),
            parent: own.parent().map(|parent| bones[parent].name().to_owned()),
        };
        let socket = |own: &bladetrace::Bone| {
            let grip = own.grip()?;
            Some(Socket { bone: own.name().to_owned(), grip: grip.into(), scale: grip.scale.x })
        };
        let notify = |(name, times): (&str, _)| Notify { name: name.to_owned(), times };
        let clip = |own: &BakedClip| Clip {
            name: own.name().to_owned(),
            duration: own.duration(),
            windows: windows(baked, own),
            notifies: own.animation().notifies().map(notify).collect(),
            root_motion: own.animation().root_motion(own.duration()).map(Placement::from),
            rules: own.rules().into(),
        };
        Self {
            file: file.display().to_string(),
            bytes: bytes.len(),
            format_version: bytes[8..].first_chunk().copied().map_or(0, u32::from_le_bytes),
            tolerance: baked.tolerance(),
            bones: bones.iter().map(bone).collect(),
            sockets: bones.iter().filter_map(socket).collect(),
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

    /// The weapons, the blockers, the sockets and the clips.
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
        let sockets = self.sockets.iter().map(|Socket { bone, grip, .. }| {
            let way = Quat::from(grip.rotation) * Vec3::Y;
            [bone.clone(), vector(grip.position.into()), vector(way)]
        });
        section(out, "Sockets", ["bone", ">grip", ">a weapon points"], sockets)?;
        if self.clips.is_empty() {
            return Ok(());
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
        writeln!(out, "\nClips ({})\n{table}", self.clips.len())?;
        let notifies = self.clips.iter().flat_map(|clip| {
            let times = |own: &Notify| show_times(std::slice::from_ref(&own.times));
            clip.notifies.iter().map(move |own| [clip.name.clone(), own.name.clone(), times(own)])
        });
        section(out, "Notifies", ["clip", "name", "time"], Vec::from_iter(notifies).into_iter())?;
        let travels = self.clips.iter().filter_map(|clip| {
            let Placement { position, rotation: [.., w] } = clip.root_motion.as_ref()?;
            let degrees = 2.0 * libm::acos(w.abs().min(1.0)).to_degrees();
            Some([clip.name.clone(), vector((*position).into()), format!("{degrees:.0}°")])
        });
        section(
            out,
            "Root motion",
            ["clip", ">ends at", ">turned by"],
            Vec::from_iter(travels).into_iter(),
        )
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

impl From<Pose> for Placement {
    fn from(pose: Pose) -> Self {
        Self { position: pose.position.into(), rotation: pose.rotation.into() }
    }
}

impl From<&Swing> for Rules {
    fn from(swing: &Swing) -> Self {
        Self {
            rehit: swing.get_rehit(),
            max_hits: swing.get_max_hits(),
            settle: swing.get_settle(),
            margin: swing.get_margin(),
            min_speed: swing.get_min_speed(),
            per_entry: swing.get_per_entry(),
            through_blockers: swing.get_through_blockers(),
            through_clashes: swing.get_through_clashes(),
        }
    }
}
