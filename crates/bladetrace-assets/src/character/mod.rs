//! A character's weapons, hurtboxes and attacks: guessed from its files, and corrected by a
//! character file. It needs the feature `character`.
//!
//! ```no_run
//! use bladetrace_assets::character::{Character, Options};
//!
//! let knight = Character::load(&Options::new("knight.toml"))?;
//! let moveset = knight.moveset()?;
//! for warning in knight.warnings().iter().chain(&moveset.warnings) {
//!     eprintln!("{warning}");
//! }
//! let clips = knight.find_clips(&["Idle", "Running_*"])?;
//! let baked = knight.bake(&moveset, &knight.hurtboxes()?, &clips, 0.001)?;
//! std::fs::write("knight.baked", baked.to_bytes()?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Shapes are in their bone's space. Everything else is in world units, which are the model's times
//! the [scale](Character::scale). In the source tree, `docs/characters.md` is the guide.

mod arms;
mod attacks;
mod bake;
mod body;
mod clips;
mod draft;
mod item;
mod join;
mod markers;
mod marks;
mod moveset;
mod names;
mod notifies;
mod options;
mod sheet;
mod sources;
mod timing;
mod travel;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use bladetrace::Skeleton;

pub use arms::{Blocker, Weapon};
pub use bladetrace_fit::{Fit, Limb, Surface};
pub use body::{Ancestors, Held, Hurtbox};
pub use draft::ClipNotes;
pub use item::Item;
pub use join::Source;
pub use marks::Mark;
pub use moveset::{Attack, Basis, Doubt, Guard, Moveset, Topic};
pub use options::Options;
pub use sheet::{Correction, Gear, Timed};

use crate::{Clip, Error, Model, NodeMotion};
use body::{Build, Rig};
use sheet::Sheet;

/// A model with the clips of all its files, and what is to be made of it.
pub struct Character {
    model: Model,
    options: Options,
    sheet: Sheet,
    sources: Vec<Source>,
    scale: f64,
    /// Where the scale comes from, as a phrase.
    scale_reason: String,
    rig: Rig,
    build: OnceLock<Build>,
    fits: arms::Fits,
}

impl Character {
    /// Reads a model or a `.toml` character file, with the animation files that go with it.
    pub fn load(options: &Options) -> Result<Self, Error> {
        let sheet = match sheet::is_named_like_one(&options.file) {
            true => Sheet::load(&options.file)?,
            false => Sheet::default(),
        };
        let (model, sources) = sources::load(options, &sheet)?;
        Ok(Self { sources, ..Self::of(model, options.clone(), sheet) })
    }

    /// A model that is already read, at so many world units to one of its own.
    pub fn new(model: Model, scale: f64) -> Self {
        let options = Options { scale: Some(scale), ..Options::new(model.file()) };
        Self::of(model, options, Sheet::default())
    }

    fn of(model: Model, options: Options, sheet: Sheet) -> Self {
        let rig = Rig::new(&model);
        let (scale, scale_reason) = match (options.scale, sheet.scale, model.metres_per_unit()) {
            (Some(scale), ..) => (scale, "given by --scale".to_owned()),
            (_, Some(scale), _) => (scale, "given by the character file".to_owned()),
            (.., Some(metres)) => (metres, "the file's unit in metres".to_owned()),
            _ => {
                let (metres, unit) = sources::likely_unit(rig.size);
                (metres, format!("a guess: the file has no unit, and {unit} suit a person"))
            }
        };
        let (sources, build, fits) = Default::default();
        Self { model, options, sheet, sources, scale, scale_reason, rig, build, fits }
    }

    /// The model. Its clips include those of the other [sources](Self::sources).
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The file that it was loaded from.
    pub fn file(&self) -> &Path {
        &self.options.file
    }

    /// Every file that is read for it.
    pub fn files(&self) -> Vec<PathBuf> {
        let named =
            [self.file(), self.model.file()].into_iter().chain(self.options.weapon_file.as_deref());
        let sources = self.sources.iter().map(|source| source.file.as_path());
        let all = named.chain(sources).map(Path::to_owned).chain(self.sheet.gear_files());
        Vec::from_iter(std::collections::BTreeSet::from_iter(all))
    }

    /// The animation files that were joined to the model.
    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// What was odd about its files or its hurtboxes. The [moveset](Self::moveset) has more.
    pub fn warnings(&self) -> Vec<String> {
        let joined = self.sources.iter().flat_map(|source| &source.warnings);
        let own = self.model.warnings().iter().chain(joined).cloned();
        own.chain(self.bare_skin_warning()).collect()
    }

    /// World units per unit of the model.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// A sentence that gives the scale and its reason.
    pub fn describe_scale(&self) -> String {
        format!("Scale: {}, {}.", names::number(self.scale), self.scale_reason)
    }

    /// The longest side of the box around the character at rest: usually its height.
    pub fn size(&self) -> f64 {
        self.rig.size * self.scale
    }

    /// The model's skeleton, in world units.
    pub fn skeleton(&self) -> Result<Skeleton, Error> {
        self.model.skeleton().scaled(self.scale).map_err(Error::invalid)
    }

    /// The bones, each followed by those below it.
    pub fn bones(&self) -> Vec<(usize, Ancestors)> {
        let bones = self.rig.order.iter().filter(|&&node| self.rig.is_bone[node]);
        bones.map(|&node| (node, self.rig.bones_above(node))).collect()
    }

    /// The first bone that is named like the start of the upper body.
    pub fn spine(&self) -> Option<usize> {
        let is_spine =
            |&node: &usize| self.rig.is_bone[node] && self.rig.words[node].has(names::SPINE);
        self.rig.order.iter().copied().find(is_spine)
    }

    /// World units per unit of a node's space, at rest. It panics if there is no such node.
    pub fn bone_scale(&self, node: usize) -> f64 {
        self.rig.stretch(node) * self.scale
    }

    /// A name that stands for this clip alone.
    pub fn clip_label(&self, clip: usize) -> String {
        let name = self.model.clips().get(clip).map(Clip::name);
        let alone = name.filter(|&name| self.model.find_clip(name).is_ok());
        alone.map_or_else(|| format!("#{clip}"), str::to_owned)
    }

    /// A name that stands for this node alone.
    pub fn node_label(&self, node: usize) -> String {
        self.model.node_label(node).unwrap_or_default()
    }

    /// The meshes that move with one bone.
    pub fn held(&self) -> &[Held] {
        &self.build().held
    }

    /// The parts of the body as they were fitted. The [hurtboxes](Self::hurtboxes) have the corrections.
    pub fn limbs(&self) -> &[Limb] {
        &self.build().limbs
    }

    fn build(&self) -> &Build {
        self.build.get_or_init(|| Build::new(&self.model, &self.rig))
    }

    /// Follows a node through a clip, in world units.
    fn motion(&self, clip: usize, node: usize) -> Result<NodeMotion, Error> {
        Ok(self.model.node_motion(&self.model.clips()[clip], node)?.scaled(self.scale))
    }

    /// The node with this name, or the only one that has it but for a prefix such as `mixamorig:`.
    fn find_node(&self, name: &str) -> Result<usize, Error> {
        self.model.find_node(name).or_else(|error| {
            let (nodes, bare) = (self.model.nodes(), names::unprefixed(name));
            let mut alike =
                (0..nodes.len()).filter(|&at| names::unprefixed(nodes[at].name()) == bare);
            alike.next().filter(|_| alike.next().is_none()).ok_or_else(|| error.without_file())
        })
    }
}
