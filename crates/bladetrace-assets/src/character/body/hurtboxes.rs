//! The parts of the body as hurtboxes, with the character file's changes.

use bladetrace::{Capsule, Shape};
use wildmatch::WildMatch;

use crate::character::sheet::{HurtboxEntry, general_first, is_pattern};
use crate::character::{Character, arms};
use crate::{Error, ErrorKind};

/// Hurtboxes that cover less of the skin than this get a warning.
const POOR_COVERAGE: f64 = 0.75;

/// A part of the body that can be hit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hurtbox {
    /// Its bone's name, unless the character file added it.
    pub name: String,
    /// The bone's index among the model's nodes.
    pub node: usize,
    /// The first of its shapes, or a capsule along them if that is none.
    pub capsule: Capsule,
    /// What is baked.
    pub shapes: Vec<Shape>,
    /// 1 for the head and the trunk and 0 for limbs, unless the character file says otherwise.
    pub priority: i32,
    /// Its [group](bladetrace::Collider::group).
    pub group: u32,
    /// There was no mesh to fit it to, and the character file does not mention it.
    pub is_placeholder: bool,
}

impl Character {
    /// A hurtbox for each of the [limbs](Self::limbs), as the character file changes them.
    pub fn hurtboxes(&self) -> Result<Vec<Hurtbox>, Error> {
        let fitted = self.limbs().iter().map(|limb| Hurtbox {
            name: self.node_label(limb.node),
            node: limb.node,
            capsule: limb.capsule,
            shapes: limb.capsules().map(Shape::from).collect(),
            priority: self.rig.is_trunk(limb.node).into(),
            group: 0,
            is_placeholder: self.coverage().is_none(),
        });
        let mut hurtboxes: Vec<_> = fitted.map(|hurtbox| (hurtbox, false)).collect();
        for (name, entry) in general_first(&self.sheet.hurtboxes) {
            let fault = |key: &[&str], error| {
                self.sheet.fault(&[&["hurtboxes", name], key].concat(), error)
            };
            let (glob, node) = (WildMatch::new_case_insensitive(name), self.find_node(name).ok());
            let is_meant = |own: &Hurtbox| match is_pattern(name) {
                true => glob.matches(&own.name),
                false => {
                    entry.bone.is_none()
                        && Some(own.node) == node
                        && own.name == self.node_label(own.node)
                        || own.name == name
                }
            };
            let bone = entry
                .bone
                .as_ref()
                .map(|bone| self.find_node(bone).map_err(|e| fault(&["bone"], e)));
            let bone = bone.transpose()?;
            if !hurtboxes.iter().any(|(own, _)| is_meant(own)) {
                let known = hurtboxes.iter().map(|(own, _)| own.name.as_str());
                let unknown = || fault(&[], crate::names::unknown("hurtbox", name, known));
                let (node, shapes) =
                    bone.or(node).zip(entry.shapes.as_ref()).ok_or_else(unknown)?;
                let (capsule, priority) =
                    (arms::capsule_for(&shapes.0), self.rig.is_trunk(node).into());
                let (name, shapes) = (name.to_owned(), shapes.0.clone());
                hurtboxes.push((
                    Hurtbox {
                        name,
                        node,
                        capsule,
                        shapes,
                        priority,
                        group: 0,
                        is_placeholder: false,
                    },
                    false,
                ));
            }
            for (own, is_removed) in hurtboxes.iter_mut().filter(|(own, _)| is_meant(own)) {
                if bone.is_some_and(|bone| bone != own.node) && entry.shapes.is_none() {
                    return Err(fault(
                        &["bone"],
                        Error::invalid("on another bone it needs `shapes` too"),
                    ));
                }
                own.node = bone.unwrap_or(own.node);
                own.change(entry).map_err(|(key, error)| fault(&[key], error))?;
                *is_removed = entry.remove.unwrap_or(*is_removed);
            }
        }
        let kept: Vec<_> = hurtboxes.into_iter().filter(|own| !own.1).map(|own| own.0).collect();
        Ok(kept)
    }

    /// The share of the skin's area that is in the [limbs](Self::limbs) at rest, or within 2% of the
    /// size from them. A character with no mesh has none.
    pub fn coverage(&self) -> Option<f64> {
        self.build().coverage
    }

    pub(crate) fn bare_skin_warning(&self) -> Option<String> {
        let percent = 100.0 * self.coverage().filter(|&share| share < POOR_COVERAGE)?;
        let advice = "correct them in a character file";
        let is_seen_to = !self.sheet.hurtboxes.is_empty();
        (!is_seen_to)
            .then(|| format!("the hurtboxes cover only {percent:.0}% of the skin; {advice}"))
    }

    /// Refuses hurtboxes that were fitted to less than the model shows.
    pub(crate) fn check_flesh(&self, hurtboxes: &[Hurtbox]) -> Result<(), Error> {
        let cause = "some of its meshes cannot be read, so hurtboxes would leave the body bare; \
            export it without compression, or bake it with --no-hurtboxes";
        match self.model.lacks_meshes() && !hurtboxes.is_empty() {
            true => Err(Error::new(ErrorKind::Unsupported, cause)),
            false => Ok(()),
        }
    }
}

impl Hurtbox {
    fn change(&mut self, entry: &HurtboxEntry) -> Result<(), (&'static str, Error)> {
        if let Some(shapes) = &entry.shapes {
            self.shapes.clone_from(&shapes.0);
        }
        if entry.radius.is_some() || entry.thickness.is_some() {
            let key = if entry.radius.is_some() { "radius" } else { "thickness" };
            for shape in &mut self.shapes {
                let Shape::Capsule(own) = shape else {
                    return Err((key, Error::invalid("only capsules take it")));
                };
                let radius = entry.radius.unwrap_or(own.radius()) * entry.thickness.unwrap_or(1.0);
                *own =
                    Capsule::new(own.a(), own.b(), radius).map_err(|e| (key, Error::invalid(e)))?;
            }
        }
        self.capsule = match self.shapes[0] {
            Shape::Capsule(first) => first,
            _ => arms::capsule_for(&self.shapes),
        };
        self.group = entry.group.unwrap_or(self.group);
        (self.priority, self.is_placeholder) = (entry.priority.unwrap_or(self.priority), false);
        Ok(())
    }
}
