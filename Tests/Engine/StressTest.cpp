#include "Support/RealtimeGuard.h"
#include "Support/TestHost.h"

#include <future>
#include <latch>

namespace octadrift::test {
namespace {

void sendRandomMidi(TestHost& host, Random& random, int length, std::vector<int>& noteOnKeys) {
    constexpr std::array statuses{0x90, 0x90, 0x90, 0x80, 0xA0, 0xB0, 0xC0, 0xD0, 0xE0};
    for (int event = random.nextOneIn(20) ? 60 : random.nextInt(4); event > 0; --event) {
        const int type = statuses[random.nextInt(statuses.size())];
        const int key = random.nextInt(16 * 128);
        host.sendMidi(type + key / 128, key % 128, random.nextInt(128), random.nextInt(length + 1));
        if (type == MidiMessage::noteOn)
            noteOnKeys.push_back(key);
    }
}

void randomiseTransport(TestHost& host, Random& random) {
    if (random.nextOneIn(8))
        host.seekTo(random.nextOneIn(4) ? 3e7 * random.nextFloat() : 100.0 * random.nextFloat() - 10.0);
    if (random.nextOneIn(8))
        host.isPlaying = !host.isPlaying;
    if (random.nextOneIn(8))
        host.setup.bpm = 20.0 + 979.0 * random.nextFloat();
}

void corruptPosition(HostPosition& position, Random& random) {
    for (std::optional<double>* field :
         {&position.seconds, &position.beats, &position.bpm, &position.beatsPerBar, &position.barStart})
        if (random.nextOneIn(10))
            *field = random.nextOneIn(2) ? std::nullopt
                                         : std::optional(random.nextOneIn(2) ? std::nan("") : -1e300);
}

void requireNoStuckNote(TestHost& host, const std::vector<int>& noteOnKeys) {
    host.patch.routes = {};
    host.applyEdits(
        "amp_release=0 notes=off spectral=off drive=off phaser=off chorus=off delay=off reverb=off");
    host.renderSamples(1501);
    for (const int key : noteOnKeys)
        host.sendMidi(MidiMessage::noteOff + key / 128, key % 128, 0);
    host.sendMidi(MidiMessage::controlChange, midiCc::sustain, 0);
    host.sendMidi(MidiMessage::controlChange, midiCc::sostenuto, 0);
    host.renderSeconds(0.25);
    REQUIRE(measurePeak(host.renderSamples(64).left) == 0.0);
}

} // namespace

TEST_CASE("Random patches, MIDI, blocks, rates, layouts and transport stay finite, with no stuck note",
          "[slow]") {
    constexpr std::array sampleRates{1000.0, 8000.0, 22050.5, 44100.0, 48000.0, 96000.0, 384000.0, 1234567.8};
    for (int seed = 0; seed < 160 * getStressFactor(); ++seed) {
        INFO("seed " << seed);
        Random random(seed);
        Patch patch = seed % 2 == 0 ? makeInstrumentPatch() : makeEffectPatch();
        random.randomisePatch(patch, random.nextInt(400));
        const int outputs = random.nextOneIn(4) ? 1 : 2;
        TestHost host(patch, {.sampleRate = sampleRates[random.nextInt(sampleRates.size())],
                              .inputCount = 1 + random.nextInt(outputs),
                              .outputCount = outputs});
        host.input = makeNoiseInput(seed);
        host.modifyPosition = [&random](HostPosition& position) { corruptPosition(position, random); };

        std::vector<int> noteOnKeys;
        for (int iteration = 0; iteration < 40; ++iteration) {
            const int length = random.nextOneIn(10) ? 0 : random.nextInt(1500);
            host.setup.blockSize = 1 + random.nextInt(random.nextOneIn(3) ? 8 : 2000);
            if (random.nextOneIn(2)) {
                random.randomisePatch(patch, random.nextOneIn(10) ? 400 : 5);
                host.setPatch(patch);
            }
            sendRandomMidi(host, random, length, noteOnKeys);
            randomiseTransport(host, random);
            const RenderResult result = host.renderSamples(length);
            // The bound covers 32 voices in phase at maximum resonance and level.
            REQUIRE(measurePeak(result.left + result.right) < 1000.0);
            REQUIRE(measurePeak(result.cv[0] + result.cv[1] + result.cv[2] + result.cv[3]) <= 1.0001);
        }

        if (patch.product == Product::instrument)
            requireNoStuckNote(host, noteOnKeys);
    }
}

TEST_CASE("Sixty-four instances on four threads do not affect one another", "[threads]") {
    const auto makeHost = [](int index) {
        Patch patch = index % 2 == 0 ? makeInstrumentPatch("osc1_fray=0.4 osc1_evolve=2 lane1:osc1_morph:0.3")
                                     : makeEffectPatch("bed_level=0 wobble=on lane1:pan:1");
        patch.shiftSeeds(index);
        auto host =
            std::make_unique<TestHost>(patch, HostSetup{.sampleRate = index % 3 == 0 ? 44100.0 : 48000.0});
        host->sendNoteOn(40 + index);
        return host;
    };
    constexpr int blockCount = 100;
    constexpr int threadCount = 4;
    std::vector<std::unique_ptr<TestHost>> hosts(64);
    std::vector<Samples> concurrentOutputs(64);
    for (int index = 0; index < 64; ++index)
        hosts[index] = makeHost(index);
    std::latch startLatch(threadCount);
    const auto renderInstances = [&](int firstIndex) {
        startLatch.arrive_and_wait();
        for (int blockIndex = 0; blockIndex < blockCount; ++blockIndex)
            for (int index = firstIndex; index < 64; index += threadCount)
                concurrentOutputs[index] =
                    concurrentOutputs[index] + hosts[index]->renderSamplesUnchecked(256).left;
        return RealtimeGuard::consumeViolationCount();
    };
    std::array<std::future<int>, threadCount> threads;
    for (int thread = 0; thread < threadCount; ++thread)
        threads[thread] = std::async(std::launch::async, renderInstances, thread);
    for (std::future<int>& violationCount : threads)
        CHECK(violationCount.get() == 0);
    hosts.clear();
    for (int index = 0; index < 64; ++index)
        CHECK((measurePeak(concurrentOutputs[index]) > 0.01 &&
               concurrentOutputs[index] == makeHost(index)->renderSamples(blockCount * 256).left));
}

} // namespace octadrift::test
