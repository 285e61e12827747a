//! The clips, as tables of key poses for each part of the body.

use crate::rig::Pose;

/// Keys a second.
pub const RATE: f32 = 30.0;

/// Frames, each with the numbers that [`Pose`] has for one part.
type Keys<const N: usize> = &'static [(i16, [i16; N])];

pub struct Clip {
    pub name: &'static str,
    pub frames: i16,
    /// Names, and times in seconds.
    pub markers: &'static [(&'static str, f64)],
    /// Whether its keys repeat. If not, the stance comes before and after them.
    looped: bool,
    root: Keys<2>,
    body: Keys<5>,
    sword: Keys<6>,
    shield: Keys<5>,
    feet: [Keys<4>; 2],
}

// The stance.
const BODY: [i16; 5] = [91, 0, 16, 10, 5];
const SWORD: [i16; 6] = [-8, -36, 22, -10, 48, 0];
const SHIELD: [i16; 5] = [9, -51, 3, 85, 4];
const FEET: [[i16; 4]; 2] = [[16, 0, -18, 0], [-15, 0, 17, 0]];

#[rustfmt::skip]
pub const CLIPS: [Clip; 7] = [
    Clip {
        name: "Idle", frames: 48, looped: true, markers: &[], root: &[],
        body: &[(0, BODY), (24, [89, 1, 16, 12, 7])],
        sword: &[(0, SWORD), (24, [-9, -35, 23, -8, 45, 0])],
        shield: &[(0, SHIELD), (24, [10, -50, 4, 83, 5])],
        feet: [&[], &[]],
    },
    Clip {
        name: "Run", frames: 20, looped: true, root: &[],
        markers: &[("notify:footstep", 0.033), ("notify:footstep", 0.367)],
        body: &[(0, [91, 0, -8, 12, 13]), (3, [87, 0, -2, 5, 15]), (8, [94, 0, 8, -11, 12]),
                (10, [91, 0, 8, -12, 13]), (13, [87, 0, 2, -5, 15]), (18, [94, 0, -8, 11, 12])],
        sword: &[(0, [-5, -27, 26, -8, 62, 0]), (10, [-11, -39, -8, -14, 25, 0])],
        shield: &[(0, [12, -37, -4, 92, 0]), (10, [7, -30, 24, 72, 0])],
        // A foot on the floor goes back by 40 cm in 3 frames, which is 4 m/s.
        feet: [&[(0, [8, 3, 36, -8]), (1, [8, 0, 28, 0]), (2, [8, 0, 15, 0]), (4, [8, 0, -12, 8]),
                 (6, [8, 0, -39, 35]), (7, [8, 3, -52, 55]), (10, [9, 22, -55, 80]),
                 (14, [9, 24, -6, 40]), (18, [8, 13, 39, -5])],
               &[(0, [-9, 22, -55, 80]), (4, [-9, 24, -6, 40]), (8, [-8, 13, 39, -5]),
                 (10, [-8, 3, 36, -8]), (11, [-8, 0, 28, 0]), (12, [-8, 0, 15, 0]),
                 (14, [-8, 0, -12, 8]), (16, [-8, 0, -39, 35]), (17, [-8, 3, -52, 55])]],
    },
    Clip {
        name: "Slash", frames: 24, looped: false, root: &[],
        markers: &[("hit_start", 0.28), ("hit_end", 0.45),
                   ("notify_start:cancel", 0.47), ("notify_end:cancel", 0.72)],
        body: &[(7, [89, -5, -12, -48, 0]), (11, [87, 3, 22, 15, 7]), (15, [86, 6, 36, 58, 11])],
        sword: &[(4, [-28, -14, 20, -60, 40, 50]), (7, [-38, -2, 4, -130, 14, 90]),
                 (9, [-36, -2, 30, -80, 5, 90]), (11, [2, -3, 47, -5, 1, 90]),
                 (13, [33, -5, 36, 68, -2, 90]), (15, [38, -11, 24, 98, 0, 90]),
                 (20, [8, -29, 32, 30, 38, 35])],
        shield: &[(7, [10, -42, 20, 55, 4]), (14, [10, -46, -14, 125, 4])],
        feet: [&[(7, FEET[0]), (13, [16, 0, -18, 25]), (16, [16, 0, -18, 25])],
               &[(5, FEET[1]), (8, [-15, 5, 25, 0]), (10, [-15, 0, 34, 0]), (18, [-15, 0, 34, 0]),
                 (21, [-15, 4, 25, 5])]],
    },
    Clip {
        name: "Chop", frames: 27, looped: false, root: &[],
        markers: &[("hit_start", 0.35), ("notify:release", 0.367), ("hit_end", 0.52),
                   ("notify:impact", 0.567)],
        body: &[(9, [92, -5, 0, -22, -9]), (13, [86, 7, 18, 16, 12]), (17, [73, 10, 24, 28, 36]),
                (19, [74, 10, 24, 27, 34])],
        sword: &[(4, [-8, 2, 36, -6, 90, 0]), (9, [0, 42, 2, 0, 155, 0]),
                 (11, [7, 44, 24, 2, 100, 0]), (13, [14, 12, 49, 4, 25, 0]),
                 (15, [13, -29, 41, 3, -22, 0]), (17, [11, -44, 26, 2, -36, 0]),
                 (19, [10, -43, 26, 2, -33, 0])],
        shield: &[(9, [12, -38, 22, 60, 4]), (17, [16, -38, -18, 110, 8])],
        feet: [&[(9, FEET[0]), (16, [16, 0, -18, 32]), (19, [16, 0, -18, 32])],
               &[(6, FEET[1]), (10, [-15, 7, 28, 0]), (13, [-15, 0, 40, 0]), (21, [-15, 0, 40, 0]),
                 (24, [-15, 4, 28, 5])]],
    },
    Clip {
        name: "Lunge", frames: 27, looped: false,
        markers: &[("hit_start", 0.3), ("hit_end", 0.5)],
        root: &[(5, [0, 0]), (10, [0, 42]), (15, [0, 94]), (19, [0, 100])],
        body: &[(6, [84, -5, 0, -28, 4]), (10, [85, 0, 16, 0, 12]), (14, [78, 0, 40, 52, 18]),
                (17, [77, 0, 40, 52, 18])],
        sword: &[(6, [-10, -26, -2, 4, 12, 0]), (9, [-6, -22, 8, 5, 9, 10]),
                 (14, [7, 0, 52, 3, 2, 40]), (17, [7, -2, 51, 3, 1, 40])],
        shield: &[(6, [8, -40, 22, 55, 4]), (14, [14, -38, -28, 120, 8]), (18, [14, -39, -26, 120, 8])],
        feet: [&[(6, FEET[0]), (9, [16, 0, -18, 35]), (12, [15, 6, 12, 45]), (15, [14, 0, 42, 30]),
                 (19, [14, 0, 42, 35]), (22, [15, 6, 64, 20]), (25, [16, 0, 82, 0])],
               &[(5, FEET[1]), (9, [-14, 11, 66, -8]), (12, [-15, 5, 108, -10]), (14, [-15, 0, 117, 0])]],
    },
    Clip {
        name: "Block", frames: 36, looped: false, root: &[],
        markers: &[("parry_start", 0.08), ("parry_end", 0.3)],
        body: &[(3, [85, -4, 10, -2, 8]), (6, [84, -6, 8, -4, 9]), (30, [84, -6, 8, -4, 9])],
        sword: &[(4, [-14, -32, 10, -22, 40, 0]), (30, [-14, -32, 10, -22, 40, 0])],
        shield: &[(1, [8, -38, 22, 60, 0]), (3, [-13, 3, 33, 16, 8]), (6, [-14, 4, 33, 16, 10]),
                  (30, [-14, 4, 33, 16, 10]), (33, [4, -27, 31, 45, 2])],
        feet: [&[], &[]],
    },
    Clip {
        name: "Dodge", frames: 18, looped: false,
        markers: &[("invulnerable_start", 0.05), ("invulnerable_end", 0.35)],
        root: &[(2, [-7, 0]), (6, [-46, 0]), (10, [-75, 0]), (14, [-80, 0])],
        body: &[(3, [77, -2, 10, 6, 20]), (6, [74, -4, 8, 10, 28]), (10, [66, -6, 10, 16, 36])],
        sword: &[(7, [-14, -24, 24, -20, 42, 0]), (11, [-12, -24, 26, -16, 42, 0])],
        shield: &[(7, [10, -26, 24, 60, 8]), (11, [10, -26, 24, 60, 8])],
        feet: [&[(3, [16, 0, -18, 15]), (7, [-26, 8, -18, 25]), (11, [-64, 0, -18, 15])],
               &[(1, FEET[1]), (4, [-55, 8, 17, 5]), (8, [-95, 0, 17, 0])]],
    },
];

impl Clip {
    pub fn pose(&self, frame: i16) -> Pose {
        let travel = self.root.last().map_or([0; 2], |key| key.1);
        Pose {
            root: self.sample(self.root, [0; 2], travel, frame),
            body: self.sample(self.body, BODY, BODY, frame),
            sword: self.sample(self.sword, SWORD, SWORD, frame),
            shield: self.sample(self.shield, SHIELD, SHIELD, frame),
            feet: [0, 1].map(|side| {
                let [x, y, z, heel] = FEET[side];
                let last = [x + travel[0], y, z + travel[1], heel];
                self.sample(self.feet[side], FEET[side], last, frame)
            }),
        }
    }

    /// A monotone cubic through the keys: it eases at both ends and at turns, and never overshoots.
    fn sample<const N: usize>(
        &self,
        keys: Keys<N>,
        first: [i16; N],
        last: [i16; N],
        frame: i16,
    ) -> [f32; N] {
        let end = self.frames;
        let keys: Vec<_> = if self.looped && !keys.is_empty() {
            let lap = |shift| keys.iter().map(move |&(at, values)| (at + shift, values));
            [-end, 0, end, 2 * end].into_iter().flat_map(lap).collect()
        } else {
            [&[(-1, first), (0, first)], keys, &[(end, last), (end + 1, last), (end + 2, last)]]
                .concat()
        };
        let next = keys.partition_point(|key| key.0 <= frame);
        let near = &keys[next - 2..next + 2];
        let span = f32::from(near[2].0 - near[1].0);
        let t = f32::from(frame - near[1].0) / span;
        std::array::from_fn(|n| {
            let [before, slope, after] = [0, 1, 2].map(|k| {
                f32::from(near[k + 1].1[n] - near[k].1[n]) / f32::from(near[k + 1].0 - near[k].0)
            });
            let [a, b] = [before, after].map(|other| {
                if other * slope > 0.0 { 2.0 * other * slope / (other + slope) } else { 0.0 }
            });
            let rise = a + t * (3.0 * slope - 2.0 * a - b + t * (a + b - 2.0 * slope));
            f32::from(near[1].1[n]) + span * t * rise
        })
    }
}
