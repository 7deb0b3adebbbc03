// A build step that writes the factory presets in the formats that a DAW lists in its own menu.
//
// Usage: octadrift_host_presets instrument|fx vst3 PLUGIN_CODES DIRECTORY
//        octadrift_host_presets instrument|fx lv2 PLUGIN_URI BUNDLE_DIRECTORY
//
// PLUGIN_CODES is the manufacturer's four characters, followed by the plug-in's.

#include "Model/ErrorMessages.h"
#include "Platform/AtomicFile.h"
#include "Presets/FactoryPresets.h"

#include <iostream>
#include <span>

namespace octadrift {
namespace {

/// Hosts show one flat list, which the category's name sorts.
juce::String getMenuLabel(const Document& preset) {
    return toJuce(preset.info.category + " - " + preset.info.name);
}

std::string writeHostState(Document preset) {
    preset.workspace.isPreset = true;
    return writeDocument(preset);
}

void recreateDirectory(const juce::File& directory) {
    if (!directory.deleteRecursively() || directory.createDirectory().failed())
        throw UserError("cannot create " + directory.getFullPathName().toStdString());
}

/// A .vstpreset is a header, the component's state, and a list that has the state's offset and size.
void writeVst3Presets(Product product, std::string_view pluginCodes, const juce::File& directory) {
    constexpr juce::int64 headerSize = 48;
    // JUCE derives the class ID from this prefix and the codes.
    const juce::String classId =
        "ABCDEF019182FAEB" +
        juce::String::toHexString(pluginCodes.data(), static_cast<int>(pluginCodes.size()), 0).toUpperCase();
    recreateDirectory(directory);
    for (const Document& preset : getFactoryPresets(product)) {
        const std::string state = writeHostState(preset);
        juce::MemoryOutputStream stream;
        stream << "VST3";
        stream.writeInt(1);
        stream << classId;
        stream.writeInt64(headerSize + std::ssize(state));
        stream.write(state.data(), state.size());
        stream << "List";
        stream.writeInt(1);
        stream << "Comp";
        stream.writeInt64(headerSize);
        stream.writeInt64(std::ssize(state));
        writeFile(directory.getChildFile(getMenuLabel(preset) + ".vstpreset"),
                  {static_cast<const char*>(stream.getData()), stream.getDataSize()});
    }
}

void writeLv2Presets(Product product, const juce::String& pluginUri, const juce::File& bundle) {
    const juce::File manifestFile = bundle.getChildFile("manifest.ttl");
    // JUCE ends the manifest with a preset for the one program, which would do nothing.
    juce::String manifest =
        manifestFile.loadFileAsString().upToFirstOccurrenceOf("<" + pluginUri + ":preset", false, false);
    recreateDirectory(bundle.getChildFile("presets"));
    for (const Document& preset : getFactoryPresets(product)) {
        const juce::String id = toJuce(preset.info.name).replaceCharacter(' ', '_');
        const juce::String subject = "<" + pluginUri + ":preset:" + id + ">\n";
        const std::string state = writeHostState(preset);
        manifest << subject << "\ta pset:Preset ;\n\tlv2:appliesTo <" << pluginUri << "> ;\n\trdfs:label "
                 << getMenuLabel(preset).quoted() << " ;\n\trdfs:seeAlso <presets/" << id << ".ttl> .\n\n";
        writeFile(bundle.getChildFile("presets/" + id + ".ttl"),
                  (subject + "\t<http://lv2plug.in/ns/ext/state#state> [ <" + pluginUri + ":StateString> " +
                   juce::MemoryBlock(state.data(), state.size()).toBase64Encoding().quoted() + " ] .\n")
                      .toStdString());
    }
    writeFile(manifestFile, manifest.toStdString());
}

} // namespace
} // namespace octadrift

int main(int argumentCount, char** argumentValues) try {
    using namespace octadrift;
    const std::span arguments(argumentValues, static_cast<std::size_t>(argumentCount));
    const Product product = arguments[1] == getKey(Product::fx) ? Product::fx : Product::instrument;
    const juce::File directory = juce::File::getCurrentWorkingDirectory().getChildFile(toJuce(arguments[4]));
    if (std::string_view(arguments[2]) == "vst3")
        writeVst3Presets(product, arguments[3], directory);
    else
        writeLv2Presets(product, arguments[3], directory);
    return 0;
} catch (...) {
    std::cerr << octadrift::describeCurrentException() << '\n';
    return 1;
}
