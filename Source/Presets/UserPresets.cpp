#include "Presets/UserPresets.h"

#include "Model/ErrorMessages.h"
#include "Presets/FactoryPresets.h"

#include <set>

namespace octadrift {
namespace {

void readEntry(const juce::File& file, Product product, UserPresets::Entry& entry) {
    try {
        const Document document = readPreset(file);
        const PresetInfo& info = document.info;
        // A user preset can have a factory preset's name: release 1.0 allowed it, and later releases add
        // presets.
        const bool hasNameConflict = findFactoryPreset(info.name).has_value();
        if (document.patch.product == product)
            entry.preset = {toJuce(info.name).trim() + (hasNameConflict ? " (user)" : ""),
                            toJuce(info.category.empty() ? "User" : info.category).trim(),
                            toJuce(info.description), info.tags, file};
    } catch (...) {
        entry.errorMessage = describeCurrentException();
    }
}

/// The preset files in `root` and its subdirectories, without hidden ones. JUCE's iterator would corrupt a
/// name that is not UTF-8.
std::vector<juce::File> findPresetFiles(const juce::File& root, const ProgressCallback& reportProgress) {
    std::vector<juce::File> files;
    std::set<std::filesystem::path> visited; // A symbolic link may lead back to an ancestor.
    for (std::vector pending{toPath(root)}; !pending.empty();) {
        const std::filesystem::path directory = std::move(pending.back());
        pending.pop_back();
        std::error_code ignored;
        if (!visited.insert(std::filesystem::weakly_canonical(directory, ignored)).second)
            continue;
        for (const std::filesystem::directory_entry& item :
             std::filesystem::directory_iterator(directory, ignored)) {
            reportProgress(0.0);
            const juce::File file = toFile(item.path());
            if (file.isHidden())
                continue;
            if (item.is_directory(ignored))
                pending.push_back(item.path());
            else if (file.hasFileExtension(presetExtension))
                files.push_back(file);
        }
    }
    return files;
}

} // namespace

Document Preset::load() const {
    if (factoryDocument != nullptr)
        return *factoryDocument;
    Document document = readPreset(file);
    document.info.name = name.toStdString();
    document.info.category = category.toStdString();
    return document;
}

void UserPresets::updateEntry(const juce::File& file, Product product) {
    entriesByPath.erase(file.getFullPathName());
    if (toNativeFile(file).existsAsFile())
        readEntry(file, product, entriesByPath[file.getFullPathName()]);
}

UserPresets UserPresets::scan(const juce::File& directory, Product product, const UserPresets& previous,
                              const ProgressCallback& reportProgress) {
    UserPresets result;
    for (const juce::File& file : findPresetFiles(directory, reportProgress)) {
        reportProgress(0.0);
        const juce::File native = toNativeFile(file);
        Entry& entry = result.entriesByPath[file.getFullPathName()] = {native.getLastModificationTime(),
                                                                       native.getSize()};
        const auto previousEntry = previous.entriesByPath.find(file.getFullPathName());
        // Timestamps may have a resolution of seconds, so a recent file could change again undetected.
        const bool isTimestampReliable =
            (juce::Time::getCurrentTime() - entry.modificationTime).inSeconds() > 2.0;
        if (previousEntry != previous.entriesByPath.end() &&
            previousEntry->second.modificationTime == entry.modificationTime &&
            previousEntry->second.size == entry.size)
            entry = previousEntry->second;
        else
            readEntry(file, product, entry);
        if (!isTimestampReliable)
            entry.modificationTime = {};
    }
    return result;
}

} // namespace octadrift
