#include "Offline/Vary.h"
#include "Offline/Audio/LoudnessMeter.h"
#include "Presets/FactoryPresets.h"
#include "Support/TestHost.h"

namespace octadrift::test {
namespace {

/// Returns the loudness of 20 s of `patch`. The notes, input and length differ from those that Vary measures.
double measurePatchLufs(const Patch& patch) {
    TestHost host(patch);
    for (const int note : {50, 57, 62, 65})
        host.sendNoteOn(note, 100);
    host.input = [](int, double seconds) {
        return static_cast<float>(0.1 *
                                  (std::fmod(110.0 * seconds, 1.0) + std::fmod(277.0 * seconds, 1.0) - 1.0));
    };
    const RenderResult result = host.renderSeconds(20.0);
    LoudnessMeter meter(2, 48000.0);
    meter.addBlock(std::array{result.left.data(), result.right.data()}.data(),
                   static_cast<int>(result.left.size()));
    return meter.getLufs();
}

} // namespace

TEST_CASE("Vary changes only active, unlocked parameters, and preserves the musical key and the pins") {
    const Patch patch =
        makeInstrumentPatch("osc1_tune=7 osc1_fine=3 osc1_fray=0.3 filter_type=lowpass reverb=on notes=scale "
                            "lane1:filter_cutoff:0.2 lane3:pitch:0.125 lane1@4:0:1");
    std::set<std::string> changedKeys;
    for (std::uint32_t variation = 0; variation < 20; ++variation) {
        const Patch varied =
            varyPatch(patch, {0.5F, {Section::reverb, toSection(getLaneGenerator(1))}}, variation);
        CHECK((varied.pins == patch.pins && varied.routes == patch.routes));
        forEachChange(patch.values, varied.values, [&](Param id) {
            changedKeys.insert(getParameterSpec(id).key);
            if (getParameterSpec(id).isContinuous())
                CHECK_THAT(getParameterSpec(id).range.toNormalised(varied.values[id]),
                           within(getParameterSpec(id).range.toNormalised(patch.values[id]), 0.126));
        });
    }
    for (const char* key :
         {"osc1_seed", "osc1_fray", "filter_cutoff", "lane1_seed", "route1_amount", "amp_release"})
        CHECK(changedKeys.contains(key));
    for (const char* key : {"osc1_tune", "osc1_fine", "osc1_warp", "osc2_seed", "lane2_seed", "lane4_seed",
                            "reverb_decay", "delay_time", "scale_root", "route2_amount", "lane1_depth"})
        CHECK_FALSE(changedKeys.contains(key));
    CHECK(varyPatch(patch, {}, 3) == varyPatch(patch, {}, 3));
}

TEST_CASE("Vary keeps the loudness within 3 dB", "[slow]") {
    // The cases are named, so that a new factory preset leaves them unchanged.
    const std::vector<std::string> instrumentNames{
        "Acid Terrain", "Fraying Bass", "Engine Room", "Dub Chord",     "Tine",      "Hot Wire",
        "Whistler",     "Faded Film",   "Slow Bloom",  "Vowel Sea",     "Hand Clap", "Shaker",
        "Quill",        "Telegraph",    "Downlifter",  "Night Insects", "Thunder"};
    const std::vector<std::string> effectNames{"Arp Out",      "Small Amp",   "Fluttering Highs",
                                               "Stone Phaser", "Noise Riser", "Hit Pluck",
                                               "Bright Plate", "Small Room",  "Shortwave"};
    for (auto [names, variation] : {std::pair(instrumentNames, 0U), {effectNames, 15U}}) {
        for (const std::string& name : names) {
            const Document preset = findFactoryPreset(name).value_or(Document());
            REQUIRE(preset.info.name == name);
            Patch varied = varyPatch(preset.patch, {0.5F}, ++variation);
            matchLoudness(varied, measureAuditionLoudness(preset.patch, [](double) {}), [](double) {});
            INFO(preset.info.name);
            CHECK_THAT(measurePatchLufs(varied), within(measurePatchLufs(preset.patch), 3.0));
        }
    }
}

} // namespace octadrift::test
