#include "Support/TestHost.h"

#include "Noise/Hash.h"
#include "Support/RealtimeGuard.h"

#include <numbers>

namespace octadrift::test {

TestHost::TestHost(const Patch& initialPatch, const HostSetup& initialSetup)
    : setup(initialSetup), patch(initialPatch),
      driver(Driver::create(initialPatch, initialSetup.sampleRate, initialSetup.inputCount,
                            initialSetup.outputCount)) {
    seekTo(setup.startSeconds);
}

void TestHost::applyEdits(const std::string& edits) {
    test::applyPatchEdits(patch, edits);
    driver->setPatch(patch);
}

void TestHost::setPatch(const Patch& newPatch) {
    patch = newPatch;
    driver->setPatch(patch);
}

void TestHost::sendMidi(int status, int data1, int data2, int delaySamples) {
    pendingMidi.push_back({delaySamples,
                           {static_cast<std::uint8_t>(status), static_cast<std::uint8_t>(data1),
                            static_cast<std::uint8_t>(data2)}});
}

void TestHost::seekTo(double songSeconds, std::optional<double> songBeats) {
    positionSamples = std::llround(songSeconds * setup.sampleRate);
    positionBeats =
        songBeats.value_or(static_cast<double>(positionSamples) / setup.sampleRate * setup.bpm / 60.0);
}

Samples TestHost::generateInput(const std::function<float(int, double)>& source, int channel,
                                int sampleCount) const {
    Samples samples(sampleCount + 1);
    for (int i = 0; source && i < sampleCount; ++i)
        samples[i] = source(channel, static_cast<double>(elapsedSamples + i) / setup.sampleRate);
    return samples;
}

RenderResult TestHost::renderSamples(int sampleCount) {
    RenderResult result = renderSamplesUnchecked(sampleCount);
    if (RealtimeGuard::isSupported())
        REQUIRE(RealtimeGuard::consumeViolationCount() == 0);
    return result;
}

RenderResult TestHost::renderSamplesUnchecked(int sampleCount) {
    // A host's output buffers may hold arbitrary data on entry.
    const Samples garbage(sampleCount + 1, 12345.0F);
    RenderResult result{garbage, garbage, {garbage, garbage, garbage, garbage}, {}};
    for (int channel = 0; patch.product == Product::fx && channel < setup.inputCount; ++channel)
        (channel == 0 ? result.left : result.right) = generateInput(input, channel, sampleCount);
    const Samples sidechainSamples = generateInput(sidechain, 0, sampleCount);
    std::stable_sort(pendingMidi.begin(), pendingMidi.end(),
                     [](const TimedMidi& a, const TimedMidi& b) { return a.sample < b.sample; });

    auto nextEvent = pendingMidi.begin();
    std::vector<CcMessage> ccMessages;
    int renderedSamples = 0;
    do {
        if (onBeforeBlock)
            onBeforeBlock();
        const int blockLength = std::min(setup.blockSize, sampleCount - renderedSamples);
        HostPosition position{static_cast<double>(positionSamples) / setup.sampleRate, positionBeats,
                              setup.bpm, 4.0, isPlaying};
        if (modifyPosition)
            modifyPosition(position);
        std::vector<TimedMidi> events;
        for (; nextEvent != pendingMidi.end() && nextEvent->sample < renderedSamples + blockLength;
             ++nextEvent)
            events.push_back({nextEvent->sample - renderedSamples, nextEvent->message});

        const AudioBlock block{{&result.left[renderedSamples],
                                setup.outputCount == 2 ? &result.right[renderedSamples] : nullptr},
                               {&result.cv[0][renderedSamples], &result.cv[1][renderedSamples],
                                &result.cv[2][renderedSamples], &result.cv[3][renderedSamples]},
                               {&sidechainSamples[renderedSamples], &sidechainSamples[renderedSamples]}};
        driver->process(block, blockLength, position, events, ccMessages);
        for (const CcMessage& change : ccMessages)
            result.ccMessages.push_back(
                {change.sample + renderedSamples, change.channel, change.controller, change.value});
        for (const auto& [sample, message] : driver->noteMessages)
            result.noteMessages.push_back({sample + renderedSamples, message});
        for (const auto& [sample, message] : driver->expressionMessages)
            result.expressionMessages.push_back({sample + renderedSamples, message});
        positionSamples += isPlaying ? blockLength : 0;
        positionBeats += isPlaying ? blockLength / setup.sampleRate * setup.bpm / 60.0 : 0.0;
        renderedSamples += blockLength;
    } while (renderedSamples < sampleCount);

    pendingMidi.erase(pendingMidi.begin(), nextEvent);
    for (TimedMidi& event : pendingMidi)
        event.sample -= sampleCount;
    elapsedSamples += sampleCount;
    for (Samples* samples :
         {&result.left, &result.right, &result.cv[0], &result.cv[1], &result.cv[2], &result.cv[3]})
        samples->pop_back();
    if (setup.outputCount == 1)
        result.right = result.left;
    return result;
}

RenderResult renderHeldNote(const Patch& patch, int note, int sampleCount, const HostSetup& setup) {
    TestHost host(patch, setup);
    host.sendNoteOn(note);
    host.renderSeconds(0.05);
    return host.renderSamples(sampleCount);
}

Samples renderLaneCv(Patch patch, double seconds, const HostSetup& setup) {
    applyPatchEdits(patch, "lane1_cv=on");
    return TestHost(patch, setup).renderSeconds(seconds).cv[0];
}

std::function<float(int, double)> makeSineInput(double frequencyHz, double amplitude) {
    return [=](int, double seconds) {
        return static_cast<float>(amplitude * std::sin(2.0 * std::numbers::pi * frequencyHz * seconds));
    };
}

std::function<float(int, double)> makeNoiseInput(std::uint32_t seed) {
    return [seed](int channel, double seconds) {
        return static_cast<float>(hash::toUnitInterval(hash::deriveKey(hash::deriveKey(seed, channel),
                                                                       std::llround(seconds * 768000.0))) -
                                  0.5);
    };
}

std::function<float(int, double)> makePinkNoiseInput(std::uint32_t seed, double sampleRate) {
    // The sum of one-pole low-passes two octaves apart, each with half the gain of the one below.
    constexpr int poleCount = 6;
    std::array<double, poleCount> rates{};
    for (int pole = 0; pole < poleCount; ++pole)
        rates[pole] = 1.0 - std::exp(-2.0 * std::numbers::pi * std::ldexp(20.0, 2 * pole) / sampleRate);
    return [rates, white = makeNoiseInput(seed),
            states = std::array<std::array<double, poleCount>, 2>{}](int channel, double seconds) mutable {
        const double input = white(channel, seconds);
        double sum = 0.0;
        for (int pole = 0; pole < poleCount; ++pole) {
            states[channel][pole] += rates[pole] * (input - states[channel][pole]);
            sum += std::ldexp(2.0 * states[channel][pole], -pole);
        }
        return static_cast<float>(sum);
    };
}

} // namespace octadrift::test
