#include "Presets/PresetLibrary.h"

#include "Model/Text.h"
#include "Platform/AtomicFile.h"
#include "Platform/Trash.h"

namespace octadrift {

PresetLibrary::PresetLibrary(Product product)
    : PresetLibrary(product, getUserDirectory().getChildFile("Presets/" +
                                                             toJuce(getInfo(product).presetDirectoryName))) {}

PresetLibrary::PresetLibrary(Product product, const juce::File& presetDirectory)
    : favourites(presetDirectory.getChildFile("Favourites.txt")),
      recents(presetDirectory.getChildFile("Recent.txt")), libraryProduct(product),
      userPresetDirectory(presetDirectory) {}

void PresetLibrary::scan() {
    scanTask.cancel();
    userFiles = UserPresets::scan(userPresetDirectory, libraryProduct, userFiles, [](double) {});
    hasScanned = true;
    rebuildList();
}

void PresetLibrary::startScan() {
    if (presets.empty())
        rebuildList();
    if (!isScanning())
        scanTask.start([scanDirectory = userPresetDirectory, product = libraryProduct,
                        previous = userFiles](const ProgressCallback& progress) {
            return UserPresets::scan(scanDirectory, product, previous, progress);
        });
}

bool PresetLibrary::poll() {
    std::optional<UserPresets> found = scanTask.poll();
    if (!found)
        return false;
    userFiles = std::move(*found);
    hasScanned = true;
    rebuildList();
    return true;
}

bool PresetLibrary::waitForScan(std::chrono::milliseconds timeout) {
    if (!scanTask.waitFor(timeout))
        return false;
    poll();
    return true;
}

void PresetLibrary::ensureScanned() {
    while (isScanning())
        waitForScan(std::chrono::seconds(1));
    if (!hasScanned)
        scan();
}

void PresetLibrary::updateEntries(std::initializer_list<juce::File> changedFiles) {
    for (const juce::File& file : changedFiles)
        userFiles.updateEntry(file, libraryProduct);
    rebuildList();
}

void PresetLibrary::rebuildList() {
    ++revision;
    presets.clear();
    for (const Document& document : getFactoryPresets(libraryProduct)) {
        const PresetInfo& info = document.info;
        presets.push_back(
            {toJuce(info.name), toJuce(info.category), toJuce(info.description), info.tags, {}, &document});
    }
    std::multimap<std::pair<juce::String, juce::String>, const Preset*> sorted;
    for (const auto& [path, entry] : userFiles.entriesByPath)
        if (const std::optional<Preset>& preset = entry.preset)
            sorted.emplace(std::pair(preset->category.toLowerCase(), preset->name.toLowerCase()), &*preset);
    for (const auto& [sortKey, preset] : sorted)
        presets.push_back(*preset);

    std::map<juce::String, juce::String> spellings;
    for (Preset& preset : presets)
        preset.category = spellings.emplace(preset.category.toLowerCase(), preset.category).first->second;
    categoryNames.clear();
    for (const auto& [key, spelling] : spellings)
        categoryNames.add(spelling);
}

std::vector<std::string> PresetLibrary::getScanErrors() const {
    std::vector<std::string> errors;
    for (const auto& [path, entry] : userFiles.entriesByPath)
        if (!entry.errorMessage.empty())
            errors.push_back(entry.errorMessage);
    return errors;
}

const Preset* PresetLibrary::findPreset(const juce::String& name) const {
    const auto found = std::ranges::find_if(presets, [requestedName = name.trim()](const Preset& preset) {
        return requestedName.equalsIgnoreCase(preset.name);
    });
    return found == presets.end() ? nullptr : &*found;
}

bool PresetLibrary::wouldReplace(const juce::String& name) {
    if (name.trim().isEmpty())
        throw UserError("a preset needs a name");
    if (findFactoryPreset(name.toStdString()))
        throw UserError("a factory preset is called " + quoteText(name.trim().toStdString()) +
                        ": choose another name");
    ensureScanned();
    // Since the scan, another instance may have saved a preset of this name, or renamed or deleted it.
    const Preset* existing = findPreset(name);
    const juce::File file = existing != nullptr
                                ? existing->file
                                : userPresetDirectory.getChildFile(sanitiseFileName(name) + presetExtension);
    if (existing != nullptr || file.existsAsFile())
        updateEntries({file});
    return findPreset(name) != nullptr;
}

void PresetLibrary::save(const Document& document) {
    const juce::String name = toJuce(document.info.name);
    const std::string text = serialisePreset(document);
    const bool isReplacing = wouldReplace(name);
    if (const juce::Result result = toNativeFile(userPresetDirectory).createDirectory(); result.failed())
        throw makeFileError("create", userPresetDirectory, result.getErrorMessage().toStdString());
    const juce::File file =
        isReplacing ? findPreset(name)->file
                    : userPresetDirectory.getNonexistentChildFile(sanitiseFileName(name), presetExtension);
    if (isReplacing) {
        // A copy goes to the trash, so that the original exists until the atomic write replaces it.
        const juce::TemporaryFile backup(file, file.getNonexistentSibling());
        if (!toNativeFile(file).copyFileTo(toNativeFile(backup.getFile())))
            throw makeFileError("replace", file, "the backup copy could not be written");
        moveToTrash(backup.getFile());
    }
    writeFile(file, text);
    updateEntries({file});
}

void PresetLibrary::rename(const Preset& preset, const juce::String& newName) {
    const Preset original = preset; // NOLINT(performance-*): the scan replaces the list
    if (wouldReplace(newName) && findPreset(newName)->file != original.file)
        throw UserError("you already have a preset called " + quoteText(newName.trim().toStdString()));
    Document document = readPreset(original.file);
    document.info.name = newName.trim().toStdString();
    writePreset(document, original.file);
    // The preset's name is stored in the document, so a failure to rename the file is harmless.
    juce::File newFile = original.file.getSiblingFile(sanitiseFileName(newName) + presetExtension);
    if (newFile != original.file) {
        newFile = newFile.getNonexistentSibling();
        toNativeFile(original.file).moveFileTo(toNativeFile(newFile));
    }
    updateEntries({original.file, newFile});
    for (NameList* names : {&favourites, &recents})
        names->rename(original.name, newName);
}

void PresetLibrary::remove(const Preset& preset) {
    const juce::File file = preset.file;
    moveToTrash(file);
    // A running scan may already have listed the file.
    const bool wasScanning = isScanning();
    scanTask.cancel();
    updateEntries({file});
    if (wasScanning)
        startScan();
}

} // namespace octadrift
