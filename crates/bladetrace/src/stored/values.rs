//! Geometry, motions and assets, as they are stored.

use super::codec::{Reader, Stored, Writer, stored};
use super::library::{Mask, item};
use crate::animation::{Clip, Holder, Skeleton};
use crate::error::{Error, Name};
use crate::math::{Pose, Quat, Vec3};
use crate::motion::{Key, Motion, Path, Playhead, Timeline};
use crate::track::{Playback, Track};

stored!(Name as String, |own| own.as_str().into(), |name| Ok(name.into()));
stored!(struct Holder { name, bone, is_weapon });
stored!(struct Vec3 { x, y, z });
stored!(struct Quat { x, y, z, w });
stored!(struct Pose { position, rotation, scale });
stored!(struct Key { time, pose, teleport });
stored!(struct Playhead { time, clip_time, speed, looped });
stored!(struct Playback { track, start, clip_start, speed, looped });
stored!(enum Path { 0 Screw, 1 Linear, 2 Bezier { up }, 3 Curve });
stored!(Motion as (Path, Vec<Key>), |own| (own.path(), own.keys().to_vec()), |(path, keys)| {
    Motion::new(keys, path)
});

impl<T: Stored> Stored for Timeline<T> {
    fn write(&self, out: &mut Writer) {
        out.put(&self.iter().len());
        self.iter().for_each(|change| change.write(out));
    }

    fn read(input: &mut Reader) -> Result<Self, Error> {
        Self::of(input.take()?).ok_or(input.corrupt("its changes are out of order"))
    }
}

/// Each is stored once, and is named by its place.
macro_rules! assets {
    ($($name:ty: $shelf:ident.$place:ident, $($list:ident).*;)*) => {$(
        impl Stored for $name {
            fn write(&self, out: &mut Writer) {
                out.$shelf.$place(self).write(out);
            }

            fn read(input: &mut Reader) -> Result<Self, Error> {
                let place = input.take()?;
                item(&input.$($list).*, place).cloned()
            }
        }
    )*};
}

assets! {
    Skeleton: shelves.skeleton, library.skeletons;
    Clip: shelves.clip, library.clips;
    Mask: shelves.mask, library.masks;
    Track: tracks.place_track, tracks;
}
