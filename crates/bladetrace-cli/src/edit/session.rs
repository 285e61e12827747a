//! The character that is being edited, and what can be done with it.

use std::path::Path;

use anyhow::{Result, ensure};
use bladetrace::Baked;
use bladetrace_assets::character::{Character, Correction, Hurtbox, Moveset, Options};
use bladetrace_assets::{Error, ErrorKind};
use serde::Deserialize;

use super::disk::Watched;
use super::dummy::Dummy;
use super::history::{History, Step};

/// What the page sends. Nothing in it names a file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    /// The one that the page shows.
    pub revision: u64,
    /// The clip that the page shows.
    pub clip: Option<usize>,
    /// The names of the meshes that the page has.
    #[serde(default)]
    pub meshes: Vec<String>,
    pub action: Action,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Look,
    /// A clip, or the pose at rest.
    Show(Option<usize>),
    Place(Dummy),
    Correct(Correction),
    Undo,
    Redo,
    Save,
    Bake,
    Reload,
    Quit,
}

/// What a character's present text gives.
pub struct Found {
    pub moveset: Moveset,
    pub hurtboxes: Vec<Hurtbox>,
    /// Why there are no attacks.
    pub undecided: Option<String>,
}

pub struct Session {
    pub character: Character,
    pub found: Found,
    pub clip: Option<usize>,
    pub dummy: Dummy,
    pub history: History,
    /// It counts the changes of text, so that a second tab cannot change what it has not seen.
    pub revision: u64,
    pub sheet: Watched,
    pub baked: Watched,
    pub tolerance: f64,
    /// The text that was last read or saved.
    saved: String,
    /// The bake that the dummy is tried against, for this revision and clip.
    rehearsed: Option<Baked>,
}

impl Found {
    fn of(character: &Character) -> Result<Self, Error> {
        let (moveset, undecided) = match character.moveset() {
            Err(error) if error.kind() == ErrorKind::Undecided => {
                (Moveset::default(), Some(error.cause().to_owned()))
            }
            found => (found?, None),
        };
        Ok(Self { moveset, hurtboxes: character.hurtboxes()?, undecided })
    }

    /// All clips: the doubtful attacks, then the other attacks, then the rest.
    pub fn ranked(&self, count: usize) -> Vec<usize> {
        let mut ranks = vec![2; count];
        for attack in &self.moveset.attacks {
            ranks[attack.clip] = ranks[attack.clip].min(u8::from(attack.doubts.is_empty()));
        }
        let mut clips = Vec::from_iter(0..count);
        clips.sort_by_key(|&clip| ranks[clip]);
        clips
    }
}

impl Session {
    pub fn new(mut character: Character, baked: &Path, tolerance: f64) -> Result<Self> {
        let sheet = Watched::new(character.file())?;
        // Its models may have taken seconds to read since the text was.
        if sheet.exists() {
            character.reread()?;
        }
        let found = Found::of(&character)?;
        let clip = found.ranked(character.model().clips().len()).first().copied();
        Ok(Self {
            clip,
            dummy: Dummy::before(&character, &found.hurtboxes, clip)?,
            history: History::default(),
            revision: 0,
            baked: Watched::new(baked)?,
            saved: character.text().unwrap_or_default().to_owned(),
            rehearsed: None,
            character,
            found,
            sheet,
            tolerance,
        })
    }

    pub fn text(&self) -> &str {
        self.character.text().unwrap_or_default()
    }

    pub fn is_changed(&self) -> bool {
        self.text() != self.saved
    }

    pub fn is_at(&self, order: &Order) -> bool {
        order.revision == self.revision
    }

    /// It may have something to tell. An error leaves the text as it was.
    pub fn act(&mut self, order: &Order) -> Result<Option<String>> {
        let is_harmless = matches!(order.action, Action::Look | Action::Show(_) | Action::Place(_));
        ensure!(
            is_harmless || self.is_at(order),
            "another tab has changed the character, so that was not done"
        );
        match &order.action {
            Action::Look | Action::Quit => {}
            Action::Show(clip) => {
                ensure!(self.has(*clip), "there is no such clip");
                self.show(*clip);
            }
            Action::Place(dummy) => self.dummy = dummy.checked()?,
            Action::Correct(correction) => self.correct(correction)?,
            Action::Undo => self.retrace(true)?,
            Action::Redo => self.retrace(false)?,
            Action::Save => return self.save().map(Some),
            Action::Bake => return self.bake().map(Some),
            Action::Reload => return self.reload().map(Some),
        }
        Ok(None)
    }

    /// A bake that has the clip that is shown.
    pub fn rehearsal(&mut self) -> Result<&Baked> {
        let baked = match self.rehearsed.take() {
            Some(baked) => baked,
            None => {
                let mut moveset = self.found.moveset.clone();
                moveset.attacks.retain(|own| Some(own.clip) == self.clip);
                moveset.guards.retain(|own| Some(own.clip) == self.clip);
                self.character.bake(&moveset, &self.found.hurtboxes, &[], self.tolerance)?
            }
        };
        Ok(self.rehearsed.insert(baked))
    }

    fn has(&self, clip: Option<usize>) -> bool {
        clip.is_none_or(|clip| clip < self.character.model().clips().len())
    }

    fn show(&mut self, clip: Option<usize>) {
        (self.clip, self.rehearsed) = (clip.filter(|_| self.has(clip)), None);
    }

    fn step(&self) -> Step {
        Step { text: self.text().to_owned(), clip: self.clip }
    }

    fn correct(&mut self, correction: &Correction) -> Result<()> {
        let (before, text) =
            (self.step(), self.character.corrected(&self.found.moveset, correction)?);
        if text != before.text {
            // A file may begin with no attack, but it must not lose all by a correction.
            self.take(&text, self.found.undecided.is_some())?;
            self.history.record(before);
        }
        Ok(())
    }

    fn take(&mut self, text: &str, may_be_undecided: bool) -> Result<()> {
        let before = self.text().to_owned();
        let attempt = |character: &mut Character| {
            character.revise(text)?;
            Found::of(character)
        };
        // The line is that of a text which the user never gets to see.
        let found = attempt(&mut self.character).map_err(|error| error.cause().to_owned());
        let found = found.and_then(|found| match found.undecided.clone() {
            Some(cause) if !may_be_undecided => Err(cause),
            _ => Ok(found),
        });
        match found {
            Ok(found) => {
                (self.found, self.revision) = (found, self.revision + 1);
                self.show(self.clip);
                Ok(())
            }
            Err(cause) => {
                self.character.revise(&before)?;
                Err(anyhow::Error::msg(cause))
            }
        }
    }

    fn retrace(&mut self, is_undo: bool) -> Result<()> {
        let Some(next) = self.history.lists(is_undo)[0].last() else { return Ok(()) };
        let (text, clip) = (next.text.clone(), next.clip);
        let back = Step { clip, ..self.step() };
        self.take(&text, true)?;
        self.show(clip);
        let [from, to] = self.history.lists(is_undo);
        from.pop();
        to.push(back);
        Ok(())
    }

    fn save(&mut self) -> Result<String> {
        let text = self.text().to_owned();
        self.sheet.write(text.as_bytes())?;
        self.saved = text;
        Ok(format!("Saved {}.", self.sheet.path().display()))
    }

    /// It saves too, so that the baked file is what `bake` makes of the character file.
    fn bake(&mut self) -> Result<String> {
        let Self { character, found, .. } = &*self;
        // Where nothing was decided, this is the error that `bake` gives.
        let moveset = match found.undecided {
            Some(_) => &character.moveset()?,
            None => &found.moveset,
        };
        let bytes = character.bake(moveset, &found.hurtboxes, &[], self.tolerance)?.to_bytes()?;
        self.baked.check()?;
        self.save()?;
        self.baked.write(&bytes)?;
        let [sheet, baked] = [&self.sheet, &self.baked].map(|own| own.path().display());
        Ok(format!("Saved {sheet}, and baked {baked} ({:.1} KiB).", bytes.len() as f64 / 1024.0))
    }

    /// Takes the files as they now are. Undo leads back to the text from before.
    fn reload(&mut self) -> Result<String> {
        let (sheet, baked) = (Watched::new(self.sheet.path())?, Watched::new(self.baked.path())?);
        if sheet.exists() {
            let character = Character::load(&Options::new(sheet.path()))?;
            let (before, found) = (self.step(), Found::of(&character)?);
            (self.character, self.found, self.revision) = (character, found, self.revision + 1);
            self.saved = self.text().to_owned();
            self.show(self.clip);
            if before.text != self.saved {
                self.history.record(before);
            }
        }
        (self.sheet, self.baked) = (sheet, baked);
        Ok(format!("Read {} again. Undo brings back what you had.", self.sheet.path().display()))
    }
}
