#include "Engine/Rack/LatencyCompensator.h"
#include "Support/Catch.h"

#include <numeric>

namespace octadrift::test {

TEST_CASE("LatencyCompensator follows each latency in turn without a step") {

    ControlBlock controlBlock{.sampleCount = 64, .fullSampleCount = 64};
    controlBlock.smoothingRate = Smoother::computeRate(controlBlock.getDurationSeconds());
    LatencyCompensator compensator(1);
    compensator.prepare(1000);

    // The input is its own sample index, so the difference from the output is the delay.
    int sampleIndex = 0;
    float delay = 0.0F;
    float maxDelayStep = 0.0F;
    const auto renderBlocks = [&](int latencySamples, int blockCount) {
        for (int block = 0; block < blockCount; ++block) {
            BlockBuffer samples{};
            std::iota(samples.begin(), samples.begin() + 64, static_cast<float>(sampleIndex));
            compensator.beginControlBlock(latencySamples, controlBlock);
            compensator.writeAndDelay(0, samples.data(), 0, 64);
            controlBlock.isFirst = false;
            for (int i = 0; i < 64; ++i) {
                const float nextDelay = static_cast<float>(sampleIndex++) - samples[i];
                maxDelayStep = std::max(maxDelayStep, std::abs(nextDelay - delay));
                delay = nextDelay;
            }
        }
    };

    renderBlocks(0, 20);
    CHECK(delay == 0.0F);
    renderBlocks(960, 2); // The next latency arrives during this crossfade.
    for (const int latencySamples : {300, 700, 0}) {
        renderBlocks(latencySamples, 200);
        CHECK(delay == static_cast<float>(latencySamples));
    }
    CHECK(maxDelayStep < 3.0F);
}

} // namespace octadrift::test
