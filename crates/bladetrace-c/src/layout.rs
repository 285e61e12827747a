//! `tests/layout.txt` is what C, C++ and C# are held to as well.

use std::mem::offset_of;

use crate::{baked::*, baking::*, clip::*, contact::*, interp::*, layer::*, math::*, motion::*};
use crate::{playback::*, query::*, skeleton::*, status::*, track::*, world::*};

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
fn layouts_are_as_listed() {
    let lines = layouts! {
        BltAttachment: bone shape collider;
        BltBakeSettings: size reserved reach tolerance key_times key_count;
        BltBakedClip: size reserved duration name;
        BltBakedCollider: size role name bone priority stopped_by present_state dormant arc clashes
            group margin;
        BltBakedInfo: size reserved tolerance collider_count clip_count;
        BltBody: size team owner baked skeleton colliders collider_count equipment equipment_count
            at mix path up present_state reserved;
        BltBone: size parent name rest scale_inheritance reserved;
        BltBoneInfo: size parent name pose;
        BltBoneLayout: size format doubles offset rotation_offset scale_offset places place_count;
        BltChannel: size bone property interpolation times time_count numbers number_count;
        BltClosestPoints: weapon target;
        BltCollider: size role owner user team layers meets path up name priority stopped_by
            present_state dormant arc clashes group margin;
        BltContact: point normal relative_velocity closing_speed along depth started_inside
            reserved;
        BltDrawing: size kind outline role collider time radius points;
        BltError: status message;
        BltEvent: size kind time swing swing_user weapon target contact reason slot body local_point
            local_velocity triangle weapon_shape target_shape name key is_parry reserved;
        BltExplanation: size verdict time distance other reason reserved;
        BltGraphNode: kind id weight;
        BltIgnored: target until;
        BltKey: size teleport time pose;
        BltLayer: size kind clip baked name shares share_count turn turn_keys turn_key_count at
            start clip_start speed fade_in fade_out weight weight_keys weight_key_count masks
            mask_count rules looped additive windows in_body_space from_rest continues own_windows
            own_window_count nodes node_count;
        BltLayerWindow: collider swing;
        BltLinearColor: r g b a;
        BltLiveSwing: size hits id user weapon times view_delay;
        BltMask: bone factor;
        BltMove: size ease_in ease_out shortest_path duration position rotation rotator use_rotator
            reserved;
        BltName: text;
        BltNamedClip: name clip rules;
        BltOutcome: size kind time contact triangle weapon_shape target_shape;
        BltParty: id owner user;
        BltPlayback: size looped start clip_start speed;
        BltPose: position rotation scale;
        BltProbe: size kind shape from to by owner team layers meets stopped_by view_delay view_frame
            max_hits through_blockers line_from ignored ignored_count;
        BltProjectile: size reserved thrown shape collider from velocity gravity spin at lifetime by
            rules;
        BltQuat: x y z w;
        BltQuery: size reserved tolerance start end;
        BltRecollection: size enabled pose delay;
        BltReport: size reserved id layer time from speed weight weight_keys weight_key_count
            restarted leaving;
        BltRotator: pitch yaw roll;
        BltShare: clip amount;
        BltSlotWeight: slot reserved weight;
        BltSweep: size path from to up shape motion track playback;
        BltSwing: size max_hits start end rehit view_delay through_blockers through_clashes
            line_from user parts part_count ignored ignored_count settle view_frame margin min_speed
            per_entry keeps_others;
        BltTimes: start end;
        BltTouch: size role target distance point normal local_point triangle target_shape is_parry
            reserved;
        BltTrackInfo: size reserved duration reach tolerance;
        BltTurnKey: time rotation;
        BltVec2: x y;
        BltVec3: x y z;
        BltWeightKey: time weight;
        BltWindow: name start end;
        BltWorldSettings: size reserved tolerance history record start_time;
    };
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/layout.txt");
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(path, lines.join("\n") + "\n").unwrap();
    }
    assert_eq!(lines, std::fs::read_to_string(path).unwrap().lines().collect::<Vec<_>>());
}
