//! A `Skeleton3D` and its `Animation`s as the core's skeleton and clips.
//!
//! The keys are Godot's own, since its importer moves them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use bladetrace::{Bone, Channel, Clip, Interpolation, Pose, Property, Skeleton};
use godot::prelude::*;

use crate::engine::{Fault, pose, quat, vec3};

thread_local!(static SHARED: RefCell<Vec<Weak<Library>>> = const { RefCell::new(Vec::new()) });

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Looping {
    None,
    Linear,
    PingPong,
}

impl Looping {
    pub fn of(object: &Variant) -> Self {
        match get!(object, "loop_mode").to() {
            1 => Self::Linear,
            2 => Self::PingPong,
            _ => Self::None,
        }
    }

    /// A time that has run on, as one within a length; and -1 if it is on its way back.
    pub fn wrap(self, time: f64, length: f64) -> (f64, f64) {
        match self {
            Self::Linear if length > 0.0 => (time.rem_euclid(length), 1.0),
            Self::PingPong if length > 0.0 => {
                let past = time.rem_euclid(2.0 * length) - length;
                (length - past.abs(), -past.signum())
            }
            _ => (time.clamp(0.0, length), 1.0),
        }
    }
}

/// An `Animation` for one skeleton.
pub struct Motion {
    pub animation: Variant,
    pub clip: Clip,
    pub looping: Looping,
    /// By bone: whether it has any track, and the number of its rotation track.
    pub is_keyed: Vec<bool>,
    pub turns: Vec<Option<i32>>,
}

/// What characters of one kind share.
struct Library {
    skeleton: Skeleton,
    /// The skeleton's motion scale, its path from the mixer's root, and the root motion track.
    kind: (f64, NodePath, NodePath),
    motions: RefCell<HashMap<(InstanceId, Looping, u64), Rc<Motion>>>,
}

/// A skeleton with the mixer that animates it.
pub struct Rig {
    node: Gd<Node3D>,
    pub mixer: Gd<Node>,
    library: Rc<Library>,
}

pub fn bones(skeleton: &Gd<Node3D>) -> Vec<Bone> {
    let bone = |index: i32| {
        let parent = usize::try_from(call!(skeleton, "get_bone_parent", index).to::<i32>()).ok();
        let rest = pose(call!(skeleton, "get_bone_rest", index).to());
        Bone::new(call!(skeleton, "get_bone_name", index).to_string(), parent, rest)
    };
    (0..call!(skeleton, "get_bone_count").to()).map(bone).collect()
}

/// The node that a mixer's tracks start from.
pub fn root_of(mixer: &Gd<Node>) -> Option<Gd<Node>> {
    mixer.get_node_or_null(&get!(mixer, "root_node").to::<NodePath>())
}

/// Makes the next rig read its animations anew.
pub fn forget() {
    SHARED.take();
}

impl Rig {
    pub fn new(node: &Gd<Node3D>, mixer: &Gd<Node>) -> Result<Self, Fault> {
        let skeleton = Skeleton::new(bones(node))?;
        let path = root_of(mixer).map(|root| root.get_path_to(node)).unwrap_or_default();
        let kind = (get!(node, "motion_scale").to(), path, get!(mixer, "root_motion_track").to());
        let library = SHARED.with_borrow_mut(|shared| {
            shared.retain(|library| library.strong_count() > 0);
            let mut known = shared.iter().filter_map(Weak::upgrade);
            let same =
                known.find(|own| own.kind == kind && own.skeleton.bones() == skeleton.bones());
            same.unwrap_or_else(|| {
                let library = Rc::new(Library { skeleton, kind, motions: RefCell::default() });
                shared.push(Rc::downgrade(&library));
                library
            })
        });
        Ok(Self { node: node.clone(), mixer: mixer.clone(), library })
    }

    pub fn node(&self) -> &Gd<Node3D> {
        &self.node
    }

    pub fn skeleton(&self) -> &Skeleton {
        &self.library.skeleton
    }

    /// The bone that a track's path leads to.
    pub fn bone(&self, path: &NodePath) -> Option<usize> {
        let target = root_of(&self.mixer)?.get_node_or_null(path)?;
        let is_bone =
            target.instance_id() == self.node.instance_id() && path.get_subname_count() == 1;
        is_bone.then(|| self.skeleton().find(&path.get_subname(0).to_string()).ok())?
    }

    pub fn names(&self) -> Vec<StringName> {
        let names = call!(self.mixer, "get_animation_list").to::<PackedStringArray>();
        names.as_slice().iter().map(StringName::from).collect()
    }

    pub fn animation(&self, name: &StringName) -> Result<Variant, Fault> {
        match call!(self.mixer, "has_animation", name).to() {
            true => Ok(call!(self.mixer, "get_animation", name)),
            false => Err(format!("{} has no animation \"{name}\"", self.mixer.get_name()).into()),
        }
    }

    /// An animation is read when it is first played.
    pub fn motion(&self, name: &StringName) -> Result<Rc<Motion>, Fault> {
        let animation = self.animation(name)?;
        let (looping, length) = (Looping::of(&animation), get!(animation, "length").to::<f64>());
        let key = (animation.to::<Gd<Resource>>().instance_id(), looping, length.to_bits());
        if let Some(known) = self.library.motions.borrow().get(&key) {
            return Ok(known.clone());
        }
        let count = self.skeleton().bones().len();
        let (mut is_keyed, mut turns) = (vec![false; count], vec![None; count]);
        for (track, bone, property) in self.tracks(&animation) {
            is_keyed[bone] = true;
            turns[bone] = turns[bone].or((property == Property::Rotation).then_some(track));
        }
        let clip = Clip::new(self.skeleton(), length, self.channels(&animation)?)?;
        let motion = Rc::new(Motion { animation, clip, looping, is_keyed, turns });
        self.library.motions.borrow_mut().insert(key, motion.clone());
        Ok(motion)
    }

    pub fn channels(&self, animation: &Variant) -> Result<Vec<Channel>, Fault> {
        self.tracks(animation).map(|track| self.channel(animation, track)).collect()
    }

    /// Those that move a bone. The root motion track does not.
    fn tracks(&self, animation: &Variant) -> impl Iterator<Item = (i32, usize, Property)> {
        (0..call!(animation, "get_track_count").to()).filter_map(move |track: i32| {
            let property = match call!(animation, "track_get_type", track).to() {
                1 => Property::Translation,
                2 => Property::Rotation,
                3 => Property::Scale,
                _ => return None,
            };
            let path = call!(animation, "track_get_path", track).to::<NodePath>();
            let counts = call!(animation, "track_is_enabled", track).to()
                && call!(animation, "track_get_key_count", track).to::<i32>() > 0
                && path != self.library.kind.2;
            Some((track, self.bone(&path).filter(|_| counts)?, property))
        })
    }

    fn channel(
        &self,
        animation: &Variant,
        (track, bone, property): (i32, usize, Property),
    ) -> Result<Channel, Fault> {
        let length = get!(animation, "length").to::<f64>();
        let keys = 0..call!(animation, "track_get_key_count", track).to::<i32>();
        let inner = keys.clone().map(|key| call!(animation, "track_get_key_time", track, key).to());
        let inner = inner.filter(|&time: &f64| 0.0 < time && time < length);
        let times = Vec::from_iter([0.0].into_iter().chain(inner).chain([length]));
        let sample = |time: f64| {
            let mut own = Pose::IDENTITY;
            match property {
                Property::Translation => {
                    let position = call!(animation, "position_track_interpolate", track, time);
                    own.position = vec3(position.to()) * self.library.kind.0;
                }
                Property::Rotation => {
                    let rotation = call!(animation, "rotation_track_interpolate", track, time);
                    own.rotation = quat(rotation.to());
                }
                _ => {
                    own.scale = vec3(call!(animation, "scale_track_interpolate", track, time).to())
                }
            }
            own
        };
        let is_eased =
            |key: i32| call!(animation, "track_get_key_transition", track, key).to::<f64>() != 1.0;
        let kind = match call!(animation, "track_get_interpolation_type", track).to() {
            0 => Interpolation::Step,
            1 if !keys.clone().any(is_eased) => Interpolation::Linear,
            _ => return Ok(Channel::sampled(bone, property, times, sample)?),
        };
        let poses = times.iter().map(|&time| sample(time));
        Ok(match property {
            Property::Translation => {
                Channel::translation(bone, kind, &times[..], poses.map(|own| own.position))
            }
            Property::Rotation => {
                Channel::rotation(bone, kind, &times[..], poses.map(|own| own.rotation))
            }
            _ => Channel::scale(bone, kind, &times[..], poses.map(|own| own.scale)),
        }?)
    }
}
