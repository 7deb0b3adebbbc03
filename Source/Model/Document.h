#pragma once

#include "Model/LaneLink.h"
#include "Model/Patch.h"

#include <map>
#include <set>
#include <string>

namespace octadrift {

inline constexpr int documentFormat = 3;
/// The size limit for a preset file or pasted text. A host's state has no size limit.
inline constexpr int maxDocumentMegabytes = 64;
inline constexpr std::size_t maxDocumentBytes = std::size_t{maxDocumentMegabytes} << 20U;
inline constexpr int maxDocumentDepth = 32;

/// A document field that this version does not recognise or cannot parse. The field is saved again unchanged,
/// until the user edits the fallback value that was loaded instead.
struct UnreadField {
    std::string jsonPointer;  ///< Routes are addressed by slot key; see `buildDocumentTree`.
    std::string originalJson; ///< The value as loaded.
    std::string fallbackJson; ///< The value that this version would write instead.
    std::string reason;
    bool isInvalid = false;                ///< The value violates the format that the document declares.
    std::string conflictingRoutePointer{}; ///< For a duplicate slot: the route that occupies the slot. The
                                           ///< field is dropped with that route.

    bool operator==(const UnreadField&) const = default;
};

/// The preset's data outside the Patch: metadata, the tuning's text, the hosted plug-in and unread fields.
struct PresetInfo {
    std::string name = "Init";
    std::string category;
    std::string description;
    std::vector<UnreadField> unreadFields;
    ScalaTuning tuning{};
    std::array<std::string, macroCount> macroNames{}; ///< Empty for an unnamed macro.
    std::optional<SlotContent> plugin{};
    std::vector<std::string> tags{}; ///< Search terms for the browser.

    [[nodiscard]] bool hasTuning() const { return tuning != ScalaTuning{}; }

    bool operator==(const PresetInfo&) const = default;
};

/// Splits `text` at commas. The tags are trimmed and in lower case, and none is empty.
std::vector<std::string> parseTags(std::string_view text);

/// Returns the user's name for a macro if it has one, otherwise the source's default name.
inline std::string_view getDisplayName(Source source, const PresetInfo& info) {
    const int macro = toIndex(source) - toIndex(Source::macro1);
    return isMacro(source) && !info.macroNames[macro].empty() ? info.macroNames[macro]
                                                              : getDisplayName(source);
}

/// The A/B comparison state. The document's patch is the active version.
struct Versions {
    bool isBActive = false;
    std::string inactiveDocument; ///< Serialised, without its plug-in. Empty until B is first selected.
    std::optional<SlotContent> inactivePlugin{};

    bool operator==(const Versions&) const = default;
};

/// Settings of the Vary command, which randomises the parameters outside `lockedSections`.
struct VarySettings {
    float amount = 0.25F;
    std::set<Section> lockedSections{};

    bool operator==(const VarySettings&) const = default;
};

/// The song settings whose current values came with the loaded preset. See Model/SongSettings.h.
struct PresetOverrides {
    std::map<Param, float> values{};         ///< The MPE setup values that the preset applied.
    std::optional<ScalaTuning> songTuning{}; ///< Set while a preset's tuning is active. Empty text is 12-TET.

    bool operator==(const PresetOverrides&) const = default;
};

/// State that is saved in the host's session but not in presets. Loading a preset does not replace it.
struct Workspace {
    static constexpr float minEditorScale = 0.75F;
    static constexpr float maxEditorScale = 2.0F;

    static constexpr float minEditorExtent = 100.0F;
    static constexpr float maxEditorExtent = 20000.0F;

    float editorScale = 1.0F; ///< The zoom that the user chose.

    std::string selectedSourceKey;           ///< The key of the source that the editor displays.
    bool isEdited = false;                   ///< The saved result of `EditState::isEdited`.
    std::map<int, Param> learnedControllers; ///< MIDI learn: controller number to parameter.
    Versions versions{};
    VarySettings vary{};
    std::optional<PresetOverrides> overrides{}; ///< Absent in presets, and before format 3.
    LaneLinks links{};
    /// The window's size in pixels, divided by `editorScale`. Absent for the product's default size.
    std::optional<float> editorWidth{}, editorHeight{};
    /// Marks a state that was made for a DAW's preset menu. It loads as a preset does, so the song's settings
    /// stay.
    bool isPreset = false;

    bool operator==(const Workspace&) const = default;
};

/// The contents of a preset file or of a host's saved state.
struct Document {
    Patch patch;
    PresetInfo info;
    Workspace workspace;

    bool operator==(const Document&) const = default;
};

/// Throws a UserError if `document` is not for `product`.
void requireProduct(const Document& document, Product product);

/// Derives `patch.tuning` from `info.tuning`. A document's tuning is its text: the pitches are a cache for
/// the audio thread.
void updateKeyPitches(Patch& patch, const PresetInfo& info);
/// Stores `tuning` in `info`, and updates the key pitches. Throws a UserError, without modifying either
/// argument, if the product is the effect.
void applyTuning(Patch& patch, PresetInfo& info, const ScalaTuning& tuning);

/// Stores `content` in `info`, and derives `patch.mappingKeys` from it.
void setSlotContent(Patch& patch, PresetInfo& info, std::optional<SlotContent> content);

/// Parses a host's state leniently: fields that cannot be read go to `info.unreadFields`. Throws a UserError
/// only if `text` is not a document for `product`.
Document parseStateDocument(std::string_view text, Product product);
/// Parses a preset file strictly. Throws a UserError with the reason of the first invalid field.
Document parseDocument(std::string_view text);

/// Serialises `document` as JSON. `parseStateDocument` accepts every result.
std::string writeDocument(const Document& document);
/// Returns the unread fields whose fallback values the user has not changed.
std::vector<UnreadField> getPreservedFields(const Document& document);
/// Returns `document` as a preset file stores it: bypass off, no workspace and no invalid fields.
Document toPresetDocument(Document document);

} // namespace octadrift
