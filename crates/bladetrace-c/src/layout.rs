//! `tests/layout.txt` is what C, C++ and C# are held to as well.

use std::mem::offset_of;

use crate::{baked::*, contact::*, interp::*, math::*, motion::*, playback::*};
use crate::{query::*, status::*, track::*, world::*};

fn size_of_field<T, F>(_: fn(&T) -> &F) -> usize {
    size_of::<F>()
}

macro_rules! layouts {
    ($($name:ident: $($field:ident)+;)+) => {{
        let mut lines = Vec::new();
        $(
            // A field that is missing from the list does not compile.
            let _ = |$name { $($field: _),+ }: $name| ();
            let (name, mut end) = (stringify!($name), 0);
            lines.push(format!("{name} {}", size_of::<$name>()));
            $(
                let size = size_of_field(|value: &$name| &value.$field);
                assert_eq!(offset_of!($name, $field), end, "{name} has padding");
                lines.push(format!("{name}.{} {end} {size}", stringify!($field)));
                end += size;
            )+
            // A later field could hide in padding at the end, and `size` would not tell.
            assert_eq!(size_of::<$name>(), end, "{name} ends in padding");
        )+
        lines
    }};
}

#[test]
#[cfg(target_pointer_width = "64")]
fn layouts_are_as_promised() {
    let lines = layouts! {
        BltBakeSettings: size reserved reach tolerance key_times key_count;
        BltBakedClip: size reserved duration name;
        BltBakedCollider: size role name bone;
        BltBakedInfo: size reserved tolerance collider_count clip_count;
        BltCollider: size role owner user team layers meets path up name;
        BltContact: point normal relative_velocity closing_speed along depth started_inside reserved;
        BltDrawing: size kind outline role collider time radius points;
        BltError: status message;
        BltEvent: size kind time swing swing_user weapon target contact reason reserved;
        BltExplanation: size verdict time distance other reason reserved;
        BltIgnored: target until;
        BltKey: size teleport time pose;
        BltLinearColor: r g b a;
        BltMove: size ease_in ease_out shortest_path duration position rotation rotator use_rotator
            reserved;
        BltOutcome: size kind time contact;
        BltParty: id owner user;
        BltPlayback: size looped start clip_start speed;
        BltPose: position rotation scale;
        BltQuat: x y z w;
        BltQuery: size reserved tolerance start end;
        BltRotator: pitch yaw roll;
        BltSweep: size path from to up shape motion track playback;
        BltSwing: size max_hits start end rehit view_delay through_blockers through_clashes
            line_from user parts part_count ignored ignored_count;
        BltTrackInfo: size reserved duration reach tolerance;
        BltVec2: x y;
        BltVec3: x y z;
        BltWorldSettings: size reserved tolerance history record start_time;
    };
    assert_eq!(lines, include_str!("../tests/layout.txt").lines().collect::<Vec<_>>());
}
