# The checks that need no third-party test data. .ci/run has all of them.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: 0
  CARGO_PROFILE_DEV_DEBUG: false

# The scripts in .ci install Debian's packages, as root.
jobs:
  workspace:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 8.0.x
      - run: rustup component add rustfmt clippy
      - run: cargo fmt --all --check
      - run: cargo clippy --locked --workspace --exclude bevy_bladetrace --all-features --all-targets -- -D warnings
      - run: cargo test --locked --workspace --exclude bevy_bladetrace --all-features
      - run: cargo run --locked --release -- demo
      - run: .ci/examples
      - run: .ci/determinism
      - run: .ci/pages
      - run: .ci/bindings

  bevy:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    timeout-minutes: 45
    env:
      FEATURES: avian,gizmos,bevy/bevy_gltf,bevy/gltf_animation,bevy/png,bevy/reflect_auto_register
    steps:
      - uses: actions/checkout@v4
      - run: rustup component add clippy
      - run: cargo clippy --locked --package bevy_bladetrace --features "$FEATURES" --all-targets -- -D warnings
      - run: cargo test --locked --package bevy_bladetrace --features "$FEATURES"
