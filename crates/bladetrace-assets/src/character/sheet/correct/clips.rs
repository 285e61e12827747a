//! Corrections to one clip: whether it is an attack, what strikes, and when.

use std::ops::Range;
use std::path::Path;

use bladetrace::Clip;
use toml_edit::{InlineTable, Item, TableLike, Value};

use super::{Changed, Draft, Timed, put};
use crate::Error;
use crate::character::arms::Armoury;
use crate::character::clips::Entries;
use crate::character::markers::Purpose;
use crate::character::sheet::is_pattern;
use crate::character::sheet::write::entry;
use crate::character::{Attack, Basis, names};

/// A time within this share of a frame from a whole one is written as that frame.
const ON_FRAME: f64 = 1e-4;

/// A clip's place in the file.
struct Place<'a> {
    key: String,
    entries: Entries<'a>,
    fps: Option<f64>,
}

impl<'a> Draft<'a> {
    pub(super) fn attack(&mut self, clip: usize, is_attack: bool) -> Changed {
        let Place { key, .. } = self.place(clip)?;
        put(self.clip(&key), "attack", is_attack);
        Ok(("clips", key))
    }

    pub(super) fn check(&mut self, clip: usize, is_checked: bool) -> Changed {
        let Place { key, .. } = self.place(clip)?;
        put(self.clip(&key), "check", is_checked);
        Ok(("clips", key))
    }

    pub(super) fn weapons(&mut self, clip: usize, names: &[String]) -> Changed {
        let (Place { key, .. }, armoury) = (self.place(clip)?, Armoury::new(self.character)?);
        if names.is_empty() {
            return Err(Error::invalid("an attack needs something that strikes"));
        }
        let mut listed = Vec::new();
        for name in names {
            let made_up = self.moveset.weapons.iter().find(|own| own.name == *name);
            let made_up = made_up.filter(|own| own.is_placeholder());
            // A placeholder has no name to go by until the file has it.
            if let Some(own) = made_up.filter(|_| !self.character.sheet.weapons.contains_key(name))
            {
                let table = entry(&mut self.document, "weapons", name);
                self.character.write_weapon(table, own, Path::new(""));
            }
            let name = made_up.cloned().map_or_else(|| armoury.called(name), Ok)?.name;
            listed.extend((!listed.contains(&name)).then_some(name));
        }
        let table = self.clip(&key);
        put(table, "weapons", Value::from_iter(&listed));
        if table.get("attack").and_then(Item::as_bool) == Some(false) {
            put(table, "attack", true);
        }
        // Windows that name a weapon would bring it back.
        if let Some(hit) = table.get_mut("hit").and_then(Item::as_table_like_mut) {
            let is_gone = |name: &String| {
                !listed.contains(name)
                    && !armoury.called(name).is_ok_and(|own| listed.contains(&own.name))
            };
            let named = Vec::from_iter(hit.iter().map(|own| own.0.to_owned()).filter(is_gone));
            named.iter().for_each(|name| _ = hit.remove(name));
        }
        drop_if_empty(table, "hit");
        Ok(("clips", key))
    }

    pub(super) fn confirm(&mut self, clip: usize) -> Changed {
        let (Place { key, fps, .. }, attacks) = (self.place(clip)?, self.attacks(clip));
        self.weapons(clip, &Vec::from_iter(attacks.iter().map(|own| own.0.to_owned())))?;
        // Markers move with the animation, so they are left to speak for themselves.
        for (name, attack) in attacks.iter().filter(|own| own.1.window_basis == Basis::Guessed) {
            let (table, windows) = (self.clip(&key), written(&attack.windows, fps));
            match attacks.len() == 1 && !table.contains_key("hit") {
                true => put(table, "hit", windows),
                false => put(by_name(table, "hit"), name, windows),
            }
        }
        Ok(("clips", key))
    }

    pub(super) fn guess(&mut self, clip: usize) -> Changed {
        let Place { key, .. } = self.place(clip)?;
        let table = self.clip(&key);
        ["weapons", "hit", "check"].into_iter().for_each(|key| _ = table.remove(key));
        // It may have been those that made it one.
        put(table, "attack", true);
        Ok(("clips", key))
    }

    pub(super) fn times(
        &mut self,
        clip: usize,
        kind: Timed,
        name: &str,
        times: &[[f64; 2]],
    ) -> Changed {
        let (place, mut times) =
            (self.place(clip)?, Vec::from_iter(times.iter().map(|&[start, end]| start..end)));
        times.sort_by(|a, b| a.start.total_cmp(&b.start));
        match kind {
            Timed::Hit => self.windows(clip, &place, Purpose::Hit, name, &times)?,
            Timed::Parry => self.windows(clip, &place, Purpose::Parry, name, &times)?,
            Timed::Invulnerable => {
                self.windows(clip, &place, Purpose::Invulnerable, name, &times)?
            }
            Timed::Notify => {
                let others = self.character.notifies(clip, &place.others(), &mut Vec::new());
                let is_inherited = others.map_or(true, |all| all.iter().any(|own| own.0 == name));
                let table = self.clip(&place.key);
                match times.is_empty() && !is_inherited {
                    true => _ = by_name(table, "notify").remove(name),
                    false => put(by_name(table, "notify"), name, written(&times, place.fps)),
                }
                drop_if_empty(table, "notify");
            }
        }
        Ok(("clips", place.key))
    }

    fn windows(
        &mut self,
        clip: usize,
        place: &Place,
        purpose: Purpose,
        collider: &str,
        times: &[Range<f64>],
    ) -> Result<(), Error> {
        let (key, name) = (purpose.key(), self.written_name(collider));
        let lanes = self.lanes(clip, purpose);
        let given = self.character.colliders_given(clip, &place.entries, purpose)?;
        let inherited = self.character.colliders_given(clip, &place.others(), purpose);
        // With no `hit` at all it would be guessed, so there an empty list must stay.
        let is_dropped = times.is_empty()
            && purpose != Purpose::Hit
            && inherited.is_ok_and(|all| all.is_empty());
        // Windows with no name beside them are for whichever applies.
        let needs_no_name = match purpose {
            Purpose::Hit => true,
            Purpose::Parry => given == [None],
            Purpose::Invulnerable => name == Clip::ALL_HURTBOXES,
        };
        let table = self.clip(&place.key);
        let is_by_name = table.get(key).is_some_and(Item::is_table_like);
        if needs_no_name && !is_by_name && lanes.iter().all(|own| own.0 == name) {
            match is_dropped {
                true => _ = table.remove(key),
                false => put(table, key, written(times, place.fps)),
            }
            return Ok(());
        }
        if !is_by_name && table.remove(key).is_some() {
            for (name, windows) in lanes {
                put(by_name(table, key), name, written(windows, place.fps));
            }
        }
        match is_dropped {
            true => _ = by_name(table, key).remove(name),
            false => put(by_name(table, key), name, written(times, place.fps)),
        }
        drop_if_empty(table, key);
        Ok(())
    }

    /// Who has windows of a purpose now, by the names that the file gives them.
    fn lanes(&self, clip: usize, purpose: Purpose) -> Vec<(&'a str, &'a [Range<f64>])> {
        if purpose == Purpose::Hit {
            return self.attacks(clip).into_iter().map(|own| (own.0, &own.1.windows[..])).collect();
        }
        let guards = self.moveset.guards.iter();
        guards
            .filter(|own| own.clip == clip && own.is_parry == (purpose == Purpose::Parry))
            .map(|own| (self.written_name(&own.collider), &own.windows[..]))
            .collect()
    }

    /// A weapon parries through a twin, which the file knows by the weapon's name.
    fn written_name<'n>(&self, collider: &'n str) -> &'n str {
        self.character.parrying_weapon(collider).unwrap_or(collider)
    }

    fn attacks(&self, clip: usize) -> Vec<(&'a str, &'a Attack)> {
        let attacks = self.moveset.attacks.iter().filter(|own| own.clip == clip);
        attacks.map(|own| (self.moveset.weapons[own.weapon].name.as_str(), own)).collect()
    }

    fn place(&self, clip: usize) -> Result<Place<'a>, Error> {
        let character = self.character;
        if clip >= character.model.clips().len() {
            return Err(Error::invalid(format!("there is no clip #{clip}")));
        }
        let entries = character.clip_entries()?.remove(&clip).unwrap_or_default();
        // A name may be that of several clips, as `Kick` is of `A|Kick` and `B|Kick`.
        let is_own =
            |key: &&str| !is_pattern(key) && character.matching(key).is_ok_and(|all| all == [clip]);
        let key = entries.iter().map(|own| own.0).rfind(is_own);
        let key = key.map_or_else(|| character.clip_key(clip), str::to_owned);
        Ok(Place { key, fps: character.fps(&entries), entries })
    }

    fn clip(&mut self, key: &str) -> &mut dyn TableLike {
        entry(&mut self.document, "clips", key)
    }
}

impl<'a> Place<'a> {
    /// The entries that would still speak for the clip without its own.
    fn others(&self) -> Entries<'a> {
        self.entries.iter().filter(|own| own.0 != self.key).copied().collect()
    }
}

/// The table under a key, as in `notify.step = 0.3`. It is added if it is missing.
fn by_name<'t>(table: &'t mut dyn TableLike, key: &str) -> &'t mut dyn TableLike {
    if !table.get(key).is_some_and(Item::is_table_like) {
        let mut dotted = InlineTable::new();
        dotted.set_dotted(true);
        table.insert(key, toml_edit::value(dotted));
    }
    table.get_mut(key).and_then(Item::as_table_like_mut).expect("it has just been made a table")
}

fn drop_if_empty(table: &mut dyn TableLike, key: &str) {
    if table.get(key).and_then(Item::as_table_like).is_some_and(TableLike::is_empty) {
        table.remove(key);
    }
}

/// One time or span, or a list. Those that lie on frames are given in frames.
fn written(times: &[Range<f64>], fps: Option<f64>) -> Value {
    let frame = |time: f64| {
        fps.map(|fps| time * fps).filter(|at| (at - at.round()).abs() < ON_FRAME).map(f64::round)
    };
    let one = |times: &Range<f64>| match (frame(times.start), frame(times.end)) {
        (Some(at), _) if times.start == times.end => format!("{at}f").into(),
        _ if times.start == times.end => Value::from((times.start * 1e6).round() / 1e6),
        (Some(start), Some(end)) => format!("{start}f..{end}f").into(),
        _ => names::times(times).into(),
    };
    match times {
        [only] => one(only),
        _ => times.iter().map(one).collect(),
    }
}
