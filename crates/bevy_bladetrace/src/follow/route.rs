//! The track on which a collider follows a clip.

use bladetrace::{Error, Pose, Track};

use super::chain::Chain;
use super::frame::Frame;
use super::library::Clip;
use super::mount::Mount;
use super::rig::Rig;
use crate::FaultCause;

/// A collider's way through one clip.
#[derive(Clone)]
pub(super) struct Route {
    pub clip: Clip,
    pub track: Track,
    /// Which of the rig's bases carries the track.
    pub base: usize,
    /// Otherwise the track stands still, and only times the windows.
    pub is_driven: bool,
    /// The scale of the base that it was baked for.
    pub scale: f64,
}

/// A pose's scale as a power of two, so that characters of about one size share their tracks.
pub(super) fn size_class(pose: &Pose) -> f64 {
    let stretch = pose.scale.to_array().into_iter().fold(1e-3, |most, s| s.abs().max(most));
    // A track serves up to twice its scale.
    let exponent_only = (stretch * 1.25).to_bits() & f64::INFINITY.to_bits();
    f64::from_bits(exponent_only)
}

impl Route {
    /// Whether its track was baked for the rig's present size.
    pub(super) fn fits(&self, rig: &Rig) -> bool {
        self.scale == size_class(&rig.bases[self.base].poses[1])
    }

    /// Finds or bakes the track for a shape of this reach.
    pub(super) fn new(
        mount: &Mount,
        clip: Clip,
        rig: &Rig,
        reach: f64,
        frame: &mut Frame,
    ) -> Result<Self, Error> {
        let Clip::Bevy(id) = clip else {
            let track = mount.baked(clip, frame).ok_or(Error::NotPlaying)?.track.clone();
            let scale = size_class(&rig.bases[0].poses[1]);
            return Ok(Self { clip, track, base: 0, is_driven: true, scale });
        };
        let source = frame.library.clip(id).ok_or(Error::NotPlaying)?;
        let chain = Chain::new(&mount.links, source);
        let base = usize::from(chain.moves_top);
        let scale = size_class(&rig.bases[base].poses[1]);
        let tolerance = frame.world.tolerance() / scale;
        let (track, is_driven) = match frame.tracks.get(id, &chain, reach, tolerance) {
            Ok(track) => (track, chain.is_driven()),
            Err(error) => {
                frame.faults.push((mount.links[0].entity, FaultCause::NotBaked(error)));
                let baker = Track::baker(reach).tolerance(tolerance);
                (baker.bake(source.duration().into(), |_| Pose::IDENTITY)?, false)
            }
        };
        Ok(Self { clip, track, base, is_driven, scale })
    }
}
