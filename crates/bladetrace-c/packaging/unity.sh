#!/usr/bin/env bash
# Lays out the Unity package in a folder, with one library that was built for a Rust target.
# Unity ignores what has no .meta file, unless it can write one. A GUID comes from the path, so it never changes.
set -euo pipefail
package=$1 library=$2 target=$3
crate=$(cd "$(dirname "$0")/.." && pwd)

case $target in
aarch64-*) cpu=ARM64 ;;
x86_64-*) cpu=x86_64 ;;
arm*) cpu=ARMv7 ;;
*) cpu=x86 ;;
esac
editor=''
case $target in
*-apple-ios*) platform='iPhone: iOS' ;;
*-android*) platform='Android: Android' ;;
*-apple-*) platform='Standalone: OSXUniversal' editor=OSX ;;
i?86-*-windows-*) platform='Standalone: Win' ;;
*-windows-*) platform='Standalone: Win64' editor=Windows ;;
*-linux-*) platform='Standalone: Linux64' editor=Linux ;;
*) platform='' ;;
esac

# Takes a platform, whether the library is for it, and its settings.
entry() {
    printf '  - first:\n      %s\n    second:\n      enabled: %s\n      settings: {%s}\n' "$@"
}

plugins=Runtime/Plugins/$target
mkdir -p "$package/$plugins"
install "$library" "$package/$plugins"
plugin=$plugins/$(basename "$library")
cp -R "$crate"/csharp/{package.json,Runtime} "$crate"/LICENSE-* "$package"

cd "$package"
find . -mindepth 1 -name '.?*' -prune -o ! -name '*.meta' -print | while IFS= read -r path; do
    path=${path#./}
    # Another target's library keeps its settings.
    [[ $path == "$plugin" || ! -e $path.meta ]] || continue
    guid=$(printf 'org.bladetrace.bladetrace/%s' "$path" | if command -v md5sum >/dev/null; then md5sum; else md5; fi)
    {
        printf 'fileFormatVersion: 2\nguid: %s\n' "${guid:0:32}"
        if [[ -d $path ]]; then
            echo 'folderAsset: yes'
        elif [[ $path == "$plugin" ]]; then
            printf 'PluginImporter:\n  serializedVersion: 2\n  platformData:\n'
            entry 'Any:' 0 ''
            [[ -z $editor ]] || entry 'Editor: Editor' 1 "CPU: $cpu, DefaultValueInitialized: true, OS: $editor"
            [[ -z $platform ]] || entry "$platform" 1 "CPU: $cpu"
        fi
    } >"$path.meta"
done
