#pragma once

#include "Model/Document.h"

namespace octadrift {

/// The content of a preset when it was loaded or saved, against which edits are detected.
struct Baseline {
    Patch patch;
    std::array<std::string, macroCount> macroNames;
    std::optional<SlotContent> plugin{};

    bool operator==(const Baseline&) const = default;
};

/// The part of a document that the user edits, and that an undo step restores.
struct EditState {
    Patch patch;
    PresetInfo info;
    std::optional<Baseline> baseline; ///< Unknown if the document was already edited when it was stored.
    Versions versions;
    PresetOverrides overrides;
    LaneLinks links{};

    static EditState fromDocument(const Document& document);
    /// Returns the state as a document with `workspace`, in which it sets the fields that derive from the
    /// state.
    [[nodiscard]] Document toDocument(Workspace workspace) const;

    /// The one test for edits: true if the patch, the macro names or the plug-in differ from `reference` in
    /// anything that belongs to the preset.
    [[nodiscard]] bool isEditedSince(const Baseline& reference) const;
    /// True if the state is edited since its own baseline, or that baseline is unknown.
    [[nodiscard]] bool isEdited() const { return !baseline || isEditedSince(*baseline); }
    /// Makes the current content the baseline, under the name, category and description of `savedInfo`.
    void markSaved(const PresetInfo& savedInfo);
    /// Renames each of A and B that is named `oldName`.
    void renamePreset(const std::string& oldName, const std::string& newName);

    /// The active version as a document for `Versions::inactiveDocument`, without the song's settings or the
    /// plug-in.
    [[nodiscard]] std::string serialiseVersion() const;
    /// Activates the other of A and B, which starts as a copy.
    void switchVersion();
    /// Replaces the inactive version with a copy of the active one.
    void copyToOtherVersion();

    bool operator==(const EditState&) const = default;
};

} // namespace octadrift
