//! Which way is up in a scene. The format itself does not say.

use bladetrace::scene::Scene;
use bladetrace::{Path, Vec3};
use bladetrace_assets::scene::Loaded;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Axis {
    X,
    Y,
    Z,
}

impl Axis {
    pub fn vector(self) -> Vec3 {
        [Vec3::X, Vec3::Y, Vec3::Z][self as usize]
    }
}

/// The axis of the first animation file that states one, else of the first Bézier path, else Y.
pub fn of(loaded: &Loaded) -> Vec3 {
    let actors = &loaded.scene.actors;
    let of_file = |index| loaded.clip_source(Scene::id(index))?.model().up();
    let of_paths = actors.iter().filter_map(|actor| match actor.motion.as_ref()?.path() {
        Path::Bezier { up } if up.length() > 0.0 => Some(up * up.length().recip()),
        _ => None,
    });
    let of_bodies =
        (0..loaded.scene.performers.len()).filter_map(|body| loaded.model_of(body)?.up());
    (0..actors.len()).filter_map(of_file).chain(of_bodies).chain(of_paths).next().unwrap_or(Vec3::Y)
}
