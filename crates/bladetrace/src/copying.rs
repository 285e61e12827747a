//! Copies that reuse the memory of what they replace, so that a rollback allocates nothing.

use std::sync::Arc;

/// `Clone` for a struct, with a `clone_from` that goes field by field, as a derived one does not.
/// The fields after `keep` are working memory: a copy leaves them be, and a clone begins without.
macro_rules! clone_in_place {
    ($name:ident { $($field:ident),* } $(keep { $($kept:ident),* })?) => {
        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone(),)* $($($kept: Default::default(),)*)? }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}

pub(crate) use clone_in_place;

/// A value that copies share until one of them edits it. A rollback mostly finds the two to be one
/// already, and then touches no counter.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Shared<T: ?Sized>(Arc<T>);

impl<T: Clone> Shared<T> {
    #[inline]
    pub(crate) fn edit(&mut self) -> &mut T {
        Arc::make_mut(&mut self.0)
    }
}

impl<T: ?Sized> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.0, &source.0) {
            *self = source.clone();
        }
    }
}

impl<T: ?Sized> std::ops::Deref for Shared<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T> From<Arc<T>> for Shared<T> {
    fn from(value: Arc<T>) -> Self {
        Self(value)
    }
}
