#include "Offline/Render.h"
#include "Presets/PresetLibrary.h"
#include "Support/Programs.h"
#include "Support/TestHost.h"

namespace octadrift::test {

TEST_CASE(
    "Names that are unsafe as paths save, list and load inside the preset directory, and overwrite nothing") {
    const TempDirectory directory;
    const std::vector<std::string> names{"a/b",
                                         "a\\b",
                                         "a-b",
                                         "..",
                                         ".",
                                         "../../up",
                                         "CON",
                                         "com1",
                                         "v1.2",
                                         "v1.3",
                                         "~",
                                         ".hidden",
                                         "\U0001F30A",
                                         "\U0001F525",
                                         "Gr\u00f6\u00dfe",
                                         "$(x) \"q\"",
                                         std::string(300, 'x'),
                                         std::string(301, 'x')};
    PresetLibrary library(Product::fx, directory / "presets");
    const auto makeNumberedPatch = [](std::size_t index) {
        return makeEffectPatch("lane1_seed=" + std::to_string(index));
    };
    for (std::size_t index = 0; index < names.size(); ++index) {
        CHECK_FALSE(library.wouldReplace(toJuce(names[index])));
        library.save({makeNumberedPatch(index), {names[index], "", "", {}}, {}});
    }
    PresetLibrary reopened(Product::fx, directory / "presets");
    reopened.scan();
    for (std::size_t index = 0; index < names.size(); ++index) {
        INFO(names[index]);
        const Preset* found = reopened.findPreset(toJuce(names[index]));
        REQUIRE(found != nullptr);
        CHECK(found->load().patch == makeNumberedPatch(index));
        CHECK(found->file.getParentDirectory() == directory / "presets");
    }
    CHECK(directory.listFileNames() == std::vector<std::string>{"presets"});
    CHECK(reopened.findPreset("CON")->file.getFileName() != "CON.octadrift");
    CHECK(reopened.wouldReplace("V1.2"));
    CHECK_THROWS_WITH(library.save({makeEffectPatch(), {"  ", "", "", {}}, {}}), contains("needs a name"));
}

TEST_CASE("A UTF-16 preset file loads, and a malformed or oversize file is reported and skipped") {
    const TempDirectory directory;
    (directory / "Wide.OCTADRIFT")
        .replaceWithText(R"({"product": "fx", "parameters": {"mix": 0.5}})", true, true);
    (directory / "cut.octadrift").replaceWithText("{\"product\": ");
    (directory / "big.octadrift").replaceWithText(juce::String::repeatedString(" ", (64 << 20) + 1));
    PresetLibrary library(Product::fx, directory.path);
    library.scan();
    REQUIRE(library.findPreset("wide") != nullptr);
    CHECK(library.findPreset("wide")->load().patch == makeEffectPatch("mix=0.5"));
    CHECK(library.getScanErrors().size() == 2);
    CHECK_THROWS_WITH(readPreset(directory / "cut.octadrift"),
                      contains("cut.octadrift") && contains("unexpected end"));
    CHECK_THROWS_WITH(readPreset(directory / "big.octadrift"), contains("64 MB"));
}

TEST_CASE("A loop detunes each held note to an integer number of cycles, independently of the bend range") {
    const TempDirectory directory;
    RenderJob job;
    job.settings.document.patch = makeInstrumentPatch("osc1_body=1 bend_range=0");
    job.settings.lengthSeconds = 0.5;
    job.notes = {48, 57};
    job.isLoop = true;
    renderAudio(job, directory / "loop.wav", [](double) {});
    const Samples loop = readAudio(directory / "loop.wav").channels[0];
    // The first half precedes the crossfade. Note 48 is 65.4 cycles per loop, and note 57 is exactly 110.
    const PowerSpectrum spectrum(slice(loop, 0, 12000), 48000);
    CHECK_THAT(spectrum.getCentroidHz(90, 175), within(130.0, 0.05));
    CHECK_THAT(spectrum.getCentroidHz(175, 260), within(220.0, 0.05));
}

} // namespace octadrift::test
