//! `bladetrace edit`: correcting a character by eye, in a browser.
//!
//! The page is the viewer of `inspect` with more controls. It sends corrections, and all that it
//! shows of them is worked out here.

mod disk;
mod dummy;
mod facts;
mod gate;
mod history;
mod page;
mod server;
mod session;
mod stage;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use bladetrace_assets::character::{Character, Options};

use crate::flags::{Misuse, number_in};
use crate::terminal::{printable, warn};
use session::Session;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A character file in TOML, or a glTF, GLB, VRM, FBX or BVH file to begin one for
    file: PathBuf,
    /// For a model: more animation files for the same skeleton, or folders of them
    animations: Vec<PathBuf>,
    /// For a model: the character file to save [default: beside the model, with its name]
    #[arg(long, value_name = "FILE")]
    write: Option<PathBuf>,
    /// For a model: world units per unit of the file [default: whatever gives metres]
    #[arg(long, value_name = "FACTOR", value_parser = number_in(1e-6..=1e6))]
    scale: Option<f64>,
    /// The file that the page bakes [default: beside the character file, with its name]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The tolerance of the world that will play the character, in world units
    #[arg(long, default_value_t = 0.001, value_name = "LENGTH")]
    #[arg(value_parser = crate::bake::tolerance)]
    tolerance: f64,
    /// The port to listen on, at 127.0.0.1 [default: any that is free]
    #[arg(long)]
    port: Option<u16>,
    /// Print the page's address, and do not open a browser
    #[arg(long)]
    no_open: bool,
}

const EXAMPLES: &str = "\
Examples:
  bladetrace edit Knight.glb
  bladetrace edit Knight.fbx animations/ --write knight.toml
  bladetrace edit knight.toml -o game/assets/knight.baked";

pub fn main(args: &Args, out: &mut dyn Write) -> Result<()> {
    let character = args.load()?;
    let file = character.file().to_owned();
    let baked = args.output.clone().unwrap_or_else(|| file.with_extension("baked"));
    crate::character::spare(&character, [baked.as_path()])?;
    let is_free = !baked.exists() || crate::inspect::is_baked(&baked);
    ensure!(
        is_free && !is_toml(&baked),
        Misuse(format!("{}: this is no place for a baked file", baked.display()))
    );
    let mut session = Session::new(character, &baked, args.tolerance)?;

    let server = server::Server::start(args.port.unwrap_or(0))?;
    writeln!(out, "Editing {} at {}", printable(&file.display().to_string()), server.address())?;
    writeln!(out, "Press Quit there when you are done. Ctrl+C here drops what is not saved.")?;
    out.flush()?;
    if !args.no_open
        && let Err(error) = open::that_detached(server.address())
    {
        warn(&format!("no browser could be started, so open that address yourself: {error}"));
    }
    server.serve(&mut session);
    Ok(())
}

impl Args {
    /// The character, with a character file that may be yet to write.
    fn load(&self) -> Result<Character> {
        let file = match is_toml(&self.file) {
            true => self.file.clone(),
            false => self.write.clone().unwrap_or_else(|| self.file.with_extension("toml")),
        };
        let (name, is_model) = (file.display(), file != self.file);
        ensure!(is_toml(&file), Misuse(format!("{name}: a character file's name ends in .toml")));
        if is_model && !file.exists() {
            let mut options = Options::new(&self.file);
            (options.animations, options.scale) = (self.animations.clone(), self.scale);
            let mut character = Character::load(&options)?;
            character.begin_file(&file)?;
            return Ok(character);
        }
        ensure!(
            self.animations.is_empty()
                && self.scale.is_none()
                && (is_model || self.write.is_none()),
            Misuse(format!(
                "{name}: more files, --scale and --write are for a new character file; \
                 this one has `animations` and `scale`, and is saved in its place"
            ))
        );
        let character = Character::load(&Options::new(&file))?;
        ensure!(
            !is_model
                || character.model().file().canonicalize().ok() == self.file.canonicalize().ok(),
            Misuse(format!("{name}: it is for another model; name a new file with --write"))
        );
        Ok(character)
    }
}

fn is_toml(file: &std::path::Path) -> bool {
    file.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"))
}
