//! A run's calls and events as text, for whoever debugs one fight.

use std::fmt::Debug;
use std::sync::{Arc, LazyLock, Mutex};

use bladetrace::{Collider, Layer, Pose, Swing};

use crate::kit::KIT;

/// Clones share their lines, so those can be read while a run hangs.
#[derive(Clone)]
pub struct Trace(Option<Arc<Mutex<Vec<String>>>>);

impl Trace {
    pub fn new(is_on: bool) -> Self {
        Self(is_on.then(Arc::default))
    }

    pub fn say(&self, line: impl FnOnce() -> String) {
        self.with(|lines| lines.push(line()));
    }

    pub fn call(&self, name: &str, arguments: &[&dyn Debug]) {
        self.say(|| {
            let arguments: Vec<_> = arguments.iter().map(|value| short(value)).collect();
            format!("    {name}({})", arguments.join(", "))
        });
    }

    /// Adds to the last line. A call is written before it is made, in case it never returns.
    pub fn answer(&self, answer: &dyn Debug) {
        self.with(|lines| lines.last_mut().map(|line| *line += &format!(" -> {}", short(answer))));
    }

    pub fn len(&self) -> usize {
        self.with(|lines| lines.len()).unwrap_or(0)
    }

    pub fn lines(&self, from: usize, to: usize) -> String {
        let text = |lines: &mut Vec<String>| lines[from..to.min(lines.len())].join("\n") + "\n";
        self.with(text).unwrap_or_default()
    }

    fn with<T>(&self, visit: impl FnOnce(&mut Vec<String>) -> T) -> Option<T> {
        self.0.as_ref().map(|lines| visit(&mut lines.lock().unwrap()))
    }
}

/// As `Debug`, with assets by name and without fields that have their defaults.
fn short(value: &dyn Debug) -> String {
    static CUTS: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
        let cut = |value: &dyn Debug, name: &str| (format!("{value:?}"), name.to_owned());
        let mut cuts = vec![cut(&KIT.rock, "rock"), cut(&KIT.wall, "wall")];
        let tracks = KIT.tracks.iter().chain([&KIT.coarse_track]);
        cuts.extend(tracks.zip(["chop", "stab", "coarse"]).map(|(track, name)| cut(track, name)));
        for (rig, kind) in KIT.rigs.iter().zip(["plain", "grown"]) {
            cuts.extend(rig.clips().map(|(name, clip)| cut(clip, &format!("{kind} {name}"))));
            cuts.push(cut(&rig.skeleton, kind));
        }
        let collider = Collider::weapon(KIT.wall.clone());
        let (swing, layer) = (Swing::lasting(0.0), Layer::empty());
        let defaults = format!("{swing:?}, {layer:?}, {collider:?}, {:?}", Pose::IDENTITY);
        for field in defaults.split([',', '{', '}']).map(str::trim) {
            let is_plain =
                field.contains(": ") && !field.contains('(') && !field.ends_with("Weapon");
            if is_plain && field.find(':') > Some(1) {
                cuts.push((format!(" {field},"), String::new()));
                cuts.push((format!(" {field} }}"), " }".into()));
            }
        }
        cuts
    });
    CUTS.iter().fold(format!("{value:?}"), |text, (long, name)| text.replace(long, name))
}
