//! A weapon or a shield that comes in a file of its own.

use std::path::{Path, PathBuf};

use bladetrace::{Affine, Pose};
use bladetrace_fit::Surface;
use glam::{DAffine3, DQuat, DVec3};

use super::{Origin, Weapon};
use crate::character::sheet::GearEntry;
use crate::character::{Character, body, names};
use crate::{Error, ErrorKind, Model};

pub(crate) struct WeaponFile {
    file: PathBuf,
    /// In the file's own units, with the grip at the origin.
    surface: Surface,
    /// The metres in one of those, if the file says.
    pub metres: Option<f64>,
    /// What was odd about the file.
    pub warnings: Vec<String>,
}

impl WeaponFile {
    /// `grip` is in the file's own space.
    pub fn load(file: &Path, grip: Option<[f64; 3]>) -> Result<Self, Error> {
        let model = Model::load(file)?;
        let mut surface = Surface::default();
        let to_grip = Pose::at(grip.unwrap_or_default().map(|x| -x));
        surface.add(&body::whole_surface(&model), to_grip.into());
        if surface.blade().is_none() || model.lacks_meshes() {
            return Err(
                Error::new(ErrorKind::NotFound, "it has no mesh that can be read").in_file(file)
            );
        }
        let warnings = model.warnings().iter().map(|text| format!("{}: {text}", file.display()));
        Ok(Self {
            file: file.to_owned(),
            surface,
            metres: model.metres_per_unit(),
            warnings: warnings.collect(),
        })
    }

    pub fn name(&self) -> String {
        self.file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// A warning, if the origin is no place to hold a weapon.
    pub fn doubt_about_grip(&self) -> Option<String> {
        let grip = self.surface.better_grip()?;
        let step = 10_f64.powf(grip.length().log10().floor() - 2.0);
        let [x, y, z] = grip.to_array().map(|x| names::number((x / step).round() * step));
        Some(format!(
            "{}: its origin does not seem to be its grip; move the origin, or give the weapon \
             `grip = [{x}, {y}, {z}]` in a character file",
            self.file.display()
        ))
    }

    /// A socket has the file's own axes. In a bare hand, a weapon `is_aimed` to leave by the thumb.
    pub(super) fn on(
        &self,
        node: usize,
        entry: &GearEntry,
        is_aimed: bool,
        character: &Character,
    ) -> Option<Weapon> {
        let (rig, grip) = (&character.rig, character.rig.grip(&character.model, node));
        let turn = match entry.rotation {
            Some(rotation) => DQuat::from_array(rotation).normalize(),
            None if rig.words[node].has(names::SOCKET) || !is_aimed => DQuat::IDENTITY,
            None => grip.turn() * self.upright()?,
        };
        let own_unit = character.model.metres_per_unit().unwrap_or(character.scale);
        let unit = self.metres.map_or(1.0, |metres| metres / own_unit);
        let scale = DVec3::splat(unit / rig.stretch(node));
        let position = entry.position.map_or(grip.position, DVec3::from);
        let place = Affine::from(DAffine3::from_scale_rotation_translation(scale, turn, position));
        self.placed(node, place)
    }

    /// With no character: in world units, and along +Y if it `is_aimed`.
    pub fn alone(&self, scale: f64, is_aimed: bool) -> Option<Weapon> {
        let turn = if is_aimed { self.upright()? } else { DQuat::IDENTITY };
        self.placed(0, Pose::new(DVec3::ZERO, turn).with_scale(scale).into())
    }

    fn upright(&self) -> Option<DQuat> {
        Some(DQuat::from_rotation_arc(self.surface.pointing()?.into(), DVec3::Y))
    }

    fn placed(&self, node: usize, place: Affine) -> Option<Weapon> {
        Weapon::of_mesh(&self.name(), node, &self.surface, place, Origin::File(self.file.clone()))
    }
}
