//! Writes `squire.glb` and `axe.glb` to a folder.

mod clips;
mod glb;
mod meshes;
mod rig;

use std::{env, fs, io, path::Path, process::ExitCode};

use glb::Glb;

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let [folder] = &arguments[..] else {
        eprintln!("usage: maker FOLDER");
        return ExitCode::from(2);
    };
    if let Err(error) = write(Path::new(folder)) {
        eprintln!("{}: {error}", folder.display());
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn write(folder: &Path) -> io::Result<()> {
    let mut squire = Glb::default();
    squire.skeleton();
    squire.mesh("Squire", &meshes::body(), None);
    squire.mesh("Sword", &meshes::sword(), Some(rig::ARM_R + 3));
    squire.mesh("Shield", &meshes::shield(), Some(rig::ARM_L + 3));
    for clip in &clips::CLIPS {
        squire.animation(clip);
    }
    let mut axe = Glb::default();
    axe.mesh("Axe", &meshes::axe(), None);

    fs::create_dir_all(folder)?;
    fs::write(folder.join("squire.glb"), squire.finish())?;
    fs::write(folder.join("axe.glb"), axe.finish())
}
