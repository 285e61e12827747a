//! Writing what was guessed into a character file.

use std::ops::Range;
use std::path::{Component, Path};

use bladetrace::Capsule;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike, Value, value};

use super::VERSION;
use crate::character::arms::Origin;
use crate::character::{Attack, Basis, Character, Moveset, Topic, Weapon, names};
use crate::{Error, ErrorKind, file};

const HEADER: &str = "\
# A character for Bladetrace. Whatever is left out is guessed afresh from the model, so keep only what
# you want to hold still. Windows are in seconds, or with an `fps` in frames, as in \"12f..18f\".
";

const EXAMPLES: &str = r#"
# More that can be said:
#
# [rules]                 # For every swing. A clip may have `rules` of its own.
# settle = 0.05
#
# [clips.Dodge]
# invulnerable = "0.05..0.3"
#
# [hurtboxes.head]
# thickness = 0.9
# priority = 2
"#;

impl Character {
    /// Writes a character file that pins this moveset's weapons and hit windows, whole or not at all.
    /// Doubtful guesses are written as comments.
    ///
    /// If the character came from such a file, all of that is kept, comments included, and only what
    /// it left to guessing is added. No other file that exists is replaced.
    pub fn write_file(&self, moveset: &Moveset, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let refuse = |kind, cause| Err(Error::new(kind, cause).in_file(path));
        let is_own = |(own, _): &(std::path::PathBuf, _)| {
            own.canonicalize().ok() == path.canonicalize().ok()
        };
        if !super::is_named_like_one(path) {
            return refuse(
                ErrorKind::Unsupported,
                "the name of a character file must end in .toml",
            );
        } else if path.exists() && !self.sheet.source.as_ref().is_some_and(is_own) {
            return refuse(
                ErrorKind::Io,
                "it exists, and may hold corrections; inspect that file to add to it, or delete it",
            );
        }
        let folder = folder_of(path)?;
        let mut document = match &self.sheet.source {
            Some((_, document)) => document.clone().into_mut(),
            None => DocumentMut::from(Table::from_iter([("version", VERSION)])),
        };
        self.write_sources(&mut document, &folder);
        self.write_moveset(&mut document, moveset, &folder)?;
        let text = if self.sheet.source.is_some() {
            document.to_string()
        } else {
            format!("{HEADER}{document}{EXAMPLES}")
        };
        file::write(path, text.as_bytes())
    }

    /// A character file for this place that names the character's files, and pins nothing.
    pub(in crate::character) fn first_text(&self, path: &Path) -> Result<String, Error> {
        let mut document = DocumentMut::from(Table::from_iter([("version", VERSION)]));
        self.write_sources(&mut document, &folder_of(path)?);
        Ok(format!("{HEADER}{document}"))
    }

    fn write_sources(&self, document: &mut DocumentMut, folder: &Path) {
        let (sheet, options) = (&self.sheet, &self.options);
        set(&mut document["model"], relative(self.model.file(), folder).into());
        let animations = sheet.animation_files().chain(options.animations.iter().cloned());
        let animations: Array = animations.map(|file| relative(&file, folder)).collect();
        if !animations.is_empty() {
            set(&mut document["animations"], animations.into());
        }
        if options.scale.is_some() || self.model.metres_per_unit().is_none() {
            set(&mut document["scale"], self.scale.into());
        }
        if options.keep_leaps {
            set(&mut document["keep_leaps"], true.into());
        }
        for (table, entries) in [("weapons", &sheet.weapons), ("shields", &sheet.shields)] {
            for (name, file) in
                entries.iter().filter_map(|(name, entry)| Some((name, entry.file.as_ref()?)))
            {
                set(&mut document[table][name]["file"], relative(&sheet.path(file), folder).into());
            }
        }
    }

    fn write_moveset(
        &self,
        document: &mut DocumentMut,
        moveset: &Moveset,
        folder: &Path,
    ) -> Result<(), Error> {
        for weapon in
            moveset.weapons.iter().filter(|own| !self.sheet.weapons.contains_key(&own.name))
        {
            self.write_weapon(entry(document, "weapons", &weapon.name), weapon, folder);
        }
        let entries = self.clip_entries()?;
        for attacks in moveset.attacks.chunk_by(|a, b| a.clip == b.clip) {
            let (clip, weapon) =
                (attacks[0].clip, |attack: &Attack| moveset.weapons[attack.weapon].name.as_str());
            let own = entries.get(&clip).map_or(&[][..], Vec::as_slice);
            let exact = own.iter().map(|own| own.0).rfind(|key| !super::is_pattern(key));
            let key = exact.map_or_else(|| self.clip_key(clip), str::to_owned);
            let table = entry(document, "clips", &key);
            // A doubtful guess is only offered, since writing it would pass it off as given.
            let is_doubted = |attack: &Attack, topics: &[Topic]| {
                attack.doubts.iter().any(|doubt| topics.contains(&doubt.about))
            };
            let mut offers = String::new();
            let mut write = |key: &str, item: Item, is_sure: bool| match is_sure {
                true => _ = table.insert(key, item),
                false => offers += &format!("\n# {key} = {item}"),
            };
            if own.iter().all(|own| own.1.weapons.is_none()) {
                let is_sure = attacks.iter().all(|own| {
                    own.weapon_basis == Basis::Given
                        || !is_doubted(own, &[Topic::Clip, Topic::Weapon])
                });
                write("weapons", value(Array::from_iter(attacks.iter().map(weapon))), is_sure);
            }
            // Markers move with the animation, so they are left to speak for themselves.
            let is_given = own
                .iter()
                .any(|own| own.1.windows(crate::character::markers::Purpose::Hit).is_some());
            if !is_given && !crate::character::markers::mark_a_hit(&self.model.clips()[clip]) {
                let each = attacks
                    .iter()
                    .map(|attack| (weapon(attack), Value::from(windows(&attack.windows))));
                let hit = match attacks {
                    [only] => value(windows(&only.windows)),
                    _ => value(InlineTable::from_iter(each)),
                };
                let is_sure =
                    |own: &Attack| own.window_basis == Basis::Given || own.doubts.is_empty();
                write("hit", hit, attacks.iter().all(is_sure));
            }
            if !offers.is_empty() && !self.options.clips.is_empty() {
                table.insert("attack", value(true));
            }
            let table = document["clips"][&key].as_table_mut().filter(|_| exact.is_none());
            if let Some(table) = table.filter(|_| !offers.is_empty()) {
                table
                    .decor_mut()
                    .set_suffix(format!(" # Doubtful: look, and then give these.{offers}"));
            }
        }
        if !self.options.clips.is_empty() {
            // With --clip, the other clips were no attacks, whatever their names.
            entry(document, "clips", "*").insert("attack", value(false));
        }
        Ok(())
    }

    pub(super) fn write_weapon(&self, table: &mut dyn TableLike, weapon: &Weapon, folder: &Path) {
        let mut bone = Value::from(self.node_label(weapon.limb.unwrap_or(weapon.node)));
        let source = match &weapon.origin {
            Origin::Mesh(mesh) => Some(("mesh", Value::from(mesh))),
            Origin::File(file) => Some(("file", relative(file, folder).into())),
            Origin::Limb => Some(("limb", true.into())),
            Origin::Flag | Origin::Sheet => Some(("shapes", shapes(&weapon.blade, |x| x))),
            Origin::Placeholder => None,
        };
        // A rounded capsule, as a comment to begin shapes of one's own from.
        let reach = weapon.blade.b().length() + weapon.blade.radius();
        let decimals = (3.0 - reach.log10().floor()).clamp(0.0, 15.0) as usize;
        let example =
            shapes(&weapon.blade, |x| format!("{x:.decimals$}").parse().unwrap_or(x) + 0.0);
        let Some((key, mut source)) = source else {
            let remark = "A placeholder blade, until it has a `file` or `shapes`.";
            bone.decor_mut().set_suffix(format!(" # {remark}\n# shapes = {example}"));
            table.insert("bone", Item::Value(bone));
            return;
        };
        if key != "shapes" && weapon.parts.is_empty() {
            source.decor_mut().set_suffix(format!("\n# shapes = {example}"));
        }
        table.insert("bone", Item::Value(bone));
        table.insert(key, Item::Value(source));
    }

    /// The shortest name of a clip, which also finds it after its armature is renamed.
    pub(super) fn clip_key(&self, clip: usize) -> String {
        let label = self.clip_label(clip);
        let short = label
            .rsplit('|')
            .next()
            .filter(|short| self.matching(short).is_ok_and(|found| found == [clip]));
        short.unwrap_or(&label).to_owned()
    }
}

/// The table `[group.name]`, which is added if it is missing.
pub(super) fn entry<'a>(
    document: &'a mut DocumentMut,
    group: &str,
    name: &str,
) -> &'a mut dyn TableLike {
    let mut heading = Table::new();
    heading.set_implicit(true);
    let group = document.entry(group).or_insert(heading.into());
    let empty =
        if group.is_table() { Item::Table(Table::new()) } else { value(InlineTable::new()) };
    group[name].or_insert(empty).as_table_like_mut().expect("the file was read as tables of tables")
}

/// Replaces a value, and keeps the comment beside it.
pub(super) fn set(item: &mut Item, mut new: Value) {
    *new.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
    *item = Item::Value(new);
}

fn windows(windows: &[Range<f64>]) -> Array {
    windows.iter().map(names::times).collect()
}

fn shapes(capsule: &Capsule, round: impl Fn(f64) -> f64) -> Value {
    let [a, b] = [capsule.a(), capsule.b()].map(|end| Value::from_iter(end.to_array().map(&round)));
    let radius = Value::from(round(capsule.radius()));
    let fields = [("type", "capsule".into()), ("a", a), ("b", b), ("radius", radius)];
    Value::from_iter([InlineTable::from_iter(fields)])
}

/// With no links in it.
fn folder_of(file: &Path) -> Result<std::path::PathBuf, Error> {
    let folder = file.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."));
    folder.canonicalize().map_err(|error| Error::new(ErrorKind::Io, error).in_file(file))
}

/// The way from a folder with no links in it to a file, with forward slashes.
fn relative(file: &Path, folder: &Path) -> String {
    // Links are kept as they were typed, unless `..` would then lead elsewhere.
    let is_plain = file.components().all(|part| part != Component::ParentDir);
    let whole = if is_plain { std::path::absolute(file) } else { file.canonicalize() };
    let whole = whole.unwrap_or_else(|_| file.to_owned());
    let way = pathdiff::diff_paths(&whole, folder).unwrap_or(whole);
    Some(way.to_string_lossy().replace('\\', "/"))
        .filter(|way| !way.is_empty())
        .unwrap_or(".".into())
}
