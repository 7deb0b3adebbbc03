# shellcheck shell=bash
# Detects the platform, and installs the system packages that a command needs.

get_platform() {
    case "$(uname -s)" in
        Darwin) echo macos ;;
        MINGW* | MSYS* | CYGWIN*) echo windows ;;
        *) echo linux ;;
    esac
}

list_packages() {
    case "$1" in
        build)
            echo build-essential cmake ninja-build pkg-config ccache juce-modules-source juce-tools catch2 \
                libhwy-dev nlohmann-json3-dev libcli11-dev libfftw3-dev libstb-dev libsndfile1-dev libmpg123-dev \
                libasound2-dev libfreetype-dev libfontconfig-dev libx11-dev libxext-dev libxrandr-dev \
                libxinerama-dev libxcursor-dev libxcomposite-dev libxrender-dev libpng-dev libjpeg-dev \
                libflac-dev libvorbis-dev libogg-dev zlib1g-dev libebur128-dev lv2-dev fonts-dejavu-core
            # JACK 1 and JACK 2 conflict, and the headers of either are sufficient.
            [[ -e /usr/include/jack/jack.h ]] || { is_installed libjack0 && echo libjack-dev; } || echo libjack-jackd2-dev ;;
        test) echo xvfb xauth xdotool xclip lilv-utils ardour sox ffmpeg flac lame locales binutils time fonts-ipafont-gothic \
            lv2-examples mda-lv2 x42-plugins lsp-plugins-lv2 swh-lv2 ;;
        clang) echo clang-22 clang-format-22 clang-tidy-22 libclang-rt-22-dev llvm-22 shellcheck ;;
        # Without the preloader, the heap can occupy an address range that Wine must map, and a program fails to start.
        windows) echo wine wine64 wine64-preloader nsis unzip dpkg-dev xz-utils bzip2 ;;
        macos_check) echo debian-archive-keyring ;;
        fuzz) echo ffmpeg ;;
        package) echo dpkg-dev file ;;
        pictures) echo gnuplot-nox sox x42-plugins ;;
    esac
}

is_installed() {
    [[ "$(dpkg-query -W -f='${db:Status-Status}' "$1" 2>/dev/null)" == installed ]]
}

# Installs the programs that the tests run on macOS, with Homebrew, or on Windows, with Chocolatey.
install_test_programs() {
    local -a missing=() installer=(brew install)
    local program sox_package=sox
    if [[ "$(get_platform)" == windows ]]; then
        installer=(choco install --yes --no-progress)
        sox_package=sox.portable
    fi
    for program in sox ffmpeg lame flac; do
        command -v "$program" >/dev/null || missing+=("${program/sox/$sox_package}")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0

    if ! command -v "${installer[0]}" >/dev/null; then
        echo "The tests need ${missing[*]}, and ${installer[0]} is not on the PATH to install them: see docs/install.md." >&2
        exit 1
    fi
    echo "Installing: ${missing[*]}"
    "${installer[@]}" "${missing[@]}"
}

# require_packages GROUP...
require_packages() {
    if [[ "$(get_platform)" != linux ]]; then
        [[ -d "${VCPKG_ROOT:-}" ]] || { echo "Set VCPKG_ROOT to a clone of vcpkg: see docs/install.md." >&2; exit 1; }
        [[ " $* " != *" test "* ]] || install_test_programs
        return
    fi
    if ! command -v apt-get >/dev/null; then
        echo "apt-get is not on the PATH, so the libraries in docs/install.md must already be installed." >&2
        return
    fi

    local -a missing=()
    local group package
    for group in "$@"; do
        for package in $(list_packages "$group"); do
            is_installed "$package" || missing+=("$package")
        done
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0

    echo "Installing: ${missing[*]}"
    local -a apt=(env DEBIAN_FRONTEND=noninteractive apt-get)
    [[ "$(id -u)" -eq 0 ]] || apt=(sudo "${apt[@]}")
    # One broken third-party source should not stop an install from the others.
    "${apt[@]}" update -qq || true
    "${apt[@]}" install -y -qq --no-install-recommends "${missing[@]}"
}
