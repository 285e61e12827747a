#!/usr/bin/env bash
# Builds the C libraries and installs them with their headers, CMake and pkg-config files, and a
# Unity package. Further arguments go to Cargo, such as --no-default-features or --target TRIPLE.
# PROFILE=dev makes a debug build. BUILT=FOLDER builds nothing, and takes this machine's libraries from there.
set -euo pipefail

if [[ $# -eq 0 || $1 == -* ]]; then
    echo "usage: $0 PREFIX [CARGO_OPTION...]" >&2
    exit 2
fi
prefix=$1
shift
here=$(cd "$(dirname "$0")" && pwd)
log=$(mktemp)
trap 'rm -f "$log" "$log.a"' EXIT

if [[ -n ${BUILT:-} ]]; then
    # An empty library needs the same of the system.
    rustc --crate-type staticlib --print native-static-libs --error-format json -o "$log.a" - </dev/null 2>"$log"
    artifacts=$(find "$BUILT" -maxdepth 1 -name '*bladetrace_c.*' ! -name '*.d')
else
    # Cargo tells where it put the files, and rustc what the static library needs from the system.
    cargo rustc --manifest-path "$here/Cargo.toml" --lib --profile "${PROFILE:-release}" --locked \
        --message-format json "$@" -- --print native-static-libs >"$log" || {
        echo "$0: the build failed; \`cargo build -p bladetrace-c\` shows why" >&2
        exit 1
    }
    artifacts=$(grep '"crate_types":\["cdylib"' "$log" | sed -n 's/.*"filenames":\["\([^]]*\)"\].*/\1/p')
    artifacts=${artifacts//\",\"/$'\n'}
fi
system_libs=$(sed -n 's/.*"message":"native-static-libs: \([^"]*\)".*/\1/p' "$log")
version=$(cargo pkgid --manifest-path "$here/Cargo.toml" | sed 's/.*[#@]//')

mkdir -p "$prefix"/{include,lib/pkgconfig,lib/cmake/bladetrace,share/bladetrace}
static='' shared='' import=''
while IFS= read -r file; do
    name=${file##*[/\\]}
    case $name in
    *.dll.lib | *.dll.a) place=lib/$name import=lib/$name ;;
    *.a | *.lib) place=lib/$name static=lib/$name ;;
    *.so | *.dylib) place=lib/$name shared=lib/$name ;;
    *.dll) place=bin/$name shared=bin/$name ;;
    *) continue ;;
    esac
    mkdir -p "$prefix/${place%/*}"
    install "$file" "$prefix/$place"
done <<<"$artifacts"
[[ -n $static$shared ]] || { echo "$0: no library was found" >&2 && exit 1; }

fill() {
    sed -e "s|@VERSION@|$version|" -e "s|@STATIC@|$static|" -e "s|@SHARED@|$shared|" \
        -e "s|@IMPORT@|$import|" -e "s|@SYSTEM_LIBS@|$3|" "$here/packaging/$1" >"$prefix/$2/$1"
}
# CMake would take MSVC's /defaultlib: for a path.
cmake_libs=${system_libs//\/defaultlib:/-defaultlib:}
cmake_libs=${cmake_libs// /;}
fill bladetrace.pc lib/pkgconfig "$system_libs"
fill bladetrace-config.cmake lib/cmake/bladetrace "${cmake_libs//-framework;/-framework }"
fill bladetrace-config-version.cmake lib/cmake/bladetrace ''
cp "$here"/include/* "$prefix/include"
cp "$here"/LICENSE-* "$prefix/share/bladetrace"
cp "$here/csharp/Bladetrace.csproj" "$prefix/share/bladetrace"
# Cargo's folder names the target, unless that is this machine.
target=$(grep -oE '(x86_64|aarch64|arm[a-z0-9]*|i.86)-(apple|pc|linux|unknown)-[a-z0-9-]+' <<<"$artifacts" | tail -1 || rustc --print host-tuple)
# On iOS, the C# wrapper looks for the functions in the app itself.
[[ $target == *-apple-ios* ]] && plugin=$static || plugin=${shared:-$static}
"$here/packaging/unity.sh" "$prefix/share/bladetrace/unity" "$prefix/$plugin" "$target"
echo "Installed Bladetrace $version in $prefix"
