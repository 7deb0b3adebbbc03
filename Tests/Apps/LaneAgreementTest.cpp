#include "Offline/SeedSearch.h"
#include "Presets/PresetFile.h"
#include "Support/FakePlugin.h"
#include "Support/Programs.h"

#include "Support/TestHost.h"

namespace octadrift::test {

TEST_CASE(
    "The timeline, the sound, CC, CV, exports and a hosted plug-in agree on each format 3 lane setting") {
    const std::string settings = GENERATE(
        "laneN_sparsity=0.6", "laneN_sparsity=0.7 laneN_polarity=unipolar",
        "laneN_variation=0.4 laneN_variant=12",
        "laneN_pin_loop=4 laneN_pin_rate=5.5 laneN@0:-1:0 laneN@1:0.5:1",
        "laneN_pin_loop=2 laneN_pin_sync=1/8 laneN@0:-1 laneN@1:-1:1 laneN_sparsity=0.3 laneN_variation=1");
    INFO(settings);
    const auto makePatch = [&](int laneNumber, const std::string& edits) {
        return makeEffectPatch(toJuce("laneN_seed=5 laneN_rate=3 " + settings + " " + edits)
                                   .replace("laneN", "lane" + juce::String(laneNumber))
                                   .toStdString());
    };
    // The reference is lane 1's CV, played from the start of the song. All else starts at 4 s.
    constexpr int sampleCount = 96000;
    const Samples expected = slice(renderLaneCv(makePatch(1, ""), 6.0), 192000);
    const HostSetup setup{.blockSize = 37, .startSeconds = 4.0};
    const auto measureError = [&](const Samples& actual) {
        return measurePeak(subtractSamples(actual, expected));
    };
    REQUIRE(computeStdDev(expected) > 0.1);
    CHECK(measureError(renderLaneCv(makePatch(1, ""), 2.0, setup)) < 1e-4);

    // Lane 8 sets the gain of a constant input, sends a controller, and moves a mapped parameter.
    const Patch patch = makePatch(8, "laneN_cc=1 laneN_cc_bits=7 level=-24 laneN:level:0.25");
    TestHost host(patch, setup);
    host.input = [](int, double) { return 0.25F; };
    const RenderResult result = host.renderSamples(sampleCount);
    // Level's knob spans 72 dB.
    for (std::size_t sample = 0; sample < expected.size(); sample += 97)
        REQUIRE_THAT(20.0 * std::log10(result.left[sample] / 0.25),
                     within(-24.0 + 18.0 * expected[sample], 0.05));

    const bool isUnipolar = patch.values.as<bool>(getLaneParam(7, LaneKey::polarity));
    REQUIRE(result.ccMessages.size() > 50);
    for (const CcMessage& message : result.ccMessages) {
        const double value = expected[message.sample];
        REQUIRE_THAT(message.value, within(127.0 * (isUnipolar ? value : 0.5 * (value + 1.0)), 0.52));
    }
    CHECK(measureError(Preview(patch, host.getSnapshot()).readLane(7, -2.0, 1.0 / 48000.0, sampleCount)) <
          0.02);

    FakePlugin plugin;
    TestHost slotHost(makePatch(8, "plugin=on plugin_param1=0.5 laneN:plugin_param1:0.25"), setup);
    slotHost.getPluginExchange().publish(&plugin);
    const Samples hosted = slotHost.renderSamples(sampleCount).left;
    for (std::size_t sample = 63; sample < hosted.size(); sample += 640)
        REQUIRE_THAT(hosted[sample], within(0.5 + 0.25 * expected[sample], 1e-4));

    const TempDirectory directory;
    writePreset({patch, {}, {}}, directory / "lane.octadrift");
    runShellChecked(directory,
                    "octadrift curve --preset lane.octadrift --lane 8 --start 4 --seconds 2 -o lane.wav");
    CHECK(measureError(readAudio(directory / "lane.wav").channels[0]) < 1e-4);
}

TEST_CASE("The seed search recovers the seed of a sparse lane with Variation") {
    const std::string edits =
        "lane1_rate=2 lane1_sparsity=0.4 lane1_variation=0.5 lane1_variant=3 lane1_octaves=2";
    const Samples lane = renderLaneCv(makeEffectPatch(edits + " lane1_seed=4321"), 10.0);
    std::vector<SketchPoint> points;
    for (int index = 1; index < 40; ++index)
        points.push_back({0.5 * index, lane[12000UZ * index]});
    const Patch patch = makeEffectPatch(edits);
    const std::vector<SeedMatch> matches =
        SeedSearch(Preview(patch, TestHost(patch).getSnapshot()), 0, points).run(1);
    CHECK(matches.at(0).seed == 4321);
    CHECK(matches[0].error < 1e-3);
}

TEST_CASE("A MIDI export carries bend or pressure") {
    const bool isBend = GENERATE(true, false);
    const TempDirectory directory;
    runShellChecked(
        directory,
        std::string(
            "octadrift curve --lane 6 -o c.mid --set lane1_message=bend lane1_cc_channel=2 lane6_message=") +
            (isBend ? "bend" : "pressure"));
    juce::MidiFile file;
    REQUIRE(file.readFrom(*(directory / "c.mid").createInputStream()));
    int messageCount = 0;
    for (int track = 0; track < file.getNumTracks(); ++track)
        for (const auto* event : *file.getTrack(track))
            if (!event->message.isMetaEvent()) {
                REQUIRE(event->message.getRawData()[0] == (isBend ? 0xE0 : 0xD0));
                ++messageCount;
            }
    CHECK(messageCount > 100);
}

TEST_CASE("Job 23: vinyl has hiss, crackle and rare dropouts, with none of them in the chorus") {
    // The chorus is from 20 s to 30 s. Lane 2 turns the noise down, and lane 1 makes the dropouts.
    const std::string chorus = " laneN@38:-1:1 laneN@39:-1 laneN@61:-1 laneN@62:-1:1 ";
    const Patch patch = makeEffectPatch("bed_level=-30 particles_level=-20 lane1_polarity=unipolar "
                                        "lane1_sparsity=0.95 lane1_rate=2 lane1:level:-1 "
                                        "lane2_polarity=unipolar lane2@38:-1 lane2@39:1 lane2@61:1 "
                                        "lane2@62:-1 lane2:bed_level:-1 lane2:particles_level:-1" +
                                        toJuce(chorus).replace("N", "1").toStdString());
    const auto renderTone = [](const Patch& effect, double amplitude) {
        TestHost host(effect, {.blockSize = 4096});
        host.input = makeSineInput(1000.0, amplitude);
        return host.renderSeconds(30.0).left;
    };
    const Samples vinyl = renderTone(patch, 0.5);
    const Samples clean = renderTone(makeEffectPatch(), 0.5);
    CHECK(measurePeak(slice(subtractSamples(vinyl, clean), 20 * 48000UZ, 10 * 48000UZ)) < 1e-4);
    CHECK(measureRmsDb(slice(renderTone(patch, 0.0), 0, 10 * 48000UZ)) > -60.0);
    const double cleanDb = measureRmsDb(clean);
    Samples dipsDb;

    for (std::size_t start = 0; start < 19 * 48000UZ; start += 480)
        dipsDb.push_back(static_cast<float>(cleanDb - measureRmsDb(slice(vinyl, start, 480))));
    CHECK(computePercentile(dipsDb, 0.85) < 0.5);
    CHECK(measurePeak(dipsDb) > 12.0);
}

} // namespace octadrift::test
