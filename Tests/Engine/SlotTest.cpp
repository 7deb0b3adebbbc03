#include "Support/Analysis.h"
#include "Support/Catch.h"
#include "Support/FakePlugin.h"
#include "Support/Patches.h"
#include "Support/TestHost.h"

namespace octadrift::test {

namespace {

double measureSlotResidualDb(const Samples& actual, const Samples& expected) {
    return measureRmsDb(subtractSamples(actual, expected)) - measureRmsDb(expected);
}

} // namespace

TEST_CASE("A mapped value follows its lane, and is the same from any start and at any block size") {
    const Patch patch =
        makeEffectPatch("plugin=on plugin_param1=0.5 lane1:plugin_param1:0.25 lane1_rate=3 lane1_cv=on");
    const auto renderFrom = [&patch](int startSample, int blockSize) {
        FakePlugin plugin;
        TestHost host(patch, {.blockSize = blockSize, .startSeconds = startSample / 48000.0});
        host.getPluginExchange().publish(&plugin);
        return host.renderSamples(48000 - startSample);
    };
    const RenderResult expected = renderFrom(0, 64);
    CHECK(computeStdDev(expected.left) > 0.02);
    // A control block has the lane's value at its last sample.
    Samples drawn(expected.left.size());
    for (std::size_t i = 0; i < drawn.size(); ++i)
        drawn[i] = 0.5F + 0.25F * expected.cv[0][i | 63U];
    CHECK(measurePeak(subtractSamples(expected.left, drawn)) < 1e-6);

    for (const int blockSize : {1, 37, 512, 4096}) {
        CHECK(renderFrom(0, blockSize).left == expected.left);
        CHECK(measurePeak(subtractSamples(renderFrom(12345, blockSize).left, slice(expected.left, 12345))) <
              1e-4);
    }
}

TEST_CASE(
    "A hosted latency delays the dry and out-of-band signals, the CV and the later modules' lanes alike") {
    constexpr int latencySamples = 1500;
    const bool isInstrument = GENERATE(false, true);
    const std::string edits = std::string(GENERATE("plugin=on", "plugin=on plugin_mix=0.5", "plugin=off")) +
                              " lane1_cv=on lane1_rate=2 lane1_octaves=1 lane1:level:0.1 lane1:output:0.1 "
                              "phaser=on lane1:phaser_frequency:0.3";
    const Patch patch = isInstrument
                            ? makeInstrumentPatch(edits)
                            : makeEffectPatch(edits + " wobble=on mix=0.6 lane1:mix:0.2 band_low=500");
    const auto render = [&patch](HostedPlugin* plugin) {
        TestHost host(patch);
        host.input = makeNoiseInput(1);
        host.getPluginExchange().publish(plugin);
        host.sendNoteOn(60);
        return host.renderSamples(48000);
    };
    FakePlugin plugin(latencySamples);
    const RenderResult expected = render(nullptr), delayed = render(&plugin);
    INFO(edits);
    constexpr std::size_t start = 8000, count = 30000;
    CHECK(measureSlotResidualDb(slice(delayed.left, start + latencySamples, count),
                                slice(expected.left, start, count)) < -60.0);
    CHECK(slice(delayed.cv[0], latencySamples, count) == slice(expected.cv[0], 0, count));
}

TEST_CASE("Loading, switching, replacing, moving and removing a hosted plug-in do not click") {
    FakePlugin first(GENERATE(0, 3001), -0.8F), second(GENERATE(0, 777), 0.7F);
    TestHost host(makeEffectPatch("plugin=on mix=0.9 band_low=100 drive=tape drive_gain=3"));
    host.input = makeSineInput(220, 0.1);
    PluginExchange& exchange = host.getPluginExchange();
    const std::vector<std::pair<std::string, std::function<void()>>> changes{
        {"load", [&] { exchange.publish(&first); }},
        {"off", [&] { host.applyEdits("plugin=off"); }},
        {"on", [&] { host.applyEdits("plugin=on"); }},
        {"replace", [&] { exchange.publish(&second); }},
        {"move",
         [&] {
             moveModule(host.patch.order, Section::plugin, 3);
             host.setPatch(host.patch);
         }},
        {"remove", [&] { exchange.publish(nullptr); }},
        {"load again", [&] { exchange.publish(&second); }}};
    host.renderSeconds(0.2);
    for (const auto& [name, change] : changes) {
        INFO(name << " with latencies of " << first.latencySamples << " and " << second.latencySamples);
        second.history = name == "load again" ? decltype(second.history){} : second.history;
        const Samples beforeChange = host.renderSamples(5000).left;
        change();
        const Samples duringChange = host.renderSeconds(0.4).left;
        CHECK(measureClickRatio(beforeChange, duringChange, host.renderSeconds(0.1).left) < 2.5);
    }
    CHECK_FALSE(exchange.isInUse(&first));
    CHECK(exchange.isInUse(&second));
}

TEST_CASE("A hosted plug-in's NaN or infinity is silenced, and does not reach the next module") {
    FakePlugin plugin;
    TestHost host(makeEffectPatch("plugin=on reverb=on reverb_decay=0.2"));
    host.input = makeSineInput(220, 0.1);
    host.getPluginExchange().publish(&plugin);
    const double levelDb = measureRmsDb(slice(host.renderSeconds(1.0).left, 24000));
    plugin.gain = GENERATE(std::nanf(""), std::numeric_limits<float>::infinity(), 1e30F);
    CHECK(measurePeak(slice(host.renderSeconds(1.0).left, 24000)) < 1e-4);
    plugin.gain = 1.0F;
    CHECK_THAT(measureRmsDb(slice(host.renderSeconds(1.0).left, 24000)), within(levelDb, 2.0));
}

TEST_CASE(
    "The slot's Mix and Gain scale a hosted effect, which gets the sidechain, and add a hosted instrument") {
    FakePlugin plugin(0, 0.0F);
    plugin.isSynthesiser = GENERATE(false, true);
    TestHost host(makeEffectPatch("plugin=on plugin_mix=0.25 plugin_gain=-6.0206"),
                  {.inputCount = 1, .outputCount = GENERATE(1, 2)});
    host.input = [](int /*channel*/, double /*seconds*/) { return 0.4F; };
    host.sidechain = [](int /*channel*/, double /*seconds*/) { return 0.2F; };
    host.getPluginExchange().publish(&plugin);
    CHECK_THAT(host.renderSamples(100).left.back(),
               within((plugin.isSynthesiser ? 0.4 : 0.3) + 0.25 * 0.5 * 0.2, 1e-5));
}

TEST_CASE(
    "A hosted plug-in gets the input's MIDI, the melody and the lanes' CC, but not an arpeggio's keys") {
    FakePlugin plugin;
    TestHost host(GENERATE(makeInstrumentPatch("plugin=on"), makeEffectPatch("plugin=on")),
                  {.blockSize = 333});
    host.getPluginExchange().publish(&plugin);
    host.sendNoteOn(40, 100, 17);
    host.sendMidi(0xC0, 5, 0, 90);
    host.renderSamples(1000);
    REQUIRE(plugin.messages.size() == 2);
    CHECK((plugin.messages[0].sample == 17 && plugin.messages[0].message.isNoteOn()));
    CHECK((plugin.messages[1].sample == 90 && plugin.messages[1].message.status == 0xC0));

    host.sendNoteOff(40);
    host.renderSamples(1000);
    plugin.messages.clear();
    host.applyEdits("notes=keys notes_step=1/16 notes_density=1 lane2_cc=20");
    host.sendNoteOn(61, 100, 500);
    const RenderResult result = host.renderSeconds(1.0);
    std::vector<int> noteSamples, expectedSamples;
    std::size_t ccCount = 0;
    for (const auto& [sample, message] : plugin.messages) {
        if (message.isNoteOn())
            noteSamples.push_back(sample - 2000);
        ccCount += message.getType() == MidiMessage::controlChange ? 1 : 0;
    }
    for (const auto& [sample, message] : result.noteMessages)
        if (message.isNoteOn())
            expectedSamples.push_back(sample);
    CHECK(noteSamples.size() >= 6);
    CHECK(noteSamples == expectedSamples);
    CHECK(std::ranges::count(noteSamples, 500) == 0);
    CHECK((ccCount > 0 && ccCount == result.ccMessages.size()));
}

TEST_CASE(
    "A hosted plug-in's notes and pedal end when the slot is switched off, reset or sent All Notes Off") {
    FakePlugin plugin;
    TestHost host(makeInstrumentPatch("plugin=on"));
    host.getPluginExchange().publish(&plugin);
    host.sendMidi(MidiMessage::controlChange, midiCc::sustain, 127);
    host.sendNoteOn(60);
    host.renderSamples(1000);
    plugin.messages.clear();
    const int cause = GENERATE(0, 1, 2);
    if (cause == 0)
        host.applyEdits("plugin=off");
    else if (cause == 1)
        host.reset();
    else
        host.sendMidi(MidiMessage::controlChange, midiCc::allNotesOff, 0);
    host.renderSamples(1000);
    REQUIRE(plugin.messages.size() >= 2);
    CHECK((plugin.messages[0].message.isNoteOff() && plugin.messages[0].message.data1 == 60));
    CHECK(plugin.messages[1].message.data1 == (cause == 2 ? midiCc::allNotesOff : midiCc::sustain));
}

} // namespace octadrift::test
