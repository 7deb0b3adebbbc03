#!/usr/bin/env bash
# package-macos.sh [INSTALL...]: makes an installer package in build/.
# Each INSTALL is the output of "cmake --install" for one architecture. The default is the build in build/.
set -euo pipefail
umask 022
project="$(cd "$(dirname "$0")/.." && pwd)"
version="$(sed -n 's/^project(Octadrift VERSION \([0-9.]*\).*/\1/p' "$project/CMakeLists.txt")"
temporary_directory="$(mktemp -d)"
readonly project version temporary_directory merged="$temporary_directory/merged" licence_directory=share/doc/octadrift/licences
trap 'rm -rf "$temporary_directory"' EXIT

if [[ $# -eq 0 ]]; then
    cmake --install "$project/build" --config Release --prefix "$temporary_directory/install" >/dev/null
    set -- "$temporary_directory/install"
fi
readonly installs=("$@")

# merge_and_sign PROGRAM [BUNDLE]: makes a universal binary. Both are paths in an install. A bundle's signature covers
# its program.
merge_and_sign() {
    local -a slices=()
    local install
    for install in "${installs[@]}"; do
        slices+=("$install/$1")
    done
    lipo -create "${slices[@]}" -output "$merged/$1"
    chmod 755 "$merged/$1"
    codesign --force --sign - "$merged/${2:-$1}"
    codesign --verify --strict "$merged/${2:-$1}"
}

# The formats of a product share an identifier. By default, Installer would search for a bundle with that
# identifier anywhere on the disk, and upgrade it there.
print_component_plist() {
    local name
    echo '<?xml version="1.0" encoding="UTF-8"?><plist version="1.0"><array>'
    for name in Octadrift "Octadrift FX"; do
        cat <<XML
<dict>
  <key>RootRelativeBundlePath</key><string>$name.$1</string>
  <key>BundleIsRelocatable</key><false/>
  <key>BundleIsVersionChecked</key><false/>
  <key>BundleHasStrictIdentifier</key><false/>
  <key>BundleOverwriteAction</key><string>upgrade</string>
</dict>
XML
    done
    echo '</array></plist>'
}

# add_component ID TITLE DIRECTORY DESTINATION [BUNDLE_EXTENSION]: builds one selectable component package.
add_component() {
    local -r id="$1" title="$2" directory="$3" extension="${5:-}"
    local -a options=(--root "$merged/$directory" --install-location "$4" --identifier "org.octadrift.pkg.$id")
    local name
    if [[ -n "$extension" ]]; then
        for name in Octadrift "Octadrift FX"; do
            merge_and_sign "$directory/$name.$extension/Contents/MacOS/octadrift-scanner"
            merge_and_sign "$directory/$name.$extension/Contents/MacOS/$name" "$directory/$name.$extension"
        done
        print_component_plist "$extension" >"$temporary_directory/$id.plist"
        options+=(--component-plist "$temporary_directory/$id.plist")
    fi
    pkgbuild "${options[@]}" --version "$version" "$temporary_directory/$id.pkg"
    outline+="<line choice=\"$id\"/>"
    choices+="<choice id=\"$id\" title=\"$title\"><pkg-ref id=\"org.octadrift.pkg.$id\"/></choice>"
    choices+="<pkg-ref id=\"org.octadrift.pkg.$id\" version=\"$version\">$id.pkg</pkg-ref>"
}

for install in "${installs[@]}"; do
    if [[ -e "$install/$licence_directory/MISSING.txt" ]]; then
        echo "The package cannot be built, because these licences are missing:" >&2
        cat "$install/$licence_directory/MISSING.txt" >&2
        exit 1
    fi
done
cp -R "${installs[0]}/." "$merged"

# JUCE is under the AGPL, whose text neither it nor any other port has.
readonly agpl_url="${OCTADRIFT_AGPL_URL:-https://www.gnu.org/licenses/agpl-3.0.txt}" agpl_file="$merged/$licence_directory/juce/AGPL-3"
if ! curl --fail --silent --show-error --location --output "$agpl_file" "$agpl_url" ||
    ! grep -q 'GNU AFFERO GENERAL PUBLIC LICENSE' "$agpl_file" || ! grep -q 'END OF TERMS AND CONDITIONS' "$agpl_file"; then
    echo "$agpl_url did not return the text of the AGPL. Set OCTADRIFT_AGPL_URL to a copy, which may be a file: URL." >&2
    exit 1
fi

merge_and_sign bin/octadrift
merge_and_sign bin/octadrift-scanner
outline="" choices=""
add_component au "Audio Units" lib/component /Library/Audio/Plug-Ins/Components component
add_component vst3 "VST3 plug-ins" lib/vst3 /Library/Audio/Plug-Ins/VST3 vst3
add_component presets "VST3 presets" share/vst3/presets /Library/Audio/Presets
add_component apps "Apps" apps /Applications app
add_component cli "Command line" bin /usr/local/bin
add_component docs "Manual and licences" share/doc/octadrift /usr/local/share/doc/octadrift

# Installer requires Rosetta unless hostArchitectures includes arm64.
architectures="$(lipo -archs "$merged/bin/octadrift" | xargs | tr ' ' ,)"
cat >"$temporary_directory/distribution.xml" <<XML
<?xml version="1.0" encoding="UTF-8"?>
<installer-gui-script minSpecVersion="2">
  <title>Octadrift $version</title>
  <options customize="allow" require-scripts="false" hostArchitectures="$architectures"/>
  <domains enable_localSystem="true"/>
  <volume-check><allowed-os-versions><os-version min="11.0"/></allowed-os-versions></volume-check>
  <choices-outline>$outline</choices-outline>
  $choices
</installer-gui-script>
XML

system=macos
[[ "$architectures" == *,* ]] || system+="-$architectures"
mkdir -p "$project/build"
productbuild --distribution "$temporary_directory/distribution.xml" --package-path "$temporary_directory" "$project/build/octadrift-$version-$system.pkg"
