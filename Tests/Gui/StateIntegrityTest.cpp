#include "Model/Json.h"
#include "Support/Catch.h"
#include "Support/Patches.h"
#include "Support/PresetActions.h"
#include "Support/Programs.h"

namespace octadrift::test {
namespace {

std::string makeDocumentWithArray(int elementCount, int depth) {
    std::string elements = "0";
    for (int index = 1; index < elementCount; ++index)
        elements += ",0";
    return R"({"product": "fx", "parameters": {"pan": 0.5}, "unknown": )" + std::string(depth, '[') +
           elements + std::string(depth, ']') + "}";
}

bool isConsistent(const Document& document) {
    const std::optional<Document> preset = findFactoryPreset(document.info.name);
    return preset && preset->patch == document.patch && !document.workspace.isEdited;
}

} // namespace

TEST_CASE("State integrity: a large or deep unknown field reopens, also in both versions", "[slow]") {
    const auto [elementCount, depth] = GENERATE(table<int, int>({{150000, 3}, {300000, 1}, {1, 31}}));
    const std::string text = makeDocumentWithArray(elementCount, depth);
    EditorFixture fixture(makeEffectPatch());
    restoreProcessorState(fixture.processor, text);
    fixture.getSession().documentEditor.switchVersion();
    EditorFixture reopened(makeEffectPatch());
    restoreProcessorState(reopened.processor, saveProcessorState(fixture.processor));
    reopened.getSession().documentEditor.switchVersion();
    CHECK(reopened.processor.getPatch() == makeEffectPatch("pan=0.5"));
    CHECK((Json::parse(saveProcessorState(reopened.processor))["unknown"] == Json::parse(text)["unknown"]));

    const TempDirectory directory;
    writePreset(reopened.processor.getDocument(), directory / "large.octadrift");
    CHECK(readPreset(directory / "large.octadrift").patch == makeEffectPatch("pan=0.5"));
}

TEST_CASE("State integrity: a state over 64 MB opens, and an oversize preset is not written") {
    Processor processor(Product::fx);
    restoreProcessorState(
        processor,
        Json{{"parameters", {{"pan", 0.5}}}, {"later", std::string(maxDocumentBytes, 'x')}}.dump());
    CHECK(processor.getPatch() == makeEffectPatch("pan=0.5"));
    const TempDirectory directory;
    CHECK_THROWS_WITH(writePreset(processor.getDocument(), directory / "large.octadrift"), contains("64 MB"));
    CHECK(directory.listFileNames().empty());
    CHECK_THROWS_WITH(parseStateDocument(makeDocumentWithArray(1, 32), Product::fx), contains("limit of 32"));
}

TEST_CASE("State integrity: a save from a parameter callback contains one complete preset") {
    struct SavingHost final : juce::AudioProcessorListener {
        void audioProcessorParameterChanged(juce::AudioProcessor* processor, int /*index*/,
                                            float /*value*/) override {
            states.push_back(saveProcessorState(*processor));
        }
        void audioProcessorChanged(juce::AudioProcessor* /*processor*/,
                                   const ChangeDetails& /*details*/) override {}
        std::vector<std::string> states;
    } host;
    EditorFixture fixture(makeEffectPatch());
    fixture.processor.addListener(&host);
    fixture.getSession().documentEditor.loadPreset(getFactoryPreset("Seasick"));
    REQUIRE_FALSE(host.states.empty());
    CHECK(isConsistent(parseDocument(host.states.front())));
}

TEST_CASE("State integrity: a concurrent save never mixes two presets", "[threads]") {
    const std::array presets{getFactoryPreset("Seasick"), getFactoryPreset("Slapback")};
    EditorFixture fixture(makeEffectPatch());
    fixture.processor.loadDocument(presets[0]);
    std::atomic<bool> isFinished = false;
    std::future<int> mixedCount = std::async(std::launch::async, [&] {
        int count = 0;
        while (!isFinished) {
            const Document document = fixture.processor.getDocument();
            const Document& expected = presets[document.info.name == presets[0].info.name ? 0 : 1];
            count += document.patch != expected.patch || document.workspace.isEdited ? 1 : 0;
        }
        return count;
    });
    for (std::size_t index = 0; index < 400; ++index) {
        if (index < 300)
            fixture.processor.loadDocument(presets[index % 2]);
        else
            fixture.getSession().documentEditor.loadPreset(presets[index % 2]);
    }
    isFinished = true;
    CHECK(mixedCount.get() == 0);
}

} // namespace octadrift::test
