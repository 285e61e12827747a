//! The texts that a character file has had, for undo and redo.

/// Older ones are forgotten.
const MOST_STEPS: usize = 500;

/// The way back to a text, or on to it.
pub struct Step {
    pub text: String,
    /// The clip that was shown when it was changed.
    pub clip: Option<usize>,
}

#[derive(Default)]
pub struct History {
    /// The next to take is last.
    pub undo: Vec<Step>,
    pub redo: Vec<Step>,
}

impl History {
    /// Notes the text from before a change.
    pub fn record(&mut self, before: Step) {
        self.undo.push(before);
        self.undo.drain(..self.undo.len().saturating_sub(MOST_STEPS));
        self.redo.clear();
    }

    /// The list to take a step from, and the one that gets the step back.
    pub fn lists(&mut self, is_undo: bool) -> [&mut Vec<Step>; 2] {
        if is_undo { [&mut self.undo, &mut self.redo] } else { [&mut self.redo, &mut self.undo] }
    }
}
