#pragma once

#include "Platform/Task.h"
#include "Presets/PresetFile.h"

namespace octadrift {

/// A preset's metadata for display in a list. `load` reads the full document on demand.
struct Preset {
    juce::String name, category, description;
    std::vector<std::string> tags{};
    juce::File file{};                         ///< Empty for a factory preset.
    const Document* factoryDocument = nullptr; ///< Null for a user preset.

    /// Throws a UserError if the file is missing or invalid.
    [[nodiscard]] Document load() const;
};

/// An index of the preset files in a directory tree.
struct UserPresets {
    struct Entry {
        juce::Time modificationTime;
        juce::int64 size = 0;
        std::optional<Preset> preset{}; ///< Empty if the file is invalid or for the other product.
        std::string errorMessage{};
    };
    std::map<juce::String, Entry> entriesByPath;

    /// Reads one file again, or removes its entry if it no longer exists.
    void updateEntry(const juce::File& file, Product product);

    /// Indexes `directory`, reusing the entries of `previous` whose size and modification time are unchanged.
    static UserPresets scan(const juce::File& directory, Product product, const UserPresets& previous,
                            const ProgressCallback& reportProgress);
};

} // namespace octadrift
