//! Names the shared library, so that programs find it by search and not by the path that it was
//! linked from.

fn main() {
    let setting = |name| std::env::var(name).unwrap_or_default();
    if setting("CARGO_CFG_TARGET_VENDOR") == "apple" {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libbladetrace_c.dylib");
    } else if matches!(&*setting("CARGO_CFG_TARGET_OS"), "linux" | "android" | "freebsd") {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libbladetrace_c.so");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
