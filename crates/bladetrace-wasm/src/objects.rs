//! What JavaScript holds numbers for.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use bladetrace::{Baked, Clip, Follower, Layer, SharedAssets, Skeleton, Track, World};
use serde::de::{Deserialize, Deserializer, Error};

use crate::call::{Answer, Fault, answer};

thread_local! {
    static TABLE: RefCell<BTreeMap<u32, Rc<dyn Any>>> = RefCell::default();
    static MADE: Cell<u32> = const { Cell::new(0) };
}

/// An object's number.
#[derive(Clone, Copy, PartialEq)]
pub struct Handle(pub u32);

impl<'de> Deserialize<'de> for Handle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let wrong = |_| Error::custom("expected Bladetrace's own Clip, Skeleton, Baked or World");
        u32::deserialize(deserializer).map(Self).map_err(wrong)
    }
}

pub trait Object: Any {
    const NAME: &str;
}

macro_rules! objects {
    ($($kind:ident),*) => {$(
        impl Object for $kind {
            const NAME: &str = stringify!($kind);
        }
    )*};
}
objects!(World, Skeleton, Clip, Baked, Track, Layer, Follower);

/// Keeps an object, and answers with its number.
pub fn add<T: Object>(object: T) -> Answer {
    let next = MADE.get().checked_add(1);
    MADE.set(next.ok_or_else(|| Fault("4 billion objects have been made".into()))?);
    let object = Rc::new(RefCell::new(object));
    TABLE.with_borrow_mut(|table| table.insert(MADE.get(), object));
    answer(MADE.get())
}

impl Handle {
    pub fn free(self) {
        drop(TABLE.with_borrow_mut(|table| table.remove(&self.0)));
    }

    pub fn read<T: Object, R>(self, work: impl FnOnce(&T) -> Result<R, Fault>) -> Result<R, Fault> {
        let object = self.find::<T>()?;
        work(&*object.try_borrow().map_err(|_| lost(T::NAME))?)
    }

    /// If the module traps meanwhile, the object stays borrowed. So it is never used again, nor dropped.
    pub fn edit<T: Object, R>(
        self,
        work: impl FnOnce(&mut T) -> Result<R, Fault>,
    ) -> Result<R, Fault> {
        let object = self.find::<T>()?;
        work(&mut *object.try_borrow_mut().map_err(|_| lost(T::NAME))?)
    }

    pub fn get<T: Object + Clone>(self) -> Result<T, Fault> {
        self.read(|object: &T| Ok(object.clone()))
    }

    fn find<T: Object>(self) -> Result<Rc<RefCell<T>>, Fault> {
        let object = TABLE.with_borrow(|table| table.get(&self.0).cloned());
        let object = object.ok_or_else(|| Fault(format!("the {} has been freed", T::NAME)))?;
        let other = |_| Fault(format!("a {} is needed, but this is something else", T::NAME));
        object.downcast().map_err(other)
    }
}

pub fn shared(characters: &[Handle]) -> Result<SharedAssets, Fault> {
    let add = |shared: SharedAssets, own: &Handle| own.read(|baked| Ok(shared.baked(baked)));
    characters.iter().try_fold(SharedAssets::new(), add)
}

fn lost(kind: &str) -> Fault {
    Fault(format!("the {kind} was lost when a call ran out of memory or met a bug"))
}
