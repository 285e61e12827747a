//! A baked character, and the rules that its parts keep to.

use std::collections::{BTreeMap, BTreeSet};

use super::clip::BakedClip;
use super::collider::BakedCollider;
use super::rules::StoredRules;
use crate::animation::{Clip, Holder, Skeleton};
use crate::error::{Error, count, unknown, within};
use crate::tolerance::Tolerance;
use crate::track::Track;
use crate::world::{Body, Collider, Layer, Role, Swing, is_part_of};

/// What `bladetrace bake` writes: a skeleton, named colliders on it, and clips with their hit windows.
///
/// ```
/// use bladetrace::{Baked, World};
/// const RED: u64 = 1;
/// # use bladetrace::*;
/// # let skeleton = Skeleton::new([Bone::new("hand", None, Pose::IDENTITY)])?;
/// # let sword = BakedCollider::new("sword", "hand", Role::Weapon, Sphere::new([0.0; 3], 0.1)?);
/// # let mut baked = Baked::with_skeleton(0.001, &skeleton, [sword])?;
/// # baked.add_animation("Chop", &Clip::new(&skeleton, 1.0, [])?.window("sword", 0.2..0.4)?)?;
/// # let bytes = baked.to_bytes()?;
///
/// let knight = Baked::from_bytes(&bytes)?;
/// let mut world = World::builder().tolerance(knight.tolerance()).build()?;
/// let red = world.spawn(knight.body(RED)?.equip(["sword"]))?;
/// world.play_on(red, 0, knight.layer("Chop")?.fade_in(0.2))?;
/// # Ok::<(), bladetrace::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Baked {
    tolerance: Tolerance,
    skeleton: Skeleton,
    colliders: Vec<BakedCollider>,
    /// Each collider's place, by its name.
    names: BTreeMap<String, usize>,
    clips: Vec<BakedClip>,
    clip_by_name: BTreeMap<String, usize>,
    /// For a file with tracks: the skeleton and the clips that it holds besides them.
    pub(super) unconverted: Option<(Option<Skeleton>, Vec<Clip>)>,
}

impl PartialEq for Baked {
    fn eq(&self, other: &Self) -> bool {
        (self.tolerance, &self.skeleton, &self.colliders, &self.clips)
            == (other.tolerance, &other.skeleton, &other.colliders, &other.clips)
    }
}

impl Baked {
    /// The largest file, in bytes.
    pub const MAX_BYTES: usize = 1 << 28;
    /// The most colliders in a file.
    pub const MAX_COLLIDERS: usize = 1 << 12;
    /// The most clips in a file.
    pub const MAX_CLIPS: usize = 1 << 16;
    /// The longest name, in bytes.
    pub const MAX_NAME: usize = 1 << 12;

    /// These colliders on the bones that they name, with no clips yet, for a world of this tolerance.
    pub fn with_skeleton(
        tolerance: f64,
        skeleton: &Skeleton,
        colliders: impl IntoIterator<Item = BakedCollider>,
    ) -> Result<Self, Error> {
        let tolerance = Tolerance::new(tolerance)?;
        let colliders: Vec<_> = colliders.into_iter().collect();
        count("the number of colliders", colliders.len(), 1, Self::MAX_COLLIDERS)?;
        let mut names = BTreeMap::new();
        for (index, collider) in colliders.iter().enumerate() {
            check_name(&collider.name)?;
            check_name(&collider.bone)?;
            skeleton.find(&collider.bone)?;
            collider.collider().check()?;
            if names.insert(collider.name.clone(), index).is_some() {
                return Err(Error::DuplicateName { what: "collider", index });
            }
        }

        let (skeleton, (clips, clip_by_name, unconverted)) = (skeleton.clone(), Default::default());
        Ok(Self { tolerance, skeleton, colliders, names, clips, clip_by_name, unconverted })
    }

    /// Adds a clip of the skeleton, of up to an hour, whose windows name colliders of this character.
    /// Its rotations are rounded to f32.
    pub fn add_animation(&mut self, name: impl Into<String>, clip: &Clip) -> Result<(), Error> {
        self.add_rounded(name.into(), clip.rounded()?)
    }

    pub(super) fn add_rounded(&mut self, name: String, clip: Clip) -> Result<(), Error> {
        if &self.skeleton != clip.skeleton() {
            return Err(Error::WrongSkeleton);
        }
        within("a baked clip's duration", clip.duration(), 0.0, Track::MAX_DURATION)?;
        let mut holders = Vec::new();
        for name in BTreeSet::from_iter(clip.windows().map(|(name, _)| name)) {
            let is_general = name == Clip::ALL_HURTBOXES
                || name.strip_prefix('@').is_some_and(|bone| self.skeleton.find(bone).is_ok());
            match self.called(name).next().map(|place| &self.colliders[place]) {
                Some(own) if own.role != Role::Hurtbox => holders.push(Holder {
                    name: name.into(),
                    bone: own.bone.clone(),
                    is_weapon: own.role == Role::Weapon,
                }),
                None if !is_general => return Err(unknown("collider", name)),
                _ => {}
            }
        }
        let index = self.clips.len();
        count("the number of clips", index + 1, 0, Self::MAX_CLIPS)?;
        check_name(&name)?;
        if self.clip_by_name.contains_key(&name) {
            return Err(Error::DuplicateName { what: "clip", index });
        }

        self.clip_by_name.insert(name.clone(), index);
        self.clips.push(BakedClip {
            name,
            clip: clip.with_holders(holders),
            rules: Swing::lasting(0.0),
        });
        Ok(())
    }

    /// The places of the collider with a name, and of its parts.
    fn called(&self, name: &str) -> impl Iterator<Item = usize> {
        let parts =
            self.names.range(format!("{name}/")..).take_while(|(part, _)| is_part_of(part, name));
        self.names.get(name).into_iter().chain(parts.map(|(_, place)| place)).copied()
    }

    /// Files before version 3 say so only by a window.
    pub(super) fn make_parrying_blockers_dormant(&mut self) {
        let names = BTreeSet::from_iter(
            self.clips.iter().flat_map(|own| own.clip.windows().map(|(name, _)| name)),
        );
        for place in Vec::from_iter(names.into_iter().flat_map(|name| self.called(name))) {
            self.colliders[place].dormant = self.colliders[place].role == Role::Blocker;
        }
    }

    /// Gives a clip the rules that its [layer](Self::layer) comes with. Of these, a file keeps `rehit`,
    /// `per_entry`, `max_hits`, `settle`, `margin`, `min_speed`, `through_blockers` and `through_clashes`.
    pub fn set_rules(&mut self, clip: &str, rules: &Swing) -> Result<(), Error> {
        let &index = self.clip_by_name.get(clip).ok_or_else(|| unknown("clip", clip))?;
        let rules = Swing::from(StoredRules::from(rules));
        rules.checked_times(0.0)?;
        self.clips[index].rules = rules;
        Ok(())
    }

    /// A body with all the colliders, to [equip](Body::equip) and [spawn](crate::World::spawn).
    pub fn body(&self, owner: u64) -> Result<Body, Error> {
        let bare = Body::new(&self.skeleton, owner);
        Ok(self.carried().fold(bare, |body, (bone, collider)| body.with(bone, collider)))
    }

    /// Each collider as a body carries it, after its bone's name.
    pub fn carried(&self) -> impl Iterator<Item = (&str, Collider)> {
        self.colliders.iter().map(|baked| (baked.bone.as_str(), baked.collider()))
    }

    /// Its weapons and blockers, to [put in a hand](crate::World::equip). That is for a file of `bladetrace bake --item`.
    pub fn item(&self) -> impl Iterator<Item = Collider> {
        self.colliders.iter().filter(|own| own.role != Role::Hurtbox).map(BakedCollider::collider)
    }

    /// A layer that plays the clip with exactly this name, with its windows and its rules.
    pub fn layer(&self, name: &str) -> Result<Layer, Error> {
        let rules = self.clip(name).ok_or_else(|| unknown("clip", name))?.rules.clone();
        Ok(Layer::new(self.animation(name)?).rules(rules))
    }

    /// The clip of the skeleton with exactly this name.
    pub fn animation(&self, name: &str) -> Result<&Clip, Error> {
        Ok(&self.clip(name).ok_or_else(|| unknown("clip", name))?.clip)
    }

    /// The skeleton.
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    /// The tolerance that it was baked for.
    pub fn tolerance(&self) -> f64 {
        self.tolerance.get()
    }

    /// The colliders, in the order of adding.
    pub fn colliders(&self) -> &[BakedCollider] {
        &self.colliders
    }

    /// The place in [`colliders`](Self::colliders) of the one with exactly this name.
    pub fn collider_index(&self, name: &str) -> Option<usize> {
        self.names.get(name).copied()
    }

    /// The clips, in the order of adding.
    pub fn clips(&self) -> &[BakedClip] {
        &self.clips
    }

    /// The clip with exactly this name.
    pub fn clip(&self, name: &str) -> Option<&BakedClip> {
        self.clip_by_name.get(name).map(|&index| &self.clips[index])
    }
}

fn check_name(name: &str) -> Result<(), Error> {
    count("the length of a name", name.len(), 0, Baked::MAX_NAME)
}

impl crate::SharedAssets {
    /// Adds a baked character's skeleton, clips and shapes.
    ///
    /// Bones and clips that were made from a file's tracks are left out, so that the set stays the one
    /// with which worlds were saved.
    pub fn baked(self, baked: &Baked) -> Self {
        let assets = match &baked.unconverted {
            Some((skeleton, clips)) => {
                clips.iter().fold(skeleton.iter().fold(self, Self::skeleton), Self::clip)
            }
            None => {
                let clips = baked.clips.iter().map(BakedClip::animation);
                clips.fold(self.skeleton(&baked.skeleton), Self::clip)
            }
        };
        baked.colliders().iter().fold(assets, |assets, own| assets.shape(own.shape.clone()))
    }
}
