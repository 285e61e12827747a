//! The WebAssembly module inside the npm package. `web/src/wasm.ts` is its only caller.
//!
//! A call is a name, its arguments as a JSON array, and bytes for what is too bulky for that. The
//! caller writes the three into one buffer, and finds the answer there. What a game calls every
//! frame is [`quick`] instead, and passes bare numbers. Objects stay in a table here and are named
//! by numbers that are never reused, so no pointer of JavaScript's is ever followed.
//!
//! A trap does not unwind. So nothing that all worlds share is borrowed for the length of a call.

mod assets;
mod call;
mod events;
mod fit;
mod geometry;
mod layers;
mod objects;
mod probes;
mod quick;
mod reports;
mod terms;
mod world;

use std::cell::Cell;

use call::{Answer, Call, Fault};
use objects::Handle;

const IS_FITTER: bool = cfg!(feature = "fitter");

thread_local! {
    static BUFFER: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

/// Gives the buffer a length, and says where it is. It keeps what it holds, up to that length.
#[expect(unsafe_code, reason = "an export needs a fixed name")]
#[unsafe(no_mangle)]
pub extern "C" fn buffer(length: usize) -> *mut u8 {
    let mut buffer = BUFFER.take();
    buffer.resize(length, 0);
    let address = buffer.as_mut_ptr();
    BUFFER.set(buffer);
    address
}

/// Makes the call whose parts have these lengths, and gives the length of the answer; negated, if that is an error's text.
#[expect(unsafe_code, reason = "an export needs a fixed name")]
#[unsafe(no_mangle)]
pub extern "C" fn call(subject: u32, bytes: usize, name: usize, json: usize) -> isize {
    let buffer = BUFFER.take();
    let (bytes, rest) = buffer.split_at(bytes);
    let (name, json) = rest[..name + json].split_at(name);
    let name = str::from_utf8(name).unwrap_or_default();
    dispatch(&Call { subject: Handle(subject), name, json, bytes }).map_or_else(refuse, put)
}

/// Where the numbers of a quick call go, and those of its answer.
#[expect(unsafe_code, reason = "an export needs a fixed name")]
#[unsafe(no_mangle)]
pub extern "C" fn numbers() -> *const Cell<f64> {
    quick::NUMBERS.with(|numbers| numbers.as_ptr())
}

/// Makes a world's quick call, and says how many numbers its answer has; or fails as [`call`] does.
#[expect(unsafe_code, reason = "an export needs a fixed name")]
#[unsafe(no_mangle)]
pub extern "C" fn quick(world: u32, place: usize) -> isize {
    if IS_FITTER {
        return 0;
    }
    quick::call(Handle(world), place).map_or_else(refuse, usize::cast_signed)
}

fn dispatch(call: &Call) -> Answer {
    match call.name.split_once('.') {
        _ if IS_FITTER => fit::call(call),
        Some(("World", name)) => world::call(&Call { name, ..*call }),
        _ => assets::call(call),
    }
}

fn put(answer: Vec<u8>) -> isize {
    let length = answer.len().cast_signed();
    BUFFER.set(answer);
    length
}

fn refuse(fault: Fault) -> isize {
    -put(fault.0.into_bytes())
}
