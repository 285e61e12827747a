//! Structs that begin with their size, so that one that is unset, or is from another header, is refused.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use crate::pointers::{check_array, make_room};
use crate::status::{BltStatus, Result};

/// A `repr(C)` struct that begins with a `u32` size.
///
/// # Safety
///
/// Any bytes must be a valid value of a struct that is [`read`].
pub unsafe trait SizePrefixed: Copy {
    /// Its name in the header.
    const NAME: &str;
}

macro_rules! size_prefixed {
    ($($name:ident),+) => {$(
        unsafe impl $crate::sized::SizePrefixed for $name {
            const NAME: &str = stringify!($name);
        }
    )+};
}
pub(crate) use size_prefixed;

fn check_size<T: SizePrefixed>(size: usize) -> Result {
    let (name, known) = (T::NAME, size_of::<T>());
    if size == known {
        return Ok(());
    }
    Err(BltStatus::BLT_ERROR_STRUCT_SIZE.because(format_args!(
        "a {name} states a size of {size}, and this library's has {known}; \
         start from its defaults, and build with this library's header"
    )))
}

/// Checks an array, of which only the first element has to state its size.
pub unsafe fn check<T: SizePrefixed>(items: *const T, count: usize, what: &str) -> Result {
    check_array(items, count, what)?;
    if count == 0 {
        Ok(())
    } else {
        check_size::<T>(unsafe { items.cast::<u32>().read() } as usize)
    }
}

unsafe fn write_with_size<T: SizePrefixed>(out: *mut T, value: T) {
    unsafe {
        out.write(value);
        out.cast::<u32>().write(size_of::<T>() as u32);
    }
}

pub unsafe fn read<T: SizePrefixed>(item: *const T) -> Result<T> {
    unsafe { check(item, 1, T::NAME).map(|()| item.read()) }
}

pub unsafe fn read_or_default<T: SizePrefixed + Default>(item: *const T) -> Result<T> {
    if item.is_null() { Ok(T::default()) } else { unsafe { read(item) } }
}

/// Converts each element of an array.
pub unsafe fn read_all<T: SizePrefixed, U>(
    items: *const T,
    count: usize,
    what: &str,
    mut convert: impl FnMut(T) -> Result<U>,
) -> Result<Vec<U>> {
    unsafe { check(items, count, what) }?;
    let item = |index: usize| unsafe { items.add(index).read() };
    (0..count).map(|index| convert(item(index)).map_err(|fault| fault.at(what, index))).collect()
}

pub unsafe fn write<T: SizePrefixed>(out: *mut T, value: T) -> Result {
    unsafe { write_all(out, 1, std::iter::once(value)) }
}

/// Fills a struct that does not state its size yet.
pub unsafe fn write_default<T: SizePrefixed + Default>(out: *mut c_void, size: usize) -> Result {
    check_size::<T>(size)?;
    unsafe { write_with_size(out.cast(), T::default()) };
    Ok(())
}

/// Fills an array with as many values as fit.
pub unsafe fn write_all<T: SizePrefixed>(
    out: *mut T,
    capacity: usize,
    values: impl Iterator<Item = T>,
) -> Result {
    unsafe { check(out, capacity, T::NAME) }?;
    for (index, value) in values.take(capacity).enumerate() {
        unsafe { write_with_size(out.add(index), value) };
    }
    Ok(())
}

/// Fills an array with all of `values` or none, as `copy_out` does.
pub unsafe fn list_out<T: SizePrefixed>(
    values: impl Iterator<Item = T>,
    buffer: *mut T,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Result {
    let values: Vec<_> = values.collect();
    make_room(values.len(), buffer, capacity, count)?;
    unsafe { write_all(buffer, capacity, values.into_iter()) }
}
