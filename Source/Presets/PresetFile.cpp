#include "Presets/PresetFile.h"

#include "Platform/AtomicFile.h"

namespace octadrift {

Document readPreset(const juce::File& file) {
    const juce::MemoryBlock data = readFile(file, maxDocumentMegabytes);
    try {
        Document document = toPresetDocument(
            parseDocument(juce::String::createStringFromData(data.getData(), static_cast<int>(data.getSize()))
                              .toStdString()));
        if (document.info.name.empty())
            document.info.name = decodeFileStem(file);
        return document;
    } catch (const UserError& error) {
        throw makeFileError("load", file, error.what());
    }
}

std::string serialisePreset(const Document& document) {
    std::string text = writeDocument(toPresetDocument(document));
    if (text.size() > maxDocumentBytes)
        throw UserError("the preset's size of " + std::to_string(text.size()) +
                        " bytes exceeds the limit of " + std::to_string(maxDocumentMegabytes) + " MB");
    return text;
}

void writePreset(const Document& document, const juce::File& file) {
    writeFile(file, serialisePreset(document));
}

} // namespace octadrift
