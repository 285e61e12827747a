//! The types that can be interpolated, so that one function serves them all.

use std::ffi::c_void;

use bladetrace::interp::{LinearColor, Rotator};
use bladetrace::{Error, Pose, Quat, Vec3};

use crate::math::{BltLinearColor, BltPose, BltQuat, BltRotator, BltVec2, BltVec3};
use crate::pointers::given;
use crate::status::Result;

/// The type behind the `void` pointers of an interpolation function: `float`, `double`, or the
/// struct of that name.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum BltValueKind {
    BLT_VALUE_FLOAT = 0,
    BLT_VALUE_DOUBLE = 1,
    BLT_VALUE_VEC2 = 2,
    BLT_VALUE_VEC3 = 3,
    BLT_VALUE_QUAT = 4,
    BLT_VALUE_ROTATOR = 5,
    BLT_VALUE_LINEAR_COLOR = 6,
    BLT_VALUE_POSE = 7,
}

pub(super) const KINDS: [BltValueKind; 8] = {
    use BltValueKind::*;
    [
        BLT_VALUE_FLOAT,
        BLT_VALUE_DOUBLE,
        BLT_VALUE_VEC2,
        BLT_VALUE_VEC3,
        BLT_VALUE_QUAT,
        BLT_VALUE_ROTATOR,
        BLT_VALUE_LINEAR_COLOR,
        BLT_VALUE_POSE,
    ]
};

/// A core value, and how C holds it.
pub trait Value: Copy {
    type C: Copy;

    fn from_c(value: Self::C) -> Self;
    fn to_c(self) -> Self::C;
    fn is_finite(value: &Self::C) -> bool;

    unsafe fn load(from: *const c_void, what: &'static str) -> Result<Self> {
        let value = given(unsafe { from.cast::<Self::C>().as_ref() }, what)?;
        if !Self::is_finite(value) {
            return Err(Error::NotFinite { what }.into());
        }
        Ok(Self::from_c(*value))
    }

    /// Overwrites a value that was [loaded](Self::load).
    unsafe fn store(self, to: *mut c_void) -> Result {
        let value = self.to_c();
        if !Self::is_finite(&value) {
            return Err(Error::NotFinite { what: "the result" }.into());
        }
        unsafe { to.cast::<Self::C>().write(value) };
        Ok(())
    }
}

/// Replaces what `value` points to by a function of it and `target`.
pub unsafe fn update<T: Value>(
    value: *mut c_void,
    target: *const c_void,
    function: impl FnOnce(T, T) -> T,
) -> Result {
    unsafe { function(T::load(value, "value")?, T::load(target, "target")?).store(value) }
}

macro_rules! values {
    ($($core:ty = $c:ty as $number:ty $(, $each:ident)?;)+) => {$(
        impl Value for $core {
            type C = $c;

            fn from_c(value: $c) -> Self {
                value$(.$each(Into::into))?.into()
            }

            fn to_c(self) -> $c {
                self$(.$each(Into::into))?.into()
            }

            fn is_finite(value: &$c) -> bool {
                // Each of these structs is a row of one type of number.
                let numbers: [$number; size_of::<$c>() / size_of::<$number>()] =
                    unsafe { std::mem::transmute_copy(value) };
                numbers.iter().all(|number| number.is_finite())
            }
        }
    )+};
}

values! {
    f32 = f32 as f32;
    f64 = f64 as f64;
    [f64; 2] = BltVec2 as f64;
    Vec3 = BltVec3 as f64;
    Quat = BltQuat as f64;
    Rotator = BltRotator as f64;
    LinearColor = BltLinearColor as f32;
    Pose = BltPose as f64;
    [Vec3; 3] = [BltVec3; 3] as f64, map;
}

/// Evaluates `$body` with `$T` as the core's type for a kind. Colours and poses may get another body.
macro_rules! for_kind {
    ($kind:expr, $T:ident => $body:expr) => {
        for_kind!($kind, $T => $body, else $body)
    };
    ($kind:expr, $T:ident => $body:expr, else $other:expr) => {{
        use bladetrace::interp::{LinearColor, Rotator};
        use bladetrace::{Pose, Quat, Vec3};
        use $crate::interp::value::{BltValueKind::*, KINDS};
        match $crate::pointers::choose($kind, "BltValueKind", &KINDS)? {
            BLT_VALUE_FLOAT => { type $T = f32; $body }
            BLT_VALUE_DOUBLE => { type $T = f64; $body }
            BLT_VALUE_VEC2 => { type $T = [f64; 2]; $body }
            BLT_VALUE_VEC3 => { type $T = Vec3; $body }
            BLT_VALUE_QUAT => { type $T = Quat; $body }
            BLT_VALUE_ROTATOR => { type $T = Rotator; $body }
            BLT_VALUE_LINEAR_COLOR => { type $T = LinearColor; $other }
            BLT_VALUE_POSE => { type $T = Pose; $other }
        }
    }};
}
pub(super) use for_kind;
