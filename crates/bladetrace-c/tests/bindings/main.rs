//! The committed header and C# declarations are what the sources give, and no language lacks a call.
//!
//! `BLESS=1` writes the two files again.

mod complete;
mod csharp;

use std::path::{Path, PathBuf};

fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

fn parsed() -> cbindgen::Bindings {
    let config = cbindgen::Config::from_file(path("cbindgen.toml")).unwrap();
    cbindgen::Builder::new().with_config(config).with_src(path("src/lib.rs")).generate().unwrap()
}

fn assert_current(file: &str, text: &str) {
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(path(file), text).unwrap();
    }
    let committed = std::fs::read_to_string(path(file)).unwrap();
    assert!(committed.lines().eq(text.lines()), "{file} is stale; run again with BLESS=1");
}

#[test]
fn the_header_is_current() {
    let mut header = Vec::new();
    parsed().write(&mut header);
    assert_current("include/bladetrace.h", &String::from_utf8(header).unwrap());
}

#[test]
fn the_csharp_declarations_are_current() {
    assert_current("csharp/Runtime/Generated.cs", &csharp::declarations(&parsed()));
}
