//! A track as a clip, so that the one evaluator plays it.
//!
//! A track's cubics are in the numbers of a matrix, and a clip's are in positions, rotations and
//! scales. So each cubic is fitted anew, and halved until that adds little to the baker's error.

use std::sync::Arc;

use glam::{DAffine3, DQuat, DVec3};

use super::cubic::{distance, grid};
use super::factors::{Deformation, Factors};
use super::{Cubic, Data, Track};
use crate::animation::{Bone, Channel, Clip, Interpolation, Skeleton};
use crate::error::Error;
use crate::math::Pose;
use crate::motion::cubic::{NODES, PEAKS, weights};

/// What the values at a cubic's nodes are weighed by, for its slope at its start and at its end.
const SLOPES: [[f64; 4]; 2] =
    [[-19.0 / 3.0, 8.0, -8.0 / 3.0, 1.0], [-1.0, 8.0 / 3.0, -8.0, 19.0 / 3.0]];
/// Factors that no cubic follows over this share of a segment have jumped.
const JUMP_SHARE: f64 = 1e-9;

impl Track {
    /// The bone of [`Self::skeleton`] that carries the shape.
    pub(crate) const BONE: usize = 2;

    /// The skeleton of every track's clip. Only a track with shear keys more than the first bone.
    pub(crate) fn skeleton() -> Skeleton {
        let bones = [("track", None), ("stretch", Some(0)), ("shape", Some(1))];
        Skeleton::new(bones.map(|(name, parent)| Bone::new(name, parent, Pose::IDENTITY)))
            .expect("the bones make a chain")
    }

    /// Its motion as a clip. One that [`Self::check_clip`] refuses stays at rest.
    pub(crate) fn clip(&self) -> &Clip {
        &self.converted().0
    }

    /// Refuses a track that a clip cannot follow with keys in proportion to its segments.
    pub(crate) fn check_clip(&self) -> Result<(), Error> {
        self.converted().1
    }

    fn converted(&self) -> &(Clip, Result<(), Error>) {
        self.0.clip.get_or_init(|| {
            let (channels, outcome) = match channels(&self.0) {
                Ok(channels) => (channels, Ok(())),
                Err(error) => (Vec::new(), Err(error)),
            };
            let clip = Clip::new(&Self::skeleton(), self.duration(), channels);
            (clip.expect("a track is short enough, and keys its own bones"), outcome)
        })
    }
}

fn channels(track: &Data) -> Result<Vec<Channel>, Error> {
    let grid = grid(track.reach, track.tolerance);
    // Only the nodes are samples of the motion. Between them, a cubic shears and shrinks a little.
    let nodes = track.cubics.iter().flat_map(|cubic| &cubic.0);
    let matrices = nodes.map(|node| DAffine3::from_cols_array(node).matrix3);
    let mut refit = Refit {
        track,
        deformation: Deformation::of(matrices, grid[0]),
        sign: 0.0,
        is_joined: false,
        times: Vec::new(),
        keys: Vec::new(),
    };
    for (index, cubic) in track.cubics.iter().enumerate() {
        let (mut cubic, next) = (cubic.clone(), track.cubics.get(index + 1));
        // Rounding can part two segments by a step of the grid. That is no jump.
        let joint = next
            .map(|next| next.0[0])
            .filter(|next| (0..12).all(|i| (next[i] - cubic.0[3][i]).abs() <= grid[i]));
        cubic.0[3] = joint.unwrap_or(cubic.0[3]);
        let start = track.starts[index];
        let end = track.starts.get(index + 1).copied().unwrap_or(start);
        refit.bisect(&cubic, [0.0, 1.0], [start, end])?;
        refit.is_joined &= joint.is_some();
    }
    refit.channels()
}

struct Refit<'a> {
    track: &'a Data,
    deformation: Deformation,
    /// That of the last key's scales, and whether the motion goes on from that key.
    sign: f64,
    is_joined: bool,
    times: Vec<f64>,
    /// Each has the tangent in, the value and the tangent out.
    keys: Vec<[Factors; 3]>,
}

impl Refit<'_> {
    /// Adds keys for the part of a cubic between two shares of it, which plays between two times.
    fn bisect(&mut self, cubic: &Cubic, shares: [f64; 2], times: [f64; 2]) -> Result<(), Error> {
        let ([first, last], [start, end]) = (shares, times);
        if self.keys.len() > 1024 + 32 * self.track.cubics.len() {
            return Err(Error::TooRoughToBake { time: start });
        }
        let (reach, share) = (self.track.reach, self.track.tolerance.bake());
        let at = |u: f64| cubic.at(first + u * (last - first));
        let sign = if at(0.5).matrix3.determinant() < 0.0 { -1.0 } else { 1.0 };
        let factors =
            |u, near: &Factors| self.deformation.factors(at(u), sign, near, 0.5 * share / reach);
        let is_joined = self.is_joined && sign == self.sign;
        let before = self.keys.last().map_or(Factors::IDENTITY, |key| key[1]);
        let mut nodes = [if is_joined { before } else { factors(0.0, &before) }; 4];
        for i in 1..4 {
            nodes[i] = factors(NODES[i], &nodes[i - 1]);
        }
        // Half of what the baker holds back.
        let fits = PEAKS.into_iter().all(|u| {
            let fitted = Factors::weighed(&nodes, weights(u), 1.0).transform();
            distance(fitted, factors(u, &nodes[1]).transform(), reach) <= share / 8.0
        });
        if !fits && last - first > JUMP_SHARE {
            let (half, middle) = (0.5 * (first + last), 0.5 * (start + end));
            self.bisect(cubic, [first, half], [start, middle])?;
            return self.bisect(cubic, [half, last], [middle, end]);
        }
        let nodes = if fits { nodes } else { [nodes[0]; 4] };
        // The floor keeps the tangents of the briefest segment finite.
        let seconds = (end - start).max(1e-30);
        let [leaving, arriving] =
            SLOPES.map(|slope| Factors::weighed(&nodes, slope.map(|x| x / seconds), 0.0));
        match self.keys.last_mut().filter(|_| is_joined) {
            Some(key) => key[2] = leaving,
            None => self.push(start, [leaving, nodes[0], leaving]),
        }
        if end > start {
            self.push(end, [arriving, nodes[3], arriving]);
        }
        (self.sign, self.is_joined) = (sign, fits);
        Ok(())
    }

    fn push(&mut self, time: f64, key: [Factors; 3]) {
        self.times.push(time);
        self.keys.push(key);
    }

    fn channels(&self) -> Result<Vec<Channel>, Error> {
        let times: Arc<[f64]> = self.times.as_slice().into();
        let is_sheared = self.deformation == Deformation::Sheared;
        let vectors = |pick: fn(&Factors) -> DVec3| self.curve(&times, |own| pick(own).to_array());
        let turn = |bone, pick: fn(&Factors) -> DQuat| {
            let (kind, times, values) = self.curve(&times, |own| pick(own).to_array());
            Channel::rotation(bone, kind, times, values)
        };
        let (kind, own_times, values) = vectors(|own| own.position);
        let mut channels = vec![Channel::translation(0, kind, own_times, values)?];
        let (kind, own_times, values) = vectors(|own| own.scale);
        channels.push(Channel::scale_through_zero(is_sheared.into(), kind, own_times, values)?);
        channels.push(turn(0, |own| own.rotation)?);
        if is_sheared {
            channels.extend([turn(1, |own| own.axes)?, turn(2, |own| own.axes.conjugate())?]);
        }
        Ok(channels)
    }

    /// One factor's keys, or a single key if it never changes.
    fn curve<const N: usize>(
        &self,
        times: &Arc<[f64]>,
        pick: impl Fn(&Factors) -> [f64; N],
    ) -> (Interpolation, Arc<[f64]>, Vec<[f64; N]>) {
        let values: Vec<_> = self.keys.as_flattened().iter().map(pick).collect();
        match values.chunks(3).all(|key| key == [[0.0; N], values[1], [0.0; N]]) {
            true => (Interpolation::Linear, [0.0].into(), vec![values[1]]),
            false => (Interpolation::Cubic, times.clone(), values),
        }
    }
}
