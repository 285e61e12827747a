//! The flags that `inspect`, `audit` and `bake` share.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use bladetrace::Capsule;
use bladetrace_assets::character::{Character, Hurtbox, Moveset, Options};

use crate::flags::{number, number_in};

/// Which file to read, and what to use in place of what would be found in it.
#[derive(Clone, Debug, Default, clap::Args)]
#[group(id = "character")]
pub struct Flags {
    /// A glTF, GLB, VRM, FBX or BVH file, or a character file in TOML
    pub file: PathBuf,

    /// More animation files for the same skeleton, or folders of them
    pub animations: Vec<PathBuf>,

    /// The attacks: a clip's name, or a pattern with * and ?. May be repeated [default: the clips
    /// that are named like attacks]
    #[arg(long = "clip", value_name = "PATTERN", help_heading = HEADING)]
    pub clips: Vec<String>,

    /// The bone that holds the weapon
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    pub bone: Option<String>,

    /// The held mesh to swing in every attack. May be repeated
    #[arg(long, value_name = "MESH", help_heading = HEADING)]
    #[arg(conflicts_with_all = ["bone", "blade", "weapon_file"])]
    pub weapon: Vec<String>,

    /// A file with the weapon's mesh, whose origin is the grip
    #[arg(long, value_name = "FILE", conflicts_with = "blade", help_heading = HEADING)]
    pub weapon_file: Option<PathBuf>,

    /// The blade's hilt, tip and radius, in the bone's own space and units
    #[arg(long, value_name = "X,Y,Z,X,Y,Z,R", value_parser = blade, help_heading = HEADING)]
    #[arg(allow_hyphen_values = true)]
    pub blade: Option<Capsule>,

    /// A hit window in seconds, for all attacks or those that match. May be repeated [default:
    /// from the blade's speed]
    #[arg(long, value_name = "[PATTERN=]START..END", value_parser = window, help_heading = HEADING)]
    pub window: Vec<Window>,

    /// Take a sudden leap between two keys for real motion, and let windows span it
    #[arg(long, help_heading = HEADING)]
    pub keep_leaps: bool,

    /// World units per unit of the file [default: whatever gives metres]
    #[arg(long, value_name = "FACTOR", value_parser = number_in(1e-6..=1e6), help_heading = HEADING)]
    pub scale: Option<f64>,

    /// Exit with status 4, and write no file, if there is a placeholder shape, a doubtful attack or a warning
    #[arg(long, help_heading = HEADING)]
    pub strict: bool,
}

const HEADING: &str = "Character";

impl Flags {
    /// Reads the character that the flags describe.
    pub fn load(&self) -> Result<Character> {
        let mut options = Options::new(&self.file);
        options.animations.clone_from(&self.animations);
        options.clips.clone_from(&self.clips);
        options.bone.clone_from(&self.bone);
        options.weapon.clone_from(&self.weapon);
        options.weapon_file.clone_from(&self.weapon_file);
        options.windows = self.window.iter().map(|w| (w.clips.clone(), w.times.clone())).collect();
        (options.blade, options.scale) = (self.blade, self.scale);
        options.keep_leaps = self.keep_leaps;
        Ok(Character::load(&options)?)
    }

    /// Whether any flag chooses something.
    pub fn are_given(&self) -> bool {
        let lists = [self.animations.len(), self.clips.len(), self.weapon.len(), self.window.len()];
        let values = [
            self.bone.is_some(),
            self.weapon_file.is_some(),
            self.blade.is_some(),
            self.scale.is_some(),
        ];
        lists != [0; 4] || values.contains(&true) || self.keep_leaps
    }

    /// With `--strict`, refuses a character that has anything to doubt.
    pub fn be_strict(&self, doubts: &Doubts) -> Result<()> {
        let reasons = doubts.reasons();
        ensure!(!self.strict || reasons.is_empty(), Refused(reasons));
        Ok(())
    }
}

/// What `--strict` refuses.
#[derive(Default, serde::Serialize)]
pub struct Doubts {
    /// The weapons and hurtboxes that were made up, for lack of a mesh.
    #[serde(rename = "stand_ins")]
    pub placeholders: Vec<String>,
    pub warnings: Vec<String>,
}

impl Doubts {
    pub fn of(character: &Character, moveset: &Moveset, hurtboxes: &[Hurtbox]) -> Self {
        let weapons =
            moveset.weapons.iter().filter(|own| own.is_placeholder()).map(|own| &own.name);
        let hurtboxes = hurtboxes.iter().filter(|own| own.is_placeholder).map(|own| &own.name);
        let warnings = [character.warnings(), moveset.warnings.clone()].concat();
        Self { placeholders: weapons.chain(hurtboxes).cloned().collect(), warnings }
    }

    /// A line for each.
    pub fn reasons(&self) -> Vec<String> {
        let placeholders =
            self.placeholders.iter().map(|name| format!("{name:?} is a placeholder"));
        placeholders.chain(self.warnings.iter().cloned()).collect()
    }

    /// Passes the warnings on to standard error.
    pub fn warn(&self, file: &std::path::Path) {
        let file = file.display().to_string();
        for warning in &self.warnings {
            let own = warning.strip_prefix(&format!("{file}: ")).unwrap_or(warning);
            crate::terminal::warn(&format!("{file}: {own}"));
        }
    }
}

/// The error of `--strict`, with its reasons.
#[derive(Debug)]
pub struct Refused(pub Vec<String>);

impl std::fmt::Display for Refused {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "--strict refuses this character:\n  {}", self.0.join("\n  "))
    }
}

impl std::error::Error for Refused {}

/// Refuses outputs that would replace one of a character's files.
pub fn spare<'a>(
    character: &Character,
    outputs: impl IntoIterator<Item = &'a std::path::Path>,
) -> Result<()> {
    let (inputs, outputs) = (character.files(), Vec::from_iter(outputs));
    crate::output::spare(inputs.iter().map(PathBuf::as_path), outputs.iter().copied())
}

/// The value of `--window`.
#[derive(Clone, Debug, PartialEq)]
pub struct Window {
    pub clips: Option<String>,
    pub times: Range<f64>,
}

fn blade(text: &str) -> Result<Capsule> {
    let numbers = text.split(',').map(number).collect::<Result<Vec<_>>>()?;
    let [ax, ay, az, bx, by, bz, radius] = numbers[..] else {
        bail!("it needs seven numbers, as in 0,0.2,0,0,1.4,0,0.03");
    };
    Ok(Capsule::new([ax, ay, az], [bx, by, bz], radius)?)
}

fn window(text: &str) -> Result<Window> {
    let (clips, times) = text.rsplit_once('=').map_or((None, text), |(c, t)| (Some(c), t));
    let (start, end) = times.split_once("..").context("write it as in 0.45..0.75")?;
    let times = number(start)?..number(end)?;
    ensure!(times.start >= 0.0, "it cannot start before 0");
    ensure!(times.start < times.end, "it must end after it starts");
    Ok(Window { clips: clips.map(str::to_owned), times })
}

/// Windows or jumps, as `--window` takes them. Of many, only the first are shown.
pub fn show_times(times: &[Range<f64>]) -> String {
    const SHOWN: usize = 6;
    let show = |Range { start, end }: &Range<f64>| match start == end {
        true => format!("{start:.3}"),
        false => format!("{start:.3}..{end:.3}"),
    };
    let more = (times.len() > SHOWN).then(|| format!("and {} more", times.len() - SHOWN));
    times.iter().take(SHOWN).map(show).chain(more).collect::<Vec<_>>().join(" ")
}
