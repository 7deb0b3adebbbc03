# shellcheck shell=bash
# Installs and uninstalls for the current user.

# Prints each format and the directory that this user's DAWs scan for it.
list_plugin_directories() {
    case "$(get_platform)" in
        linux) printf '%s\n' "vst3 $HOME/.vst3" "lv2 $HOME/.lv2" ;;
        macos) printf '%s\n' "vst3 $HOME/Library/Audio/Plug-Ins/VST3" "component $HOME/Library/Audio/Plug-Ins/Components" ;;
        windows) printf '%s\n' "vst3 $(cygpath "$COMMONPROGRAMFILES")/VST3" ;;
    esac
}

# Prints the directory in which this user's DAWs look for the VST3 presets that come with a plug-in.
get_preset_directory() {
    case "$(get_platform)" in
        linux) echo "$HOME/.vst3/presets" ;;
        macos) echo "$HOME/Library/Audio/Presets" ;;
        windows) echo "$(cygpath "$APPDATA")/VST3 Presets" ;;
    esac
}

# DAWs save the user's own presets in the same directory, so only the installed files are removed.
remove_installed_presets() {
    local -r directory="$(get_preset_directory)" list_file="$(get_preset_directory)/Octadrift/installed.txt"
    local path
    [[ -f "$list_file" ]] || return 0
    while read -r path; do
        rm -f "$directory/$path"
    done <"$list_file"
    rm "$list_file"
    find "$directory/Octadrift" -depth -type d -empty -delete
}

# On Windows all users share the VST3 directory. Its permissions can be tested only by a write.
require_writable_plugin_directories() {
    local format directory probe_file
    [[ "$(get_platform)" == windows ]] || return 0
    while read -r format directory; do
        if ! { mkdir -p "$directory" && probe_file="$(mktemp "$directory/octadrift.XXXXXX")"; } 2>/dev/null; then
            echo "Cannot write to $(cygpath -w "$directory"). Run this from a Git Bash that was started as administrator." >&2
            exit 1
        fi
        rm "$probe_file"
    done < <(list_plugin_directories)
}

uninstall_for_user() {
    require_writable_plugin_directories
    remove_installed_presets
    local format directory name
    for name in Octadrift "Octadrift FX"; do
        while read -r format directory; do
            rm -rf "${directory:?}/$name.$format"
        done < <(list_plugin_directories)
        rm -rf "$HOME/Applications/$name.app"
        rm -f "$HOME/.local/bin/$name" "$HOME/.local/apps/$name.exe"
    done
    rm -f "$HOME"/.local/bin/octadrift{,-scanner}{,.exe} "$HOME/.local/apps/octadrift-scanner.exe" "$HOME"/.local/share/applications/octadrift{,-fx}.desktop \
        "$HOME/.local/share/icons/hicolor/scalable/apps/octadrift.svg"
}

install_for_user() {
    local -r staging_directory=build/staged
    rm -rf "$staging_directory"
    cmake --install build --config Release --prefix "$PWD/$staging_directory" >/dev/null
    # Unlinks the old files instead of overwriting them, because a running DAW may have them mapped.
    uninstall_for_user

    local format directory
    while read -r format directory; do
        mkdir -p "$directory"
        cp -R "$staging_directory/lib/$format/." "$directory"
        echo "Plug-ins: $directory"
    done < <(list_plugin_directories)

    directory="$(get_preset_directory)"
    mkdir -p "$directory"
    cp -R "$staging_directory/share/vst3/presets/." "$directory"
    (cd "$staging_directory/share/vst3/presets" && find Octadrift -type f) >"$directory/Octadrift/installed.txt"
    echo "Presets for the DAW's menu: $directory"

    mkdir -p "$HOME/.local/share"
    cp -R "$staging_directory/bin" "$HOME/.local"
    case "$(get_platform)" in
        macos) mkdir -p "$HOME/Applications" && cp -R "$staging_directory/apps/." "$HOME/Applications" ;;
        windows) cp -R "$staging_directory/apps" "$HOME/.local" ;;
        linux) cp -R "$staging_directory/share/applications" "$staging_directory/share/icons" "$HOME/.local/share" ;;
    esac
    echo "Programs: $HOME/.local/bin"
    [[ ":$PATH:" == *":$HOME/.local/bin:"* ]] ||
        echo "That directory is not on your PATH yet. Debian and Ubuntu add it when you next log in."
}
