//! What riggers' and animators' names say.

use std::collections::BTreeSet;
use std::ops::Range;

use heck::ToSnakeCase;

pub const ATTACK: &str = "attack atk melee strike smash lunge combo slam bash pounce sting whip";
pub const NOT_ATTACK: &str =
    "idle pose block blocking ranged enter exit react reaction death attacked stance";
/// A clip that leads into an attack or out of it.
pub const PHASE: &str = "start begin end stop intro outro prep prepare ready windup anticipation \
    recover recovery rec";
/// What makes a clip that is named like an attack a doubtful one.
pub const NOT_MELEE: &str = "hit hurt damage receive dodge parry defend guard aim shoot cast spell \
    magic throw bow gun range projectile breath dance";
/// What makes a clip no attack, unless it is also named like one.
pub const CALM: &str = "walk run jog sprint strafe swim fly crawl climb jump fall land roll turn \
    move crouch sit stand sleep rest die dead wave talk taunt victory draw sheathe equip";
/// What may be said of an attack, and of other things.
pub const FIGHT: &str = "fight combat battle elbow knee tail horn";
/// What says that a clip has several blows.
pub const SERIES: &str = "combo double triple flurry multi";
/// What a weapon does, or a claw.
pub const ARMED: &str = "slash swing stab chop slice thrust cleave";
pub const PUNCH: &str = "punch jab hook uppercut haymaker claw swipe slap scratch";
pub const KICK: &str = "kick roundhouse dropkick stomp";
pub const BITE: &str = "bite chomp headbutt headbut peck gore";
/// What strikes, but is never guessed to.
pub const UNGUESSED: &str = "shield elbow knee shoulder wing tongue";
/// A blow from below, and what makes a kick one from above after all.
pub const RISING: &str = "uppercut rising upward kick roundhouse";
pub const FALLING: &str = "axe stomp down";
pub const BOTH_HANDS: &str = "dual dualwield both";
pub const TWO_HANDED: &str = "2h twohand twohanded";
pub const ONE_WEAPON: &str = "1h onehand onehanded 2h twohand twohanded";
/// The bones, and the clips, of something that needs no weapon.
pub const CLAW: &str = "claw talon paw pincer";
pub const BESTIAL: &str = "claw bite roar howl growl";
/// What exporters call a clip when nobody has named it.
const FILLER: &str = "mixamo com take unreal anim animation action armature scene layer base \
    default clip track nla motion untitled stack root";

pub const WEAPON: &str = "weapon sword greatsword longsword blade axe battleaxe dagger knife mace \
    hammer warhammer club spear lance halberd staff katana sabre saber rapier scythe bat";
pub const SHIELD: &str = "shield buckler";
/// What is carried, but neither strikes nor blocks.
pub const PROP: &str = "sheath scabbard quiver bow crossbow gun pistol rifle mug book spellbook \
    torch lantern banner flag pennant";
pub const CLOTH: &str = "cape cloak";
/// A mesh on a hand that is the hand.
pub const GLOVE: &str = "glove gloves gauntlet gauntlets hand hands";
/// A bone that is there to hold things, so its axes are the weapon's.
pub const SOCKET: &str = "handslot slot socket weapon prop grip attach";
/// Bones that steer a rig and are no part of the body.
pub const CONTROL: &str = "ik pole target control ctrl";
/// A bone that only marks where its parent ends.
pub const TIP: &str = "end leaf nub";
pub const ROOT: &str = "root armature reference origin master trajectory";
pub const FINGER: &str = "finger fingers thumb index middle ring pinky little toe toes";
pub const TRUNK: &str = "hips hip pelvis spine chest torso abdomen ab back body head stomach belly";
pub const LIMB: &str = "leg arm foot wing tail";
pub const HAIR: &str = "hair ponytail pigtail twintail";
pub const MOUTH: &str = "mouth jaw";
pub const SPINE: &str = "spine abdomen torso chest back lowerback";
/// What may stand for a hand, best first.
pub const HANDS: [&str; 4] = ["hand", "palm wrist fist", "forearm lowerarm", "arm"];
/// What may stand for a foot, best first.
pub const FEET: [&str; 4] = ["foot feet hoof paw", "ankle", "shin calf lowerleg", "leg"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

/// The words of a name in lower case: `mixamorig:RightHand2` has mixamorig, right and hand.
pub struct Words(Vec<String>);

impl Words {
    pub fn of(name: &str) -> Self {
        // Exporters put the armature's name in front of a clip's, and some the layer's behind it.
        let mut parts = name.rsplit('|').map(Self::of_part);
        let last = parts.next().unwrap_or(Self(Vec::new()));
        let before = parts.next().filter(|_| last.has("layer") && last.is_filler());
        before.unwrap_or(last)
    }

    fn of_part(name: &str) -> Self {
        let name = name.to_snake_case();
        let words = name.split('_').map(|word| word.trim_end_matches(|c: char| c.is_ascii_digit()));
        Self(words.filter(|word| !word.is_empty()).map(str::to_owned).collect())
    }

    /// Whether it has one of the words in a list that spaces separate, perhaps written as two.
    pub fn has(&self, list: &str) -> bool {
        list.split(' ').any(|wanted| {
            let is_split = |pair: &[String]| wanted.strip_prefix(&*pair[0]) == Some(&*pair[1]);
            self.0.iter().any(|word| word == wanted) || self.0.windows(2).any(is_split)
        })
    }

    /// Likewise, but also as in `punches`, `slicing` and `stabbing`.
    pub fn says(&self, list: &str) -> bool {
        let is_form = |word: &str, stem: &str| {
            let doubled = || word.strip_prefix(stem)?.strip_prefix(stem.chars().next_back()?);
            matches!(word.strip_prefix(stem), Some("s" | "es" | "ing"))
                || word.strip_prefix(stem.trim_end_matches('e')) == Some("ing")
                || doubled() == Some("ing")
        };
        self.has(list) || self.0.iter().any(|word| list.split(' ').any(|stem| is_form(word, stem)))
    }

    /// Whether this is a part of a word, as of `swordattack01a`.
    pub fn mentions(&self, part: &str) -> bool {
        self.0.iter().any(|word| word.contains(part))
    }

    /// Whether it is a name such as `mixamo.com` or `Take 001`.
    pub fn is_filler(&self) -> bool {
        self.0.iter().all(|word| FILLER.split(' ').any(|filler| word == filler))
    }

    /// Whether it tells a reader of English nothing.
    pub fn is_mute(&self) -> bool {
        self.is_filler() || self.0.iter().all(|word| !word.is_ascii())
    }

    pub fn count_shared(&self, other: &Self) -> usize {
        self.0.iter().filter(|word| other.0.contains(word)).count()
    }

    pub fn side(&self) -> Option<Side> {
        [("r right", Side::Right), ("l left offhand", Side::Left)]
            .into_iter()
            .find_map(|(list, side)| self.has(list).then_some(side))
    }
}

/// A name without the namespace or the armature in front of it.
pub fn unprefixed(name: &str) -> &str {
    name.rsplit([':', '|']).next().unwrap_or(name)
}

/// The names in quotes; of many, the first and how many more there are.
pub fn list(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    crate::names::list(Vec::from_iter(names).into_iter())
}

/// A number to six digits, with an exponent if it is huge or tiny.
pub fn number(value: f64) -> String {
    let rounded: f64 = format!("{value:.5e}").parse().unwrap_or(value);
    format!("{:?}", rounded + 0.0).trim_end_matches(".0").to_owned()
}

pub fn times(times: &Range<f64>) -> String {
    format!("{}..{}", number(times.start), number(times.end))
}

/// Puts a number after each name that an earlier one has taken.
pub fn make_distinct<'a>(names: impl IntoIterator<Item = &'a mut String>) {
    let mut taken = BTreeSet::new();
    for name in names {
        let (stem, mut number) = (name.clone(), 1);
        while !taken.insert(name.clone()) {
            number += 1;
            *name = format!("{stem} {number}");
        }
    }
}
