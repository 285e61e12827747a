//! A file may hold a clip as one track for each collider. This gives those tracks bones.

use std::collections::{BTreeMap, BTreeSet};

use super::collider::BakedCollider;
use crate::animation::{Bone, Channel, Clip, Skeleton};
use crate::error::{Error, count};
use crate::math::{Pose, Vec3};
use crate::track::Track;

/// A clip as a file holds it.
pub(super) enum FiledClip {
    Clip(Clip),
    /// Each collider's track and hit windows.
    Tracks(Vec<(Track, Vec<[f64; 2]>)>),
}

/// Moves the colliders onto new bones, and gives the skeleton that has those and a clip for each motion.
///
/// Many clips can share one long track, so it refuses to make more than `most_keys` in all.
pub(super) fn convert(
    skeleton: Option<&Skeleton>,
    colliders: &mut [BakedCollider],
    motions: &[FiledClip],
    most_keys: usize,
) -> Result<(Skeleton, Vec<Clip>), Error> {
    let mut bones = skeleton.map_or(Vec::new(), |skeleton| skeleton.bones().to_vec());
    let mut names: BTreeSet<_> = bones.iter().map(|bone| bone.name().to_owned()).collect();
    let rest_pose = skeleton.map(Skeleton::rest_pose).unwrap_or_default();
    let (mut channels, mut keys) = (vec![Vec::new(); motions.len()], 0);
    // Colliders of one bone that have the same tracks stay on one bone.
    let mut carriers = BTreeMap::<_, String>::new();
    for (index, collider) in colliders.iter_mut().enumerate() {
        let tracks = motions.iter().enumerate().filter_map(|(place, motion)| match motion {
            FiledClip::Tracks(tracks) => Some((place, &tracks[index].0)),
            FiledClip::Clip(_) => None,
        });
        let identities: Vec<_> = tracks.clone().map(|(_, track)| track.identity()).collect();
        let carrier = carriers.entry((collider.bone.clone(), identities)).or_default();
        if !carrier.is_empty() {
            collider.bone.clone_from(carrier);
            continue;
        }
        // Under a bone of the file's skeleton, the new ones are at rest in its clips, and it in theirs.
        let mut parent = skeleton.map(|skeleton| skeleton.find(&collider.bone)).transpose()?;
        let (mut rest, mut depth) = (parent.map(|_| Pose::IDENTITY), 1);
        for (place, track) in tracks {
            let track = parent.map_or(Ok(track.clone()), |up| track.within(&rest_pose[up]))?;
            keys += track.size();
            count("the number of keys in a file's tracks", keys, 0, most_keys)?;
            track.check_clip()?;
            rest.get_or_insert_with(|| track.sample(0.0).to_pose());
            for Channel { bone, curves } in track.clip().channels() {
                depth = depth.max(bone + 1);
                channels[place].push(Channel { bone: bones.len() + bone, curves });
            }
        }
        let mut rest = rest.unwrap_or(Pose::IDENTITY);
        if depth > 1 {
            // A track with shear keys its scale on the second bone.
            rest.scale = Vec3::ONE;
        }
        for level in 1..=depth {
            carrier.clone_from(&collider.bone);
            while (level < depth && *carrier == collider.bone) || !names.insert(carrier.clone()) {
                *carrier += &format!(".{}", bones.len());
            }
            bones.push(Bone::new(&*carrier, parent, std::mem::replace(&mut rest, Pose::IDENTITY)));
            parent = Some(bones.len() - 1);
        }
        collider.bone.clone_from(carrier);
    }
    let grown = Skeleton::new(bones)?.scaled(skeleton.map_or(1.0, Skeleton::scale))?;
    let mut moved = BTreeMap::<_, Result<Clip, Error>>::new();
    let clips = motions.iter().zip(channels).map(|(motion, channels)| match motion {
        FiledClip::Clip(clip) if Some(clip.skeleton()) != skeleton => Err(Error::WrongSkeleton),
        FiledClip::Clip(clip) => {
            moved.entry(clip.identity()).or_insert_with(|| clip.for_skeleton(&grown)).clone()
        }
        FiledClip::Tracks(tracks) => {
            let duration = tracks.iter().map(|(track, _)| track.duration()).fold(0.0, f64::max);
            let mut clip = Clip::new(&grown, duration, channels)?;
            for (collider, (_, windows)) in colliders.iter().zip(tracks) {
                for &[start, end] in windows {
                    clip = clip.window(&collider.name, start..end)?;
                }
            }
            Ok(clip)
        }
    });
    let clips = clips.collect::<Result<_, _>>()?;
    Ok((grown, clips))
}
