//! Values to bytes and back, in postcard's encoding. Each type lists its fields once, with [`stored!`].

use std::collections::VecDeque;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use smallvec::SmallVec;

use super::assets::SharedAssets;
use super::library::{Library, Shelves};
use super::table::Table;
use crate::error::Error;
use crate::track::Track;

/// A value that files hold. Reading trusts nothing, since a checksum can be forged.
pub(crate) trait Stored: Sized {
    fn write(&self, out: &mut Writer);
    fn read(input: &mut Reader) -> Result<Self, Error>;
}

/// It only ever writes the newest version.
pub(crate) struct Writer<'a> {
    pub(super) bytes: Vec<u8>,
    pub(super) shelves: Shelves,
    pub(super) tracks: Table,
    pub(super) shared: &'a SharedAssets,
    /// In a recording, the bits of each collider's id in the game and in the scene, in order.
    pub cast: Option<&'a [(u64, u64)]>,
}

impl<'a> Writer<'a> {
    pub(crate) fn new(shared: &'a SharedAssets) -> Self {
        let (shelves, tracks) = (shared.shelves.lend(), shared.track_table.lend());
        Self { bytes: Vec::new(), shelves, tracks, shared, cast: None }
    }

    pub(crate) fn put(&mut self, value: &impl Stored) -> &mut Self {
        value.write(self);
        self
    }

    /// The bits that a collider's id has in this file. One that a recording does not know has none.
    pub(crate) fn numbered(&self, bits: u64) -> u64 {
        self.cast.map_or(bits, |cast| {
            cast.binary_search_by_key(&bits, |own| own.0).map_or(0, |place| cast[place].1)
        })
    }

    pub(super) fn plain(&mut self, value: &(impl Serialize + ?Sized)) {
        self.bytes = postcard::to_extend(value, std::mem::take(&mut self.bytes))
            .expect("numbers, text and lists always serialise into a Vec");
    }

    /// What was put since this was last called.
    pub(crate) fn take_bytes(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.bytes)
    }

    /// Puts the tracks that were named so far.
    pub(crate) fn put_tracks(&mut self) -> &mut Self {
        let tracks = std::mem::take(&mut self.tracks);
        self.plain(&tracks.in_order());
        self
    }

    /// The same for skeletons, clips and masks.
    pub(crate) fn put_library(&mut self) -> &mut Self {
        std::mem::take(&mut self.shelves).write(self);
        self
    }

    /// The tracks, the library, and then all that was put.
    pub(crate) fn finish(mut self) -> Vec<u8> {
        let rest = self.take_bytes();
        [self.put_tracks().put_library().take_bytes(), rest].concat()
    }
}

pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    /// What is being read.
    what: &'static str,
    /// The version of a saved world whose layout the values have.
    pub version: u32,
    pub(super) library: Library,
    pub(super) tracks: Vec<Track>,
    pub(super) shared: &'a SharedAssets,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(
        what: &'static str,
        version: u32,
        bytes: &'a [u8],
        shared: &'a SharedAssets,
    ) -> Self {
        Self { bytes, what, version, library: Library::default(), tracks: Vec::new(), shared }
    }

    pub(crate) fn take<T: Stored>(&mut self) -> Result<T, Error> {
        T::read(self)
    }

    /// A count, and so many items. Each takes a byte at least, so a false count soon runs out of them.
    pub(crate) fn list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        (0..self.take::<usize>()?).map(|_| item(self)).collect()
    }

    /// A value that versions before `first` lack. There it has its default.
    pub(crate) fn since<T: Stored + Default>(&mut self, first: u32) -> Result<T, Error> {
        if self.version < first { Ok(T::default()) } else { self.take() }
    }

    pub(super) fn plain<T: DeserializeOwned>(&mut self) -> Result<T, Error> {
        let (value, rest) = postcard::take_from_bytes(self.bytes).map_err(|_| self.garbled())?;
        self.bytes = rest;
        Ok(value)
    }

    /// Reads the tracks that later values name by their places.
    pub(crate) fn take_tracks(&mut self) -> Result<(), Error> {
        let own = self.plain::<Vec<Vec<u8>>>()?.into_iter().map(|bytes| Track::from_bytes(&bytes));
        self.tracks =
            self.shared.tracks.iter().cloned().map(Ok).chain(own).collect::<Result<_, _>>()?;
        Ok(())
    }

    /// The same for skeletons, clips and masks.
    pub(crate) fn take_library(&mut self) -> Result<(), Error> {
        self.library = self.shared.library.followed_by(self)?;
        Ok(())
    }

    pub(crate) fn require(&self, holds: bool, cause: &'static str) -> Result<(), Error> {
        holds.then_some(()).ok_or(self.corrupt(cause))
    }

    pub(crate) fn corrupt(&self, cause: &'static str) -> Error {
        Error::Corrupt { what: self.what, cause }
    }

    pub(crate) fn garbled(&self) -> Error {
        self.corrupt("its contents end early or are garbled")
    }

    pub(crate) fn finish(self) -> Result<(), Error> {
        self.bytes.is_empty().then_some(()).ok_or(self.garbled())
    }
}

/// The last value of an item whose length is known. If it is the default, it takes no bytes, so that an item
/// without it has the bytes and the checksum that it has in earlier versions.
#[derive(Default)]
pub(super) struct Tail<T>(pub T);

impl<T: Stored + Default + PartialEq> Stored for Tail<T> {
    fn write(&self, out: &mut Writer) {
        if self.0 != T::default() {
            self.0.write(out);
        }
    }

    fn read(input: &mut Reader) -> Result<Self, Error> {
        if input.bytes.is_empty() { Ok(Self::default()) } else { input.take().map(Self) }
    }
}

/// A value that names no asset, by itself.
pub(crate) fn encode<T: Stored>(value: &T) -> Vec<u8> {
    Writer::new(SharedAssets::none()).put(value).take_bytes()
}

pub(super) fn decode<T: Stored>(bytes: &[u8]) -> Result<T, Error> {
    let mut input = Reader::new("animation", 0, bytes, SharedAssets::none());
    let value = input.take()?;
    input.finish().map(|()| value)
}

/// Implements [`Stored`]. The order of what is listed is its order in files, and must never change.
///
/// - `struct`: its fields, each perhaps only `since` a version; then those that are not stored, with their values.
/// - `enum`: its variants, each after its number.
/// - `as`: another type that stands for it, the way there, and the way back.
macro_rules! stored {
    (struct $name:ident { $($field:ident $(since $first:literal)?),* } $(with { $($other:ident: $value:expr),* })?) => {
        impl $crate::stored::Stored for $name {
            fn write(&self, out: &mut $crate::stored::Writer) {
                $(out.put(&self.$field);)*
            }

            fn read(input: &mut $crate::stored::Reader) -> Result<Self, $crate::Error> {
                Ok(Self { $($field: $crate::stored::stored!(@take input $($first)?),)* $($($other: $value,)*)? })
            }
        }
    };
    (@take $input:ident) => { $input.take()? };
    (@take $input:ident $first:literal) => { $input.since($first)? };
    (enum $name:ident { $($tag:literal $variant:ident $(($($item:ident),*))? $({ $field:ident })?),* }) => {
        impl $crate::stored::Stored for $name {
            fn write(&self, out: &mut $crate::stored::Writer) {
                match self {
                    $(Self::$variant $(($($item),*))? $({ $field })? => {
                        out.put(&($tag as u32))$($(.put($item))*)?$(.put($field))?;
                    })*
                }
            }

            fn read(input: &mut $crate::stored::Reader) -> Result<Self, $crate::Error> {
                match input.take::<u32>()? {
                    $($tag => {
                        $($(let $item = input.take()?;)*)?
                        Ok(Self::$variant $(($($item),*))? $({ $field: input.take()? })?)
                    })*
                    _ => Err(input.garbled()),
                }
            }
        }
    };
    ($name:ty as $form:ty, |$own:pat_param| $there:expr, |$read:pat_param| $back:expr) => {
        #[allow(clippy::type_complexity, reason = "the tuple is the stored layout")]
        impl $crate::stored::Stored for $name {
            fn write(&self, out: &mut $crate::stored::Writer) {
                let $own = self;
                let form: $form = $there;
                out.put(&form);
            }

            fn read(input: &mut $crate::stored::Reader) -> Result<Self, $crate::Error> {
                let $read: $form = input.take()?;
                $back
            }
        }
    };
}
pub(crate) use stored;

macro_rules! plain {
    ($($name:ty),*) => {$(
        impl Stored for $name {
            fn write(&self, out: &mut Writer) {
                out.plain(self);
            }

            fn read(input: &mut Reader) -> Result<Self, Error> {
                input.plain()
            }
        }
    )*};
}
plain!(bool, u8, u16, u32, u64, usize, i32, f32, f64, String);

macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        #[allow(non_snake_case, reason = "each value is named by its type")]
        impl<$first: Stored, $($rest: Stored),*> Stored for ($first, $($rest),*) {
            fn write(&self, out: &mut Writer) {
                let ($first, $($rest),*) = self;
                out.put($first)$(.put($rest))*;
            }

            fn read(input: &mut Reader) -> Result<Self, Error> {
                Ok((input.take()?, $(input.take::<$rest>()?),*))
            }
        }
        tuples!($($rest)*);
    };
}
tuples!(A B C D E F G H I);

macro_rules! lists {
    ($($list:ty),*) => {$(
        impl<T: Stored> Stored for $list {
            fn write(&self, out: &mut Writer) {
                out.put(&self.len());
                self.iter().for_each(|item| item.write(out));
            }


            fn read(input: &mut Reader) -> Result<Self, Error> {
                input.list(Reader::take).map(Self::from)
            }
        }
    )*};
}
lists!(Vec<T>, VecDeque<T>, Arc<[T]>, SmallVec<[T; 4]>);

impl<T: Stored, const N: usize> Stored for [T; N] {
    fn write(&self, out: &mut Writer) {
        self.iter().for_each(|item| item.write(out));
    }

    fn read(input: &mut Reader) -> Result<Self, Error> {
        let items = (0..N).map(|_| input.take()).collect::<Result<SmallVec<[T; 16]>, _>>()?;
        let mut items = items.into_iter();
        Ok(std::array::from_fn(|_| items.next().expect("so many were read")))
    }
}

impl<T: Stored> Stored for Option<T> {
    fn write(&self, out: &mut Writer) {
        out.put(&self.is_some());
        self.iter().for_each(|item| item.write(out));
    }

    fn read(input: &mut Reader) -> Result<Self, Error> {
        input.take::<bool>()?.then(|| input.take()).transpose()
    }
}

impl<T: Stored> Stored for Box<T> {
    fn write(&self, out: &mut Writer) {
        T::write(self, out);
    }

    fn read(input: &mut Reader) -> Result<Self, Error> {
        input.take().map(Box::new)
    }
}
