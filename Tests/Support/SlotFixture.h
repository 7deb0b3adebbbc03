#pragma once

#include "Model/SlotEdits.h"
#include "Platform/Files.h"
#include "Plugin/Processor.h"
#include "Probe/ProbeControl.h"
#include "Support/Catch.h"
#include "Support/Patches.h"
#include "Support/ProcessorHelpers.h"
#include "Support/Wait.h"

namespace octadrift::test {

/// The module of the test VST3, kept loaded so that a test can reach its instances.
class ProbeModule {
public:
    static ProbeControl& getLatestInstance() { return *callFunction<ProbeControl*>("getLatestProbe"); }
    static int getInstanceCount() { return callFunction<int>("getProbeCount"); }

    /// The ID of the effect or of the synthesiser: JUCE's hash of its class ID.
    static PluginReference getReference(bool isSynthesiser = false) {
        constexpr std::uint32_t word = 0x50505050U;
        const std::uint32_t hash =
            ((word * 31 + word) * 31 + word) * 31 + (word & ~0xFFU) + (isSynthesiser ? 1 : 0);
        return {"VST3", juce::String::toHexString(static_cast<int>(hash)).toStdString(),
                isSynthesiser ? "Slot Probe Synth" : "Slot Probe"};
    }

private:
    template <typename Result>
    static Result callFunction(const char* name) {
        static juce::DynamicLibrary library(resolvePath(OCTADRIFT_PROBE_FILE).getFullPathName());
        return reinterpret_cast<Result (*)()>(library.getFunction(name))();
    }
};

/// Returns a document that hosts `reference`, with `parameterIds` mapped in order and then `edits` applied.
inline Document makeHostingDocument(Product product, const PluginReference& reference,
                                    const std::vector<std::string>& parameterIds = {},
                                    const std::string& edits = {}) {
    Document document{Patch::createInit(product), {}, {}};
    choosePlugin(document.patch, document.info, reference,
                 /*isHostedInstrument=*/product == Product::instrument);
    for (int index = 0; index < std::ssize(parameterIds); ++index)
        mapParameter(document.patch, document.info, index,
                     {parameterIds[index], "Hosted " + parameterIds[index]}, 0.0F);
    applyPatchEdits(document.patch, edits);
    return document;
}

/// As `makeHostingDocument`, for the effect with the probe.
inline Document makeProbeDocument(const std::vector<std::uint32_t>& parameterIds = {},
                                  const std::string& edits = {}) {
    std::vector<std::string> ids(parameterIds.size());
    std::ranges::transform(parameterIds, ids.begin(), [](std::uint32_t id) { return std::to_string(id); });
    return makeHostingDocument(Product::fx, ProbeModule::getReference(), ids, edits);
}

/// Restores `document` as a host does, and waits for any scan.
inline void restoreAndWait(Processor& processor, const Document& document) {
    restoreProcessorState(processor, writeDocument(document));
    REQUIRE(waitUntil([&processor] {
        processor.flushHostNotifications();
        return processor.getPluginLoader().getStatus() != PluginLoader::Status::searching;
    }));
}

inline SlotContent getSlotContent(const Document& document) {
    return document.info.plugin.value_or(SlotContent{});
}

} // namespace octadrift::test
