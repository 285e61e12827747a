//! A track as compact bytes, without loss. `docs/internals/formats.md` has the layout.

use super::bake::checked_reach;
use super::cubic::grid;
use super::{Cubic, Track};
use crate::error::Error;
use crate::math::Affine;
use crate::tolerance::Tolerance;

const VERSION: u8 = 1;

/// The version, the reach, the tolerance and the number of cubics.
type Head = (u8, f64, f64, u32);
/// A cubic's start, and how far each number is from its forecast, in steps of the grid.
type StoredCubic = (f64, [[i64; 12]; 4]);

/// Guesses a node's number from those before it. The nodes go in the order 0, 3, 1, 2.
fn forecast(node: usize, previous_end: i64, known: [i64; 4]) -> i64 {
    let quarter = known[3].wrapping_sub(known[0]) / 4;
    match node {
        0 => previous_end,
        3 => known[0],
        1 => known[0].wrapping_add(quarter),
        // The inner nodes bulge alike.
        _ => known[1].wrapping_add(2 * quarter),
    }
}

const ORDER: [usize; 4] = [0, 3, 1, 2];

impl Track {
    /// The track as bytes that [`Track::from_bytes`] reads back exactly. They have no checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        let data = &*self.0;
        let grid = grid(data.reach, data.tolerance);
        let head: Head = (VERSION, data.reach, data.tolerance.get(), data.starts.len() as u32);
        let mut bytes = append(Vec::new(), &head);
        let mut previous_end = [0; 12];
        for (&start, cubic) in data.starts.iter().zip(&data.cubics) {
            let mut row: StoredCubic = (start, [[0; 12]; 4]);
            for i in 0..12 {
                let steps = cubic.0.each_ref().map(|matrix| (matrix[i] / grid[i]) as i64);
                for node in ORDER {
                    row.1[node][i] =
                        steps[node].wrapping_sub(forecast(node, previous_end[i], steps));
                }
                previous_end[i] = steps[3];
            }
            bytes = append(bytes, &row);
        }
        bytes
    }

    /// Reads what [`Track::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let corrupt = |cause| Error::Corrupt { what: "track", cause };
        let cut_short = |_| corrupt("its bytes end early or are garbled");
        let (head, mut rest) = postcard::take_from_bytes::<Head>(bytes).map_err(cut_short)?;
        let (version, reach, tolerance, count) = head;
        if version != VERSION {
            return Err(Error::UnknownVersion { what: "track", version: version.into() });
        }
        let tolerance = Tolerance::new(tolerance)?;
        let reach = checked_reach(reach, tolerance)?;
        let grid = grid(reach, tolerance);
        let (mut starts, mut cubics, mut previous_end) = (Vec::new(), Vec::new(), [0; 12]);
        for _ in 0..count {
            let (start, misses): StoredCubic;
            ((start, misses), rest) = postcard::take_from_bytes(rest).map_err(cut_short)?;
            let in_order = starts.last().map_or(start == 0.0, |&last| start > last);
            if !in_order || start > Self::MAX_DURATION {
                return Err(corrupt("its times are out of order or out of range"));
            }
            let mut cubic = Cubic([[0.0; 12]; 4]);
            for i in 0..12 {
                let mut steps = [0; 4];
                for node in ORDER {
                    steps[node] =
                        misses[node][i].wrapping_add(forecast(node, previous_end[i], steps));
                    cubic.0[node][i] = steps[node] as f64 * grid[i];
                }
                previous_end[i] = steps[3];
            }
            for matrix in &cubic.0 {
                Affine::of(glam::DAffine3::from_cols_array(matrix)).check()?;
            }
            starts.push(start);
            cubics.push(cubic);
        }
        if cubics.is_empty() || !rest.is_empty() {
            return Err(corrupt("its length does not match its count of cubics"));
        }
        Ok(Self::new(reach, tolerance, starts, cubics))
    }
}

fn append(bytes: Vec<u8>, value: &impl serde::Serialize) -> Vec<u8> {
    postcard::to_extend(value, bytes).expect("numbers and arrays always serialise into a Vec")
}
