//! A weapon or a shield with no character, for any hand to hold.

use std::path::Path;

use bladetrace::{Baked, BakedCollider, Bone, Pose, Role, Shape, Skeleton};
use bladetrace_fit::Fit;

use super::arms::{Weapon, WeaponFile};
use super::bake::as_one;
use crate::Error;

/// The only bone of an item's baked file.
const BONE: &str = "grip";

/// A weapon or a shield that is fitted to a file of its own, in world units and with its grip at the origin.
///
/// ```no_run
/// use bladetrace_assets::character::Item;
///
/// let axe = Item::weapon("assets/axe.glb", None)?.bake(0.001)?;
/// std::fs::write("axe.baked", axe.to_bytes()?)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Item {
    /// The file's name, less its extension.
    pub name: String,
    /// A weapon or a blocker.
    pub role: Role,
    /// What is baked.
    pub shapes: Vec<Shape>,
    /// How well the shapes fit the mesh, unless that has no faces.
    pub fit: Option<Fit>,
    /// What is probably not as it was meant.
    pub warnings: Vec<String>,
}

impl Item {
    /// Reads a weapon, and turns it to point along +Y. `scale` is the world units in one of the file's; by
    /// default, whatever gives metres.
    pub fn weapon(file: impl AsRef<Path>, scale: Option<f64>) -> Result<Self, Error> {
        let (weapon, source) = read(file.as_ref(), scale, true)?;
        let weapon = weapon.fitted();
        let doubts = source.doubt_about_grip().into_iter().chain(weapon.misfit());
        let (warnings, Weapon { name, shapes, fit, .. }) =
            (doubts.chain(source.warnings).collect(), weapon);
        Ok(Self { name, role: Role::Weapon, shapes, fit, warnings })
    }

    /// As [`Self::weapon`], for a shield. It keeps the file's axes.
    pub fn shield(file: impl AsRef<Path>, scale: Option<f64>) -> Result<Self, Error> {
        let (shield, source) = read(file.as_ref(), scale, false)?;
        let super::Blocker { name, shapes, fit, .. } = shield.into_blocker();
        Ok(Self { name, role: Role::Blocker, shapes, fit, warnings: source.warnings })
    }

    /// A baked file with no clips, whose [`item`](Baked::item) a world can equip. A weapon comes with the dormant
    /// blocker through which it parries.
    pub fn bake(&self, tolerance: f64) -> Result<Baked, Error> {
        let bake = || {
            let skeleton = Skeleton::new([Bone::new(BONE, None, Pose::IDENTITY)])?;
            let collider = BakedCollider::new(&self.name, BONE, self.role, as_one(&self.shapes)?);
            let mut guard = BakedCollider::new(
                format!("{} parry", self.name),
                BONE,
                Role::Blocker,
                collider.shape.clone(),
            );
            guard.dormant = true;
            Baked::with_skeleton(
                tolerance,
                &skeleton,
                [collider].into_iter().chain((self.role == Role::Weapon).then_some(guard)),
            )
        };
        bake().map_err(Error::invalid)
    }
}

fn read(file: &Path, scale: Option<f64>, is_aimed: bool) -> Result<(Weapon, WeaponFile), Error> {
    let source = WeaponFile::load(file, None)?;
    let scale = scale.or(source.metres).unwrap_or(1.0);
    let fault = |cause| Error::invalid(cause).in_file(file);
    if !(1e-6..=1e6).contains(&scale) {
        return Err(fault(format!("the scale must be from 1e-6 to 1e6, not {scale}")));
    }
    let weapon = source.alone(scale, is_aimed).ok_or_else(|| fault("no shape fits it".into()))?;
    Ok((weapon, source))
}
