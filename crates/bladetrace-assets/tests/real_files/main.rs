//! The readers on third-party files, against values that are not ours.
//!
//! `cargo test -p bladetrace-assets --test real_files -- --ignored --nocapture` prints the figures.

mod every_file;
mod fbx;
mod khronos;
mod three_js;
mod twins;

use std::path::{Path, PathBuf};

use bladetrace::{Affine, Vec3};
use bladetrace_assets::Model;

fn data() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data")
}

fn load(file: impl AsRef<Path>) -> Model {
    Model::load(data().join(file)).unwrap_or_else(|error| panic!("{error}"))
}

/// Every file under `folder` with one of these extensions, in order.
fn files(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(files(&path, extensions));
        } else if extensions.iter().any(|&wanted| path.extension() == Some(wanted.as_ref())) {
            found.push(path);
        }
    }
    found.sort();
    found
}

/// `steps` + 1 even times from 0 to `duration`.
fn times(duration: f64, steps: u32) -> impl Iterator<Item = f64> {
    (0..=steps).map(move |step| duration * f64::from(step) / f64::from(steps))
}

/// Unlike `f64::max`, this does not hide a NaN.
fn worst(errors: impl IntoIterator<Item = f64>) -> f64 {
    errors.into_iter().map(f64::abs).max_by(f64::total_cmp).expect("nothing was compared")
}

/// How far apart two transforms put the origin, or a point at `reach` along an axis.
fn gap(a: &Affine, b: &Affine, reach: f64) -> f64 {
    let points = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z].map(|point| point * reach);
    worst(points.map(|point| (a.transform_point(point) - b.transform_point(point)).length()))
}
