#!/usr/bin/env bash
# check-macos.sh WORK_DIRECTORY BUILD_DIRECTORY: type-checks Source/ and the portable tests for macOS 11, on
# arm64 and x86_64. It generates no code and links nothing.
#
# conda-forge's zig supplies Clang, Darwin's C headers and libc++. The libraries' headers come from Debian 13,
# because JUCE 7's do not compile there. BUILD_DIRECTORY has the headers that the Linux build generates.
set -euo pipefail
project="$(realpath "$(dirname "$0")/..")"
build_directory="$(realpath "$2")"
mkdir -p "$1"
cd "$1"
readonly project build_directory architectures=(arm64 x86_64)
readonly header_packages=(juce-modules-source-data libhwy-dev nlohmann-json3-dev libcli11-dev libcatch2-dev
    libfftw3-dev libsndfile1-dev libmpg123-dev libflac-dev libvorbis-dev libogg-dev libebur128-dev)

install_zig() {
    [[ ! -x zig/bin/zig ]] || return 0
    command -v micromamba >/dev/null || { echo "check-macos needs micromamba: see docs/install.md." >&2; exit 1; }
    micromamba create --quiet --yes --prefix "$PWD/zig" --override-channels --channel conda-forge 'zig>=0.15'
}

# Unpacks the packages into headers/. The system's apt sources are not modified.
download_headers() {
    [[ "$(cat headers/packages 2>/dev/null)" != "${header_packages[*]}" ]] || return 0
    rm -rf apt headers
    mkdir -p apt/lists/partial apt/cache headers
    local -ra options=(-qq -o "Dir::Etc::SourceList=$PWD/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null
        -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt/cache" -o Dir::State::Status=/dev/null
        -o Acquire::Languages=none -o APT::Sandbox::User="$(id -un)")
    # shellcheck disable=SC2016 # apt expands the variable.
    apt-get indextargets --format 'deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(REPO_URI) trixie main' \
        'Created-By: Packages' 'Label: Debian' | sed -n 1p >apt/sources.list
    apt-get "${options[@]}" update
    (cd apt && apt-get "${options[@]}" download "${header_packages[@]}")
    local package
    for package in apt/*.deb; do
        dpkg-deb --extract "$package" headers
    done
    echo "${header_packages[*]}" >headers/packages
}

# write_batch NAME FILE...: a translation unit that includes the files, so that JUCE's headers are parsed once.
write_batch() {
    local -r name="$1"
    shift
    printf '#include "%s"\n' "$@" >"units/$name.cpp"
}

write_units() {
    rm -rf units
    mkdir units
    local -a files
    local directory
    write_batch Kernels "$project"/Source/{Noise,Dsp}/*.cpp
    for directory in Model Engine Platform Presets Hosting Offline Plugin Gui Apps/Cli Apps/Scanner Apps/Standalone; do
        mapfile -t files < <(find "$project/Source/$directory" -name '*.cpp' | sort)
        write_batch "${directory//\//-}" "${files[@]}"
    done
    write_batch Apps "$project"/Source/Apps/*.cpp
    mapfile -t files < <(find "$project"/Tests/{Noise,Dsp,Model,Engine,Release,Hosting,Plugin,Offline,Gui,Apps,Support} \
        -name '*.cpp' ! -name EngineDriver.cpp ! -name Main.cpp | sort)
    write_batch Tests "$project/Tests/LayersTest.cpp" "${files[@]}"
    write_batch Tests-Main "$project/Tests/Support/Main.cpp"
}

write_flags() {
    local -r zig="$PWD/zig/lib/zig" headers="$PWD/headers/usr"
    local -ra flags=(
        -std=c++23 -fsyntax-only -nostdinc -Werror=unguarded-availability -Werror=deprecated-declarations
        -isystem"$zig"/{libcxx/include,libcxxabi/include,include,libc/include/any-macos-any}
        # zig's libc++ has no __config_site. These are Apple's settings.
        -D_LIBCPP_HAS_VENDOR_AVAILABILITY_ANNOTATIONS=1 -D_LIBCPP_ABI_VERSION=1 -D_LIBCPP_ABI_NAMESPACE=__1
        -D_LIBCPP_HAS_{THREADS,MONOTONIC_CLOCK,TERMINAL,FILESYSTEM,RANDOM_DEVICE,LOCALIZATION,UNICODE,WIDE_CHARACTERS}"=1"
        -D_LIBCPP_HAS_{MUSL_LIBC,TIME_ZONE_DATABASE}"=0" -D_LIBCPP_PSTL_BACKEND_SERIAL
        -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_NONE
        -isystem"$headers"/{include,share/juce/modules} -isystem "$headers"/include/*-linux-gnu
        -isystem"$headers"/share/juce/modules/juce_audio_processors/format_types/VST3_SDK
        -isystem"$build_directory"/Source/juce_binarydata_octadrift_{factory,fonts}/JuceLibraryCode
        -I"$project"/{Source,Tests}
        -DNDEBUG -DJUCE_GLOBAL_MODULE_SETTINGS_INCLUDED=1 -DJUCE_WEB_BROWSER=0 -DJUCE_USE_CURL=0 -DJUCE_PLUGINHOST_{VST3,AU}"=1"
        -DJucePlugin_Build_AU=1 -DJucePlugin_IsSynth=1 '-DJucePlugin_VersionString=\"\"'
        -DOCTADRIFT_WITH_JUCE=1 -DOCTADRIFT_{VERSION,CONFIG,SOURCE_DIR,BUILD_DIR,PROBE_FILE}'=\"\"'
        # The kernels are checked for each processor's baseline instruction set. The Linux build compiles x86's others.
        -DHWY_COMPILE_ONLY_STATIC)
    printf '"%s"\n' "${flags[@]}" >flags.rsp
}

# Verifies that the check rejects a call that needs macOS 13.3.
require_availability_errors() {
    printf '#include <charconv>\nvoid format(char* text) { std::to_chars(text, text + 9, 0.5); }\n' >unavailable.cpp
    local architecture output
    for architecture in "${architectures[@]}"; do
        if output="$(zig/bin/zig clang @flags.rsp "--target=$architecture-apple-macos11.0" unavailable.cpp 2>&1)" ||
            [[ "$output" != *"introduced in macOS 13.3"* ]]; then
            printf '%s\nstd::to_chars(double) was not reported as unavailable for %s.\n' "$output" "$architecture" >&2
            exit 1
        fi
    done
}

install_zig
download_headers
write_units
write_flags
require_availability_errors
# The largest batches start first, so that both cores finish together.
find units -name '*.cpp' -printf '%s %p\n' | sort -rn | while read -r _ unit; do
    printf -- "--target=%s-apple-macos11.0 $unit\n" "${architectures[@]}"
done | xargs -L 1 -P "$(nproc)" zig/bin/zig clang @flags.rsp
echo "Source/ and the portable tests pass the type check for macOS 11 on ${architectures[*]}."
