//! Turns forced inlining off in a build with no optimisation.
//!
//! Vector code is fast only if it is all inlined into the function that enables the processor's features. But an
//! unoptimised build gives every inlined value a place of its own, and such a function then takes megabytes of stack.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(unoptimized)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimized");
    }
}
