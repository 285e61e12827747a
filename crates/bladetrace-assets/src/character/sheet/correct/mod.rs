//! One change to a character file's text, which keeps the rest of it.

mod clips;
mod comments;
mod shapes;

use bladetrace::Shape;
use serde::Deserialize;
use toml_edit::{DocumentMut, TableLike, Value};

use super::write::set;
use crate::Error;
use crate::character::{Character, Moveset};

/// What an animator says in place of a guess. A `clip` is an index into the model's clips.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant tells of its fields")]
pub enum Correction {
    /// Whether a clip is an attack.
    Attack { clip: usize, is_attack: bool },
    /// What strikes in a clip: weapons, held meshes or bones.
    Weapons { clip: usize, names: Vec<String> },
    /// All the windows of one collider, or all the times of one notify, in seconds.
    Times { clip: usize, kind: Timed, name: String, times: Vec<[f64; 2]> },
    /// The clip's weapons and hit windows are right as they are.
    Confirm { clip: usize },
    /// Leaves the clip's weapons and hit windows to guessing again.
    Guess { clip: usize },
    /// Whether a hit window that misses its stroke gets a warning.
    Check { clip: usize, is_checked: bool },
    /// All the shapes of a collider, which is added if it is new and removed if it has none.
    Shapes {
        role: Gear,
        name: String,
        bone: String,
        #[serde(deserialize_with = "shapes::read")]
        shapes: Vec<Shape>,
    },
    /// Leaves a collider's shapes to the fitter again.
    Fit { role: Gear, name: String },
    /// A limb strikes with its first bone's flesh alone.
    Alone { name: String },
}

/// What a [`Correction::Times`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "they are the keys of a clip")]
pub enum Timed {
    Hit,
    Parry,
    Invulnerable,
    Notify,
}

/// The role of a collider that is corrected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "they are the roles of colliders")]
pub enum Gear {
    Weapon,
    Blocker,
    Hurtbox,
}

/// A character file that is being changed, beside what it has given so far.
struct Draft<'a> {
    character: &'a Character,
    moveset: &'a Moveset,
    document: DocumentMut,
}

impl Character {
    /// The text of its character file with a correction, to [try](Self::revise). `moveset` is its present one.
    ///
    /// Comments, other keys and the kind of line end are kept.
    pub fn corrected(&self, moveset: &Moveset, correction: &Correction) -> Result<String, Error> {
        let Some((_, before)) = &self.sheet.source else {
            return Err(Error::invalid("there is no character file to correct"));
        };
        let mut draft = Draft { character: self, moveset, document: before.clone().into_mut() };
        let remarks = comments::all(&draft.document);
        let (group, name) = match correction {
            Correction::Attack { clip, is_attack } => draft.attack(*clip, *is_attack),
            Correction::Weapons { clip, names } => draft.weapons(*clip, names),
            Correction::Times { clip, kind, name, times } => draft.times(*clip, *kind, name, times),
            Correction::Confirm { clip } => draft.confirm(*clip),
            Correction::Guess { clip } => draft.guess(*clip),
            Correction::Check { clip, is_checked } => draft.check(*clip, *is_checked),
            Correction::Shapes { role, name, bone, shapes } => {
                draft.shapes(*role, name, bone, shapes)
            }
            Correction::Fit { role, name } => draft.fit(*role, name),
            Correction::Alone { name } => draft.alone(name),
        }?;
        comments::restore(&mut draft.document, remarks, group, &name);
        let text = draft.document.to_string();
        Ok(match before.raw().contains("\r\n") {
            true => text.replace("\r\n", "\n").replace('\n', "\r\n"),
            false => text,
        })
    }
}

/// The table that a correction went to, such as `("clips", "Kick")`.
type Changed = Result<(&'static str, String), Error>;

/// Sets a key where it stands, or else adds it.
fn put(table: &mut dyn TableLike, key: &str, value: impl Into<Value>) {
    match table.get_mut(key) {
        Some(item) if item.is_value() => set(item, value.into()),
        _ => {
            table.remove(key);
            table.insert(key, toml_edit::value(value));
        }
    }
}
